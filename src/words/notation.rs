//! Formulas in an author's words.
//!
//! [`notation`] finds them once, and puts each between two control characters. No other text holds
//! those, so a dollar sign in an input file or in kilim's own words never starts a formula.

use std::borrow::Cow;
use std::ops::Range;

use super::language::plain;

const OPEN: char = '\u{2}';
const CLOSE: char = '\u{3}';
/// Stands for a space in a formula, so that nothing that splits words can split one.
const SPACE: char = '\u{1f}';

/// A stretch of a text that came from [`notation`].
#[derive(Debug, PartialEq)]
pub(crate) enum TextPart<'a> {
    Words(&'a str),
    /// Its TeX, without the dollars.
    Formula(String),
}

/// An author's text as it is stored: [`plain`], with each `$…$` set apart and `\$` as a dollar sign.
pub(crate) fn notation(typed: &str) -> String {
    let typed = plain(typed);
    let mut stored = String::with_capacity(typed.len());
    let mut rest = typed.as_str();
    while let Some((before, after)) = rest.split_once('$') {
        rest = after;
        if let Some(before) = before.strip_suffix('\\') {
            stored.extend([before, "$"]);
            continue;
        }
        stored.push_str(before);
        if let Some(length) = formula_length(after) {
            stored.push(OPEN);
            stored
                .extend(after[..length].chars().map(|c| if c.is_whitespace() { SPACE } else { c }));
            stored.push(CLOSE);
            rest = &after[length + 1..];
        } else {
            // Of `$$`, neither opens a formula.
            rest = after.trim_start_matches('$');
            stored.extend(["$", &after[..after.len() - rest.len()]]);
        }
    }
    stored + rest
}

/// The bytes from an opening dollar to the next dollar, if that one closes a formula.
fn formula_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let end = text.bytes().position(|byte| {
        let is_dollar = byte == b'$' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_dollar
    })?;
    let source = &text[..end];
    let precedes_digit = text[end + 1..].starts_with(|c: char| c.is_ascii_digit());
    (!source.is_empty() && source.trim() == source && !precedes_digit).then_some(end)
}

pub(crate) fn has_formula(text: &str) -> bool {
    text.contains(OPEN)
}

/// The bytes of each formula, with the characters around it.
pub(crate) fn formula_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let range = |(start, _)| Some(start..start + text[start..].find(CLOSE)? + 1);
    text.match_indices(OPEN).map_while(range)
}

pub(crate) fn text_parts(text: &str) -> Vec<TextPart<'_>> {
    let mut parts = Vec::new();
    let mut done = 0;
    for range in formula_ranges(text) {
        parts.push(TextPart::Words(&text[done..range.start]));
        parts.push(TextPart::Formula(spoken(&text[range.clone()]).into()));
        done = range.end;
    }
    parts.push(TextPart::Words(&text[done..]));
    parts.retain(|part| *part != TextPart::Words(""));
    parts
}

/// The text for a terminal or a description, where a formula is its source without the dollars.
pub(crate) fn spoken(text: &str) -> Cow<'_, str> {
    if !has_formula(text) {
        return text.into();
    }
    text.replace([OPEN, CLOSE], "").replace(SPACE, " ").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formulas(typed: &str) -> Vec<String> {
        let source = |part| if let TextPart::Formula(source) = part { Some(source) } else { None };
        text_parts(&notation(typed)).into_iter().filter_map(source).collect()
    }

    #[test]
    fn a_formula_hugs_its_dollars() {
        assert_eq!(formulas(r"snake $s_{2k - 1}$, $\$5$ and$n$th"), ["s_{2k - 1}", r"\$5", "n"]);
        assert_eq!(formulas("From $5 to $6, or $x$"), ["x"]);
        assert_eq!(spoken(&notation("snake $a + b$.")), "snake a + b.");
    }

    #[test]
    fn other_dollars_stay() {
        for typed in ["From $5 to $6", "$5/$6", "$ x$", "$x $", "$", "$$x$$", r"a\b $x"] {
            assert_eq!(notation(typed), typed);
        }
        assert_eq!(notation(r"\$x\$"), "$x$");
        assert_eq!(notation("\u{2}x\u{3}"), "x");
    }
}
