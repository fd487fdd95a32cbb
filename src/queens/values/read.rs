//! A table of decimals, some of which may be missing.

use super::table::Values;
use crate::error::{Error, ErrorKind, Limit};
use crate::input::table::{
    Field, FieldKind, LineKind, Separator, TableBody, TableLine, TableText, are_numbered,
    is_axis_with_corner, uneven_row, usual_width,
};
use crate::input::{NumberError, Reading, Source, counted, parse_number, shortened, to_ascii};
use crate::queens::MAX_SIZE;

const SIMPLEST_FORM: &str = "write N rows of N numbers, with nan for a square that has none";
const NONE: [&str; 9] = ["nan", "na", "n/a", "#n/a", "null", "none", ".", "_", "-"];
/// The labels on two sides, and some empty rows or columns of a spreadsheet.
const MOST_LINES: usize = MAX_SIZE + 32;

/// Reads a square table of any decimals, in any form that a board's weights may have. A blank
/// field and `nan` are no value. The reading holds the one table.
///
/// ```
/// let source = kilim::Source::new("shares.csv", "0.25,-1.5\n,3\n");
/// let reading = kilim::queens::read_values(&source)?;
/// assert_eq!(reading[0].get((1, 2)), Some(-1.5));
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the file is not one square table of numbers, or has over 128 rows.
pub fn read_values(source: &Source) -> Result<Reading<Values>, Error> {
    source.check_is_text()?;
    let table = TableText::new(source, vocabulary);
    let values = rows(&table).and_then(|rows| values(rows, &table));
    table.finish(values.map(|values| vec![values]), SIMPLEST_FORM, |_, _| false)
}

fn vocabulary(text: &str) -> FieldKind {
    let is_none = NONE.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_none { FieldKind::Sign } else { FieldKind::Word }
}

/// The lines that may be rows of the table. One of only empty fields may.
fn rows<'a>(table: &'a TableText<'_>) -> Result<Vec<TableLine<'a>>, Error> {
    let mut rows: Vec<TableLine<'_>> = Vec::new();
    for line in table.rows() {
        let is_row = match line.kind {
            LineKind::Blank => line.width() > 1,
            // A slip must not make a row pass for a title.
            LineKind::Title => rows.last().is_some_and(|above| {
                above.kind == LineKind::Row
                    && above.width() == line.width()
                    && line.fields.iter().any(Field::is_value)
            }),
            kind => kind == LineKind::Row,
        };
        if !is_row {
            continue;
        }
        if rows.len().max(line.filled().len()) > MOST_LINES {
            let message = format!("the table goes on past the limit of {MAX_SIZE} × {MAX_SIZE}");
            let error = table.error(line.span, message, "give one table, of a smaller board");
            return Err(error.with_kind(ErrorKind::Limit(Limit::Board)));
        }
        table.take(line.span.clone());
        rows.push(line);
    }
    Ok(rows)
}

/// The square inside the labels.
fn square(rows: &[TableLine<'_>]) -> Option<TableBody> {
    let is_labelled = rows.len() > 2 && is_axis_with_corner(&rows[0]) && are_numbered(&rows[1..]);
    let has_names = rows.len() > 1 && rows.iter().all(|row| row.fields[0].is_name());
    TableBody::find(rows, |body| {
        // One or two numbers count up by chance too often to pass for labels.
        let is_sure = body.rows.len() > 2
            || is_labelled
            || has_names
            || body.area() == rows.len() * rows[0].width();
        body.is_square() && is_sure && (body.columns.start > 0 || !(is_labelled || has_names))
    })
}

/// Takes off what a spreadsheet pads a table with: empty rows, and columns that are empty in all.
fn unpadded(rows: &mut Vec<TableLine<'_>>) {
    rows.retain(|row| row.kind != LineKind::Blank);
    let is_empty = |column: usize| {
        rows.iter().all(|row| row.fields.get(column).is_none_or(|field| !field.is_filled()))
    };
    let widest = rows.iter().map(TableLine::width).max().unwrap_or(0);
    let start = (0..widest).find(|&column| !is_empty(column)).unwrap_or(0);
    let end = (0..widest).rfind(|&column| !is_empty(column)).map_or(0, |last| last + 1);
    for row in rows {
        row.fields.truncate(end);
        row.fields.drain(..start);
    }
}

fn values(mut rows: Vec<TableLine<'_>>, table: &TableText<'_>) -> Result<Values, Error> {
    // Empty fields are squares without a value if that makes a square, and else only padding.
    if square(&rows).is_none() {
        unpadded(&mut rows);
    }
    let body = square(&rows).ok_or_else(|| no_square(&rows, table))?;
    let mut numbers = Vec::new();
    let mut typed = Vec::new();
    for row in &rows[body.rows] {
        let fields = row.fields[body.columns.clone()].iter();
        let read = fields.map(|field| value(field, table)).collect::<Result<Vec<_>, _>>()?;
        numbers.push(Vec::from_iter(read.iter().map(|value| Some(value.as_ref()?.0))));
        typed.extend(read.into_iter().map(|value| value.unwrap_or_default().1));
    }
    let locate = |error: Error| error.at(table.source.place(rows[0].span.clone()));
    let mut values = Values::new(&numbers).map_err(locate)?;
    values.typed = typed;
    Ok(values)
}

/// A field's number, and its text with a plain minus sign and a decimal point.
fn value(field: &Field<'_>, table: &TableText<'_>) -> Result<Option<(f64, Box<str>)>, Error> {
    if matches!(field.kind, FieldKind::Empty | FieldKind::Sign) {
        return Ok(None);
    }
    let whole = parse_number(field.text, None);
    let is_ambiguous = whole == Err(NumberError::Ambiguous)
        && field.text.contains(',')
        && field.separator != Separator::Semicolon;
    if is_ambiguous {
        let cause = NumberError::Ambiguous.describe(field.text);
        return Err(table.error(field.span(), cause, "write it with a decimal point, or plain"));
    }
    let text = String::from_iter(field.text.chars().map(to_ascii));
    let text = text.trim_start_matches('+').replace(',', ".");
    match (text.parse::<f64>(), whole) {
        (Ok(number), _) if number.is_finite() => Ok(Some((number, text.into()))),
        (_, Ok(number)) => Ok(Some((number as f64, number.to_string().into()))),
        _ => {
            let cause = format!("`{}` is not a finite number", shortened(field.text));
            Err(table.error(field.span(), cause, "a value is like 0.25 or -7, or nan for none"))
        }
    }
}

fn no_square(rows: &[TableLine<'_>], table: &TableText<'_>) -> Error {
    let width = usual_width(rows);
    let uneven = rows.iter().find(|row| row.width() != width);
    let (span, cause) = match (uneven, rows.get(width).or(rows.last())) {
        (Some(row), _) => (row.span.clone(), uneven_row(row, width, "value")),
        (_, Some(row)) => {
            let rows = counted(rows.len(), "row");
            (row.span.clone(), format!("the table has {rows} of {}", counted(width, "value")))
        }
        _ => (table.source.first_token(), "there is no table of values here".into()),
    };
    table.error(span, cause, SIMPLEST_FORM)
}
