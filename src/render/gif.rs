//! GIF, with one palette for all frames so that colours never flicker.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

use super::animation::{Patch, Unchanged, for_each_patch, frame};
use super::palette::{Rgba, runs};
use crate::scene::{Frames, Progress};

type Rgb = [u8; 3];

/// The frames whose colours choose the palette.
const SAMPLES: usize = 6;
/// The last entry stands for a pixel that stays as it was.
const PALETTE_SIZE: usize = 255;

pub(crate) fn write(
    frames: &dyn Frames,
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    let scene = frames.scene(0);
    let palette = palette(frames);
    let entries = [&palette[..], &[[0; 3]]].concat();
    let kept = palette.len() as u8;
    let width = scene.width as u16;
    let height = scene.height as u16;
    let mut encoder = Encoder::new(out, width, height, entries.as_flattened()).map_err(into_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(into_io)?;
    let comment = [scene.description.as_bytes()];
    encoder.write_raw_extension(Extension::Comment.into(), &comment).map_err(into_io)?;
    let encode = |patch: Patch| {
        let mut frame = Frame {
            left: patch.left as u16,
            top: patch.top as u16,
            width: patch.width as u16,
            height: patch.height as u16,
            transparent: (patch.runs.iter().map(|run| run.1.len()).sum::<usize>()
                < patch.width as usize * patch.height as usize)
                .then_some(kept),
            delay: patch.delay.div_ceil(10),
            dispose: DisposalMethod::Keep,
            buffer: indexed(&patch, &palette).into(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    };
    for_each_patch(frames, Unchanged::LeftOut, progress, encode, |frame| {
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(into_io)
    })?;
    encoder.into_inner().map(drop).map_err(into_io)
}

/// The flat colours exactly, then the commonest edge colours that are not near a chosen one.
fn palette(frames: &dyn Frames) -> Vec<Rgb> {
    let mut samples: Vec<_> =
        (0..SAMPLES).map(|i| i * (frames.count() - 1) / (SAMPLES - 1)).collect();
    samples.dedup();
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for index in samples {
        for (color, length) in color_runs(frame(frames, index).as_chunks::<4>().0) {
            *counts.entry(color).or_default() += length;
        }
    }
    let mut common: Vec<_> = counts.into_iter().collect();
    common.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));

    let mut palette: Vec<Rgb> = frames.colors().into_iter().map(|color| color.0).collect();
    palette.sort_unstable();
    palette.dedup();
    let all = common.len();
    for (candidates, spacing) in [(48, 0), (all, 900), (all, 200), (all, 50), (all, 0)] {
        for &(color, _) in common.iter().take(candidates) {
            if palette.len() < PALETTE_SIZE && palette.iter().all(|&p| distance(p, color) > spacing)
            {
                palette.push(color);
            }
        }
    }
    palette
}

fn indexed(patch: &Patch, palette: &[Rgb]) -> Vec<u8> {
    let nearest =
        |color| (0..=u8::MAX).zip(palette).min_by_key(|(_, entry)| distance(**entry, color));
    let mut known = HashMap::new();
    let mut indices = vec![palette.len() as u8; patch.width as usize * patch.height as usize];
    for (start, pixels) in &patch.runs {
        let mut at = *start;
        for (color, length) in color_runs(pixels) {
            let index =
                *known.entry(color).or_insert_with(|| nearest(color).map_or(0, |(index, _)| index));
            indices[at..at + length].fill(index);
            at += length;
        }
    }
    indices
}

fn color_runs(pixels: &[Rgba]) -> impl Iterator<Item = (Rgb, usize)> {
    runs(pixels).map(|run| ([run[0][0], run[0][1], run[0][2]], run.len()))
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
