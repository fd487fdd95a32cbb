//! Where lines break.

use unicode_linebreak::linebreaks;

use super::characters::{is_closing, is_invisible, is_mark, is_opening};
use crate::words::formula_ranges;

/// No-break spaces and the word joiner.
const GLUE: [char; 3] = ['\u{a0}', '\u{202f}', '\u{2060}'];

/// A longer line is measured by its start first, which mostly shows that it is too long.
const MEASURED_AT_ONCE: usize = 256;

/// Lines that each pass `fits`. A glued phrase that fits on no line parts at its glue, and a word
/// that fits on no line is cut.
pub(super) fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        if fits(paragraph.trim_end()) {
            lines.push(paragraph.trim_end().to_owned());
            continue;
        }
        let [words, glue, letters] = breaks(paragraph);
        let mut start = 0;
        while start < paragraph.len() {
            let line = |end: usize| paragraph[start..end].trim_end();
            // Measuring all the rest of one long word for each of its lines would take quadratic time.
            let fits_up_to = |end: usize| {
                let mut length = MEASURED_AT_ONCE;
                while start + length < end {
                    if !fits(line(end.min(after(&letters, start + length)[0]))) {
                        return false;
                    }
                    length *= 2;
                }
                fits(line(end))
            };
            let longest = |breaks: &Vec<usize>| last_passing(after(breaks, start), fits_up_to);
            let end = [&words, &glue, &letters].into_iter().find_map(longest);
            let end = end.unwrap_or_else(|| after(&letters, start)[0]);
            lines.push(line(end).to_owned());
            start = end;
        }
    }
    lines
}

fn after(breaks: &[usize], place: usize) -> &[usize] {
    &breaks[breaks.partition_point(|&end| end <= place)..]
}

/// The last break before the first that fails. It doubles its stride, and so tries none far past that.
fn last_passing(breaks: &[usize], passes: impl Fn(usize) -> bool) -> Option<usize> {
    let mut passed = 0;
    let mut next = 0;
    while next < breaks.len() && passes(breaks[next]) {
        passed = next + 1;
        next = 2 * next + 1;
    }
    passed += breaks[passed..next.min(breaks.len())].partition_point(|&end| passes(end));
    breaks[..passed].last().copied()
}

/// The places between words, after glue, and between letters. Each list ends with the text's end.
fn breaks(text: &str) -> [Vec<usize>; 3] {
    // A formula counts as a word that cannot be cut.
    let mut masked = text.to_owned();
    for range in formula_ranges(text) {
        masked.replace_range(range.clone(), &"x".repeat(range.len()));
    }
    let formulas: Vec<_> = formula_ranges(text).collect();
    let is_in_formula = |at: usize| {
        let next = formulas.partition_point(|range| range.end <= at);
        formulas.get(next).is_some_and(|range| range.start < at)
    };
    let text = masked.as_str();
    let is_allowed = |&at: &usize| {
        let (before, after) = text.split_at(at);
        let next = after.trim_start_matches(is_invisible);
        after.is_empty()
            || !(next.starts_with(is_closing)
                || after.starts_with(is_mark)
                || is_in_formula(at)
                || before.trim_end_matches(is_invisible).ends_with(is_opening))
    };
    let visible = text.char_indices().filter(|&(_, c)| !is_invisible(c));
    let letters: Vec<_> =
        visible.map(|(at, _)| at).chain([text.len()]).filter(is_allowed).collect();
    let glue = letters.iter().copied().filter(|&at| text[..at].ends_with(GLUE) || at == text.len());
    [linebreaks(text).map(|(at, _)| at).filter(is_allowed).collect(), glue.collect(), letters]
}
