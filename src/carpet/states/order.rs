//! The order of a snake's cells in a grid, which shows none. It follows the state before.

use crate::carpet::grid::{Budget, Order, Region, drawing_order, find_order};
use crate::carpet::model::{Cell, Step};

/// `cells` are sorted, and `before` is the same snake from its head, a state earlier.
pub(super) fn in_order(cells: Vec<Cell>, snake: usize, before: &[Cell]) -> Vec<Cell> {
    let has = |cell: &Cell| cells.binary_search(cell).is_ok();
    let kept: Vec<_> = before.iter().copied().filter(has).collect();
    if kept.len() == cells.len() && (kept.len() == before.len() || is_path(&kept)) {
        return kept;
    }
    if !kept.is_empty() && is_path(&kept) {
        let mut path = kept;
        let mut free = vec![true; cells.len()];
        path.iter()
            .filter_map(|cell| cells.binary_search(cell).ok())
            .for_each(|at| free[at] = false);
        // It grows at its tail, and failing that at its head.
        for _ in 0..2 {
            grow(&mut path, &cells, &mut free);
            path.reverse();
        }
        if path.len() == cells.len() {
            return path;
        }
    }
    let region = Region::new(cells);
    let parts = region.parts();
    if parts.len() == 1
        && region.size() == snake
        && let Order::Found { cells, .. } = find_order(&region, false, &mut Budget::default())
    {
        return cells;
    }
    parts.into_iter().flat_map(drawing_order).collect()
}

fn is_path(cells: &[Cell]) -> bool {
    cells.windows(2).all(|pair| Step::between(pair[0], pair[1]).is_some())
}

/// Goes on through free cells, always to the one with the fewest ways out.
fn grow(path: &mut Vec<Cell>, cells: &[Cell], free: &mut [bool]) {
    while let Some(&tail) = path.last() {
        let ways = |from: Cell| {
            let neighbours = Step::ALL.map(|step| cells.binary_search(&step.apply(from)).ok());
            neighbours.into_iter().flatten().filter(|&at| free[at])
        };
        let Some(next) = ways(tail).min_by_key(|&at| ways(cells[at]).count()) else { return };
        free[next] = false;
        path.push(cells[next]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snake_keeps_its_head_while_it_grows_and_shrinks() {
        let whole = [(2, 2), (1, 2), (1, 1), (2, 1), (3, 1)];
        let mut before = Vec::new();
        for length in [1, 2, 3, 4, 5, 5, 4, 2] {
            let mut cells = whole[..length].to_vec();
            cells.sort_unstable();
            before = in_order(cells, 5, &before);
            assert_eq!(before, whole[..length]);
        }
    }
}
