//! One figure of a manifest: what it depends on, and its files' content.

use std::path::Path;

use super::command::{Command, DrawnFile};
use super::ledger::{Drawn, Picture, digest, without_returns};
use super::manifest::{ListedFigure, Output};
use super::{names, shared_flags};
use crate::command::inputs::Inputs;
use crate::{Error, ErrorKind};

/// What a figure may fill of an A4 or letter page, with room for its caption.
const PAGE_MILLIMETRES: (f64, f64) = (160.0, 185.0);

pub(super) struct Rendered {
    pub files: Vec<(String, Vec<u8>)>,
    pub drawn: Drawn,
    pub warnings: Vec<String>,
}

fn inputs<'a>(entry: &'a ListedFigure, folder: &Path) -> Inputs<'a> {
    Inputs { folder: folder.into(), stdin: entry.input.as_deref() }
}

/// A digest of all that the figure's files depend on, but for the build of kilim.
pub(super) fn recipe(entry: &ListedFigure, folder: &Path) -> Result<String, Error> {
    let outputs: Vec<_> =
        entry.outputs.iter().map(|output| (&output.file, &output.theme)).collect();
    let flags: Vec<_> = entry.flags.iter().map(|flag| &flag.words).collect();
    let mut sources = Vec::new();
    for path in entry.sources() {
        sources.push(digest(&without_returns(&inputs(entry, folder).bytes(&path)?)));
    }
    let parts = (&entry.words, flags, &entry.input, outputs, sources);
    Ok(digest(&serde_json::to_vec(&parts).unwrap_or_default()))
}

pub(super) fn render(
    entry: &ListedFigure,
    folder: &Path,
    recipe: String,
) -> Result<Rendered, Error> {
    let inputs = inputs(entry, folder);
    let series = entry.is_series();
    let kinds: Vec<_> = entry.requested().map(|output| output.kind).collect();
    let variants: Vec<_> =
        entry.outputs.iter().map(|output| (output.kind, output.theme.as_deref())).collect();
    let mut past_limit = None;
    let (flags, drawings) = shared_flags::most(&entry.flags, |flags| {
        let command = Command::parse(&shared_flags::applied(&entry.words, flags))?;
        command.check(&kinds, series)?;
        command.draw(&inputs, &variants, series).inspect_err(|error| {
            if matches!(error.kind(), ErrorKind::Limit(_)) {
                past_limit.get_or_insert(format!("a shared flag is skipped: {}", error.message()));
            }
        })
    })?;
    let files_of = |wanted: Option<&Output>| {
        let index = entry.outputs.iter().position(|one| wanted.is_some_and(|w| w.file == one.file));
        &drawings.files[index.unwrap_or(0)]
    };
    let still = files_of(entry.for_typst());
    let pictures = files_of(entry.shown()).iter().zip(still).map(picture).collect();
    // An input that was saved meanwhile may or may not be in the picture.
    let is_settled = !drawings.unproven && self::recipe(entry, folder)? == recipe;
    let drawn = Drawn {
        recipe: if is_settled { recipe } else { String::new() },
        flags: flags.into_iter().map(|flag| flag.words).collect(),
        pictures,
    };
    let files = entry.outputs.iter().zip(drawings.files).flat_map(|(output, files)| {
        files.into_iter().map(|file| (names::numbered(&output.file, file.number), file.bytes))
    });
    let warnings = drawings.warnings.into_iter().chain(past_limit).collect();
    Ok(Rendered { files: files.collect(), drawn, warnings })
}

fn picture((shown, still): (&DrawnFile, &DrawnFile)) -> Picture {
    let printed = still.millimetres.unwrap_or(PAGE_MILLIMETRES.0);
    let is_tall = |(width, height)| printed * height as f64 > PAGE_MILLIMETRES.1 * width as f64;
    Picture {
        number: shown.number,
        description: shown.description.clone(),
        size: shown.size,
        print_width: still.millimetres.map(|width| (width * 100.0).round() as u64),
        tall: still.size.is_some_and(is_tall),
    }
}
