//! A carpet as heads and steps: one byte a cell, so the largest fits in 50 MB.

use crate::error::{Error, ErrorKind, Limit};

/// The largest N that a carpet may have.
pub const MAX_N: usize = 10_000;

/// A cell as (row, column), from (1, 1) at the top left. A wrong answer's cells can lie anywhere.
pub type Cell = (i64, i64);

/// The cells of a path between two that share neither a row nor a column. The path may be broken.
pub(crate) fn turn_cells<T: Copy + PartialEq>(path: &[(T, T)]) -> impl Iterator<Item = (T, T)> {
    let is_turn = |three: &&[(T, T)]| three[0].0 != three[2].0 && three[0].1 != three[2].1;
    path.windows(3).filter(is_turn).map(|three| three[1])
}

/// The snakes of one parity. In a classic carpet, each fills a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    /// The snakes of odd length: the square on the left.
    Odd,
    /// The snakes of even length: the rest.
    Even,
}

impl Half {
    pub(crate) fn of_snake(length: usize) -> Self {
        if length % 2 == 1 { Self::Odd } else { Self::Even }
    }
}

/// A move to a cell that shares an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Up,
    Right,
    Down,
    Left,
}

impl Step {
    pub const ALL: [Step; 4] = [Step::Up, Step::Right, Step::Down, Step::Left];

    /// The change in (row, column).
    pub fn offset(self) -> Cell {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    pub fn apply(self, (row, column): Cell) -> Cell {
        let (down, right) = self.offset();
        (row + down, column + right)
    }

    pub fn reversed(self) -> Step {
        Step::ALL[(self as usize + 2) % 4]
    }

    /// The step from one cell to another, if they share an edge.
    pub fn between(from: Cell, to: Cell) -> Option<Step> {
        match (to.0.checked_sub(from.0)?, to.1.checked_sub(from.1)?) {
            (-1, 0) => Some(Step::Up),
            (0, 1) => Some(Step::Right),
            (1, 0) => Some(Step::Down),
            (0, -1) => Some(Step::Left),
            _ => None,
        }
    }
}

/// A rectangle covered exactly by snakes of lengths 1 to N.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Carpet {
    height: usize,
    width: usize,
    heads: Vec<Cell>,
    /// All snakes' steps, four to a byte from the low bits up.
    steps: Vec<u8>,
}

impl Carpet {
    /// An empty carpet with room for `n` snakes, to be filled by `push` in order of length.
    pub(crate) fn with_capacity(n: usize, height: usize, width: usize) -> Self {
        let steps = Vec::with_capacity(steps_before(n).div_ceil(4));
        Self { height, width, heads: Vec::with_capacity(n), steps }
    }

    /// Adds the next longer snake.
    pub(crate) fn push(&mut self, head: Cell, steps: impl IntoIterator<Item = Step>) {
        let mut at = steps_before(self.n());
        self.heads.push(head);
        self.steps.resize(steps_before(self.n()).div_ceil(4), 0);
        for step in steps {
            self.steps[at / 4] |= (step as u8) << (at % 4 * 2);
            at += 1;
        }
        debug_assert_eq!(at, steps_before(self.n()));
    }

    /// The number of snakes, which is also the longest one's length.
    pub fn n(&self) -> usize {
        self.heads.len()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The snakes, shortest first.
    pub fn snakes(&self) -> impl ExactSizeIterator<Item = Snake<'_>> + Clone {
        (0..self.n()).map(|index| self.snake_at(index))
    }

    pub(crate) fn snake(&self, length: usize) -> Option<Snake<'_>> {
        (1..=self.n()).contains(&length).then(|| self.snake_at(length - 1))
    }

    fn snake_at(&self, index: usize) -> Snake<'_> {
        let start = steps_before(index);
        Snake {
            head: self.heads[index],
            packed: &self.steps[start / 4..(start + index).div_ceil(4)],
            skipped: start % 4,
            length: index + 1,
        }
    }
}

/// The steps that the first so many snakes take together.
fn steps_before(snakes: usize) -> usize {
    snakes * snakes.saturating_sub(1) / 2
}

/// One snake of a [`Carpet`].
#[derive(Clone, Copy, Debug)]
pub struct Snake<'a> {
    head: Cell,
    packed: &'a [u8],
    /// The steps in its first byte that belong to the snake before.
    skipped: usize,
    length: usize,
}

impl<'a> Snake<'a> {
    /// The number of cells, which is also the snake's number.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The cells from head to tail.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        let body = self.steps().scan(self.head, |cell, step| {
            *cell = step.apply(*cell);
            Some(*cell)
        });
        std::iter::once(self.head).chain(body)
    }

    /// How often the snake changes direction.
    pub fn turns(&self) -> usize {
        let mut before = None;
        self.steps().filter(|&step| before.replace(step).is_some_and(|it| it != step)).count()
    }

    fn steps(&self) -> impl Iterator<Item = Step> + Clone + use<'a> {
        let packed = self.packed;
        (self.skipped..self.skipped + self.length - 1)
            .map(move |at| Step::ALL[usize::from(packed[at / 4] >> (at % 4 * 2) & 3)])
    }
}

/// Refuses an N that no carpet may have.
pub(crate) fn check_n(n: usize) -> Result<(), Error> {
    if (1..=MAX_N).contains(&n) {
        return Ok(());
    }
    Err(Error::of(
        ErrorKind::Limit(Limit::Carpet),
        format!("N = {n} is outside the limit of 1 to {MAX_N}"),
    )
    .with_hint(format!("choose an N from 1 to {MAX_N}")))
}
