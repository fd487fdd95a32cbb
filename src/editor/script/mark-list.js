// The figure's marks beside the picture, each with its text.

import { element, made } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { icon, keptFields, wireBox } from "./fields.js";
import { accentsOf } from "./popover.js";
import { words } from "./server.js";

/** @import { Field } from "./fields.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Mark } from "./types.js" */

/**
 * @param {Tools} tools
 * @param {Mark} mark
 * @param {number} index
 * @returns {Field}
 */
function markRow(tools, { tool, panel, place }, index) {
  const where = [panel, place.replaceAll(",", ", ")].filter(Boolean).join("/");
  const name = `${words[tool]} ${where}`;
  const select = made("button", { type: "button", className: "quiet place", title: name, ariaLabel: name, onclick: () => tools.select(index) }, icon(tool), made("span", {}, where));
  const box = made("input", { type: "text", ariaLabel: `${words.text}: ${name}`, autocomplete: "off" });
  const onclick = () => editor.act({ kind: "removeMark", index });
  const remove = made("button", { type: "button", className: "quiet", title: words.remove, ariaLabel: `${words.remove}: ${name}`, onclick }, icon("remove"));
  const showText = wireBox(box, () => editor.member.marks[index]?.text ?? "", (text) => ({ kind: "mark", tool, index, text }), true);
  const row = made("li", {}, select, box, remove);
  const show = () => {
    const accent = accentsOf(editor.focus.member)[index];
    const { typing } = tools.popover;
    row.style.setProperty("--accent", accent ? (editor.shown?.picture.accents[accent - 1] ?? null) : null);
    row.classList.toggle("chosen", typing?.member === editor.focus.member && typing.mark === index);
    showText();
  };
  return { row, show };
}

/** @param {Tools} tools */
export function wireMarkList(tools) {
  const rows = keptFields(element("#marks ul", HTMLElement));
  editor.listen(() => {
    const { marks } = editor.member;
    rows(marks.map(({ tool, panel, place }) => [tool, panel, place]), () => marks.map((mark, index) => markRow(tools, mark, index)));
  });
}
