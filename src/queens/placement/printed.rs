//! kilim's own text: boards of signs and numbers, with axes, arrays and masks beside them.

use std::ops::Range;

use super::indices::is_permutation;
use super::model::{Found, PlacementFile};
use super::names::is_name;
use crate::error::Error;
use crate::input::lines;
use crate::input::table::is_comment;
use crate::queens::{MAX_PLAIN_SIZE, Square};

/// A line, with the squares or labels that it starts with.
struct PrintedLine<'a> {
    text: &'a str,
    span: Range<usize>,
    squares: Vec<&'a str>,
    /// What follows them: an array's entry, or the name of a mask.
    rest: &'a str,
}

impl<'a> PrintedLine<'a> {
    fn of((start, text): (usize, &'a str)) -> Self {
        let text = text.trim_end();
        let mut squares = Vec::new();
        let mut rest = text.trim_start();
        while let Some(word) = rest.split_whitespace().next().filter(|word| is_square(word))
            && squares.len() <= MAX_PLAIN_SIZE
        {
            squares.push(word);
            rest = rest[word.len()..].trim_start();
        }
        Self { text, span: start..start + text.len(), squares, rest }
    }

    fn is_row(&self) -> bool {
        !self.squares.is_empty() && (self.rest.is_empty() || self.rest.contains(']'))
    }

    /// Whether it labels a board's columns: it is indented, or it counts up.
    fn is_labels(&self, size: usize) -> bool {
        let numbers = self.squares.iter().map(|text| text.parse::<usize>().ok());
        let counts_up = (0..2).any(|first| numbers.clone().eq((first..first + size).map(Some)));
        counts_up || self.text.starts_with("  ") && self.squares.len() <= size
    }

    fn has_signs(&self) -> bool {
        let is_signed =
            |square: &&str| square.starts_with(['*', '×']) && square.chars().count() > 1;
        self.squares.iter().any(|square| square.starts_with(['♛', '·']) || is_signed(square))
    }
}

fn is_square(text: &str) -> bool {
    let number = text.strip_prefix(['♛', '·', '*', '×']).unwrap_or(text);
    // `♛000` is a packed row.
    let is_packed = number.starts_with("00") || number.starts_with("01");
    let is_digit = |c: char| c.is_ascii_digit();
    number.is_empty() || !is_packed && number.contains(is_digit) && number.parse::<f64>().is_ok()
}

/// The boards, if the text is kilim's own and every line with its signs belongs to one.
pub(super) fn read(file: &PlacementFile<'_>) -> Result<Option<Vec<Found>>, Error> {
    let table = file.table;
    let text = table.text();
    if !text.starts_with("  ") && !["♛", "·", "\n  "].iter().any(|own| text.contains(own)) {
        return Ok(None);
    }
    let mut lines =
        lines(text).map(PrintedLine::of).filter(|line| !is_comment(line.text)).peekable();
    let mut boards: Vec<(Range<usize>, usize, Vec<Square>)> = Vec::new();
    let mut captions = Vec::new();
    let mut above: Option<PrintedLine<'_>> = None;
    while let Some(first) = lines.next() {
        let width = first.squares.len();
        let mut rows = vec![first];
        while rows[0].is_row()
            && rows.len() <= width
            && let Some(row) = lines.next_if(|row| row.is_row() && row.squares.len() == width)
        {
            rows.push(row);
        }
        let axis =
            [above.as_ref(), lines.peek()].into_iter().flatten().find(|line| is_axis(line, &rows));
        if let Some(queens) = queens_of(&rows, axis.is_some()) {
            let is_heading = |line: &PrintedLine<'_>| {
                line.is_labels(rows.len()) || line.text.contains(char::is_alphabetic)
            };
            let heading = above.take().filter(is_heading);
            let mut span =
                heading.as_ref().unwrap_or(&rows[0]).span.start..rows[rows.len() - 1].span.end;
            // A mask ends with its name.
            let is_footer = |line: &PrintedLine<'_>| {
                let is_mask = line.squares.len() >= rows.len() && !line.rest.is_empty();
                !line.has_signs() && (is_mask || line.is_labels(rows.len()))
            };
            while let Some(footer) = lines.next_if(is_footer) {
                span.end = footer.span.end;
            }
            table.source.check_room(boards.len(), span.clone())?;
            boards.push((span, rows.len(), queens));
            continue;
        }
        let is_drawn = |row: &PrintedLine<'_>| {
            row.text.contains(['♛', '·'])
                && (row.is_row() || !row.text.contains(char::is_alphabetic))
        };
        if rows.iter().any(is_drawn) {
            return Ok(None);
        }
        above = rows.pop();
        if let Some((names, (board, _, queens))) = above.as_ref().zip(boards.last())
            && let Some(count) = squares_listed(names.text)
            && text[board.end..names.span.start].trim().is_empty()
        {
            if count > queens.len().max(1) {
                let message = "these queens are not all on the board above, which is only a part";
                return Err(table.error(names.span.clone(), message, "give the whole board"));
            }
            captions.extend((!names.text.is_empty()).then(|| names.span.clone()));
        }
    }
    captions.into_iter().for_each(|span| table.take(span));
    let place = |(span, size, queens): (Range<usize>, usize, Vec<Square>)| {
        table.take(span.clone());
        file.placement(size, queens, span)
    };
    let found: Vec<_> = boards.into_iter().map(place).collect::<Result<_, _>>()?;
    Ok((!found.is_empty()).then_some(found))
}

/// How many squares a line lists, if that is all it does. Chinese has `(1, 2)` for `1:2`.
fn squares_listed(line: &str) -> Option<usize> {
    let line = line.replace(", ", ":");
    let names = line.split_whitespace().map(|name| name.trim_matches(['(', ')']));
    names.clone().all(is_name).then(|| names.count())
}

/// Whether a line labels the columns of these rows, each label at the right of its column.
fn is_axis(line: &PrintedLine<'_>, rows: &[PrintedLine<'_>]) -> bool {
    let squares = rows[0].text[..rows[0].text.len() - rows[0].rest.len()].trim_end();
    line.text.starts_with("  ")
        && line.text.trim_start().starts_with(['a', '0', '1'])
        && line.text.len() == squares.chars().count()
}

/// The queens of rows that are one board. Only its axes tell a board without a sign from lists.
fn queens_of(rows: &[PrintedLine<'_>], has_axis: bool) -> Option<Vec<Square>> {
    let labels = rows[0].squares.len().checked_sub(rows.len()).filter(|&labels| labels < 2)?;
    let numbers = |squares: &[&str]| {
        squares.iter().map(|text| text.parse().ok()).collect::<Option<Vec<i64>>>()
    };
    let firsts: Vec<_> =
        rows.iter().map(|row| row.squares.first().copied()).collect::<Option<_>>()?;
    let is_labelled = labels == 1 && numbers(&firsts).is_some_and(is_permutation);
    let is_placement = |row: &PrintedLine<'_>| {
        let is_bits = |all: &[i64]| all.iter().all(|bit| matches!(bit, 0 | 1));
        numbers(&row.squares[labels..]).is_some_and(|all| is_bits(&all) || is_permutation(all))
    };
    let is_own = rows.iter().any(PrintedLine::has_signs)
        || is_labelled && has_axis && !rows.iter().all(is_placement) && !rows[0].text.contains('*');
    let queens = (1..).zip(rows).flat_map(|(number, row)| {
        let squares = (1..).zip(&row.squares[labels..]);
        squares.filter(|(_, text)| text.starts_with('♛')).map(move |(column, _)| (number, column))
    });
    (rows[0].is_row() && is_own && (labels == 0 || is_labelled)).then(|| queens.collect())
}
