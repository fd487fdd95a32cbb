// The picture, its size on the page, the shapes over it, and the row that walks through its panels.

import { element, filled, onClick } from "../../export/viewer/script/data.js";
import { editor } from "./editor.js";
import { setup, words } from "./server.js";

/** @import { Cell, Point, Span } from "../../export/viewer/script/types.js" */
/** @import { Surface } from "./surface.js" */

export const SVG_SPACE = "http://www.w3.org/2000/svg";
const ZOOM_FACTOR = 1.5;
const MOST_ZOOM = 40;
/** A small picture grows at most this much to fill the stage. */
const MOST_GROWTH = 1.5;

export class Stage {
  constructor() {
    this.scroller = element("#scroller", HTMLElement);
    this.paper = element("#paper", HTMLElement);
    this.image = element("#figure", HTMLImageElement);
    this.overlay = element("#overlay", SVGSVGElement);
    this.zoom = 1;
    /** Pixels of the page to one of the picture. */
    this.scale = 1;
    this.figure = -1;
    /** @type {{at: number, x: number, y: number, cell: number} | null} where a board stays while its queens are moved */
    this.pinned = null;
    /** Told when the picture has moved or changed its size. */
    this.onMove = () => {};
    editor.listen(() => this.show());
    editor.addEventListener("progress", () => (this.paper.ariaBusy = String(editor.waitingSince > 0 || editor.pending > 0)));
    addEventListener("resize", () => (this.pinned = null));
    new ResizeObserver(() => this.fit()).observe(element("#stage", HTMLElement));
    this.scroller.addEventListener("scroll", () => this.onMove());
    onClick("#in", () => this.zoomBy(1));
    onClick("#out", () => this.zoomBy(-1));
  }

  show() {
    const { shown, problem } = editor;
    this.image.classList.toggle("stale", problem !== null);
    if (!shown || this.image.src === shown.address) return;
    if (shown.figure !== this.figure) this.zoom = 1;
    if (shown.figure !== this.figure || !["queen", "undo", "redo"].includes(editor.last.kind)) this.pinned = null;
    this.figure = shown.figure;
    this.image.src = shown.address;
    this.image.alt = shown.picture.description;
    this.overlay.setAttribute("viewBox", `0 0 ${shown.picture.size.join(" ")}`);
    document.body.style.setProperty("--ground", shown.picture.ground);
    this.paper.hidden = false;
    this.fit();
  }

  /** @param {Surface} surface keeps its size and place, though the words around it come and go */
  pin(surface) {
    const { x, y, cell } = surface.halves[0];
    const { paddingLeft, paddingTop } = getComputedStyle(this.scroller);
    const [paper, room] = [this.paper, this.scroller].map((one) => one.getBoundingClientRect());
    const left = paper.x - room.x + this.scroller.scrollLeft - parseFloat(paddingLeft);
    const top = paper.y - room.y + this.scroller.scrollTop - parseFloat(paddingTop);
    this.pinned = { at: editor.surfaces.indexOf(surface), x: left + x * this.scale, y: top + y * this.scale, cell: cell * this.scale };
  }

  fit() {
    if (!editor.shown) return;
    const [width, height] = editor.shown.picture.size;
    const { paddingLeft, paddingTop } = getComputedStyle(this.scroller);
    const room = this.scroller.getBoundingClientRect();
    const across = (room.width - 2 * parseFloat(paddingLeft) - 1) / width;
    const down = (room.height - 2 * parseFloat(paddingTop) - 1) / height;
    const { pinned } = this;
    const board = pinned && editor.surfaces[pinned.at]?.halves[0];
    this.scale = board ? pinned.cell / board.cell : Math.min(across, down, MOST_GROWTH) * this.zoom;
    this.paper.style.margin = board ? `${pinned.y - board.y * this.scale}px 0 0 ${pinned.x - board.x * this.scale}px` : "";
    this.paper.style.width = `${width * this.scale}px`;
    this.paper.style.height = `${height * this.scale}px`;
    element("#out", HTMLElement).ariaDisabled = String(this.zoom === 1);
    this.onMove();
  }

  /** @param {1 | -1} way in or out, around the middle of the stage */
  zoomBy(way) {
    const room = this.scroller.getBoundingClientRect();
    const middle = { clientX: room.x + room.width / 2, clientY: room.y + room.height / 2 };
    const [x, y] = this.pointOf(middle);
    const zoom = Math.min(this.zoom * ZOOM_FACTOR ** way, MOST_ZOOM);
    this.zoom = zoom < 1.2 ? 1 : zoom;
    this.pinned = null;
    this.fit();
    const [nowX, nowY] = this.pointOf(middle);
    this.scroller.scrollBy((x - nowX) * this.scale, (y - nowY) * this.scale);
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point} in the picture's pixels
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = this.paper.getBoundingClientRect();
    return [(clientX - x) / this.scale, (clientY - y) / this.scale];
  }

  /**
   * @param {Surface} surface
   * @param {Span} span
   * @returns {DOMRect} where these cells are in the window
   */
  rectOf(surface, span) {
    const { x, y, width, height } = surface.box(span);
    const paper = this.paper.getBoundingClientRect();
    return new DOMRect(paper.x + x * this.scale, paper.y + y * this.scale, width * this.scale, height * this.scale);
  }

  /**
   * Scrolls a zoomed picture until a cell shows.
   * @param {Surface} surface
   * @param {Cell} cell
   */
  reveal(surface, cell) {
    const rect = this.rectOf(surface, [...cell, ...cell]);
    const { left, top } = this.scroller.getBoundingClientRect();
    const across = Math.min(rect.left - left, 0) + Math.max(rect.right - left - this.scroller.clientWidth, 0);
    const down = Math.min(rect.top - top, 0) + Math.max(rect.bottom - top - this.scroller.clientHeight, 0);
    this.scroller.scrollBy(across, down);
  }

  /** @param {[string, string][]} shapes each with its class and its path */
  paint(shapes) {
    const paths = shapes.map(([className, data]) => {
      const path = document.createElementNS(SVG_SPACE, "path");
      path.setAttribute("class", className);
      path.setAttribute("d", data);
      return path;
    });
    this.overlay.replaceChildren(...paths);
  }
}

/**
 * @param {Surface} surface
 * @param {Span} span
 * @returns {string} path data
 */
export function outlineOf(surface, span) {
  const { x, y, width, height } = surface.box(span);
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

export function wireWalk() {
  const slider = element("#walk input", HTMLInputElement);
  const { cellWords } = setup;
  const count = () => editor.shown?.picture.numbers.length ?? 0;
  // A series has no picture of all its panels, and -1 stands for that picture.
  const least = () => (editor.shown?.picture.isSeries ? 0 : -1);
  /** @type {(index: number) => void} */
  const go = (index) => {
    const within = Math.min(Math.max(index, least()), count() - 1);
    slider.valueAsNumber = within;
    editor.look({ panel: within < 0 ? null : within });
  };
  onClick("#whole", () => go(-1));
  onClick("#back", () => go(slider.valueAsNumber - 1));
  onClick("#forward", () => go(slider.valueAsNumber + 1));
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  editor.listen(() => {
    element("#walk", HTMLElement).hidden = count() < 2;
    if (!editor.shown) return;
    const { numbers, hasSteps, moves } = editor.shown.picture;
    const at = Math.min(editor.focus.panel ?? least(), count() - 1);
    const whole = hasSteps ? words.stepCount : words.panelCount;
    const one = hasSteps ? words.stepNumber : words.panelNumber;
    const text = filled(at < 0 ? whole : one, { n: hasSteps ? numbers[at] : at + 1, count: count() });
    Object.assign(slider, { min: least(), max: count() - 1, value: at, ariaValueText: text, ariaLabel: hasSteps ? cellWords.steps : cellWords.cases });
    element("#position", HTMLElement).textContent = text;
    Object.assign(element("#whole", HTMLElement), { textContent: moves ? words.play : words.allPanels, hidden: least() === 0, ariaPressed: String(at < 0) });
    Object.assign(element("#back", HTMLElement), { ariaDisabled: String(at === least()), ariaLabel: hasSteps ? cellWords.previousStep : cellWords.previousPanel });
    Object.assign(element("#forward", HTMLElement), { ariaDisabled: String(at === count() - 1), ariaLabel: hasSteps ? cellWords.nextStep : cellWords.nextPanel });
  });
}
