// The shapes of the data that the server sends. This file holds no code.

/** @import { Cell, CellFacts, Span } from "../../export/viewer/script/types.js" */

/**
 * @typedef {object} Flag as `grammar.rs` writes it
 * @property {string} name
 * @property {boolean} isPositional
 * @property {"nothing" | "value" | "optionalValue"} takes
 * @property {boolean} repeats
 * @property {string} valueName
 * @property {string[]} choices
 * @property {string[]} items
 * @property {string} help
 * @property {string[]} conflicts
 */

/** @typedef {{name: string, flags: Flag[]}} Grammar */
/** @typedef {{command: string, flag: string, usual: string, example: string, choices: string[], needs: string}} Common a row of `controls.rs` */
/** @typedef {{name: string, flag: string, value: string | null, companions: string[], largest: number | null}} BoardView */

/**
 * @typedef {object} Setup
 * @property {Record<string, string> & {values: [string, string][]}} words
 * @property {Record<string, string>} cellWords the viewer's
 * @property {[string, string][]} languages
 * @property {Grammar[]} grammars
 * @property {Common[]} common
 * @property {BoardView[]} views
 * @property {string[]} needWeights the flags that are refused on a board without weights
 * @property {string[]} needQueens those that are refused on an empty board
 * @property {[string, string][]} markTools each with its flag
 * @property {string[]} firstFigures
 * @property {number} mostBytes
 * @property {Listing} listing
 */

/** @typedef {{name: string, command: string, caption: string, input: string, table: string}} Figure */
/** @typedef {{manifest: string | null, version: string, figures: Figure[], first: Figure}} Listing */
/** @typedef {{message: string, hint?: string | null}} Problem */
/** @typedef {Record<string, string>} Stamps for each input, a text that changes when it does */
/** @typedef {{window: Span, x: number, y: number, cell: number}} Band a board or a part of one, in the picture's pixels */

/**
 * @typedef {object} PanelFacts
 * @property {number | null} number what a mark names it by, unless it is the only one of its figure
 * @property {number} part the place of its command in a sheet from 1, or 0 outside one
 * @property {number} marksBefore how many marks a sheet counts before those of that command
 * @property {[string, boolean][] | null} parts on a sheet, those of its own figure
 * @property {number} origin the number of the first row, as its command counts
 * @property {CellFacts} facts
 * @property {Band[]} bands
 */

/**
 * @typedef {object} Picture as `picture.rs` writes it
 * @property {string} image in Base64
 * @property {string} mediaType
 * @property {[number, number]} size
 * @property {string} ground the colour of its page
 * @property {string} description
 * @property {string} title
 * @property {{note?: string, warning?: string}[]} remarks
 * @property {Record<string, string | undefined>} sharedValues the manifest's flags that it took
 * @property {string[]} sharedWords
 * @property {string[]} neededFormats those without which the command is refused
 * @property {string[]} accents
 * @property {[string, boolean][]} parts
 * @property {number[]} numbers
 * @property {boolean} hasSteps
 * @property {boolean} isSeries
 * @property {number | null} panel the index of the one that it shows alone
 * @property {PanelFacts[]} panels
 * @property {unknown[]} shared
 * @property {string[]} grids
 * @property {boolean} isTooLarge
 */

/** @typedef {{stamps: Stamps, picture: Picture | null, problem: Problem | null}} Drawn */
/** @typedef {{version: string | null, problem: Problem | null, stamps: Stamps, scores: {best: number | null, bound: number | null} | null}} Poll */
/** @typedef {{text: string, kind: "board" | "placement" | "answer", size: number, queens: Cell[]}} Pasted */

export {};
