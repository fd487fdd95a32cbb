//! Rectangles of numbers in a text.

use std::ops::Range;

use crate::error::Error;
use crate::input::{Source, Token, counted, parse_number, shortened, usual_width};

/// More rows of another length than this are no slips: the file is not one of grids.
const MOST_RAGGED: usize = 3;

/// A rectangle of snake numbers, with 0 for a cell that has none.
pub(in crate::carpet) struct Grid {
    pub width: usize,
    /// Row by row.
    pub numbers: Vec<i32>,
    /// Each row's line.
    pub lines: Vec<usize>,
    /// The first row.
    pub span: Range<usize>,
    /// Whether an `H W` line above gives its sides.
    pub is_announced: bool,
    /// What keeps it from being read, should the file turn out to be one of grids.
    pub flaw: Option<Error>,
}

struct Row {
    numbers: Vec<i32>,
    line: usize,
    span: Range<usize>,
    /// The first item that is no whole number.
    slip: Option<Range<usize>>,
    /// Whether neither a blank line nor a title stands above.
    follows: bool,
}

/// The file's rectangles; `None` if its rows are too uneven, as those of the judge's format are.
pub(in crate::carpet) fn parse_grids(source: &Source) -> Option<Vec<Grid>> {
    if let Some(grid) = as_one_carpet(source) {
        return Some(vec![grid]);
    }
    let mut rows = rows_of(source).peekable();
    let mut grids = Vec::new();
    while let Some(first) = rows.next() {
        let below = rows.peek().map_or(0, |row| row.numbers.len());
        let is_heading = match first.numbers[..] {
            [number] => below > 1 && (number != 1 || rows.peek().is_some_and(|row| row.follows)),
            [_, _] => below != 2 && below > 0,
            _ => false,
        };
        let (header, mut body) =
            if is_heading { (Some(first), Vec::new()) } else { (None, vec![first]) };
        if header.as_ref().is_some_and(|header| header.numbers.len() == 1) {
            continue;
        }
        let height = header.as_ref().map(|header| header.numbers[0] as usize);
        let mut changes = 0;
        while let Some(row) = rows.next_if(|row| {
            let is_next_header = height == Some(body.len()) && row.numbers.len() <= 2;
            body.is_empty() || row.follows && !is_next_header
        }) {
            changes += usize::from(
                body.last().is_some_and(|last| last.numbers.len() != row.numbers.len()),
            );
            if changes > MOST_RAGGED {
                return None;
            }
            body.push(row);
        }
        grids.push(grid(header, body, source)?);
    }
    Some(grids)
}

/// The file as one grid, whatever blank lines it has, if that has just one carpet's cells.
fn as_one_carpet(source: &Source) -> Option<Grid> {
    let mut rows = rows_of(source).peekable();
    // A lone number is N, but a lone 1 may be the smallest carpet.
    rows.next_if(|row| matches!(row.numbers[..], [n] if n > 1));
    let header = rows.next_if(|row| row.numbers.len() == 2);
    let width = rows.peek()?.numbers.len();
    // Below the columns' labels, each row has one of its own.
    let fitting = rows.map(|row| (width..=width + 1).contains(&row.numbers.len()).then_some(row));
    let grid = grid(header, fitting.collect::<Option<_>>()?, source)?;
    let n = grid.numbers.iter().max().map_or(0, |&n| n.max(0) as usize);
    (grid.width > 2 && grid.flaw.is_none() && grid.numbers.len() == n * (n + 1) / 2).then_some(grid)
}

fn grid(mut header: Option<Row>, mut rows: Vec<Row>, source: &Source) -> Option<Grid> {
    // Above rows of two, only its value tells a header from a row.
    if header.is_none()
        && rows.len() > 2
        && rows[0].numbers == [rows.len() as i32 - 1, 2]
        && !is_triangular(2 * rows.len())
    {
        header = Some(rows.remove(0));
    }
    drop_labels(&mut rows);
    unpack(&mut rows);
    let width = usual_width(rows.iter().map(|row| row.numbers.len()));
    let ragged: Vec<_> = rows.iter().filter(|row| row.numbers.len() != width).collect();
    if !ragged.is_empty()
        && (width < 3
            || 3 * ragged.len() > rows.len().max(3)
            || ragged.iter().any(|row| row.numbers.len() == 2))
    {
        return None;
    }
    let sides = [rows.len() as i32, width as i32];
    let slip = rows.iter().find_map(|row| row.slip.clone()).map(|span| {
        let message =
            format!("`{}` is not a snake's number", shortened(&source.text()[span.clone()]));
        source
            .error(span, message)
            .with_hint("write each cell's snake as its length, or 0 for none")
    });
    let uneven = || {
        let row = ragged.first()?;
        let message = format!(
            "this row has {}, but the others have {width}",
            counted(row.numbers.len(), "number")
        );
        Some(
            source
                .error(row.span.clone(), message)
                .with_hint("give every cell a number, with 0 for none"),
        )
    };
    let misnamed = || {
        let header = header.as_ref().filter(|header| header.numbers != sides)?;
        let message = format!("the grid below is {} × {width}", rows.len());
        Some(
            source
                .error(header.span.clone(), message)
                .with_hint("correct the height and width, or drop their line"),
        )
    };
    Some(Grid {
        width,
        flaw: slip.or_else(uneven).or_else(misnamed),
        is_announced: header.is_some_and(|header| header.numbers == sides),
        lines: rows.iter().map(|row| row.line).collect(),
        span: rows[0].span.clone(),
        numbers: rows.into_iter().flat_map(|row| row.numbers).collect(),
    })
}

fn is_triangular(cells: usize) -> bool {
    (8 * cells + 1).isqrt().pow(2) == 8 * cells + 1
}

/// Drops the numbers of the columns and of the rows, where a table has both.
fn drop_labels(rows: &mut Vec<Row>) {
    let counts_up = |numbers: &[i32]| {
        numbers.len() > 1
            && matches!(numbers[0], 0 | 1)
            && numbers.iter().zip(numbers[0]..).all(|(&a, b)| a == b)
    };
    let width = rows[0].numbers.len();
    let firsts: Vec<_> = rows[1..].iter().map(|row| row.numbers[0]).collect();
    if width > 2
        && counts_up(&rows[0].numbers)
        && counts_up(&firsts)
        && rows[1..].iter().all(|row| row.numbers.len() == width + 1)
    {
        rows.remove(0);
        rows.iter_mut().for_each(|row| _ = row.numbers.remove(0));
    }
}

/// Cuts rows like `13522` into digits.
fn unpack(rows: &mut [Row]) {
    let digits = |row: &Row| match row.numbers[..] {
        [packed] if packed >= 100 => {
            Some(packed.to_string().bytes().map(|digit| i32::from(digit - b'0')).collect())
        }
        _ => None,
    };
    if let Some(all) =
        rows.iter().map(digits).collect::<Option<Vec<Vec<_>>>>().filter(|all| all.len() > 1)
    {
        rows.iter_mut().zip(all).for_each(|(row, numbers)| row.numbers = numbers);
    }
}

/// The lines that are mostly numbers.
fn rows_of(source: &Source) -> impl Iterator<Item = Row> {
    let lists = source.tokens().flat_map(|token| {
        token.text.split_inclusive("],").scan(token.start, move |start, text| {
            *start += text.len();
            Some(Token { text, start: *start - text.len(), ..token })
        })
    });
    let mut tokens = lists.peekable();
    // The last line that was a row, or a rule below one.
    let mut last_line = None;
    std::iter::from_fn(move || {
        loop {
            let first = tokens.next()?;
            let follows = last_line.is_some_and(|line| line + 1 >= first.line);
            let mut row = Row {
                numbers: Vec::new(),
                line: first.line,
                span: first.span(),
                slip: None,
                follows,
            };
            let mut words = 0;
            let mut is_rule = true;
            let mut is_closed = closes_list(first.text);
            // Indented JSON gives each number a line of its own.
            let is_indented = first.text == "["
                && tokens.peek().is_some_and(|next| {
                    next.line > first.line && next.text.trim_end_matches(',').parse::<i32>().is_ok()
                });
            let mut end_line = first.line;
            let rest = std::iter::from_fn(|| {
                // Each inner list of nested ones is a row, wherever the lines break.
                let token = tokens
                    .next_if(|token| (is_indented || token.line == first.line) && !is_closed)?;
                is_closed = closes_list(token.text) || (is_indented && token.text.contains(']'));
                end_line = token.line;
                Some(token)
            });
            for token in std::iter::once(first).chain(rest) {
                row.span.end = token.span().end;
                is_rule = is_rule && token.text.chars().all(|c| "-=+|:".contains(c) || is_box(c));
                words += row.push(token);
            }
            let is_comment = matches!(first.text, "#" | "//");
            let is_title = !follows
                && words > 0
                && first.text.starts_with(char::is_alphabetic)
                && (words > 1 || row.numbers.len() < 4);
            if is_rule {
                last_line = follows.then_some(first.line);
            } else if 2 * words < row.numbers.len() && !is_comment && !is_title {
                // `]]` closes a grid, as a blank line does.
                last_line =
                    (!source.text()[row.span.clone()].trim_end_matches(',').ends_with("]]"))
                        .then_some(end_line);
                return Some(row);
            }
        }
    })
}

impl Row {
    /// Adds a token's items, and counts those that are no numbers.
    fn push(&mut self, token: Token<'_>) -> usize {
        if let Ok(number) = token.text.parse() {
            self.numbers.push(number);
            return 0;
        }
        let is_divider = |c| "|,;，\"[]{}".contains(c) || is_box(c);
        let mut words = 0;
        for item in token.text.split(is_divider).filter(|item| !item.is_empty()) {
            let number =
                parse_number(item, None).ok().and_then(|number| i32::try_from(number).ok());
            if number.is_none() && !matches!(item, "." | "·" | "_" | "-") {
                let start = token.start + (item.as_ptr().addr() - token.text.as_ptr().addr());
                self.slip.get_or_insert(start..start + item.len());
                words += 1;
            }
            self.numbers.push(number.unwrap_or(0));
        }
        words
    }
}

fn closes_list(text: &str) -> bool {
    text.ends_with("],")
}

fn is_box(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257f}')
}
