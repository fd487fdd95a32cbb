//! From the layout of a wrong case to its faults, its hints and what can be drawn of it.

use super::cause::{Cause, Excerpt, Hint};
use super::layout::Layout;
use super::rows::{Row, Stretch, value};
use super::rules::{Provenance, check_attempt};
use super::verdict::{Attempt, Findings, narrow, widen};
use crate::carpet::area::has_area;
use crate::input::{Token, shortened};

/// Adds the faults of a case, and what could be parsed of it.
pub(super) fn diagnose(layout: &Layout<'_>, n: usize, findings: &mut Findings) {
    for stray in &layout.strays {
        report_stray(stray, findings);
    }
    let Some((height, width)) = read_header(layout, n, findings) else { return };
    let mut attempt = Attempt { height, width, snakes: Vec::with_capacity(layout.snakes.len()) };
    let mut is_all_read = true;
    for (snake, stretch) in (1..).zip(&layout.snakes) {
        let mut cells = Vec::with_capacity(stretch.count / 2);
        cells.extend(stretch.cells().map(narrow));
        if 2 * cells.len() < stretch.count
            && let Some(word) = stretch.first_word()
        {
            report_word(word, &[snake], findings);
            is_all_read = false;
        } else if stretch.count != 2 * snake && stretch.count > 0 {
            let cause = match stretch.count % 2 {
                0 => Cause::CellCount { snake, cells: cells.len() },
                _ => Cause::NumberCount { snake, numbers: stretch.count },
            };
            let last = cells.last().copied().map(widen);
            findings.report(cause, &[snake], stretch.line(), last.as_slice());
        }
        attempt.snakes.push(cells);
    }
    report_absent_snakes(layout, n, findings);

    let has_cells = attempt.cells().flatten().next().is_some();
    let provenance = Provenance { snakes: &layout.snakes, line: None };
    check_attempt(&attempt, is_all_read && has_cells, provenance, findings);
    if attempt.has_rectangle() {
        suggest_causes(&attempt, n, findings);
    }
    findings.sort();
    findings.attempt = Some(attempt);
}

/// Reports output before or between the parts of a case.
pub(super) fn report_stray(stray: &Stretch<'_>, findings: &mut Findings) {
    let word = stray.first_word();
    match word {
        Some(word) => report_word(word, &[], findings),
        None => findings.note(stray.line(), Cause::Stray(excerpt(stray))),
    }
    if !word.is_some_and(is_dressed_number) {
        findings.hint(Hint::DebugOutput);
    }
}

/// Reports output after the last case.
pub(super) fn report_leftover(leftover: &Stretch<'_>, empty_input: bool, findings: &mut Findings) {
    findings.note(leftover.line(), Cause::Leftover { excerpt: excerpt(leftover), empty_input });
    let widths = Row::at(&leftover.start).filter(|row| row.holds(1));
    if widths.and_then(|row| row.following()).is_some_and(|row| row.holds(1)) {
        findings.hint(Hint::MoreCases);
    } else {
        findings.hint(Hint::DebugOutput);
    }
}

fn excerpt(stretch: &Stretch<'_>) -> Excerpt {
    let first_line = stretch.tokens().take(32).filter(|token| Some(token.line) == stretch.line());
    let text = shortened(&first_line.map(|token| token.text).collect::<Vec<_>>().join(" "));
    let mut last = None;
    let lines = stretch.tokens().filter(|token| last.replace(token.line) != Some(token.line));
    Excerpt { text, more_lines: lines.count().saturating_sub(1) }
}

fn report_word(word: Token<'_>, snakes: &[usize], findings: &mut Findings) {
    findings.report(Cause::NotANumber(shortened(word.text)), snakes, Some(word.line), &[]);
    if is_dressed_number(word) {
        findings.hint(Hint::DressedNumbers);
    }
}

/// Whether a word is like `(1,2)` or `3.0`.
fn is_dressed_number(word: Token<'_>) -> bool {
    word.text.contains(char::is_numeric) && !word.text.contains(char::is_alphabetic)
}

fn read_header(layout: &Layout<'_>, n: usize, findings: &mut Findings) -> Option<(i64, i64)> {
    if let Some(word) = layout.header.as_ref().and_then(Stretch::first_word) {
        report_word(word, &[], findings);
        return None;
    }
    let tokens: Vec<_> = layout.header.iter().flat_map(Stretch::tokens).collect();
    let [height, width] = tokens[..] else {
        if layout.strays.is_empty() {
            let line = layout.snakes.first().and_then(Stretch::line).unwrap_or(layout.end.line());
            findings.note(Some(line), Cause::SidesMissing);
        }
        return None;
    };
    let sides = (value(height)?, value(width)?);
    if !has_area(n, sides) {
        findings
            .note(Some(height.line), Cause::area(n, shortened(height.text), shortened(width.text)));
    }
    Some(sides)
}

fn report_absent_snakes(layout: &Layout<'_>, n: usize, findings: &mut Findings) {
    let mut first = 1;
    for run in layout.snakes.chunk_by(|a, b| a.count == 0 && b.count == 0) {
        if run[0].count == 0 {
            findings
                .note(run[0].line(), Cause::SnakesMissing { first, last: first + run.len() - 1 });
        }
        first += run.len();
    }
    if first <= n {
        findings.note(Some(layout.end.line()), Cause::SnakesMissing { first, last: n });
    }
}

fn suggest_causes(attempt: &Attempt, n: usize, findings: &mut Findings) {
    if n > 1 && attempt.snakes.iter().map(Vec::len).eq((1..=n).rev()) {
        findings.hint(Hint::LongestFirst);
    }
    let extend = |(low, high): (i64, i64), value: i64| (low.min(value), high.max(value));
    let rows = attempt.cells().flatten().map(|cell| cell.0).fold((i64::MAX, i64::MIN), extend);
    let columns = attempt.cells().flatten().map(|cell| cell.1).fold((i64::MAX, i64::MIN), extend);
    // The number that an axis is counted from, if its values fit the side at all.
    let base = |(low, high): (i64, i64), side: i64| {
        [1, 0].into_iter().find(|base| low >= *base && high.saturating_sub(*base) < side)
    };
    let bases = |height, width| base(rows, height).zip(base(columns, width));
    let upright = bases(attempt.height, attempt.width);
    let swapped = bases(attempt.width, attempt.height);
    if upright.is_none() && swapped.is_some() {
        findings.hint(Hint::Swapped);
    }
    if upright.or(swapped).is_some_and(|bases| bases != (1, 1)) {
        findings.hint(Hint::ZeroBased);
    }
}
