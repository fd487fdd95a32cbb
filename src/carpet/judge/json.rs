//! Judging kilim's own JSON. Its cells are judged afresh, whatever verdict it carries.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::cause::Cause;
use super::rules::{Provenance, check_attempt};
use super::verdict::{Attempt, Findings, Verdict, VerdictList, narrow, widen};
use crate::carpet::area::has_area;
use crate::carpet::model::{Cell, MAX_N};
use crate::error::Error;
use crate::input::{Source, json_records, line_breaks};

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
    fn cells(self) -> Vec<Vec<(i32, i32)>> {
        let lengths: BTreeSet<_> = self.snakes.iter().filter_map(|snake| snake.length).collect();
        let are_named = lengths.range(1..=self.n.max(1)).count() == self.snakes.len()
            && self.verdict.as_deref() != Some("wrong");
        let mut cells = Vec::new();
        for (place, snake) in (1..).zip(self.snakes) {
            let number = snake.length.filter(|_| are_named).unwrap_or(place);
            cells.resize(cells.len().max(number), Vec::new());
            cells[number - 1] = snake.cells.into_iter().map(narrow).collect();
        }
        cells
    }
}

#[derive(Deserialize)]
struct Snake {
    length: Option<usize>,
    cells: Vec<Cell>,
}

pub(super) fn judge(source: &Source) -> Result<Vec<Verdict>, Error> {
    let hint = r#"a carpet is {"n": 1, "height": 1, "width": 1, "snakes": [{"cells": [[1, 1]]}]}"#;
    let mut line = 1;
    let mut counted_to = 0;
    let mut verdicts = VerdictList::default();
    for (record, span) in json_records::<Record>(source, hint)? {
        line += line_breaks(&source.text()[counted_to..span.start]);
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
        verdicts.push(n, findings(record, Some(line)));
    }
    Ok(verdicts.all)
}

fn findings(record: Record, line: Option<usize>) -> Findings {
    let n = record.n;
    let mut findings = Findings::default();
    let Some(sides) = record.height.zip(record.width) else {
        findings.note(line, Cause::SidesMissing);
        return findings;
    };
    if !has_area(n, sides) {
        findings.note(line, Cause::area(n, sides.0, sides.1));
    }
    let (height, width) = widen(narrow(sides));
    let attempt = Attempt { height, width, snakes: record.cells() };
    for (snake, cells) in (1..).zip(&attempt.snakes) {
        if let Some(&last) = cells.last().filter(|_| cells.len() != snake) {
            let cause = Cause::CellCount { snake, cells: cells.len() };
            findings.report(cause, &[snake], line, &[widen(last)]);
        }
    }
    findings.note_absent_snakes(&attempt, n, line);
    check_attempt(&attempt, true, Provenance { snakes: &[], line }, &mut findings);
    findings.keep(attempt);
    findings
}
