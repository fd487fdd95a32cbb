//! Below a board or beside it: the sum written out, or the queens' squares.

use super::position::{Position, Situation};
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::{Part, leading, space};
use crate::figure::typeset::TextStyle;
use crate::scene::path::rounded;
use crate::scene::{Item, Rect};
use crate::words::{Label, signed};

/// The squares of a whole placement without weights are listed for up to this many queens.
const MOST_NAMED: usize = 40;
/// The height of the plate behind a total, in sizes of the sum's type.
const PLATE_HEIGHT: f64 = 1.9;

/// Whether the queens are added up, or else named, at all.
fn is_shown(position: &Position, context: &DrawContext<'_>) -> bool {
    let count = position.queens().len();
    // A lone queen is named by the title, and its weight is on its plinth.
    let is_sum = count > 1 || position.situation.state().is_some() || position.size() == 1;
    context.has(Part::Sum) && count > 0 && !position.is_discarded() && is_sum
}

pub(super) fn draw(position: &Position, context: &DrawContext<'_>, width: f64) -> Block {
    let queens = position.queens();
    let mut block = Block::default();
    if !is_shown(position, context) {
        return block;
    }
    if let Some(total) = position.score() {
        // In the largest type that keeps it on one line, or else wrapped.
        let [sizes @ .., wrapped] = context.sizes.sum;
        let in_lines = |size| Sum::new(position, context, total, size).in_lines(width);
        let one_line = sizes.into_iter().map(in_lines).find(|(_, wraps)| !wraps);
        block.stack(space::TABLE, one_line.unwrap_or_else(|| in_lines(wrapped)).0);
    } else if (position.size()..=MOST_NAMED).contains(&queens.len())
        && !matches!(*position.situation, Situation::Step { .. })
    {
        let names = position.names(queens).join("  ");
        let look = TextStyle::regular(context.sizes.subtitle, context.theme.ink);
        block.stack(space::LINE, context.paragraph(&names, look, width));
    }
    block
}

/// The sum as a column that starts at the top of the board. It is empty if there is no sum.
pub(super) fn column(position: &Position, context: &DrawContext<'_>) -> Block {
    let total = position.score().filter(|_| is_shown(position, context));
    let sum = total.map(|total| Sum::new(position, context, total, context.sizes.ordinary));
    sum.map(|sum| sum.in_a_column(position.axes.window.rows)).unwrap_or_default()
}

/// A term of the sum, with the sign before it and the name of its square.
struct Term {
    sign: &'static str,
    value: String,
    name: String,
}

/// A sum in one size of type.
struct Sum<'a> {
    context: &'a DrawContext<'a>,
    size: f64,
    terms: Vec<Term>,
    total: String,
    /// What stands under a total that is not proven best, and otherwise nothing.
    doubt: String,
}

impl<'a> Sum<'a> {
    fn new(position: &Position, context: &'a DrawContext<'a>, total: i64, size: f64) -> Self {
        let term = |(index, &queen)| {
            let weight = position.board().weight(queen).unwrap_or(0);
            let (sign, value) = match index {
                0 => ("", signed(weight)),
                _ => (if weight < 0 { "−" } else { "+" }, weight.abs().to_string()),
            };
            Term { sign, value, name: position.name(queen) }
        };
        let terms = position.queens().iter().enumerate().map(term).collect();
        let doubt = context.words.label_if(position.situation.is_unproven(), Label::Unproven);
        Self { context, size, terms, total: signed(total), doubt }
    }

    fn value_look(&self) -> TextStyle {
        TextStyle::bold(self.size, self.context.theme.ink)
    }

    fn total_look(&self) -> TextStyle {
        let theme = self.context.theme;
        TextStyle::bold(self.size * 1.2, theme.legible(theme.queen_weight, theme.queen)).centred()
    }

    fn sign(&self, sign: &str, middle: (f64, f64)) -> Item {
        let context = self.context;
        let size = (self.size * 0.8).max(context.sizes.small.min(self.size));
        context.text.set(sign, middle, TextStyle::regular(size, context.theme.muted_ink).centred())
    }

    fn plate_width(&self) -> f64 {
        let text = self.context.text;
        let total = text.width(&self.total, self.total_look()) + self.size * 1.2;
        total.max(text.width(&self.doubt, self.doubt_look()))
    }

    fn doubt_look(&self) -> TextStyle {
        let context = self.context;
        TextStyle::bold(context.sizes.small, context.theme.ink).centred()
    }

    /// How far the plate and its doubt reach below the plate's middle.
    fn plate_depth(&self) -> f64 {
        let doubt = if self.doubt.is_empty() { 0.0 } else { leading(self.doubt_look().size) };
        self.size * PLATE_HEIGHT / 2.0 + doubt
    }

    /// The total on its plate.
    fn plate(&self, middle: (f64, f64)) -> Vec<Item> {
        let context = self.context;
        let size = (self.plate_width(), self.size * PLATE_HEIGHT);
        let plate = Rect::from_center_size(middle, size);
        let total = context.text.set(&self.total, middle, self.total_look());
        let mut items = vec![Item::fill(rounded(plate, 6.0), context.theme.queen), total];
        if !self.doubt.is_empty() {
            let under = (middle.0, (plate.y1 + middle.1 + self.plate_depth()) / 2.0);
            items.push(context.text.set(&self.doubt, under, self.doubt_look()));
        }
        items
    }

    /// With each name under its value, and whether it wraps.
    fn in_lines(&self, width: f64) -> (Block, bool) {
        let text = self.context.text;
        let size = self.size;
        let value_look = self.value_look().centred();
        let name_look = self.context.small_print().centred();
        let width_of = |term: &Term| {
            text.width(&term.value, value_look).max(text.width(&term.name, name_look))
        };
        let widths: Vec<_> = self.terms.iter().map(width_of).collect();
        let plate_width = self.plate_width();

        // Signs take what room there is, within limits; a sum that is still too long wraps.
        let spare = (width - widths.iter().sum::<f64>() - plate_width) / widths.len() as f64;
        let gap = if spare < size { size * 1.3 } else { spare.min(size * 1.7) };
        let lead = |term: &Term| if term.sign.is_empty() { 0.0 } else { gap };
        let mut lengths: Vec<_> =
            self.terms.iter().zip(&widths).map(|(term, width)| lead(term) + width).collect();
        // The last term goes down with the total, which never stands alone.
        lengths[widths.len() - 1] += gap + plate_width;
        let breaks = balanced_breaks(&lengths, width + 0.5);

        let mut block = Block { width, ..Block::default() };
        let mut x = 0.0;
        let mut y = size * 0.95;
        for (index, (term, term_width)) in self.terms.iter().zip(widths).enumerate() {
            if breaks.binary_search(&index).is_ok() {
                x = 0.0;
                y += size + 35.0;
            }
            let middle = x + lead(term) + term_width / 2.0;
            block.items.push(self.sign(term.sign, (x + lead(term) / 2.0, y)));
            block.items.push(text.set(&term.name, (middle, y + size / 2.0 + 14.0), name_look));
            block.items.push(text.set(&term.value, (middle, y), value_look));
            x += lead(term) + term_width;
            block.width = block.width.max(x - 0.5);
        }
        block.items.push(self.sign("=", (x + gap / 2.0, y)));
        block.items.extend(self.plate((x + gap + plate_width / 2.0, y)));
        block.width = block.width.max(x + gap + plate_width - 0.5);
        block.height = y + (size / 2.0 + 21.0).max(self.plate_depth());
        (block, !breaks.is_empty())
    }

    /// A term to a line, which is level with its queen on a whole board, and the total below.
    fn in_a_column(&self, rows: usize) -> Block {
        let context = self.context;
        let text = context.text;
        let value_look = self.value_look().right_aligned();
        let name_look = context.small_print();
        let widest =
            |width: &dyn Fn(&Term) -> f64| self.terms.iter().map(width).fold(0.0, f64::max);
        let sign_width = self.size * 1.2;
        let values_end = sign_width + widest(&|term| text.width(&term.value, value_look));
        let names_start = values_end + space::TIGHT;
        let names_end = names_start + widest(&|term| text.width(&term.name, name_look));

        let cell = context.scale.on_page(context.scale.cell);
        let board = cell * rows as f64;
        let count = self.terms.len() as f64;
        let pitch = cell.min(board / count).max(leading(self.size));
        let mut items = Vec::new();
        for (index, term) in self.terms.iter().enumerate() {
            let y = (index as f64 + 0.5) * pitch;
            items.push(self.sign(term.sign, (sign_width * 0.4, y)));
            items.push(text.set(&term.value, (values_end, y), value_look));
            items.push(text.set(&term.name, (names_start, y), name_look));
        }

        let y = count * pitch + self.size * PLATE_HEIGHT / 2.0;
        let height = y + self.plate_depth();
        items.push(self.sign("=", (sign_width * 0.4, y)));
        items.extend(self.plate((sign_width + self.plate_width() / 2.0, y)));
        Block { width: names_end.max(sign_width + self.plate_width()), height, items }
    }
}

/// The indices at which new lines start: as few as `room` allows, and as alike in length as can be.
fn balanced_breaks(lengths: &[f64], room: f64) -> Vec<usize> {
    let filling = |room: f64| {
        let mut breaks = Vec::new();
        let mut filled = 0.0;
        for (index, length) in lengths.iter().enumerate() {
            if index > 0 && filled + length > room {
                breaks.push(index);
                filled = 0.0;
            }
            filled += length;
        }
        breaks
    };
    let fewest = filling(room).len();

    // The least room that takes no more lines evens them out.
    let mut enough = room.min(lengths.iter().sum::<f64>() + 1.0);
    let mut too_little = 0.0;
    while fewest > 0 && enough - too_little > 0.5 {
        let middle = (too_little + enough) / 2.0;
        if filling(middle).len() == fewest { enough = middle } else { too_little = middle }
    }
    filling(enough)
}

#[cfg(test)]
mod tests {
    use super::balanced_breaks;

    #[test]
    fn a_wrapped_sum_has_even_lines_and_no_more_than_it_needs() {
        let lengths = [20.0, 40.0, 40.0, 40.0, 40.0, 40.0, 40.0, 100.0];
        assert!(balanced_breaks(&lengths, 360.0).is_empty());
        assert_eq!(balanced_breaks(&lengths, 350.0), [5]);
        assert_eq!(balanced_breaks(&[40.0; 9], 170.0), [3, 6]);
        assert_eq!(balanced_breaks(&[40.0; 3], 10.0), [1, 2]);
    }
}
