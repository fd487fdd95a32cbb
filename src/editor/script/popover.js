// The box that opens on the picture, to type a mark's text or a weight in place.

import { element, filled, made, onClick } from "../../export/viewer/script/data.js";
import { withWeight } from "./board.js";
import { NEED_TEXT, marksOf, placeOf, reachOf, scopesOf, withMark } from "./marks.js";
import { words } from "./server.js";

/** @import { Span } from "../../export/viewer/script/types.js" */
/** @import { Easel } from "./easel.js" */
/** @import { CommandLine } from "./line.js" */
/** @import { Gesture, Mark } from "./marks.js" */

/**
 * @typedef {object} Typing what the box edits. Each change is made afresh to the command as it was when the box opened.
 * @property {(text: string) => CommandLine} edited
 * @property {string} text the one that it started with
 * @property {{at: number, span: Span} | null} anchor the cells that it stands by, on the surface at an index
 * @property {{part: number, index: number} | null} mark
 * @property {Gesture | null} gesture
 */

/** Between the box and its cells, and the edge of the stage. */
const POPOVER_GAP = 8;
/** @type {Record<string, string | undefined>} these have no room for their names */
const SCOPE_SIGNS = { falling: "╲", rising: "╱" };

export class Popover {
  /** @param {Easel} easel */
  constructor(easel) {
    this.easel = easel;
    this.editor = easel.editor;
    this.box = element("#popover", HTMLElement);
    this.input = element("#typed", HTMLInputElement);
    /** @type {Typing | null} */
    this.typing = null;
    /** All that one box changes is one step to undo. */
    this.key = "";
    /** @type {unknown} the figures as the box left them. Any other change closes it. */
    this.known = null;
    this.isApplying = false;
    this.onChange = () => {};

    this.input.addEventListener("input", (event) => (event instanceof InputEvent && event.isComposing) || this.apply());
    this.input.addEventListener("compositionend", () => this.apply());
    this.box.addEventListener("keydown", (event) => this.keyDown(event));
    onClick("#done", () => this.finish());
    easel.stage.addEventListener("pointerdown", () => this.close());
    easel.onMove = () => this.place();
    this.editor.listen(() => {
      if (!this.isApplying && this.known !== this.editor.figures.present) this.close();
      this.showAccents();
    });
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      this.input.value = this.typing?.text ?? "";
      this.apply();
    } else if (event.key !== "Enter" || event.target !== this.input) {
      return;
    }
    event.preventDefault();
    this.finish();
  }

  /**
   * @param {CommandLine} line on the part that the mark belongs to
   * @param {number} index the mark's, or the next for a new one
   * @param {Mark} first
   * @param {Gesture | null} gesture one that may set its place
   * @param {Typing["anchor"]} anchor
   */
  openMark(line, index, first, gesture, anchor) {
    const mark = { ...first };
    let base = line;
    const scopes = gesture && !["arrow", "brace"].includes(mark.tool) ? scopesOf(gesture) : [];
    const chips = scopes.map((scope) => {
      const place = gesture ? placeOf(mark.tool, { ...gesture, scope }) : "";
      const name = words[`on${scope[0].toUpperCase()}${scope.slice(1)}`];
      const ariaPressed = String(scope === gesture?.scope && place === mark.place);
      const chip = made("button", { type: "button", title: name, ariaLabel: name, ariaPressed }, SCOPE_SIGNS[scope] ?? name);
      chip.addEventListener("click", () => {
        mark.place = place;
        for (const other of chips) other.ariaPressed = String(other === chip);
        this.applyFrom(chip);
      });
      return chip;
    });
    const accents = (this.editor.shown?.picture.accents ?? []).map((color, at) => {
      const swatch = made("button", { type: "button", ariaLabel: filled(words.accent, { n: at + 1 }) });
      swatch.style.setProperty("--accent", color);
      swatch.addEventListener("click", () => {
        if (this.accentOf(line.index, index) !== at + 1) base = this.withOthersPinned(base, index);
        mark.accent = mark.accent === String(at + 1) ? "" : String(at + 1);
        this.applyFrom(swatch);
      });
      return swatch;
    });
    element("#scopes", HTMLElement).replaceChildren(...chips);
    element("#accents", HTMLElement).replaceChildren(...accents);
    element("#remove", HTMLElement).onclick = () => {
      this.finish();
      this.editor.edit(withMark(line, index, null));
    };
    const placeholder = NEED_TEXT.includes(mark.tool) ? words.text : words.optionalText;
    Object.assign(this.input, { ariaLabel: words.text, placeholder });
    this.open({ edited: (text) => withMark(mark.accent ? base : line, index, { ...mark, text }), text: mark.text, anchor, mark: { part: line.index, index }, gesture });
    this.apply();
  }

  /**
   * @param {CommandLine} line
   * @param {Gesture} gesture
   */
  openWeight(line, gesture) {
    const { surface, from } = gesture;
    const old = String(surface.cells.weights[surface.cells.index(from)] ?? "");
    const span = reachOf(gesture);
    const isOne = span[0] === span[2] && span[1] === span[3];
    const text = isOne ? old : "";
    /** @type {(typed: string) => CommandLine} */
    const edited = (typed) => {
      const weight = typed.normalize("NFKC").replace("−", "-").trim();
      // A lone sign is the start of a number.
      return weight === text || weight === "-" ? line : withWeight(line, gesture, weight);
    };
    element("#scopes", HTMLElement).replaceChildren();
    Object.assign(this.input, { ariaLabel: words.weight, placeholder: words.weight });
    this.open({ edited, text, anchor: { at: this.editor.surfaces.indexOf(surface), span }, mark: null, gesture });
  }

  /** @param {Typing} typing */
  open(typing) {
    this.typing = typing;
    this.key = `box ${performance.now()}`;
    this.known = this.editor.figures.present;
    this.input.value = typing.text;
    element("#looks", HTMLElement).hidden = !typing.mark;
    this.box.classList.toggle("narrow", !typing.mark);
    this.box.hidden = false;
    this.place();
    this.input.focus();
    this.input.select();
    this.onChange();
  }

  apply() {
    if (!this.typing) return;
    this.isApplying = true;
    this.editor.edit(this.typing.edited(this.input.value), this.key);
    this.isApplying = false;
    this.known = this.editor.figures.present;
  }

  /** @param {HTMLElement} button after a click on it, typing goes on */
  applyFrom(button) {
    this.apply();
    if (!button.matches(":focus-visible")) this.input.focus();
  }

  /**
   * @param {number} part
   * @param {number} index
   * @returns {number | null | undefined} the accent that this mark has in the picture
   */
  accentOf(part, index) {
    const marks = this.editor.surfaces.filter((surface) => surface.part === part).flatMap(({ cells }) => cells.marks);
    return marks.find((mark) => mark.index === index)?.accent;
  }

  /**
   * Marks take the free accents in turn, so choosing one for a mark would recolour the others.
   * @param {CommandLine} line
   * @param {number} index of the mark that gets the accent
   * @returns {CommandLine} in which the others name the accents that they have now
   */
  withOthersPinned(line, index) {
    return marksOf(line).reduce((pinned, other, at) => {
      const accent = this.accentOf(line.index, at);
      const takesTurn = at !== index && !other.accent && other.tool !== "brace";
      return takesTurn && accent ? withMark(pinned, at, { ...other, accent: String(accent) }) : pinned;
    }, line);
  }

  showAccents() {
    const { mark } = this.typing ?? {};
    const accent = mark && this.accentOf(mark.part, mark.index);
    [...element("#accents", HTMLElement).children].forEach((swatch, at) => (swatch.ariaPressed = String(at + 1 === accent)));
  }

  /** On the side of its cells that has more room, which a call-out is least likely to take. */
  place() {
    if (!this.typing) return;
    const { anchor } = this.typing;
    const room = element("#easel", HTMLElement).getBoundingClientRect();
    const surface = anchor && this.editor.surfaces[anchor.at];
    const cells = surface ? this.easel.rectOf(surface, anchor.span) : new DOMRect(room.x, room.y, room.width, 0);
    const { offsetWidth, offsetHeight } = this.box;
    const under = cells.bottom - room.top + POPOVER_GAP;
    const over = cells.top - room.top - POPOVER_GAP - offsetHeight;
    const top = over > room.height - under - offsetHeight ? over : under;
    const left = cells.left - room.left + (cells.width - offsetWidth) / 2;
    this.box.style.top = `${Math.max(Math.min(top, room.height - offsetHeight), 0)}px`;
    this.box.style.left = `${Math.max(Math.min(left, room.width - offsetWidth - POPOVER_GAP), POPOVER_GAP)}px`;
  }

  finish() {
    this.close();
    this.easel.paper.focus({ preventScroll: true });
  }

  close() {
    if (!this.typing) return;
    if (this.box.contains(document.activeElement)) this.easel.paper.focus({ preventScroll: true });
    this.typing = null;
    this.box.hidden = true;
    this.onChange();
  }
}
