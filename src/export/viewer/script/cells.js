// What is in a panel's cells: their names, their snakes, their weights and who attacks them.

import { filled } from "./data.js";
import { holds, same } from "./spans.js";

/** @import { Cell, CellFacts, Inset, MarkFacts, Tables } from "./types.js" */

/** The status line names this many attackers, faults or marks of a cell. */
const MOST_NAMED = 6;

export class Cells {
  /**
   * @param {Tables} tables
   * @param {CellFacts} facts
   * @param {Uint16Array | undefined} owners
   */
  constructor({ shared, words, formulas }, facts, owners) {
    this.words = words;
    /** Whether the page can set the formulas in a mark's sentence. */
    this.setsFormulas = formulas !== undefined;
    this.facts = facts;
    this.owners = owners;
    this.rowNames = /** @type {string[]} */ (shared[facts.axes.rows]);
    this.columnNames = /** @type {string[]} */ (shared[facts.axes.columns]);
    this.snakes = /** @type {string[]} */ (shared[facts.snakes]);
    this.weights = /** @type {number[]} */ (shared[facts.weights]);
    this.values = /** @type {(string | null)[]} */ (shared[facts.values]);
    this.blocked = /** @type {boolean[]} */ (shared[facts.blocked]);
    this.marks = facts.marks.map((index) => /** @type {MarkFacts} */ (shared[index]));
    this.insets = facts.insets.map((index) => /** @type {Inset} */ (shared[index]));
    /** @type {{snake: number, cells: Cell[]}} */
    this.lastSnake = { snake: 0, cells: [] };
  }

  /** @returns {boolean} whether the axes are a chessboard's */
  get isChess() {
    return this.facts.axes.cell === "{column}{row}";
  }

  /**
   * @param {Cell} cell
   * @returns {boolean}
   */
  has(cell) {
    return this.facts.grid !== null && holds(this.facts.window, cell);
  }

  /**
   * @param {Cell} cell
   * @returns {number}
   */
  index([row, column]) {
    const [top, left] = this.facts.axes.window;
    return (row - top) * this.columnNames.length + column - left;
  }

  /**
   * @param {Cell} cell
   * @returns {string}
   */
  name([row, column]) {
    const [top, left] = this.facts.axes.window;
    return filled(this.facts.axes.cell, { row: this.rowNames[row - top], column: this.columnNames[column - left] });
  }

  /**
   * The cell of a name such as `3:4`, `(3, 4)` or `d5`. Two numbers count as the axes do, or from
   * the top left where those are a chessboard's.
   * @param {string} text
   * @returns {Cell | null}
   */
  named(text) {
    const [first, second, ...more] = text.toLowerCase().match(/[a-z]+|-?\d+/g) ?? [];
    if (first === undefined || second === undefined || more.length > 0) return null;
    const [top, left] = this.facts.axes.window;
    const [row, column] = this.isChess ? [second, first] : [first, second];
    /** @type {Cell} */
    const byName = [top + this.rowNames.indexOf(row), left + this.columnNames.indexOf(column)];
    /** @type {Cell} */
    const cell = this.isChess && /\d/.test(first) ? [Number(first), Number(second)] : byName;
    return holds(this.facts.axes.window, cell) ? cell : null;
  }

  /**
   * @param {Cell} cell
   * @returns {number} 0 where none is laid
   */
  snakeAt(cell) {
    const snake = this.owners?.[this.index(cell)] ?? 0;
    return snake <= this.snakes.length ? snake : 0;
  }

  /**
   * @param {number} snake
   * @returns {Cell[]}
   */
  cellsOf(snake) {
    if (this.lastSnake.snake !== snake) {
      const [top, left] = this.facts.window;
      const owners = this.owners ?? new Uint16Array(0);
      const columns = this.columnNames.length;
      /** @type {Cell[]} */
      const cells = [];
      const first = snake > 0 && snake <= this.snakes.length ? owners.indexOf(snake) : -1;
      for (let at = first; at >= 0; at = owners.indexOf(snake, at + 1)) {
        cells.push([top + Math.floor(at / columns), left + (at % columns)]);
      }
      this.lastSnake = { snake, cells };
    }
    return this.lastSnake.cells;
  }

  /**
   * @param {Inset} [inset]
   * @returns {[Cell, string][] | null} the queens of the board, or of a node of a tree, with their names
   */
  queens(inset) {
    return inset ? inset.queens.map((queen) => [queen, this.name(queen)]) : this.facts.queens;
  }

  /**
   * @param {Cell} cell
   * @param {Inset} [inset]
   * @returns {[Cell, string][]} the queens that share a line with it
   */
  attackers([row, column], inset) {
    return (this.queens(inset) ?? []).filter(([queen]) => {
      const down = Math.abs(queen[0] - row);
      const across = Math.abs(queen[1] - column);
      return down + across > 0 && (down === 0 || across === 0 || down === across);
    });
  }

  /**
   * @param {Cell} cell
   * @param {Inset} [inset]
   * @returns {Cell[]} the cells that light up with it
   */
  related(cell, inset) {
    if (!this.queens(inset)) return this.cellsOf(this.snakeAt(cell));
    return this.attackers(cell, inset).map(([queen]) => queen);
  }

  /**
   * @param {Cell} cell
   * @returns {MarkFacts[]}
   */
  marksAt(cell) {
    return this.marks.filter((mark) => mark.runs.some((run) => holds(run, cell)));
  }

  /**
   * The square of a tree's node at a point.
   * @param {number} x in hundredths of a cell
   * @param {number} y
   * @returns {{cell: Cell, inset: Inset} | null}
   */
  insetAt(x, y) {
    const inset = this.insets.find(({ area }) => area[0] <= x && x < area[2] && area[1] <= y && y < area[3]);
    if (!inset) return null;
    const { area, window } = inset;
    const side = (area[2] - area[0]) / (window[3] - window[1] + 1);
    return { cell: [window[0] + Math.floor((y - area[1]) / side), window[1] + Math.floor((x - area[0]) / side)], inset };
  }

  /**
   * @param {Cell} cell
   * @param {Inset} [inset]
   * @returns {string}
   */
  describe(cell, inset) {
    const { words } = this;
    const faults = this.facts.faults.filter((fault) => fault.cells.some((other) => same(other, cell)));
    const parts = faults.slice(0, MOST_NAMED).map(({ label, sentence }) => filled(words.fault, { label, sentence }));
    if (this.queens(inset)) {
      parts.push(...this.squareFacts(cell, inset));
    } else if (this.snakeAt(cell) > 0 || faults.length === 0) {
      parts.push(this.snakes[this.snakeAt(cell) - 1] ?? words.empty);
    }
    // A call-out stands in the margin, which is out of sight once the view is zoomed.
    if (!inset) parts.push(...this.marksAt(cell).slice(0, MOST_NAMED).map((mark) => (this.setsFormulas && mark.notation) || mark.sentence));

    const name = inset?.step ? filled(words.inStep, { step: inset.step, cell: this.name(cell) }) : this.name(cell);
    const text = filled(words.cell, { cell: name, facts: parts.join(words.space) });
    return inset?.ending ? filled(words.cell, { cell: text, facts: inset.ending }) : text;
  }

  /**
   * @param {Cell} cell
   * @param {Inset} [inset]
   * @returns {string[]} sentences
   */
  squareFacts(cell, inset) {
    const { words } = this;
    const weight = this.weights[this.index(cell)];
    const names = this.attackers(cell, inset).map(([, name]) => name);
    const queens = names.slice(0, MOST_NAMED).join(words.comma) + (names.length > MOST_NAMED ? "…" : "");
    const parts = [];
    if (this.queens(inset)?.some(([queen]) => same(queen, cell))) parts.push(words.queen);
    if (this.blocked[this.index(cell)]) parts.push(words.blocked);
    if (weight !== undefined) parts.push(filled(words.weight, { weight: String(weight).replace("-", "−") }));
    const value = this.values[this.index(cell)];
    if (value) parts.push(filled(words.value, { name: this.facts.valuesName, value: value.replace("-", "−") }));
    parts.push(queens ? filled(words.attacked, { queens }) : words.safe);
    return parts;
  }
}
