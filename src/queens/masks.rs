//! The bit masks with which a program finds the free squares of the next row.

use super::attacks::Direction;
use super::board::{Board, Square};

/// The directions that reach one row from another.
pub(crate) const MASKED: [Direction; 3] =
    [Direction::Column, Direction::Falling, Direction::Rising];

/// A bit for each square of one row, from the left.
pub(crate) struct Masks {
    pub row: usize,
    /// In the order of [`MASKED`].
    pub attacked: [Vec<bool>; 3],
    /// Blocked, or left empty for the row's fixed queen.
    pub closed: Vec<bool>,
    /// The queens in other rows, fixed ones included.
    pub attackers: Vec<Square>,
}

impl Masks {
    /// The masks of the first row without a queen; `None` when every row has one.
    pub fn of_next_row(board: &Board, queens: &[Square]) -> Option<Self> {
        let size = board.size();
        let row = (1..=size).find(|&row| queens.iter().all(|queen| queen.0 != row))?;
        let mut attackers: Vec<_> =
            queens.iter().chain(board.fixed()).copied().filter(|queen| queen.0 != row).collect();
        attackers.sort_unstable();
        attackers.dedup();
        let attacked = MASKED.map(|direction| {
            let mut bits = vec![false; size];
            let hits = attackers.iter().map(|&queen| column_hit(queen, direction, row));
            hits.filter(|hit| (1..=size as i64).contains(hit))
                .for_each(|hit| bits[hit as usize - 1] = true);
            bits
        });
        let is_closed = |column| board.forbids((row, column));
        Some(Self { row, attacked, closed: (1..=size).map(is_closed).collect(), attackers })
    }

    pub fn free(&self) -> Vec<bool> {
        let is_free = |at: usize| !self.closed[at] && self.attacked.iter().all(|bits| !bits[at]);
        (0..self.closed.len()).map(is_free).collect()
    }
}

/// The column, perhaps off the board, in which a queen's line meets a row.
pub(crate) fn column_hit(queen: Square, direction: Direction, row: usize) -> i64 {
    let down = row as i64 - queen.0 as i64;
    queen.1 as i64
        + match direction {
            Direction::Falling => down,
            Direction::Rising => -down,
            Direction::Row | Direction::Column => 0,
        }
}
