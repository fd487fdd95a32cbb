// The figure's marks beside the picture, each with its text.

import { element, made } from "../../export/viewer/script/data.js";
import { icon, keptFields, wireBox } from "./fields.js";
import { NEED_TEXT, marksOf, withMark } from "./marks.js";
import { words } from "./server.js";

/** @import { Field } from "./fields.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Tools } from "./tools.js" */

/**
 * @param {Tools} tools
 * @param {Mark} mark
 * @param {number} index
 * @returns {Field}
 */
function markRow(tools, { tool, panel, place }, index) {
  const { editor } = tools;
  const where = `${panel && `${panel}/`}${place.replaceAll(",", ", ")}`;
  const name = `${words[tool]} ${where}`;
  const select = made("button", { type: "button", className: "quiet place", title: name, ariaLabel: name, onclick: () => tools.select(index) }, icon(tool), made("span", {}, where));
  const box = made("input", { type: "text", ariaLabel: `${words.text}: ${name}`, autocomplete: "off" });
  const remove = made("button", { type: "button", className: "quiet", title: words.remove, ariaLabel: `${words.remove}: ${name}` }, icon("remove"));
  remove.addEventListener("click", () => editor.edit(withMark(editor.line, index, null)));
  /** @type {(text: string, key: string) => void} */
  const setText = (text, key) => {
    const mark = marksOf(editor.line)[index];
    // An empty box is on its way to another text, and must not take the mark with it.
    if (mark && (text.trim() || !NEED_TEXT.includes(tool))) editor.edit(withMark(editor.line, index, { ...mark, text }), key);
  };
  const showText = wireBox(box, () => marksOf(editor.line)[index]?.text ?? "", setText, true);
  const row = made("li", {}, select, box, remove);
  const show = () => {
    const part = editor.line.index;
    const drawn = editor.surfaces.filter((surface) => surface.part === part).flatMap(({ cells }) => cells.marks);
    const accent = drawn.find((mark) => mark.index === index)?.accent;
    const chosen = tools.popover.typing?.mark;
    row.style.setProperty("--accent", accent ? (editor.shown?.picture.accents[accent - 1] ?? null) : null);
    row.classList.toggle("chosen", chosen?.part === part && chosen.index === index);
    showText();
  };
  return { row, show };
}

/** @param {Tools} tools */
export function wireMarkList(tools) {
  const rows = keptFields(element("#marks ul", HTMLElement));
  tools.editor.listen(() => {
    const marks = marksOf(tools.editor.line);
    rows(marks.map(({ tool, panel, place }) => [tool, panel, place]), () => marks.map((mark, index) => markRow(tools, mark, index)));
  });
}
