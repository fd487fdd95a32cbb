//! Clipping by geometry, for a format whose readers cannot be trusted with a clip.

use kurbo::{Line, ParamCurve, PathSeg, StrokeOpts};

use crate::scene::{Color, Paint, Path, Point, Rect};

/// How far an outline may stray, in the units of the clip. SVG is written in hundredths.
const TOLERANCE: f64 = 0.02;

pub(super) enum Clipped {
    /// The clip takes nothing away.
    Whole,
    /// What is left, as fills from the bottom up.
    Fills(Vec<(Path, Color)>),
}

/// Whether a clip certainly takes nothing from paint on a path with these bounds.
pub(super) fn spares(clip: Rect, bounds: Rect, paint: Paint) -> bool {
    let slack = TOLERANCE - paint.reach();
    let room = clip.inflate(slack, slack);
    room.x0 <= bounds.x0 && room.y0 <= bounds.y0 && bounds.x1 <= room.x1 && bounds.y1 <= room.y1
}

pub(super) fn clipped(path: &Path, paint: Paint, clip: Rect) -> Clipped {
    let bounds = path.control_box();
    let reach = paint.reach();
    if spares(clip, bounds, paint) {
        return Clipped::Whole;
    }
    if !clip.overlaps(bounds.inflate(reach, reach)) {
        return Clipped::Fills(Vec::new());
    }
    let stroked = paint.stroke.map(|pen| {
        (kurbo::stroke(path, &pen.style(), &StrokeOpts::default(), TOLERANCE), pen.color)
    });
    let fills: Vec<_> =
        paint.fill.map(|color| (path.clone(), color)).into_iter().chain(stroked).collect();
    if fills.iter().all(|(path, color)| spares(clip, path.control_box(), Paint::fill(*color))) {
        return Clipped::Whole;
    }
    let cut_fills = fills.into_iter().map(|(path, color)| (cut(&path, clip), color));
    Clipped::Fills(cut_fills.filter(|(path, _)| !path.elements().is_empty()).collect())
}

/// Sutherland and Hodgman's method, with curves kept as curves. Each loop keeps its winding inside.
fn cut(path: &Path, clip: Rect) -> Path {
    let edges = [
        ClipEdge { vertical: true, at: clip.x0, inward: 1.0 },
        ClipEdge { vertical: true, at: clip.x1, inward: -1.0 },
        ClipEdge { vertical: false, at: clip.y0, inward: 1.0 },
        ClipEdge { vertical: false, at: clip.y1, inward: -1.0 },
    ];
    let mut result = Path::new();
    for outline in path.elements().chunk_by(|_, next| !matches!(next, kurbo::PathEl::MoveTo(_))) {
        let segments = closed(kurbo::segments(outline.iter().copied()));
        let segments = edges.iter().fold(segments, |segments, edge| edge.keep_inside(segments));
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

/// One of the four lines that bound a clip.
struct ClipEdge {
    vertical: bool,
    at: f64,
    /// The sign of the way into the clip.
    inward: f64,
}

impl ClipEdge {
    fn depth(&self, point: Point) -> f64 {
        (if self.vertical { point.x } else { point.y } - self.at) * self.inward
    }

    fn keep_inside(&self, outline: Vec<PathSeg>) -> Vec<PathSeg> {
        let mut kept = Vec::with_capacity(outline.len());
        for segment in outline {
            let cubic = segment.to_cubic();
            if [cubic.p0, cubic.p1, cubic.p2, cubic.p3].iter().all(|&p| self.depth(p) > 0.0) {
                kept.push(segment);
                continue;
            }
            let stops = self.stops(segment);
            let parts = stops.windows(2).map(|ends| segment.subsegment(ends[0]..ends[1]));
            kept.extend(parts.filter(|part| self.depth(part.eval(0.5)) > 1e-9));
        }
        closed(kept)
    }

    /// The parameters of the segment's ends and of its crossings, in order.
    ///
    /// Found by halving, since a cubic's formula fails on the nearly straight curves of a stroke.
    fn stops(&self, segment: PathSeg) -> Vec<f64> {
        let is_inside = |t: f64| self.depth(segment.eval(t)) > 0.0;
        let mut stops = vec![0.0];
        for monotone in kurbo::ParamCurveExtrema::extrema_ranges(&segment) {
            let mut low = monotone.start;
            let mut high = monotone.end;
            let starts_inside = is_inside(low);
            if starts_inside != is_inside(high) {
                for _ in 0..48 {
                    let middle = low.midpoint(high);
                    *(if is_inside(middle) == starts_inside { &mut low } else { &mut high }) =
                        middle;
                }
                stops.push(high);
            }
        }
        stops.push(1.0);
        stops
    }
}
