// Save, and the line that says whether all is saved and how far the gallery is built.

import { element, filled, onClick } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { words } from "./server.js";

const dialog = element("#naming", HTMLDialogElement);

export function save() {
  // Leaving a box applies what was typed in it.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement) {
    focused.blur();
    focused.focus();
  }
  if (editor.state.manifest !== null) editor.act({ kind: "save" });
  else if (!dialog.open) dialog.showModal();
}

/** @returns {string} */
function progress() {
  const { state, build } = editor;
  if (!state.isSaved) return words.notSaved;
  if (build?.problems === null) return filled(words.building, { done: build.done, total: build.total });
  return build?.problems.length === 0 ? words.built : words.saved;
}

export function wireSaving() {
  element("#naming form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    editor.act({ kind: "save", name: element("#naming input", HTMLInputElement).value.trim() });
  });
  onClick("#save", save);
  /** Set while the page reloads itself in another language. */
  let isStaying = false;
  for (const link of document.querySelectorAll(".language")) link.addEventListener("click", () => (isStaying = true));
  addEventListener("beforeunload", (event) => {
    const { isSaved, canUndo, canRedo } = editor.state;
    if (!isSaved && (canUndo || canRedo) && !isStaying) event.preventDefault();
  });
  editor.listen(() => {
    const text = [editor.state.manifest, progress()].filter(Boolean).join(" · ");
    const where = element("#where", HTMLElement);
    if (where.textContent !== text) where.textContent = text;
  });
}
