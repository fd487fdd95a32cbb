//! The N that a case was meant for, when there is no input to say.

use super::layout::{Layout, find_header};
use super::rows::{Row, body, take_pair};
use crate::carpet::area::{n_filling, n_within};
use crate::input::Tokens;

/// The N whose snakes fill the rectangle that the next two tokens give.
pub(super) fn n_by_area(start: &Tokens<'_>) -> Option<usize> {
    n_filling(take_pair(&mut start.clone())?)
}

/// The N of the next case, right or wrong, and the cursor at its `H W`; `None` without a case.
pub(super) fn infer_n<'a>(start: &Tokens<'a>) -> Option<(usize, Tokens<'a>)> {
    let by_area = n_by_area(start);
    // A first line that runs on is debug output, unless it starts as a case does.
    let on_one_line = start.clone().nth(2).map(|token| token.line) == Some(start.peek()?.line);
    if let Some(n) = by_area.filter(|&n| on_one_line && starts_soundly(start, n)) {
        return Some((n, start.clone()));
    }
    let Some(header) = find_header(start, None).1 else {
        take_pair(&mut start.clone())?;
        let by_count = || n_within((start.clone().count() - 2) / 2);
        let is_sound = |&n: &usize| n > 0 && starts_soundly(start, n);
        return Some((by_area.or_else(|| Some(by_count())).filter(is_sound)?, start.clone()));
    };
    let (rows, last_in_place) = count_snake_rows(&header);
    let n = match n_by_area(&header.stretch.start) {
        Some(n) if n >= last_in_place => n,
        _ if last_in_place > 1 && rows > last_in_place + 1 => last_in_place,
        _ => rows,
    };
    Some((n, header.stretch.start))
}

pub(super) fn starts_soundly(start: &Tokens<'_>, n: usize) -> bool {
    let sample = n.min(6);
    2 * Layout::by_tokens(start, sample).sound_snakes() > sample
}

/// The number of rows below a header, and the last snake that has the length of its position.
fn count_snake_rows(header: &Row<'_>) -> (usize, usize) {
    let rows = (1..).zip(body(&header.end).filter(|row| !row.is_prose()));
    rows.fold((0, 0), |(_, last), (snake, row)| {
        (snake, if row.holds(snake) { snake } else { last })
    })
}
