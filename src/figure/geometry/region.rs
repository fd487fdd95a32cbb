//! Any set of cells, held as runs along rows so that a large block stays small.

use std::collections::BTreeMap;

use super::window::Window;
use crate::carpet::Cell;
use crate::scene::Path;
use crate::scene::path::{joined, rect};

/// A row with its first and last column.
type CellRun = (i64, i64, i64);

/// The runs are sorted, and none touches the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region(Vec<CellRun>);

impl Region {
    pub fn of(blocks: impl IntoIterator<Item = Window>) -> Self {
        let rows = |block: Window| {
            (block.top..=block.bottom()).map(move |row| (row, block.left, block.right()))
        };
        let mut runs: Vec<_> =
            blocks.into_iter().filter(|b| !b.is_empty()).flat_map(rows).collect();
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let touches = next.0 == kept.0 && next.1 <= kept.2 + 1;
            if touches {
                kept.2 = kept.2.max(next.2);
            }
            touches
        });
        Self(runs)
    }

    pub fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of(cells.into_iter().map(Window::of_cell))
    }

    pub fn runs(&self) -> impl Iterator<Item = Window> + Clone {
        self.0.iter().map(|&(row, first, last)| Window::spanning(row..=row, first..=last))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs().flat_map(Window::cells)
    }

    pub fn cell_count(&self) -> u64 {
        self.runs().map(Window::cell_count).sum()
    }

    pub fn contains(&self, (row, column): Cell) -> bool {
        let next = self.0.partition_point(|run| (run.0, run.2) < (row, column));
        self.0.get(next).is_some_and(|run| run.0 == row && run.1 <= column)
    }

    /// The cells as a shape on a board that shows this window.
    pub fn area(&self, window: Window) -> Path {
        joined(self.runs().map(|run| rect(window.area(run))))
    }

    /// The corners of each closed border, as the cells below and right of them.
    ///
    /// The region lies to the right of the way round, and cells that meet at a corner stay apart.
    pub fn borders(&self) -> Vec<Vec<Cell>> {
        let mut edges: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        let mut edge = |from, to| edges.entry(from).or_default().push(to);
        for &(row, first, last) in &self.0 {
            edge((row + 1, first), (row, first));
            edge((row, last + 1), (row + 1, last + 1));
            self.gaps(row - 1, first, last).for_each(|(a, b)| edge((row, a), (row, b)));
            self.gaps(row + 1, first, last).for_each(|(a, b)| edge((row + 1, b), (row + 1, a)));
        }
        let heading = |from: Cell, to: Cell| ((to.0 - from.0).signum(), (to.1 - from.1).signum());
        let mut borders = Vec::new();
        while let Some((&start, _)) = edges.first_key_value() {
            let mut at = start;
            let mut way = (-1, 0);
            let mut corners = Vec::new();
            while let Some(ends) = edges.get_mut(&at) {
                let right_turn = ends.iter().position(|&end| heading(at, end) == (way.1, -way.0));
                let next = ends.swap_remove(right_turn.unwrap_or(0));
                if ends.is_empty() {
                    edges.remove(&at);
                }
                if corners.is_empty() || heading(at, next) != way {
                    corners.push(at);
                }
                (way, at) = (heading(at, next), next);
                if at == start {
                    break;
                }
            }
            borders.push(corners);
        }
        borders
    }

    /// The stretches of `first..=last` that a row leaves out, each up to the column after it.
    fn gaps(&self, row: i64, first: i64, last: i64) -> impl Iterator<Item = (i64, i64)> {
        let later = &self.0[self.0.partition_point(|run| (run.0, run.2) < (row, first))..];
        let runs = later.iter().take_while(move |run| run.0 == row && run.1 <= last);
        let starts = std::iter::once(first).chain(runs.clone().map(|run| run.2 + 1));
        starts.zip(runs.map(|run| run.1).chain([last + 1])).filter(|(from, to)| from < to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_has_two_borders_and_a_diagonal_one_for_each_cell() {
        let ring = Region::of_cells(Window::whole(3, 3).cells().filter(|&cell| cell != (2, 2)));
        assert_eq!(
            ring.borders(),
            [[(1, 1), (1, 4), (4, 4), (4, 1)], [(2, 2), (3, 2), (3, 3), (2, 3)]]
        );
        assert_eq!(
            (ring.cell_count(), ring.contains((2, 3)), ring.contains((2, 2))),
            (8, true, false)
        );
        for diagonal in [[(1, 1), (2, 2), (3, 3)], [(1, 3), (2, 2), (3, 1)]] {
            let corners =
                Region::of_cells(diagonal).borders().iter().map(Vec::len).collect::<Vec<_>>();
            assert_eq!(corners, [4, 4, 4]);
        }
    }
}
