//! One figure of a manifest: what it depends on, and its files' content.

use std::path::Path;

use super::command::Command;
use super::ledger::{Drawn, Picture, digest, without_returns};
use super::manifest::{ListedFigure, Output};
use super::{names, shared_flags};
use crate::command::control::Control;
use crate::command::delivery::MemoryFile;
use crate::command::inputs::{FileKind, Inputs};
use crate::command::target::Target;
use crate::console::report::Remark;
use crate::{Error, ErrorKind, Export};

/// What a figure may fill of an A4 or letter page, with room for its caption.
const PAGE_MILLIMETRES: (f64, f64) = (160.0, 185.0);

pub(super) struct Rendered {
    pub files: Vec<(String, Vec<u8>)>,
    pub drawn: Drawn,
}

pub(super) fn inputs<'a>(entry: &'a ListedFigure, folder: &Path) -> Inputs<'a> {
    Inputs::new(folder, entry.input.as_deref())
}

/// A digest of all that the figure's files depend on, but for the build of kilim.
pub(super) fn recipe(entry: &ListedFigure, folder: &Path) -> Result<String, Error> {
    let outputs: Vec<_> =
        entry.outputs.iter().map(|output| (&output.file, &output.theme)).collect();
    let flags: Vec<_> = entry.flags.iter().map(|flag| &flag.words).collect();
    let mut sources = Vec::new();
    let inputs = inputs(entry, folder);
    for path in entry.sources().iter().filter(|path| inputs.size_named(path).is_none()) {
        sources.push(digest(&without_returns(&inputs.bytes(path, FileKind::Answer)?)));
    }
    for bold in entry.command.bold_files(folder) {
        sources.push(digest(&std::fs::read(bold).unwrap_or_default()));
    }
    let parts = (&entry.words, flags, &entry.input, outputs, sources);
    Ok(digest(&serde_json::to_vec(&parts).unwrap_or_default()))
}

/// Draws all of a figure's files, with as many of the shared flags as it can take.
pub(super) fn render(
    entry: &ListedFigure,
    folder: &Path,
    recipe: String,
    control: &Control,
) -> Result<Rendered, Error> {
    let inputs = inputs(entry, folder);
    let series = entry.is_series();
    let kinds: Vec<_> = entry.requested().map(|output| output.kind).collect();
    let target = |output: &Output| Target {
        theme: output.theme.clone(),
        ..Target::in_memory(output.kind, series)
    };
    let targets: Vec<_> = entry.outputs.iter().map(target).collect();
    let mut past_limit = None;
    let (flags, delivered) = shared_flags::most(&entry.flags, |flags| {
        let command = Command::parse(&shared_flags::applied(&entry.words, flags))?;
        // A preview is no reason to accept a flag, so the formats that were asked for decide.
        command.check(&kinds, series)?;
        let delivered = command.run(&targets, &inputs, control).inspect_err(|error| {
            if matches!(error.kind(), ErrorKind::Limit(_)) {
                past_limit.get_or_insert(format!("a shared flag is skipped: {}", error.message()));
            }
        })?;
        Ok((delivered, command.has_physical_size()))
    })?;
    let (delivered, is_printed) = delivered;

    let files_of = |wanted: Option<&Output>| {
        let index = entry.outputs.iter().position(|one| wanted.is_some_and(|w| w.file == one.file));
        &delivered.files[index.unwrap_or(0)]
    };
    let pairs = files_of(entry.shown()).iter().zip(files_of(entry.for_typst()));
    let pictures = pairs.map(|(shown, still)| picture(shown, still, is_printed)).collect();
    // An input that was saved meanwhile may or may not be in the picture.
    let is_settled = !delivered.is_unproven() && self::recipe(entry, folder)? == recipe;
    let drawn = Drawn {
        recipe: if is_settled { recipe } else { String::new() },
        flags: flags.into_iter().map(|flag| flag.words).collect(),
        pictures,
        remarks: delivered.remarks.into_iter().chain(past_limit.map(Remark::Warning)).collect(),
    };
    let files = entry.outputs.iter().zip(delivered.files).flat_map(|(output, files)| {
        files.into_iter().map(|file| (names::numbered(&output.file, file.number), file.bytes))
    });
    Ok(Rendered { files: files.collect(), drawn })
}

/// What the pages need to know of the file that they show, and of the `still` one for documents.
fn picture(shown: &MemoryFile, still: &MemoryFile, is_printed: bool) -> Picture {
    let picture = shown.export.as_ref().filter(|export| export.size().is_some());
    let still_size = still.export.as_ref().and_then(Export::size);
    let dpi = still.export.as_ref().and_then(Export::dpi).filter(|_| is_printed);
    let millimetres = still_size.zip(dpi).map(|((width, _), dpi)| width as f64 / dpi * 25.4);
    let printed = millimetres.unwrap_or(PAGE_MILLIMETRES.0);
    let is_tall = |(width, height)| printed * height as f64 > PAGE_MILLIMETRES.1 * width as f64;
    let style = picture.and_then(Export::page).map(|(page, _)| &page.content().style);
    Picture {
        number: shown.number,
        description: picture.map(Export::description).unwrap_or_default(),
        size: picture.and_then(Export::size),
        print_width: millimetres.map(|width| (width * 100.0).round() as u64),
        tall: still_size.is_some_and(is_tall),
        ground: style.filter(|style| style.transparent).map(|style| style.theme.page.to_string()),
    }
}
