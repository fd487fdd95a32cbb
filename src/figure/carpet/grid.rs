//! The snake on top in each cell of a window, for the drawings that go cell by cell.

use super::pieces::{SnakeColor, SnakePiece};
use crate::carpet::{Cell, Step};
use crate::figure::geometry::Window;

#[derive(Clone, Copy, Default)]
pub(super) struct SnakeCell {
    /// Zero where no snake lies.
    pub snake: u16,
    pub back: Option<Step>,
    pub onward: Option<Step>,
}

pub(super) struct SnakeGrid {
    pub window: Window,
    /// Row by row.
    pub cells: Vec<SnakeCell>,
    /// By the snake's number: its colour, and the cell in which it first shows.
    snakes: Vec<(SnakeColor, Option<Cell>)>,
}

impl SnakeGrid {
    pub fn new(window: Window, n: usize) -> Self {
        let cells = vec![SnakeCell::default(); window.rows * window.columns];
        Self { window, cells, snakes: vec![(SnakeColor::Grey, None); n + 1] }
    }

    pub fn add(&mut self, piece: &SnakePiece<'_>) {
        let first = || piece.cells.iter().copied().find(|&cell| self.window.contains(cell));
        self.snakes[piece.number] = (piece.color, self.snakes[piece.number].1.or_else(first));
        for (cell, back, onward) in piece.links() {
            if let Some(at) = self.window.index(cell) {
                self.cells[at] = SnakeCell { snake: piece.number as u16, back, onward };
            }
        }
    }

    /// Lets the track run on from a snake's tail.
    pub fn lead_on(&mut self, tail: Cell, step: Step) {
        if let Some(at) = self.window.index(tail) {
            self.cells[at].onward = Some(step);
        }
        if let Some(at) = self.window.index(step.apply(tail)) {
            self.cells[at].back = Some(step.reversed());
        }
    }

    /// The highest number that a snake can have.
    pub fn n(&self) -> usize {
        self.snakes.len() - 1
    }

    pub fn at(&self, cell: Cell) -> SnakeCell {
        self.window.index(cell).map_or(SnakeCell::default(), |at| self.cells[at])
    }

    /// Grey where no snake lies.
    pub fn color(&self, cell: SnakeCell) -> SnakeColor {
        self.snakes[usize::from(cell.snake)].0
    }

    /// Whether the snake on top in a cell first shows there.
    pub fn is_first(&self, cell: Cell) -> bool {
        self.snakes[usize::from(self.at(cell).snake)].1 == Some(cell)
    }
}
