//! Telling what a pasted or dropped text holds.

use serde::Serialize;

use crate::carpet::{Verdict, read_answers};
use crate::queens::{Square, read_boards, read_placements, resembles_placements};
use crate::{Error, Source};

#[derive(Serialize)]
pub(super) struct Pasted {
    /// Decoded, and with plain line ends.
    text: String,
    #[serde(flatten)]
    holds: Holds,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Holds {
    Board,
    /// With the first placement.
    Placement {
        size: usize,
        queens: Vec<Square>,
    },
    Answer,
}

/// `expects_carpet` decides whose error is told when no reader takes the text.
pub(super) fn recognise(bytes: Vec<u8>, expects_carpet: bool) -> Result<Pasted, Error> {
    let source = Source::new("input", bytes);
    source.check_is_text()?;
    let holds = holds(&source, expects_carpet)?;
    let text = source.text().replace("\r\n", "\n").replace('\r', "\n");
    Ok(Pasted { text: format!("{}\n", text.trim_end_matches('\n')), holds })
}

/// The carpet's reader takes almost any numbers as a wrong answer, so that reading comes last.
fn holds(source: &Source, expects_carpet: bool) -> Result<Holds, Error> {
    let answers = read_answers(source);
    if answers.as_ref().is_ok_and(|cases| cases.iter().any(Verdict::is_ok)) {
        return Ok(Holds::Answer);
    }
    let boards = read_boards(source);
    if boards.as_ref().is_ok_and(|boards| !resembles_placements(boards)) {
        return Ok(Holds::Board);
    }
    let placements = read_placements(source, None, None).map_or(Vec::new(), |read| read.items);
    if let Some(first) = placements.first() {
        return Ok(Holds::Placement { size: first.size(), queens: first.queens().into() });
    }
    match (boards, answers) {
        (Ok(_), _) => Ok(Holds::Board),
        (Err(error), Ok(cases)) if !expects_carpet && !starts_with_sides(source, &cases) => {
            Err(error)
        }
        (_, Ok(_)) => Ok(Holds::Answer),
        (_, Err(error)) if expects_carpet => Err(error),
        (Err(error), _) => Err(error),
    }
}

/// Whether the first two numbers are the sides of a rectangle that the first case's snakes would fill.
fn starts_with_sides(source: &Source, cases: &[Verdict]) -> bool {
    let sides = source.text().split_whitespace().take(2).map(|side| side.parse::<u32>().ok());
    let area: Option<u64> = sides.map(|side| side.map(u64::from)).product();
    cases.first().is_some_and(|case| area == Some((1..=case.n() as u64).sum()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(text: &str, expects_carpet: bool) -> Option<Holds> {
        recognise(text.into(), expects_carpet).ok().map(|pasted| pasted.holds)
    }

    #[test]
    fn each_sample_is_told_apart_whichever_puzzle_is_on_show() {
        for expects_carpet in [false, true] {
            let kind = |text| kind(text, expects_carpet);
            assert_eq!(kind(include_str!("../../examples/inputs/board.csv")), Some(Holds::Board));
            assert_eq!(kind(include_str!("../../examples/inputs/boards.txt")), Some(Holds::Board));
            assert_eq!(kind(include_str!("../../examples/inputs/blocked.txt")), Some(Holds::Board));
            let wrong = include_str!("../../examples/inputs/carpet-wrong.txt");
            assert_eq!(kind(wrong), Some(Holds::Answer));
            assert_eq!(kind("1 3\n1 1\n1 2 1 3\n"), Some(Holds::Answer));
            let queens = vec![(1, 2), (2, 4), (3, 1), (4, 3)];
            assert_eq!(kind("2 4 1 3"), Some(Holds::Placement { size: 4, queens }));
        }
        assert_eq!(kind("some words", false), None);
        assert_eq!(kind("11 12 13\n14 15\n17 18 19\n", false), None);
    }
}
