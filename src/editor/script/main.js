// Starts the editor, and wires the command's box, Undo and Redo.

import { element, onClick } from "../../export/viewer/script/data.js";
import { Easel, wireWalk } from "./easel.js";
import { Editor } from "./editor.js";
import { Figures } from "./figures.js";
import { wireMarkList } from "./mark-list.js";
import { wireMoreOptions } from "./more-options.js";
import { wireNotices } from "./notices.js";
import { wireOptions } from "./options.js";
import { bareCommand, wirePasting } from "./pasting.js";
import { Saver } from "./saving.js";
import { setup } from "./server.js";
import { Shelf } from "./shelf.js";
import { PROGRAM, wireTaking } from "./taking.js";
import { Tools } from "./tools.js";

/** @param {Editor} editor */
function wireCommandBox(editor) {
  const box = element("#command", HTMLTextAreaElement);
  /** The text that the box was last given. What is typed over it stays until the command changes. */
  let known = "";
  const grow = () => {
    box.style.height = "0";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
    box.classList.toggle("unapplied", box.value !== known);
  };
  const show = () => {
    known = PROGRAM + editor.figures.current.command;
    box.value = known;
    grow();
  };
  const apply = () => {
    if (box.value === known) return;
    editor.update({ command: bareCommand(box.value) });
    show();
  };
  box.addEventListener("input", grow);
  // Otherwise Save or Copy would miss what was typed.
  box.addEventListener("blur", () => document.hasFocus() && apply());
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") show();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    apply();
  });
  addEventListener("resize", grow);
  editor.listen(() => known === PROGRAM + editor.figures.current.command || show());
}

/**
 * @param {Editor} editor
 * @param {Saver} saver
 */
function wireHistory(editor, saver) {
  const { figures } = editor;
  const undo = () => editor.afterMove(() => figures.travel("past"));
  const redo = () => editor.afterMove(() => figures.travel("future"));
  onClick("#undo", undo);
  onClick("#redo", redo);
  editor.listen(() => {
    element("#undo", HTMLElement).ariaDisabled = String(figures.past.length === 0);
    element("#redo", HTMLElement).ariaDisabled = String(figures.future.length === 0);
  });
  const save = () => {
    // Leaving a box applies what was typed in it.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement) {
      focused.blur();
      focused.focus();
    }
    saver.save();
  };
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    // A command that is not applied yet has only the browser's own history.
    const isTyping = event.target instanceof Element && event.target.matches(".unapplied, [type=search]");
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = isTyping ? { s: save } : { s: save, z: event.shiftKey ? redo : undo, y: redo };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function start() {
  const editor = new Editor(new Figures(setup.listing));
  wireCommandBox(editor);
  wireNotices(editor);
  wireWalk(editor);
  wireMarkList(new Tools(new Easel(editor)));
  wireOptions(editor);
  wireMoreOptions(editor);
  new Shelf(editor);
  wireTaking(editor);
  wirePasting(editor);
  wireHistory(editor, new Saver(editor));
  for (const button of document.querySelectorAll(".dismiss")) button.addEventListener("click", () => button.closest("dialog")?.close());
  editor.refresh();
  editor.watch();
}

start();
