//! PNG. Each band is drawn and compressed on its own, on any core, and the pieces are joined.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flate2::{Compress, Compression, FlushCompress};
use image::RgbaImage;
use png::{ColorType, Encoder, PixelDimensions, Unit, chunk};
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};

use super::batches::in_order;
use super::palette::{Palette, Rgba};
use super::raster::{Indexed, Raster};
use crate::scene::{Progress, Scene};

/// Up to this size a picture is held whole, to see whether its colours fit a palette.
const SMALL_PIXELS: u64 = 1 << 22;
/// Level 5 saves under a tenth of the bytes, and takes a third longer.
const LEVEL: u32 = 3;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let raster = Raster::new(scene);
    let width = scene.width as usize;
    let count = raster.band_count();
    if scene.width * scene.height <= SMALL_PIXELS {
        write_small(scene, &raster, out, progress)
    } else if let Some(indexed) = Indexed::of(&raster) {
        let pixels = PixelLayout::Indexed(indexed.palette());
        let band =
            |index| compress(&indexed.band(index), width, |row, to| to.extend_from_slice(row));
        stream(scene, pixels, (count, &band), out, progress)
    } else {
        let direct = PixelLayout::direct(scene);
        stream(scene, direct, (count, &|index| direct.compress(&raster.band(index))), out, progress)
    }
}

/// A band of a picture that may yet turn out to fit a palette.
enum SmallBand {
    FewColors(RgbaImage),
    /// Some band has too many colours. Its pixels are let go at once, since fresh memory is slow.
    Direct(Deflated),
}

impl SmallBand {
    fn pixels(&self) -> Option<&[Rgba]> {
        if let Self::FewColors(band) = self { Some(band.as_chunks().0) } else { None }
    }
}

fn write_small(
    scene: &Scene,
    raster: &Raster,
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    let direct = PixelLayout::direct(scene);
    // Once one band has too many colours, the others need not count theirs.
    let may_fit = AtomicBool::new(true);
    let drawn = |index| {
        let band = raster.band(index);
        if may_fit.load(Relaxed) && Palette::exact([band.as_chunks().0].into_iter()).is_some() {
            return Ok(SmallBand::FewColors(band));
        }
        may_fit.store(false, Relaxed);
        direct.compress(&band).map(SmallBand::Direct)
    };
    let count = raster.band_count();
    let bands: Vec<_> = (0..count).into_par_iter().map(drawn).collect::<io::Result<_>>()?;
    let held: Option<Vec<_>> = bands.iter().map(SmallBand::pixels).collect();
    let palette = held.and_then(|held| Palette::exact(held.into_iter()));
    let pixels = palette.as_ref().map_or(direct, PixelLayout::Indexed);
    let deflated = |index: usize| match &bands[index] {
        SmallBand::FewColors(band) => pixels.compress(band),
        SmallBand::Direct(deflated) => Ok(deflated.clone()),
    };
    stream(scene, pixels, (count, &deflated), out, progress)
}

/// Writes `count` bands, each of whole rows of `pixels`.
fn stream(
    scene: &Scene,
    pixels: PixelLayout<'_>,
    (count, band): (usize, &(dyn Fn(usize) -> io::Result<Deflated> + Sync)),
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    let mut writer = encoder(scene, pixels, out)?.write_header().map_err(into_io)?;

    let mut data = ZLIB_HEADER.to_vec();
    let mut checksum = 1;
    let mut left = count;
    in_order(count, progress, band, &mut |band| {
        let band = band?;
        checksum = adler32_combine(checksum, band.checksum, band.length);
        data.extend(band.data);
        left -= 1;
        if left == 0 {
            data.extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
        }
        writer.write_chunk(chunk::IDAT, &std::mem::take(&mut data)).map_err(into_io)
    })?;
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
        let mut packed = Vec::new();
        self.pack_onto(rgba, &mut packed);
        packed
    }

    fn pack_onto(self, rgba: &[u8], packed: &mut Vec<u8>) {
        let (pixels, _) = rgba.as_chunks::<4>();
        match self {
            PixelLayout::Indexed(palette) => packed.extend(palette.indices(pixels)),
            PixelLayout::Rgba => packed.extend_from_slice(rgba),
            PixelLayout::Rgb => {
                let start = packed.len();
                packed.resize(start + pixels.len() * 3, 0);
                // Four pixels fill three words, which takes far fewer moves than twelve bytes.
                let (fours, rest) = pixels.as_chunks::<4>();
                let (words, tail) = packed[start..].as_chunks_mut::<12>();
                for (words, four) in words.iter_mut().zip(fours) {
                    let rgb =
                        |index: usize| u128::from(u32::from_le_bytes(four[index]) & 0xff_ffff);
                    let joined = rgb(0) | rgb(1) << 24 | rgb(2) << 48 | rgb(3) << 72;
                    words.copy_from_slice(&joined.to_le_bytes()[..12]);
                }
                for (bytes, pixel) in tail.chunks_exact_mut(3).zip(rest) {
                    bytes.copy_from_slice(&pixel[..3]);
                }
            }
        }
    }

    fn compress(self, band: &RgbaImage) -> io::Result<Deflated> {
        compress(band, band.width() as usize * 4, |row, packed| self.pack_onto(row, packed))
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
            encoder.set_palette(PixelLayout::Rgb.pack(colors.as_flattened()));
            if scene.background.is_none() {
                encoder.set_trns(colors.iter().map(|color| color[3]).collect::<Vec<_>>());
            }
        }
    }
    // Without a resolution, word processors guess one. Rounding down would give 299.9994 dpi for 300.
    let per_metre = (scene.resolution() / 0.0254 - 1e-6).ceil() as u32;
    let resolution = PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter };
    encoder.set_pixel_dims(Some(resolution));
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

#[derive(Clone)]
struct Deflated {
    data: Vec<u8>,
    checksum: u32,
    length: u64,
}

/// Deflate blocks that end on a byte, so that bands can be laid end to end. `pack` adds a row of
/// `stride` bytes to a buffer, as the file stores it.
fn compress(
    band: &[u8],
    stride: usize,
    pack: impl Fn(&[u8], &mut Vec<u8>),
) -> io::Result<Deflated> {
    let mut deflater = Compress::new(Compression::new(LEVEL), false);
    let mut deflated = Deflated { data: Vec::new(), checksum: 1, length: 0 };
    // One row at a time stays in the cache.
    let mut line = Vec::new();
    let mut above: &[u8] = &[];
    for row in band.chunks_exact(stride) {
        // Flat colours repeat as they are, and differences would hide that; so only a repeated row is filtered.
        if row != std::mem::replace(&mut above, row) {
            line.clear();
            line.push(FILTER_NONE);
            pack(row, &mut line);
        } else if line[0] != FILTER_UP {
            line.fill(0);
            line[0] = FILTER_UP;
        }
        deflated.add(&line, &mut deflater, FlushCompress::None)?;
    }
    deflated.add(&[], &mut deflater, FlushCompress::Sync)?;
    Ok(deflated)
}

impl Deflated {
    fn add(
        &mut self,
        bytes: &[u8],
        deflater: &mut Compress,
        flush: FlushCompress,
    ) -> io::Result<()> {
        const ROOM: usize = 1 << 12;
        loop {
            self.data.reserve(ROOM);
            let rest = &bytes[(deflater.total_in() - self.length) as usize..];
            deflater.compress_vec(rest, &mut self.data, flush)?;
            // Spare room shows that the deflater has taken all, and after a flush holds nothing back.
            if self.data.len() < self.data.capacity() {
                break;
            }
        }
        self.checksum = adler32(self.checksum, bytes);
        self.length += bytes.len() as u64;
        Ok(())
    }
}
