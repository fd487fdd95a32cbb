//! Telling an output that stops in the middle of a case from one with a mistake in it.

use super::cause::{Cause, Hint};
use super::layout::Layout;
use super::verdict::Findings;

/// If the answer's text ends inside this case, says so in place of blaming its last snake.
pub(super) fn note(layout: &Layout<'_>, n: usize, text: &str, findings: &mut Findings) {
    if layout.end.peek().is_some() {
        return;
    }
    let snake = layout.snakes.len();
    let Some(last) = layout.snakes.last().or(layout.header.as_ref()) else { return };
    let is_short = last.count < 2 * snake.max(1);
    let ends_mid_line = !text[layout.end.offset()..].contains(['\n', '\r']);
    // A loop that is off by one drops the last snake, and ends its line.
    let stops = if ends_mid_line { is_short || snake < n } else { snake + 1 < n };
    let is_numbers = last.tokens().all(|token| token.integer().is_ok());
    // If the snakes before the last have their lengths, nothing was skipped on the way.
    let mut earlier = (1..snake).zip(&layout.snakes);
    if !stops || !is_numbers || earlier.any(|(length, snake)| snake.count != 2 * length) {
        return;
    }
    findings.hint(Hint::CutOff);
    if is_short && ends_mid_line {
        findings.restate_length(snake, Cause::StopsInside { snake, numbers: last.count });
    }
}
