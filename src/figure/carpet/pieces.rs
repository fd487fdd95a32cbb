//! The stretches of snakes that show in a window, which pictures and text are both made from.

use crate::carpet::{Cell, Step};
use crate::figure::geometry::Window;

/// What a snake is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SnakeColor {
    Snake {
        odd: bool,
        tier: usize,
        newest: bool,
    },
    Grey,
    /// The thin line that even snakes are cut from.
    Track,
}

/// Consecutive cells of one snake, each sharing an edge with the next.
pub(super) struct SnakePiece<'a> {
    pub number: usize,
    pub cells: &'a [Cell],
    /// Whether the first cell is the snake's head.
    pub headed: bool,
    pub color: SnakeColor,
}

impl SnakePiece<'_> {
    /// Each cell with the steps to the cells before and after it.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Option<Step>, Option<Step>)> {
        let mut back = None;
        self.cells.iter().enumerate().map(move |(index, &cell)| {
            let on = self.cells.get(index + 1).and_then(|&next| Step::between(cell, next));
            (cell, std::mem::replace(&mut back, on.map(Step::reversed)), on)
        })
    }
}

/// Hands over the stretches of a snake that show in the window, with a cell to spare at each end.
pub(super) fn visible_pieces(
    (number, color): (usize, SnakeColor),
    cells: impl Iterator<Item = Cell>,
    window: Window,
    emit: &mut dyn FnMut(&SnakePiece<'_>),
) {
    let near = window.grown();
    let mut run = Vec::new();
    let mut headed = true;
    let mut flush = |run: &mut Vec<Cell>| {
        if !run.is_empty() {
            emit(&SnakePiece { number, cells: run, headed, color });
            run.clear();
        }
        headed = false;
    };
    for cell in cells {
        let visible = near.contains(cell);
        if !visible || run.last().is_some_and(|&last| Step::between(last, cell).is_none()) {
            flush(&mut run);
        }
        if visible {
            run.push(cell);
        }
    }
    flush(&mut run);
}

/// The two steps out of a cell, if they make a right angle.
pub(super) fn corner(back: Option<Step>, on: Option<Step>) -> Option<[Step; 2]> {
    let back = back?;
    let on = on?;
    (back != on && back != on.reversed()).then_some([back, on])
}
