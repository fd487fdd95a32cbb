//! Chess names of squares: columns a to z, then aa, ab, …, and ranks counted from the bottom.

use super::board::Square;
use crate::error::Error;
use crate::input::{Origin, shortened};

pub(crate) fn column_name(column: usize) -> String {
    let Some(index) = column.checked_sub(1) else { return String::new() };
    column_name(index / 26) + &char::from(b'a' + (index % 26) as u8).to_string()
}

fn column_named(letters: &str) -> Option<usize> {
    let mut digits = letters.bytes().map(|b| usize::from(b.to_ascii_lowercase() - b'a') + 1);
    let first = digits.next()?;
    digits.try_fold(first, |column, next| column.checked_mul(26)?.checked_add(next))
}

pub(crate) fn square_name((row, column): Square, size: usize) -> String {
    format!("{}{}", column_name(column), size + 1 - row)
}

/// A square as a user names it, before the board's size is known.
#[derive(Clone, Debug)]
pub(crate) struct SquareName {
    text: String,
    /// The row from the top, or the rank from the bottom.
    number: usize,
    column: usize,
    from_bottom: bool,
}

impl SquareName {
    /// Reads a chess name or `row:column`.
    pub fn parse(text: &str) -> Option<Self> {
        let from_bottom = !text.contains(':');
        let (number, column) = match text.split_once(':') {
            Some((row, column)) => (row, column.parse().ok()?),
            None => {
                let (letters, rank) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
                (rank, column_named(letters)?)
            }
        };
        Some(Self { text: text.to_owned(), number: number.parse().ok()?, column, from_bottom })
    }

    /// Whether it is `row:column`, whose meaning depends on where counting starts.
    pub fn is_numbered(&self) -> bool {
        !self.from_bottom
    }

    /// The (rank, column) of a chess name.
    pub fn chess(&self) -> Option<(usize, usize)> {
        self.from_bottom.then_some((self.number, self.column))
    }

    /// The side of the smallest board that has it.
    pub fn reach(&self, origin: Origin) -> usize {
        let shift = usize::from(self.is_numbered() && origin == Origin::Zero);
        self.number.max(self.column).saturating_add(shift)
    }

    pub fn on(&self, size: usize, origin: Origin) -> Result<Square, Error> {
        let shift = usize::from(self.is_numbered() && origin == Origin::Zero);
        let [number, column] = [self.number, self.column].map(|at| at.saturating_add(shift));
        if [number, column].iter().all(|at| (1..=size).contains(at)) {
            return Ok((if self.from_bottom { size + 1 - number } else { number }, column));
        }
        let corner = square_name((1, size), size);
        let first = origin.first();
        let last = size as i64 - 1 + first;
        Err(Error::new(format!("`{}` is off the {size} × {size} board", shortened(&self.text)))
            .with_hint(format!(
                "squares run from a1 to {corner}, or from {first}:{first} to {last}:{last}"
            )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_on_past_z() {
        assert_eq!([1, 26, 27, 52, 702, 703].map(column_name), ["a", "z", "aa", "az", "zz", "aaa"]);
    }

    #[test]
    fn every_name_reads_back_as_its_square() {
        for square in (1..=1000).map(|column| (1001 - column, column)) {
            let name = SquareName::parse(&square_name(square, 1000).to_uppercase()).unwrap();
            assert_eq!(name.on(1000, Origin::One), Ok(square));
        }
        assert_eq!(SquareName::parse("2:5").unwrap().on(8, Origin::One), Ok((2, 5)));
    }

    #[test]
    fn other_texts_are_no_squares() {
        for text in ["", "a", "8", "8a", "a-1", "é1", "1:", "zzzzzzzzzzzzzzzzzzzz1"] {
            assert!(SquareName::parse(text).is_none(), "{text}");
        }
        for text in ["a0", "i1", "a9", "0:1"] {
            assert!(SquareName::parse(text).unwrap().on(8, Origin::One).is_err(), "{text}");
        }
    }
}
