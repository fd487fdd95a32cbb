//! The comments of a document that hold a command of kilim's.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::command::value::shell::here_document_opening;
use crate::input::is_space;
use crate::{Error, Source};

/// The words after `kilim` that make a comment a command.
const COMMANDS: [&str; 5] = ["carpet", "queens", "check", "sheet", "flags"];
/// LaTeX's environments in which `%` starts no comment, or nothing counts.
const VERBATIM: [&str; 6] =
    ["verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "comment"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    Markdown,
    Html,
    Latex,
    Typst,
}

/// A command without its comment's marks, and where the comment stands.
pub(super) struct Comment {
    pub text: String,
    pub span: Range<usize>,
}

impl Markup {
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "md" | "markdown" | "qmd" => Self::Markdown,
            "html" | "htm" => Self::Html,
            "tex" => Self::Latex,
            "typ" => Self::Typst,
            _ => return None,
        })
    }

    /// A comment that is a figure.
    pub fn example(self) -> &'static str {
        match self {
            Self::Markdown | Self::Html => "<!-- kilim carpet 9 -o img/nine.svg -->",
            Self::Latex => "% kilim carpet 9 -o fig/nine.pdf",
            Self::Typst => "// kilim carpet 9 -o fig/nine.svg",
        }
    }

    pub fn commands(self, source: &Source) -> Result<Vec<Comment>, Error> {
        // A lone CR ends a line too. Every byte keeps its offset.
        let lines: Vec<_> = source.text().split("\r\n").map(|it| it.replace('\r', "\n")).collect();
        let text = lines.join("\r\n");
        match self {
            Self::Markdown => in_html(&text, code_of_markdown(&text), source),
            Self::Html => in_html(&text, Vec::new(), source),
            Self::Latex => in_lines(&text, "%", self, source),
            Self::Typst => in_lines(&text, "//", self, source),
        }
    }

    /// What ends the block of literal text that a line opens.
    fn end_of_literal(self, line: &str) -> Option<String> {
        if self == Self::Latex {
            let (name, rest) = line.split_once("\\begin{")?.1.split_once('}')?;
            let end = format!("\\end{{{name}}}");
            return (VERBATIM.contains(&name) && !rest.contains(&end)).then_some(end);
        }
        let start = line.find("```")?;
        let rest = line[start..].trim_start_matches('`');
        let fence = &line[start..line.len() - rest.len()];
        (!rest.contains(fence)).then(|| fence.into())
    }
}

fn is_command(text: &str) -> bool {
    let mut words = text.split(is_space).filter(|word| !word.is_empty());
    words.next() == Some("kilim") && words.next().is_some_and(|word| COMMANDS.contains(&word))
}

/// Its code blocks, inline code and front matter, in order.
fn code_of_markdown(text: &str) -> Vec<Range<usize>> {
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_FOOTNOTES;
    let events = Parser::new_ext(text, options).into_offset_iter();
    let is_code = |(event, span): &(Event<'_>, Range<usize>)| match event {
        Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => true,
        // Further down, lines between two rules only look like front matter.
        Event::Start(Tag::MetadataBlock(_)) => span.start == 0,
        _ => false,
    };
    events.filter(is_code).map(|(_, span)| span).collect()
}

fn in_html(text: &str, code: Vec<Range<usize>>, source: &Source) -> Result<Vec<Comment>, Error> {
    let mut comments = Vec::new();
    let mut done = 0;
    for (start, _) in text.match_indices("<!--") {
        let block = code.get(code.partition_point(|block| block.end <= start));
        if start < done || block.is_some_and(|block| block.start <= start) {
            continue;
        }
        let before = text[..start].trim_end_matches(|c| c != '\n' && is_space(c));
        let starts_line = before.is_empty() || before.ends_with('\n');
        // Some write a third dash on each side.
        let rest = text[start + 4..].trim_start_matches('-');
        let dashes = &text[start + 4..text.len() - rest.len()];
        let is_figure = starts_line && is_command(rest);
        // In Markdown, one in the middle of a line that is never closed is only text.
        let reach = if starts_line { rest.len() } else { rest.find('\n').unwrap_or(rest.len()) };
        let Some(length) = rest[..reach].find("-->") else {
            if is_figure {
                let error = source.error(start..start + 4, "this comment is never closed");
                return Err(error.with_hint("end it with -->"));
            }
            done = text.len() - rest.len() + reach;
            continue;
        };
        done = text.len() - rest.len() + length + 3;
        if is_figure {
            let inside = rest[..length].strip_suffix(dashes).unwrap_or(&rest[..length]);
            let indent = &text[before.len()..start];
            let lines = inside.lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
            let text = lines.map(str::trim_end).collect::<Vec<_>>().join("\n");
            comments.push(Comment { text, span: start..done });
        }
    }
    Ok(comments)
}

/// The comments that `mark` starts and the line's end closes.
fn in_lines(
    text: &str,
    mark: &str,
    markup: Markup,
    source: &Source,
) -> Result<Vec<Comment>, Error> {
    let mut offset = 0;
    let mut lines = text.split_inclusive('\n').map(|whole| {
        let line = whole.trim_start_matches(is_space);
        let start = offset + whole.len() - line.len();
        offset += whole.len();
        (start..start + line.trim_end().len(), line.trim_end())
    });
    let uncommented = |line: &str| {
        let inside = line.strip_prefix(mark)?.trim_start_matches(|c| mark.contains(c));
        Some(inside.strip_prefix(' ').unwrap_or(inside).to_owned())
    };
    let mut comments = Vec::new();
    while let Some((mut span, line)) = lines.next() {
        let Some(mut text) = uncommented(line) else {
            if let Some(end) = markup.end_of_literal(line) {
                lines.find(|(_, line)| line.contains(&end));
            }
            continue;
        };
        if !is_command(&text) {
            continue;
        }
        let mut last = text.clone();
        // The words that close the here-documents which are still open.
        let mut ends = here_document_ends(&last);
        while last.ends_with('\\') || !ends.is_empty() {
            let Some((next, line)) = lines.next().and_then(|(at, it)| Some((at, uncommented(it)?)))
            else {
                let error = source.error(span, "this command goes on, but its comment does not");
                return Err(error.with_hint(format!("start each of its lines with {mark}")));
            };
            if last.ends_with('\\') {
                ends.extend(here_document_ends(&line));
            } else if ends[0] == line {
                ends.remove(0);
            }
            text.extend(["\n", &line]);
            span.end = next.end;
            last = line;
        }
        comments.push(Comment { text, span });
    }
    Ok(comments)
}

fn here_document_ends(line: &str) -> Vec<String> {
    let openings = line.split_whitespace().filter_map(here_document_opening);
    openings.map(|(_, end, _)| end.into()).collect()
}
