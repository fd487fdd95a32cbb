// Places as a reader names them: in the Go to box, and in the page's address.

import { filled } from "./data.js";
import { holds } from "./spans.js";

/** @import { Viewer } from "./viewer.js" */

/** The words around a place that the box itself suggests, in either language. */
const FILLER = /go to|snake|cell|square|跳转到?:?|格子?|[蛇第条#]/g;

/**
 * Goes to a snake by its number, or to a cell by its name.
 * @param {Viewer} viewer
 * @param {string} typed
 * @returns {boolean} whether there is one
 */
export function jump(viewer, typed) {
  // A Chinese keyboard gives full-width digits and brackets.
  const text = typed.normalize("NFKC").toLowerCase().replace(FILLER, "").replace(/^[\s:]+|\s+$/g, "").replaceAll("−", "-");
  const cell = viewer.cells.named(text);
  if (cell && viewer.cells.has(cell)) {
    viewer.goTo([cell], viewer.choiceOf({ cell }));
    return true;
  }
  const snake = /^\d+$/.test(text) ? Number(text) : 0;
  const last = viewer.data.steps ? viewer.data.panels.at(-1) : undefined;
  const isLaidLater = last && snake > viewer.cells.snakes.length && /** @type {string[]} */ (viewer.data.shared[last.snakes])[snake - 1];
  if (isLaidLater || viewer.cells.cellsOf(snake).length > 0) {
    const choice = viewer.choiceOfSnake(snake);
    viewer.goTo(choice.lit, choice);
    return true;
  }
  viewer.tell(filled(viewer.data.words.unknown, { text: typed }));
  return false;
}

/**
 * Follows an address's fragment, such as `step=5&cell=3:4`.
 * @param {Viewer} viewer
 * @param {string} fragment
 * @returns {Promise<void>}
 */
export async function follow(viewer, fragment) {
  const { panels, shared, words } = viewer.data;
  const asked = new URLSearchParams(fragment.replace(/^#/, ""));
  const number = asked.get("step") ?? asked.get("case");
  const snake = Number(asked.get("snake"));
  let found = panels.findIndex((panel) => String(panel.number) === number);
  if (number === null && snake > viewer.cells.snakes.length) {
    found = panels.findIndex((panel) => /** @type {string[]} */ (shared[panel.snakes]).length >= snake);
  }
  await viewer.showPanel(found >= 0 ? found : viewer.index);
  if (number !== null && found < 0) {
    viewer.tell(filled(asked.has("step") ? words.noStep : words.noCase, { text: number }));
    return;
  }

  const node = asked.get("node");
  if (node !== null) {
    const cell = viewer.cells.named(asked.get("cell") ?? "");
    const squares = viewer.cells.insets.filter(({ step }) => String(step) === node);
    const holder = cell && squares.find(({ window }) => holds(window, cell));
    if (squares.length > 0) viewer.goToNode(holder ?? squares[0], holder ? cell : null);
    else viewer.tell(filled(words.noStep, { text: node }));
    return;
  }
  const place = asked.get("cell") ?? asked.get("snake");
  if (place !== null) jump(viewer, place.trim());
  const fault = asked.get("fault");
  if (fault === null) return;
  // Faults past the lettered ones go by their place in the list.
  const index = viewer.panel.faults.findIndex(({ letter }, at) => letter === fault.toUpperCase() || String(at + 1) === fault);
  if (index >= 0) viewer.goToFault(index);
  else viewer.tell(filled(words.noFault, { text: fault }));
}

/**
 * Makes the address name what is shown, so that it can be sent or reloaded.
 * @param {Viewer} viewer
 */
export function writeAddress({ data, panel, choice }) {
  const ofPanel = data.panels.length > 1 ? `${data.steps ? "step" : "case"}=${panel.number}` : "";
  const fragment = [ofPanel, choice?.address].filter(Boolean).join("&");
  try {
    history.replaceState(null, "", location.href.split("#")[0] + (fragment && `#${fragment}`));
  } catch {
    // A sandboxed frame has no address of its own, and Safari limits how often one may change.
  }
}
