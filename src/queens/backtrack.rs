//! Row-by-row backtracking, plain or with a bound, one step at a time, for the figures that teach it.

use std::ops::Range;

use super::board::Board;
use super::open::{OpenSquares, lines, placement};
use super::solution::Goal;
use super::states::{Outcome, State};

/// Every step of the whole search tree, depth first and from the left.
///
/// A fixed queen is placed when its row is reached, but the squares it attacks are never free.
/// With a goal, on a board with weights, branches that cannot beat the best so far are dropped.
/// If it `rejects`, each attacked square that it passes is a step too.
pub(crate) fn backtrack(
    board: &Board,
    goal: Option<Goal>,
    rejects: bool,
) -> impl Iterator<Item = State> {
    Backtrack {
        board,
        rejects,
        open: OpenSquares::of(board),
        attacked: vec![false; 5 * board.size()],
        columns: Vec::new(),
        resume_at: 0,
        bounding: goal.map(|goal| (goal, best_of_rows_from(board, goal))),
        best: None,
        steps: 0,
        solutions: 0,
    }
}

/// For each number of filled rows, the sum of the best weight of each row left.
fn best_of_rows_from(board: &Board, goal: Goal) -> Vec<i64> {
    let size = board.size();
    let mut sums = vec![0; size + 1];
    for row in (1..=size).rev() {
        let weights = (1..=size).filter_map(|column| board.weight((row, column)));
        let best = if goal == Goal::Highest { weights.max() } else { weights.min() };
        sums[row - 1] = sums[row] + best.unwrap_or(0);
    }
    sums
}

struct Backtrack<'a> {
    board: &'a Board,
    rejects: bool,
    open: OpenSquares,
    /// By line.
    attacked: Vec<bool>,
    columns: Vec<usize>,
    /// The first untried column of the next row.
    resume_at: usize,
    bounding: Option<(Goal, Vec<i64>)>,
    best: Option<i64>,
    steps: usize,
    solutions: usize,
}

impl Backtrack<'_> {
    fn is_free(&self, column: usize) -> bool {
        let row = self.columns.len();
        self.open.contains(row, column)
            && lines(self.open.size(), row, column).iter().all(|&line| !self.attacked[line])
    }

    /// The untried columns of the next row, if there is one.
    fn untried(&self) -> Range<usize> {
        let size = self.open.size();
        if self.columns.len() < size { self.resume_at..size } else { 0..0 }
    }

    /// A square where no queen may ever stand is not even tried.
    fn is_tried(&self, column: usize) -> bool {
        let square = (self.columns.len() + 1, column + 1);
        if self.rejects { !self.board.forbids(square) } else { self.is_free(column) }
    }

    /// Puts a queen's attacks on the first empty row, or takes them off.
    fn mark(&mut self, column: usize, attacked: bool) {
        for line in lines(self.open.size(), self.columns.len(), column) {
            self.attacked[line] = attacked;
        }
    }
}

impl Iterator for Backtrack<'_> {
    type Item = State;

    fn next(&mut self) -> Option<State> {
        let mut taken_back = Vec::new();
        let column = loop {
            if let Some(column) = self.untried().find(|&column| self.is_tried(column)) {
                break column;
            }
            let last = self.columns.pop()?;
            self.mark(last, false);
            self.resume_at = last + 1;
            taken_back.push((self.columns.len() + 1, last + 1));
        };
        taken_back.reverse();
        self.steps += 1;
        let step = State {
            number: self.steps,
            queens: placement(self.columns.iter().copied().chain([column])),
            added: vec![(self.columns.len() + 1, column + 1)],
            taken_back,
            solutions: self.solutions,
            best: self.best,
            ..State::START
        };
        if !self.is_free(column) {
            self.resume_at = column + 1;
            return Some(State { outcome: Outcome::Rejected, ..step });
        }
        self.mark(column, true);
        self.columns.push(column);
        self.resume_at = 0;

        let queens = &step.queens;
        let bounded = self.bounding.as_ref().and_then(|(goal, rest)| {
            let bound = self.board.score(queens)? + rest[queens.len()];
            Some((bound, goal.beats(bound, self.best)))
        });
        let (bound, promising) = bounded.unzip();
        let outcome = match promising {
            _ if queens.len() == self.open.size() => Outcome::Solved,
            Some(false) => Outcome::Pruned,
            _ if self.untried().any(|column| self.is_free(column)) => Outcome::Open,
            _ => Outcome::DeadEnd,
        };
        let improves = outcome == Outcome::Solved && promising == Some(true);
        if improves {
            self.best = bound;
        } else if outcome == Outcome::Pruned {
            self.resume_at = self.open.size();
        }
        self.solutions += usize::from(outcome == Outcome::Solved);
        Some(State { outcome, solutions: self.solutions, bound, best: self.best, improves, ..step })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::queens::Square;

    fn solutions(board: &Board) -> Vec<Vec<Square>> {
        backtrack(board, None, false)
            .filter(|s| s.outcome == Outcome::Solved)
            .map(|s| s.queens)
            .collect()
    }

    #[test]
    fn the_chessboard_takes_113_steps_to_a_solution_and_2056_in_all() {
        let board = Board::plain(8).unwrap();
        assert_eq!(
            backtrack(&board, None, false).position(|step| step.outcome == Outcome::Solved),
            Some(112)
        );
        assert_eq!(backtrack(&board, None, false).count(), 2056);
        assert_eq!(solutions(&board).len(), 92);
    }

    #[test]
    fn a_step_is_open_exactly_when_the_next_one_goes_deeper() {
        let steps: Vec<_> = backtrack(&Board::plain(6).unwrap(), None, false).collect();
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
        assert_eq!(backtrack(&board, None, false).next().unwrap().queens, [(1, 3)]);
        assert_eq!(solutions(&board), [[(1, 3), (2, 1), (3, 4), (4, 2)]]);
    }

    #[test]
    fn with_rejected_tries_the_chessboard_takes_876_steps_to_a_solution_and_15720_in_all() {
        let board = Board::plain(8).unwrap();
        let steps = || backtrack(&board, None, true);
        assert_eq!(steps().position(|step| step.outcome == Outcome::Solved), Some(875));
        assert_eq!(steps().count(), 15_720);
    }

    #[test]
    fn a_finished_search_stays_finished() {
        let board = Board::plain(3).unwrap();
        let mut steps = backtrack(&board, None, false);
        assert_eq!(steps.by_ref().count(), 5);
        assert_eq!(steps.next(), None);
    }
}
