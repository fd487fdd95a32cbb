// The manifest's figures as thumbnails, with the buttons that add, duplicate, move and delete one.

import { element, made, onClick } from "../../export/viewer/script/data.js";
import { addressOf } from "./editor.js";
import { icon } from "./fields.js";
import { setup, words } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { Figure } from "./types.js" */
/** @typedef {{address: string, ground: string} | null} Thumbnail `null` for a figure that cannot be drawn */

/** Thumbnails wait for this long a pause in the editing. */
const THUMBNAIL_PAUSE_MS = 300;

export class Shelf {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.list = element("nav ol", HTMLElement);
    /** @type {Map<string, Thumbnail>} */
    this.thumbnails = new Map();
    this.timer = 0;
    this.isDrawing = false;
    this.index = -1;
    this.buttons = made("div", { className: "line" },
      this.button("earlier", () => this.move(-1)),
      this.button("later", () => this.move(1)),
      this.button("duplicate", () => this.duplicate()),
      this.button("delete", () => this.remove()),
    );
    onClick("#add", () => this.add());
    editor.listen(() => this.show());
  }

  /**
   * @param {string} name
   * @param {() => void} onclick
   * @returns {HTMLElement}
   */
  button(name, onclick) {
    return made("button", { type: "button", className: `quiet ${name}`, title: words[name], ariaLabel: words[name], onclick }, icon(name));
  }

  /** @returns {Figure} a first figure of the puzzle on show */
  fresh() {
    const { line, figures } = this.editor;
    const command = setup.firstFigures.find((first) => first.startsWith(`${line.name} `)) ?? setup.firstFigures[0];
    return { name: figures.unusedName(command.split(" ")[0]), command, caption: "", input: "", table: "" };
  }

  add() {
    const { list } = this.editor.figures.present;
    this.editor.change({ list: [...list, this.fresh()], index: list.length });
  }

  duplicate() {
    const { figures } = this.editor;
    const { list, index } = figures.present;
    const twin = { ...figures.current, name: figures.unusedName(figures.current.name) };
    this.editor.change({ list: list.toSpliced(index + 1, 0, twin), index: index + 1 });
  }

  /** @param {1 | -1} way */
  move(way) {
    const { list, index } = this.editor.figures.present;
    const other = list[index + way];
    if (other) this.editor.change({ list: list.with(index, other).with(index + way, list[index]), index: index + way });
  }

  remove() {
    const { list, index } = this.editor.figures.present;
    if (list.length > 1) this.editor.change({ list: list.toSpliced(index, 1), index: Math.min(index, list.length - 2) });
  }

  /**
   * @param {Figure} figure
   * @returns {string} all that its thumbnail depends on
   */
  keyOf({ command, input, table }) {
    return JSON.stringify([command, input, table, this.editor.epoch]);
  }

  /**
   * @param {number} index
   * @returns {HTMLElement}
   */
  item(index) {
    const { editor } = this;
    const onclick = () => editor.afterMove(() => editor.figures.show({ ...editor.figures.present, index }));
    return made("li", {}, made("button", { type: "button", className: "thumbnail", onclick }, made("span", { className: "picture" }), made("span", { className: "name" })));
  }

  /** A figure whose search was too long for a thumbnail gets its full picture, once that has come. */
  borrowPicture() {
    const { shown } = this.editor;
    if (!shown || this.editor.problem || this.thumbnails.get(this.keyOf(shown.figure)) !== null) return;
    this.thumbnails.set(this.keyOf(shown.figure), { address: addressOf(shown.picture), ground: shown.picture.ground });
  }

  show() {
    this.borrowPicture();
    const { list, index } = this.editor.figures.present;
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
   * @param {Figure} figure
   * @param {boolean} isCurrent
   */
  showItem(item, figure, isCurrent) {
    const [button] = item.children;
    const [picture, name] = button.children;
    item.classList.toggle("current", isCurrent);
    button.ariaCurrent = String(isCurrent);
    name.textContent = figure.name;
    // The old picture stays until the new one has come.
    const thumbnail = this.thumbnails.get(this.keyOf(figure));
    picture.classList.toggle("failed", thumbnail === null);
    if (thumbnail === null) picture.replaceChildren();
    if (!thumbnail || picture.querySelector("img")?.src === thumbnail.address) return;
    const image = made("img", { src: thumbnail.address, alt: "", draggable: false });
    image.style.setProperty("--ground", thumbnail.ground);
    picture.replaceChildren(image);
  }

  /** One at a time, and none while the figure on show is being drawn. */
  async drawMissing() {
    const { editor, thumbnails } = this;
    const { figures } = editor;
    const figure = [figures.current, ...figures.present.list].find((one) => !thumbnails.has(this.keyOf(one)));
    if (this.isDrawing || editor.waitingSince || editor.trouble || !figure) return;
    const key = this.keyOf(figure);
    this.isDrawing = true;
    // Its own name may be half typed, and is not in the picture.
    const { picture } = await editor.drawn({ figure: { ...figure, name: "thumbnail" }, lane: `${figures.lane} shelf`, ticket: Date.now(), isThumbnail: true });
    this.isDrawing = false;
    thumbnails.set(key, picture && { address: addressOf(picture), ground: picture.ground });
    const wanted = new Set(figures.present.list.map((one) => this.keyOf(one)));
    for (const [known, thumbnail] of thumbnails) {
      if (wanted.has(known)) continue;
      if (thumbnail) URL.revokeObjectURL(thumbnail.address);
      thumbnails.delete(known);
    }
    this.show();
    if (wanted.has(key)) await this.drawMissing();
  }
}
