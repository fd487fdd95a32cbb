//! Where two frames can differ, found from their layers and not from their pixels.

use std::collections::HashMap;
use std::ops::Range;

use super::bands::{Layer, Raster};

/// Changes in a band that are less than this many pixels apart are repainted as one.
const NEAR: u32 = 96;

/// For each band, the stretches of columns to repaint. Both frames have one size.
pub(in crate::render) fn damage(before: &Raster, after: &Raster) -> Vec<Vec<Range<u32>>> {
    let keys = [before, after].map(|raster| Vec::from_iter(raster.layers.iter().map(Layer::key)));
    let band = |band: usize| {
        let layers = |raster: &Raster, keys: &[u64]| {
            Vec::from_iter(raster.bands[band].iter().map(|&at| (keys[at as usize], at as usize)))
        };
        let old = layers(before, &keys[0]);
        let new = layers(after, &keys[1]);
        let (kept_before, gone) = split(&old, &new);
        let (kept_after, added) = split(&new, &old);
        // Layers that swapped places may hide each other anew.
        if kept_before.iter().map(|layer| layer.0).ne(kept_after.iter().map(|layer| layer.0)) {
            return Vec::from_iter(Some(0..after.width));
        }
        let bounds = gone
            .iter()
            .map(|&(_, at)| &before.layers[at])
            .chain(added.iter().map(|&(_, at)| &after.layers[at]))
            .map(Layer::bounds);
        let mut spans: Vec<_> =
            bounds.map(|bounds| bounds.x0.floor() as u32..bounds.x1.ceil() as u32).collect();
        for (&(_, old), &(_, new)) in kept_before.iter().zip(&kept_after) {
            if let (Layer::Stamps(old), Layer::Stamps(new)) =
                (&before.layers[old], &after.layers[new])
            {
                spans.extend(new.changes_from(old, after.rows(band)));
            }
        }
        merged(spans, after.width)
    };
    (0..after.band_count()).map(band).collect()
}

/// A layer's key, and its place among its frame's layers.
type Keyed = (u64, usize);

/// Those of some layers that the others have too, and the rest.
fn split(layers: &[Keyed], others: &[Keyed]) -> (Vec<Keyed>, Vec<Keyed>) {
    let mut left: HashMap<u64, usize> = HashMap::new();
    others.iter().for_each(|(key, _)| *left.entry(*key).or_default() += 1);
    layers.iter().partition(|(key, _)| {
        left.get_mut(key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    })
}

/// Stretches of columns in order, within the width, and joined where they are near.
pub(super) fn merged(mut spans: Vec<Range<u32>>, width: u32) -> Vec<Range<u32>> {
    spans.iter_mut().for_each(|span| span.end = span.end.min(width));
    spans.retain(|span| !span.is_empty());
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let is_near = next.start <= kept.end + NEAR;
        if is_near {
            kept.end = kept.end.max(next.end);
        }
        is_near
    });
    spans
}
