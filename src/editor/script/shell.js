// A command's text to words and back, as a POSIX shell would read it.

/** @typedef {{value: string, start: number, end: number}} Word `start` and `end` are places in the text */

/** A comment, a continued line, or a word of quoted, escaped and plain pieces. An open quote runs to the end. */
const SHELL_TOKEN = /#.*|\\\n|(?:'[^']*'?|"(?:\\[^]|[^"\\])*"?|\\[^]?|[^ \t\n'"\\])+/g;
const SHELL_PIECE = /'([^']*)'?|"((?:\\[^]|[^"\\])*)"?|\\([^]?)/g;

/**
 * @param {string} text
 * @returns {Word[]}
 */
export function splitWords(text) {
  const tokens = [...text.matchAll(SHELL_TOKEN)].filter(([token]) => !token.startsWith("#") && token !== "\\\n");
  return tokens.map(({ 0: token, index }) => ({ value: unquoted(token), start: index, end: index + token.length }));
}

/**
 * @param {string} token
 * @returns {string}
 */
function unquoted(token) {
  /** @type {(escaped: string) => string} */
  const unescaped = (escaped) => (escaped === "\n" ? "" : escaped);
  return token.replace(SHELL_PIECE, (_, single, double, escaped) => {
    if (double !== undefined) return double.replace(/\\([$`"\\\n])/g, (/** @type {string} */ pair) => unescaped(pair[1]));
    return single ?? unescaped(escaped);
  });
}

/**
 * @param {string} word
 * @returns {string} with as few quotes as a person would type
 */
export function quoted(word) {
  if (/^[\p{L}\p{N}_\-.,:/+@%][\p{L}\p{N}_\-.,:/=+@%]*$/u.test(word)) return word;
  if (word.includes("'") && !/["$`\\!]/.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} text
 * @returns {string} what to put after a command for it to read this text
 */
export function hereDocument(text) {
  const lines = text.replace(/\n+$/, "").split("\n");
  let end = "END";
  while (lines.includes(end)) end += "_";
  return [`<<'${end}'`, ...lines, end].join("\n");
}
