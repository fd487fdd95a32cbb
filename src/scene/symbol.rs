//! Outlines that many items share.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::geometry::{Path, PathEl, Point, Rect, Transform};

/// An outline that is defined once and placed many times.
pub(crate) struct Symbol {
    pub path: Path,
    pub bounds: Rect,
    /// A hash of the outline, so equal keys mean equal symbols in any figure.
    pub key: u64,
}

impl Symbol {
    pub fn new(path: Path) -> Arc<Symbol> {
        Arc::new(Symbol { bounds: path.control_box(), key: Self::key_of(&path), path })
    }

    pub fn key_of(path: &Path) -> u64 {
        let mut hash = Xxh3Default::new();
        for element in path.elements() {
            let (verb, points) = match *element {
                PathEl::MoveTo(p) => (0, [p; 3]),
                PathEl::LineTo(p) => (1, [p; 3]),
                PathEl::QuadTo(a, p) => (2, [a, a, p]),
                PathEl::CurveTo(a, b, p) => (3, [a, b, p]),
                PathEl::ClosePath => (4, [Point::ZERO; 3]),
            };
            let mut bytes = [verb; 49];
            for (index, point) in points.iter().enumerate() {
                bytes[16 * index..][..8].copy_from_slice(&point.x.to_le_bytes());
                bytes[16 * index + 8..][..8].copy_from_slice(&point.y.to_le_bytes());
            }
            hash.update(&bytes);
        }
        hash.digest()
    }
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub symbol: Arc<Symbol>,
    pub x: f64,
    pub y: f64,
}

impl Placed {
    pub fn shift(&self) -> Transform {
        Transform::shift(self.x, self.y)
    }

    pub fn bounds(&self) -> Rect {
        self.shift().apply(self.symbol.bounds)
    }

    pub fn bounds_of_all(set: &[Placed]) -> Option<Rect> {
        set.iter().map(Placed::bounds).reduce(|a, b| a.union(b))
    }
}
