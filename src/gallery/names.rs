//! The names of a gallery's files.

use std::path::Path;

use crate::Format;
use crate::command::target::{NUMBER, numbered};
use crate::export::files::resolved;

pub(super) const HTML_PAGE: &str = "index.html";
pub(super) const MARKDOWN_PAGE: &str = "README.md";
pub(super) const PAGES: [&str; 2] = [HTML_PAGE, MARKDOWN_PAGE];

/// The way from a folder to a file, with `/` on every system. Both have their links resolved.
pub(super) fn relative(folder: &Path, file: &Path) -> String {
    let common = file.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let down: Vec<_> = file.iter().skip(common).map(|step| step.to_string_lossy()).collect();
    "../".repeat(folder.iter().count() - common) + &down.join("/")
}

/// The start of a file's path, as in `img/`. It is empty for a file in the manifest's own folder.
pub(super) fn folder_of(file: &str) -> &str {
    &file[..file.rfind('/').map_or(0, |at| at + 1)]
}

/// Whether some number turns the name of a series into this file's.
pub(super) fn is_of_series(file: &str, series: &str) -> bool {
    let start = series.split(NUMBER).next().unwrap_or_default();
    let rest = file.strip_prefix(start).unwrap_or_default();
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    (1..=digits).any(|length| series.replace(NUMBER, &rest[..length]) == file)
}

/// Whether a name stays in its folder and means the same on every system.
pub(crate) fn is_plain(name: &str) -> bool {
    let forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    !name.is_empty()
        && !name.contains(forbidden)
        && !name.starts_with(['.', ' '])
        && !name.ends_with(['.', ' '])
}

/// Windows takes these for devices, whatever follows the first dot.
pub(super) fn windows_warning(file: &str) -> Option<String> {
    let name = numbered(&file[folder_of(file).len()..], Some(1));
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_digit = |c: char| c.is_ascii_digit() || "¹²³".contains(c);
    let is_reserved = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|port| port.parse().is_ok_and(is_digit));
    is_reserved
        .then(|| format!("Windows reserves the name `{file}`, and cannot check such a file out"))
}

/// What a theme adds to a figure's name.
pub(super) fn theme_suffix(theme: &str) -> String {
    match Path::new(theme).file_stem() {
        Some(stem) if !["light", "auto"].contains(&theme) => format!("-{}", stem.to_string_lossy()),
        _ => String::new(),
    }
}

/// Whether git may change the file's line ends.
pub(super) fn is_text(name: &str) -> bool {
    name == MARKDOWN_PAGE || Format::of_file(name).is_ok_and(|format| format.facts().is_text)
}

/// Whether a document in `home` may write into a folder. Both have their links resolved.
pub(super) fn is_writable_from(home: &Path, folder: &Path) -> bool {
    folder.starts_with(home) || folder.starts_with(resolved(Path::new(".")))
}
