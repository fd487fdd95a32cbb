//! Under a carpet: the brackets and the table of turn counts.

use super::laid::LaidSnakes;
use super::painter::SnakePainter;
use super::pieces::SnakeColor;
use crate::carpet::Half;
use crate::figure::geometry::CELL;
use crate::figure::panel::{Block, DrawContext, Footer, FooterArea, Note, TableForm};
use crate::figure::style::{Part, space};
use crate::figure::typeset::TextStyle;
use crate::scene::path::{polyline, rounded};
use crate::scene::{Item, Paint, Rect};
use crate::words::Label;

const DISC: f64 = 12.0;
const WIDEST_PITCH: f64 = 36.0;
/// The least room for the names of the two rows.
const STUB: f64 = 50.0;
const STUB_GAP: f64 = 8.0;
/// The middles of the two rows, and the table's height.
const ROWS: [f64; 3] = [DISC + 1.0, DISC + 28.0, 50.0];
/// The top and bottom of a bracket, the middle of its heading, and the height of it all.
const BRACKET: [f64; 4] = [10.0, 16.0, 35.0, 46.0];
const BRACKET_INSET: f64 = 5.0;

type Span = (f64, f64);

pub(super) struct TurnTable<'a> {
    pub laid: &'a LaidSnakes,
    pub context: &'a DrawContext<'a>,
    pub painter: SnakePainter,
    pub room: FooterArea,
}

impl TurnTable<'_> {
    pub fn footer(&self, form: TableForm) -> Footer {
        let mut rows = self.rows(form).unwrap_or_default();
        // An exercise has the rows of its answer, less what would give a snake away.
        let is_exercise = self.laid.look.only.is_some();
        for (snakes, _) in &mut rows {
            snakes.retain(|&snake| self.laid.look.reveals(snake));
        }
        rows.retain(|(snakes, _)| !snakes.is_empty());
        let halves = self.halves().filter(|_| matches!(form, TableForm::Halves | TableForm::None));
        let mut block =
            halves.filter(|_| !is_exercise).map(|spans| self.brackets(spans)).unwrap_or_default();
        let beside = block.height + if block.is_empty() { space::TABLE } else { BRACKET_INSET };
        for (snakes, span) in &rows {
            let top = if halves.is_some() { beside } else { block.height + space::TABLE };
            block.place(self.row(snakes, *span), 0.0, top);
        }
        let n = self.laid.model.n();
        let shortest = rows.iter().flat_map(|row| &row.0).min();
        let note = match (self.explanation(), shortest) {
            (Some(explanation), _) => Some(Note::Explanation(explanation)),
            (_, Some(_)) if n == 1 => Some(Note::OneSnake),
            (_, Some(_)) if n == 2 => Some(Note::ShortSnakes),
            (_, Some(&shortest)) => Some(if shortest <= 2 { Note::Exempt } else { Note::Rule }),
            (_, None) => (n > 2 && !is_exercise)
                .then(|| Note::Totals { n, turns: self.laid.model.turns().iter().sum() }),
        };
        Footer { block, note }
    }

    fn explanation(&self) -> Option<Label> {
        self.laid.explanation().filter(|_| self.painter.has_detail)
    }

    /// Where the odd and the even snakes of a whole classic carpet lie.
    fn halves(&self) -> Option<[Span; 2]> {
        let model = &self.laid.model;
        let FooterArea { left, cell, .. } = self.room;
        let window = self.laid.window;
        let span = |half| {
            let area = window.area(model.half(half)?);
            Some((left + area.x0 / CELL * cell, left + area.x1 / CELL * cell))
        };
        let is_whole = window == model.grid() && !self.room.folded;
        if !is_whole || model.n() < 3 {
            return None;
        }
        Some([span(Half::Odd)?, span(Half::Even)?])
    }

    /// The snakes of each row with the span that it is centred in, if they all fit.
    pub fn rows(&self, form: TableForm) -> Option<Vec<(Vec<usize>, Span)>> {
        let snakes = self.laid.in_view();
        let [odd, even] =
            [1, 0].map(|parity| Vec::from_iter(snakes.iter().copied().filter(|s| s % 2 == parity)));
        // On a sheet a row keeps to its own board, as far as its length allows.
        let board = self.laid.window.width() * self.room.cell;
        let is_parted = form == TableForm::RowForEachParity;
        let longest = if is_parted { odd.len().max(even.len()) } else { snakes.len() };
        let pitch = 2.0 * self.half_width(&snakes) + space::HAIR;
        let least = self.stub() + space::HAIR + longest as f64 * pitch;
        let across = if !self.room.crowded {
            (0.0, self.room.width)
        } else if board >= least {
            (self.room.left, self.room.left + board)
        } else {
            (0.0, least.min(self.room.width))
        };
        let mut rows = match (form, self.halves()) {
            (TableForm::None, _) => return Some(Vec::new()),
            _ if !self.context.has(Part::Table) => return None,
            (TableForm::Halves, Some([left, right])) => vec![(odd, left), (even, right)],
            (TableForm::Halves | TableForm::OneRow, _) => vec![(snakes, across)],
            (TableForm::RowForEachParity, _) => vec![(odd, across), (even, across)],
        };
        rows.retain(|(snakes, _)| !snakes.is_empty());
        let fits = |(snakes, span): &(Vec<usize>, Span)| {
            self.pitch(snakes, *span) >= 2.0 * self.half_width(snakes) + 2.0
        };
        rows.iter().all(fits).then_some(rows)
    }

    /// A bracket under each half that has no brace, with the longest headings that fit.
    fn brackets(&self, spans: [Span; 2]) -> Block {
        let context = self.context;
        let look = TextStyle::bold(context.sizes.ordinary, context.theme.ink).centred();
        let names = |form| {
            [Label::OddHeading(form), Label::EvenHeading(form)]
                .map(|name| context.words.label(name))
        };
        let has_room = |(name, (from, to)): (&str, Span)| {
            context.text.width(name, look) + STUB_GAP <= to - from
        };
        let fits = |names: &[&'static str; 2]| (*names).into_iter().zip(spans).all(has_room);
        let names = (0..3).map(names).find(fits).filter(|_| context.has(Part::Brackets));
        let FooterArea { left, braced, .. } = self.room;
        let meets = |(start, end): Span, (from, to): Span| left + start < to && from < left + end;
        let has_brace = spans.map(|half| braced.is_some_and(|braced| meets(braced.span, half)));
        let Some(names) = names.filter(|_| has_brace.contains(&false)) else {
            return Block::default();
        };
        // A bracket rises to the level of the other half's braces, unless their texts are in its way.
        let free_half = spans[usize::from(has_brace[0])];
        let taken = braced.map(|braced| braced.taken);
        let beside = taken.filter(|taken| !meets((taken.x0, taken.x1), free_half));
        let rise = beside.map_or(0.0, |taken| taken.height() + BRACKET[0] - space::HAIR);
        let [top, bottom, middle, height] = BRACKET.map(|y| y - rise);
        let mut block = Block { height: height.max(space::HAIR), ..Block::default() };
        for half in (0..2).filter(|&half| !has_brace[half]) {
            let (name, (from, to)) = (names[half], spans[half]);
            let left = from + BRACKET_INSET;
            let right = to - BRACKET_INSET;
            let bracket = polyline([(left, top), (left, bottom), (right, bottom), (right, top)]);
            block.items.push(Item::stroke(bracket, context.theme.muted_ink, 1.2));
            block.items.push(context.text.set(name, ((from + to) / 2.0, middle), look));
        }
        block
    }

    fn names(&self) -> [&'static str; 2] {
        [Label::SnakeRow, Label::TurnsRow].map(|name| self.context.words.label(name))
    }

    fn stub(&self) -> f64 {
        let width = |name| self.context.text.width(name, self.context.small_print()) + STUB_GAP;
        self.names().map(width).into_iter().fold(STUB, f64::max)
    }

    fn half_width(&self, snakes: &[usize]) -> f64 {
        let digits = snakes.last().map_or(1, |longest| longest.to_string().len()) as f64;
        DISC.max(digits * self.context.digit(true) * self.context.sizes.disc / 2.0 + 3.0)
    }

    fn pitch(&self, snakes: &[usize], (from, to): Span) -> f64 {
        let widest = WIDEST_PITCH.max(2.0 * self.half_width(snakes) + STUB_GAP);
        ((to - from - self.stub() - space::HAIR) / snakes.len() as f64).min(widest)
    }

    /// Snakes over their turn counts.
    fn row(&self, snakes: &[usize], (from, to): Span) -> Block {
        let context = self.context;
        let [upper, lower, height] = ROWS;
        let theme = context.theme;
        let sizes = context.sizes;
        let pitch = self.pitch(snakes, (from, to));
        let start = (from + to + self.stub() - pitch * snakes.len() as f64) / 2.0;
        let name = |(name, y)| {
            context.text.set(name, (start - STUB_GAP, y), context.small_print().right_aligned())
        };
        let has_stars =
            self.explanation().is_none() && context.has(Part::Note) && !context.own_note;
        let mut items: Vec<_> = self.names().into_iter().zip([upper, lower]).map(name).collect();
        for (index, &snake) in snakes.iter().enumerate() {
            let x = start + (index as f64 + 0.5) * pitch;
            let disc =
                Rect::from_center_size((x, upper), (2.0 * self.half_width(snakes), 2.0 * DISC));
            let (paint, look) = match self.laid.color(snake) {
                None | Some(SnakeColor::Track) => {
                    (Paint::fill(theme.tile), TextStyle::regular(sizes.disc, theme.muted_ink))
                }
                Some(color) => {
                    let fill = self.painter.fill(color);
                    let edge = Paint::stroke(self.painter.edge(color).unwrap_or(fill), 0.7);
                    (edge.filled(fill), TextStyle::bold(sizes.disc, self.painter.ink(color)))
                }
            };
            items.push(Item::Shape(rounded(disc, DISC), paint));
            items.push(context.text.set(&snake.to_string(), (x, upper), look.centred()));
            if !self.laid.is_laid(snake) {
                continue;
            }
            let turns = self.laid.model.turns()[snake - 1].to_string();
            let look = TextStyle::regular(sizes.ordinary, theme.ink);
            items.push(context.text.set(&turns, (x, lower), look.centred()));
            if snake <= 2 && has_stars {
                let right = x + (context.text.width(&turns, look) + 1.0).floor() / 2.0;
                items.push(context.text.set("*", (right, lower), context.small_print()));
            }
        }
        Block { width: to, height, items }
    }
}
