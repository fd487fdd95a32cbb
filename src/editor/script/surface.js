// A grid of cells somewhere in the picture: a board, a band of a folded one, or a node of a tree.

import { Cells } from "../../export/viewer/script/cells.js";
import { Grids } from "../../export/viewer/script/data.js";
import { same, spanOf } from "../../export/viewer/script/spans.js";
import { setup } from "./server.js";

/** @import { Cell, Inset, Point, Span } from "../../export/viewer/script/types.js" */
/** @import { Band, PanelFacts, Picture } from "./types.js" */
/** @typedef {{surface: Surface, from: Cell, to: Cell, scope: string}} Gesture `scope` is one of `scopesOf` */

/** A tree gives the places of its nodes in hundredths of a cell. */
const UNITS_IN_CELL = 100;

export class Surface {
  /**
   * @param {PanelFacts} panel
   * @param {Cells} cells
   * @param {Band[]} halves a band, or the two halves of it with a gap between them
   * @param {Inset} [inset]
   */
  constructor(panel, cells, halves, inset) {
    const [first] = halves;
    const last = halves[halves.length - 1];
    this.cells = cells;
    this.halves = halves;
    this.inset = inset;
    /** @type {Span} */
    this.window = [first.window[0], first.window[1], last.window[2], last.window[3]];
    this.member = panel.member;
    /** What a mark on it starts with, to keep to this panel or step. */
    this.number = inset ? inset.step : panel.number;
  }

  /** @returns {boolean} whether queens can be put on it */
  get isBoard() {
    return this.cells.facts.queens !== null && !this.inset;
  }

  /**
   * @param {Span} span
   * @returns {{x: number, y: number, width: number, height: number}} in the picture's pixels
   */
  box([top, left, bottom, right]) {
    const { y, cell, window } = this.halves[0];
    const x = this.leftOf(left);
    return { x, y: y + (top - window[0]) * cell, width: this.leftOf(right) + cell - x, height: (bottom - top + 1) * cell };
  }

  /**
   * @param {number} column
   * @returns {number}
   */
  leftOf(column) {
    const { x, cell, window } = this.halves.findLast((half) => half.window[1] <= column) ?? this.halves[0];
    return x + (column - window[1]) * cell;
  }

  /**
   * @param {Point} point
   * @returns {Point} how far it lies beside the cells, and how far above or below them
   */
  distance([x, y]) {
    const box = this.box(this.window);
    return [Math.max(box.x - x, x - box.x - box.width, 0), Math.max(box.y - y, y - box.y - box.height, 0)];
  }

  /**
   * @param {Point} point
   * @returns {Cell} the nearest
   */
  cellAt([x, y]) {
    const half = this.halves.findLast((one) => one.x <= x) ?? this.halves[0];
    const column = Math.min(half.window[1] + Math.floor((x - half.x) / half.cell), half.window[3]);
    return this.within([half.window[0] + Math.floor((y - half.y) / half.cell), column]);
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  within([row, column]) {
    const [top, left, bottom, right] = this.window;
    return [Math.min(Math.max(row, top), bottom), Math.min(Math.max(column, left), right)];
  }
}

/**
 * @param {Gesture} gesture
 * @returns {number[]} the snakes that it passed over, rising
 */
function snakesUnder({ surface, from, to }) {
  const [top, left, bottom, right] = spanOf([from, to]);
  const snakes = new Set();
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) snakes.add(surface.cells.snakeAt([row, column]));
  }
  return [...snakes].filter((snake) => snake > 0).sort((a, b) => a - b);
}

/**
 * @param {Gesture} gesture
 * @returns {string[]} what a mark may cover there, beside the cells that were pointed at
 */
export function scopesOf(gesture) {
  if (gesture.surface.inset) return ["cells", "node"];
  if (!gesture.surface.isBoard) return ["cells", ...(snakesUnder(gesture).length > 0 ? ["snake"] : []), "row", "col"];
  return ["cells", "row", "col", ...(same(gesture.from, gesture.to) ? ["falling", "rising"] : [])];
}

/**
 * @param {Gesture} gesture
 * @returns {Span} the cells that it passed over, or their whole rows or columns
 */
export function reachOf({ surface: { window }, from, to, scope }) {
  const [top, left, bottom, right] = spanOf([from, to]);
  if (scope === "row") return [top, window[1], bottom, window[3]];
  if (scope === "col") return [window[0], left, window[2], right];
  return [top, left, bottom, right];
}

/**
 * @param {Gesture} gesture
 * @returns {object} what the server is told of it, as `gesture.rs` reads it
 */
export function reportOf(gesture) {
  const { surface, from, to, scope } = gesture;
  const { window, number, cells } = surface;
  const snakes = scope === "snake" ? snakesUnder(gesture) : [];
  return { from, to, scope, reach: reachOf(gesture), window, grid: cells.facts.grid ?? cells.facts.axes.window, isChess: cells.isChess, number, snakes };
}

/**
 * @param {Picture} picture
 * @returns {Promise<Surface[]>}
 */
export async function surfacesOf(picture) {
  const owners = await new Grids(picture.grids).load(picture.panels.flatMap(({ facts }) => facts.owners ?? []));
  return picture.panels.flatMap((panel) => {
    const cells = new Cells({ shared: picture.shared, words: setup.cellWords }, panel.facts, owners.get(panel.facts.owners ?? -1));
    cells.marks = cells.marks.map((mark) => ({ ...mark, index: mark.index - panel.marksBefore }));
    if (panel.facts.grid) return joinedHalves(panel.bands).map((halves) => new Surface(panel, cells, halves));
    const [tree] = panel.bands;
    const unit = tree.cell / UNITS_IN_CELL;
    // The root stands for no step, so no mark can name it.
    return cells.insets.filter(({ step }) => step > 0).map((inset) => {
      const { area, window } = inset;
      const cell = ((area[2] - area[0]) * unit) / (window[3] - window[1] + 1);
      return new Surface(panel, cells, [{ window, x: tree.x + area[0] * unit, y: tree.y + area[1] * unit, cell }], inset);
    });
  });
}

/**
 * A drag must be able to cross the gap of a split carpet.
 * @param {Band[]} bands
 * @returns {Band[][]}
 */
function joinedHalves(bands) {
  /** @type {Band[][]} */
  const joined = [];
  for (const band of bands) {
    const halves = joined.at(-1);
    if (halves?.[0].y === band.y && halves[0].window[0] === band.window[0]) halves.push(band);
    else joined.push([band]);
  }
  return joined;
}
