//! Chessboards that catch every usual mistake, all within the judge's weights of 1 to 99.

use crate::error::Error;
use crate::queens::{Board, Direction, Square, lines_through, placements};
use crate::random::Random;

const SIZE: usize = 8;
/// So many boards hold every designed one, and fill a whole number of runs.
pub(crate) const COMPLETE_TEST: usize = 160;

enum Design {
    /// Only an attack along this row, column or diagonal keeps a search from its heavy squares.
    Line((Direction, isize)),
    /// These queens are the only best.
    Placement(Vec<Square>),
    Extreme(fn(Square) -> usize),
    Random,
}

/// The first boards of an endless test, which starts with some of each design.
pub(super) fn test_boards(count: usize, seed: u64) -> Result<Vec<Board>, Error> {
    let mut lines = attack_lines().into_iter().map(Design::Line);
    let extremes: [fn(Square) -> usize; 4] = [
        |_| 99,
        |_| 1,
        |(row, column)| if (row + column) % 2 == 0 { 99 } else { 1 },
        |(row, column)| if row % 7 == 1 && column % 7 == 1 { 99 } else { 1 },
    ];
    let random_boards = || std::iter::repeat_with(|| Design::Random);
    let first: Vec<_> = lines.by_ref().take(4).collect();
    let designs = (random_boards().take(8))
        .chain(first)
        .chain(extremes.map(Design::Extreme))
        .chain(placements(&Board::plain(SIZE)?).map(Design::Placement))
        .chain(lines)
        .chain(random_boards());
    let mut random = Random::new(seed);
    designs.take(count).map(|design| design.board(&mut random)).collect()
}

/// Every line of two squares or more: the longest first, and the directions in turn.
fn attack_lines() -> Vec<(Direction, isize)> {
    let size = SIZE as isize;
    let mut lines = vec![(Direction::Falling, 0), (Direction::Rising, size + 1)];
    for offset in 1..=size {
        lines.extend([(Direction::Column, offset), (Direction::Row, offset)]);
        for offset in [offset, -offset].into_iter().filter(|_| offset < size - 1) {
            lines.extend([(Direction::Falling, offset), (Direction::Rising, size + 1 + offset)]);
        }
    }
    lines
}

impl Design {
    fn board(&self, random: &mut Random) -> Result<Board, Error> {
        let mut weight = |square: Square| {
            // One heavy square outweighs all that the light ones can differ by.
            let mut heavy_if = |is_heavy| if is_heavy { 90 } else { 0 } + 1 + random.below(9);
            match self {
                Self::Line(line) => heavy_if(lines_through(square).contains(line)),
                Self::Placement(queens) => heavy_if(queens.contains(&square)),
                Self::Extreme(weight) => weight(square),
                Self::Random => 1 + random.below(99),
            }
        };
        let row = |row| (1..=SIZE).map(|column| weight((row, column)) as i64).collect();
        Board::weighted(&(1..=SIZE).map(row).collect::<Vec<Vec<_>>>())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::queens::Solver;

    #[test]
    fn each_placement_is_the_only_best_of_some_board() {
        for seed in 0..3 {
            let boards = test_boards(COMPLETE_TEST, seed).unwrap();
            let solutions = boards.iter().map(|board| Solver::new().solve(board));
            let only_best = solutions.filter(|best| best.ties() == Some(1));
            let queens: BTreeSet<_> = only_best.map(|best| best.queens().to_vec()).collect();
            assert_eq!(queens.len(), 92);
        }
    }

    #[test]
    fn every_two_squares_that_attack_are_the_heavy_ones_of_some_board() {
        let boards = test_boards(COMPLETE_TEST, 0).unwrap();
        let heavy = |board: &Board| -> Vec<_> {
            board.squares().filter(|&square| board.weight(square) > Some(90)).collect()
        };
        let heavy: Vec<_> = boards.iter().map(heavy).filter(|all| all.len() <= SIZE).collect();
        for a in boards[0].squares() {
            let attacks = |&b: &Square| crate::queens::line_between(a, b).is_some();
            for b in boards[0].squares().filter(attacks) {
                assert!(
                    heavy.iter().any(|all| all.contains(&a) && all.contains(&b)),
                    "{a:?} {b:?}"
                );
            }
        }
    }

    #[test]
    fn scores_reach_both_ends_of_the_judges_range() {
        let boards = test_boards(20, 5).unwrap();
        let scores: BTreeSet<_> = boards.iter().map(|b| Solver::new().solve(b).score()).collect();
        assert_eq!([scores.first(), scores.last()], [Some(&Some(8)), Some(&Some(792))]);
        assert_eq!(boards, test_boards(COMPLETE_TEST, 5).unwrap()[..20]);
    }
}
