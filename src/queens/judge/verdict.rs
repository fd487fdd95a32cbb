//! What the judge finds for each board, as data. The sentences are in `words`.

use std::sync::Arc;

use crate::input::NumberError;
use crate::memo::Memo;
use crate::queens::attacks::Direction;
use crate::queens::board::{Board, Square};
use crate::queens::by::By;
use crate::queens::solution::Solution;

/// The rule that a [`Fault`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The score is not the best.
    Score,
    /// The output ends before this board's score.
    Missing,
    /// Output follows the last score.
    Extra,
    /// Text stands where a score must.
    Syntax,
    /// The score is right, but not laid out as the judge demands.
    Presentation,
}

impl FaultKind {
    /// The name in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Missing => "missing",
            Self::Extra => "extra",
            Self::Syntax => "syntax",
            Self::Presentation => "presentation",
        }
    }
}

/// The facts of one fault. Texts are safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Wrong {
        best: i64,
        claimed: i64,
        /// How many placements have that score, which tells a weak search from a broken rule.
        /// It is unknown on a large board.
        reach: Option<usize>,
    },
    /// The board has no placement, but the output gives a score.
    NoPlacement,
    Missing {
        best: Option<i64>,
    },
    Extra {
        expected: usize,
        text: String,
    },
    Unreadable {
        text: String,
        error: NumberError,
        best: i64,
    },
    /// The line as it is, and as it must be.
    Layout {
        text: String,
        wanted: String,
    },
    BlankLine,
}

/// A usual mistake that explains every wrong score of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// One direction, or with `None` both.
    IgnoresDiagonal(Option<Direction>),
    NeighbouringRowsOnly(Missed),
    FirstRowUntested(Missed),
    /// A search that cannot go on counts as a placement.
    DeadEndsScored,
    /// The queen of the first of these lines keeps to its first half.
    HalfSearched(By),
    /// The row, from 1, has its queen but is not summed.
    RowLeftOut(usize),
    PreviousKept,
    Minimum,
    /// The output stops in the middle.
    CutOff,
}

/// The attacks that a faulty test misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Missed {
    Diagonals,
    All,
}

/// One thing that is wrong with a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) cause: Cause,
    line: Option<usize>,
    /// Filled by `words`, which has the sentences.
    pub(crate) message: Memo<String>,
}

impl Fault {
    pub(super) fn new(cause: Cause, line: Option<usize>) -> Self {
        Self { cause, line, message: Memo::default() }
    }

    /// The rule that is broken.
    pub fn kind(&self) -> FaultKind {
        match self.cause {
            Cause::Wrong { .. } | Cause::NoPlacement => FaultKind::Score,
            Cause::Missing { .. } => FaultKind::Missing,
            Cause::Extra { .. } => FaultKind::Extra,
            Cause::Unreadable { .. } => FaultKind::Syntax,
            Cause::Layout { .. } | Cause::BlankLine => FaultKind::Presentation,
        }
    }

    /// The line of the output, from 1. A missing score has none.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// The judgement of one board's score.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(super) case: usize,
    /// `None` when output follows an input without boards.
    pub(crate) solved: Option<(Arc<Board>, Arc<Solution>)>,
    pub(super) claimed: Option<i64>,
    pub(super) faults: Vec<Fault>,
    pub(crate) likely_reasons: Vec<Hint>,
    pub(super) warnings: Vec<Fault>,
    /// A true placement with the claimed score.
    pub(super) scoring_placement: Option<Vec<Square>>,
    /// The queens that a hint's mistake would sum.
    pub(super) mistaken_queens: Option<(Hint, Vec<Square>)>,
    /// Filled by `words`, which has the sentences.
    pub(crate) hint_sentences: Memo<Vec<String>>,
}

impl Verdict {
    pub(super) fn new(case: usize, solved: Option<(Arc<Board>, Arc<Solution>)>) -> Self {
        Self {
            case,
            solved,
            claimed: None,
            faults: Vec::new(),
            likely_reasons: Vec::new(),
            warnings: Vec::new(),
            scoring_placement: None,
            mistaken_queens: None,
            hint_sentences: Memo::default(),
        }
    }

    pub(super) fn count_warnings_as_faults(&mut self) {
        self.faults.splice(..0, self.warnings.drain(..));
    }

    /// Takes the hints of a verdict on the same score that had more evidence.
    #[cfg(feature = "cli")]
    pub(crate) fn explain_as(&mut self, other: &Self) {
        self.likely_reasons.clone_from(&other.likely_reasons);
        self.mistaken_queens.clone_from(&other.mistaken_queens);
        self.hint_sentences = Memo::default();
    }

    /// Drops the hints that the caller knows to be false.
    #[cfg(feature = "cli")]
    pub(crate) fn keep_hints(&mut self, is_possible: impl Fn(Hint) -> bool) {
        self.likely_reasons.retain(|&hint| is_possible(hint));
        self.mistaken_queens.take_if(|(hint, _)| !is_possible(*hint));
        self.hint_sentences = Memo::default();
    }

    /// The same verdict, for a board that a report knows by another number.
    #[cfg(feature = "cli")]
    pub(crate) fn numbered(self, case: usize) -> Self {
        Self { case, ..self }
    }

    /// Whether the output ends before this board.
    pub(crate) fn is_unanswered(&self) -> bool {
        self.faults.iter().any(|fault| fault.kind() == FaultKind::Missing)
    }

    /// The board's number, from 1.
    pub fn case(&self) -> usize {
        self.case
    }

    /// Whether the score has no fault.
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty()
    }

    /// What is wrong.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Where a right score is not laid out as UVa demands. A strict judge makes these faults.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// The score that the output gives, if it is a number.
    pub fn claimed(&self) -> Option<i64> {
        self.claimed
    }

    /// The board's proven best placement.
    pub fn best(&self) -> Option<&Solution> {
        self.solved.as_ref().map(|(_, best)| best.as_ref())
    }

    /// Queens that give a wrong score, where some are known. They may attack each other.
    pub fn suspect(&self) -> Option<&[Square]> {
        let mistaken = self.mistaken_queens.as_ref().map(|(_, queens)| queens);
        mistaken.or(self.scoring_placement.as_ref()).map(Vec::as_slice)
    }
}
