//! WebP, which `image` encodes from a whole picture in memory.

use std::io::{self, Write};

use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageError};
use rayon::prelude::*;

use super::png::PixelLayout;
use super::raster::Raster;
use super::tags;
use crate::scene::{Progress, Scene};

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let mut encoder = WebPEncoder::new_lossless(out);
    encoder.set_exif_metadata(tags::exif(scene)).map_err(io::Error::other)?;
    let storage = PixelLayout::direct(scene);
    let color = match storage {
        PixelLayout::Rgba => ExtendedColorType::Rgba8,
        _ => ExtendedColorType::Rgb8,
    };
    let pixels = packed(scene, storage);
    progress(0.5);
    match encoder.write_image(&pixels, scene.width as u32, scene.height as u32, color) {
        Ok(()) => progress(1.0),
        // Its kind tells a closed pipe from a failure.
        Err(ImageError::IoError(error)) => return Err(error),
        Err(other) => return Err(io::Error::other(other)),
    }
    Ok(())
}

fn packed(scene: &Scene, storage: PixelLayout<'_>) -> Vec<u8> {
    let raster = Raster::new(scene);
    let stride = scene.width as usize * storage.bytes();
    let mut pixels = vec![0; stride * scene.height as usize];
    let bands = pixels.par_chunks_mut(stride * raster.band_rows()).enumerate();
    bands.for_each(|(index, band)| band.copy_from_slice(&storage.pack(&raster.band(index))));
    pixels
}
