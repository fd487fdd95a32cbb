// A command as its arguments. An edit gives a new command, in which all else is spelt as it was typed.

import { quoted, splitWords } from "./shell.js";

/** @import { Word } from "./shell.js" */
/** @import { Flag, Grammar } from "./types.js" */
/** @typedef {{name: string, value: string | null, start: number, end: number, before: number}} Argument `before` is where the word before it ends */
/** @typedef {{name: string, flags: Flag[], given: Argument[], nameEnd: number, end: number}} Part a whole command, or a sheet's own flags or one of its figures */

const SHEET = "sheet";
const BETWEEN_FIGURES = "+";

export class CommandLine {
  /**
   * @param {Grammar[]} grammars
   * @param {string} text without the program's name
   * @param {number} index the part that is read and edited: 0, or a sheet's figure from 1
   */
  constructor(grammars, text, index = 0) {
    this.grammars = grammars;
    this.text = text;
    this.parts = partsOf(grammars, splitWords(text));
    this.index = index < this.parts.length ? index : 0;
    this.part = this.parts[this.index];
  }

  /** @returns {string} such as `carpet` */
  get name() {
    return this.part.name;
  }

  /** @returns {boolean} whether any part reads the figure's input */
  get readsInput() {
    return this.parts.some((part) => part.given.some(({ value }) => value === "-"));
  }

  /**
   * @param {number} index
   * @returns {CommandLine}
   */
  on(index) {
    return new CommandLine(this.grammars, this.text, index);
  }

  /**
   * @param {string} name
   * @returns {Flag | undefined}
   */
  flag(name) {
    return this.part.flags.find((flag) => flag.name === name);
  }

  /**
   * @param {...string} names
   * @returns {Argument[]}
   */
  all(...names) {
    return this.part.given.filter(({ name }) => names.includes(name));
  }

  /**
   * @param {string} name
   * @returns {boolean}
   */
  has(name) {
    return this.all(name).length > 0;
  }

  /**
   * @param {string} name
   * @returns {string} empty if it is not given; the values of a repeated one have spaces between them
   */
  value(name) {
    return this.all(name).map(({ value }) => value ?? "").join(" ");
  }

  /**
   * @param {string} name
   * @returns {string[]} the items of a flag that takes a list and may be repeated
   */
  items(name) {
    return this.value(name).split(/[, ]/).filter((item) => item && item !== "none");
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   * @returns {CommandLine}
   */
  spliced(start, end, text) {
    return new CommandLine(this.grammars, this.text.slice(0, start) + text + this.text.slice(end), this.index);
  }

  /**
   * @param {string} name
   * @param {string | null} value
   * @returns {string}
   */
  spelt(name, value) {
    const flag = this.flag(name);
    if (value === null) return `--${name}`;
    if (flag?.isPositional) return (flag.repeats ? value.trim().split(/\s+/) : [value]).map(quoted).join(" ");
    const looksLikeSyntax = /^-./.test(value) || value === BETWEEN_FIGURES;
    return `--${name}${looksLikeSyntax ? "=" : " "}${quoted(value)}`;
  }

  /**
   * @param {string} name
   * @param {string | null} value
   * @returns {CommandLine}
   */
  adding(name, value = null) {
    const { given, nameEnd, end } = this.part;
    const lastPositional = given.findLast((argument) => this.flag(argument.name)?.isPositional);
    const at = this.flag(name)?.isPositional ? (lastPositional?.end ?? nameEnd) : end;
    return this.spliced(at, at, ` ${this.spelt(name, value)}`);
  }

  /**
   * @param {Argument} argument
   * @param {string | null} value
   * @returns {CommandLine}
   */
  replacing(argument, value) {
    return value === argument.value ? this : this.spliced(argument.start, argument.end, this.spelt(argument.name, value));
  }

  /**
   * @param {Argument[]} unwanted in the order of the command
   * @returns {CommandLine}
   */
  removing(unwanted) {
    const text = unwanted.reduceRight((rest, { before, end }) => rest.slice(0, before) + rest.slice(end), this.text);
    return new CommandLine(this.grammars, text, this.index);
  }

  /**
   * @param {...string} names
   * @returns {CommandLine}
   */
  without(...names) {
    return this.removing(this.all(...names));
  }

  /**
   * Gives a flag once, in its old place if it had one.
   * @param {string} name
   * @param {string | null} value
   * @returns {CommandLine}
   */
  setting(name, value = null) {
    const [first, ...others] = this.all(name);
    return first ? this.removing(others).replacing(first, value) : this.adding(name, value);
  }

  /**
   * The same, and takes out the flags that it cannot stand beside.
   * @param {string} name
   * @param {string | null} value
   * @returns {CommandLine}
   */
  insisting(name, value = null) {
    return this.without(...(this.flag(name)?.conflicts ?? [])).setting(name, value);
  }

  /**
   * @param {string} name
   * @param {string[]} items
   * @returns {CommandLine}
   */
  listing(name, items) {
    return items.length > 0 ? this.setting(name, items.join(",")) : this.without(name);
  }
}

/**
 * @param {Grammar[]} grammars
 * @param {Word[]} words
 * @returns {Part[]} at least one
 */
function partsOf(grammars, words) {
  const isSheet = words[0]?.value === SHEET;
  /** @type {(word: Word) => boolean} */
  const startsFigure = ({ value }) => grammars.some(({ name }) => name === value);
  /** @type {(word: Word) => boolean} */
  const separates = ({ value }) => isSheet && value === BETWEEN_FIGURES;
  const rest = [...words];
  const parts = [takePart(grammars, rest, (word) => isSheet && startsFigure(word))];
  while (rest.length > 0) {
    if (separates(rest[0])) rest.shift();
    else parts.push(takePart(grammars, rest, separates));
  }
  return parts;
}

/**
 * @param {Grammar[]} grammars
 * @param {Word[]} rest loses the words of one part
 * @param {(word: Word) => boolean} endsPart
 * @returns {Part}
 */
function takePart(grammars, rest, endsPart) {
  const { value: name, end: nameEnd } = rest.shift() ?? { value: "", end: 0 };
  const flags = grammars.find((grammar) => grammar.name === name)?.flags ?? [];
  const positionals = flags.filter((flag) => flag.isPositional);
  /** @type {Argument[]} */
  const given = [];
  let before = nameEnd;
  while (rest.length > 0 && !endsPart(rest[0])) {
    const [word] = rest.splice(0, 1);
    const [, long, joined] = /^--([^=]+)(?:=([^]*))?$/.exec(word.value) ?? [];
    const argument = { name: long ?? "", value: joined ?? null, start: word.start, end: word.end, before };
    if (long === undefined && !/^-./.test(word.value)) {
      const positional = positionals[0]?.repeats ? positionals[0] : positionals.shift();
      Object.assign(argument, { name: positional?.name ?? "", value: word.value });
    } else if (joined === undefined && rest.length > 0) {
      const takes = flags.find((flag) => flag.name === long)?.takes;
      const isValue = takes === "value" || (takes === "optionalValue" && !rest[0].value.startsWith("-") && !endsPart(rest[0]));
      if (isValue) Object.assign(argument, { end: rest[0].end, value: rest.splice(0, 1)[0].value });
    }
    given.push(argument);
    before = argument.end;
  }
  return { name, flags, given, nameEnd, end: before };
}
