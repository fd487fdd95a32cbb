//! Where two frames can differ, found from their layers and not from their pixels.

use rustc_hash::FxHashMap;

use super::bands::{Area, Layer, Raster};

/// Changes in a band that are less than this many pixels apart are repainted as one.
const NEAR: u32 = 96;

/// For each band, the areas to repaint. Both frames have one size.
pub(in crate::render) fn damage(before: &Raster, after: &Raster) -> Vec<Vec<Area>> {
    let keys = [before, after].map(|raster| Vec::from_iter(raster.layers.iter().map(Layer::key)));
    let band = |band: usize| {
        let layers = |raster: &Raster, keys: &[u64]| {
            Vec::from_iter(raster.bands[band].iter().map(|&at| (keys[at as usize], at as usize)))
        };
        let rows = after.rows(band);
        let old = layers(before, &keys[0]);
        let new = layers(after, &keys[1]);
        let (kept_before, gone) = split(&old, &new);
        let (kept_after, added) = split(&new, &old);
        // Layers that swapped places may hide each other anew.
        if kept_before.iter().map(|layer| layer.0).ne(kept_after.iter().map(|layer| layer.0)) {
            return vec![Area { columns: 0..after.width, rows }];
        }
        let gone = gone.iter().map(|&(_, at)| &before.layers[at]);
        let added = added.iter().map(|&(_, at)| &after.layers[at]);
        let mut areas = Vec::from_iter(gone.chain(added).map(|it| Area::around(it.bounds())));
        for (&(_, old), &(_, new)) in kept_before.iter().zip(&kept_after) {
            if let (Layer::Stamps(old), Layer::Stamps(new)) =
                (&before.layers[old], &after.layers[new])
            {
                let area = |columns| Area { columns, rows: rows.clone() };
                areas.extend(new.changes_from(old, rows.clone()).into_iter().map(area));
            }
        }
        merged(areas, after, band)
    };
    (0..after.band_count()).map(band).collect()
}

/// A layer's key, and its place among its frame's layers.
type Keyed = (u64, usize);

/// Those of some layers that the others have too, and the rest.
fn split(layers: &[Keyed], others: &[Keyed]) -> (Vec<Keyed>, Vec<Keyed>) {
    let mut left = FxHashMap::<u64, usize>::default();
    others.iter().for_each(|(key, _)| *left.entry(*key).or_default() += 1);
    layers.iter().partition(|(key, _)| {
        left.get_mut(key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    })
}

/// Areas from left to right, cut to a band, and joined where their columns are near.
pub(super) fn merged(mut areas: Vec<Area>, raster: &Raster, band: usize) -> Vec<Area> {
    let limits = raster.rows(band);
    for Area { columns, rows } in &mut areas {
        columns.end = columns.end.min(raster.width);
        *rows = rows.start.max(limits.start)..rows.end.min(limits.end);
    }
    areas.retain(|area| !area.columns.is_empty() && !area.rows.is_empty());
    areas.sort_unstable_by_key(|area| area.columns.start);
    areas.dedup_by(|next, kept| {
        let is_near = next.columns.start <= kept.columns.end + NEAR;
        if is_near {
            *kept = kept.union(next);
        }
        is_near
    });
    areas
}
