//! A manifest's text, cut into its figures and what stands between them, so that nothing is lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::xxh3_64;

use super::table::{Form, Spans, Table, comments_in, line_end, line_start};
use crate::gallery::draft;
use crate::input::toml_file;
use crate::{Error, Source};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A figure keeps it when it is renamed or moved.
pub(crate) type FigureId = u64;

#[derive(Clone, Default)]
pub(crate) struct ManifestText {
    /// All before the first figure's own comment.
    pub(super) head: Arc<str>,
    pub figures: Vec<Listed>,
    pub(super) tail: String,
    pub formats: Option<Vec<String>>,
    pub(super) form: Form,
    pub(super) has_byte_order_mark: bool,
    pub(super) lacks_last_line_end: bool,
}

#[derive(Clone)]
pub(crate) struct Listed {
    pub id: FigureId,
    /// The blank lines before it, with the comments that they set apart from any figure.
    pub(super) gap: String,
    pub table: Arc<Table>,
}

impl Listed {
    fn new(gap: String, table: Table) -> Self {
        static LAST_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: LAST_ID.fetch_add(1, Ordering::Relaxed) + 1, gap, table: Arc::new(table) }
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Past the end of the line, if only a comment follows `at` there.
fn past_comment(text: &str, at: usize) -> usize {
    let rest = &text[at..line_end(text, at)];
    if rest.trim().is_empty() || is_comment(rest) { at + rest.len() } else { at }
}

/// Where a figure starts with the comments directly above it, but not before `floor`.
fn with_comments_above(text: &str, start: usize, floor: usize) -> usize {
    let mut first = line_start(text, start);
    if first < floor {
        return start;
    }
    while first > floor {
        let ending = if text[..first].ends_with("\r\n") { 2 } else { 1 };
        let above = line_start(text, first - ending);
        if above < floor || !is_comment(&text[above..first]) {
            break;
        }
        first = above;
    }
    // The comment that opens a file is about all of it.
    if first == 0 { line_start(text, start) } else { first }
}

/// Past the comma that follows `at`, where only spaces and comments stand between them.
fn past_comma(text: &str, mut at: usize) -> Option<usize> {
    loop {
        at = text.len() - text[at..].trim_start().len();
        if !text[at..].starts_with('#') {
            return text[at..].starts_with(',').then_some(at + 1);
        }
        at = line_end(text, at);
    }
}

impl ManifestText {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let source = Source::new(name, bytes);
        draft::check_shape(&source)?;
        let Spans { figure: list, formats } = toml_file::parse(&source, "mend the file")?;
        let mut text = source.text().to_owned();
        let opening = list.as_ref().map(|list| list.span().start);
        let opening = opening.filter(|&at| !text[at..].starts_with("[["));
        let form = Form { is_inline: opening.is_some(), has_returns: text.contains("\r\n") };
        let lacks_last_line_end = !text.is_empty() && !text.ends_with(['\r', '\n']);
        if lacks_last_line_end {
            text += &form.lines("\n");
        }

        // Each figure's place, from its own comments to the end of its last line.
        let mut places = Vec::new();
        let mut floor = opening.map_or(0, |at| past_comment(&text, at + 1));
        let list = list.map(|list| list.into_inner()).unwrap_or_default();
        for keys in &list {
            let start = with_comments_above(&text, keys.span().start, floor);
            let ends = keys.get_ref().values().map(|value| value.span().end);
            let end = ends.fold(keys.span().end, usize::max);
            floor = past_comment(&text, past_comma(&text, end).unwrap_or(end));
            places.push(start..floor);
        }
        let mut done = places.first().map_or(opening.map_or(text.len(), |_| floor), |it| it.start);
        let head = text[..done].into();
        let mut figures = Vec::new();
        for (index, keys) in list.into_iter().enumerate() {
            let (start, mut end) = (places[index].start, places[index].end);
            let next = places.get(index + 1).map_or(text.len(), |next| next.start);
            while !form.is_inline && end < next && is_comment(&text[end..line_end(&text, end)]) {
                end = line_end(&text, end);
            }
            let table = Table::found(&text[start..end], start, keys, form);
            figures.push(Listed::new(text[done..start].into(), table));
            done = end;
        }
        Ok(Self {
            head,
            figures,
            tail: text[done..].into(),
            formats,
            form,
            has_byte_order_mark: bytes.starts_with(BYTE_ORDER_MARK.as_bytes()),
            lacks_last_line_end,
        })
    }

    pub fn text(&self) -> String {
        let mut text = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" }.to_owned();
        text += &self.head;
        for (index, Listed { gap, table, .. }) in self.figures.iter().enumerate() {
            let is_followed = self.form.is_inline && index + 1 < self.figures.len();
            let needs_comma = is_followed && past_comma(&table.text, table.end).is_none();
            let (body, rest) = table.text.split_at(table.end);
            text.extend([gap.as_str(), body, if needs_comma { "," } else { "" }, rest]);
        }
        text += &self.tail;
        if self.lacks_last_line_end {
            text.truncate(text.trim_end_matches(['\r', '\n']).len());
        }
        text
    }

    /// The manifest with this figure alone.
    pub fn text_with_only(&self, table: &Table) -> String {
        format!("{}{}{}", self.head, table.text, self.tail)
    }

    /// It changes with the keys that all figures share.
    pub fn settings_hash(&self) -> u64 {
        xxh3_64(self.head.as_bytes()) ^ xxh3_64(self.tail.as_bytes()).rotate_left(1)
    }

    pub fn position(&self, id: FigureId) -> Option<usize> {
        self.figures.iter().position(|figure| figure.id == id)
    }

    pub(super) fn listed(&self, id: FigureId) -> Option<&Listed> {
        self.figures.iter().find(|figure| figure.id == id)
    }

    pub fn table(&self, id: FigureId) -> Option<&Arc<Table>> {
        self.listed(id).map(|figure| &figure.table)
    }

    pub fn replace(&mut self, id: FigureId, table: Table) {
        if let Some(at) = self.position(id) {
            self.figures[at].table = Arc::new(table);
        }
    }

    /// `wanted`, with a number if a figure has that name.
    pub fn unused_name(&self, wanted: &str) -> String {
        let names = self.figures.iter().map(|one| one.table.string("name").to_lowercase());
        let names: Vec<_> = names.collect();
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let mut choices = [wanted.to_owned()].into_iter().chain(numbered);
        choices.find(|name| !names.contains(&name.to_lowercase())).unwrap_or_default()
    }

    pub(super) fn insert(&mut self, at: usize, table: Table) -> FigureId {
        let is_set_off =
            self.figures.is_empty() && (self.head.is_empty() || self.head.ends_with("\n\n"));
        let gap = if self.form.is_inline || is_set_off { "" } else { "\n" };
        self.figures.insert(at, Listed::new(self.form.lines(gap), table));
        self.figures[at].id
    }

    pub fn add(&mut self, command: &str) -> Result<FigureId, Error> {
        let name = self.unused_name(command.split(' ').next().unwrap_or_default());
        let table = Table::empty(self.form)?.with_texts("name", &[name])?;
        let table = table.with_texts("command", &[command])?;
        Ok(self.insert(self.figures.len(), table))
    }

    pub fn duplicate(&mut self, at: usize) -> Result<FigureId, Error> {
        let table = &self.figures[at].table;
        let name = self.unused_name(&table.string("name"));
        let twin = table.copied(self.form)?.without("section")?.with_texts("name", &[name])?;
        Ok(self.insert(at + 1, twin))
    }

    /// What stands between the figures stays where it is.
    pub fn swap(&mut self, one: usize, other: usize) {
        if let Ok([one, other]) = self.figures.get_disjoint_mut([one, other]) {
            std::mem::swap(&mut one.id, &mut other.id);
            std::mem::swap(&mut one.table, &mut other.table);
        }
    }

    /// What the figure said of those after it goes to the next.
    pub fn remove(&mut self, at: usize) -> Result<(), Error> {
        let gone = self.figures.remove(at);
        let Some(next) = self.figures.get_mut(at) else {
            if comments_in(&gone.gap).next().is_some() {
                self.tail.insert_str(0, &gone.gap);
            }
            return Ok(());
        };
        next.gap = gone.gap + next.gap.trim_start_matches(['\r', '\n']);
        if next.table.value("section").is_none() {
            next.table = Arc::new(next.table.with_key_of(&gone.table, "section")?);
        }
        Ok(())
    }

    /// Gives each figure the id of the one that it was: that of its name, or else of its command.
    pub(super) fn recognise_figures(&mut self, earlier: &Self) {
        let mut unmatched: Vec<_> = earlier.figures.iter().collect();
        for key in ["name", "command"] {
            for figure in self.figures.iter_mut().filter(|one| earlier.position(one.id).is_none()) {
                let is_same = |old: &&Listed| old.table.value(key) == figure.table.value(key);
                if let Some(at) = unmatched.iter().position(is_same) {
                    figure.id = unmatched.remove(at).id;
                }
            }
        }
    }
}
