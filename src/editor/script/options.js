// The options that stand in sight: those of the puzzle, the parts, the page and the gallery's card.

import { element, made } from "../../export/viewer/script/data.js";
import { queensOn, readsBoard, viewNamed, viewOf, withNeededWeights, withQueens, withView } from "./board.js";
import { choiceField, keptFields, switchField, textField } from "./fields.js";
import { CommandLine } from "./line.js";
import { setup, valueName, words } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./fields.js" */
/** @import { Common, Flag } from "./types.js" */

/** A flag with this name for its value takes any words, so each letter can count at once. */
export const FREE_TEXT = "TEXT";

/**
 * @param {CommandLine} line
 * @returns {Common[]} the controls in sight for it
 */
export function commonOf(line) {
  // A sheet decides the page of its figures.
  const isPanel = line.index > 0;
  const isShown = (/** @type {Common} */ { command, flag }) => command === line.name || (!command && (!isPanel || flag === "title"));
  return setup.common.filter((common) => isShown(common) && line.flag(common.flag));
}

/**
 * `queens 6` gives the size in the place of a file.
 * @param {CommandLine} line
 * @param {string} name
 * @returns {string} the argument that holds this flag's value
 */
function holderOf(line, name) {
  return name === "size" && /^\d+$/.test(line.value("file")) ? "file" : name;
}

/**
 * @param {Editor} editor
 * @param {Common} common
 * @param {Flag} flag
 * @returns {Field}
 */
function commonField(editor, common, flag) {
  const { name } = flag;
  const label = words[`${name}Label`];
  const usual = () => editor.shown?.picture.sharedValues[name] ?? common.usual;
  if (flag.takes !== "value") {
    const dependents = setup.common.filter(({ needs }) => needs === name).map((other) => other.flag);
    if (name === "random") dependents.push(...setup.needWeights);
    return switchField(label, () => editor.line.has(name), (isOn) => editor.edit(isOn ? withNeededWeights(editor.line.insisting(name)) : editor.line.without(name, ...dependents)));
  }
  const get = () => editor.line.value(holderOf(editor.line, name));
  /** @type {(typed: string, key?: string) => void} */
  const set = (typed, key) => {
    const { line } = editor;
    const value = flag.valueName === FREE_TEXT ? typed : typed.trim();
    const holder = holderOf(line, name);
    const ready = common.needs && value ? line.insisting(common.needs) : line;
    if (!value || value === usual()) editor.edit(ready.without(holder), key);
    else editor.edit(holder === name ? ready.insisting(name, value) : ready.setting(holder, value), key);
  };
  const values = common.choices.length > 0 ? common.choices : flag.choices;
  if (values.length > 0) {
    /** @type {() => [string, string][]} */
    const choices = () => [...(usual() ? [] : [""]), ...values].map((value) => [value, value ? valueName(value) : words.none]);
    return choiceField(label, choices, () => get() || usual(), set);
  }
  const ownTitle = () => (name === "title" && editor.part === 0 ? editor.shown?.picture.title : "");
  return textField(label, get, set, { isLive: flag.valueName === FREE_TEXT, placeholder: () => usual() || ownTitle() || common.example });
}

/**
 * @param {Editor} editor
 * @param {string} command the start of a figure of another puzzle
 * @returns {{command: string, name: string}} with the page's options, and a name that follows the puzzle unless one was given
 */
export function switchedTo(editor, command) {
  const { line, figures } = editor;
  let switched = new CommandLine(setup.grammars, command);
  for (const { flag } of setup.common.filter((common) => !common.command && common.flag !== "title")) {
    if (line.on(0).has(flag)) switched = switched.setting(flag, line.on(0).value(flag));
  }
  const { name, table } = figures.current;
  const isUnnamed = !table && name.replace(/-\d+$/, "") === line.parts[0].name && switched.name !== line.parts[0].name;
  return { command: switched.text, name: isUnnamed ? figures.unusedName(switched.name) : name };
}

/**
 * @param {Editor} editor
 * @returns {Field} which puzzle is drawn, or in a sheet which figure the options are of
 */
function subjectField(editor) {
  if (editor.line.parts.length > 1) {
    /** @type {() => [string, string][]} */
    const parts = () => editor.line.parts.map(({ name }, at) => [String(at), at === 0 ? words.wholeSheet : `${at}. ${name}`]);
    return choiceField(words.optionsOf, parts, () => String(editor.line.index), (index) => {
      editor.part = Number(index);
      editor.refresh();
    });
  }
  const names = setup.firstFigures.map((command) => command.split(" ")[0]);
  /** @type {() => [string, string][]} */
  const puzzles = () => names.map((name) => [name, words[`${name}Puzzle`]]);
  return choiceField(words.puzzle, puzzles, () => editor.line.name, (name) => editor.update(switchedTo(editor, setup.firstFigures[names.indexOf(name)])));
}

/**
 * @param {CommandLine} line
 * @param {number | null} largest
 * @returns {CommandLine} with a board of at most this side, unless a file decides it
 */
function withBoardUpTo(line, largest) {
  const holder = holderOf(line, "size");
  const size = Number(line.value(holder) || setup.common.find(({ flag }) => flag === "size")?.usual);
  // Fixed and blocked squares may cut the search down enough, and would move on another board.
  const isOwnBoard = readsBoard(line) || line.all("fix", "block", "set").length > 0;
  return largest && size > largest && !isOwnBoard ? line.setting(holder, String(largest)) : line;
}

/**
 * @param {Editor} editor
 * @returns {Field}
 */
function viewField(editor) {
  /** @type {() => [string, string][]} */
  const views = () => setup.views.map(({ name }) => [name, words[`${name}View`]]);
  return choiceField(words.view, views, () => viewOf(editor.line).name, (name) => {
    const { line } = editor;
    const view = viewNamed(name);
    const board = editor.surfaces.find((surface) => surface.isBoard && surface.part === line.index);
    editor.panel = null;
    if (view.flag === "place" && board) editor.edit(withQueens(line, board, name === "empty" ? [] : queensOn(line, board)));
    else editor.edit(withView(withBoardUpTo(line, view.largest), view));
  });
}

/**
 * @param {CommandLine} line
 * @param {[string, boolean][]} parts as the picture has them
 * @param {string} part
 * @param {boolean} isWanted
 * @returns {CommandLine}
 */
function withPart(line, parts, part, isWanted) {
  const hidden = line.items("hide");
  const listed = line.items("show");
  /** @type {(names: string[]) => string[]} */
  const others = (names) => names.filter((name) => name !== part);
  if (!isWanted) {
    return listed.includes(part) && listed.length > 1 ? line.listing("show", others(listed)) : line.listing("show", others(listed)).listing("hide", [...hidden, part]);
  }
  if (hidden.includes(part)) return line.listing("hide", others(hidden));
  if (listed.length > 0) return line.listing("show", [...listed, part]);
  // A preset, `--bare` or a shared flag hides it, so all that is to show must be named.
  const showable = line.flag("show")?.items ?? [];
  const shown = parts.filter(([name, isOn]) => (isOn || name === part) && showable.includes(name)).map(([name]) => name);
  return line.without("bare").listing("hide", hidden.filter((name) => !showable.includes(name))).listing("show", shown);
}

/**
 * @param {Editor} editor
 * @returns {[string, boolean][]} each part that the figure can have, with whether it is switched on
 */
function partsOnShow({ shown, line }) {
  return shown?.picture.panels.find(({ part }) => part === line.index)?.parts ?? shown?.picture.parts ?? [];
}

/**
 * @param {Editor} editor
 * @param {string} part
 * @returns {Field}
 */
function partChip(editor, part) {
  const parts = () => partsOnShow(editor);
  // The command knows of a click before the picture does.
  const isOn = () => !editor.line.items("hide").includes(part) && (editor.line.items("show").includes(part) || parts().some(([name, isShown]) => name === part && isShown));
  const row = made("button", { type: "button", onclick: () => editor.edit(withPart(editor.line, parts(), part, !isOn())) }, valueName(part));
  return { row, show: () => (row.ariaPressed = String(isOn())) };
}

/** @param {Editor} editor */
export function wireOptions(editor) {
  const [subject, page, card] = ["#subject", "#page", "#card"].map((section) => keptFields(element(`${section} .fields`, HTMLElement)));
  const chips = keptFields(element("#parts .chips", HTMLElement));
  /** @type {(name: "name" | "caption" | "input", manner: Parameters<typeof textField>[3]) => Field} */
  const own = (name, manner) => textField(words[name], () => editor.figures.current[name], (text, key) => editor.update({ [name]: text }, key), manner);
  /** @type {(command: string) => Field[]} */
  const fieldsOf = (command) => {
    const { line } = editor;
    return commonOf(line).filter((common) => common.command === command).flatMap((common) => {
      const flag = line.flag(common.flag);
      return flag ? [commonField(editor, common, flag)] : [];
    });
  };
  const subjectFields = () => {
    const { name, readsInput } = editor.line;
    const fields = [subjectField(editor), ...(name ? fieldsOf(name) : [])];
    if (name === "queens") fields.splice(-2, 0, viewField(editor));
    return readsInput ? [...fields, own("input", { lines: 6, className: "input" })] : fields;
  };
  editor.listen(() => {
    const { line } = editor;
    const parts = partsOnShow(editor).map(([name]) => name);
    element("#subject h2", HTMLElement).textContent = { carpet: words.carpet, queens: words.board }[line.name] ?? words.options;
    subject([line.name, line.parts.length > 1, line.readsInput], subjectFields);
    chips(parts, () => parts.map((part) => partChip(editor, part)));
    page([line.name, line.index > 0], () => fieldsOf(""));
    card("", () => [own("name", {}), own("caption", { isLive: true, lines: 2 })]);
  });
}
