//! What is drawn across a board's squares: attacks, the rays of masks, rings, frames and badges.

use super::offences::Offence;
use super::position::Position;
use super::squares::Squares;
use crate::figure::geometry::{CELL, PageUnits};
use crate::figure::panel::{BadgePlacer, DrawContext, corner_spots, haloed, repeated};
use crate::figure::style::Part;
use crate::queens::{MASKED, Square, column_hit};
use crate::scene::path::{circle, joined, polyline, rect, rounded, square};
use crate::scene::{Color, Item, Paint, Point, Rect};

const BADGE: f64 = 26.0;
/// The width and height of a crown with its plinth.
const PIECE: (f64, f64) = (72.0, 86.0);
/// How far from a queen's centre its rays start, on each axis.
const RAY_START: f64 = 44.0;

/// The colour of the lines that the queens attack.
pub(super) fn attack_color(position: &Position, context: &DrawContext<'_>) -> Color {
    let theme = context.theme;
    let queens = position.standing();
    // Red would make a right placement look wrong, and many lines would hide the free squares.
    if queens.len() >= position.size() {
        theme.muted_ink.mix(theme.light_square, 0.55)
    } else if position.free_squares().is_some() {
        theme.fault.mix(theme.light_square, if theme.is_grey() { 0.3 } else { 0.55 })
    } else {
        theme.fault.mix(theme.light_square, 0.25)
    }
}

/// What the queens attack, and the attacks among them.
pub(super) fn attacks(position: &Position, context: &DrawContext<'_>) -> Vec<Item> {
    let line = |ends: [Square; 2]| polyline(ends.map(|end| position.centre(end)));
    let mut items = Vec::new();
    if position.look.attacks && !position.standing().is_empty() {
        let last = position.size();
        let through = |&(row, column): &Square| {
            let up_left = (row - 1).min(column - 1);
            let up_right = (row - 1).min(last - column);
            let down_left = (last - row).min(column - 1);
            let down_right = (last - row).min(last - column);
            [
                [(row, 1), (row, last)],
                [(1, column), (last, column)],
                [(row - up_left, column - up_left), (row + down_right, column + down_right)],
                [(row - up_right, column + up_right), (row + down_left, column - down_left)],
            ]
        };
        let lines = position.standing().iter().flat_map(through).filter(|[from, to]| from != to);
        let color = attack_color(position, context);
        items.push(Item::stroke(joined(lines.map(line)), color, 3.0_f64.max(context.pixels(0.8))));
    }
    let clashes = position.clashes();
    if !clashes.is_empty() && context.has(Part::Conflicts) {
        items.extend(haloed(joined(clashes.iter().map(|clash| line(clash.ends()))), context));
    }
    for queen in position.trespassers().into_iter().chain(position.rejected()) {
        items.extend(haloed(rect(square(position.centre(queen), CELL / 2.0 - 4.0)), context));
    }
    items
}

/// A ray from each queen in each direction of a mask, with a dot where it meets the next row.
pub(super) fn mask_rays(squares: &Squares<'_>) -> Vec<Item> {
    let Squares { position, context, .. } = *squares;
    let Some(masks) = position.masks() else { return Vec::new() };
    let size = position.size() as i64;
    let mut halos = Vec::new();
    let mut rays = Vec::new();
    for (accent, direction) in MASKED.into_iter().enumerate() {
        for &queen in &masks.attackers {
            let down = (masks.row as i64 - queen.0 as i64).signum();
            let rows = (1..=masks.row.abs_diff(queen.0) as i64)
                .map(|far| (queen.0 as i64 + far * down) as usize);
            let hits = rows.map(|row| (row, column_hit(queen, direction, row)));
            let Some((row, column)) =
                hits.take_while(|(_, column)| (1..=size).contains(column)).last()
            else {
                continue;
            };
            let [from, to] = [queen, (row, column as usize)]
                .map(|(line, place)| Point::from(position.centre(position.square(line, place))));
            let way = (to - from) / (row.abs_diff(queen.0) as f64 * CELL);
            let start = from + way * RAY_START;
            // A number takes the middle of its square, so the dot stands before it.
            // A ray that misses the row runs off the board.
            let short = if row != masks.row {
                -CELL / 2.0
            } else if squares.number_size.is_some() {
                33.0
            } else {
                0.0
            };
            let end = to - way * short;
            let color = context.theme.accent(accent);
            let width = 4.0_f64.max(context.pixels(1.0));
            halos.push(Item::stroke(polyline([start, end]), context.theme.page, width * 2.2));
            rays.push(Item::stroke(polyline([start, end]), color, width));
            rays.extend((row == masks.row).then(|| Item::fill(circle(end, 9.0), color)));
        }
    }
    halos.extend(rays);
    halos
}

/// Rings on free squares, boxes on the best moves, and a frame around the line that a step is about.
pub(super) fn rings_and_frames(squares: &Squares<'_>) -> Vec<Item> {
    let Squares { position, context, .. } = *squares;
    let window = position.axes.window;
    let theme = context.theme;
    let masks = position.masks();
    let free = match &masks {
        Some(masks) => position.unmasked(masks),
        None => position.free_squares().unwrap_or_default(),
    };
    let ring = match squares.number_size {
        Some(size) if size > 54.0 => rounded(square((0.0, 0.0), 48.0), 14.0),
        Some(_) if squares.number_length > 2 => {
            rounded(Rect::from_center_size((0.0, 0.0), (94.0, 76.0)), 20.0)
        }
        Some(_) => circle((0.0, 0.0), 42.0),
        None => circle((0.0, 0.0), 26.0),
    };
    let ink = theme.legible(theme.ink, theme.light_square);
    let pen = Paint::stroke(ink, 5.5_f64.max(context.pixels(1.0)));
    let mut items =
        vec![repeated(ring, position.in_view(&free).map(|at| position.centre(at)), pen)];
    let least = position.least();
    let least = position.in_view(&least);
    let boxes = joined(least.map(|at| rounded(square(position.centre(at), 44.0), 6.0)));
    items.extend((!boxes.is_empty()).then(|| Item::stroke(boxes, theme.ink, context.line(5.5))));
    let dead = position.dead_line().map(|line| (line, theme.fault, 6.0));
    if let Some((line, color, width)) = dead.or(masks.map(|masks| (masks.row, theme.ink, 4.5))) {
        let line = position.line(line).within(window);
        let inset = width * 2.0 / 3.0;
        let frame =
            (!line.is_empty()).then(|| rounded(window.area(line).inflate(-inset, -inset), 6.0));
        items.extend(frame.map(|frame| Item::stroke(frame, color, context.line(width))));
    }
    items
}

/// The line around a board, which is open where a crop cuts it.
///
/// It is filled, since renderers treat strokes of one pixel each in their own way.
pub(super) fn frame(position: &Position, context: &DrawContext<'_>) -> Item {
    let grid = position.axes.grid;
    let window = position.axes.window;
    let area = window.area(window);
    let width = context.scale.on_board(PageUnits(1.0));
    let reach = |is_edge: bool| if is_edge { width } else { 0.0 };
    let outer = Rect::new(
        area.x0 - reach(window.left == grid.left),
        area.y0 - reach(window.top == grid.top),
        area.x1 + reach(window.right() == grid.right()),
        area.y1 + reach(window.bottom() == grid.bottom()),
    );
    Item::fill(joined([rect(outer), rect(area).reverse_subpaths()]), context.theme.muted_ink)
}

/// A letter for each listed offence, on a border between squares where it covers no number.
pub(super) fn badges(
    position: &Position,
    context: &DrawContext<'_>,
    offences: &[Offence],
    texts: Vec<Rect>,
) -> Vec<Item> {
    let area = position.axes.window.area(position.axes.window);
    let pieces = position.in_view(position.queens());
    let pieces = pieces.map(|queen| Rect::from_center_size(position.centre(queen), PIECE));
    let texts = texts.into_iter().chain(pieces).collect();
    let mut placer = BadgePlacer::new(context, area, BADGE, texts);
    let mut items = Vec::new();
    for Offence { letter, queens, .. } in offences {
        let Some(letter) = *letter else { continue };
        let Some(seen) = position.in_view(queens).next() else { continue };
        let seen = position.centre(seen);
        let mut spots = match queens[..] {
            [first, .., last] => {
                borders_between([first, last].map(|at| position.centre(at).into()))
            }
            _ => corner_spots(seen, CELL / 2.0).into(),
        };
        spots.retain(|&at| area.contains(at));
        items.extend(placer.place(letter, spots.first().copied().unwrap_or(seen.into()), &spots));
    }
    items
}

/// Where a line of attack passes from one square to the next, from its middle on.
fn borders_between([from, to]: [Point; 2]) -> Vec<Point> {
    let steps = ((to.x - from.x).abs().max((to.y - from.y).abs()) / CELL).round() as usize;
    let borders = (steps / 2..steps).chain(0..steps / 2);
    borders.map(|border| from.lerp(to, (border as f64 + 0.5) / steps as f64)).collect()
}
