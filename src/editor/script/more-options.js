// Every flag that has no control in sight, with its help, made from the command's grammar.

import { element, made } from "../../export/viewer/script/data.js";
import { withNeededWeights } from "./board.js";
import { choiceField, keptFields, switchField, textField } from "./fields.js";
import { renumbered } from "./marks.js";
import { FREE_TEXT, commonOf } from "./options.js";
import { setup, valueName, words } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./fields.js" */
/** @import { CommandLine } from "./line.js" */
/** @import { Flag } from "./types.js" */

/**
 * @param {CommandLine} line
 * @returns {Flag[]} also those of which a control in sight offers only some values
 */
function otherFlags(line) {
  const whole = commonOf(line).filter(({ flag, choices }) => choices.length === 0 && line.flag(flag)?.takes !== "optionalValue");
  const inSight = [...whole.map(({ flag }) => flag), ...setup.markTools.map(([, flag]) => flag)];
  return line.part.flags.filter(({ name }) => !inSight.includes(name));
}

/**
 * @param {Editor} editor
 * @param {CommandLine} edited the command with one flag changed, which others may have to follow
 * @param {string} [key]
 */
function apply(editor, edited, key) {
  /** @type {(line: CommandLine) => number} */
  const originOf = (line) => Number(line.value("origin") || line.on(0).value("origin") || editor.shown?.picture.sharedValues.origin || 1);
  let line = withNeededWeights(edited);
  // A sheet's origin is that of its figures too.
  for (const part of edited.parts.keys()) {
    const shift = originOf(edited.on(part)) - originOf(editor.line.on(part));
    if (shift) line = renumbered(line.on(part), shift);
  }
  editor.edit(line, key);
}

/**
 * @param {Editor} editor
 * @param {Flag} flag
 * @param {number} at which of its values the box is for
 * @returns {Field}
 */
function valueField(editor, flag, at) {
  const { name } = flag;
  const label = (flag.isPositional ? flag.valueName : `--${name}`) + (at > 0 ? ` (${at + 1})` : "");
  const get = () => editor.line.all(name)[at]?.value ?? "";
  /** @type {(value: string, key?: string) => void} */
  const set = (value, key) => {
    const { line } = editor;
    const argument = line.all(name).at(at);
    if (!argument) apply(editor, value ? line.adding(name, value) : line, key);
    else apply(editor, value || flag.takes === "optionalValue" ? line.replacing(argument, value || null) : line.removing([argument]), key);
  };
  if (flag.choices.length === 0) return textField(label, get, set, { isLive: flag.valueName === FREE_TEXT, placeholder: () => flag.valueName });
  return choiceField(label, () => ["", ...flag.choices].map((choice) => [choice, choice]), get, set);
}

/**
 * @param {Editor} editor
 * @param {Flag} flag
 * @param {HTMLInputElement} search
 * @returns {Field}
 */
function optionRow(editor, flag, search) {
  const { name, takes } = flag;
  const holder = made("div", { className: "fields" });
  const row = made("div", { className: "option" }, holder, made("p", { className: "help", lang: "en" }, flag.help));
  const fields = keptFields(holder);
  const toggle = () => switchField(`--${name}`, () => editor.line.has(name), (isOn) => apply(editor, isOn ? editor.line.adding(name) : editor.line.without(name)));
  const haystack = [`--${name}`, flag.help, ...flag.choices, valueName(name), words[`${name}Label`] ?? ""].join(" ").toLowerCase();
  const show = () => {
    const given = editor.line.all(name).length;
    // A flag that repeats has an empty box for the next value.
    const boxes = { nothing: 0, optionalValue: given, value: flag.repeats && flag.items.length === 0 ? given + 1 : Math.max(given, 1) }[takes];
    fields(boxes, () => [...(takes === "value" ? [] : [toggle()]), ...Array.from({ length: boxes }, (_, at) => valueField(editor, flag, at))]);
    row.classList.toggle("given", given > 0);
    row.hidden = !search.value.toLowerCase().split(/\s+/).every((word) => haystack.includes(word));
  };
  return { row, show };
}

/** @param {Editor} editor */
export function wireMoreOptions(editor) {
  const section = element("#more", HTMLDetailsElement);
  const search = element("#more > input", HTMLInputElement);
  const holder = element("#more .rows", HTMLElement);
  const rows = keptFields(holder);
  const show = () => {
    if (!section.open) return;
    // A flag whose name is being typed stands before those that only mention it.
    const sought = search.value.trim().toLowerCase().replace(/^-+/, "");
    /** @type {(flag: Flag) => number} */
    const rank = ({ name }) => (name.startsWith(sought) ? 0 : 1);
    const flags = otherFlags(editor.line).toSorted((a, b) => rank(a) - rank(b));
    rows([editor.line.name, flags.map(({ name }) => name)], () => flags.map((flag) => optionRow(editor, flag, search)));
    element("#more > .help", HTMLElement).hidden = holder.querySelector(".option:not([hidden])") !== null;
  };
  section.addEventListener("toggle", () => {
    show();
    if (section.open) section.scrollIntoView({ block: "nearest" });
  });
  search.addEventListener("input", show);
  editor.listen(show);
}
