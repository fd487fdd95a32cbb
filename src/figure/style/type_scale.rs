//! The sizes of type and the spaces between things, in page units.

use crate::figure::geometry::FinishedPx;

/// 8 px on a screen, and 6 pt on paper.
pub(crate) const SMALLEST_TEXT: FinishedPx = FinishedPx(8.0);
/// 5 pt, for the scripts of a formula.
pub(crate) const SMALLEST_SCRIPT: FinishedPx = FinishedPx(20.0 / 3.0);
/// A hair over 0.25 pt.
pub(crate) const THINNEST_LINE: FinishedPx = FinishedPx(0.34);

#[derive(Clone, Copy)]
pub(crate) struct TypeScale {
    pub title: f64,
    pub subtitle: f64,
    /// A panel's title and subtitle on a sheet.
    pub caption: [f64; 2],
    pub thumbnail_caption: [f64; 2],
    /// The legend, headings, marks and the table's values.
    pub ordinary: f64,
    /// Axes, and names under values.
    pub small: f64,
    /// A finding's label and its sentence.
    pub finding: [f64; 2],
    pub note: f64,
    /// The numbers in a table's discs.
    pub disc: f64,
    /// A sum takes the first size that keeps it on one line, and else wraps in the last.
    pub sum: [f64; 5],
}

impl TypeScale {
    /// For a figure that stands alone.
    pub const POSTER: Self = Self {
        title: 22.0,
        subtitle: 15.0,
        caption: [17.0, 14.0],
        thumbnail_caption: [13.0, 12.0],
        ordinary: 14.0,
        small: 13.0,
        finding: [13.5, 13.0],
        note: 12.5,
        disc: 12.5,
        sum: [20.0, 18.0, 16.0, 14.0, 16.0],
    };

    /// For a figure inside a document, where all ordinary text has the size that the author chose.
    pub const DOCUMENT: Self = Self {
        title: 18.0,
        subtitle: 14.0,
        caption: [14.0, 14.0],
        thumbnail_caption: [12.25, 12.25],
        ordinary: 14.0,
        small: 12.25,
        finding: [14.0, 14.0],
        note: 14.0,
        disc: 12.25,
        sum: [14.0; 5],
    };

    /// With the small sizes raised to a floor, though never past ordinary text.
    pub fn at_least(self, floor: f64) -> Self {
        let raised = |size: f64| size.max(floor.min(self.ordinary));
        Self {
            thumbnail_caption: self.thumbnail_caption.map(raised),
            small: raised(self.small),
            finding: self.finding.map(raised),
            note: raised(self.note),
            disc: raised(self.disc),
            ..self
        }
    }
}

/// From one line of a paragraph to the next.
pub(crate) fn leading(size: f64) -> f64 {
    (size * 1.35).round()
}

pub(crate) mod space {
    /// Between lines that belong together.
    pub const HAIR: f64 = 4.0;
    /// Between a caption and its board.
    pub const TIGHT: f64 = 6.0;
    /// Between a label and what it names, and between findings.
    pub const LABEL: f64 = 9.0;
    /// Before a single line under a board.
    pub const LINE: f64 = 10.0;
    /// Between parts under a board.
    pub const PART: f64 = 12.0;
    /// Before a table or a sum.
    pub const TABLE: f64 = 14.0;
    /// Between a heading and its board, and between a finding's columns.
    pub const HEADING: f64 = 15.0;
    /// Between a legend's entries, and between thumbnails.
    pub const ENTRY: f64 = 18.0;
    /// Under a sheet's heading.
    pub const SHEET: f64 = 20.0;
    /// Between things that only share a line.
    pub const APART: f64 = 24.0;
    /// The side margins of a roomy page. The top and bottom ones are about 0.6 of it.
    pub const MARGIN: f64 = 32.0;
    /// The side margins of a cramped one.
    pub const NARROW_MARGIN: f64 = 12.0;
}
