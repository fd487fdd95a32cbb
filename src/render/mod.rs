//! Scenes to bytes, one file a format. Nothing here knows a puzzle.

mod animation;
mod apng;
mod gif;
mod palette;
mod pdf;
mod png;
mod raster;
mod svg;

use std::io::{self, Write};

#[cfg(test)]
pub(crate) use raster::Raster;

use crate::scene::{Frames, Scene};

/// A picture format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A bitmap.
    Png,
    /// Vector graphics, with text as outlines.
    Svg,
    /// One vector page.
    Pdf,
    /// An animated PNG.
    Apng,
    /// An animation of at most 256 colours.
    Gif,
}

/// Hears which share of the work is done, from 0 to 1.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

#[derive(Clone, Copy)]
pub(crate) enum Encoder {
    Still(fn(&Scene, &mut dyn Write, Progress<'_>) -> io::Result<()>),
    Moving(fn(&dyn Frames, &mut dyn Write, Progress<'_>) -> io::Result<()>),
}

/// The longest side of a bitmap.
pub(crate) const MAX_SIDE: u64 = 65_535;
/// A PNG is streamed in bands; an animation holds a few whole frames.
const MAX_STREAMED_PIXELS: u64 = 1_000_000_000;
const MAX_FRAME_PIXELS: u64 = 50_000_000;

/// Each format with its extension, its encoder and, for a bitmap, its most pixels.
const FORMATS: [(Format, &str, Encoder, Option<u64>); 5] = [
    (Format::Png, "png", Encoder::Still(png::write), Some(MAX_STREAMED_PIXELS)),
    (Format::Svg, "svg", Encoder::Still(svg::write), None),
    (Format::Pdf, "pdf", Encoder::Still(pdf::write), None),
    (Format::Apng, "apng", Encoder::Moving(apng::write), Some(MAX_FRAME_PIXELS)),
    (Format::Gif, "gif", Encoder::Moving(gif::write), Some(MAX_FRAME_PIXELS)),
];

impl Format {
    pub(crate) fn all() -> impl Iterator<Item = Format> {
        FORMATS.iter().map(|row| row.0)
    }

    pub(crate) fn extension(self) -> &'static str {
        FORMATS[self as usize].1
    }

    pub(crate) fn encoder(self) -> Encoder {
        FORMATS[self as usize].2
    }

    pub(crate) fn max_pixels(self) -> Option<u64> {
        FORMATS[self as usize].3
    }

    pub(crate) fn moves(self) -> bool {
        matches!(self.encoder(), Encoder::Moving(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        assert!(Format::all().enumerate().all(|(row, format)| row == format as usize));
    }
}
