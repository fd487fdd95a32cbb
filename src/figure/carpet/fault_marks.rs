//! The red marks on a wrong answer.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::attempt::WrongSnakes;
use super::painter::SnakePainter;
use super::pieces::{SnakeColor, corner};
use crate::carpet::{Cell, Fault, FaultKind, Step};
use crate::figure::geometry::{CELL, Window};
use crate::figure::panel::{DrawContext, haloed, hatching};
use crate::figure::typeset::TextStyle;
use crate::scene::path::{bend, circle, joined, polyline, rect, square};
use crate::scene::{Color, Item, Path, Point, Rect};

const FRAME: f64 = 46.0;
const DISC: f64 = 36.0;
const DOT: f64 = 3.525;
const DOT_PITCH: f64 = 13.0;
const DOT_HALO: f64 = 3.2;
/// The stroke of a fault that the list only counts.
const FAINT_STROKE: f64 = 3.0;

pub(super) struct FaultMarker<'a> {
    pub snakes: &'a WrongSnakes,
    pub grid: Window,
    pub painter: &'a SnakePainter,
    pub context: &'a DrawContext<'a>,
    /// The boxes of the numbers in each cell.
    pub numbers: FxHashMap<Cell, Rect>,
}

impl FaultMarker<'_> {
    /// The discs in cells that snakes share, with the snakes' numbers where they fit.
    pub fn discs(&self, numbered: bool) -> Vec<Item> {
        let discs = shared_cells(self.snakes).into_iter();
        discs.flat_map(|(cell, snakes)| self.split_disc(cell, snakes, numbered)).collect()
    }

    /// One fault's strokes. Those of a fault without a row of its own recede.
    pub fn mark(&self, fault: &Fault, listed: bool, items: &mut Vec<Item>) {
        let window = self.snakes.window;
        let theme = self.context.theme;
        let color = if listed { theme.fault } else { theme.fault.mix(theme.page, 0.4) };
        let cells: Vec<_> = fault.cells().iter().copied().filter(|&c| window.contains(c)).collect();
        let centres = || cells.iter().map(|&cell| Point::from(window.centre(cell)));
        let frames = || joined(centres().map(|centre| rect(square(centre, FRAME))));
        let strokes = match (fault.kind(), fault.cells()) {
            _ if cells.is_empty() => return,
            (FaultKind::Jump, &[from, to]) => return items.extend(self.jump(from, to, color)),
            (FaultKind::Uncovered, _) => {
                let lines = joined(centres().map(|centre| hatching(centre, FRAME - 6.0, 16.0, 1)));
                items.push(Item::stroke(lines, color, self.context.line(1.8)));
                frames()
            }
            (FaultKind::Outside, _) => joined(cells.iter().map(|&cell| self.bracket(cell))),
            (FaultKind::Parity, _) => joined(self.rings(fault, &cells)),
            _ => frames(),
        };
        if listed {
            items.extend(haloed(strokes, self.context))
        } else {
            items.push(Item::stroke(strokes, color, FAINT_STROKE.max(self.context.pixels(0.8))))
        }
    }

    fn is_clear(&self, at: Point, radius: f64) -> bool {
        let number = self.numbers.get(&self.snakes.window.cell_at(at));
        number.is_none_or(|number| !number.overlaps(square(at, radius + DOT_HALO + 1.0)))
    }

    /// Dots from one cell toward another, which may lie any distance away. They skip numbers.
    fn jump(&self, from: Cell, to: Cell, color: Color) -> [Item; 2] {
        let window = self.snakes.window;
        let [start, end] = [from, to].map(|cell| Point::from(window.centre(cell)));
        let (seen, other) = if window.contains(to) { (end, start) } else { (start, end) };
        let length = (other - seen).hypot2().sqrt();
        // The dots stop short of the far cell's centre, where a head has its number.
        let reach = (length - 38.0).min((window.rows + window.columns) as f64 * CELL);
        let first = if window.contains(to) { 0 } else { 3 };
        let along = (first..=(reach / DOT_PITCH) as usize)
            .map(|i| (seen.lerp(other, i as f64 * DOT_PITCH / length.max(1.0)), DOT));
        let landing = window.contains(to).then_some((end, 8.0));
        let dots: Vec<_> =
            along.chain(landing).filter(|&(at, radius)| self.is_clear(at, radius)).collect();
        let drawn =
            |extra: f64| joined(dots.iter().map(|&(at, radius)| circle(at, radius + extra)));
        [Item::fill(drawn(DOT_HALO), self.context.theme.page), Item::fill(drawn(0.0), color)]
    }

    /// A frame that is open toward the carpet.
    fn bracket(&self, cell: Cell) -> Path {
        let bounds = square(self.snakes.window.centre(cell), FRAME);
        let open = Step::ALL.into_iter().find(|step| self.grid.contains(step.apply(cell)));
        let Some(open) = open else { return rect(bounds) };
        let Rect { x0, y0, x1, y1 } = bounds;
        let corners = [(x1, y0), (x1, y1), (x0, y1), (x0, y0)];
        polyline(corners.into_iter().cycle().skip(open as usize).take(4))
    }

    /// Rings around a snake's turns, or around its head when it has none.
    fn rings(&self, fault: &Fault, cells: &[Cell]) -> Vec<Path> {
        let snake = self.snakes.snakes().find(|(snake, _)| fault.snakes().contains(snake));
        let path: Vec<_> = snake.into_iter().flat_map(|(_, cells)| cells).collect();
        let ring = |&cell: &Cell| {
            let arms = |three: &[Cell]| {
                corner(Step::between(cell, three[0]), Step::between(cell, three[2]))
            };
            match path.windows(3).filter(|three| three[1] == cell).find_map(arms) {
                // Where a bend has a number, the ring goes around that.
                Some(arms) if !self.painter.numbers_every_cell() => {
                    circle(self.painter.bend_at(cell, arms), 27.0)
                }
                _ => circle(self.snakes.window.centre(cell), FRAME),
            }
        };
        cells.iter().map(ring).collect()
    }

    /// A disc with a half for each of two snakes.
    fn split_disc(&self, cell: Cell, snakes: &[usize], numbered: bool) -> Vec<Item> {
        let centre = Point::from(self.snakes.window.centre(cell));
        let mut items = Vec::new();
        let reach = DISC * std::f64::consts::FRAC_1_SQRT_2;
        for (&snake, side) in [snakes.first(), snakes.last()].into_iter().flatten().zip([-1.0, 1.0])
        {
            let color = self.snakes.colors.get(snake - 1).copied().unwrap_or(SnakeColor::Grey);
            let at = |x: f64, y: f64| {
                Point::new(centre.x + side * x * reach, centre.y + side * y * reach)
            };
            let mut half = polyline([at(1.0, -1.0)]);
            bend(&mut half, at(1.0, -1.0), at(2.0, 0.0), at(1.0, 1.0));
            bend(&mut half, at(1.0, 1.0), at(0.0, 2.0), at(-1.0, 1.0));
            half.close_path();
            items.push(Item::Shape(half, self.painter.plate(color, 2.0)));
            let number = snake.to_string();
            let size = 24_f64.min(30.0 / (number.len() as f64 * self.context.digit(true)));
            if numbered && size >= self.context.smallest_text() {
                let look = TextStyle::bold(size, self.painter.ink(color)).centred();
                items.push(self.context.text.set(&number, at(0.52, 0.52).into(), look));
            }
        }
        items
    }
}

/// The cells in view that snakes share, each with one pair of them.
pub(super) fn shared_cells(snakes: &WrongSnakes) -> IndexMap<Cell, &[usize]> {
    let overlaps =
        snakes.verdict.faults().iter().filter(|fault| fault.kind() == FaultKind::Overlap);
    let cells =
        overlaps.rev().flat_map(|fault| fault.cells().iter().map(|&cell| (cell, fault.snakes())));
    cells.filter(|(cell, _)| snakes.window.contains(*cell)).collect()
}
