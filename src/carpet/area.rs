//! Which N a number of cells belongs to. The judge uses it, so no construction may.

/// The total length of snakes 1 to `n`.
pub(crate) fn cell_count(n: usize) -> usize {
    n.saturating_mul(n.saturating_add(1)) / 2
}

/// The largest N whose snakes fit in so many cells.
pub(super) fn n_within(cells: usize) -> usize {
    let n = cells.saturating_mul(2).isqrt();
    if cell_count(n) <= cells { n } else { n - 1 }
}

/// Whether so many cells are exactly the snakes of some N.
pub(super) fn is_carpet_area(cells: usize) -> bool {
    cell_count(n_within(cells)) == cells
}

/// Whether a rectangle has exactly the room for snakes 1 to `n`.
pub(super) fn has_area(n: usize, (height, width): (i64, i64)) -> bool {
    height > 0 && width > 0 && height.checked_mul(width) == i64::try_from(cell_count(n)).ok()
}

/// The N whose snakes fill a rectangle.
pub(super) fn n_filling((height, width): (i64, i64)) -> Option<usize> {
    let n = n_within(usize::try_from(height.checked_mul(width)?).ok()?);
    has_area(n, (height, width)).then_some(n)
}
