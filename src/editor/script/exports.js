// Taking the figure away: as its command, as a file, or as a snippet for a document.

import { copyText, element, made, onClick } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { ask, askForFile, setup, words } from "./server.js";

/** How long a button says that it has copied. */
const COPIED_MS = 1500;
/** A command whose picture takes longer than this is searching, and so has no error. */
const MOST_COPY_WAIT_MS = 2000;
/** A download has surely started by then. */
const DOWNLOAD_MS = 60_000;

/** Rises with each download or request for snippets, of which only the last counts. */
let lastTicket = 0;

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

async function copyCommand() {
  const box = element("#command", HTMLTextAreaElement);
  await editor.queue;
  await Promise.race([editor.drawing, new Promise((resolve) => setTimeout(resolve, MOST_COPY_WAIT_MS))]);
  const isWrong = editor.problem && !editor.waitingSince && editor.problem.message !== words.serverGone;
  if (isWrong) editor.tell({ message: words.notCopied, level: "warning" });
  else await copyWith(element("#copy", HTMLElement), box.value, () => box.select());
}

/**
 * Waits for the picture, whose search then need not be made again.
 * @param {(request: object, stem: string) => Promise<void>} fetchIt
 */
async function onceDrawn(fetchIt) {
  const ticket = ++lastTicket;
  await editor.queue;
  const { asked } = editor;
  await editor.drawing;
  if (ticket !== lastTicket || asked !== editor.asked) return;
  await editor.attempt(() => fetchIt({ ...editor.focus, job: `${editor.tab} export`, ticket }, editor.shown?.picture.stem ?? "").catch((error) => ticket === lastTicket && Promise.reject(error)));
}

/** @param {string} format */
function download(format) {
  editor.look({ format });
  onceDrawn(async (request, stem) => {
    const address = URL.createObjectURL(await askForFile("download", request));
    made("a", { href: address, download: `${stem}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
  });
}

/** @param {object} request */
async function showSnippets(request) {
  /** @type {[string, string][]} */
  const snippets = await ask("snippets", request);
  const blocks = snippets.map(([language, text]) => {
    const code = made("pre", { tabIndex: 0 }, text);
    const button = made("button", { type: "button", ariaLabel: `${words.copy}: ${language}` }, words.copy);
    button.addEventListener("click", () => copyWith(button, text, () => getSelection()?.selectAllChildren(code)));
    return made("div", { className: "snippet" }, made("b", {}, language), button, code);
  });
  const isBuilt = editor.focus.panel === null || editor.shown?.picture.isSeries;
  element("#pasteable .help", HTMLElement).textContent = isBuilt ? words.snippetsHelp : words.stepSnippetsHelp;
  element("#pasteable .rows", HTMLElement).replaceChildren(...blocks);
  element("#pasteable", HTMLDialogElement).showModal();
}

export function wireExports() {
  const opener = element("#download", HTMLElement);
  const menu = element("#formats", HTMLElement);
  const holder = element("#downloads", HTMLElement);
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
      download(button.value);
    });
  }
  onClick("#copy", copyCommand);
  onClick("#snippets", () => onceDrawn(showSnippets));
}
