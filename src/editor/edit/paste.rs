//! Telling what a pasted or dropped text holds, and giving it to the panel that suits it.

use serde::{Deserialize, Serialize};

use super::Edit;
use crate::carpet::{Verdict, read_answers};
use crate::command::Command;
use crate::command::value::Grammar;
use crate::editor::session::decoded;
use crate::editor::stored::{PROGRAM, parts_of};
use crate::queens::{read_boards, read_placements, resembles_placements};
use crate::{Error, Source};

/// The flags that say where a board comes from, and so give way to a pasted one.
const BOARD_SOURCES: [&str; 5] = ["file", "size", "random", "seed", "case"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::editor) enum Reading {
    Board,
    Placement,
    Carpet,
}

pub(in crate::editor) fn is_command(text: &str) -> bool {
    let text = text.trim().trim_start_matches("$ ");
    let name = text.split_once(' ').map_or("", |(name, _)| name);
    // A board may have a title that starts like a command.
    text.starts_with(PROGRAM) || (Grammar::named(name).is_some() && !text.contains('\n'))
}

/// What a text can be read as, the likeliest first.
fn readings(source: &Source, has_carpet: bool, has_queens: bool) -> Result<Vec<Reading>, Error> {
    let boards = read_boards(source);
    let answers = read_answers(source);
    let mut readings = Vec::new();
    let is_board = boards.as_ref().is_ok_and(|boards| !resembles_placements(boards));
    if !is_board && read_placements(source, None, None).is_ok_and(|all| !all.is_empty()) {
        readings.push(Reading::Placement);
    }
    readings.extend(boards.is_ok().then_some(Reading::Board));
    // The carpet's reader takes almost any numbers: as a wrong answer, or each 1 as a carpet.
    let cases = answers.as_ref().map_or(&[][..], |cases| cases);
    let is_right = cases.iter().any(|case| case.is_ok() && case.n() > 1);
    let is_ragged_board = boards.is_err() && is_nearly_square(source.text());
    if is_right && (!is_board || (has_carpet && !has_queens)) {
        readings.insert(0, Reading::Carpet);
    } else if is_right
        || starts_with_sides(source, cases)
        || (has_carpet && !cases.is_empty() && !is_ragged_board)
    {
        readings.push(Reading::Carpet);
    }
    match (boards, answers) {
        _ if !readings.is_empty() => Ok(readings),
        (_, Err(error)) if !has_queens && !is_ragged_board => Err(error),
        (boards, _) => boards.map(|_| readings),
    }
}

/// Whether most lines have as many words as there are such lines, give or take a typo.
fn is_nearly_square(text: &str) -> bool {
    let words =
        |line: &str| line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).count();
    let counts: Vec<_> = text.lines().map(words).filter(|&count| count > 1).collect();
    let full = counts.iter().filter(|&&count| count == counts.len()).count();
    counts.len() > 2 && 2 * full > counts.len()
}

/// Whether the first two numbers are the sides of a rectangle that the first case's snakes would fill.
fn starts_with_sides(source: &Source, cases: &[Verdict]) -> bool {
    let sides = source.text().split_whitespace().take(2).map(|side| side.parse::<u32>().ok());
    let area: Option<u64> = sides.map(|side| side.map(u64::from)).product();
    cases.first().is_some_and(|case| case.n() > 1 && area == Some((1..=case.n() as u64).sum()))
}

impl Edit<'_> {
    pub(super) fn paste(&mut self, text: String, chosen: Option<Reading>) -> Result<(), Error> {
        let text = decoded(text.into())?;
        let source = Source::new("the pasted text", text.as_str());
        let names: Vec<_> = parts_of(&self.line.command).map(Command::name).collect();
        let on_show = if self.command().grammar.is_sheet() {
            &names[..]
        } else {
            &names[self.part..=self.part]
        };
        let mut all = readings(&source, on_show.contains(&"carpet"), on_show.contains(&"queens"))?;
        let reading = chosen.unwrap_or(all[0]);
        all.retain(|other| *other != reading);
        self.outcome.other_readings = all;

        let puzzle = if reading == Reading::Carpet { "carpet" } else { "queens" };
        let suiting =
            [self.part].into_iter().chain(0..names.len()).find(|&part| names[part] == puzzle);
        match (suiting, Grammar::named(puzzle)) {
            (Some(part), _) => self.part = part,
            (None, Some(grammar)) if names.len() > 1 => self.add_figure(Command::new(grammar))?,
            (None, _) => self.switch_puzzle(puzzle)?,
        }
        let mut outdated = vec!["from", "case"];
        match reading {
            Reading::Carpet => outdated.push("n"),
            Reading::Board => {
                outdated.extend(BOARD_SOURCES.into_iter().chain(["place", "set", "fix", "block"]))
            }
            Reading::Placement => {
                // It goes on the board that is there, if it fits.
                let size = self.boards().ok().and_then(|all| Some(all.first()?.board.size()));
                let placements = read_placements(&source, None, None)?;
                if suiting.is_none() || placements.first().map(|first| first.size()) != size {
                    outdated.extend(BOARD_SOURCES.into_iter().chain(["set", "fix", "block"]));
                }
            }
        }
        let flag = if reading == Reading::Board { "file" } else { "from" };
        self.mean(&["n", "size", "random", "from"]);
        let name = self.line.add_input(text.into());
        let command = self.command_mut();
        command.retain(|argument| !outdated.contains(&argument.flag.name.as_str()));
        command.set(flag, Some(&name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeliest(text: &str, has_carpet: bool) -> Result<Reading, Error> {
        readings(&Source::new("", text), has_carpet, !has_carpet).map(|all| all[0])
    }

    #[test]
    fn each_sample_is_told_apart_whichever_puzzle_is_on_show() {
        for has_carpet in [false, true] {
            for (text, reading) in [
                (include_str!("../../../examples/inputs/board.csv"), Reading::Board),
                (include_str!("../../../examples/inputs/boards.txt"), Reading::Board),
                (include_str!("../../../examples/inputs/blocked.txt"), Reading::Board),
                (include_str!("../../../examples/inputs/carpet-wrong.txt"), Reading::Carpet),
                (&"1 1 1 1 1 1 1 1\n".repeat(8), Reading::Board),
                ("1 3\n1 1\n1 2 1 3\n", Reading::Carpet),
                ("2 4 1 3", Reading::Placement),
            ] {
                assert_eq!(likeliest(text, has_carpet), Ok(reading), "{text}");
            }
            assert!(likeliest("some words", has_carpet).is_err());
            for typo in ["11 12 13\n14 15\n17 18 19\n", "11 12 13\n14 l5 16\n17 18 19\n"] {
                let of_a_board = read_boards(&Source::new("", typo)).unwrap_err();
                assert_eq!(likeliest(typo, has_carpet), Err(of_a_board));
            }
        }
    }
}
