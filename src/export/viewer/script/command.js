// The command that draws the present view as a still figure.

import { filled } from "./data.js";
import { covers, holds, overlap, same } from "./spans.js";

/** @import { Cells } from "./cells.js" */
/** @import { Cell, Data, MarkFacts, Panel, Span, StillCommand } from "./types.js" */
/** @typedef {{panel: Panel, cells: Cells, visible: Span, chosen: Cell[], node?: number}} View */

/**
 * @param {Data} data
 * @param {StillCommand} whole
 * @param {View} view
 * @returns {{text: string, omissions: string[]}} the command, and a sentence on each thing that it lacks
 */
export function stillCommand(data, whole, view) {
  const { words } = data;
  const { panel, cells } = view;
  const ofPanel = whole.ownPanels[panel.number] ?? whole;
  const ofNode = view.node ? ofPanel.node : null;
  const command = ofNode ?? ofPanel;
  /** @type {string[]} */
  const omissions = [];
  if (ofNode) omissions.push(words.nodeAlone);
  if (command.drawsEach) omissions.push(words.drawsEach);
  if (command.leftOut) omissions.push(filled(words.flagsLeftOut, { words: command.leftOut }));
  if (whole.lacksInput) omissions.push(words.inputLeftOut);

  const crop = cropOf(data, command, view, omissions);
  const kept = cells.marks.filter((mark) => !crop || survives(mark, crop));
  const lost = cells.marks.filter((mark) => !kept.includes(mark)).map((mark) => command.marks[mark.index]);
  if (lost.some(Boolean)) omissions.push(filled(words.marksLeftOut, { words: lost.join(" ") }));
  // Marks take the accents in turn, so those after a missing one must name theirs.
  const keepsTurns = kept.every((mark, position) => mark.index === position);
  const marks = kept.map(({ index, accent }) => {
    const accented = accent && !keepsTurns ? command.accentedMarks[index]?.[accent - 1] : undefined;
    return accented ?? command.marks[index];
  });

  const [top, left, bottom, right] = (crop ?? []).map((line) => line - 1 + command.origin);
  const parts = [
    command.start,
    filled(command.panel, { n: ofNode ? (view.node ?? 0) : panel.number }),
    ...marks,
    crop ? filled(command.crop, { top, left, bottom, right }) : "",
    command.end,
    whole.piped,
  ];
  return { text: parts.filter(Boolean).join(" "), omissions };
}

/**
 * @param {Data} data
 * @param {StillCommand} command
 * @param {View} view
 * @param {string[]} omissions gains what the crop, or the lack of one, costs
 * @returns {Span | null}
 */
function cropOf({ panels, words }, command, { panel, visible, chosen }, omissions) {
  const { grid, uncropped } = panel;
  if (!grid) return null;
  const crop = overlap(visible, grid);
  const showsAll = same(crop, grid) && covers(uncropped, grid);
  if (isEmpty(crop) || showsAll) return null;

  const strays = chosen.filter((cell) => holds(visible, cell) && !holds(grid, cell));
  // The author's own crop keeps every stray out of the view, so `uncropped` is kilim's frame here.
  if (strays.length > 0 && strays.every((cell) => holds(uncropped, cell))) {
    omissions.push(words.drawnWhole);
    return null;
  }
  if (command.drawsEach && panels.some((other) => !other.grid || !covers(other.grid, crop))) {
    omissions.push(words.cropLeftOut);
    return null;
  }
  if (!covers(grid, visible)) omissions.push(words.offCarpet);
  return crop;
}

/**
 * @param {MarkFacts} mark
 * @param {Span} crop
 * @returns {boolean} whether kilim accepts the mark in that crop
 */
function survives(mark, crop) {
  return covers(crop, mark.needs) && mark.needsPartOf.every((runs) => runs.some((run) => !isEmpty(overlap(run, crop))));
}

/**
 * @param {Span} span
 * @returns {boolean}
 */
function isEmpty([top, left, bottom, right]) {
  return top > bottom || left > right;
}
