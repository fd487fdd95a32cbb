//! A valid carpet, or a state of one, on a page.

use std::io;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::as_text::{self, CharacterCarpet};
use super::crawl::{self, track_numbers};
use super::flat::{ARROW_OCCUPANT, FlatCells};
use super::keys::keys;
use super::laid::{LaidSnakes, Moment};
use super::look::{CarpetLook, CarpetStyle, SnakeLabels};
use super::model::ColoredCarpet;
use super::mosaic::{CarpetMosaic, dominoes_from};
use super::numbers::{self, Numbers};
use super::painter::{SMALLEST_BODY_CELL, SnakePainter, has_bodies};
use super::table::TurnTable;
use super::{ghosts, state_words};
use crate::carpet::{Cell, Half, Verdict};
use crate::error::Error;
use crate::figure::geometry::{Region, Window};
use crate::figure::panel::{
    Axes, Described, DrawContext, Footed, Footer, FooterArea, Heading, Inspection, Key, Markable,
    Occupant, Overlay, Panel, PanelOptions, SizeHints, TableForm, Terminal,
};
use crate::figure::typeset::USUAL_BOLD_DIGIT;
use crate::figure::warning::Detail;
use crate::scene::path::rect;
use crate::scene::{Item, Paint, Rect, Transform};
use crate::words::{CarpetPoint, Coords, Label, Phrase};

#[derive(Clone)]
pub(crate) struct CarpetPanel {
    laid: LaidSnakes,
    /// That of the case that it was read as.
    verdict: Option<Arc<Verdict>>,
    /// It is headed with that verdict, and not like any carpet.
    is_judged: bool,
    options: PanelOptions,
    axes: Axes,
}

impl CarpetPanel {
    pub fn new(
        model: Arc<ColoredCarpet>,
        look: Arc<CarpetLook>,
        step: Option<usize>,
        mut options: PanelOptions,
    ) -> Result<Self, Error> {
        if let Some(half) = options.half.and_then(|half| model.half(half)) {
            options.crop = Some(half);
            options.half = None;
        }
        let mut axes = options.axes(model.grid(), Coords::One, false)?;
        // A viewer's cells lie on one even grid, so there a bar parts the halves.
        if let Some(even) = model.half(Half::Even).filter(|_| look.split && !options.zooms) {
            axes.window = axes.window.split_before(even.left);
        }
        let rings_newest = !options.bare && !options.moves;
        let moment = step.filter(|_| options.moves).map(|_| Moment::Laid);
        let laid = LaidSnakes { model, look, window: axes.window, step, rings_newest, moment };
        Ok(Self { laid, verdict: None, is_judged: false, options, axes })
    }

    pub fn of_case(self, verdict: Arc<Verdict>, is_judged: bool) -> Self {
        Self { verdict: Some(verdict), is_judged, ..self }
    }

    fn at(&self, moment: Moment) -> Arc<dyn Panel> {
        let laid = LaidSnakes { moment: Some(moment), ..self.laid.clone() };
        Arc::new(Self { laid, ..self.clone() })
    }

    /// The step that its words tell of. An animation's opening and end tell of the whole carpet.
    fn told_step(&self) -> Option<usize> {
        self.laid.step.filter(|_| self.laid.moment.is_none_or(|moment| moment == Moment::Laid))
    }

    /// The highest number that a snake laid by now can have.
    fn last_laid(&self) -> usize {
        let model = &self.laid.model;
        let is_whole =
            model.state().is_some() || self.laid.step.is_some_and(|step| self.laid.act(step) > 0);
        self.laid.step.filter(|_| !is_whole).unwrap_or(model.n())
    }

    fn longest_in_view(&self) -> usize {
        self.laid.in_view().last().copied().unwrap_or(1)
    }

    fn painter(&self, context: &DrawContext<'_>) -> SnakePainter {
        if self.laid.explanation().is_some() {
            context.shows(Detail::Proof, SMALLEST_BODY_CELL);
        }
        let longest = self.longest_in_view();
        numbers::painter_with_room(&self.laid.look, longest, self.axes, self.options.bare, context)
    }

    fn numbers<'a>(&self, painter: &'a SnakePainter) -> Numbers<'a> {
        let mut numbers = Numbers::new(painter);
        if painter.labels != SnakeLabels::None {
            self.laid.pieces(&mut |piece| numbers.add(piece, |_| true));
            for (snake, cell) in self.laid.track_signs().numbers {
                numbers.add_stretch(snake, cell);
            }
        }
        numbers
    }

    /// The table and its note vouch for the rules, which a state need not obey.
    fn table<'a>(
        &'a self,
        context: &'a DrawContext<'a>,
        room: FooterArea,
    ) -> Option<TurnTable<'a>> {
        let table =
            || TurnTable { laid: &self.laid, context, painter: self.painter(context), room };
        self.laid.model.state().is_none().then(table)
    }

    fn turns(&self, snake: usize) -> usize {
        self.laid.model.turns()[snake - 1]
    }

    /// Each part of the window that stands apart, with the half that it is.
    fn parts(&self) -> Vec<(Window, Option<Half>)> {
        let window = self.axes.window;
        match window.parts()[..] {
            [odd, even] => vec![(odd, Some(Half::Odd)), (even, Some(Half::Even))],
            _ => vec![(window, self.options.crop.and_then(|crop| self.half_that_is(crop)))],
        }
    }

    fn half_that_is(&self, crop: Window) -> Option<Half> {
        [Half::Odd, Half::Even].into_iter().find(|&half| self.half(half) == Some(crop))
    }

    /// The ground and the snakes.
    fn mosaics(
        &self,
        painter: &SnakePainter,
        overlay: &Overlay,
        context: &DrawContext<'_>,
    ) -> Vec<Item> {
        let mosaic = |(part, half): (Window, Option<Half>)| {
            let mut tints = overlay.tints.clone();
            for (region, _) in tints.iter_mut().filter(|_| half.is_some()) {
                *region = Arc::new(Region::of(region.runs().map(|run| run.within(part))));
            }
            let mosaic = CarpetMosaic {
                snakes: LaidSnakes { window: part, ..self.laid.clone() },
                overlay: Overlay { tints, ..overlay.clone() },
                painter: painter.at(part),
                half,
            };
            let mosaic = match context.motion {
                Some(cued) => {
                    Item::group(Transform::IDENTITY, crawl::items(&mosaic, cued, context))
                }
                None => Item::Mosaic(Arc::new(mosaic)),
            };
            let x = self.axes.window.area(part).x0;
            if x == 0.0 { mosaic } else { Item::group(Transform::shift(x, 0.0), vec![mosaic]) }
        };
        self.parts().into_iter().map(mosaic).collect()
    }

    /// The dominoes, the track and the ring of a step, which lie over flat snakes.
    fn over_flat(&self, painter: &SnakePainter) -> Vec<Item> {
        let look = &self.laid.look;
        let cells = || FlatCells::of_carpet(painter, self.axes.grid, &self.laid);
        let mut items = Vec::new();
        if look.dominoes {
            let near = self.axes.window.grown().within(self.axes.grid);
            items.push(painter.dominoes(dominoes_from(near, self.axes.grid.rows)));
        }
        if look.track && look.style == CarpetStyle::Cells {
            items.extend(cells().track());
        }
        let newest = self.laid.newest();
        if !newest.is_empty() {
            let cells = cells();
            items.extend(newest.into_iter().map(|snake| cells.ring(snake)));
        }
        items
    }

    /// What stands for the gap where there is none.
    fn bar(&self, context: &DrawContext<'_>) -> Option<Item> {
        let window = self.axes.window;
        let even = self.half(Half::Even).filter(|_| self.laid.look.split && self.options.zooms)?;
        window.split_before(even.left).gap_before()?;
        let area = window.area(even.within(window));
        let half_width = 4.0_f64.max(context.pixels(1.0));
        let bar = Rect::new(area.x0 - half_width, area.y0, area.x0 + half_width, area.y1);
        let paint = Paint::sharp_stroke(context.theme.ink, half_width / 2.0);
        Some(Item::Shape(rect(bar), paint.filled(context.theme.page)))
    }
}

impl Described for CarpetPanel {
    fn heading(&self) -> Heading {
        let words = self.options.words;
        if let Some(state) = self.laid.model.state() {
            let heading = state_words::headings(state, words).0;
            return self.options.extended(heading, [self.options.part(self.axes)]);
        }
        let n = self.laid.model.n();
        let Window { rows: height, columns: width, .. } = self.axes.grid;
        let title = words.say(match &self.verdict {
            Some(verdict) if self.is_judged => Phrase::AcceptedCarpet { case: verdict.case(), n },
            _ if self.laid.step.is_some() => Phrase::CarpetTitle { n, point: CarpetPoint::Whole },
            _ => Phrase::CarpetTitle { n, point: self.laid.look.point(n) },
        });
        let subtitle = words.say(match self.told_step() {
            // The snakes of a track come out of order, so their steps go uncounted.
            Some(snake) if self.options.moves && self.laid.look.track => {
                Phrase::SnakeFacts { snake, cells: snake, turns: self.turns(snake), line: None }
            }
            Some(step) => Phrase::SnakeStep { step, n, turns: self.turns(step) },
            None => Phrase::Area { n, height, width },
        });
        self.options.extended(Heading::new(title, subtitle), [self.options.part(self.axes)])
    }

    fn caption(&self) -> Heading {
        let words = self.options.words;
        if let Some(state) = self.laid.model.state() {
            return state_words::headings(state, words).1;
        }
        if let Some(step) = self.told_step() {
            return Heading::said(words, Phrase::Snake(step), Phrase::Turns(self.turns(step)));
        }
        let case = self.verdict.as_deref().map(Verdict::case);
        let sides = format!("{} × {}", self.axes.grid.rows, self.axes.grid.columns);
        let n = self.laid.model.n();
        Heading::new(words.say(Phrase::CarpetCaption { case, n, sides: None }), sides)
    }

    fn describe(&self) -> String {
        let words = self.options.words;
        let model = &self.laid.model;
        let n = model.n();
        let Window { rows: height, columns: width, .. } = self.axes.grid;
        let highlighted = words.say(Phrase::Highlighted(self.laid.look.highlighted(n)));
        if self.laid.look.only.is_some() {
            let drawn = (1..=n).filter(|&snake| self.laid.look.reveals(snake)).count();
            let exercise = Phrase::Exercise { height, width, drawn, n };
            return words.sentences([words.say(exercise), highlighted]);
        }
        let snakes = model.state().map_or(self.last_laid(), |state| state.laid().count());
        let turns = model.turns()[..self.last_laid()].iter().sum();
        let holds = Phrase::CarpetHolds { height, width, snakes, turns };
        words.sentences([
            words.say(holds),
            words.label_if(n > 3 && model.is_classic(), Label::ClassicPattern),
            words.label_if(self.laid.look.style == CarpetStyle::Cells, Label::CellsStyle),
            words.label_if(self.laid.look.style == CarpetStyle::Arrows, Label::ArrowsStyle),
            highlighted,
            self.laid.explanation().map_or("", |label| words.label(label)).into(),
        ])
    }

    fn text(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        let grid = self.laid.grid(axes.window);
        CharacterCarpet { grid, look: &self.laid.look, flagged: Vec::new() }
            .write(terminal, axes)?;
        as_text::turn_counts(&self.laid, self.options.words, terminal)
    }

    fn inspection(&self) -> Inspection {
        let window = self.axes.window;
        let model = &self.laid.model;
        let mut owners = vec![0; window.rows * window.columns];
        let revealed =
            self.laid.in_view().into_iter().filter(|&snake| self.laid.look.reveals(snake));
        for snake in revealed {
            let indices = model.cells(snake).filter_map(|cell| window.index(cell));
            indices.for_each(|at| owners[at] = snake as u16);
        }
        let facts = |snake: usize| {
            let cells = model.state().map_or(snake, |state| state.cells(snake).len());
            if !self.laid.look.reveals(snake) || cells == 0 {
                return String::new();
            }
            let line = match &self.verdict {
                Some(verdict) => verdict.line_of(snake),
                // The sides take the first line of the answer that kilim prints.
                None => model.state().is_none().then_some(snake + 1),
            };
            let turns = self.turns(snake);
            self.options.words.say(Phrase::SnakeFacts { snake, cells, turns, line })
        };
        let snakes = (1..=self.last_laid()).map(facts).collect();
        Inspection { owners, snakes, ..Inspection::default() }
    }
}

impl Markable for CarpetPanel {
    fn snake(&self, number: usize) -> Result<Vec<Cell>, usize> {
        let model = &self.laid.model;
        if !(1..=model.n()).contains(&number) {
            return Err(model.n());
        }
        Ok(model.cells(number).filter(|_| self.laid.look.reveals(number)).collect())
    }

    fn half(&self, half: Half) -> Option<Window> {
        self.laid.model.half(half)
    }

    fn occupants(
        &self,
        context: &DrawContext<'_>,
        cells: &FxHashSet<Cell>,
    ) -> FxHashMap<Cell, Occupant> {
        if self.laid.look.style == CarpetStyle::Arrows {
            // An exercise's empty cells have no arrow, and so have room for a text.
            let hidden = (1..=self.laid.model.n()).filter(|&snake| !self.laid.look.reveals(snake));
            let empty: FxHashSet<_> = hidden
                .flat_map(|snake| self.laid.model.cells(snake))
                .filter(|cell| cells.contains(cell))
                .collect();
            return cells.difference(&empty).map(|&cell| (cell, ARROW_OCCUPANT)).collect();
        }
        self.numbers(&self.painter(context)).occupants(cells, context)
    }

    fn shows_tints(&self, context: &DrawContext<'_>) -> bool {
        has_bodies(&self.laid.look, context)
    }
}

impl Footed for CarpetPanel {
    fn fits_table(&self, context: &DrawContext<'_>, room: FooterArea, form: TableForm) -> bool {
        self.table(context, room).is_none_or(|table| table.rows(form).is_some())
    }

    fn footer(&self, context: &DrawContext<'_>, room: FooterArea, form: TableForm) -> Footer {
        self.table(context, room).map(|table| table.footer(form)).unwrap_or_default()
    }
}

impl Panel for CarpetPanel {
    fn axes(&self) -> Axes {
        self.axes
    }

    fn size_hints(&self) -> SizeHints {
        let look = &self.laid.look;
        let labels = look.labels();
        let longest = self.longest_in_view();
        let numbers_all = labels == SnakeLabels::Cells || look.is_flat();
        SizeHints {
            detailed_cell: numbers::roomy_cell(look, longest, USUAL_BOLD_DIGIT),
            numbered_cell: numbers::smallest_cell(labels, longest, USUAL_BOLD_DIGIT).0,
            separate_cells: if numbers_all { self.axes.window.cell_count() } else { 0 },
            folds: self.laid.step.is_none() && !look.split,
            has_table: true,
            ..SizeHints::USUAL
        }
    }

    fn answer(&self) -> Option<Arc<dyn Panel>> {
        self.laid.look.only.as_ref()?;
        let look = Arc::new(CarpetLook { only: None, ..(*self.laid.look).clone() });
        let laid = LaidSnakes { look, ..self.laid.clone() };
        Some(Arc::new(Self { laid, ..self.clone() }))
    }

    fn lead_in(&self, is_first: bool) -> Vec<Arc<dyn Panel>> {
        let Some(step) = self.laid.step else { return Vec::new() };
        // Of the state before a later one, the figure has no picture.
        let opens = is_first && (step == 1 || self.laid.model.state().is_none());
        let draws_track = self.laid.look.track && step == 2;
        let moments = [(opens, Moment::Opening), (draws_track, Moment::TrackDrawn)];
        moments.into_iter().filter(|moment| moment.0).map(|(_, moment)| self.at(moment)).collect()
    }

    fn act(&self) -> usize {
        self.laid.step.map_or(0, |step| self.laid.act(step))
    }

    fn finished(&self) -> Option<Arc<dyn Panel>> {
        let is_whole = (1..=self.laid.model.n()).all(|snake| self.laid.is_laid(snake));
        (self.laid.step.is_some() && is_whole).then(|| self.at(Moment::Finished))
    }

    fn legend(&self, context: &DrawContext<'_>) -> Vec<Key> {
        keys(&self.laid, &self.painter(context), context)
    }

    fn board(&self, context: &DrawContext<'_>, overlay: &Overlay) -> Vec<Item> {
        let painter = self.painter(context);
        let window = self.axes.window;
        let mut items = self.mosaics(&painter, overlay, context);
        if painter.has_lines() {
            items.extend(self.over_flat(&painter));
        }
        items.extend(ghosts::items(&ghosts::of(&self.laid), window, context.theme));
        items.extend(self.bar(context));
        if painter.bodies && self.laid.look.track {
            let signs = self.laid.track_signs();
            items.extend(signs.cuts.into_iter().flat_map(|(tail, step)| painter.cut(tail, step)));
            items.extend(signs.end.map(|cell| painter.track_end(cell)));
        }
        if window != self.axes.grid {
            items = vec![window.clip(items)];
        }
        match context.motion {
            Some(_) => items.extend(track_numbers(&self.laid, &painter, context)),
            None => items.extend(self.numbers(&painter).items(context)),
        }
        items
    }

    /// The cuts lie on the borders of cells, where an outline would hide them.
    fn badges(&self, context: &DrawContext<'_>, _: &Overlay, _: Vec<Rect>) -> Vec<Item> {
        if !self.laid.look.track || !self.shows_tints(context) {
            return Vec::new();
        }
        let painter = self.painter(context);
        let mut cuts = self.laid.track_signs().cuts;
        cuts.retain(|&(tail, step)| self.axes.window.contains(step.apply(tail)));
        cuts.into_iter().map(|(tail, step)| painter.cut(tail, step)).map(|[_, bar]| bar).collect()
    }
}
