// The figures that are being edited, with their history. They outlast a reload of the tab.

/** @import { Figure, Listing } from "./types.js" */
/** @typedef {{list: Figure[], index: number}} Snapshot `index` is the figure on show */

const MOST_UNDOS = 1000;
/** A reload keeps this many steps in each direction. */
const STORED_UNDOS = 40;
const STORAGE_KEY = `kilim${location.pathname}`;

/**
 * @param {Figure[]} list
 * @returns {string} the same for two lists that would be saved alike
 */
function contentOf(list) {
  return JSON.stringify(list.map(({ name, command, caption, input }) => [name, command, caption, input]));
}

/**
 * @param {Listing} listing
 * @returns {Figure[]}
 */
function listed({ figures, first }) {
  return figures.length > 0 ? figures : [first];
}

export class Figures {
  /** @param {Listing} listing */
  constructor(listing) {
    this.manifest = listing.manifest;
    /** The file that the figures were read from, and what they were then. */
    this.version = listing.version;
    this.content = contentOf(listed(listing));
    this.isOnDisk = listing.figures.length > 0;
    /** @type {Snapshot} */
    this.present = { list: listed(listing), index: 0 };
    /** @type {Snapshot[]} */
    this.past = [];
    /** @type {Snapshot[]} */
    this.future = [];
    /** Changes with the same key, such as the letters of one text, are undone together. */
    this.lastKey = "";
    /** Names this tab to the server, which cancels the drawing that it asked for last. */
    this.lane = String(Math.random());
    Object.assign(this, JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}"), { lastKey: "" });
    addEventListener("pagehide", () => this.store(STORED_UNDOS));
  }

  /** @returns {Figure} */
  get current() {
    return this.present.list[this.present.index];
  }

  /** @returns {boolean} */
  get isEdited() {
    return contentOf(this.present.list) !== this.content;
  }

  /** @param {number} undos how much of the history to keep */
  store(undos = 0) {
    const [past, future] = [this.past, this.future].map((steps) => steps.slice(Math.max(steps.length - undos, 0)));
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...this, past, future }));
    } catch {
      // The storage is full. The warning before a reload still stands.
      if (undos > 0) this.store();
    }
  }

  /**
   * @param {Snapshot} next
   * @param {string} key
   */
  change(next, key = "") {
    if (contentOf(next.list) === contentOf(this.present.list)) return;
    if (!key || key !== this.lastKey) this.past = [...this.past.slice(1 - MOST_UNDOS), this.present];
    this.future = [];
    this.show(next, key);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string} key
   */
  show(snapshot, key = "") {
    this.present = snapshot;
    this.lastKey = key;
    this.store();
  }

  /** @param {"past" | "future"} from */
  travel(from) {
    const snapshot = this[from].pop();
    if (!snapshot) return;
    this[from === "past" ? "future" : "past"].push(this.present);
    this.show(snapshot);
  }

  /**
   * Takes a listing for what is on disk, and leaves the figures on the page as they are.
   * @param {Listing} listing
   */
  note(listing) {
    this.manifest = listing.manifest;
    this.version = listing.version;
    this.content = contentOf(listed(listing));
    this.isOnDisk = listing.figures.length > 0;
    this.store();
  }

  /**
   * Shows the figures of a listing. Undo brings back those before.
   * @param {Listing} listing
   * @param {number} index the figure to show, if not the one with the present name
   */
  adopt(listing, index = listed(listing).findIndex(({ name }) => name === this.current.name)) {
    const list = listed(listing);
    const next = { list, index: index >= 0 ? index : Math.min(this.present.index, list.length - 1) };
    this.change(next);
    this.show(next);
    this.note(listing);
  }

  /**
   * @param {string} wanted
   * @returns {string} that name, or one with a number if a figure has it
   */
  unusedName(wanted) {
    const taken = new Set(this.present.list.map(({ name }) => name.toLowerCase()));
    let name = wanted;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
    return name;
  }
}
