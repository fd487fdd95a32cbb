// The shapes of the data that `data.rs`, `facts.rs` and `display_list.rs` write. This file holds no code.

/** @typedef {[number, number, number, number]} Box left, top, right and bottom */
/** @typedef {[number, number, number, number]} Span the first row and column, then the last */
/** @typedef {[number, number]} Cell row and column, from 1 at the top left */
/** @typedef {[number, number]} Point x and y */
/** @typedef {[number, number, number]} Transform a shift in x and y after a scaling */
/** @typedef {[string | null, [string, number, boolean] | null]} Paint a fill, and a stroke with its width and whether it is round */

/** @typedef {["shape", number, number]} ShapeNode a path and a paint */
/** @typedef {["symbols", number, number, Transform]} SymbolsNode a set and a paint */
/** @typedef {["group", Transform, Box | null, number[]]} GroupNode a clip and the children */
/** @typedef {["mosaic", [number, number], number, number, number[]]} MosaicNode columns and rows, the pitch, a grid of kinds, and each kind's node */
/** @typedef {ShapeNode | SymbolsNode | GroupNode | MosaicNode} DrawNode */

/**
 * @typedef {object} DisplayList
 * @property {[string, Box][]} paths SVG path data
 * @property {Paint[]} paints
 * @property {[[number, number, number][], Box][]} sets paths with their offsets
 * @property {DrawNode[]} nodes
 * @property {string[]} grids 16-bit numbers as zlib in Base64
 */

/**
 * @typedef {object} Level a board as it looks from one cell size up, in hundredths of a cell
 * @property {number} cell
 * @property {number} node
 * @property {number} badges the node of the lettered badges alone
 * @property {Box} bounds with all that stands around it
 */

/**
 * @typedef {object} Look
 * @property {Level[]} levels
 * @property {[number, number, number]} aside a node with its width and height in pixels
 */

/**
 * @typedef {object} Fault
 * @property {string | null} letter
 * @property {string} label
 * @property {string} sentence
 * @property {string} lines
 * @property {Cell[]} cells
 */

/**
 * @typedef {object} MarkFacts
 * @property {number} index its place among the figure's marks
 * @property {number | null} accent from 1
 * @property {string} sentence
 * @property {string | null} notation the sentence with its formulas marked, if it has any
 * @property {Span[]} runs its cells
 * @property {Span} needs the rows and columns that a crop must keep
 * @property {Span[][]} needsPartOf places of each of which a crop must keep a cell
 */

/**
 * @typedef {object} Inset the board at a tree's node, or its one named square
 * @property {number} step
 * @property {Box} area in hundredths of a cell
 * @property {Span} window
 * @property {Cell[]} queens
 * @property {string} ending how its branch ends there
 */

/**
 * @typedef {object} CellFacts its plain numbers index `shared`, and `owners` indexes the grids
 * @property {Span} window
 * @property {Span | null} grid
 * @property {{labelled: boolean, columnsBelow: boolean, window: Span, rows: number, columns: number, cell: string}} axes
 * @property {number | null} owners
 * @property {number} snakes
 * @property {[Cell, string][] | null} queens
 * @property {number} weights
 * @property {number} values
 * @property {string} valuesName
 * @property {number} blocked
 * @property {Fault[]} faults
 * @property {number[]} marks
 * @property {number[]} insets
 */

/** @typedef {{shared: unknown[], words: Record<string, string>, formulas?: Record<string, HeadingPart[]>}} Tables what the facts of all panels draw on */

/**
 * @typedef {object} PanelPicture
 * @property {number} number
 * @property {string} title
 * @property {string} alarm
 * @property {HeadingPart[]} titleParts the title after its alarm
 * @property {HeadingPart[]} subtitleParts
 * @property {HeadingPart[]} nameParts what names it among several, where the title is that of all
 * @property {string} description
 * @property {number} turns in `shared`, the first turns of each snake
 * @property {Span} uncropped what a still figure shows without a crop
 * @property {Look[]} looks
 * @property {string[]} hints
 */

/** @typedef {PanelPicture & CellFacts} Panel */

/**
 * @typedef {object} StillCommand
 * @property {string} start
 * @property {string} panel
 * @property {string[]} marks
 * @property {string} crop
 * @property {string} end
 * @property {number} origin
 * @property {string[][]} accentedMarks
 * @property {string} leftOut
 * @property {boolean} drawsEach
 * @property {Record<number, StillCommand | undefined>} ownPanels
 * @property {StillCommand | null} node
 * @property {string} piped
 * @property {boolean} lacksInput
 */

/**
 * @typedef {object} Data
 * @property {DisplayList} list
 * @property {unknown[]} shared
 * @property {Panel[]} panels
 * @property {Record<string, HeadingPart[]>} formulas by their marked sources
 * @property {boolean} steps
 * @property {number} start
 * @property {number} delay
 * @property {Record<string, string>} words
 * @property {StillCommand | null} command
 * @property {{svg: string, cues: [number, number, number][]} | null} motion the moving board, and each step with the start and end of its moves
 */

export {};

/**
 * Words, or a formula's outline with its box, in thousandths of an em from the start of its baseline.
 * @typedef {string | {source: string, path: string, bounds: [number, number, number, number]}} HeadingPart
 */
