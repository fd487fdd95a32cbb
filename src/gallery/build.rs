//! One pass over a manifest: bring its folder up to date, or say what is stale.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::args::GalleryArgs;
use super::card::{Card, has_mark};
use super::changes::Changes;
use super::figure::{recipe, render};
use super::folder::State;
use super::folders::Folders;
use super::ledger::FigureRecord;
use super::location::ManifestLocation;
use super::manifest::{ListedFigure, Manifest};
use super::names::{HTML_PAGE, MARKDOWN_PAGE, PAGES};
use super::order::BuildOrder;
use super::{html, markdown};
use crate::Error;
use crate::command::Remark;
use crate::console::report::{self, Meter};
use crate::error::printable;
use crate::export::files;
use crate::input::listed;
use crate::system::System;
use crate::system::overlap::spare_inputs;

/// What happened to a figure's files, even if it then failed.
#[derive(Default)]
struct FigureReport {
    skipped: bool,
    files: Vec<(String, State)>,
    remarks: Vec<Remark>,
}

/// A figure with what the pages need of it, or why it failed.
type Built<'a> = (&'a ListedFigure, Result<FigureRecord, Error>);

/// The figures of earlier waves, by their positions in the manifest.
type Finished = BTreeMap<usize, (Result<FigureRecord, Error>, FigureReport)>;

struct Build<'a> {
    order: BuildOrder,
    manifest: &'a Manifest,
    folders: Folders,
    args: &'a GalleryArgs,
    /// In the manifest's folder.
    system: System,
    /// The figure that writes each file, by its name in lower case. A series adds its own once drawn.
    writers: Mutex<HashMap<String, &'a str>>,
}

/// `on_built` is called after each figure.
pub(super) fn run(
    manifest: &Manifest,
    location: &ManifestLocation,
    args: &GalleryArgs,
    system: &System,
    on_built: &(dyn Fn() + Sync),
) -> Result<Changes, Error> {
    let only = args.only.as_deref().map(|name| positions_of(manifest, name)).transpose()?;
    manifest.warnings.iter().for_each(|text| warn(text.clone()));
    let out = location.out(manifest, args);
    let folders = Folders::open(&out, manifest, location.manifest.as_deref(), !args.check)?;
    let order = BuildOrder::of(manifest, location, &folders)?;
    folders.spare(&order.read);
    let writers = manifest
        .figures
        .iter()
        .flat_map(|entry| entry.files(None).map(|file| (file.to_lowercase(), entry.name.as_str())));
    let writers = Mutex::new(writers.collect());
    let system = system.in_folder(&location.sources);
    let build = Build { order, manifest, folders, args, system, writers };

    let mut changes = Changes::default();
    let figures = build.figures(only, on_built, &mut changes);
    if let Err(cancelled) = build.system.control.go_on() {
        return build.folders.close().and(Err(cancelled));
    }
    if args.only.is_none() {
        build.finish(&figures, &mut changes)?;
    }
    let lines = changes.files.iter().filter(|_| args.check).map(|(how, name)| {
        format!("{how}: {}\n", printable(&build.folders.path_of(name).to_string_lossy()))
    });
    let lines: String = lines.collect();
    let page = build.folders.path_of(HTML_PAGE);
    let has_page = build.folders.own(|own| own.files.contains_key(HTML_PAGE)) && page.is_file();
    build.folders.close()?;
    files::print(&mut |out| out.write_all(lines.as_bytes()))?;
    let summary = changes.summary(figures.len(), args.check);
    let subject = manifest.document.as_ref().map_or(out.to_string_lossy(), |it| it.name().into());
    report::say(&printable(&format!("{subject}: {summary}")));
    if has_page && manifest.index && args.only.is_none() && !args.check {
        report::say(&printable(&format!("to see them, open {}", page.display())));
    }
    Ok(changes)
}

fn positions_of(manifest: &Manifest, name: &str) -> Result<BTreeSet<usize>, Error> {
    let figures = manifest.figures.iter();
    let called = figures.clone().enumerate().filter(|(_, entry)| entry.is_called(name));
    let positions: BTreeSet<_> = called.map(|(position, _)| position).collect();
    if positions.is_empty() {
        let document = manifest.document.as_ref().map(|it| format!("`{}`", it.name()));
        let whole = document.unwrap_or("the manifest".into());
        return Err(Error::new(format!("{whole} has no figure `{name}`"))
            .with_hint(format!("it has {}", listed(figures.map(|entry| entry.name.clone()), 40))));
    }
    Ok(positions)
}

fn warn(text: String) {
    Remark::Warning(text).show(None);
}

impl<'a> Build<'a> {
    /// Builds all figures, or `only` some with those that they need, and reports on them.
    fn figures(
        &self,
        only: Option<BTreeSet<usize>>,
        on_built: &(dyn Fn() + Sync),
        changes: &mut Changes,
    ) -> Vec<Built<'a>> {
        let waves = self.order.waves(only);
        let count = waves.iter().map(Vec::len).sum::<usize>();
        let meter = Meter::bar(count as u64, Duration::from_millis(100), true);
        meter.bar.set_message("building");
        let mut finished = Finished::new();
        for wave in waves {
            let outcomes = wave.into_par_iter().with_max_len(1).map(|index| {
                let mut report = FigureReport::default();
                let drawn = self.figure_after(&finished, index, &mut report);
                meter.bar.inc(1);
                on_built();
                (index, (drawn, report))
            });
            let outcomes: Vec<_> = outcomes.collect();
            finished.extend(outcomes);
        }
        drop(meter);

        let mut figures = Vec::new();
        for (index, (drawn, report)) in finished {
            let entry = &self.manifest.figures[index];
            report.remarks.iter().for_each(|remark| remark.show(Some(&entry.name)));
            report.files.into_iter().for_each(|(name, state)| changes.count(name, state));
            changes.skipped += usize::from(report.skipped);
            // A build that was cancelled has no failures to tell of.
            if let (Err(error), Ok(())) = (&drawn, self.system.control.go_on()) {
                let error = self.located(entry, error.clone());
                report::error(&error);
                changes.errors.push(error);
                changes.failed_figures += 1;
            }
            figures.push((entry, drawn));
        }
        figures
    }

    /// Names the figure of an error, and quotes its comment unless an input's line is at fault.
    fn located(&self, entry: &ListedFigure, error: Error) -> Error {
        let comment = self.manifest.document.as_ref().zip(entry.comment.clone());
        match comment.map(|(document, span)| document.place(span)) {
            Some(place) if error.place().is_none() => error.at(place),
            Some(place) => error.about(&format!("{}:{}", place.file, place.line)),
            None => error.about(&format!("figure `{}`", entry.name)),
        }
    }

    /// Builds a figure, unless one of its inputs is not what the figure that writes it would write.
    fn figure_after(
        &self,
        finished: &Finished,
        index: usize,
        report: &mut FigureReport,
    ) -> Result<FigureRecord, Error> {
        let entry = &self.manifest.figures[index];
        let mut has_stale_input = false;
        for need in &self.order.of_figure[index] {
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
            return self.figure(entry, report);
        }
        // A check writes nothing, so it has no right input to draw from.
        let known = self.known(entry);
        let files =
            known.as_ref().map_or(entry.files(None).collect(), |it| entry.all_files(&it.pictures));
        for file in files {
            let state = if self.folders.has(&file) { State::Stale } else { State::Missing };
            report.files.push((file, state));
        }
        Ok(known.unwrap_or_default())
    }

    fn known(&self, entry: &ListedFigure) -> Option<FigureRecord> {
        self.folders.own(|own| own.figures.get(&entry.name).cloned())
    }

    fn figure(
        &self,
        entry: &'a ListedFigure,
        report: &mut FigureReport,
    ) -> Result<FigureRecord, Error> {
        let recipe = recipe(entry, &self.system)?;
        let is_intact = |file: &String| {
            let (folder, name) = self.folders.locate(file);
            folder.is_intact(name)
        };
        if let Some(known) = self.known(entry).filter(|it| !self.args.check && it.recipe == recipe)
            && entry.all_files(&known.pictures).iter().all(is_intact)
        {
            self.claim(entry, &known)?;
            report.skipped = true;
            report.remarks.clone_from(&known.remarks);
            return Ok(known);
        }
        // A search should not be lost to a folder that takes no file.
        let missing = entry.files(None).find(|file| !self.args.check && !self.folders.has(file));
        missing.map(|file| files::check_writable(&self.folders.path_of(&file))).transpose()?;
        let rendered = render(entry, &self.system, recipe)?;
        report.remarks.clone_from(&rendered.drawn.remarks);
        self.claim(entry, &rendered.drawn)?;
        let outputs = rendered.files.iter().map(|(name, _)| self.folders.path_of(name));
        spare_inputs(entry.files_read(&self.system.folder), outputs)
            .map_err(|error| error.with_hint("rename the figure"))?;
        // Until its files are whole again, the old recipe must not vouch for them.
        self.folders.own(|own| own.figures.get_mut(&entry.name).map(|old| old.recipe.clear()));
        let mut blocked = Vec::new();
        for (name, bytes) in rendered.files {
            match self.store(&name, &bytes)? {
                Some(state) => report.files.push((name, state)),
                None => blocked.push(name),
            }
        }
        if !blocked.is_empty() {
            return Err(self.in_the_way(&blocked));
        }
        self.folders.own(|own| own.figures.insert(entry.name.clone(), rendered.drawn.clone()));
        Ok(rendered.drawn)
    }

    /// Refuses a series whose numbers give it the name of another figure's file.
    fn claim(&self, entry: &'a ListedFigure, drawn: &FigureRecord) -> Result<(), Error> {
        let mut writers = self.writers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut seen = HashSet::new();
        for file in entry.all_files(&drawn.pictures) {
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
    fn store(&self, file: &str, bytes: &[u8]) -> Result<Option<State>, Error> {
        let (folder, name) = self.folders.locate(file);
        match folder.state(name, bytes) {
            State::InTheWay | State::Edited if folder.is_input(name) => {
                let path = folder.path_of(name);
                let path = path.display();
                let cause = format!("`{path}` is an input, and is not as this manifest wrote it");
                Err(Error::new(cause)
                    .with_hint("rename the figure, or remove the file to have it drawn"))
            }
            State::InTheWay if !self.args.force && !self.args.check => Ok(None),
            state => folder.update(name, bytes, state).map(|()| Some(state)),
        }
    }

    fn in_the_way(&self, names: &[String]) -> Error {
        let paths = names.iter().map(|name| format!("`{}`", self.folders.path_of(name).display()));
        let paths = listed(paths, 6);
        let verb = if names.len() == 1 { "is" } else { "are" };
        let mut located = names.iter().map(|file| self.folders.locate(file));
        let reason = match located.find_map(|(folder, name)| folder.other_holder(name)) {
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
        if self.manifest.index && (!is_empty || self.folders.own(|own| own.figures.is_empty())) {
            let cards =
                figures.iter().flat_map(|(entry, drawn)| Card::all(self.manifest, entry, drawn));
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
        let taken: HashSet<_> = figures.iter().flat_map(|(_, drawn)| &drawn.flags).collect();
        for flag in &self.manifest.flags.arguments {
            if !taken.contains(&flag.words()) {
                warn(format!("flags: `{flag}` applies to no figure"));
            }
        }
        self.clear_leftovers(&figures, changes)
    }

    fn page(&self, name: &str, text: &str, changes: &mut Changes) -> Result<(), Error> {
        let (folder, _) = self.folders.locate(name);
        let exists = folder.has(name);
        let path = folder.path_of(name);
        let path = path.display();
        if exists && !folder.content(name).is_some_and(|page| has_mark(&page)) {
            self.folders.own(|own| own.files.remove(name));
            warn(format!(
                "`{path}` is your own page and was left alone; \
                 remove it for the gallery to write one, or set index = false"
            ));
        } else if let Some(holder) = folder.other_holder(name)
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
        figures: &[(&ListedFigure, &FigureRecord)],
        changes: &mut Changes,
    ) -> Result<(), Error> {
        let whole = if self.manifest.document.is_some() { "document" } else { "manifest" };
        let pages = PAGES.into_iter().filter(|_| self.manifest.index).map(String::from);
        let wanted =
            figures.iter().flat_map(|(entry, drawn)| entry.all_files(&drawn.pictures)).chain(pages);
        for (name, untouched) in self.folders.release_all_but(wanted) {
            let (folder, own_name) = self.folders.locate(&name);
            let path = self.folders.path_of(&name);
            let path = path.display();
            if folder.is_input(own_name) {
                let note = format!("`{path}` left the {whole}, but stays as it is an input");
                Remark::Note(note).show(None);
            } else if !untouched {
                warn(format!("`{path}` left the {whole}, but stays as it was changed"));
            } else if self.args.check {
                changes.files.push(("left over", name));
            } else {
                folder.remove(own_name)?;
                changes.removed += 1;
            }
        }
        let names: HashSet<_> = figures.iter().map(|(entry, _)| &entry.name).collect();
        self.folders.own(|own| own.figures.retain(|name, _| names.contains(name)));
        Ok(())
    }
}
