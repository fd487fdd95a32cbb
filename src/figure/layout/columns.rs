//! The sizes of a page across: the cell, the unit of its text and the columns of a sheet.
//!
//! Only marks set text here, so trying many cell sizes is cheap.

use super::constraints::{Constraints, PAGE_PARTS, THUMBNAIL_WIDTH};
use super::extent::Extent;
use crate::figure::panel::DrawLog;
use crate::figure::style::{TypeScale, space};

/// Text grows once the boards are wider than this many page units.
const PAGE_UNITS: f64 = 1100.0;
/// Past this many pixels a unit, text grows more slowly: such a picture is read zoomed in.
const PROPORTIONAL_UNIT: f64 = 2.0;
/// On a sheet, text grows only while a panel stays this many units wide.
const PANEL_UNITS: f64 = 150.0;
/// At this resolution a page unit is a pixel and small print is about 7 points.
const PRINT_DPI: f64 = 132.0;
const SHEET_WIDTH: f64 = 380.0;
/// The narrowest that a whole panel's words may be set on a cramped page.
const TIGHT_WIDTH: f64 = 180.0;
/// The side margin of a page that ends where its ink does.
pub(super) const TRIMMED_MARGIN: f64 = 2.0;
/// The widest text of a mark beside a board, on a roomy page and on a cramped one.
const MARK_ROOM: [f64; 2] = [170.0, 96.0];
/// The usual height of all that stands above and below a thumbnail, a whole panel and a page.
const TRIMMINGS: [f64; 3] = [40.0, 170.0, 80.0];

/// The choices that a cell size is tried with.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub columns: usize,
    /// Margins are narrow, and words wrap sooner than they would like.
    pub cramped: bool,
    /// What is left of the size of text, on a page too small for it.
    pub shrink: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub left: f64,
    pub width: f64,
    /// The width at which its words read well.
    pub comfortable: f64,
    /// The room before and after its boards.
    pub lead: f64,
    pub trail: f64,
}

/// Lengths in pixels.
#[derive(Clone)]
pub(super) struct ColumnPlan {
    pub choices: Choices,
    pub cell: f64,
    pub unit: f64,
    pub columns: Vec<Column>,
    pub gap: f64,
    pub margin: f64,
    pub width: f64,
    /// The height with typical headings and footers.
    pub rough_height: f64,
}

impl ColumnPlan {
    pub fn mark_room(&self) -> f64 {
        MARK_ROOM[usize::from(self.choices.cramped)]
    }

    /// The first column's left edge and the last one's right edge.
    pub fn span(&self) -> (f64, f64) {
        let last = self.columns[self.columns.len() - 1];
        (self.columns[0].left, last.left + last.width)
    }

    /// Gives columns that would like more room what a page of this width has to spare.
    pub fn widen(&mut self, width: f64, comfort: f64) {
        let mut spare = (width - self.width).max(0.0);
        let mut shift = 0.0;
        let count = self.columns.len();
        for (index, column) in self.columns.iter_mut().enumerate() {
            let more = (column.comfortable * comfort - column.width)
                .clamp(0.0, spare / (count - index) as f64)
                .floor();
            (column.left, column.width) = (column.left + shift, column.width + more);
            (spare, shift) = (spare - more, shift + more);
        }
        self.width += shift;
    }

    pub fn centre_in(&mut self, width: f64) {
        let slack = ((width - self.width) / 2.0).floor().max(0.0);
        self.columns.iter_mut().for_each(|column| column.left += slack);
        self.width = width;
    }
}

/// Page units as pixels: whole ones, unless a unit is smaller than that.
pub(super) fn pixels(units: f64, unit: f64) -> f64 {
    if unit < 1.0 { units * unit } else { (units * unit).round() }
}

pub(super) struct Measurer<'a> {
    pub constraints: &'a Constraints,
    pub extents: &'a [Extent],
}

impl Measurer<'_> {
    pub fn largest(&self, length: impl Fn(&Extent) -> f64) -> f64 {
        self.extents.iter().map(length).fold(0.0, f64::max)
    }

    pub fn rows(&self, columns: usize) -> usize {
        if self.constraints.is_sheet() { self.extents.len().div_ceil(columns) } else { 1 }
    }

    /// The number of columns that gives a page of about this width over its height, with few holes.
    pub fn columns_for(&self, wanted: f64) -> usize {
        let count = if self.constraints.is_sheet() { self.extents.len() } else { 1 };
        let aspect = self.largest(|e| e.window.columns as f64).max(1.0)
            / (1.25 * self.largest(|e| e.window.rows as f64).max(1.0));
        let badness = |columns: usize| {
            let rows = count.div_ceil(columns);
            let stretch = aspect * columns as f64 / rows as f64 / wanted;
            stretch.max(1.0 / stretch) + 4.0 * (columns * rows - count) as f64 / count as f64
        };
        let best = || (1..=count).min_by(|&a, &b| badness(a).total_cmp(&badness(b)));
        self.constraints.content.style.columns.or_else(best).unwrap_or(1).clamp(1, count)
    }

    pub fn at(&self, cell: f64, choices: Choices) -> ColumnPlan {
        let constraints = self.constraints;
        let count = choices.columns;
        let bare = constraints.is_bare();
        let thumbnails = constraints.has_thumbnails();
        let rows = self.rows(count) as f64;
        let board_width = self.largest(|e| e.size(cell, 0.0).0);
        let board_height = self.largest(|e| e.size(cell, 0.0).1);
        let unit = choices.shrink
            * self.unit(cell, board_width, (board_width * count as f64, board_height * rows));
        let page = |units: f64| if bare { 0.0 } else { pixels(units, unit) };

        let gutter = self.largest(|e| e.gutter);
        let margin = match () {
            () if constraints.sizing.trimmed => TRIMMED_MARGIN,
            () if choices.cramped => space::NARROW_MARGIN,
            () => space::MARGIN,
        };
        // On a roomy page, short row labels hang in the margin.
        let hanging = if margin == space::MARGIN && gutter > 0.0 {
            (gutter - 14.0).max(16.0)
        } else {
            gutter
        };
        let gap = match () {
            () if bare => (cell / 2.0).ceil(),
            () if thumbnails && choices.cramped => page(space::PART),
            () if thumbnails || choices.cramped => page(space::ENTRY),
            () => page(space::MARGIN),
        };

        let sheet_share = if constraints.is_sheet() && constraints.has_any(&PAGE_PARTS) {
            SHEET_WIDTH / count as f64
        } else {
            0.0
        };
        let mut x = page(margin + hanging);
        let mut columns = Vec::with_capacity(count);
        for column in 0..count {
            let (left, right) =
                self.reach((column, count), cell, unit, MARK_ROOM[usize::from(choices.cramped)]);
            let [lead, trail] = [left - gutter, right].map(|units| {
                pixels(units + if bare && units > 0.0 { space::HAIR } else { 0.0 }, unit)
            });
            let members = || self.extents.iter().skip(column).step_by(count);
            let words = if !constraints.has_words_in_columns() {
                0.0
            } else if thumbnails || constraints.has_captions_only() {
                THUMBNAIL_WIDTH
            } else {
                members().map(|extent| extent.needs.width).fold(0.0, f64::max)
            };
            let least = if choices.cramped {
                words.min(TIGHT_WIDTH).max(sheet_share * TIGHT_WIDTH / SHEET_WIDTH)
            } else {
                words.max(sheet_share)
            };
            let width = members()
                .map(|extent| lead + extent.width(cell, unit) + trail)
                .fold(page(least), f64::max);
            columns.push(Column {
                left: x,
                width,
                lead,
                trail,
                comfortable: page(words.max(sheet_share)),
            });
            x += if unit < 1.0 { width } else { width.ceil() } + gap + page(gutter);
        }
        let margin = page(margin);
        let width = (columns[count - 1].left + columns[count - 1].width + margin).max(1.0);
        let rough_height = rows * (board_height + page(TRIMMINGS[usize::from(!thumbnails)]) + gap)
            - gap
            + page(TRIMMINGS[2]);
        ColumnPlan { choices, cell, unit, columns, gap, margin, width, rough_height }
    }

    /// How far things stand out left and right of the boards in one of some columns, in page units.
    fn reach(
        &self,
        (column, count): (usize, usize),
        cell: f64,
        unit: f64,
        room: f64,
    ) -> (f64, f64) {
        let usual = (self.largest(|e| e.left), 0.0);
        if self.constraints.content.marks.is_empty() {
            return usual;
        }
        let log = DrawLog::default();
        let context = self.constraints.context(cell, unit, &log);
        let insets = (column..self.extents.len())
            .step_by(count)
            .map(|index| self.constraints.insets(index, room, &context));
        insets.fold(usual, |(left, right), insets| (left.max(insets.left), right.max(insets.right)))
    }

    /// The size of a page unit when the boards ask for no more.
    pub fn least_unit(&self) -> f64 {
        let sizing = self.constraints.sizing;
        let printed = sizing.dpi.unwrap_or(0.0) / PRINT_DPI;
        sizing.font_size.map_or(printed.max(1.0), |size| size / TypeScale::DOCUMENT.ordinary)
    }

    /// Text keeps its proportion to the page, and a readable size on paper.
    fn unit(&self, cell: f64, board_width: f64, (across, down): (f64, f64)) -> f64 {
        if self.constraints.sizing.font_size.is_some() {
            return self.least_unit();
        }
        // A thin strip is long, but its text must not dwarf it.
        let span = across.max(down).min(4.0 * across.min(down) + PAGE_UNITS);
        let crowding =
            if self.constraints.is_sheet() { board_width / PANEL_UNITS } else { f64::MAX };
        let enlarged = cell / self.largest(|e| e.needs.natural_cell);
        let grown = (span / PAGE_UNITS).min((span / PAGE_UNITS * PROPORTIONAL_UNIT).sqrt());
        grown.min(crowding).max(enlarged).max(self.least_unit())
    }
}
