//! A board's legend, with only the signs that appear, and the scale of its shading.

use super::squares::{HEAT_LEVELS, Squares};
use crate::figure::panel::{Block, Key, Sample};
use crate::figure::style::space;
use crate::scene::path::{polyline, rect};
use crate::scene::{Item, Paint, Rect};
use crate::words::{Label, signed};

/// The shortest and the longest bar of the scale.
const BAR: [f64; 2] = [32.0, 256.0];
const BAR_GAP: f64 = 8.0;

pub(super) fn keys(squares: &Squares<'_>) -> Vec<Key> {
    let Squares { position, context, .. } = *squares;
    let theme = context.theme;
    let board = position.board();
    let [ground, piece, _] = squares.queen_colors(false);
    let crowned = squares.has_crowns_for(position.queens());
    let any_in_view = |squares: &[_]| squares.iter().any(|&at| position.in_view(at));
    let attacked = if squares.hatches() {
        Sample::Hatched { fill: theme.light_square, lines: theme.muted_ink, slant: 1 }
    } else {
        Sample::Swatch(Paint::fill(squares.threatened(theme.light_square)))
    };
    let queen = |piece, ground| {
        if crowned {
            Sample::Queen { piece, ground: Paint::fill(ground) }
        } else {
            Sample::Disc(Paint::stroke(ground, 2.5).filled(piece), 5.5)
        }
    };
    let is_blocked =
        position.shown.has_blocks && position.squares_in_view().any(|at| board.is_blocked(at));
    let has_free = position.masks().map(|masks| masks.free().contains(&true));
    let has_free =
        has_free.unwrap_or_else(|| position.free_squares().is_some_and(|free| any_in_view(&free)));
    let ghost = theme.text_on(theme.light_square).mix(theme.light_square, 0.68);
    let keys = [
        (is_blocked, Sample::Swatch(Paint::fill(theme.blocked)), Label::Blocked),
        (
            any_in_view(board.fixed()),
            Sample::Swatch(Paint::stroke(piece, 1.5).filled(ground)),
            Label::Fixed,
        ),
        (
            squares.inverts_queens() && any_in_view(position.queens()),
            queen(piece, ground),
            Label::Queen,
        ),
        (
            any_in_view(position.newest().as_slice()) && !squares.inverts_queens(),
            queen(piece, ground),
            Label::NewestQueen,
        ),
        (squares.tints_threats(), attacked, Label::Attacked),
        (has_free, Sample::Disc(Paint::stroke(theme.ink, 1.5), 5.5), Label::Free),
        (any_in_view(position.taken_back()), queen(ghost, theme.light_square), Label::TakenBack),
    ];
    keys.into_iter()
        .filter(|key| key.0)
        .map(|(_, sample, label)| Key::new(sample, context.words.label(label)))
        .collect()
}

/// The bar from the least weight to the greatest, with a tick where it passes zero.
pub(super) fn heat_scale(squares: &Squares<'_>, width: f64) -> Block {
    let Some((low, high)) = squares.shading else { return Block::default() };
    let context = squares.context;
    let look = squares.context.small_print();
    let end = signed(high);
    let room = |start: &str| {
        width - context.text.width(start, look) - context.text.width(&end, look) - 2.0 * BAR_GAP
    };
    let named = format!("{}  {}", context.words.label(Label::Weight), signed(low));
    let start = if room(&named) >= BAR[0] { named } else { signed(low) };
    let left = context.text.width(&start, look) + BAR_GAP;
    let length = room(&start).clamp(BAR[0], BAR[1]);
    let bar = Rect::new(left, 3.0, left + length, 15.0);
    // Each step runs to the end, so that no seam shows between two.
    let step = |level| {
        Item::fill(
            rect(Rect { x0: left + length * f64::from(level) / f64::from(HEAT_LEVELS), ..bar }),
            squares.heat(level),
        )
    };
    let mut items: Vec<_> = (0..HEAT_LEVELS).map(step).collect();
    items.extend([
        Item::Shape(rect(bar), Paint::sharp_stroke(context.theme.muted_ink, 0.7)),
        context.text.set(&start, (0.0, bar.center().y), look),
        context.text.set(&end, (bar.x1 + BAR_GAP, bar.center().y), look),
    ]);
    let mut height = bar.y1 + bar.y0;
    if low < 0 && high > 0 {
        let x = left + length * (-low) as f64 / (high - low) as f64;
        items.push(Item::stroke(
            polyline([(x, bar.y0), (x, bar.y1 + space::HAIR)]),
            context.theme.ink,
            1.0,
        ));
        items.push(context.text.set("0", (x, bar.y1 + space::PART), look.centred()));
        height += look.size + space::HAIR;
    }
    Block { width: bar.x1 + BAR_GAP + context.text.width(&end, look), height, items }
}
