//! Common outlines. They use no trigonometry, whose last digits differ between platforms.

use super::geometry::{Path, Point, Rect};

/// How far along its tangents a cubic's handles lie to trace a quarter circle.
pub(crate) const QUARTER_CIRCLE: f64 = 5.0 / 9.0;

pub(crate) fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> Path {
    let mut path = Path::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub(crate) fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> Path {
    let mut path = polyline(points);
    path.close_path();
    path
}

/// Clockwise.
pub(crate) fn rect(Rect { x0, y0, x1, y1 }: Rect) -> Path {
    polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
}

/// Clockwise.
pub(crate) fn rounded(Rect { x0, y0, x1, y1 }: Rect, radius: f64) -> Path {
    let mut path = polyline([(x0 + radius, y0)]);
    bend(&mut path, (x1 - radius, y0), (x1, y0), (x1, y0 + radius));
    bend(&mut path, (x1, y1 - radius), (x1, y1), (x1 - radius, y1));
    bend(&mut path, (x0 + radius, y1), (x0, y1), (x0, y1 - radius));
    bend(&mut path, (x0, y0 + radius), (x0, y0), (x0 + radius, y0));
    path.close_path();
    path
}

pub(crate) fn square(centre: impl Into<Point>, reach: f64) -> Rect {
    Rect::from_center_size(centre, (2.0 * reach, 2.0 * reach))
}

pub(crate) fn circle(centre: impl Into<Point>, radius: f64) -> Path {
    rounded(square(centre, radius), radius)
}

/// Adds a line to `from`, then a quarter circle that rounds `corner` and ends at `to`.
pub(crate) fn bend<P: Into<Point>>(path: &mut Path, from: P, corner: P, to: P) {
    let from = from.into();
    let corner = corner.into();
    let to = to.into();
    if path.current_position() != Some(from) {
        path.line_to(from);
    }
    path.curve_to(from.lerp(corner, QUARTER_CIRCLE), to.lerp(corner, QUARTER_CIRCLE), to);
}

/// The handles and the end of the cubic that traces a quadratic curve.
pub(crate) fn as_cubic(from: Point, handle: Point, to: Point) -> [Point; 3] {
    [from.lerp(handle, 2.0 / 3.0), to.lerp(handle, 2.0 / 3.0), to]
}

/// Many outlines as one path.
pub(crate) fn joined(paths: impl IntoIterator<Item = Path>) -> Path {
    paths.into_iter().flatten().collect()
}
