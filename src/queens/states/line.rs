//! One line of a file of states, cut into its queens. Nothing is guessed, and nothing skipped.

use std::ops::Range;

use crate::error::Error;
use crate::input::{Source, StateField, StateLine, parse_number, shortened};
use crate::queens::SquareName;

const SIMPLEST_FORM: &str = "print the whole board on each line, such as `1 3 _ _` for queens in \
    the first two rows, and put any words after `#`";
/// What a program prints for a line that has no queen, beside -1.
const NO_QUEEN: [&str; 7] = ["", "_", ".", "none", "null", "nil", "nan"];

/// A number as it was written, or `None` for a line without a queen.
pub(super) struct Entry {
    pub number: Option<i64>,
    pub span: Range<usize>,
}

/// The queens of a line, before the board's size is known.
pub(super) enum WrittenState {
    /// The place of each line's queen.
    List(Vec<Entry>),
    /// A line and a place for each queen, in turn.
    Pairs(Vec<Entry>),
    /// Squares by their names.
    Names,
    /// A FEN or a grid, which has this many rows.
    Drawn(usize),
}

/// A run of characters between separators.
struct Word<'a> {
    text: &'a str,
    start: usize,
    /// Where the innermost bracket around it opens.
    group: Option<usize>,
}

/// The words of a line, and whether any stands in brackets within brackets.
fn words<'a>(line: StateLine<'a>, source: &Source) -> Result<(Vec<Word<'a>>, bool), Error> {
    let mut words = Vec::new();
    // Each open bracket, with the group that it starts or, as in `np.int64(3)`, goes on with.
    let mut open: Vec<(usize, Option<usize>)> = Vec::new();
    let mut is_nested = false;
    for field in line.fields() {
        let StateField { text, start, .. } = field;
        let end = field.span().end;
        let group = open.last().and_then(|&(_, group)| group);
        let is_call = field.end == Some('(') && (text.starts_with("np.") || text == "array");
        if field.is_missing || !(text.is_empty() || is_call) {
            words.push(Word { text, start, group });
        }
        match field.end {
            _ if is_call => open.push((end, group)),
            Some('[' | '(' | '{') => {
                is_nested |= group.is_some();
                open.push((end, Some(end)));
            }
            Some(']' | ')' | '}') if open.pop().is_none() => {
                let error = source.error(end..end + 1, "this bracket closes nothing");
                return Err(error.with_hint("print each state on one line"));
            }
            _ => {}
        }
    }
    match open.first() {
        Some(&(at, _)) => Err(source
            .error(at..at + 1, "this bracket is not closed on its line")
            .with_hint("print each state on one line")),
        None => Ok((words, is_nested)),
    }
}

impl WrittenState {
    pub fn of(line: StateLine<'_>, source: &Source) -> Result<Self, Error> {
        if line.data.eq_ignore_ascii_case("none") {
            return Ok(Self::List(Vec::new()));
        }
        let (words, is_nested) = words(line, source)?;
        if let Some(form) = Self::without_numbers(&words) {
            return Ok(form);
        }
        let entries = words.iter().map(|word| entry(word, source)).collect::<Result<_, _>>()?;
        let groups: Vec<_> = words.chunk_by(|one, other| one.group == other.group).collect();
        let is_bit = |word: &Word<'_>| matches!(word.text, "0" | "1");
        let is_matrix = groups.len() > 2
            && groups.iter().all(|row| row.len() == groups.len() && row.iter().all(is_bit));
        if is_matrix {
            return Ok(Self::Drawn(groups.len()));
        }
        let is_dictionary = line.data.starts_with('{') && line.data.contains(':');
        if !is_dictionary && !is_nested && groups.len() < 2 {
            return Ok(Self::List(entries));
        }
        let is_pair = |group: &[Word<'_>]| {
            if is_dictionary { group.len().is_multiple_of(2) } else { group.len() == 2 }
        };
        match groups.iter().find(|group| !is_pair(group)) {
            Some(group) => Err(source
                .error(group[0].start..line.span().end, "this is no pair of a row and a column")
                .with_hint(
                    "print one state on each line, as one list or as a pair for each queen",
                )),
            None => Ok(Self::Pairs(entries)),
        }
    }

    fn without_numbers(words: &[Word<'_>]) -> Option<Self> {
        let first = words.first()?.text;
        let is_fen = |c: char| c.is_ascii_digit() || matches!(c, '/' | 'Q' | 'q');
        let is_row = |word: &Word<'_>| {
            word.text.len() == words.len() && word.text.chars().all(|c| matches!(c, '.' | 'Q'))
        };
        let is_name =
            |word: &Word<'_>| SquareName::parse(word.text.trim_start_matches(['♛', '♕'])).is_some();
        if first.contains('/') && first.chars().all(is_fen) {
            // A FEN may go on with whose move it is, and so on.
            let is_alone = words.get(1).is_none_or(|word| matches!(word.text, "w" | "b"));
            is_alone.then(|| Self::Drawn(first.split('/').count()))
        } else if words.len() > 1 && words.iter().all(is_row) {
            Some(Self::Drawn(words.len()))
        } else {
            words.iter().all(is_name).then_some(Self::Names)
        }
    }

    /// The size of board that it asks for. Names ask for none.
    pub fn size(&self) -> usize {
        match self {
            Self::List(entries) => entries.len(),
            Self::Pairs(entries) => entries.len() / 2,
            Self::Names => 0,
            Self::Drawn(size) => *size,
        }
    }
}

fn entry(word: &Word<'_>, source: &Source) -> Result<Entry, Error> {
    let span = word.start..word.start + word.text.len();
    match parse_number(word.text, None) {
        Ok(number) => Ok(Entry { number: Some(number).filter(|&number| number != -1), span }),
        Err(_) if NO_QUEEN.iter().any(|sign| word.text.eq_ignore_ascii_case(sign)) => {
            Ok(Entry { number: None, span })
        }
        Err(error) if !word.text.contains(char::is_alphabetic) => {
            Err(source.error(span, error.describe(word.text)).with_hint(SIMPLEST_FORM))
        }
        Err(_) => {
            let word = shortened(word.text);
            let message = format!("`{word}` is no queen: a line is a state, and not a move");
            Err(source.error(span, message).with_hint(SIMPLEST_FORM))
        }
    }
}
