//! JPEG. Restart markers cut the picture into stretches of a few blocks, and a reader starts afresh
//! at each. So a stretch that a figure repeats is encoded once, and strips of rows on any core.

use std::io::{self, Write};

use jpeg_encoder::{
    Encoder, ImageBuffer, JpegColorType, PixelDensity, SamplingFactor, rgb_to_ycbcr,
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::batches::in_order;
use super::palette::{Rgba, runs};
use super::raster::Raster;
use super::tags;
use crate::scene::{Progress, Scene};

/// Small coloured text stays sharp at this quality, if every chroma sample is kept.
const QUALITY: u8 = 95;
const BLOCK: usize = 8;
/// Shorter stretches repeat more often, and each costs a few bytes.
const STRETCH_BLOCKS: usize = 8;
const STRETCH_WIDTH: usize = STRETCH_BLOCKS * BLOCK;
/// With this many rows a strip has whole stretches, whatever its width.
const STRIP_ROWS: usize = STRETCH_BLOCKS * BLOCK;

const MARKER: u8 = 0xff;
const FRAME: u8 = 0xc0;
const FIRST_RESTART: u8 = 0xd0;
const RESTARTS: usize = 8;
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;

type Stretch = [[Rgba; STRETCH_WIDTH]; BLOCK];

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    if scene.background.is_none() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "JPEG cannot be transparent"));
    }
    out.write_all(&headers(scene)?)?;
    let raster = Raster::in_bands_of(scene, STRIP_ROWS as u32);
    let mut written = 0;
    in_order(raster.band_count(), progress, &|band| strip(&raster, band), &mut |strip| {
        let Strip { distinct, order } = strip?;
        for stretch in order {
            if written > 0 {
                out.write_all(&[MARKER, FIRST_RESTART + ((written - 1) % RESTARTS) as u8])?;
            }
            out.write_all(&distinct[stretch])?;
            written += 1;
        }
        Ok(())
    })?;
    out.write_all(&[MARKER, END])
}

struct Strip {
    /// The bytes of each stretch that it has.
    distinct: Vec<Vec<u8>>,
    order: Vec<usize>,
}

fn strip(raster: &Raster, band: usize) -> io::Result<Strip> {
    let band = raster.band(band);
    let rows = Vec::from_iter(band.as_chunks::<4>().0.chunks_exact(band.width() as usize));
    let across = rows[0].len().div_ceil(BLOCK);
    let blocks = across * rows.len().div_ceil(BLOCK);
    let mut known = FxHashMap::default();
    let mut stretches = Vec::new();
    let mut order = Vec::new();
    let mut stretch: Stretch = [[[0; 4]; STRETCH_WIDTH]; BLOCK];
    for first in (0..blocks).step_by(STRETCH_BLOCKS) {
        for (slot, block) in (first..blocks).take(STRETCH_BLOCKS).enumerate() {
            let corner = (block % across * BLOCK, block / across * BLOCK);
            copy_block(&rows, corner, &mut stretch, slot);
        }
        let key = xxh3_128(stretch.as_flattened().as_flattened());
        order.push(*known.entry(key).or_insert_with(|| {
            stretches.push(stretch);
            stretches.len() - 1
        }));
    }
    let mut distinct = encoded(&stretches, STRETCH_BLOCKS)?;
    // The picture's last stretch may be short.
    if let Some(last) = order.last_mut().filter(|_| !blocks.is_multiple_of(STRETCH_BLOCKS)) {
        *last = distinct.len();
        distinct.extend(encoded(&[stretch], blocks % STRETCH_BLOCKS)?);
    }
    Ok(Strip { distinct, order })
}

/// Past the picture's edges, the last row and column repeat.
fn copy_block(rows: &[&[Rgba]], (left, top): (usize, usize), stretch: &mut Stretch, slot: usize) {
    for (y, line) in (top..).zip(stretch) {
        let row = &rows[y.min(rows.len() - 1)][left..];
        line.as_chunks_mut::<BLOCK>().0[slot] = match row.first_chunk() {
            Some(whole) => *whole,
            None => std::array::from_fn(|x| row[x.min(row.len() - 1)]),
        };
    }
}

/// Stretches one under another, as a picture for the encoder.
struct Stack<'a> {
    lines: &'a [[Rgba; STRETCH_WIDTH]],
    width: usize,
}

impl ImageBuffer for Stack<'_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        JpegColorType::Ycbcr
    }

    fn width(&self) -> u16 {
        self.width as u16
    }

    fn height(&self) -> u16 {
        self.lines.len() as u16
    }

    fn fill_buffers(&self, y: u16, channels: &mut [Vec<u8>; 4]) {
        for run in runs(&self.lines[usize::from(y)][..self.width]) {
            let [red, green, blue, _] = run[0];
            let samples: [u8; 3] = rgb_to_ycbcr(red, green, blue).into();
            for (channel, sample) in channels.iter_mut().zip(samples) {
                channel.resize(channel.len() + run.len(), sample);
            }
        }
    }
}

/// The bytes of the first so many blocks of each stretch.
fn encoded(stretches: &[Stretch], blocks: usize) -> io::Result<Vec<Vec<u8>>> {
    let file = whole_file(Stack { lines: stretches.as_flattened(), width: blocks * BLOCK }, None)?;
    let data = &file[segment(&file, SCAN)?.end..];
    let is_marker = |&at: &usize| data.get(at + 1).is_some_and(|&next| next >= FIRST_RESTART);
    let mut start = 0;
    let until = |end: usize| data[std::mem::replace(&mut start, end + 2)..end].to_vec();
    Ok(memchr::memchr_iter(MARKER, data).filter(is_marker).map(until).collect())
}

/// Those of a single pixel serve, once they have the picture's size.
fn headers(scene: &Scene) -> io::Result<Vec<u8>> {
    let mut file = whole_file(Stack { lines: &[[[0; 4]; STRETCH_WIDTH]], width: 1 }, Some(scene))?;
    let size = [scene.height, scene.width].map(|side| (side as u16).to_be_bytes());
    let frame = segment(&file, FRAME)?;
    file[frame][5..9].copy_from_slice(size.as_flattened());
    file.truncate(segment(&file, SCAN)?.end);
    Ok(file)
}

fn whole_file(picture: Stack<'_>, described: Option<&Scene>) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, QUALITY);
    encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
    encoder.set_restart_interval(STRETCH_BLOCKS as u16);
    if let Some(scene) = described {
        encoder.set_density(PixelDensity::dpi((scene.resolution().round() as u16).max(1)));
        encoder.add_exif_metadata(&tags::exif(scene)).map_err(io::Error::other)?;
    }
    encoder.encode_image(picture).map_err(io::Error::other)?;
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
