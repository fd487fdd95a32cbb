//! Carpets as rows of snake numbers.

use std::io::{self, Write};

use crate::carpet::{write_attempt_grid, write_grid};
use crate::error::Error;
use crate::figure::{NumberedSubject, Subject};

pub(super) fn check(entries: &[NumberedSubject]) -> Result<(), Error> {
    if entries
        .iter()
        .all(|entry| matches!(entry.subject, Subject::Carpet { .. } | Subject::Answer { .. }))
    {
        Ok(())
    } else {
        Err(Error::new("a grid holds a carpet's snake numbers, and a board has none")
            .with_hint("write the board as txt"))
    }
}

/// A blank line stands between two grids.
pub(super) fn write(entries: &[NumberedSubject], mut out: &mut dyn Write) -> io::Result<()> {
    for (index, entry) in entries.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match &entry.subject {
            Subject::Carpet { carpet, step: None, .. } => write_grid(carpet, &mut out)?,
            Subject::Carpet { carpet, step: Some(step), .. } => {
                let laid = carpet
                    .snakes()
                    .take(*step)
                    .map(|snake| snake.cells().map(|(r, c)| (r as i32, c as i32)).collect());
                write_attempt_grid(
                    (carpet.height() as i64, carpet.width() as i64),
                    &laid.collect::<Vec<_>>(),
                    &mut out,
                )?;
            }
            Subject::Answer { verdict, .. } => match (verdict.carpet(), verdict.attempt()) {
                (Some(carpet), _) => write_grid(&carpet, &mut out)?,
                (None, attempt) => {
                    let snakes = attempt.map_or(&[][..], |attempt| &attempt.snakes);
                    write_attempt_grid(verdict.sides().unwrap_or((0, 0)), snakes, &mut out)?;
                }
            },
            Subject::Board { .. } | Subject::Tree { .. } | Subject::Score(_) => {}
        }
    }
    Ok(())
}
