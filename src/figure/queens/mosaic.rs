//! A large board's coloured squares, held as a byte or two each instead of as outlines.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::figure::geometry::{CELL, Window};
use crate::scene::path::rect;
use crate::scene::{Color, Item, Mosaic, Path, Rect, Tiles};

pub(super) struct SquareMosaic {
    window: Window,
    colors: Vec<Color>,
    /// Indices into `colors`, row by row.
    squares: Vec<u16>,
}

impl SquareMosaic {
    /// `squares` has each one's colour, row by row. A board has a few dozen colours.
    pub fn new(window: Window, squares: impl Iterator<Item = Color>) -> Self {
        let mut colors = IndexSet::with_hasher(FxBuildHasher);
        let squares = squares.map(|color| colors.insert_full(color).0 as u16).collect();
        Self { window, colors: colors.into_iter().collect(), squares }
    }
}

impl Mosaic for SquareMosaic {
    fn pitch(&self) -> f64 {
        CELL
    }

    fn grid(&self) -> (usize, usize) {
        (self.window.columns, self.window.rows)
    }

    fn items(&self, emit: &mut dyn FnMut(Item)) {
        // A ground in the first colour keeps the page from showing in the seams.
        emit(Item::fill(rect(self.window.area(self.window)), self.colors[0]));
        for (row, squares) in self.squares.chunks_exact(self.window.columns).enumerate() {
            let mut paths = IndexMap::<u16, Path>::new();
            let mut left = 0.0;
            for run in squares.chunk_by(|a, b| a == b) {
                let area = Rect::new(left, row as f64, left + run.len() as f64, row as f64 + 1.0);
                paths.entry(run[0]).or_default().extend(rect(area.scale_from_origin(CELL)));
                left = area.x1;
            }
            for (color, path) in paths.into_iter().filter(|(color, _)| *color > 0) {
                emit(Item::fill(path, self.colors[usize::from(color)]));
            }
        }
    }

    fn tiles(&self) -> Tiles {
        let tile = |&color: &Color| vec![Item::fill(rect(Rect::new(0.0, 0.0, CELL, CELL)), color)];
        Tiles { kinds: self.colors.iter().map(tile).collect(), cells: self.squares.clone() }
    }
}
