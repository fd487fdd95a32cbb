//! Which of some given queens attack each other.

use super::board::Square;
use super::by::By;

/// A direction in which a queen attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    Row,
    Column,
    /// Down to the right: row − column is the same all along.
    Falling,
    /// Up to the right: row + column is the same all along.
    Rising,
}

impl Direction {
    /// What a direction of the board that is turned to have its lines as rows is on the real one.
    pub fn turned_back(self, by: By) -> Self {
        match (by, self) {
            (By::Rows, _) | (By::Columns, Self::Falling | Self::Rising) => self,
            (_, Self::Row) => Self::Column,
            (_, Self::Column) => Self::Row,
            (By::Files, Self::Falling) => Self::Rising,
            (By::Files, Self::Rising) => Self::Falling,
        }
    }
}

/// Two or more queens on one line, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clash {
    pub queens: Vec<Square>,
    pub direction: Direction,
}

impl Clash {
    pub fn ends(&self) -> [Square; 2] {
        [self.queens[0], self.queens[self.queens.len() - 1]]
    }

    /// Every two of the queens, as the puzzle counts them: one between does not shield.
    pub fn pairs(&self) -> impl Iterator<Item = [Square; 2]> {
        let queens = &self.queens;
        (0..queens.len()).flat_map(move |a| queens[a + 1..].iter().map(move |&b| [queens[a], b]))
    }
}

/// The row, the column and the two diagonals through a square, each with its own number.
pub(crate) fn lines_through((row, column): Square) -> [(Direction, isize); 4] {
    let row = row as isize;
    let column = column as isize;
    [
        (Direction::Row, row),
        (Direction::Column, column),
        (Direction::Falling, row - column),
        (Direction::Rising, row + column),
    ]
}

/// The line that two squares share, if they share one.
#[inline]
pub(crate) fn line_between(one: Square, other: Square) -> Option<Direction> {
    let down = other.0 as isize - one.0 as isize;
    let right = other.1 as isize - one.1 as isize;
    match (down, right) {
        (0, _) => Some(Direction::Row),
        (_, 0) => Some(Direction::Column),
        _ if down == right => Some(Direction::Falling),
        _ => (down == -right).then_some(Direction::Rising),
    }
}

/// The attacking pair that two nested loops over the queens meet first.
pub(crate) fn first_attack(queens: &[Square]) -> Option<[Square; 2]> {
    queens.iter().enumerate().find_map(|(index, &one)| {
        let other =
            queens[index + 1..].iter().find(|&&other| line_between(one, other).is_some())?;
        Some([one, *other])
    })
}

/// Every line with more than one queen, in reading order.
pub(crate) fn clashes(queens: &[Square]) -> Vec<Clash> {
    let mut on_lines = Vec::with_capacity(4 * queens.len());
    for &queen in queens {
        on_lines.extend(lines_through(queen).map(|line| (line, queen)));
    }
    on_lines.sort_unstable();
    let lines = on_lines.chunk_by(|(one, _), (other, _)| one == other);
    let mut clashes = Vec::new();
    for line in lines.filter(|line| line.len() > 1) {
        let ((direction, _), _) = line[0];
        clashes.push(Clash { queens: line.iter().map(|&(_, queen)| queen).collect(), direction });
    }
    clashes.sort_unstable();
    clashes
}

pub(crate) fn attacking_pairs(clashes: &[Clash]) -> usize {
    clashes.iter().map(|clash| clash.queens.len() * (clash.queens.len() - 1) / 2).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queens_on_one_line_are_one_clash_of_all_their_pairs() {
        let found = clashes(&[(5, 5), (1, 1), (3, 3), (1, 5)]);
        let lines: Vec<_> = found.iter().map(|clash| (clash.ends(), clash.direction)).collect();
        assert_eq!(
            lines,
            [
                ([(1, 1), (1, 5)], Direction::Row),
                ([(1, 1), (5, 5)], Direction::Falling),
                ([(1, 5), (3, 3)], Direction::Rising),
                ([(1, 5), (5, 5)], Direction::Column),
            ]
        );
        assert_eq!((attacking_pairs(&found), found[1].pairs().count()), (6, 3));
    }
}
