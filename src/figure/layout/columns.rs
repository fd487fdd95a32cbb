//! The sizes of a page across: the cell, the unit of its text and the columns of a sheet.
//!
//! Only marks set text here, so trying many cell sizes is cheap.

use super::constraints::{Constraints, FOOTER_PARTS, PAGE_PARTS};
use super::extent::{Extent, THUMBNAIL_WIDTH};
use crate::figure::marks::{MarkRoom, Scarce};
use crate::figure::style::{Part, space};

/// Text grows once the boards are wider than this many page units.
const PAGE_UNITS: f64 = 1100.0;
/// Past this many pixels a unit, text grows more slowly: such a picture is read zoomed in.
const PROPORTIONAL_UNIT: f64 = 2.0;
/// On a sheet, text grows only while a panel stays this many units wide.
const PANEL_UNITS: f64 = 150.0;
const SHEET_WIDTH: f64 = 380.0;
/// The narrowest that a whole panel's words may be set on a cramped page.
const TIGHT_WIDTH: f64 = 180.0;
/// The same for a panel of a lettered sheet, as a share of the width that its words would like.
const TIGHT_SHARE: f64 = 0.36;
/// How much wider than they need words may run where a page has room to spare.
const COMFORT: f64 = 1.5;
/// The side margin of a page that ends where its ink does.
pub(super) const TRIMMED_MARGIN: f64 = 2.0;
/// The margins of a slide, as a share of its width and of its height.
pub(super) const SLIDE_MARGIN: f64 = 0.04;
/// The least share of a slide's width that lies left of where the words beside its board end.
const SIDEBAR_END: f64 = 0.8;
/// Those words wrap rather than take more page units than this from the board.
const NARROW_SIDEBAR: f64 = 260.0;
/// The widest text of a mark beside a board, on a roomy page and on a cramped one.
const ROOMY_MARK_TEXT: f64 = 170.0;
const CRAMPED_MARK_TEXT: f64 = 96.0;
/// The usual height of all that stands above and below a thumbnail, a whole panel and a page.
const AROUND_THUMBNAIL: f64 = 40.0;
const AROUND_PANEL: f64 = 170.0;
const AROUND_PAGE: f64 = 80.0;

/// How far all that stands around the boards gives way to them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Roomy,
    /// Margins are narrow, and words wrap sooner than they would like.
    Cramped,
    /// Margins are next to nothing, and marks keep their texts from the boards' sides.
    Tight,
}

/// The options that a cell size is tried with.
#[derive(Clone, Copy)]
pub(super) struct LayoutOptions {
    pub columns: usize,
    pub spacing: Spacing,
    /// What is left of the size of text, on a page too small for it.
    pub shrink: f64,
    /// The legend, the sum and the findings stand beside the board, and would like so many page
    /// units of width.
    pub sidebar: Option<f64>,
    /// Each board of a sheet has its sum as a column beside it.
    pub upright_sums: bool,
    /// Call-outs keep to the boards' sides, where that leaves the boards their width.
    pub spares_height: bool,
}

impl LayoutOptions {
    pub fn roomy(columns: usize) -> Self {
        Self {
            columns,
            spacing: Spacing::Roomy,
            shrink: 1.0,
            sidebar: None,
            upright_sums: false,
            spares_height: false,
        }
    }

    pub fn is_cramped(self) -> bool {
        self.spacing != Spacing::Roomy
    }

    pub fn mark_room(self) -> MarkRoom {
        let beside = if self.is_cramped() && !self.spares_height {
            CRAMPED_MARK_TEXT
        } else {
            ROOMY_MARK_TEXT
        };
        let scarce = if self.spacing == Spacing::Tight {
            Some(Scarce::Width)
        } else {
            self.spares_height.then_some(Scarce::Height)
        };
        MarkRoom { beside, scarce }
    }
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

/// The cell size and the columns of a page, with all lengths in pixels.
#[derive(Clone)]
pub(super) struct ColumnPlan {
    pub options: LayoutOptions,
    pub cell: f64,
    pub unit: f64,
    pub columns: Vec<Column>,
    /// The column of words beside the board.
    pub sidebar: Option<Column>,
    /// The heading runs from margin to margin, wherever the boards stand.
    pins_heading: bool,
    pub gap: f64,
    pub margin: f64,
    pub width: f64,
    /// The height with typical headings and footers.
    pub rough_height: f64,
}

impl ColumnPlan {
    /// The page that cells of this many pixels make.
    pub fn new(constraints: &Constraints, cell: f64, options: LayoutOptions) -> Self {
        let unit = options.shrink * unit(constraints, cell, options.columns);
        ColumnPlanner { constraints, options, cell, unit }.plan()
    }

    /// Its cells over those that keep all their detail, in its usual proportions.
    pub fn legibility(&self, constraints: &Constraints) -> f64 {
        self.cell / constraints.sizing.density() / constraints.largest(|e| e.hints.detailed_cell)
    }

    /// The left and the right edge of the page's own words.
    pub fn span(&self) -> (f64, f64) {
        if self.pins_heading {
            return (self.margin, self.width - self.margin);
        }
        let last = self.sidebar.unwrap_or(self.columns[self.columns.len() - 1]);
        (self.columns[0].left, last.left + last.width)
    }

    /// Gives columns that would like more room what a page of this width has to spare.
    pub fn widened(mut self, width: f64, comfort: f64) -> Self {
        let mut spare = (width - self.width).max(0.0);
        let mut shift = 0.0;
        let count = self.columns.len();
        for (index, column) in self.columns.iter_mut().enumerate() {
            let more = (column.comfortable * comfort - column.width)
                .clamp(0.0, spare / (count - index) as f64)
                .floor();
            column.left += shift;
            column.width += more;
            spare -= more;
            shift += more;
        }
        self.sidebar.iter_mut().for_each(|sidebar| sidebar.left += shift);
        Self { width: self.width + shift, ..self }
    }

    /// Gives the words what the boards leave of a width.
    pub fn spread(mut self, width: f64) -> Self {
        if let Some(sidebar) = &mut self.sidebar {
            let wanted = sidebar.comfortable - sidebar.width;
            let more = wanted.min(width - self.width).max(0.0).floor();
            sidebar.width += more;
            self.width += more;
        }
        if self.options.is_cramped() { self.widened(width, COMFORT) } else { self }
    }

    pub fn centred(mut self, width: f64) -> Self {
        let slack = ((width - self.width) / 2.0).floor().max(0.0);
        self.columns.iter_mut().chain(&mut self.sidebar).for_each(|column| column.left += slack);
        if let Some(sidebar) = self.sidebar.as_mut().filter(|_| self.pins_heading) {
            sidebar.left = sidebar.left.max((SIDEBAR_END * width - sidebar.width).round());
        }
        Self { width, ..self }
    }
}

/// Page units as pixels: whole ones, unless a unit is smaller than that.
pub(super) fn pixels(units: f64, unit: f64) -> f64 {
    if unit < 1.0 { units * unit } else { (units * unit).round() }
}

/// Works out how wide a page gets with a given cell size.
struct ColumnPlanner<'a> {
    constraints: &'a Constraints,
    options: LayoutOptions,
    cell: f64,
    unit: f64,
}

impl ColumnPlanner<'_> {
    fn plan(&self) -> ColumnPlan {
        let Self { constraints, options, cell, unit } = *self;

        // The columns stand side by side, each after a gutter for its row labels.
        let gutter = constraints.largest(|e| e.axes.left);
        let margin = self.side_margin();
        let gap = self.gap();
        let mut left = self.spacing(margin + first_gutter(margin, gutter));
        let mut columns = Vec::with_capacity(options.columns);
        for index in 0..options.columns {
            let column = Column { left, ..self.column(index) };
            // Boards start on whole pixels, which keeps their grids crisp.
            let taken = if unit < 1.0 { column.width } else { column.width.ceil() };
            left += taken + gap + self.spacing(gutter);
            columns.push(column);
        }
        let margin = self.spacing(margin);
        let last = columns[options.columns - 1];
        let sidebar = options.sidebar.map(|wanted| Column {
            left: (last.left + last.width).ceil() + pixels(space::MARGIN, unit),
            width: pixels(wanted.min(NARROW_SIDEBAR), unit),
            comfortable: pixels(wanted, unit),
            lead: 0.0,
            trail: 0.0,
        });
        let last = sidebar.unwrap_or(last);
        let width = (last.left + last.width + margin).max(1.0);

        // The true height takes setting all the words, which is too slow to do for each trial.
        let rows = constraints.slots.row_count(options.columns) as f64;
        let board_height = constraints.largest(|e| e.size(cell, 0.0).1);
        let around = if constraints.rules.as_thumbnails { AROUND_THUMBNAIL } else { AROUND_PANEL };
        let row_height = board_height + self.spacing(around) + gap;
        let rough_height = rows * row_height - gap + self.spacing(AROUND_PAGE);
        ColumnPlan {
            options,
            cell,
            unit,
            columns,
            sidebar,
            pins_heading: constraints.rules.pins_heading,
            gap,
            margin,
            width,
            rough_height,
        }
    }

    /// A space in pixels. A bare figure has none.
    fn spacing(&self, units: f64) -> f64 {
        if self.constraints.rules.has_margins { pixels(units, self.unit) } else { 0.0 }
    }

    /// In page units.
    fn side_margin(&self) -> f64 {
        let sizing = self.constraints.sizing;
        match (sizing.width, self.options.spacing) {
            _ if sizing.trimmed => TRIMMED_MARGIN,
            (Some(width), _) if sizing.fills_box => SLIDE_MARGIN * width / self.unit,
            (_, Spacing::Roomy) => space::MARGIN,
            (_, Spacing::Cramped) => space::NARROW_MARGIN,
            (_, Spacing::Tight) => space::TIGHT,
        }
    }

    /// Between two panels, in pixels.
    fn gap(&self) -> f64 {
        if !self.constraints.rules.has_margins {
            return (self.cell / 2.0).ceil();
        }
        let units = match (self.options.spacing, self.constraints.rules.as_thumbnails) {
            (Spacing::Roomy, false) => space::MARGIN,
            (Spacing::Roomy, true) | (Spacing::Cramped, false) => space::ENTRY,
            (Spacing::Cramped, true) | (Spacing::Tight, false) => space::PART,
            (Spacing::Tight, true) => space::LABEL,
        };
        pixels(units, self.unit)
    }

    /// The panels that stand in one column.
    fn members(&self, column: usize) -> impl Iterator<Item = &Extent> {
        let panels = self.constraints.slots.in_column(column, self.options.columns);
        panels.map(|index| &self.constraints.extents[index])
    }

    /// A column that is wide enough for its boards, their marks and its words.
    fn column(&self, index: usize) -> Column {
        let Self { constraints, options, cell, unit } = *self;
        let (left, right) = self.overhangs(index);
        // A bare figure has no margin, so its marks would touch the page's edge.
        let clear = |units: f64| {
            let is_at_the_edge = !constraints.rules.has_margins && units > 0.0;
            pixels(if is_at_the_edge { units + space::HAIR } else { units }, unit)
        };
        let lead = clear(left - constraints.largest(|e| e.axes.left));
        let trail = clear(right);

        let words = self.width_of_words(index);
        let heading = self.share_of_heading();
        let comfortable = words.max(heading);
        let narrowest = if self.constraints.rules.prefers_one_row {
            (words * TIGHT_SHARE).clamp(THUMBNAIL_WIDTH, TIGHT_WIDTH)
        } else {
            TIGHT_WIDTH
        };
        let least = if options.is_cramped() {
            words.min(narrowest).max(heading * TIGHT_WIDTH / SHEET_WIDTH)
        } else {
            comfortable
        };
        let boards = self.members(index).map(|extent| lead + extent.width(cell, unit) + trail);
        let width = boards.fold(self.spacing(least), f64::max);
        Column { left: 0.0, width, lead, trail, comfortable: self.spacing(comfortable) }
    }

    /// The width at which a column's own words read well, in page units.
    fn width_of_words(&self, column: usize) -> f64 {
        let Self { constraints, options, .. } = *self;
        let is_in_sidebar = options.sidebar.is_some() && !constraints.extents[0].hints.has_table;
        let is_sheet = constraints.rules.has_sheet_heading();
        let has_words_above =
            constraints.has_any(if is_sheet { &[Part::Captions] } else { &PAGE_PARTS });
        let has_words_below = constraints.has_any(&FOOTER_PARTS);
        if !(has_words_above || has_words_below) || is_in_sidebar {
            0.0
        } else if constraints.rules.as_thumbnails || (is_sheet && !has_words_below) {
            THUMBNAIL_WIDTH
        } else {
            self.members(column).map(|extent| extent.hints.width).fold(0.0, f64::max)
        }
    }

    /// Each column's part of the width that the page's own words need, in page units.
    fn share_of_heading(&self) -> f64 {
        let is_headed_sheet =
            self.constraints.rules.has_sheet_heading() && self.constraints.has_any(&PAGE_PARTS);
        let words = if is_headed_sheet { SHEET_WIDTH } else { 0.0 };
        words.max(self.constraints.widest_formula()) / self.options.columns as f64
    }

    /// How far labels, marks and sums stand out left and right of a column's boards, in page units.
    fn overhangs(&self, column: usize) -> (f64, f64) {
        let Self { constraints, options, cell, unit } = *self;
        let mut left = constraints.largest(|e| e.taken.left);
        let mut right = self.members(column).map(|e| e.taken.right).fold(0.0, f64::max);
        if constraints.content.marks.is_empty() && !options.upright_sums {
            return (left, right);
        }
        let context = constraints.context(cell, unit, None);
        for index in constraints.slots.in_column(column, options.columns) {
            let insets =
                constraints.surroundings(index, options.mark_room(), &context).margins.insets;
            left = left.max(insets.left);
            let sum = options.upright_sums.then(|| constraints.upright_sum(index, &context));
            right = right.max(insets.right + sum.map_or(0.0, |sum| sum.width));
        }
        (left, right)
    }
}

/// Text keeps its proportion to the page, and a readable size on paper.
fn unit(constraints: &Constraints, cell: f64, columns: usize) -> f64 {
    if constraints.sizing.font_size.is_some() {
        return constraints.least_unit();
    }
    let board_width = constraints.largest(|e| e.size(cell, 0.0).0);
    let board_height = constraints.largest(|e| e.size(cell, 0.0).1);
    let across = board_width * columns as f64;
    let down = board_height * constraints.slots.row_count(columns) as f64;
    // A thin strip is long, but its text must not dwarf it.
    let span = across.max(down).min(4.0 * across.min(down) + PAGE_UNITS);
    let crowding =
        if constraints.rules.has_neighbours { board_width / PANEL_UNITS } else { f64::MAX };
    let enlarged = cell / constraints.largest(|e| e.hints.natural_cell);
    let grown = (span / PAGE_UNITS).min((span / PAGE_UNITS * PROPORTIONAL_UNIT).sqrt());
    grown.min(crowding).max(enlarged).max(constraints.least_unit())
}

/// The room for the first column's row labels. On a roomy page, short ones hang in the margin.
fn first_gutter(margin: f64, gutter: f64) -> f64 {
    if margin == space::MARGIN && gutter > 0.0 { (gutter - 14.0).max(16.0) } else { gutter }
}
