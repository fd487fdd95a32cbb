//! The sizes of a page from top to bottom, and its items.

use std::ops::Range;

use super::columns::{ColumnPlan, pixels};
use super::composer::{Composer, Shared};
use crate::figure::geometry::{CELL, Insets, Window};
use crate::figure::marks::{Margins, MarkedBoard};
use crate::figure::panel::{Axes, Block, Note};
use crate::figure::style::space;
use crate::scene::{Item, Transform};

/// The top and bottom margins of a roomy page, and of a cramped one.
const MARGINS: [(f64, f64); 2] = [(19.0, 18.0), (10.0, 10.0)];

/// Where the parts of a row of panels start, in pixels from the top.
#[derive(Clone, Copy)]
struct RowTops {
    heading: f64,
    board: f64,
}

pub(super) struct RowPlan {
    shared: Shared,
    rows: Vec<RowTops>,
    note: Option<Note>,
    top: f64,
    /// Where the page's own footer starts.
    foot: f64,
    pub height: f64,
}

/// The panels that share a row. Frames all do, so that the board never moves.
fn members(composer: &Composer<'_>, row: usize) -> Range<usize> {
    let count = composer.constraints.count();
    let per_row = if composer.constraints.is_sheet() { composer.plan.columns.len() } else { count };
    (row * per_row).min(count)..count.min((row + 1) * per_row)
}

impl RowPlan {
    pub fn new(composer: &Composer<'_>) -> Self {
        let constraints = composer.constraints;
        let plan = composer.plan;
        let shared = composer.shared();
        let pixels = |units: f64| pixels(units, plan.unit);
        let insets = |index| constraints.insets(index, plan.mark_room(), &composer.context);
        let (top, bottom) = if constraints.is_bare() {
            (0.0, 0.0)
        } else {
            MARGINS[usize::from(plan.choices.cramped)]
        };
        let mut y = pixels(top);
        if constraints.is_sheet() {
            let header = composer.page_header(None, &shared);
            y += pixels(
                header.height
                    + header.gap(if plan.choices.cramped { space::PART } else { space::SHEET }),
            );
        }
        let mut rows = Vec::new();
        let mut note = None;
        for row in (0..).map(|row| members(composer, row)).take_while(|row| !row.is_empty()) {
            let mut above = 0.0_f64;
            let mut rest = 0.0_f64;
            for index in row {
                let header = composer.header(index, &shared);
                let footer = composer.footer(index, &shared);
                let insets = insets(index);
                let gap =
                    header.gap(if constraints.is_sheet() { space::TIGHT } else { space::HEADING });
                above = above.max(pixels(header.height + gap + insets.top));
                rest = rest.max(
                    composer.board_size(index).1
                        + pixels(insets.bottom)
                        + footer.block.height * plan.unit,
                );
                note = note.into_iter().chain(footer.note).reduce(Note::and);
            }
            let heading = if plan.unit < 1.0 { y } else { y.ceil() };
            rows.push(RowTops { heading, board: heading + above });
            y = heading + above + rest + plan.gap;
        }
        let foot = y - plan.gap;
        let height = foot + composer.page_footer(note, &shared).height * plan.unit + pixels(bottom);
        Self { shared, rows, note, top: pixels(top), foot, height }
    }

    /// A sheet's items, or those of one of the panels that take turns.
    pub fn items(&self, composer: &Composer<'_>, frame: usize) -> Vec<Item> {
        let constraints = composer.constraints;
        let unit = composer.plan.unit;
        let left = composer.plan.span().0;
        let at =
            |y: f64, block: Block| Item::group(Transform { x: left, y, scale: unit }, block.items);
        let mut items = Vec::from_iter(
            constraints.is_sheet().then(|| at(self.top, composer.page_header(None, &self.shared))),
        );
        for (number, &row) in self.rows.iter().enumerate() {
            let shown =
                if constraints.is_sheet() { members(composer, number) } else { frame..frame + 1 };
            shown.for_each(|index| self.panel(composer, index, row, &mut items));
        }
        items.push(at(self.foot, composer.page_footer(self.note, &self.shared)));
        items
    }

    fn panel(&self, composer: &Composer<'_>, index: usize, row: RowTops, items: &mut Vec<Item>) {
        let constraints = composer.constraints;
        let context = &composer.context;
        let ColumnPlan { cell, unit, .. } = composer.plan;
        let cell = *cell;
        let unit = *unit;
        let panel = constraints.content.panel(index);
        let column = composer.column(index);
        let (width, height) = composer.board_size(index);
        let x = column.left + composer.indent(index);
        let y = row.board;
        let on_page = |x, y, items| Item::group(Transform { x, y, scale: unit }, items);
        let on_board = |items| Item::group(Transform { x, y, scale: cell / CELL }, items);

        let marks = constraints.content.marks_on(index);
        let strip = constraints.strip(index, context);
        let axes = constraints.axes(index);
        let marked = MarkedBoard::new(panel, &marks, context);
        let taken = constraints.taken(index, &strip, context);
        let margins =
            Margins::new(&marked, panel.window(), taken, composer.plan.mark_room(), context);
        let overhang =
            (column.left + column.width + composer.plan.margin.min(composer.plan.gap) - x - width)
                / unit
                - 1.0;

        items.push(on_page(column.left, row.heading, composer.header(index, &self.shared).items));
        let extent = &composer.extents[index];
        let board = panel.board(context, &marked.overlay);
        if extent.is_folded() {
            for (window, (right, down)) in extent.bands(cell, unit) {
                items.push(on_page(
                    x + right,
                    y + down,
                    Axes { window, ..axes }.draw(context, &[], overhang.min(space::HAIR)),
                ));
                let area = extent.window.area(window).scale_from_origin(cell / CELL);
                let transform =
                    Transform { x: x + right - area.x0, y: y + down - area.y0, scale: cell / CELL };
                items.push(band(&board, extent.window, window, transform));
            }
        } else {
            items.extend([
                on_page(x, y, axes.draw(context, &margins.in_the_way, overhang)),
                on_board(board),
            ]);
        }
        let Insets { bottom: under_axes, .. } = axes.insets(context);
        items.extend([
            on_page(x, y, margins.leaders),
            on_board(
                [marked.items(), panel.badges(context, &marked.overlay, marked.texts())].concat(),
            ),
            on_page(x, y, margins.items),
            on_page(x, y + height + pixels(under_axes, unit), strip.items),
            on_page(
                column.left,
                y + height + pixels(margins.insets.bottom, unit),
                composer.footer(index, &self.shared).block.items,
            ),
        ]);
    }
}

/// The part of a board's items that lies in one band.
fn band(board: &[Item], whole: Window, part: Window, transform: Transform) -> Item {
    let area = whole.area(part);
    let is_here = |item: &&Item| {
        if let Item::Text(text) = item { area.contains(text.bounds().center()) } else { true }
    };
    Item::Group {
        transform,
        clip: Some(area),
        items: board.iter().filter(is_here).cloned().collect(),
    }
}
