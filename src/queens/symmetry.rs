//! The eight turns and flips of a board.

use super::{Board, Square};

/// Three bits: flip the rows, flip the columns, transpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(pub u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);
    /// Left becomes right.
    pub const MIRROR: Self = Self(2);
    /// The four turns clockwise and then the four mirror images, with their names in JSON.
    pub const ALL: [(Self, &'static str); 8] = [
        (Self::IDENTITY, "identity"),
        (Self(5), "turn-90"),
        (Self(3), "turn-180"),
        (Self(6), "turn-270"),
        (Self::MIRROR, "mirror-left-right"),
        (Self(1), "mirror-top-bottom"),
        (Self(4), "mirror-falling"),
        (Self(7), "mirror-rising"),
    ];

    pub fn apply(self, size: usize, (row, column): Square) -> Square {
        let row = if self.0 & 1 == 0 { row } else { size + 1 - row };
        let column = if self.0 & 2 == 0 { column } else { size + 1 - column };
        if self.0 & 4 == 0 { (row, column) } else { (column, row) }
    }

    /// Top row first.
    pub fn image(self, size: usize, squares: &[Square]) -> Vec<Square> {
        let mut image: Vec<_> = squares.iter().map(|&square| self.apply(size, square)).collect();
        image.sort_unstable();
        image
    }

    pub fn keeps(self, board: &Board) -> bool {
        let size = board.size();
        let mut blocks = board.squares().filter(|&square| board.is_blocked(square));
        self.image(size, board.fixed()) == board.fixed()
            && blocks.all(|square| board.is_blocked(self.apply(size, square)))
    }
}
