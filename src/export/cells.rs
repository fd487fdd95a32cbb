//! Finding a cell of a finished picture by its name, for a document that draws over it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::output::Export;
use super::tikz;
use crate::error::Error;
use crate::input::shortened;

/// Where a picture's cells are. They go by the names that marks use: `d5`, `2:3` and `2/d5`.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct CellPlaces {
    /// A cell's side, in pixels.
    side: f64,
    blocks: Vec<Block>,
}

#[derive(Serialize, Deserialize)]
struct Block {
    /// Its panel's number, unless there is only one.
    panel: Option<usize>,
    /// The top left corner, in pixels.
    corner: (f64, f64),
    rows: RangeInclusive<i64>,
    columns: RangeInclusive<i64>,
    /// On a board: the letter of each column and the rank of each row.
    chess: Option<[Vec<String>; 2]>,
}

impl CellPlaces {
    pub fn of(export: &Export) -> Self {
        let Some((page, frame)) = export.page() else { return Self::default() };
        let names = tikz::names(page, frame);
        let blocks = names.grids.into_iter().map(|grid| Block {
            panel: grid.prefix.trim_matches(['p', '-']).parse().ok(),
            corner: (grid.corner.x, grid.corner.y),
            rows: grid.rows,
            columns: grid.columns,
            chess: grid.chess,
        });
        Self { side: names.cell, blocks: blocks.collect() }
    }

    /// In pixels. Without a panel's number, it is the first cell of that name.
    pub fn centre(&self, name: &str) -> Result<(f64, f64), Error> {
        let (panel, cell) = name.split_once('/').map_or((None, name), |(a, b)| (Some(a), b));
        let is_meant = |block: &&Block| {
            panel.is_none_or(|panel| panel.trim().parse() == Ok(block.panel.unwrap_or(1)))
        };
        let centre = |block: &Block| {
            let (down, across) = block.position(cell.trim())?;
            let along = |start: f64, cells: usize| start + (cells as f64 + 0.5) * self.side;
            Some((along(block.corner.0, across), along(block.corner.1, down)))
        };
        self.blocks.iter().filter(is_meant).find_map(centre).ok_or_else(|| {
            Error::new(format!("the figure shows no cell `{}`", shortened(name)))
                .with_hint("name one as in 2:3, on a board also d5, and on a sheet 2/d5")
        })
    }
}

impl Block {
    /// How many rows and columns of the block lie before the cell.
    fn position(&self, cell: &str) -> Option<(usize, usize)> {
        if let Some((row, column)) = cell.split_once(':') {
            let before = |lines: &RangeInclusive<i64>, line: &str| {
                let line = line.trim().parse().ok().filter(|line| lines.contains(line))?;
                Some((line - lines.start()) as usize)
            };
            return before(&self.rows, row).zip(before(&self.columns, column));
        }
        let [letters, ranks] = self.chess.as_ref()?;
        let (letter, rank) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
        let across = letters.iter().position(|known| known.eq_ignore_ascii_case(letter));
        ranks.iter().position(|known| known == rank).zip(across)
    }
}
