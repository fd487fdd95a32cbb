//! The lines that a reader did not take. One of values that touches the data is refused, and any
//! other that looks like data gets a note.

use super::{TableLine, TableLines, TableText};
use crate::error::Error;
use crate::input::{ReadingNote, is_line_break, lines};

pub(super) fn account(
    table: &TableText<'_>,
    simplest_form: &str,
    is_explained: &dyn Fn(&TableLine<'_>) -> bool,
) -> Result<Option<ReadingNote>, Error> {
    let text = table.text();
    let mut taken = table.taken.take();
    taken.sort_unstable_by_key(|span| span.start);
    let mut first_skipped = None;
    let mut count = 0;
    let mut above: Option<usize> = None;
    for below in taken.iter().map(Some).chain([None]) {
        let start = above.unwrap_or(0);
        let end = below.map_or(text.len(), |below| below.start.max(start));
        // The gap starts and ends with what is left of the lines that were taken.
        let gap = &text[start..end];
        let head = above.map_or(Some(0), |_| after_first_line(gap));
        let tail = below.map_or(Some(gap.len()), |_| before_last_line(gap));
        if let Some((head, tail)) = head.zip(tail).filter(|(head, tail)| head < tail) {
            let inner = &gap[head..tail];
            let first_end = start + head + inner.find(is_line_break).unwrap_or(inner.len());
            let last_start = start + head + inner.rfind(is_line_break).map_or(0, |at| at + 1);
            let lines = TableLines::new(table, start + head);
            for line in lines.take_while(|line| line.span.start < start + tail) {
                if !line.looks_like_data() || is_explained(&line) {
                    continue;
                }
                let touches = above.is_some() && line.span.start < first_end
                    || below.is_some() && line.span.end > last_start;
                if touches && line.is_values() {
                    let message = "this line touches the data, but is no part, size or count of it";
                    let hint = format!("drop the line or start it with `#`; {simplest_form}");
                    return Err(table.error(line.span, message, &hint));
                }
                first_skipped = first_skipped.or(Some(line.span));
                count += 1;
            }
        }
        above = above.max(below.map(|below| below.end));
    }
    let line = first_skipped.map(|span| table.source.place(span).line);
    Ok(line.map(|line| ReadingNote::SkippedLines { line, count }))
}

fn after_first_line(text: &str) -> Option<usize> {
    let at = text.find(is_line_break)?;
    Some(at + 1 + usize::from(text[at..].starts_with("\r\n")))
}

fn before_last_line(text: &str) -> Option<usize> {
    let at = text.rfind(is_line_break)?;
    Some(at - usize::from(text[..=at].ends_with("\r\n")))
}

/// Refuses another encoding where it stands among values, or is the cause of the reader's error.
/// A title in one is still a title.
pub(super) fn check_encoding(table: &TableText<'_>, error: Option<&Error>) -> Result<(), Error> {
    let source = table.source;
    if !source.is_lossy && (error.is_none() || !source.text().contains('\0')) {
        return Ok(());
    }
    let has_nothing = error.is_some() && table.taken.borrow().is_empty();
    let faulty = error.and_then(Error::position).map(|(line, _)| line);
    for (number, (start, line)) in (1..).zip(lines(source.text())) {
        let words = line.trim();
        let is_values = words.starts_with(char::is_numeric) && words.ends_with(char::is_numeric);
        if is_values || has_nothing || faulty == Some(number) {
            source.check_encoding(start..start + line.len())?;
        }
    }
    Ok(())
}
