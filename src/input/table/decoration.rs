//! Blanks out what programs print around their values.
//!
//! Every replacement is as long as what it replaces, so an error can quote the user's own line.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem::find_iter;

use super::characters::{is_closer, is_opener};
use crate::input::is_line_break;

/// LaTeX commands whose argument is a cell's value.
const STYLES: [&str; 8] =
    ["textbf", "mathbf", "textit", "emph", "text", "mathrm", "underline", "boxed"];

pub(super) fn blanked_out(text: &str) -> Cow<'_, str> {
    let mut eraser = Eraser { original: text, text: Cow::Borrowed(text) };
    eraser.erase_colours();
    eraser.erase_python();
    eraser.erase_bold_numbers();
    eraser.erase_latex();
    eraser.erase_block_comments();
    eraser.text
}

struct Eraser<'a> {
    original: &'a str,
    text: Cow<'a, str>,
}

impl<'a> Eraser<'a> {
    /// Writes `start` and then spaces over a range.
    fn overwrite(&mut self, range: Range<usize>, start: &str) {
        let filling = start.to_owned() + &" ".repeat(range.len() - start.len());
        self.text.to_mut().replace_range(range, &filling);
    }

    fn occurrences(&self, needle: &'static str) -> impl Iterator<Item = usize> + use<'a> {
        find_iter(self.original.as_bytes(), needle)
    }

    /// Where the characters from `start` on stop being wanted ones.
    fn end_of(&self, start: usize, is_wanted: impl Fn(char) -> bool) -> usize {
        self.original.len() - self.original[start..].trim_start_matches(is_wanted).len()
    }

    /// A terminal's colour codes, and the invisible character that colours an emoji.
    fn erase_colours(&mut self) {
        for at in self.occurrences("\x1b[") {
            let end = self.end_of(at + 2, |c| c.is_ascii_digit() || c == ';');
            if self.original[end..].starts_with(['m', 'K']) {
                self.overwrite(at..end + 1, "");
            }
        }
        for at in self.occurrences("\u{fe0f}") {
            self.overwrite(at..at + '\u{fe0f}'.len_utf8(), "");
        }
    }

    /// NumPy's `np.int64(7)`, and the number in the `Unnamed: 0` that pandas calls a corner.
    fn erase_python(&mut self) {
        for prefix in ["np.int", "np.uint", "np.float"] {
            for at in self.occurrences(prefix) {
                let opener = self.end_of(at + prefix.len(), |c| c.is_ascii_digit());
                if !self.original[opener..].starts_with('(') {
                    continue;
                }
                let closer = self.end_of(opener + 1, |c| !is_opener(c) && !is_closer(c));
                if self.original[closer..].starts_with(')') {
                    self.overwrite(at..opener + 1, "");
                    self.overwrite(closer..closer + 1, "");
                }
            }
        }
        for at in self.occurrences("Unnamed:") {
            let number = self.end_of(at + "Unnamed:".len(), |c| c == ' ' || c == '\u{a0}');
            let end = self.end_of(number, |c| c.is_ascii_digit());
            self.overwrite(at..end, "Unnamed");
        }
    }

    /// The stars of `| **7** |` in a Markdown table. Elsewhere, stars may be squares.
    fn erase_bold_numbers(&mut self) {
        for at in self.occurrences("**") {
            let end = self.end_of(at + 2, |c| c.is_ascii_digit() || c == '-');
            let is_bold = self.original[..end].ends_with(|c: char| c.is_ascii_digit())
                && self.original[end..].starts_with("**");
            if is_bold && self.original[..at].trim_end_matches(' ').ends_with('|') {
                self.overwrite(at..at + 2, "");
                self.overwrite(end..end + 2, "");
            }
        }
    }

    /// C's `/* … */`, where it starts a word. In `|/*/|` it is a shaded square.
    fn erase_block_comments(&mut self) {
        let text = self.original;
        let mut erased_to = 0;
        for start in self.occurrences("/*") {
            let starts_word = start == 0 || text[..start].ends_with(char::is_whitespace);
            if start < erased_to || !starts_word || text[start + 2..].starts_with('/') {
                continue;
            }
            let Some(length) = text[start + 2..].find("*/") else { return };
            erased_to = start;
            for line in text[start..start + length + 4].split_inclusive(is_line_break) {
                self.overwrite(erased_to..erased_to + line.trim_end().len(), "");
                erased_to += line.len();
            }
        }
    }

    /// Turns each innermost environment that has cells into lines with semicolons.
    fn erase_latex(&mut self) {
        let text = self.original;
        let mut starts = self.occurrences("\\begin{").peekable();
        let mut has_table = false;
        while let Some(start) = starts.next() {
            let inside = &text[start..starts.peek().copied().unwrap_or(text.len())];
            let Some(length) = inside.find("\\end{") else { continue };
            if inside[..length].contains('&') {
                self.erase_environment(start..start + length + 1, start + inside.len());
                has_table = true;
            }
        }
        if !has_table && let Some(start) = start_of_latex_rows(text) {
            self.erase_environment(start..text.len(), text.len());
        }
        // The brackets of the document around the tables hold no lists.
        if has_table {
            self.text = Cow::Owned(self.text.replace(|c| is_opener(c) || is_closer(c), "\\"));
        }
    }

    /// `range` runs from `\begin` into `\end`. No argument goes past `limit`.
    fn erase_environment(&mut self, range: Range<usize>, limit: usize) {
        let mut at = range.start;
        while at < range.end {
            let rest = &self.original[at..limit];
            let (length, replacement) = match rest.chars().next() {
                Some('%') => (rest.find(is_line_break).unwrap_or(rest.len()), ""),
                Some('&') => (1, ";"),
                Some('$' | '{' | '}' | '\n' | '\r') => (1, ""),
                Some('\\') => command(rest),
                other => {
                    at += other.map_or(1, char::len_utf8);
                    continue;
                }
            };
            self.overwrite(at..at + length, replacement);
            at += length;
        }
    }
}

/// Where a table starts that was copied without its `\begin`: at a first `&` in a line with `\\`.
fn start_of_latex_rows(text: &str) -> Option<usize> {
    let first = memchr::memchr(b'&', text.as_bytes())?;
    let rest = text[first..].split(is_line_break).next()?;
    let is_row = rest.trim_end().trim_end_matches("\\hline").trim_end().ends_with("\\\\");
    is_row.then(|| text[..first].rfind(is_line_break).map_or(0, |at| at + 1))
}

/// The length of the LaTeX command at the start of a text, and what stands for it.
fn command(text: &str) -> (usize, &'static str) {
    if let Some(rest) = text.strip_prefix("\\\\") {
        let spacing = if rest.starts_with('[') { arguments_length(rest) } else { 0 };
        return (2 + spacing, "\n");
    }
    let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let name = &text[1..text.len() - rest.len()];
    let with_arguments = 1 + name.len() + arguments_length(rest);
    match name {
        "begin" | "end" => (with_arguments, "\n\n"),
        // `\%` is no comment, and no part of a number either.
        "" if rest.starts_with('%') => (2, "%"),
        _ if STYLES.contains(&name) => (1 + name.len(), ""),
        _ if name.to_ascii_lowercase().contains("queen") => (with_arguments, "Q"),
        _ => (with_arguments, ""),
    }
}

/// The length of the groups in braces and brackets at the start of a text.
fn arguments_length(text: &str) -> usize {
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        match c {
            '{' | '[' => depth += 1,
            _ if depth == 0 => return at,
            '}' | ']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}
