//! The puzzle's rules, applied to snakes from anywhere. Nothing here knows a construction.

use super::cause::{Cause, FaultKind, WrittenCell};
use super::cover::Cover;
use super::verdict::{Fault, Findings};
use crate::carpet::model::{Carpet, Cell};

/// How many cells one fault lists.
pub(super) const MARKED_CELLS: usize = 1000;
pub(super) const NAMED_HOLES: usize = 4;

/// Where a snake's cells were written.
pub(super) trait Provenance {
    /// The line of a snake's cell, by its index from the head.
    fn line(&self, snake: usize, index: usize) -> Option<usize>;

    /// The cell as it was written.
    fn quote(&self, snake: usize, index: usize, cell: Cell) -> WrittenCell;
}

/// The provenance of a carpet that was never written down.
struct Built;

impl Provenance for Built {
    fn line(&self, _: usize, _: usize) -> Option<usize> {
        None
    }

    fn quote(&self, _: usize, _: usize, cell: Cell) -> WrittenCell {
        WrittenCell { cell, text: None }
    }
}

/// The total length of snakes 1 to `n`.
pub(super) fn cell_count(n: usize) -> usize {
    n.saturating_mul(n.saturating_add(1)) / 2
}

/// Whether a rectangle has exactly the room for snakes 1 to `n`.
pub(super) fn has_area(n: usize, (height, width): (i64, i64)) -> bool {
    height > 0 && width > 0 && height.checked_mul(width) == i64::try_from(cell_count(n)).ok()
}

/// The N whose snakes fill a rectangle.
pub(super) fn n_filling((height, width): (i64, i64)) -> Option<usize> {
    let n = n_within(usize::try_from(height.checked_mul(width)?).ok()?);
    has_area(n, (height, width)).then_some(n)
}

/// The largest N whose snakes fit in so many cells.
pub(super) fn n_within(cells: usize) -> usize {
    let n = cells.saturating_mul(2).isqrt();
    if cell_count(n) <= cells { n } else { n - 1 }
}

/// The faults of a built carpet, none of which has a line.
pub(crate) fn faults_of(carpet: &Carpet) -> Vec<Fault> {
    let n = carpet.n();
    let height = carpet.height() as i64;
    let width = carpet.width() as i64;
    let mut findings = Findings::default();
    if !has_area(n, (height, width)) {
        findings.note(None, wrong_area(n, &height, &width));
    }
    let mut rules = Rules::new((height, width), cell_count(n), &Built, &mut findings);
    rules.check_snakes(carpet.snakes().map(|snake| snake.cells()));
    rules.check_holes();
    findings.faults
}

pub(super) fn wrong_area(
    n: usize,
    height: &dyn std::fmt::Display,
    width: &dyn std::fmt::Display,
) -> Cause {
    Cause::Area { n, cells: cell_count(n), sides: [height.to_string(), width.to_string()] }
}

/// Checks one case's snakes against its rectangle.
pub(super) struct Rules<'a> {
    sides: (i64, i64),
    cover: Cover,
    provenance: &'a dyn Provenance,
    findings: &'a mut Findings,
}

impl<'a> Rules<'a> {
    pub fn new(
        sides: (i64, i64),
        cells: usize,
        provenance: &'a dyn Provenance,
        findings: &'a mut Findings,
    ) -> Self {
        Self { sides, cover: Cover::new(sides.0, sides.1, cells), provenance, findings }
    }

    /// Finds cells outside, jumps, wrong parities and overlaps. Snake 1 comes first.
    pub fn check_snakes<S>(&mut self, snakes: impl Iterator<Item = S> + Clone)
    where
        S: Iterator<Item = Cell> + Clone,
    {
        for (snake, cells) in (1..).zip(snakes.clone()) {
            self.check_snake(snake, cells);
        }
        let shared = self.cover.take_shared();
        if !shared.is_empty() {
            self.report_overlaps(&shared, snakes);
        }
    }

    /// Finds the cells that the snakes checked so far leave free.
    pub fn check_holes(&mut self) {
        let (count, holes) = self.cover.holes(MARKED_CELLS);
        if holes.is_empty() {
            return;
        }
        let first = holes.iter().take(NAMED_HOLES).copied().collect();
        let cause = || Cause::Uncovered { first, count };
        if let Some(fault) = self.findings.add(FaultKind::Uncovered, &[], cause) {
            fault.marking(holes);
        }
    }

    fn check_snake(&mut self, snake: usize, cells: impl Iterator<Item = Cell> + Clone) {
        let mut length = 0;
        let mut turns = 0;
        let mut outside = 0;
        let mut jumps = 0;
        let mut last = (0, 0);
        let mut heading = (0, 0);
        cells.clone().for_each(|cell| {
            if self.cover.contains(cell) {
                self.cover.claim(cell);
            } else {
                outside += 1;
            }
            let step = (cell.0 - last.0, cell.1 - last.1);
            jumps += usize::from(length >= 1 && !touch(last, cell));
            turns += usize::from(length >= 2 && step != heading);
            last = cell;
            heading = step;
            length += 1;
        });
        if outside > 0 {
            self.report_outside(snake, cells.clone(), outside);
        }
        // The turns of a broken, short or long snake mean nothing until that is mended.
        if jumps > 0 {
            self.report_jumps(snake, cells);
        } else if snake > 2 && length == snake && (turns == 0 || turns % 2 != snake % 2) {
            self.report_parity(snake, cells, turns);
        }
    }

    fn report_outside(&mut self, snake: usize, cells: impl Iterator<Item = Cell>, count: usize) {
        let mut outside = cells.enumerate().filter(|&(_, cell)| !self.cover.contains(cell));
        let Some((index, first)) = outside.next() else { return };
        let cause = || {
            let cell = self.provenance.quote(snake, index, first);
            Cause::Outside { snake, cell, more: count - 1, sides: self.sides }
        };
        if let Some(fault) = self.findings.add(FaultKind::Outside, &[snake], cause) {
            let marked = std::iter::once(first).chain(outside.map(|(_, cell)| cell));
            fault.on(self.provenance.line(snake, index)).marking(marked.take(MARKED_CELLS));
        }
    }

    fn report_jumps(&mut self, snake: usize, cells: impl Iterator<Item = Cell> + Clone) {
        let steps = cells.clone().zip(cells.skip(1)).enumerate();
        for (index, (from, to)) in steps.filter(|&(_, (from, to))| !touch(from, to)) {
            let cause = || {
                let from = self.provenance.quote(snake, index, from);
                let to = self.provenance.quote(snake, index + 1, to);
                Cause::Jump { snake, from, to }
            };
            if let Some(fault) = self.findings.add(FaultKind::Jump, &[snake], cause) {
                fault.on(self.provenance.line(snake, index + 1)).marking([from, to]);
            }
        }
    }

    fn report_parity(&mut self, snake: usize, cells: impl Iterator<Item = Cell>, turns: usize) {
        let cause = || Cause::Parity { snake, turns };
        let Some(fault) = self.findings.add(FaultKind::Parity, &[snake], cause) else { return };
        let cells: Vec<_> = cells.collect();
        let bends = cells.windows(3).filter(|three| {
            let middle = (2 * three[1].0, 2 * three[1].1);
            (three[0].0 + three[2].0, three[0].1 + three[2].1) != middle
        });
        let head = (turns == 0).then(|| cells[0]);
        fault.on(self.provenance.line(snake, 0)).marking(bends.map(|three| three[1]).chain(head));
    }

    /// Bits do not say who holds a cell, so this second pass finds the owners of the shared ones.
    fn report_overlaps<S>(&mut self, shared: &[(u32, u32)], snakes: impl Iterator<Item = S>)
    where
        S: Iterator<Item = Cell>,
    {
        let mut owners = vec![None; shared.len()];
        for (snake, cells) in (1..).zip(snakes) {
            for (index, cell) in cells.enumerate().filter(|&(_, cell)| self.cover.contains(cell)) {
                let Ok(slot) = shared.binary_search(&(cell.0 as u32, cell.1 as u32)) else {
                    continue;
                };
                let Some((owner, owner_index)) = owners[slot].replace((snake, index)) else {
                    continue;
                };
                let cause = || Cause::Overlap {
                    snakes: [owner, snake],
                    cell: self.provenance.quote(snake, index, cell),
                };
                if let Some(fault) = self.findings.add(FaultKind::Overlap, &[owner, snake], cause) {
                    fault.on(self.provenance.line(owner, owner_index));
                    fault.on(self.provenance.line(snake, index)).marking([cell]);
                }
            }
        }
    }
}

/// Whether two cells share an edge.
#[inline]
pub(super) fn touch(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0).saturating_add(a.1.abs_diff(b.1)) == 1
}
