//! A wrong answer on a page.

use std::io;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::as_text::CharacterCarpet;
use super::attempt::{WrongSnakes, claimed_grid, frame};
use super::fault_list::{self, FaultRow, badge_cells};
use super::fault_marks::{FaultMarker, shared_cells};
use super::flat::{ARROW_ROOM, FlatCells};
use super::look::{CarpetLook, CarpetStyle, SnakeLabels};
use super::numbers::{self, Numbers};
use super::painter::{SnakePainter, has_bodies};
use super::pieces::SnakeColor;
use crate::carpet::{Cell, Fault, FaultKind, Verdict, turn_cells};
use crate::error::Error;
use crate::figure::geometry::Window;
use crate::figure::panel::{
    Axes, BadgePlacer, Described, DrawContext, FindingList, Footed, Heading, Inspection, Markable,
    Occupant, Overlay, Panel, PanelOptions, SizeHints, Terminal, corner_spots, text_boxes,
};
use crate::figure::style::Part;
use crate::figure::typeset::USUAL_BOLD_DIGIT;
use crate::scene::path::square;
use crate::scene::{Item, Rect};
use crate::words::{Alarm, Coords, Label, Phrase};

/// A badge's side, and how far it stands from its cell's centre on each axis.
const BADGE: (f64, f64) = (32.0, 39.0);
/// The width at which a fault's sentence fits on one line.
const LIST_WIDTH: f64 = 576.0;

/// Marks widen the part that is shown up to this size, however large a carpet the answer claims.
const MOST_WIDENED_CELLS: u64 = 1_000_000;

pub(crate) struct FaultPanel {
    snakes: WrongSnakes,
    look: Arc<CarpetLook>,
    rows: Vec<FaultRow>,
    options: PanelOptions,
    axes: Axes,
}

impl FaultPanel {
    pub fn new(
        verdict: Arc<Verdict>,
        look: Arc<CarpetLook>,
        options: PanelOptions,
    ) -> Result<Self, Error> {
        let grid = claimed_grid(&verdict);
        let whole = options.axes(grid, Coords::One, true)?;
        let window = options.crop.unwrap_or_else(|| frame(grid, verdict.faults(), options.zooms));
        Ok(Self::showing(verdict, look, options, Axes { window, ..whole }))
    }

    fn showing(
        verdict: Arc<Verdict>,
        look: Arc<CarpetLook>,
        options: PanelOptions,
        axes: Axes,
    ) -> Self {
        let rows = fault_list::rows(&verdict, axes.window);
        Self { snakes: WrongSnakes::new(verdict, &look, axes.window), look, rows, options, axes }
    }

    fn verdict(&self) -> &Verdict {
        &self.snakes.verdict
    }

    fn painter(&self, context: &DrawContext<'_>) -> SnakePainter {
        let longest = self.snakes.colors.len();
        numbers::painter_with_room(&self.look, longest, self.axes, self.options.bare, context)
    }

    /// Only the snake on top in a cell has its number there.
    fn numbers<'a>(&self, painter: &'a SnakePainter) -> Numbers<'a> {
        let mut numbers = Numbers::new(painter);
        if painter.labels == SnakeLabels::None {
            return numbers;
        }
        let mut top = FxHashMap::default();
        let mut count = 0;
        self.snakes.pieces(&mut |piece| {
            count += 1;
            top.extend(piece.cells.iter().map(|&cell| (cell, count)));
        });
        let shared = shared_cells(&self.snakes);
        top.retain(|cell, _| !shared.contains_key(cell));
        count = 0;
        self.snakes.pieces(&mut |piece| {
            count += 1;
            // A snake that crosses itself is numbered there once.
            numbers
                .add(piece, |cell| top.get(&cell) == Some(&count) && top.remove(&cell).is_some());
        });
        numbers
    }

    /// The marker, and the numbers with the discs of shared cells.
    fn marker<'a>(
        &'a self,
        painter: &'a SnakePainter,
        context: &'a DrawContext<'a>,
    ) -> (FaultMarker<'a>, Vec<Item>) {
        let Axes { grid, window, .. } = self.axes;
        let numbers = FxHashMap::default();
        let mut marker = FaultMarker { snakes: &self.snakes, grid, painter, context, numbers };
        let mut items = self.numbers(painter).items(context);
        items.extend(marker.discs(self.look.labels != Some(SnakeLabels::None)));
        if self.look.style == CarpetStyle::Arrows {
            self.snakes.pieces(&mut |piece| {
                let room = |&cell: &Cell| (cell, square(window.centre(cell), ARROW_ROOM));
                marker.numbers.extend(piece.cells.iter().map(room));
            });
        }
        for bounds in text_boxes(&items) {
            let known = marker.numbers.entry(window.cell_at(bounds.center())).or_insert(bounds);
            *known = known.union(bounds);
        }
        (marker, items)
    }

    fn size(&self, case: Option<usize>) -> String {
        let verdict = self.verdict();
        let sides = verdict.sides();
        self.options.words.say(Phrase::CarpetCaption { case, n: verdict.n(), sides })
    }

    /// The faults in view that have a row, with their letters.
    fn lettered(&self) -> impl Iterator<Item = (char, &Fault)> {
        self.rows.iter().filter_map(|row| Some((row.letter?, &self.verdict().faults()[row.fault])))
    }
}

impl Described for FaultPanel {
    fn heading(&self) -> Heading {
        let words = self.options.words;
        let verdict = self.verdict();
        let mut more = vec![self.options.part(self.axes)];
        if verdict.is_undecided() {
            more.push(words.say(Phrase::UndecidedSnakes(verdict.undecided_snakes())));
        } else if self.look.highlight.is_some() {
            more.push(words.say(Phrase::Highlighted(self.look.highlighted(verdict.n()))));
        } else if !self.axes.window.is_empty() {
            let faultless =
                if self.options.grey { Label::FaultlessAreHollow } else { Label::FaultlessAreGrey };
            let names_are_pairs = self.axes.names.coords != Coords::Chess;
            more.push(words.label_if(names_are_pairs, Label::CellsAreRowColumn));
            more.push(words.label_if(self.snakes.colors.contains(&SnakeColor::Grey), faultless));
        }
        let size = words.sentences([self.size(Some(verdict.case()))]);
        let heading = if verdict.is_undecided() {
            Heading::new(words.label(Label::Undecided), size)
        } else {
            let faults = verdict.fault_count();
            Heading::alarming(words.alarm(Alarm::WrongCarpet { case: None, faults }), size)
        };
        self.options.extended(heading, more)
    }

    fn caption(&self) -> Heading {
        let words = self.options.words;
        let case = Some(self.verdict().case());
        let faults = self.verdict().fault_count();
        let caption = if self.verdict().is_undecided() {
            Heading::new(words.label(Label::Undecided), self.size(case))
        } else {
            Heading::alarming(words.alarm(Alarm::WrongCarpet { case, faults }), self.size(None))
        };
        self.options.extended(caption, [self.options.part(self.axes)])
    }

    fn describe(&self) -> String {
        self.options.words.sentences(self.findings().sentences())
    }

    fn findings(&self) -> FindingList {
        let words = self.options.words;
        let verdict = self.verdict();
        let undecided = verdict.undecided_snakes();
        let has_rest = !undecided.is_empty() && !self.rows.is_empty();
        let rest = has_rest.then(|| words.say(Phrase::UndecidedSnakes(undecided)));
        let rows = self.rows.iter().map(|row| row.finding(verdict, words, self.axes.names));
        FindingList {
            hints: verdict
                .hints_in(words)
                .iter()
                .map(|hint| words.say(Phrase::Hint(hint)))
                .collect(),
            rows: rows.collect(),
            rest: rest.unwrap_or_default(),
        }
    }

    fn text(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        let mut flagged = Vec::new();
        for (letter, fault) in self.lettered() {
            let lands_in_view =
                fault.cells().last().is_some_and(|&cell| axes.window.contains(cell));
            let skipped = usize::from(fault.kind() == FaultKind::Jump && lands_in_view);
            // A letter means nothing without its list.
            let sign = if terminal.parts.has(Part::Findings) { letter } else { '!' };
            flagged.extend(fault.cells().iter().skip(skipped).map(|&cell| (cell, sign)));
        }
        let grid = self.snakes.grid(axes.window);
        CharacterCarpet { grid, look: &self.look, flagged }.write(terminal, axes)
    }

    fn inspection(&self) -> Inspection {
        let words = self.options.words;
        let verdict = self.verdict();
        let snakes = self.snakes.snakes().map(|(snake, cells)| {
            let cells: Vec<_> = cells.collect();
            let turns = turn_cells(&cells).count();
            let line = verdict.line_of(snake);
            words.say(Phrase::SnakeFacts { snake, cells: cells.len(), turns, line })
        });
        let faults = verdict.faults().iter().enumerate().map(|(index, fault)| {
            let letter = self.rows.iter().find(|row| row.fault == index).and_then(|row| row.letter);
            let row = FaultRow { fault: index, more: 0, letter };
            (row.finding(verdict, words, self.axes.names), fault.cells().to_vec())
        });
        Inspection {
            owners: self.snakes.grid(self.axes.window).cells.iter().map(|at| at.snake).collect(),
            snakes: snakes.collect(),
            faults: faults.collect(),
            ..Inspection::default()
        }
    }
}

impl Markable for FaultPanel {
    fn snake(&self, number: usize) -> Result<Vec<Cell>, usize> {
        let found = self.snakes.snakes().find(|(snake, _)| *snake == number);
        found.map(|(_, cells)| cells.collect()).ok_or(self.snakes.colors.len())
    }

    fn occupants(
        &self,
        context: &DrawContext<'_>,
        cells: &FxHashSet<Cell>,
    ) -> FxHashMap<Cell, Occupant> {
        let mut occupants = self.numbers(&self.painter(context)).occupants(cells, context);
        let shared = shared_cells(&self.snakes).into_keys().filter(|cell| cells.contains(cell));
        let disc = Occupant::Piece { reach: 40.0, free_corner: None };
        occupants.extend(shared.map(|cell| (cell, disc)));
        occupants
    }

    fn shows_tints(&self, context: &DrawContext<'_>) -> bool {
        has_bodies(&self.look, context)
    }
}

impl Footed for FaultPanel {}

impl Panel for FaultPanel {
    fn axes(&self) -> Axes {
        self.axes
    }

    fn widened(&self, window: Window) -> Option<Arc<dyn Panel>> {
        if self.options.crop.is_some() || window.cell_count() > MOST_WIDENED_CELLS {
            return None;
        }
        let verdict = self.snakes.verdict.clone();
        let axes = Axes { window, ..self.axes };
        Some(Arc::new(Self::showing(verdict, self.look.clone(), self.options, axes)))
    }

    fn size_hints(&self) -> SizeHints {
        let longest = self.snakes.colors.len();
        SizeHints {
            width: LIST_WIDTH,
            numbered_cell: numbers::smallest_cell(self.look.labels(), longest, USUAL_BOLD_DIGIT).0,
            separate_cells: self.axes.window.cell_count(),
            ..SizeHints::USUAL
        }
    }

    fn board(&self, context: &DrawContext<'_>, overlay: &Overlay) -> Vec<Item> {
        let window = self.axes.window;
        if window.is_empty() {
            return Vec::new();
        }
        let painter = self.painter(context);
        let mut items = painter.ground(window.grown().within(self.axes.grid), &overlay.tints);
        self.snakes.pieces(&mut |piece| painter.piece(piece, &mut |item| items.push(item)));
        if painter.has_lines() {
            let tails = self.snakes.snakes().map(|(_, cells)| cells.last()).collect();
            let snakes = self.snakes.grid(window.grown());
            items.extend(FlatCells::new(&painter, self.axes.grid, snakes, tails).items());
        }
        let (marker, numbers) = self.marker(&painter, context);
        items.extend(numbers);
        for listed in [false, true] {
            for (index, fault) in self.verdict().faults().iter().enumerate() {
                if self.rows.iter().any(|row| row.fault == index) == listed {
                    marker.mark(fault, listed, &mut items);
                }
            }
        }
        vec![window.clip(items)]
    }

    fn badges(&self, context: &DrawContext<'_>, _: &Overlay, mut texts: Vec<Rect>) -> Vec<Item> {
        let window = self.axes.window;
        if window.is_empty() || !context.has(Part::Findings) {
            return Vec::new();
        }
        texts.extend(text_boxes(&self.marker(&self.painter(context), context).1));
        let mut placer = BadgePlacer::new(context, window.area(window), BADGE.0, texts);
        let mut items = Vec::new();
        for (letter, fault) in self.lettered() {
            let cells = badge_cells(fault, window);
            let corners = |&cell: &Cell| corner_spots(window.centre(cell), BADGE.1);
            let spots: Vec<_> = cells.iter().flat_map(corners).collect();
            items.extend(placer.place(letter, window.centre(cells[0]).into(), &spots));
        }
        items
    }
}
