//! Small boards, solved by scoring every placement.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::open::{OpenSquares, placement};
use super::{Board, Solution, Status};

/// The longest side that is solved this way.
pub(super) const MAX_SIZE: usize = 12;

/// Each row's column, from 0.
type Columns = [u8; MAX_SIZE];

/// The best `k` placements by `sign` × score, with ties in lexicographic order, or else the
/// verdict that there is none.
pub(super) fn rank(board: &Board, sign: i64, k: usize) -> Vec<Solution> {
    let size = board.size();
    let mut gains = [[0; MAX_SIZE]; MAX_SIZE];
    for (row, column) in board.squares() {
        gains[row - 1][column - 1] = sign * board.weight((row, column)).unwrap_or(0);
    }
    let open = (board.has_blocks() || !board.fixed().is_empty()).then(|| OpenSquares::of(board));
    let squares = |columns: &'static Columns| (0..size).map(|row| (row, usize::from(columns[row])));
    let mut ranking: Vec<(Reverse<i64>, &Columns)> = every_placement(size)
        .iter()
        .filter(|p| open.as_ref().is_none_or(|open| squares(p).all(|(r, c)| open.contains(r, c))))
        .map(|p| (Reverse(squares(p).map(|(r, c)| gains[r][c]).sum()), p))
        .collect();
    let placements = Some(ranking.len() as u64);
    if ranking.is_empty() {
        return vec![Solution { placements, ..Solution::empty(Status::Infeasible) }];
    }
    ranking.sort_by_key(|&(gain, _)| gain);

    let score = |Reverse(gain): Reverse<i64>| board.has_weights().then_some(sign * gain);
    let solutions = ranking.iter().take(k).map(|&(gain, columns)| {
        let first_tie = ranking.partition_point(|other| other.0 < gain);
        let first_worse = ranking.partition_point(|other| other.0 <= gain);
        Solution {
            ties: board.has_weights().then_some((first_worse - first_tie) as u64),
            placements,
            runner_up: ranking.get(first_worse).and_then(|worse| score(worse.0)),
            ..Solution::optimal(placement(squares(columns).map(|(_, c)| c)), score(gain))
        }
    });
    solutions.collect()
}

/// The placements of an empty board in lexicographic order, kept because a judge's file holds
/// many boards of one size.
fn every_placement(size: usize) -> &'static [Columns] {
    static TABLES: [OnceLock<Vec<Columns>>; MAX_SIZE] = [const { OnceLock::new() }; MAX_SIZE];
    TABLES[size - 1].get_or_init(|| {
        let mut table = Vec::new();
        extend(size, 0, [0; 3], &mut [0; MAX_SIZE], &mut table);
        table
    })
}

/// Adds every completion of the rows above `row`, which attack it straight down and diagonally.
fn extend(size: usize, row: usize, attacks: [u32; 3], path: &mut Columns, out: &mut Vec<Columns>) {
    if row == size {
        return out.push(*path);
    }
    let [down, left, right] = attacks;
    let mut free = !(down | left | right) & ((1 << size) - 1);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        path[row] = queen.trailing_zeros() as u8;
        extend(size, row + 1, [down | queen, (left | queen) >> 1, (right | queen) << 1], path, out);
    }
}
