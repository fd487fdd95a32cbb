//! Arrows that break around pieces and numbers.

use crate::carpet::Cell;
use crate::figure::geometry::{CELL, PageUnits, Window};
use crate::figure::panel::DrawContext;
use crate::scene::path::{joined, polygon, polyline};
use crate::scene::{Item, Paint, Path, Point, Rect};

const WIDTH: f64 = 6.0;
/// A head's usual and least length, in widths of the line.
const HEAD: [f64; 2] = [4.7, 2.4];

pub(super) struct Arrow {
    legs: Vec<[Point; 2]>,
    width: f64,
}

impl Arrow {
    pub fn new(stops: &[Cell], window: Window, context: &DrawContext<'_>) -> Self {
        let leg = |pair: &[Cell]| [pair[0], pair[1]].map(|cell| Point::from(window.centre(cell)));
        let legs = stops.windows(2).map(leg).collect();
        Self { legs, width: WIDTH.max(context.scale.on_board(PageUnits(1.6))) }
    }

    /// The cells that it runs through or grazes, some of them many times.
    pub fn cells(&self, window: Window) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &[from, to] in &self.legs {
            let samples = (from.distance(to) / (CELL / 8.0)).ceil();
            for at in (0..=samples as usize).map(|sample| from.lerp(to, sample as f64 / samples)) {
                for offset in [(-20.0, -20.0), (20.0, -20.0), (-20.0, 20.0), (20.0, 20.0)] {
                    cells.push(window.cell_at(at + offset));
                }
            }
        }
        cells
    }

    /// Whether the line, or the head at the end of its last leg, would touch a box.
    pub fn touches(&self, bounds: Rect) -> bool {
        let meets = |line, reach: f64| crossing(line, bounds.inflate(reach, reach)).is_some();
        let head =
            |&[from, to]: &[Point; 2]| [to - (to - from).normalize() * self.width * HEAD[0], to];
        self.legs.iter().any(|&leg| meets(leg, self.width))
            || self.legs.last().is_some_and(|leg| meets(head(leg), self.width * 2.6))
    }

    /// The halo, and what stands on it.
    pub fn draw(&self, obstacles: &[Rect], accent: usize, context: &DrawContext<'_>) -> [Item; 4] {
        let mut pieces = Vec::new();
        for &leg in &self.legs {
            let mut hidden = Vec::from_iter(obstacles.iter().filter_map(|&it| crossing(leg, it)));
            hidden.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut start = 0.0;
            for (from, to) in hidden.into_iter().chain([(1.0, 1.0)]) {
                if from > start {
                    pieces.push([start, from].map(|share| leg[0].lerp(leg[1], share)));
                }
                start = to.max(start);
            }
        }
        let mut head = Path::new();
        if let Some([from, tip]) = pieces.pop() {
            let way = (tip - from).normalize();
            let length = from.distance(tip).clamp(self.width * HEAD[1], self.width * HEAD[0]);
            // In a narrow gap the head keeps to the middle.
            let tip = tip + way * ((length - from.distance(tip)) / 2.0).max(0.0);
            let base = tip - way * length;
            let side = way.turn_90() * length * 0.46;
            head = polygon([base - side, tip, base + side]);
            pieces.extend((from.distance(tip) > length).then_some([from, base]));
        }
        let line = joined(pieces.into_iter().map(polyline));
        let page = context.theme.page;
        let color = context.theme.accent(accent);
        [
            Item::stroke(line.clone(), page, self.width * 1.8),
            Item::Shape(head.clone(), Paint::stroke(page, self.width * 0.8).filled(page)),
            Item::stroke(line, color, self.width),
            Item::fill(head, color),
        ]
    }

    /// For each leg, where it crosses its middle level grid line and its middle upright one.
    pub fn grid_crossings(&self) -> impl Iterator<Item = (Point, bool)> {
        self.legs.iter().flat_map(|&[from, to]| {
            [(from.y, to.y, true), (from.x, to.x, false)]
                .into_iter()
                .filter(|(a, b, _)| a != b)
                .map(move |(a, b, level)| {
                    let line = (((a + b) / 2.0 - 1.0) / CELL).round() * CELL;
                    (from.lerp(to, (line - a) / (b - a)), level)
                })
        })
    }
}

/// The shares of a segment between which it is inside a box.
fn crossing([from, to]: [Point; 2], bounds: Rect) -> Option<(f64, f64)> {
    let mut enters = 0.0_f64;
    let mut leaves = 1.0_f64;
    for (start, end, low, high) in
        [(from.x, to.x, bounds.x0, bounds.x1), (from.y, to.y, bounds.y0, bounds.y1)]
    {
        if start == end {
            if start <= low || start >= high {
                return None;
            }
            continue;
        }
        let [a, b] = [low, high].map(|edge| (edge - start) / (end - start));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    (enters < leaves).then_some((enters, leaves))
}
