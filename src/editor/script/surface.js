// A grid of cells somewhere in the picture: a board, a band of a folded one, or a node of a tree.

import { Cells } from "../../export/viewer/script/cells.js";
import { Grids } from "../../export/viewer/script/data.js";
import { holds } from "../../export/viewer/script/spans.js";
import { setup } from "./server.js";

/** @import { Cell, Inset, Point, Span } from "../../export/viewer/script/types.js" */
/** @import { Band, PanelFacts, Picture } from "./types.js" */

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
    this.part = panel.part;
    this.origin = panel.origin;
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

  /**
   * @param {number} first
   * @param {number} last
   * @returns {string} rows or columns as a command counts them
   */
  numbered(first, last) {
    const shift = this.origin - 1;
    return first === last ? `${first + shift}` : `${first + shift}..${last + shift}`;
  }

  /**
   * @param {number} first
   * @param {number} last
   * @returns {string} columns by their letters, where they have some
   */
  columns(first, last) {
    if (!this.cells.isChess) return this.numbered(first, last);
    const letters = [first, last].map((column) => this.cells.columnNames[column - this.cells.facts.axes.window[1]]);
    return [...new Set(letters)].join("..");
  }

  /**
   * @param {Cell} cell
   * @returns {string} its name in a command
   */
  nameOf(cell) {
    const isLettered = this.cells.isChess && holds(this.cells.facts.axes.window, cell);
    return isLettered ? this.cells.name(cell) : cell.map((line) => this.numbered(line, line)).join(":");
  }

  /**
   * @param {string} name as in a command
   * @returns {Cell | null} also outside a crop
   */
  cellOf(name) {
    const [, row, column] = /^(\d+):(\d+)$/.exec(name) ?? [];
    if (row) return [Number(row) + 1 - this.origin, Number(column) + 1 - this.origin];
    const [, letters, rank] = /^([a-z]{1,3})(\d+)$/.exec(name.toLowerCase()) ?? [];
    if (!letters) return null;
    return [this.size + 1 - Number(rank), [...letters].reduce((file, letter) => file * 26 + parseInt(letter, 36) - 9, 0)];
  }

  /** @returns {number} the rows of the whole board */
  get size() {
    return (this.cells.facts.grid ?? this.cells.facts.axes.window)[2];
  }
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
