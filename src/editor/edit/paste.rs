//! Telling what a pasted or dropped text holds, and giving it to the panel that suits it.

use super::context::{Edit, Reading};
use crate::carpet::{self, Verdict, read_answers};
use crate::command::Command;
use crate::command::args::declare::Topic;
use crate::command::value::Grammar;
use crate::editor::session::decoded;
use crate::editor::stored::{PROGRAM, members_of};
use crate::queens::{
    By, Placement, States, Values, read_boards, read_placements, read_states, read_values,
    resembles_placements,
};
use crate::{Error, Origin, Source};

pub(crate) fn is_command(text: &str) -> bool {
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
    if !is_board && states_in(source).is_ok_and(|all| all.len() > 1) {
        // States fill their rows one by one, where placements come whole.
        let is_whole = |one: &Placement| one.queens().len() == one.size();
        let are_whole =
            read_placements(source, None, None).is_ok_and(|all| all.iter().all(is_whole));
        readings.insert(if are_whole { readings.len() } else { 0 }, Reading::States);
    }
    if carpet::read_states(source).is_ok_and(|all| all.len() > 1)
        && source.text().contains('0')
        && !is_board
    {
        readings.insert(before_states(&readings), Reading::CarpetStates);
    }
    if (has_queens || boards.is_err()) && read_values(source).is_ok() {
        readings.push(Reading::Values);
    }
    // The carpet's reader takes almost any numbers: as a wrong answer, or each 1 as a carpet.
    let cases = answers.as_ref().map_or(&[][..], |cases| cases);
    let is_right = cases.iter().any(|case| case.is_ok() && case.n() > 1);
    let is_ragged_board = boards.is_err() && is_nearly_square(source.text());
    if is_right && (!is_board || (has_carpet && !has_queens)) {
        readings.insert(0, Reading::Carpet);
    } else if is_right || starts_with_sides(source, cases) {
        readings.insert(before_states(&readings), Reading::Carpet);
    } else if has_carpet && !cases.is_empty() && !is_ragged_board {
        readings.push(Reading::Carpet);
    }
    match (boards, answers) {
        _ if !readings.is_empty() => Ok(readings),
        (_, Err(error)) if !has_queens && !is_ragged_board => Err(error),
        (boards, _) => boards.map(|_| readings),
    }
}

/// Rows of numbers of any length pass for states, so a stricter reading goes before that one.
fn before_states(readings: &[Reading]) -> usize {
    readings.iter().position(|reading| *reading == Reading::States).unwrap_or(readings.len())
}

/// From either origin. The command's own is checked when it is drawn.
fn states_in(source: &Source) -> Result<States, Error> {
    let from = |origin| read_states(source, None, origin, By::Rows);
    from(Origin::One).or_else(|_| from(Origin::Zero))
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
        let names: Vec<_> = members_of(&self.line.command).map(Command::name).collect();
        let on_show = if self.command().grammar.is_sheet() {
            &names[..]
        } else {
            &names[self.member..=self.member]
        };
        let mut all = readings(&source, on_show.contains(&"carpet"), on_show.contains(&"queens"))?;
        let reading = chosen.unwrap_or(all[0]);
        all.retain(|other| *other != reading);
        self.outcome.other_readings = all;

        let (puzzle, flag) = match reading {
            Reading::Board => ("queens", "file"),
            Reading::Placement => ("queens", "from"),
            Reading::States => ("queens", "states"),
            Reading::Values => ("queens", "values"),
            Reading::Carpet => ("carpet", "from"),
            Reading::CarpetStates => ("carpet", "states"),
        };
        let suiting =
            [self.member].into_iter().chain(0..names.len()).find(|&member| names[member] == puzzle);
        match (suiting, Grammar::named(puzzle)) {
            (Some(member), _) => self.member = member,
            (None, Some(grammar)) if names.len() > 1 => self.add_figure(Command::new(grammar))?,
            (None, _) => self.switch_puzzle(puzzle)?,
        }
        let size = match reading {
            Reading::Placement => {
                read_placements(&source, None, None)?.first().map(Placement::size)
            }
            Reading::States => Some(states_in(&source)?.size()),
            Reading::Values => Some(read_values(&source)?.items.first().map_or(0, Values::size)),
            _ => None,
        };
        // Queens and numbers go on the board that is there, if they fit it.
        let own_size = self.boards().ok().and_then(|all| Some(all.first()?.board.size()));
        let fits = suiting.is_some() && size.is_some() && size == own_size;
        let mut outdated = if flag == "values" { vec![] } else { vec!["from", "states", "case"] };
        // States may bring numbers of their own, so no refusal blames a heat map without any.
        outdated
            .extend((flag == "states" && !fits && !self.command().has("values")).then_some("heat"));
        self.mean(&["n", "size", "random", flag]);
        let name = self.line.add_input(text.into());
        let command = self.command_mut();
        command.retain(|argument| fits || argument.topic() != Topic::Subject);
        outdated.into_iter().for_each(|name| command.remove(name));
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
                ("1  # one\n1 3\n1 4 _ _\n2 4 1 3\n", Reading::States),
                ("0.5 1\n0.25 nan\n", Reading::Values),
                ("1 0 0\n0 0 0\n\n1 2 2\n0 0 0\n", Reading::CarpetStates),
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
