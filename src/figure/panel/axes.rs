//! Row and column labels.

use super::context::DrawContext;
use crate::figure::geometry::{CELL, Insets, Window};
use crate::figure::style::space;
use crate::figure::typeset::TextStyle;
use crate::scene::{Item, Rect};
use crate::words::{CellNames, Coords};

/// From the board to the middle of the column labels, and to their far side; above, then below.
const COLUMN_LABELS: [(f64, f64); 2] = [(14.0, 20.0), (15.0, 26.0)];
/// The least space between two labels.
const LABEL_GAP: f64 = 3.0;
/// Longer axes of numbers are labelled in fives at least.
const MOST_LABELS: usize = 26;

#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub names: CellNames,
    /// The real grid. Labels beyond it are in the fault colour.
    pub grid: Window,
    /// What is shown of it, and around it.
    pub window: Window,
    pub columns_below: bool,
    pub labelled: bool,
}

impl Axes {
    /// The characters in the longest row label.
    pub fn row_digits(self) -> usize {
        self.names.row(self.window.top).len().max(self.names.row(self.window.bottom()).len())
    }

    /// The room that the labels need.
    pub fn insets(self, context: &DrawContext<'_>) -> Insets {
        if !self.labelled {
            return Insets::default();
        }
        let digits = self.row_digits() as f64 * context.digit(false) * context.sizes.small;
        let left = digits + space::LABEL;
        let strip = COLUMN_LABELS[usize::from(self.columns_below)].1;
        let (top, bottom) = if self.columns_below { (0.0, strip) } else { (strip, 0.0) };
        Insets { left, top, right: 0.0, bottom }
    }

    /// The labels around a board whose corner is the origin, in page units, but for any that would
    /// touch what is in the way or stand out further than `overhang` beside the board.
    pub fn draw(self, context: &DrawContext<'_>, in_the_way: &[Rect], overhang: f64) -> Vec<Item> {
        if !self.labelled {
            return Vec::new();
        }
        let window = self.window;
        let names = self.names;
        let size = context.sizes.small;
        let cell = context.scale.on_page(context.scale.cell);
        let look = |inside: bool| {
            if inside { context.small_print() } else { TextStyle::bold(size, context.theme.fault) }
        };
        let middle = |at: i64, first: i64| ((at - first) as f64 + 0.5) * cell;
        let rows =
            self.ticks(window.top, window.rows, (size + LABEL_GAP) / cell, |r| names.row_number(r));
        let rows = rows.map(|row| {
            let look = look((1..=self.grid.bottom()).contains(&row)).right_aligned();
            context.text.set(&names.row(row), (-space::LABEL, middle(row, window.top)), look)
        });
        let letters =
            names.column(window.right()).len().max(names.column(window.left).len()) as f64;
        // Letters such as m and w are far wider than a digit.
        let wide = names.coords == Coords::Chess && window.right() >= 13;
        let letter =
            if wide { context.text.width("m", look(true)) } else { context.digit(false) * size };
        let spacing = (letters * (letter + if wide { 0.0 } else { LABEL_GAP }) + 1.0) / cell;
        let offset = COLUMN_LABELS[usize::from(self.columns_below)].0;
        let y = if self.columns_below { window.rows as f64 * cell + offset } else { -offset };
        let columns = self.ticks(window.left, window.columns, spacing, |c| names.column_number(c));
        let columns = columns.map(|column| {
            let look = look((1..=self.grid.right()).contains(&column)).centred();
            let x = window.centre((window.top, column)).0 / CELL * cell;
            context.text.set(&names.column(column), (x, y), look)
        });
        let mut last: Option<Rect> = None;
        let right = window.width() * cell + overhang;
        let mut labels: Vec<_> = rows.chain(columns).collect();
        // Under a very thin board the corner labels of the two axes could meet.
        let corner = labels.iter().filter_map(text_bounds).filter(|bounds| bounds.x1 < 0.0);
        let corner =
            corner.min_by(|a, b| (a.center().y - y).abs().total_cmp(&(b.center().y - y).abs()));
        labels.retain(|label| {
            let Some(bounds) = text_bounds(label) else { return true };
            let others =
                last.iter().chain(in_the_way).chain(corner.iter().filter(|&&c| c != bounds));
            let is_clear =
                bounds.x1 <= right && !others.into_iter().any(|other| other.overlaps(bounds));
            last = if is_clear { Some(bounds) } else { last };
            is_clear
        });
        labels
    }

    /// The positions to label, at round numbers at least `spacing` cells apart.
    fn ticks(
        self,
        first: i64,
        count: usize,
        spacing: f64,
        number: impl Fn(i64) -> i64,
    ) -> impl Iterator<Item = i64> {
        let every = spacing <= 1.0 && (count <= MOST_LABELS || self.names.coords == Coords::Chess);
        let least =
            spacing.max(count as f64 / 20.0).max(if count > MOST_LABELS { 5.0 } else { 2.0 });
        let mut round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step =
            if every { 1 } else { round.find(|&step| step as f64 >= least).unwrap_or(i64::MAX) };
        let last = first + count as i64 - 1;
        // The lowest number is labelled too, when the next round one leaves it room or none follows.
        let lowest = if number(first) <= number(last) { first } else { last };
        let to_round = step - number(lowest).rem_euclid(step);
        let has_room = to_round as f64 >= spacing || to_round >= count as i64;
        (first..=last).filter(move |&at| number(at) % step == 0 || (at == lowest && has_room))
    }
}

fn text_bounds(item: &Item) -> Option<Rect> {
    if let Item::Text(text) = item { Some(text.bounds()) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_axes_keep_round_numbers_and_the_first() {
        let names = CellNames::FROM_ONE;
        let grid = Window::whole(31, 31);
        let axes = Axes { names, grid, window: grid, columns_below: false, labelled: true };
        let ticks =
            |first, count, spacing| axes.ticks(first, count, spacing, |at| at).collect::<Vec<_>>();
        assert_eq!(ticks(1, 4, 0.3), [1, 2, 3, 4]);
        assert_eq!(ticks(1, 31, 0.8), [1, 5, 10, 15, 20, 25, 30]);
        assert_eq!(ticks(9, 12, 3.0), [10, 15, 20]);
        assert_eq!(ticks(1, 2, 4.5), [1]);
    }
}
