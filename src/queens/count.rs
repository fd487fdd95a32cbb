//! Counting placements with bitboards, symmetry and threads.

use rayon::prelude::*;

use super::open::OpenSquares;
use super::symmetry::Symmetry;
use super::{Board, Square};
use crate::error::Error;

/// The longest side that is counted; each further row costs about seven times as much.
const MAX_SIZE: usize = 18;
/// The longest side whose placements are each looked at: a column then takes four bits.
pub(super) const MAX_VISITED_SIZE: usize = 16;
/// Below this side, starting threads takes longer than counting.
const PARALLEL_SIZE: usize = 13;
/// How many partial placements of one depth are extended together.
const BATCH: usize = 256;
/// The shares of [`Part`] are in twelfths, so that halves, thirds and quarters are whole.
const WHOLE: u64 = 12;

/// The number of placements that keep to the board's blocks and fixed queens.
///
/// # Errors
/// When the board is above 18 × 18.
///
/// ```
/// use kilim::queens::{Board, count};
///
/// let mut board = Board::plain(8)?;
/// assert_eq!(count(&board)?, 92);
/// board.fix((1, 1))?;
/// assert_eq!(count(&board)?, 4);
/// # Ok::<(), kilim::Error>(())
/// ```
pub fn count(board: &Board) -> Result<u64, Error> {
    let size = board.size();
    if size > MAX_SIZE {
        return Err(Error::new(format!(
            "counting a {size} × {size} board is beyond the limit of {MAX_SIZE} × {MAX_SIZE}"
        ))
        .with_hint(format!("count a board of at most {MAX_SIZE} rows")));
    }
    let census = Census::of(board);
    let twelfths: u64 = if size < PARALLEL_SIZE {
        census.parts.iter().map(Part::total).sum()
    } else {
        census.parts.par_iter().with_max_len(1).map(Part::total).sum()
    };
    Ok(twelfths / WHOLE)
}

/// A board's placements, less those that its symmetries give from the others.
pub(super) struct Census {
    size: usize,
    parts: Vec<Part>,
    pub symmetries: Vec<Symmetry>,
}

impl Census {
    pub fn of(board: &Board) -> Self {
        let size = board.size();
        let open = OpenSquares::of(board);
        let rows = (0..size).map(|row| open.in_row(row).map(|column| 1 << column).sum()).collect();
        let whole = Part { rows, share: WHOLE };
        let is_plain = !board.has_blocks() && board.fixed().is_empty();
        let (mut parts, symmetries) = if is_plain && size >= 4 {
            (whole.by_eight_symmetries(), Symmetry::ALL.map(|(symmetry, _)| symmetry).into())
        } else if whole.is_its_own_mirror_image() {
            (whole.by_mirror(), vec![Symmetry::IDENTITY, Symmetry::MIRROR])
        } else {
            (vec![whole], vec![Symmetry::IDENTITY])
        };
        // Threads need many small tasks.
        for row in (0..3).filter(|_| size >= PARALLEL_SIZE) {
            parts = parts.iter().flat_map(|part| part.split(row)).collect();
        }
        Self { size, parts, symmetries }
    }

    /// A table with an entry for each square, to which `add` adds each placement with its share.
    /// The board has at most [`MAX_VISITED_SIZE`] rows.
    pub fn gather<T: Copy + Send + Sync>(
        &self,
        empty: T,
        add: impl Fn(&mut [T], &[Square], u64) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Vec<T> {
        let size = self.size;
        let blank = || vec![empty; size * size];
        let with_part = |mut table: Vec<T>, part: &Part| {
            part.visit(|queens| add(&mut table, queens, part.share));
            table
        };
        if size < PARALLEL_SIZE {
            return self.parts.iter().fold(blank(), with_part);
        }
        let tables = self.parts.par_iter().with_max_len(1).fold(blank, with_part);
        tables.reduce(blank, |one, other| {
            one.into_iter().zip(other).map(|(a, b)| merge(a, b)).collect()
        })
    }

    /// How many placements some shares stand for, once each was taken under every symmetry.
    pub fn placements(&self, shares: u64) -> u64 {
        shares / (WHOLE * self.symmetries.len() as u64)
    }
}

/// A board whose placements each stand for several of the original's.
#[derive(Clone)]
struct Part {
    /// The open columns of each row, as bits.
    rows: Vec<u32>,
    /// How many each stands for, in twelfths.
    share: u64,
}

impl Part {
    fn close(&mut self, row: usize, column: usize) {
        self.rows[row] &= !(1 << column);
    }

    fn with_queen(&self, row: usize, column: usize) -> Self {
        let queen = 1 << column;
        let rows = self.rows.iter().enumerate().map(|(other, open)| match other.abs_diff(row) {
            0 => open & queen,
            distance => open & !(queen | queen << distance | queen >> distance),
        });
        Self { rows: rows.collect(), share: self.share }
    }

    /// One part for each open square of a row.
    fn split(&self, row: usize) -> Vec<Self> {
        let columns = (0..self.rows.len()).filter(|column| self.rows[row] >> column & 1 == 1);
        columns.map(|column| self.with_queen(row, column)).collect()
    }

    fn is_its_own_mirror_image(&self) -> bool {
        self.rows.iter().all(|&row| row == row.reverse_bits() >> (32 - self.rows.len()))
    }

    /// Halves the top row of such a board.
    fn by_mirror(self) -> Vec<Self> {
        let size = self.rows.len();
        let share = |column| if 2 * column + 1 == size { WHOLE } else { 2 * WHOLE };
        (0..size.div_ceil(2)).map(|c| Self { share: share(c), ..self.with_queen(0, c) }).collect()
    }

    /// Turns each placement of an empty board so that, of the queens on its four edges, the one
    /// nearest to a corner is on the left of the top row.
    fn by_eight_symmetries(self) -> Vec<Self> {
        let last = self.rows.len() - 1;
        let mut parts = Vec::new();
        // A corner queen leaves the transposition, which swaps the second row and column.
        for column in 2..=last {
            let mut part = self.with_queen(0, 0).with_queen(1, column);
            (2..column).for_each(|row| part.close(row, 1));
            parts.push(Self { share: 8 * WHOLE, ..part });
        }
        for gap in 1..last.div_ceil(2) {
            let mut base = self.with_queen(0, gap);
            for near in (0..gap).flat_map(|near| [near, last - near]) {
                base.close(near, 0);
                base.close(near, last);
                base.close(last, near);
            }
            // Other edge queens can be just as near, and each gives one more way to turn the board.
            let rivals = [(gap, last), (last - gap, 0), (last, last - gap)];
            for present in 0..8_u32 {
                let mut part = base.clone();
                for (bit, (row, column)) in rivals.into_iter().enumerate() {
                    match present >> bit & 1 {
                        0 => part.close(row, column),
                        _ => part = part.with_queen(row, column),
                    }
                }
                parts.push(Self { share: 8 * WHOLE / u64::from(1 + present.count_ones()), ..part });
            }
        }
        parts
    }

    /// The placements that this part stands for, in twelfths.
    fn total(&self) -> u64 {
        let mut found = 0;
        self.search(&mut |last: &[Partial<()>]| {
            found +=
                last.iter().map(|partial| u64::from(partial.untried.count_ones())).sum::<u64>();
        });
        self.share * found
    }

    /// Hands over each of its placements.
    fn visit(&self, mut visitor: impl FnMut(&[Square])) {
        let mut queens = vec![(0, 0); self.rows.len()];
        self.search(&mut |last: &[Partial<u64>]| {
            // The last row has only one column left.
            for partial in last.iter().filter(|partial| partial.untried != 0) {
                let mut columns = partial.trail.with(partial.untried);
                for (row, queen) in queens.iter_mut().enumerate().rev() {
                    *queen = (row + 1, (columns & 15) as usize + 1);
                    columns >>= 4;
                }
                visitor(&queens);
            }
        });
    }

    /// Hands over the partial placements that reach the last row.
    fn search<T: Trail>(&self, at_last_row: &mut impl FnMut(&[Partial<T>])) {
        if self.rows.contains(&0) {
            return;
        }
        let mut levels = Vec::from_iter(self.rows.iter().map(|_| Level::new()));
        levels[0].partials[0].untried = self.rows[0];
        levels[0].len = 1;
        complete(self.rows.len(), &self.rows, &mut levels, true, at_last_row);
    }
}

/// What a search remembers of the queens above. To count, it needs nothing.
trait Trail: Copy + Default {
    /// With the next row's queen, whose column is a bit.
    fn with(self, queen: u32) -> Self;
}

impl Trail for () {
    fn with(self, _: u32) {}
}

/// Four bits for each queen's column, the latest lowest.
impl Trail for u64 {
    fn with(self, queen: u32) -> Self {
        self << 4 | u64::from(queen.trailing_zeros())
    }
}

/// Queens on the rows above, as the columns that they attack in the current row.
#[derive(Clone, Copy, Default)]
struct Partial<T> {
    trail: T,
    down: u32,
    left: u32,
    right: u32,
    /// The free squares of the current row that are still to be tried.
    untried: u32,
}

/// The partial placements that wait at one row.
struct Level<T> {
    partials: [Partial<T>; 2 * BATCH],
    len: usize,
}

impl<T: Trail> Level<T> {
    fn new() -> Self {
        Self { partials: [Partial::default(); 2 * BATCH], len: 0 }
    }
}

/// Finds the completions of the first level's partials: of all when `drain` is set, and otherwise
/// until less than a batch is left.
///
/// Plain recursion spends its time on mispredicted branches. Here a whole batch takes one step,
/// and each result is written out, then kept or not by moving an index.
fn complete<T: Trail>(
    size: usize,
    rows: &[u32],
    levels: &mut [Level<T>],
    drain: bool,
    at_last_row: &mut impl FnMut(&[Partial<T>]),
) {
    let Some((level, deeper)) = levels.split_first_mut() else { return };
    if deeper.is_empty() {
        return at_last_row(&level.partials[..std::mem::take(&mut level.len)]);
    }
    let below = &rows[1..];
    // Columns that are closed from here down must have their queens by now.
    let due = !below.iter().fold(0, |all, row| all | row) & ((1 << size) - 1);
    while level.len >= if drain { 1 } else { BATCH } {
        let next = &mut deeper[0];
        let start = level.len.saturating_sub(BATCH);
        let mut kept = start;
        let mut added = next.len;
        for index in start..level.len {
            let parent = level.partials[index % (2 * BATCH)];
            let rest = parent.untried & (parent.untried - 1);
            let queen = parent.untried ^ rest;
            level.partials[kept % (2 * BATCH)] = Partial { untried: rest, ..parent };
            kept += usize::from(rest != 0);

            let down = parent.down | queen;
            let left = (parent.left | queen) >> 1;
            let right = (parent.right | queen) << 1;
            let untried = below[0] & !(down | left | right);
            let trail = parent.trail.with(queen);
            next.partials[added % (2 * BATCH)] = Partial { trail, down, left, right, untried };
            added += usize::from((untried != 0) & (down & due == due));
        }
        level.len = kept;
        next.len = added;
        if added >= BATCH {
            complete(size, below, deeper, false, at_last_row);
        }
    }
    if drain {
        complete(size, below, deeper, true, at_last_row);
    }
}
