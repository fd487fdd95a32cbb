//! What a page needs from a puzzle's drawing.

use std::io;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::axes::Axes;
use super::block::Block;
use super::context::DrawContext;
use super::findings::FindingList;
use super::heading::Heading;
use super::inspection::Inspection;
use super::legend::Key;
use super::terminal::Terminal;
use crate::carpet::{Cell, Half};
use crate::error::{Error, ErrorKind};
use crate::figure::geometry::{Region, Window};
use crate::scene::{Item, Rect};
use crate::words::{CellNames, Coords, Label, Phrase, Words};

/// One board with its words. Boards are drawn in board units, and the rest in page units.
///
/// The traits that it builds on each serve one kind of caller. These methods serve the layout.
pub(crate) trait Panel: Described + Markable + Footed + Send + Sync {
    /// The rows and columns that it shows.
    fn axes(&self) -> Axes;
    fn size_hints(&self) -> SizeHints;
    fn board(&self, context: &DrawContext<'_>, overlay: &Overlay) -> Vec<Item>;

    fn window(&self) -> Window {
        self.axes().window
    }

    fn surface(&self) -> Surface {
        Surface::Carpet
    }

    /// The signs that appear. Only drawing the board tells the author what had to be left out, so
    /// callers pass a context without a log.
    fn legend(&self, _: &DrawContext<'_>) -> Vec<Key> {
        Vec::new()
    }

    /// What lies over the board and over an author's marks, clear of these texts of theirs.
    fn badges(&self, _: &DrawContext<'_>, _: &Overlay, _texts: Vec<Rect>) -> Vec<Item> {
        Vec::new()
    }

    /// The same picture in a larger window, if it chose its window itself.
    fn widened(&self, _: Window) -> Option<Arc<dyn Panel>> {
        None
    }

    /// The whole picture, if this one leaves some of it out as an exercise.
    fn answer(&self) -> Option<Arc<dyn Panel>> {
        None
    }

    /// What an animation shows just before this step, such as the empty board before the first.
    fn lead_in(&self, _is_first: bool) -> Vec<Arc<dyn Panel>> {
        Vec::new()
    }

    /// An animation shows all steps of one act before any of the next.
    fn act(&self) -> usize {
        0
    }

    /// An animation ends on the last step that beats all before it, and otherwise on its last.
    fn is_best_so_far(&self) -> bool {
        false
    }

    /// The clean figure for an animation that ends on this step, unless the step is that already.
    fn finished(&self) -> Option<Arc<dyn Panel>> {
        None
    }

    fn pause(&self) -> Pause {
        Pause::None
    }

    /// The same picture in another form, which may suit a page that this one does not.
    fn next_form(&self) -> Option<Arc<dyn Panel>> {
        None
    }
}

/// Why an animation lingers on a step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pause {
    None,
    DeadEnd,
    Solution,
}

/// What a panel's grid is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surface {
    Carpet,
    /// Its cells are squares, which have chess names.
    Board,
    /// Its grid only spaces the nodes, to one of which each mark belongs.
    Tree,
}

/// A panel in words, at no size: for headings, descriptions, the terminal and the viewer.
pub(crate) trait Described {
    /// The words above the panel when it is alone on a page.
    fn heading(&self) -> Heading;
    /// The shorter words above it on a sheet.
    fn caption(&self) -> Heading;
    /// What the picture shows beyond its heading, for those who cannot see it.
    fn describe(&self) -> String;
    fn text(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()>;
    fn inspection(&self) -> Inspection;

    fn findings(&self) -> FindingList {
        FindingList::default()
    }
}

/// What an author's marks must know of a panel.
pub(crate) trait Markable {
    /// The squares that the node of a step shows, where they lie in the tree.
    fn node(&self, _step: usize) -> Option<Axes> {
        None
    }

    /// The cells of all odd or all even snakes, if they are one block.
    fn half(&self, _: Half) -> Option<Window> {
        None
    }

    /// A snake's cells from its head. The error is the number of snakes; a board has none.
    fn snake(&self, _number: usize) -> Result<Vec<Cell>, usize> {
        Err(0)
    }

    /// What a mark must spare in those of these cells that are not empty.
    fn occupants(&self, _: &DrawContext<'_>, _: &FxHashSet<Cell>) -> FxHashMap<Cell, Occupant> {
        FxHashMap::default()
    }

    /// Whether its own drawing gives an accent's colour a meaning.
    fn uses_accent(&self, _accent: usize) -> bool {
        false
    }

    /// Whether enough of the ground is bare for a tint to show.
    fn shows_tints(&self, _: &DrawContext<'_>) -> bool {
        true
    }
}

/// What stands beside a board and under it, from the top down. A panel need have none of it.
pub(crate) trait Footed {
    /// `width` is the room under the columns.
    fn along_grid(&self, _: &DrawContext<'_>, _width: f64) -> AlongGrid {
        AlongGrid::default()
    }

    /// The key to its shading, after a text that is the same only for the same scale.
    fn heat_scale(&self, _: &DrawContext<'_>, _width: f64) -> Option<(String, Block)> {
        None
    }

    /// A panel without a table suits any form.
    fn fits_table(&self, _: &DrawContext<'_>, _: FooterArea, _: TableForm) -> bool {
        true
    }

    fn footer(&self, _: &DrawContext<'_>, _: FooterArea, _: TableForm) -> Footer {
        Footer::default()
    }

    /// The footer as a narrow column that can stand beside the board instead, if it has such a form.
    fn upright_footer(&self, _: &DrawContext<'_>) -> Block {
        Block::default()
    }
}

/// The author's choices that a panel is made for.
#[derive(Clone, Copy)]
pub(crate) struct PanelOptions {
    pub words: &'static dyn Words,
    pub coords: Option<Coords>,
    pub crop: Option<Window>,
    /// A classic carpet makes this its crop.
    pub half: Option<Half>,
    /// The theme has no hues.
    pub grey: bool,
    pub bare: bool,
    /// The reader can zoom, so a large wrong answer is not cut down to its first fault.
    pub zooms: bool,
    /// It is a step of an animation, whose motion shows what is new.
    pub moves: bool,
}

impl PanelOptions {
    /// The axes of a grid whose puzzle names its cells the `usual` way.
    pub fn axes(self, grid: Window, usual: Coords, columns_below: bool) -> Result<Axes, Error> {
        if self.half.is_some() {
            let message = "only a right carpet of the classic pattern, from N = 2, has two halves";
            return Err(Error::of(ErrorKind::Crop, message).with_hint("give rows and columns"));
        }
        let window = self.crop.unwrap_or(grid);
        if window.within(grid) != window || (self.crop.is_some() && window.is_empty()) {
            let Window { rows, columns, .. } = grid;
            let message = format!("the crop reaches off the {rows} × {columns} grid");
            let hint = format!("counting from 1, stay within 1:{rows},1:{columns}");
            return Err(Error::of(ErrorKind::Crop, message).with_hint(hint));
        }
        let names = CellNames::chosen(self.coords, usual, grid.bottom());
        let labelled = self.coords != Some(Coords::None) && !grid.is_empty();
        Ok(Axes { names, grid, window, columns_below, labelled })
    }

    /// Names the rows and columns in view, when they are only a part of the grid.
    pub fn part(self, Axes { names, grid, window, .. }: Axes) -> String {
        let shown = window.within(grid);
        if shown == grid || shown.is_empty() {
            return String::new();
        }
        let columns = [shown.left, shown.right()].map(|column| names.column(column));
        let rows = names.row_span(shown.top, shown.bottom());
        self.words.say(Phrase::Window { rows: &rows, columns: &columns })
    }

    /// A heading whose subtitle goes on with more sentences.
    pub fn extended(self, heading: Heading, more: impl IntoIterator<Item = String>) -> Heading {
        let more: Vec<_> = more.into_iter().filter(|sentence| !sentence.is_empty()).collect();
        if more.is_empty() {
            return heading;
        }
        let subtitle = self.words.sentences([heading.subtitle].into_iter().chain(more));
        Heading { subtitle, ..heading }
    }
}

/// What a panel asks of the page's sizes.
#[derive(Clone, Copy)]
pub(crate) struct SizeHints {
    /// The width in page units at which its heading and footer read well.
    pub width: f64,
    /// The cell size in pixels when there is room for any.
    pub natural_cell: f64,
    /// The cell size below which a page would rather grow than shrink.
    pub smallest_cell: f64,
    /// The finished cell size at which it keeps all its detail, in the usual proportions.
    pub detailed_cell: f64,
    /// The finished cell size at which it still keeps its numbers.
    pub numbered_cell: f64,
    /// How many cells are drawn one by one, each of which takes memory.
    pub separate_cells: u64,
    /// A long, thin board may be cut into bands that stand under each other.
    pub folds: bool,
    /// Its footer lines up with the board, and so never stands beside it.
    pub has_table: bool,
}

impl SizeHints {
    pub const USUAL: Self = Self {
        width: 280.0,
        natural_cell: 64.0,
        smallest_cell: 1.0,
        detailed_cell: 20.0,
        numbered_cell: 0.0,
        separate_cells: 0,
        folds: false,
        has_table: false,
    };
}

/// The words that keep to a board's rows and columns, even in a thumbnail.
#[derive(Default)]
pub(crate) struct AlongGrid {
    /// From the board's top right corner.
    pub beside: Block,
    /// From the board's left edge, with labels that need a `gutter` left of that.
    pub under: Block,
    pub gutter: f64,
}

/// The space under a board, in page units.
#[derive(Clone, Copy, Default)]
pub(crate) struct FooterArea {
    pub width: f64,
    /// Where the board starts.
    pub left: f64,
    pub cell: f64,
    /// Other panels stand beside it, so the footer must keep to its own board.
    pub crowded: bool,
    /// The board is cut into bands.
    pub folded: bool,
    pub braced: Option<Braced>,
}

/// An author's braces under a board, in page units from its bottom left corner.
#[derive(Clone, Copy)]
pub(crate) struct Braced {
    /// From the start of the first to the end of the last.
    pub span: (f64, f64),
    /// The room that they take with their texts.
    pub taken: Rect,
}

/// How the table under a carpet is arranged.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum TableForm {
    /// Each parity under its half of a classic carpet.
    Halves,
    OneRow,
    RowForEachParity,
    #[default]
    None,
}

impl TableForm {
    /// The best form that fits.
    pub fn best(fits: impl Fn(Self) -> bool) -> Self {
        let forms = [Self::Halves, Self::OneRow, Self::RowForEachParity];
        forms.into_iter().find(|&form| fits(form)).unwrap_or(Self::None)
    }
}

#[derive(Default)]
pub(crate) struct Footer {
    pub block: Block,
    pub note: Option<Note>,
}

/// The small print that a panel asks for. A sheet has one for all: the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Note {
    Totals {
        n: usize,
        turns: usize,
    },
    OneSnake,
    ShortSnakes,
    Rule,
    Exempt,
    Explanation(Label),
    /// An explanation, on a sheet where another panel's table has stars that need theirs.
    ExplanationAndStars(Label),
}

impl Note {
    /// A note that holds for the panels of both.
    pub fn with(self, other: Note) -> Note {
        match (self.min(other), self.max(other)) {
            _ if self == other => self,
            (_, Note::Totals { .. }) => Note::Rule,
            (Note::OneSnake | Note::ShortSnakes, Note::Rule) => Note::Exempt,
            (lesser, Note::Explanation(label)) if lesser.explains_stars() => {
                Note::ExplanationAndStars(label)
            }
            (_, greater) => greater,
        }
    }

    fn explains_stars(self) -> bool {
        matches!(self, Note::OneSnake | Note::ShortSnakes | Note::Exempt)
    }

    pub fn text(self, words: &dyn Words) -> String {
        let label = match self {
            Note::Totals { n, turns } => return words.say(Phrase::TotalsNote { n, turns }),
            Note::OneSnake => Label::OneSnakeNote,
            Note::ShortSnakes => Label::ShortSnakesNote,
            Note::Rule => Label::RuleNote,
            Note::Exempt => Label::ExemptNote,
            Note::Explanation(label) => label,
            Note::ExplanationAndStars(label) => {
                return [label, Label::ShortSnakesNote].map(|line| words.label(line)).join("\n");
            }
        };
        words.label(label).into()
    }
}

/// What stands in a cell, in board units.
#[derive(Clone, Copy)]
pub(crate) enum Occupant {
    /// A number of this width that can move to a corner, where it has the other width.
    Number { width: f64, in_corner: Option<f64> },
    /// A piece that reaches this far from the centre, and may leave a corner free.
    Piece { reach: f64, free_corner: Option<(f64, f64)> },
}

/// What an author's marks change in the board's own drawing.
#[derive(Clone, Default)]
pub(crate) struct Overlay {
    /// Regions with their accents, the topmost last.
    pub tints: Vec<(Arc<Region>, usize)>,
    /// The corners, as signs of x and y, that numbers move to.
    pub moved: FxHashMap<Cell, (f64, f64)>,
}

impl Overlay {
    /// The size of a number in a corner, unless that is too small to read.
    pub const CORNER_TEXT: f64 = 23.0;
    /// The largest that it may grow to stay legible.
    pub const LARGEST_CORNER_TEXT: f64 = 27.0;

    pub fn tint(&self, cell: Cell) -> Option<usize> {
        self.tints.iter().rfind(|(region, _)| region.contains(cell)).map(|&(_, accent)| accent)
    }

    pub fn corner_text(context: &DrawContext<'_>) -> Option<f64> {
        Some(Self::CORNER_TEXT.max(context.smallest_text()))
            .filter(|&size| size <= Self::LARGEST_CORNER_TEXT)
    }

    /// The box of a text of this width in a corner of the cell around `centre`.
    pub fn corner_box((x, y): (f64, f64), (right, down): (f64, f64), width: f64) -> Rect {
        Rect::from_center_size((x + right * (41.0 - width / 2.0), y + down * 33.0), (width, 20.0))
    }
}
