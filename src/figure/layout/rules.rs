//! What the kind of a page means for its layout: one figure, a sheet, frames, bare or a slide.
//!
//! It is decided here, once. The rest of the layout reads what to do, and never asks why.

use std::ops::Range;

use super::content::PageContent;
use crate::figure::style::Sizing;

/// How several panels share a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Sheet,
    /// Each is a picture of its own, on one canvas.
    Pages,
    /// Each is a frame of one animation.
    Frames,
    /// They are the steps of a film, in the places that the content gives them.
    Motion,
}

/// Where the words that name a panel stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// They are the page's heading, since the panel is alone in the picture.
    PageHeading,
    /// Above each board, under one heading for the page.
    CaptionAbove,
    /// Under each board and after its letter, with one heading for the page.
    LetterBelow,
}

#[derive(Clone, Copy)]
pub(super) struct LayoutRules {
    pub naming: Naming,
    /// Without them, the boards fill the page exactly and stand half a cell apart.
    pub has_margins: bool,
    /// Panels go without axes, footers and findings.
    pub as_thumbnails: bool,
    pub has_footers: bool,
    /// A board stands in the middle of its column, and otherwise at the left.
    pub centres_boards: bool,
    /// What stands under a board is centred on it.
    pub centres_footers: bool,
    /// Other panels stand beside a board, so its words keep to it and cannot grow freely.
    pub has_neighbours: bool,
    /// Panels differ in what they show, so one may need less width than the others.
    pub has_own_parts: bool,
    /// Columns would rather be narrow than take another row.
    pub prefers_one_row: bool,
    /// Findings may run on under the next panels of a cramped row.
    pub findings_run_on: bool,
    /// The legend starts under the tallest of the headings that take turns.
    pub fixes_legend: bool,
    /// Each frame has its own legend and note, since one figure's would be false of the next.
    pub has_legend_per_frame: bool,
    /// In a wide box, the legend, the sum and the findings may stand beside the board.
    pub allows_sidebar: bool,
    /// In a wide box, each sum may stand as a column beside its own board.
    pub allows_upright_sums: bool,
    /// A long, thin board may be cut into bands.
    pub allows_folding: bool,
    /// The heading runs from margin to margin of a set box, wherever the boards stand.
    pub pins_heading: bool,
}

impl LayoutRules {
    pub fn of(content: &PageContent, arrangement: Arrangement, sizing: Sizing) -> Self {
        let is_bare = content.style.bare;
        let is_lettered = content.is_lettered();
        let has_several = content.panels.len() > 1;
        let is_sheet = match arrangement {
            Arrangement::Sheet => has_several || is_lettered,
            Arrangement::Motion => is_lettered,
            Arrangement::Pages | Arrangement::Frames => false,
        };
        let is_plain_sheet = is_sheet && !is_lettered;
        let takes_turns = has_several && !is_sheet;
        let as_thumbnails = is_sheet && content.has_thumbnails();
        let naming = match (is_sheet, is_lettered) {
            (false, _) => Naming::PageHeading,
            (true, false) => Naming::CaptionAbove,
            (true, true) => Naming::LetterBelow,
        };
        let is_free = sizing.cell.is_none() && content.marks.is_empty();
        Self {
            naming,
            has_margins: !is_bare,
            as_thumbnails,
            has_footers: !is_bare && !as_thumbnails,
            // Sheets of like boards keep a straight left edge.
            centres_boards: !is_bare && !is_plain_sheet,
            centres_footers: is_lettered,
            has_neighbours: is_sheet,
            has_own_parts: is_lettered,
            prefers_one_row: is_lettered,
            findings_run_on: is_plain_sheet,
            fixes_legend: takes_turns,
            has_legend_per_frame: takes_turns && is_lettered,
            allows_sidebar: !is_sheet && !is_bare,
            allows_upright_sums: is_sheet && !is_bare && !as_thumbnails,
            allows_folding: !has_several && !is_bare && is_free,
            pins_heading: sizing.fills_box && !is_bare,
        }
    }

    /// Whether one heading stands over all rows, rather than in the row of a lone panel.
    pub fn has_sheet_heading(self) -> bool {
        self.naming != Naming::PageHeading
    }
}

/// The places for a board on a page, in reading order, each with the panels that take turns in it.
#[derive(Clone)]
pub(super) struct Slots(Vec<Range<usize>>);

impl Slots {
    pub fn of(content: &PageContent, arrangement: Arrangement) -> Self {
        let all = 0..content.panels.len();
        Self(match arrangement {
            Arrangement::Sheet => all.map(|index| index..index + 1).collect(),
            Arrangement::Pages | Arrangement::Frames => vec![all],
            Arrangement::Motion => content.moving.clone(),
        })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn row_count(&self, columns: usize) -> usize {
        self.count().div_ceil(columns)
    }

    /// How many pictures it takes to show every panel.
    pub fn frames(&self) -> usize {
        self.0.iter().map(Range::len).max().unwrap_or(1)
    }

    pub fn slot_of(&self, panel: usize) -> usize {
        self.0.partition_point(|panels| panels.end <= panel)
    }

    /// The panel in each slot of a frame. One that has run out stays at its last.
    pub fn shown(&self, frame: usize) -> impl Iterator<Item = usize> {
        self.0.iter().map(move |panels| (panels.start + frame).min(panels.end - 1))
    }

    /// All the panels that ever stand in each row.
    pub fn rows(&self, columns: usize) -> impl Iterator<Item = Range<usize>> {
        self.0.chunks(columns).map(|row| row[0].start..row[row.len() - 1].end)
    }

    /// All the panels that ever stand in one column.
    pub fn in_column(&self, column: usize, columns: usize) -> impl Iterator<Item = usize> {
        self.0.iter().skip(column).step_by(columns).cloned().flatten()
    }
}
