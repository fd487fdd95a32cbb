//! One figure of a manifest: what it depends on, and its files' content.

use super::command::{bold_files, checked};
use super::ledger::{FigureRecord, PictureFacts, digest, without_returns};
use super::manifest::ListedFigure;
use super::output::Output;
use crate::command::target::numbered;
use crate::command::world::FileKind;
use crate::command::{Argument, Inputs, MemoryFile, Merged, Remark, Request, Wanted};
use crate::system::System;
use crate::{Error, ErrorKind, Export, Format};

/// What a figure may fill of an A4 or letter page, with room for its caption.
const PAGE_MILLIMETRES: (f64, f64) = (160.0, 185.0);

pub(super) struct Rendered {
    pub files: Vec<(String, Vec<u8>)>,
    pub drawn: FigureRecord,
}

/// A digest of all that the figure's files depend on, but for the build of kilim.
pub(super) fn recipe(entry: &ListedFigure, system: &System) -> Result<String, Error> {
    let outputs: Vec<_> =
        entry.outputs.iter().map(|output| (&output.file, &output.theme)).collect();
    let flags: Vec<_> = entry.flags.arguments.iter().map(Argument::words).collect();
    let mut sources = Vec::new();
    let inputs = Inputs::of(system);
    for path in entry.sources().iter().filter(|path| inputs.size_named(path).is_none()) {
        sources.push(digest(&without_returns(&inputs.bytes(path, FileKind::Answer)?)));
    }
    for bold in bold_files(&entry.drawing.command, &system.folder) {
        sources.push(digest(&std::fs::read(bold).unwrap_or_default()));
    }
    let parts = (entry.own.words(), flags, &entry.inputs, outputs, sources);
    Ok(digest(&serde_json::to_vec(&parts).unwrap_or_default()))
}

/// Draws all of a figure's files, with as many of the shared flags as it can take.
pub(super) fn render(
    entry: &ListedFigure,
    system: &System,
    recipe: String,
) -> Result<Rendered, Error> {
    let targets: Vec<_> = entry.outputs.iter().map(Output::target).collect();
    // A flag that is taken back must not cost a second search.
    let searches = Some(system.searches.clone().unwrap_or_default());
    let system = System { searches, ..system.clone() };
    let Merged { taken, refused, outcome, .. } = entry.flags.merge(&entry.own, |command| {
        // A preview is no reason to accept a flag, so the formats that were asked for decide.
        let drawing = &checked(command, entry.requested())?;
        let wanted = Wanted::Targets { targets: &targets, panel: None };
        let reply = Request { drawing, wanted, inputs: &entry.inputs }.answer(&system)?;
        Ok((reply, drawing.settings.output().has_physical_size()))
    })?;
    let (reply, is_printed) = outcome;
    let past_limit = refused.iter().find(|(_, error)| matches!(error.kind(), ErrorKind::Limit(_)));
    let past_limit =
        past_limit.map(|(_, error)| format!("a shared flag is skipped: {}", error.message()));

    let files_of = |wanted: Option<&Output>| {
        let index = entry.outputs.iter().position(|one| wanted.is_some_and(|w| w.file == one.file));
        &reply.files[index.unwrap_or(0)]
    };
    let pairs = files_of(entry.shown()).iter().zip(files_of(entry.for_typst()));
    let pictures = pairs.map(|(shown, still)| picture(shown, still, is_printed)).collect();
    // An input that was saved meanwhile may or may not be in the picture.
    let is_settled = !reply.is_unproven() && self::recipe(entry, &system)? == recipe;
    let drawn = FigureRecord {
        recipe: if is_settled { recipe } else { String::new() },
        flags: taken.iter().map(Argument::words).collect(),
        pictures,
        remarks: reply.remarks.into_iter().chain(past_limit.map(Remark::Warning)).collect(),
    };
    let files = entry.outputs.iter().zip(reply.files).flat_map(|(output, files)| {
        files.into_iter().map(|file| (numbered(&output.file, file.number), file.bytes))
    });
    Ok(Rendered { files: files.collect(), drawn })
}

/// What the pages need to know of the file that they show, and of the `still` one for documents.
fn picture(shown: &MemoryFile, still: &MemoryFile, is_printed: bool) -> PictureFacts {
    let picture = shown.export.as_ref().filter(|export| export.size().is_some());
    let still_size = still.export.as_ref().and_then(Export::size);
    let dpi = still.export.as_ref().and_then(Export::dpi).filter(|_| is_printed);
    let millimetres = still_size.zip(dpi).map(|((width, _), dpi)| width as f64 / dpi * 25.4);
    let printed = millimetres.unwrap_or(PAGE_MILLIMETRES.0);
    let is_tall = |(width, height)| printed * height as f64 > PAGE_MILLIMETRES.1 * width as f64;
    let style = picture.and_then(Export::page).map(|(page, _)| &page.content().style);
    let follows_page = shown.format == Format::Svg && style.is_some_and(|it| it.theme.follows_page);
    PictureFacts {
        number: shown.number,
        description: picture.map(Export::description).unwrap_or_default(),
        size: picture.and_then(Export::size),
        print_width: millimetres.map(|width| (width * 100.0).round() as u64),
        tall: still_size.is_some_and(is_tall),
        // One that follows the page is drawn for whatever ground it lies on.
        ground: style
            .filter(|style| style.transparent && !follows_page)
            .map(|style| style.theme.page.to_string()),
    }
}
