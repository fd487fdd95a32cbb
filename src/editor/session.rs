//! The manifest that is being edited: following it on disk, and saving it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::allowed_files::{AllowedFiles, FileStamp};
use super::controls::first_figure;
use super::manifest::{History, ManifestText, Table};
use super::picture::Drawable;
use super::problem::Problem;
use super::stored;
use crate::command::world::{FileKind, World};
use crate::command::{Command, CommandLine, Drawing};
use crate::export::files;
use crate::gallery::draft::{self, Draft};
use crate::system::System;
use crate::{Error, Source};

pub(super) struct Session {
    pub history: History,
    /// `None` until the first save names one.
    pub path: Option<PathBuf>,
    /// The folder that commands name their files from.
    pub folder: PathBuf,
    /// The file as it was last read, unless there was none.
    bytes: Option<Vec<u8>>,
    /// Why that could not be taken in.
    pub trouble: Option<Problem>,
    allowed: AllowedFiles,
    /// The files that pictures were drawn from, as they were then.
    sources: HashMap<PathBuf, FileStamp>,
    /// It rises when one of those changes.
    pub source_changes: u64,
    /// It rises with every change.
    pub revision: u64,
}

fn is_manifest_name(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// A text as a box of the page holds it.
pub(super) fn decoded(bytes: Vec<u8>) -> Result<String, Error> {
    let source = Source::new("<stdin>", bytes);
    source.check_is_text()?;
    let text = source.text().replace("\r\n", "\n").replace('\r', "\n");
    Ok(format!("{}\n", text.trim_end_matches('\n')))
}

impl Session {
    /// `start` is a manifest's name, a command's words, or empty.
    pub fn open(start: &[String]) -> Result<Self, Error> {
        let start = start.strip_prefix(&["kilim".to_owned()]).unwrap_or(start);
        let (path, first) = match start {
            [] => (draft::usual_manifest(), None),
            [name] if is_manifest_name(name) => (Some(name.into()), None),
            [name, extra, ..] if is_manifest_name(name) => {
                return Err(Error::new(format!("`{extra}` stands after the manifest")).with_hint(
                    "put --port and --no-open first, and give no command beside a manifest",
                ));
            }
            words => (None, Some(Drawing::parse(words)?)),
        };
        let folder: PathBuf = path.as_deref().and_then(Path::parent).unwrap_or("".as_ref()).into();
        let mut session = Self {
            history: History::default(),
            allowed: AllowedFiles::under(&folder)?,
            path,
            folder,
            bytes: None,
            trouble: None,
            sources: HashMap::new(),
            source_changes: 0,
            revision: 0,
        };
        if let Some(first) = first {
            first.inputs.iter().for_each(|path| session.allowed.allow(path));
            session.start_with(first.command)?;
        }
        session.read_manifest()?;
        session.keep_a_figure().map(|()| session)
    }

    fn start_with(&mut self, mut command: Command) -> Result<(), Error> {
        stored::take_format(&mut command)?;
        let mut line = CommandLine::new(command);
        for name in stored::inputs_read_by(&line.command) {
            let bytes = System::default().read(name.as_ref(), FileKind::Manifest)?;
            line.inputs.insert(name, decoded(bytes)?.into());
        }
        let manifest = &mut self.history.present;
        let id = manifest.add(&line.command.to_string())?;
        let table = stored::write(manifest, &manifest.figures[0].table, &line)?;
        manifest.replace(id, table);
        Ok(())
    }

    /// The page always has a figure to show.
    pub fn keep_a_figure(&mut self) -> Result<(), Error> {
        if self.history.present.figures.is_empty() {
            self.history.present.add(first_figure("carpet"))?;
        }
        Ok(())
    }

    pub fn is_saved(&self) -> bool {
        self.bytes.is_some() && self.history.is_saved()
    }

    fn read_file(&self) -> Result<Option<Vec<u8>>, Error> {
        let path = self.path.as_deref().filter(|path| path.exists());
        let bytes =
            path.map(|path| System::default().read(path, FileKind::Manifest)).transpose()?;
        // A program that saves in steps leaves a blank file for a moment.
        Ok(bytes.filter(|bytes| !Source::new("", bytes.as_slice()).text().trim().is_empty()))
    }

    /// While the file is away or broken, its last good text stays in use.
    fn read_manifest(&mut self) -> Result<(), Error> {
        let bytes = self.read_file()?;
        if bytes == self.bytes {
            return Ok(());
        }
        if let Some((path, bytes)) = self.path.as_ref().zip(bytes.as_ref()) {
            let disk = ManifestText::parse(&path.display().to_string(), bytes)?;
            let texts = disk.figures.iter().map(|figure| disk.text_with_only(&figure.table));
            let drafts = texts.filter_map(|text| Draft::read(&text).ok());
            drafts.flat_map(|draft| draft.sources()).for_each(|path| self.allowed.allow(&path));
            self.history.follow(disk)?;
        }
        self.bytes = bytes;
        self.revision += 1;
        self.keep_a_figure()
    }

    /// Takes in what has changed on disk.
    pub fn refresh(&mut self) {
        let trouble = self.read_manifest().err().map(Problem::from);
        self.revision += u64::from(trouble != self.trouble);
        self.trouble = trouble;
        if self.sources.iter().any(|(path, stamp)| self.allowed.stamp(path) != *stamp) {
            self.sources.clear();
            self.source_changes += 1;
            self.revision += 1;
        }
    }

    /// A figure that is fit to draw: it has the shared flags, and reads only what it may.
    pub fn drawable(&mut self, table: &Table) -> Result<Drawable, Error> {
        let line = stored::read(table)?;
        for name in stored::inputs_read_by(&line.command) {
            if line.inputs.get(&name).is_none_or(|text| text.trim_ascii().is_empty()) {
                let name = System::default().name_in_messages(name.as_ref());
                return Err(Error::new(format!("{name} is empty"))
                    .with_hint("type or paste into it, or name a file in the command"));
            }
        }
        let draft = Draft::read(&self.history.present.text_with_only(table))?;
        for path in draft.sources() {
            self.allowed.check(&path)?;
            self.sources.entry(path).or_insert_with_key(|path| self.allowed.stamp(path));
        }
        Ok(Drawable { draft, line, name: table.string("name") })
    }

    /// The first save. A manifest of that name that exists already keeps its figures.
    pub fn name_manifest(&mut self, name: &str) -> Result<(), Error> {
        if !draft::is_plain_name(name) || !is_manifest_name(name) {
            return Err(Error::new(format!("`{name}` cannot name a manifest here"))
                .with_hint("give a name that ends in .toml, without a folder"));
        }
        if !self.allowed.is_in_folder(name.as_ref()) {
            return Err(Error::new(format!("`{name}` leads out of the editor's folder"))
                .with_hint("give another name"));
        }
        self.path = Some(name.into());
        self.read_manifest().inspect_err(|_| self.path = None)
    }

    /// Writes the user's edits into the file as it is now, and gives its path.
    pub fn save(&mut self) -> Result<PathBuf, Error> {
        let path = self.path.clone().ok_or(Error::new("the manifest has no name yet"))?;
        self.read_manifest()?;
        if !self.history.conflicts().is_empty() {
            let cause = "nothing was saved, as the file has other changes to the same figure";
            return Err(Error::new(cause).with_hint("choose which to keep, and save again"));
        }
        for figure in self.history.present.figures.clone() {
            let about = format!("figure `{}`", figure.table.string("name"));
            self.drawable(&figure.table).map_err(|error| error.about(&about))?;
        }
        let text = self.history.present.text();
        Draft::read(&text)?;
        // Checking many figures takes a moment, in which the file may have been saved elsewhere.
        if self.read_file()? != self.bytes {
            return self.save();
        }
        if !self.is_saved() {
            files::replace(&path, &mut |out| out.write_all(text.as_bytes()))?;
            self.bytes = Some(text.into());
            self.history.note_saved();
        }
        Ok(path)
    }
}
