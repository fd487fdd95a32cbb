// Starts the editor, and wires the command's box, Undo and Redo.

import { element, onClick } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { wireExports } from "./exports.js";
import { FigureList } from "./figure-list.js";
import { wireMarkList } from "./mark-list.js";
import { wireMoreOptions } from "./more-options.js";
import { wireNotices } from "./notices.js";
import { wireOptions } from "./options.js";
import { wirePasting } from "./pasting.js";
import { save, wireSaving } from "./saving.js";
import { stored } from "./server.js";
import { Stage, wireWalk } from "./stage.js";
import { Tools } from "./tools.js";

function wireCommandBox() {
  const box = element("#command", HTMLTextAreaElement);
  /** The text that the box was last given, or last sent. What is typed over it stays until the user does something else. */
  let known = editor.line;
  let typedAfter = editor.last;
  const grow = () => {
    box.style.height = "0";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
    box.classList.toggle("unapplied", box.value !== known);
  };
  const show = () => {
    known = editor.line;
    if (box.value !== known) {
      // An answer may come just as the user has selected all, to type over it.
      const isSelected = document.activeElement === box && box.selectionEnd - box.selectionStart === box.value.length;
      box.value = known;
      if (isSelected) box.select();
    }
    grow();
  };
  const apply = async () => {
    if (box.value === known) return;
    const text = box.value;
    known = text;
    if (await editor.act({ kind: "type", text })) return;
    // The server has not taken it, so it must not be lost.
    box.value = text;
    typedAfter = editor.last;
    grow();
  };
  box.addEventListener("input", () => {
    typedAfter = editor.last;
    grow();
  });
  // Otherwise Save or Copy would miss what was typed.
  box.addEventListener("blur", () => document.hasFocus() && apply());
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") show();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    apply();
  });
  addEventListener("resize", grow);
  addEventListener("pagehide", () => sessionStorage.setItem(location.pathname, JSON.stringify(box.value === known ? {} : { typed: box.value })));
  editor.listen(() => (box.value === known || typedAfter !== editor.last ? show() : grow()));
  box.value = String(stored(location.pathname).typed ?? known);
  if (box.value !== known) box.focus();
}

function wireHistory() {
  const undo = () => editor.act({ kind: "undo" });
  const redo = () => editor.act({ kind: "redo" });
  onClick("#undo", undo);
  onClick("#redo", redo);
  editor.listen(() => {
    element("#undo", HTMLElement).ariaDisabled = String(!editor.state.canUndo);
    element("#redo", HTMLElement).ariaDisabled = String(!editor.state.canRedo);
  });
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

wireCommandBox();
wireNotices();
wireWalk();
wireMarkList(new Tools(new Stage()));
wireOptions();
wireMoreOptions();
new FigureList();
wireExports();
wirePasting();
wireSaving();
wireHistory();
for (const button of document.querySelectorAll(".dismiss")) button.addEventListener("click", () => button.closest("dialog")?.close());
editor.refresh();
editor.watch();
