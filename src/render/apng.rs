//! Animated PNG.

use std::io::{self, Write};

use png::BlendOp;

use super::animation::{Patch, Unchanged, for_each_patch};
use super::png::{PixelLayout, encoder, into_io};
use crate::scene::{Frames, Progress};

const FOREVER: u32 = 0;

pub(crate) fn write(
    frames: &dyn Frames,
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    let scene = frames.scene(0);
    // On an opaque page, a clear pixel leaves the frame before as it was.
    let (unchanged, blend) = match scene.background {
        Some(_) => (Unchanged::LeftOut, BlendOp::Over),
        None => (Unchanged::Repeated, BlendOp::Source),
    };
    let mut encoder = encoder(&scene, PixelLayout::Rgba, out)?;
    encoder.set_animated(frames.count() as u32, FOREVER).map_err(into_io)?;
    encoder.set_filter(png::Filter::Up);
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    let mut writer = encoder.write_header().map_err(into_io)?;
    let mut store = |Patch { area, runs, delay, .. }| {
        let mut pixels = vec![[0; 4]; area.width() * area.height()];
        for (start, run) in runs {
            pixels[start..][..run.len()].copy_from_slice(&run);
        }
        // The old position could push the new size off the canvas.
        writer.reset_frame_position()?;
        writer.set_frame_dimension(area.width() as u32, area.height() as u32)?;
        writer.set_frame_position(area.columns.start, area.rows.start)?;
        writer.set_frame_delay(delay, 1000)?;
        writer.set_blend_op(blend)?;
        writer.write_image_data(pixels.as_flattened())
    };
    let write = |patch| store(patch).map_err(into_io);
    for_each_patch(frames, unchanged, progress, |patch| patch, write)?;
    writer.finish().map_err(into_io)
}
