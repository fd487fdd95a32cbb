//! What is wrong and why, as data. The sentences are in `words`.

use std::fmt::Display;

use crate::carpet::area::cell_count;
use crate::carpet::model::Cell;

/// How many uncovered cells a fault names.
const NAMED_HOLES: usize = 4;

/// The rule that a [`Fault`](crate::carpet::Fault) breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// H × W is not the snakes' total length, or the answer is `0 0`.
    Area,
    /// A snake has too few or too many cells.
    Length,
    /// A snake leaves the carpet.
    Outside,
    /// Two successive cells of a snake share no edge.
    Jump,
    /// A cell is used twice, by two snakes or by one.
    Overlap,
    /// Cells belong to no snake.
    Uncovered,
    /// A snake's turns are none, or odd where they must be even, or the reverse.
    Parity,
    /// A case, its `H W` or some of its snakes are absent.
    Missing,
    /// Output belongs to no case or snake.
    Extra,
    /// Text stands where a whole number must.
    Syntax,
    /// The carpet is right, but not laid out as the statement shows.
    Presentation,
}

impl FaultKind {
    /// The name in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Area => "area",
            Self::Length => "length",
            Self::Outside => "outside",
            Self::Jump => "jump",
            Self::Overlap => "overlap",
            Self::Uncovered => "uncovered",
            Self::Parity => "parity",
            Self::Missing => "missing",
            Self::Extra => "extra",
            Self::Syntax => "syntax",
            Self::Presentation => "presentation",
        }
    }
}

/// A cell of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenCell {
    pub cell: Cell,
    /// The row and the column as written, when one is too large to hold.
    pub text: Option<[String; 2]>,
}

/// The start of a stretch of output, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub text: String,
    pub more_lines: usize,
}

/// The facts of one fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The answer is `0 0`.
    Refusal,
    /// The sides are as written.
    Area {
        n: usize,
        cells: usize,
        sides: [String; 2],
    },
    AnswerEnds {
        n: usize,
    },
    CarpetMissing {
        n: usize,
    },
    SidesMissing,
    SnakesMissing {
        first: usize,
        last: usize,
    },
    Stray(Excerpt),
    Leftover {
        excerpt: Excerpt,
        empty_input: bool,
    },
    NotANumber(String),
    CellCount {
        snake: usize,
        cells: usize,
    },
    /// An odd count, which makes no whole cells.
    NumberCount {
        snake: usize,
        numbers: usize,
    },
    /// The output ends after so many of a snake's numbers, with its line unfinished.
    StopsInside {
        snake: usize,
        numbers: usize,
    },
    /// `more` cells of the snake lie outside too.
    Outside {
        snake: usize,
        cell: WrittenCell,
        more: usize,
        sides: (i64, i64),
    },
    Jump {
        snake: usize,
        from: WrittenCell,
        to: WrittenCell,
    },
    Parity {
        snake: usize,
        turns: usize,
    },
    /// The snakes are equal when one crosses itself.
    Overlap {
        snakes: [usize; 2],
        cell: WrittenCell,
    },
    /// The first few of `count` cells.
    Uncovered {
        first: Vec<Cell>,
        count: usize,
    },
    /// In a grid, a snake's cells lie in several regions.
    Split {
        snake: usize,
        parts: usize,
    },
    /// In a grid, no path runs through all of a snake's region.
    NoPath {
        snake: usize,
    },
    /// In a grid, every path through a snake's region has the wrong turns.
    NoRightOrder {
        snake: usize,
    },
    /// In a grid, a number belongs to none of the `n` snakes.
    Stranger {
        number: i64,
        n: usize,
    },
    /// A snake, or with `None` the `H W`, does not fill the next line alone.
    OffItsLine {
        snake: Option<usize>,
    },
    /// A number has a sign or leading zeros.
    Padded {
        text: String,
        value: i64,
    },
}

impl Cause {
    pub(super) fn area(n: usize, height: impl Display, width: impl Display) -> Self {
        Self::Area { n, cells: cell_count(n), sides: [height.to_string(), width.to_string()] }
    }

    pub(super) fn uncovered(cells: &[Cell], count: usize) -> Self {
        Self::Uncovered { first: cells.iter().take(NAMED_HOLES).copied().collect(), count }
    }

    pub fn kind(&self) -> FaultKind {
        match self {
            Self::Refusal | Self::Area { .. } => FaultKind::Area,
            Self::AnswerEnds { .. }
            | Self::CarpetMissing { .. }
            | Self::SidesMissing
            | Self::SnakesMissing { .. } => FaultKind::Missing,
            Self::Stray(_) | Self::Leftover { .. } | Self::Stranger { .. } => FaultKind::Extra,
            Self::NotANumber(_) => FaultKind::Syntax,
            Self::CellCount { .. } | Self::NumberCount { .. } | Self::StopsInside { .. } => {
                FaultKind::Length
            }
            Self::Outside { .. } => FaultKind::Outside,
            Self::Jump { .. } | Self::Split { .. } | Self::NoPath { .. } => FaultKind::Jump,
            Self::Parity { .. } | Self::NoRightOrder { .. } => FaultKind::Parity,
            Self::Overlap { .. } => FaultKind::Overlap,
            Self::Uncovered { .. } => FaultKind::Uncovered,
            Self::OffItsLine { .. } | Self::Padded { .. } => FaultKind::Presentation,
        }
    }
}

/// A likely reason for a case's faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    DebugOutput,
    DressedNumbers,
    NoCountLine,
    ValidFor {
        n: usize,
    },
    MoreCases,
    LongestFirst,
    Swapped,
    ZeroBased,
    /// The output is a grid of snake numbers.
    Grid,
    /// The output stops in the middle.
    CutOff,
}
