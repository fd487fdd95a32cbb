// The editor's state: the figures, the picture on show and what is wrong. Every part of the page listens to it.

import { CommandLine } from "./line.js";
import { GONE, ask, refusalOf, setup } from "./server.js";
import { surfacesOf } from "./surface.js";

/** @import { Figures, Snapshot } from "./figures.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Drawn, Figure, Listing, Picture, Poll, Problem, Stamps } from "./types.js" */
/** @typedef {{picture: Picture, address: string, surfaces: Surface[], figure: Figure, index: number}} Shown the last good picture, and what it was drawn from */
/** @typedef {Problem & {action?: [string, () => unknown]}} Notice it may offer a button */

const POLL_MS = 400;

/**
 * @param {Picture} picture
 * @returns {string} an address, which the caller must revoke
 */
export function addressOf({ image, mediaType }) {
  const text = atob(image);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return URL.createObjectURL(new Blob([bytes], { type: mediaType }));
}

export class Editor {
  /** @param {Figures} figures */
  constructor(figures) {
    this.figures = figures;
    /** @type {Shown | null} */
    this.shown = null;
    /** @type {number | null} the index of the one panel or step on show */
    this.panel = null;
    /** The part of a sheet whose options are on show. */
    this.part = 0;
    /** @type {Problem | null} why the present command has no picture */
    this.problem = null;
    /** @type {Notice[]} what came of the last action, until the next edit */
    this.notices = [];
    /** @type {Problem | null} what is wrong with the server or the manifest on disk */
    this.trouble = null;
    /** @type {Stamps} the inputs of all pictures, as they were last seen */
    this.stamps = {};
    /** It rises when the manifest or an input has changed on disk, which outdates every picture. */
    this.epoch = 0;
    this.diskVersion = figures.version;
    this.isSaving = false;
    /** What was asked for last, and since when it has been awaited (0 once it has come). */
    this.asked = "";
    this.ticket = Date.now();
    this.waitingSince = 0;
    /** @type {Poll["scores"]} */
    this.scores = null;
    /** @type {(() => void)[]} */
    this.listeners = [];
    /** @type {(() => void)[]} */
    this.pollListeners = [];
  }

  /** @returns {CommandLine} the present command, on the part whose options are on show */
  get line() {
    return new CommandLine(setup.grammars, this.figures.current.command, this.part);
  }

  /** @returns {Surface[]} those that can be pointed at, which the picture of another figure has none of */
  get surfaces() {
    const { shown, figures } = this;
    const isOwn = shown?.index === figures.present.index && shown.figure.command.split(/\s/)[0] === this.line.parts[0].name;
    return isOwn ? shown.surfaces : [];
  }

  /** @param {() => void} listener */
  listen(listener) {
    this.listeners.push(listener);
  }

  /** Asks for the picture if it is outdated, and brings the page up to date. */
  refresh() {
    const { name, command, input, table } = this.figures.current;
    const wanted = JSON.stringify([name, command, input, table, this.figures.present.index, this.panel, this.epoch]);
    if (wanted !== this.asked) {
      this.asked = wanted;
      this.draw();
    }
    for (const listener of this.listeners) listener();
  }

  async draw() {
    const ticket = ++this.ticket;
    const { current: figure, present, lane } = this.figures;
    this.waitingSince = performance.now();
    this.scores = null;
    const { picture, problem } = await this.drawn({ figure, lane, ticket, panel: this.panel });
    const surfaces = picture && ticket === this.ticket ? await surfacesOf(picture) : [];
    if (ticket !== this.ticket) return;
    if (picture) {
      if (this.shown) URL.revokeObjectURL(this.shown.address);
      this.shown = { picture, address: addressOf(picture), surfaces, figure, index: present.index };
    }
    this.problem = problem;
    this.waitingSince = 0;
    this.refresh();
  }

  /**
   * @param {object} request
   * @returns {Promise<Drawn>}
   */
  async drawn(request) {
    try {
      /** @type {Drawn} */
      const drawn = await ask("draw", request);
      // Where an older stamp is known, the next poll must still find the change.
      this.stamps = { ...drawn.stamps, ...this.stamps };
      return drawn;
    } catch (error) {
      return { stamps: {}, picture: null, problem: refusalOf(error).problem };
    }
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string} key changes with the same one are undone together
   */
  change(snapshot, key = "") {
    this.afterMove(() => this.figures.change(snapshot, key));
  }

  /**
   * @param {Partial<Figure>} fields of the present figure
   * @param {string} key
   */
  update(fields, key = "") {
    const { present, current } = this.figures;
    this.change({ ...present, list: present.list.with(present.index, { ...current, ...fields }) }, key);
  }

  /**
   * @param {CommandLine} line
   * @param {string} key
   */
  edit(line, key = "") {
    this.update({ command: line.text }, key);
  }

  /** @param {() => void} move changes the figures, or which of them is on show */
  afterMove(move) {
    const { index } = this.figures.present;
    move();
    if (index !== this.figures.present.index) {
      this.panel = null;
      this.part = 0;
    }
    this.notices = [];
    this.refresh();
  }

  /** @param {...Notice} notices */
  tell(...notices) {
    this.notices = notices;
    this.refresh();
  }

  /**
   * Runs an action, and shows the refusal if the server has one.
   * @param {() => Promise<unknown>} action
   * @returns {Promise<void>}
   */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.tell(refusalOf(error).problem);
    }
  }

  /** Shows the manifest as it is on disk. */
  async load() {
    const before = this.figures.present;
    /** @type {Listing} */
    const listing = await ask("list");
    if (before === this.figures.present) this.afterMove(() => this.figures.adopt(listing));
  }

  /** Follows the files on disk and the progress of a search, and notices when the server has gone. */
  async watch() {
    const before = JSON.stringify([this.trouble, this.epoch]);
    try {
      await this.poll();
    } catch (error) {
      const { status, problem } = refusalOf(error);
      if (status === GONE) this.trouble = problem;
    }
    if (before !== JSON.stringify([this.trouble, this.epoch])) this.refresh();
    for (const listener of this.pollListeners) listener();
    setTimeout(() => this.watch(), POLL_MS);
  }

  async poll() {
    const { figures } = this;
    const known = figures.version;
    /** @type {Poll} */
    const { version, problem, stamps, scores } = await ask("poll", { lane: figures.lane, sources: Object.keys(this.stamps) });
    const hasNewInput = Object.entries(stamps).some(([source, stamp]) => stamp !== this.stamps[source]);
    const hasNewVersion = version !== null && version !== this.diskVersion && version !== figures.version;
    if (hasNewInput || hasNewVersion || (this.trouble && !problem)) this.epoch++;
    Object.assign(this.stamps, stamps);
    this.diskVersion = version ?? this.diskVersion;
    this.trouble = problem;
    this.scores = scores;
    // An editor that saves in steps leaves no file for a moment.
    const isNews = version && version !== known && known === figures.version;
    if (isNews && !figures.isEdited && !this.isSaving) await this.load();
  }
}
