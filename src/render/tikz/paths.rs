//! Points and paths in TikZ's syntax.

use kurbo::Shape;

use crate::scene::{Path, PathEl, Point, Rect, path};

/// Longer statements go on in another line.
const LINE_WIDTH: usize = 100;
const SHARP: &str = "[sharp corners]";

/// The picture's coordinates: a unit is a cell, and y points down.
#[derive(Clone, Copy)]
pub(super) struct Units {
    /// In pixels.
    pub origin: Point,
    pub cell: f64,
    /// PostScript's points to a pixel.
    pub points: f64,
    /// How many decimals a coordinate has.
    pub places: usize,
}

/// A number without needless zeros.
pub(super) fn number(value: f64, places: usize) -> String {
    let digits = format!("{value:.places$}");
    match digits.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        short => short.into(),
    }
}

impl Units {
    pub fn length(self, pixels: f64) -> String {
        number(pixels / self.cell, self.places)
    }

    pub fn coordinates(self, at: Point) -> [String; 2] {
        [self.length(at.x - self.origin.x), self.length(at.y - self.origin.y)]
    }

    pub fn point(self, at: Point) -> String {
        format!("({})", self.coordinates(at).join(","))
    }

    pub fn rectangle(self, Rect { x0, y0, x1, y1 }: Rect) -> String {
        format!("{} rectangle {}", self.point((x0, y0).into()), self.point((x1, y1).into()))
    }

    /// The operations of a path, between any two of which a line may end.
    pub fn operations(self, path: &Path) -> Vec<String> {
        let loops = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
        // The short forms lose a loop's direction, on which a fill with holes depends.
        let short: Option<Vec<_>> = loops.map(|elements| self.short_form(elements)).collect();
        let mut operations =
            short.map_or_else(|| self.segments(path.elements()), |loops| loops.concat());
        operations.pop_if(|last| last == SHARP);
        operations
    }

    /// A clockwise rectangle or circle by its name, or a line with round bends by its corners.
    fn short_form(self, elements: &[PathEl]) -> Option<Vec<String>> {
        let own = self.segments(elements);
        let is = |shape: Path| self.segments(shape.elements()) == own;
        let bounds = elements.bounding_box();
        let (corners, radius) = unbent(elements);
        let Some(radius) = radius else {
            return is(path::rect(bounds)).then(|| vec![self.rectangle(bounds)]);
        };
        let rounded = format!("[rounded corners={}bp]", number(radius * self.points, 2));
        if is(path::circle(bounds.center(), radius)) {
            let centre = self.point(bounds.center());
            Some(vec![format!("{centre} circle[radius={}]", self.length(radius))])
        } else if is(path::rounded(bounds, radius)) {
            Some(vec![format!("{{{rounded} {}}}", self.rectangle(bounds))])
        } else if is(bent(&corners, radius)) {
            let line = self.segments(path::polyline(corners).elements());
            Some([rounded].into_iter().chain(line).chain([SHARP.into()]).collect())
        } else {
            None
        }
    }

    fn segments(self, elements: &[PathEl]) -> Vec<String> {
        let curve = |points: [Point; 3]| {
            let [first, second, to] = points.map(|point| self.point(point));
            format!(".. controls {first} and {second} .. {to}")
        };
        let mut pen = Point::ZERO;
        let mut operations = Vec::new();
        for &element in elements {
            // A shape that is built anew may differ from ours by a line of no length.
            if matches!(element, PathEl::LineTo(to) if to.distance(pen) < 1e-6)
                && elements.len() > 2
            {
                continue;
            }
            operations.push(match element {
                PathEl::MoveTo(to) => self.point(to),
                PathEl::LineTo(to) => format!("-- {}", self.point(to)),
                PathEl::QuadTo(handle, to) => curve(path::as_cubic(pen, handle, to)),
                PathEl::CurveTo(first, second, to) => curve([first, second, to]),
                PathEl::ClosePath => "-- cycle".into(),
            });
            pen = element.end_point().unwrap_or(pen);
        }
        operations
    }
}

/// The ends and corners of a line whose curves are all bends, and the radius of the last of those.
fn unbent(elements: &[PathEl]) -> (Vec<Point>, Option<f64>) {
    let mut corners = Vec::new();
    let mut radius = None;
    let mut pen = Point::ZERO;
    for &element in elements {
        match element {
            PathEl::MoveTo(to) => corners.push(to),
            PathEl::CurveTo(handle, ..) => {
                let corner = pen.lerp(handle, 1.0 / path::QUARTER_CIRCLE);
                radius = Some(pen.distance(corner));
                corners.push(corner);
            }
            _ => {}
        }
        pen = element.end_point().unwrap_or(pen);
    }
    corners.push(pen);
    (corners, radius)
}

/// A line through these points, with each corner rounded.
fn bent(corners: &[Point], radius: f64) -> Path {
    let mut line = path::polyline(corners.first().copied());
    for three in corners.windows(3) {
        let toward = |end: Point| three[1] + (end - three[1]).normalize() * radius;
        path::bend(&mut line, toward(three[0]), three[1], toward(three[2]));
    }
    line.extend(corners.last().map(|&end| PathEl::LineTo(end)));
    line
}

/// An indented statement whose words fill as many lines as they need.
pub(super) fn filled(start: &str, words: impl IntoIterator<Item = String>, end: &str) -> String {
    let mut text = format!("  {start}");
    let mut line_start = 0;
    for word in words {
        if text.len() - line_start + word.len() >= LINE_WIDTH {
            line_start = text.len();
            text.push_str("\n    ");
        } else if !text.ends_with('{') {
            text.push(' ');
        }
        text.push_str(&word);
    }
    text + end + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_take_their_short_forms_unless_one_is_a_hole() {
        let units = Units { origin: Point::new(10.0, 10.0), cell: 20.0, points: 1.0, places: 3 };
        let square = || path::rect(Rect::new(10.0, 10.0, 30.0, 50.0));
        let both = path::joined([square(), path::circle((20.0, 20.0), 5.0)]);
        assert_eq!(
            units.operations(&both),
            ["(0,0) rectangle (1,2)", "(0.5,0.5) circle[radius=0.25]"]
        );
        let corners = [(20.0, 20.0), (60.0, 20.0), (60.0, 40.0)].map(Point::from);
        assert_eq!(
            units.operations(&bent(&corners, 7.0)).join(" "),
            "[rounded corners=7bp] (0.5,0.5) -- (2.5,0.5) -- (2.5,1.5)"
        );
        let holed = path::joined([square(), square().reverse_subpaths()]);
        assert!(!units.operations(&holed).concat().contains("rectangle"));
    }
}
