//! The constructions, judged from their printed answers.

use std::collections::HashSet;

use kilim::Source;
use kilim::carpet::{self, Carpet, MAX_N, Pattern};
use proptest::prelude::*;

/// Also shows that writing and reading gives the carpet back.
#[track_caller]
fn assert_accepted(carpet: &Carpet) {
    let verdicts = carpet::check(&[carpet.n()], &Source::new("answer", carpet.to_string()));
    assert_eq!(verdicts[0].faults(), [], "N = {}", carpet.n());
    assert!(verdicts[0].carpet().as_ref() == Some(carpet));
}

fn shapes(n: usize) -> Vec<(usize, usize)> {
    let area = n * (n + 1) / 2;
    (2..=area / 2).filter(|&h| area.is_multiple_of(h)).map(|h| (h, area / h)).collect()
}

#[test]
fn every_classic_carpet_up_to_500_is_accepted() {
    (1..=500).for_each(|n| assert_accepted(&Carpet::classic(n).unwrap()));
}

#[test]
fn the_classic_track_runs_along_rows_or_columns() {
    let grid = |n| {
        let carpet = Carpet::classic(n).unwrap();
        let mut rows = vec![vec!['?'; carpet.width()]; carpet.height()];
        for (snake, digit) in carpet.snakes().zip('1'..) {
            snake.cells().for_each(|(r, c)| rows[r as usize - 1][c as usize - 1] = digit);
        }
        Vec::from_iter(rows.iter().map(String::from_iter))
    };
    assert_eq!(grid(8), ["135724466", "335724466", "555788886", "777788886"]);
    assert_eq!(grid(9), ["135792288", "335794488", "555794488", "777796688", "999996666"]);
}

#[test]
fn n_has_limits() {
    for n in [0, MAX_N + 1, usize::MAX] {
        assert!(Carpet::classic(n).is_err() && Carpet::shaped(n, 1, 1, Pattern::Hilbert).is_err());
    }
}

#[test]
fn every_small_shape_and_the_thinnest_strips_are_built() {
    let small = (3..=40).flat_map(|n| shapes(n).into_iter().map(move |shape| (n, shape)));
    let others =
        [(1, (1, 1)), (2, (3, 1)), (288, (204, 204)), (500, (2, 62_625)), (500, (41_750, 3))];
    for (n, (height, width)) in small.chain(others) {
        for pattern in [Pattern::Hilbert, Pattern::Random { seed: 0 }] {
            let carpet = Carpet::shaped(n, height, width, pattern).unwrap();
            assert_eq!((carpet.height(), carpet.width()), (height, width));
            assert_accepted(&carpet);
        }
    }
}

#[test]
fn an_impossible_shape_names_the_reason_and_the_possible_ones() {
    for (height, width, reason) in
        [(1, 45, "turn"), (6, 8, "45 cells"), (usize::MAX, 2, "45 cells")]
    {
        let error = Carpet::shaped(9, height, width, Pattern::Hilbert).unwrap_err();
        assert!(error.message().contains(reason) && error.hint().unwrap().contains("5x9, 3x15"));
    }
}

#[test]
fn seeds_give_different_winding_carpets() {
    let random = |seed| Carpet::shaped(49, 35, 35, Pattern::Random { seed }).unwrap();
    let carpets: Vec<_> = (0..20).map(random).collect();
    assert_eq!(carpets.iter().map(Carpet::to_string).collect::<HashSet<_>>().len(), 20);
    for carpet in carpets {
        assert!(3 * carpet.snakes().map(|snake| snake.turns()).sum::<usize>() > 35 * 35);
    }
}

#[test]
fn a_seed_gives_this_carpet_on_every_platform() {
    let carpet = Carpet::shaped(5, 3, 5, Pattern::Random { seed: 1 }).unwrap();
    assert_eq!(
        carpet.to_string(),
        "3 5\n1 2\n1 1 2 1\n3 1 3 2 2 2\n2 5 2 4 1 4 1 5\n1 3 2 3 3 3 3 4 3 5\n"
    );
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_seed_and_shape_is_accepted(n in 3..30_usize, pick: prop::sample::Index, seed: u64) {
        let (height, width) = *pick.get(&shapes(n));
        assert_accepted(&Carpet::shaped(n, height, width, Pattern::Random { seed }).unwrap());
    }
}
