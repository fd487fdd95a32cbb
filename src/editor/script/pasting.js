// A board, a placement or an answer that is pasted, dropped or opened becomes the figure's input.

import { element, onClick } from "../../export/viewer/script/data.js";
import { viewNamed, withQueens, withView } from "./board.js";
import { switchedTo } from "./options.js";
import { ask, setup } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { CommandLine } from "./line.js" */
/** @import { Pasted } from "./types.js" */

/** The flags that say where a figure's subject comes from, and so give way to a pasted one. */
const BOARD_SOURCES = ["file", "size", "random", "seed", "set", "fix", "block", "case"];

/**
 * @param {string} typed
 * @returns {string} without a prompt and the program's name
 */
export function bareCommand(typed) {
  return typed.trim().replace(/^(\$ +)?(kilim(\s+|$))?/, "");
}

/**
 * @param {Editor} editor
 * @param {CommandLine} line of the pasted thing's puzzle
 * @param {Pasted} pasted
 * @returns {{command: string, input?: string}}
 */
function reading(editor, line, { kind, text, size, queens }) {
  if (kind === "answer") return { command: line.without("case").insisting("from", "-").text, input: text };
  const unplaced = line.has("place") || line.has("from") ? withView(line, viewNamed("best")) : line;
  if (kind === "board") return { command: unplaced.without(...BOARD_SOURCES).adding("file", "-").text, input: text };

  // A placement goes on the board that is there, if it fits.
  const board = editor.surfaces.find((surface) => surface.isBoard && surface.part === line.index && surface.size === size);
  if (board && line.value("file") === "-") return { command: withQueens(line, board, queens).text };
  const cleared = withView(board ? line : line.without(...BOARD_SOURCES, "heat", "minimize"), viewNamed("best"));
  return { command: cleared.adding("from", "-").text, input: text };
}

/**
 * @param {Editor} editor
 * @param {Blob} content
 */
async function takeIn(editor, content) {
  /** @type {Pasted} */
  const pasted = await ask(`recognise?${editor.line.name}`, content);
  const puzzle = pasted.kind === "answer" ? "carpet" : "queens";
  const { line } = editor;
  if (line.name === puzzle) {
    editor.update(reading(editor, line, pasted));
    return;
  }
  const { command, name } = switchedTo(editor, puzzle);
  editor.update({ name, ...reading(editor, line.spliced(0, line.text.length, command), pasted) });
}

/** @param {Editor} editor */
export function wirePasting(editor) {
  /** @type {(transfer: DataTransfer | null) => void} */
  const receive = (transfer) => {
    const text = transfer?.getData("text/plain") ?? "";
    const command = bareCommand(text);
    // A spreadsheet also offers a picture of the cells that were copied.
    const file = transfer?.files[0];
    const content = file && !(text && file.type.startsWith("image/")) ? file : text.trim() && new Blob([text]);
    if (setup.grammars.some(({ name }) => command.startsWith(`${name} `))) editor.update({ command });
    else if (content) editor.attempt(() => takeIn(editor, content));
  };
  /** @type {(target: EventTarget | null) => boolean} */
  const takesText = (target) => target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && ["text", "search"].includes(target.type));
  addEventListener("paste", (event) => {
    if (takesText(event.target)) return;
    event.preventDefault();
    receive(event.clipboardData);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (takesText(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    receive(event.dataTransfer);
  });

  const picker = element("#file", HTMLInputElement);
  onClick("#open", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await editor.attempt(() => takeIn(editor, file));
    picker.value = "";
  });
}
