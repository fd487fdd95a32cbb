// A command, a board, a placement or an answer that is pasted, dropped or opened.

import { element, filled, onClick } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { askForFile, words } from "./server.js";

/**
 * @param {string} text
 * @param {string} [reading] the one that the user chose, in place of the likeliest
 * @param {import("./types.js").Run} run
 */
async function paste(text, reading, run = { name: `paste ${performance.now()}`, isOneStep: true }) {
  const outcome = await editor.act({ kind: "paste", text, reading }, run);
  if (!outcome?.otherReadings.length) return;
  /** @type {[string, () => unknown][]} */
  const buttons = outcome.otherReadings.map((other) => [filled(words.readAs, { what: words[`${other}Reading`] }), () => paste(text, other, run)]);
  editor.tell(...editor.notices, { message: words.whichReading, level: "note", buttons });
}

/** @param {Blob} file */
function open(file) {
  return editor.attempt(async () => paste(await (await askForFile("decode", file)).text()));
}

/** @param {DataTransfer | null} transfer */
function receive(transfer) {
  const text = transfer?.getData("text/plain") ?? "";
  const file = transfer?.files[0];
  // A spreadsheet also offers a picture of the cells that were copied.
  if (file && !(text && file.type.startsWith("image/"))) open(file);
  else if (text.trim()) paste(text);
}

export function wirePasting() {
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
    if (file) await open(file);
    picker.value = "";
  });
}
