//! Scenes to bytes, one file a format. Nothing here knows a puzzle.

mod animation;
mod apng;
mod bitmap;
mod clip;
mod display_list;
mod gif;
mod palette;
pub(crate) mod pdf;
mod png;
mod raster;
mod svg;
mod tags;
#[cfg(test)]
mod tests;
mod tiff;

use std::io::{self, Write};

pub(crate) use bitmap::pixels;
pub(crate) use display_list::{DisplayList, Table, packed};
#[cfg(test)]
pub(crate) use raster::Raster;

pub(crate) use crate::scene::Progress;
use crate::scene::{Frames, Scene};

/// A picture format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Png,
    Svg,
    Pdf,
    Apng,
    Gif,
    Jpeg,
    Webp,
    Tiff,
}

#[derive(Clone, Copy)]
pub(crate) enum Encoder {
    Still(fn(&Scene, &mut dyn Write, Progress<'_>) -> io::Result<()>),
    Moving(fn(&dyn Frames, &mut dyn Write, Progress<'_>) -> io::Result<()>),
}

/// A bitmap's longest side and its most pixels.
type BitmapLimits = Option<(u64, u64)>;

/// A PNG is streamed in bands.
const STREAMED: BitmapLimits = Some((65_535, 1_000_000_000));
/// An animation holds a few whole frames.
const ANIMATED: BitmapLimits = Some((65_535, 50_000_000));
/// `image` encodes whole pictures, which must leave a run within 512 MiB. JPEG holds three bytes a
/// pixel, and WebP holds a second copy. The sides are the most that libjpeg and libwebp read.
const JPEG: BitmapLimits = Some((65_500, 64_000_000));
const WEBP: BitmapLimits = Some((16_383, 25_000_000));
/// A TIFF is held compressed.
const TIFF: BitmapLimits = Some((65_535, 250_000_000));

impl Encoding {
    fn parts(self) -> (Encoder, BitmapLimits) {
        match self {
            Self::Png => (Encoder::Still(png::write), STREAMED),
            Self::Svg => (Encoder::Still(svg::write), None),
            Self::Pdf => (Encoder::Still(pdf::write), None),
            Self::Apng => (Encoder::Moving(apng::write), ANIMATED),
            Self::Gif => (Encoder::Moving(gif::write), ANIMATED),
            Self::Jpeg => (Encoder::Still(bitmap::write_jpeg), JPEG),
            Self::Webp => (Encoder::Still(bitmap::write_webp), WEBP),
            Self::Tiff => (Encoder::Still(tiff::write), TIFF),
        }
    }

    pub fn encoder(self) -> Encoder {
        self.parts().0
    }

    pub fn limits(self) -> BitmapLimits {
        self.parts().1
    }

    pub fn moves(self) -> bool {
        matches!(self.encoder(), Encoder::Moving(_))
    }
}
