// The options that stand in sight: those of the puzzle, the parts, the page and the gallery's card.

import { element, made } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { buttonField, choiceField, keptFields, switchField, textField } from "./fields.js";
import { setup, valueName, words } from "./server.js";

/** @import { Field } from "./fields.js" */
/** @import { Common, Flag } from "./types.js" */

/** A flag with this name for its value takes any words, so each letter can count at once. */
export const FREE_TEXT = "TEXT";
const PUZZLES = ["carpet", "queens"];

/** @returns {Flag[]} those of the member whose options are on show */
export function flagsOnShow() {
  return (setup.flags[editor.member.name] ?? []).filter(({ isOfSheet }) => !isOfSheet || editor.focus.member === 0);
}

/** @returns {[Common, Flag][]} its controls in sight */
export function commonOnShow() {
  return setup.common.flatMap((common) => {
    const flag = flagsOnShow().find(({ name }) => name === common.flag);
    const isInView = common.views.length === 0 || common.views.includes(editor.member.view);
    return flag && isInView && [editor.member.name, ""].includes(common.command) ? [[common, flag]] : [];
  });
}

/**
 * @param {string} label
 * @param {string} flag
 * @returns {Field}
 */
export function flagSwitch(label, flag) {
  return switchField(label, () => flag in editor.member.values, (isOn) => ({ kind: "switch", flag, isOn }));
}

/**
 * @param {[Common, Flag]} control
 * @returns {Field}
 */
function commonField([common, { name, takes, choices, valueName: kind }]) {
  const label = words[`${name}Label`];
  if (takes !== "value") return flagSwitch(label, name);
  const usual = () => editor.shown?.picture.sharedValues[name] ?? common.usual;
  const get = () => editor.member.values[name]?.join(" ") ?? "";
  /** @type {import("./fields.js").ActionOf<string>} */
  const set = (value) => ({ kind: "set", flag: name, value: value.trim() === usual() ? "" : value });
  const values = common.choices.length > 0 ? common.choices : choices;
  if (values.length > 0) {
    return choiceField(label, () => [...(usual() ? [] : [""]), ...values].map((value) => [value, value ? valueName(value) : words.none]), () => get() || usual(), set);
  }
  const ownTitle = () => (name === "title" && editor.focus.member === 0 ? editor.shown?.picture.title : "");
  return textField(label, get, set, { isLive: kind === FREE_TEXT, placeholder: () => usual() || ownTitle() || common.example });
}

/** @returns {Field[]} */
function subjectFields() {
  const { member, state, focus } = editor;
  /** @type {Field[]} */
  const fields = [];
  if (state.members.length > 1) {
    /** @type {() => [string, string][]} */
    const members = () => editor.state.members.map(({ name }, at) => [String(at), at === 0 ? words.wholeSheet : `${at}. ${words[`${name}Puzzle`] ?? name}`]);
    fields.push(choiceField(words.optionsOf, members, () => String(editor.focus.member), (at) => ({ kind: "lookAtMember", at: Number(at) })));
  }
  if (member.name !== "sheet") {
    fields.push(choiceField(words.puzzle, () => PUZZLES.map((name) => [name, words[`${name}Puzzle`]]), () => editor.member.name, (name) => ({ kind: "puzzle", name })));
  }
  if (member.name === "queens") {
    fields.push(choiceField(words.view, () => setup.views.map((name) => [name, words[`${name}View`]]), () => editor.member.view, (name) => ({ kind: "view", name })));
  }
  fields.push(...commonOnShow().filter(([{ command }]) => command).map(commonField));
  for (const at of member.inputs) {
    const label = at === 0 ? words.input : `${words.input} ${at + 1}`;
    fields.push(textField(label, () => editor.state.inputs[at] ?? "", (text) => ({ kind: "input", at, text }), { lines: 6, className: "input" }));
    fields.push(buttonField(words.dropInput, { kind: "dropInput", at }));
  }
  if (member.name) fields.push(buttonField(words.addPanel, { kind: "addPanel" }));
  return focus.member > 0 ? [...fields, buttonField(words.removePanel, { kind: "removePanel" })] : fields;
}

/** @returns {[string, boolean][]} each part that the figure can have, with whether it is switched on */
function partsOnShow() {
  const picture = editor.shown?.picture;
  return picture?.panels.find(({ member }) => member > 0 && member === editor.focus.member)?.parts ?? picture?.parts ?? [];
}

/**
 * @param {string} name
 * @returns {Field}
 */
function partChip(name) {
  const row = made("button", { type: "button" }, valueName(name));
  row.addEventListener("click", () => {
    const isOn = row.ariaPressed !== "true";
    row.ariaPressed = String(isOn);
    editor.act({ kind: "part", name, isOn }, { name, isOneStep: false });
  });
  return { row, show: () => editor.waitingSince || (row.ariaPressed = String(partsOnShow().some(([part, isOn]) => part === name && isOn))) };
}

export function wireOptions() {
  const [subject, page, card] = ["#subject", "#page", "#card"].map((section) => keptFields(element(`${section} .fields`, HTMLElement)));
  const chips = keptFields(element("#parts .chips", HTMLElement));
  editor.listen(() => {
    const { member, state, focus } = editor;
    const parts = partsOnShow().map(([name]) => name);
    element("#subject h2", HTMLElement).textContent = { carpet: words.carpet, queens: words.board }[member.name] ?? words.options;
    subject([member.name, state.members.length > 1, focus.member > 0, member.inputs, commonOnShow().length], subjectFields);
    chips(parts, () => parts.map(partChip));
    page([member.name, focus.member > 0], () => commonOnShow().filter(([{ command }]) => !command).map(commonField));
    card("", () => [
      textField(words.name, () => editor.figure.name, (text) => ({ kind: "rename", text })),
      textField(words.caption, () => editor.state.caption, (text) => ({ kind: "caption", text }), { isLive: true, lines: 2 }),
    ]);
  });
}
