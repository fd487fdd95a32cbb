//! A board as the optimiser sees it: numbered squares, each on four numbered lines.

use crate::queens::open::lines;
use crate::queens::{Board, Square};

/// Gains and prices are whole multiples of 1 / `UNIT`, so every bound is exact.
pub(super) const UNIT: i64 = 1 << 16;

/// The grain of a board on which every placement gains the same.
const ALL_TIE: i64 = UNIT << 30;

pub(super) struct Problem {
    pub size: usize,
    /// Each square's row, column and diagonals. Rows are the lines below `size`, then come columns.
    pub lines: Vec<[u16; 4]>,
    /// What each square adds to the quantity that is maximised, in units.
    pub gains: Vec<i64>,
    /// Any two placements' gains differ by a multiple of this.
    pub grain: i64,
}

impl Problem {
    pub fn new(board: &Board, sign: i64) -> Self {
        let size = board.size();
        let through = |(row, column): Square| {
            let [column, rising, falling] =
                lines(size, row - 1, column - 1).map(|line| size + line);
            [row - 1, column, rising, falling].map(|line| line as u16)
        };
        let gain = |square| sign * UNIT * board.weight(square).unwrap_or(0);
        // What a whole row or column shares is in every placement, so it drops out of differences.
        let own = |(r, c): Square| gain((r, c)) - gain((r, 1)) - gain((1, c)) + gain((1, 1));
        let grain = board.squares().map(own).fold(0, gcd);
        Self {
            size,
            lines: board.squares().map(through).collect(),
            gains: board.squares().map(gain).collect(),
            grain: if grain == 0 { ALL_TIE } else { grain },
        }
    }

    pub fn line_count(&self) -> usize {
        6 * self.size
    }

    pub fn is_diagonal(&self, line: usize) -> bool {
        line >= 2 * self.size
    }

    /// Row by row.
    pub fn squares_on(&self, line: usize) -> Vec<u16> {
        (0..self.lines.len() as u16)
            .filter(|&square| self.lines_of(square).contains(&line))
            .collect()
    }

    /// The hottest loops call this. They all avoid an array's `map`, which the release profile
    /// does not inline.
    #[inline]
    pub fn lines_of(&self, square: u16) -> [usize; 4] {
        let [row, column, rising, falling] = self.lines[usize::from(square)];
        [row.into(), column.into(), rising.into(), falling.into()]
    }

    /// What a table by line has for each of a square's lines.
    #[inline]
    pub fn along<T: Copy>(&self, square: u16, by_line: &[T]) -> [T; 4] {
        let [row, column, rising, falling] = self.lines_of(square);
        [by_line[row], by_line[column], by_line[rising], by_line[falling]]
    }

    pub fn gain_of(&self, queens: &[u16]) -> i64 {
        queens.iter().map(|&queen| self.gains[usize::from(queen)]).sum()
    }

    pub fn number(&self, (row, column): Square) -> u16 {
        ((row - 1) * self.size + column - 1) as u16
    }

    pub fn square(&self, number: u16) -> Square {
        (usize::from(number) / self.size + 1, usize::from(number) % self.size + 1)
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
