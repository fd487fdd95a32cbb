//! Judging grids of snake numbers.

use std::collections::BTreeMap;

use super::cause::Cause;
use super::infer::{n_by_area, starts_soundly};
use super::verdict::{Attempt, Findings, Verdict, VerdictList, narrow, widen};
use crate::carpet::area::{cell_count, is_carpet_area, n_within};
use crate::carpet::grid::{Budget, Grid, Order, Region, drawing_order, find_order, parse_grids};
use crate::carpet::model::{Cell, check_n};
use crate::error::Error;
use crate::input::Reading;
use crate::input::table::{TableLine, TableText};

/// The file's grids, unless it is more likely an answer in the judge's format, right or wrong.
pub(super) fn recognise(table: &TableText<'_>) -> Option<Vec<Grid>> {
    table.text().find(char::is_numeric)?;
    let mut grids = parse_grids(table)?;
    // Beside grids, a row of numbers that can be no carpet is a title or a note.
    if grids.iter().any(has_snake_counts) {
        grids.retain(|grid| grid.lines.len() > 1 || grid.is_announced || has_snake_counts(grid));
    }
    let start = table.source.tokens();
    // The judge reads tokens, so an answer may be wrapped into a rectangle.
    let is_wrapped = n_by_area(&start).is_some_and(|n| n > 1 && starts_soundly(&start, n));
    let is_grid = |grid: &&Grid| {
        let is_wide = grid.width > 2 && grid.lines.len() > 1;
        let is_whole = grid.flaw.is_none() && (grid.is_announced || !is_wrapped);
        is_wide && is_whole || has_snake_counts(grid)
    };
    let cells = |grid: &Grid| grid.numbers.len();
    let is_smallest_answer = |grid: &Grid| grid.width == 2 && grid.numbers == [1; 4];
    let likely: usize = grids.iter().filter(is_grid).map(cells).sum();
    (2 * likely > grids.iter().map(cells).sum() && !grids.iter().any(is_smallest_answer))
        .then_some(grids)
}

/// Whether most numbers from 1 to N occur as often as a snake's does.
fn has_snake_counts(grid: &Grid) -> bool {
    let n = n_within(grid.numbers.len());
    let mut counts = vec![0; n + 2];
    for &number in &grid.numbers {
        counts[usize::try_from(number).unwrap_or(0).min(n + 1)] += 1;
    }
    let right = (1..=n).filter(|&snake| counts[snake] == snake).count();
    let is_narrow = grid.width < 3 || grid.lines.len() < 2;
    if is_narrow {
        2 * right > n
            && cell_count(n) == grid.numbers.len()
            && counts[n + 1] == 0
            && grid.flaw.is_none()
    } else {
        2 * right >= n
    }
}

pub(super) fn judge(grids: Vec<Grid>, table: &TableText<'_>) -> Result<Reading<Verdict>, Error> {
    let source = table.source;
    let starts: Vec<_> = grids.iter().map(|grid| grid.span.start).collect();
    let mut verdicts = VerdictList::default();
    let judged = grids.into_iter().try_for_each(|grid| {
        table.take(grid.whole.clone());
        source.check_room(verdicts.all.len(), grid.span.clone())?;
        if let Some(flaw) = grid.flaw {
            return Err(table.error(flaw.span, flaw.message, flaw.hint));
        }
        let regions = regions_of(&grid);
        let n = n_of(&grid, &regions);
        check_n(n).map_err(|error| error.at(source.place(grid.span.clone())))?;
        let judge =
            GridJudge { grid: &grid, findings: verdicts.findings(), budget: Budget::default() };
        verdicts.push(n, judge.run(n, regions));
        Ok(())
    });
    let verdicts = judged.map(|()| verdicts.all);
    // A lone number is the next carpet's N or its number, a count of them, or a first label.
    let is_explained = |line: &TableLine<'_>, verdicts: &[Verdict]| {
        let before = starts.partition_point(|&start| start < line.span.start);
        let n = verdicts.get(before).map_or(before, Verdict::n);
        let number = line.lone_number().and_then(|field| field.value());
        [n, before + 1, verdicts.len(), 0].iter().any(|&due| number == Some(due as i64))
    };
    table.finish(verdicts, "write each row's snake numbers on a line", is_explained)
}

/// Each number's cells, in reading order.
fn regions_of(grid: &Grid) -> BTreeMap<i32, Vec<(i32, i32)>> {
    let mut regions = BTreeMap::<_, Vec<_>>::new();
    for (row, numbers) in (1..).zip(grid.numbers.chunks(grid.width)) {
        let mut columns = 1..;
        for run in numbers.chunk_by(|number, next| number == next) {
            let cells = columns.by_ref().take(run.len()).map(|column| (row, column));
            regions.entry(run[0]).or_default().extend(cells);
        }
    }
    regions
}

/// The N that fills the area, or else the longest snake that is at least half there.
fn n_of(grid: &Grid, regions: &BTreeMap<i32, Vec<(i32, i32)>>) -> usize {
    let area = grid.numbers.len();
    let mut snakes = regions.range(1..).rev().map(|(&snake, cells)| (snake as usize, cells.len()));
    let longest = snakes.find(|&(snake, cells)| 2 * cells >= snake).map(|(snake, _)| snake);
    longest.filter(|_| !is_carpet_area(area)).unwrap_or(n_within(area))
}

struct GridJudge<'a> {
    grid: &'a Grid,
    findings: Findings,
    budget: Budget,
}

impl GridJudge<'_> {
    fn run(mut self, n: usize, regions: BTreeMap<i32, Vec<(i32, i32)>>) -> Findings {
        let height = self.grid.lines.len();
        let width = self.grid.width;
        if height * width != cell_count(n) {
            self.findings.note(Some(self.grid.lines[0]), Cause::area(n, height, width));
        }
        let mut snakes = vec![Vec::new(); n];
        for (number, cells) in regions {
            let cells: Vec<Cell> = cells.into_iter().map(widen).collect();
            match usize::try_from(number) {
                Ok(0) => {
                    self.findings.report(Cause::uncovered(&cells, cells.len()), &[], None, &cells)
                }
                Ok(snake) if snake <= n => {
                    snakes[snake - 1] =
                        self.order(snake, Region::new(cells)).into_iter().map(narrow).collect();
                }
                _ => self.report(Cause::Stranger { number: number.into(), n }, &[], &cells),
            }
        }
        let attempt = Attempt { height: height as i64, width: width as i64, snakes };
        self.findings.note_absent_snakes(&attempt, n, None);
        self.findings.keep(attempt);
        self.findings
    }

    /// The snake's cells from head to tail or, after its faults are noted, as best they can be drawn.
    fn order(&mut self, snake: usize, region: Region) -> Vec<Cell> {
        let parts = region.parts();
        if region.size() == snake && parts.len() == 1 {
            match find_order(&region, !self.findings.order_is_open, &mut self.budget) {
                Order::Found { cells, is_open } => {
                    self.findings.order_is_open |= is_open;
                    return cells;
                }
                Order::NoPath => self.report(Cause::NoPath { snake }, &[snake], &region.cells),
                Order::WrongTurns => {
                    self.report(Cause::NoRightOrder { snake }, &[snake], &region.cells)
                }
                Order::Undecided => self.findings.undecided.push(snake),
            }
        }
        let firsts: Vec<_> = parts.iter().map(|part| part[0]).collect();
        let cells: Vec<_> = parts.into_iter().flat_map(drawing_order).collect();
        if cells.len() != snake {
            let last = &cells[cells.len() - 1..];
            self.report(Cause::CellCount { snake, cells: cells.len() }, &[snake], last);
        }
        if firsts.len() > 1 {
            self.report(Cause::Split { snake, parts: firsts.len() }, &[snake], &firsts);
        }
        cells
    }

    /// Adds a fault on the line of its first cell.
    fn report(&mut self, cause: Cause, snakes: &[usize], cells: &[Cell]) {
        let line = self.grid.lines[cells[0].0 as usize - 1];
        self.findings.report(cause, snakes, Some(line), cells);
    }
}
