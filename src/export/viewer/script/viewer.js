// What is shown and what is selected, and the parts of the page that tell of it.

import { CELL, crisp } from "./camera.js";
import { Cells } from "./cells.js";
import { Grids, contextOf, element, filled, made } from "./data.js";
import { FaultList } from "./faults.js";
import { Painter } from "./painter.js";
import { holds, same, spanOf } from "./spans.js";
import { Stage } from "./stage.js";

/** @import { Selection } from "./overlay.js" */
/** @import { Cell, Data, HeadingPart, Inset, Level, Point } from "./types.js" */
/** @typedef {Selection & {status: string, address?: string, snake?: number}} Choice `address` is its part of the page's address */
/** @typedef {{cell: Cell, inset?: Inset}} Spot a cell of the board, or a square of a tree's node */

/** The cell size in pixels at which a place that was asked for is shown. */
const CLOSE = 32;
/** The status line names this many of a snake's turns. */
const TOLD_TURNS = 6;

export class Viewer {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.grids = new Grids(data.list.grids);
    this.painter = new Painter(data.list);
    this.stage = new Stage(this.painter);
    this.faultList = new FaultList(data, (index) => this.goToFault(index));
    this.dark = matchMedia("(prefers-color-scheme: dark)");
    this.slider = element("#panels input", HTMLInputElement);
    this.slider.max = String(data.panels.length);
    /** The panel that was asked for last, and the one that is on show until that has loaded. */
    this.index = data.start;
    this.panel = data.panels[data.start];
    this.cells = new Cells(data, this.panel, undefined);
    /** The index of the fault that is picked, or -1. */
    this.fault = -1;
    /** @type {Choice | null} what stays when the pointer leaves */
    this.choice = null;
    this.status = "";
    /** Counts the panels that were asked for, so that a slow one cannot overtake a later one. */
    this.turn = 0;
    /** Told when the panel or the choice has changed. */
    this.onChoice = () => {};
    this.stepBounds = data.steps ? boundsOfSteps(data) : new Map();
  }

  /**
   * @param {number} wanted
   * @returns {Promise<void>}
   */
  async showPanel(wanted) {
    const { data } = this;
    const turn = ++this.turn;
    this.index = Math.min(Math.max(wanted, 0), data.panels.length - 1);
    this.slider.value = String(this.index + 1);
    const panel = data.panels[this.index];
    const look = panel.looks[this.dark.matches ? panel.looks.length - 1 : 0];
    const needed = look.levels.flatMap((level) => this.painter.gridsOf(level.node));
    const grids = await this.grids.load(panel.owners === null ? needed : [...needed, panel.owners]);
    if (turn !== this.turn) return;

    const isAnother = panel !== this.panel;
    if (isAnother) this.fault = -1;
    this.panel = panel;
    this.painter.use(grids);
    this.cells = new Cells(data, panel, grids.get(panel.owners ?? -1));
    this.writeHeading();
    this.faultList.show(panel, this.fault);
    this.paintKey(look.aside);
    this.stage.show(this.cells, look.levels.map((level) => ({ ...level, bounds: this.stepBounds.get(level.cell) ?? level.bounds })));
    this.choose(isAnother ? this.carriedOver() : this.choice);
  }

  /** @returns {Choice | null} the cursor or the snake in a new panel, with what is true of it there */
  carriedOver() {
    if (this.choice?.snake) return this.data.steps || this.cells.snakes[this.choice.snake - 1] ? this.choiceOfSnake(this.choice.snake) : null;
    const cell = this.choice?.cursor;
    const inset = this.choice?.inset;
    if (!cell) return null;
    const isThere = inset ? this.cells.insets.includes(inset) : this.cells.has(cell);
    return isThere ? this.choiceOf({ cell, inset }) : null;
  }

  writeHeading() {
    const { panel, data, index } = this;
    element("h1", HTMLElement).replaceChildren(made("b", {}, panel.alarm), ...panel.titleParts.map(headingPart));
    const name = made("b", {}, ...panel.nameParts.map(headingPart));
    element("#heading p", HTMLElement).replaceChildren(name, ...panel.subtitleParts.map(headingPart));
    element("#board", HTMLElement).ariaLabel = panel.description;
    element("#position", HTMLElement).textContent = `${index + 1} / ${data.panels.length}`;
    element("#back", HTMLElement).ariaDisabled = String(index === 0);
    element("#forward", HTMLElement).ariaDisabled = String(index === data.panels.length - 1);
    this.slider.ariaValueText = panel.title;
    const box = element("#jump input", HTMLInputElement);
    box.placeholder = panel.queens ? data.words.jumpToSquare : data.words.jumpToSnake;
    box.hidden = !panel.grid;
  }

  /** @param {[number, number, number]} aside */
  paintKey([node, width, height]) {
    const canvas = element("#key", HTMLCanvasElement);
    const ratio = devicePixelRatio;
    Object.assign(canvas, { width: (width + 2) * ratio, height: (height + 2) * ratio });
    canvas.style.width = `${width + 2}px`;
    this.painter.paint(contextOf(canvas), node, [ratio, ratio, ratio], [0, 0, canvas.width, canvas.height]);
  }

  /**
   * @param {Spot} spot
   * @returns {Choice}
   */
  choiceOf({ cell, inset }) {
    const lit = this.cells.related(cell, inset).filter((other) => !inset || holds(inset.window, other));
    const ofCell = `cell=${this.cells.name(cell).replace(/[()]/g, "").replace(", ", ":")}`;
    const address = inset ? `node=${inset.step}&${ofCell}` : ofCell;
    return { cursor: cell, lit, inset, address, status: this.cells.describe(cell, inset) };
  }

  /**
   * @param {number} snake
   * @returns {Choice} which lights nothing in a step before the snake is laid
   */
  choiceOfSnake(snake) {
    const { words, shared } = this.data;
    const lit = this.cells.cellsOf(snake);
    const turns = /** @type {Cell[][]} */ (shared[this.panel.turns])[snake - 1] ?? [];
    const names = turns.map((cell, index) => (index < TOLD_TURNS && this.cells.has(cell) ? this.cells.name(cell) : "…"));
    const cells = names.filter((name, index) => name !== "…" || names[index - 1] !== name).join(words.comma);
    const facts = [this.cells.snakes[snake - 1], cells && filled(words.turnsAt, { cells })];
    const status = lit.length > 0 ? facts.filter(Boolean).join(words.space) : filled(words.notLaid, { snake });
    return { cursor: null, lit, status, snake, address: `snake=${snake}` };
  }

  /**
   * @param {Point | null} point of the stage
   * @returns {Choice | null}
   */
  choiceAt(point) {
    if (!point) return null;
    const { camera } = this.stage;
    const cell = camera.cellAt(...point);
    const spot = this.cells.has(cell) ? { cell } : this.cells.insetAt(...camera.onBoard(...point));
    return spot && this.choiceOf(spot);
  }

  /** @param {Choice | null} choice */
  choose(choice) {
    this.choice = choice;
    this.present(choice);
    this.onChoice();
  }

  /** @param {string} status takes the place of the selection */
  tell(status) {
    this.choose({ cursor: null, lit: [], status });
  }

  /** @param {Choice | null} choice */
  present(choice) {
    const status = element("#status", HTMLElement);
    const hasCells = this.panel.grid !== null || this.cells.insets.length > 0;
    const text = choice?.status ?? (hasCells ? this.data.words.idle : "");
    // A screen reader would say the same words again.
    if (this.status !== text) status.replaceChildren(...withFormulas(text, this.data.formulas));
    this.status = text;
    status.classList.toggle("idle", !choice);
    this.stage.selection = choice ?? { cursor: null, lit: [] };
    this.stage.refresh();
  }

  /** @param {Point | null} point under the pointer */
  hover(point) {
    this.present(this.choiceAt(point) ?? this.choice);
  }

  /** @returns {Cell | null} the selected cell that zooming and the arrow keys start from, if one is in view */
  anchor() {
    if (!this.choice) return null;
    const { cursor, lit, inset } = this.choice;
    const { camera } = this.stage;
    const board = camera.onInset(inset);
    let nearest = null;
    let least = Infinity;
    for (const cell of cursor ? [cursor] : lit) {
      const [x, y] = board.centre(cell);
      const distance = Math.hypot(x - camera.width / 2, y - camera.height / 2);
      if (distance < least && x >= 0 && y >= 0 && x <= camera.width && y <= camera.height) {
        nearest = cell;
        least = distance;
      }
    }
    return nearest;
  }

  /** @param {number} factor 0 shows the whole board */
  zoomBy(factor) {
    const { camera } = this.stage;
    // What the pointer rested on is about to move away from under it.
    this.present(this.choice);
    const anchor = this.anchor();
    const [x, y] = anchor ? camera.onInset(this.choice?.inset).centre(anchor) : [camera.width / 2, camera.height / 2];
    camera.zoom(crisp(camera.cell * factor) / camera.cell, x, y);
    // A cell at the board's edge would otherwise grow out of the view, or under the axes.
    if (anchor && !this.choice?.inset) camera.follow(anchor);
    this.stage.repaint();
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  moveCursor(down, across) {
    const { camera } = this.stage;
    if (this.cells.insets.length > 0) {
      this.walkNodes(down + across);
      return;
    }
    const [top, left, bottom, right] = camera.visible();
    const known = this.choice?.cursor;
    /** @type {Cell} */
    const middle = [(top + bottom) >> 1, (left + right) >> 1];
    /** @type {Cell} */
    const cell = known ? [known[0] + down, known[1] + across] : (this.anchor() ?? this.choice?.lit[0] ?? middle);
    if (this.cells.has(cell)) {
      this.choose(this.choiceOf({ cell }));
      camera.follow(cell);
    }
    this.stage.moved();
  }

  /** @param {number} far how many of a tree's nodes to go on by, in the order of the search */
  walkNodes(far) {
    const { insets } = this.cells;
    const present = this.choice?.inset;
    const inset = insets[present ? Math.min(Math.max(insets.indexOf(present) + far, 0), insets.length - 1) : 0];
    this.goToNode(inset, null);
  }

  /**
   * @param {Inset} inset
   * @param {Cell | null} cell by default, the square of its newest queen
   */
  goToNode(inset, cell) {
    this.choose(this.choiceOf({ cell: cell ?? inset.queens.at(-1) ?? [inset.window[0], inset.window[1]], inset }));
    const [left, top, right, bottom] = inset.area;
    this.stage.camera.follow([1 + Math.floor((top + bottom) / 2 / CELL), 1 + Math.floor((left + right) / 2 / CELL)]);
    this.stage.moved();
  }

  /**
   * @param {Cell[]} cells
   * @param {Choice} choice
   */
  goTo(cells, choice) {
    // The status line comes first, since its height may change the stage's.
    this.choose(choice);
    this.stage.measure();
    if (cells.length > 0) this.stage.camera.show(spanOf(cells), CLOSE);
    this.stage.repaint();
  }

  /** @param {number} index */
  goToFault(index) {
    const fault = this.panel.faults[index];
    if (!fault) return;
    const lit = fault.cells.filter((cell) => this.cells.has(cell));
    const status = filled(this.data.words.fault, { label: fault.label, sentence: fault.sentence });
    this.fault = index;
    this.faultList.show(this.panel, index);
    this.goTo(lit, { cursor: null, lit, status, address: `fault=${fault.letter ?? index + 1}` });
  }

  /**
   * Goes to the next fault or the one before, on into other cases and round the end.
   * @param {1 | -1} way
   * @returns {Promise<void>}
   */
  async walkFaults(way) {
    const { panels } = this.data;
    if (this.panel.faults[this.fault + way]) {
      this.goToFault(this.fault + way);
      return;
    }
    const others = panels.map((_, far) => (this.index + way * (far + 1) + 2 * panels.length) % panels.length);
    const next = others.find((index) => panels[index].faults.length > 0);
    if (next === undefined) return;
    await this.showPanel(next);
    this.goToFault(way > 0 ? 0 : this.panel.faults.length - 1);
  }
}

/**
 * What stands around a board differs from step to step, and the board must not jump.
 * @param {Data} data
 * @returns {Map<number, Level["bounds"]>} for each level's cell size, room for every step
 */
function boundsOfSteps({ panels }) {
  const all = new Map();
  for (const panel of panels) {
    if (!same(panel.window, panels[0].window)) return new Map();
    for (const { cell, bounds } of panel.looks[0].levels) {
      const [left, top, right, bottom] = all.get(cell) ?? bounds;
      all.set(cell, [Math.min(left, bounds[0]), Math.min(top, bounds[1]), Math.max(right, bounds[2]), Math.max(bottom, bounds[3])]);
    }
  }
  return all;
}

/**
 * @param {string} text
 * @param {Data["formulas"]} formulas
 * @returns {(string | Element)[]}
 */
function withFormulas(text, formulas) {
  const source = Object.keys(formulas).find((marked) => text.includes(marked));
  if (source === undefined) return [text];
  const start = text.indexOf(source);
  const [before, after] = [text.slice(0, start), text.slice(start + source.length)].map((part) => withFormulas(part, formulas));
  return [...before, ...formulas[source].map(headingPart), ...after];
}

/**
 * Words as they are, or a formula as a picture on their baseline and in their colour.
 * @param {HeadingPart} part
 * @returns {string | Element}
 */
function headingPart(part) {
  if (typeof part === "string") return part;
  const [left, top, right, bottom] = part.bounds;
  // The parser knows SVG's namespace, so the page need hold no web address.
  const [picture] = document.createRange().createContextualFragment("<svg><path/></svg>").querySelectorAll("svg");
  picture.firstElementChild?.setAttribute("d", part.path);
  picture.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", part.source);
  Object.assign(picture.style, {
    width: `${(right - left) / 1000}em`,
    maxWidth: "100%",
    verticalAlign: `${-bottom / 1000}em`,
    fill: "currentColor",
    overflow: "visible",
  });
  return picture;
}
