//! One pass over a manifest: bring its folder up to date, or say what is stale.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::args::GalleryArgs;
use super::card::{Card, has_mark};
use super::changes::Changes;
use super::figure::{Watcher, recipe, render};
use super::folder::{Folder, State};
use super::ledger::Drawn;
use super::manifest::{ListedFigure, Manifest};
use super::names::{HTML_PAGE, MARKDOWN_PAGE, PAGES};
use super::needs::Needs;
use super::places::Places;
use super::{html, markdown};
use crate::Error;
use crate::command::Remark;
use crate::console::report::{self, Meter};
use crate::error::printable;
use crate::export::files;
use crate::input::listed;
use crate::system::overlap::spare_inputs;

/// What happened to a figure's files, even if it then failed.
#[derive(Default)]
struct Trace {
    skipped: bool,
    files: Vec<(String, State)>,
    remarks: Vec<Remark>,
}

/// A figure with what the pages need of it, or why it failed.
type Built<'a> = (&'a ListedFigure, Result<Drawn, Error>);

/// The figures of earlier waves, by their positions in the manifest.
type Finished = BTreeMap<usize, (Result<Drawn, Error>, Trace)>;

struct Build<'a> {
    needs: Needs,
    manifest: &'a Manifest,
    folder: Folder,
    sources: &'a Path,
    args: &'a GalleryArgs,
    watcher: &'a Watcher,
    /// The figure that writes each file, by its name in lower case. A series adds its own once drawn.
    writers: Mutex<HashMap<String, &'a str>>,
}

pub(super) fn run(
    manifest: &Manifest,
    places: &Places,
    args: &GalleryArgs,
    watcher: &Watcher,
) -> Result<Changes, Error> {
    let only = args.only.as_deref().map(|name| position_of(manifest, name)).transpose()?;
    manifest.warnings.iter().for_each(|text| warn(text.clone()));
    let out = places.out(manifest, args);
    let needs = Needs::of(manifest, places, &out)?;
    let folder = Folder::open(&out, manifest, places.manifest.as_deref(), !args.check)?;
    folder.own(|own| own.reads.clone_from(&needs.read));
    let writers = manifest
        .figures
        .iter()
        .flat_map(|entry| entry.files(None).map(|file| (file.to_lowercase(), entry.name.as_str())));
    let writers = Mutex::new(writers.collect());
    let build = Build { needs, manifest, folder, sources: &places.sources, args, watcher, writers };

    let mut changes = Changes::default();
    let figures = build.figures(only, &mut changes);
    if let Err(cancelled) = watcher.control.go_on() {
        return build.folder.close().and(Err(cancelled));
    }
    if args.only.is_none() {
        build.finish(&figures, &mut changes)?;
    }
    let lines = changes.files.iter().filter(|_| args.check).map(|(how, name)| {
        format!("{how}: {}\n", printable(&build.folder.path_of(name).to_string_lossy()))
    });
    let lines: String = lines.collect();
    let page = build.folder.path_of(HTML_PAGE);
    let has_page = build.folder.own(|own| own.files.contains_key(HTML_PAGE)) && page.is_file();
    build.folder.close()?;
    files::print(&mut |out| out.write_all(lines.as_bytes()))?;
    let summary = changes.summary(figures.len(), args.check);
    report::say(&printable(&format!("{}: {summary}", out.display())));
    if has_page && only.is_none() && !args.check {
        report::say(&printable(&format!("to see them, open {}", page.display())));
    }
    Ok(changes)
}

fn position_of(manifest: &Manifest, name: &str) -> Result<usize, Error> {
    let names = || manifest.figures.iter().map(|entry| entry.name.clone());
    names().position(|known| known == name).ok_or_else(|| {
        Error::new(format!("the manifest has no figure `{name}`"))
            .with_hint(format!("it has {}", listed(names(), 40)))
    })
}

fn warn(text: String) {
    Remark::Warning(text).show(None);
}

fn files_of(entry: &ListedFigure, drawn: &Drawn) -> Vec<String> {
    drawn.pictures.iter().flat_map(|picture| entry.files(picture.number)).collect()
}

impl<'a> Build<'a> {
    /// Builds all figures, or `only` one with those that it needs, and reports on them.
    fn figures(&self, only: Option<usize>, changes: &mut Changes) -> Vec<Built<'a>> {
        let waves = self.needs.waves(only);
        let count = waves.iter().map(Vec::len).sum::<usize>();
        let meter = Meter::bar(count as u64, Duration::from_millis(100), true);
        meter.bar.set_message("building");
        let mut finished = Finished::new();
        for wave in waves {
            let outcomes = wave.into_par_iter().with_max_len(1).map(|index| {
                let mut trace = Trace::default();
                let drawn = self.figure_after(&finished, index, &mut trace);
                meter.bar.inc(1);
                self.watcher.on_built.iter().for_each(|tell| tell());
                (index, (drawn, trace))
            });
            let outcomes: Vec<_> = outcomes.collect();
            finished.extend(outcomes);
        }
        drop(meter);

        let mut figures = Vec::new();
        for (index, (drawn, trace)) in finished {
            let entry = &self.manifest.figures[index];
            trace.remarks.iter().for_each(|remark| remark.show(Some(&entry.name)));
            trace.files.into_iter().for_each(|(name, state)| changes.count(name, state));
            changes.skipped += usize::from(trace.skipped);
            // A build that was cancelled has no failures to tell of.
            if let (Err(error), Ok(())) = (&drawn, self.watcher.control.go_on()) {
                let error = error.clone().about(&format!("figure `{}`", entry.name));
                report::error(&error);
                changes.errors.push(error);
                changes.failed_figures += 1;
            }
            figures.push((entry, drawn));
        }
        figures
    }

    /// Builds a figure, unless one of its inputs is not what the figure that writes it would write.
    fn figure_after(
        &self,
        finished: &Finished,
        index: usize,
        trace: &mut Trace,
    ) -> Result<Drawn, Error> {
        let entry = &self.manifest.figures[index];
        let mut has_stale_input = false;
        for need in self.needs.of_figure(index) {
            let (made, making) = &finished[&need.maker];
            if made.is_err() {
                let maker = &self.manifest.figures[need.maker].name;
                let cause =
                    format!("it reads `{}` of the figure `{maker}`, which failed", need.file);
                return Err(Error::new(cause).with_hint("mend that figure first"));
            }
            let mut files = making.files.iter();
            has_stale_input |=
                files.any(|(name, state)| *name == need.file && *state != State::Current);
        }
        if !(self.args.check && has_stale_input) {
            return self.figure(entry, trace);
        }
        // A check writes nothing, so it has no right input to draw from.
        let known = self.known(entry);
        let files = known.as_ref().map_or(entry.files(None).collect(), |it| files_of(entry, it));
        for file in files {
            let state = if self.folder.has(&file) { State::Stale } else { State::Missing };
            trace.files.push((file, state));
        }
        Ok(known.unwrap_or_default())
    }

    fn known(&self, entry: &ListedFigure) -> Option<Drawn> {
        self.folder.own(|own| own.figures.get(&entry.name).cloned())
    }

    fn figure(&self, entry: &'a ListedFigure, trace: &mut Trace) -> Result<Drawn, Error> {
        let recipe = recipe(entry, self.sources)?;
        if let Some(known) = self.known(entry).filter(|it| !self.args.check && it.recipe == recipe)
            && files_of(entry, &known).iter().all(|file| self.folder.is_intact(file))
        {
            self.claim(entry, &known)?;
            trace.skipped = true;
            trace.remarks.clone_from(&known.remarks);
            return Ok(known);
        }
        // A search should not be lost to a folder that takes no file.
        let missing = entry.files(None).find(|file| !self.args.check && !self.folder.has(file));
        missing.map(|file| files::check_writable(&self.folder.path_of(&file))).transpose()?;
        let rendered = render(entry, self.sources, recipe, self.watcher)?;
        trace.remarks.clone_from(&rendered.drawn.remarks);
        self.claim(entry, &rendered.drawn)?;
        let outputs = rendered.files.iter().map(|(name, _)| self.folder.path_of(name));
        spare_inputs(entry.files_read(self.sources), outputs)
            .map_err(|error| error.with_hint("rename the figure"))?;
        // Until its files are whole again, the old recipe must not vouch for them.
        self.folder.own(|own| own.figures.get_mut(&entry.name).map(|old| old.recipe.clear()));
        let mut blocked = Vec::new();
        for (name, bytes) in rendered.files {
            match self.store(&name, &bytes)? {
                Some(state) => trace.files.push((name, state)),
                None => blocked.push(name),
            }
        }
        if !blocked.is_empty() {
            return Err(self.in_the_way(&blocked));
        }
        self.folder.own(|own| own.figures.insert(entry.name.clone(), rendered.drawn.clone()));
        Ok(rendered.drawn)
    }

    /// Refuses a series whose numbers give it the name of another figure's file.
    fn claim(&self, entry: &'a ListedFigure, drawn: &Drawn) -> Result<(), Error> {
        let mut writers = self.writers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut seen = HashSet::new();
        for file in files_of(entry, drawn) {
            let writer = *writers.entry(file.to_lowercase()).or_insert(&entry.name);
            if writer != entry.name {
                return Err(Error::new(format!("the figure `{writer}` also writes `{file}`"))
                    .with_hint("rename one of the two"));
            } else if !seen.insert(file.clone()) {
                return Err(Error::new(format!("two of its panels would be `{file}`"))
                    .with_hint("ask for each panel once"));
            }
        }
        Ok(())
    }

    /// Returns the state that the file was in, or `None` if it is in the way and stays.
    fn store(&self, name: &str, bytes: &[u8]) -> Result<Option<State>, Error> {
        match self.folder.state(name, bytes) {
            State::InTheWay | State::Edited if self.folder.is_input(name) => {
                let path = self.folder.path_of(name);
                let path = path.display();
                Err(Error::new(format!(
                    "`{path}` is an input, and is not as this manifest wrote it"
                ))
                .with_hint("rename the figure, or remove the file to have it drawn"))
            }
            State::InTheWay if !self.args.force && !self.args.check => Ok(None),
            state => self.folder.update(name, bytes, state).map(|()| Some(state)),
        }
    }

    fn in_the_way(&self, names: &[String]) -> Error {
        let paths = names.iter().map(|name| format!("`{}`", self.folder.path_of(name).display()));
        let paths = listed(paths, 6);
        let verb = if names.len() == 1 { "is" } else { "are" };
        let reason = match names.iter().find_map(|name| self.folder.other_holder(name)) {
            Some(holder) => format!("written by {holder}"),
            None => "not in the ledger, which may be damaged or missing".into(),
        };
        Error::new(format!("{paths} {verb} in the way, and {reason}"))
            .with_hint("--force takes such files over, and keeps each under a new name")
    }

    /// What only a pass over all figures may do.
    fn finish(&self, figures: &[Built<'_>], changes: &mut Changes) -> Result<(), Error> {
        let is_empty = self.manifest.figures.is_empty();
        if is_empty {
            warn("the manifest has no figure, so nothing is removed".into());
        }
        if self.manifest.index && (!is_empty || self.folder.own(|own| own.figures.is_empty())) {
            let cards = figures.iter().flat_map(|(entry, drawn)| Card::all(entry, drawn));
            let cards: Vec<_> = cards.collect();
            let html = html::page(self.manifest, &cards)?;
            let markdown = markdown::page(self.manifest, &cards);
            for (name, text) in [(HTML_PAGE, html), (MARKDOWN_PAGE, markdown)] {
                if let Err(error) = self.page(name, &text, changes) {
                    report::error(&error);
                    changes.errors.push(error);
                    changes.failed_pages += 1;
                }
            }
        }
        if is_empty || changes.has_failed() {
            return Ok(());
        }
        let figures = figures.iter().filter_map(|(entry, it)| Some((*entry, it.as_ref().ok()?)));
        let figures: Vec<_> = figures.collect();
        for flag in &self.manifest.flags.arguments {
            if !figures.iter().any(|(_, drawn)| drawn.flags.contains(&flag.words())) {
                warn(format!("flags: `{flag}` applies to no figure"));
            }
        }
        self.clear_leftovers(&figures, changes)
    }

    fn page(&self, name: &str, text: &str, changes: &mut Changes) -> Result<(), Error> {
        let path = self.folder.path_of(name);
        let exists = self.folder.has(name);
        let path = path.display();
        if exists && !self.folder.content(name).is_some_and(|page| has_mark(&page)) {
            self.folder.own(|own| own.files.remove(name));
            warn(format!(
                "`{path}` is your own page and was left alone; \
                 remove it for the gallery to write one, or set index = false"
            ));
        } else if let Some(holder) = self.folder.other_holder(name)
            && exists
            && !self.args.force
        {
            Remark::Note(format!(
                "`{path}` belongs to {holder} and was left alone; \
                 set index = false, or take it over with --force"
            ))
            .show(None);
        } else {
            let state = self.store(name, text.as_bytes())?;
            changes.count(name.into(), state.ok_or_else(|| self.in_the_way(&[name.into()]))?);
        }
        Ok(())
    }

    fn clear_leftovers(
        &self,
        figures: &[(&ListedFigure, &Drawn)],
        changes: &mut Changes,
    ) -> Result<(), Error> {
        let pages = PAGES.into_iter().filter(|_| self.manifest.index).map(String::from);
        let wanted = figures.iter().flat_map(|(entry, drawn)| files_of(entry, drawn)).chain(pages);
        for (name, untouched) in self.folder.release_all_but(&wanted.collect()) {
            let path = self.folder.path_of(&name);
            let path = path.display();
            if self.folder.is_input(&name) {
                let note = format!("`{path}` left the manifest, but stays as it is an input");
                Remark::Note(note).show(None);
            } else if !untouched {
                warn(format!("`{path}` left the manifest, but stays as it was changed"));
            } else if self.args.check {
                changes.files.push(("left over", name));
            } else {
                self.folder.remove(&name)?;
                changes.removed += 1;
            }
        }
        let names: HashSet<_> = figures.iter().map(|(entry, _)| &entry.name).collect();
        self.folder.own(|own| own.figures.retain(|name, _| names.contains(name)));
        Ok(())
    }
}
