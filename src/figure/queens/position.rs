//! A board with queens on it, why they stand there, and what follows from it.

use std::collections::HashSet;
use std::sync::Arc;

use super::look::{BoardLook, Search, SquareLabels};
use crate::figure::panel::Axes;
use crate::input::Origin;
use crate::queens::{
    Board, Clash, Masks, Outcome, SearchStep, Solution, Square, Verdict, clashes, first_attack,
    lines_through,
};
use crate::words::Words;

/// Why these queens stand on a board.
pub(crate) enum Situation {
    Solved(Solution),
    /// The user's own queens; a whole, peaceful placement comes with the best for comparison.
    Placed {
        queens: Vec<Square>,
        best: Option<Arc<Solution>>,
        number: Option<usize>,
    },
    Ranked {
        rank: usize,
        solution: Solution,
        best: i64,
    },
    /// One of all placements, or the first of a class of this many symmetric ones.
    Listed {
        number: usize,
        of: usize,
        queens: Vec<Square>,
        orbit: Option<usize>,
    },
    Step {
        step: SearchStep,
        search: Search,
    },
    /// A step as a node of a tree, which shows less.
    Node(SearchStep),
    Judged(Arc<Verdict>),
    /// Queens that give a verdict's wrong score.
    Suspect(Arc<Verdict>),
}

impl Situation {
    pub fn queens(&self) -> &[Square] {
        match self {
            Situation::Solved(solution) | Situation::Ranked { solution, .. } => solution.queens(),
            Situation::Placed { queens, .. } | Situation::Listed { queens, .. } => queens,
            Situation::Step { step, .. } | Situation::Node(step) => &step.queens,
            Situation::Judged(verdict) => verdict.best().map_or(&[], Solution::queens),
            Situation::Suspect(verdict) => verdict.suspect().unwrap_or_default(),
        }
    }

    /// Whether a search was stopped before it proved these queens' score or rank.
    pub(super) fn is_unproven(&self) -> bool {
        match self {
            Situation::Solved(solution) | Situation::Ranked { solution, .. } => {
                !solution.is_decided()
            }
            Situation::Judged(verdict) => verdict.best().is_some_and(|best| !best.is_decided()),
            _ => false,
        }
    }

    /// The step of a search that fills the rows one by one.
    pub(super) fn backtracking(&self) -> Option<&SearchStep> {
        match self {
            Situation::Step { search: Search::Permutations, .. } => None,
            Situation::Step { step, .. } | Situation::Node(step) => Some(step),
            _ => None,
        }
    }
}

/// What is wrong with some queens.
pub(super) enum Offence {
    Attack(Clash),
    OnBlockedSquare(Square),
}

impl Offence {
    pub fn queens(&self) -> &[Square] {
        match self {
            Self::Attack(clash) => &clash.queens,
            Self::OnBlockedSquare(queen) => std::slice::from_ref(queen),
        }
    }
}

/// What a program calls its array of columns, and how it counts.
#[derive(Clone, Debug)]
pub(crate) struct ArrayName {
    pub name: String,
    pub origin: Origin,
}

/// A board with what all its panels share.
pub(crate) struct ShownBoard {
    pub board: Arc<Board>,
    /// The board's number among several.
    pub case: Option<usize>,
    /// The least and the greatest weight.
    pub(super) weights: Option<(i64, i64)>,
    pub(super) has_blocks: bool,
    pub(super) array: Option<ArrayName>,
}

impl ShownBoard {
    pub fn new(board: Arc<Board>, case: Option<usize>) -> Arc<Self> {
        Self::with_array(board, case, None)
    }

    pub fn with_array(
        board: Arc<Board>,
        case: Option<usize>,
        array: Option<ArrayName>,
    ) -> Arc<Self> {
        let weights = board.squares().map_while(|square| board.weight(square));
        let weights =
            weights.map(|weight| (weight, weight)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        Arc::new(Self { has_blocks: board.has_blocks(), board, case, weights, array })
    }
}

pub(super) struct Position {
    pub shown: Arc<ShownBoard>,
    pub situation: Arc<Situation>,
    pub look: BoardLook,
    pub axes: Axes,
    pub words: &'static dyn Words,
}

impl Position {
    pub fn board(&self) -> &Board {
        &self.shown.board
    }

    pub fn queens(&self) -> &[Square] {
        self.situation.queens()
    }

    /// The queens, and in a search the fixed ones whose rows are still to come.
    pub fn pieces(&self) -> Vec<Square> {
        let fixed =
            if self.situation.backtracking().is_some() { self.board().fixed() } else { &[] };
        self.queens()
            .iter()
            .chain(fixed.iter().filter(|queen| queen.0 > self.queens().len()))
            .copied()
            .collect()
    }

    pub fn name(&self, square: Square) -> String {
        self.words.square(square, self.axes.names)
    }

    pub fn row_name(&self, row: usize) -> String {
        self.axes.names.row(row as i64)
    }

    pub fn in_view(&self, (row, column): Square) -> bool {
        self.axes.window.contains((row as i64, column as i64))
    }

    pub fn squares_in_view(&self) -> impl Iterator<Item = Square> + use<> {
        self.axes.window.cells().map(|(row, column)| (row as usize, column as usize))
    }

    pub fn centre(&self, (row, column): Square) -> (f64, f64) {
        self.axes.window.centre((row as i64, column as i64))
    }

    /// The number that a square shows.
    pub fn number(&self, square: Square) -> Option<i64> {
        let names = self.axes.names;
        let row = names.row_number(square.0 as i64);
        let column = names.column_number(square.1 as i64);
        match self.look.labels {
            SquareLabels::Weights => self.board().weight(square),
            SquareLabels::RowPlusColumn => Some(row + column),
            SquareLabels::RowMinusColumn => Some(row - column),
        }
    }

    /// The least and the greatest number that a square shows.
    pub fn number_range(&self) -> Option<(i64, i64)> {
        if self.look.labels == SquareLabels::Weights {
            return self.shown.weights;
        }
        let last = self.board().size();
        let corners =
            [(1, 1), (1, last), (last, 1), (last, last)].map(|corner| self.number(corner));
        corners.into_iter().min()?.zip(corners.into_iter().max()?)
    }

    /// The characters in the longest of those numbers.
    pub fn number_length(&self) -> usize {
        self.number_range()
            .map_or(0, |(low, high)| low.to_string().len().max(high.to_string().len()))
    }

    /// The attacks that the picture points out.
    pub fn clashes(&self) -> Vec<Clash> {
        match &*self.situation {
            Situation::Placed { queens, .. } => clashes(queens),
            Situation::Suspect(_) => clashes(self.queens()),
            Situation::Step { step, search: Search::Permutations } => {
                Vec::from_iter(first_attack(&step.queens))
            }
            _ => Vec::new(),
        }
    }

    /// Those of the user's queens that stand on blocked squares.
    pub fn trespassers(&self) -> Vec<Square> {
        if !matches!(*self.situation, Situation::Placed { .. }) {
            return Vec::new();
        }
        self.queens().iter().copied().filter(|&queen| self.board().is_blocked(queen)).collect()
    }

    pub fn masks(&self) -> Option<Masks> {
        self.look.masks.then(|| Masks::of_next_row(self.board(), self.queens()))?
    }

    /// The rows whose attacked squares are pointed out: in a search, the open ones.
    fn threatened_rows(&self) -> Option<(usize, usize)> {
        let next = self.queens().len() + 1;
        let last = self.board().size();
        match (&*self.situation, self.situation.backtracking()) {
            _ if self.look.attacks => Some((1, last)),
            (Situation::Node(_), _) => self.dead_row().map(|row| (row, row)),
            // The masks say more, and a tint would drown their lines.
            (_, Some(_)) if !self.look.masks && next <= last => Some((next, last)),
            _ => None,
        }
    }

    pub fn shows_threats(&self) -> bool {
        self.threatened_rows().is_some()
    }

    /// Tells the attacked squares that the picture points out.
    pub fn threats(&self) -> impl Fn(Square) -> bool + use<> {
        let rows = self.threatened_rows();
        let waiting =
            if self.situation.backtracking().is_some() { self.board().fixed() } else { &[] };
        let attackers = self.queens().iter().chain(waiting).filter(|_| rows.is_some());
        let lines: HashSet<_> = attackers.flat_map(|&queen| lines_through(queen)).collect();
        let waiting = waiting.to_vec();
        move |square| {
            rows.is_some_and(|(first, last)| (first..=last).contains(&square.0))
                && !waiting.contains(&square)
                && lines_through(square).iter().any(|line| lines.contains(line))
        }
    }

    /// The squares that several queens leave free, when the figure is about their attacks.
    pub fn free_squares(&self) -> Option<Vec<Square>> {
        let several = (2..self.board().size()).contains(&self.queens().len());
        (self.look.attacks && several).then(|| {
            let threats = self.threats();
            self.board()
                .squares()
                .filter(|at| {
                    !threats(*at)
                        && !self.board().is_blocked(*at)
                        && !self.board().fixed().contains(at)
                })
                .collect()
        })
    }

    /// The row that a dead end leaves without a free square.
    pub fn dead_row(&self) -> Option<usize> {
        let step = self.situation.backtracking().filter(|step| step.outcome == Outcome::DeadEnd)?;
        Some(step.queens.len() + 1)
    }

    /// The queen that stands out, unless all do.
    pub fn newest(&self) -> Option<Square> {
        self.situation
            .backtracking()
            .filter(|step| step.outcome != Outcome::Solved)?
            .queens
            .last()
            .copied()
    }

    pub fn taken_back(&self) -> &[Square] {
        match &*self.situation {
            Situation::Step { step, .. } => &step.taken_back,
            _ => &[],
        }
    }
}
