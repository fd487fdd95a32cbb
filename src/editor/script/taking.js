// Taking the figure away: as its command, as a file, or as a snippet for a document.

import { copyText, element, made, onClick } from "../../export/viewer/script/data.js";
import { ask, askForFile, setup, words } from "./server.js";
import { hereDocument, quoted } from "./shell.js";

/** @import { Editor } from "./editor.js" */

export const PROGRAM = "kilim ";
/** How long a button says that it has copied. */
const COPIED_MS = 1500;
/** A download has surely started by then. */
const DOWNLOAD_MS = 60_000;
/** In a figure's name, this stands for the number of each panel. */
const PANEL_NUMBER = "{n}";

/**
 * @param {Editor} editor
 * @returns {string} a shell command that draws the picture on show, with the manifest's flags and the input
 */
function wholeCommand({ figures, shown, line }) {
  const { name, command, input } = figures.current;
  const picture = shown?.index === figures.present.index ? shown.picture : null;
  const shared = picture?.sharedWords ?? [];
  const output = (picture?.neededFormats ?? []).flatMap((format) => ["-o", `${name.startsWith("-") ? "./" : ""}${name}.${format}`]);
  const added = [...shared, ...output].map((word) => ` ${quoted(word)}`).join("");
  // In a sheet these are its own flags, which stand before its figures.
  const at = line.parts[0].end;
  const end = line.parts.at(-1)?.end;
  return `${PROGRAM}${command.slice(0, at)}${added}${command.slice(at, end)}${line.readsInput ? ` ${hereDocument(input)}` : ""}`;
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 * @param {() => void} select is the way out where the clipboard is forbidden
 */
async function copyWith(button, text, select) {
  const isCopied = await copyText(text);
  if (!isCopied) select();
  // Its name stays, so that it can be found again at once.
  button.ariaLabel ??= words.copy;
  button.textContent = isCopied ? setup.cellWords.copied : setup.cellWords.selected;
  setTimeout(() => (button.textContent = words.copy), COPIED_MS);
}

/**
 * @param {Editor} editor
 * @param {string} format
 */
async function download({ figures, shown }, format) {
  const figure = figures.current;
  const panel = shown?.picture.panel ?? 0;
  const address = URL.createObjectURL(await askForFile("download", { figure, format, panel }));
  const name = figure.name.replaceAll(PANEL_NUMBER, String(shown?.picture.numbers[panel]));
  made("a", { href: address, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
}

/** @param {Editor} editor */
async function showSnippets(editor) {
  /** @type {[string, string][]} */
  const snippets = await ask("snippets", editor.figures.current);
  const blocks = snippets.map(([language, text]) => {
    const code = made("pre", { tabIndex: 0 }, text);
    const button = made("button", { type: "button", ariaLabel: `${words.copy}: ${language}` }, words.copy);
    button.addEventListener("click", () => copyWith(button, text, () => getSelection()?.selectAllChildren(code)));
    return made("div", { className: "snippet" }, made("b", {}, language), button, code);
  });
  element("#pasteable .rows", HTMLElement).replaceChildren(...blocks);
  element("#pasteable", HTMLDialogElement).showModal();
}

/** @param {Editor} editor */
export function wireTaking(editor) {
  const opener = element("#download", HTMLElement);
  const menu = element("#formats", HTMLElement);
  const holder = element("#downloads", HTMLElement);
  const copy = element("#copy", HTMLElement);
  /** @type {(isOpen: boolean) => void} */
  const showMenu = (isOpen) => {
    if (!isOpen && menu.contains(document.activeElement)) opener.focus();
    menu.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
  };
  onClick("#download", () => showMenu(opener.ariaExpanded !== "true"));
  holder.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  for (const kind of ["pointerdown", "focusin"]) {
    addEventListener(kind, ({ target }) => (target instanceof Node && holder.contains(target)) || showMenu(false));
  }
  for (const button of menu.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      showMenu(false);
      editor.attempt(() => download(editor, button.value));
    });
  }
  const select = () => element("#command", HTMLTextAreaElement).select();
  onClick("#copy", () => copyWith(copy, wholeCommand(editor), select));
  onClick("#snippets", () => editor.attempt(() => showSnippets(editor)));
}
