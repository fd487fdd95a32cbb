//! What a page that edits a figure needs to know of it: where its cells are, and what it shows.
//!
//! The editor's `script/types.js` describes the fields.

use std::sync::Arc;

use serde::Serialize;

use super::output::Export;
use super::viewer::CellFacts;
use crate::figure::{ACCENTS, BoardPlace, NumberedSubject, Page, PageContent, Parts, Subject};
use crate::queens::{Board, Square};
use crate::render::Table;
use crate::{Figure, Part};

/// Past this many, the page is not told what is in each cell, and cannot point at them.
const MOST_POINTED_CELLS: u64 = 2_100_000;

/// The parts that a figure can have, each with whether it is switched on.
type ShownParts = Vec<(&'static str, bool)>;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Pointing {
    size: (u64, u64),
    title: String,
    ground: String,
    accents: Vec<String>,
    parts: ShownParts,
    /// What a series would call each panel.
    numbers: Vec<usize>,
    has_steps: bool,
    panels: Vec<PanelFacts>,
    shared: Table,
    grids: Table,
    is_too_large: bool,
}

/// Whose a panel is, and what its marks call it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PanelOwner {
    /// The place of its figure in a sheet from 1, or 0 outside one.
    pub member: usize,
    /// `None` for the only panel of its figure.
    pub number: Option<usize>,
    /// How many marks the sheet counts before those of that figure.
    pub marks_before: usize,
}

#[derive(Serialize)]
struct PanelFacts {
    #[serde(flatten)]
    owner: PanelOwner,
    parts: ShownParts,
    facts: CellFacts,
    /// The board, or each band of a folded one.
    bands: Vec<BoardPlace>,
}

/// One panel of a figure that shows a queens board.
pub(crate) struct BoardOnShow {
    /// Its place among the panels.
    pub index: usize,
    /// What marks call it, unless it is the only panel.
    pub number: Option<usize>,
    /// The board's number among several.
    pub case: Option<usize>,
    pub board: Arc<Board>,
    pub queens: Vec<Square>,
}

impl Pointing {
    /// Of a figure's picture. `owners` has one for each panel of a sheet, and is otherwise empty.
    pub fn of(figure: &Figure, export: &Export, owners: &[PanelOwner]) -> Self {
        let Some((page, frame)) = export.page() else { return Self::default() };
        let content = page.content();
        let is_one_step = figure.has_steps() && export.number().is_some();
        let only = is_one_step.then_some(frame).or((content.panels.len() == 1).then_some(0));
        let theme = &content.style.theme;
        let mut pointing = Self {
            size: page.size(),
            title: content.heading_of(only).title,
            ground: theme.page.to_string(),
            accents: (0..ACCENTS).map(|at| theme.accent(at).to_string()).collect(),
            parts: parts(&figure.entries, content, content.style.parts()),
            numbers: figure.entries.iter().map(|entry| entry.number).collect(),
            has_steps: figure.has_steps(),
            ..Self::default()
        };
        pointing.add_panels(figure, page, frame, owners);
        pointing
    }

    fn add_panels(&mut self, figure: &Figure, page: &Page, frame: usize, owners: &[PanelOwner]) {
        let content = page.content();
        let places = page.board_places(frame);
        if places.iter().map(|place| place.window.cell_count()).sum::<u64>() > MOST_POINTED_CELLS {
            self.is_too_large = true;
            return;
        }
        for bands in places.chunk_by(|a, b| a.panel == b.panel) {
            let index = bands[0].panel;
            let axes = content.panel(index).axes();
            let number = content.panels[index].0;
            let (owner, parts) = match owners.get(number.wrapping_sub(1)) {
                Some(&owner) => {
                    let own = &figure.entries[number - 1..number];
                    (owner, parts(own, content, content.parts_of(index)))
                }
                None => {
                    let number = (figure.panel_count() > 1).then_some(number);
                    (PanelOwner { member: 0, number, marks_before: 0 }, Vec::new())
                }
            };
            let facts = CellFacts::new(content, index, axes, &mut self.shared, &mut self.grids);
            self.panels.push(PanelFacts { owner, parts, facts, bands: bands.into() });
        }
    }
}

fn parts(entries: &[NumberedSubject], content: &PageContent, shown: Parts) -> ShownParts {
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

/// Those of a whole figure, or of the panel at this index of a sheet.
pub(crate) fn shown_parts(figure: &Figure, panel: Option<usize>) -> ShownParts {
    let Ok(content) = figure.content(figure.in_one_picture()) else { return Vec::new() };
    let shown = panel.map_or(content.style.parts(), |index| content.parts_of(index));
    let entries = panel.map_or(&figure.entries[..], |index| &figure.entries[index..=index]);
    parts(entries, &content, shown)
}

pub(crate) fn shown_boards(figure: &Figure) -> Vec<BoardOnShow> {
    let board = |(index, entry): (usize, &NumberedSubject)| {
        let Subject::Board { shown, situation, .. } = &entry.subject else { return None };
        Some(BoardOnShow {
            index,
            number: (figure.panel_count() > 1).then_some(entry.number),
            case: shown.case,
            board: shown.board.clone(),
            queens: situation.queens().into(),
        })
    };
    figure.entries.iter().enumerate().filter_map(board).collect()
}
