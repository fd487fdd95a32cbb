//! The squares that a board's blocks and fixed queens leave open.

use super::Board;

/// The column and the two diagonals through a square, numbered from 0 to below `5 * size`.
pub(super) fn lines(size: usize, row: usize, column: usize) -> [usize; 3] {
    [column, size + row + column, 4 * size + row - column]
}

/// Rows and columns count from 0 here, as in all the searches.
pub(super) struct OpenSquares {
    size: usize,
    /// Row by row.
    open: Vec<bool>,
}

impl OpenSquares {
    /// A square is open unless it is blocked or a fixed queen attacks it. So a fixed queen has its
    /// row to itself, and two that attack each other close their rows.
    pub fn of(board: &Board) -> Self {
        let size = board.size();
        let mut in_row = vec![0; size];
        let mut in_line = vec![0; 5 * size];
        for &(row, column) in board.fixed() {
            in_row[row - 1] += 1;
            lines(size, row - 1, column - 1).into_iter().for_each(|line| in_line[line] += 1);
        }
        let queens_in_sight = |row: usize, column: usize| -> usize {
            in_row[row] + lines(size, row, column).map(|line| in_line[line]).iter().sum::<usize>()
        };
        let mut open: Vec<bool> = board
            .squares()
            .map(|(r, c)| queens_in_sight(r - 1, c - 1) == 0 && !board.is_blocked((r, c)))
            .collect();
        for &(row, column) in board.fixed() {
            // A fixed queen sees itself along each of its four lines.
            open[(row - 1) * size + column - 1] = queens_in_sight(row - 1, column - 1) == 4;
        }
        Self { size, open }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.open[row * self.size + column]
    }

    /// The open columns of a row, from the left.
    pub fn in_row(&self, row: usize) -> impl Iterator<Item = usize> {
        (0..self.size).filter(move |&column| self.contains(row, column))
    }
}

/// The placement that has each row's queen in these columns, counted from 0.
pub(super) fn placement(columns: impl IntoIterator<Item = usize>) -> Vec<super::Square> {
    (1..).zip(columns.into_iter().map(|column| column + 1)).collect()
}
