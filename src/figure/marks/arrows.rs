//! Arrows that break around pieces and numbers.

use crate::carpet::Cell;
use crate::figure::geometry::{CELL, PageUnits, Window};
use crate::figure::panel::DrawContext;
use crate::scene::path::{joined, polygon, polyline};
use crate::scene::{Item, Paint, Point, Rect, Vec2};

const WIDTH: f64 = 6.0;
/// A head's usual and least length, in widths of the line.
const HEAD: [f64; 2] = [4.7, 2.4];

pub(super) struct Arrow {
    legs: Vec<[Point; 2]>,
    width: f64,
}

impl Arrow {
    pub fn new(stops: &[Cell], window: Window, context: &DrawContext<'_>) -> Self {
        let legs = stops
            .windows(2)
            .map(|pair| [pair[0], pair[1]].map(|cell| Point::from(window.centre(cell))));
        Self { legs: legs.collect(), width: WIDTH.max(context.scale.on_board(PageUnits(1.6))) }
    }

    /// The cells that it runs through or grazes.
    pub fn cells(&self, window: Window) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &[from, to] in &self.legs {
            let samples = (from.distance(to) / (CELL / 8.0)).ceil();
            for at in (0..=samples as usize).map(|sample| from.lerp(to, sample as f64 / samples)) {
                let cell = |offset: (f64, f64)| window.cell_at(at + Vec2::from(offset));
                cells
                    .extend([(-20.0, -20.0), (20.0, -20.0), (-20.0, 20.0), (20.0, 20.0)].map(cell));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether the line, or the head at the end of its last leg, would touch a box.
    pub fn touches(&self, bounds: Rect) -> bool {
        let head = self
            .legs
            .last()
            .map(|&[from, to]| [to - (to - from).normalize() * self.width * HEAD[0], to]);
        self.legs.iter().any(|&leg| crossing(leg, bounds.inflate(self.width, self.width)).is_some())
            || head.is_some_and(|head| {
                crossing(head, bounds.inflate(self.width * 2.6, self.width * 2.6)).is_some()
            })
    }

    /// The halo, and what stands on it.
    pub fn draw(
        &self,
        obstacles: &[Rect],
        accent: usize,
        context: &DrawContext<'_>,
    ) -> [[Item; 2]; 2] {
        let pieces = |&leg: &[Point; 2]| {
            let mut hidden: Vec<_> =
                obstacles.iter().filter_map(|&bounds| crossing(leg, bounds)).collect();
            hidden.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut start = 0.0;
            let mut pieces = Vec::new();
            for (from, to) in hidden.into_iter().chain([(1.0, 1.0)]) {
                pieces.extend(
                    (from > start).then(|| [start, from].map(|share| leg[0].lerp(leg[1], share))),
                );
                start = to.max(start);
            }
            pieces
        };
        let mut pieces: Vec<_> = self.legs.iter().flat_map(pieces).collect();
        let mut head = Vec::new();
        if let Some([from, tip]) = pieces.pop() {
            let way = (tip - from).normalize();
            let length = from.distance(tip).clamp(self.width * HEAD[1], self.width * HEAD[0]);
            // In a narrow gap the head keeps to the middle.
            let tip = tip + way * ((length - from.distance(tip)) / 2.0).max(0.0);
            let base = tip - way * length;
            let side = Vec2::new(-way.y, way.x) * length * 0.46;
            head = vec![base - side, tip, base + side];
            pieces.extend((from.distance(tip) > length).then_some([from, base]));
        }
        let line = joined(pieces.into_iter().map(polyline));
        let head = joined((!head.is_empty()).then(|| polygon(head)));
        let page = context.theme.page;
        let color = context.theme.accent(accent);
        [
            [
                Item::stroke(line.clone(), page, self.width * 1.8),
                Item::Shape(head.clone(), Paint::stroke(page, self.width * 0.8).filled(page)),
            ],
            [Item::stroke(line, color, self.width), Item::fill(head, color)],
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
