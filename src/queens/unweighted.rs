//! Placements of large boards when any will do.

use std::collections::BTreeSet;

use super::cover::{Cover, Order, Step};
use super::open::{OpenSquares, placement};
use super::repair::Repair;
use super::watch::Watch;
use super::{Board, Square};

/// A turn of the local search, per row: enough to fill a board that has few obstacles.
const SWAPS_PER_ROW: usize = 1000;
/// A turn of the complete search, which takes about as long.
const STEPS: usize = 1000;

/// Up to `k` different placements, and whether fewer are proven to be all.
///
/// Local search, which is quick where placements abound, takes turns with a complete search, which
/// can prove that there are no more. Each gets one turn even when time is already up, and they give
/// up after `patience` turns without a new placement.
pub(super) fn find(
    board: &Board,
    k: usize,
    mut patience: usize,
    watch: Watch,
) -> (Vec<Vec<Square>>, bool) {
    let size = board.size();
    if k == 1 && size >= 4 && !board.has_blocks() && board.fixed().is_empty() {
        return (vec![staircase(size)], false);
    }
    let open = OpenSquares::of(board);
    let mut repair = Repair::new(&open);
    let mut cover = Cover::new(&open, Order::TightestFirst);
    let mut found = BTreeSet::new();
    let exhausted = 'search: loop {
        let is_new = repair.run(SWAPS_PER_ROW * size).is_some_and(|queens| found.insert(queens));
        for _ in 0..if is_new { 0 } else { STEPS } {
            match cover.step() {
                Step::Searching => {}
                Step::Found(queens) => _ = found.insert(queens),
                Step::Exhausted => break 'search true,
            }
        }
        patience -= usize::from(!is_new);
        if found.len() >= k || patience == 0 || watch.expired() {
            break false;
        }
    };
    (found.into_iter().take(k).collect(), exhausted)
}

/// The classic placement for a size of 4 or more: knight's moves down the even columns, then down
/// the odd ones, reordered for the two sizes in six where the two runs would share a diagonal.
fn staircase(size: usize) -> Vec<Square> {
    let mut even: Vec<usize> = (2..=size).step_by(2).collect();
    let mut odd: Vec<usize> = (1..=size).step_by(2).collect();
    match size % 6 {
        2 => {
            odd.swap(0, 1);
            odd[2..].rotate_left(1);
        }
        3 => {
            even.rotate_left(1);
            odd.rotate_left(2);
        }
        _ => {}
    }
    placement(even.into_iter().chain(odd).map(|column| column - 1))
}
