// The two canvases: the board, and what lies over it. Each is painted at most once a frame.

import { CELL, Camera } from "./camera.js";
import { contextOf, element } from "./data.js";
import { paintAxes, paintSelection } from "./overlay.js";
import { same } from "./spans.js";

/** @import { Cells } from "./cells.js" */
/** @import { Colors, Selection } from "./overlay.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Level, Transform } from "./types.js" */

/** While a board takes longer than this to paint, moving shifts its last picture instead. */
const SLOW_MS = 24;
/** How long the view must rest before it counts as still. */
const REST_MS = 140;
/** About a badge's side. */
const BADGE_PX = 20;

export class Stage {
  /** @param {Painter} painter */
  constructor(painter) {
    this.painter = painter;
    this.frame = element("#stage", HTMLElement);
    this.board = element("#board", HTMLCanvasElement);
    this.overlay = element("#overlay", HTMLCanvasElement);
    this.camera = new Camera();
    /** @type {Cells | null} */
    this.cells = null;
    /** @type {Selection} */
    this.selection = { cursor: null, lit: [] };
    /** Where the board's canvas was last painted, and how long that took. */
    this.painted = { x: 0, y: 0, cell: 1, milliseconds: 0 };
    this.boardIsStale = false;
    this.isMoving = false;
    this.request = 0;
    this.rest = 0;
    /** Told whenever the view or the selection is painted. */
    this.onView = () => {};
    this.measure();
    new ResizeObserver(() => this.resized()).observe(this.frame);
  }

  /** @returns {Colors} */
  get colors() {
    const style = getComputedStyle(this.frame);
    const [page, ink, muted, accent, fault] = ["page", "ink", "muted", "accent", "fault"].map((name) => style.getPropertyValue(`--${name}`));
    return { page, ink, muted, accent, fault };
  }

  measure() {
    this.camera.width = this.frame.clientWidth;
    this.camera.height = this.frame.clientHeight;
  }

  resized() {
    const { width, height } = this.camera;
    this.measure();
    if (!this.cells) return;
    if (this.camera.isFitted) this.camera.fit();
    else this.camera.pan((this.camera.width - width) / 2, (this.camera.height - height) / 2);
    this.repaint();
  }

  /**
   * Shows a panel. One of the same size as the last keeps the view.
   * @param {Cells} cells
   * @param {Level[]} levels
   */
  show(cells, levels) {
    const { window } = cells.facts;
    const isAlike = this.cells !== null && same(this.cells.facts.window, window);
    this.cells = cells;
    this.measure();
    Object.assign(this.camera, { window, levels });
    if (!isAlike || this.camera.isFitted) this.camera.fit();
    this.repaint();
  }

  /** Tells that the camera is being moved by hand. */
  moved() {
    this.isMoving = true;
    clearTimeout(this.rest);
    this.rest = setTimeout(() => this.repaint(), REST_MS);
    this.boardIsStale = true;
    this.refresh();
  }

  repaint() {
    this.isMoving = false;
    this.boardIsStale = true;
    this.refresh();
  }

  /** Paints the overlay in the next frame, and the board if it is stale. */
  refresh() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      if (this.boardIsStale) this.paintBoard();
      this.onView();
      this.boardIsStale = false;
      this.paintOverlay();
    });
  }

  paintBoard() {
    const { camera, painted, board } = this;
    if (this.isMoving && painted.milliseconds > SLOW_MS) {
      const scale = camera.cell / painted.cell;
      board.style.transformOrigin = "0 0";
      board.style.transform = `translate(${camera.x - painted.x * scale}px, ${camera.y - painted.y * scale}px) scale(${scale})`;
      return;
    }
    const start = performance.now();
    this.painter.paint(this.cleared(board), camera.level.node, this.transform(), [0, 0, board.width, board.height]);
    // A canvas paints lazily, so a pixel is taken from it to learn the true time.
    Stage.probe.drawImage(board, 0, 0, 1, 1, 0, 0, 1, 1);
    board.style.transform = "";
    this.painted = { x: camera.x, y: camera.y, cell: camera.cell, milliseconds: performance.now() - start };
  }

  static probe = contextOf(document.createElement("canvas"));

  /** @returns {Transform} from a level's own units to a canvas's pixels */
  transform() {
    const { x, y, cell } = this.camera;
    return [Math.round(x * devicePixelRatio), Math.round(y * devicePixelRatio), (cell * devicePixelRatio) / CELL];
  }

  paintOverlay() {
    const { camera, cells, colors, overlay, selection } = this;
    if (!cells) return;
    const context = this.cleared(overlay);
    context.scale(devicePixelRatio, devicePixelRatio);
    const view = camera.onInset(selection.inset);
    // A fault's letter stands on its cell's corner, where the selection's outline runs. In small cells it would hide them.
    const coversCells = selection.lit.length > 0 && camera.cell < BADGE_PX;
    if (!coversCells) paintSelection(context, view, selection, colors);
    context.save();
    context.globalAlpha = coversCells ? 0.2 : 1;
    this.painter.paint(context, camera.level.badges, this.transform(), [0, 0, overlay.width, overlay.height]);
    context.restore();
    if (coversCells) paintSelection(context, view, selection, colors);
    paintAxes(context, camera, cells, colors);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {CanvasRenderingContext2D}
   */
  cleared(canvas) {
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.setTransform(1, 0, 0, 1, 0, 0);
    context.clearRect(0, 0, width, height);
    return context;
  }
}
