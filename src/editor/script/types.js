// The shapes of the data that the page and the server send each other. This file holds no code.

/** @import { CellFacts, Span } from "../../export/viewer/script/types.js" */

/**
 * @typedef {object} Flag as `controls.rs` writes it
 * @property {string} name
 * @property {string} label
 * @property {"nothing" | "value" | "optionalValue"} takes
 * @property {boolean} repeats
 * @property {string} valueName
 * @property {string[]} choices
 * @property {string} help
 * @property {boolean} isOfSheet whether a sheet has it for all of its figures
 */

/** @typedef {{command: string, flag: string, usual: string, example: string, choices: string[], views: string[]}} Common a control in sight */

/**
 * @typedef {object} Setup
 * @property {Record<string, string> & {values: [string, string][]}} words
 * @property {Record<string, string>} cellWords the viewer's
 * @property {[string, string][]} languages
 * @property {Record<string, Flag[]>} flags those of each command
 * @property {Common[]} common
 * @property {string[]} views
 * @property {string[]} markTools
 * @property {number} mostBytes
 */

/** @typedef {{figure: number, member: number, panel: number | null, format: string | null}} Focus what this page looks at */
/** @typedef {{kind: string} & Record<string, unknown>} Action one of those in `actions.rs` */
/** @typedef {{name: string, isOneStep: boolean}} Run changes by one control in a row */
/** @typedef {{message: string, hint?: string | null}} Problem */
/** @typedef {{tool: string, panel: string, place: string, accent: string, text: string}} Mark */

/**
 * @typedef {object} Member a whole command, or a sheet's own flags, or one of its figures
 * @property {string} name
 * @property {Record<string, string[] | undefined>} values
 * @property {Mark[]} marks
 * @property {string} view
 * @property {number[]} inputs which of the figure's it reads
 */

/** @typedef {{id: number, name: string, stamp: string}} Listed `stamp` changes when its picture may */
/** @typedef {{figure: number, name: string, key: string, mine: string | null, theirs: string | null}} Conflict */

/**
 * @typedef {object} State as `state.rs` writes it
 * @property {number} revision
 * @property {string | null} manifest
 * @property {boolean} isSaved
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {Listed[]} figures
 * @property {Conflict[]} conflicts
 * @property {Problem | null} trouble what is wrong with the manifest on disk
 * @property {string} caption this and the rest are of the figure on show
 * @property {string[]} inputs
 * @property {string} line
 * @property {Member[]} members
 */

/** @typedef {{done: number, total: number, problems: Problem[] | null}} Build it has `problems` once it has ended */
/** @typedef {{dropped: string[], refusal: Problem | null, otherReadings: string[], mark: number | null}} Outcome */
/** @typedef {Outcome & {state: State, focus: Focus, build: Build | null}} Acted */
/** @typedef {{state: State | null, build: Build | null, scores: {best: number | null, bound: number | null} | null}} Poll */
/** @typedef {{window: Span, x: number, y: number, cell: number}} Band a board or a part of one, in the picture's pixels */

/**
 * @typedef {object} PanelFacts
 * @property {number | null} number what a mark names it by, unless it is the only one of its figure
 * @property {number} member the place of its command in a sheet from 1, or 0 outside one
 * @property {number} marksBefore how many marks a sheet counts before those of that command
 * @property {[string, boolean][]} parts on a sheet, those that its figure can have, each with whether it shows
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
 * @property {string} line the command that gives it, for a shell
 * @property {string} stem the name of its download
 * @property {string[]} accents
 * @property {[string, boolean][]} parts
 * @property {number[]} numbers
 * @property {boolean} hasSteps
 * @property {boolean} isSeries
 * @property {boolean} moves
 * @property {PanelFacts[]} panels
 * @property {unknown[]} shared
 * @property {string[]} grids
 * @property {boolean} isTooLarge
 */

export {};
