//! Drawing a figure for the page, with all that pointing at it needs.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use crate::command::job::SheetPanel;
use crate::command::target::Target;
use crate::command::{self, Drawing, MemoryFile, Remark, Request, rules};
use crate::export::{CellFacts, Span, span};
use crate::figure::{ACCENTS, NumberedSubject, Page, PageContent, Parts, Subject};
use crate::gallery::draft::Draft;
use crate::queens::SearchMemory;
use crate::render::Table;
use crate::system::{Control, System};
use crate::{Error, Figure, Format, Part};

/// Past this many, the page is not told what is in each cell, and cannot point at them.
const MOST_POINTED_CELLS: u64 = 2_100_000;

/// What the page wants of a figure.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// All of it, or the panel or step at this index.
    Picture(Option<usize>),
    Thumbnail,
    /// The file that the command writes. Of a series, that of the panel at this index.
    File(Format, usize),
}

/// One file of a figure, and how it came about.
pub(super) struct Sketch {
    pub file: MemoryFile,
    format: Format,
    figure: Figure,
    /// The index of the panel that it shows alone.
    panel: Option<usize>,
    remarks: Vec<Remark>,
    /// The shared flags that the figure took, by their long names.
    shared: Vec<(String, Vec<String>)>,
    /// The number of the first row, as the command counts, or as each figure of a sheet does.
    origins: Vec<i64>,
    sheet_panels: Vec<SheetPanel>,
    is_series: bool,
    needed_formats: Vec<Format>,
}

/// The script's `types.js` describes the fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PictureData {
    image: String,
    media_type: &'static str,
    size: (u64, u64),
    description: String,
    title: String,
    remarks: Vec<Remark>,
    shared_values: BTreeMap<String, String>,
    shared_words: Vec<String>,
    needed_formats: Vec<&'static str>,
    ground: String,
    is_series: bool,
    accents: Vec<String>,
    parts: Vec<(&'static str, bool)>,
    /// What a series would call each panel.
    numbers: Vec<usize>,
    has_steps: bool,
    panel: Option<usize>,
    #[serde(flatten)]
    boards: Boards,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Boards {
    panels: Vec<PanelFacts>,
    shared: Table,
    grids: Table,
    is_too_large: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PanelFacts {
    /// The number that a mark names it by, unless it is the only one of its figure.
    number: Option<usize>,
    /// The place of its command in a sheet from 1, or 0 outside one.
    part: usize,
    /// How many marks the sheet counts before those of that command.
    marks_before: usize,
    origin: i64,
    /// On a sheet, the parts of its own figure.
    parts: Option<Vec<(&'static str, bool)>>,
    facts: CellFacts,
    /// The board, or each band of a folded one.
    bands: Vec<Band>,
}

/// In the picture's pixels.
#[derive(Serialize)]
struct Band {
    window: Span,
    x: f64,
    y: f64,
    cell: f64,
}

pub(super) fn sketch(
    draft: &Draft,
    wanted: Wanted,
    folder: &Path,
    control: &Control,
    searches: &Arc<SearchMemory>,
) -> Result<Sketch, Error> {
    let system = System { folder: folder.into(), control: control.clone() };
    let (shared, mut sketch) = draft.with_shared_flags(|drawing| {
        // The flags must suit the figure's own formats, whichever of them is drawn now.
        let mut targets = draft.targets();
        if let Wanted::File(format, _) = wanted {
            targets.push(Target::in_memory(format, draft.is_series()));
        }
        drawing.check(&targets)?;
        let mut shown = drawing.command.clone();
        draft.theme().map(|theme| shown.set("theme", Some(&theme))).transpose()?;
        let is_stepped = rules::moves(&shown) || draft.is_series();
        let panel = match wanted {
            Wanted::Picture(panel) => panel.or(draft.is_series().then_some(0)),
            Wanted::Thumbnail => is_stepped.then_some(usize::MAX),
            Wanted::File(_, panel) => draft.is_series().then_some(panel),
        };
        let wanted = match wanted {
            Wanted::File(format, _) => command::Wanted::File { format, panel },
            _ => command::Wanted::Preview { panel },
        };
        let searches = Some(searches.clone());
        let request =
            Request { drawing: &Drawing::of(&shown)?, wanted, inputs: draft.inputs(), searches };
        let reply = request.answer(&system)?;
        let file = reply.files.into_iter().flatten().next();
        let (file, figure) =
            file.zip(reply.figure).ok_or_else(|| Error::new("there is nothing to draw"))?;
        Ok(Sketch {
            format: file.format,
            file,
            panel: panel.map(|panel| panel.min(figure.panel_count().saturating_sub(1))),
            figure,
            remarks: reply.remarks,
            shared: Vec::new(),
            origins: origins(drawing),
            sheet_panels: reply.sheet_panels,
            is_series: draft.is_series(),
            needed_formats: needed_formats(drawing, draft),
        })
    })?;
    sketch.shared = shared;
    sketch.remarks.extend(draft.warnings().iter().cloned().map(Remark::Warning));
    if let Some(theme) = draft.theme() {
        sketch.shared.push(("theme".into(), vec!["--theme".into(), theme]));
    }
    Ok(sketch)
}

fn origins(drawing: &Drawing) -> Vec<i64> {
    let figures =
        if drawing.figures.is_empty() { std::slice::from_ref(drawing) } else { &drawing.figures };
    figures
        .iter()
        .map(|figure| figure.settings.output().origin.unwrap_or_default().first())
        .collect()
}

/// The fewest files that the command must write for its flags to be accepted.
fn needed_formats(drawing: &Drawing, draft: &Draft) -> Vec<Format> {
    let is_enough = |formats: &[Format]| {
        let target = |&format: &Format| Target::in_memory(format, draft.is_series());
        drawing.check(&Vec::from_iter(formats.iter().map(target))).is_ok()
    };
    if draft.theme().is_none() && !draft.is_series() && is_enough(&[Format::Text]) {
        return Vec::new();
    }
    let own: Vec<_> = draft.targets().iter().map(|target| target.format).collect();
    let mut pictures = own.iter().filter(|format| format.is_picture());
    pictures.find(|&&format| is_enough(&[format])).map_or(own.clone(), |&format| vec![format])
}

impl Sketch {
    pub fn picture(&self, is_pointed_at: bool) -> Option<PictureData> {
        let export = self.file.export.as_ref()?;
        let (page, frame) = export.page()?;
        let content = page.content();
        let only = if self.figure.has_steps() && self.panel.is_some() {
            Some(frame)
        } else {
            (content.panels.len() == 1).then_some(0)
        };
        let value_of = |(name, words): &(String, Vec<String>)| {
            let joined = words[0].split_once('=').map(|(_, value)| value.to_owned());
            (name.clone(), words.get(1).cloned().or(joined).unwrap_or_default())
        };
        Some(PictureData {
            image: STANDARD.encode(&self.file.bytes),
            media_type: self.format.media_type(),
            size: page.size(),
            description: export.description(),
            title: content.heading_of(only).title,
            shared_values: self.shared.iter().map(value_of).collect(),
            shared_words: self.shared.iter().flat_map(|(_, words)| words.clone()).collect(),
            needed_formats: self.needed_formats.iter().map(|format| format.extension()).collect(),
            ground: content.style.theme.page.to_string(),
            is_series: self.is_series,
            accents: (0..ACCENTS).map(|at| content.style.theme.accent(at).to_string()).collect(),
            parts: parts(&self.figure.entries, content, content.style.parts()),
            numbers: self.figure.entries.iter().map(|entry| entry.number).collect(),
            has_steps: self.figure.has_steps(),
            panel: self.panel,
            boards: if is_pointed_at { self.boards(page, frame) } else { Boards::default() },
            remarks: self.remarks.clone(),
        })
    }

    fn boards(&self, page: &Page, frame: usize) -> Boards {
        let content = page.content();
        let places = page.board_places(frame);
        if places.iter().map(|place| place.window.cell_count()).sum::<u64>() > MOST_POINTED_CELLS {
            return Boards { is_too_large: true, ..Boards::default() };
        }
        let mut boards = Boards::default();
        for bands in places.chunk_by(|a, b| a.panel == b.panel) {
            let index = bands[0].panel;
            let axes = content.panel(index).axes();
            let bands = bands.iter().map(|place| Band {
                window: span(place.window),
                x: place.x,
                y: place.y,
                cell: place.cell,
            });
            let number = content.panels[index].0;
            let on_sheet = self.sheet_panels.get(number.wrapping_sub(1));
            let own_number = (self.figure.panel_count() > 1).then_some(number);
            boards.panels.push(PanelFacts {
                number: on_sheet.map_or(own_number, |panel| panel.mark_number),
                part: on_sheet.map_or(0, |panel| panel.figure + 1),
                marks_before: on_sheet.map_or(0, |panel| panel.marks_before),
                origin: self.origins[on_sheet.map_or(0, |panel| panel.figure)],
                parts: on_sheet.map(|_| {
                    parts(
                        &self.figure.entries[number - 1..number],
                        content,
                        content.parts_of(index),
                    )
                }),
                facts: CellFacts::new(content, index, axes, &mut boards.shared, &mut boards.grids),
                bands: bands.collect(),
            });
        }
        boards
    }
}

/// The parts that such a figure can have, each with whether it is switched on.
fn parts(
    entries: &[NumberedSubject],
    content: &PageContent,
    shown: Parts,
) -> Vec<(&'static str, bool)> {
    let subjects = || entries.iter().map(|entry| &entry.subject);
    let is_carpet =
        |subject: &Subject| matches!(subject, Subject::Carpet { .. } | Subject::Answer { .. });
    let has_findings = subjects().any(Subject::is_wrong)
        || content.panels.iter().any(|(_, panel)| !panel.findings().rows.is_empty());
    let can_have = |part: Part| match part {
        Part::Title | Part::Subtitle | Part::Legend | Part::Axes | Part::Note => true,
        Part::Brackets | Part::Table | Part::Turns => subjects().any(is_carpet),
        Part::Sum => !subjects().all(is_carpet),
        Part::Captions => entries.len() > 1,
        _ => has_findings,
    };
    let parts = Part::NAMES.into_iter().filter(|&(_, part)| can_have(part));
    parts.map(|(name, part)| (name, shown.has(part))).collect()
}
