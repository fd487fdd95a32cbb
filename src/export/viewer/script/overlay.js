// What lies over the board: the cells that are lit, the cursor, and axes that stay in view.

/** @import { Camera } from "./camera.js" */
/** @import { Cells } from "./cells.js" */
/** @import { Cell, Inset } from "./types.js" */
/** @typedef {{page: string, ink: string, muted: string, accent: string, fault: string}} Colors */
/** @typedef {{cursor: Cell | null, lit: Cell[], inset?: Inset}} Selection the cells are those of the inset, if there is one */

const RINGED = 8;
const MOST_RINGED = 12;
const LABEL_SIZE = 12;
/** The height of the column labels' band, and the gap between a label and what is beside it. */
const BAND = 20;
const GAP = 8;

/**
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Camera} camera
 * @param {Selection} selection
 * @param {Colors} colors
 */
export function paintSelection(context, camera, { cursor, lit }, colors) {
  const side = camera.cell;
  const keys = new Set(lit.map((cell) => cell.join()));
  const area = new Path2D();
  const border = new Path2D();
  for (const [row, column] of lit) {
    const [x, y] = camera.corner([row, column]);
    if (x > camera.width || y > camera.height || x + side < 0 || y + side < 0) continue;
    area.rect(x, y, side, side);
    // A few tiny cells, such as a jump's two ends, get rings to be found by.
    if (side < RINGED && lit.length <= MOST_RINGED) {
      border.moveTo(x + side / 2 + RINGED, y + side / 2);
      border.arc(x + side / 2, y + side / 2, RINGED, 0, 2 * Math.PI);
      continue;
    }
    for (const [down, across] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      if (keys.has(`${row + down},${column + across}`)) continue;
      const [left, top] = [x + Math.max(across, 0) * side, y + Math.max(down, 0) * side];
      border.moveTo(left, top);
      border.lineTo(left + Math.abs(down) * side, top + Math.abs(across) * side);
    }
  }
  context.globalAlpha = 0.14;
  context.fillStyle = colors.accent;
  context.fill(area);
  context.globalAlpha = 1;
  haloed(context, border, colors.accent, colors.page);
  if (cursor) {
    const [x, y] = camera.corner(cursor);
    const frame = new Path2D();
    const grown = Math.max(0, 9 - side) / 2;
    frame.rect(x - grown, y - grown, side + 2 * grown, side + 2 * grown);
    haloed(context, frame, colors.ink, colors.page);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} color
 * @param {string} halo
 */
function haloed(context, path, color, halo) {
  context.lineCap = "round";
  context.strokeStyle = halo;
  context.lineWidth = 5;
  context.stroke(path);
  context.strokeStyle = color;
  context.lineWidth = 2.5;
  context.stroke(path);
}

/**
 * The labels stand beside the board, or at the screen's edge once the board's own has left it.
 * @param {CanvasRenderingContext2D} context in CSS pixels
 * @param {Camera} camera
 * @param {Cells} cells
 * @param {Colors} colors
 */
export function paintAxes(context, camera, cells, colors) {
  const { rowNames, columnNames, facts: panel } = cells;
  if (!panel.axes.labelled || !panel.grid) return;
  context.font = `${LABEL_SIZE}px system-ui, sans-serif`;
  context.textBaseline = "middle";
  /** @type {(names: string[]) => number} */
  const widest = (names) => Math.max(...[names[0], names[names.length - 1]].map((name) => context.measureText(name).width));
  const gutter = widest(rowNames) + 1.5 * GAP;
  const right = Math.max(camera.x, gutter);
  const bottom = camera.y + camera.rows * camera.cell;
  const top = panel.axes.columnsBelow ? Math.min(bottom + 3, camera.height - BAND) : Math.max(camera.y - BAND - 2, 0);
  context.fillStyle = colors.page;
  if (camera.x < gutter) context.fillRect(0, 0, gutter, camera.height);
  if (top === 0 || top === camera.height - BAND) context.fillRect(0, top, camera.width, BAND);

  const [firstRow, firstColumn, lastRow, lastColumn] = panel.grid;
  context.textAlign = "right";
  for (const index of ticks(rowNames, (LABEL_SIZE + GAP) / camera.cell)) {
    const y = camera.y + (index + 0.5) * camera.cell;
    const row = panel.window[0] + index;
    if (Math.abs(y - top - BAND / 2) < BAND / 2 + 2 || y < LABEL_SIZE / 2 || y > camera.height - LABEL_SIZE / 2) continue;
    context.fillStyle = row < firstRow || row > lastRow ? colors.fault : colors.muted;
    context.fillText(rowNames[index], right - GAP, y);
  }
  context.textAlign = "center";
  const half = widest(columnNames) / 2;
  for (const index of ticks(columnNames, (2 * half + 1.5 * GAP) / camera.cell)) {
    const x = camera.x + (index + 0.5) * camera.cell;
    const column = panel.window[1] + index;
    if (x - half < right - GAP / 2 || x + half > camera.width) continue;
    context.fillStyle = column < firstColumn || column > lastColumn ? colors.fault : colors.muted;
    context.fillText(columnNames[index], x, top + BAND / 2);
  }
}

/**
 * @param {string[]} names
 * @param {number} spacing the fewest cells from one label to the next
 * @returns {number[]} the indices of round numbers, or of every so many letters
 */
function ticks(names, spacing) {
  let step = 1;
  for (let turn = 0; step < spacing; turn++) step *= [2, 2.5, 2][turn % 3];
  return [...names.keys()].filter((index) => (Number.isNaN(Number(names[index])) ? index : Number(names[index])) % step === 0);
}
