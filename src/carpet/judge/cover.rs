//! Which cells of a rectangle are taken, and which are taken twice.

use crate::carpet::Cell;

/// The cells that snakes have claimed.
pub(super) struct Cover {
    height: u64,
    width: u64,
    /// A bit for each cell; empty when the rectangle is far too large for its snakes.
    bits: Vec<u64>,
    /// With bits, the cells claimed again; without, every claim.
    listed: Vec<(u32, u32)>,
}

impl Cover {
    /// Takes memory in proportion to `cells`, the snakes' total length, whatever the sides say.
    pub fn new((height, width): (i64, i64), cells: usize) -> Self {
        let height = height.max(0) as u64;
        let width = width.max(0) as u64;
        let words = height.saturating_mul(width).div_ceil(64);
        let words = if words <= cells as u64 + 64 { words as usize } else { 0 };
        Self { height, width, bits: vec![0; words], listed: Vec::new() }
    }

    #[inline]
    pub fn contains(&self, (row, column): Cell) -> bool {
        (row as u64).wrapping_sub(1) < self.height && (column as u64).wrapping_sub(1) < self.width
    }

    /// Takes a cell of the rectangle.
    #[inline]
    pub fn claim(&mut self, (row, column): Cell) {
        let index = (row as u64 - 1).wrapping_mul(self.width).wrapping_add(column as u64 - 1);
        let bit = 1 << (index % 64);
        match self.bits.get_mut((index / 64) as usize) {
            Some(word) if *word & bit == 0 => *word |= bit,
            _ => self.listed.push((row as u32, column as u32)),
        }
    }

    /// The cells claimed more than once, in order.
    pub fn take_shared(&mut self) -> Vec<(u32, u32)> {
        let mut cells = std::mem::take(&mut self.listed);
        cells.sort_unstable();
        if self.bits.is_empty() {
            cells = cells.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0]).collect();
        }
        cells.dedup();
        cells
    }

    /// The number of free cells and the first few. A rectangle too large for bits reports none.
    pub fn holes(&self, most: usize) -> (usize, Vec<Cell>) {
        if self.bits.is_empty() {
            return (0, Vec::new());
        }
        let area = (self.height * self.width) as usize;
        let count = area - self.bits.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let free = (0..area).filter(|index| self.bits[index / 64] >> (index % 64) & 1 == 0);
        let width = self.width as i64;
        let cells = free.map(|index| (index as i64 / width + 1, index as i64 % width + 1));
        (count, cells.take(most.min(count)).collect())
    }
}
