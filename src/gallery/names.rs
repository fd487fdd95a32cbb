//! The names of a gallery's files.

use std::path::Path;

use crate::Format;

/// In a figure's name, this gives a file for each panel.
pub(super) const NUMBER: &str = "{n}";
pub(super) const HTML_PAGE: &str = "index.html";
pub(super) const MARKDOWN_PAGE: &str = "README.md";
pub(super) const PAGES: [&str; 2] = [HTML_PAGE, MARKDOWN_PAGE];

pub(super) fn numbered(text: &str, number: Option<usize>) -> String {
    number.map_or(text.into(), |number| text.replace(NUMBER, &number.to_string()))
}

/// Whether some number turns the name of a series into this file's.
pub(super) fn is_of_series(file: &str, series: &str) -> bool {
    let start = series.split(NUMBER).next().unwrap_or_default();
    let rest = file.strip_prefix(start).unwrap_or_default();
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    (1..=digits).any(|length| series.replace(NUMBER, &rest[..length]) == file)
}

/// Whether a name stays in its folder and means the same on every system.
pub(super) fn is_plain(name: &str) -> bool {
    let forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    !name.is_empty()
        && !name.contains(forbidden)
        && !name.starts_with(['.', ' '])
        && !name.ends_with(['.', ' '])
}

/// Windows takes these for devices, whatever follows the first dot.
pub(super) fn is_reserved_on_windows(name: &str) -> bool {
    let name = numbered(name, Some(1));
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_digit = |c: char| c.is_ascii_digit() || "¹²³".contains(c);
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|port| port.parse().is_ok_and(is_digit))
}

/// What a theme adds to a figure's name.
pub(super) fn theme_suffix(theme: &str) -> String {
    match Path::new(theme).file_stem() {
        Some(stem) if theme != "light" => format!("-{}", stem.to_string_lossy()),
        _ => String::new(),
    }
}

/// Whether git may change the file's line ends.
pub(super) fn is_text(name: &str) -> bool {
    name == MARKDOWN_PAGE || Format::of_file(name).is_ok_and(|format| format.facts().is_text)
}
