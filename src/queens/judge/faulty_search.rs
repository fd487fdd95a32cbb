//! The row-by-row search of a contestant's program, with one mistake in it.

use super::verdict::{Hint, Missed};
use crate::queens::attacks::{Direction, line_between};
use crate::queens::board::{Board, Square};
use crate::queens::by::By;

/// Up to this size, placements are searched for one that has a wrong score.
pub(super) const SEARCHED_SIZE: usize = 12;
/// A search gives up after so many queens, which is more than any chessboard takes.
const BUDGET: usize = 1 << 21;

impl Hint {
    /// The queens whose sum a program with this mistake prints, unless it finds none in good time.
    pub(super) fn search(self, board: &Board) -> Option<Vec<Square>> {
        let size = Some(board.size()).filter(|&size| size <= SEARCHED_SIZE)?;
        let choices = |row| {
            let open = (1..=size).map(|column| (row, column)).filter(|&s| self.allows(board, s));
            let mut choices: Vec<_> = open.map(|s| (self.gain(board, s), s)).collect();
            choices.sort_by_key(|&(gain, _)| std::cmp::Reverse(gain));
            choices
        };
        let rows: Vec<_> = (1..=size).map(choices).collect();
        let ceiling = rows.iter().map(|row| Some(row.first()?.0)).sum::<Option<i64>>()?;
        let mut walk = Walk { mistake: self, queens: Vec::new(), best: None, budget: BUDGET };
        walk.extend(&rows, ceiling)?;
        let (_, mut queens) = walk.best?;
        queens.retain(|&(row, _)| self != Self::RowLeftOut(row));
        Some(queens)
    }

    fn allows(self, board: &Board, square @ (row, column): Square) -> bool {
        let half = board.size().div_ceil(2);
        let is_skipped = match self {
            Self::HalfSearched(By::Rows) => row == 1 && column > half,
            Self::HalfSearched(_) => column == 1 && row > half,
            _ => false,
        };
        !is_skipped && !board.forbids(square)
    }

    fn gain(self, board: &Board, square: Square) -> i64 {
        let weight = board.weight(square).unwrap_or(0);
        match self {
            Self::Minimum => -weight,
            Self::RowLeftOut(row) if row == square.0 => 0,
            _ => weight,
        }
    }

    fn sees_attack(self, above: Square, below: Square) -> bool {
        let Some(direction) = line_between(above, below) else { return false };
        let is_tested = |missed| missed == Missed::Diagonals && direction == Direction::Column;
        match self {
            Self::IgnoresDiagonal(Some(ignored)) => direction != ignored,
            Self::IgnoresDiagonal(None) => direction == Direction::Column,
            Self::NeighbouringRowsOnly(missed) => above.0 + 1 == below.0 || is_tested(missed),
            Self::FirstRowUntested(missed) => above.0 > 1 || is_tested(missed),
            _ => true,
        }
    }
}

struct Walk {
    mistake: Hint,
    queens: Vec<Square>,
    best: Option<(i64, Vec<Square>)>,
    budget: usize,
}

impl Walk {
    fn is_attacked(&self, square: Square) -> bool {
        self.queens.iter().any(|&queen| self.mistake.sees_attack(queen, square))
    }

    /// Fills the rows left, whose choices come best first. No way to fill them beats `ceiling`.
    fn extend(&mut self, rows: &[Vec<(i64, Square)>], ceiling: i64) -> Option<()> {
        let Some((choices, below)) = rows.split_first() else {
            self.best = Some((ceiling, self.queens.clone()));
            return Some(());
        };
        if self.mistake == Hint::DeadEndsScored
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
