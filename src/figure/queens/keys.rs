//! A board's legend, with only the signs that appear, and the scale of its shading.

use super::lines::attack_color;
use super::numbers::rounded;
use super::squares::{HEAT_LEVELS, Squares, share_of};
use crate::figure::panel::{Block, Key, Sample};
use crate::figure::style::{Part, space};
use crate::scene::path::{polyline, rect};
use crate::scene::{Item, Paint, Rect};
use crate::words::Label;

/// The shortest and the longest bar of the scale.
const BAR: [f64; 2] = [32.0, 256.0];
const BAR_GAP: f64 = 8.0;

pub(super) fn keys(squares: &Squares<'_>) -> Vec<Key> {
    let Squares { position, context, .. } = *squares;
    let theme = context.theme;
    let board = position.board();
    let [ground, piece, _] = squares.queen_colors(false);
    let crowned = squares.has_crowns_for(position.queens());
    let attacked = if squares.hatches() && squares.stipples() {
        Sample::Stippled { fill: theme.light_square, dots: theme.muted_ink }
    } else if squares.hatches() {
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
    let has_free = match position.masks() {
        Some(masks) => masks.free().contains(&true),
        None => position.shows_any(&position.free_squares().unwrap_or_default()),
    };
    let ghost = theme.text_on(theme.light_square).mix(theme.light_square, 0.68);
    let is_own = position.situation.is_own();
    let gone = if is_own { Label::WasHere } else { Label::TakenBack };
    let [rejected_ground, rejected, _] = squares.rejected_colors();
    let frame = Paint::stroke(rejected, 1.5).filled(rejected_ground);
    let rejected = Sample::Queen { piece: rejected, ground: frame };
    let has_lines = position.look.attacks && !position.standing().is_empty() && board.size() > 1;
    let joins_pairs = (is_own || position.counts_attacks())
        && context.has(Part::Conflicts)
        && !position.clashes().is_empty();
    let fixed = Sample::Swatch(Paint::stroke(piece, 1.5).filled(ground));
    let inverts = squares.inverts_queens();
    let has_newest = position.shows_any(position.newest().unwrap_or_default());
    let least = Sample::Swatch(Paint::stroke(theme.ink, 1.5));
    let signs = [
        (is_blocked, Sample::Swatch(Paint::fill(theme.blocked)), Label::Blocked),
        (position.shows_any(board.fixed()), fixed, Label::Fixed),
        (inverts && position.shows_any(position.queens()), queen(piece, ground), Label::Queen),
        (!inverts && has_newest, queen(piece, ground), Label::Newest),
        (squares.tints_threats(), attacked, Label::Attacked),
        (has_free, Sample::Disc(Paint::stroke(theme.ink, 1.5), 5.5), Label::Free),
        (position.shows_any(position.taken_back()), queen(ghost, theme.light_square), gone),
        (position.shows_any(position.rejected().as_slice()), rejected, Label::Rejected),
        (has_lines, Sample::Line(attack_color(position, context)), Label::LineOfAttack),
        (joins_pairs, Sample::Line(theme.fault), Label::AttackingPair),
        (position.shows_any(&position.least()), least, Label::Least),
        (!squares.gaps().is_empty(), Sample::Sign("–", theme.muted_ink), Label::NoValue),
    ];
    // A scale has the values' name already.
    let has_values = position.look.values.is_some() && squares.shading.is_none();
    let name = position.numbers().name(context.words);
    let values = (has_values && squares.number_size.is_some())
        .then(|| Key::new(Sample::Sign("#", theme.ink), name));
    values.into_iter().chain(Key::of_shown(&signs, context.words)).collect()
}

/// The bar from the least number to the greatest, with a tick where it passes zero.
pub(super) fn heat_scale(squares: &Squares<'_>, width: f64) -> Block {
    let Some((low, high)) = squares.shading else { return Block::default() };
    let context = squares.context;
    let look = context.with_legible_scripts(context.small_print());
    let position = squares.position;
    // The author's ends may cut off numbers, which then take the colour of the nearer one.
    let (least, greatest) = position.shades().range().unwrap_or((low, high));
    let low_end = if least < low { "≤ " } else { "" }.to_owned() + &rounded(low);
    let end = if greatest > high { "≥ " } else { "" }.to_owned() + &rounded(high);
    let room = |start: &str| {
        width - context.text.width(start, look) - context.text.width(&end, look) - 2.0 * BAR_GAP
    };
    let name = position.shades().name(context.words);
    let named = format!("{name}  {low_end}");
    // Anyone can guess that a scale shows weights, but not what it shows otherwise.
    let needs_name = position.look.values.is_some();
    let least_bar = if needs_name { 3.0 * BAR[0] } else { BAR[0] };
    let has_room = room(&named) >= least_bar && !name.contains('\n');
    let start = if has_room { named } else { low_end };
    let left = context.text.width(&start, look) + BAR_GAP;
    let length = room(&start).clamp(BAR[0], BAR[1]);
    let bar = Rect::new(left, 3.0, left + length, 15.0);
    // Each step runs to the end, so that no seam shows between two.
    let step = |level| {
        let x0 = left + length * f64::from(level) / f64::from(HEAT_LEVELS);
        Item::fill(rect(Rect { x0, ..bar }), squares.heat(level))
    };
    let mut items: Vec<_> = (0..HEAT_LEVELS).map(step).collect();
    items.extend([
        Item::Shape(rect(bar), Paint::sharp_stroke(context.theme.muted_ink, 0.7)),
        context.text.set(&start, (0.0, bar.center().y), look),
        context.text.set(&end, (bar.x1 + BAR_GAP, bar.center().y), look),
    ]);
    let mut height = bar.y1 + bar.y0;
    if low < 0.0 && high > 0.0 {
        let x = left + length * share_of((low, high), 0.0);
        let tick = polyline([(x, bar.y0), (x, bar.y1 + space::HAIR)]);
        items.push(Item::stroke(tick, context.theme.ink, 1.0));
        items.push(context.text.set("0", (x, bar.y1 + space::PART), look.centred()));
        height += look.size + space::HAIR;
    }
    let mut block = Block::default();
    if needs_name && !has_room {
        block = context.paragraph(name, look, width);
    }
    let width = bar.x1 + BAR_GAP + context.text.width(&end, look);
    block.stack(0.0, Block { width, height, items });
    block
}
