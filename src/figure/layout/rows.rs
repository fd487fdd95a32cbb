//! The sizes of a page from top to bottom, and its items.

use std::ops::Range;

use serde::Serialize;

use super::blocks::{CommonToPanels, PageBlocks};
use super::columns::{SLIDE_MARGIN, pixels};
use super::constraints::Surroundings;
use crate::figure::geometry::{CELL, Window};
use crate::figure::panel::{Axes, Block, DrawContext, Note};
use crate::figure::style::space;
use crate::scene::{Cue, Item, Point, Transform};

/// The top and bottom margins of a roomy page, and of a cramped one.
const ROOMY_MARGINS: (f64, f64) = (19.0, 18.0);
const CRAMPED_MARGINS: (f64, f64) = (10.0, 10.0);

/// Where the parts of a row of panels start, in pixels from the top.
#[derive(Clone, Copy)]
struct RowTops {
    heading: f64,
    board: f64,
    /// The baseline that the letters under the panels share.
    letters: f64,
}

/// Where the rows of a page start, in pixels.
pub(super) struct RowPlan {
    common: CommonToPanels,
    rows: Vec<RowTops>,
    /// That of each frame, or one for all.
    notes: Vec<Option<Note>>,
    top: f64,
    /// Where the page's own footer starts.
    foot: f64,
    pub height: f64,
}

/// Where a board, or one band or half of it, lies on a page.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct BoardPlace {
    /// The index of its panel.
    #[serde(skip)]
    pub panel: usize,
    pub window: Window,
    /// The top left corner and a cell's side, in pixels.
    pub x: f64,
    pub y: f64,
    pub cell: f64,
}

/// The top and the bottom margin, in pixels.
fn margins(blocks: &PageBlocks<'_>) -> (f64, f64) {
    let constraints = blocks.constraints;
    let plan = blocks.plan;
    if !constraints.rules.has_margins {
        return (0.0, 0.0);
    }
    if let Some(height) = constraints.sizing.height.filter(|_| constraints.rules.pins_heading) {
        let margin = (SLIDE_MARGIN * height).round();
        return (margin, margin);
    }
    let (top, bottom) = if plan.options.is_cramped() { CRAMPED_MARGINS } else { ROOMY_MARGINS };
    (pixels(top, plan.unit), pixels(bottom, plan.unit))
}

impl RowPlan {
    pub fn new(blocks: &PageBlocks<'_>) -> Self {
        let constraints = blocks.constraints;
        let plan = blocks.plan;
        let (top, bottom) = margins(blocks);
        let common = blocks.common();
        let mut page =
            Self { common, rows: Vec::new(), notes: Vec::new(), top, foot: top, height: 0.0 };

        // A sheet has one heading over all its rows; a lone panel's is part of its row.
        let mut y = top;
        if constraints.rules.has_sheet_heading() {
            let header = blocks.page_header(None, &page.common);
            let gap = if plan.options.is_cramped() { space::PART } else { space::SHEET };
            y += pixels(header.height + header.gap(gap), plan.unit);
        }

        for panels in constraints.slots.rows(plan.columns.len()) {
            y = page.add_row(blocks, panels, y) + plan.gap;
        }
        page.foot = y - plan.gap;

        if !constraints.rules.has_legend_per_frame {
            page.notes = vec![page.notes.iter().flatten().copied().reduce(Note::with)];
        }
        let footers = page.notes.iter().map(|&note| blocks.page_footer(note, &page.common).height);
        Self { height: page.foot + footers.fold(0.0, f64::max) * plan.unit + bottom, ..page }
    }

    /// Adds a row of panels from `top`, with their notes, and returns where it ends.
    fn add_row(&mut self, blocks: &PageBlocks<'_>, panels: Range<usize>, top: f64) -> f64 {
        let unit = blocks.plan.unit;
        let is_captioned = blocks.constraints.rules.has_sheet_heading();
        let gap = if is_captioned { space::TIGHT } else { space::HEADING };
        let mut above_boards = 0.0_f64;
        let mut boards_and_footers = self.common.sidebar_height * unit;
        let mut above_letters = 0.0_f64;
        let mut below_letters = 0.0_f64;
        for index in panels {
            let header = blocks.header(index, &self.common);
            let margins = blocks.surroundings(index).margins;
            let footer = blocks.footer(index, &margins, &self.common);
            let above = pixels(header.height + header.gap(gap) + margins.insets.top, unit);
            let end = blocks.footer_top(index, margins.insets.bottom) + footer.block.height * unit;
            above_boards = above_boards.max(above);
            boards_and_footers = boards_and_footers.max(end);
            let caption = blocks.lettered_caption(index);
            if let Some(baseline) = caption.first_baseline() {
                above_letters = above_letters.max((space::LABEL + baseline) * unit);
                below_letters = below_letters.max((caption.height - baseline) * unit);
            }
            self.notes.push(footer.note);
        }

        // Boards start on whole pixels, which keeps their grids crisp.
        let heading = if unit < 1.0 { top } else { top.ceil() };
        let board = heading + above_boards;
        let letters = board + boards_and_footers + above_letters;
        self.rows.push(RowTops { heading, board, letters });
        letters + below_letters
    }

    /// The same rows with the legend and the note of other panels, whose words take no more room.
    pub fn reworded(self, blocks: &PageBlocks<'_>) -> Self {
        let own = Self::new(blocks);
        let mut common = own.common;
        common.table_form = self.common.table_form;
        Self { common, notes: own.notes, ..self }
    }

    /// Fills a slide's height. Its heading stays at the top, and the rest is centred below that.
    pub fn fill(&mut self, height: f64, has_sheet_heading: bool) {
        let shift = ((height - self.height) / 2.0).floor().max(0.0);
        for row in &mut self.rows {
            row.heading += if has_sheet_heading { shift } else { 0.0 };
            row.board += shift;
            row.letters += shift;
        }
        self.foot += shift;
        self.height = height;
    }

    /// A sheet's panels, or the one whose turn it is, each with its row.
    fn shown(&self, blocks: &PageBlocks<'_>, frame: usize) -> Vec<(usize, RowTops)> {
        let shown = blocks.constraints.slots.shown(frame).enumerate();
        shown.map(|(slot, index)| (index, self.rows[slot / blocks.plan.columns.len()])).collect()
    }

    pub fn board_places(&self, blocks: &PageBlocks<'_>, frame: usize) -> Vec<BoardPlace> {
        let cell = blocks.plan.cell;
        let mut places = Vec::new();
        for (panel, row) in self.shown(blocks, frame) {
            let x = blocks.column(panel).left + blocks.indent(panel);
            for (window, (right, down)) in
                blocks.constraints.extents[panel].bands(cell, blocks.plan.unit)
            {
                for part in window.parts() {
                    let x = x + right + window.area(part).x0 / CELL * cell;
                    places.push(BoardPlace { panel, window: part, x, y: row.board + down, cell });
                }
            }
        }
        places
    }

    /// A sheet's items, or those of one of the panels that take turns.
    pub fn items(&self, blocks: &PageBlocks<'_>, frame: usize) -> Vec<Item> {
        let constraints = blocks.constraints;
        let mut common = self.common.clone();
        let mut note = self.notes[0];
        if constraints.rules.has_legend_per_frame {
            common.keys = constraints.keys_of(frame, &blocks.context);
            note = self.notes[frame];
        }
        let unit = blocks.plan.unit;
        let left = blocks.plan.span().0;
        let at =
            |y: f64, block: Block| Item::group(Transform { x: left, y, scale: unit }, block.items);
        let mut items = Vec::new();
        if constraints.rules.has_sheet_heading() {
            let header = at(self.top, blocks.page_header(None, &common));
            items.extend([named("title and legend of the sheet"), header]);
        }
        for (index, row) in self.shown(blocks, frame) {
            if constraints.rules.has_neighbours {
                items.push(Item::Comment("panel", Some(index + 1)));
            }
            items.extend(panel_items(blocks, index, row, &common));
        }
        items.push(named("note"));
        items.push(at(self.foot, blocks.page_footer(note, &common)));
        items
    }
}

fn panel_items(
    blocks: &PageBlocks<'_>,
    index: usize,
    row: RowTops,
    common: &CommonToPanels,
) -> Vec<Item> {
    let constraints = blocks.constraints;
    let context = &blocks.context_of(index);
    let plan = blocks.plan;
    let panel = constraints.content.panel(index);
    let column = blocks.column(index);
    let (width, height) = blocks.board_size(index);
    let x = column.left + blocks.indent(index);
    let y = row.board;
    let on_page = |x, y, items| Item::group(Transform { x, y, scale: plan.unit }, items);
    let on_board = |items| {
        let board = Item::group(Transform { x, y, scale: plan.cell / CELL }, items);
        let moves = constraints.cued_items(index).is_some();
        if moves { Item::cued(Cue::Board, vec![board]) } else { board }
    };

    // Marks are placed first, since they move numbers and push axis labels out of their way.
    let Surroundings { marked, along_grid, margins } = blocks.surroundings(index);
    let footer = blocks.footer(index, &margins, common);

    // The heading, and the board between its axes.
    let heading_left =
        if constraints.rules.has_sheet_heading() { column.left } else { plan.span().0 };
    let mut items = vec![named("heading")];
    items.push(on_page(heading_left, row.heading, blocks.header(index, common).items));
    let axes = constraints.axes(index);
    let free_until = column.left + column.width + plan.margin.min(plan.gap);
    let overhang = (free_until - x - width) / plan.unit - 1.0;
    let motion = constraints.cued_items(index);
    let board = panel.board(&DrawContext { motion, ..*context }, &marked.overlay);
    if blocks.constraints.extents[index].is_folded() {
        items.push(named("board, in bands"));
        items.extend(folded(blocks, index, &board, Point::new(x, y), overhang));
    } else {
        items.push(named("axes"));
        items.push(on_page(x, y, axes.draw(context, &margins.in_the_way, overhang)));
        items.push(named("board"));
        items.push(on_board(board));
    }

    // Leaders run under the other marks, and nothing hides a badge.
    let badges = panel.badges(context, &marked.overlay, marked.texts());
    items.push(named("marks"));
    items.push(on_page(x, y, margins.leaders));
    items.push(on_board([marked.items(), badges].concat()));
    items.push(named("braces and call-outs"));
    items.push(on_page(x, y, margins.items));

    items.push(on_page(x + width, y, along_grid.beside.items));
    let sum = blocks.upright_sum(index);
    if !sum.is_empty() {
        items.push(named("sum"));
        items.push(on_page(x + width + margins.insets.right * plan.unit, y, sum.items));
    }

    // What stands under the board.
    let under_axes = y + height + pixels(axes.insets(context).bottom, plan.unit);
    let under_marks = y + blocks.footer_top(index, margins.insets.bottom);
    items.push(named("under the board"));
    items.push(on_page(x, under_axes, along_grid.under.items));
    items.push(on_page(column.left, under_marks, footer.block.items));
    let caption = blocks.lettered_caption(index);
    if let Some(baseline) = caption.first_baseline() {
        items.push(named("letter"));
        items.push(on_page(column.left, row.letters - baseline * plan.unit, caption.items));
    }

    // What stands beside it is centred on it, and starts in one place for all frames.
    if let Some(sidebar) = plan.sidebar {
        let spare = (height - common.sidebar_height * plan.unit).max(0.0);
        let words = blocks.sidebar(index, common);
        items.push(named("beside the board"));
        items.push(on_page(sidebar.left, y + (spare / 2.0).floor(), words.items));
    }
    items
}

fn named(part: &'static str) -> Item {
    Item::Comment(part, None)
}

/// A long board's bands, each with its own axes.
fn folded(
    blocks: &PageBlocks<'_>,
    index: usize,
    board: &[Item],
    corner: Point,
    overhang: f64,
) -> Vec<Item> {
    let plan = blocks.plan;
    let extent = &blocks.constraints.extents[index];
    let scale = plan.cell / CELL;
    let mut items = Vec::new();
    for (window, (right, down)) in extent.bands(plan.cell, plan.unit) {
        let x = corner.x + right;
        let y = corner.y + down;
        let axes = Axes { window, ..blocks.constraints.axes(index) };
        let labels = axes.draw(&blocks.context, &[], overhang.min(space::HAIR));
        items.push(Item::group(Transform { x, y, scale: plan.unit }, labels));
        let area = extent.window.area(window);
        let is_here = |item: &&Item| {
            if let Item::Text(text) = item { area.contains(text.bounds().center()) } else { true }
        };
        items.push(Item::Group {
            transform: Transform { x: x - area.x0 * scale, y: y - area.y0 * scale, scale },
            clip: Some(area),
            items: board.iter().filter(is_here).cloned().collect(),
        });
    }
    items
}
