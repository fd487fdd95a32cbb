// Paints the nodes of a display list that are in view. It knows nothing of snakes or queens.

import { Mosaic } from "./mosaic.js";

/** @import { Box, DisplayList, Paint, SymbolsNode, Transform } from "./types.js" */

export class Painter {
  /** @param {DisplayList} list */
  constructor(list) {
    this.list = list;
    /** @type {Path2D[]} */
    this.paths = [];
    /** @type {Map<number, Uint16Array>} */
    this.grids = new Map();
    /** @type {Map<number, Mosaic>} */
    this.mosaics = new Map();
  }

  /**
   * The grids that a node needs.
   * @param {number} index
   * @returns {number[]}
   */
  gridsOf(index) {
    const node = this.list.nodes[index];
    if (node[0] === "mosaic") return [node[3]];
    return node[0] === "group" ? node[3].flatMap((child) => this.gridsOf(child)) : [];
  }

  /** @param {Map<number, Uint16Array>} grids those of the nodes that are painted from now on */
  use(grids) {
    this.grids = grids;
    this.mosaics.clear();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} index
   * @param {Transform} at from the node's units to pixels
   * @param {Box} view the pixels that matter
   */
  paint(context, index, at, view) {
    const node = this.list.nodes[index];
    if (node[0] === "shape") {
      this.paintPath(context, node[1], this.list.paints[node[2]], at, view);
    } else if (node[0] === "symbols") {
      this.paintSymbols(context, node, at, view);
    } else if (node[0] === "mosaic") {
      const cells = this.grids.get(node[3]);
      if (!cells) return;
      const mosaic = this.mosaics.get(index) ?? new Mosaic(node, cells, this.paint.bind(this));
      this.mosaics.set(index, mosaic);
      mosaic.paint(context, at, view);
    } else {
      const inner = around(at, node[1]);
      const clip = node[2];
      if (clip) {
        context.save();
        context.setTransform(inner[2], 0, 0, inner[2], inner[0], inner[1]);
        context.beginPath();
        context.rect(clip[0], clip[1], clip[2] - clip[0], clip[3] - clip[1]);
        context.clip();
      }
      for (const child of node[3]) this.paint(context, child, inner, view);
      if (clip) context.restore();
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {SymbolsNode} node
   * @param {Transform} outer
   * @param {Box} view
   */
  paintSymbols(context, node, outer, view) {
    const set = this.list.sets[node[1]];
    const paint = this.list.paints[node[2]];
    const at = around(outer, node[3]);
    if (!shows(set[1], paint, at, view)) return;
    for (const [path, x, y] of set[0]) this.paintPath(context, path, paint, around(at, [x, y, 1]), view);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} index
   * @param {Paint} paint
   * @param {Transform} at
   * @param {Box} view
   */
  paintPath(context, index, paint, at, view) {
    if (!shows(this.list.paths[index][1], paint, at, view)) return;
    const path = (this.paths[index] ??= new Path2D(this.list.paths[index][0]));
    const [fill, stroke] = paint;
    context.setTransform(at[2], 0, 0, at[2], at[0], at[1]);
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = stroke[0];
      context.lineWidth = stroke[1];
      context.lineCap = stroke[2] ? "round" : "square";
      context.lineJoin = stroke[2] ? "round" : "miter";
      context.stroke(path);
    }
  }
}

/**
 * Applies `inner` first.
 * @param {Transform} outer
 * @param {Transform} inner
 * @returns {Transform}
 */
function around(outer, inner) {
  return [outer[0] + inner[0] * outer[2], outer[1] + inner[1] * outer[2], outer[2] * inner[2]];
}

/**
 * @param {Box} bounds
 * @param {Paint} paint
 * @param {Transform} at
 * @param {Box} view
 * @returns {boolean}
 */
function shows(bounds, paint, at, view) {
  const reach = paint[1] ? paint[1][1] : 0;
  return (
    at[0] + (bounds[0] - reach) * at[2] < view[2] &&
    at[0] + (bounds[2] + reach) * at[2] > view[0] &&
    at[1] + (bounds[1] - reach) * at[2] < view[3] &&
    at[1] + (bounds[3] + reach) * at[2] > view[1]
  );
}
