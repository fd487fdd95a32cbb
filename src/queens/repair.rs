//! Local search for any valid placement: swap two queens' columns until no faults are left.

use super::Square;
use super::open::{OpenSquares, lines, placement};
use crate::random::Random;

/// One swap in this many is kept although it adds a fault, to get out of local minima.
const UPHILL_ODDS: usize = 200;

/// Keeps one queen in each row and each column, so only diagonals and closed squares are at fault.
pub(super) struct Repair<'a> {
    open: &'a OpenSquares,
    /// The open columns of each row.
    choices: Vec<Vec<u16>>,
    column_of: Vec<usize>,
    row_of: Vec<usize>,
    /// The queens on each line.
    load: Vec<i32>,
    random: Random,
}

impl<'a> Repair<'a> {
    pub fn new(open: &'a OpenSquares) -> Self {
        let size = open.size();
        let mut repair = Self {
            open,
            choices: (0..size).map(|row| open.in_row(row).map(|c| c as u16).collect()).collect(),
            column_of: (0..size).collect(),
            row_of: vec![0; size],
            load: vec![0; 5 * size],
            random: Random::new(0),
        };
        repair.random.shuffle(&mut repair.column_of);
        for row in 0..size {
            repair.put(row, repair.column_of[row]);
        }
        repair
    }

    /// Tries about this many swaps, carrying on from the last call.
    pub fn run(&mut self, swaps: usize) -> Option<Vec<Square>> {
        let size = self.open.size();
        let mut tried = 0;
        while tried < swaps {
            let faulty: Vec<usize> = (0..size).filter(|&row| self.is_faulty(row)).collect();
            if faulty.is_empty() {
                let queens = placement(self.column_of.iter().copied());
                self.unsettle();
                return Some(queens);
            }
            // As many tries as rows, so that listing the faults is not the main cost.
            for _ in 0..size {
                let row = faulty[self.random.below(faulty.len())];
                if self.is_faulty(row) {
                    self.try_swap(row);
                }
            }
            tried += size;
        }
        None
    }

    /// Makes a few blind swaps, so that the next run ends elsewhere.
    fn unsettle(&mut self) {
        for _ in 0..8 {
            let row = self.random.below(self.open.size());
            if let Some(other) = self.partner(row) {
                self.swap(row, other);
            }
        }
    }

    fn try_swap(&mut self, row: usize) {
        let Some(other) = self.partner(row) else { return };
        let added = self.swap(row, other);
        if added > 1 || (added == 1 && self.random.below(UPHILL_ODDS) != 0) {
            self.swap(row, other);
        }
    }

    /// Another row, whose queen stands in a column that is open in this one.
    fn partner(&mut self, row: usize) -> Option<usize> {
        let choices = &self.choices[row];
        let &column = choices.get(self.random.below(choices.len()))?;
        Some(self.row_of[usize::from(column)]).filter(|&other| other != row)
    }

    /// Returns the change in the number of faults.
    fn swap(&mut self, a: usize, b: usize) -> i32 {
        let column_a = self.column_of[a];
        let column_b = self.column_of[b];
        let before = self.lift(a) + self.lift(b);
        self.put(a, column_b) + self.put(b, column_a) - before
    }

    /// Returns the faults that leave with the queen.
    fn lift(&mut self, row: usize) -> i32 {
        let column = self.column_of[row];
        self.diagonals(row, column).into_iter().for_each(|line| self.load[line] -= 1);
        self.faults_at(row, column, 0)
    }

    /// Returns the faults that come with the queen.
    fn put(&mut self, row: usize, column: usize) -> i32 {
        (self.column_of[row], self.row_of[column]) = (column, row);
        self.diagonals(row, column).into_iter().for_each(|line| self.load[line] += 1);
        self.faults_at(row, column, 1)
    }

    fn is_faulty(&self, row: usize) -> bool {
        self.faults_at(row, self.column_of[row], 1) > 0
    }

    /// `own` is 1 when the square's own queen is counted in the loads.
    fn faults_at(&self, row: usize, column: usize, own: i32) -> i32 {
        let [rising, falling] = self.diagonals(row, column).map(|line| self.load[line] - own);
        rising + falling + i32::from(!self.open.contains(row, column))
    }

    fn diagonals(&self, row: usize, column: usize) -> [usize; 2] {
        let [_, rising, falling] = lines(self.open.size(), row, column);
        [rising, falling]
    }
}
