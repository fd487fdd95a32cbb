//! The key to a figure's signs.

use super::block::Block;
use super::context::DrawContext;
use super::patterns::{cross, diamond, hatching, queen_pieces, stipple};
use crate::figure::style::space;
use crate::figure::typeset::TextStyle;
use crate::scene::path::{circle, joined, polygon, polyline, rect, rounded, square};
use crate::scene::{Color, Item, Paint, Point, Rect, Transform};
use crate::words::{Label, Words};

const HEIGHT: f64 = 20.0;
const SAMPLE_GAP: f64 = 7.0;

/// A sign at the size of a line of text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sample {
    /// A head with the letter k, and a stretch of body.
    Snake {
        fill: Color,
        edge: Option<Color>,
    },
    /// A flat cell with the letter k.
    Cell(Color),
    Arrow,
    Arrowhead,
    Dots([Color; 4]),
    TurnMarker,
    Swatch(Paint),
    /// A square with lines of this slant.
    Hatched {
        fill: Color,
        lines: Color,
        slant: usize,
    },
    Stippled {
        fill: Color,
        dots: Color,
    },
    /// A circle of this radius.
    Disc(Paint, f64),
    Cross,
    Line(Color),
    /// A line across the track.
    Cut,
    Square(Color),
    Domino,
    /// A character that stands in the picture.
    Sign(&'static str, Color),
    Queen {
        piece: Color,
        ground: Paint,
    },
}

#[derive(Clone, PartialEq)]
pub(crate) struct Key {
    pub sample: Sample,
    pub meaning: String,
}

impl Key {
    pub fn new(sample: Sample, meaning: &str) -> Self {
        Self { sample, meaning: meaning.to_owned() }
    }

    /// The keys of those signs that are shown.
    pub fn of_shown(signs: &[(bool, Sample, Label)], words: &dyn Words) -> Vec<Self> {
        let shown = signs.iter().filter(|sign| sign.0);
        shown.map(|&(_, sample, label)| Self::new(sample, words.label(label))).collect()
    }

    /// The sample and then its meaning, which wraps if it must.
    pub fn block(&self, context: &DrawContext<'_>, width: f64) -> Block {
        let (sample, sample_width) = self.sample.draw(context);
        let look = TextStyle::regular(context.sizes.ordinary, context.theme.muted_ink);
        let left = sample_width + SAMPLE_GAP;
        let words = context.paragraph(&self.meaning, look, (width - left).max(3.0 * look.size));
        let sample = Item::group(Transform::shift(0.0, HEIGHT / 2.0), sample);
        let mut block = Block { width: left, height: HEIGHT, items: vec![sample] };
        block.place(words, left, 0.5);
        block
    }

    /// Entries side by side, in as many lines as they need.
    pub fn flow(keys: &[Key], context: &DrawContext<'_>, width: f64) -> Block {
        let entries: Vec<_> = keys.iter().map(|key| key.block(context, width)).collect();
        let widths: Vec<_> = entries.iter().map(|entry| entry.width).collect();
        let mut entries = entries.into_iter();
        let mut legend = Block::default();
        for count in line_counts(&widths, width) {
            let y = legend.height + legend.gap(space::HAIR);
            let mut x = 0.0;
            for entry in entries.by_ref().take(count) {
                let next = x + entry.width + space::ENTRY;
                legend.place(entry, x, y);
                x = next;
            }
        }
        legend
    }
}

/// How many entries of these widths each line of a legend gets.
fn line_counts(widths: &[f64], room: f64) -> Vec<usize> {
    let length =
        |line: &[f64]| line.iter().map(|width| width + space::ENTRY).sum::<f64>() - space::ENTRY;
    let mut counts: Vec<usize> = Vec::new();
    for end in 1..=widths.len() {
        match counts.last_mut() {
            Some(count) if length(&widths[end - 1 - *count..end]) <= room => *count += 1,
            _ => counts.push(1),
        }
    }
    // An entry that is left alone on the last line looks forgotten, so others join it.
    if let [.., before, last @ 1] = &mut counts[..] {
        while *before > *last + 1 && length(&widths[widths.len() - *last - 1..]) <= room {
            *before -= 1;
            *last += 1;
        }
    }
    counts
}

impl Sample {
    /// The sign around y = 0, and its width.
    fn draw(self, context: &DrawContext<'_>) -> (Vec<Item>, f64) {
        let theme = context.theme;
        let middle = (8.0, 0.0);
        let swatch = |paint| Item::Shape(rounded(square(middle, 7.5), 2.0), paint);
        match self {
            Self::Snake { fill, edge } => {
                let head = (10.0, 0.0);
                let layers = edge.map(|edge| (edge, 0.0)).into_iter();
                let layers = layers.chain([(fill, if edge.is_some() { 0.8 } else { 0.0 })]);
                let body = layers.flat_map(|(color, inset)| {
                    [
                        Item::stroke(polyline([head, (28.0, 0.0)]), color, 14.0 - 2.0 * inset),
                        Item::fill(circle(head, 10.0 - inset), color),
                    ]
                });
                let look = TextStyle::bold(context.sizes.small, theme.text_on(fill)).centred();
                (body.chain([context.text.set("k", head, look)]).collect(), 35.0)
            }
            Self::Cell(fill) => {
                let centre = (9.0, 0.0);
                let look = TextStyle::bold(context.sizes.small, theme.text_on(fill)).centred();
                let cell = Paint::sharp_stroke(theme.muted_ink, 0.8).filled(fill);
                let cell = Item::Shape(rect(square(centre, 9.0)), cell);
                (vec![cell, context.text.set("k", centre, look)], 18.0)
            }
            Self::Arrow => {
                let shaft = polyline([(1.0, 0.0), (15.0, 0.0)]);
                let head = polyline([(10.5, -4.5), (15.0, 0.0), (10.5, 4.5)]);
                (vec![Item::stroke(joined([shaft, head]), theme.ink, 1.8)], 16.0)
            }
            Self::Arrowhead => {
                let head = polygon([(1.0, -6.0), (11.0, 0.0), (1.0, 6.0)]);
                (vec![Item::Shape(head, Paint::stroke(theme.ink, 1.2).filled(theme.turn))], 12.0)
            }
            Self::Dots(colors) => {
                let dot =
                    |(i, color)| Item::fill(circle((6.0 + 9.0 * f64::from(i), 0.0), 6.0), color);
                ((0..).zip(colors).map(dot).collect(), 39.0)
            }
            Self::TurnMarker => {
                let paint = Paint::stroke(theme.turn_edge, 1.5).filled(theme.turn);
                (vec![Item::Shape(diamond(Point::from(middle), 7.5), paint)], 16.0)
            }
            Self::Swatch(paint) => (vec![swatch(paint)], 16.0),
            Self::Hatched { fill, lines, slant } => {
                let pitch = if slant < 2 { 5.0 } else { 4.0 };
                let hatch = Item::stroke(hatching(middle, 7.0, pitch, slant), lines, 0.9);
                (vec![swatch(Paint::stroke(lines, 0.9).filled(fill)), hatch], 16.0)
            }
            Self::Stippled { fill, dots } => {
                let pattern = Item::fill(stipple(middle, 6.6, 4.4, 0.8), dots);
                (vec![swatch(Paint::stroke(dots, 0.9).filled(fill)), pattern], 16.0)
            }
            Self::Disc(paint, radius) => {
                (vec![Item::Shape(circle((7.0, 0.0), radius), paint)], 14.0)
            }
            Self::Cross => (vec![Item::stroke(cross((6.0, 0.0), 4.5), theme.fault, 2.2)], 12.0),
            Self::Line(color) => {
                (vec![Item::fill(rounded(Rect::new(0.0, -1.5, 22.0, 1.5), 1.5), color)], 22.0)
            }
            Self::Cut => {
                let track = Item::fill(rect(Rect::new(0.0, -2.0, 18.0, 2.0)), theme.even[1]);
                let bar =
                    |color, width| Item::stroke(polyline([(9.0, -6.5), (9.0, 6.5)]), color, width);
                (vec![track, bar(theme.page, 6.0), bar(theme.ink, 2.4)], 18.0)
            }
            Self::Square(color) => {
                (vec![Item::fill(rounded(square((6.0, 0.0), 5.5), 1.2), color)], 12.0)
            }
            Self::Sign(sign, color) => {
                let look = TextStyle::regular(context.sizes.ordinary, color).centred();
                (vec![context.text.set(sign, (6.0, 0.0), look)], 12.0)
            }
            Self::Domino => {
                let paint = Paint::stroke(theme.muted_ink, 1.2).filled(theme.page);
                (vec![Item::Shape(rounded(Rect::new(1.0, -6.0, 25.0, 6.0), 3.0), paint)], 26.0)
            }
            Self::Queen { piece, ground } => {
                let at = Transform { x: 9.0, y: 0.0, scale: 0.18 };
                let tile = Item::Shape(rounded(square((9.0, 0.0), 8.5), 2.0), ground);
                (vec![tile, Item::group(at, vec![queen_pieces([(0.0, 0.0)], piece)])], 18.0)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_entry_is_left_alone_where_another_can_join_it() {
        assert_eq!(line_counts(&[150.0, 50.0, 50.0, 50.0, 50.0], 500.0), [5]);
        assert_eq!(line_counts(&[150.0, 50.0, 50.0, 50.0, 50.0], 400.0), [3, 2]);
        assert_eq!(line_counts(&[50.0, 50.0, 50.0, 190.0], 200.0), [3, 1]);
    }
}
