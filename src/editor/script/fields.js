// Labelled controls that show a value of the figure and change it. A box keeps what is being typed in it.

import { made } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { SVG_SPACE } from "./stage.js";

/** @import { Action } from "./types.js" */
/** @typedef {{row: HTMLElement, show: () => void}} Field */
/**
 * @template T
 * @typedef {(value: T) => Action} ActionOf
 */

/** Half of a value such as `85mm` is an error, so its box waits for a pause in the typing. */
const TYPING_PAUSE_MS = 600;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {HTMLElement}
 */
function labelled(label, control) {
  // Otherwise the name of a list would run on into its choices.
  control.ariaLabel = label;
  return made("label", { className: "field" }, made("span", {}, label), control);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {() => string} get
 * @param {ActionOf<string>} set
 * @param {boolean} isLive whether each letter counts at once
 * @returns {() => void} shows the value
 */
export function wireBox(box, get, set, isLive) {
  let timer = 0;
  /** All that is typed in one visit to the box is one step to undo. */
  let name = "";
  const apply = () => {
    clearTimeout(timer);
    if (timer === 0) return;
    timer = 0;
    name ||= `field ${editor.tab} ${performance.now()}`;
    editor.act(set(box.value), { name, isOneStep: true });
  };
  box.addEventListener("input", (event) => {
    clearTimeout(timer);
    timer = setTimeout(apply, TYPING_PAUSE_MS);
    if (isLive && !(event instanceof InputEvent && event.isComposing)) apply();
  });
  box.addEventListener("change", apply);
  box.addEventListener("blur", () => {
    apply();
    name = "";
    if (editor.pending === 0) box.value = get();
  });
  return () => {
    const isTypedIn = timer !== 0 || (name !== "" && name === editor.last.run);
    if (!isTypedIn && box.value !== get()) box.value = get();
  };
}

/**
 * @param {string} label
 * @param {() => string} get
 * @param {ActionOf<string>} set
 * @param {{isLive?: boolean, placeholder?: () => string, lines?: number, className?: string}} manner
 * @returns {Field}
 */
export function textField(label, get, set, { isLive = false, placeholder = () => "", lines = 1, className = "" } = {}) {
  const box = lines > 1 ? made("textarea", { rows: lines, className }) : made("input", { type: "text" });
  Object.assign(box, { autocomplete: "off", spellcheck: false });
  const showValue = wireBox(box, get, set, isLive);
  const show = () => {
    box.placeholder = placeholder();
    showValue();
  };
  return { row: labelled(label, box), show };
}

/**
 * @param {string} label
 * @param {() => boolean} get
 * @param {ActionOf<boolean>} set
 * @returns {Field}
 */
export function switchField(label, get, set) {
  const box = made("input", { type: "checkbox", onchange: () => editor.act(set(box.checked), { name: label, isOneStep: false }) });
  return { row: labelled(label, box), show: () => (box.checked = get()) };
}

/**
 * @param {string} label
 * @param {() => [string, string][]} choices each value with its name
 * @param {() => string} get a value that is no choice is shown as it is
 * @param {ActionOf<string>} set
 * @returns {Field}
 */
export function choiceField(label, choices, get, set) {
  const list = made("select", { onchange: () => editor.act(set(list.value), { name: label, isOneStep: false }) });
  let known = "";
  const show = () => {
    const value = get();
    const all = choices();
    if (!all.some(([choice]) => choice === value)) all.push([value, value]);
    if (known !== JSON.stringify(all)) list.replaceChildren(...all.map(([choice, name]) => made("option", { value: choice }, name)));
    known = JSON.stringify(all);
    list.value = value;
  };
  return { row: labelled(label, list), show };
}

/**
 * @param {string} label
 * @param {Action} action
 * @returns {Field}
 */
export function buttonField(label, action) {
  return { row: made("button", { type: "button", className: "link", onclick: () => editor.act(action) }, label), show: () => {} };
}

/**
 * Keeps an element's children until their key changes, so that the one with the focus keeps it.
 * @param {HTMLElement} holder
 * @returns {(key: unknown, make: () => Field[]) => void}
 */
export function keptFields(holder) {
  let known = "";
  /** @type {Field[]} */
  let fields = [];
  return (key, make) => {
    if (known !== JSON.stringify(key)) {
      const controls = () => [...holder.querySelectorAll("button, input, select, textarea")];
      const focused = controls().findIndex((control) => control === document.activeElement);
      known = JSON.stringify(key);
      fields = make();
      holder.replaceChildren(...fields.map(({ row }) => row));
      const heir = focused < 0 ? null : (controls()[focused] ?? controls().at(-1));
      if (heir instanceof HTMLElement) heir.focus();
    }
    for (const field of fields) field.show();
  };
}

/** @type {Record<string, string>} paths on a square of 16 */
const ICONS = {
  outline: "M5 3h6a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z",
  shade: "M3 7l4-4M3 11l8-8M5 13l8-8M9 13l4-4",
  arrow: "M3 13L13 3M7 3h6v6",
  brace: "M11 2C6 2 10 8 5 8c5 0 1 6 6 6",
  write: "M4 3.5h8M8 3.5V13",
  earlier: "M8 13V3M4 7l4-4 4 4",
  later: "M8 3v10M4 9l4 4 4-4",
  duplicate: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  delete: "M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9",
  remove: "M4.5 4.5l7 7M11.5 4.5l-7 7",
};

/**
 * @param {string} name
 * @returns {SVGElement}
 */
export function icon(name) {
  const svg = document.createElementNS(SVG_SPACE, "svg");
  const path = document.createElementNS(SVG_SPACE, "path");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}
