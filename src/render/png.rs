//! PNG. Each band is drawn and compressed on its own, on any core, and the pieces are joined.

use std::collections::HashMap;
use std::io::{self, Write};

use flate2::{Compress, Compression, FlushCompress};
use image::RgbaImage;
use png::{ColorType, Encoder, PixelDimensions, Unit, chunk};
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};

use super::Progress;
use super::raster::Raster;
use crate::scene::Scene;

/// Up to this size a picture is held whole, to see whether its colours fit a palette.
const SMALL_PIXELS: u64 = 1 << 22;
/// Bands in flight for each thread.
const BANDS_PER_THREAD: usize = 16;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

pub(super) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let raster = Raster::new(scene);
    let count = raster.band_count();
    let small = scene.width * scene.height <= SMALL_PIXELS;
    let held: Vec<_> =
        (0..if small { count } else { 0 }).into_par_iter().map(|i| raster.band(i)).collect();
    let pixels = match small.then(|| Palette::of(&held)).flatten() {
        Some(palette) => Pixels::Indexed(palette),
        None => Pixels::direct(scene),
    };
    let mut writer = encoder(scene, &pixels, out)?.write_header().map_err(into_io)?;

    let mut data = ZLIB_HEADER.to_vec();
    let mut checksum = 1;
    let batch = rayon::current_num_threads() * BANDS_PER_THREAD;
    for first in (0..count).step_by(batch) {
        let bands =
            (first..count.min(first + batch)).into_par_iter().map(|index| match held.get(index) {
                Some(band) => compress(band, &pixels),
                None => compress(&raster.band(index), &pixels),
            });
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
pub(super) enum Pixels {
    Indexed(Palette),
    Rgb,
    Rgba,
}

impl Pixels {
    pub fn direct(scene: &Scene) -> Self {
        if scene.background.is_some() { Pixels::Rgb } else { Pixels::Rgba }
    }

    /// Appends RGBA pixels in this storage.
    pub fn pack(&self, rgba: &[u8], out: &mut Vec<u8>) {
        let (pixels, _) = rgba.as_chunks::<4>();
        match self {
            Pixels::Rgba => out.extend_from_slice(rgba),
            Pixels::Rgb => {
                // Whole pixels are stored three bytes apart: one move each, instead of three.
                let start = out.len();
                out.resize(start + pixels.len() * 3 + 1, 0);
                let packed = &mut out[start..];
                for (index, pixel) in pixels.iter().enumerate() {
                    packed[index * 3..][..4].copy_from_slice(pixel);
                }
                out.pop();
            }
            Pixels::Indexed(palette) => {
                for run in pixels.chunk_by(|a, b| a == b) {
                    out.resize(out.len() + run.len(), palette.indices[&run[0]]);
                }
            }
        }
    }
}

pub(super) struct Palette {
    colors: Vec<[u8; 4]>,
    indices: HashMap<[u8; 4], u8>,
}

impl Palette {
    /// `None` when there are more than 256 colours.
    fn of(bands: &[RgbaImage]) -> Option<Self> {
        let mut palette = Palette { colors: Vec::new(), indices: HashMap::new() };
        for run in bands.iter().flat_map(|band| band.as_chunks::<4>().0.chunk_by(|a, b| a == b)) {
            if !palette.indices.contains_key(&run[0]) {
                palette.indices.insert(run[0], u8::try_from(palette.colors.len()).ok()?);
                palette.colors.push(run[0]);
            }
        }
        Some(palette)
    }
}

/// An encoder that carries the scene's size, resolution and words.
pub(super) fn encoder<W: Write>(
    scene: &Scene,
    pixels: &Pixels,
    out: W,
) -> io::Result<Encoder<'static, W>> {
    let mut encoder = Encoder::new(out, scene.width as u32, scene.height as u32);
    match pixels {
        Pixels::Rgb => encoder.set_color(ColorType::Rgb),
        Pixels::Rgba => encoder.set_color(ColorType::Rgba),
        Pixels::Indexed(Palette { colors, .. }) => {
            encoder.set_color(ColorType::Indexed);
            encoder
                .set_palette(colors.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
            if scene.background.is_none() {
                encoder.set_trns(colors.iter().map(|color| color[3]).collect::<Vec<_>>());
            }
        }
    }
    encoder.set_pixel_dims(scene.dpi.map(|dpi| {
        let per_metre = (dpi / 0.0254).round() as u32;
        PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }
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
fn compress(band: &RgbaImage, pixels: &Pixels) -> io::Result<Deflated> {
    let mut deflater = Compress::new(Compression::new(LEVEL), false);
    let mut deflated = Deflated { data: Vec::new(), checksum: 1, length: 0 };
    let (mut above, mut row, mut filtered) = (Vec::new(), Vec::new(), Vec::new());
    for (y, rgba) in (1..).zip(band.chunks_exact(band.width() as usize * 4)) {
        row.clear();
        pixels.pack(rgba, &mut row);
        filtered.clear();
        if above.is_empty() {
            filtered.push(FILTER_NONE);
            filtered.extend_from_slice(&row);
        } else {
            filtered.push(FILTER_UP);
            filtered.extend(row.iter().zip(&above).map(|(byte, above)| byte.wrapping_sub(*above)));
        }
        std::mem::swap(&mut row, &mut above);
        deflated.checksum = adler32(deflated.checksum, &filtered);
        deflated.length += filtered.len() as u64;
        let flush = if y == band.height() { FlushCompress::Sync } else { FlushCompress::None };
        // Room for this row and all that the deflater holds back, even if none of it shrinks.
        deflated.data.reserve(filtered.len() * 2 + (1 << 17));
        deflater.compress_vec(&filtered, &mut deflated.data, flush)?;
    }
    if deflater.total_in() != deflated.length {
        return Err(io::Error::other("the compressor left pixels behind"));
    }
    Ok(deflated)
}

const LEVEL: u32 = 3;
