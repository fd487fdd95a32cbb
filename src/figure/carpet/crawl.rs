//! A carpet in an animation: each snake with the cues that make it crawl from its head to its tail.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::laid::LaidSnakes;
use super::look::SnakeLabels;
use super::mosaic::CarpetMosaic;
use super::numbers::Numbers;
use super::painter::SnakePainter;
use super::pieces::{SnakeColor, SnakePiece, corner};
use crate::carpet::Cell;
use crate::figure::geometry::CELL;
use crate::figure::panel::{CuedItems, DrawContext};
use crate::scene::{Cue, Item, Paint, Point, Route, ink_bounds};

/// The usual milliseconds from one cell to the next, for a snake and for the track.
const CRAWLING: f64 = 110.0;
const TRACING: f64 = 70.0;

/// The ground, the track and the snakes with their numbers.
pub(super) fn items(
    mosaic: &CarpetMosaic,
    cued: &CuedItems,
    context: &DrawContext<'_>,
) -> Vec<Item> {
    let painter = &mosaic.painter;
    let laid = &mosaic.snakes;
    let mut items = Vec::new();
    mosaic.under_snakes(&mut |item| items.push(item));
    if mosaic.holds(0) {
        items.extend(along(0, SnakeColor::Track, painter, context, |emit| laid.track_pieces(emit)));
    }
    for (snake, color) in laid.drawn() {
        if color != SnakeColor::Track && mosaic.holds(snake) {
            let given = laid.model.state().map(|state| state.cells(snake));
            let key = (snake, color, given, painter.labels as u8, painter.swollen);
            let draw =
                || along(snake, color, painter, context, |emit| laid.pieces_of(snake, color, emit));
            items.extend(cued.drawn(key, draw));
        }
    }
    items.extend(mosaic.over_snakes());
    items
}

/// All that belongs to one snake, each thing cued to where it lies on the snake's way.
fn along(
    number: usize,
    color: SnakeColor,
    painter: &SnakePainter,
    context: &DrawContext<'_>,
    pieces: impl Fn(&mut dyn FnMut(&SnakePiece<'_>)),
) -> Vec<Item> {
    let mut cells: Vec<Cell> = Vec::new();
    pieces(&mut |piece| cells.extend(piece.cells));
    let stops = cells.iter().map(|&cell| painter.window.centre(cell).into()).collect();
    let pace = if color == SnakeColor::Track { TRACING } else { CRAWLING };
    let route = Arc::new(Route { name: number, stops, pace });
    let cued =
        |from, to, item| Item::cued(Cue::Along { route: route.clone(), from, to }, vec![item]);

    let mut items = Vec::new();
    let mut numbers = Numbers::new(painter);
    let mut first = 0;
    pieces(&mut |piece| {
        let last = first + piece.cells.len() - 1;
        painter.without_markers(piece, &mut |item| match item {
            Item::Shape(_, Paint { fill: None, .. }) | Item::Symbols { .. } => {
                items.push(cued(first, last, item));
            }
            // The track's arrowheads are one shape, which waits for its end.
            Item::Shape(..) if color == SnakeColor::Track => items.push(cued(last, last, item)),
            Item::Shape(..) => items.push(cued(first, first, item)),
            _ => {}
        });
        for (stop, (cell, back, on)) in (first..).zip(piece.links()) {
            if let Some(arms) = corner(back, on).filter(|_| painter.marks_turns_of(piece)) {
                let marker = painter.markers(&[painter.marker_at(cell, arms)], color);
                items.push(cued(stop, stop, marker));
            }
        }
        numbers.add(piece, |_| true);
        first = last + 1;
    });

    let square = |at: Point| [at.x, at.y].map(|length| (length / CELL).floor() as i64);
    let stop_in: FxHashMap<_, _> = route.stops.iter().map(|&at| square(at)).zip(0..).collect();
    for item in numbers.items(context) {
        let centre = ink_bounds(std::slice::from_ref(&item)).unwrap_or_default().center();
        let stop = stop_in.get(&square(centre)).copied().unwrap_or(0);
        items.push(cued(stop, stop, item));
    }
    items
}

/// The numbers on the track. Each stands for a snake of no length yet, and goes as that sets out.
pub(super) fn track_numbers(
    laid: &LaidSnakes,
    painter: &SnakePainter,
    context: &DrawContext<'_>,
) -> Vec<Item> {
    let number = |(snake, cell)| {
        let mut numbers = Numbers::new(painter);
        numbers.add_stretch(snake, cell);
        let route = Arc::new(Route { name: snake, stops: Vec::new(), pace: CRAWLING });
        Item::cued(Cue::Along { route, from: 0, to: 0 }, numbers.items(context))
    };
    let stretches = laid.track_signs().numbers.into_iter();
    stretches.filter(|_| painter.labels != SnakeLabels::None).map(number).collect()
}
