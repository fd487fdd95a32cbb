//! A mark's places as cells of one panel.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::mark::{Mark, MarkKind, Shape, Side, Spot};
use crate::carpet::{Cell, Half};
use crate::error::Error;
use crate::figure::geometry::{Region, Window};
use crate::figure::panel::{Axes, Panel, Surface};
use crate::figure::style::ACCENTS;
use crate::input::{Origin, counted};
use crate::queens::{Direction, column_name};
use crate::words::{Phrase, PlaceName, Words};

#[derive(Clone)]
pub(crate) struct PanelMark {
    /// Its place among the figure's marks.
    pub index: usize,
    pub(super) kind: MarkKind,
    /// Its cells in view.
    pub(super) region: Arc<Region>,
    /// Where those cells lie: the panel's window, or that of a tree's node.
    pub(super) window: Window,
    /// The cells that an arrow runs through.
    pub(super) stops: Vec<Cell>,
    pub(super) side: Option<Side>,
    pub(super) text: Option<String>,
    pub(super) accent: usize,
    /// The first row and column, then the last, that a crop must keep for it.
    /// On an axis of which any part will do, the first comes after the last.
    pub needs: [i64; 4],
    /// Its snakes and halves, of each of which a crop must keep at least one cell.
    pub needs_part_of: Vec<Vec<Window>>,
    /// The mark in words, with any formula still marked as one.
    pub sentence: String,
}

impl PanelMark {
    /// Its cells in view, as runs along rows.
    pub fn runs(&self) -> impl Iterator<Item = Window> {
        self.region.runs()
    }

    /// Its accent from 1, unless it is in the plain ink.
    pub fn accent_number(&self) -> Option<usize> {
        (self.accent < ACCENTS).then_some(self.accent + 1)
    }
}

struct Resolver<'a> {
    panel: &'a dyn Panel,
    axes: Axes,
    words: &'a dyn Words,
    /// What turns a number from 1 into one as the author counts.
    shift: i64,
}

pub(super) fn resolve(
    mark: &Mark,
    (index, accent): (usize, usize),
    panel: &dyn Panel,
    words: &dyn Words,
) -> Result<PanelMark, Error> {
    let shift = -i64::from(mark.origin == Origin::Zero);
    let resolver = Resolver { panel, axes: axes_for(mark, panel)?, words, shift };
    if resolver.axes.window.is_empty() {
        return Err(Error::new("there is no grid to mark").with_hint("leave the mark out"));
    }
    let is_in_a_tree = panel.surface() == Surface::Tree;
    let mut blocks = Vec::new();
    let mut names = Vec::new();
    let mut stops = Vec::new();
    let window = resolver.axes.window;
    let mut needs = [window.bottom(), window.right(), window.top, window.left];
    let mut needs_part_of = Vec::new();
    for place in &mark.places {
        let (covered, name) = resolver.place(&place.0)?;
        match covered[..] {
            _ if mark.kind != MarkKind::Arrow => {}
            [only] if only.cell_count() == 1 => stops.push((only.top, only.left)),
            _ => {
                return Err(Error::new("an arrow runs through single cells")
                    .with_hint("name each cell, as in `2:3,2:6` or `head:6,tail:6`"));
            }
        }
        let kept = match place.0 {
            Shape::Diagonal(_, spot) => &[Window::of_cell(resolver.cell(spot)?)][..],
            Shape::Snake(_) | Shape::Half(_) => {
                needs_part_of.push(Region::of(covered.clone()).runs().collect());
                &[][..]
            }
            _ => &covered[..],
        };
        for part in kept {
            if !matches!(place.0, Shape::Columns(_)) {
                (needs[0], needs[2]) = (needs[0].min(part.top), needs[2].max(part.bottom()));
            }
            if !matches!(place.0, Shape::Rows(_)) {
                (needs[1], needs[3]) = (needs[1].min(part.left), needs[3].max(part.right()));
            }
        }
        blocks.extend(covered);
        names.push(match mark.node.filter(|_| is_in_a_tree) {
            Some(step) if place.0 == Shape::Whole => {
                words.say(Phrase::Place(PlaceName::Node(step)))
            }
            Some(step) => words.say(Phrase::Place(PlaceName::AtNode(&name, step))),
            None => name,
        });
    }
    stops.dedup();
    if blocks.is_empty() || (mark.kind == MarkKind::Arrow && stops.len() < 2) {
        let needed = if mark.kind == MarkKind::Arrow { "two different cells" } else { "a place" };
        return Err(Error::new(format!("the mark needs {needed}"))
            .with_hint("join places with commas, as in `2:3,2:6`"));
    }
    let sentence = words
        .say(Phrase::Mark { kind: mark.kind, places: &names, text: mark.text.as_deref() })
        .replace('\n', " ");
    // A tree's boards leave no room for a text in a square.
    let is_cramped = is_in_a_tree && mark.kind == MarkKind::Writing;
    Ok(PanelMark {
        needs,
        needs_part_of,
        index,
        kind: if is_cramped { MarkKind::Outline } else { mark.kind },
        region: Arc::new(Region::of(blocks)),
        window,
        stops,
        side: mark.side,
        text: mark.text.clone(),
        accent,
        sentence,
    })
}

/// The panel's axes, or in a tree those of the mark's node.
fn axes_for(mark: &Mark, panel: &dyn Panel) -> Result<Axes, Error> {
    if panel.surface() != Surface::Tree {
        return Ok(panel.axes());
    }
    let hint = "name a node by its step, as in `2/c3` for a square or `2/=text` for the node";
    let Some(step) = mark.node.filter(|_| mark.kind != MarkKind::Brace) else {
        return Err(Error::new("a tree has no cells of its own to mark").with_hint(hint));
    };
    panel.node(step).ok_or_else(|| {
        Error::new(format!("the tree has no node of step {step}"))
            .with_hint("the nodes count from 1, in the order in which the search reaches them")
    })
}

/// The panel's window, grown to hold those of a mark's places that lie on its grid.
pub(super) fn window_with(mark: &Mark, panel: &dyn Panel, mut window: Window) -> Window {
    let grid = panel.axes().grid;
    // Any part of a whole row or column will do, so one cell in line with the window stands for it.
    let row = window.within(grid).top;
    let column = window.within(grid).left;
    let snake = |number: usize| panel.snake(number).unwrap_or_default();
    for place in &mark.places {
        let cells = match &place.0 {
            Shape::Cell(spot) | Shape::Diagonal(_, spot) => vec![spot.on(grid)],
            Shape::Block(rows, columns) => {
                vec![(*rows.start(), *columns.start()), (*rows.end(), *columns.end())]
            }
            Shape::Rows(rows) => vec![(*rows.start(), column), (*rows.end(), column)],
            Shape::Columns(columns) => vec![(row, *columns.start()), (row, *columns.end())],
            Shape::Head(number) => snake(*number).first().copied().into_iter().collect(),
            Shape::Tail(number) => snake(*number).last().copied().into_iter().collect(),
            Shape::Half(_) | Shape::Whole => Vec::new(),
            Shape::Snake(number) => {
                let cells = snake(*number);
                if cells.iter().any(|&cell| window.contains(cell)) { Vec::new() } else { cells }
            }
        };
        window = cells.into_iter().filter(|&cell| grid.contains(cell)).fold(window, Window::with);
    }
    window
}

impl Spot {
    fn on(self, grid: Window) -> Cell {
        match self {
            Spot::At { row, column } => (row, column),
            Spot::Chess { column, rank } => (grid.bottom() + 1 - rank, column),
        }
    }
}

impl Resolver<'_> {
    /// The place's cells in view, and its name on the axes.
    fn place(&self, shape: &Shape) -> Result<(Vec<Window>, String), Error> {
        let Axes { window, names, .. } = self.axes;
        let say = |name| self.words.say(Phrase::Place(name));
        let all_rows = window.top..=window.bottom();
        let all_columns = window.left..=window.right();
        Ok(match shape {
            &Shape::Cell(spot) => {
                let cell = self.cell(spot)?;
                (vec![Window::of_cell(cell)], names.cell(cell))
            }
            Shape::Block(rows, columns) => {
                let typed = || format!("{}:{}", self.typed(rows), self.typed(columns));
                let block = self.block(rows, columns, typed)?;
                let corners = [(block.top, block.left), (block.bottom(), block.right())];
                (vec![block], say(PlaceName::Block(&corners.map(|cell| names.cell(cell)))))
            }
            Shape::Rows(rows) => {
                let block =
                    self.block(rows, &all_columns, || format!("row {}", self.typed(rows)))?;
                (vec![block], say(PlaceName::Rows(&names.row_span(block.top, block.bottom()))))
            }
            Shape::Columns(columns) => {
                let block =
                    self.block(&all_rows, columns, || format!("column {}", self.typed(columns)))?;
                let ends = [block.left, block.right()].map(|column| names.column(column));
                (vec![block], say(PlaceName::Columns(&ends)))
            }
            &Shape::Diagonal(direction, spot) => {
                let (row, column) = self.cell(spot)?;
                let slope = if direction == Direction::Falling { 1 } else { -1 };
                let cells = all_rows.map(|other| (other, column + slope * (other - row)));
                (self.shown(cells), say(PlaceName::Diagonal(direction, &names.cell((row, column)))))
            }
            Shape::Whole => self.place(&Shape::Block(all_rows, all_columns))?,
            &Shape::Half(half) => (self.half(half)?, say(PlaceName::Half(half))),
            &Shape::Snake(snake) => {
                (self.snake(snake, "snake", |cells| cells)?, say(PlaceName::Snake(snake)))
            }
            &Shape::Head(snake) => {
                let head = self.snake(snake, "the head of snake", |cells| &cells[..1])?;
                (head, say(PlaceName::Head(snake)))
            }
            &Shape::Tail(snake) => {
                let tail = self.snake(snake, "the tail of snake", |it| &it[it.len() - 1..])?;
                (tail, say(PlaceName::Tail(snake)))
            }
        })
    }

    fn shown(&self, cells: impl Iterator<Item = Cell>) -> Vec<Window> {
        cells.filter(|&cell| self.axes.window.contains(cell)).map(Window::of_cell).collect()
    }

    fn typed(&self, span: &RangeInclusive<i64>) -> String {
        let [first, last] = [span.start(), span.end()].map(|end| end.saturating_add(self.shift));
        if first == last { first.to_string() } else { format!("{first}..{last}") }
    }

    fn cell(&self, spot: Spot) -> Result<Cell, Error> {
        let Axes { grid, window, .. } = self.axes;
        let square = |column: i64, rank| format!("{}{rank}", column_name(column.max(1) as usize));
        match spot {
            _ if window.contains(spot.on(grid)) => Ok(spot.on(grid)),
            Spot::At { row, column } => {
                let [row, column] = [row, column].map(|line| line.saturating_add(self.shift));
                Err(self.outside(&format!("{row}:{column}")))
            }
            Spot::Chess { column, rank } => {
                let first = square(window.left, grid.bottom() + 1 - window.bottom());
                let last = square(window.right(), grid.bottom() + 1 - window.top);
                let hint = format!("the squares run from {first} to {last}");
                Err(self.outside(&square(column, rank)).with_hint(hint))
            }
        }
    }

    fn block(
        &self,
        rows: &RangeInclusive<i64>,
        columns: &RangeInclusive<i64>,
        typed: impl Fn() -> String,
    ) -> Result<Window, Error> {
        let corners = [(*rows.start(), *columns.start()), (*rows.end(), *columns.end())];
        let is_shown = corners.iter().all(|&cell| self.axes.window.contains(cell));
        if !is_shown || rows.is_empty() || columns.is_empty() {
            return Err(self.outside(&typed()));
        }
        Ok(Window::spanning(rows.clone(), columns.clone()))
    }

    fn snake(
        &self,
        snake: usize,
        what: &str,
        part: fn(&[Cell]) -> &[Cell],
    ) -> Result<Vec<Window>, Error> {
        let cells = self.panel.snake(snake).map_err(|count| match count {
            0 => Error::new("there are no snakes here")
                .with_hint("name a square, as in `d5` or `2:3`"),
            _ => Error::new(format!("there is no snake {snake} among {}", counted(count, "snake")))
                .with_hint(format!("the snakes run from 1 to {count}")),
        })?;
        if cells.is_empty() {
            return Err(Error::new(format!("snake {snake} is not drawn"))
                .with_hint("mark one that is, or name cells, as in `2:3`"));
        }
        let shown = self.shown(part(&cells).iter().copied());
        if shown.is_empty() { Err(self.outside(&format!("{what} {snake}"))) } else { Ok(shown) }
    }

    fn half(&self, half: Half) -> Result<Vec<Window>, Error> {
        let window = self.axes.window;
        let mut blocks = Vec::from_iter(self.panel.half(half));
        if blocks.is_empty() {
            if self.panel.snake(1).is_err() {
                return self.snake(1, "snake", |cells| cells);
            }
            let numbers = (1..).filter(|&snake| Half::of_snake(snake) == half);
            for cells in numbers.map_while(|snake| self.panel.snake(snake).ok()) {
                let shown = cells.into_iter().filter(|&cell| window.contains(cell));
                blocks.extend(Region::of_cells(shown).runs());
            }
        }
        let shown = blocks.into_iter().map(|block| block.within(window));
        let shown: Vec<_> = shown.filter(|block| !block.is_empty()).collect();
        let name = if half == Half::Odd { "every odd snake" } else { "every even snake" };
        if shown.is_empty() { Err(self.outside(name)) } else { Ok(shown) }
    }

    fn outside(&self, place: &str) -> Error {
        let Axes { grid, window, .. } = self.axes;
        let what = if window == grid {
            format!("off the {} × {} grid", grid.rows, grid.columns)
        } else {
            "outside the part that is shown".into()
        };
        let [top, bottom, left, right] = [window.top, window.bottom(), window.left, window.right()]
            .map(|line| line + self.shift);
        Error::new(format!("{place} is {what}")).with_hint(format!(
            "rows run from {top} to {bottom}, and columns from {left} to {right}"
        ))
    }
}
