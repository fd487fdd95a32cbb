//! A spreadsheet's last row and column of sums, which are no weights.

use super::weights::BoardFile;
use crate::error::Error;
use crate::input::table::{Field, TableLine, is_axis_with_corner};

const NAMES: [&str; 10] =
    ["total", "totals", "sum", "sums", "all", "σ", "合计", "总计", "总和", "合計"];

fn names_total(label: &str) -> bool {
    label.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| NAMES.contains(&word))
}

/// Drops a last row or column that is labelled as a total, and refuses one that is not the sum of
/// the others. Under any other labels, both go if both are such sums. `title` may name the columns.
pub(super) fn remove(
    rows: &mut Vec<TableLine<'_>>,
    title: Option<&TableLine<'_>>,
    file: &BoardFile<'_>,
) -> Result<(), Error> {
    let [first, .., last] = &rows[..] else { return Ok(()) };
    let row_label = if last.fields[0].is_name() { last.fields[0].text } else { last.label };
    let has_header = is_axis_with_corner(first) || first.fields[first.width() - 1].is_name();
    let body = &rows[usize::from(has_header)..];
    let width = body[0].width();
    let header = if has_header { Some(first) } else { title };
    let names = header.map(TableLine::filled).filter(|names| names.len() + 1 >= width);
    let column_label = names.and_then(<[_]>::last).map_or("", |name| name.text);
    let is_word = |label: &str| label.contains(char::is_alphabetic);
    if !is_word(row_label) && !is_word(column_label) || width < 3 {
        return Ok(());
    }

    let adds_up = |fields: Vec<&Field<'_>>| {
        let weights: Option<Vec<_>> = fields.iter().map(|field| field.value()).collect();
        weights.is_some_and(|weights| {
            let (total, terms) = weights.split_last().unwrap_or((&1, &[]));
            terms.iter().copied().map(i128::from).sum::<i128>() == i128::from(*total)
        })
    };
    let columns_add_up = (usize::from(last.fields[0].is_name())..last.width())
        .all(|column| adds_up(body.iter().filter_map(|row| row.fields.get(column)).collect()));
    // The rows may have labels, and the row of totals need not have a total of its own.
    let rows_add_up = (0..2).any(|labels| {
        let mut whole = body.iter().filter(|row| row.width() == width);
        whole.all(|row| adds_up(row.fields[labels..].iter().collect()))
    });
    let are_both = columns_add_up
        && rows_add_up
        && is_word(row_label)
        && body.len() > 3
        && last.fields[last.width() - 1].value() != Some(0);
    let has_row = are_both || names_total(row_label);
    let has_column = are_both || names_total(column_label);
    if has_row && !columns_add_up || has_column && !rows_add_up {
        // A broken value is the likelier cause.
        let mut values = body.iter().flat_map(|row| &row.fields[1..]);
        values.try_for_each(|field| file.weight(field).map(drop))?;
        let (line, what) =
            if has_row && !columns_add_up { (last, "row") } else { (&body[0], "column") };
        let message =
            format!("the last {what} is labelled as a total, but is not the sum of the others");
        let hint = "drop it, or give it another label";
        return Err(file.table.error(line.span.clone(), message, hint));
    }
    let top = usize::from(has_header);
    rows.truncate(rows.len() - usize::from(has_row));
    for (index, row) in rows.iter_mut().enumerate().filter(|_| has_column) {
        row.fields.truncate(if index < top { row.width() - 1 } else { width - 1 });
    }
    Ok(())
}
