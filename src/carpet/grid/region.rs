//! The cells of one snake, as a graph.

use crate::carpet::model::{Cell, Step};

/// Cells in reading order, each known by its index.
pub(in crate::carpet) struct Region {
    pub cells: Vec<Cell>,
    /// The cells that share an edge with each, in the order of [`Step::ALL`].
    sides: Vec<[Option<u32>; 4]>,
}

impl Region {
    /// `cells` are sorted.
    pub fn new(cells: Vec<Cell>) -> Self {
        let mut sides = vec![[None; 4]; cells.len()];
        for (side, step) in Step::ALL.into_iter().enumerate() {
            // The same step from sorted cells leads to sorted cells, so one pass finds them all.
            let mut next = 0;
            for (sides, &cell) in sides.iter_mut().zip(&cells) {
                let wanted = step.apply(cell);
                while next + 1 < cells.len() && cells[next] < wanted {
                    next += 1;
                }
                sides[side] = (cells[next] == wanted).then_some(next as u32);
            }
        }
        Self { cells, sides }
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn neighbour(&self, cell: usize, side: usize) -> Option<usize> {
        self.sides[cell][side].map(|cell| cell as usize)
    }

    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.sides[cell].into_iter().flatten().map(|cell| cell as usize)
    }

    /// The cell's colour on a chessboard, as 1 or -1. A path alternates between the two.
    pub(super) fn colour(&self, cell: usize) -> i32 {
        if (self.cells[cell].0 + self.cells[cell].1) % 2 == 0 { 1 } else { -1 }
    }

    pub(super) fn is_level(&self, from: usize, to: usize) -> bool {
        self.cells[from].0 == self.cells[to].0
    }

    /// The connected parts, by their first cells.
    pub fn parts(&self) -> Vec<Vec<Cell>> {
        let mut seen = vec![false; self.size()];
        let mut parts = Vec::new();
        for first in 0..self.size() {
            if seen[first] {
                continue;
            }
            let mut part = Vec::new();
            let mut open = vec![first];
            while let Some(cell) = open.pop() {
                if !std::mem::replace(&mut seen[cell], true) {
                    part.push(self.cells[cell]);
                    open.extend(self.neighbours(cell));
                }
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts
    }
}
