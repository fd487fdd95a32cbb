// The manifest's figures as thumbnails, with the buttons that add, duplicate, move and delete one.

import { element, made, onClick } from "../../export/viewer/script/data.js";
import { addressOf, editor } from "./editor.js";
import { icon } from "./fields.js";
import { ask, problemOf, words } from "./server.js";

/** @import { Listed, Picture } from "./types.js" */
/** @typedef {string | null} Thumbnail its address, or `null` for a figure that cannot be drawn */

/** Thumbnails wait for this long a pause in the editing. */
const THUMBNAIL_PAUSE_MS = 300;

export class FigureList {
  constructor() {
    this.list = element("nav ol", HTMLElement);
    /** @type {Map<string, Thumbnail>} by the figures' stamps */
    this.thumbnails = new Map();
    this.timer = 0;
    this.isDrawing = false;
    this.index = -1;
    const buttons = ["earlier", "later", "duplicate", "delete"].map((kind) =>
      made("button", { type: "button", className: `quiet ${kind}`, title: words[kind], ariaLabel: words[kind], onclick: () => editor.act({ kind }) }, icon(kind)),
    );
    this.buttons = made("div", { className: "line" }, ...buttons);
    onClick("#add", () => editor.act({ kind: "add" }));
    editor.listen(() => this.show());
  }

  /**
   * @param {number} index
   * @returns {HTMLElement}
   */
  item(index) {
    const onclick = () => editor.look({ figure: editor.state.figures[index].id, member: 0, panel: null });
    return made("li", {}, made("button", { type: "button", className: "thumbnail", onclick }, made("span", { className: "picture" }), made("span", { className: "name" })));
  }

  /** A figure whose search was too long for a thumbnail gets its full picture, once that has come. */
  borrowPicture() {
    const { shown, figure, problem, waitingSince } = editor;
    if (!shown || problem || waitingSince || this.thumbnails.get(figure.stamp) !== null) return;
    this.thumbnails.set(figure.stamp, addressOf(shown.picture));
  }

  show() {
    this.borrowPicture();
    const list = editor.state.figures;
    const index = list.indexOf(editor.figure);
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && this.buttons.contains(focused);
    while (this.list.children.length < list.length) this.list.append(this.item(this.list.children.length));
    while (this.list.children.length > list.length) this.list.lastChild?.remove();
    [...this.list.children].forEach((item, at) => this.showItem(item, list[at], at === index));

    const current = this.list.children[index];
    if (this.buttons.parentElement !== current) current.append(this.buttons);
    if (hadFocus) focused.focus({ preventScroll: true });
    if (index !== this.index && this.index >= 0) current.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.index = index;
    const [earlier, later, , remove] = this.buttons.children;
    earlier.ariaDisabled = String(index === 0);
    later.ariaDisabled = String(index === list.length - 1);
    remove.ariaDisabled = String(list.length === 1);

    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.drawMissing(), THUMBNAIL_PAUSE_MS);
  }

  /**
   * @param {Element} item
   * @param {Listed} figure
   * @param {boolean} isCurrent
   */
  showItem(item, figure, isCurrent) {
    const [button] = item.children;
    const [picture, name] = button.children;
    item.classList.toggle("current", isCurrent);
    button.ariaCurrent = String(isCurrent);
    name.textContent = figure.name;
    // The old picture stays until the new one has come.
    const thumbnail = this.thumbnails.get(figure.stamp);
    picture.classList.toggle("failed", thumbnail === null);
    if (thumbnail === null) picture.replaceChildren();
    if (!thumbnail || picture.querySelector("img")?.src === thumbnail) return;
    picture.replaceChildren(made("img", { src: thumbnail, alt: "", draggable: false }));
  }

  /** One at a time, and none while the figure on show is being drawn. */
  async drawMissing() {
    const { thumbnails } = this;
    const figure = [editor.figure, ...editor.state.figures].find(({ stamp }) => !thumbnails.has(stamp));
    if (this.isDrawing || editor.waitingSince || editor.outage || !figure) return;
    this.isDrawing = true;
    /** @type {Picture | null} */
    const picture = await ask("thumbnail", { figure: figure.id, job: `${editor.tab} thumbnail` }).catch((error) => problemOf(error) && null);
    this.isDrawing = false;
    thumbnails.set(figure.stamp, picture && addressOf(picture));
    const wanted = new Set(editor.state.figures.map(({ stamp }) => stamp));
    for (const [known, thumbnail] of thumbnails) {
      if (wanted.has(known)) continue;
      if (thumbnail) URL.revokeObjectURL(thumbnail);
      thumbnails.delete(known);
    }
    this.show();
    if (wanted.has(figure.stamp)) await this.drawMissing();
  }
}
