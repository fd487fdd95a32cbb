//! The cases of a test, how they are put into one input, and how an output to them is judged.

use std::fmt::Write;

use super::boards::test_boards;
use crate::carpet::cell_count;
use crate::command::check::Question;
use crate::command::verdicts::Verdicts;
use crate::error::Error;
use crate::input::Source;
use crate::queens::{Board, Judge, Solver};
use crate::random::Random;

/// The most cases that each judge puts in one input.
const CARPETS_IN_A_RUN: usize = 25;
const BOARDS_IN_A_RUN: usize = 20;

/// The cases to try, simplest first. All else names a case by its position here.
pub(crate) enum Suite {
    Carpets(Vec<usize>),
    Boards(Vec<Board>),
}

impl Suite {
    pub fn carpets(sizes: impl IntoIterator<Item = usize>) -> Self {
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_unstable();
        sizes.dedup();
        Self::Carpets(sizes)
    }

    pub fn boards(count: usize, seed: u64) -> Result<Self, Error> {
        test_boards(count, seed).map(Self::Boards)
    }

    pub fn every_case(&self) -> Vec<usize> {
        match self {
            Self::Carpets(sizes) => (0..sizes.len()).collect(),
            Self::Boards(boards) => (0..boards.len()).collect(),
        }
    }

    /// These cases as the judge would give them.
    pub fn input(&self, cases: &[usize]) -> String {
        match self {
            Self::Carpets(sizes) => {
                cases.iter().map(|&case| format!("{}\n", sizes[case])).collect()
            }
            Self::Boards(boards) => {
                let mut text = format!("{}\n", cases.len());
                for board in cases.iter().map(|&case| &boards[case]) {
                    for square in board.squares() {
                        let end = if square.1 == board.size() { '\n' } else { ' ' };
                        let _ = write!(text, "{:2}{end}", board.weight(square).unwrap_or(0));
                    }
                }
                text
            }
        }
    }

    /// The bytes that a program may print: several times a right answer, in generous spacing.
    pub(super) fn output_limit(&self, cases: &[usize]) -> usize {
        let cells = match self {
            Self::Carpets(sizes) => cases.iter().map(|&case| cell_count(sizes[case])).sum(),
            Self::Boards(_) => 0,
        };
        (1 << 20) + 32 * cells
    }

    /// Runs of several cases, in which one case may spoil the next.
    pub(super) fn batches(&self) -> Vec<Vec<usize>> {
        let cases = self.every_case();
        let Some(&last) = cases.last() else { return Vec::new() };
        let mut batches = vec![vec![0, 0]];
        match self {
            Self::Boards(_) => batches.extend(cases.chunks(BOARDS_IN_A_RUN).map(<[_]>::to_vec)),
            Self::Carpets(sizes) => {
                // A run has the time of one case, so it gets little more work than the largest.
                let affordable = |cases: &[usize]| {
                    let mut room = (2 * cell_count(sizes[last])).max(10_000);
                    let mut fits = |&case: &usize| {
                        room.checked_sub(cell_count(sizes[case])).map(|left| room = left).is_some()
                    };
                    cases.iter().copied().filter(&mut fits).take(CARPETS_IN_A_RUN).collect()
                };
                batches.extend([affordable(&cases), vec![0, last]]);
                let mut shuffled = cases.clone();
                let mut random = Random::new(0);
                for _ in 0..3 {
                    random.shuffle(&mut shuffled);
                    batches.push(affordable(&shuffled));
                }
            }
        }
        let mut both_ways: Vec<Vec<usize>> = Vec::new();
        for batch in batches.into_iter().filter(|batch| batch.len() > 1) {
            for batch in [batch.clone(), batch.into_iter().rev().collect()] {
                if !both_ways.contains(&batch) {
                    both_ways.push(batch);
                }
            }
        }
        both_ways
    }

    pub(super) fn judge(
        &self,
        cases: &[usize],
        output: &Source,
        strict: bool,
    ) -> Result<Verdicts, Error> {
        let question = match self {
            Self::Carpets(sizes) => Question::Carpets(cases.iter().map(|&it| sizes[it]).collect()),
            Self::Boards(boards) => {
                let boards = cases.iter().map(|&case| boards[case].clone());
                Question::Boards(Judge::new(boards, &Solver::new())?)
            }
        };
        Ok(question.judge(output, strict))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_keep_to_the_judges_number_of_cases() {
        let suites = [
            (Suite::carpets(1..=500), 25),
            (Suite::carpets([500]), 2),
            (Suite::boards(41, 0).unwrap(), 20),
            (Suite::boards(1, 0).unwrap(), 2),
        ];
        for (suite, most) in suites {
            let lengths: Vec<_> = suite.batches().iter().map(Vec::len).collect();
            assert_eq!([lengths.iter().min(), lengths.iter().max()], [Some(&2), Some(&most)]);
        }
    }
}
