// The mouse, a finger or the keyboard's cursor on the picture, which all come to the same gestures.

import { ARROWS } from "../../export/viewer/script/spans.js";
import { editor } from "./editor.js";

/** @import { Cell, Point } from "../../export/viewer/script/types.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Gesture } from "./surface.js" */
/** @typedef {{at: number, from: Cell, to: Cell, scope: string}} Track a gesture on the surface at an index, which outlasts a new picture */

/** How far beside a board, in pixels of the page, a click means its whole row or column. */
const AXIS_REACH = 28;
/** How far the cursor moves with Ctrl. */
const LEAP = 10;

export class Pointer {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Track | null} what is under the pointer, or is being dragged over */
    this.track = null;
    this.isDown = false;
    /** @type {(gesture: Gesture, event: UIEvent) => void} */
    this.onGesture = () => {};
    /** @type {(gesture: Gesture) => void} */
    this.onDelete = () => {};
    this.onChange = () => {};

    const { paper } = stage;
    paper.addEventListener("pointerdown", (event) => this.press(event));
    paper.addEventListener("pointermove", (event) => this.move(event));
    paper.addEventListener("pointerup", (event) => this.release(event));
    paper.addEventListener("pointercancel", () => this.follow(null));
    paper.addEventListener("pointerleave", (event) => this.isDown || event.pointerType === "touch" || this.follow(null));
    // The mouse events that follow a tap would take the focus from the box that it opened.
    paper.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    paper.addEventListener("keydown", (event) => this.key(event));
    paper.addEventListener("keyup", ({ key }) => key === "Tab" && !this.track && this.visit(0));
    // The cursor waits while the box for a text has the focus.
    addEventListener("focusin", ({ target }) => (target instanceof Element && target.closest("#stage")) || this.follow(null));
  }

  /** @returns {Gesture | null} */
  get gesture() {
    return this.track && this.gestureOf(this.track);
  }

  /**
   * @param {Track} track
   * @returns {Gesture | null}
   */
  gestureOf({ at, from, to, scope }) {
    const surface = editor.surfaces.at(at);
    return surface ? { surface, from: surface.within(from), to: surface.within(to), scope } : null;
  }

  /** @param {Track | null} track */
  follow(track) {
    if (!track) this.isDown = false;
    const isSame = JSON.stringify(track) === JSON.stringify(this.track);
    this.track = track;
    if (!isSame) this.onChange();
  }

  /**
   * @param {Point} point
   * @param {boolean} wantsSnake
   * @returns {Track | null} the cell there, or the row or column whose label is there
   */
  trackAt(point, wantsSnake) {
    const { surfaces } = editor;
    const distances = surfaces.map((surface) => surface.distance(point));
    const far = distances.map(([across, down]) => across + down);
    const at = far.indexOf(far.reduce((a, b) => Math.min(a, b), Infinity));
    if (at < 0) return null;
    const [across, down] = distances[at];
    const surface = surfaces[at];
    const cell = surface.cellAt(point);
    if (far[at] === 0) return { at, from: cell, to: cell, scope: wantsSnake && surface.cells.snakeAt(cell) > 0 ? "snake" : "cells" };
    if (surface.inset || (across > 0 && down > 0) || far[at] * this.stage.scale > AXIS_REACH) return null;
    return { at, from: cell, to: cell, scope: across > 0 ? "row" : "col" };
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.follow(this.trackAt(this.stage.pointOf(event), event.shiftKey));
    this.isDown = this.track !== null;
    this.stage.paper.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (!event.isPrimary) return;
    const point = this.stage.pointOf(event);
    const { track, gesture } = this;
    if (this.isDown && track && gesture) this.follow({ ...track, to: gesture.surface.cellAt(point) });
    else this.follow(this.trackAt(point, event.shiftKey));
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.isDown || !event.isPrimary) return;
    this.move(event);
    this.finish(event);
  }

  /** @param {UIEvent} event */
  finish(event) {
    const { track, gesture } = this;
    this.isDown = false;
    if (!track || !gesture) return;
    this.onGesture(gesture, event);
    this.follow({ ...track, from: track.to, scope: "cells" });
  }

  /** @param {number} at the surface whose first cell the cursor goes to */
  visit(at) {
    const surface = editor.surfaces[at];
    if (!surface) return;
    /** @type {Cell} */
    const cell = [surface.window[0], surface.window[1]];
    this.follow({ at, from: cell, to: cell, scope: "cells" });
    this.stage.reveal(surface, cell);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const action = this.actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  actionOf(event) {
    const { track, gesture } = this;
    const arrow = ARROWS[event.key];
    const isLeap = event.ctrlKey || event.metaKey;
    if (event.altKey || (isLeap && !arrow)) return undefined;
    if (event.key === "+" || event.key === "=") return () => this.stage.zoomBy(1);
    if (event.key === "-") return () => this.stage.zoomBy(-1);
    if (!track || !gesture) return arrow && (() => this.visit(0));
    if (arrow) {
      const far = isLeap ? LEAP : 1;
      const to = gesture.surface.within([gesture.to[0] + arrow[0] * far, gesture.to[1] + arrow[1] * far]);
      return () => {
        this.follow({ at: track.at, from: event.shiftKey ? track.from : to, to, scope: "cells" });
        this.stage.reveal(gesture.surface, to);
      };
    }
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      Enter: () => this.finish(event),
      " ": () => this.finish(event),
      Delete: () => this.onDelete(gesture),
      Backspace: () => this.onDelete(gesture),
      Escape: () => this.follow(this.isDown ? null : { ...track, from: track.to }),
      PageDown: () => this.visit(track.at + 1),
      PageUp: () => this.visit(track.at - 1),
    };
    return actions[event.key];
  }
}
