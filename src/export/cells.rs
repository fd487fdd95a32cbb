//! Finding a cell of a finished picture by its name, for a document that draws over it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::output::Export;
use super::tikz;
use crate::error::Error;
use crate::input::shortened;
use crate::render::tikz::CellGrid;

/// Where a picture's cells are. They go by the names that marks use: `d5`, `2:3` and `2/d5`.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct CellPlaces {
    /// A cell's side, in pixels.
    side: f64,
    blocks: Vec<CellGrid>,
}

impl CellPlaces {
    pub fn of(export: &Export) -> Self {
        let Some((page, frame)) = export.page() else { return Self::default() };
        let names = tikz::names(page, frame);
        Self { side: names.cell, blocks: names.grids }
    }

    /// In pixels. Without a panel's number, it is the first cell of that name.
    pub fn centre(&self, name: &str) -> Result<(f64, f64), Error> {
        let (panel, cell) = name.split_once('/').map_or((None, name), |(a, b)| (Some(a), b));
        let is_meant = |block: &&CellGrid| {
            panel.is_none_or(|panel| panel.trim().parse() == Ok(block.panel.unwrap_or(1)))
        };
        let centre = |block: &CellGrid| {
            let (down, across) = position(block, cell.trim())?;
            let along = |start: f64, cells: usize| start + (cells as f64 + 0.5) * self.side;
            Some((along(block.corner.0, across), along(block.corner.1, down)))
        };
        self.blocks.iter().filter(is_meant).find_map(centre).ok_or_else(|| {
            Error::new(format!("the figure shows no cell `{}`", shortened(name)))
                .with_hint("name one as in 2:3, on a board also d5, and on a sheet 2/d5")
        })
    }
}

/// How many rows and columns of a block lie before the cell.
fn position(block: &CellGrid, cell: &str) -> Option<(usize, usize)> {
    if let Some((row, column)) = cell.split_once(':') {
        let before = |lines: &RangeInclusive<i64>, line: &str| {
            let line = line.trim().parse().ok().filter(|line| lines.contains(line))?;
            Some((line - lines.start()) as usize)
        };
        return before(&block.rows, row).zip(before(&block.columns, column));
    }
    let [letters, ranks] = block.chess.as_ref()?;
    let (letter, rank) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    let across = letters.iter().position(|known| known.eq_ignore_ascii_case(letter));
    ranks.iter().position(|known| known == rank).zip(across)
}
