//! JPEG. `image` encodes strips of rows on every core, and restart markers join them.
//!
//! That works because each strip gets the same tables, and a reader starts afresh at each marker.

use std::io::{self, Write};

use image::codecs::jpeg::{JpegEncoder, PixelDensity};
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;

use super::bitmap::packed;
use super::png::PixelLayout;
use super::tags;
use crate::scene::{Progress, Scene};

/// Small coloured text stays sharp at this quality, since the encoder keeps every chroma sample.
const QUALITY: u8 = 95;
const BLOCK: usize = 8;
/// The blocks of the widest picture's strip still fit the 16 bits that count them.
const STRIP_ROWS: usize = 8 * BLOCK;

const MARKER: u8 = 0xff;
const FRAME: u8 = 0xc0;
const FIRST_RESTART: u8 = 0xd0;
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const RESTART_INTERVAL: u8 = 0xdd;

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    if scene.background.is_none() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "JPEG cannot be transparent"));
    }
    let width = scene.width as usize;
    let pixels = packed(scene, PixelLayout::Rgb);
    progress(0.5);
    let strips = pixels.par_chunks(3 * width * STRIP_ROWS).map(|rows| strip(scene, rows));
    let mut strips = strips.collect::<io::Result<Vec<_>>>()?;

    // The first strip's headers serve for all, once they have the whole height.
    let first = &mut strips[0];
    let height = segment(first, FRAME)?.start + 5;
    first[height..][..2].copy_from_slice(&(scene.height as u16).to_be_bytes());
    let scan = segment(first, SCAN)?;
    let [high, low] = ((width.div_ceil(BLOCK) * STRIP_ROWS / BLOCK) as u16).to_be_bytes();
    out.write_all(&first[..scan.start])?;
    out.write_all(&[MARKER, RESTART_INTERVAL, 0, 4, high, low])?;
    out.write_all(&first[scan])?;
    for (index, strip) in strips.iter().enumerate() {
        out.write_all(&strip[segment(strip, SCAN)?.end..strip.len() - 2])?;
        let is_last = index + 1 == strips.len();
        out.write_all(&[MARKER, if is_last { END } else { FIRST_RESTART + (index % 8) as u8 }])?;
    }
    progress(1.0);
    Ok(())
}

/// Some rows as a JPEG of their own.
fn strip(scene: &Scene, rows: &[u8]) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, QUALITY);
    encoder.set_pixel_density(PixelDensity::dpi((scene.resolution().round() as u16).max(1)));
    encoder.set_exif_metadata(tags::exif(scene)).map_err(io::Error::other)?;
    let width = scene.width as u32;
    let height = rows.len() as u32 / (3 * width);
    encoder.write_image(rows, width, height, ExtendedColorType::Rgb8).map_err(io::Error::other)?;
    Ok(file)
}

/// The bytes of the header of this kind, from its marker on.
fn segment(file: &[u8], wanted: u8) -> io::Result<std::ops::Range<usize>> {
    let mut start = 2;
    while let Some(&[MARKER, kind, high, low]) = file.get(start..start + 4) {
        let end = start + 2 + usize::from(u16::from_be_bytes([high, low]));
        if kind == wanted {
            return Ok(start..end);
        }
        start = end;
    }
    Err(io::Error::other("the JPEG lacks a header"))
}
