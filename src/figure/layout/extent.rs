//! The size of one panel's board, which a long strip folds to get.

use super::constraints::{Constraints, FOOTER_PARTS, THUMBNAIL_WIDTH};
use crate::figure::geometry::Window;
use crate::figure::panel::{DrawContext, SizeHints};
use crate::figure::style::space;

/// A board that is this many times as long as it is wide is folded.
const STRIPE: usize = 12;
const MOST_FOLDED_CELLS: u64 = 250_000;
const MOST_BANDS: f64 = 40.0;
/// The width of a folded board over its height.
const FOLDED_ASPECT: f64 = 2.2;

pub(super) struct Extent {
    pub window: Window,
    /// The first band, which is the whole window unless the board is folded.
    pub band: Window,
    pub hints: SizeHints,
    /// The room that the row labels need, in page units.
    pub gutter: f64,
    /// The same with the labels of what stands under its columns.
    pub left: f64,
    /// The room of what stands right of the board.
    pub right: f64,
    has_words_under_columns: bool,
    /// Between two bands, in page units.
    band_gap: f64,
}

impl Extent {
    /// The context's cells are large enough for all detail.
    pub fn of(constraints: &Constraints, index: usize, context: &DrawContext<'_>) -> Self {
        let panel = constraints.content.panel(index);
        let context = &constraints.for_panel(index, context);
        let axes = constraints.axes(index).insets(context);
        let window = panel.window();
        let mut hints = panel.size_hints();
        if constraints.rules.has_own_parts && !FOOTER_PARTS.iter().any(|&part| context.has(part)) {
            hints.width = THUMBNAIL_WIDTH;
        }
        let folds = hints.folds && constraints.rules.allows_folding;
        let band = if folds { first_band(window) } else { window };
        let band_gap =
            space::PART + if band.rows == window.rows { axes.top + axes.bottom } else { axes.left };
        Self {
            has_words_under_columns: !constraints.under_columns(index, context).is_empty(),
            window,
            band,
            hints,
            gutter: axes.left,
            left: axes.left.max(panel.under_columns_gutter(context)),
            right: panel.side(context).width,
            band_gap,
        }
    }

    pub fn is_folded(&self) -> bool {
        self.band != self.window
    }

    /// Each band with its offset in pixels.
    pub fn bands(&self, cell: f64, unit: f64) -> impl Iterator<Item = (Window, (f64, f64))> {
        let window = self.window;
        let band = self.band;
        let gap = (self.band_gap * unit).round();
        let count = window
            .columns
            .div_ceil(band.columns.max(1))
            .max(window.rows.div_ceil(band.rows.max(1)))
            .max(1);
        (0..count).map(move |index| {
            if band.rows == window.rows {
                let part = Window { left: band.left + (index * band.columns) as i64, ..band };
                (
                    if index == 0 { band } else { part.within(window) },
                    (0.0, index as f64 * (band.rows as f64 * cell + gap)),
                )
            } else {
                let part = Window { top: band.top + (index * band.rows) as i64, ..band };
                (part.within(window), (index as f64 * (band.columns as f64 * cell + gap), 0.0))
            }
        })
    }

    /// The width in pixels of the board with what stands under its columns.
    pub fn width(&self, cell: f64, unit: f64) -> f64 {
        self.size(cell, unit).0.max(if self.has_words_under_columns {
            THUMBNAIL_WIDTH * unit
        } else {
            0.0
        })
    }

    /// The board's width and height in pixels.
    pub fn size(&self, cell: f64, unit: f64) -> (f64, f64) {
        let (x, y) = self.bands(cell, unit).last().map_or((0.0, 0.0), |(_, offset)| offset);
        (x + self.band.width() * cell, y + self.band.rows as f64 * cell)
    }
}

fn first_band(window: Window) -> Window {
    let long = window.rows.max(window.columns);
    let short = window.rows.min(window.columns);
    if long <= STRIPE * short || long <= 2 * STRIPE || window.cell_count() > MOST_FOLDED_CELLS {
        return window;
    }
    let aspect = if window.columns == long { FOLDED_ASPECT } else { 1.0 };
    let bands = (long as f64 / (aspect * (short + 1) as f64)).sqrt().round().clamp(2.0, MOST_BANDS);
    // Bands start at round numbers.
    let length = long.div_ceil(bands as usize).next_multiple_of(5);
    if window.columns == long {
        Window { columns: length, ..window }
    } else {
        Window { rows: length, ..window }
    }
}
