//! TIFF with LZW, as journals ask for it. Each band is a strip, so only compressed pixels are held.

use std::io::{self, Write};

use super::batches::in_order;
use super::lzw::{self, Dialect};
use super::png::PixelLayout;
use super::raster::Raster;
use super::tags::{self, Value};
use crate::scene::{Progress, Scene};

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const BITS_PER_SAMPLE: u16 = 258;
const COMPRESSION: u16 = 259;
const COLOR_SPACE: u16 = 262;
const STRIP_OFFSETS: u16 = 273;
const SAMPLES_PER_PIXEL: u16 = 277;
const ROWS_PER_STRIP: u16 = 278;
const STRIP_LENGTHS: u16 = 279;
const PREDICTOR: u16 = 317;
const EXTRA_SAMPLES: u16 = 338;

const LZW: u16 = 5;
const RGB: u16 = 2;
const FROM_THE_LEFT: u16 = 2;
const STRAIGHT_ALPHA: u16 = 2;

/// The header points at the directory, which comes last, so the file is held until then.
pub(crate) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let raster = Raster::new(scene);
    let layout = PixelLayout::direct(scene);
    let mut file = tags::HEADER.to_vec();
    let mut offsets = Vec::new();
    let mut lengths = Vec::new();
    in_order(raster.band_count(), progress, &|band| strip(&raster, band, layout), &mut |strip| {
        offsets.push(file.len() as u32);
        lengths.push(strip.len() as u32);
        file.extend(strip);
        Ok(())
    })?;

    let size = [scene.width as u32, scene.height as u32, raster.band_rows() as u32];
    let samples = [layout.bytes() as u16];
    let mut own = vec![
        (WIDTH, Value::Longs(&size[..1])),
        (HEIGHT, Value::Longs(&size[1..2])),
        (BITS_PER_SAMPLE, Value::Shorts(&[8; 4][..layout.bytes()])),
        (COMPRESSION, Value::Shorts(&[LZW])),
        (COLOR_SPACE, Value::Shorts(&[RGB])),
        (STRIP_OFFSETS, Value::Longs(&offsets)),
        (SAMPLES_PER_PIXEL, Value::Shorts(&samples)),
        (ROWS_PER_STRIP, Value::Longs(&size[2..])),
        (STRIP_LENGTHS, Value::Longs(&lengths)),
        (PREDICTOR, Value::Shorts(&[FROM_THE_LEFT])),
    ];
    if scene.background.is_none() {
        own.push((EXTRA_SAMPLES, Value::Shorts(&[STRAIGHT_ALPHA])));
    }
    tags::append_directory(&mut file, scene, own);
    out.write_all(&file)
}

fn strip(raster: &Raster, band: usize, layout: PixelLayout<'_>) -> Vec<u8> {
    let band = raster.band(band);
    let pixel = layout.bytes();
    let samples = layout.pack(&band);
    // Each pixel is stored as its difference from the one on its left, so that flat colours are zeros.
    let mut differences = Vec::with_capacity(samples.len());
    for row in samples.chunks_exact(band.width() as usize * pixel) {
        differences.extend_from_slice(&row[..pixel]);
        differences.extend(row[pixel..].iter().zip(row).map(|(own, left)| own.wrapping_sub(*left)));
    }
    lzw::compressed(&differences, u8::BITS, Dialect::Tiff, 0, None)
}
