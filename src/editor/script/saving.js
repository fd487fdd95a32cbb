// Writing the manifest and building its gallery, and the line that says whether all is saved.

import { element, filled, onClick } from "../../export/viewer/script/data.js";
import { OUTDATED, ask, refusalOf, words } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { Listing, Problem } from "./types.js" */

export class Saver {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.dialog = element("#naming", HTMLDialogElement);
    /** The builds under way, and the version of the manifest that was last built without an error. */
    this.builds = 0;
    this.built = "";
    /** Each save waits for the one before, whose version it must name. */
    this.queue = Promise.resolve();
    /** Set while the page reloads itself, which loses nothing. */
    this.isStaying = false;

    const name = element("#naming input", HTMLInputElement);
    element("#naming form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.dialog.close();
      this.enqueue(name.value.trim());
    });
    onClick("#save", () => this.save());
    for (const link of document.querySelectorAll(".language")) link.addEventListener("click", () => (this.isStaying = true));
    addEventListener("beforeunload", (event) => editor.figures.isEdited && !this.isStaying && event.preventDefault());
    editor.listen(() => this.show());
  }

  save() {
    if (this.editor.figures.manifest !== null) this.enqueue(null);
    else if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {string | null} name the manifest's, at the first save */
  enqueue(name) {
    this.queue = this.queue.then(() => this.editor.attempt(() => this.write(name)));
  }

  /** @param {string | null} name */
  async write(name) {
    const { editor } = this;
    const { figures } = editor;
    const { list } = figures.present;
    editor.isSaving = true;
    try {
      /** @type {Listing} */
      const listing = await ask("save", { figures: list, version: figures.version, name });
      // A manifest that was there already keeps its own figures ahead of these.
      const older = listing.figures.slice(0, -list.length);
      const index = older.length + figures.present.index;
      if (figures.present.list === list) {
        figures.adopt(listing, index);
      } else {
        figures.show({ list: [...older, ...figures.present.list], index });
        figures.note(listing);
      }
    } catch (error) {
      if (refusalOf(error).status !== OUTDATED) throw error;
      const message = filled(words.outdated, { manifest: figures.manifest ?? name ?? "" });
      editor.tell({ message, hint: words.outdatedHelp, action: [words.loadOutdated, () => editor.attempt(() => editor.load())] });
      return;
    } finally {
      editor.isSaving = false;
    }
    editor.attempt(() => this.build());
  }

  async build() {
    const { editor } = this;
    const { version } = editor.figures;
    this.builds++;
    editor.tell();
    /** @type {Promise<Problem[]>} */
    const building = ask("build");
    const problems = await building.finally(() => this.builds--);
    this.built = problems.length === 0 ? version : "";
    editor.tell(...problems);
  }

  show() {
    const { manifest, isEdited, isOnDisk, version } = this.editor.figures;
    let state = this.built === version ? words.built : words.saved;
    if (this.builds > 0) state = words.building;
    if (isEdited || !isOnDisk) state = words.notSaved;
    const text = manifest === null ? state : `${manifest} · ${state}`;
    const where = element("#where", HTMLElement);
    if (where.textContent !== text) where.textContent = text;
  }
}
