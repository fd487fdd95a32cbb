//! At most 256 colours that stand for a picture's.

use std::array::from_fn;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub(super) type Rgba = [u8; 4];

#[derive(Default)]
pub(super) struct Palette {
    colors: Vec<Rgba>,
    /// For every colour of the picture.
    places: FxHashMap<Rgba, u8>,
}

impl Palette {
    /// The picture's own colours, if they are few enough.
    pub fn exact<'a>(parts: impl Iterator<Item = &'a [Rgba]>) -> Option<Self> {
        let mut palette = Self::default();
        for run in parts.flat_map(runs) {
            if !palette.places.contains_key(&run[0]) {
                palette.places.insert(run[0], u8::try_from(palette.colors.len()).ok()?);
                palette.colors.push(run[0]);
            }
        }
        Some(palette)
    }

    /// Keeps the `flat` colours, and moves no channel of the others by more than `tolerance`.
    pub fn near(all: &BTreeSet<Rgba>, flat: &BTreeSet<Rgba>, tolerance: u8) -> Option<Self> {
        let mut matches: Vec<_> =
            all.iter().map(|&color| Match { color, place: 0, apart: u8::MAX }).collect();
        let mut colors = Vec::new();
        let mut flat = flat.intersection(all).copied();
        for place in (0..=u8::MAX).take(all.len()) {
            // Entries that are left once every colour is near enough go to the worst served.
            let chosen = flat
                .next()
                .or_else(|| middle_of_next_group(&matches, tolerance))
                .or_else(|| Some(matches.iter().max_by_key(|found| found.apart)?.color))?;
            colors.push(chosen);
            matches.iter_mut().for_each(|found| found.offer(chosen, place));
        }
        let fits = flat.next().is_none() && matches.iter().all(|found| found.apart <= tolerance);
        let places = matches.iter().map(|found| (found.color, found.place)).collect();
        fits.then_some(Self { colors, places })
    }

    pub fn colors(&self) -> &[Rgba] {
        &self.colors
    }

    /// The places of pixels from the picture that the palette was made for.
    pub fn indices(&self, pixels: &[Rgba]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(pixels.len());
        runs(pixels)
            .for_each(|run| indices.resize(indices.len() + run.len(), self.places[&run[0]]));
        indices
    }
}

/// A colour of the picture, and the palette's nearest.
struct Match {
    color: Rgba,
    place: u8,
    /// In the channel that differs most.
    apart: u8,
}

impl Match {
    fn offer(&mut self, entry: Rgba, place: u8) {
        let apart = (0..4).fold(0, |most, at| self.color[at].abs_diff(entry[at]).max(most));
        if apart < self.apart {
            (self.apart, self.place) = (apart, place);
        }
    }
}

/// An entry for the first colour that has none within `tolerance`, placed to serve others too.
fn middle_of_next_group(matches: &[Match], tolerance: u8) -> Option<Rgba> {
    let mut unserved =
        matches.iter().filter(|found| found.apart > tolerance).map(|found| found.color);
    let first = unserved.next()?;
    let (low, high) = unserved.fold((first, first), |(low, high), color| {
        let wider: (Rgba, Rgba) =
            (from_fn(|at| low[at].min(color[at])), from_fn(|at| high[at].max(color[at])));
        let fits = (0..4).all(|at| (wider.1[at] - wider.0[at]).div_ceil(2) <= tolerance);
        if fits { wider } else { (low, high) }
    });
    Some(from_fn(|at| low[at].midpoint(high[at])))
}

/// Stretches of one colour.
pub(super) fn runs(pixels: &[Rgba]) -> impl Iterator<Item = &[Rgba]> {
    let mut rest = pixels;
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        // Most pixels lie in long runs, which are passed eight at a time.
        let eights = rest.as_chunks().0.iter().take_while(|&&eight| eight == [first; 8]).count();
        let length = 8 * eights + rest[8 * eights..].iter().take_while(|&&it| it == first).count();
        rest.split_off(..length)
    })
}
