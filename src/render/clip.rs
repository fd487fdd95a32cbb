//! Clipping by geometry, for a format whose readers cannot be trusted with a clip.

use kurbo::{Line, ParamCurve, PathSeg, StrokeOpts};

use crate::scene::{Color, Paint, Path, Point, Rect};

/// How far an outline may stray, in the units of the clip. SVG is written in hundredths.
const TOLERANCE: f64 = 0.02;

/// Whether a clip certainly takes nothing from paint on a path with these bounds.
pub(super) fn spares(clip: Rect, bounds: Rect, paint: Paint) -> bool {
    let slack = TOLERANCE - paint.reach();
    clip.inflate(slack, slack).contains_rect(bounds)
}

/// What a clip leaves of a shape, as fills from the bottom up. `None` if it takes nothing away.
pub(super) fn clipped(path: &Path, paint: Paint, clip: Rect) -> Option<Vec<(Path, Color)>> {
    let bounds = path.control_box();
    let reach = paint.reach();
    if spares(clip, bounds, paint) {
        return None;
    }
    if !clip.overlaps(bounds.inflate(reach, reach)) {
        return Some(Vec::new());
    }
    let stroked = paint.stroke.map(|pen| {
        (kurbo::stroke(path, &pen.style(), &StrokeOpts::default(), TOLERANCE), pen.color)
    });
    let fills: Vec<_> =
        paint.fill.map(|color| (path.clone(), color)).into_iter().chain(stroked).collect();
    if fills.iter().all(|(path, color)| spares(clip, path.control_box(), Paint::fill(*color))) {
        return None;
    }
    let cut_fills = fills.into_iter().map(|(path, color)| (cut(&path, clip), color));
    Some(cut_fills.filter(|(path, _)| !path.elements().is_empty()).collect())
}

/// Sutherland and Hodgman's method, with curves kept as curves. Each loop keeps its winding inside.
fn cut(path: &Path, clip: Rect) -> Path {
    let edges: [Depth<'_>; 4] =
        [&|at| at.x - clip.x0, &|at| clip.x1 - at.x, &|at| at.y - clip.y0, &|at| clip.y1 - at.y];
    let mut result = Path::new();
    for outline in path.elements().chunk_by(|_, next| !matches!(next, kurbo::PathEl::MoveTo(_))) {
        let segments = closed(kurbo::segments(outline.iter().copied()));
        let segments = edges.into_iter().fold(segments, keep_inside);
        if let Some(first) = segments.first() {
            result.move_to(first.start());
            result.extend(segments.iter().map(PathSeg::as_path_el));
            result.close_path();
        }
    }
    result
}

/// The segments as one loop, with straight lines over its gaps.
fn closed(segments: impl IntoIterator<Item = PathSeg>) -> Vec<PathSeg> {
    let segments: Vec<_> = segments.into_iter().collect();
    let mut whole = Vec::with_capacity(segments.len() + 2);
    for (segment, next) in segments.iter().zip(segments.iter().cycle().skip(1)) {
        whole.push(*segment);
        if segment.end().distance_squared(next.start()) > 1e-12 {
            whole.push(Line::new(segment.end(), next.start()).into());
        }
    }
    whole
}

/// How far a point lies inside one of the four lines that bound a clip.
type Depth<'a> = &'a dyn Fn(Point) -> f64;

fn keep_inside(outline: Vec<PathSeg>, depth: Depth<'_>) -> Vec<PathSeg> {
    let mut kept = Vec::with_capacity(outline.len());
    for segment in outline {
        let cubic = segment.to_cubic();
        if [cubic.p0, cubic.p1, cubic.p2, cubic.p3].iter().all(|&p| depth(p) > 0.0) {
            kept.push(segment);
            continue;
        }
        let stops = stops(segment, depth);
        let parts = stops.windows(2).map(|ends| segment.subsegment(ends[0]..ends[1]));
        kept.extend(parts.filter(|part| depth(part.eval(0.5)) > 1e-9));
    }
    closed(kept)
}

/// The parameters of the segment's ends and of its crossings, in order.
///
/// Found by halving, since a cubic's formula fails on the nearly straight curves of a stroke.
fn stops(segment: PathSeg, depth: Depth<'_>) -> Vec<f64> {
    let is_inside = |t: f64| depth(segment.eval(t)) > 0.0;
    let mut stops = vec![0.0];
    for mut range in kurbo::ParamCurveExtrema::extrema_ranges(&segment) {
        let starts_inside = is_inside(range.start);
        if starts_inside != is_inside(range.end) {
            for _ in 0..48 {
                let middle = range.start.midpoint(range.end);
                let is_before = is_inside(middle) == starts_inside;
                range = if is_before { middle..range.end } else { range.start..middle };
            }
            stops.push(range.end);
        }
    }
    stops.push(1.0);
    stops
}
