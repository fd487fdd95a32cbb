//! What manifests and theme files share: TOML with located errors, and a format version.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::input::is_space;
use crate::{Error, Source};

/// The newest format of both files. A file without `version` has format 1.
const VERSION: i64 = 1;

pub(crate) fn parse<T: DeserializeOwned>(source: &Source, hint: &str) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<Spanned<i64>>,
    }
    source.check_encoding(0..source.text().len())?;
    let located = |cause: toml::de::Error| {
        source.error(cause.span().unwrap_or(0..0), cause.message()).with_hint(hint)
    };
    let text = standard_spacing(source.text());
    let Versioned { version } = toml::from_str(&text).map_err(located)?;
    if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
        let message =
            format!("this kilim reads version {VERSION}, not version {}", version.get_ref());
        return Err(source.error(version.span(), message).with_hint("use a newer kilim"));
    }
    toml::from_str(&text).map_err(located)
}

/// TOML knows neither a lone CR nor wide spaces between its words. Every byte keeps its offset.
fn standard_spacing(text: &str) -> String {
    let mut standard = String::with_capacity(text.len());
    // What ends the string or comment that is being read.
    let mut closer: Option<&str> = None;
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        match closer {
            Some(end @ ("\"\"\"" | "'''")) if rest.starts_with(end) => {
                // The string's own last quotes may stand before the closing three.
                closer = None;
                length = rest.len() - rest.trim_start_matches(c).len();
            }
            Some("\n") if c == '\r' => closer = None,
            Some(end) if rest.starts_with(end) => closer = None,
            Some("\"" | "\"\"\"") if rest.starts_with("\\\"") || rest.starts_with("\\\\") => {
                length = 2
            }
            Some(_) => {}
            None if c == '#' => closer = Some("\n"),
            None => {
                closer = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|&q| rest.starts_with(q));
                length = closer.map_or(length, str::len);
            }
        }
        let (taken, after) = rest.split_at(length);
        match c {
            '\r' if !after.starts_with('\n') => standard.push('\n'),
            _ if closer.is_none() && !c.is_ascii() && is_space(c) => {
                standard += &" ".repeat(length)
            }
            _ => standard += taken,
        }
        rest = after;
    }
    standard
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_spaces_are_spaces_except_in_strings() {
        let text =
            "# it's\ra\u{a0}=\u{3000}\"\\\"\u{a0}\"\u{a0}\r\nb\u{a0}= '''\u{a0}\r''''\u{a0}\r";
        let standard = standard_spacing(text);
        assert_eq!(standard, "# it's\na  =   \"\\\"\u{a0}\"  \r\nb  = '''\u{a0}\n''''  \n");
        assert_eq!(standard.len(), text.len());
    }
}
