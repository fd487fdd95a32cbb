//! A board on a page.

use std::io;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::look::BoardLook;
use super::moments;
use super::number_rows::NumberRows;
use super::numbers::NumberForm;
use super::painter::BoardPainter;
use super::position::{Position, ShownBoard, Situation, cell_of};
use super::squares::{SMALLEST_CROWN, Squares};
use super::{array, as_text, footer, keys, lines};
use crate::carpet::Cell;
use crate::error::Error;
use crate::figure::geometry::Window;
use crate::figure::panel::{
    AlongGrid, Axes, Block, Described, DrawContext, FindingList, Footed, Footer, FooterArea,
    Heading, Inspection, Key, Markable, Occupant, Overlay, Panel, PanelOptions, Pause, SizeHints,
    Surface, TableForm, Terminal, text_boxes,
};
use crate::figure::style::{Part, space};
use crate::input::Origin;
use crate::queens::{By, MASKED};
use crate::scene::{Item, Rect};
use crate::words::Coords;

pub(crate) struct BoardPanel {
    position: Position,
    /// What the board shows instead, as an animation opens or ends under the words of this step.
    stand_in: Option<Position>,
    options: PanelOptions,
}

impl BoardPanel {
    pub fn new(
        shown: Arc<ShownBoard>,
        situation: Arc<Situation>,
        look: BoardLook,
        options: PanelOptions,
    ) -> Result<Self, Error> {
        let size = shown.board.size();
        // The axes show the numbers that an array's entries, or a diagonal's sum, are made of.
        let usual = match &shown.array {
            // Only ranks count from the bottom.
            _ if shown.by == By::Files && look.diagonal().is_none() => Coords::Chess,
            Some(array) if array.origin == Origin::Zero => Coords::Zero,
            None if look.diagonal().is_none() => Coords::Chess,
            _ => Coords::One,
        };
        let axes = options.axes(Window::whole(size, size), usual, true)?;
        let position = Position { shown, situation, look, axes, words: options.words };
        Ok(Self { position, stand_in: None, options })
    }

    fn showing(&self, situation: Situation) -> Arc<dyn Panel> {
        let stand_in = Some(self.position.with(situation));
        Arc::new(Self { position: self.position.clone(), stand_in, ..*self })
    }
}

impl Described for BoardPanel {
    fn heading(&self) -> Heading {
        let more = [self.position.numbers_sentence(), self.options.part(self.position.axes)];
        self.options.extended(self.position.headings().0, more)
    }

    fn caption(&self) -> Heading {
        self.position.headings().1
    }

    fn describe(&self) -> String {
        self.position.describe()
    }

    fn findings(&self) -> FindingList {
        self.position.findings()
    }

    fn text(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        as_text::write(&self.position, terminal, axes)
    }

    fn inspection(&self) -> Inspection {
        let position = &self.position;
        let board = position.board();
        let squares = || position.squares_in_view();
        let offences = position.listed_offences().into_iter();
        let cells = offences.map(|offence| offence.queens.into_iter().map(cell_of).collect());
        let queens = position.queens().iter().map(|&queen| (cell_of(queen), position.name(queen)));
        let numbers = Some(position.numbers()).filter(|_| position.look.values.is_some());
        let values = numbers.and_then(|numbers| {
            let digits = numbers.forms().first()?.digits;
            Some(squares().map(|square| numbers.text(square, digits)).collect())
        });
        let blockable = squares().take_while(|_| position.shown.has_blocks);
        let rows = self.findings().rows.into_iter();
        Inspection {
            values: values.unwrap_or_default(),
            values_name: numbers.map_or("", |numbers| numbers.name(position.words)).into(),
            queens: Some(queens.collect()),
            weights: squares().map_while(|at| board.weight(at)).collect(),
            blocked: blockable.map(|at| board.is_blocked(at)).collect(),
            faults: rows.zip(cells.chain(std::iter::repeat(Vec::new()))).collect(),
            ..Inspection::default()
        }
    }
}

impl Markable for BoardPanel {
    fn occupants(
        &self,
        context: &DrawContext<'_>,
        cells: &FxHashSet<Cell>,
    ) -> FxHashMap<Cell, Occupant> {
        BoardPainter::new(&self.position, context, &Overlay::default()).occupants(cells)
    }

    fn uses_accent(&self, accent: usize) -> bool {
        // The second accent is a teal, like the scale of a heat map.
        (self.position.look.masks && accent < MASKED.len())
            || (self.position.look.heat && accent == 1)
    }
}

impl Footed for BoardPanel {
    fn along_grid(&self, context: &DrawContext<'_>, width: f64) -> AlongGrid {
        let rows = NumberRows::new(&self.position, context);
        let beside = array::block(&self.position, context);
        AlongGrid { beside, under: rows.block(width), gutter: rows.gutter() }
    }

    fn heat_scale(&self, context: &DrawContext<'_>, width: f64) -> Option<(String, Block)> {
        let squares = Squares::new(&self.position, context);
        // Shading that stands in for the weights says nothing without its scale.
        let stands_in = squares.number_size.is_none() && context.explains;
        squares.shading.filter(|_| context.has(Part::Legend) || stands_in).map(|(low, high)| {
            let mut block = Block::default();
            block.stack(space::LINE, keys::heat_scale(&squares, width));
            (format!("{} {low} {high}", self.position.shades().name(context.words)), block)
        })
    }

    fn footer(&self, context: &DrawContext<'_>, room: FooterArea, _: TableForm) -> Footer {
        Footer { block: footer::draw(&self.position, context, room.width), note: None }
    }

    fn upright_footer(&self, context: &DrawContext<'_>) -> Block {
        footer::column(&self.position, context)
    }
}

impl Panel for BoardPanel {
    fn surface(&self) -> Surface {
        Surface::Board
    }

    fn axes(&self) -> Axes {
        self.position.axes
    }

    fn size_hints(&self) -> SizeHints {
        let position = &self.position;
        let forms = position.numbers().forms();
        let [longest, length] =
            [forms.first(), forms.last()].map(|form| form.map_or(0, NumberForm::length));
        let is_busy = position.shows_threats() || length > 0 || position.shown.has_blocks;
        let is_judged = matches!(*position.situation, Situation::Judged(_) | Situation::Suspect(_));
        let [detailed_cell, numbered_cell] =
            if length > 0 { Squares::cells_for(length) } else { [SMALLEST_CROWN, 0.0] };
        SizeHints {
            width: if is_judged { 512.0 } else { 348.0 },
            // Long weights get larger cells rather than smaller digits.
            natural_cell: (longest as f64 * 8.0).max(SizeHints::USUAL.natural_cell),
            smallest_cell: (96 / position.size()).clamp(1, 12) as f64,
            detailed_cell,
            numbered_cell,
            separate_cells: if is_busy { position.axes.window.cell_count() } else { 0 },
            ..SizeHints::USUAL
        }
    }

    fn lead_in(&self, is_first: bool) -> Vec<Arc<dyn Panel>> {
        let before = moments::before(&self.position.situation).filter(|_| is_first);
        before.map(|situation| self.showing(situation)).into_iter().collect()
    }

    fn is_best_so_far(&self) -> bool {
        self.position.situation.state().is_some_and(|step| step.improves)
    }

    fn finished(&self) -> Option<Arc<dyn Panel>> {
        let situation = &self.position.situation;
        match moments::found(situation) {
            Some(found) => Some(Arc::new(Self {
                position: self.position.with(found),
                stand_in: None,
                ..*self
            })),
            None => moments::after(situation).map(|situation| self.showing(situation)),
        }
    }

    fn pause(&self) -> Pause {
        moments::pause(self.position.situation.state().filter(|_| self.stand_in.is_none()))
    }

    fn legend(&self, context: &DrawContext<'_>) -> Vec<Key> {
        keys::keys(&Squares::new(&self.position, context))
    }

    fn board(&self, context: &DrawContext<'_>, overlay: &Overlay) -> Vec<Item> {
        let position = self.stand_in.as_ref().unwrap_or(&self.position);
        let mut items = BoardPainter::new(position, context, overlay).board();
        items.extend((!context.bare).then(|| lines::frame(&self.position, context)));
        items
    }

    fn badges(
        &self,
        context: &DrawContext<'_>,
        overlay: &Overlay,
        mut texts: Vec<Rect>,
    ) -> Vec<Item> {
        let offences = self.position.listed_offences();
        if offences.is_empty() || !context.has(Part::Findings) {
            return Vec::new();
        }
        let painter = BoardPainter::new(&self.position, context, overlay);
        texts.extend(text_boxes(&[painter.numbers(false), painter.pieces()].concat()));
        lines::badges(&self.position, context, &offences, texts)
    }
}
