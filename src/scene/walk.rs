//! Going through a scene's groups to the items that draw.

use xxhash_rust::xxh3::xxh3_64;

use super::geometry::{Rect, Transform};
use super::item::Item;

/// What the groups around an item do to it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct View {
    /// From the item's coordinates to pixels.
    pub at: Transform,
    /// In pixels.
    pub clip: Option<Rect>,
}

impl View {
    /// That of an item in no group.
    pub const PAGE: View = View { at: Transform::IDENTITY, clip: None };

    /// That of the children of a group with this transform and clip.
    pub fn inside(self, transform: Transform, clip: Option<Rect>) -> Self {
        let at = self.at.around(transform);
        let own = clip.map(|clip| at.apply(clip));
        Self { at, clip: self.clip.into_iter().chain(own).reduce(|a, b| a.intersect(b)) }
    }

    /// The pixels that are left of a box in the item's coordinates.
    pub fn shown(self, bounds: Rect) -> Rect {
        let bounds = self.at.apply(bounds);
        self.clip.map_or(bounds, |clip| clip.intersect(bounds))
    }

    pub fn key(self) -> u64 {
        let Rect { x0, y0, x1, y1 } = self.clip.unwrap_or_default();
        let numbers = [self.at.x, self.at.y, self.at.scale, x0, y0, x1, y1];
        xxh3_64(numbers.map(f64::to_le_bytes).as_flattened())
    }
}

/// Shows each item from the bottom up, but for those that only hold others. A mosaic stays whole.
pub(crate) fn walk<'a>(items: &'a [Item], view: View, see: &mut dyn FnMut(&'a Item, View)) {
    for item in items {
        match item {
            Item::Group { transform, clip, items } => {
                walk(items, view.inside(*transform, *clip), see);
            }
            Item::Cued(cued) => walk(&cued.items, view, see),
            leaf => see(leaf, view),
        }
    }
}
