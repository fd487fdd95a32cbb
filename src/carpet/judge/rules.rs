//! The puzzle's rules, applied to snakes from anywhere. Nothing here knows a construction.

use super::cause::{Cause, FaultKind, WrittenCell};
use super::cover::Cover;
use super::rows::{Stretch, touch};
use super::verdict::{Attempt, Findings, MARKED_CELLS};
use crate::carpet::area::{cell_count, has_area};
use crate::carpet::model::{Carpet, Cell};
use crate::input::shortened;

/// Where the snakes were written. By default, nowhere.
#[derive(Default)]
pub(super) struct Provenance<'a> {
    /// Their tokens, in the judge's format.
    pub snakes: &'a [Stretch<'a>],
    /// The line of them all, in any other.
    pub line: Option<usize>,
}

impl Provenance<'_> {
    /// The line of a snake's cell, by its index from the head.
    fn line(&self, snake: usize, index: usize) -> Option<usize> {
        let Some(stretch) = self.snakes.get(snake - 1) else { return self.line };
        stretch.tokens().nth(2 * index).map(|token| token.line)
    }

    /// The cell as it was written.
    fn quote(&self, snake: usize, index: usize, cell: Cell) -> WrittenCell {
        let saturated = [cell.0, cell.1].iter().any(|at| at.abs() >= i32::MAX.into());
        let written = || {
            let mut tokens = self.snakes.get(snake - 1)?.tokens().skip(2 * index);
            Some([tokens.next()?, tokens.next()?].map(|token| shortened(token.text)))
        };
        WrittenCell { cell, text: saturated.then(written).flatten() }
    }
}

/// Whether a carpet obeys every rule. With the right area and no other fault, it has no hole.
pub(crate) fn is_valid(carpet: &Carpet) -> bool {
    let n = carpet.n();
    let sides = (carpet.height() as i64, carpet.width() as i64);
    let mut findings = Findings::default();
    let cover = Cover::new(sides, cell_count(n));
    let mut rules =
        Rules { sides, cover, provenance: Provenance::default(), findings: &mut findings };
    rules.check_snakes(carpet.snakes().map(|snake| snake.cells()));
    has_area(n, sides) && findings.is_ok()
}

/// Adds the faults of an attempt's cells. Its holes count only if it `is_all_read`.
pub(super) fn check_attempt(
    attempt: &Attempt,
    is_all_read: bool,
    provenance: Provenance<'_>,
    findings: &mut Findings,
) {
    // Without a rectangle every cell would be outside, which says nothing new.
    if !attempt.has_rectangle() {
        return;
    }
    let sides = (attempt.height, attempt.width);
    let cover = Cover::new(sides, attempt.snakes.iter().map(Vec::len).sum());
    let mut rules = Rules { sides, cover, provenance, findings };
    rules.check_snakes(attempt.cells());
    let (count, holes) = rules.cover.holes(MARKED_CELLS);
    if is_all_read && count > 0 {
        findings.report(Cause::uncovered(&holes, count), &[], None, &holes);
    }
}

/// Checks one case's snakes against its rectangle.
struct Rules<'a> {
    sides: (i64, i64),
    cover: Cover,
    provenance: Provenance<'a>,
    findings: &'a mut Findings,
}

impl Rules<'_> {
    /// Finds cells outside, jumps, wrong parities and overlaps. Snake 1 comes first.
    fn check_snakes<S>(&mut self, snakes: impl Iterator<Item = S> + Clone)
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
