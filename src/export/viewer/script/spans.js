// Rectangles of cells.

/** @import { Cell, Span } from "./types.js" */

/**
 * @param {Span} a
 * @param {Span} b
 * @returns {Span} the cells that are in both
 */
export function overlap(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/**
 * @param {Span} span
 * @param {Cell} cell
 * @returns {boolean}
 */
export function holds(span, [row, column]) {
  return span[0] <= row && row <= span[2] && span[1] <= column && column <= span[3];
}

/**
 * @param {Span} outer
 * @param {Span} inner
 * @returns {boolean}
 */
export function covers(outer, inner) {
  return inner[0] >= outer[0] && inner[1] >= outer[1] && inner[2] <= outer[2] && inner[3] <= outer[3];
}

/**
 * @param {number[]} a a cell or a span
 * @param {number[]} b
 * @returns {boolean}
 */
export function same(a, b) {
  return a.every((line, index) => line === b[index]);
}

/**
 * @param {Cell[]} cells at least one
 * @returns {Span}
 */
export function spanOf(cells) {
  /** @type {Span} */
  let span = [...cells[0], ...cells[0]];
  for (const [row, column] of cells) {
    span = [Math.min(span[0], row), Math.min(span[1], column), Math.max(span[2], row), Math.max(span[3], column)];
  }
  return span;
}

/** @type {Record<string, Cell | undefined>} how far down and across each arrow key moves */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
