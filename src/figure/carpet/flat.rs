//! What lies over a carpet of flat cells: the lines between snakes, or an arrow in each cell.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::laid::LaidSnakes;
use super::look::CarpetStyle;
use super::painter::{SnakeColor, SnakePainter, SnakePiece, toward};
use crate::carpet::{Cell, Step};
use crate::figure::geometry::{CELL, Region, Window};
use crate::figure::panel::{DrawContext, Occupant};
use crate::scene::path::{joined, polygon, polyline, rect, rounded, square};
use crate::scene::{Color, Item, Paint, Path, Placed, Point, Rect, Symbol, Tiles, Transform};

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

/// What runs between two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Border {
    /// Inside a snake.
    Light,
    /// Between two arrows.
    Gap,
    /// Between two grey snakes of arrows, which have no colours to tell them apart.
    Muted,
    /// The rim of the grid around an empty cell.
    Rim,
    /// Around a snake.
    Heavy,
}

/// The colour and width of each kind of line, in the order in which they are drawn.
#[derive(Clone, Copy)]
pub(super) struct FlatPens {
    borders: [(Border, Color, f64); 5],
    arrow: f64,
}

impl FlatPens {
    pub fn new(context: &DrawContext<'_>) -> Self {
        let theme = context.theme;
        let heavy = HEAVY_LINE.max(context.pixels(1.0));
        // It is as faint as a line can be on both the darkest and the lightest snake.
        let faint = theme.muted_ink.mix(theme.page, 0.5);
        let borders = [
            (Border::Light, faint, context.line(LIGHT_LINE)),
            (Border::Gap, theme.page, context.line(ARROW_GRID)),
            (Border::Muted, theme.muted_ink, context.line(ARROW_GRID)),
            (Border::Rim, theme.ink, heavy),
            (Border::Heavy, theme.turn_edge, heavy),
        ];
        Self { borders, arrow: ARROW_LINE.max(context.pixels(1.0)) }
    }
}

/// The snake on top in each cell of a window, and of the cells around it.
pub(super) struct FlatCells<'a> {
    painter: &'a SnakePainter,
    /// The rectangle that the snakes should fill.
    grid: Window,
    near: Window,
    cells: Vec<FlatCell>,
    /// By the snake's number.
    colors: Vec<SnakeColor>,
    has_gaps: bool,
}

impl<'a> FlatCells<'a> {
    pub fn new(painter: &'a SnakePainter, grid: Window, n: usize) -> Self {
        let near = painter.window.grown();
        let cells = vec![FlatCell::default(); near.rows * near.columns];
        // A printer would lose white lines between pale cells.
        let has_gaps = painter.style == CarpetStyle::Arrows && !painter.theme.is_grey();
        Self { painter, grid, near, cells, colors: vec![SnakeColor::Grey; n + 1], has_gaps }
    }

    /// A valid carpet, with its track running on through the cuts.
    pub fn of_carpet(painter: &'a SnakePainter, grid: Window, laid: &LaidSnakes) -> Self {
        let mut flat = Self::new(painter, grid, laid.model.n());
        laid.separate_pieces(&mut |piece| flat.add(piece, None));
        for (tail, step) in laid.cuts() {
            if let Some(at) = flat.near.index(tail) {
                flat.cells[at] = FlatCell { onward: Some(step), is_tail: false, ..flat.cells[at] };
            }
        }
        flat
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

    fn at(&self, cell: Cell) -> FlatCell {
        self.near.index(cell).map_or(FlatCell::default(), |at| self.cells[at])
    }

    fn color(&self, cell: FlatCell) -> Option<SnakeColor> {
        (cell.snake > 0).then(|| self.colors[usize::from(cell.snake)])
    }

    /// What runs between a cell and the one above it or on its left.
    fn border(&self, cell: Cell, step: Step) -> Option<Border> {
        let other = step.apply(cell);
        let [here, there] = [self.at(cell), self.at(other)];
        let drawn = usize::from(here.snake > 0) + usize::from(there.snake > 0);
        if self.has_gaps {
            let are_grey = || [here, there].map(|at| self.color(at)) == [Some(SnakeColor::Grey); 2];
            let is_muted = here.snake != there.snake && are_grey();
            return (drawn == 2).then_some(if is_muted { Border::Muted } else { Border::Gap });
        }
        let is_rim = self.grid.contains(cell) != self.grid.contains(other);
        match drawn {
            0 => is_rim.then_some(Border::Rim),
            _ if is_rim || here.snake != there.snake => Some(Border::Heavy),
            _ => Some(Border::Light),
        }
    }

    /// The lines and arrows of the whole window.
    pub fn items(&self, pens: FlatPens) -> Vec<Item> {
        self.items_of(self.painter.window, self.painter.window, pens)
    }

    fn items_of(&self, lined: Window, with_arrows: Window, pens: FlatPens) -> Vec<Item> {
        let mut items = self.lines(lined, pens);
        if self.painter.style == CarpetStyle::Arrows {
            items.extend(self.arrows(with_arrows, pens.arrow));
        }
        items
    }

    /// Cuts each kind of tile into those that differ in the lines and the arrow on them.
    pub fn over_tiles(&self, below: Tiles, pens: FlatPens) -> Tiles {
        let window = self.painter.window;
        let near = self.near;
        let code = |cell, step| self.border(cell, step).map_or(0, |border| border as u8 + 1);
        let edges: Vec<_> =
            near.cells().map(|at| [code(at, Step::Up), code(at, Step::Left)]).collect();
        let mut kinds = Vec::new();
        let mut known = FxHashMap::default();
        let mut last = None;
        let mut cells = below.cells;
        for (cell, kind) in window.cells().zip(&mut cells) {
            // The lines that run around a cell, or end at its corners, all reach into it.
            let at = near.index(cell).unwrap_or(0);
            let level =
                [at, at + near.columns].map(|at| [at - 1, at, at + 1].map(|at| edges[at][0]));
            let upright = [at - near.columns, at, at + near.columns]
                .map(|at| [at, at + 1].map(|at| edges[at][1]));
            let lines = level.as_flattened().iter().chain(upright.as_flattened());
            let lines = lines.fold(0_u64, |key, &code| key << 3 | u64::from(code));
            let is_on_rim = [
                cell.0 == window.top,
                cell.0 == window.bottom(),
                cell.1 == window.left,
                cell.1 == window.right(),
            ];
            let FlatCell { onward, is_tail, .. } = self.cells[at];
            let sign = (self.painter.style == CarpetStyle::Arrows)
                .then(|| (onward.map(|step| step as u8), is_tail));
            let key = (*kind, lines, is_on_rim, sign);
            if let Some((_, same)) = last.filter(|(last_key, _)| *last_key == key) {
                *kind = same;
                continue;
            }
            *kind = *known.entry(key).or_insert_with(|| {
                let own = Window::spanning(cell.0..=cell.0, cell.1..=cell.1);
                let over = self.items_of(own.grown().within(window), own, pens);
                let corner = window.area(own);
                let mut items = below.kinds[usize::from(*kind)].clone();
                items.push(Item::group(Transform::shift(-corner.x0, -corner.y0), over));
                kinds.push(items);
                kinds.len() as u16 - 1
            });
            last = Some((key, *kind));
        }
        Tiles { kinds, cells }
    }

    /// The borders of some cells. Those on their rim lie inside it.
    fn lines(&self, part: Window, pens: FlatPens) -> Vec<Item> {
        let bounds = self.painter.window.area(part);
        let corner = |row: usize, column: usize| {
            Point::new(bounds.x0 + column as f64 * CELL, bounds.y0 + row as f64 * CELL)
        };
        let cell = |row: usize, column: usize| (part.top + row as i64, part.left + column as i64);
        let mut lines = Vec::new();
        for row in 0..=part.rows {
            let runs = runs(part.columns, |column| self.border(cell(row, column), Step::Up));
            lines.extend(
                runs.map(|(border, from, to)| (border, [corner(row, from), corner(row, to)])),
            );
        }
        for column in 0..=part.columns {
            let runs = runs(part.rows, |row| self.border(cell(row, column), Step::Left));
            lines.extend(
                runs.map(|(border, from, to)| (border, [corner(from, column), corner(to, column)])),
            );
        }
        let mut items = Vec::new();
        for (border, color, width) in pens.borders {
            let half = width / 2.0;
            let inner = bounds.inflate(-half, -half);
            let bar = |&(_, ends): &(Border, [Point; 2])| {
                let [from, to] =
                    ends.map(|at| (at.x.clamp(inner.x0, inner.x1), at.y.clamp(inner.y0, inner.y1)));
                Rect::from_points(from, to).inflate(half, half)
            };
            let bars: Vec<_> = lines.iter().filter(|line| line.0 == border).map(bar).collect();
            let path = |bars: &[Rect]| Item::fill(joined(bars.iter().copied().map(rect)), color);
            items.extend(bars.chunks(LINES_A_PATH).map(path));
        }
        items
    }

    fn arrows(&self, part: Window, width: f64) -> Vec<Item> {
        let arrows = Step::ALL.map(|step| Symbol::new(arrow(step)));
        let stop = Symbol::new(rounded(square(Point::ZERO, STOP), 4.0));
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

/// The longest stretches below `count` with one border, each from its start to past its end.
fn runs(
    count: usize,
    border_at: impl Fn(usize) -> Option<Border>,
) -> impl Iterator<Item = (Border, usize, usize)> {
    let mut runs: Vec<(Border, usize, usize)> = Vec::new();
    for at in 0..count {
        let Some(border) = border_at(at) else { continue };
        match runs.last_mut() {
            Some((same, _, end)) if *same == border && *end == at => *end += 1,
            _ => runs.push((border, at, at + 1)),
        }
    }
    runs.into_iter()
}
