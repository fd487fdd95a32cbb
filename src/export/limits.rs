//! What each format can hold.

use super::format::{BitmapLimits, Format, Opaque};
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::{Arrangement, PageContent, check_cells};

/// Motion and a second theme hold a whole figure in memory, where a plain one is streamed.
const MOST_HELD_CELLS: u64 = 4_000_000;

/// Refuses what no layout can mend.
pub(super) fn check_content(
    content: &PageContent,
    format: Format,
    arrangement: Arrangement,
) -> Result<(), Error> {
    let facts = format.facts();
    if let Some(Opaque { lacks, hint }) = facts.opaque.filter(|_| content.style.transparent) {
        let message = format!("{} cannot hold {lacks}", facts.name);
        return Err(Error::of(ErrorKind::Transparency, message).with_hint(hint));
    }
    // Panels that take turns are never held together.
    let together = if arrangement == Arrangement::Sheet { u64::saturating_add } else { u64::max };
    let panels = || content.panels.iter().map(|(_, panel)| panel);
    let cells = panels().map(|panel| panel.window().cell_count()).fold(0, together);
    let separate = panels().map(|panel| panel.size_hints().separate_cells).fold(0, together);
    let is_held = arrangement == Arrangement::Motion
        || format == Format::Svg && content.style.theme.follows_page;
    if is_held && cells > MOST_HELD_CELLS {
        let message =
            format!("a figure that moves or has two themes has a limit of {MOST_HELD_CELLS} cells");
        return Err(Error::of(ErrorKind::Limit(Limit::Cells), message)
            .with_hint("draw a part, or a still in one theme"));
    }
    check_cells(cells, if format.is_picture() { separate } else { 0 })
}

/// Refuses a bitmap of this size, which was reached with cells of `cell` pixels.
pub(super) fn check_bitmap(
    format: Format,
    (width, height): (u64, u64),
    cell: f64,
) -> Result<(), Error> {
    let Some(BitmapLimits { side: max_side, pixels: max_pixels }) = format.facts().bitmap_limits
    else {
        return Ok(());
    };
    let side = width.max(height);
    let pixels = width.saturating_mul(height);
    if side <= max_side && pixels <= max_pixels {
        return Ok(());
    }
    let share = (max_side as f64 / side as f64).min((max_pixels as f64 / pixels as f64).sqrt());
    let message = format!(
        "a {} of {width} × {height} px is past the limit of {max_side} px a side and {max_pixels} pixels",
        format.extension()
    );
    let limit = Limit::Pixels { cell: (cell * share * 0.85) as u32 };
    Err(Error::of(ErrorKind::Limit(limit), message)
        .with_hint("make it smaller, draw a part, or write svg or pdf"))
}
