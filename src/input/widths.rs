//! The width that uneven rows were meant to have.

use std::collections::BTreeMap;

/// The width of most rows; among equals, the one that would make the rows a square.
pub(crate) fn usual_width(widths: impl ExactSizeIterator<Item = usize>) -> usize {
    let height = widths.len();
    let mut counts = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0_usize) += 1);
    let rank = |&(width, count): &(usize, usize)| (count, width == height);
    counts.into_iter().max_by_key(rank).map_or(0, |(width, _)| width)
}
