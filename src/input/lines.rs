//! What ends a line: LF, CRLF or a lone CR.

pub(crate) fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// How many lines end in a text.
pub(crate) fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let lone_returns =
        memchr::memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()
}

/// Takes a text's first line, and returns it without its break.
pub(crate) fn take_line<'a>(text: &mut &'a str) -> &'a str {
    let length = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
    let (line, rest) = text.split_at(length);
    let rest = rest.strip_prefix('\r').unwrap_or(rest);
    *text = rest.strip_prefix('\n').unwrap_or(rest);
    line
}

/// Each line after the offset at which it starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        (!rest.is_empty()).then(|| (text.len() - rest.len(), take_line(&mut rest)))
    })
}
