//! Judging kilim's own JSON. Its cells are judged afresh, whatever verdict it carries.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::cause::{Cause, FaultKind, WrittenCell};
use super::diagnose::{narrow, widen};
use super::rules::{Provenance, Rules, has_area, wrong_area};
use super::verdict::{Attempt, Findings, Verdict};
use crate::carpet::model::{Cell, MAX_N};
use crate::error::Error;
use crate::input::{Source, json_records};

#[derive(Deserialize)]
struct Record {
    n: usize,
    height: Option<i64>,
    width: Option<i64>,
    snakes: Vec<Snake>,
    verdict: Option<String>,
}

impl Record {
    /// Each snake's cells, from snake 1. A record may hold only some, which their lengths name.
    /// In a wrong answer a length only counts the cells, and the order names the snakes.
    fn cells(self) -> Vec<Vec<Cell>> {
        let lengths: BTreeSet<_> = self.snakes.iter().filter_map(|snake| snake.length).collect();
        let are_named = lengths.range(1..=self.n.max(1)).count() == self.snakes.len()
            && self.verdict.as_deref() != Some("wrong");
        let mut cells = Vec::new();
        for (place, snake) in (1..).zip(self.snakes) {
            let number = snake.length.filter(|_| are_named).unwrap_or(place);
            cells.resize(cells.len().max(number), Vec::new());
            cells[number - 1] = snake.cells;
        }
        cells
    }
}

#[derive(Deserialize)]
struct Snake {
    length: Option<usize>,
    cells: Vec<Cell>,
}

/// The line that a record starts on.
struct RecordLine(usize);

impl Provenance for RecordLine {
    fn line(&self, _: usize, _: usize) -> Option<usize> {
        Some(self.0)
    }

    fn quote(&self, _: usize, _: usize, cell: Cell) -> WrittenCell {
        WrittenCell { cell, text: None }
    }
}

pub(super) fn judge(source: &Source) -> Result<Vec<Verdict>, Error> {
    let hint = r#"a carpet is {"n": 1, "height": 1, "width": 1, "snakes": [{"cells": [[1, 1]]}]}"#;
    let mut line = 1;
    let mut counted_to = 0;
    let mut verdicts = Vec::new();
    for (record, span) in json_records::<Record>(source, hint)? {
        line += source.text()[counted_to..span.start].matches('\n').count();
        counted_to = span.start;
        let n = record.n;
        let snakes = record.snakes.len();
        if n > MAX_N || snakes > n {
            let message = if n > MAX_N {
                format!("this case has N = {n}, outside the limit of 1 to {MAX_N}")
            } else {
                format!("this case has N = {n}, but a snake {snakes}")
            };
            return Err(source.error(span, message).with_hint("correct its `n`"));
        }
        verdicts.push(verdict(verdicts.len() + 1, record, line));
    }
    Ok(verdicts)
}

fn verdict(case: usize, record: Record, line: usize) -> Verdict {
    let Record { n, height, width, .. } = record;
    let mut findings = Findings::default();
    let Some(sides @ (height, width)) = height.zip(width) else {
        findings.note(Some(line), Cause::SidesMissing);
        return Verdict::new(case, n, findings, None, None);
    };
    let (height, width) = widen(narrow((height, width)));
    if !has_area(n, sides) {
        findings.note(Some(line), wrong_area(n, &sides.0, &sides.1));
    }
    let snakes = record.cells().into_iter().map(|cells| cells.into_iter().map(narrow).collect());
    let attempt = Attempt { height, width, snakes: snakes.collect() };
    for (snake, cells) in (1..).zip(&attempt.snakes) {
        let cause = || Cause::CellCount { snake, cells: cells.len() };
        if let Some(&last) = cells.last().filter(|_| cells.len() != snake)
            && let Some(fault) = findings.add(FaultKind::Length, &[snake], cause)
        {
            fault.on([line]).marking([widen(last)]);
        }
    }
    findings.note_absent_snakes(&attempt, n, Some(line));
    if height > 0 && width > 0 {
        let cells = attempt.snakes.iter().map(Vec::len).sum();
        let provenance = RecordLine(line);
        let mut rules = Rules::new((height, width), cells, &provenance, &mut findings);
        rules.check_snakes(attempt.snakes.iter().map(|snake| snake.iter().copied().map(widen)));
        rules.check_holes();
    }
    findings.sort();
    Verdict::of_attempt(case, n, findings, attempt)
}
