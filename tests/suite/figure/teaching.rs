//! The teaching views against plain implementations of their searches.

use kilim::queens::Board;
use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

fn weights(size: usize, seed: u64) -> Vec<Vec<i64>> {
    let board = Board::random(size, seed).unwrap();
    (1..=size)
        .map(|row| (1..=size).map(|column| board.weight((row, column)).unwrap()).collect())
        .collect()
}

fn columns(record: &Value) -> Vec<usize> {
    record["queens"]
        .as_array()
        .unwrap()
        .iter()
        .map(|queen| queen[1].as_u64().unwrap() as usize - 1)
        .collect()
}

fn is_free(placed: &[usize], column: usize) -> bool {
    placed
        .iter()
        .enumerate()
        .all(|(row, &other)| other != column && other.abs_diff(column) != placed.len() - row)
}

fn sum(weights: &[Vec<i64>], placed: &[usize]) -> i64 {
    placed.iter().zip(weights).map(|(&column, row)| row[column]).sum()
}

/// Each step's columns, outcome, bound and best. With `sign` −1 it seeks the lowest score.
fn bounded(
    weights: &[Vec<i64>],
    sign: i64,
    placed: &mut Vec<usize>,
    best: &mut Option<i64>,
    steps: &mut Vec<Value>,
) {
    let size = weights.len();
    for column in 0..size {
        if !is_free(placed, column) {
            continue;
        }
        placed.push(column);
        let rest: i64 = weights[placed.len()..]
            .iter()
            .map(|row| row.iter().map(|weight| sign * weight).max().unwrap() * sign)
            .sum();
        let bound = sum(weights, placed) + rest;
        let can_win = best.is_none_or(|best| sign * bound > sign * best);
        let outcome = match () {
            () if placed.len() == size => "solved",
            () if !can_win => "pruned",
            () if (0..size).any(|next| is_free(placed, next)) => "open",
            () => "dead-end",
        };
        if outcome == "solved" && can_win {
            *best = Some(bound);
        }
        steps.push(json!([placed, outcome, bound, best]));
        if outcome == "open" {
            bounded(weights, sign, placed, best, steps);
        }
        placed.pop();
    }
}

fn permutations(size: usize) -> Vec<Vec<usize>> {
    (0..size).fold(vec![Vec::new()], |starts: Vec<Vec<usize>>, _| {
        let longer = |start: &Vec<usize>| {
            Vec::from_iter(
                (0..size)
                    .filter(|next| !start.contains(next))
                    .map(|next| [start.clone(), vec![next]].concat()),
            )
        };
        starts.iter().flat_map(longer).collect()
    })
}

#[test]
fn the_bounded_search_has_a_plain_ones_steps_and_numbers() {
    let sandbox = Sandbox::new();
    for (size, seed, sign, flag) in [(6, 1, 1, ""), (7, 2, -1, "--minimize"), (4, 7, 1, "")] {
        let mut expected = Vec::new();
        bounded(&weights(size, seed), sign, &mut Vec::new(), &mut None, &mut expected);
        let line = format!("queens --random --size {size} --seed {seed} --search bound {flag}");
        let steps = sandbox.json(&format!("{line} --steps"));
        assert!(
            steps
                .iter()
                .map(|step| json!([columns(step), step["outcome"], step["limit"], step["best"]]))
                .eq(expected.clone())
        );

        let (index, pruned) =
            expected.iter().enumerate().find(|(_, step)| step[1] == "pruned").unwrap();
        let ledger =
            format!("sum {}, bound {}, best {}", steps[index]["score"], pruned[2], pruned[3]);
        assert!(
            sandbox.words(&format!("{line} --steps {}", index + 1)).contains(&ledger),
            "{ledger}"
        );
        if size < 7 {
            assert_eq!(
                sandbox.json(&format!("{line} --tree"))[0]["tree"].as_array().unwrap().len(),
                expected.len()
            );
            assert!(sandbox.words(&format!("{line} --tree")).contains(&format!("≤{}", pruned[2])));
        }
    }
}

#[test]
fn permutations_come_in_order_and_the_usual_ones_beat_the_best() {
    let sandbox = Sandbox::new();
    let weights = weights(6, 3);
    let line = "queens --random --size 6 --seed 3 --search permutations --steps";
    let mut best = None;
    let mut notable = vec![1, 2, 3, 4];
    let steps = sandbox.json(&format!("{line} 1.."));
    assert_eq!(steps.len(), 720);
    for ((number, order), step) in (1..).zip(permutations(6)).zip(&steps) {
        let is_placement = (1..6).all(|row| is_free(&order[..row], order[row]));
        if is_placement && best < Some(sum(&weights, &order)) {
            best = Some(sum(&weights, &order));
            notable.push(number);
        }
        let outcome = if is_placement { "solved" } else { "dead-end" };
        assert_eq!(
            json!([columns(step), step["outcome"], step["best"]]),
            json!([order, outcome, best])
        );
    }
    assert_eq!(
        sandbox.json(line),
        Vec::from_iter(notable.into_iter().map(|number: usize| steps[number - 1].clone()))
    );
    // The order 1 3 2 4 5 6 first fails in its first and fourth rows.
    let text = sandbox.ok(&format!("{line} 25")).out;
    assert!(
        text.contains("a6 and d3 share a diagonal")
            && text.contains("  1   3   2   4   5   6  loc"),
        "{text}"
    );
}

#[test]
fn the_masks_are_those_of_the_bit_trick() {
    let sandbox = Sandbox::new();
    for step in sandbox.json("queens --size 6 --steps 1..30") {
        let mut taken = 0_u32;
        let mut falling = 0;
        let mut rising = 0;
        for bit in columns(&step).into_iter().map(|column| 1 << column) {
            (taken, falling, rising) = (taken | bit, (falling | bit) << 1, (rising | bit) >> 1);
        }
        let text = sandbox.ok(&format!("queens --size 6 --steps {} --masks", step["step"])).out;
        for (mask, name) in [
            (taken, "columns"),
            (falling, "falling"),
            (rising, "rising"),
            (!(taken | falling | rising), "free"),
        ] {
            let bits = String::from_iter((0..6).map(|column| format!("{} ", mask >> column & 1)));
            assert!(text.contains(&format!("{bits} {name}\n")), "{bits} {name} in\n{text}");
        }
    }
}

#[test]
fn diagonals_are_numbered_as_the_axes_count() {
    let sandbox = Sandbox::new();
    let numbers = |flags: &str| {
        sandbox.words(&format!("queens --size 3 --place none --show legend {flags}")).join(" ")
    };
    assert_eq!(numbers("--labels r+c"), "2 3 4 3 4 5 4 5 6");
    assert_eq!(numbers("--labels r+c --coords 0"), "0 1 2 1 2 3 2 3 4");
    assert_eq!(numbers("--labels r-c --coords chess"), "2 1 0 1 0 −1 0 −1 −2");
}

#[test]
fn a_tree_starts_from_its_fixed_queens_and_grows_step_by_step() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("queens --fix a8,e7,h6 --tree").out;
    assert!(text.contains("\na8 e7 h6\nb5\n") && text.contains("♛ solution"), "{text}");
    // A fixed queen stands from the first step on, in whichever row.
    let fixed = sandbox.png("queens --size 5 --steps 1 --bare --fix a1");
    assert_eq!(fixed[(32, 4 * 64 + 47)].0, [0x1b, 0x2a, 0x4a, 0xff]);
    let lines = |step| {
        sandbox.ok(&format!("queens --size 4 --tree --steps {step} --bare")).out.lines().count()
    };
    assert_eq!([1, 7, 16].map(lines), [1, 7, 16]);
    assert!(
        sandbox
            .ok("queens --size 4 --tree --coords none")
            .err
            .contains("warning: --coords none has no effect")
    );
    assert!(
        sandbox
            .ok("queens board.txt --place a8 --minimize")
            .err
            .contains("warning: --minimize has no effect")
    );
}

#[test]
fn the_record_of_a_tree_comes_from_the_caller_s_solver() {
    use kilim::queens::{Board, Solver};

    // Thirteen rows are past the size that is always solved in full, and few squares are free.
    let mut board = Board::random(13, 1).unwrap();
    let best = Solver::new().solve(&board);
    best.queens()[..7].iter().for_each(|&queen| board.fix(queen).unwrap());
    let record = |solver| {
        let tree = kilim::QueensView::Tree { bound: false };
        let figure =
            kilim::QueensFigure::new([board.clone()]).view(tree).solver(solver).build().unwrap();
        let mut json = Vec::new();
        kilim::write(&figure, kilim::Format::Json, &mut json).unwrap();
        String::from_utf8(json).unwrap()
    };
    let stopped = Solver::new().stop_flag(std::sync::Arc::new(true.into()));
    assert!(record(Solver::new()).contains(r#""status":"optimal""#));
    assert!(!record(stopped).contains(r#""status":"optimal""#));
}
