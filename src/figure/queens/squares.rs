//! The colours of a board's squares, and the size of their numbers.

use super::numbers::{Digits, NumberForm, SquareNumbers, typeset};
use super::position::{Position, Situation};
use crate::figure::geometry::{CELL, DevicePx, FinishedPx, Window};
use crate::figure::panel::DrawContext;
use crate::figure::style::SMALLEST_TEXT;
use crate::figure::typeset::{TextStyle, USUAL_BOLD_DIGIT};
use crate::figure::warning::Detail;
use crate::queens::Square;
use crate::scene::path::{joined, rect};
use crate::scene::{Color, Item};

const NUMBER: f64 = 33.0;
/// A number may grow to this size to stay legible, and past the first it leaves no room for a crown.
const LARGEST_NUMBER: [f64; 2] = [38.0, 80.0];
/// The widest that a number or a plinth usually is.
pub(super) const NUMBER_ROOM: f64 = 88.0;
/// The widest that a bold number is when it must stay legible.
const TIGHT_ROOM: f64 = 92.0;
/// The finished cell size at which a crown is still one, given enough pixels.
pub(super) const SMALLEST_CROWN: f64 = 9.0;
pub(super) const HEAT_LEVELS: u32 = 32;

/// Light and dark squares. Stripes down cancel stripes across, so the path grows with the side only.
pub(super) fn chequer(window: Window, light: Color, dark: Color) -> [Item; 2] {
    let stripe = |rows, columns| rect(window.area(Window::spanning(rows, columns)));
    let rows = window.top..=window.bottom();
    let columns = window.left..=window.right();
    let is_even = |line: &i64| line % 2 == 0;
    let across = rows.clone().filter(is_even).map(|row| stripe(row..=row, columns.clone()));
    let down = columns.clone().filter(is_even).map(|at| stripe(rows.clone(), at..=at));
    let stripes = joined(across.chain(down.map(|stripe| stripe.reverse_subpaths())));
    [Item::fill(rect(window.area(window)), light), Item::fill(stripes, dark)]
}

/// How far along a scale a number lies, from 0 to 1. Halves keep the widest range finite.
pub(super) fn share_of((low, high): (f64, f64), number: f64) -> f64 {
    if high > low {
        ((number / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)).clamp(0.0, 1.0)
    } else {
        0.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Squares<'a> {
    pub position: &'a Position,
    pub context: &'a DrawContext<'a>,
    /// The size of the numbers, when they are written.
    pub number_size: Option<f64>,
    digits: Digits,
    /// The characters in the longest of them.
    pub number_length: usize,
    /// The ends of the scale, when squares are shaded.
    pub shading: Option<(f64, f64)>,
}

impl<'a> Squares<'a> {
    pub fn new(position: &'a Position, context: &'a DrawContext<'a>) -> Self {
        let numbers = position.numbers();
        let detail = match numbers {
            SquareNumbers::Weights(..) => Detail::Weights,
            SquareNumbers::Diagonals(..) => Detail::Diagonals,
            SquareNumbers::Values(_) => Detail::Values,
        };
        let largest_size = |form: &NumberForm| {
            let bold = TextStyle::bold(1.0, context.theme.ink);
            let ems = context.text.width(&typeset(&form.longest), bold);
            LARGEST_NUMBER[1].min(TIGHT_ROOM / ems.max(form.length() as f64 * context.digit(true)))
        };
        let forms = numbers.forms();
        let fitting = forms.iter().find(|form| largest_size(form) >= context.smallest_text());
        let form = fitting.or(forms.last());
        let number_size =
            form.filter(|form| context.shows_text(detail, largest_size(form))).map(|form| {
                let usual =
                    NUMBER.min(NUMBER_ROOM / (form.length() as f64 * context.digit(false) + 0.2));
                usual.max(context.smallest_text())
            });
        let is_node = matches!(*position.situation, Situation::Node(_));
        let stands_in = detail != Detail::Diagonals && number_size.is_none() && !is_node;
        let range = position.shades().range().filter(|_| position.look.heat || stands_in);
        Self {
            position,
            context,
            number_size,
            digits: form.map_or(Digits::Typed, |form| form.digits),
            number_length: form.map_or(0, NumberForm::length),
            shading: range.map(|own| position.look.heat_range.unwrap_or(own)),
        }
    }

    /// The number that a square shows, if it has one.
    pub fn number(&self, square: Square) -> Option<String> {
        self.position.numbers().text(square, self.digits).map(|text| typeset(&text))
    }

    /// The shaded squares in view that have no value, and so no place on the scale.
    pub fn gaps(&self) -> Vec<Square> {
        let position = self.position;
        if self.shading.is_none() || position.look.values.is_none() {
            return Vec::new();
        }
        let is_gap = |&at: &Square| {
            position.shades().get(at).is_none()
                && !position.board().is_blocked(at)
                && !position.queens().contains(&at)
        };
        position.squares_in_view().filter(is_gap).collect()
    }

    /// The finished cell sizes at which numbers of this many characters leave room for crowns,
    /// and below which they would be too small even if they filled a square.
    pub fn cells_for(length: usize) -> [f64; 2] {
        let fitting = TIGHT_ROOM / (length as f64 * USUAL_BOLD_DIGIT);
        LARGEST_NUMBER.map(|largest| SMALLEST_TEXT.0 * CELL / largest.min(fitting))
    }

    pub fn has_crowns(&self) -> bool {
        if self.number_size.is_none() && self.number_length > 0 {
            self.context.foresee_crowns(LARGEST_NUMBER[0]);
        }
        match self.number_size {
            Some(_) => self.context.shows_text(Detail::Crowns, LARGEST_NUMBER[0]),
            None => {
                let cell = SMALLEST_CROWN.max(self.context.scale.finished(DevicePx(12.0)));
                self.context.shows(Detail::Crowns, FinishedPx(cell))
            }
        }
    }

    /// Without pieces, nobody misses their crowns.
    pub fn has_crowns_for(&self, pieces: &[Square]) -> bool {
        !pieces.is_empty() && self.has_crowns()
    }

    pub fn heat(&self, level: u32) -> Color {
        let theme = self.context.theme;
        theme.heat_low.mix(theme.heat_high, f64::from(level) / f64::from(HEAT_LEVELS - 1))
    }

    pub fn plain(&self, (row, column): Square) -> Color {
        let theme = self.context.theme;
        // Tiny squares would only shimmer.
        if (row + column) % 2 == 0 || self.context.finished_cell() < 4.0 {
            theme.light_square
        } else {
            theme.dark_square
        }
    }

    /// Among greys, hatching tells an attacked square.
    pub fn threatened(&self, color: Color) -> Color {
        if self.hatches() { color } else { color.mix(self.context.theme.fault, 0.22) }
    }

    pub fn hatches(&self) -> bool {
        self.context.theme.is_grey() && self.context.finished_cell() >= 8.0
    }

    /// Hatching would hide the lines of attack that run along it, so under those it is dots.
    pub fn stipples(&self) -> bool {
        self.position.look.attacks || self.position.look.rejected
    }

    /// The colour of a square without a queen or a mark.
    pub fn ground(&self, square: Square, threatened: bool) -> Color {
        let board = self.position.board();
        let color = match (self.shading, self.position.shades().get(square)) {
            _ if board.is_blocked(square) => return self.context.theme.blocked,
            (Some(range), Some(number)) => {
                self.heat((share_of(range, number) * f64::from(HEAT_LEVELS - 1)).round() as u32)
            }
            (Some(_), None) => self.context.theme.page,
            _ => self.plain(square),
        };
        if threatened && self.tints_threats() { self.threatened(color) } else { color }
    }

    /// A tint would falsify the shading, and under a whole placement it would cover the board.
    pub fn tints_threats(&self) -> bool {
        let position = self.position;
        let attackers = position.standing().len() + position.board().fixed().len();
        self.shading.is_none()
            && position.shows_threats()
            && attackers > 0
            && position.standing().len() < position.board().size()
    }

    /// Every grey is on the scale of a heat map, so there queens are white on black.
    pub fn inverts_queens(&self) -> bool {
        self.context.theme.is_grey() && self.shading.is_some()
    }

    /// The same colours as [`Self::queen_colors`] gives, for a queen that is rejected.
    pub fn rejected_colors(&self) -> [Color; 3] {
        let theme = self.context.theme;
        [theme.page, theme.fault, theme.page]
    }

    /// The colours of a queen's square, of the piece, and of the number on it.
    pub fn queen_colors(&self, recedes: bool) -> [Color; 3] {
        let theme = self.context.theme;
        let pale = theme.queen_square.mix(theme.light_square, 0.62);
        if self.inverts_queens() {
            [theme.queen, theme.page, theme.queen]
        } else if recedes {
            [pale, theme.legible(theme.queen, pale), theme.queen_weight]
        } else {
            [theme.queen_square, theme.queen, theme.queen_weight]
        }
    }
}
