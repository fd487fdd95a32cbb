//! PNG. Each band is drawn and compressed on its own, on any core, and the pieces are joined.

use std::io::{self, Write};

use flate2::{Compress, Compression, FlushCompress};
use png::{ColorType, Encoder, PixelDimensions, Unit, chunk};
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};

use super::palette::Palette;
use super::raster::{Indexed, Raster};
use crate::scene::{Progress, Scene};

/// Up to this size a picture is held whole, to see whether its colours fit a palette.
const SMALL_PIXELS: u64 = 1 << 22;
/// Bands in flight for each thread.
const BANDS_PER_THREAD: usize = 16;
const LEVEL: u32 = 5;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let raster = Raster::new(scene);
    let direct = PixelLayout::direct(scene);
    let count = raster.band_count();
    if scene.width * scene.height <= SMALL_PIXELS {
        let held: Vec<_> = (0..count).into_par_iter().map(|index| raster.band(index)).collect();
        let palette = Palette::exact(held.iter().map(|band| band.as_chunks::<4>().0));
        let pixels = palette.as_ref().map_or(direct, PixelLayout::Indexed);
        stream(scene, pixels, (count, |index| pixels.pack(&held[index])), out, progress)
    } else if let Some(indexed) = Indexed::of(&raster) {
        let pixels = PixelLayout::Indexed(indexed.palette());
        stream(scene, pixels, (count, |index| indexed.band(index)), out, progress)
    } else {
        stream(scene, direct, (count, |index| direct.pack(&raster.band(index))), out, progress)
    }
}

/// Writes `count` bands, each of whole rows of `pixels`.
fn stream(
    scene: &Scene,
    pixels: PixelLayout<'_>,
    (count, band): (usize, impl Fn(usize) -> Vec<u8> + Sync),
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    let mut writer = encoder(scene, pixels, out)?.write_header().map_err(into_io)?;
    let stride = scene.width as usize * pixels.bytes();
    let mut data = ZLIB_HEADER.to_vec();
    let mut checksum = 1;
    let batch = rayon::current_num_threads() * BANDS_PER_THREAD;
    for first in (0..count).step_by(batch) {
        let indices = (first..count.min(first + batch)).into_par_iter();
        let bands = indices.map(|index| compress(&band(index), stride));
        for (index, band) in (first..).zip(bands.collect::<io::Result<Vec<_>>>()?) {
            checksum = adler32_combine(checksum, band.checksum, band.length);
            data.extend(band.data);
            if index + 1 == count {
                data.extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
            }
            writer.write_chunk(chunk::IDAT, &std::mem::take(&mut data)).map_err(into_io)?;
        }
        progress(count.min(first + batch) as f64 / count as f64);
    }
    writer.finish().map_err(into_io)
}

/// How pixels are stored.
#[derive(Clone, Copy)]
pub(super) enum PixelLayout<'a> {
    Indexed(&'a Palette),
    Rgb,
    Rgba,
}

impl PixelLayout<'_> {
    pub fn direct(scene: &Scene) -> Self {
        if scene.background.is_some() { PixelLayout::Rgb } else { PixelLayout::Rgba }
    }

    pub fn bytes(self) -> usize {
        match self {
            PixelLayout::Indexed(_) => 1,
            PixelLayout::Rgb => 3,
            PixelLayout::Rgba => 4,
        }
    }

    /// RGBA pixels in this storage.
    pub fn pack(self, rgba: &[u8]) -> Vec<u8> {
        let (pixels, _) = rgba.as_chunks::<4>();
        match self {
            PixelLayout::Indexed(palette) => palette.indices(pixels),
            PixelLayout::Rgba => rgba.to_vec(),
            PixelLayout::Rgb => {
                // Whole pixels are stored three bytes apart: one move each, instead of three.
                let mut packed = vec![0; pixels.len() * 3 + 1];
                for (index, pixel) in pixels.iter().enumerate() {
                    packed[index * 3..][..4].copy_from_slice(pixel);
                }
                packed.pop();
                packed
            }
        }
    }
}

/// An encoder that carries the scene's size, resolution and words.
pub(super) fn encoder<W: Write>(
    scene: &Scene,
    pixels: PixelLayout<'_>,
    out: W,
) -> io::Result<Encoder<'static, W>> {
    let mut encoder = Encoder::new(out, scene.width as u32, scene.height as u32);
    match pixels {
        PixelLayout::Rgb => encoder.set_color(ColorType::Rgb),
        PixelLayout::Rgba => encoder.set_color(ColorType::Rgba),
        PixelLayout::Indexed(palette) => {
            let colors = palette.colors();
            encoder.set_color(ColorType::Indexed);
            encoder
                .set_palette(colors.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
            if scene.background.is_none() {
                encoder.set_trns(colors.iter().map(|color| color[3]).collect::<Vec<_>>());
            }
        }
    }
    // Without a resolution, word processors guess one. Rounding down would give 299.9994 dpi for 300.
    let per_metre = (scene.resolution() / 0.0254 - 1e-6).ceil() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    for (keyword, text) in [("Title", &scene.title), ("Description", &scene.description)] {
        encoder.add_itxt_chunk(keyword.into(), text.clone()).map_err(into_io)?;
    }
    Ok(encoder)
}

/// Keeps an I/O error's kind, which tells a closed pipe from a failure.
pub(super) fn into_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

struct Deflated {
    data: Vec<u8>,
    checksum: u32,
    length: u64,
}

/// Deflate blocks that end on a byte, so that bands can be laid end to end.
fn compress(band: &[u8], stride: usize) -> io::Result<Deflated> {
    let mut filtered = Vec::with_capacity(band.len() + band.len() / stride);
    let mut above: &[u8] = &[];
    // Flat colours repeat as they are, and differences would hide that; so only a repeated row is filtered.
    for row in band.chunks_exact(stride) {
        if row == std::mem::replace(&mut above, row) {
            filtered.push(FILTER_UP);
            filtered.resize(filtered.len() + stride, 0);
        } else {
            filtered.push(FILTER_NONE);
            filtered.extend_from_slice(row);
        }
    }
    let mut deflater = Compress::new(Compression::new(LEVEL), false);
    let mut data = Vec::new();
    // Spare room after a flush shows that the deflater holds nothing back.
    while data.len() == data.capacity() {
        data.reserve(filtered.len() / 16 + 1024);
        let rest = &filtered[deflater.total_in() as usize..];
        deflater.compress_vec(rest, &mut data, FlushCompress::Sync)?;
    }
    Ok(Deflated { data, checksum: adler32(1, &filtered), length: filtered.len() as u64 })
}
