//! Keeps an author's words text in HTML, Markdown, Typst and addresses.

use askama::filters::{Html, escape};
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::words::plain;

const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');
const NOT_IN_AN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'\'')
    .add(b'<')
    .add(b'>')
    .add(b'(')
    .add(b')')
    .add(b',')
    .add(b'`');

pub(super) fn one_line(text: &str) -> String {
    plain(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn html(text: &str) -> String {
    let Ok(escaped) = escape(plain(text), Html);
    escaped.to_string()
}

pub(super) fn markdown(text: &str) -> String {
    let text = one_line(text);
    // A line that starts like a list item would become one.
    let marker = text.find(|c: char| !c.is_ascii_digit());
    let escaped = text.char_indices().map(|(at, c)| match c {
        '&' | '<' | '>' => html(&c.to_string()),
        '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '@' => format!("\\{c}"),
        '-' | '+' | '=' | '.' | ')' if marker == Some(at) => format!("\\{c}"),
        _ => c.into(),
    });
    escaped.collect()
}

/// A string literal, in which Typst sees no markup.
pub(super) fn typst(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('<', r"\u{3c}"))
}

/// A path as an address.
pub(super) fn url(path: &str) -> String {
    utf8_percent_encode(path, NOT_IN_A_PATH).to_string()
}

/// Text that is an address already, without what would end it in Markdown or HTML.
pub(super) fn whole_url(address: &str) -> String {
    utf8_percent_encode(address, NOT_IN_AN_ADDRESS).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_text_in_every_language() {
        assert_eq!(html("<b a=\"1\">&\x1b"), "&#60;b a=&#34;1&#34;&#62;&#38;");
        assert_eq!(markdown("1. [a](b)\n\n# *c* <i>"), r"1\. \[a\](b) \# \*c\* &#60;i&#62;");
        assert_eq!(typst(r#"#a "b" \"#), r##""#a \"b\" \\""##);
        assert_eq!(url("i/a b#(é).svg"), "i/a%20b%23%28%C3%A9%29.svg");
        assert_eq!(whole_url("https://a.org/b%20c (d)/"), "https://a.org/b%20c%20%28d%29/");
    }
}
