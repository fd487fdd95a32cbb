// Play as motion: the moving board lies over the painted one, and the steps keep time with it.

import { element } from "./data.js";

/** @import { Viewer } from "./viewer.js" */

/**
 * Plays from the step after the one on show, or after the last from the start.
 * @param {Viewer} viewer
 * @param {() => void} onEnd
 * @returns {(() => void) | null} what stops it, or null where the figure or the reader wants no motion
 */
export function playMotion(viewer, onEnd) {
  const { motion, panels } = viewer.data;
  if (!motion || matchMedia("(prefers-reduced-motion: reduce)").matches) return null;
  const holder = element("#motion", HTMLElement);
  holder.replaceChildren(...document.createRange().createContextualFragment(motion.svg).querySelectorAll("svg"));
  const { cues } = motion;
  const isAtAnEnd = viewer.index === 0 || viewer.index === panels.length - 1;
  const from = isAtAnEnd ? 0 : (cues.find(([number]) => number > viewer.panel.number)?.[1] ?? 0);
  const animations = holder.getAnimations({ subtree: true });
  for (const animation of animations) animation.currentTime = from;

  let request = 0;
  const keepTime = () => {
    const now = Number(animations[0]?.currentTime ?? Infinity);
    const number = cues.findLast(([, start]) => start <= now)?.[0];
    const index = Math.max(panels.findIndex((panel) => panel.number === number), 0);
    if (index !== viewer.index) viewer.showPanel(index);
    const { x, y, cell, rows, columns } = viewer.stage.camera;
    Object.assign(holder.style, { left: `${x}px`, top: `${y}px`, width: `${columns * cell}px`, height: `${rows * cell}px` });
    if (now >= cues[cues.length - 1][2]) onEnd();
    else request = requestAnimationFrame(keepTime);
  };
  request = requestAnimationFrame(keepTime);
  return () => {
    cancelAnimationFrame(request);
    holder.replaceChildren();
  };
}
