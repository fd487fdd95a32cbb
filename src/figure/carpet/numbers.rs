//! The snakes' numbers: which of them fit, and where they stand.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::look::{CarpetLook, CarpetStyle, SnakeLabels};
use super::painter::SnakePainter;
use super::pieces::{SnakeColor, SnakePiece, corner};
use crate::carpet::{Cell, Step};
use crate::figure::geometry::{CELL, FinishedPx};
use crate::figure::panel::{Axes, DrawContext, Occupant};
use crate::figure::style::SMALLEST_TEXT;
use crate::figure::typeset::{TextStyle, USUAL_BOLD_DIGIT};
use crate::figure::warning::Detail;
use crate::scene::path::{circle, polygon, rounded};
use crate::scene::{Item, Paint, Point, Rect};

/// No smaller cell leaves a snake's numbers their usual proportions, in finished pixels.
const SMALLEST_ROOMY_CELL: f64 = 20.0;
/// The largest that a number grows to stay legible, and the widest: on a head, and in every cell.
const LARGEST_ON_HEAD: (f64, f64) = (84.0, 88.0);
const LARGEST_ON_BODY: (f64, f64) = (64.0, 82.0);
/// How far from its middle a number may reach on a round head, and across a usual body.
const HEAD_ROOM: f64 = 39.0;
const BODY_ROOM: f64 = 27.0;
/// The height of a digit in ems.
const DIGIT_HEIGHT: f64 = 0.73;
/// Half the width and height of a tag.
const TAG: (f64, f64) = (43.0, 25.0);
const TAG_EDGE: f64 = 2.6;

/// What a number stands on.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Head,
    Body,
    /// A flat cell.
    Cell,
    /// A disc on a stretch of the track.
    Track,
    /// A plate for a snake whose head is out of view. On a turn it stands in for the marker.
    Tag {
        turn: bool,
    },
}

impl Ground {
    /// The usual size of a number of this many digits, each `digit` ems wide.
    fn size(self, digits: usize, digit: f64) -> f64 {
        let (size, room): (f64, f64) = match self {
            Self::Head if digits == 1 => (48.0, 72.0),
            Self::Head | Self::Tag { .. } => (42.0, 72.0),
            Self::Body | Self::Track => (32.0, 50.0),
            Self::Cell => (42.0, 76.0),
        };
        size.min(room / (digits as f64 * digit))
    }
}

#[derive(Clone, Copy)]
struct Number {
    snake: usize,
    color: SnakeColor,
    cell: Cell,
    at: Point,
    ground: Ground,
}

impl Number {
    /// It grows past its usual size where that would be too small to read.
    fn size(&self, digit: f64, context: &DrawContext<'_>) -> f64 {
        self.ground.size(self.snake.to_string().len(), digit).max(context.smallest_text())
    }
}

/// The finished cell size at which the numbers of snakes up to this one have their usual size.
pub(super) fn roomy_cell(look: &CarpetLook, longest: usize, digit: f64) -> f64 {
    let ground = match (look.style, look.labels()) {
        (CarpetStyle::Arrows, _) => return SMALLEST_ROOMY_CELL,
        (CarpetStyle::Cells, _) => Ground::Cell,
        (_, SnakeLabels::Cells) => Ground::Body,
        _ => Ground::Head,
    };
    let size = ground.size(longest.to_string().len(), digit);
    SMALLEST_ROOMY_CELL.max(SMALLEST_TEXT.0 * CELL / size)
}

/// The finished cell size below which those numbers would be too small, even if they filled it.
pub(super) fn smallest_cell(labels: SnakeLabels, longest: usize, digit: f64) -> FinishedPx {
    let (size, room) = if labels == SnakeLabels::Cells { LARGEST_ON_BODY } else { LARGEST_ON_HEAD };
    let ems = longest.to_string().len() as f64 * digit;
    FinishedPx(SMALLEST_TEXT.0 * CELL / size.min(room / ems))
}

/// A painter with the labels that the cells are large enough for, and snakes that can hold them.
pub(super) fn painter_with_room(
    look: &CarpetLook,
    longest: usize,
    axes: Axes,
    bare: bool,
    context: &DrawContext<'_>,
) -> SnakePainter {
    let digit = context.digit(true);
    let fits = |labels| context.shows(Detail::SnakeNumbers, smallest_cell(labels, longest, digit));
    let labels = match look.labels() {
        SnakeLabels::Cells if fits(SnakeLabels::Cells) => SnakeLabels::Cells,
        SnakeLabels::Cells | SnakeLabels::Heads if fits(SnakeLabels::Heads) => SnakeLabels::Heads,
        _ => SnakeLabels::None,
    };
    let half_width = context.smallest_text() * longest.to_string().len() as f64 * digit / 2.0;
    let half_height = context.smallest_text() * DIGIT_HEIGHT / 2.0;
    let mut painter = SnakePainter::new(context, axes.window, look, labels);
    // A bare crop has no tags, to be a part of the whole.
    painter.has_tags = axes.window.within(axes.grid) != axes.grid && !bare;
    painter.swollen = match labels {
        SnakeLabels::Heads => half_width.hypot(half_height) > HEAD_ROOM,
        SnakeLabels::Cells => half_width.max(half_height) > BODY_ROOM,
        SnakeLabels::None => false,
    };
    painter
}

pub(super) struct Numbers<'a> {
    painter: &'a SnakePainter,
    placed: Vec<Number>,
    /// The best place so far for a tag on each snake, and `None` once its head has the number.
    tags: IndexMap<usize, Option<Number>>,
}

impl<'a> Numbers<'a> {
    pub fn new(painter: &'a SnakePainter) -> Self {
        Self { painter, placed: Vec::new(), tags: IndexMap::new() }
    }

    /// Numbers a piece in those cells of the window where it `shows`.
    pub fn add(&mut self, piece: &SnakePiece<'_>, mut shows: impl FnMut(Cell) -> bool) {
        let count = match self.painter.labels {
            _ if piece.color == SnakeColor::Track => 0,
            SnakeLabels::None => 0,
            SnakeLabels::Heads if !self.painter.has_tags => usize::from(piece.headed),
            SnakeLabels::Heads | SnakeLabels::Cells => usize::MAX,
        };
        for (index, (cell, back, on)) in piece.links().enumerate().take(count) {
            if self.painter.window.contains(cell) && shows(cell) {
                self.offer(piece, cell, index == 0 && piece.headed, corner(back, on));
            }
        }
    }

    /// Numbers the stretch of the track that a snake will be cut from, in one of its cells.
    pub fn add_stretch(&mut self, snake: usize, cell: Cell) {
        let at = self.painter.window.centre(cell).into();
        let color = SnakeColor::Track;
        self.placed.push(Number { snake, color, cell, at, ground: Ground::Track });
    }

    fn offer(
        &mut self,
        piece: &SnakePiece<'_>,
        cell: Cell,
        is_head: bool,
        arms: Option<[Step; 2]>,
    ) {
        let at = self.painter.window.centre(cell).into();
        let number = |ground| Number { snake: piece.number, color: piece.color, cell, at, ground };
        if self.painter.style != CarpetStyle::Snakes {
            // Without a tag's plate, a number can stand in the first cell that shows.
            let is_first = self.tags.insert(piece.number, None).is_none();
            if is_first || self.painter.labels == SnakeLabels::Cells {
                self.placed.push(number(Ground::Cell));
            }
        } else if is_head {
            self.placed.push(number(Ground::Head));
            self.tags.insert(piece.number, None);
        } else if self.painter.labels == SnakeLabels::Cells {
            let body = number(Ground::Body);
            let at = arms.map_or(body.at, |arms| self.painter.bend_at(cell, arms));
            self.placed.push(Number { at, ..body });
        } else {
            let turn = arms.is_some() && self.painter.has_markers;
            let known = self.tags.entry(piece.number).or_insert(Some(number(Ground::Tag { turn })));
            if !turn && known.is_some_and(|tag| tag.ground == Ground::Tag { turn: true }) {
                *known = Some(number(Ground::Tag { turn }));
            }
        }
    }

    fn all(&self) -> impl Iterator<Item = &Number> {
        self.placed.iter().chain(self.tags.values().flatten())
    }

    pub fn occupants(
        &self,
        cells: &FxHashSet<Cell>,
        context: &DrawContext<'_>,
    ) -> FxHashMap<Cell, Occupant> {
        // An arrow may run over a head's rim, or neighbouring heads would leave it no room.
        let piece = |number: &Number| {
            let digits = number.snake.to_string().len();
            let width = number.size(USUAL_BOLD_DIGIT, context) * digits as f64 * USUAL_BOLD_DIGIT;
            let off_centre = (number.at.x - self.painter.window.centre(number.cell).0).abs();
            Occupant::Piece { reach: (width / 2.0).max(18.0) + 8.0 + off_centre, free_corner: None }
        };
        let numbers = self.all().filter(|number| cells.contains(&number.cell));
        numbers.map(|number| (number.cell, piece(number))).collect()
    }

    pub fn items(&self, context: &DrawContext<'_>) -> Vec<Item> {
        let theme = context.theme;
        let painter = self.painter;
        let digit = context.digit(true);
        let mut items = Vec::new();
        for number in self.all() {
            let Number { snake, color, at, ground, .. } = *number;
            let text = snake.to_string();
            let size = number.size(digit, context);
            // Half the width and height of a plate that holds the number.
            let wide = size * text.len() as f64 * digit / 2.0 + 4.0;
            let high = size * DIGIT_HEIGHT / 2.0 + 9.0;
            let plate = |wide: f64, high: f64, radius| {
                rounded(Rect::from_center_size(at, (2.0 * wide, 2.0 * high)), radius)
            };
            let ink = match ground {
                Ground::Tag { turn: true } => {
                    let x = (wide - 7.0).max(33.0);
                    let y = TAG.1.max(high);
                    let corners = [(-48.0, 0.0), (-x, -y), (x, -y), (48.0, 0.0), (x, y), (-x, y)];
                    let plate = polygon(corners.map(|(x, y)| (at.x + x, at.y + y)));
                    let pen = Paint::stroke(theme.turn_edge, context.line(TAG_EDGE));
                    items.push(Item::Shape(plate, pen.filled(theme.turn)));
                    theme.text_on(theme.turn)
                }
                Ground::Tag { turn: false } => {
                    let plate = plate(TAG.0.max(wide), TAG.1.max(high), 9.0);
                    items.push(Item::Shape(plate, painter.plate(color, TAG_EDGE)));
                    painter.ink(color)
                }
                Ground::Track => {
                    let pen = Paint::stroke(painter.fill(color), context.line(5.0));
                    let side = wide.max(high);
                    let plate =
                        if side <= 29.0 { circle(at, 29.0) } else { plate(side, high, 18.0) };
                    items.push(Item::Shape(plate, pen.filled(theme.page)));
                    theme.ink
                }
                Ground::Head | Ground::Body | Ground::Cell => painter.ink(color),
            };
            items.push(context.text.set(&text, at.into(), TextStyle::bold(size, ink).centred()));
        }
        items
    }
}
