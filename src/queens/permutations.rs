//! The search through all orders of the columns, for the figures that teach it.

use super::attacks::first_attack;
use super::board::{Board, Square};
use super::enumerate::placements;
use super::solution::Goal;
use super::states::{Outcome, State};

/// The steps that stand for the start of the search, before those that matter.
const OPENING_STEPS: usize = 4;

/// Every permutation in lexicographic order, from the identity.
pub(crate) fn permutations(board: &Board, goal: Goal) -> impl Iterator<Item = State> {
    let orders = std::iter::successors(Some(Vec::from_iter(1..=board.size())), |order| {
        let mut next = order.clone();
        let pivot = next.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = next.iter().rposition(|&column| column > next[pivot])?;
        next.swap(pivot, larger);
        next[pivot + 1..].reverse();
        Some(next)
    });
    let mut tally = Tally { board, goal, best: None, solutions: 0 };
    (1..).zip(orders).map(move |(number, order)| tally.step(number, (1..).zip(order).collect()))
}

/// The first few steps, then those placements that beat the best so far.
///
/// The permutations between are skipped by numbering each placement directly.
pub(crate) fn notable_permutations(board: &Board, goal: Goal) -> Vec<State> {
    let mut steps: Vec<_> = permutations(board, goal).take(OPENING_STEPS).collect();
    let mut tally = Tally { board, goal, best: None, solutions: 0 };
    let all = placements(board).map(|queens| tally.step(rank(&queens) + 1, queens));
    let deciding = all.take(if board.has_weights() { usize::MAX } else { 1 });
    steps.extend(deciding.filter(|step| step.improves && step.number > OPENING_STEPS));
    steps
}

/// How many permutations come before this one.
fn rank(queens: &[Square]) -> usize {
    (0..queens.len()).fold(0, |before, row| {
        let smaller = queens[row + 1..].iter().filter(|later| later.1 < queens[row].1).count();
        before * (queens.len() - row) + smaller
    })
}

struct Tally<'a> {
    board: &'a Board,
    goal: Goal,
    best: Option<i64>,
    solutions: usize,
}

impl Tally<'_> {
    fn step(&mut self, number: usize, queens: Vec<Square>) -> State {
        let solved = first_attack(&queens).is_none()
            && !queens.iter().any(|&queen| self.board.forbids(queen));
        let score = self.board.score(&queens).filter(|_| solved);
        self.solutions += usize::from(solved);
        let improves =
            score.map_or(solved && self.solutions == 1, |score| self.goal.beats(score, self.best));
        if improves {
            self.best = score;
        }
        State {
            number,
            queens,
            outcome: if solved { Outcome::Solved } else { Outcome::DeadEnd },
            solutions: self.solutions,
            best: self.best,
            improves,
            ..State::START
        }
    }
}
