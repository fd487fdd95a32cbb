// The edits that change a board: its queens, its weights, and its blocked and fixed squares.

import { holds, same } from "../../export/viewer/script/spans.js";
import { cellsIn, reachOf } from "./marks.js";
import { setup } from "./server.js";

/** @import { Cell } from "../../export/viewer/script/types.js" */
/** @import { CommandLine } from "./line.js" */
/** @import { Gesture } from "./marks.js" */
/** @import { Surface } from "./surface.js" */
/** @import { BoardView } from "./types.js" */

/**
 * @param {Cell[]} cells
 * @param {Cell} cell
 * @returns {boolean}
 */
function among(cells, cell) {
  return cells.some((other) => same(other, cell));
}

/**
 * @param {CommandLine} line
 * @returns {BoardView} what its board shows
 */
export function viewOf(line) {
  if (line.value("place") === "none") return viewNamed("empty");
  if (line.has("from")) return viewNamed("place");
  return setup.views.find(({ flag }) => flag && line.has(flag)) ?? viewNamed("best");
}

/**
 * @param {string} name
 * @returns {BoardView}
 */
export function viewNamed(name) {
  return setup.views.find((view) => view.name === name) ?? setup.views[0];
}

/**
 * @param {CommandLine} line
 * @param {BoardView} view
 * @param {string | null} value
 * @returns {CommandLine} with this view in place of any other
 */
export function withView(line, view, value = view.value) {
  const others = setup.views.flatMap(({ flag, companions }) => [flag, ...companions]);
  const kept = ["", view.flag, ...view.companions.filter((flag) => flag !== "from")];
  const cleared = line.without(...others.filter((flag) => !kept.includes(flag)));
  const isEmpty = value === "none" && !line.has("fix");
  const ready = isEmpty ? cleared.without(...setup.needQueens) : cleared;
  return view.flag ? withNeededWeights(ready.insisting(view.flag, value)) : ready;
}

/**
 * @param {CommandLine} line
 * @returns {boolean} whether its board comes from a file, whose place a size may take too
 */
export function readsBoard(line) {
  return !/^\d*$/.test(line.value("file"));
}

/**
 * @param {CommandLine} line
 * @returns {CommandLine} with random weights, if a flag needs weights and nothing gives them
 */
export function withNeededWeights(line) {
  const isPlain = line.name === "queens" && !line.has("random") && !readsBoard(line);
  return isPlain && line.all(...setup.needWeights).length > 0 ? line.adding("random") : line;
}

/**
 * @param {CommandLine} line
 * @param {Surface} surface
 * @param {string} flag
 * @returns {Cell[]}
 */
function squaresOf(line, surface, flag) {
  return line.items(flag).map((name) => surface.cellOf(name)).filter((cell) => cell !== null);
}

/**
 * @param {CommandLine} line
 * @param {Surface} surface
 * @param {string} flag
 * @param {(cell: Cell) => boolean} goes
 * @param {Cell[]} added
 * @returns {CommandLine}
 */
function withSquares(line, surface, flag, goes, added = []) {
  const old = line.items(flag);
  const kept = old.filter((name) => !goes(surface.cellOf(name) ?? [0, 0]));
  if (kept.length === old.length && added.length === 0) return line;
  return line.listing(flag, [...kept, ...added.map((cell) => surface.nameOf(cell))]);
}

/**
 * @param {CommandLine} line
 * @param {Surface} surface
 * @returns {number} the index of the `--place` that it shows
 */
function placeIndex(line, surface) {
  return line.all("place").length > 1 ? (surface.number ?? 1) - 1 : 0;
}

/**
 * The command knows best, since the picture may not have caught up with the last click.
 * @param {CommandLine} line
 * @param {Surface} surface
 * @returns {Cell[]} with the fixed ones
 */
export function queensOn(line, surface) {
  const typed = line.all("place").at(placeIndex(line, surface))?.value;
  const named = typed === "none" ? [] : typed?.split(",").map((name) => surface.cellOf(name.trim()));
  if (named?.every((cell) => cell !== null)) return [...named, ...squaresOf(line, surface, "fix")];
  return (surface.cells.facts.queens ?? []).map(([queen]) => queen);
}

/**
 * @param {CommandLine} line
 * @param {Surface} surface
 * @param {Cell[]} queens
 * @returns {CommandLine} that draws these queens instead of solving
 */
export function withQueens(line, surface, queens) {
  const fixed = squaresOf(line, surface, "fix");
  const free = queens.filter((queen) => !among(fixed, queen)).toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const value = free.map((queen) => surface.nameOf(queen)).join(",") || "none";
  const places = line.all("place");
  const name = free.length > 0 ? "place" : "empty";
  const placed = places.length > 1 ? line.replacing(places[placeIndex(line, surface)], value) : withView(line, viewNamed(name), value);
  // A list of columns told the board's size, and a list of squares does not.
  const usualSize = setup.common.find(({ flag }) => flag === "size")?.usual;
  const isSizeKnown = placed.has("file") || placed.has("size") || String(surface.size) === usualSize;
  return isSizeKnown ? placed : placed.setting("size", String(surface.size));
}

/**
 * A click adds or removes a queen, and a drag moves one.
 * @param {CommandLine} line
 * @param {Gesture} gesture
 * @returns {CommandLine}
 */
export function movingQueen(line, { surface, from, to }) {
  const queens = queensOn(line, surface);
  const isClick = same(from, to);
  if (!among(queens, from)) return isClick ? withQueens(line, surface, [...queens, from]) : line;
  if (among(squaresOf(line, surface, "fix"), from)) {
    return withSquares(line, surface, "fix", (cell) => same(cell, from) || same(cell, to), isClick ? [] : [to]);
  }
  const others = queens.filter((queen) => !same(queen, from) && !same(queen, to));
  return withQueens(line, surface, isClick ? others : [...others, to]);
}

/**
 * Blocks or fixes squares, or frees them if the first one is so already.
 * @param {CommandLine} line
 * @param {Gesture} gesture
 * @param {"block" | "fix"} flag
 * @returns {CommandLine}
 */
export function togglingSquares(line, gesture, flag) {
  const { surface, from, to } = gesture;
  const span = reachOf(flag === "fix" ? { ...gesture, from: to, scope: "cells" } : gesture);
  /** @type {(cell: Cell) => boolean} */
  const isMeant = (cell) => holds(span, cell);
  if (among(squaresOf(line, surface, flag), flag === "fix" ? to : from)) return withSquares(line, surface, flag, isMeant);
  const cleared = withSquares(line, surface, flag === "fix" ? "block" : "fix", isMeant);
  return withSquares(cleared, surface, flag, isMeant, cellsIn(span));
}

/**
 * @param {CommandLine} line
 * @param {Gesture} gesture
 * @param {string} weight if empty, the squares get their own weights back
 * @returns {CommandLine}
 */
export function withWeight(line, gesture, weight) {
  const { surface } = gesture;
  const span = reachOf(gesture);
  let edited = line;
  // From the last, so that the places of those before stay true.
  for (const argument of line.all("set").toReversed()) {
    const [squares, old] = (argument.value ?? "").split("=");
    const kept = squares.split(",").filter((name) => !holds(span, surface.cellOf(name.trim()) ?? [0, 0]));
    edited = kept.length > 0 ? edited.replacing(argument, `${kept.join(",")}=${old}`) : edited.removing([argument]);
  }
  const squares = cellsIn(span).map((cell) => surface.nameOf(cell));
  return weight ? withNeededWeights(edited.adding("set", `${squares.join(",")}=${weight}`)) : edited;
}
