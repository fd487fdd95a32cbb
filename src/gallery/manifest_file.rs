//! Reading a manifest, which is checked whole before anything is drawn.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::manifest::{ListedFigure, Manifest, USUAL_FORMATS};
use super::names::{self, HTML_PAGE, theme_suffix};
use super::output::Output;
use crate::command::value::{input_name, shell};
use crate::command::values::{format_named, theme_path};
use crate::command::{Command, SharedFlags};
use crate::input::toml_file;
use crate::words::Language;
use crate::{Error, Format, Source};

const MAX_NAME_BYTES: usize = 200;
const SHAPE: &str = "a manifest has keys such as title, formats and themes, then a [[figure]] table for each figure";

type List = Spanned<Vec<Spanned<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ManifestFile {
    #[serde(rename = "version")]
    _version: Option<i64>,
    title: Option<String>,
    #[serde(default)]
    description: String,
    #[serde(default, deserialize_with = "language")]
    lang: Language,
    out: Option<PathBuf>,
    index: Option<bool>,
    prefix: Option<Spanned<String>>,
    flags: Option<Spanned<String>>,
    formats: Option<List>,
    themes: Option<List>,
    #[serde(default)]
    figure: Vec<FigureTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FigureTable {
    name: Spanned<String>,
    command: Spanned<String>,
    #[serde(default)]
    caption: String,
    alt: Option<String>,
    section: Option<String>,
    input: Option<Spanned<Texts>>,
    formats: Option<List>,
    themes: Option<List>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a text, or a list of texts")]
enum Texts {
    One(String),
    Several(Vec<String>),
}

pub(super) fn read(source: &Source) -> Result<Manifest, Error> {
    // A file caught halfway through a save is blank.
    if source.text().trim().is_empty() {
        return Err(source.error(0..0, "the manifest is empty").with_hint(SHAPE));
    }
    let file: ManifestFile = toml_file::parse(source, SHAPE)?;
    let mut reader = ManifestReader {
        source,
        index: file.index.unwrap_or(true),
        shared: SharedFlags::default(),
        stems: HashMap::new(),
        warnings: Vec::new(),
    };
    if let Some(flags) = &file.flags {
        reader.share(flags, file.themes.as_ref())?;
    }
    let formats = reader.formats(file.formats)?.unwrap_or(USUAL_FORMATS.into());
    let themes = reader.themes(file.themes)?;
    let prefix = file.prefix.map(|prefix| reader.prefix(prefix)).transpose()?.unwrap_or_default();
    let entry = |table| reader.entry(table, &formats, themes.as_deref());
    let figures = file.figure.into_iter().map(entry).collect::<Result<_, _>>()?;
    Ok(Manifest {
        document: None,
        title: file.title.filter(|title| !title.trim().is_empty()),
        description: file.description,
        lang: file.lang,
        out: file.out,
        index: reader.index,
        prefix,
        flags: reader.shared,
        figures,
        warnings: reader.warnings,
    })
}

/// Refuses a file that is no manifest, but not one whose commands are wrong.
pub(crate) fn check_shape(source: &Source) -> Result<(), Error> {
    toml_file::parse::<ManifestFile>(source, SHAPE).map(drop)
}

/// A string of several lines keeps the line ends that its file was checked out with.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}

struct ManifestReader<'a> {
    source: &'a Source,
    index: bool,
    shared: SharedFlags,
    /// The file names taken so far, in lower case and without extension, with where each was named.
    stems: HashMap<String, Range<usize>>,
    warnings: Vec<String>,
}

impl ManifestReader<'_> {
    fn refusal(&self, span: Range<usize>, message: &str, hint: &str) -> Error {
        self.source.error(span, message).with_hint(hint)
    }

    /// A list's items; two that `identity` maps to the same text are an error.
    fn list<T>(
        &self,
        list: Option<List>,
        item: fn(&str) -> Result<T, Error>,
        identity: fn(&str) -> String,
    ) -> Result<Option<Vec<T>>, Error> {
        let Some(list) = list else { return Ok(None) };
        if list.get_ref().is_empty() {
            let hint = "name at least one, or drop the line";
            return Err(self.refusal(list.span(), "the list is empty", hint));
        }
        let mut seen = HashSet::new();
        if let Some(name) = list.get_ref().iter().find(|it| !seen.insert(identity(it.get_ref()))) {
            let message = format!("`{}` gives the same files as an earlier item", name.get_ref());
            return Err(self.refusal(name.span(), &message, "drop one of the two"));
        }
        let located = |name: &Spanned<String>| {
            item(name.get_ref()).map_err(|error| error.at(self.source.place(name.span())))
        };
        list.get_ref().iter().map(located).collect::<Result<_, _>>().map(Some)
    }

    fn formats(&self, list: Option<List>) -> Result<Option<Vec<Format>>, Error> {
        let extension = |name: &str| Format::named(name).map_or(name, |it| it.extension()).into();
        self.list(list, format_named, extension)
    }

    fn themes(&self, list: Option<List>) -> Result<Option<Vec<String>>, Error> {
        self.list(list, theme_named, |theme| theme_suffix(theme).to_lowercase())
    }

    fn prefix(&mut self, prefix: Spanned<String>) -> Result<String, Error> {
        if prefix.get_ref().contains(|c: char| c.is_control() || c == '\\' || c == '"') {
            let message = "a prefix cannot have a backslash, a double quote or a line break";
            return Err(self.refusal(prefix.span(), message, "write it as in img/"));
        }
        let prefix = prefix.into_inner();
        // An address may end in a query, such as `?file=`.
        if !prefix.is_empty() && !prefix.ends_with(['/', '=']) {
            self.warnings.push(format!(
                "prefix: the snippets will name `{prefix}NAME.svg`; for a folder, write `{prefix}/`"
            ));
        }
        Ok(prefix)
    }

    fn share(&mut self, flags: &Spanned<String>, themes: Option<&List>) -> Result<(), Error> {
        let text = with_plain_line_ends(flags.get_ref());
        let located = |error: Error| error.at(self.source.place(flags.span()));
        let split = shell::split(&text).map_err(located)?;
        self.shared = SharedFlags::parse(&split.words).map_err(located)?;
        self.warnings.extend(split.losses.iter().map(|loss| format!("flags: {loss}")));
        match themes.filter(|_| self.shared.has("theme")) {
            Some(list) => {
                Err(self.refusal(list.span(), "flags has a --theme too", "drop one of the two"))
            }
            None => Ok(()),
        }
    }

    fn entry(
        &mut self,
        table: FigureTable,
        formats: &[Format],
        themes: Option<&[String]>,
    ) -> Result<ListedFigure, Error> {
        let FigureTable { name, command: text, caption, alt, section, input, .. } = table;
        let located = |error: Error| error.at(self.source.place(text.span()));
        let line = with_plain_line_ends(text.get_ref().trim());
        let line = line.strip_prefix("kilim ").unwrap_or(&line);
        let shell::Split { words, losses, here_documents } = shell::split(line).map_err(located)?;
        if !here_documents.is_empty() {
            let message = "a figure's command cannot have a here-document";
            return Err(self.refusal(text.span(), message, "give the text as its input = '''…'''"));
        }
        let explained = |error: Error| match losses.first() {
            // The lost text is the likelier cause.
            Some(loss) => located(error.with_hint(loss)),
            None => located(error),
        };
        let own = Command::parse(&words).map_err(explained)?;
        let kinds = self.formats(table.formats)?.unwrap_or(formats.into());
        let mut shared = self.shared.clone();
        shared.arguments.retain(|argument| !argument.meets("theme") || table.themes.is_none());
        let plain = outputs(name.get_ref(), &kinds, &Themes::Own, false);
        let mut figure =
            ListedFigure::new(name.get_ref(), own, &shared, plain).map_err(explained)?;
        let themes = match (table.themes, figure.drawing.command.has("theme")) {
            (Some(list), true) => {
                let message = "the command has a --theme of its own";
                return Err(self.refusal(list.span(), message, "drop one of the two"));
            }
            (None, true) => Themes::Own,
            (own, false) => {
                self.themes(own)?.or(themes.map(Into::into)).map_or(Themes::Unnamed, Themes::Named)
            }
        };
        self.give_inputs(&mut figure, text.span(), input)?;
        let outputs = outputs(name.get_ref(), &kinds, &themes, self.index);
        self.claim(&name, &outputs)?;
        let reserved = outputs.iter().find_map(|output| names::windows_warning(&output.file));
        let doubts = losses.into_iter().chain(reserved);
        self.warnings.extend(doubts.map(|doubt| format!("{}: {doubt}", figure.name)));
        Ok(ListedFigure { caption, alt, section, outputs, ..figure })
    }

    /// Gives a figure its texts, under the names by which its command reads them.
    fn give_inputs(
        &self,
        figure: &mut ListedFigure,
        command: Range<usize>,
        input: Option<Spanned<Texts>>,
    ) -> Result<(), Error> {
        let span = input.as_ref().map_or(command.clone(), Spanned::span);
        let texts = match input.map(Spanned::into_inner) {
            Some(Texts::One(text)) => vec![text],
            Some(Texts::Several(texts)) => texts,
            None => Vec::new(),
        };
        for (index, text) in texts.iter().enumerate() {
            let name = input_name(index);
            if !figure.drawing.inputs.contains(&name.as_str().into()) {
                let hint = format!("give it {name} as its file");
                return Err(self.refusal(span, "the command does not read this input", &hint));
            }
            figure.inputs.insert(name, with_plain_line_ends(text).into());
        }
        if figure.lacks_its_input() {
            let message = "the command reads -, but the figure has no input";
            return Err(self.refusal(command, message, "add input = '''…''', or name a file"));
        }
        Ok(())
    }

    fn claim(&mut self, name: &Spanned<String>, outputs: &[Output]) -> Result<(), Error> {
        let is_page = |output: &Output| self.index && output.file.eq_ignore_ascii_case(HTML_PAGE);
        let text = name.get_ref();
        if !names::is_plain(text) || text.len() > MAX_NAME_BYTES || outputs.iter().any(is_page) {
            return Err(self.refusal(
                name.span(),
                &format!("`{text}` cannot name a file in the gallery's folder"),
                "use a short name of letters, digits and dashes, without a folder",
            ));
        }
        let stems = outputs.iter().filter_map(|output| Some(output.file.rsplit_once('.')?.0));
        for stem in stems.chain([text.as_str()]) {
            let first = self.stems.entry(stem.to_lowercase()).or_insert(name.span()).clone();
            if first != name.span() {
                let line = self.source.place(first).line;
                return Err(self.refusal(
                    name.span(),
                    &format!("duplicate name: the figure on line {line} also writes `{stem}`"),
                    "rename one; letter case does not count, and themes add a suffix such as -dark",
                ));
            }
        }
        Ok(())
    }
}

fn theme_named(name: &str) -> Result<String, Error> {
    let is_toml = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let is_sound = |path: &Path| is_toml(path) && names::is_plain(&theme_suffix(name));
    if theme_path(name.as_ref()).is_none_or(is_sound) {
        return Ok(name.into());
    }
    Err(Error::new(format!("unknown theme `{name}`"))
        .with_hint("a theme is light, dark, auto, print or a .toml file"))
}

enum Themes {
    /// The command has a `--theme`.
    Own,
    Unnamed,
    Named(Vec<String>),
}

impl Themes {
    /// The theme of each file in a format. One viewer serves both light and dark mode.
    fn of(&self, format: Format) -> Vec<Option<String>> {
        const MODES: [&str; 2] = ["light", "dark"];
        let has_both_modes = |names: &[String]| MODES.iter().all(|&it| names.contains(&it.into()));
        match self {
            Self::Named(names) if format == Format::Html && has_both_modes(names) => {
                let others = names.iter().filter(|name| !MODES.contains(&name.as_str()));
                [None].into_iter().chain(others.cloned().map(Some)).collect()
            }
            Self::Named(names) if format.is_picture() => names.iter().cloned().map(Some).collect(),
            Self::Unnamed if format.is_picture() && format != Format::Html => {
                vec![Some(MODES[0].into())]
            }
            _ => vec![None],
        }
    }
}

fn outputs(name: &str, kinds: &[Format], themes: &Themes, index: bool) -> Vec<Output> {
    let needs_preview = index
        && kinds.iter().copied().any(Format::is_picture)
        && kinds.iter().all(|kind| kind.facts().browser_rank.is_none());
    let preview = needs_preview.then_some((Format::Svg, true));
    let mut outputs = Vec::new();
    for (kind, is_preview) in kinds.iter().map(|&kind| (kind, false)).chain(preview) {
        for theme in themes.of(kind) {
            let suffix = theme.as_deref().map(theme_suffix).unwrap_or_default();
            let infix = if is_preview { ".preview" } else { "" };
            let file = format!("{name}{suffix}{infix}.{}", kind.extension());
            outputs.push(Output { file, kind, theme, is_preview });
        }
    }
    outputs
}

fn language<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Language, D::Error> {
    let name = String::deserialize(deserializer)?;
    let known = Language::NAMES.iter().find(|known| known.0 == name).map(|known| known.1);
    let names = Language::NAMES.map(|known| format!("`{}`", known.0)).join(" or ");
    known.ok_or_else(|| {
        serde::de::Error::custom(format!("unknown language `{name}`, expected {names}"))
    })
}
