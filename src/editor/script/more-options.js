// Every flag that has no control in sight, with its help, made from the options' declarations.

import { element, made } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { choiceField, keptFields, textField } from "./fields.js";
import { FREE_TEXT, commonOnShow, flagSwitch, flagsOnShow } from "./options.js";
import { valueName, words } from "./server.js";

/** @import { ActionOf, Field } from "./fields.js" */
/** @import { Flag } from "./types.js" */

/** @returns {Flag[]} also those of which a control in sight offers only some values */
function otherFlags() {
  const whole = commonOnShow().filter(([{ choices }, { takes }]) => choices.length === 0 && takes !== "optionalValue");
  return flagsOnShow().filter((flag) => !whole.some(([, inSight]) => inSight === flag));
}

/**
 * @param {Flag} flag
 * @param {number} at which of its values the box is for
 * @returns {Field}
 */
function valueField(flag, at) {
  const label = flag.label + (at > 0 ? ` (${at + 1})` : "");
  const values = () => editor.member.values[flag.name] ?? [];
  const get = () => (flag.repeats ? (values()[at] ?? "") : values().join(","));
  /** @type {ActionOf<string>} */
  const set = (value) => ({ kind: "set", flag: flag.name, at: flag.repeats ? at : null, value });
  if (flag.choices.length === 0) return textField(label, get, set, { isLive: flag.valueName === FREE_TEXT, placeholder: () => flag.valueName });
  return choiceField(label, () => ["", ...flag.choices].map((choice) => [choice, choice]), get, set);
}

/**
 * @param {Flag} flag
 * @param {HTMLInputElement} search
 * @returns {Field}
 */
function optionRow(flag, search) {
  const { name, label, takes } = flag;
  const holder = made("div", { className: "fields" });
  const row = made("div", { className: "option" }, holder, made("p", { className: "help", lang: "en" }, flag.help));
  const fields = keptFields(holder);
  const haystack = [label, flag.help, ...flag.choices, valueName(name), words[`${name}Label`] ?? ""].join(" ").toLowerCase();
  const show = () => {
    const given = editor.member.values[name]?.length ?? 0;
    // A flag that repeats has an empty box for the next value.
    const boxes = { nothing: 0, optionalValue: given, value: flag.repeats ? given + 1 : 1 }[takes];
    fields(boxes, () => [...(takes === "value" ? [] : [flagSwitch(label, name)]), ...Array.from({ length: boxes }, (_, at) => valueField(flag, at))]);
    row.classList.toggle("given", given > 0);
    row.hidden = !search.value.toLowerCase().split(/\s+/).every((word) => haystack.includes(word));
  };
  return { row, show };
}

export function wireMoreOptions() {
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
    const flags = otherFlags().toSorted((a, b) => rank(a) - rank(b));
    rows([editor.member.name, flags.map(({ name }) => name)], () => flags.map((flag) => optionRow(flag, search)));
    element("#more > .help", HTMLElement).hidden = holder.querySelector(".option:not([hidden])") !== null;
  };
  section.addEventListener("toggle", () => {
    show();
    if (section.open) section.scrollIntoView({ block: "nearest" });
  });
  search.addEventListener("input", show);
  editor.listen(show);
}
