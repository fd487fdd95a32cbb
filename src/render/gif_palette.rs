//! The one palette of a GIF's frames, so that colours never flicker.
//!
//! Flat colours are exact, and a still picture takes the nearest entries. Smoothed edges are most of
//! an animation's bytes, so there each takes whichever of a few coarse entries compresses best.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::palette::{Rgba, runs};
use super::raster::Raster;
use crate::scene::Frames;

type Rgb = [u8; 3];

/// The least and the most frames whose colours choose the palette, and their pixels in between.
const SAMPLES: [u64; 2] = [4, 12];
const SAMPLED_PIXELS: u64 = 5_000_000;
/// With the first entry, which stands for a pixel that stays as it was.
const SIZE: usize = 256;
const MOST_FLAT: usize = 170;
/// A run of this many pixels is an area, and a colour with so many pixels in areas is flat.
const AREA_RUN: usize = 4;
const FLAT_PIXELS: usize = 600;
/// In the channel that differs most: how far coarse entries lie apart, how far the rest do at
/// first, and how far an edge's pixel may move.
const COARSE_SPACING: u8 = 26;
const FINE_SPACING: u8 = 8;
const EDGE_TOLERANCE: u8 = 32;
const REMEMBERED: usize = 1 << 12;

pub(super) const UNCHANGED: u8 = 0;

pub(super) struct GifPalette {
    /// The flat colours, then the coarse entries, then the rest.
    pub entries: Vec<Rgb>,
    last_coarse: u8,
    /// The colours that the samples have only on smoothed edges, in order.
    edge_colors: Vec<Rgb>,
}

/// How many pixels have a colour, and how many of those lie in areas.
type Census = FxHashMap<Rgb, (usize, usize)>;

impl GifPalette {
    pub fn of(frames: &dyn Frames) -> Self {
        let mut counts = Vec::from_iter(census(frames));
        let mut entries = Vec::new();
        let mut add = |candidates: &mut dyn Iterator<Item = Rgb>, spacing: u8, most: usize| {
            for color in candidates {
                if entries.len() + 1 < most
                    && entries.iter().all(|&entry| apart(entry, color) > spacing)
                {
                    entries.push(color);
                }
            }
            entries.len()
        };

        counts.sort_unstable_by_key(|&(color, (_, in_areas))| (Reverse(in_areas), color));
        let themed: Vec<_> = frames.colors().into_iter().map(|color| color.0).collect();
        let is_flat = |(color, (_, in_areas)): &&(Rgb, (usize, usize))| {
            *in_areas >= FLAT_PIXELS || themed.contains(color)
        };
        add(&mut counts.iter().filter(is_flat).map(|&(color, _)| color), 0, MOST_FLAT);
        let mut edges: Vec<_> = counts.iter().filter(|count| !is_flat(count)).collect();
        edges.sort_by_key(|(_, (all, _))| Reverse(all));
        let mut edge_colors: Vec<_> = edges.into_iter().map(|&(color, _)| color).collect();
        let last_coarse = add(&mut edge_colors.iter().copied(), COARSE_SPACING, SIZE) as u8;
        add(&mut themed.iter().copied(), 0, SIZE);
        for spacing in [FINE_SPACING, 0] {
            add(&mut edge_colors.iter().copied(), spacing, SIZE);
        }
        entries.insert(UNCHANGED.into(), [0; 3]);
        edge_colors.sort_unstable();

        Self { entries, last_coarse, edge_colors }
    }

    /// The entries that a colour may be written as, nearest first.
    fn entries_for(&self, color: Rgb, is_edge: bool) -> Vec<u8> {
        let entry = |index: u8| self.entries[usize::from(index)];
        let is_near = |&index: &u8| is_edge && apart(entry(index), color) <= EDGE_TOLERANCE;
        let mut near: Vec<_> = (1..=self.last_coarse).filter(is_near).collect();
        near.sort_by_key(|&index| distance(entry(index), color));
        if near.is_empty() {
            let all = 1..=(self.entries.len() - 1) as u8;
            near.extend(all.min_by_key(|&index| distance(entry(index), color)));
        }
        near
    }
}

/// Turns the colours of one frame into entries.
pub(super) struct Speller<'a> {
    palette: &'a GifPalette,
    /// Edges take their nearest entries.
    is_fine: bool,
    /// For each of some edges' colours, the other entries that it may take.
    spellings: Vec<Vec<u8>>,
    /// Answers, each with its question.
    remembered: Vec<(u32, (u8, u16))>,
    /// The highest entry that it has named.
    pub highest: u8,
}

impl<'a> Speller<'a> {
    /// The spelling that allows no other entry.
    pub const EXACT: u16 = 0;

    pub fn new(palette: &'a GifPalette, is_fine: bool) -> Self {
        let remembered = vec![(0, (0, 0)); REMEMBERED];
        Self { palette, is_fine, spellings: vec![Vec::new()], remembered, highest: 0 }
    }

    /// The entry for a run of one colour, and the number of its spelling.
    pub fn spell(&mut self, run: &[Rgba]) -> (u8, u16) {
        let [red, green, blue, _] = run[0];
        let is_short = run.len() < AREA_RUN;
        let question = u32::from_be_bytes([1 + u8::from(is_short), red, green, blue]);
        let slot =
            (question.wrapping_mul(0x9e37_79b1) >> (u32::BITS - REMEMBERED.ilog2())) as usize;
        if self.remembered[slot].0 != question {
            self.remembered[slot] = (question, self.answer([red, green, blue], is_short));
        }
        self.remembered[slot].1
    }

    fn answer(&mut self, color: Rgb, is_short: bool) -> (u8, u16) {
        let palette = self.palette;
        // A colour that no sample has is an edge's if its run is short, unless it is the theme's.
        let is_edge = palette.edge_colors.binary_search(&color).is_ok()
            || is_short && !palette.entries.contains(&color);
        let mut entries = palette.entries_for(color, is_edge && !self.is_fine);
        self.highest = entries.iter().copied().fold(self.highest, u8::max);
        let nearest = entries.remove(0);
        let Some(number) = u16::try_from(self.spellings.len()).ok().filter(|_| !entries.is_empty())
        else {
            return (nearest, Self::EXACT);
        };
        self.spellings.push(entries);
        (nearest, number)
    }

    pub fn stand_ins(&self, spelling: u16) -> &[u8] {
        &self.spellings[usize::from(spelling)]
    }
}

fn census(frames: &dyn Frames) -> Census {
    let opening = frames.scene(0);
    let count =
        (SAMPLED_PIXELS / (opening.width * opening.height)).clamp(SAMPLES[0], SAMPLES[1]) as usize;
    let mut samples: Vec<_> = (0..count).map(|i| i * (frames.count() - 1) / (count - 1)).collect();
    samples.dedup();
    let of_band = |raster: &Raster, band| {
        let mut census = Census::default();
        for run in runs(raster.band(band).as_chunks().0) {
            let [red, green, blue, _] = run[0];
            let (all, in_areas) = census.entry([red, green, blue]).or_default();
            *all += run.len();
            *in_areas += if run.len() >= AREA_RUN { run.len() } else { 0 };
        }
        census
    };
    let of_frame = |index| {
        let raster = Raster::new(&frames.scene(index));
        (0..raster.band_count())
            .into_par_iter()
            .map(|band| of_band(&raster, band))
            .reduce(Census::default, merged)
    };
    samples.into_par_iter().map(of_frame).reduce(Census::default, merged)
}

fn merged(mut census: Census, other: Census) -> Census {
    for (color, (all, in_areas)) in other {
        let counts = census.entry(color).or_default();
        *counts = (counts.0 + all, counts.1 + in_areas);
    }
    census
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    square(0) + square(1) + square(2)
}

fn apart(a: Rgb, b: Rgb) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
