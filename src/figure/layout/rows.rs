//! The sizes of a page from top to bottom, and its items.

use std::ops::Range;

use super::blocks::{CommonToPanels, PageBlocks};
use super::columns::{SLIDE_MARGIN, pixels};
use crate::figure::geometry::{CELL, Window};
use crate::figure::marks::{Margins, MarkedBoard};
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
#[derive(Clone)]
pub(super) struct RowPlan {
    common: CommonToPanels,
    rows: Vec<RowTops>,
    note: Option<Note>,
    top: f64,
    /// Where the page's own footer starts.
    foot: f64,
    pub height: f64,
}

/// The room that a row of panels takes, in pixels.
#[derive(Default)]
struct RowHeights {
    above_boards: f64,
    /// From the top of the boards to the end of their footers.
    rest: f64,
    /// From there to the baseline of their letters, and from that to the end of their captions.
    above_letters: f64,
    below_letters: f64,
    note: Option<Note>,
}

/// Where a board, or one band or half of it, lies on a page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardPlace {
    /// The index of its panel.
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

impl RowHeights {
    fn of(blocks: &PageBlocks<'_>, panels: Range<usize>, common: &CommonToPanels) -> Self {
        let constraints = blocks.constraints;
        let plan = blocks.plan;
        let gap = if constraints.rules.has_sheet_heading() { space::TIGHT } else { space::HEADING };
        let mut row = Self::default();
        for index in panels {
            let header = blocks.header(index, common);
            let footer = blocks.footer(index, common);
            let insets = constraints.insets(index, plan.options.mark_room(), &blocks.context);
            let above = pixels(header.height + header.gap(gap) + insets.top, plan.unit);
            let rest = blocks.footer_top(index, insets.bottom) + footer.block.height * plan.unit;
            row.above_boards = row.above_boards.max(above);
            row.rest = row.rest.max(rest).max(common.sidebar_height * plan.unit);
            let caption = blocks.lettered_caption(index);
            if let Some(baseline) = caption.first_baseline() {
                row.above_letters = row.above_letters.max((space::LABEL + baseline) * plan.unit);
                row.below_letters = row.below_letters.max((caption.height - baseline) * plan.unit);
            }
            row.note = Note::for_both(row.note, footer.note);
        }
        row
    }
}

impl RowPlan {
    pub fn new(blocks: &PageBlocks<'_>) -> Self {
        let constraints = blocks.constraints;
        let plan = blocks.plan;
        let common = blocks.common();
        let (top, bottom) = margins(blocks);

        // A sheet has one heading over all its rows; a lone panel's is part of its row.
        let mut y = top;
        if constraints.rules.has_sheet_heading() {
            let header = blocks.page_header(None, &common);
            let gap = if plan.options.is_cramped() { space::PART } else { space::SHEET };
            y += pixels(header.height + header.gap(gap), plan.unit);
        }

        let mut rows = Vec::new();
        let mut note = None;
        for panels in constraints.slots.rows(plan.columns.len()) {
            let heights = RowHeights::of(blocks, panels, &common);
            // Boards start on whole pixels, which keeps their grids crisp.
            let heading = if plan.unit < 1.0 { y } else { y.ceil() };
            let board = heading + heights.above_boards;
            let letters = board + heights.rest + heights.above_letters;
            rows.push(RowTops { heading, board, letters });
            y = letters + heights.below_letters + plan.gap;
            note = Note::for_both(note, heights.note);
        }

        let foot = y - plan.gap;
        let mut notes = vec![note];
        if constraints.rules.has_legend_per_frame {
            notes =
                (0..constraints.count()).map(|index| blocks.footer(index, &common).note).collect();
        }
        let footers = notes.into_iter().map(|note| blocks.page_footer(note, &common).height);
        let height = foot + footers.fold(0.0, f64::max) * plan.unit + bottom;
        Self { common, rows, note, top, foot, height }
    }

    /// The same rows with the legend and the note of other panels, whose words take no more room.
    pub fn reworded(self, blocks: &PageBlocks<'_>) -> Self {
        let own = Self::new(blocks);
        let mut common = own.common;
        common.table_form = self.common.table_form;
        Self { common, note: own.note, ..self }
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
            for (window, (right, down)) in blocks.extents[panel].bands(cell, blocks.plan.unit) {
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
        if !blocks.constraints.rules.has_legend_per_frame {
            return self.page(blocks, frame);
        }
        let mut own = self.clone();
        own.common.keys = blocks.constraints.keys_of(frame, &blocks.context);
        own.note = blocks.footer(frame, &self.common).note;
        own.page(blocks, frame)
    }

    fn page(&self, blocks: &PageBlocks<'_>, frame: usize) -> Vec<Item> {
        let constraints = blocks.constraints;
        let unit = blocks.plan.unit;
        let left = blocks.plan.span().0;
        let at =
            |y: f64, block: Block| Item::group(Transform { x: left, y, scale: unit }, block.items);
        let mut items = Vec::new();
        if constraints.rules.has_sheet_heading() {
            let header = at(self.top, blocks.page_header(None, &self.common));
            items.extend([named("title and legend of the sheet"), header]);
        }
        for (index, row) in self.shown(blocks, frame) {
            if constraints.rules.has_neighbours {
                items.push(Item::Comment("panel", Some(index + 1)));
            }
            self.panel(blocks, index, row, &mut items);
        }
        items.push(named("note"));
        items.push(at(self.foot, blocks.page_footer(self.note, &self.common)));
        items
    }

    fn panel(&self, blocks: &PageBlocks<'_>, index: usize, row: RowTops, items: &mut Vec<Item>) {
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
        let marks = constraints.content.marks_on(index);
        let marked = MarkedBoard::new(panel, &marks, context);
        let under_columns = constraints.under_columns(index, context);
        let taken = constraints.taken(index, &under_columns, context);
        let margins = Margins::new(&marked, taken, plan.options.mark_room());

        // The heading, and the board between its axes.
        let heading_left =
            if constraints.rules.has_sheet_heading() { column.left } else { plan.span().0 };
        items.push(named("heading"));
        items.push(on_page(heading_left, row.heading, blocks.header(index, &self.common).items));
        let axes = constraints.axes(index);
        let free_until = column.left + column.width + plan.margin.min(plan.gap);
        let overhang = (free_until - x - width) / plan.unit - 1.0;
        let motion = constraints.cued_items(index);
        let board = panel.board(&DrawContext { motion, ..*context }, &marked.overlay);
        if blocks.extents[index].is_folded() {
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

        items.push(on_page(x + width, y, panel.side(context).items));
        let sum = blocks.upright_sum(index);
        if !sum.is_empty() {
            items.push(named("sum"));
            items.push(on_page(x + width + margins.insets.right * plan.unit, y, sum.items));
        }

        // What stands under the board.
        let under_axes = y + height + pixels(axes.insets(context).bottom, plan.unit);
        let under_marks = y + blocks.footer_top(index, margins.insets.bottom);
        let footer = blocks.footer(index, &self.common);
        items.push(named("under the board"));
        items.push(on_page(x, under_axes, under_columns.items));
        items.push(on_page(column.left, under_marks, footer.block.items));
        let caption = blocks.lettered_caption(index);
        if let Some(baseline) = caption.first_baseline() {
            items.push(named("letter"));
            items.push(on_page(column.left, row.letters - baseline * plan.unit, caption.items));
        }

        // What stands beside it is centred on it, and starts in one place for all frames.
        if let Some(sidebar) = plan.sidebar {
            let spare = (height - self.common.sidebar_height * plan.unit).max(0.0);
            let words = blocks.sidebar(index, &self.common);
            items.push(named("beside the board"));
            items.push(on_page(sidebar.left, y + (spare / 2.0).floor(), words.items));
        }
    }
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
    let extent = &blocks.extents[index];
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
