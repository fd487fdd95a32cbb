//! Plain row-by-row backtracking, one step at a time, for the figures that teach it.

use super::open::{OpenSquares, lines, placement};
use super::{Board, Square};

/// The board just after a queen was placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchStep {
    /// One for each row so far; the last is the new one.
    pub queens: Vec<Square>,
    pub outcome: Outcome,
}

/// Where a step leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The next row has a free square.
    Open,
    /// The next row has none.
    DeadEnd,
    /// Every row has its queen.
    Solved,
}

/// Every step of the whole search tree, depth first and from the left.
///
/// A fixed queen is placed when its row is reached, but the squares it attacks are never free.
pub(crate) fn backtrack(board: &Board) -> impl Iterator<Item = SearchStep> + use<> {
    Backtrack {
        open: OpenSquares::of(board),
        attacked: vec![false; 5 * board.size()],
        columns: Vec::new(),
        resume_at: 0,
    }
}

struct Backtrack {
    open: OpenSquares,
    /// By line.
    attacked: Vec<bool>,
    columns: Vec<usize>,
    /// The first untried column of the next row.
    resume_at: usize,
}

impl Backtrack {
    fn next_free(&self) -> Option<usize> {
        let (size, row) = (self.open.size(), self.columns.len());
        (self.resume_at..size).find(|&column| {
            row < size
                && self.open.contains(row, column)
                && lines(size, row, column).iter().all(|&line| !self.attacked[line])
        })
    }

    /// Puts a queen's attacks on the first empty row, or takes them off.
    fn mark(&mut self, column: usize, attacked: bool) {
        for line in lines(self.open.size(), self.columns.len(), column) {
            self.attacked[line] = attacked;
        }
    }
}

impl Iterator for Backtrack {
    type Item = SearchStep;

    fn next(&mut self) -> Option<SearchStep> {
        let column = loop {
            if let Some(column) = self.next_free() {
                break column;
            }
            let last = self.columns.pop()?;
            self.mark(last, false);
            self.resume_at = last + 1;
        };
        self.mark(column, true);
        self.columns.push(column);
        self.resume_at = 0;
        let outcome = match self.next_free() {
            Some(_) => Outcome::Open,
            None if self.columns.len() == self.open.size() => Outcome::Solved,
            None => Outcome::DeadEnd,
        };
        Some(SearchStep { queens: placement(self.columns.iter().copied()), outcome })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solutions(board: &Board) -> Vec<Vec<Square>> {
        backtrack(board).filter(|s| s.outcome == Outcome::Solved).map(|s| s.queens).collect()
    }

    #[test]
    fn the_chessboard_takes_113_steps_to_a_solution_and_2056_in_all() {
        let board = Board::plain(8).unwrap();
        assert_eq!(backtrack(&board).position(|step| step.outcome == Outcome::Solved), Some(112));
        assert_eq!(backtrack(&board).count(), 2056);
        assert_eq!(solutions(&board).len(), 92);
    }

    #[test]
    fn a_step_is_open_exactly_when_the_next_one_goes_deeper() {
        let steps: Vec<_> = backtrack(&Board::plain(6).unwrap()).collect();
        for pair in steps.windows(2) {
            let deeper = pair[1].queens.len() > pair[0].queens.len();
            assert_eq!(pair[0].outcome == Outcome::Open, deeper);
        }
    }

    #[test]
    fn blocked_squares_and_those_that_a_fixed_queen_attacks_are_never_tried() {
        let mut board = Board::plain(4).unwrap();
        board.fix((4, 2)).unwrap();
        board.block((1, 1)).unwrap();
        assert_eq!(backtrack(&board).next().unwrap().queens, [(1, 3)]);
        assert_eq!(solutions(&board), [[(1, 3), (2, 1), (3, 4), (4, 2)]]);
    }

    #[test]
    fn a_finished_search_stays_finished() {
        let mut steps = backtrack(&Board::plain(3).unwrap());
        assert_eq!(steps.by_ref().count(), 5);
        assert_eq!(steps.next(), None);
    }
}
