//! The queens solvers through the public API, against a brute force that shares no code with them.

use std::collections::HashSet;
use std::time::Duration;

use kilim::queens::{Board, Solution, Solver, Square, Status, count, placements};
use proptest::collection::vec;
use proptest::prelude::*;

const HUGE: i64 = 1_000_000_000;

fn attack(a: Square, b: Square) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
}

/// Every placement, in lexicographic order.
fn brute_force(board: &Board) -> Vec<Vec<Square>> {
    fn extend(board: &Board, queens: &mut Vec<Square>, all: &mut Vec<Vec<Square>>) {
        let row = queens.len() + 1;
        if row > board.size() {
            return all.push(queens.clone());
        }
        for square in (1..=board.size()).map(|column| (row, column)) {
            let mut others = queens.iter().chain(board.fixed()).filter(|&&other| other != square);
            if !board.is_blocked(square) && !others.any(|&other| attack(other, square)) {
                queens.push(square);
                extend(board, queens, all);
                queens.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(board, &mut Vec::new(), &mut all);
    all
}

#[track_caller]
fn assert_valid(board: &Board, solution: &Solution) {
    let queens = solution.queens();
    assert!(queens.iter().map(|queen| queen.0).eq(1..=board.size()));
    for (index, &queen) in queens.iter().enumerate() {
        assert!((1..=board.size()).contains(&queen.1) && !board.is_blocked(queen));
        assert!(queens[..index].iter().all(|&other| !attack(other, queen)));
    }
    assert!(board.fixed().iter().all(|fixed| queens.contains(fixed)));
    assert_eq!(solution.score(), board.score(queens));
}

#[track_caller]
fn assert_distinct(solutions: &[Solution]) {
    let distinct: HashSet<_> = solutions.iter().map(Solution::queens).collect();
    assert_eq!(distinct.len(), solutions.len());
}

/// Boards of these sizes, with these percentages of their squares blocked, and a few fixed queens.
fn boards(
    sizes: std::ops::RangeInclusive<usize>,
    blocked: std::ops::Range<u8>,
) -> impl Strategy<Value = Board> {
    let shape = (sizes, blocked, 0..5).prop_flat_map(|(size, percent, kind)| {
        let weight = match kind {
            0 | 1 => (1..=3_i64).boxed(),
            2 => (-HUGE..=HUGE).boxed(),
            3 => prop_oneof![Just(-HUGE), Just(HUGE), Just(HUGE - 1)].boxed(),
            _ => prop_oneof![50 => 0..99_i64, 1 => Just(HUGE), 1 => Just(-HUGE)].boxed(),
        };
        let blocks = vec((0..100_u8).prop_map(move |roll| roll < percent), size * size);
        (vec(vec(weight, size), size), blocks, vec((1..=size, 1..=size), 0..3), Just(kind > 0))
    });
    shape.prop_map(|(rows, blocks, fixed, weighted)| {
        let size = rows.len();
        let mut board = if weighted { Board::weighted(&rows) } else { Board::plain(size) }.unwrap();
        fixed.iter().for_each(|&square| board.fix(square).unwrap());
        for index in (0..size * size).filter(|&index| blocks[index]) {
            let square = (index / size + 1, index % size + 1);
            if !fixed.contains(&square) {
                board.block(square).unwrap();
            }
        }
        board
    })
}

/// Every placement, best first, with ties in lexicographic order.
fn ranking(board: &Board, minimize: bool) -> Vec<Vec<Square>> {
    let mut all = brute_force(board);
    all.sort_by_key(|queens| board.score(queens).map(|s| if minimize { s } else { -s }));
    all
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn listing_and_counting_match_brute_force(board in boards(1..=9, 0..25)) {
        let all = brute_force(&board);
        prop_assert_eq!(count(&board).unwrap(), all.len() as u64);
        prop_assert_eq!(placements(&board).collect::<Vec<_>>(), all);
    }

    #[test]
    fn small_boards_rank_as_brute_force_does(board in boards(1..=9, 0..15), minimize: bool) {
        let all = ranking(&board, minimize);
        let solver = Solver::new().minimize(minimize);
        let top = solver.top(&board, 10);
        prop_assert!(top.iter().map(Solution::queens).eq(all.iter().take(10)));

        let best = solver.solve(&board);
        prop_assert_eq!(best.placements(), Some(all.len() as u64));
        if all.is_empty() {
            prop_assert_eq!(best.status(), Status::Infeasible);
        } else {
            let scores: Vec<i64> = all.iter().filter_map(|queens| board.score(queens)).collect();
            let ties = scores.iter().filter(|&score| *score == scores[0]).count();
            prop_assert_eq!(&best, &top[0]);
            prop_assert_eq!(best.status(), Status::Optimal);
            prop_assert_eq!(best.score(), scores.first().copied());
            prop_assert_eq!(best.bound(), best.score());
            prop_assert_eq!(best.ties(), best.score().map(|_| ties as u64));
            prop_assert_eq!(best.runner_up(), scores.get(ties).copied());
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn large_boards_rank_as_brute_force_does(board in boards(13..=15, 40..60), minimize: bool) {
        let all = ranking(&board, minimize);
        let solver = Solver::new().minimize(minimize);
        let top = solver.top(&board, 5);
        prop_assert!(top.iter().map(Solution::score).eq(all.iter().take(5).map(|queens| board.score(queens))));
        assert_distinct(&top);
        top.iter().for_each(|solution| assert_valid(&board, solution));
        let best = solver.solve(&board);
        prop_assert_eq!(best.status(), if all.is_empty() { Status::Infeasible } else { Status::Optimal });
        prop_assert_eq!(best.score(), top.first().and_then(Solution::score));
    }
}

fn board_of(size: i64, weight: impl Fn(i64, i64) -> i64) -> Board {
    let row = |r| (1..=size).map(|c| weight(r, c)).collect::<Vec<_>>();
    Board::weighted(&(1..=size).map(row).collect::<Vec<_>>()).unwrap()
}

#[test]
fn boards_with_ties_or_structure_are_proven() {
    let cases = [
        // Every placement takes each row's and each column's share once.
        (board_of(40, |r, c| 40 * (r - 1) + c), 32_020),
        // The sum of (r − c)² is least on the diagonals ±1 to ±9, which leaves 2109 − 285.
        (board_of(18, |r, c| r * c), 1824),
        // Out of reach for splits on squares alone. HiGHS gives the same score.
        (board_of(20, i64::max), 301),
        (board_of(30, |r, c| i64::from((r * r + 3 * c * r + c) % 7 > 0)), 30),
    ];
    for (board, score) in cases {
        let best = Solver::new().solve(&board);
        assert_eq!((best.status(), best.score()), (Status::Optimal, Some(score)));
        assert_valid(&board, &best);
    }
}

#[test]
fn rows_that_share_too_few_columns_leave_no_placement() {
    let mut board = Board::plain(40).unwrap();
    (1..=20).for_each(|row| (20..=40).for_each(|column| board.block((row, column)).unwrap()));
    assert_eq!(Solver::new().solve(&board).status(), Status::Infeasible);
}

#[test]
fn a_stopped_search_brackets_the_best_score() {
    let board = Board::random(18, 3).unwrap();
    for (minimize, sign) in [(false, 1), (true, -1)] {
        let solver = Solver::new().minimize(minimize);
        let best = solver.solve(&board);
        let stopped = solver.time_limit(Duration::ZERO).solve(&board);
        assert_eq!(stopped.status(), Status::Feasible);
        assert_valid(&board, &stopped);
        assert!(
            [stopped.score(), best.score(), stopped.bound()].map(|s| sign * s.unwrap()).is_sorted()
        );
    }
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let board = Board::random(8, 7).unwrap();
    assert!(
        (1..=8)
            .map(|column| board.weight((1, column)).unwrap())
            .eq([37, 37, 47, 11, 37, 16, 52, 71])
    );
}

#[test]
fn counts_match_oeis_a000170() {
    let counts: Vec<u64> = (1..=14).map(|n| count(&Board::plain(n).unwrap()).unwrap()).collect();
    assert_eq!(counts, [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]);
}

#[test]
fn a_board_that_is_its_own_mirror_image_counts_right() {
    for size in [8, 9] {
        let mut board = Board::plain(size).unwrap();
        board.block((3, 2)).unwrap();
        board.block((3, size - 1)).unwrap();
        assert_eq!(count(&board).unwrap(), brute_force(&board).len() as u64);
    }
}

#[test]
fn counting_refuses_more_than_18_rows() {
    assert!(count(&Board::plain(19).unwrap()).unwrap_err().message().contains("18 × 18"));
}

#[test]
fn plain_boards_get_a_placement_even_without_time() {
    for size in (4..60).chain(995..=1000) {
        let board = Board::plain(size).unwrap();
        let solution = Solver::new().time_limit(Duration::ZERO).solve(&board);
        assert_eq!(solution.status(), Status::Optimal);
        assert_valid(&board, &solution);
    }
}

#[test]
fn fixed_queens_are_completed_on_large_boards() {
    for (size, kept) in [(13, 1), (50, 20), (300, 280), (1000, 3), (1000, 500)] {
        let mut board = Board::plain(size).unwrap();
        let source = Solver::new().top(&board, 2).remove(0);
        source.queens()[..kept].iter().for_each(|&queen| board.fix(queen).unwrap());
        assert_valid(&board, &Solver::new().time_limit(Duration::MAX).solve(&board));
    }
}

#[test]
fn fixed_queens_that_attack_each_other_leave_no_placement() {
    for mut board in [Board::plain(8), Board::plain(1000), Board::random(50, 1)].map(Result::unwrap)
    {
        board.fix((2, 3)).unwrap();
        board.fix((5, 6)).unwrap();
        assert_eq!(Solver::new().solve(&board).status(), Status::Infeasible);
        assert_eq!(Solver::new().top(&board, 3), []);
        assert_eq!(placements(&board).next(), None);
    }
}

#[test]
fn a_large_plain_board_gives_as_many_placements_as_asked() {
    let board = Board::plain(40).unwrap();
    let top = Solver::new().top(&board, 300);
    assert_eq!(top.len(), 300);
    assert_distinct(&top);
    top.iter().for_each(|solution| assert_valid(&board, solution));
    assert_eq!(Solver::new().top(&board, 0), []);
}
