//! The characters that give a table its shape.

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '`')
}

pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '｜' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Anything that rules and boxes are drawn with.
pub(crate) fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '=' | '+' | ':' | '_' | '~' | '–' | '—' | '\u{2500}'..='\u{257f}')
        || is_bar(c)
}

pub(super) fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，' | '、')
}

pub(super) fn is_semicolon(c: char) -> bool {
    matches!(c, ';' | '；')
}

pub(super) fn is_opener(c: char) -> bool {
    matches!(c, '[' | '{' | '(')
}

pub(super) fn is_closer(c: char) -> bool {
    matches!(c, ']' | '}' | ')')
}
