// The tools: which action a gesture is, what shows while it is made, and the status line.

import { element, filled, made } from "../../export/viewer/script/data.js";
import { overlap, same, spanOf } from "../../export/viewer/script/spans.js";
import { editor } from "./editor.js";
import { Pointer } from "./pointer.js";
import { Popover } from "./popover.js";
import { setup, words } from "./server.js";
import { outlineOf } from "./stage.js";
import { reachOf, reportOf } from "./surface.js";

/** @import { Cell, Span } from "../../export/viewer/script/types.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Gesture, Surface } from "./surface.js" */

const BOARD_TOOLS = ["queens", "weights", "block", "fix"];
const FIRST_TOOL = "outline";
/** A drawing that takes longer than this is told of. */
const SLOW_MS = 400;

export class Tools {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.pointer = new Pointer(stage);
    this.popover = new Popover(stage);
    this.chosen = FIRST_TOOL;
    /** @type {{at: number, cell: Cell} | null} the first of an arrow's two clicks */
    this.arrowStart = null;
    this.boardGroup = this.group(BOARD_TOOLS);
    element("#tools", HTMLElement).append(this.boardGroup, this.group(setup.markTools));

    this.pointer.onGesture = (gesture) => this.use(gesture);
    this.pointer.onDelete = (gesture) => this.removeAt(gesture);
    this.pointer.onChange = () => this.show();
    stage.paper.addEventListener("keydown", ({ key }) => key === "Escape" && this.choose(this.chosen));
    editor.listen(() => this.show());
    editor.addEventListener("progress", () => this.showStatus());
  }

  /** @returns {boolean} */
  get hasBoard() {
    const { state, surfaces } = editor;
    const hasQueens = state.members.some(({ name }) => name === "queens");
    return hasQueens && (surfaces.length === 0 || surfaces.some((surface) => surface.isBoard));
  }

  /** @returns {string} */
  get tool() {
    return BOARD_TOOLS.includes(this.chosen) && !this.hasBoard ? FIRST_TOOL : this.chosen;
  }

  /**
   * @param {string[]} tools
   * @returns {HTMLElement}
   */
  group(tools) {
    return made("div", {}, ...tools.map((tool) => made("button", { type: "button", value: tool, onclick: () => this.choose(tool) }, words[tool])));
  }

  /** @param {string} tool */
  choose(tool) {
    this.chosen = tool;
    this.arrowStart = null;
    this.popover.close();
    this.stage.pinned = null;
    this.stage.fit();
    this.show();
  }

  /** @param {Gesture} gesture */
  use(gesture) {
    const { tool } = this;
    const { surface, scope } = gesture;
    const focus = { member: surface.member };
    if (!BOARD_TOOLS.includes(tool)) {
      this.mark(gesture);
    } else if (!surface.isBoard || editor.state.members[surface.member]?.name !== "queens") {
      editor.look(focus);
    } else if (tool === "weights") {
      this.popover.openWeight(gesture);
    } else if (tool !== "queens") {
      editor.act({ kind: tool, gesture: reportOf(gesture) }, undefined, focus);
    } else if (scope === "cells") {
      this.stage.pin(surface);
      editor.act({ kind: "queen", gesture: reportOf(gesture) }, undefined, focus);
    }
  }

  /**
   * @param {Gesture} gesture
   * @param {string} [tool] only the marks of this one count
   * @returns {number | undefined} the index of the mark on top there
   */
  markAt({ surface, to }, tool) {
    const marks = editor.state.members[surface.member]?.marks ?? [];
    const here = surface.cells.marksAt(to).map(({ index }) => index).filter((index) => belongsOn(surface, index));
    // A brace covers whole rows or columns, so any other mark there is the likelier one.
    const likely = here.toSorted((a, b) => Number(marks[b].tool === "brace") - Number(marks[a].tool === "brace"));
    return likely.findLast((index) => !tool || marks[index].tool === tool);
  }

  /** @param {Gesture} pointed a click on a mark of the same tool selects it, and all else adds one */
  mark(pointed) {
    const { tool, arrowStart } = this;
    const { surface, to } = pointed;
    const at = editor.surfaces.indexOf(surface);
    const gesture = arrowStart?.at === at && same(pointed.from, to) ? { ...pointed, from: arrowStart.cell } : pointed;
    const isClick = same(gesture.from, to);
    const selected = isClick && gesture.scope === "cells" ? this.markAt(gesture, tool) : undefined;
    this.arrowStart = null;
    // A tree has no sides to brace.
    if (tool === "brace" && surface.inset) return;
    if (selected === undefined && tool === "arrow" && isClick) {
      this.arrowStart = arrowStart?.at === at ? null : { at, cell: to };
      this.show();
    } else {
      this.popover.openMark(tool, surface.member, selected ?? null, gesture, { at, span: spanOf([gesture.from, to]) });
    }
  }

  /** @param {number} index of a mark of the member whose options are on show */
  select(index) {
    const { focus, surfaces } = editor;
    const at = surfaces.findIndex((surface) => runsOf(surface, focus.member, index).length > 0);
    const corners = at < 0 ? [] : runsOf(surfaces[at], focus.member, index).flatMap(cornersOf);
    this.popover.openMark(editor.member.marks[index].tool, focus.member, index, null, at < 0 ? null : { at, span: spanOf(corners) });
  }

  /** @param {Gesture} gesture */
  removeAt(gesture) {
    const index = this.markAt(gesture, this.tool) ?? this.markAt(gesture);
    if (index !== undefined) editor.act({ kind: "removeMark", index }, undefined, { member: gesture.surface.member });
  }

  show() {
    const { tool } = this;
    const { gesture } = this.pointer;
    this.boardGroup.hidden = !this.hasBoard;
    for (const button of element("#tools", HTMLElement).querySelectorAll("button")) button.ariaPressed = String(button.value === tool);
    const queens = gesture && tool === "queens" ? (gesture.surface.cells.facts.queens ?? []) : [];
    const holdsQueen = gesture !== null && queens.some(([queen]) => same(queen, gesture.from));
    this.stage.paper.classList.toggle("grabs", holdsQueen);
    this.stage.paper.classList.toggle("off", !gesture);
    this.stage.paint([...this.selectionShapes(), ...(gesture && !this.popover.typing ? this.gestureShapes(gesture, holdsQueen) : [])]);
    this.showStatus();
  }

  /** @returns {[string, string][]} */
  selectionShapes() {
    const { typing } = this.popover;
    const { surfaces } = editor;
    if (!typing) return [];
    const { mark, member, anchor } = typing;
    const runs = surfaces.flatMap((surface) => (mark === null ? [] : runsOf(surface, member, mark)).map((run) => outlineOf(surface, run)));
    if (runs.length > 0) return [["chosen", runs.join("")]];
    return anchor && surfaces[anchor.at] ? [["range", outlineOf(surfaces[anchor.at], anchor.span)]] : [];
  }

  /**
   * @param {Gesture} gesture
   * @param {boolean} holdsQueen
   * @returns {[string, string][]}
   */
  gestureShapes(gesture, holdsQueen) {
    const { surface, to, scope } = gesture;
    const { tool, arrowStart } = this;
    const from = arrowStart && editor.surfaces[arrowStart.at] === surface ? arrowStart.cell : gesture.from;
    const cursor = outlineOf(surface, [...to, ...to]);
    /** @type {(className: string, path: string) => [string, string][]} */
    const lined = (className, path) => [["halo", path], [className, path]];
    if (["arrow", "queens", "fix"].includes(tool)) {
      const [start, end] = [from, to].map((cell) => surface.box([...cell, ...cell])).map(({ x, y, width }) => `${x + width / 2} ${y + width / 2}`);
      const isPulled = !same(from, to) && (tool === "arrow" || holdsQueen);
      return [...lined("hover", cursor), ...(isPulled ? lined("pull", `M${start}L${end}`) : [])];
    }
    if (scope === "snake" && same(from, to)) {
      const cells = surface.cells.cellsOf(surface.cells.snakeAt(to));
      return [["chosen", cells.map((cell) => outlineOf(surface, [...cell, ...cell])).join("")], ...lined("hover", cursor)];
    }
    return same(from, to) && scope === "cells" ? lined("hover", cursor) : lined("range", outlineOf(surface, reachOf(gesture)));
  }

  showStatus() {
    const status = element("#status", HTMLElement);
    const text = this.progress() || this.pointed() || this.advice();
    if (status.textContent !== text) status.textContent = text;
  }

  /** @returns {string} */
  progress() {
    const { waitingSince, scores } = editor;
    const waited = waitingSince ? performance.now() - waitingSince : 0;
    if (waited < SLOW_MS) return "";
    return scores ? filled(words.searching, { seconds: Math.ceil(waited / 1000), best: scores.best ?? "…", bound: scores.bound ?? "…" }) : words.drawing;
  }

  /** @returns {string} */
  pointed() {
    const { gesture } = this.pointer;
    if (this.arrowStart) return words.arrowPending;
    if (!gesture) return "";
    const { surface, from, to, scope } = gesture;
    const isOneCell = same(from, to) && scope !== "row" && scope !== "col";
    const [top, left, bottom, right] = reachOf(gesture);
    return isOneCell ? surface.cells.describe(to, surface.inset) : `${surface.cells.name([top, left])} – ${surface.cells.name([bottom, right])}`;
  }

  /** @returns {string} */
  advice() {
    return editor.shown?.picture.isTooLarge ? words.tooManyCells : words[`${this.tool}Help`];
  }
}

/**
 * @param {Span} span
 * @returns {Cell[]}
 */
function cornersOf([top, left, bottom, right]) {
  return [[top, left], [bottom, right]];
}

/**
 * @param {Surface} surface
 * @param {number} member
 * @param {number} index of one of its marks
 * @returns {Span[]} its cells on this surface
 */
function runsOf(surface, member, index) {
  const isHere = surface.member === member && belongsOn(surface, index);
  const mark = isHere ? surface.cells.marks.find((one) => one.index === index) : undefined;
  return (mark?.runs ?? []).map((run) => overlap(run, surface.window)).filter((run) => run[0] <= run[2] && run[1] <= run[3]);
}

/**
 * The nodes of a tree share one list of marks.
 * @param {Surface} surface
 * @param {number} index of a mark, which is gone if the picture has not caught up with the command
 * @returns {boolean}
 */
function belongsOn({ inset, member }, index) {
  const mark = editor.state.members[member]?.marks[index];
  return mark !== undefined && (!inset || mark.panel === String(inset.step));
}
