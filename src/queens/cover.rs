//! A complete search that ignores weights, for boards of any size.
//!
//! Every row and every column needs one queen. The search counts the squares left in each, places
//! a queen wherever one is left, and turns back wherever none is.

use super::Square;
use super::open::{OpenSquares, placement};

/// Which square the search tries next.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// The first of the top empty row, so that placements come in lexicographic order.
    Lexicographic,
    /// One in the row or column with the fewest left, which keeps the tree small.
    TightestFirst,
}

/// The result of one step.
pub(super) enum Step {
    Searching,
    Found(Vec<Square>),
    Exhausted,
}

pub(super) struct Cover {
    size: usize,
    order: Order,
    /// By square, row by row. A queen's own square stays live.
    live: Vec<bool>,
    /// The live squares in each row, then in each column.
    counts: Vec<usize>,
    /// The squares removed so far, in order.
    removed: Vec<u32>,
    /// Each guessed square, with the length of `removed` before it.
    guesses: Vec<(usize, usize)>,
    /// Rows and columns that are down to one square or none, and not yet dealt with.
    tight: Vec<usize>,
    exhausted: bool,
}

impl Cover {
    pub fn new(open: &OpenSquares, order: Order) -> Self {
        let size = open.size();
        let mut live = vec![false; size * size];
        let mut counts = vec![0; 2 * size];
        for row in 0..size {
            for column in open.in_row(row) {
                live[row * size + column] = true;
                counts[row] += 1;
                counts[size + column] += 1;
            }
        }
        let tight = (0..2 * size).filter(|&line| counts[line] <= 1).collect();
        let removed = Vec::new();
        let guesses = Vec::new();
        Self { size, order, live, counts, removed, guesses, tight, exhausted: false }
    }

    /// Places the forced queens, then makes one guess or takes one back.
    pub fn step(&mut self) -> Step {
        if self.exhausted {
            return Step::Exhausted;
        }
        if !self.place_forced() {
            self.retreat();
            return Step::Searching;
        }
        if let Some(square) = self.next_guess() {
            self.guesses.push((square, self.removed.len()));
            self.place(square);
            return Step::Searching;
        }
        let squares = (0..self.size).filter_map(|row| self.first_live(row));
        let queens = placement(squares.map(|square| square % self.size));
        self.retreat();
        Step::Found(queens)
    }

    fn next_guess(&self) -> Option<usize> {
        let mut undecided = (0..2 * self.size).filter(|&line| self.counts[line] > 1);
        self.first_live(match self.order {
            Order::Lexicographic => undecided.next()?,
            Order::TightestFirst => undecided.min_by_key(|&line| self.counts[line])?,
        })
    }

    fn first_live(&self, line: usize) -> Option<usize> {
        let size = self.size;
        let (start, stride) = if line < size { (line * size, 1) } else { (line - size, size) };
        (0..size).map(|i| start + i * stride).find(|&square| self.live[square])
    }

    /// Returns false when a row or a column has no square left.
    fn place_forced(&mut self) -> bool {
        while let Some(line) = self.tight.pop() {
            let Some(square) = self.first_live(line) else { return false };
            self.place(square);
        }
        true
    }

    /// Removes every square that this one attacks.
    fn place(&mut self, square: usize) {
        let size = self.size;
        let row = square / size;
        let column = square % size;
        for other in (0..size).filter(|&other| other != column) {
            self.remove(row, other);
        }
        for other in (0..size).filter(|&other| other != row) {
            let distance = other.abs_diff(row);
            for attacked in [column.wrapping_sub(distance), column, column + distance] {
                if attacked < size {
                    self.remove(other, attacked);
                }
            }
        }
        // Its own row and column are now down to one square, but need no second visit.
        self.tight.retain(|&line| line != row && line != size + column);
    }

    fn remove(&mut self, row: usize, column: usize) {
        let square = row * self.size + column;
        if std::mem::take(&mut self.live[square]) {
            self.removed.push(square as u32);
            for line in [row, self.size + column] {
                self.counts[line] -= 1;
                if self.counts[line] <= 1 {
                    self.tight.push(line);
                }
            }
        }
    }

    /// Takes back the last guess and rules its square out.
    fn retreat(&mut self) {
        let Some((guess, mark)) = self.guesses.pop() else {
            self.exhausted = true;
            return;
        };
        for square in self.removed.drain(mark..).map(|square| square as usize) {
            self.live[square] = true;
            self.counts[square / self.size] += 1;
            self.counts[self.size + square % self.size] += 1;
        }
        self.tight.clear();
        self.remove(guess / self.size, guess % self.size);
    }
}

impl Iterator for Cover {
    type Item = Vec<Square>;

    fn next(&mut self) -> Option<Vec<Square>> {
        loop {
            match self.step() {
                Step::Searching => {}
                Step::Found(queens) => return Some(queens),
                Step::Exhausted => return None,
            }
        }
    }
}
