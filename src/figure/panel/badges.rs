//! The red strokes and letter badges that point out what is wrong.

use super::context::DrawContext;
use crate::figure::geometry::PageUnits;
use crate::figure::style::SMALLEST_TEXT;
use crate::figure::typeset::TextStyle;
use crate::scene::path::{polyline, rounded, square};
use crate::scene::{Item, Path, Point, Rect, Transform, Vec2};

/// A badge's side, in page units.
pub(super) const BADGE: f64 = 20.0;
const LETTER: f64 = 14.0;
/// A red stroke's width, in board units.
const STROKE: f64 = 4.7;
/// How many badges' widths away a crowded badge may stand.
const FURTHEST: i32 = 6;

/// A red stroke that shows on any ground.
pub(crate) fn haloed(path: Path, context: &DrawContext<'_>) -> [Item; 2] {
    let width = STROKE.max(context.pixels(1.2));
    [
        Item::stroke(path.clone(), context.theme.page, width * 1.8),
        Item::stroke(path, context.theme.fault, width),
    ]
}

pub(super) fn badge(letter: char, at: Point, scale: f64, context: &DrawContext<'_>) -> Item {
    let theme = context.theme;
    let origin = (0.0, 0.0);
    let look = TextStyle::bold(LETTER, theme.text_on(theme.fault)).centred();
    Item::group(
        Transform { x: at.x, y: at.y, scale },
        vec![
            Item::fill(rounded(square(origin, BADGE / 2.0 + 1.5), 5.5), theme.page),
            Item::fill(rounded(square(origin, BADGE / 2.0), 4.0), theme.fault),
            context.text.set(&letter.to_string(), origin, look),
        ],
    )
}

/// The spots so far from a centre on each axis, the best for a badge first.
pub(crate) fn corner_spots((x, y): (f64, f64), distance: f64) -> [Point; 4] {
    [(1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(right, down)| Point::new(x + right * distance, y + down * distance))
}

/// Finds each badge on a board a spot where it covers no number and no other badge.
pub(crate) struct BadgePlacer<'a> {
    context: &'a DrawContext<'a>,
    scale: f64,
    board: Rect,
    /// The numbers on the board, then the badges so far.
    taken: Vec<Rect>,
    numbers: usize,
}

impl<'a> BadgePlacer<'a> {
    /// `side` is a badge's usual size in board units; on small cells it stays legible.
    pub fn new(context: &'a DrawContext<'a>, board: Rect, side: f64, numbers: Vec<Rect>) -> Self {
        let legible = context.scale.on_board(SMALLEST_TEXT) / LETTER;
        let scale = (side / BADGE).max(context.scale.on_board(PageUnits(0.7))).max(legible);
        Self { context, scale, board, numbers: numbers.len(), taken: numbers }
    }

    /// A badge on the first free spot, or else nearby with a line to `subject`.
    pub fn place(&mut self, letter: char, subject: Point, spots: &[Point]) -> Vec<Item> {
        let reach = self.scale * BADGE / 2.0;
        // A badge may overhang the board by less than the gap to its labels.
        let overhang =
            self.context.scale.on_board(PageUnits(if self.context.has_margin { 4.0 } else { 0.0 }));
        let inside = |at: Point| {
            let slack = [self.board.width(), self.board.height()]
                .map(|side| (side / 2.0 + overhang - reach).max(0.0));
            let Vec2 { x, y } = at - self.board.center();
            self.board.center()
                + Vec2::new(x.clamp(-slack[0], slack[0]), y.clamp(-slack[1], slack[1]))
        };
        let mut around: Vec<_> = (-2 * FURTHEST..=2 * FURTHEST)
            .flat_map(|x| (-2 * FURTHEST..=2 * FURTHEST).map(move |y| (x, y)))
            .collect();
        around.sort_by_key(|(x, y)| x * x + y * y);
        let around =
            around.into_iter().map(|(x, y)| subject + Vec2::new(x.into(), y.into()) * reach);
        let candidates: Vec<_> = spots.iter().copied().chain(around.skip(9)).map(inside).collect();
        let clear_of = |taken: &[Rect]| {
            let is_clear =
                |at: &Point| !taken.iter().any(|other| other.overlaps(square(*at, reach * 0.95)));
            candidates.iter().position(is_clear)
        };
        let Some(found) = clear_of(&self.taken).or_else(|| clear_of(&self.taken[self.numbers..]))
        else {
            return Vec::new();
        };
        let at = candidates[found];
        self.taken.push(square(at, reach));
        let leader = (found >= spots.len()).then(|| {
            let distance = |spot: &Point| spot.distance_squared(at);
            let from = spots.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let line = polyline([from.unwrap_or(subject), at]);
            Item::stroke(line, self.context.theme.fault, reach / 6.0)
        });
        leader.into_iter().chain([badge(letter, at, self.scale, self.context)]).collect()
    }
}
