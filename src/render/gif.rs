//! GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

use super::animation::{Patch, Unchanged, for_each_patch};
use super::gif_palette::{GifPalette, Speller, UNCHANGED};
use super::lzw::{self, Dialect};
use super::palette::runs;
use crate::scene::{Frames, Progress};

/// So many unchanged rows part a frame's heading from its board.
const GAP_ROWS: usize = 16;

pub(crate) fn write(
    frames: &dyn Frames,
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    let scene = frames.scene(0);
    let palette = GifPalette::of(frames);
    let width = scene.width as u16;
    let height = scene.height as u16;
    let mut encoder =
        Encoder::new(out, width, height, palette.entries.as_flattened()).map_err(into_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(into_io)?;
    let comment = [scene.description.as_bytes()];
    encoder.write_raw_extension(Extension::Comment.into(), &comment).map_err(into_io)?;
    let encode = |patch: Patch| frame(&patch, Speller::new(&palette, frames.count() == 1));
    for_each_patch(frames, Unchanged::LeftOut, progress, encode, |frame| {
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(into_io)
    })?;
    encoder.into_inner().map(drop).map_err(into_io)
}

fn frame(patch: &Patch, mut speller: Speller<'_>) -> Frame<'static> {
    let width = patch.area.width();
    let mut indices = vec![UNCHANGED; width * patch.area.height()];
    let mut spellings = vec![Speller::EXACT; indices.len()];
    for (start, pixels) in &patch.runs {
        let mut at = *start;
        for run in runs(pixels) {
            let (index, spelling) = speller.spell(run);
            indices[at..at + run.len()].fill(index);
            spellings[at..at + run.len()].fill(spelling);
            at += run.len();
        }
    }
    // The strings of letters would only fill the dictionary that the board needs.
    let gap = patch.runs.windows(2).find(|two| two[1].0 - two[0].0 > GAP_ROWS * width);
    let restart = gap.map_or(0, |two| two[0].0 + two[0].1.len());
    let bits = (u8::BITS - speller.highest.leading_zeros()).max(2);
    let stand_ins = |at: usize| speller.stand_ins(spellings[at]);
    let data = lzw::compressed(&indices, bits, Dialect::Gif, restart, Some(&stand_ins));
    Frame {
        left: patch.area.columns.start as u16,
        top: patch.area.rows.start as u16,
        width: width as u16,
        height: patch.area.height() as u16,
        transparent: (!patch.is_first).then_some(UNCHANGED),
        delay: patch.delay.div_ceil(10),
        dispose: DisposalMethod::Keep,
        buffer: [&[bits as u8], &data[..]].concat().into(),
        ..Frame::default()
    }
}

fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
