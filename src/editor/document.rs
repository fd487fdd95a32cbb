//! A manifest as its author wrote it, in which only what was edited changes.

use std::path::PathBuf;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, Value};

use crate::gallery::draft::{self, Draft};
use crate::{Error, Format, Source};

const FIGURE: &str = "figure";
const PROGRAM: &str = "kilim ";
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Where the lines of a command that was written on several are broken.
const LINE_WIDTH: usize = 100;
/// A figure gets one of these formats when none of its own would show one of its flags.
const HELPING_FORMATS: [Format; 3] = [Format::Svg, Format::Gif, Format::Pdf];

/// A figure as the page holds it. A text that is empty stands for a key that is missing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct EditedFigure {
    pub name: String,
    /// Without the program's name.
    pub command: String,
    pub caption: String,
    pub input: String,
    /// The table that it was read from, with its comments and other keys. The page only hands it back.
    pub table: String,
}

#[derive(Default)]
pub(super) struct Document {
    whole: DocumentMut,
    /// All before the first figure's own comment, and all after the last figure.
    head: String,
    tail: String,
    tables: Vec<Table>,
    has_byte_order_mark: bool,
    has_returns: bool,
    lacks_last_line_end: bool,
    sources: OnceLock<Vec<PathBuf>>,
}

impl Document {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let read = Source::new(name, bytes);
        let source = Source::new(name, read.text().replace("\r\n", "\n"));
        let parsed = source.text().parse::<DocumentMut>();
        let whole = parsed.map_err(|cause| {
            source.error(cause.span().unwrap_or(0..0), cause.message()).with_hint("mend the file")
        })?;
        let mut root = whole.clone();
        let listed = root.remove(FIGURE).and_then(|item| item.into_array_of_tables().ok());
        let mut tables: Vec<Table> = listed.into_iter().flatten().collect();
        let tail = text_of(Some(root.trailing())).to_owned();
        root.set_trailing("");
        let mut head = root.to_string();
        if let Some(first) = tables.first_mut() {
            let prefix = prefix_of(first).to_owned();
            let (loose, own) = parted(&prefix);
            head.push_str(loose);
            first.decor_mut().set_prefix(own);
        }
        // A file that is only comments has them all ahead of its first figure.
        let (head, tail) =
            if tables.is_empty() { (head + &tail, String::new()) } else { (head, tail) };

        // Saving must not replace what could not be read.
        if read.is_lossy() {
            return Err(
                Error::new(format!("`{name}` is not valid Unicode")).with_hint("save it as UTF-8")
            );
        }
        if !source.text().trim().is_empty() {
            draft::check_shape(&source)?;
        }
        Ok(Self {
            whole,
            head,
            tail,
            tables,
            has_byte_order_mark: bytes.starts_with(BYTE_ORDER_MARK.as_bytes()),
            has_returns: read.text().contains("\r\n"),
            lacks_last_line_end: !read.text().is_empty() && !read.text().ends_with('\n'),
            sources: OnceLock::new(),
        })
    }

    pub fn figures(&self) -> Vec<EditedFigure> {
        self.tables.iter().map(figure_of).collect()
    }

    /// The files that it names. `any` figure shows those of the shared keys, should it have none.
    pub fn sources(&self, any: &EditedFigure) -> &[PathBuf] {
        self.sources.get_or_init(|| {
            let figures = self.figures().into_iter().chain([any.clone()]);
            let drafts = figures.filter_map(|figure| self.draft(&figure).ok());
            drafts.flat_map(|draft| draft.sources()).collect()
        })
    }

    /// The manifest with this figure alone.
    pub fn draft(&self, figure: &EditedFigure) -> Result<Draft, Error> {
        self.completed(figure).map(|(_, draft)| draft)
    }

    /// The figure's table, with the changes to its other keys that its command calls for.
    fn completed(&self, figure: &EditedFigure) -> Result<(Table, Draft), Error> {
        let drawing = draft::drawing(&figure.command)?;
        let mut table = table_of(figure, draft::reads_input(&drawing));
        if drawing.settings.output().theme.is_some() {
            table.remove("themes");
        }
        let read = |table: &Table| Draft::read(&format!("{}\n{}", self.head, printed(table)));
        let refusal = match read(&table) {
            Ok(draft) => return Ok((table, draft)),
            Err(refusal) => refusal,
        };
        let listed = table.get("formats").or(self.whole.get("formats")).and_then(Item::as_array);
        let usual = || Array::from_iter(draft::USUAL_FORMATS.map(Format::extension));
        let formats = listed.cloned().unwrap_or_else(usual);
        for format in HELPING_FORMATS {
            let mut more = formats.clone();
            more.push(format.extension());
            set_value(&mut table, "formats", more.into());
            if let Ok(draft) = read(&table) {
                return Ok((table, draft));
            }
        }
        Err(refusal)
    }

    /// The whole file with these figures, once the gallery would accept it.
    pub fn with_figures(&self, figures: &[EditedFigure]) -> Result<(Vec<u8>, Draft), Error> {
        let mut tables = Vec::new();
        for figure in figures {
            let about = |error: Error| error.about(&format!("figure `{}`", figure.name));
            tables.push(self.completed(figure).map_err(about)?.0);
        }
        let mut text = self.inline_with(&tables).unwrap_or_else(|| self.joined(figures, tables));
        let draft = Draft::read(&text)?;
        if self.lacks_last_line_end {
            text.truncate(text.trim_end_matches('\n').len());
        }
        if self.has_returns {
            text = text.replace('\n', "\r\n");
        }
        if self.has_byte_order_mark {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        Ok((text.into(), draft))
    }

    fn joined(&self, figures: &[EditedFigure], mut tables: Vec<Table>) -> String {
        let old: Vec<_> = self.tables.iter().map(printed).collect();
        let place_of = |old: &String| figures.iter().position(|figure| figure.table == *old);
        let mut tail = self.tail.clone();
        // What a deleted figure said of those after it goes to the next that stays.
        for (index, gone) in self.tables.iter().enumerate().rev() {
            if place_of(&old[index]).is_some() {
                continue;
            }
            let loose = Some(parted(prefix_of(gone)).0).filter(|loose| loose.contains('#'));
            let Some(next) = old[index..].iter().find_map(place_of) else {
                tail.insert_str(0, loose.unwrap_or_default());
                continue;
            };
            let heir = &mut tables[next];
            if let Some(loose) = loose {
                let prefix = format!("{loose}{}", prefix_of(heir).trim_start_matches('\n'));
                heir.decor_mut().set_prefix(prefix);
            }
            if let Some(section) = gone.get("section").filter(|_| !heir.contains_key("section")) {
                heir.insert("section", section.clone());
            }
        }

        let mut text = self.head.clone();
        for (index, (figure, table)) in figures.iter().zip(&tables).enumerate() {
            let table = printed(table);
            let was_first = old.first() == Some(&figure.table);
            let is_set_off = text.is_empty() || text.ends_with("\n\n");
            if index == 0 && is_set_off {
                text.push_str(table.trim_start_matches('\n'));
                continue;
            }
            let needs_gap = figure.table.is_empty() || (was_first && index > 0);
            if needs_gap && !is_set_off && !table.starts_with('\n') {
                text.push('\n');
            }
            text.push_str(&table);
        }
        text + &tail
    }

    /// A list of inline tables keeps its form while it keeps its length.
    fn inline_with(&self, tables: &[Table]) -> Option<String> {
        self.whole.get(FIGURE)?.as_array().filter(|list| list.len() == tables.len())?;
        let mut whole = self.whole.clone();
        let list = whole.get_mut(FIGURE)?.as_array_mut()?;
        for (inline, table) in list.iter_mut().zip(tables) {
            follow(inline.as_inline_table_mut()?, table);
        }
        Some(whole.to_string())
    }
}

fn follow(inline: &mut InlineTable, table: &Table) {
    inline.retain(|key, _| table.contains_key(key));
    for (key, value) in table.iter().filter_map(|(key, item)| Some((key, item.as_value()?))) {
        let old = inline.get_or_insert(key, "");
        let decor = old.decor().clone();
        *old = value.clone();
        *old.decor_mut() = decor;
    }
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn prefix_of(table: &Table) -> &str {
    text_of(table.decor().prefix())
}

/// What stands before a table: all up to the last blank line, and then the table's own comment.
fn parted(prefix: &str) -> (&str, &str) {
    let first_blank = usize::from(prefix.starts_with('\n'));
    prefix.split_at(prefix.rfind("\n\n").map_or(first_blank, |at| at + 2))
}

fn printed(table: &Table) -> String {
    let mut document = DocumentMut::new();
    document.insert(FIGURE, ArrayOfTables::from_iter([table.clone()]).into());
    document.to_string()
}

fn string_in(table: &Table, key: &str) -> String {
    table.get(key).and_then(Item::as_str).unwrap_or_default().into()
}

fn figure_of(table: &Table) -> EditedFigure {
    let command = string_in(table, "command");
    let command = command.trim();
    EditedFigure {
        name: string_in(table, "name"),
        command: command.strip_prefix(PROGRAM).unwrap_or(command).into(),
        caption: string_in(table, "caption"),
        input: string_in(table, "input"),
        table: printed(table),
    }
}

/// The table that the figure came from, with its edits.
fn table_of(figure: &EditedFigure, reads_input: bool) -> Table {
    let document = figure.table.parse::<DocumentMut>().unwrap_or_default();
    let list = document.get(FIGURE).and_then(Item::as_array_of_tables);
    let mut table = list.and_then(|list| list.get(0)).cloned().unwrap_or_default();
    let old = figure_of(&table);
    if figure.name != old.name || !table.contains_key("name") {
        set_string(&mut table, "name", &figure.name);
    }
    if figure.command != old.command {
        let has_program = string_in(&table, "command").trim().starts_with(PROGRAM);
        let program = if has_program { PROGRAM } else { "" };
        set_string(&mut table, "command", &format!("{program}{}", figure.command));
    }
    let input = if reads_input { figure.input.as_str() } else { "" };
    for (key, new, old) in [("caption", &*figure.caption, old.caption), ("input", input, old.input)]
    {
        if new != old && new.is_empty() {
            table.remove(key);
        } else if new != old {
            set_string(&mut table, key, new);
        }
    }
    table
}

/// Keeps the spaces and the comment around the old value.
fn set_value(table: &mut Table, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            value.decor_mut().clear();
            table.insert(key, value.into());
        }
    }
}

/// Keeps the old value's kind of quotes, where they can hold the text.
fn set_string(table: &mut Table, key: &str, text: &str) {
    let old = table.get(key).and_then(Item::as_value).map(Value::to_string).unwrap_or_default();
    let old = old.trim_start();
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
    let spelt = spelling.parse::<Value>().ok().filter(|value| value.as_str() == Some(text));
    set_value(table, key, spelt.unwrap_or_else(|| text.into()));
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

#[cfg(test)]
mod tests {
    use super::*;

    const MANIFEST: &str = "\
# Mine.
formats = ['svg']

# About a.
[[figure]]
section = 'One'
name = 'a'   # the first
command  =  'kilim carpet 9' # nine

# Boards.

[[figure]]
name = \"b\"
command = \"queens\"
# The end.
";

    fn edited(text: &str, edit: impl FnOnce(&mut Vec<EditedFigure>)) -> String {
        let document = Document::parse("m.toml", text.as_bytes()).unwrap();
        let mut figures = document.figures();
        edit(&mut figures);
        String::from_utf8(document.with_figures(&figures).unwrap().0).unwrap()
    }

    #[test]
    fn only_the_edit_changes_however_the_file_was_saved() {
        let forms = [
            MANIFEST.to_owned(),
            MANIFEST.replace('\n', "\r\n"),
            format!("\u{feff}{}", MANIFEST.trim_end()),
            MANIFEST.replace("\n\n", "\n"),
            "# Mine.\n\n[[figure]]\nname='a'\ncommand='''carpet 9'''\n".into(),
            "figure = [\n  # one\n  {name='a', command = 'carpet 9' },\n]\n".into(),
        ];
        for text in forms {
            assert_eq!(edited(&text, |_| ()), text);
            let saved = edited(&text, |figures| figures[0].command = "carpet 5".into());
            assert_eq!(saved, text.replace("carpet 9", "carpet 5"));
        }
        let gallery = include_str!("../../gallery/gallery.toml");
        assert_eq!(edited(gallery, |_| ()), gallery);
    }

    #[test]
    fn a_figure_moves_with_its_comments() {
        let swapped = edited(MANIFEST, |figures| figures.swap(0, 1));
        assert!(swapped.starts_with("# Mine.\nformats = ['svg']\n\n# Boards.\n\n[[figure]]\n"));
        assert!(swapped.contains("\"queens\"\n\n# About a.\n[[figure]]\nsection"), "{swapped}");
        assert!(swapped.ends_with("# nine\n# The end.\n"));
    }

    #[test]
    fn a_deleted_figure_leaves_its_section_and_loose_comments() {
        let without_a = edited(MANIFEST, |figures| drop(figures.remove(0)));
        assert!(!without_a.contains("About a") && without_a.contains("section = 'One'"));
        let without_b = edited(MANIFEST, |figures| drop(figures.remove(1)));
        assert!(without_b.ends_with("# nine\n\n# Boards.\n\n# The end.\n"), "{without_b}");
    }

    #[test]
    fn any_text_reads_back_the_same() {
        for text in ["it's", "\"a\" \\ '''", "two\nlines '''", "\u{7f}\t\r", "x' # y", " --a \\"] {
            for quotes in ["'", "\"", "'''", "\"\"\""] {
                let old = format!("{MANIFEST}caption = {quotes}old{quotes}\n");
                let saved = edited(&old, |figures| figures[1].caption = text.repeat(30));
                let figures = Document::parse("m.toml", saved.as_bytes()).unwrap().figures();
                assert_eq!(figures[1].caption, text.repeat(30));
            }
        }
    }

    #[test]
    fn a_new_figure_gets_its_input_and_the_format_that_its_flags_need() {
        let figure = |name: &str, command: &str| EditedFigure {
            name: name.into(),
            command: command.into(),
            input: "1 2\n3 4\n".into(),
            ..EditedFigure::default()
        };
        let new = [figure("a", "queens -"), figure("b", "carpet 3 --steps --delay 99")];
        assert_eq!(
            edited("", |figures| figures.extend(new)),
            "[[figure]]\nname = \"a\"\ncommand = \"queens -\"\ninput = '''\n1 2\n3 4\n'''\n\n\
             [[figure]]\nname = \"b\"\ncommand = \"carpet 3 --steps --delay 99\"\n\
             formats = [\"svg\", \"png\", \"gif\"]\n"
        );
    }
}
