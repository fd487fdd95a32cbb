// Dragging, pinching, scrolling and pointing, with a mouse, a pen or fingers.

/** @import { Stage } from "./stage.js" */
/** @import { Point } from "./types.js" */

/** A press that moves further than this many pixels is a drag. */
const SLACK = 5;
/** How much one pixel of scrolling zooms, and how much a touchpad's pinch does. */
const WHEEL_RATE = 0.0022;
const PINCH_RATE = 0.01;

/**
 * @param {Stage} stage
 * @param {(point: Point | null) => void} hover
 * @param {(point: Point) => void} pick
 */
export function listenToPointers(stage, hover, pick) {
  const { frame, camera } = stage;
  /** @type {Map<number, [number, number]>} */
  const pressed = new Map();
  let travelled = 0;
  let rested = [NaN, NaN];
  /** @type {(event: MouseEvent) => [number, number]} */
  const place = (event) => {
    const box = frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, place(event));
    travelled = pressed.size > 1 ? Infinity : 0;
  });
  frame.addEventListener("pointermove", (event) => {
    const [x, y] = place(event);
    const before = pressed.get(event.pointerId);
    if (!before) {
      // A browser also sends this when the page changes under a pointer that rests.
      if (event.screenX !== rested[0] || event.screenY !== rested[1]) hover([x, y]);
      rested = [event.screenX, event.screenY];
      return;
    }
    travelled += Math.hypot(x - before[0], y - before[1]);
    pressed.set(event.pointerId, [x, y]);
    if (travelled <= SLACK) return;
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    camera.pan((x - before[0]) / pressed.size, (y - before[1]) / pressed.size);
    if (other) {
      const apart = Math.hypot(before[0] - other[0], before[1] - other[1]);
      camera.zoom(Math.hypot(x - other[0], y - other[1]) / Math.max(apart, 1), (x + other[0]) / 2, (y + other[1]) / 2);
    }
    stage.moved();
  });
  frame.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled <= SLACK) pick(place(event));
  });
  frame.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  frame.addEventListener("pointerleave", () => hover(null));
  frame.addEventListener("dblclick", (event) => {
    camera.zoom(2, ...place(event));
    stage.repaint();
  });
  frame.addEventListener(
    "wheel",
    (event) => {
      // A board that shows whole lets the page around it scroll on.
      if (camera.isFitted && event.deltaY > 0 && !event.ctrlKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      camera.zoom(Math.exp(-pixels * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE)), ...place(event));
      stage.moved();
    },
    { passive: false },
  );
}
