//! At most 256 colours that stand for a picture's.

use std::collections::{BTreeSet, HashMap};

pub(super) type Rgba = [u8; 4];

#[derive(Default)]
pub(super) struct Palette {
    colors: Vec<Rgba>,
    /// For every colour of the picture.
    places: HashMap<Rgba, u8>,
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
        // Each colour with its distance from the nearest chosen one, and that one's place.
        let mut nearest: Vec<_> = all.iter().map(|&color| (u8::MAX, color, 0)).collect();
        let (mut colors, mut flat) = (Vec::new(), flat.intersection(all).copied());
        for place in (0..=u8::MAX).take(all.len()) {
            let chosen =
                flat.next().or_else(|| Some(nearest.iter().max_by_key(|entry| entry.0)?.1))?;
            colors.push(chosen);
            for entry in &mut nearest {
                let apart = (0..4).fold(0, |most, at| entry.1[at].abs_diff(chosen[at]).max(most));
                if apart < entry.0 {
                    (entry.0, entry.2) = (apart, place);
                }
            }
        }
        let fits = flat.next().is_none() && nearest.iter().all(|entry| entry.0 <= tolerance);
        let places = nearest.into_iter().map(|(_, color, place)| (color, place)).collect();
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

/// Stretches of one colour.
pub(super) fn runs(pixels: &[Rgba]) -> impl Iterator<Item = &[Rgba]> {
    pixels.chunk_by(|a, b| a == b)
}
