//! Shapes that boards and their legends share, in board units.

use std::sync::{Arc, LazyLock};

use crate::figure::geometry::CELL;
use crate::figure::style::Theme;
use crate::scene::path::{circle, joined, polygon, polyline, rounded};
use crate::scene::{Color, Item, Paint, Path, Placed, Point, Rect, Symbol, Transform};

/// Around the middle of a square, to stand over a plinth.
pub(crate) static CROWN: LazyLock<Arc<Symbol>> = LazyLock::new(|| Symbol::new(crown()));
static QUEEN: LazyLock<Arc<Symbol>> = LazyLock::new(|| {
    let tall = kurbo::Affine::new([1.04, 0.0, 0.0, 1.04, 0.0, 14.0]) * crown();
    Symbol::new(joined([tall, rounded(Rect::new(-27.0, 17.0, 27.0, 29.0), 4.0)]))
});

fn crown() -> Path {
    let tips = [(-33.0, -26.0), (-17.0, -34.0), (0.0, -37.5), (17.0, -34.0), (33.0, -26.0)];
    let dips = [(-17.0, -15.0), (-6.5, -17.0), (6.5, -17.0), (17.0, -15.0), (23.0, -1.0)];
    let edge =
        tips.into_iter().zip(dips).flat_map(|((x, y), dip)| [(x - 1.0, y), (x + 1.0, y), dip]);
    let body = polygon([(-23.0, -1.0)].into_iter().chain(edge));
    joined([body].into_iter().chain(tips.map(|tip| circle(tip, 4.6))))
}

/// Queens that fill their squares, around these points.
pub(crate) fn queen_pieces(centres: impl IntoIterator<Item = (f64, f64)>, color: Color) -> Item {
    stamped(&QUEEN, centres, color)
}

pub(crate) fn stamped(
    symbol: &Arc<Symbol>,
    centres: impl IntoIterator<Item = (f64, f64)>,
    color: Color,
) -> Item {
    let set = centres.into_iter().map(|(x, y)| Placed { symbol: symbol.clone(), x, y }).collect();
    symbols(set, Paint::fill(color))
}

/// Shared outlines, each just where it is placed.
pub(crate) fn symbols(set: Arc<[Placed]>, paint: Paint) -> Item {
    Item::Symbols { set, transform: Transform::IDENTITY, paint }
}

pub(crate) fn cross(centre: impl Into<Point>, reach: f64) -> Path {
    let Point { x, y } = centre.into();
    joined([reach, -reach].map(|rise| polyline([(x - reach, y - rise), (x + reach, y + rise)])))
}

pub(crate) fn diamond(Point { x, y }: Point, reach: f64) -> Path {
    polygon([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)])
}

/// Parallel lines across a square: falling, rising, level or upright, for `slant` 0 to 3.
pub(crate) fn hatching(centre: impl Into<Point>, reach: f64, pitch: f64, slant: usize) -> Path {
    let Point { x, y } = centre.into();
    let extent = if slant < 2 { 2.0 * reach } else { reach };
    let count = ((extent - 1e-6) / pitch) as i32;
    joined((-count..=count).map(|line| {
        let offset = f64::from(line) * pitch;
        let low = (offset - reach).max(-reach);
        let high = (offset + reach).min(reach);
        polyline(match slant {
            0 => [(x + low, y - high), (x + high, y - low)],
            1 => [(x + low, y + high), (x + high, y + low)],
            2 => [(x - reach, y + offset), (x + reach, y + offset)],
            _ => [(x + offset, y - reach), (x + offset, y + reach)],
        })
    }))
}

/// Rows of dots across a square.
pub(crate) fn stipple(centre: impl Into<Point>, reach: f64, pitch: f64, radius: f64) -> Path {
    let Point { x, y } = centre.into();
    let count = (2.0 * reach / pitch).round() as i32;
    let offsets = || (0..count).map(move |index| (f64::from(index) + 0.5) * pitch - reach);
    joined(
        offsets()
            .flat_map(|down| offsets().map(move |right| circle((x + right, y + down), radius))),
    )
}

/// One shape, given around the origin, at many points. It is held once, however many they are.
pub(crate) fn repeated(
    shape: Path,
    centres: impl IntoIterator<Item = (f64, f64)>,
    paint: Paint,
) -> Item {
    let symbol = Symbol::new(shape);
    let placed: Vec<_> =
        centres.into_iter().map(|(x, y)| Placed { symbol: symbol.clone(), x, y }).collect();
    // Short sets reach few of a bitmap's bands.
    let sets = placed.chunks(REPEATED_TOGETHER).map(|set| symbols(set.into(), paint));
    Item::group(Transform::IDENTITY, sets.collect())
}

const REPEATED_TOGETHER: usize = 128;

/// Among greys, each accent's tint has lines of its own slant.
pub(crate) fn tint_hatching(
    centres: impl Iterator<Item = (f64, f64)>,
    accent: usize,
    theme: &Theme,
    hairline: f64,
) -> Item {
    let pen = Paint::stroke(theme.accent(accent).mix(theme.page, 0.55), hairline.max(1.8));
    repeated(hatching((0.0, 0.0), CELL / 2.0 - 1.0, 25.0, accent), centres, pen)
}
