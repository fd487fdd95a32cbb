// The list of faults beside the board.

import { element, filled, made } from "./data.js";

/** @import { Data, Fault, Panel } from "./types.js" */

/** The list has rows for this many faults on each side of the chosen one. */
const LISTED = 100;

export class FaultList {
  /**
   * @param {Data} data
   * @param {(index: number) => void} pick
   */
  constructor(data, pick) {
    this.words = data.words;
    this.pick = pick;
    this.list = element("#faults ol", HTMLElement);
    const hasAny = data.panels.some((panel) => panel.faults.length > 0);
    element("#faults", HTMLElement).hidden = !hasAny;
    document.body.classList.toggle("has-faults", hasAny);
  }

  /**
   * @param {Panel} panel
   * @param {number} chosen an index, or -1
   */
  show({ faults, hints }, chosen) {
    const hadFocus = this.list.contains(document.activeElement);
    const scrolled = this.list.scrollTop;
    const first = Math.max(0, chosen - LISTED);
    const rows = faults.slice(first, first + 2 * LISTED).map((fault, offset) => this.row(fault, first + offset, chosen));
    this.list.replaceChildren(...rows);
    element("#hints", HTMLElement).replaceChildren(...hints.map((hint) => made("p", {}, hint)));
    const count = chosen < 0 ? this.words.faultCount : this.words.faultPosition;
    element("#count", HTMLElement).textContent = filled(count, { n: chosen + 1, count: faults.length });

    const row = rows[chosen - first];
    if (!row) return;
    // Only the list scrolls. `scrollIntoView` would also move the page, and the one around a frame.
    const toItsEnd = row.offsetTop + row.offsetHeight - this.list.clientHeight;
    this.list.scrollTop = Math.min(Math.max(scrolled, toItsEnd), row.offsetTop);
    if (hadFocus) row.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {Fault} fault
   * @param {number} index
   * @param {number} chosen
   * @returns {HTMLElement}
   */
  row({ letter, label, lines, sentence }, index, chosen) {
    const badge = made("i", { className: letter ? "lettered" : "" }, letter ?? "•");
    const properties = { ariaCurrent: String(index === chosen), onclick: () => this.pick(index) };
    return made("li", {}, made("button", properties, badge, made("b", {}, label), made("small", {}, lines), made("span", {}, sentence)));
  }
}
