//! A search's own numbers, right under its board: masks, a permutation, and the running sums.

use super::look::Search;
use super::position::{Position, Situation};
use super::wording::BoardWords;
use crate::figure::geometry::FinishedPx;
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::{Part, SMALLEST_TEXT, space};
use crate::figure::typeset::TextStyle;
use crate::figure::warning::Detail;
use crate::queens::MASKED;
use crate::scene::path::{polyline, rounded};
use crate::scene::{Color, Item, Rect};
use crate::words::{Label, Words};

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
    /// The rows that index the array.
    Index,
    Array,
}

/// A name, and a number under each column, some of which stand out.
pub(super) struct NumberRow {
    pub name: &'static str,
    pub role: RowMeaning,
    pub entries: Vec<(String, bool)>,
}

pub(super) fn rows(position: &Position, words: &dyn Words) -> Vec<NumberRow> {
    if let Situation::Step { step, search: Search::Permutations } = &*position.situation {
        let attackers = position.clashes().pop().map(|clash| clash.queens).unwrap_or_default();
        let entry = |queen: &(usize, usize)| {
            (
                position.axes.names.column_number(queen.1 as i64).to_string(),
                attackers.contains(queen),
            )
        };
        let rows = step.queens.iter().map(|queen| (position.row_name(queen.0), false)).collect();
        return vec![
            NumberRow { name: words.label(Label::Row), role: RowMeaning::Index, entries: rows },
            NumberRow {
                name: ARRAY,
                role: RowMeaning::Array,
                entries: step.queens.iter().map(entry).collect(),
            },
        ];
    }
    let Some(masks) = position.masks() else { return Vec::new() };
    let window = position.axes.window;
    let row = |label, role, bits: &[bool]| {
        let bits = &bits[window.left as usize - 1..window.right() as usize];
        NumberRow {
            name: words.label(label),
            role,
            entries: bits.iter().map(|&bit| (u8::from(bit).to_string(), bit)).collect(),
        }
    };
    let attacked = MASKED.into_iter().zip(&masks.attacked).enumerate();
    let mut rows: Vec<_> = attacked
        .map(|(accent, (direction, bits))| {
            row(Label::Mask(direction), RowMeaning::Mask { accent }, bits)
        })
        .collect();
    let may_close = position.shown.has_blocks || !position.board().fixed().is_empty();
    rows.extend(may_close.then(|| row(Label::ClosedMask, RowMeaning::Closed, &masks.closed)));
    rows.push(row(Label::Free, RowMeaning::Free, &masks.free()));
    rows
}

pub(super) struct NumberRows<'a> {
    position: &'a Position,
    context: &'a DrawContext<'a>,
    rows: Vec<NumberRow>,
    /// From one column to the next.
    pitch: f64,
    size: f64,
}

impl<'a> NumberRows<'a> {
    pub fn new(position: &'a Position, context: &'a DrawContext<'a>) -> Self {
        let mut rows = if context.bare { Vec::new() } else { rows(position, context.words) };
        let columns = position.axes.window.columns as f64;
        let cell = context.scale.on_page(context.scale.cell);
        let count = rows.first().map_or(1, |row| row.entries.len()) as f64;
        let digits =
            rows.iter().flat_map(|row| &row.entries).map(|entry| entry.0.len()).max().unwrap_or(1);
        let ems = digits as f64 * context.digit(true) / FILL;
        if !rows.is_empty()
            && !context
                .shows(Detail::Bits, FinishedPx(SMALLEST_TEXT.0 * ems.max(1.0) * count / columns))
        {
            rows.clear();
        }
        // An array's entries belong to rows, so they must not line up with the columns.
        let is_array = rows.iter().any(|row| row.role == RowMeaning::Array);
        let pitch = (cell * columns / count).min(if is_array {
            (ems * context.sizes.ordinary).max(ARRAY_PITCH)
        } else {
            f64::MAX
        });
        Self {
            position,
            context,
            rows,
            pitch,
            size: context.sizes.ordinary.min(pitch / ems.max(1.0)),
        }
    }

    fn name_style(&self, role: RowMeaning) -> TextStyle {
        let theme = self.context.theme;
        let size = self.context.sizes.small;
        match role {
            RowMeaning::Mask { accent } => TextStyle::regular(size, theme.accent(accent)),
            RowMeaning::Free => TextStyle::bold(size, theme.ink),
            RowMeaning::Closed | RowMeaning::Index | RowMeaning::Array => {
                self.context.small_print()
            }
        }
    }

    pub fn gutter(&self) -> f64 {
        let width = |row: &NumberRow| {
            self.context.text.width(row.name, self.name_style(row.role)) + space::LABEL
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
        for NumberRow { name, role, entries } in &self.rows {
            let right = self.pitch * entries.len() as f64;
            block.height += if block.is_empty() { space::HAIR } else { 2.0 };
            if *role == RowMeaning::Free {
                let y = block.height + 1.0;
                block.items.push(Item::stroke(
                    polyline([(0.0, y), (right, y)]),
                    theme.muted_ink,
                    0.8,
                ));
                block.height += space::HAIR;
            }
            let y = block.height + height / 2.0;
            block.items.push(context.text.set(
                name,
                (-space::LABEL, y),
                self.name_style(*role).right_aligned(),
            ));
            for (index, (text, stands_out)) in entries.iter().enumerate() {
                let centre = ((index as f64 + 0.5) * self.pitch, y);
                let (fill, ink) = self.chip(*role);
                let wide = if *role == RowMeaning::Array {
                    self.pitch
                } else {
                    self.pitch.min(2.0 * self.size)
                };
                let chip = rounded(
                    Rect::from_center_size(centre, (wide - (self.pitch / 16.0).min(2.0), height)),
                    (wide / 6.0).min(4.0),
                );
                let look = match (stands_out, role) {
                    (true, _) => TextStyle::bold(self.size, ink),
                    (false, RowMeaning::Array) => TextStyle::regular(self.size, theme.ink),
                    (false, _) => TextStyle::regular(self.size, theme.muted_ink),
                };
                block.items.extend(
                    (*stands_out || *role == RowMeaning::Array)
                        .then(|| Item::fill(chip, if *stands_out { fill } else { theme.tile })),
                );
                block.items.push(context.text.set(text, centre, look.centred()));
            }
            (block.width, block.height) = (right, block.height + height);
        }
        if context.has(Part::Sum) {
            let ledger = BoardWords { position: self.position, words: context.words }.ledger();
            let improves =
                matches!(&*self.position.situation, Situation::Step { step, .. } if step.improves);
            let weight = if improves { TextStyle::bold } else { TextStyle::regular };
            let size =
                if width < ROOMY_LEDGER { context.sizes.small } else { context.sizes.ordinary };
            let lines = context.wrap_at_phrases(&ledger, weight(size, theme.ink), width);
            block.stack(space::TIGHT, context.lines(&lines, weight(size, theme.ink), 0.0));
        }
        block
    }
}
