//! Beside each row, its queen's column as an entry of a program's array.

use super::position::Position;
use crate::figure::geometry::FinishedPx;
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::{SMALLEST_TEXT, space};
use crate::figure::typeset::TextStyle;
use crate::figure::warning::Detail;
use crate::queens::By;

/// A row's height in sizes of its text.
const ROW_HEIGHT: f64 = 1.2;
/// A line with more queens than this lists only the first.
const MOST_PLACES: usize = 2;

/// The array's value for a line: the place of its queen. A line without a queen has none.
pub(super) fn value(position: &Position, line: usize) -> Option<String> {
    let first = position.shown.array.as_ref()?.origin.first();
    let turned =
        position.queens().iter().map(|&at| position.shown.by.line_and_place(at, position.size()));
    let number = |(_, place): (usize, usize)| (place as i64 - 1 + first).to_string();
    let mut places: Vec<_> = turned.filter(|queen| queen.0 == line).map(number).collect();
    if places.len() > MOST_PLACES {
        places.splice(MOST_PLACES.., ["…".to_owned()]);
    }
    (!places.is_empty()).then(|| places.join(", "))
}

/// One row's entry, such as `loc[1]` and `3`. An array of columns stands under them instead.
pub(super) fn beside_row(position: &Position, row: i64) -> Option<(String, Option<String>)> {
    let array = position.shown.array.as_ref().filter(|_| position.shown.by == By::Rows)?;
    let index = row - 1 + array.origin.first();
    Some((format!("{}[{index}]", array.name), value(position, row as usize)))
}

/// From the board's top right corner, in page units. Its width is the same at every cell size.
pub(super) fn block(position: &Position, context: &DrawContext<'_>) -> Block {
    let window = position.axes.window;
    let entries: Vec<_> =
        (window.top..=window.bottom()).map_while(|row| beside_row(position, row)).collect();
    let Some((longest_name, _)) = entries.last() else { return Block::default() };
    let theme = context.theme;
    let look = |size: f64, color| context.with_legible_scripts(TextStyle::regular(size, color));

    // The room holds any column's number, so that the board stands still from step to step.
    let usual = look(context.sizes.ordinary, theme.ink);
    let widest_number = "0".repeat(position.size().to_string().len());
    let values = entries.iter().filter_map(|(_, value)| value.as_ref()).chain([&widest_number]);
    let value_width = values.map(|value| context.text.width(&format!(" = {value}"), usual));
    let width = context.text.width(longest_name, usual) + value_width.fold(0.0, f64::max);
    let mut block = Block { width: space::PART + width, ..Block::default() };
    if !context.shows(Detail::Array, FinishedPx(SMALLEST_TEXT.0 * ROW_HEIGHT)) {
        return block;
    }

    let cell = context.scale.on_page(context.scale.cell);
    let size = context.sizes.ordinary.min(cell / ROW_HEIGHT);
    let name_end = space::PART + context.text.width(longest_name, look(size, theme.ink));
    for (index, (name, value)) in entries.iter().enumerate() {
        let look = look(size, if value.is_some() { theme.ink } else { theme.muted_ink });
        let text = value.as_ref().map_or(name.clone(), |value| format!("{name} = {value}"));
        // The signs of equality stand in a line.
        let x = name_end - context.text.width(name, look);
        block.items.push(context.text.set(&text, (x, (index as f64 + 0.5) * cell), look));
    }
    block
}
