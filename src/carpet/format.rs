//! The judge's formats: reading its input and writing an answer.

use std::fmt;
use std::io::{self, Write};

use super::{Carpet, MAX_N};
use crate::error::Error;
use crate::input::{NumberError, Source, Token, parse_number, shortened};

/// Reads the judge's input: one N per line, with no count before them.
///
/// ```
/// let input = kilim::Source::new("input.txt", "3\n4\n5\n");
/// assert_eq!(kilim::carpet::read_input(&input)?, [3, 4, 5]);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When anything in it is not a whole number from 1 to [`MAX_N`].
pub fn read_input(source: &Source) -> Result<Vec<usize>, Error> {
    // A first pass, so that a bad file is refused before memory is taken.
    input_sizes(source).try_for_each(|n| n.map(drop))?;
    input_sizes(source).collect()
}

/// Each N of the judge's input, read on demand.
pub(crate) fn input_sizes(source: &Source) -> impl Iterator<Item = Result<usize, Error>> {
    source.tokens().map(|token| read_n(source, token))
}

fn read_n(source: &Source, token: Token<'_>) -> Result<usize, Error> {
    // A spreadsheet's single column comes with quotes or a trailing separator.
    let text = token.text.trim_end_matches([',', ';']);
    let text = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    let cause = match parse_number(text, None) {
        Ok(n) if (1..=MAX_N as i64).contains(&n) => return Ok(n as usize),
        Ok(_) | Err(NumberError::Overflow) => {
            format!("N = {} is outside the limit of 1 to {MAX_N}", shortened(text))
        }
        Err(error) => error.describe(token.text),
    };
    let hint = format!("write one N from 1 to {MAX_N} on each line, and nothing else");
    Err(source.error(token.span(), cause).with_hint(hint))
}

/// Writes one case of the judge's output, in pieces of bounded size.
pub(crate) fn write_answer(carpet: &Carpet, out: &mut impl Write) -> io::Result<()> {
    write_pieces(carpet, |piece| out.write_all(piece))
}

/// The judge's format: `H W`, then each snake's cells on a line.
///
/// ```
/// let carpet = kilim::carpet::Carpet::classic(2)?;
/// assert_eq!(carpet.to_string(), "1 3\n1 1\n1 2 1 3\n");
/// # Ok::<(), kilim::Error>(())
/// ```
impl fmt::Display for Carpet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_pieces(self, |piece| f.write_str(&String::from_utf8_lossy(piece)))
    }
}

/// A number and the space after it, padded so that copying it is one fixed-size move.
#[derive(Clone, Copy)]
struct Numeral {
    bytes: [u8; Numeral::ROOM],
    length: usize,
}

impl Numeral {
    const ROOM: usize = 16;

    fn new(value: usize) -> Self {
        let mut formatter = itoa::Buffer::new();
        let digits = formatter.format(value).as_bytes();
        let mut bytes = [b' '; Self::ROOM];
        bytes[..digits.len()].copy_from_slice(digits);
        Self { bytes, length: digits.len() + 1 }
    }

    /// Returns where the next numeral goes.
    fn put(&self, buffer: &mut [u8], at: usize) -> usize {
        buffer[at..at + Self::ROOM].copy_from_slice(&self.bytes);
        at + self.length
    }
}

fn write_pieces<E>(carpet: &Carpet, mut emit: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
    const PIECE: usize = 1 << 16;
    let height = carpet.height();
    let width = carpet.width();
    // Only the long side of a thin strip goes past the table.
    let table: Vec<_> = (0..=height.max(width).min(MAX_N + 1)).map(Numeral::new).collect();
    let put = |value: usize, buffer: &mut [u8], at: usize| match table.get(value) {
        Some(numeral) => numeral.put(buffer, at),
        None => Numeral::new(value).put(buffer, at),
    };
    let cell_room = 2 * Numeral::ROOM;
    let piece = PIECE.min(height * width * cell_room);
    let mut buffer = vec![0; piece + (carpet.n() + 1) * cell_room];
    let mut end = put(height, &mut buffer, 0);
    end = put(width, &mut buffer, end);
    buffer[end - 1] = b'\n';
    for snake in carpet.snakes() {
        if end > piece {
            emit(&buffer[..end])?;
            end = 0;
        }
        end = snake.cells().fold(end, |at, (row, column)| {
            let at = put(row as usize, &mut buffer, at);
            put(column as usize, &mut buffer, at)
        });
        buffer[end - 1] = b'\n';
    }
    emit(&buffer[..end])
}
