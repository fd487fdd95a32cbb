//! A random path through every cell, made from any other in linear time.
//!
//! Where two links run side by side through a 2 × 2 block, they can be swapped for the other two.
//! Random swaps break the path into loops, and further swaps between different loops join them
//! again. Blocks of one chessboard colour share no link, so the swaps of a round are independent
//! and the joining always ends in one path.

use std::hint::select_unpredictable;

use crate::carpet::Step;
use crate::random::Random;

/// After this many rounds the eye finds no trace of the first path.
const ROUNDS: usize = 6;
const BATCH: usize = 1024;
const RIGHT: u8 = 1;
const DOWN: u8 = 2;

/// Both paths start in the top left cell.
pub(super) fn tangled(
    path: &[Step],
    height: usize,
    width: usize,
    random: &mut Random,
) -> Vec<Step> {
    let mut grid = Grid::of(path, height, width);
    let mut loops = Loops::default();
    let mut blocks = Vec::new();
    for round in 0..ROUNDS {
        grid.find_swappable(round % 2, &mut blocks);
        for batch in blocks.chunks(32) {
            let coins = random.bits();
            (0..).zip(batch).for_each(|(bit, &block)| grid.swap(block, (coins >> bit & 1) as u8));
        }
        loops.label(&grid);
        for &block in &blocks {
            let corner = block as usize;
            grid.swap(block, loops.join(corner, corner + width + 1).into());
        }
    }
    drop((loops, blocks));
    grid.trace(path.len())
}

/// Each cell's links to the right and down, row by row, after one empty row.
struct Grid {
    width: usize,
    links: Vec<u8>,
}

impl Grid {
    fn of(path: &[Step], height: usize, width: usize) -> Self {
        let mut grid = Self { width, links: vec![0; (height + 1) * width] };
        let mut cell = width;
        for &step in path {
            let next = grid.neighbour(cell, step);
            grid.links[cell.min(next)] |= [DOWN, RIGHT][step as usize % 2];
            cell = next;
        }
        grid
    }

    fn neighbour(&self, cell: usize, step: Step) -> usize {
        let width = self.width as isize;
        cell.wrapping_add_signed([-width, 1, width, -1][step as usize])
    }

    /// The top left cells of one colour's blocks that hold just two parallel links.
    fn find_swappable(&self, colour: usize, blocks: &mut Vec<u32>) {
        let width = self.width;
        blocks.clear();
        for row in 1..self.links.len() / width - 1 {
            let (upper, lower) = self.links[row * width..][..2 * width].split_at(width);
            let mut count = blocks.len();
            blocks.resize(count + width / 2 + 1, 0);
            // Each block is written, then kept or not, since a branch here would be a coin toss.
            for column in ((row + colour) % 2..width - 1).step_by(2) {
                let own = upper[column];
                let opposite = lower[column] & RIGHT | upper[column + 1] & DOWN;
                blocks[count] = (row * width + column) as u32;
                count += usize::from((own == opposite) & ((own == RIGHT) | (own == DOWN)));
            }
            blocks.truncate(count);
        }
    }

    /// Swaps a block's links if `times` is 1.
    fn swap(&mut self, block: u32, times: u8) {
        let corner = block as usize;
        self.links[corner] ^= (RIGHT | DOWN) * times;
        self.links[corner + 1] ^= DOWN * times;
        self.links[corner + self.width] ^= RIGHT * times;
    }

    fn trace(&self, length: usize) -> Vec<Step> {
        let mut cell = self.width;
        let mut behind = 0;
        let step = |_| {
            let own = self.links[cell];
            let above = self.links[cell - self.width];
            let left = self.links[cell - 1];
            // One bit for each step, in the order of `Step::ALL`.
            let ways = (above & DOWN) >> 1 | own << 1 | (left & RIGHT) << 3;
            let step = Step::ALL[(ways & !behind).trailing_zeros() as usize % 4];
            cell = self.neighbour(cell, step);
            behind = 1 << step.reversed() as u8;
            step
        };
        (0..length).map(step).collect()
    }
}

/// Which cells lie on one loop: a union-find over the stretches that a scan of the rows meets.
#[derive(Default)]
struct Loops {
    stretch_of: Vec<u32>,
    parents: Vec<u32>,
}

impl Loops {
    fn label(&mut self, Grid { width, links }: &Grid) {
        self.stretch_of.resize(links.len(), 0);
        self.parents.clear();
        // The cells that link a stretch from above with one from the left, a batch at a time.
        let mut meetings = [0; BATCH];
        let mut stretches = 0;
        let mut stretch = 0;
        for first in (*width..links.len()).step_by(BATCH) {
            let mut met = 0;
            for cell in first..links.len().min(first + BATCH) {
                let above = links[cell - width] & DOWN != 0;
                let left = links[cell - 1] & RIGHT != 0;
                stretches += u32::from(!above & !left);
                let inherited =
                    select_unpredictable(above, self.stretch_of[cell - width], stretches);
                stretch = select_unpredictable(left, stretch, inherited);
                self.stretch_of[cell] = stretch;
                meetings[met] = cell;
                met += usize::from(above & left);
            }
            self.parents.extend(self.parents.len() as u32..=stretches);
            meetings[..met].iter().for_each(|&cell| _ = self.join(cell, cell - width));
        }
    }

    /// Returns whether the two cells were on different loops.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|cell| self.root(self.stretch_of[cell]));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    fn root(&mut self, mut stretch: u32) -> u32 {
        loop {
            let parent = self.parents[stretch as usize];
            let grandparent = self.parents[parent as usize];
            self.parents[stretch as usize] = grandparent;
            if parent == grandparent {
                return parent;
            }
            stretch = grandparent;
        }
    }
}
