//! The special judge.

use kilim::carpet::{self, Carpet, FaultKind, FaultKind::*, Verdict};
use kilim::{Figure, Format, Source};
use proptest::collection::vec;
use proptest::prelude::*;

/// Unlike the classic carpet for N = 4, in shape and in pattern.
const UPRIGHT: &str = "5 2\n5 2\n5 1 4 1\n4 2 3 2 3 1\n2 1 1 1 1 2 2 2\n";

fn judge(input: &[usize], answer: &str) -> Vec<Verdict> {
    carpet::check(input, &Source::new("answer", answer))
}

fn faults(verdict: &Verdict) -> Vec<(FaultKind, Option<usize>)> {
    verdict.faults().iter().map(|fault| (fault.kind(), fault.lines().first().copied())).collect()
}

fn classic(n: usize) -> String {
    Carpet::classic(n).unwrap().to_string()
}

#[test]
fn spacing_and_encoding_never_fail_a_right_answer() {
    let utf16: Vec<u8> =
        format!("\u{feff}{UPRIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        ("\n", "\r\n"),
        ("\n", " "),
        (" ", "\n"),
        (" ", "\u{a0}"),
        (" ", "\u{3000}\t"),
        ("\n", " \n\n"),
    ];
    let texts = texts.map(|(from, to)| UPRIGHT.replace(from, to).into_bytes());
    for bytes in texts.into_iter().chain([utf16, format!("{UPRIGHT}\x1a").into()]) {
        assert_eq!(carpet::check(&[4], &Source::new("answer", bytes))[0].faults(), []);
    }
}

#[test]
fn each_kind_of_fault_has_its_line() {
    let cases = [
        ("5 2\n5 2\n", "6 2\n5 2\n", vec![(Area, Some(1)), (Uncovered, None)]),
        (UPRIGHT, "0 0\n", vec![(Area, Some(1))]),
        (" 3 1\n", "\n", vec![(Length, Some(4)), (Uncovered, None)]),
        ("5 2\n5 1", "6 2\n5 1", vec![(Outside, Some(2)), (Uncovered, None)]),
        ("4 2 3 2 3 1", "3 2 4 2 3 1", vec![(Jump, Some(4))]),
        ("5 2\n5 1", "1 1\n5 1", vec![(Overlap, Some(2)), (Uncovered, None)]),
        ("1 2 2 2\n", "1 2 1 1\n", vec![(Overlap, Some(5)), (Uncovered, None)]),
        ("2 1 1 1 1 2 2 2\n", "", vec![(Missing, Some(4)), (Uncovered, None)]),
        ("2 2\n", "2 2\n7 7 7\n", vec![(Extra, Some(6))]),
        ("5 1 4 1", "5 1 4 x", vec![(Syntax, Some(3))]),
    ];
    for (from, to, expected) in cases {
        assert_eq!(faults(&judge(&[4], &UPRIGHT.replace(from, to))[0]), expected, "{to}");
    }
}

#[test]
fn a_snake_needs_turns_of_its_own_parity() {
    let straight = judge(&[3], "2 3\n1 1\n1 2 1 3\n2 1 2 2 2 3\n");
    assert_eq!(faults(&straight[0]), [(Parity, Some(4))]);
    let one_turn = judge(&[4], "2 5\n1 4\n1 2 1 3\n1 5 2 5 2 4\n1 1 2 1 2 2 2 3\n");
    assert_eq!(
        one_turn[0].faults()[0].message(),
        "Snake 4 has 1 turn; it needs a positive even number."
    );
}

#[test]
fn a_wrong_or_absent_case_does_not_spoil_the_next() {
    let verdicts =
        |answer: String| Vec::from_iter(judge(&[3, 4, 5], &answer).iter().map(Verdict::is_ok));
    assert_eq!(
        verdicts(classic(3) + &UPRIGHT.replace(" 3 1\n", "\n") + &classic(5)),
        [true, false, true]
    );
    assert_eq!(verdicts(classic(3) + &classic(5)), [true, false, true]);
    assert_eq!(verdicts(classic(3)), [true, false, false]);
}

#[test]
fn usual_causes_get_a_hint() {
    let body = UPRIGHT.split_once('\n').unwrap().1;
    let lowered: String =
        body.chars().map(|c| if c.is_ascii_digit() { (c as u8 - 1) as char } else { c }).collect();
    for (answer, hint) in [
        (format!("5 2\n{lowered}"), "0-based"),
        (format!("2 5\n{body}"), "swapped"),
        (format!("solving n = 4\n{UPRIGHT}"), "Debug output"),
    ] {
        assert!(judge(&[4], &answer)[0].hints().concat().contains(hint), "{hint}");
    }
}

#[test]
fn thousands_of_faults_are_counted_but_not_all_kept() {
    let heaped: String = (1..=100).map(|length| "1 1 ".repeat(length) + "\n").collect();
    let verdict = judge(&[100], &format!("50 101\n{heaped}")).remove(0);
    assert_eq!((verdict.fault_count(), verdict.faults().len()), (4950 + 5049 + 1, 201));
    let mut svg = Vec::new();
    kilim::write(&Figure::verdict(verdict), Format::Svg, &mut svg).unwrap();
    assert!(svg.len() < 300_000, "{} bytes", svg.len());
}

#[test]
fn a_large_carpet_is_shown_around_its_fault_even_after_a_wild_coordinate() {
    let answer = classic(200).replace("\n60 1 60 2 60 3 ", "\n60 1 2000000000 2 60 3 ");
    let mut svg = Vec::new();
    kilim::write(&Figure::verdict(judge(&[200], &answer).remove(0)), Format::Svg, &mut svg)
        .unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("Rows 55 to 65, columns 1 to 17."));
}

#[test]
fn the_input_is_one_n_a_line() {
    let read = |text: &str| carpet::read_input(&Source::new("input", text));
    assert_eq!(read("\u{feff}3\r\n\r\n\"4\",\r\n5.0\u{1a}"), Ok(vec![3, 4, 5]));
    for bad in ["3\n0", "3\n10001", "3\nx", "3\n2.5", "3\n99999999999999999999"] {
        assert_eq!(read(bad).unwrap_err().position(), Some((2, 1)), "{bad}");
    }
}

/// The rules again, as plainly as they can be written.
fn is_right(n: usize, answer: &str) -> bool {
    let numbers: Result<Vec<i64>, _> = answer.split_whitespace().map(str::parse).collect();
    let Some(numbers) = numbers.ok().filter(|all| all.len() == 2 + n * (n + 1)) else {
        return false;
    };
    let mut cells: Vec<_> = numbers[2..].chunks(2).map(|pair| (pair[0], pair[1])).collect();
    let is_snake = |length: usize| {
        let snake = &cells[length * (length - 1) / 2..][..length];
        let turns = snake.windows(3).filter(|t| t[0].0 != t[2].0 && t[0].1 != t[2].1).count();
        snake
            .windows(2)
            .all(|t| t[0].0.abs_diff(t[1].0).saturating_add(t[0].1.abs_diff(t[1].1)) == 1)
            && (length < 3 || (turns > 0 && turns % 2 == length % 2))
    };
    let snakes = (1..=n).all(is_snake) && numbers[..2].iter().all(|side| (1..1000).contains(side));
    cells.sort_unstable();
    snakes
        && cells
            .into_iter()
            .eq((1..=numbers[0]).flat_map(|r| (1..=numbers[1]).map(move |c| (r, c))))
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn mutated_answers_are_judged_by_the_rules_and_drawn(
        n in 1..8_usize,
        edits in vec((any::<prop::sample::Index>(), "[0-4]|-1||x|1 1\n|2147483648|9{19}|-9{30}"), 0..4),
    ) {
        let answer = classic(n).replace('\n', " \n ");
        let mut words: Vec<_> = answer.split(' ').collect();
        edits.iter().for_each(|(at, word)| *at.get_mut(&mut words) = word);
        let answer = words.join(" ");
        let verdict = judge(&[n], &answer).remove(0);
        prop_assert_eq!(verdict.is_ok(), is_right(n, &answer), "{}", answer);
        let mut png = Vec::new();
        kilim::write(&Figure::verdict(verdict).cell(20), Format::Png, &mut png).unwrap();
        let picture = image::load_from_memory(&png).unwrap();
        prop_assert!(picture.width().max(picture.height()) < 1500);
    }

    #[test]
    fn arbitrary_bytes_get_a_printable_verdict(bytes in vec(any::<u8>(), 0..100)) {
        let source = Source::new("bytes", bytes);
        for verdict in carpet::check(&[3, 1], &source) {
            prop_assert!(verdict.faults().iter().all(|f| !f.message().contains(char::is_control)));
            prop_assert!(kilim::write(&Figure::verdict(verdict).bare(true), Format::Svg, Vec::new()).is_ok());
        }
        if let Err(error) = carpet::read_input(&source) {
            prop_assert!(error.position().is_some());
        }
    }
}

#[test]
fn a_fault_in_json_has_its_line_whatever_ends_the_lines() {
    for line_break in ["\n", "\r\n", "\r"] {
        let text = [r#"{"n": 1, "snakes": []}"#; 2].join(line_break);
        let verdicts = kilim::carpet::read_answers(&Source::new("answer", text)).unwrap();
        assert_eq!(verdicts[1].faults()[0].lines(), [2]);
    }
}
