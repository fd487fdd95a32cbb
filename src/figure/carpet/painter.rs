//! The shapes of a carpet: its ground, and snakes with heads, bends and turn markers.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::look::{CarpetLook, CarpetStyle, SnakeLabels};
use super::pieces::{SnakeColor, SnakePiece, corner};
use crate::carpet::{Cell, Step};
use crate::figure::cache::{locked, remembered};
use crate::figure::geometry::{CELL, FinishedPx, Region, Window};
use crate::figure::panel::{DrawContext, diamond, symbols, tint_hatching};
use crate::figure::style::{Part, Theme};
use crate::figure::warning::Detail;
use crate::scene::path::{bend, circle, joined, polygon, polyline, rect, rounded, square};
use crate::scene::{Color, Item, Paint, Path, Placed, Point, Rect, Symbol};

pub(super) const SMALLEST_BODY_CELL: FinishedPx = FinishedPx(8.0);
const BODY: f64 = 60.0;
const HEAD: f64 = 43.0;
const BEND: f64 = 36.0;
/// Half the side of a square head, and a body that is nearly as wide: they hold large numbers.
const SQUARE_HEAD: f64 = 46.0;
const WIDE_BODY: f64 = 88.0;
const OUTLINE: f64 = 2.2;
/// How far the ring around the newest snake, and the gap inside it, reach past its body.
const RING: [f64; 2] = [12.0, 4.5];
const TRACK: f64 = 13.0;
const MARKER: f64 = 17.0;
/// A marker that leaves the middle of its bend to a number.
const RIM_MARKER: f64 = 14.0;
const MARKER_EDGE: f64 = 3.4;
/// How far the middle of a bend lies from its cell's centre, on each axis.
const BEND_INSET: f64 = 10.5;
/// Half the width of the lines between cells.
const GRID: f64 = 1.5;
/// Markers are defined in runs of this many, since the same runs recur all along a track.
const MARKER_RUN: usize = 24;
const MOST_MARKER_RUNS: usize = 4096;

/// Whether snakes are drawn with bodies, between which the ground shows.
pub(super) fn has_bodies(look: &CarpetLook, context: &DrawContext<'_>) -> bool {
    !look.is_flat() && context.finished_cell() >= SMALLEST_BODY_CELL.0
}

#[derive(Clone)]
pub(super) struct SnakePainter {
    pub theme: Theme,
    /// Its top left cell is at the origin.
    pub window: Window,
    pub style: CarpetStyle,
    /// The cells are large enough for more than their colour.
    pub has_detail: bool,
    /// Without bodies, snakes fill whole cells.
    pub bodies: bool,
    /// The empty cells are for a pupil to draw in.
    is_worksheet: bool,
    pub has_markers: bool,
    /// Those that the cells have room for.
    pub labels: SnakeLabels,
    /// Snakes whose heads are out of view get tags.
    pub has_tags: bool,
    /// Whatever has a number on it nearly fills its cell.
    pub swollen: bool,
    outline: f64,
    /// A finished pixel.
    pub pixel: f64,
    /// The thinnest line that prints.
    hairline: f64,
    marker_runs: Arc<Mutex<MarkerRuns>>,
}

/// Runs of markers by the bits of their offsets from the first.
type MarkerRuns = FxHashMap<Vec<[u64; 2]>, Arc<Symbol>>;

impl SnakePainter {
    pub fn new(
        context: &DrawContext<'_>,
        window: Window,
        look: &CarpetLook,
        labels: SnakeLabels,
    ) -> Self {
        let detail = if look.is_flat() { Detail::Lines } else { Detail::Bodies };
        let has_detail = context.shows(detail, SMALLEST_BODY_CELL);
        Self {
            theme: context.theme.clone(),
            window,
            style: look.style,
            has_detail,
            bodies: has_detail && !look.is_flat(),
            is_worksheet: look.only.is_some(),
            has_markers: !look.is_flat()
                && context.has(Part::Turns)
                && context.shows(Detail::TurnMarkers, FinishedPx(12.0)),
            labels,
            has_tags: false,
            swollen: false,
            outline: OUTLINE.max(context.pixels(0.7)),
            pixel: context.pixels(1.0),
            hairline: context.line(0.0),
            marker_runs: Arc::default(),
        }
    }

    pub fn at(&self, window: Window) -> Self {
        Self { window, ..self.clone() }
    }

    /// A line's width, widened until it prints.
    pub fn line(&self, width: f64) -> f64 {
        width.max(self.hairline)
    }

    /// Flat snakes have lines or arrows on them.
    pub fn has_lines(&self) -> bool {
        self.has_detail && !self.bodies
    }

    /// Markers then stand on the outer rim of their bends.
    pub fn numbers_every_cell(&self) -> bool {
        self.labels == SnakeLabels::Cells || self.style != CarpetStyle::Snakes
    }

    /// Among greys, a snake that steps back needs another shape.
    pub fn is_hollow(&self, color: SnakeColor) -> bool {
        color == SnakeColor::Grey && self.has_detail && self.theme.is_grey()
    }

    pub fn fill(&self, color: SnakeColor) -> Color {
        match color {
            SnakeColor::Snake { odd, tier, .. } => self.theme.snake(odd, tier),
            SnakeColor::Grey if self.is_hollow(color) => self.theme.page,
            SnakeColor::Grey => self.theme.grey_snake,
            SnakeColor::Track if self.style == CarpetStyle::Snakes => self.theme.even[1],
            SnakeColor::Track => self.theme.even[1].mix(self.theme.page, 0.75),
        }
    }

    pub fn edge(&self, color: SnakeColor) -> Option<Color> {
        match color {
            SnakeColor::Snake { odd: true, .. } => self.theme.odd_outline,
            SnakeColor::Snake { odd: false, .. } => self.theme.even_outline,
            _ => self.is_hollow(color).then(|| self.theme.muted_ink.mix(self.theme.page, 0.4)),
        }
    }

    /// A plate in a snake's colour, with an edge of this width.
    pub fn plate(&self, color: SnakeColor, edge: f64) -> Paint {
        let pen = Paint::stroke(self.edge(color).unwrap_or(self.theme.page), self.line(edge));
        pen.filled(self.fill(color))
    }

    /// The colour of a number on a snake.
    pub fn ink(&self, color: SnakeColor) -> Color {
        match color {
            SnakeColor::Grey => self.theme.legible(self.theme.weight, self.fill(color)),
            _ => self.theme.text_on(self.fill(color)),
        }
    }

    /// The tiles of `area`, with rounded corners, these tints, and lines between the cells.
    pub fn ground(&self, area: Window, tints: &[(Arc<Region>, usize)]) -> Vec<Item> {
        let bounds = self.window.area(area);
        let tile = if self.is_worksheet { self.theme.page } else { self.theme.tile };
        if !self.has_detail {
            return vec![Item::fill(rect(bounds), self.theme.tile)];
        }
        let radius = if self.bodies { 10.0 } else { 0.0 };
        let between = |start: f64, count: usize| (1..count).map(move |i| start + i as f64 * CELL);
        let half = GRID.max(self.hairline / 2.0);
        let down =
            between(bounds.x0, area.columns).map(|x| [x - half, bounds.y0, x + half, bounds.y1]);
        let across =
            between(bounds.y0, area.rows).map(|y| [bounds.x0, y - half, bounds.x1, y + half]);
        let lines = down.chain(across).map(|[x0, y0, x1, y1]| rect(Rect { x0, y0, x1, y1 }));
        let mut items = vec![Item::fill(rounded(bounds, radius), tile)];
        for (region, accent) in tints {
            items.push(Item::fill(region.area(self.window), self.theme.tint(*accent)));
            if self.theme.is_grey() {
                let centres = region.cells().map(|cell| self.window.centre(cell));
                items.push(tint_hatching(centres, *accent, &self.theme, self.hairline));
            }
        }
        if self.theme.is_grey() || self.is_worksheet {
            // A printer loses the pale tiles, and white lines on them with it.
            let color = self.theme.muted_ink.mix(self.theme.page, 0.58);
            let border = rounded(bounds.inflate(-half, -half), (radius - half).max(0.0));
            items.push(Item::fill(joined(lines), color));
            items.push(Item::stroke(border, color, 2.0 * half));
        } else {
            items.push(Item::fill(joined(lines), self.theme.page));
        }
        items
    }

    pub fn dominoes(&self, halves: impl Iterator<Item = (Cell, Step)>) -> Item {
        // Over flat snakes they keep clear of the lines between those.
        let reach = if self.bodies { 45.0 } else { 41.0 };
        let domino = |(cell, step): (Cell, Step)| {
            let [first, second] =
                [cell, step.apply(cell)].map(|half| square(self.window.centre(half), reach));
            rounded(first.union(second), 14.0)
        };
        let paint = if self.bodies {
            Paint::stroke(self.theme.muted_ink, self.line(3.2)).filled(self.theme.page)
        } else {
            Paint::stroke(self.theme.turn_edge, self.line(2.6))
        };
        Item::Shape(joined(halves.map(domino)), paint)
    }

    pub fn piece(&self, piece: &SnakePiece<'_>, emit: &mut dyn FnMut(Item)) {
        self.without_markers(piece, emit);
        if self.marks_turns_of(piece) {
            let marker = |(cell, back, on)| Some(self.marker_at(cell, corner(back, on)?));
            emit(self.markers(&Vec::from_iter(piece.links().filter_map(marker)), piece.color));
        }
    }

    pub fn marks_turns_of(&self, piece: &SnakePiece<'_>) -> bool {
        self.has_markers && self.bodies && piece.color != SnakeColor::Track
    }

    pub fn without_markers(&self, piece: &SnakePiece<'_>, emit: &mut dyn FnMut(Item)) {
        let Some(&first) = piece.cells.first() else { return };
        emit(if piece.color == SnakeColor::Track {
            Item::Comment("track", None)
        } else {
            Item::Comment("snake", Some(piece.number))
        });
        let start = self.window.centre(first);
        let fill = self.fill(piece.color);
        if !self.bodies {
            return emit(match piece.cells.len() {
                1 => Item::fill(rect(square(start, CELL / 2.0)), fill),
                _ => Item::Shape(self.spine(piece, 0.0), Paint::sharp_stroke(fill, CELL)),
            });
        }
        if piece.color == SnakeColor::Track {
            return self.track(piece, emit);
        }
        self.body(piece, emit);
    }

    fn has_wide_bodies(&self) -> bool {
        self.swollen && self.numbers_every_cell()
    }

    /// A snake's body and head, in layers from the outermost ring to the fill.
    fn body(&self, piece: &SnakePiece<'_>, emit: &mut dyn FnMut(Item)) {
        let start = self.window.centre(piece.cells[0]);
        let width = if self.has_wide_bodies() { WIDE_BODY } else { BODY };
        let bend = if self.has_wide_bodies() { 0.0 } else { BEND };
        let spine: Option<Arc<[Placed]>> = (piece.cells.len() > 1).then(|| {
            [Placed { symbol: Symbol::new(self.spine(piece, bend)), x: 0.0, y: 0.0 }].into()
        });

        // Each layer has a colour, and lies so far inside the snake's edge.
        let mut layers = Vec::new();
        let mut head = if self.swollen { SQUARE_HEAD } else { HEAD };
        if matches!(piece.color, SnakeColor::Snake { newest: true, .. }) {
            if self.swollen {
                layers.push((self.theme.ink, -RING[0] / 2.0));
            } else {
                layers.extend([(self.theme.ink, -RING[0]), (self.theme.page, -RING[1])]);
            }
            // A ringed head shrinks, to stay in its cell.
            head = CELL / 2.0 + layers[0].1;
        }
        let fill = self.fill(piece.color);
        match self.edge(piece.color) {
            Some(edge) => layers.extend([(edge, 0.0), (fill, self.outline)]),
            None => layers.push((fill, 0.0)),
        }

        for (color, inset) in layers {
            if let Some(set) = spine.clone() {
                emit(symbols(set, Paint::stroke(color, width - 2.0 * inset)));
            }
            if piece.headed && self.swollen {
                emit(Item::fill(rounded(square(start, head - inset), 22.0 - inset), color));
            } else if piece.headed || spine.is_none() {
                let radius = if piece.headed { head } else { width / 2.0 };
                emit(Item::fill(circle(start, radius - inset), color));
            }
        }
    }

    /// The middle of the bend in a cell.
    pub fn bend_at(&self, cell: Cell, arms: [Step; 2]) -> Point {
        let is_square = self.has_wide_bodies() || !self.bodies;
        self.inside_bend(cell, arms, if is_square { 0.0 } else { BEND_INSET })
    }

    pub fn marker_at(&self, cell: Cell, arms: [Step; 2]) -> Point {
        if !self.numbers_every_cell() {
            return self.bend_at(cell, arms);
        }
        self.inside_bend(cell, arms, if self.swollen { -35.0 } else { -19.0 })
    }

    /// The point that lies so far from a cell's centre toward the inside of its bend, on each axis.
    fn inside_bend(&self, cell: Cell, arms: [Step; 2], distance: f64) -> Point {
        let centre = self.window.centre(cell).into();
        arms.into_iter().fold(centre, |at, arm| toward(at, arm, distance))
    }

    pub fn markers(&self, bends: &[Point], color: SnakeColor) -> Item {
        let reach = if self.numbers_every_cell() { RIM_MARKER } else { MARKER };
        let run = |run: &[Point]| {
            let offsets = || run.iter().map(|&at| (at - run[0]).to_point());
            // On a winding carpet few runs recur, and the cache would only grow.
            if locked(&self.marker_runs).len() > MOST_MARKER_RUNS {
                locked(&self.marker_runs).clear();
            }
            let key = offsets().map(|at| [at.x.to_bits(), at.y.to_bits()]).collect();
            let diamonds = |_: &_| Symbol::new(joined(offsets().map(|at| diamond(at, reach))));
            let symbol = remembered(&self.marker_runs, key, diamonds);
            Placed { symbol, x: run[0].x, y: run[0].y }
        };
        let edge =
            if color == SnakeColor::Grey { self.theme.muted_ink } else { self.theme.turn_edge };
        let paint = Paint::stroke(edge, self.line(MARKER_EDGE)).filled(self.theme.turn);
        symbols(bends.chunks(MARKER_RUN).map(run).collect(), paint)
    }

    /// The centre line, with bends of this radius.
    fn spine(&self, piece: &SnakePiece<'_>, radius: f64) -> Path {
        let mut path = Path::new();
        for (cell, back, on) in piece.links() {
            let centre = Point::from(self.window.centre(cell));
            match corner(back, on) {
                _ if back.is_none() => path.move_to(centre),
                Some([back, on]) if radius > 0.0 => {
                    let [from, to] = [back, on].map(|arm| toward(centre, arm, radius));
                    bend(&mut path, from, centre, to);
                }
                _ if back.map(Step::reversed) != on => path.line_to(centre),
                _ => {}
            }
        }
        path
    }

    /// A bar across the track, between two cells.
    pub fn cut(&self, from: Cell, step: Step) -> [Item; 2] {
        let middle = toward(self.window.centre(from).into(), step, CELL / 2.0);
        let bar = || polyline([-27.0, 27.0].map(|reach| toward(middle, sideways(step), reach)));
        [Item::stroke(bar(), self.theme.page, 37.0), Item::stroke(bar(), self.theme.ink, 8.0)]
    }

    /// The square in which the track ends.
    pub fn track_end(&self, cell: Cell) -> Item {
        let end = rounded(square(self.window.centre(cell), 18.0), 4.0);
        Item::fill(end, self.fill(SnakeColor::Track))
    }

    /// A thin line from a dot, with an arrowhead between every two cells.
    fn track(&self, piece: &SnakePiece<'_>, emit: &mut dyn FnMut(Item)) {
        let color = self.fill(SnakeColor::Track);
        emit(Item::stroke(self.spine(piece, BEND), color, TRACK));
        let arrow = |(cell, _, on): (Cell, _, Option<Step>)| {
            let base = toward(self.window.centre(cell).into(), on?, 38.0);
            Some(arrowhead(base, on?, 17.0, 30.0))
        };
        let start = piece.headed.then(|| circle(self.window.centre(piece.cells[0]), 19.0));
        emit(Item::fill(joined(piece.links().filter_map(arrow).chain(start)), color));
    }
}

/// A step at a right angle to this one.
pub(super) fn sideways(step: Step) -> Step {
    Step::ALL[(step as usize + 1) % 4]
}

/// A triangle that points from the middle of its base along a step.
pub(super) fn arrowhead(base: Point, step: Step, half_width: f64, length: f64) -> Path {
    let corner = |reach| toward(base, sideways(step), reach);
    polygon([corner(-half_width), toward(base, step, length), corner(half_width)])
}

pub(super) fn toward(from: Point, step: Step, distance: f64) -> Point {
    let (down, right) = step.offset();
    Point::new(from.x + right as f64 * distance, from.y + down as f64 * distance)
}
