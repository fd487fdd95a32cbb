//! Frames as patches: only what differs from the frame before is painted and stored.

use std::io;
use std::ops::Range;

use image::RgbaImage;
use rayon::prelude::*;

use super::palette::Rgba;
use super::raster::{Area, Raster, damage};
use crate::scene::{Frames, Progress};

/// Frames are drawn side by side while they hold about this many pixels together.
const BATCH_PIXELS: u64 = 1 << 23;
const BATCH: [u64; 2] = [2, 64];

/// Rows are compared in pieces of this many pixels. Changes with at most four pieces between them
/// are stored as one, which compresses better than a gap.
const PIECE: usize = 8;
const WIDEST_GAP: usize = 4 * PIECE;

/// A rectangle of a frame, and those of its pixels that are new.
pub(super) struct Patch {
    pub area: Area,
    /// Stretches of one row, in order, each with its offset among the rectangle's pixels.
    pub runs: Vec<(usize, Vec<Rgba>)>,
    /// In milliseconds.
    pub delay: u16,
    /// It has nothing under it.
    pub is_first: bool,
}

/// What a format can do about the pixels of a patch that stay as they were.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unchanged {
    LeftOut,
    Repeated,
}

/// Repainted pixels, with where they go.
type Repaint = (Area, RgbaImage);

/// Passes each frame's patch through `encode`, on any core, and then to `write`, in order.
pub(super) fn for_each_patch<T: Send>(
    frames: &dyn Frames,
    unchanged: Unchanged,
    progress: Progress<'_>,
    encode: impl Fn(Patch) -> T + Sync,
    mut write: impl FnMut(T) -> io::Result<()>,
) -> io::Result<()> {
    let mut rasters = vec![Raster::of_frame(&frames.scene(0))];
    let mut canvas = rasters[0].image();
    let (width, height) = canvas.dimensions();
    let whole = whole_rows(&canvas, Area { columns: 0..width, rows: 0..height }, frames.delay(0));
    write(encode(Patch { is_first: true, ..whole }))?;

    let batch =
        (BATCH_PIXELS / (u64::from(width) * u64::from(height))).clamp(BATCH[0], BATCH[1]) as usize;
    for first in (1..frames.count()).step_by(batch) {
        let end = frames.count().min(first + batch);
        rasters.drain(..rasters.len() - 1);
        rasters.par_extend(
            (first..end).into_par_iter().map(|index| Raster::of_frame(&frames.scene(index))),
        );
        let repaints: Vec<_> =
            rasters.par_windows(2).map(|pair| repaints(&pair[0], &pair[1])).collect();
        let patch = |(repaints, index): (Vec<_>, _)| {
            applied(&mut canvas, &repaints, unchanged, frames.delay(index))
        };
        let patches: Vec<_> = repaints.into_iter().zip(first..end).map(patch).collect();
        let encoded: Vec<_> = patches.into_par_iter().map(&encode).collect();
        encoded.into_iter().try_for_each(&mut write)?;
        progress(end as f64 / frames.count() as f64);
    }
    Ok(())
}

fn repaints(before: &Raster, after: &Raster) -> Vec<Repaint> {
    let mut repaints = Vec::new();
    for (band, areas) in damage(before, after).iter().enumerate() {
        repaints.extend(areas.iter().map(|area| (area.clone(), after.part(band, area))));
    }
    repaints
}

/// Brings the canvas up to date, and tells what changed.
fn applied(
    canvas: &mut RgbaImage,
    repaints: &[Repaint],
    unchanged: Unchanged,
    delay: u16,
) -> Patch {
    let stride = canvas.width() as usize;
    let (pixels, _) = canvas.as_chunks_mut::<4>();
    let mut runs = Vec::new();
    for (area, part) in repaints {
        let left = area.columns.start;
        for (y, new) in area.rows.clone().zip(part.as_chunks::<4>().0.chunks_exact(area.width())) {
            let old = &mut pixels[y as usize * stride + left as usize..][..new.len()];
            for change in changes(old, new) {
                old[change.clone()].copy_from_slice(&new[change.clone()]);
                runs.push((left + change.start as u32, y, new[change].to_vec()));
            }
        }
    }
    runs.sort_by_key(|&(x, y, _)| (y, x));
    // An unchanged frame still needs one pixel to carry its delay.
    let stretch = |x, y, length: usize| Area { columns: x..x + length as u32, rows: y..y + 1 };
    let stretches = runs.iter().map(|(x, y, run)| stretch(*x, *y, run.len()));
    let area = stretches.reduce(|a, b| a.union(&b)).unwrap_or(stretch(0, 0, 1));
    if unchanged == Unchanged::Repeated {
        return whole_rows(canvas, area, delay);
    }
    let offset = |x: u32, y: u32| {
        (y - area.rows.start) as usize * area.width() + (x - area.columns.start) as usize
    };
    let runs = runs.into_iter().map(|(x, y, run)| (offset(x, y), run)).collect();
    Patch { area, runs, delay, is_first: false }
}

/// The stretches in which two rows differ.
fn changes(old: &[Rgba], new: &[Rgba]) -> Vec<Range<usize>> {
    let mut changes: Vec<Range<usize>> = Vec::new();
    if old.as_flattened() == new.as_flattened() {
        return changes;
    }
    let [old_pieces, new_pieces] =
        [old, new].map(|row| row.as_flattened().as_chunks::<{ 4 * PIECE }>().0);
    // The pixels past the last whole piece count as changed until they are trimmed.
    let differing = old_pieces.iter().zip(new_pieces).map(|(old, new)| old != new).chain([true]);
    for (index, _) in differing.enumerate().filter(|&(_, differs)| differs) {
        let piece = index * PIECE..new.len().min((index + 1) * PIECE);
        match changes.last_mut().filter(|last| piece.start - last.end <= WIDEST_GAP) {
            Some(last) => last.end = piece.end,
            None => changes.push(piece),
        }
    }
    let trimmed = |change: Range<usize>| {
        let differs = |&at: &usize| old[at] != new[at];
        Some(change.clone().find(differs)?..change.rev().find(differs)? + 1)
    };
    changes.into_iter().filter_map(trimmed).collect()
}

fn whole_rows(canvas: &RgbaImage, area: Area, delay: u16) -> Patch {
    let (pixels, _) = canvas.as_chunks::<4>();
    let run = |(index, y): (usize, u32)| {
        let start = y as usize * canvas.width() as usize + area.columns.start as usize;
        (index * area.width(), pixels[start..][..area.width()].to_vec())
    };
    let runs = area.rows.clone().enumerate().map(run).collect();
    Patch { area, runs, delay, is_first: false }
}
