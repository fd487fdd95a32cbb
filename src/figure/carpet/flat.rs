//! What lies over a carpet of flat cells: the lines between snakes, or an arrow in each cell.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::SnakeGrid;
use super::laid::LaidSnakes;
use super::look::CarpetStyle;
use super::painter::{SnakePainter, arrowhead, sideways, toward};
use super::pieces::SnakeColor;
use crate::carpet::{Cell, Step};
use crate::figure::geometry::{CELL, Region, Window};
use crate::figure::panel::{Occupant, symbols};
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

/// What runs between two cells, in the order in which it is drawn.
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

impl Border {
    const ALL: [Self; 5] = [Self::Light, Self::Gap, Self::Muted, Self::Rim, Self::Heavy];

    /// Its colour and width.
    fn pen(self, painter: &SnakePainter) -> (Color, f64) {
        let theme = &painter.theme;
        match self {
            // It is as faint as a line can be on both the darkest and the lightest snake.
            Self::Light => (theme.muted_ink.mix(theme.page, 0.5), painter.line(LIGHT_LINE)),
            Self::Gap => (theme.page, painter.line(ARROW_GRID)),
            Self::Muted => (theme.muted_ink, painter.line(ARROW_GRID)),
            Self::Rim => (theme.ink, HEAVY_LINE.max(painter.pixel)),
            Self::Heavy => (theme.turn_edge, HEAVY_LINE.max(painter.pixel)),
        }
    }
}

pub(super) struct FlatCells<'a> {
    painter: &'a SnakePainter,
    /// The rectangle that the snakes should fill.
    grid: Window,
    /// In the painter's window, and in the cells around it.
    snakes: SnakeGrid,
    /// The last cell of each snake, where those may also break off elsewhere. Snake 1 first.
    tails: Vec<Option<Cell>>,
    has_gaps: bool,
}

impl<'a> FlatCells<'a> {
    pub fn new(
        painter: &'a SnakePainter,
        grid: Window,
        snakes: SnakeGrid,
        tails: Vec<Option<Cell>>,
    ) -> Self {
        // A printer would lose white lines between pale cells.
        let has_gaps = painter.style == CarpetStyle::Arrows && !painter.theme.is_grey();
        Self { painter, grid, snakes, tails, has_gaps }
    }

    pub fn of_carpet(painter: &'a SnakePainter, grid: Window, laid: &LaidSnakes) -> Self {
        Self::new(painter, grid, laid.grid(painter.window.grown()), Vec::new())
    }

    /// What runs between a cell and the one above it or on its left.
    fn border(&self, cell: Cell, step: Step) -> Option<Border> {
        let other = step.apply(cell);
        let [here, there] = [self.snakes.at(cell), self.snakes.at(other)];
        let drawn = usize::from(here.snake > 0) + usize::from(there.snake > 0);
        if self.has_gaps {
            let are_grey =
                || [here, there].map(|at| self.snakes.color(at)) == [SnakeColor::Grey; 2];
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
    pub fn items(&self) -> Vec<Item> {
        self.items_of(self.painter.window, self.painter.window)
    }

    fn items_of(&self, lined: Window, with_arrows: Window) -> Vec<Item> {
        let mut items = self.lines(lined);
        if self.painter.style == CarpetStyle::Arrows {
            items.extend(self.arrows(with_arrows));
        }
        items
    }

    /// Cuts each kind of tile into those that differ in the lines and the arrow on them.
    pub fn over_tiles(&self, below: Tiles) -> Tiles {
        let window = self.painter.window;
        let near = self.snakes.window;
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
            let onward = self.snakes.cells[at].onward.map(|step| step as u8);
            let sign = onward.filter(|_| self.painter.style == CarpetStyle::Arrows);
            let key = (*kind, lines, is_on_rim, sign);
            if let Some((_, same)) = last.filter(|(last_key, _)| *last_key == key) {
                *kind = same;
                continue;
            }
            *kind = *known.entry(key).or_insert_with(|| {
                let own = Window::of_cell(cell);
                let over = self.items_of(own.grown().within(window), own);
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
    fn lines(&self, part: Window) -> Vec<Item> {
        let bounds = self.painter.window.area(part);
        let corner = |row: usize, column: usize| {
            Point::new(bounds.x0 + column as f64 * CELL, bounds.y0 + row as f64 * CELL)
        };
        let cell = |row: usize, column: usize| (part.top + row as i64, part.left + column as i64);
        let mut lines = Vec::new();
        for row in 0..=part.rows {
            for (border, from, to) in runs(part.columns, |at| self.border(cell(row, at), Step::Up))
            {
                lines.push((border, [corner(row, from), corner(row, to)]));
            }
        }
        for column in 0..=part.columns {
            for (border, from, to) in
                runs(part.rows, |at| self.border(cell(at, column), Step::Left))
            {
                lines.push((border, [corner(from, column), corner(to, column)]));
            }
        }
        let mut items = Vec::new();
        for border in Border::ALL {
            let (color, width) = border.pen(self.painter);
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

    fn arrows(&self, part: Window) -> Vec<Item> {
        let width = ARROW_LINE.max(self.painter.pixel);
        let arrows = Step::ALL.map(|step| Symbol::new(arrow(step)));
        let stop = Symbol::new(rounded(square(Point::ZERO, STOP), 4.0));
        let mut items = Vec::new();
        for row in part.top..=part.bottom() {
            let mut signs: Vec<(Paint, Vec<Placed>)> = Vec::new();
            for cell in (part.left..=part.right()).map(|column| (row, column)) {
                let flat = self.snakes.at(cell);
                let Some(index) = usize::from(flat.snake).checked_sub(1) else { continue };
                let ink = self.painter.ink(self.snakes.color(flat));
                let is_tail = self.tails.get(index).is_none_or(|&tail| tail == Some(cell));
                let (symbol, paint) = match flat.onward {
                    Some(step) => (&arrows[step as usize], Paint::stroke(ink, width)),
                    None if is_tail => (&stop, Paint::fill(ink)),
                    None => continue,
                };
                let (x, y) = self.painter.window.centre(cell);
                let placed = Placed { symbol: Arc::clone(symbol), x, y };
                match signs.iter_mut().find(|(known, _)| *known == paint) {
                    Some((_, set)) => set.push(placed),
                    None => signs.push((paint, vec![placed])),
                }
            }
            items.extend(signs.into_iter().map(|(paint, set)| symbols(set.into(), paint)));
        }
        items
    }

    /// Among numbers, the track is an arrowhead on the border between every two of its cells.
    pub fn track(&self) -> Vec<Item> {
        let window = self.painter.window;
        let head = |cell: Cell| {
            let flat = self.snakes.at(cell);
            let step = flat.onward.filter(|_| flat.snake.is_multiple_of(2))?;
            let base = toward(window.centre(cell).into(), step, CELL / 2.0 - 9.0);
            window.contains(step.apply(cell)).then(|| arrowhead(base, step, 13.0, 20.0))
        };
        let heads: Vec<Path> = window.cells().filter_map(head).collect();
        let theme = &self.painter.theme;
        let paint = Paint::stroke(theme.turn_edge, self.painter.line(2.5)).filled(theme.turn);
        heads.chunks(LINES_A_PATH).map(|heads| Item::Shape(joined(heads.to_vec()), paint)).collect()
    }

    /// A double line around the snake of a step.
    pub fn ring(&self, snake: usize) -> Item {
        let window = self.painter.window;
        let is_its = |cell: &Cell| usize::from(self.snakes.at(*cell).snake) == snake;
        let region = Region::of_cells(self.snakes.window.cells().filter(is_its));
        let border = |corners: &Vec<Cell>| polygon(window.corners(corners));
        let path = joined(region.borders().iter().map(border));
        let theme = &self.painter.theme;
        let lines = [(theme.page, 22.0), (theme.ink, 12.0)];
        let line = |(color, width)| Item::Shape(path.clone(), Paint::sharp_stroke(color, width));
        window.clip(lines.map(line).into())
    }
}

/// An arrow around the origin, as a line.
fn arrow(step: Step) -> Path {
    let centre = Point::ZERO;
    let tip = toward(centre, step, ARROW);
    let barb = |way: f64| toward(toward(tip, step, -BARB), sideways(step), way * BARB);
    joined([polyline([toward(centre, step, -ARROW), tip]), polyline([barb(-1.0), tip, barb(1.0)])])
}

/// The longest stretches below `count` with one border, each from its start to past its end.
fn runs(count: usize, border_at: impl Fn(usize) -> Option<Border>) -> Vec<(Border, usize, usize)> {
    let mut runs: Vec<(Border, usize, usize)> = Vec::new();
    for at in 0..count {
        let Some(border) = border_at(at) else { continue };
        match runs.last_mut() {
            Some((same, _, end)) if *same == border && *end == at => *end += 1,
            _ => runs.push((border, at, at + 1)),
        }
    }
    runs
}
