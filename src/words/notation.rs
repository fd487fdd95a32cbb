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
/// How many bytes past a dollar in braces a formula's own closing dollar is looked for.
const LONGEST_NESTED: usize = 500;

/// A stretch of a text that came from [`notation`].
#[derive(Debug, PartialEq)]
pub(crate) enum TextPart<'a> {
    Words(&'a str),
    /// Its TeX, without the dollars.
    Formula(String),
}

/// An author's text as it is stored: [`plain`], with each formula set apart and `\$` as a dollar sign.
pub(crate) fn notation(typed: &str) -> String {
    let typed = plain(typed);
    let mut stored = String::with_capacity(typed.len());
    let mut rest = typed.as_str();
    while let Some(start) = rest.find(['$', '\\']) {
        stored.push_str(&rest[..start]);
        rest = &rest[start..];
        if let Some((source, after)) = leading_formula(rest) {
            stored.push(OPEN);
            stored.extend(source.chars().map(|c| if c.is_whitespace() { SPACE } else { c }));
            stored.push(CLOSE);
            rest = after;
        } else if let Some(after) = rest.strip_prefix(r"\$") {
            stored.push('$');
            rest = after;
        } else {
            // No dollar of a run opens a formula, if the first does not.
            let length = (rest.len() - rest.trim_start_matches('$').len()).max(1);
            stored.push_str(&rest[..length]);
            rest = &rest[length..];
        }
    }
    stored + rest
}

/// The source of the formula that a text starts with, and what follows it.
fn leading_formula(text: &str) -> Option<(&str, &str)> {
    for (open, close) in [(r"\(", r"\)"), (r"\[", r"\]")] {
        if let Some(inside) = text.strip_prefix(open) {
            // Stopping at the next opening keeps a text of nothing but those from taking long.
            let end = inside.find(open).unwrap_or(inside.len());
            let (source, _) = inside[..end].split_once(close)?;
            let after = &inside[source.len() + close.len()..];
            return Some((source.trim(), after)).filter(|(source, _)| !source.is_empty());
        }
    }
    if let Some(inside) = text.strip_prefix("$$") {
        let (source, after) = up_to_dollar(inside)?;
        let after = after.strip_prefix('$').filter(|after| !after.starts_with('$'))?;
        let is_meant = hugs(source) || holds_tex(source);
        return (is_meant && !starts_with_digit(after)).then_some((source.trim(), after));
    }
    let (source, after) = up_to_dollar(text.strip_prefix('$')?)?;
    // What was surely meant as a formula is set apart too, so that the author hears what is wrong.
    let is_meant = || {
        let opens_next = up_to_dollar(after).is_some_and(|(next, _)| hugs(next));
        holds_tex(source) && !starts_with_digit(source) && !opens_next
    };
    ((hugs(source) || is_meant()) && !starts_with_digit(after)).then_some((source, after))
}

/// The text before and after the next dollar outside braces, or else before and after the very next.
fn up_to_dollar(text: &str) -> Option<(&str, &str)> {
    let around = |at: usize| (&text[..at], &text[at + 1..]);
    let mut first = None;
    let mut depth = 0_usize;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if first.is_some_and(|first| at > first + LONGEST_NESTED) => break,
            _ if is_escaped => {}
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            b'$' if depth == 0 => return Some(around(at)),
            b'$' => first = first.or(Some(at)),
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    first.map(around)
}

/// Whether no space parts a source from its dollars.
fn hugs(source: &str) -> bool {
    !source.is_empty() && source.trim() == source
}

fn holds_tex(source: &str) -> bool {
    let is_name = |after: &str| after.starts_with(|c: char| c.is_ascii_alphabetic());
    source.contains(['^', '_']) || source.split('\\').skip(1).any(is_name)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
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
    fn other_delimiters_make_formulas_too() {
        assert_eq!(formulas(r"$$k^2$$, \( k \), \[a\] and $$ \pi $$"), ["k^2", "k", "a", r"\pi"]);
    }

    #[test]
    fn what_was_meant_as_a_formula_is_kept_whole_for_its_warning() {
        assert_eq!(formulas(r"$ k^2 $ and $\text{if $k$}$"), [" k^2 ", r"\text{if $k$}"]);
        assert_eq!(formulas(r"in $ or a_1 $x$"), ["x"]);
    }

    #[test]
    fn other_dollars_stay() {
        for typed in [
            "From $5 to $6",
            "$5/$6",
            "$ x$",
            "$x $",
            "$",
            "$$ or $$$",
            r"\(x",
            "$5 for a_1, $6",
            r"a\b $x",
        ] {
            assert_eq!(notation(typed), typed);
        }
        assert_eq!(notation(r"\$x\$"), "$x$");
        assert_eq!(notation("\u{2}x\u{3}"), "x");
    }
}
