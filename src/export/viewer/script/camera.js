// Which part of a board is on the screen, and how large.

import { overlap } from "./spans.js";

/** @import { Cell, Inset, Level, Point, Span } from "./types.js" */

/** A cell's side in a level's own units. */
export const CELL = 100;
/** The cell sizes in pixels: the most that fitting gives, and the most of all. */
const LARGEST_FITTED = 96;
const LARGEST = 200;
/** The room that stays free around a fitted board, and how much of a board always stays in view. */
const MARGIN = 12;
const KEPT = 90;

export class Camera {
  constructor() {
    /** The board's corner, and a cell's side, in CSS pixels. */
    this.x = 0;
    this.y = 0;
    this.cell = 1;
    this.width = 1;
    this.height = 1;
    /** @type {Span} */
    this.window = [1, 1, 1, 1];
    /** @type {Level[]} */
    this.levels = [];
    /** The whole board shows, and goes on doing so when the screen changes. */
    this.isFitted = true;
  }

  get rows() {
    return this.window[2] - this.window[0] + 1;
  }

  get columns() {
    return this.window[3] - this.window[1] + 1;
  }

  /** @returns {Level} the most detailed that suits the zoom */
  get level() {
    return this.levels.findLast((level) => level.cell <= this.cell) ?? this.levels[0];
  }

  /** @returns {number} the largest cell at which the board shows with all that stands around it */
  fittedCell() {
    const fitting = this.levels.map(({ bounds }, index) => {
      const across = (this.width - 2 * MARGIN) / (bounds[2] - bounds[0] || 1);
      const down = (this.height - 2 * MARGIN) / (bounds[3] - bounds[1] || 1);
      const next = this.levels[index + 1]?.cell ?? Infinity;
      return Math.min(CELL * across, CELL * down, next * 0.999, LARGEST_FITTED);
    });
    const largest = fitting.findLast((cell, index) => cell >= this.levels[index].cell) ?? fitting[0];
    return Math.max(largest, 0.01);
  }

  fit() {
    this.cell = crisp(this.fittedCell());
    const [left, top, right, bottom] = this.level.bounds.map((side) => (side * this.cell) / CELL);
    this.x = (this.width - left - right) / 2;
    this.y = (this.height - top - bottom) / 2;
    this.isFitted = true;
  }

  /**
   * Zooms about a point of the screen.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.cell;
    if (before * factor <= this.fittedCell()) {
      this.fit();
      return;
    }
    this.cell = Math.min(before * factor, LARGEST);
    this.pan(((x - this.x) * (before - this.cell)) / before, ((y - this.y) * (before - this.cell)) / before);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const width = this.columns * this.cell;
    const height = this.rows * this.cell;
    const across = Math.min(KEPT, width);
    const along = Math.min(KEPT, height);
    this.x = Math.min(Math.max(this.x + right, across - width), this.width - across);
    this.y = Math.min(Math.max(this.y + down, along - height), this.height - along);
    this.isFitted = false;
  }

  /**
   * Centres on some cells, as close as keeps them in view and no closer than `wanted`.
   * A board that has that much detail as a whole stays where it is.
   * @param {Span} span
   * @param {number} wanted
   */
  show([top, left, bottom, right], wanted) {
    const least = this.fittedCell();
    const fitting = Math.min((this.width - KEPT) / (right - left + 1), (this.height - KEPT) / (bottom - top + 1));
    const cell = Math.min(Math.max(wanted, this.isFitted ? 0 : this.cell), fitting);
    if (cell <= least) {
      this.fit();
      return;
    }
    this.cell = crisp(cell);
    this.x = this.width / 2 - ((left + right + 1) / 2 - this.window[1]) * this.cell;
    this.y = this.height / 2 - ((top + bottom + 1) / 2 - this.window[0]) * this.cell;
    this.isFitted = false;
  }

  /**
   * Pans just enough for a cell to be clear of the edges.
   * @param {Cell} cell
   */
  follow(cell) {
    const [x, y] = this.corner(cell);
    /** @type {(at: number, length: number) => number} */
    const shift = (at, length) => Math.max(0, KEPT / 2 - at) + Math.min(0, length - KEPT / 2 - at - this.cell);
    if (!this.isFitted) this.pan(shift(x, this.width), shift(y, this.height));
  }

  /**
   * @param {Cell} cell
   * @returns {[number, number]} its top left corner on the screen
   */
  corner([row, column]) {
    return [this.x + (column - this.window[1]) * this.cell, this.y + (row - this.window[0]) * this.cell];
  }

  /**
   * @param {Cell} cell
   * @returns {Point} on the screen
   */
  centre(cell) {
    const [x, y] = this.corner(cell);
    return [x + this.cell / 2, y + this.cell / 2];
  }

  /**
   * @param {Inset | undefined} inset
   * @returns {Camera} the same view of a tree's node, in that node's own squares
   */
  onInset(inset) {
    if (!inset) return this;
    const { area, window } = inset;
    const scale = this.cell / CELL;
    const cell = ((area[2] - area[0]) * scale) / (window[3] - window[1] + 1);
    return Object.assign(new Camera(), this, { x: this.x + area[0] * scale, y: this.y + area[1] * scale, cell, window });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point} in a level's own units
   */
  onBoard(x, y) {
    return [((x - this.x) * CELL) / this.cell, ((y - this.y) * CELL) / this.cell];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell} which may lie off the board
   */
  cellAt(x, y) {
    return [this.window[0] + Math.floor((y - this.y) / this.cell), this.window[1] + Math.floor((x - this.x) / this.cell)];
  }

  /** @returns {Span} the cells that are at least half on the screen */
  visible() {
    const half = this.cell / 2;
    return overlap([...this.cellAt(half, half), ...this.cellAt(this.width - half, this.height - half)], this.window);
  }
}

/**
 * @param {number} cell a side in CSS pixels
 * @returns {number} as a whole number of device pixels, which keeps its tile sharp
 */
export function crisp(cell) {
  const pixels = cell * devicePixelRatio;
  return pixels >= 6 ? Math.floor(pixels + 1e-6) / devicePixelRatio : cell;
}
