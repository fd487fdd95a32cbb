// Unpacks what the page carries, and the few helpers for its elements.

/** @import { Data } from "./types.js" */

/**
 * @param {string} packed zlib in Base64
 * @returns {Response}
 */
function unpacked(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * @param {string} packed
 * @returns {Promise<Data>}
 */
export function readData(packed) {
  return unpacked(packed).json();
}

/** The grids that were used last. Those of all steps together would not fit in memory. */
export class Grids {
  static KEPT = 24;

  /** @param {string[]} packed */
  constructor(packed) {
    this.packed = packed;
    /** @type {Map<number, Uint16Array>} */
    this.ready = new Map();
  }

  /**
   * @param {number[]} wanted
   * @returns {Promise<Map<number, Uint16Array>>}
   */
  async load(wanted) {
    const loaded = new Map();
    for (const index of new Set(wanted)) {
      const grid = this.ready.get(index) ?? new Uint16Array(await unpacked(this.packed[index]).arrayBuffer());
      this.ready.delete(index);
      this.ready.set(index, grid);
      loaded.set(index, grid);
    }
    for (const index of [...this.ready.keys()].slice(0, -Grids.KEPT)) this.ready.delete(index);
    return loaded;
  }
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function element(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`);
  return found;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} isRead whether its pixels are read back
 * @returns {CanvasRenderingContext2D}
 */
export function contextOf(canvas, isRead = false) {
  const context = canvas.getContext("2d", { willReadFrequently: isRead });
  if (!context) throw new Error("this browser has no canvas");
  return context;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {...(Node | string)} children a string stays text
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function made(name, properties, ...children) {
  const created = Object.assign(document.createElement(name), properties);
  created.append(...children);
  return created;
}

/**
 * @param {string} selector
 * @param {() => unknown} action
 */
export function onClick(selector, action) {
  element(selector, HTMLElement).addEventListener("click", action);
}

/**
 * Puts a text on the clipboard. Where that is forbidden, as in a frame, the caller should select it.
 * @param {string} text
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
