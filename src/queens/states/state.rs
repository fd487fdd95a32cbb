//! One moment of an algorithm. Steps, trees, animations and the viewer show nothing else.

use std::sync::Arc;

use crate::queens::{By, Square, Values};

/// The board at one step, with what changed since the step before.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    /// From 1.
    pub number: usize,
    /// In the order of their lines. In backtracking, the last is the new one.
    pub queens: Vec<Square>,
    pub outcome: Outcome,
    /// The queens that the step before lacks, in the same order.
    pub added: Vec<Square>,
    /// The queens of the step before that are gone, in the same order.
    pub taken_back: Vec<Square>,
    /// The placements that a built-in search has found so far, this one included.
    pub solutions: usize,
    /// The best that the sum can still become, in a search with a bound.
    pub bound: Option<i64>,
    /// The best score so far, this one included, in a search that keeps it.
    pub best: Option<i64>,
    /// Whether this placement is the new best.
    pub improves: bool,
    /// The user's words, as they were typed.
    pub caption: Option<String>,
    pub values: Option<Arc<Values>>,
}

impl State {
    /// The empty board.
    pub const START: Self = Self {
        number: 0,
        queens: Vec::new(),
        outcome: Outcome::Open,
        added: Vec::new(),
        taken_back: Vec::new(),
        solutions: 0,
        bound: None,
        best: None,
        improves: false,
        caption: None,
        values: None,
    };

    /// A state of the board that was turned to have its lines as rows, on the real board.
    pub fn turned_back(mut self, by: By, size: usize) -> Self {
        let squares = self.queens.iter_mut().chain(&mut self.added).chain(&mut self.taken_back);
        squares.for_each(|square| *square = by.square(*square, size));
        self
    }

    /// The queens that stay: all but one that is only tried.
    pub fn standing(&self) -> &[Square] {
        let tried = usize::from(self.outcome == Outcome::Rejected);
        &self.queens[..self.queens.len() - tried]
    }
}

/// Where a step leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The next line has a free square.
    Open,
    /// The next line has none, or the permutation is no placement.
    DeadEnd,
    /// Its bound cannot beat the best so far.
    Pruned,
    /// The last queen is attacked, and does not stay.
    Rejected,
    /// Every line has its queen, and none attacks another.
    Solved,
}
