//! Carpets as rows of snake numbers, and boards as rows of weights or values.

use std::io::{self, Write};
use std::sync::Arc;

use crate::carpet::{Cell, write_attempt_grid, write_grid};
use crate::error::Error;
use crate::figure::{NumberedSubject, Subject};
use crate::queens::{Board, Values};

fn board_of(subject: &Subject) -> Option<&Arc<Board>> {
    match subject {
        Subject::Board { shown, .. } => Some(&shown.board),
        Subject::Tree { tree, .. } => Some(&tree.shown.board),
        Subject::Score(verdict) => verdict.solved.as_ref().map(|(board, _)| board),
        Subject::Carpet { .. } | Subject::CarpetState { .. } | Subject::Answer { .. } => None,
    }
}

fn values_of(subject: &Subject) -> Option<&Values> {
    let Subject::Board { look, .. } = subject else { return None };
    look.values.as_ref().map(|values| &*values.table)
}

pub(super) fn check(entries: &[NumberedSubject]) -> Result<(), Error> {
    let lacks_board = |entry: &NumberedSubject| {
        matches!(entry.subject, Subject::Score(_)) && board_of(&entry.subject).is_none()
    };
    if entries.iter().any(lacks_board) {
        return Err(Error::new("the input has no board to write").with_hint("write JSON instead"));
    }
    Ok(())
}

/// A blank line stands between two grids. The panels of one board give it once.
pub(super) fn write(
    entries: &[NumberedSubject],
    has_commas: bool,
    mut out: &mut dyn Write,
) -> io::Result<()> {
    let share_a_board = |one: &NumberedSubject, other: &NumberedSubject| {
        let boards = board_of(&one.subject).zip(board_of(&other.subject));
        boards.is_some_and(|(one, other)| Arc::ptr_eq(one, other))
            && values_of(&one.subject) == values_of(&other.subject)
    };
    for (index, panels) in entries.chunk_by(share_a_board).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match &panels[0].subject {
            Subject::Carpet { carpet, step, look } => {
                let is_shown = |snake| step.is_none_or(|step| snake <= step) && look.reveals(snake);
                write_grid(carpet, is_shown, has_commas, &mut out)?;
            }
            Subject::CarpetState { state, .. } => {
                let narrow = |&(row, column): &Cell| (row as i32, column as i32);
                let snakes =
                    (1..=state.n()).map(|snake| state.cells(snake).iter().map(narrow).collect());
                let sides = (state.height as i64, state.width as i64);
                write_attempt_grid(sides, &Vec::from_iter(snakes), has_commas, &mut out)?;
            }
            Subject::Answer { verdict, look, .. } => match (verdict.carpet(), verdict.attempt()) {
                (Some(carpet), _) => {
                    write_grid(&carpet, |snake| look.reveals(snake), has_commas, &mut out)?;
                }
                (None, attempt) => {
                    let snakes = attempt.map_or(&[][..], |attempt| &attempt.snakes);
                    let sides = verdict.sides().unwrap_or((0, 0));
                    write_attempt_grid(sides, snakes, has_commas, &mut out)?;
                }
            },
            other => match (values_of(other), board_of(other)) {
                (Some(values), _) => write_values(values, has_commas, out)?,
                (_, Some(board)) => write_board(board, has_commas, out)?,
                _ => {}
            },
        }
    }
    Ok(())
}

/// Its weights or, if it has none, its free and blocked squares and its fixed queens.
fn write_board(board: &Board, has_commas: bool, out: &mut dyn Write) -> io::Result<()> {
    let text = |square| match board.weight(square) {
        Some(weight) => weight.to_string(),
        None if board.is_blocked(square) => "*".into(),
        None if board.fixed().binary_search(&square).is_ok() => "Q".into(),
        None => ".".into(),
    };
    // A lone weight would be read back as a size.
    if board.size() == 1 && board.has_weights() {
        writeln!(out, "1")?;
    }
    write_square(&Vec::from_iter(board.squares().map(text)), has_commas, out)
}

fn write_values(values: &Values, has_commas: bool, out: &mut dyn Write) -> io::Result<()> {
    let text = |value: &Option<f64>| value.map_or("nan".into(), |value| value.to_string());
    write_square(&Vec::from_iter(values.rows().flatten().map(text)), has_commas, out)
}

fn write_square(texts: &[String], has_commas: bool, out: &mut dyn Write) -> io::Result<()> {
    let width = if has_commas { 0 } else { texts.iter().map(String::len).max().unwrap_or(0) };
    for row in texts.chunks(texts.len().isqrt()) {
        let padded: Vec<_> = row.iter().map(|text| format!("{text:>width$}")).collect();
        writeln!(out, "{}", padded.join(if has_commas { "," } else { " " }))?;
    }
    Ok(())
}
