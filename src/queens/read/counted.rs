//! UVa 167's format as its judge reads it: a count, then 64 numbers a board, wrapped anyhow.

use super::sequence::JUDGE_SIZE;
use super::weights::BoardFile;
use crate::error::Error;
use crate::input::counted;
use crate::input::table::Field;
use crate::queens::Board;

const SQUARES: usize = JUDGE_SIZE * JUDGE_SIZE;

/// A file whose first number may be a count of 8 × 8 boards.
pub(super) struct CountedStream<'a> {
    file: &'a BoardFile<'a>,
    count: usize,
    written: Field<'a>,
}

impl<'a> CountedStream<'a> {
    pub fn of(file: &'a BoardFile<'a>) -> Option<Self> {
        let written = file.lines().only_rows().next().filter(|row| !row.is_nested)?.fields[0];
        Some(Self { file, count: usize::try_from(written.value()?).ok()?, written })
    }

    /// Whether the numbers add up, or are so laid out that no other format could be meant.
    pub fn is_plausible(&self) -> bool {
        let widths: Vec<_> = self.file.lines().only_rows().take(3).map(|row| row.width()).collect();
        match widths[..] {
            _ if self.count == 0 => false,
            [only] if only > SQUARES / 2 => true,
            [1, 1, 1] => true,
            [1, SQUARES, ..] if self.count != SQUARES => true,
            _ => self.check_total().is_ok(),
        }
    }

    pub fn read(&self) -> Result<Vec<Board>, Error> {
        self.check_total()?;
        self.file.table.source.check_room(self.count.saturating_sub(1), self.written.span())?;
        let mut fields = self.fields();
        let mut read_board = || {
            let mut rows = [[0; JUDGE_SIZE]; JUDGE_SIZE];
            for (weight, field) in rows.as_flattened_mut().iter_mut().zip(&mut fields) {
                *weight = self.file.weight(&field)?;
            }
            Board::weighted(&rows)
        };
        (0..self.count).map(|_| read_board()).collect()
    }

    fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let table = &self.file.table;
        let rows = self.file.lines().only_rows().inspect(|row| table.take(row.span.clone()));
        rows.flat_map(|row| row.all_fields()).filter(Field::is_filled).skip(1)
    }

    fn check_total(&self) -> Result<(), Error> {
        let table = &self.file.table;
        let due = self.count.saturating_mul(SQUARES);
        let refuse = |at: Field<'_>, found: &str| {
            let needs = counted(due, "number");
            let message =
                format!("a count of {} calls for {needs}, but there are {found}", self.count);
            let hint = "correct the count, or put each row of a board on a line of its own";
            Err(table.error(at.span(), message, hint))
        };
        // A large file is not read through for a count that it is too short to honour.
        if due > table.text().len() && table.text().len() > 1 << 20 {
            return refuse(self.written, "fewer");
        }
        let mut fields = self.fields();
        let found = fields.by_ref().take(due).count();
        if found < due {
            return refuse(self.written, &format!("only {found}"));
        }
        fields.next().map_or(Ok(()), |extra| refuse(extra, "more"))
    }
}
