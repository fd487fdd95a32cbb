//! Keeps an author's words text in HTML, Markdown, Typst and addresses.

use crate::words::plain;

pub(super) fn one_line(text: &str) -> String {
    plain(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn html(text: &str) -> String {
    plain(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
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
    percent_encoded(path, b"/")
}

/// Text that is an address already, without what would end it in Markdown or HTML.
pub(super) fn whole_url(address: &str) -> String {
    percent_encoded(address, b"/:?#@&=+%~;")
}

fn percent_encoded(text: &str, kept: &[u8]) -> String {
    let is_kept = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    let escape = |byte| {
        if is_kept(byte) || kept.contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    text.bytes().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_text_in_every_language() {
        assert_eq!(html("<b a=\"1\">&\x1b"), "&lt;b a=&quot;1&quot;&gt;&amp;");
        assert_eq!(markdown("1. [a](b)\n\n# *c* <i>"), r"1\. \[a\](b) \# \*c\* &lt;i&gt;");
        assert_eq!(typst(r#"#a "b" \"#), r##""#a \"b\" \\""##);
        assert_eq!(url("i/a b#(é).svg"), "i/a%20b%23%28%C3%A9%29.svg");
        assert_eq!(whole_url("https://a.org/b%20c (d)/"), "https://a.org/b%20c%20%28d%29/");
    }
}
