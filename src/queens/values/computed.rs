//! The values that follow from a board.

use std::collections::HashMap;

use super::table::Values;
use crate::error::{Error, ErrorKind, Limit};
use crate::queens::attacks::lines_through;
use crate::queens::count::{Census, MAX_VISITED_SIZE};
use crate::queens::{Board, By, Goal, Square, attacking_pairs, clashes};

impl Values {
    /// How many of the board's placements have a queen on each square.
    ///
    /// ```
    /// use kilim::queens::{Board, Values};
    ///
    /// assert_eq!(Values::uses(&Board::plain(8)?)?.get((1, 1)), Some(4.0));
    /// # Ok::<(), kilim::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the board is above 16 × 16.
    pub fn uses(board: &Board) -> Result<Self, Error> {
        let size = board.size();
        Self::check_visited_size(size)?;
        let census = Census::of(board);
        let add = |shares: &mut [u64], queens: &[Square], share| {
            queens.iter().for_each(|&queen| shares[index(queen, size)] += share);
        };
        let shares = census.gather(0, add, |one, other| one + other);
        Ok(Self::of(size, |square| {
            let images = census.symmetries.iter().map(|symmetry| symmetry.apply(size, square));
            Some(census.placements(images.map(|image| shares[index(image, size)]).sum()) as f64)
        }))
    }

    /// The best score of a placement with a queen on each square, if there is such a placement.
    pub(crate) fn best(board: &Board, goal: Goal) -> Result<Self, Error> {
        let size = board.size();
        Self::check_visited_size(size)?;
        let census = Census::of(board);
        let better = |one: Option<i64>, other: Option<i64>| {
            one.filter(|&score| goal.beats(score, other)).or(other)
        };
        let add = |best: &mut [Option<i64>], queens: &[Square], _| {
            for symmetry in &census.symmetries {
                let image = queens.iter().map(|&queen| symmetry.apply(size, queen));
                let score = image.clone().map(|queen| board.weight(queen)).sum();
                for at in image.map(|queen| index(queen, size)) {
                    best[at] = better(score, best[at]);
                }
            }
        };
        let best = census.gather(None, add, better);
        Ok(Self::of(size, |square| best[index(square, size)].map(|score| score as f64)))
    }

    /// Refuses a board whose placements are too many to look at each.
    pub(crate) fn check_visited_size(size: usize) -> Result<(), Error> {
        let limit = MAX_VISITED_SIZE;
        if size <= limit {
            return Ok(());
        }
        let message =
            format!("these values look at every placement, up to a limit of {limit} × {limit}");
        Err(Error::of(ErrorKind::Limit(Limit::Board), message)
            .with_hint(format!("take a board of at most {limit} rows")))
    }

    /// How many pairs would attack if the queen of each square's line moved there. A line without a
    /// queen gains one, and a line with several has no values.
    pub(crate) fn conflicts(board: &Board, queens: &[Square], by: By) -> Result<Self, Error> {
        Self::check_limit(board.size())?;
        let mut on_line = HashMap::<_, usize>::new();
        let mut owners = vec![Vec::new(); board.size() + 1];
        for &queen in queens {
            lines_through(queen)
                .into_iter()
                .for_each(|line| *on_line.entry(line).or_default() += 1);
            owners[by.line(queen)].push(queen);
        }
        let pairs = attacking_pairs(&clashes(queens));
        // Two squares share at most one line, so these counts name no queen twice.
        let sightings = |square| -> usize {
            lines_through(square).iter().filter_map(|line| on_line.get(line)).sum()
        };
        let pairs_with = |square: Square| match owners[by.line(square)][..] {
            [own] if own == square => Some(pairs),
            _ if board.is_blocked(square) => None,
            [] => Some(pairs + sightings(square)),
            // She sees herself on her own four lines, and from the square on the line of both.
            [own] => Some(pairs - (sightings(own) - 4) + (sightings(square) - 1)),
            _ => None,
        };
        Ok(Self::of(board.size(), |square| pairs_with(square).map(|pairs| pairs as f64)))
    }
}

fn index((row, column): Square, size: usize) -> usize {
    (row - 1) * size + column - 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::queens::placements;

    #[test]
    fn uses_and_best_scores_agree_with_the_list_of_placements() {
        for (size, change) in (1..=9).flat_map(|size| (0..4).map(move |change| (size, change))) {
            let mut board = Board::random(size, 5).unwrap();
            match change {
                1 => board.block((1, 1)).unwrap(),
                2 => board.fix((size, size.div_ceil(2))).unwrap(),
                3 => [1, size].into_iter().for_each(|column| board.block((1, column)).unwrap()),
                _ => {}
            }
            let all: Vec<_> = placements(&board).collect();
            let uses = Values::uses(&board).unwrap();
            let lowest = Values::best(&board, Goal::Lowest).unwrap();
            for square in board.squares() {
                let through = all.iter().filter(|queens| queens.contains(&square));
                let scores: Vec<_> = through.filter_map(|queens| board.score(queens)).collect();
                assert_eq!(uses.get(square), Some(scores.len() as f64), "{size} {change}");
                assert_eq!(lowest.get(square), scores.iter().min().map(|&score| score as f64));
            }
        }
    }

    #[test]
    fn conflicts_are_the_pairs_after_each_move() {
        let board = Board::plain(5).unwrap();
        for by in [By::Rows, By::Columns, By::Files] {
            let queens = [(1, 2), (2, 2), (3, 3), (5, 5)].map(|queen| by.square(queen, 5));
            let values = Values::conflicts(&board, &queens, by).unwrap();
            for square in board.squares() {
                let others = queens.into_iter().filter(|&queen| by.line(queen) != by.line(square));
                let moved: Vec<_> = others.chain([square]).collect();
                assert_eq!(values.get(square), Some(attacking_pairs(&clashes(&moved)) as f64));
            }
        }
    }
}
