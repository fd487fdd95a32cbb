//! The snakes' numbers: which of them fit, and where they stand.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::look::SnakeLabels;
use super::painter::{SnakeColor, SnakePainter, SnakePiece, corner};
use crate::carpet::{Cell, Step};
use crate::figure::geometry::{CELL, FinishedPx};
use crate::figure::panel::{DrawContext, Occupant};
use crate::figure::style::SMALLEST_TEXT;
use crate::figure::typeset::{TextStyle, USUAL_BOLD_DIGIT};
use crate::figure::warning::Detail;
use crate::scene::path::{circle, polygon, rounded};
use crate::scene::{Item, Paint, Point, Rect};

const SMALLEST_NUMBERED_CELL: f64 = 20.0;
/// Half the width and height of a tag.
const TAG: (f64, f64) = (43.0, 25.0);

/// What a number stands on.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Head,
    Body,
    Marker,
    /// A disc on a stretch of the track.
    Track,
    /// A plate for a snake whose head is out of view. On a turn it stands in for the marker.
    Tag {
        turn: bool,
    },
}

impl Ground {
    /// The size of a number of this many digits, each `digit` ems wide.
    fn size(self, digits: usize, digit: f64) -> f64 {
        let (size, room): (f64, f64) = match self {
            Self::Head if digits == 1 => (48.0, 72.0),
            Self::Head | Self::Tag { .. } => (42.0, 72.0),
            Self::Body | Self::Track => (32.0, 50.0),
            Self::Marker => (32.0, 37.0),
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

/// The finished cell size at which snakes up to this one keep their numbers.
pub(super) fn smallest_cell(labels: SnakeLabels, longest: usize, digit: f64) -> FinishedPx {
    let ground = if labels == SnakeLabels::Cells { Ground::Marker } else { Ground::Head };
    let size = ground.size(longest.to_string().len(), digit);
    FinishedPx(SMALLEST_NUMBERED_CELL.max(SMALLEST_TEXT.0 * CELL / size))
}

/// The labels that the cells are large enough for.
pub(super) fn legible(
    wanted: SnakeLabels,
    longest: usize,
    context: &DrawContext<'_>,
) -> SnakeLabels {
    let fits = |labels| {
        context.shows(Detail::SnakeNumbers, smallest_cell(labels, longest, context.digit(true)))
    };
    match wanted {
        SnakeLabels::Cells if fits(SnakeLabels::Cells) => SnakeLabels::Cells,
        SnakeLabels::Cells | SnakeLabels::Heads if fits(SnakeLabels::Heads) => SnakeLabels::Heads,
        _ => SnakeLabels::None,
    }
}

pub(super) struct Numbers<'a> {
    painter: &'a SnakePainter,
    labels: SnakeLabels,
    /// Snakes whose heads are out of view get tags. A bare crop has none, to be a part of the whole.
    cropped: bool,
    placed: Vec<Number>,
    /// The best place so far for a tag on each snake, and `None` once its head has the number.
    tags: BTreeMap<usize, Option<Number>>,
}

impl<'a> Numbers<'a> {
    pub fn new(painter: &'a SnakePainter, labels: SnakeLabels, cropped: bool) -> Self {
        Self { painter, labels, cropped, placed: Vec::new(), tags: BTreeMap::new() }
    }

    /// Numbers a piece in those cells of the window where it `shows`.
    pub fn add(&mut self, piece: &SnakePiece<'_>, mut shows: impl FnMut(Cell) -> bool) {
        let count = match self.labels {
            _ if piece.color == SnakeColor::Track => 0,
            SnakeLabels::None => 0,
            SnakeLabels::Heads if !self.cropped => usize::from(piece.headed),
            SnakeLabels::Heads | SnakeLabels::Cells => usize::MAX,
        };
        for (index, (cell, back, on)) in piece.links().enumerate().take(count) {
            if self.painter.window.contains(cell) && shows(cell) {
                self.offer(piece, cell, index == 0 && piece.headed, corner(back, on));
            }
        }
    }

    /// Numbers the stretch of the track that a snake will be cut from, in one of its cells.
    pub fn add_stretch(&mut self, snake: usize, cell: Cell, context: &DrawContext<'_>) {
        let size = Ground::Track.size(snake.to_string().len(), context.digit(true));
        if self.labels != SnakeLabels::None && context.shows_text(Detail::SnakeNumbers, size) {
            let at = self.painter.window.centre(cell).into();
            self.placed.push(Number {
                snake,
                color: SnakeColor::Track,
                cell,
                at,
                ground: Ground::Track,
            });
        }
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
        if is_head {
            self.placed.push(number(Ground::Head));
            self.tags.insert(piece.number, None);
        } else if self.labels == SnakeLabels::Cells {
            self.placed.push(match arms.filter(|_| self.painter.has_markers()) {
                Some(arms) => {
                    Number { at: self.painter.bend_at(cell, arms), ..number(Ground::Marker) }
                }
                None => number(Ground::Body),
            });
        } else {
            let turn = arms.is_some() && self.painter.has_markers();
            let known = self.tags.entry(piece.number).or_insert(Some(number(Ground::Tag { turn })));
            if !turn && known.is_some_and(|tag| tag.ground == Ground::Tag { turn: true }) {
                *known = Some(number(Ground::Tag { turn }));
            }
        }
    }

    fn all(&self) -> impl Iterator<Item = &Number> {
        self.placed.iter().chain(self.tags.values().flatten())
    }

    pub fn occupants(&self, cells: &HashSet<Cell>) -> HashMap<Cell, Occupant> {
        // An arrow may run over a head's rim, or neighbouring heads would leave it no room.
        let piece = |number: &Number| {
            let digits = number.snake.to_string().len();
            let width =
                number.ground.size(digits, USUAL_BOLD_DIGIT) * digits as f64 * USUAL_BOLD_DIGIT;
            let off_centre = if number.ground == Ground::Marker { 11.0 } else { 0.0 };
            Occupant::Piece { reach: (width / 2.0).max(18.0) + 8.0 + off_centre, free_corner: None }
        };
        self.all()
            .filter(|number| cells.contains(&number.cell))
            .map(|number| (number.cell, piece(number)))
            .collect()
    }

    pub fn items(&self, context: &DrawContext<'_>) -> Vec<Item> {
        let theme = context.theme;
        let painter = self.painter;
        let digit = context.digit(true);
        let mut items = Vec::new();
        for &Number { snake, color, at, ground, .. } in self.all() {
            let text = snake.to_string();
            let (wide, high) = TAG;
            let line = context.line(2.6);
            match ground {
                Ground::Tag { turn: true } => {
                    let points = [
                        (-48.0, 0.0),
                        (-33.0, -high),
                        (33.0, -high),
                        (48.0, 0.0),
                        (33.0, high),
                        (-33.0, high),
                    ];
                    let plate = polygon(points.map(|(x, y)| (at.x + x, at.y + y)));
                    items.push(Item::Shape(
                        plate,
                        Paint::stroke(theme.turn_edge, line).filled(theme.turn),
                    ));
                }
                Ground::Tag { turn: false } => {
                    let plate = rounded(Rect::from_center_size(at, (2.0 * wide, 2.0 * high)), 9.0);
                    let edge = painter.edge(color).unwrap_or(theme.page);
                    items.push(Item::Shape(
                        plate,
                        Paint::stroke(edge, line).filled(painter.fill(color)),
                    ));
                }
                Ground::Track => {
                    let pen = Paint::stroke(painter.fill(color), context.line(5.0));
                    items.push(Item::Shape(circle(at, 29.0), pen.filled(theme.page)));
                }
                Ground::Head | Ground::Body | Ground::Marker => {}
            }
            let ink = match ground {
                Ground::Marker | Ground::Tag { turn: true } => theme.text_on(theme.turn),
                Ground::Track => theme.ink,
                _ => painter.ink(color),
            };
            let look = TextStyle::bold(ground.size(text.len(), digit), ink).centred();
            items.push(context.text.set(&text, at.into(), look));
        }
        items
    }
}
