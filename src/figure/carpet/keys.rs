//! A carpet's legend, with only the signs that appear.

use super::ghosts;
use super::laid::LaidSnakes;
use super::look::{CarpetStyle, SnakeLabels};
use super::painter::SnakePainter;
use super::pieces::SnakeColor;
use crate::figure::panel::{DrawContext, Key, Sample};
use crate::scene::Paint;
use crate::words::Label;

/// Steps list the signs of their whole series, so that the legend stands still.
pub(super) fn keys(
    laid: &LaidSnakes,
    painter: &SnakePainter,
    context: &DrawContext<'_>,
) -> Vec<Key> {
    let theme = context.theme;
    let look = &laid.look;
    let last = LaidSnakes { step: laid.step.map(|_| laid.model.n()), moment: None, ..laid.clone() };
    let snakes: Vec<_> =
        last.in_view().into_iter().filter_map(|snake| Some((snake, last.color(snake)?))).collect();
    let bodies = || snakes.iter().filter(|(_, color)| *color != SnakeColor::Track);
    let has = |parity: bool| {
        bodies().any(|(_, color)| matches!(color, SnakeColor::Snake { odd, .. } if *odd == parity))
    };

    let has_evens = snakes.iter().any(|(snake, _)| snake % 2 == 0);
    let has_ring = laid.step.is_some() && laid.rings_newest;

    let mut signs = Vec::new();
    let mut add = |is_shown, sample, label| signs.push((is_shown, sample, label));
    if painter.labels == SnakeLabels::None {
        // The print theme tells neighbours apart, but not parities.
        add(has(true) && theme.odd != theme.even, Sample::Dots(theme.odd), Label::OddKey);
        add(has(false) && theme.odd != theme.even, Sample::Dots(theme.even), Label::EvenKey);
    } else {
        let (fill, edge) = match (has(true), has(false)) {
            (true, _) => (theme.odd[0], None),
            (_, true) => (theme.even[1], None),
            _ => (painter.fill(SnakeColor::Grey), painter.edge(SnakeColor::Grey)),
        };
        let is_shown = bodies().next().is_some();
        add(is_shown && !look.is_flat(), Sample::Snake { fill, edge }, Label::SnakeOfLength);
        add(is_shown && look.is_flat(), Sample::Cell(fill), Label::CellOfSnake);
    }
    let turns = |snake| laid.model.state().map_or(snake > 2, |state| state.turns(snake) > 0);
    let has_markers = painter.has_markers && bodies().any(|&(snake, _)| turns(snake));
    add(has_markers, Sample::TurnMarker, Label::Turn);
    if painter.has_lines() {
        let has_arrows = look.style == CarpetStyle::Arrows;
        let is_long = |&(snake, _): &(usize, SnakeColor)| snake > 1;
        add(has_arrows && snakes.iter().any(is_long), Sample::Arrow, Label::NextCell);
        add(!has_arrows && look.track, Sample::Arrowhead, Label::TrackWay);
        let ends_in_view = |&(snake, _): &(usize, SnakeColor)| {
            let runs_on = look.track && snake.is_multiple_of(2) && snake + 2 <= laid.model.n();
            let tail = || laid.model.cells(snake).last();
            !runs_on && tail().is_some_and(|tail| laid.window.contains(tail))
        };
        let stop = if look.track { Label::TrackEnd } else { Label::Tail };
        add(has_arrows && snakes.iter().any(ends_in_view), Sample::Square(theme.ink), stop);
        let ring = Sample::Swatch(Paint::stroke(theme.ink, 2.4));
        add(has_ring, ring, Label::Newest);
        add(look.dominoes && has_evens, Sample::Domino, Label::Domino);
    }
    add(!ghosts::of(laid).is_empty(), Sample::Line(ghosts::color(theme)), Label::WasHere);
    if painter.bodies {
        let ring = Sample::Disc(Paint::stroke(theme.ink, 1.8), 6.0);
        add(has_ring, ring, Label::Newest);
        add(look.dominoes && has_evens, Sample::Domino, Label::Domino);
        let first = LaidSnakes { step: laid.step.map(|_| 1), moment: None, ..laid.clone() };
        let ends = first.track_signs();
        let track = painter.fill(SnakeColor::Track);
        add(ends.starts, Sample::Disc(Paint::fill(track), 5.5), Label::TrackStart);
        add(!ends.cuts.is_empty(), Sample::Cut, Label::TrackCut);
        add(ends.end.is_some(), Sample::Square(track), Label::TrackEnd);
    }
    Key::of_shown(&signs, context.words)
}
