// Starts the viewer, and wires its buttons and keys.

import { stillCommand } from "./command.js";
import { copyText, element, made, onClick, readData } from "./data.js";
import { listenToPointers } from "./gestures.js";
import { playMotion } from "./motion.js";
import { follow, jump, writeAddress } from "./places.js";
import { ARROWS } from "./spans.js";
import { Viewer } from "./viewer.js";

const ZOOM_STEP = 1.6;
/** How long a button says that it has copied. */
const COPIED_MS = 1500;

/**
 * @param {Viewer} viewer
 * @returns {{toggle: () => void, step: (way: number) => void}}
 */
function wirePanels(viewer) {
  const { data, slider } = viewer;
  const button = element("#play", HTMLButtonElement);
  /** @type {(() => void) | null} */
  let stop = null;
  const pause = () => {
    stop?.();
    stop = null;
    button.textContent = data.words.play;
  };
  const advance = () => {
    viewer.showPanel(viewer.index + 1);
    if (viewer.index === data.panels.length - 1) pause();
  };
  const playSteps = () => {
    if (viewer.index === data.panels.length - 1) viewer.showPanel(0);
    const timer = setInterval(advance, data.delay);
    return () => clearInterval(timer);
  };
  const toggle = () => {
    if (stop || !data.steps) {
      pause();
      return;
    }
    stop = playMotion(viewer, pause) ?? playSteps();
    button.textContent = data.words.pause;
  };
  button.hidden = !data.steps;
  slider.ariaLabel = data.steps ? data.words.steps : data.words.cases;
  slider.addEventListener("input", () => {
    pause();
    viewer.showPanel(slider.valueAsNumber - 1);
  });
  /** @type {(way: number) => void} */
  const step = (way) => {
    pause();
    viewer.showPanel(viewer.index + way);
  };
  element("#back", HTMLElement).ariaLabel = data.steps ? data.words.previousStep : data.words.previousPanel;
  element("#forward", HTMLElement).ariaLabel = data.steps ? data.words.nextStep : data.words.nextPanel;
  onClick("#back", () => step(-1));
  onClick("#forward", () => step(1));
  onClick("#play", toggle);
  return { toggle, step };
}

/** @param {boolean} isOpen whether a small frame shows the tools that it has no room for */
function unfold(isOpen) {
  document.body.classList.toggle("unfolded", isOpen);
  element("#more", HTMLElement).ariaExpanded = String(isOpen);
}

/** @param {Viewer} viewer */
function wireTools(viewer) {
  const box = element("#jump input", HTMLInputElement);
  // A form would be simpler, but a sandboxed frame submits none.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const sought = box.value.trim();
    const isFound = sought !== "" && jump(viewer, sought);
    box.ariaInvalid = String(sought !== "" && !isFound);
    // The next keys zoom or move from there, and a phone's keyboard no longer hides the board.
    if (!isFound) return;
    unfold(false);
    viewer.stage.frame.focus();
  });
  // What was sought last is typed over.
  box.addEventListener("focus", () => box.select());
  onClick("#more", () => unfold(!document.body.classList.contains("unfolded")));
  onClick("#in", () => viewer.zoomBy(ZOOM_STEP));
  onClick("#out", () => viewer.zoomBy(1 / ZOOM_STEP));
  onClick("#fit", () => viewer.zoomBy(0));
  onClick("#previous", () => viewer.walkFaults(-1));
  onClick("#next", () => viewer.walkFaults(1));
}

/** @param {Viewer} viewer */
function wireCopy(viewer) {
  const { data, stage } = viewer;
  const { command, words } = data;
  const button = element("#copy", HTMLButtonElement);
  const section = element("#copied", HTMLElement);
  const holder = element("#command", HTMLElement);
  if (!command) return;
  let shown = "";
  const write = () => {
    const view = { panel: viewer.panel, cells: viewer.cells, visible: stage.camera.visible(), chosen: viewer.choice?.lit ?? [], node: viewer.choice?.inset?.step };
    const { text, omissions } = stillCommand(data, command, view);
    // Writing the same again would clear a reader's selection of it.
    if (shown !== text + omissions) {
      holder.textContent = text;
      element("#omissions", HTMLElement).replaceChildren(...omissions.map((sentence) => made("p", {}, sentence)));
    }
    shown = text + omissions;
    return text;
  };
  stage.onView = () => section.hidden || write();
  onClick("#copy", async () => {
    section.hidden = false;
    const isCopied = await copyText(write());
    if (!isCopied) getSelection()?.selectAllChildren(holder);
    button.textContent = isCopied ? words.copied : words.selected;
    setTimeout(() => (button.textContent = words.copy), COPIED_MS);
  });
}

/**
 * On the board the arrows move the cursor, and elsewhere they go through the panels.
 * @param {Viewer} viewer
 * @param {ReturnType<typeof wirePanels>} panels
 */
function wireKeys(viewer, panels) {
  /** @type {Record<string, (() => unknown) | undefined>} */
  const actions = {
    "+": () => viewer.zoomBy(ZOOM_STEP),
    "=": () => viewer.zoomBy(ZOOM_STEP),
    "-": () => viewer.zoomBy(1 / ZOOM_STEP),
    0: () => viewer.zoomBy(0),
    n: () => viewer.walkFaults(1),
    p: () => viewer.walkFaults(-1),
    "/": () => {
      unfold(true);
      element("#jump input", HTMLElement).focus();
    },
    " ": panels.toggle,
    ".": () => panels.step(1),
    ",": () => panels.step(-1),
    ArrowRight: () => panels.step(1),
    ArrowLeft: () => panels.step(-1),
    Escape: () => viewer.choose(null),
  };
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const arrow = ARROWS[key];
    const isTyping = target instanceof HTMLInputElement && (target.type === "search" || arrow !== undefined);
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === " " && target instanceof HTMLButtonElement) return;
    const far = event.shiftKey ? 10 : 1;
    const isCursor = arrow && (target === viewer.stage.frame || viewer.data.panels.length < 2);
    const action = isCursor ? () => viewer.moveCursor(arrow[0] * far, arrow[1] * far) : actions[key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

async function start() {
  const data = await readData(element("#data", HTMLScriptElement).text);
  element("#still", HTMLElement).remove();
  element("#viewer", HTMLElement).hidden = false;
  const viewer = new Viewer(data);
  element("#panels", HTMLElement).hidden = data.panels.length < 2;
  element("#copy", HTMLElement).hidden = !data.command;
  await follow(viewer, location.hash);

  // Nothing listens before there is a panel to act on.
  wireTools(viewer);
  wireCopy(viewer);
  wireKeys(viewer, wirePanels(viewer));
  listenToPointers(viewer.stage, (point) => viewer.hover(point), (point) => viewer.choose(viewer.choiceAt(point)));
  viewer.onChoice = () => writeAddress(viewer);
  viewer.dark.addEventListener("change", () => viewer.showPanel(viewer.index));
  addEventListener("hashchange", () => follow(viewer, location.hash));
}

await start();
