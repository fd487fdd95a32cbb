//! Reading a document as a manifest: each comment that holds a command is a figure.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::comments::{Comment, Markup};
use super::manifest::{ListedFigure, Manifest};
use super::names::{self, is_writable_from, relative};
use super::output::Output;
use crate::command::target::NUMBER;
use crate::command::value::shell;
use crate::command::{Command, CommandLine, SharedFlags};
use crate::export::files::resolved;
use crate::input::is_space;
use crate::{Error, Format, Source};

/// `folder` is the document's. It is checked whole before anything is drawn.
pub(super) fn read(source: Source, markup: Markup, folder: &Path) -> Result<Manifest, Error> {
    let mut reader = DocumentReader {
        source: &source,
        folder: resolved(folder),
        shared: SharedFlags::default(),
        writers: HashMap::new(),
        output_folders: HashMap::new(),
        manifest: Manifest::default(),
    };
    for Comment { text, span } in markup.commands(&source)? {
        source.check_encoding(span.clone())?;
        let added = reader.add(&with_plain_spaces(&text), span.clone());
        added.map_err(|error| error.at(source.place(span)))?;
    }
    let manifest = reader.manifest;
    if manifest.figures.is_empty() {
        source.check_encoding(0..source.text().find('\0').map_or(0, |at| at + 1))?;
        let hint = format!("write a command on a line of its own, as in {}", markup.example());
        return Err(Error::new(format!("`{}` has no figure", source.name())).with_hint(hint));
    }
    Ok(Manifest { document: Some(source), ..manifest })
}

/// Pasted text may have no-break spaces between its words. Those in quotes are meant.
fn with_plain_spaces(text: &str) -> String {
    let mut quote = None;
    let plain = |c| {
        if matches!(c, '\'' | '"') && quote.is_none_or(|open| open == c) {
            quote = quote.xor(Some(c));
        }
        if quote.is_none() && !c.is_ascii() && is_space(c) { ' ' } else { c }
    };
    text.chars().map(plain).collect()
}

struct DocumentReader<'a> {
    source: &'a Source,
    /// With its links resolved.
    folder: PathBuf,
    /// Those of the last `kilim flags`.
    shared: SharedFlags,
    /// The position of the figure that writes each file, by its name in lower case.
    writers: HashMap<String, usize>,
    /// Where each folder that was named leads, unless the document may not write there.
    output_folders: HashMap<PathBuf, Option<PathBuf>>,
    manifest: Manifest,
}

impl DocumentReader<'_> {
    fn add(&mut self, text: &str, span: Range<usize>) -> Result<(), Error> {
        let shell::Split { words, losses, here_documents } = shell::split(text)?;
        let added = match &words[..] {
            [_, name, flags @ ..] if name == "flags" => self.share(flags),
            [_, words @ ..] if here_documents.is_empty() => {
                Command::parse(words).and_then(|it| self.add_figure(CommandLine::new(it), &span))
            }
            _ => CommandLine::parse(text).and_then(|line| self.add_figure(line, &span)),
        };
        let Some(loss) = losses.first() else { return added };
        let line = self.source.place(span).line;
        self.manifest.warnings.push(format!("{}:{line}: {loss}", self.source.name()));
        // The lost text is the likelier cause.
        added.map_err(|error| error.with_hint(loss))
    }

    fn share(&mut self, flags: &[String]) -> Result<(), Error> {
        self.shared = SharedFlags::parse(flags)?;
        self.manifest.flags.arguments.extend(self.shared.arguments.iter().cloned());
        Ok(())
    }

    fn add_figure(&mut self, line: CommandLine, span: &Range<usize>) -> Result<(), Error> {
        let CommandLine { command: mut own, inputs } = line;
        let outputs = self.outputs(&own)?;
        own.remove("output");
        let name = outputs[0].file.clone();
        let figure = ListedFigure::new(&name, own, &self.shared, outputs)?;
        let figure = ListedFigure { inputs, comment: Some(span.clone()), ..figure };
        if figure.lacks_its_input() {
            return Err(Error::new("the command reads -, but has no input")
                .with_hint("name a file, or add <<END and then the lines, with END after them"));
        }
        self.claim(figure)
    }

    /// Those of a series come first, since the first one names the figure.
    fn outputs(&mut self, command: &Command) -> Result<Vec<Output>, Error> {
        let is_printed = command.has("format") || command.values("output").any(|file| file == "-");
        if is_printed || !command.has("output") {
            let cause = "a document's figure needs -o with a file's name, and prints nothing";
            return Err(Error::new(cause).with_hint("write it as in -o img/nine.svg"));
        }
        let mut outputs: Vec<_> =
            command.values("output").map(|file| self.output(file)).collect::<Result<_, _>>()?;
        outputs.sort_by_key(|output| !output.is_series());
        Ok(outputs)
    }

    fn output(&mut self, typed: &str) -> Result<Output, Error> {
        let path = self.folder.join(typed);
        let kind = Format::of_file(typed)?;
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let writable = |typed: &PathBuf| {
            Some(resolved(typed)).filter(|folder| is_writable_from(&self.folder, folder))
        };
        let known = self.output_folders.entry(path.parent().unwrap_or(&self.folder).into());
        let Some(folder) = known.or_insert_with_key(writable) else {
            let message =
                format!("`{typed}` lies outside the document's folder and the current one");
            return Err(Error::new(message).with_hint("run kilim in a folder that holds both"));
        };
        let file = relative(&self.folder, &folder.join(name));
        if !names::is_plain(name)
            || !typed.ends_with(name)
            || names::folder_of(&file).contains(NUMBER)
        {
            return Err(Error::new(format!("`{typed}` cannot name a figure's file")).with_hint(
                "use letters, digits and dashes, with {n} only in the name's last part",
            ));
        }
        Ok(Output { file, kind, theme: None, is_preview: false })
    }

    /// Adds a figure, unless the document has shown the very same one before.
    fn claim(&mut self, figure: ListedFigure) -> Result<(), Error> {
        let figures = &mut self.manifest.figures;
        for Output { file, .. } in &figure.outputs {
            let Some(writer) = self.writers.insert(file.to_lowercase(), figures.len()) else {
                continue;
            };
            let first = figures.get(writer).unwrap_or(&figure);
            let is_same = first.drawing.command == figure.drawing.command
                && first.inputs == figure.inputs
                && first.files(None).eq(figure.files(None));
            if is_same && writer < figures.len() {
                self.writers.insert(file.to_lowercase(), writer);
                return Ok(());
            }
            let line = self.source.place(first.comment.clone().unwrap_or_default()).line;
            return Err(Error::new(format!("the figure on line {line} also writes `{file}`"))
                .with_hint("rename one; letter case does not count"));
        }
        let doubts = figure.files(None).filter_map(|file| names::windows_warning(&file));
        self.manifest.warnings.extend(doubts);
        figures.push(figure);
        Ok(())
    }
}
