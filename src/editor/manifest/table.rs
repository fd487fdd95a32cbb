//! One figure of a manifest, as its author spelt it. A change touches only its key's own text.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::input::toml_file;
use crate::{Error, Source};

/// Where the lines of a command that was written on several are broken.
const LINE_WIDTH: usize = 100;

pub(super) type SpannedKeys = Spanned<BTreeMap<Spanned<String>, Spanned<Value>>>;

/// Where a manifest has its figures, and their formats unless they name their own.
#[derive(Deserialize)]
pub(super) struct Spans {
    pub figure: Option<Spanned<Vec<SpannedKeys>>>,
    pub formats: Option<Vec<String>>,
}

/// How a manifest writes its figures.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Form {
    /// As `figure = [{…}, …]`, and not as `[[figure]]`.
    pub is_inline: bool,
    pub has_returns: bool,
}

#[derive(Clone)]
pub(crate) struct Table {
    /// With the comments that stand directly above and below it.
    pub(super) text: String,
    pub(super) form: Form,
    /// The end of an inline table's brace.
    pub(super) end: usize,
    keys: Vec<Key>,
}

#[derive(Clone)]
struct Key {
    name: String,
    start: usize,
    value: Value,
    spelling: Range<usize>,
}

/// The end of the line that holds `at`, after its line break.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    let Some(end) = text[at..].find(['\r', '\n']).map(|end| at + end) else { return text.len() };
    end + if text[end..].starts_with("\r\n") { 2 } else { 1 }
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1)
}

/// The comments of a text that has no strings.
pub(super) fn comments_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n']).filter_map(|line| Some(&line[line.find('#')?..]))
}

impl Form {
    pub fn lines(self, text: &str) -> String {
        if self.has_returns { text.replace('\n', "\r\n") } else { text.into() }
    }
}

impl Table {
    /// `text` starts at `offset` of the file in which the keys were found.
    pub(super) fn found(text: &str, offset: usize, keys: SpannedKeys, form: Form) -> Self {
        let end = keys.span().end - offset;
        let key = |(name, value): (Spanned<String>, Spanned<Value>)| Key {
            start: name.span().start - offset,
            name: name.into_inner(),
            spelling: value.span().start - offset..value.span().end - offset,
            value: value.into_inner(),
        };
        let mut keys: Vec<_> = keys.into_inner().into_iter().map(key).collect();
        keys.sort_by_cached_key(|key| key.start);
        Self { text: text.into(), form, end, keys }
    }

    fn parse(text: &str, form: Form) -> Result<Self, Error> {
        let (open, close) = if form.is_inline { ("figure = [", "]") } else { ("", "") };
        let source = Source::new("", format!("{open}{text}{close}"));
        let spans: Spans = toml_file::parse(&source, "change this figure in a text editor")?;
        let keys = spans.figure.and_then(|list| list.into_inner().pop());
        Ok(Self::found(text, open.len(), keys.ok_or(Error::new("a figure has no keys"))?, form))
    }

    pub(super) fn empty(form: Form) -> Result<Self, Error> {
        Self::parse(&form.lines(if form.is_inline { "  {},\n" } else { "[[figure]]\n" }), form)
    }

    /// Its keys alone, in a table of this form.
    pub(super) fn copied(&self, form: Form) -> Result<Self, Error> {
        self.names().try_fold(Self::empty(form)?, |copy, name| copy.with_key_of(self, name))
    }

    /// The same keys and comments, for a manifest that may have been rewritten in the other form.
    pub(super) fn in_form(&self, form: Form) -> Result<Self, Error> {
        if self.form.is_inline == form.is_inline {
            return Ok(self.clone());
        }
        let comments: String = self.comments().iter().map(|line| format!("{line}\n")).collect();
        Self::parse(&(form.lines(&comments) + &self.copied(form)?.text), form)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|key| key.name.as_str())
    }

    fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    fn spelling(&self, name: &str) -> Option<&str> {
        self.key(name).map(|key| &self.text[key.spelling.clone()])
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.key(name).map(|key| &key.value)
    }

    /// A key's text, or those of its list.
    pub fn texts(&self, name: &str) -> Vec<String> {
        let items = match self.value(name) {
            Some(Value::Array(items)) => items.iter().collect(),
            one => Vec::from_iter(one),
        };
        items.into_iter().filter_map(Value::as_str).map(|text| text.replace("\r\n", "\n")).collect()
    }

    /// Empty where the key is missing.
    pub fn string(&self, name: &str) -> String {
        self.texts(name).join("\n")
    }

    fn comments(&self) -> Vec<&str> {
        let starts = [0].into_iter().chain(self.keys.iter().map(|key| key.spelling.end));
        let ends = self.keys.iter().map(|key| key.start).chain([self.text.len()]);
        starts.zip(ends).flat_map(|(start, end)| comments_in(&self.text[start..end])).collect()
    }

    /// Whether both have the same keys and comments, however they are spaced.
    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        let mut names = self.names().chain(other.names());
        names.all(|name| self.spelling(name) == other.spelling(name))
            && self.comments() == other.comments()
    }

    /// With one text or a list of them. No text, or an empty one, removes the key.
    pub fn with_texts(&self, name: &str, texts: &[impl AsRef<str>]) -> Result<Self, Error> {
        let texts: Vec<_> = texts.iter().map(AsRef::as_ref).collect();
        let old = self.spelling(name).unwrap_or_default();
        let spelling = match texts[..] {
            _ if self.texts(name) == texts => return Ok(self.clone()),
            [] | [""] if name != "name" && name != "command" => return self.without(name),
            [text] if name != "formats" => spelt(text, old),
            _ => {
                // No format has a `#` in its name, so each is a comment in the list.
                let comments = comments_in(old).filter(|_| name == "formats");
                let comments: String = comments.map(|comment| format!(" {comment}\n")).collect();
                let items: Vec<_> = texts.iter().map(|text| spelt(text, "")).collect();
                format!("[{comments}{}]", items.join(", "))
            }
        };
        self.with_spelling(name, &self.form.lines(&spelling))
    }

    /// With this key just as the other table has it.
    pub fn with_key_of(&self, other: &Self, name: &str) -> Result<Self, Error> {
        other.spelling(name).map_or_else(|| self.without(name), |it| self.with_spelling(name, it))
    }

    fn with_spelling(&self, name: &str, spelling: &str) -> Result<Self, Error> {
        let text = &self.text;
        let last = self.keys.last();
        let (at, added) = match (self.key(name), last) {
            (Some(key), _) => return self.spliced(key.spelling.clone(), spelling),
            (None, None) if self.form.is_inline => (self.end - 1, format!(" {name} = {spelling} ")),
            (None, Some(last)) if self.form.is_inline => {
                (last.spelling.end, format!(", {name} = {spelling}"))
            }
            (None, _) => {
                let indent = last.map_or("", |key| &text[line_start(text, key.start)..key.start]);
                let at = last.map_or(text.len(), |key| line_end(text, key.spelling.end));
                (at, format!("{indent}{name} = {spelling}{}", self.form.lines("\n")))
            }
        };
        self.spliced(at..at, &added)
    }

    /// The comments around the key stay.
    pub fn without(&self, name: &str) -> Result<Self, Error> {
        let Some(key) = self.key(name) else { return Ok(self.clone()) };
        let text = &self.text;
        let is_space = |c: char| c.is_whitespace() && c != '\r' && c != '\n';
        let before = text[..key.start].trim_end_matches(is_space);
        let mut after = text[key.spelling.end..].trim_start_matches(is_space);
        if let Some(rest) = after.strip_prefix(',') {
            after = rest.trim_start_matches(is_space);
        } else if let Some(rest) = before.strip_suffix(',') {
            return self.spliced(rest.len()..key.spelling.end, "");
        }
        let end = text.len() - after.len();
        if before.len() == line_start(text, key.start) && after.starts_with(['\r', '\n']) {
            self.spliced(before.len()..line_end(text, end), "")
        } else {
            self.spliced(key.start..end, "")
        }
    }

    fn spliced(&self, range: Range<usize>, new: &str) -> Result<Self, Error> {
        let mut text = self.text.clone();
        text.replace_range(range, new);
        Self::parse(&text, self.form)
    }
}

/// Keeps the old value's kind of quotes, where they can hold the text.
fn spelt(text: &str, old: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    let spelling = if old.starts_with("\"\"\"") {
        format!("\"\"\"\n{}\"\"\"", wrapped(&escaped))
    } else if text.contains('\n') {
        format!("'''\n{text}'''")
    } else if old.starts_with("'''") {
        format!("'''{text}'''")
    } else if old.starts_with('\'') {
        format!("'{text}'")
    } else {
        format!("\"{escaped}\"")
    };
    let plain = Value::from(text);
    if spelling.parse::<Value>().is_ok_and(|read| read == plain) {
        spelling
    } else {
        plain.to_string()
    }
}

/// Breaks a long line ahead of a flag. TOML drops the backslash with the spaces after it.
fn wrapped(text: &str) -> String {
    let mut wrapped = String::new();
    for (index, piece) in text.split(" --").enumerate() {
        if index > 0 {
            let used = wrapped.rsplit('\n').next().unwrap_or_default().chars().count();
            let fits = used + piece.chars().count() + " -- \\".len() <= LINE_WIDTH;
            wrapped.push_str(if fits { " --" } else { " \\\n  --" });
        }
        wrapped.push_str(piece);
    }
    wrapped
}
