//! The row-by-row search of a contestant's program, with one mistake in it.

use crate::queens::attacks::{Direction, line_between};
use crate::queens::board::{Board, Square};

/// Up to this size, placements are searched for one that has a wrong score.
pub(super) const SEARCHED_SIZE: usize = 12;
/// A search gives up after so many queens, which is more than any chessboard takes.
const BUDGET: usize = 1 << 21;

/// What a search gets wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FaultySearch {
    /// It misses the attacks along one diagonal direction, or with `None` along both.
    Ignoring(Option<Direction>),
    /// It tests every column, but only the diagonals of the last queen.
    DiagonalsOfRowAbove,
    RowAbove,
    /// It tests every column, but not the diagonals of the first row's queen.
    DiagonalsBelowFirstRow,
    BelowFirstRow,
    /// It keeps the first row's queen on the left.
    LeftHalf,
    /// It keeps the first column's queen at the top.
    TopHalf,
    /// The row, from 1, has its queen but is not summed.
    WithoutRow(usize),
    Minimum,
    ScoringDeadEnds,
}

impl FaultySearch {
    /// The queens whose sum the program prints; `None` if it finds none, or takes too long.
    pub fn run(self, board: &Board) -> Option<Vec<Square>> {
        let size = Some(board.size()).filter(|&size| size <= SEARCHED_SIZE)?;
        let choices = |row| {
            let open = (1..=size).map(|column| (row, column)).filter(|&s| self.allows(board, s));
            let mut choices: Vec<_> = open.map(|s| (self.gain(board, s), s)).collect();
            choices.sort_by_key(|&(gain, _)| std::cmp::Reverse(gain));
            choices
        };
        let rows: Vec<_> = (1..=size).map(choices).collect();
        let ceiling = rows.iter().map(|row| Some(row.first()?.0)).sum::<Option<i64>>()?;
        let mut walk = Walk { search: self, queens: Vec::new(), best: None, budget: BUDGET };
        walk.extend(&rows, ceiling)?;
        let (_, mut queens) = walk.best?;
        queens.retain(|&(row, _)| self != Self::WithoutRow(row));
        Some(queens)
    }

    fn allows(self, board: &Board, square @ (row, column): Square) -> bool {
        let half = board.size().div_ceil(2);
        let is_skipped = match self {
            Self::LeftHalf => row == 1 && column > half,
            Self::TopHalf => column == 1 && row > half,
            _ => false,
        };
        !is_skipped && !board.forbids(square)
    }

    fn gain(self, board: &Board, square: Square) -> i64 {
        let weight = board.weight(square).unwrap_or(0);
        match self {
            Self::Minimum => -weight,
            Self::WithoutRow(row) if row == square.0 => 0,
            _ => weight,
        }
    }

    fn sees_attack(self, above: Square, below: Square) -> bool {
        let Some(direction) = line_between(above, below) else { return false };
        let rows = below.0 - above.0;
        match self {
            Self::Ignoring(Some(ignored)) => direction != ignored,
            Self::Ignoring(None) => direction == Direction::Column,
            Self::DiagonalsOfRowAbove => rows == 1 || direction == Direction::Column,
            Self::RowAbove => rows == 1,
            Self::DiagonalsBelowFirstRow => above.0 > 1 || direction == Direction::Column,
            Self::BelowFirstRow => above.0 > 1,
            _ => true,
        }
    }
}

struct Walk {
    search: FaultySearch,
    queens: Vec<Square>,
    best: Option<(i64, Vec<Square>)>,
    budget: usize,
}

impl Walk {
    fn is_attacked(&self, square: Square) -> bool {
        self.queens.iter().any(|&queen| self.search.sees_attack(queen, square))
    }

    /// Fills the rows left, whose choices come best first. No way to fill them beats `ceiling`.
    fn extend(&mut self, rows: &[Vec<(i64, Square)>], ceiling: i64) -> Option<()> {
        let Some((choices, below)) = rows.split_first() else {
            self.best = Some((ceiling, self.queens.clone()));
            return Some(());
        };
        if self.search == FaultySearch::ScoringDeadEnds
            && choices.iter().all(|&(_, square)| self.is_attacked(square))
        {
            let sum = ceiling - rows.iter().map(|row| row[0].0).sum::<i64>();
            if self.best.as_ref().is_none_or(|best| sum > best.0) {
                self.best = Some((sum, self.queens.clone()));
            }
        }
        for &(gain, square) in choices {
            let ceiling = ceiling - choices[0].0 + gain;
            if self.best.as_ref().is_some_and(|best| ceiling <= best.0) {
                break;
            }
            if !self.is_attacked(square) {
                self.budget = self.budget.checked_sub(1)?;
                self.queens.push(square);
                self.extend(below, ceiling)?;
                self.queens.pop();
            }
        }
        Some(())
    }
}
