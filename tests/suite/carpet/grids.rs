//! Carpets as grids of snake numbers, and as kilim's JSON.

use kilim::Source;
use kilim::carpet::{Carpet, FaultKind, Pattern, Verdict, check, read_answers};
use proptest::prelude::*;

use crate::queens::placements::sample;
use crate::support::sandbox::{Run, Sandbox};

fn read(bytes: impl Into<Vec<u8>>) -> Vec<Verdict> {
    read_answers(&Source::new("grid", bytes)).unwrap().items
}

fn owners(carpet: &Carpet) -> Vec<Vec<usize>> {
    let mut rows = vec![vec![0; carpet.width()]; carpet.height()];
    for snake in carpet.snakes() {
        snake.cells().for_each(|(r, c)| rows[r as usize - 1][c as usize - 1] = snake.length());
    }
    rows
}

fn written(rows: &[Vec<usize>], separator: &str) -> String {
    let line = |row: &Vec<usize>| Vec::from_iter(row.iter().map(usize::to_string)).join(separator);
    rows.iter().map(|row| line(row) + "\n").collect()
}

/// The grids of a text's carpets, each of which the judge accepts.
fn read_right(text: &str) -> Vec<Vec<Vec<usize>>> {
    let grid = |verdict: &Verdict| {
        let carpet = verdict.carpet().unwrap_or_else(|| panic!("{text}{:?}", verdict.faults()));
        assert!(
            verdict.is_ok()
                && check(&[carpet.n()], &Source::new("answer", carpet.to_string()))[0].is_ok()
        );
        owners(&carpet)
    };
    read(text).iter().map(grid).collect()
}

fn squarest(n: usize, pattern: Pattern) -> Carpet {
    let area = n * (n + 1) / 2;
    let height = (1..=area.isqrt()).rev().find(|&height| area.is_multiple_of(height)).unwrap();
    Carpet::shaped(n, height, area / height, pattern).unwrap()
}

#[test]
fn classic_and_hilbert_grids_read_back() {
    let classic = (1..=20).chain([499, 500]).map(|n| Carpet::classic(n).unwrap());
    for carpet in classic.chain((3..=60).map(|n| squarest(n, Pattern::Hilbert))) {
        let rows = owners(&carpet);
        assert_eq!(read_right(&written(&rows, " ")), [rows]);
    }
    assert_eq!(read(sample("carpet-grid.txt"))[0].carpet().map(|carpet| carpet.n()), Some(5));
}

#[test]
fn several_grids_may_have_sides_or_titles() {
    let all: Vec<_> = (1..=6).map(|n| owners(&Carpet::classic(n).unwrap())).collect();
    type Heading = fn(&[Vec<usize>]) -> String;
    let headings: [Heading; 4] = [
        |_| "\n".into(),
        |_| "Case 1:\n".into(),
        |rows| format!("\n{} {}\n", rows.len(), rows[0].len()),
        |rows| format!("{} {}\n", rows.len(), rows[0].len()),
    ];
    for heading in headings {
        let text: String = all.iter().map(|rows| heading(rows) + &written(rows, " ")).collect();
        assert_eq!(read_right(&text), all, "{text}");
    }
    assert_eq!(read_right("1\n\n1 2 2\n"), all[..2]);
    let stacked: String = all[1..].iter().map(|rows| written(rows, " ")).collect();
    assert_eq!(read_right(&stacked), all[1..]);
}

#[test]
fn a_wrong_grid_has_faults_with_cells_and_lines() {
    let cases = [
        ("1 2 2\n3 3 3\n", "No path through snake 3 has an odd number of turns.", Some(2), (2, 1)),
        (
            "4 4 4 3 3\n1 4 2 2 3\n",
            "No path runs through all the cells of snake 4.",
            Some(1),
            (1, 1),
        ),
        ("2 3 3\n1 3 2\n", "Snake 2 lies in 2 separate parts.", Some(1), (2, 3)),
        ("3 3 2\n3 3 2\n", "Snake 3 has 4 cells", Some(1), (1, 1)),
        ("3 3 2\n3 7 2\n", "There is no snake 7", Some(2), (2, 2)),
        ("3 3 2\n3 0 2\n", "(2, 2)", None, (2, 2)),
    ];
    for (text, message, line, cell) in cases {
        let verdict = read(text).remove(0);
        assert!(!verdict.is_ok() && !verdict.is_undecided() && verdict.carpet().is_none());
        let fault = verdict.faults().iter().find(|fault| fault.message().contains(message));
        let fault = fault.unwrap_or_else(|| panic!("{text}{:?}", verdict.faults()));
        if fault.kind() == FaultKind::Length {
            assert_eq!((fault.snakes(), fault.cells().len()), (&[3][..], 1));
        } else {
            assert!(fault.lines() == line.as_slice() && fault.cells().contains(&cell), "{fault:?}");
        }
    }
    assert_eq!(read("3 3 2 0\n3 1 2 0\n")[0].faults()[0].kind(), FaultKind::Area);
}

#[test]
fn a_broken_grid_is_a_located_error() {
    let rows = "1 3 5 2 2\n3 3 5 4 4\n5 5 5 4 4\n";
    for (text, line) in [
        (rows.replace("3 3 5", "3 5"), 2),
        (rows.replace("5 5 5", "5 S 5"), 3),
        (format!("5 3\n{rows}"), 1),
        (format!("7\n{rows}"), 1),
        ("1 3 2 4 4\n3 3 2 4\n".into(), 2),
    ] {
        let error = read_answers(&Source::new("grid", text)).unwrap_err();
        assert_eq!(error.position().map(|at| at.0), Some(line), "{error}");
    }
}

#[test]
fn an_empty_row_below_a_spreadsheets_labels_parts_nothing() {
    let table = ",0,1,2,3,4\n0,1,3,5,2,2\n,,,,,\n1,3,3,5,4,4\n2,5,5,5,4,4\n";
    assert_eq!(read_right(table), read_right("1 3 5 2 2\n3 3 5 4 4\n5 5 5 4 4\n"));
}

#[test]
fn a_square_snake_leaves_the_order_open() {
    assert!(!read("3 3 2\n3 1 2\n")[0].order_is_open());
    assert!(read("3 3 1 4 4\n3 2 2 4 4\n")[0].order_is_open());
}

#[test]
fn the_judge_rejects_a_grid_and_names_it() {
    let verdict = check(&[5], &Source::new("output", sample("carpet-grid.txt"))).remove(0);
    assert!(!verdict.is_ok() && verdict.hints()[0].contains("grid of snake numbers"));
}

#[test]
fn a_rectangular_answer_in_the_judges_format_is_no_grid() {
    let tokens = |n| {
        Carpet::classic(n)
            .unwrap()
            .to_string()
            .split_whitespace()
            .map(|t| t.parse().unwrap())
            .collect::<Vec<usize>>()
    };
    for (n, width) in [(1, 2), (3, 2), (3, 7), (3, 14), (5, 4), (5, 8), (6, 11)] {
        let mut numbers = tokens(n);
        let wrapped =
            |numbers: &[usize]| written(&Vec::from_iter(numbers.chunks(width).map(Vec::from)), " ");
        assert_eq!(read(wrapped(&numbers))[0].carpet(), Carpet::classic(n).ok());
        *numbers.last_mut().unwrap() += 20;
        let verdict = read(wrapped(&numbers)).remove(0);
        assert!(
            verdict.faults().iter().any(|fault| fault.kind() == FaultKind::Outside),
            "{n} {width}"
        );
    }
}

#[test]
fn kilims_json_reads_back() {
    let sandbox = Sandbox::new();
    let carpets = read(Run::of(&mut sandbox.command("carpet 1..9 --format json"), "").out);
    assert!(carpets.iter().map(Verdict::carpet).eq((1..=9).map(|n| Carpet::classic(n).ok())));
    let wrong = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/inputs/carpet-wrong.txt");
    let messages = |verdicts: Vec<Verdict>| {
        let mut all =
            Vec::from_iter(verdicts[0].faults().iter().map(|fault| fault.message().to_owned()));
        all.sort();
        all
    };
    let json =
        Run::of(&mut sandbox.command(&format!("carpet --from '{wrong}' --format json")), "").out;
    assert_eq!(messages(read(json)), messages(read(std::fs::read(wrong).unwrap())));
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn a_random_carpet_reads_back_from_every_form(n in 3..=60_usize, seed: u64, transposed: bool) {
        let mut rows = owners(&squarest(n, Pattern::Random { seed }));
        if transposed {
            rows = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
        }
        let mut forms = vec![written(&rows, " ")];
        if n < 20 {
            forms.extend([",", ";", "\t", " | "].map(|divider| written(&rows, divider).replace('\n', "\r\n")));
            forms.push(format!("{} {}\n{}", rows.len(), rows[0].len(), forms[0]));
            forms.push(format!("{rows:?}"));
            forms.push(format!("{rows:#?}"));
            forms.extend((rows[0].len() > 2).then(|| forms[0].replacen('\n', "\n\n", 1)));
            forms.push(format!("{rows:?}").replace("], ", "],\n "));
        }
        for form in forms {
            prop_assert_eq!(read_right(&form), [rows.clone()]);
        }
    }
}
