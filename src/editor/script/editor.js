// What the page knows: the server's last word on the figures, and the picture on show. Every part of the page listens to it.

import { Refusal, ask, problemOf, stored } from "./server.js";
import { surfacesOf } from "./surface.js";

/** @import { Surface } from "./surface.js" */
/** @import { Acted, Action, Build, Focus, Listed, Outcome, Member, Picture, Poll, Problem, Run, State } from "./types.js" */
/** @typedef {{picture: Picture, address: string, surfaces: Surface[], figure: number, puzzle: string}} Shown the last good picture */
/** @typedef {Problem & {level?: string, buttons?: [string, () => unknown][]}} Notice an error, unless it has another level */

const POLL_MS = 400;
/** @type {Member} that of a command that cannot be read */
const NO_MEMBER = { name: "", values: {}, marks: [], view: "", inputs: [] };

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

class Editor extends EventTarget {
  /** @param {Acted} first */
  constructor({ state, focus, build }) {
    super();
    this.state = state;
    this.focus = focus;
    /** @type {Build | null} */
    this.build = build;
    /** Names this page to the server, which cancels the drawing that it asked for before. */
    this.tab = String(Math.random());
    /** @type {Shown | null} */
    this.shown = null;
    /** @type {Problem | null} why the present command has no picture */
    this.problem = null;
    /** @type {Problem | null} set while the server does not answer */
    this.outage = null;
    /** @type {Notice[]} what came of the last action */
    this.notices = [];
    /** @type {string[]} what the last action had to drop */
    this.dropped = [];
    /** The actions that wait for their answer, and the last one that was made. */
    this.pending = 0;
    this.last = { kind: "", run: "" };
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    /** The picture that was asked for last, and since when it has been awaited (0 once it has come). */
    this.asked = "";
    this.ticket = 0;
    this.waitingSince = 0;
    this.drawing = Promise.resolve();
    /** @type {Poll["scores"]} */
    this.scores = null;
  }

  /** @returns {Listed} */
  get figure() {
    return this.state.figures.find(({ id }) => id === this.focus.figure) ?? this.state.figures[0];
  }

  /** @returns {Member} the one whose options are on show */
  get member() {
    return this.state.members[this.focus.member] ?? NO_MEMBER;
  }

  /** @returns {string} the command for a shell. Only drawing tells for sure which shared flags it takes. */
  get line() {
    return this.shown && !this.waitingSince && !this.problem ? this.shown.picture.line : this.state.line;
  }

  /** @returns {Surface[]} those that can be pointed at, which the picture of another figure has none of */
  get surfaces() {
    const { shown } = this;
    return shown?.figure === this.figure.id && shown.puzzle === this.state.members[0]?.name ? shown.surfaces : [];
  }

  /** @param {() => void} listener is called once the page has caught up with the user */
  listen(listener) {
    this.addEventListener("change", listener);
  }

  /** Asks for the picture if it is outdated, and brings the page up to date. */
  refresh() {
    const wanted = JSON.stringify([this.figure, this.focus.panel, this.focus.format]);
    if (wanted !== this.asked && !this.outage) {
      this.asked = wanted;
      this.drawing = this.draw();
    }
    this.dispatchEvent(new Event("progress"));
    if (this.pending === 0) this.dispatchEvent(new Event("change"));
  }

  async draw() {
    const ticket = ++this.ticket;
    const subject = { figure: this.figure.id, puzzle: this.state.members[0]?.name };
    this.waitingSince = performance.now();
    this.scores = null;
    try {
      /** @type {Picture} */
      const picture = await ask("draw", { ...this.focus, job: this.tab, ticket });
      const surfaces = await surfacesOf(picture);
      if (ticket !== this.ticket) return;
      if (this.shown) URL.revokeObjectURL(this.shown.address);
      this.shown = { picture, address: addressOf(picture), surfaces, ...subject };
      this.problem = null;
      if (picture.numbers.length < 2 && this.focus.panel !== null) this.look({ panel: null });
    } catch (error) {
      if (ticket !== this.ticket) return;
      this.problem = problemOf(error);
    }
    this.waitingSince = 0;
    this.refresh();
  }

  /**
   * Tells the server what the user did, once it has answered all that came before.
   * @param {Action} action
   * @param {Run} [run]
   * @param {Partial<Focus>} focus
   * @returns {Promise<Outcome | undefined>} nothing if it failed, or if a later one has taken its place
   */
  act(action, run, focus = {}) {
    const made = { kind: action.kind, run: run?.name ?? "" };
    const isEdit = action.kind !== "look";
    if (isEdit) this.last = made;
    this.pending++;
    this.dispatchEvent(new Event("progress"));
    const send = async () => {
      if (run?.isOneStep && this.last !== made && this.last.run === run.name) return undefined;
      /** @type {Acted} */
      const acted = await ask("act", { ...this.focus, ...focus, action, run: run && { ...run, name: `${run.name} ${run.isOneStep ? "" : this.focus.member}` } });
      if (isEdit || acted.focus.figure !== this.focus.figure) {
        this.dropped = acted.dropped;
        this.notices = acted.refusal ? [{ ...acted.refusal, level: "warning" }] : [];
      }
      Object.assign(this, { state: acted.state, focus: acted.focus, build: acted.build });
      sessionStorage.setItem("focus", JSON.stringify(this.focus));
      return acted;
    };
    const answered = this.queue.then(() => this.attempt(send)).finally(() => {
      this.pending--;
      this.refresh();
    });
    this.queue = answered;
    return answered;
  }

  /** @param {Partial<Focus>} focus */
  look(focus) {
    return this.act({ kind: "look" }, undefined, focus);
  }

  /** @param {...Notice} notices */
  tell(...notices) {
    this.notices = notices;
    this.refresh();
  }

  /**
   * Shows the server's refusal, if it has one.
   * @template T
   * @param {() => Promise<T>} request
   * @returns {Promise<T | undefined>}
   */
  async attempt(request) {
    try {
      return await request();
    } catch (error) {
      this.tell(problemOf(error));
      return undefined;
    }
  }

  /** Follows the files on disk, other tabs and work under way, and notices when the server has gone. */
  async watch() {
    const { queue } = this;
    const before = JSON.stringify([this.outage, this.build, this.state.revision]);
    try {
      /** @type {Poll} */
      const { state, build, scores } = await ask("poll", { ...this.focus, job: this.tab, revision: this.state.revision });
      if (queue === this.queue && this.pending === 0) Object.assign(this, { state: state ?? this.state, build, scores, outage: null });
    } catch (error) {
      if (error instanceof Refusal) this.outage = error.problem;
    }
    if (before === JSON.stringify([this.outage, this.build, this.state.revision])) this.dispatchEvent(new Event("progress"));
    else this.refresh();
    setTimeout(() => this.watch(), POLL_MS);
  }
}

export const editor = new Editor(await ask("act", { ...stored("focus"), action: { kind: "look" } }));
