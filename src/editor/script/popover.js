// The box that opens on the picture, to type a mark's text or a weight in place.

import { element, filled, made, onClick } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { words } from "./server.js";
import { reachOf, reportOf, scopesOf } from "./surface.js";

/** @import { Span } from "../../export/viewer/script/types.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Gesture } from "./surface.js" */
/** @import { Action } from "./types.js" */

/**
 * @typedef {object} Typing what the box edits
 * @property {Action} action all that the box has changed so far
 * @property {number} member
 * @property {number | null} mark its index, once there is one
 * @property {{at: number, span: Span} | null} anchor the cells that it stands by, on the surface at an index
 */

/** Between the box and its cells, and the edge of the stage. */
const POPOVER_GAP = 8;
/** @type {Record<string, string | undefined>} these have no room for their names */
const SCOPE_SIGNS = { falling: "╲", rising: "╱" };
/** These tools' marks are refused without a text. */
const NEED_TEXT = ["brace", "write"];

/**
 * @param {number} member
 * @returns {Record<number, number | null>} the accent that each of its marks has in the picture
 */
export function accentsOf(member) {
  const marks = editor.surfaces.filter((surface) => surface.member === member).flatMap(({ cells }) => cells.marks);
  return Object.fromEntries(marks.map(({ index, accent }) => [index, accent]));
}

export class Popover {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.box = element("#popover", HTMLElement);
    this.input = element("#typed", HTMLInputElement);
    /** @type {Typing | null} */
    this.typing = null;
    /** All that one box changes is one step to undo. */
    this.run = { name: "", isOneStep: true };

    const typed = () => this.change({ text: this.input.value });
    this.input.addEventListener("input", (event) => (event instanceof InputEvent && event.isComposing) || typed());
    this.input.addEventListener("compositionend", typed);
    this.box.addEventListener("keydown", (event) => this.keyDown(event));
    onClick("#done", () => this.close());
    onClick("#remove", () => this.remove());
    // A click that dismisses a mark's box makes no other mark. With weights, it goes on to the next square.
    stage.scroller.addEventListener("pointerdown", (event) => {
      if (this.typing?.action.kind === "mark") event.stopPropagation();
      this.close();
    }, { capture: true });
    stage.onMove = () => this.place();
    editor.listen(() => {
      if (editor.last.run !== this.run.name) this.close();
      const accent = this.typing && accentsOf(this.typing.member)[this.typing.mark ?? -1];
      [...element("#accents", HTMLElement).children].forEach((swatch, at) => (swatch.ariaPressed = String(at + 1 === accent)));
    });
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    const isDone = event.key === "Enter" && event.target === this.input;
    if (event.isComposing || !(isDone || event.key === "Escape")) return;
    event.preventDefault();
    if (!isDone) editor.act({ kind: "cancel" }, this.run);
    this.close();
  }

  remove() {
    if (this.typing) editor.act({ kind: "removeMark", index: this.typing.mark }, undefined, { member: this.typing.member });
    this.close();
  }

  /**
   * @param {string} tool
   * @param {number} member
   * @param {number | null} index that of a mark to change
   * @param {Gesture | null} gesture one that may set its place
   * @param {Typing["anchor"]} anchor
   */
  async openMark(tool, member, index, gesture, anchor) {
    const scopes = gesture && !["arrow", "brace"].includes(tool) ? scopesOf(gesture) : [];
    const chips = scopes.map((scope) => {
      const name = words[`on${scope[0].toUpperCase()}${scope.slice(1)}`];
      const ariaPressed = String(index === null && scope === gesture?.scope);
      const chip = made("button", { type: "button", title: name, ariaLabel: name, ariaPressed }, SCOPE_SIGNS[scope] ?? name);
      chip.addEventListener("click", () => {
        for (const other of chips) other.ariaPressed = String(other === chip);
        this.change({ gesture: gesture && reportOf({ ...gesture, scope }) }, chip);
      });
      return chip;
    });
    const accents = accentsOf(member);
    const swatches = (editor.shown?.picture.accents ?? []).map((color, at) => {
      const swatch = made("button", { type: "button", ariaLabel: filled(words.accent, { n: at + 1 }) });
      swatch.style.setProperty("--accent", color);
      swatch.addEventListener("click", () => this.change({ accent: at + 1, accents }, swatch));
      return swatch;
    });
    element("#scopes", HTMLElement).replaceChildren(...chips);
    element("#accents", HTMLElement).replaceChildren(...swatches);
    Object.assign(this.input, { ariaLabel: words.text, placeholder: NEED_TEXT.includes(tool) ? words.neededText : words.optionalText });
    const action = { kind: "mark", tool, index, gesture: index === null && gesture ? reportOf(gesture) : null };
    const typing = { action, member, mark: index, anchor };
    await this.open(typing, editor.state.members[member]?.marks[index ?? -1]?.text ?? "");
    // The server may have found that very mark in the command.
    if (this.typing !== typing || "text" in typing.action) return;
    this.input.value = editor.member.marks[typing.mark ?? -1]?.text ?? "";
    this.input.select();
  }

  /** @param {Gesture} gesture */
  openWeight(gesture) {
    const { surface, from } = gesture;
    const span = reachOf(gesture);
    const isOne = span[0] === span[2] && span[1] === span[3];
    element("#scopes", HTMLElement).replaceChildren();
    Object.assign(this.input, { ariaLabel: words.weight, placeholder: words.weight });
    const typing = { action: { kind: "weight", gesture: reportOf(gesture) }, member: surface.member, mark: null, anchor: { at: editor.surfaces.indexOf(surface), span } };
    this.open(typing, isOne ? String(surface.cells.weights[surface.cells.index(from)] ?? "") : "");
  }

  /**
   * @param {Typing} typing
   * @param {string} text
   */
  open(typing, text) {
    const isMark = typing.action.kind === "mark";
    this.typing = typing;
    this.run = { name: `box ${editor.tab} ${performance.now()}`, isOneStep: true };
    this.input.value = text;
    element("#looks", HTMLElement).hidden = !isMark;
    this.box.classList.toggle("narrow", !isMark);
    this.box.hidden = false;
    this.place();
    this.input.focus();
    this.input.select();
    return this.change({});
  }

  /**
   * @param {Record<string, unknown>} fields of the action
   * @param {HTMLElement} [button] after a click on it, typing goes on
   */
  async change(fields, button) {
    const { typing } = this;
    if (!typing) return;
    if (button && !button.matches(":focus-visible")) this.input.focus();
    typing.action = { ...typing.action, ...fields };
    const outcome = await editor.act(typing.action, this.run, { member: typing.member });
    if (!outcome) return;
    typing.mark = outcome.mark;
    editor.refresh();
  }

  /** On the side of its cells that has more room, which a call-out is least likely to take. */
  place() {
    if (!this.typing) return;
    const { anchor } = this.typing;
    const room = element("#stage", HTMLElement).getBoundingClientRect();
    const surface = anchor && editor.surfaces[anchor.at];
    const cells = surface ? this.stage.rectOf(surface, anchor.span) : new DOMRect(room.x, room.y, room.width, 0);
    const { offsetWidth, offsetHeight } = this.box;
    const under = cells.bottom - room.top + POPOVER_GAP;
    const over = cells.top - room.top - POPOVER_GAP - offsetHeight;
    const top = over > room.height - under - offsetHeight ? over : under;
    const left = cells.left - room.left + (cells.width - offsetWidth) / 2;
    this.box.style.top = `${Math.max(Math.min(top, room.height - offsetHeight), 0)}px`;
    this.box.style.left = `${Math.max(Math.min(left, room.width - offsetWidth - POPOVER_GAP), POPOVER_GAP)}px`;
  }

  close() {
    if (!this.typing) return;
    if (this.box.contains(document.activeElement)) this.stage.paper.focus({ preventScroll: true });
    this.typing = null;
    this.box.hidden = true;
    queueMicrotask(() => editor.refresh());
  }
}
