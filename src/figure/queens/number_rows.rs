//! A search's own numbers, right under its board: masks, a permutation, and the running sums.

use super::array;
use super::position::{Position, Situation, cell_of};
use crate::figure::geometry::FinishedPx;
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::{Part, SMALLEST_TEXT, space};
use crate::figure::typeset::TextStyle;
use crate::figure::warning::Detail;
use crate::queens::{By, MASKED, Square};
use crate::scene::path::{polyline, rounded};
use crate::scene::{Align, Color, Item, Rect};
use crate::words::{Label, Method};

/// The name that programs give the array of columns.
const ARRAY: &str = "loc";
const ARRAY_PITCH: f64 = 27.0;
/// The share of a column that its number may take.
const FILL: f64 = 0.8;

/// Under a narrower board the running sums are small print.
const ROOMY_LEDGER: f64 = 260.0;

/// What a row of numbers means, which decides its colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowMeaning {
    Mask {
        accent: usize,
    },
    Closed,
    Free,
    /// The rows that index an array or a mask.
    Index,
    Array,
}

/// A name, and a number for each line or place, some of which stand out.
pub(super) struct NumberRow {
    pub name: String,
    pub role: RowMeaning,
    pub entries: Vec<(String, bool)>,
    /// Each entry belongs to the column above it. Others must not line up with the columns.
    is_aligned: bool,
}

impl NumberRow {
    /// A row with an entry for each column, cut to those in view.
    fn under_columns(mut self, position: &Position) -> Self {
        let window = position.axes.window;
        self.entries.truncate(window.right() as usize);
        self.entries.drain(..window.left as usize - 1);
        Self { is_aligned: true, ..self }
    }

    fn new(name: &str, role: RowMeaning, entries: impl Iterator<Item = (String, bool)>) -> Self {
        Self { name: name.into(), role, entries: entries.collect(), is_aligned: false }
    }

    /// The names of the board's rows, in the order of a list that has an entry for each.
    fn index(position: &Position) -> Self {
        let row = |at| position.axes.names.row(position.square(at, at).0 as i64);
        let rows = (1..=position.size()).map(|at| (row(at), false));
        Self::new(position.words.label(Label::Row), RowMeaning::Index, rows)
    }
}

pub(super) fn rows(position: &Position) -> Vec<NumberRow> {
    if matches!(*position.situation, Situation::Step { method: Method::Permutations, .. }) {
        return permutation(position);
    }
    array_of_columns(position).into_iter().chain(masks(position)).collect()
}

fn permutation(position: &Position) -> Vec<NumberRow> {
    let attackers = position.clashes().pop().map(|clash| clash.queens).unwrap_or_default();
    let names = position.axes.names;
    let by_rows = position.shown.by == By::Rows;
    let entry = |queen: &Square| {
        let (row, column) = cell_of(*queen);
        let place = if by_rows { names.column_number(column) } else { names.row_number(row) };
        (place.to_string(), attackers.contains(queen))
    };
    let own = NumberRow::new(ARRAY, RowMeaning::Array, position.queens().iter().map(entry));
    if by_rows {
        vec![NumberRow::index(position), own]
    } else {
        vec![array_of_columns(position).unwrap_or_else(|| own.under_columns(position))]
    }
}

fn array_of_columns(position: &Position) -> Option<NumberRow> {
    let name = &position.shown.array.as_ref().filter(|_| position.shown.by != By::Rows)?.name;
    let value = |line| (array::value(position, line).unwrap_or_default(), false);
    let values = (1..=position.size()).map(value);
    Some(NumberRow::new(name, RowMeaning::Array, values).under_columns(position))
}

fn masks(position: &Position) -> Vec<NumberRow> {
    let Some(masks) = position.masks() else { return Vec::new() };
    let by = position.shown.by;
    let row = |label, role, bits: &[bool]| {
        let entries = bits.iter().map(|&bit| (u8::from(bit).to_string(), bit));
        let row = NumberRow::new(position.words.label(label), role, entries);
        if by == By::Rows { row.under_columns(position) } else { row }
    };
    let mut rows = Vec::from_iter((by != By::Rows).then(|| NumberRow::index(position)));
    for (accent, (direction, bits)) in MASKED.into_iter().zip(&masks.attacked).enumerate() {
        rows.push(row(Label::Mask(direction.turned_back(by)), RowMeaning::Mask { accent }, bits));
    }
    let may_close = position.shown.has_blocks || !position.board().fixed().is_empty();
    rows.extend(may_close.then(|| row(Label::Blocked, RowMeaning::Closed, &masks.closed)));
    rows.push(row(Label::Free, RowMeaning::Free, &masks.free()));
    rows
}

pub(super) struct NumberRows<'a> {
    position: &'a Position,
    context: &'a DrawContext<'a>,
    rows: Vec<NumberRow>,
    /// From one entry to the next: in a row that is aligned, and in one that is not.
    pitches: (f64, f64),
    size: f64,
}

impl<'a> NumberRows<'a> {
    pub fn new(position: &'a Position, context: &'a DrawContext<'a>) -> Self {
        let mut rows =
            if context.bare { Vec::from_iter(array_of_columns(position)) } else { rows(position) };
        let columns = position.axes.window.columns as f64;
        let cell = context.scale.on_page(context.scale.cell);
        let count = rows.iter().map(|row| row.entries.len()).max().unwrap_or(1) as f64;
        let entries = rows.iter().flat_map(|row| &row.entries);
        let digits = entries.map(|entry| entry.0.chars().count()).max().unwrap_or(1);
        let ems = digits as f64 * context.digit(true) / FILL;
        let smallest_cell = FinishedPx(SMALLEST_TEXT.0 * ems.max(1.0) * count / columns);
        if !rows.is_empty() && !context.shows(Detail::Bits, smallest_cell) {
            rows.clear();
        }
        let close = (cell * columns / count).min((ems * context.sizes.ordinary).max(ARRAY_PITCH));
        let least = if rows.iter().all(|row| row.is_aligned) { cell } else { close };
        let size = context.sizes.ordinary.min(least / ems.max(1.0));
        Self { position, context, rows, pitches: (cell, close), size }
    }

    fn name_style(&self, role: RowMeaning) -> TextStyle {
        let theme = self.context.theme;
        let size = self.context.sizes.small;
        match role {
            RowMeaning::Mask { accent } => TextStyle::regular(size, theme.accent(accent)),
            RowMeaning::Free => TextStyle::bold(size, theme.ink),
            RowMeaning::Closed | RowMeaning::Index | RowMeaning::Array => {
                self.context.with_legible_scripts(self.context.small_print())
            }
        }
    }

    pub fn gutter(&self) -> f64 {
        let width = |row: &NumberRow| {
            self.context.text.width(&row.name, self.name_style(row.role)) + space::LABEL
        };
        self.rows.iter().map(width).fold(0.0, f64::max)
    }

    /// The fill of an entry that stands out, and the ink on it.
    fn chip(&self, role: RowMeaning) -> (Color, Color) {
        let theme = self.context.theme;
        let (fill, ink) = match role {
            RowMeaning::Mask { accent } => (theme.tint(accent), theme.accent(accent)),
            RowMeaning::Closed => (theme.blocked, theme.page),
            RowMeaning::Free => (theme.queen_square, theme.queen),
            RowMeaning::Index | RowMeaning::Array => (theme.fault, theme.page),
        };
        (fill, theme.strengthened(ink, fill))
    }

    pub fn block(&self, width: f64) -> Block {
        let context = self.context;
        let theme = self.context.theme;
        let height = (context.sizes.small * 1.4).max(self.size * 1.65).round();
        let mut block = Block::default();
        for NumberRow { name, role, entries, is_aligned } in &self.rows {
            let pitch = if *is_aligned { self.pitches.0 } else { self.pitches.1 };
            let right = pitch * entries.len() as f64;
            block.height += if block.is_empty() { space::HAIR } else { 2.0 };
            if *role == RowMeaning::Free {
                let y = block.height + 1.0;
                let rule = polyline([(0.0, y), (right, y)]);
                block.items.push(Item::stroke(rule, theme.muted_ink, 0.8));
                block.height += space::HAIR;
            }
            let y = block.height + height / 2.0;
            let name_look = self.name_style(*role).right_aligned();
            block.items.push(context.text.set(name, (-space::LABEL, y), name_look));
            let (fill, ink) = self.chip(*role);
            let wide = if *role == RowMeaning::Array { pitch } else { pitch.min(2.0 * self.size) };
            for (index, (text, stands_out)) in entries.iter().enumerate() {
                let centre = ((index as f64 + 0.5) * pitch, y);
                let (fill, look) = match (stands_out, role) {
                    (true, _) => (Some(fill), TextStyle::bold(self.size, ink)),
                    (_, RowMeaning::Array) => {
                        (Some(theme.tile), TextStyle::regular(self.size, theme.ink))
                    }
                    _ => (None, TextStyle::regular(self.size, theme.muted_ink)),
                };
                let chip = Rect::from_center_size(centre, (wide - (pitch / 16.0).min(2.0), height));
                let radius = (wide / 6.0).min(4.0);
                block.items.extend(fill.map(|fill| Item::fill(rounded(chip, radius), fill)));
                block.items.push(context.text.set(text, centre, look.centred()));
            }
            block.width = right;
            block.height += height;
        }
        let state = self.position.situation.state();
        let is_only_a_sum = state.is_some_and(|state| state.bound.or(state.best).is_none());
        let repeats_the_footer =
            is_only_a_sum && context.has_footers && self.position.situation.is_own();
        if context.has(Part::Sum) && !repeats_the_footer {
            let ledger = self.position.ledger();
            let improves =
                matches!(&*self.position.situation, Situation::Step { step, .. } if step.improves);
            let weight = if improves { TextStyle::bold } else { TextStyle::regular };
            let size =
                if width < ROOMY_LEDGER { context.sizes.small } else { context.sizes.ordinary };
            let lines = context.wrap_at_phrases(&ledger, weight(size, theme.ink), width);
            block.stack(space::TIGHT, context.lines(&lines, weight(size, theme.ink), Align::Left));
        }
        block
    }
}
