//! A file of a user's states.

use serde::Deserialize;

use super::given::States;
use super::line::{Entry, WrittenState};
use crate::error::{Error, ErrorKind};
use crate::input::{Origin, Source, StateLine, state_lines};
use crate::queens::board::CHESSBOARD;
use crate::queens::{By, Square, Values, parse_placement};

const RECORD: &str = r#"a record is {"size": 4, "queens": [[1, 2], [2, 4]], "caption": "…"} on one line, counted from 1"#;

#[derive(Deserialize)]
struct Record {
    size: Option<usize>,
    queens: Vec<Square>,
    caption: Option<String>,
    values: Option<Vec<Vec<Option<f64>>>>,
}

/// Reads a state from each line, with the words after `#` as its caption.
///
/// A state is a list in which `_` or `-1` is a line without a queen, pairs, names of squares, a FEN,
/// `none`, or a JSON record. A short list fills the first lines. Without a `size`, the board is as
/// large as the longest list. Nothing is guessed: numbers count as `origin` and `by` say.
///
/// ```
/// use kilim::queens::{By, read_states};
/// use kilim::{Origin, Source};
///
/// let source = Source::new("run.txt", "1\n1 3  # a dead end\n1 4 _ _\n");
/// let states = read_states(&source, None, Origin::One, By::Rows)?;
/// assert_eq!((states.len(), states.size()), (3, 4));
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When a line is no state, a queen is off the board, or the file has no state.
pub fn read_states(
    source: &Source,
    size: Option<usize>,
    origin: Origin,
    by: By,
) -> Result<States, Error> {
    source.check_is_text()?;
    let lines = || state_lines(source).filter(|line| !line.data.is_empty());
    let is_sized = size.is_some();
    let mut states = match size {
        Some(size) => States::new(size)?,
        None => fitting(lines(), source)?,
    };
    let reader = StateReader { source, size: states.size(), is_sized, origin, by };
    for line in lines() {
        reader.add(line, &mut states).map_err(|error| source.locate(line.span(), error))?;
    }
    if states.is_empty() {
        let error = source.error(source.first_token(), "there is no state here");
        return Err(error.with_hint("print one on each line, such as 2 4 1 3"));
    }
    Ok(states.read_from(source))
}

/// No states yet, on the board that the longest of these lines asks for.
fn fitting<'a>(
    lines: impl Iterator<Item = StateLine<'a>>,
    source: &Source,
) -> Result<States, Error> {
    let mut states = None::<States>;
    for line in lines {
        let size = if line.is_record() {
            let record: Record = line.record(source, RECORD)?;
            record.size.or(record.values.map(|rows| rows.len())).unwrap_or(record.queens.len())
        } else {
            WrittenState::of(line, source)?.size()
        };
        if size > states.as_ref().map_or(0, States::size) {
            states = Some(States::new(size).map_err(|error| source.locate(line.span(), error))?);
        }
    }
    states.map_or_else(|| States::new(CHESSBOARD), Ok)
}

struct StateReader<'a> {
    source: &'a Source,
    size: usize,
    /// The caller gave the size.
    is_sized: bool,
    origin: Origin,
    by: By,
}

impl StateReader<'_> {
    fn add(&self, line: StateLine<'_>, states: &mut States) -> Result<(), Error> {
        if !line.is_record() {
            return states.push_from(line.start, &self.queens(line)?, line.comment);
        }
        let record: Record = line.record(self.source, RECORD)?;
        self.check_size(record.size.unwrap_or(self.size))?;
        states.push_from(line.start, &record.queens, record.caption.as_deref())?;
        record.values.map_or(Ok(()), |rows| states.set_values(Values::new(&rows)?))
    }

    fn check_size(&self, own: usize) -> Result<(), Error> {
        let size = self.size;
        if own == size {
            return Ok(());
        }
        Err(Error::new(format!("this state is {own} × {own}, but the board is {size} × {size}"))
            .with_hint("give all states the size of their board"))
    }

    fn queens(&self, line: StateLine<'_>) -> Result<Vec<Square>, Error> {
        let mut queens = Vec::new();
        match WrittenState::of(line, self.source)? {
            WrittenState::List(entries) => {
                self.check_size(entries.len().max(self.size))?;
                for (line, entry) in (1..).zip(&entries) {
                    queens.extend(self.counted(entry)?.map(|place| (line, place)));
                }
            }
            WrittenState::Pairs(entries) => {
                for [line, place] in entries.as_chunks().0 {
                    queens.extend(self.counted(line)?.zip(self.counted(place)?));
                }
            }
            WrittenState::Names | WrittenState::Drawn(_) => {
                let placement = parse_placement(line.data, Some(self.size), Some(self.origin))?;
                return Ok(placement.queens().to_vec());
            }
        }
        queens.iter_mut().for_each(|queen| *queen = self.by.square(*queen, self.size));
        Ok(queens)
    }

    /// A line or a place, from 1.
    fn counted(&self, entry: &Entry) -> Result<Option<usize>, Error> {
        let Some(number) = entry.number else { return Ok(None) };
        let size = self.size;
        let first = self.origin.first();
        let last = size as i64 - 1 + first;
        if (first..=last).contains(&number) {
            return Ok(Some((number - first) as usize + 1));
        }
        let span = entry.span.clone();
        if number == 0 {
            let error = self.source.error(span, "there is a 0, but rows and columns count from 1");
            return Err(error
                .with_kind(ErrorKind::Origin)
                .with_hint("count from 0, or write _ or -1 where there is no queen"));
        }
        let hint = if self.is_sized {
            format!("rows and columns run from {first} to {last}")
        } else {
            "the longest list gave the size: give N, or fill the lists up with _".to_owned()
        };
        let message = format!("{number} is off the {size} × {size} board");
        Err(self.source.error(span, message).with_hint(hint))
    }
}
