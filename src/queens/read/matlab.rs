//! Matrices as MATLAB, Octave and Julia take them: `A = [1 2; 3 4]`.

use super::fields::Content;
use super::lines::{Line, Lines};
use super::matrices::Matrix;
use crate::error::Error;
use crate::input::Source;

/// Refuses a printout under a common factor such as `1.0e+03 *`, whose weights may have lost digits.
pub(super) fn check_unscaled(source: &Source) -> Result<(), Error> {
    let text = source.text();
    let factor = memchr::memmem::find_iter(text.as_bytes(), "1.0e").find_map(|at| {
        let sign = text[at + 4..].strip_prefix(['+', '-'])?;
        let rest = sign.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(" *")?;
        let starts_line = text[..at].trim_end_matches(' ').chars().next_back().is_none_or(is_break);
        let ends_line = rest.trim_start_matches(' ').chars().next().is_none_or(is_break);
        (starts_line && ends_line).then_some(at..text.len() - rest.len())
    });
    factor.map_or(Ok(()), |span| {
        let error = source.error(span, "MATLAB scaled and rounded this matrix to print it");
        Err(error.with_hint("print it after `format long g`, or save it with `writematrix`"))
    })
}

fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub(super) fn find(text: &str) -> Vec<Matrix<'_>> {
    let mut open = None;
    let brackets = memchr::memchr2_iter(b'[', b']', text.as_bytes());
    let insides = brackets.filter_map(|at| {
        let opened = std::mem::replace(&mut open, text[at..].starts_with('[').then_some(at + 1));
        opened.filter(|_| open.is_none()).map(|start| start..at)
    });
    let matrices = insides.filter_map(|inside| {
        let mut start = inside.start;
        let rows = text[inside.clone()].split(';').flat_map(|part| {
            let span = start..start + part.len();
            start = span.end + 1;
            Lines::within(text, span).filter(|line| line.width() > 0)
        });
        let rows: Vec<_> = rows.collect();
        let is_values = |row: &Line<'_>| row.width() > 1 && row.count(Content::Number) > 0;
        let is_matrix = rows.len() > 1 && is_values(&rows[0]);
        is_matrix.then_some(Matrix { rows, span: inside.start - 1..inside.end + 1 })
    });
    matrices.collect()
}
