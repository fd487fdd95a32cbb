//! Rows to a board: finding the square among its labels, and saying why there is none.

use super::fields::{Content, Field, Separator};
use super::lines::Line;
use super::weights::Weights;
use crate::error::Error;
use crate::input::{Source, counted, shortened, usual_width};
use crate::queens::{Board, MAX_PLAIN_SIZE, MAX_SIZE};

/// How many rows and columns of labels stand above and before a board: 0 or 1 each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Labels {
    rows: usize,
    columns: usize,
    /// Whether the labels above stand again below.
    repeats_rows: bool,
}

impl Labels {
    pub const NONE: Self = Self { rows: 0, columns: 0, repeats_rows: false };

    /// The labels that leave a square. A square of numbers has none, whatever its edges hold.
    pub fn of(rows: &[Line<'_>]) -> Option<Self> {
        let options = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(rows, columns)| Self {
            rows,
            columns,
            ..Self::NONE
        });
        let fitting = |rows: &[Line<'_>]| options.into_iter().find(|labels| labels.fit(rows));
        fitting(rows).or_else(|| {
            let (inner, repeats_rows, repeats_columns) = without_repeats(rows)?;
            let labels = fitting(&inner)?;
            let are_labels =
                labels.rows >= repeats_rows.into() && labels.columns >= repeats_columns.into();
            are_labels.then_some(Self { repeats_rows, ..labels })
        })
    }

    fn body<'r, 'a>(self, rows: &'r [Line<'a>]) -> &'r [Line<'a>] {
        &rows[self.rows..rows.len() - usize::from(self.repeats_rows)]
    }

    fn fit(self, rows: &[Line<'_>]) -> bool {
        let Some((header, body)) = rows.split_at_checked(self.rows) else { return false };
        let size = body.len();
        if size == 0 || body.iter().any(|row| row.width() != size + self.columns) {
            return false;
        }
        let firsts: Vec<_> = body.iter().map(|row| row.fields[0]).collect();
        let named = size > 1 && firsts.iter().all(|field| field.content == Content::Word);
        let before_grid = body[0].fields.last().is_some_and(|f| f.content == Content::Squares);
        let numbered = is_numbering(&firsts) && (size > 2 || self.rows == 1 || before_grid);
        let has_corner = |row: &Line<'_>| is_name(&row.fields[0]) && is_numbering(&row.fields[1..]);
        let left_fits = match self.columns {
            0 => {
                !(named
                    || has_corner(&rows[0]) && is_numbering(&firsts[1..])
                    || before_grid && numbered)
            }
            _ => named || numbered || is_chess_numbering(&firsts),
        };
        left_fits && header.iter().all(|header| self.heads(header, body))
    }

    fn heads(self, header: &Line<'_>, body: &[Line<'_>]) -> bool {
        let size = body.len();
        let names = match header.fields.split_first() {
            Some((corner, names)) if names.len() == size && is_name(corner) => names,
            _ => &header.fields,
        };
        // A first row of 1 to N that runs on into N + 1 is weights, and the board has a row too many.
        let runs_on = self.columns == 0 && body[0].fields[0].value() == Some(size as i64 + 1);
        names.len() == size && is_numbering(names) && !runs_on && size + self.columns > 2
    }

    /// Refuses a table that is square only if its row labels pass for weights. Its column names
    /// give it away, whether they are its first row or the `text` above.
    pub fn check_columns(
        self,
        text: Option<&Line<'_>>,
        rows: &[Line<'_>],
        source: &Source,
    ) -> Result<(), Error> {
        let body = self.body(rows);
        let firsts: Vec<_> = body.iter().map(|row| row.fields[0]).collect();
        let skips_first = |names: &&Line<'_>| {
            let letters = names.fields.iter().all(|field| field.text.len() == 1);
            (letters && names.width() + 1 == body.len())
                || (names.width() + 1 >= body.len() && names.indent > body[0].indent)
        };
        let names = rows[..self.rows].first().or(text);
        if self.columns > 0
            || body.len() < 3
            || !is_numbering(&firsts)
            || names.filter(skips_first).is_none()
        {
            return Ok(());
        }
        let message = format!(
            "after their labels, the {} rows have only {} weights each",
            body.len(),
            body.len() - 1
        );
        Err(source.error(body[0].span.clone(), message).with_hint(
            "add the missing column, or drop the column names if the first column holds weights",
        ))
    }

    /// Builds the board inside these labels.
    pub fn board(self, rows: &[Line<'_>], weights: &Weights<'_>) -> Result<Board, Error> {
        let rows = self.body(rows);
        check_alignment(rows, weights.source)?;
        let body: Vec<_> =
            rows.iter().map(|row| &row.fields[self.columns..][..rows.len()]).collect();
        let squares = body.iter().copied().flatten().filter(|f| f.content == Content::Squares);
        if 2 * squares.count() > body.len() * body.len() {
            return grid(&body, weights.source);
        }
        let read_row = |row: &&[Field<'_>]| row.iter().map(|field| weights.read(field)).collect();
        let matrix: Vec<Vec<i64>> = body.iter().map(read_row).collect::<Result<_, _>>()?;
        Board::weighted(&matrix).map_err(|_| too_wide(&rows[0], weights.source))
    }
}

/// The rows without labels that stand a second time, below or on the right, and which of them did.
fn without_repeats<'a>(rows: &[Line<'a>]) -> Option<(Vec<Line<'a>>, bool, bool)> {
    let ([first, .., last] | [first @ last]) = rows else { return None };
    let texts = |row: &Line<'a>| row.fields.iter().map(|field| field.text).collect::<Vec<_>>();
    let below = rows.len() > 4 && first.width() < rows[1].width() && texts(first) == texts(last);
    let kept = &rows[..rows.len() - usize::from(below)];
    let width = kept[kept.len() - 1].width();
    let body = &kept[usize::from(first.width() < width)..];
    let repeats =
        |row: &Line<'_>| row.width() == width && row.fields[0].text == row.fields[width - 1].text;
    let right = width == body.len() + 2 && body.len() > 1 && body.iter().all(repeats);
    let cut = |row: &Line<'a>| {
        let mut row = row.clone();
        row.fields.truncate(width - usize::from(right));
        row
    };
    (below || right).then(|| (kept.iter().map(cut).collect(), below, right))
}

/// Refuses rows that are equally long only because their empty cells were dropped.
fn check_alignment(rows: &[Line<'_>], source: &Source) -> Result<(), Error> {
    // Tabs also indent, and a table's outer bars are optional.
    let is_cells = |row: &&Line<'_>| {
        matches!(row.fields[0].separator, Separator::Comma | Separator::Semicolon)
    };
    let indent = rows.iter().filter(is_cells).map(|row| row.indent).min();
    let Some(row) = rows.iter().filter(is_cells).find(|row| Some(row.indent) > indent) else {
        return Ok(());
    };
    let error = source.error(row.span.start..row.fields[0].start, "a value is missing here");
    Err(error.with_hint("fill every cell: write 0 for a square that is worth nothing"))
}

/// Whether a line is a name and then the numbers of the columns.
pub(super) fn is_named_axis(line: &Line<'_>) -> bool {
    let names = line.fields.iter().take_while(|field| is_name(field)).count();
    names > 0 && line.width() > names + 1 && is_numbering(&line.fields[names..])
}

/// A word with no digits, so not a weight with a slip in it.
pub(super) fn is_name(field: &Field<'_>) -> bool {
    field.content == Content::Word && !field.text.contains(char::is_numeric)
}

/// Whether the fields count up from 0 or 1, or down to 1 as ranks do.
fn is_numbering(fields: &[Field<'_>]) -> bool {
    let values = || fields.iter().map(Field::value);
    let size = fields.len() as i64;
    values().eq((0..size).map(Some))
        || values().eq((1..=size).map(Some))
        || values().eq((1..=size).rev().map(Some))
}

/// Ranks 2 and 1: the one numbering of two rows that is unlikely to be weights.
fn is_chess_numbering(fields: &[Field<'_>]) -> bool {
    fields.iter().map(Field::value).eq([Some(2), Some(1)])
}

fn grid(body: &[&[Field<'_>]], source: &Source) -> Result<Board, Error> {
    let locate = |field: &Field<'_>, error: Error| error.at(source.place(field.span()));
    let mut board = Board::plain(body.len()).map_err(|error| locate(&body[0][0], error))?;
    for (row, fields) in (1..).zip(body) {
        for (column, field) in (1..).zip(*fields) {
            match field.text {
                "." => {}
                "*" => board.block((row, column)).map_err(|error| locate(field, error))?,
                "Q" | "q" => board.fix((row, column)).map_err(|error| locate(field, error))?,
                _ => return Err(not_a_square(field, source)),
            }
        }
    }
    Ok(board)
}

fn not_a_square(field: &Field<'_>, source: &Source) -> Error {
    let slip = field.text.char_indices().find(|(_, c)| !matches!(c, '.' | '*' | 'Q' | 'q'));
    let (at, text) = slip.map_or((0, ""), |(at, c)| (at, &field.text[at..at + c.len_utf8()]));
    let start = field.start + at;
    let message = match text {
        "" => "a square is missing here".to_owned(),
        _ => format!("`{}` is not a square of a grid", shortened(text)),
    };
    source
        .error(start..start + text.len(), message)
        .with_hint("write `.` for a free square, `*` for a blocked one and `Q` for a queen")
}

/// Refuses a row that no board can have, before more of them are read.
pub(super) fn check_width(row: &Line<'_>, source: &Source) -> Result<(), Error> {
    let limit = if is_grid(row) { MAX_PLAIN_SIZE } else { MAX_SIZE };
    if row.width() > limit + 1 { Err(too_wide(row, source)) } else { Ok(()) }
}

fn is_grid(row: &Line<'_>) -> bool {
    2 * row.count(Content::Squares) > row.width()
}

fn too_wide(row: &Line<'_>, source: &Source) -> Error {
    let (limit, what) =
        if is_grid(row) { (MAX_PLAIN_SIZE, "squares") } else { (MAX_SIZE, "weights") };
    let span = row.fields.get(limit).map_or(row.span.clone(), Field::span);
    source.error(span, format!("this row is over the limit of {limit} {what}")).with_hint(format!(
        "use a board of at most {limit} × {limit}, with each row on a line of its own"
    ))
}

/// Why these rows are no board. `after` is the line of text that ended them, if one did.
pub(super) fn explain(rows: &[Line<'_>], after: Option<&Line<'_>>, weights: &Weights<'_>) -> Error {
    let source = weights.source;
    let width = usual_width(rows.iter().map(Line::width));
    let has_digit = |field: &Field<'_>| field.text.contains(char::is_numeric);
    let grid = rows.iter().any(is_grid)
        || rows[0].width() == 1 && rows[0].count(Content::Number) == 0
        || !rows[0].fields.iter().any(has_digit);
    let noun = if grid { "square" } else { "number" };
    let bad_field = |row: &Line<'_>| {
        let labelled = usize::from(row.width() > 1 && is_name(&row.fields[0]));
        let mut values = row.fields.iter().skip(labelled);
        let field = values.find(|field| matches!(field.content, Content::Word | Content::Empty))?;
        if grid { Some(not_a_square(field, source)) } else { weights.read(field).err() }
    };
    let has_header = rows.len() > 2
        && rows[0].width() + 1 == width
        && is_numbering(&rows[0].fields)
        && is_numbering(&rows[1..].iter().map(|row| row.fields[0]).collect::<Vec<_>>());
    let body = &rows[usize::from(has_header)..];
    if let Some(row) = body.iter().find(|row| row.width() != width) {
        let last = row.fields[row.width() - 1].span();
        let span = row.fields.get(width).map_or(last.end..last.end, |extra| extra.start..last.end);
        let message =
            format!("this row has {}, but the others have {width}", counted(row.width(), noun));
        let hint = format!("give every row of a board as many {noun}s as it has rows");
        return bad_field(row).unwrap_or_else(|| source.error(span, message).with_hint(hint));
    }
    let slipped_row = after.filter(|line| {
        let as_wide = line.width() == width || (grid && line.span.len() == rows[0].span.len());
        as_wide && body.len() < width
    });
    if let Some(error) = slipped_row.into_iter().chain(body).find_map(bad_field) {
        return error;
    }
    if let Some(extra) = body.get(width) {
        let message =
            format!("this is row {} of a board with {}", width + 1, counted(width, "column"));
        return source
            .error(extra.span.clone(), message)
            .with_hint("a board is square; put a blank line between boards");
    }
    let message =
        format!("the board ends after {} of {}", counted(body.len(), "row"), counted(width, noun));
    source.error(rows[rows.len() - 1].span.clone(), message).with_hint(
        "a board is square: add the missing rows, or drop the columns that are not part of it",
    )
}
