//! What lies over a carpet of flat cells: the lines between snakes, or an arrow in each cell.

use std::sync::Arc;

use super::look::CarpetStyle;
use super::painter::{SnakeColor, SnakePainter, SnakePiece, toward};
use crate::carpet::{Cell, Step};
use crate::figure::geometry::{CELL, Region, Window};
use crate::figure::panel::{DrawContext, Occupant};
use crate::scene::path::{joined, polygon, polyline, rect, rounded, square};
use crate::scene::{Color, Item, Paint, Path, Placed, Point, Rect, Symbol, Transform};

/// The widths of the line between two snakes, inside a snake, and between two arrows.
const HEAVY_LINE: f64 = 5.0;
const LIGHT_LINE: f64 = 1.6;
const ARROW_GRID: f64 = 3.0;
/// How far an arrow reaches from the middle of its cell, and how far its barbs do from its tip.
const ARROW: f64 = 26.0;
const BARB: f64 = 18.0;
const ARROW_LINE: f64 = 7.0;
const STOP: f64 = 17.0;
/// Lines are drawn in paths of this many, so that a bitmap's band need not paint them all.
const LINES_A_PATH: usize = 256;

/// How far from its cell's middle all other lines keep clear of an arrow.
pub(super) const ARROW_ROOM: f64 = ARROW + 4.0;
pub(super) const ARROW_OCCUPANT: Occupant =
    Occupant::Piece { reach: ARROW_ROOM, free_corner: None };

#[derive(Clone, Copy, Default)]
struct FlatCell {
    /// Zero where no snake lies.
    snake: u16,
    onward: Option<Step>,
    is_tail: bool,
}

/// The snake on top in each cell of a window, and of the cells around it.
pub(super) struct FlatCells<'a> {
    painter: &'a SnakePainter,
    near: Window,
    cells: Vec<FlatCell>,
    /// By the snake's number.
    colors: Vec<SnakeColor>,
}

impl<'a> FlatCells<'a> {
    pub fn new(painter: &'a SnakePainter, n: usize) -> Self {
        let near = painter.window.grown();
        let cells = vec![FlatCell::default(); near.rows * near.columns];
        Self { painter, near, cells, colors: vec![SnakeColor::Grey; n + 1] }
    }

    /// `tail` is the last cell of the piece's whole snake.
    pub fn add(&mut self, piece: &SnakePiece<'_>, tail: Option<Cell>) {
        self.colors[piece.number] = piece.color;
        for (cell, _, onward) in piece.links() {
            if let Some(at) = self.near.index(cell) {
                let is_tail = onward.is_none() && tail.is_none_or(|tail| tail == cell);
                self.cells[at] = FlatCell { snake: piece.number as u16, onward, is_tail };
            }
        }
    }

    /// Lets the track run on from a snake's tail.
    pub fn lead_on(&mut self, tail: Cell, step: Step) {
        if let Some(at) = self.near.index(tail) {
            self.cells[at] = FlatCell { onward: Some(step), is_tail: false, ..self.cells[at] };
        }
    }

    fn at(&self, cell: Cell) -> FlatCell {
        self.near.index(cell).map_or(FlatCell::default(), |at| self.cells[at])
    }

    fn color(&self, cell: FlatCell) -> Option<SnakeColor> {
        (cell.snake > 0).then(|| self.colors[usize::from(cell.snake)])
    }

    /// The lines and arrows of some cells of the window. `grid` is the rectangle that they are in.
    pub fn items(&self, part: Window, grid: Window, context: &DrawContext<'_>) -> Vec<Item> {
        let theme = context.theme;
        let is_drawn = |cell: Cell| self.at(cell).snake > 0;
        let owner = |cell: Cell| grid.contains(cell).then(|| self.at(cell).snake);
        let mut items = Vec::new();
        if self.painter.style == CarpetStyle::Arrows && !theme.is_grey() {
            let is_line = |one, other| is_drawn(one) && is_drawn(other);
            items.extend(self.lines(part, context.line(ARROW_GRID), theme.page, is_line));
            // Grey snakes have no colours to tell them apart.
            let is_grey = |cell| self.color(self.at(cell)) == Some(SnakeColor::Grey);
            let is_border =
                |one, other| is_grey(one) && is_grey(other) && owner(one) != owner(other);
            items.extend(self.lines(part, context.line(ARROW_GRID), theme.muted_ink, is_border));
        } else {
            let is_light = |one, other| is_drawn(one) && owner(one) == owner(other);
            // It is as faint as a line can be on both the darkest and the lightest snake.
            let faint = theme.muted_ink.mix(theme.page, 0.5);
            items.extend(self.lines(part, context.line(LIGHT_LINE), faint, is_light));
            let is_heavy = |one, other| {
                owner(one) != owner(other)
                    || !grid.contains(one) && is_drawn(one) != is_drawn(other)
            };
            let width = HEAVY_LINE.max(context.pixels(1.0));
            // Around empty cells, a dark line would be lost on a dark page.
            for (color, is_bare) in [(theme.ink, true), (theme.turn_edge, false)] {
                let is_line = |one, other| {
                    is_heavy(one, other) && (is_drawn(one) || is_drawn(other)) != is_bare
                };
                items.extend(self.lines(part, width, color, is_line));
            }
        }
        if self.painter.style == CarpetStyle::Arrows {
            items.extend(self.arrows(part, context));
        }
        items
    }

    /// The borders between the cells that pass a test. Those on the rim lie inside it.
    fn lines(
        &self,
        part: Window,
        width: f64,
        color: Color,
        is_line: impl Fn(Cell, Cell) -> bool,
    ) -> Vec<Item> {
        let bounds = self.painter.window.area(part);
        let half = width / 2.0;
        let mut bars = Vec::new();
        let mut add = |from: Point, to: Point| {
            let inner = bounds.inflate(-half, -half);
            let [from, to] = [from, to]
                .map(|at| (at.x.clamp(inner.x0, inner.x1), at.y.clamp(inner.y0, inner.y1)));
            bars.push(Rect::from_points(from, to).inflate(half, half));
        };
        let corner = |row: usize, column: usize| {
            Point::new(bounds.x0 + column as f64 * CELL, bounds.y0 + row as f64 * CELL)
        };
        let cell = |row: usize, column: usize| (part.top + row as i64, part.left + column as i64);
        let is_side = |step: Step, cell: Cell| is_line(cell, step.apply(cell));
        for row in 0..=part.rows {
            for (from, to) in runs(part.columns, |column| is_side(Step::Up, cell(row, column))) {
                add(corner(row, from), corner(row, to));
            }
        }
        for column in 0..=part.columns {
            for (from, to) in runs(part.rows, |row| is_side(Step::Left, cell(row, column))) {
                add(corner(from, column), corner(to, column));
            }
        }
        let path = |bars: &[Rect]| Item::fill(joined(bars.iter().copied().map(rect)), color);
        bars.chunks(LINES_A_PATH).map(path).collect()
    }

    fn arrows(&self, part: Window, context: &DrawContext<'_>) -> Vec<Item> {
        let arrows = Step::ALL.map(|step| Symbol::new(arrow(step)));
        let stop = Symbol::new(rounded(square(Point::ZERO, STOP), 4.0));
        let width = ARROW_LINE.max(context.pixels(1.0));
        let mut items = Vec::new();
        for row in part.top..=part.bottom() {
            let mut signs: Vec<(Paint, Vec<Placed>)> = Vec::new();
            for cell in (part.left..=part.right()).map(|column| (row, column)) {
                let flat = self.at(cell);
                let Some(ink) = self.color(flat).map(|color| self.painter.ink(color)) else {
                    continue;
                };
                let (symbol, paint) = match flat.onward {
                    Some(step) => (&arrows[step as usize], Paint::stroke(ink, width)),
                    None if flat.is_tail => (&stop, Paint::fill(ink)),
                    None => continue,
                };
                let (x, y) = self.painter.window.centre(cell);
                let placed = Placed { symbol: Arc::clone(symbol), x, y };
                match signs.iter_mut().find(|(known, _)| *known == paint) {
                    Some((_, set)) => set.push(placed),
                    None => signs.push((paint, vec![placed])),
                }
            }
            items.extend(signs.into_iter().map(|(paint, set)| Item::Symbols {
                set: set.into(),
                transform: Transform::IDENTITY,
                paint,
            }));
        }
        items
    }

    /// Among numbers, the track is an arrowhead on the border between every two of its cells.
    pub fn track(&self, context: &DrawContext<'_>) -> Vec<Item> {
        let window = self.painter.window;
        let head = |cell: Cell| {
            let flat = self.at(cell);
            let step = flat.onward.filter(|_| flat.snake.is_multiple_of(2))?;
            let base = toward(window.centre(cell).into(), step, CELL / 2.0 - 9.0);
            let side = Step::ALL[(step as usize + 1) % 4];
            let corners =
                [toward(base, side, -13.0), toward(base, step, 20.0), toward(base, side, 13.0)];
            window.contains(step.apply(cell)).then(|| polygon(corners))
        };
        let heads: Vec<Path> = window.cells().filter_map(head).collect();
        let paint = Paint::stroke(context.theme.turn_edge, context.line(2.5));
        let paint = paint.filled(context.theme.turn);
        heads.chunks(LINES_A_PATH).map(|heads| Item::Shape(joined(heads.to_vec()), paint)).collect()
    }

    /// A double line around the snake of a step.
    pub fn ring(&self, snake: usize, context: &DrawContext<'_>) -> Item {
        let window = self.painter.window;
        let is_its = |cell: &Cell| usize::from(self.at(*cell).snake) == snake;
        let region = Region::of_cells(self.near.cells().filter(is_its));
        let border = |corners: &Vec<Cell>| polygon(window.corners(corners));
        let path = joined(region.borders().iter().map(border));
        let theme = context.theme;
        let lines = [(theme.page, 22.0), (theme.ink, 12.0)];
        let line = |(color, width)| Item::Shape(path.clone(), Paint::sharp_stroke(color, width));
        window.clip(lines.map(line).into())
    }
}

/// An arrow around the origin, as a line.
fn arrow(step: Step) -> Path {
    let centre = Point::ZERO;
    let tip = toward(centre, step, ARROW);
    let side = Step::ALL[(step as usize + 1) % 4];
    let barb = |way: f64| toward(toward(tip, step, -BARB), side, way * BARB);
    joined([polyline([toward(centre, step, -ARROW), tip]), polyline([barb(-1.0), tip, barb(1.0)])])
}

/// The longest stretches below `count` that pass a test, each from its start to past its end.
fn runs(count: usize, holds: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for at in (0..count).filter(|&at| holds(at)) {
        match runs.last_mut() {
            Some((_, end)) if *end == at => *end += 1,
            _ => runs.push((at, at + 1)),
        }
    }
    runs
}
