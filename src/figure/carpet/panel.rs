//! A valid carpet on a page.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::Arc;

use super::as_text::{self, CharacterCarpet};
use super::keys::keys;
use super::laid::{ColoredCarpet, LaidSnakes};
use super::look::{CarpetLook, SnakeLabels};
use super::mosaic::CarpetMosaic;
use super::numbers::{self, Numbers};
use super::painter::{SMALLEST_BODY_CELL, SnakePainter};
use super::table::TurnTable;
use crate::carpet::{Cell, Verdict};
use crate::error::Error;
use crate::figure::panel::{
    Axes, Described, DrawContext, Footed, Footer, Gridded, Heading, Inspection, Key, Markable,
    Needs, Occupant, Overlay, Panel, PanelOptions, Room, Terminal,
};
use crate::figure::typeset::USUAL_BOLD_DIGIT;
use crate::figure::warning::Detail;
use crate::scene::{Item, Rect};
use crate::words::{CarpetPoint, Coords, Label, Phrase};

/// Where a carpet comes from, which its words tell.
pub(crate) enum Provenance {
    Built,
    /// A case of a file, headed like any carpet.
    Read(Arc<Verdict>),
    /// A case of an answer, headed with its verdict.
    Accepted(Arc<Verdict>),
}

pub(crate) struct CarpetPanel {
    laid: LaidSnakes,
    provenance: Provenance,
    options: PanelOptions,
    axes: Axes,
}

impl CarpetPanel {
    pub fn new(
        model: Arc<ColoredCarpet>,
        look: Arc<CarpetLook>,
        (provenance, step): (Provenance, Option<usize>),
        options: PanelOptions,
    ) -> Result<Self, Error> {
        let axes = options.axes(model.grid(), Coords::One, false)?;
        let laid =
            LaidSnakes { model, look, window: axes.window, step, rings_newest: !options.bare };
        Ok(Self { laid, provenance, options, axes })
    }

    fn longest_in_view(&self) -> usize {
        self.laid.in_view().last().copied().unwrap_or(1)
    }

    fn painter(&self, context: &DrawContext<'_>) -> (SnakePainter, SnakeLabels) {
        if self.laid.explanation().is_some() {
            context.shows(Detail::Proof, SMALLEST_BODY_CELL);
        }
        let wanted = self.laid.look.labels;
        numbers::painter_with_room(wanted, self.longest_in_view(), self.axes.window, context)
    }

    fn numbers<'a>(&self, painter: &'a SnakePainter, labels: SnakeLabels) -> Numbers<'a> {
        let mut numbers =
            Numbers::new(painter, labels, self.axes.window != self.axes.grid && !self.options.bare);
        if labels != SnakeLabels::None {
            self.laid.pieces(&mut |piece| numbers.add(piece, |_| true));
            self.laid
                .track_signs()
                .numbers
                .into_iter()
                .for_each(|(snake, cell)| numbers.add_stretch(snake, cell));
        }
        numbers
    }

    fn table<'a>(&'a self, context: &'a DrawContext<'a>, room: Room) -> TurnTable<'a> {
        TurnTable { laid: &self.laid, context, painter: self.painter(context).0, room }
    }

    fn turns(&self, snake: usize) -> usize {
        self.laid.model.turns()[snake - 1]
    }
}

impl Gridded for CarpetPanel {
    fn axes(&self) -> Axes {
        self.axes
    }
}

impl Described for CarpetPanel {
    fn heading(&self) -> Heading {
        let words = self.options.words;
        let carpet = self.laid.carpet();
        let n = carpet.n();
        let height = carpet.height();
        let width = carpet.width();
        let title = words.say(match &self.provenance {
            Provenance::Accepted(verdict) => Phrase::AcceptedCarpet { case: verdict.case(), n },
            _ if self.laid.step.is_some() => Phrase::CarpetTitle { n, point: CarpetPoint::Whole },
            _ => Phrase::CarpetTitle { n, point: self.laid.look.point() },
        });
        let subtitle = words.say(match self.laid.step {
            Some(step) => Phrase::SnakeStep { step, n, turns: self.turns(step) },
            None => Phrase::Area { n, height, width },
        });
        self.options.extended(Heading::new(title, subtitle), [self.options.part(self.axes)])
    }

    fn caption(&self) -> Heading {
        let words = self.options.words;
        let carpet = self.laid.carpet();
        let case = match &self.provenance {
            Provenance::Built => None,
            Provenance::Read(verdict) | Provenance::Accepted(verdict) => Some(verdict.case()),
        };
        match self.laid.step {
            Some(step) => Heading::new(
                words.say(Phrase::Snake(step)),
                words.say(Phrase::Turns(self.turns(step))),
            ),
            None => {
                let sides = format!("{} × {}", carpet.height(), carpet.width());
                Heading::new(words.say(Phrase::CarpetCaption { case, n: carpet.n() }), sides)
            }
        }
    }

    fn describe(&self) -> String {
        let words = self.options.words;
        let model = &self.laid.model;
        let carpet = self.laid.carpet();
        let snakes = self.laid.step.unwrap_or(carpet.n());
        let turns = model.turns()[..snakes].iter().sum();
        let holds =
            Phrase::CarpetHolds { height: carpet.height(), width: carpet.width(), snakes, turns };
        let pattern = (carpet.n() > 3 && model.is_classic()).then_some(Label::ClassicPattern);
        let label =
            |label: Option<Label>| label.map(|label| words.label(label).into()).unwrap_or_default();
        let highlighted = words.say(Phrase::Highlighted(self.laid.look.highlighted()));
        words.sentences([
            words.say(holds),
            label(pattern),
            highlighted,
            label(self.laid.explanation()),
        ])
    }

    fn text(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        let mut picture =
            CharacterCarpet::new(axes.window, self.laid.carpet().n(), self.laid.look.labels);
        self.laid.pieces(&mut |piece| picture.add(piece));
        picture.write(terminal, axes)?;
        as_text::turn_counts(&self.laid, self.options.words, terminal)
    }

    fn inspection(&self) -> Inspection {
        let window = self.axes.window;
        let carpet = self.laid.carpet();
        let mut owners = vec![0; window.rows * window.columns];
        for snake in self.laid.in_view().into_iter().filter_map(|snake| carpet.snake(snake)) {
            snake
                .cells()
                .filter_map(|cell| window.index(cell))
                .for_each(|at| owners[at] = snake.length() as u16);
        }
        let facts = |snake: usize| {
            let line = match &self.provenance {
                // The sides take the first line of the answer that kilim prints.
                Provenance::Built => Some(snake + 1),
                Provenance::Read(verdict) | Provenance::Accepted(verdict) => verdict.line_of(snake),
            };
            self.options.words.say(Phrase::SnakeFacts {
                snake,
                cells: snake,
                turns: self.turns(snake),
                line,
            })
        };
        Inspection {
            owners,
            snakes: (1..=self.laid.step.unwrap_or(carpet.n())).map(facts).collect(),
            ..Inspection::default()
        }
    }
}

impl Markable for CarpetPanel {
    fn snake(&self, number: usize) -> Result<Vec<Cell>, usize> {
        self.laid.snake(number).map(|snake| snake.cells().collect()).ok_or(self.laid.carpet().n())
    }

    fn occupants(
        &self,
        context: &DrawContext<'_>,
        cells: &HashSet<Cell>,
    ) -> HashMap<Cell, Occupant> {
        let (painter, labels) = self.painter(context);
        self.numbers(&painter, labels).occupants(cells, context)
    }

    fn shows_tints(&self, context: &DrawContext<'_>) -> bool {
        context.finished_cell() >= SMALLEST_BODY_CELL.0
    }
}

impl Footed for CarpetPanel {
    fn footer_forms(&self, context: &DrawContext<'_>, room: Room) -> u32 {
        self.table(context, room).forms()
    }

    fn footer(&self, context: &DrawContext<'_>, room: Room, form: u32) -> Footer {
        self.table(context, room).footer(form)
    }
}

impl Panel for CarpetPanel {
    fn needs(&self) -> Needs {
        let labels = self.laid.look.labels;
        let longest = self.longest_in_view();
        let numbers_all = labels == SnakeLabels::Cells;
        Needs {
            detailed_cell: numbers::roomy_cell(labels, longest, USUAL_BOLD_DIGIT),
            numbered_cell: numbers::smallest_cell(labels, longest, USUAL_BOLD_DIGIT).0,
            separate_cells: if numbers_all { self.axes.window.cell_count() } else { 0 },
            folds: self.laid.step.is_none(),
            has_table: true,
            ..Needs::USUAL
        }
    }

    fn legend(&self, context: &DrawContext<'_>) -> Vec<Key> {
        let (painter, labels) = self.painter(context);
        keys(&self.laid, &painter, labels, context)
    }

    fn board(&self, context: &DrawContext<'_>, overlay: &Overlay) -> Vec<Item> {
        let (painter, labels) = self.painter(context);
        let window = self.axes.window;
        let mosaic = CarpetMosaic {
            snakes: self.laid.clone(),
            overlay: overlay.clone(),
            painter: painter.clone(),
        };
        let mut items = vec![Item::Mosaic(Arc::new(mosaic))];
        if painter.bodies && self.laid.look.track {
            let signs = self.laid.track_signs();
            items.extend(signs.cuts.into_iter().flat_map(|(tail, step)| painter.cut(tail, step)));
            items.extend(signs.end.map(|cell| painter.track_end(cell)));
        }
        if window != self.axes.grid {
            items = vec![window.clip(items)];
        }
        items.extend(self.numbers(&painter, labels).items(context));
        items
    }

    /// The cuts lie on the borders of cells, where an outline would hide them.
    fn badges(&self, context: &DrawContext<'_>, _: &Overlay, _: Vec<Rect>) -> Vec<Item> {
        if !self.laid.look.track || !self.shows_tints(context) {
            return Vec::new();
        }
        let painter = self.painter(context).0;
        let window = self.axes.window;
        let cuts = self
            .laid
            .track_signs()
            .cuts
            .into_iter()
            .filter(|(tail, step)| window.contains(step.apply(*tail)));
        cuts.map(|(tail, step)| painter.cut(tail, step)).map(|[_, bar]| bar).collect()
    }
}
