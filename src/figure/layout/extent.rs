//! The size of one panel's board, which a long strip folds to get.

use crate::figure::geometry::{Insets, Window};
use crate::figure::panel::SizeHints;
use crate::figure::style::space;

/// The narrowest that a panel's words may be set, in page units.
pub(super) const THUMBNAIL_WIDTH: f64 = 84.0;
/// A board that is this many times as long as it is wide is folded.
const STRIPE: usize = 12;
const MOST_FOLDED_CELLS: u64 = 250_000;
const MOST_BANDS: f64 = 40.0;
/// The width of a folded board over its height.
const FOLDED_ASPECT: f64 = 2.2;

pub(super) struct Extent {
    pub window: Window,
    pub hints: SizeHints,
    /// The room of the axes, in page units.
    pub axes: Insets,
    /// The same with all that stands under the board's columns and beside its rows.
    pub taken: Insets,
    pub has_words_under_columns: bool,
}

impl Extent {
    /// The first band, which is the whole window unless the board is folded.
    fn band(&self) -> Window {
        if self.hints.folds { first_band(self.window) } else { self.window }
    }

    pub fn is_folded(&self) -> bool {
        self.band() != self.window
    }

    /// Each band with its offset in pixels.
    pub fn bands(&self, cell: f64, unit: f64) -> impl Iterator<Item = (Window, (f64, f64))> {
        let Self { window, axes, .. } = *self;
        let band = self.band();
        let are_stacked = band.rows == window.rows;
        let labels = if are_stacked { axes.top + axes.bottom } else { axes.left };
        let gap = ((space::PART + labels) * unit).round();
        let across = window.columns.div_ceil(band.columns.max(1));
        let down = window.rows.div_ceil(band.rows.max(1));
        (0..across.max(down).max(1)).map(move |index| {
            if index == 0 {
                (band, (0.0, 0.0))
            } else if are_stacked {
                let part = Window { left: band.left + (index * band.columns) as i64, ..band };
                (part.within(window), (0.0, index as f64 * (band.rows as f64 * cell + gap)))
            } else {
                let part = Window { top: band.top + (index * band.rows) as i64, ..band };
                (part.within(window), (index as f64 * (band.columns as f64 * cell + gap), 0.0))
            }
        })
    }

    /// The width in pixels of the board with what stands under its columns.
    pub fn width(&self, cell: f64, unit: f64) -> f64 {
        let words = if self.has_words_under_columns { THUMBNAIL_WIDTH * unit } else { 0.0 };
        self.size(cell, unit).0.max(words)
    }

    /// The board's width and height in pixels.
    pub fn size(&self, cell: f64, unit: f64) -> (f64, f64) {
        let (x, y) = self.bands(cell, unit).last().map_or((0.0, 0.0), |(_, offset)| offset);
        (x + self.band().width() * cell, y + self.band().rows as f64 * cell)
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
