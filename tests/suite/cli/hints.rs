//! What the judges say of the reason: usual mistakes, cut-off output, wrong lengths and layout.

use kilim::Source;
use kilim::carpet::{self, Carpet};
use kilim::queens::{self, Board, Judge, Solver, Square, placements};
use proptest::collection::vec;
use proptest::prelude::*;

fn boards(count: u64) -> Vec<Board> {
    (0..count).map(|seed| Board::random(8, seed).unwrap()).collect()
}

fn judge(boards: &[Board]) -> Judge {
    Judge::new(boards.to_vec(), &Solver::new()).unwrap()
}

fn check_scores(boards: &[Board], scores: impl Iterator<Item = i64>) -> Vec<queens::Verdict> {
    let output: String = scores.map(|score| format!("{score:5}\n")).collect();
    judge(boards).check(&Source::new("output", output))
}

/// Every way to fill the rows that passes a test of (rows apart, columns apart).
fn filled(attacks: fn(isize, isize) -> bool) -> Vec<Vec<Square>> {
    filled_down_to(8, |_, down, across| attacks(down, across))
}

/// The same for the first rows, with a test that is also told the upper queen's row.
fn filled_down_to(last: usize, attacks: impl Fn(usize, isize, isize) -> bool) -> Vec<Vec<Square>> {
    (1..=last).fold(vec![Vec::new()], |partial, row| {
        let apart = |a: usize, b: usize| a as isize - b as isize;
        let longer = |queens: &Vec<Square>| -> Vec<_> {
            let is_free =
                |&c: &usize| !queens.iter().any(|q| attacks(q.0, apart(row, q.0), apart(c, q.1)));
            (1..=8).filter(is_free).map(|column| [&queens[..], &[(row, column)]].concat()).collect()
        };
        partial.iter().flat_map(longer).collect()
    })
}

fn best_of(board: &Board, candidates: &[Vec<Square>]) -> i64 {
    candidates.iter().filter_map(|queens| board.score(queens)).max().unwrap()
}

#[test]
fn each_usual_mistake_gets_its_own_hint_and_its_queens() {
    // A dead end beats every placement on few boards.
    let boards = boards(30);
    let all: Vec<_> = placements(&boards[0]).collect();
    let without_row = |row: usize| -> Vec<Vec<_>> {
        all.iter().map(|all| all.iter().copied().filter(|q| q.0 != row).collect()).collect()
    };
    let attacks = |down: isize, across: isize| across == 0 || across.abs() == down;
    let any_length = (1..=8).flat_map(|last| filled_down_to(last, |_, d, a| attacks(d, a)));
    let mistakes = [
        ("top row", filled_down_to(8, |row, down, across| row > 1 && attacks(down, across))),
        ("top row", filled_down_to(8, |row, d, a| a == 0 || row > 1 && attacks(d, a))),
        ("dead end", any_length.collect()),
        ("row + column", filled(|down, across| across == 0 || across == down)),
        ("row − column", filled(|down, across| across == 0 || across == -down)),
        ("all diagonals", filled(|_, across| across == 0)),
        ("neighbouring", filled(|down, across| across == 0 || (down == 1 && across.abs() == 1))),
        ("half", all.iter().filter(|queens| queens[0].1 <= 4).cloned().collect()),
        ("Row 8", without_row(8)),
        ("Row 3", without_row(3)),
    ];
    for (hint, candidates) in mistakes {
        let verdicts = check_scores(&boards, boards.iter().map(|b| best_of(b, &candidates)));
        assert!(verdicts.iter().any(|verdict| !verdict.is_ok()), "{hint}");
        for (verdict, board) in verdicts.iter().zip(&boards).filter(|(v, _)| !v.is_ok()) {
            assert!(
                matches!(verdict.hints(), [only] if only.contains(hint)),
                "{hint}: {verdict:?}"
            );
            assert_eq!(board.score(verdict.suspect().unwrap()), verdict.claimed());
        }
    }
}

#[test]
fn the_minimum_and_a_kept_maximum_are_named() {
    let boards = boards(8);
    let hints = |verdicts: Vec<queens::Verdict>| {
        verdicts.iter().find(|verdict| !verdict.is_ok()).unwrap().hints().join(" ")
    };
    let least = boards.iter().map(|b| Solver::new().minimize(true).solve(b).score().unwrap());
    assert!(hints(check_scores(&boards, least)).starts_with("This is the minimum"));
    let kept = boards.iter().scan(0, |best, board| {
        *best = Solver::new().solve(board).score()?.max(*best);
        Some(*best)
    });
    assert!(hints(check_scores(&boards, kept)).starts_with("The previous board"));
}

#[test]
fn a_hint_must_fit_every_wrong_score() {
    let boards = boards(4);
    let least = |board| Solver::new().minimize(true).solve(board).score().unwrap();
    let verdicts = check_scores(&boards, boards[..3].iter().map(least).chain([1]));
    assert!(verdicts.iter().all(|verdict| !verdict.is_ok() && verdict.hints().is_empty()));
    assert_eq!(boards[0].score(verdicts[0].suspect().unwrap()), verdicts[0].claimed());
    assert_eq!(verdicts[3].suspect(), None);
}

#[test]
fn scores_that_stop_short_get_the_hint_once() {
    let judge = judge(&vec![Board::random(8, 7).unwrap(); 3]);
    for output in ["  545\n", "  545\n  5"] {
        let verdicts = judge.check(&Source::new("output", output));
        let told = verdicts.iter().map(|verdict| verdict.hints().concat().contains("crashed"));
        assert_eq!(Vec::from_iter(told), [false, true, false], "{output}");
    }
}

#[test]
fn another_layout_is_a_warning_or_for_a_strict_judge_a_fault() {
    let judge = judge(&vec![Board::random(8, 7).unwrap(); 2]);
    let lines = |faults: &[queens::Fault]| Vec::from_iter(faults.iter().filter_map(|f| f.line()));
    for (output, slips) in [
        ("  545\n  545\n", vec![]),
        ("  545\r\n  545", vec![]),
        ("545\n  545\n", vec![1]),
        ("  545\n +545\n", vec![2]),
        (" 0545\n  545 \n", vec![1, 2]),
        ("  545  545\n", vec![1, 1]),
        ("  545\n\n  545\n\n", vec![2, 4]),
    ] {
        let output = Source::new("output", output);
        let lenient = judge.check(&output);
        let strict = judge.clone().strict(true).check(&output);
        assert!(lenient.iter().all(queens::Verdict::is_ok));
        assert_eq!(Vec::from_iter(lenient.iter().flat_map(|v| lines(v.warnings()))), slips);
        assert_eq!(Vec::from_iter(strict.iter().flat_map(|v| lines(v.faults()))), slips);
    }
}

fn answer(input: &[usize]) -> String {
    input.iter().map(|&n| Carpet::classic(n).unwrap().to_string()).collect()
}

#[test]
fn a_strict_judge_wants_a_line_for_each_snake_and_plain_numbers() {
    let slips = |answer: &str| -> Vec<_> {
        let verdicts = carpet::check_strictly(&[2, 1], &Source::new("answer", answer));
        let faults = verdicts.iter().flat_map(carpet::Verdict::faults);
        faults.map(|fault| format!("{}: {}", fault.lines()[0], fault.message())).collect()
    };
    assert!(slips("1 3\r\n1 1 \r\n1 2 1 3 \r\n1 1\r\n1 1").is_empty());
    assert_eq!(
        slips("1 3\n1 1\n1 2\n1 3\n1 1\n1 1\n"),
        ["4: Snake 2 needs the next line to itself."]
    );
    assert_eq!(slips("1 3\n1 1\n1 2 1 3\n1 1\n01 1\n"), ["5: `01` must be written as `1`."]);
}

#[test]
fn an_answer_that_is_cut_anywhere_gets_that_hint_once_and_no_other() {
    let input = [1, 4, 2, 11, 3];
    let whole = answer(&input);
    for end in 0..answer(&input[..4]).len() {
        let verdicts = carpet::check(&input, &Source::new("answer", &whole[..end]));
        let hints: Vec<_> = verdicts.iter().flat_map(carpet::Verdict::hints).collect();
        assert!(matches!(hints[..], [only] if only.contains("crashed")), "{end}: {hints:?}");
    }
    let cut = carpet::check(&[3], &Source::new("answer", "2 3\n1 2\n1 3 2")).remove(0);
    assert_eq!(
        cut.faults()[0].message(),
        "The output stops inside snake 2, after 3 of its 4 numbers."
    );
}

#[test]
fn a_short_or_absent_last_snake_is_not_taken_for_a_crash() {
    for answer in ["2 3\n1 2\n1 3 2 3\n1 1 2 1\n", "2 3\n1 2\n1 3 2 3\n"] {
        let verdict = carpet::check(&[3], &Source::new("answer", answer)).remove(0);
        assert!(!verdict.is_ok() && verdict.hints().is_empty(), "{verdict:?}");
    }
}

#[test]
fn a_wrong_answer_with_a_cell_on_each_line_is_read_by_its_tokens() {
    let answer = "2 3\n1 2\n1 3\n2 3\n2 3\n2 1\n2 2\n";
    let verdict = carpet::check(&[3], &Source::new("answer", answer)).remove(0);
    assert_eq!(verdict.faults()[0].kind(), carpet::FaultKind::Jump);
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn snakes_of_the_wrong_length_shift_nothing(
        cases in vec(vec(prop_oneof![3 => Just(0), 1 => -2..=4_isize], 1..6), 1..5),
    ) {
        // Two cases of N = 1 are all ones, so their tokens are right wherever the lines break.
        prop_assume!(!cases.windows(2).any(|pair| pair[0].len() + pair[1].len() == 2));
        let mut text = String::new();
        let mut expected = Vec::new();
        for changes in &cases {
            let right = answer(&[changes.len()]);
            let (header, snakes) = right.split_once('\n').unwrap();
            text += &format!("{header}\n");
            let mut changed = Vec::new();
            for ((snake, line), &change) in (1_usize..).zip(snakes.lines()).zip(changes) {
                let count = (2 * snake).saturating_add_signed(change).max(1);
                let numbers = line.split(' ').chain(std::iter::repeat("77")).take(count);
                text += &(Vec::from_iter(numbers).join(" ") + "\n");
                changed.extend((change != 0).then_some(snake));
            }
            expected.push(changed);
        }
        let input: Vec<_> = cases.iter().map(Vec::len).collect();
        for (verdict, changed) in carpet::check(&input, &Source::new("answer", &*text)).iter().zip(expected) {
            let lengths = verdict.faults().iter().filter(|f| f.kind() == carpet::FaultKind::Length);
            prop_assert_eq!(verdict.is_ok(), changed.is_empty(), "{}", text);
            prop_assert_eq!(Vec::from_iter(lengths.map(|f| f.snakes()[0])), changed, "{}", text);
            prop_assert!(!verdict.hints().concat().contains("Debug"), "{}", text);
        }
    }

    #[test]
    fn a_right_answer_passes_in_any_spacing(
        input in vec(1..5_usize, 1..5),
        spaces in vec(" | | |\n|\n\n", 100),
    ) {
        let right = answer(&input);
        let text: String = right.split_whitespace().zip(&spaces).flat_map(|(a, b)| [a, b]).collect();
        let verdicts = carpet::check(&input, &Source::new("answer", &*text));
        prop_assert!(verdicts.iter().all(|v| v.is_ok() && v.carpet().is_some()), "{}", text);
    }
}
