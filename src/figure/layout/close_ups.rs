//! A figure's panels one at a time and at any zoom, for a viewer that lays them out itself.

use std::sync::Arc;

use super::constraints::{Constraints, Surroundings};
use super::content::PageContent;
use super::rules::Arrangement;
use crate::error::Error;
use crate::figure::geometry::CELL;
use crate::figure::marks::MarkRoom;
use crate::figure::panel::{Block, CuedItems, DrawContext, FooterArea, Key, TableForm};
use crate::figure::style::{Part, Style, space};
use crate::figure::typeset::TextStyle;
use crate::figure::warning::Warning;
use crate::scene::{Item, Rect, ShapedLine, Transform};

/// The cell sizes in pixels from which a board looks different: detail returns, and lines thin.
const LEVELS: [f64; 13] =
    [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 12.0, 16.0, 22.0, 30.0, 44.0, 64.0];
/// No board is shown smaller than this many pixels across.
const SMALLEST_VIEW: f64 = 220.0;
/// The width of the legend and the footer.
const SIDEBAR_WIDTH: f64 = 320.0;
const MARK_ROOM: MarkRoom = MarkRoom { beside: 120.0, scarce: None };

pub(crate) struct CloseUps {
    constraints: Constraints,
    kept: CuedItems,
}

/// A board with its marks, in board units.
pub(crate) struct CloseUp {
    /// The cell size in pixels that it is drawn for.
    pub cell: f64,
    pub items: Vec<Item>,
    /// The lettered badges, which a viewer paints over them or its selection.
    pub badges: Vec<Item>,
    /// With all that stands around the board.
    pub bounds: Rect,
}

impl CloseUps {
    /// The sizes that the author set are those of a still picture, and are not used.
    pub fn new(content: PageContent) -> Result<Self, Error> {
        let style = Style { shown: Some(content.style.parts()), ..content.style.without_sizes() };
        let constraints = Constraints::new(PageContent { style, ..content }, Arrangement::Pages)?;
        Ok(Self { constraints, kept: CuedItems::default() })
    }

    pub fn content(&self) -> &PageContent {
        &self.constraints.content
    }

    /// From the smallest that a screen needs to the most detailed.
    pub fn levels(&self, index: usize) -> impl Iterator<Item = CloseUp> {
        let panel = self.content().panel(index);
        let window = panel.window();
        let least = SMALLEST_VIEW / window.rows.max(window.columns).max(1) as f64;
        // Long numbers need larger cells than the usual largest.
        let largest = panel.size_hints().detailed_cell.ceil().max(panel.size_hints().natural_cell);
        let extra = (largest > LEVELS[LEVELS.len() - 1]).then_some(largest);
        let first = LEVELS.iter().rposition(|&cell| cell <= least).unwrap_or(0);
        LEVELS.into_iter().chain(extra).skip(first).map(move |cell| self.at(index, cell))
    }

    fn context(&self, index: usize, cell: f64) -> DrawContext<'_> {
        self.constraints.for_panel(index, &self.constraints.context(cell, 1.0, None))
    }

    fn at(&self, index: usize, cell: f64) -> CloseUp {
        let panel = self.content().panel(index);
        let kept = Some(&self.kept).filter(|_| self.content().are_steps);
        let context = &DrawContext { kept, ..self.context(index, cell) };
        let Surroundings { marked, along_grid, margins } =
            self.constraints.surroundings(index, MARK_ROOM, context);
        let area = panel.window().area(panel.window());
        let scale = CELL / cell;
        let on_page = |y: f64, items| Item::group(Transform { x: 0.0, y, scale }, items);

        let mut items = panel.board(context, &marked.overlay);
        items.push(on_page(0.0, margins.leaders));
        let badges = panel.badges(context, &marked.overlay, marked.texts());
        items.extend(marked.items());
        items.push(on_page(0.0, margins.items));
        let axes = self.constraints.axes(index).insets(context);
        items.push(on_page(area.y1 + axes.bottom * scale, along_grid.under.items));
        let beside = Transform { x: area.x1, y: 0.0, scale };
        items.push(Item::group(beside, along_grid.beside.items));
        let around = margins.insets;
        let bounds = Rect::new(
            -around.left * scale,
            -around.top * scale,
            area.x1 + around.right * scale,
            area.y1 + around.bottom * scale,
        );
        CloseUp { cell, items, badges, bounds }
    }

    /// The legend, the footer and the note, in pixels.
    pub fn sidebar(&self, index: usize) -> Block {
        let content = self.content();
        let panel = self.content().panel(index);
        let context = &self.context(index, panel.size_hints().natural_cell.max(CELL));
        let mut keys = if context.has(Part::Legend) { panel.legend(context) } else { Vec::new() };
        keys.extend(content.marks_on(index).iter().filter_map(|mark| mark.key(panel, context)));
        let mut block = Key::flow(&keys, context, SIDEBAR_WIDTH);
        let scale = panel.heat_scale(context, SIDEBAR_WIDTH);
        block.stack(0.0, scale.map(|(_, scale)| scale).unwrap_or_default());
        // Brackets would have no board above them, as under a folded one.
        let room = FooterArea { width: SIDEBAR_WIDTH, folded: true, ..FooterArea::default() };
        let form = TableForm::best(|form| panel.fits_table(context, room, form));
        let footer = panel.footer(context, room, form);
        block.stack(0.0, footer.block);
        block.stack(space::PART, self.constraints.note(footer.note, context, SIDEBAR_WIDTH));
        block
    }

    /// What the author should know of the words that were set so far.
    pub fn text_warnings(&self) -> Vec<Warning> {
        self.constraints.text.warnings()
    }

    /// A formula as it is set in a heading.
    pub fn formula(&self, marked: &str) -> Arc<ShapedLine> {
        let context = self.constraints.context(CELL, 1.0, None);
        let look = TextStyle::regular(context.sizes.subtitle, context.theme.ink);
        context.text.line(marked, context.with_legible_scripts(look))
    }
}
