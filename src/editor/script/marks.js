// Marks as a command spells them: `[PANEL/]PLACES[@ACCENT][=TEXT]`.

import { same, spanOf } from "../../export/viewer/script/spans.js";
import { setup } from "./server.js";

/** @import { Cell, Span } from "../../export/viewer/script/types.js" */
/** @import { Argument, CommandLine } from "./line.js" */
/** @import { Surface } from "./surface.js" */
/** @typedef {{tool: string, panel: string, place: string, accent: string, text: string}} Mark */
/** @typedef {{surface: Surface, from: Cell, to: Cell, scope: string}} Gesture `scope` is one of `scopesOf` */

/** These tools' marks are refused without a text. */
export const NEED_TEXT = ["brace", "write"];
/** Beside the marks, these name cells by row and column. */
const FLAGS_WITH_PLACES = ["place", "fix", "block", "set", "crop"];

/**
 * @param {CommandLine} line
 * @returns {Argument[]} in the order in which kilim counts them
 */
function markArguments(line) {
  return line.all(...setup.markTools.map(([, flag]) => flag));
}

/**
 * @param {CommandLine} line
 * @returns {Mark[]}
 */
export function marksOf(line) {
  return markArguments(line).map(({ name, value }) => {
    const [, panel, place, accent, text] = /^(?:([^/=]*)\/)?([^=]*?)(?:@([^@=]*))?(?:=([^]*))?$/.exec(value ?? "") ?? [];
    const tool = setup.markTools.find(([, flag]) => flag === name)?.[0] ?? "";
    return { tool, panel: panel ?? "", place, accent: accent ?? "", text: text ?? "" };
  });
}

/**
 * @param {CommandLine} line
 * @param {number} index that of a mark, or the next to add one
 * @param {Mark | null} mark `null` removes it
 * @returns {CommandLine}
 */
export function withMark(line, index, mark) {
  const argument = markArguments(line).at(index);
  if (!mark || (NEED_TEXT.includes(mark.tool) && !mark.text.trim())) return line.removing(argument ? [argument] : []);
  const { tool, panel, place, accent, text } = mark;
  const value = [panel && `${panel}/`, place, accent && `@${accent}`, text && `=${text}`].join("");
  const flag = setup.markTools.find(([known]) => known === tool)?.[1] ?? tool;
  return argument ? line.replacing(argument, value) : line.adding(flag, value);
}

/**
 * When the first row gets another number, all that was pointed at must stay where it is.
 * @param {CommandLine} line
 * @param {number} shift what is added to the number of each row and column
 * @returns {CommandLine}
 */
export function renumbered(line, shift) {
  /** @type {(place: string) => string} */
  const shifted = (place) => {
    const countsCells = place.includes(":") && !/^\s*(snake|head|tail):/.test(place);
    // The rank in a square's chess name is the same from any origin.
    return countsCells ? place.replace(/(?<![a-z\d])\d+/gi, (number) => String(Number(number) + shift)) : place;
  };
  const flags = [...setup.markTools.map(([, flag]) => flag), ...FLAGS_WITH_PLACES];
  // From the last, so that the positions of those before stay true.
  return line.all(...flags).reduceRight((edited, argument) => {
    const [, panel = "", places, rest] = /^([^/=]*\/)?([^@=]*)([^]*)$/.exec(argument.value ?? "") ?? [];
    return edited.replacing(argument, panel + places.split(",").map(shifted).join(",") + rest);
  }, line);
}

/**
 * @param {Gesture} gesture
 * @returns {string[]} what a mark may cover there, beside the cells that were pointed at
 */
export function scopesOf({ surface, from, to }) {
  const isOneCell = same(from, to);
  if (surface.inset) return ["cells", "node"];
  if (!surface.isBoard) return ["cells", ...(snakesIn(surface, spanOf([from, to])).length > 0 ? ["snake"] : []), "row", "col"];
  return ["cells", "row", "col", ...(isOneCell ? ["falling", "rising"] : [])];
}

/**
 * @param {Span} span
 * @returns {Cell[]} row by row
 */
export function cellsIn([top, left, bottom, right]) {
  const width = right - left + 1;
  return Array.from({ length: (bottom - top + 1) * width }, (_, at) => [top + Math.floor(at / width), left + (at % width)]);
}

/**
 * @param {Surface} surface
 * @param {Span} span
 * @returns {number[]} rising
 */
function snakesIn(surface, span) {
  const snakes = new Set(cellsIn(span).map((cell) => surface.cells.snakeAt(cell)));
  return [...snakes].filter((snake) => snake > 0).sort((a, b) => a - b);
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
 * @param {string} tool
 * @param {Gesture} gesture
 * @returns {string} the shortest name of what it points at
 */
export function placeOf(tool, gesture) {
  const { surface, from, to, scope } = gesture;
  if (tool === "arrow") return `${surface.nameOf(from)},${surface.nameOf(to)}`;
  if (tool === "brace") return braceOf(gesture);
  if (scope === "node") return "";
  const span = spanOf([from, to]);
  const [top, left, bottom, right] = span;
  const snakes = scope === "snake" ? snakesIn(surface, span) : [];
  if (snakes.length > 0) return snakes.map((snake) => `snake:${snake}`).join(",");
  if (scope === "falling" || scope === "rising") return `${scope}:${surface.nameOf(from)}`;

  const grid = surface.cells.facts.grid ?? surface.window;
  const isBlock = scope === "cells" && !same(from, to);
  if (scope === "row" || (isBlock && left === grid[1] && right === grid[3])) return `row:${surface.numbered(top, bottom)}`;
  if (scope === "col" || (isBlock && top === grid[0] && bottom === grid[2])) return `col:${surface.columns(left, right)}`;
  const count = (bottom - top + 1) * (right - left + 1);
  if (count === 1 || (count <= 3 && surface.cells.isChess)) return cellsIn(span).map((cell) => surface.nameOf(cell)).join(",");
  return `${surface.numbered(top, bottom)}:${surface.numbered(left, right)}`;
}

/**
 * A brace runs along the longer side of the drag, on the nearer side of the board.
 * @param {Gesture} gesture
 * @returns {string}
 */
function braceOf({ surface, from, to, scope }) {
  const [top, left, bottom, right] = spanOf([from, to]);
  const { window } = surface;
  const [above, before, below, after] = [top - window[0], left - window[1], window[2] - bottom, window[3] - right];
  const wider = right - left - (bottom - top) || Math.min(before, after) - Math.min(above, below);
  if (scope === "col" || (scope !== "row" && wider >= 0)) return `${above <= below ? "top" : "bottom"}:${surface.columns(left, right)}`;
  return `${before <= after ? "left" : "right"}:${surface.numbered(top, bottom)}`;
}
