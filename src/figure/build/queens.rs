//! What an author can ask for in a figure of queens boards.

use std::sync::Arc;

use super::limits::MAX_RECORDS;
use super::steps::Steps;
use crate::figure::queens::{ArrayName, BoardLook, Search, SquareLabels};
use crate::input::Origin;
use crate::queens::{Board, By, Solver, Square, States, Values};
use crate::words::notation;

/// What a [`QueensFigure`] shows. Only the first two take several boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueensView {
    /// Each board's best placement.
    #[default]
    Best,
    /// Your own queens, judged: one set on every board, every set on one board, or a set for each.
    Placed(Vec<Vec<Square>>),
    /// This many of the best placements.
    Top(usize),
    /// Every placement.
    All,
    /// One placement of each symmetry class.
    Unique,
    /// A search, step by step.
    Steps(Search, Steps),
    /// The whole tree of backtracking, which may have up to 400 nodes.
    Tree {
        /// Branches that cannot beat the best so far are dropped.
        bound: bool,
    },
    /// That tree as it grows. Only the nodes up to the last step count against the limit.
    GrowingTree {
        /// Branches that cannot beat the best so far are dropped.
        bound: bool,
        /// The steps that are shown.
        steps: Steps,
    },
    /// The states of your own algorithm, step by step.
    States(States, Steps),
    /// Those states as a tree, which grows if there are steps. A state's parent is the latest
    /// earlier one with the same queens but one.
    TreeOfStates(States, Option<Steps>),
    /// The eight turns and mirror images of these queens, or else of the best placement.
    Symmetries(Option<Vec<Square>>),
}

/// Numbers to write on the squares in place of the weights. They are never summed or searched.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SquareValues {
    /// Your own.
    Table(Values),
    /// How many of the board's placements have a queen there. The board has at most 16 rows.
    Uses,
    /// The best score of a placement with a queen there. The board has at most 16 rows.
    Best,
    /// How many pairs would attack if the queen of its line moved there. The least are marked.
    Conflicts,
}

/// Builds a [`Figure`](crate::Figure) of queens boards.
///
/// ```
/// use kilim::queens::Board;
/// use kilim::{QueensFigure, QueensView};
///
/// let figure = QueensFigure::new([Board::random(8, 7)?]).view(QueensView::Top(3)).heat(true).build()?;
/// assert_eq!(figure.panel_count(), 3);
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct QueensFigure {
    pub(super) boards: Vec<Arc<Board>>,
    pub(super) view: QueensView,
    pub(super) solver: Solver,
    pub(super) look: BoardLook,
    pub(super) array: Option<ArrayName>,
    pub(super) by: By,
    pub(super) values: Option<SquareValues>,
    pub(super) value_name: Option<String>,
    pub(super) first_number: usize,
    pub(super) most: usize,
}

impl QueensFigure {
    /// One board, or a sheet of several.
    pub fn new(boards: impl IntoIterator<Item = Board>) -> Self {
        Self {
            boards: boards.into_iter().map(Arc::new).collect(),
            view: QueensView::default(),
            solver: Solver::new(),
            look: BoardLook::default(),
            array: None,
            by: By::Rows,
            values: None,
            value_name: None,
            first_number: 1,
            most: MAX_RECORDS,
        }
    }

    /// Sets what is shown.
    pub fn view(mut self, view: QueensView) -> Self {
        self.view = view;
        self
    }

    /// Sets the solver. The searches that are shown step by step seek the same end of the scores.
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// Shows the lines that the queens attack.
    pub fn attacks(mut self, attacks: bool) -> Self {
        self.look.attacks = attacks;
        self
    }

    /// Shades the squares by their values, or else by weight.
    pub fn heat(mut self, heat: bool) -> Self {
        self.look.heat = heat;
        self
    }

    /// Shades them on a scale with these ends.
    pub fn heat_between(mut self, low: f64, high: f64) -> Self {
        self.look.heat_range = Some((low, high));
        self.heat(true)
    }

    /// Writes values on the squares. With your own or with the uses, a board without weights gets
    /// no queens unless the view places some.
    ///
    /// ```
    /// use kilim::queens::Board;
    /// use kilim::{QueensFigure, SquareValues};
    ///
    /// let map = QueensFigure::new([Board::plain(8)?]).values(SquareValues::Uses).heat(true);
    /// kilim::write(&map.build()?, kilim::Format::Svg, Vec::new())?;
    /// # Ok::<(), kilim::Error>(())
    /// ```
    pub fn values(mut self, values: SquareValues) -> Self {
        self.values = Some(values);
        self
    }

    /// Sets what the legend calls the values. In the name, `$…$` is TeX mathematics.
    pub fn value_name(mut self, name: &str) -> Self {
        self.value_name = Some(notation(name));
        self
    }

    /// Sets the lines that the searches fill, and that the array, the masks and the conflicts follow.
    pub fn by(mut self, by: By) -> Self {
        self.by = by;
        self
    }

    /// Makes a step of each attacked square that backtracking tries.
    pub fn rejected(mut self, rejected: bool) -> Self {
        self.look.rejected = rejected;
        self
    }

    /// Shows the bit masks of the next row, wherever a row is still empty.
    pub fn masks(mut self, masks: bool) -> Self {
        self.look.masks = masks;
        self
    }

    /// Sets the numbers in the squares.
    pub fn labels(mut self, labels: SquareLabels) -> Self {
        self.look.labels = labels;
        self
    }

    /// Adds a constant to the numbers of the diagonals, as an array's index has one.
    pub fn label_constant(mut self, constant: i32) -> Self {
        self.look.label_constant = constant.into();
        self
    }

    /// Writes each row's queen beside it as `name[row] = column`, with both counted from `origin`.
    ///
    /// In the name, `$…$` is TeX mathematics. A tree has no room for the array.
    pub fn array(mut self, name: &str, origin: Origin) -> Self {
        self.array = Some(ArrayName { name: notation(name).replace('\n', " "), origin });
        self
    }

    /// Numbers the boards, or the sets of queens, from this one instead of 1.
    pub(crate) fn numbered_from(mut self, first: usize) -> Self {
        self.first_number = first.min(usize::MAX / 2);
        self
    }

    /// Refuses a view of more panels than this, as soon as that shows. The most is 100,000.
    pub(crate) fn at_most(mut self, panels: usize) -> Self {
        self.most = panels.min(MAX_RECORDS);
        self
    }

    pub(super) fn has_values_in_states(&self) -> bool {
        matches!(&self.view, QueensView::States(states, _) if states.has_values())
    }
}
