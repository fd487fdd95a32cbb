//! A square board with optional weights, blocked squares and fixed queens.

use std::hash::{DefaultHasher, Hash, Hasher};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::by::By;
use crate::error::{Error, ErrorKind, Limit};

/// The longest side of a board with weights or blocks.
pub(crate) const MAX_SIZE: usize = 128;
/// The longest side of a board with neither.
pub(crate) const MAX_PLAIN_SIZE: usize = 1000;
/// The side of a board when a file does not show one.
pub(super) const CHESSBOARD: usize = 8;
/// The largest magnitude of a weight.
pub(crate) const MAX_WEIGHT: i64 = 1_000_000_000;

/// A square as (row, column), from (1, 1) at the top left.
pub type Square = (usize, usize);

/// An N × N board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    /// Row by row; empty without weights.
    weights: Vec<i64>,
    /// Row by row; empty without blocks.
    blocked: Vec<bool>,
    /// Sorted, without repeats.
    fixed: Vec<Square>,
}

impl Board {
    /// A board without weights.
    ///
    /// # Errors
    /// When `size` is 0 or above 1000.
    pub fn plain(size: usize) -> Result<Self, Error> {
        check_size(size, MAX_PLAIN_SIZE, "")?;
        Ok(Self { size, weights: Vec::new(), blocked: Vec::new(), fixed: Vec::new() })
    }

    /// A board with these rows of weights, top row first.
    ///
    /// # Errors
    /// When the rows are not square, number over 128, or hold a weight beyond ±10⁹.
    pub fn weighted(rows: &[impl AsRef<[i64]>]) -> Result<Self, Error> {
        let size = rows.len();
        check_size(size, MAX_SIZE, " with weights")?;
        let mut weights = Vec::with_capacity(size * size);
        for (number, row) in (1..).zip(rows.iter().map(AsRef::as_ref)) {
            if row.len() != size {
                return Err(Error::new(format!("row {number} has {} weights", row.len()))
                    .with_hint(format!("a board of {size} rows needs {size} weights in each")));
            }
            if let Some(weight) = row.iter().find(|w| !(-MAX_WEIGHT..=MAX_WEIGHT).contains(w)) {
                return Err(Error::new(format!("row {number} has the weight {weight}"))
                    .with_hint(format!("scale the weights to within ±{MAX_WEIGHT}")));
            }
            weights.extend_from_slice(row);
        }
        Ok(Self { weights, ..Self::plain(size)? })
    }

    /// A board of weights 1 to 99. A seed gives the same board in every release.
    ///
    /// # Errors
    /// When `size` is 0 or above 128.
    pub fn random(size: usize, seed: u64) -> Result<Self, Error> {
        check_size(size, MAX_SIZE, " with weights")?;
        // The stream and the mapping to 1..99 are part of the promise above.
        let mut generator = Pcg32::new(seed, 167);
        let weights = (0..size * size).map(|_| 1 + ((i64::from(generator.next_u32()) * 99) >> 32));
        Ok(Self { weights: weights.collect(), ..Self::plain(size)? })
    }

    /// Tells boards apart by all that decides whether they have a placement.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.size, &self.blocked, &self.fixed).hash(&mut hasher);
        hasher.finish()
    }

    /// Changes one square's weight.
    ///
    /// ```
    /// let mut board = kilim::queens::Board::random(8, 7)?;
    /// board.set_weight((1, 1), 1000)?;
    /// assert!(kilim::queens::Solver::new().solve(&board).queens().contains(&(1, 1)));
    /// # Ok::<(), kilim::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the board has no weights, the square is off it, or the weight is beyond ±10⁹.
    pub fn set_weight(&mut self, square: Square, weight: i64) -> Result<(), Error> {
        if !self.has_weights() {
            return Err(Error::of(ErrorKind::NeedsWeights, "the board has no weights to change")
                .with_hint("take a board that has them"));
        }
        self.check_square(square)?;
        if !(-MAX_WEIGHT..=MAX_WEIGHT).contains(&weight) {
            return Err(Error::new(format!("the weight {weight} is too large"))
                .with_hint(format!("keep the weights within ±{MAX_WEIGHT}")));
        }
        let index = self.index(square);
        self.weights[index] = weight;
        Ok(())
    }

    /// Keeps a square empty.
    ///
    /// # Errors
    /// When the square is off the board or holds a fixed queen, or the board is above 128 × 128.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        check_size(self.size, MAX_SIZE, " with blocked squares")?;
        self.check_square(square)?;
        if self.fixed.binary_search(&square).is_ok() {
            return Err(both_fixed_and_blocked(square));
        }
        let index = self.index(square);
        self.blocked.resize(self.size * self.size, false);
        self.blocked[index] = true;
        Ok(())
    }

    /// Requires a queen on a square. Fixed queens that attack each other leave no placement.
    ///
    /// # Errors
    /// When the square is off the board or blocked.
    pub fn fix(&mut self, square: Square) -> Result<(), Error> {
        self.check_square(square)?;
        if self.is_blocked(square) {
            return Err(both_fixed_and_blocked(square));
        }
        if let Err(position) = self.fixed.binary_search(&square) {
            self.fixed.insert(position, square);
        }
        Ok(())
    }

    /// The number of rows, of columns and of queens to place.
    pub fn size(&self) -> usize {
        self.size
    }

    /// A square's weight; `None` off the board or on a board without weights.
    pub fn weight(&self, square: Square) -> Option<i64> {
        self.contains(square).then(|| self.weights.get(self.index(square)).copied())?
    }

    /// Whether a square must stay empty.
    pub fn is_blocked(&self, square: Square) -> bool {
        self.contains(square) && self.blocked.get(self.index(square)) == Some(&true)
    }

    /// The queens that must stand, top row first.
    pub fn fixed(&self) -> &[Square] {
        &self.fixed
    }

    /// The sum of the weights under these queens; `None` on a board without weights.
    pub fn score(&self, queens: &[Square]) -> Option<i64> {
        self.has_weights().then(|| queens.iter().filter_map(|&queen| self.weight(queen)).sum())
    }

    /// Whether a square is blocked, or its row has a fixed queen elsewhere.
    pub(crate) fn forbids(&self, square: Square) -> bool {
        self.is_blocked(square)
            || self.fixed.iter().any(|&fixed| fixed.0 == square.0 && fixed != square)
    }

    /// The same board, turned so that the lines which a search fills are its rows.
    pub(crate) fn turned(&self, by: By) -> Self {
        let real = || self.squares().map(|square| self.index(by.square(square, self.size)));
        let weights = real().map_while(|at| self.weights.get(at).copied()).collect();
        let blocked = real().map_while(|at| self.blocked.get(at).copied()).collect();
        let mut fixed: Vec<_> =
            self.fixed.iter().map(|&queen| by.line_and_place(queen, self.size)).collect();
        fixed.sort_unstable();
        Self { size: self.size, weights, blocked, fixed }
    }

    pub(crate) fn without_fixed(&self) -> Self {
        Self { fixed: Vec::new(), ..self.clone() }
    }

    pub(crate) fn has_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    pub(crate) fn has_blocks(&self) -> bool {
        !self.blocked.is_empty()
    }

    /// Every square, row by row.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        (1..=size).flat_map(move |row| (1..=size).map(move |column| (row, column)))
    }

    pub(crate) fn check_square(&self, square: Square) -> Result<(), Error> {
        if self.contains(square) {
            return Ok(());
        }
        let (row, column) = square;
        let size = self.size;
        Err(Error::new(format!("row {row}, column {column} is off the {size} × {size} board"))
            .with_hint(format!("rows and columns run from 1 to {size}")))
    }

    fn contains(&self, (row, column): Square) -> bool {
        (1..=self.size).contains(&row) && (1..=self.size).contains(&column)
    }

    fn index(&self, (row, column): Square) -> usize {
        (row - 1) * self.size + column - 1
    }
}

fn check_size(size: usize, limit: usize, kind: &str) -> Result<(), Error> {
    if (1..=limit).contains(&size) {
        return Ok(());
    }
    Err(Error::of(
        ErrorKind::Limit(Limit::Board),
        format!("a {size} × {size} board{kind} is outside the limit of 1 to {limit} rows"),
    )
    .with_hint(format!("choose a size from 1 to {limit}")))
}

fn both_fixed_and_blocked((row, column): Square) -> Error {
    Error::new(format!("row {row}, column {column} is both fixed and blocked"))
        .with_hint("drop the square from one of the two")
}
