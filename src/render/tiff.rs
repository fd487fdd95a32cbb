//! TIFF with LZW, as journals ask for it. Each band is a strip, so only compressed pixels are held.

use std::io::{self, Cursor, Write};

use rayon::prelude::*;
use tiff::TiffResult;
use tiff::encoder::TiffEncoder;
use tiff::tags::{CompressionMethod, PhotometricInterpretation, Predictor, Tag};

use super::lzw::{self, Dialect};
use super::png::PixelLayout;
use super::raster::Raster;
use super::tags;
use crate::scene::{Progress, Scene};

/// Strips in flight for each thread.
const STRIPS_PER_THREAD: usize = 16;

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let mut file = encode(scene, progress).map_err(io::Error::other)?;
    tags::add_to_tiff(&mut file, scene).ok_or_else(|| io::Error::other("the TIFF has no tags"))?;
    out.write_all(&file)
}

/// The encoder seeks, which a pipe cannot. It compresses only whole pictures, so it gets finished strips.
fn encode(scene: &Scene, progress: Progress<'_>) -> TiffResult<Vec<u8>> {
    let raster = Raster::new(scene);
    let layout = PixelLayout::direct(scene);
    let mut file = Vec::new();
    let mut encoder = TiffEncoder::new(Cursor::new(&mut file))?;
    let mut directory = encoder.image_directory()?;

    let count = raster.band_count();
    let batch = rayon::current_num_threads() * STRIPS_PER_THREAD;
    let mut offsets = Vec::new();
    let mut lengths = Vec::new();
    for first in (0..count).step_by(batch) {
        let end = count.min(first + batch);
        let strips = (first..end).into_par_iter().map(|band| strip(&raster, band, layout));
        for strip in strips.collect::<Vec<_>>() {
            offsets.push(u32::try_from(directory.write_data(&strip[..])?)?);
            lengths.push(u32::try_from(strip.len())?);
        }
        progress(end as f64 / count as f64);
    }

    directory.write_tag(Tag::ImageWidth, scene.width as u32)?;
    directory.write_tag(Tag::ImageLength, scene.height as u32)?;
    directory.write_tag(Tag::SamplesPerPixel, layout.bytes() as u16)?;
    directory.write_tag(Tag::BitsPerSample, &[8_u16; 4][..layout.bytes()])?;
    directory.write_tag(Tag::PhotometricInterpretation, PhotometricInterpretation::RGB.to_u16())?;
    directory.write_tag(Tag::Compression, CompressionMethod::LZW.to_u16())?;
    directory.write_tag(Tag::Predictor, Predictor::Horizontal.to_u16())?;
    directory.write_tag(Tag::RowsPerStrip, raster.band_rows() as u32)?;
    directory.write_tag(Tag::StripOffsets, &offsets[..])?;
    directory.write_tag(Tag::StripByteCounts, &lengths[..])?;
    directory.finish()?;
    Ok(file)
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
