//! Rows to a board: finding the square among its labels, and saying why there is none.

use super::weights::BoardFile;
use crate::error::Error;
use crate::input::table::{
    Field, FieldKind, LabelledRow, Separator, TableBody, TableLine, TableText, are_numbered,
    axis_length, has_short_axis, uneven_row, usual_width,
};
use crate::input::{counted, shortened};
use crate::queens::{Board, MAX_PLAIN_SIZE, MAX_SIZE};

pub(super) const SIMPLEST_FORM: &str = "write N rows of N whole numbers, or of `.`, `*` and `Q`";

/// The square inside the labels. A square of numbers has none, whatever its edges hold.
pub(super) fn find_square(rows: &[TableLine<'_>]) -> Option<TableBody> {
    TableBody::find(rows, |body| {
        body.is_square() && !starts_with_labels(rows, body) && are_labels_likely(rows, body)
    })
}

/// Whether the first row or column of a would-be square can only be labels.
fn starts_with_labels(rows: &[TableLine<'_>], body: &TableBody) -> bool {
    let inner = &rows[body.rows.clone()];
    let first = &inner[0];
    let are_names =
        inner.len() > 1 && inner.iter().all(|row| row.fields[0].kind == FieldKind::Word);
    let has_corner =
        first.fields[0].is_name() && axis_length(first).is_some() && are_numbered(&inner[1..]);
    let numbers_a_grid = is_grid(first) && are_numbered(inner);
    body.columns.start == 0 && (are_names || has_corner || numbers_a_grid)
}

/// Whether what counts up around a square is more than chance.
fn are_labels_likely(rows: &[TableLine<'_>], body: &TableBody) -> bool {
    let size = body.rows.len();
    let first = &rows[body.rows.start];
    let corner = first.fields[0];
    let has_header = body.rows.start > 0;
    if body.columns.start == 0 {
        // A first row of 1 to N that runs on into N + 1 is weights, and there is a row too many.
        let runs_on = corner.value() == Some(size as i64 + 1);
        let has_far_labels = body.rows.end < rows.len() || body.columns.end < first.width();
        return !has_far_labels && (!has_header || size > 2 && !runs_on);
    }
    // Of two rows, only the ranks 2 and 1 are unlikely to be weights.
    let is_named = corner.kind == FieldKind::Word || corner.value() == Some(2);
    size > 2 || is_grid(first) || size == 2 && (has_header || is_named)
}

/// Refuses a table that is square only if its row labels pass for weights. Its column names give
/// it away, whether they are its first row or the `title` above.
pub(super) fn check_columns(
    title: Option<&TableLine<'_>>,
    rows: &[TableLine<'_>],
    body: &TableBody,
    table: &TableText<'_>,
) -> Result<(), Error> {
    let inner = &rows[body.rows.clone()];
    let size = inner.len();
    let skips_first = |names: &TableLine<'_>| {
        let are_letters = names.fields.iter().all(|field| field.text.len() == 1);
        (are_letters && names.width() + 1 == size)
            || (names.width() + 1 >= size && names.indent > inner[0].indent)
    };
    let names = rows[..body.rows.start].first().or(title);
    let may_be_labels = body.columns.start == 0 && size > 2 && !inner[0].is_list();
    if !(may_be_labels && are_numbered(inner) && names.is_some_and(skips_first)) {
        return Ok(());
    }
    Err(table.error(
        inner[0].span.clone(),
        format!("after their labels, the {size} rows have only {} weights each", size - 1),
        "add the missing column, or drop the column names if the first column holds weights",
    ))
}

/// Builds the board that the body holds.
pub(super) fn board(
    rows: &[TableLine<'_>],
    body: &TableBody,
    file: &BoardFile<'_>,
) -> Result<Board, Error> {
    let rows = &rows[body.rows.clone()];
    check_alignment(rows, &file.table)?;
    let squares: Vec<_> = rows.iter().map(|row| &row.fields[body.columns.clone()]).collect();
    let signs = squares.iter().copied().flatten().filter(|field| field.kind == FieldKind::Sign);
    if 2 * signs.count() > rows.len() * rows.len() {
        return grid(&squares, &file.table);
    }
    let read_row = |row: &&[Field<'_>]| row.iter().map(|field| file.weight(field)).collect();
    let weights: Vec<Vec<i64>> = squares.iter().map(read_row).collect::<Result<_, _>>()?;
    Board::weighted(&weights).map_err(|_| too_wide(&rows[0], &file.table))
}

/// Refuses rows that are equally long only because their empty cells were dropped.
fn check_alignment(rows: &[TableLine<'_>], table: &TableText<'_>) -> Result<(), Error> {
    let hint = "fill every cell: write 0 for a square that is worth nothing, or `.` in a grid";
    if let [row] = rows
        && let [only] = row.fields[..]
        && only.kind == FieldKind::Sign
        && !matches!(only.separator, Separator::Space | Separator::Mixed)
    {
        return Err(table.error(row.span.clone(), "the squares beside this one are missing", hint));
    }
    // Tabs also indent, and a table's outer bars are optional.
    let is_cells = |row: &&TableLine<'_>| {
        matches!(
            row.fields[0].separator,
            Separator::Comma | Separator::Semicolon | Separator::Mixed
        )
    };
    let indent = rows.iter().filter(is_cells).map(|row| row.indent).min();
    let Some(row) = rows.iter().filter(is_cells).find(|row| Some(row.indent) > indent) else {
        return Ok(());
    };
    Err(table.error(row.span.start..row.fields[0].start, "a value is missing here", hint))
}

fn grid(squares: &[&[Field<'_>]], table: &TableText<'_>) -> Result<Board, Error> {
    let locate = |field: &Field<'_>, error: Error| error.at(table.source.place(field.span()));
    let mut board = Board::plain(squares.len()).map_err(|error| locate(&squares[0][0], error))?;
    for (row, fields) in (1..).zip(squares) {
        for (column, field) in (1..).zip(*fields) {
            match field.text {
                "." => {}
                "*" => board.block((row, column)).map_err(|error| locate(field, error))?,
                "Q" | "q" => board.fix((row, column)).map_err(|error| locate(field, error))?,
                _ => return Err(not_a_square(field, table)),
            }
        }
    }
    Ok(board)
}

fn not_a_square(field: &Field<'_>, table: &TableText<'_>) -> Error {
    let hint = "write `.` for a free square, `*` for a blocked one and `Q` for a queen";
    let mut slips = field.text.match_indices(|c| !matches!(c, '.' | '*' | 'Q' | 'q'));
    let slip =
        slips.next().map_or(*field, |(at, sign)| field.part(at..at + sign.len(), field.kind));
    let message = match slip.text {
        "" => "a square is missing here".to_owned(),
        text => format!("`{}` is not a square of a grid", shortened(text)),
    };
    table.error(slip.span(), message, hint)
}

/// Refuses a row that no board can have, before more of them are read.
pub(super) fn check_width(row: &TableLine<'_>, table: &TableText<'_>) -> Result<(), Error> {
    const LABELS: usize = 2;
    let limit = if is_grid(row) { MAX_PLAIN_SIZE } else { MAX_SIZE };
    if row.width() > limit + LABELS { Err(too_wide(row, table)) } else { Ok(()) }
}

fn is_grid(row: &TableLine<'_>) -> bool {
    2 * row.count(FieldKind::Sign) >= row.width()
}

fn too_wide(row: &TableLine<'_>, table: &TableText<'_>) -> Error {
    let limit = if is_grid(row) { MAX_PLAIN_SIZE } else { MAX_SIZE };
    let what = if is_grid(row) { "squares" } else { "weights" };
    table.error(
        row.fields.get(limit).map_or(row.span.clone(), Field::span),
        format!("this row is over the limit of {limit} {what}"),
        &format!("use a board of at most {limit} × {limit}, with each row on a line of its own"),
    )
}

/// Why these rows are no board. `after` is the title that ended them, if one did.
pub(super) fn explain(
    rows: &[TableLine<'_>],
    after: Option<&TableLine<'_>>,
    file: &BoardFile<'_>,
) -> Error {
    let table = &file.table;
    let width = usual_width(rows);
    let has_digit = |field: &Field<'_>| field.text.contains(char::is_numeric);
    let is_drawn = rows.iter().any(is_grid) || !rows[0].fields.iter().any(has_digit);
    let noun = if is_drawn { "square" } else { "number" };
    // One name among numbered rows is a slip in a label.
    let are_named = 2 * rows.iter().filter(|row| row.fields[0].is_name()).count() > rows.len();
    let bad_field = |row: &TableLine<'_>| {
        let label = usize::from(row.width() > 1 && are_named && !row.is_list());
        let field = row.fields.iter().skip(label).find(|field| !field.is_value())?;
        if is_drawn { Some(not_a_square(field, table)) } else { file.weight(field).err() }
    };
    let has_header = has_short_axis(rows, width) && are_numbered(&rows[1..]);
    let body = &rows[usize::from(has_header)..];

    // A row of another length.
    if let Some(row) = body.iter().find(|row| row.width() != width) {
        let end = row.fields[row.width() - 1].span().end;
        let start = row.fields.get(width).map_or(end, |extra| extra.start);
        let message = uneven_row(row, width, noun);
        let hint = format!("give every row of a board as many {noun}s as it has rows");
        return bad_field(row).unwrap_or_else(|| table.error(start..end, message, &hint));
    }

    // A slip, which may have made a row pass for a title.
    let slipped_row = after.filter(|line| {
        let is_as_wide = line.width() == width || is_drawn && line.span.len() == rows[0].span.len();
        is_as_wide && body.len() < width
    });
    if let Some(error) = slipped_row.into_iter().chain(body).find_map(bad_field) {
        return error;
    }

    // Too many rows, or too few.
    if let Some(extra) = body.get(width) {
        return table.error(
            extra.span.clone(),
            format!("this is row {} of a board with {}", width + 1, counted(width, "column")),
            "a board is square; put a blank line between boards",
        );
    }
    table.error(
        rows[rows.len() - 1].span.clone(),
        format!("the board ends after {} of {}", counted(body.len(), "row"), counted(width, noun)),
        "a board is square: add the missing rows, or drop the columns that are not part of it",
    )
}
