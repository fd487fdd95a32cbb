//! UVa 167's format as its judge reads it: a count, then 64 numbers a board, wrapped anyhow.

use super::fields::{Content, Field};
use super::lines::{Line, Lines, Role};
use super::sequence::JUDGE_SIZE;
use super::weights::Weights;
use crate::error::Error;
use crate::input::counted;
use crate::queens::Board;

const SQUARES: usize = JUDGE_SIZE * JUDGE_SIZE;

/// A file whose first number may be a count of 8 × 8 boards.
pub(super) struct CountedStream<'a> {
    weights: &'a Weights<'a>,
    count: usize,
    /// The count as written; `None` for one board's numbers alone on a line.
    written: Option<Field<'a>>,
}

impl<'a> CountedStream<'a> {
    pub fn of(weights: &'a Weights<'a>) -> Option<Self> {
        let mut rows = rows(weights);
        let first = rows.next()?;
        if first.width() == SQUARES && rows.next().is_none() {
            return Some(Self { weights, count: 1, written: None });
        }
        let count = usize::try_from(first.fields[0].value()?).ok()?;
        Some(Self { weights, count, written: Some(first.fields[0]) })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the numbers add up, or are so laid out that no other format could be meant.
    pub fn is_plausible(&self) -> bool {
        let widths: Vec<_> = rows(self.weights).take(3).map(|row| row.width()).collect();
        match widths[..] {
            [only] if only > SQUARES / 2 => true,
            [1, 1, 1] => true,
            [1, SQUARES, ..] if self.count != SQUARES => true,
            _ => self.check_total().is_ok(),
        }
    }

    pub fn read(&self) -> Result<Vec<Board>, Error> {
        self.check_total()?;
        if let Some(written) = self.written {
            self.weights.source.check_room(self.count.saturating_sub(1), written.span())?;
        }
        let mut fields = self.fields();
        let mut read_board = || {
            let mut rows = [[0; JUDGE_SIZE]; JUDGE_SIZE];
            for (weight, field) in rows.as_flattened_mut().iter_mut().zip(&mut fields) {
                *weight = self.weights.read(&field)?;
            }
            Board::weighted(&rows)
        };
        (0..self.count).map(|_| read_board()).collect()
    }

    fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let text = self.weights.source.text();
        let is_filled = |field: &Field<'_>| field.content != Content::Empty;
        let fields = rows(self.weights).flat_map(move |row| {
            let whole = (!row.is_complete()).then(|| Lines::fields_of(text, &row));
            let kept = if whole.is_some() { Vec::new() } else { row.fields };
            kept.into_iter().chain(whole.into_iter().flatten().filter(is_filled))
        });
        fields.skip(usize::from(self.written.is_some()))
    }

    fn check_total(&self) -> Result<(), Error> {
        let Some(written) = self.written else { return Ok(()) };
        let source = self.weights.source;
        let due = self.count.saturating_mul(SQUARES);
        let needs = || format!("a count of {} calls for {}", self.count, counted(due, "number"));
        let hint = "correct the count, or put each row of a board on a line of its own";
        // A large file is not read through for a count that it is too short to honour.
        let hopeless = due > source.text().len() && source.text().len() > 1 << 20;
        let mut fields = self.fields();
        let found = if hopeless { 0 } else { fields.by_ref().take(due).count() };
        if found < due {
            let found = if hopeless { "fewer".to_owned() } else { format!("only {found}") };
            let message = format!("{}, but there are {found}", needs());
            return Err(source.error(written.span(), message).with_hint(hint));
        }
        match fields.next() {
            Some(extra) => {
                let message = format!("{}, but there are more", needs());
                Err(source.error(extra.span(), message).with_hint(hint))
            }
            None => Ok(()),
        }
    }
}

fn rows<'a>(weights: &Weights<'a>) -> impl Iterator<Item = Line<'a>> + use<'a> {
    Lines::new(weights.source.text()).filter(|line| line.role == Role::Row)
}
