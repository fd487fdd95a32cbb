//! A carpet's snakes with their colours: whole, as far as one step, or in a user's state.

use std::sync::Arc;

use super::grid::SnakeGrid;
use super::look::CarpetLook;
use super::model::ColoredCarpet;
use super::pieces::{SnakeColor, SnakePiece, visible_pieces};
use crate::carpet::{Cell, Snake, Step};
use crate::figure::geometry::Window;
use crate::words::Label;

/// What shows of the track beside its line.
#[derive(Default)]
pub(super) struct TrackSigns {
    pub starts: bool,
    /// Each snake's tail, and the step from it to the next one's head.
    pub cuts: Vec<(Cell, Step)>,
    pub end: Option<Cell>,
    /// Each snake with a cell for its number, clear of the start and the end.
    pub numbers: Vec<(usize, Cell)>,
}

/// What an animation shows of a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    /// The carpet before it.
    Opening,
    /// The same, once the track is drawn that its snake is the first to be cut from.
    TrackDrawn,
    Laid,
    /// The same without the signs of what has changed.
    Finished,
}

#[derive(Clone)]
pub(super) struct LaidSnakes {
    pub model: Arc<ColoredCarpet>,
    pub look: Arc<CarpetLook>,
    pub window: Window,
    /// The number of a state. Of a whole carpet, only the snakes up to this one are laid.
    pub step: Option<usize>,
    /// The snake of the step is ringed.
    pub rings_newest: bool,
    /// `None` in a still picture.
    pub moment: Option<Moment>,
}

impl LaidSnakes {
    /// A snake of a whole carpet.
    fn snake(&self, length: usize) -> Option<Snake<'_>> {
        self.model.whole()?.snake(length)
    }

    /// Whether a snake is laid by now, and whether this very step changed it.
    fn is_laid_and_new(&self, snake: usize) -> (bool, bool) {
        let is_before = matches!(self.moment, Some(Moment::Opening | Moment::TrackDrawn));
        if let Some(state) = self.model.state() {
            return (!is_before, state.has_changed(snake));
        }
        let is_new = self.step == Some(snake);
        let is_due =
            self.step.is_none_or(|step| (self.act(snake), snake) <= (self.act(step), step));
        (is_due && !(is_new && is_before), is_new)
    }

    pub fn is_laid(&self, snake: usize) -> bool {
        self.is_laid_and_new(snake).0
    }

    /// An animation of the track lays all the Ls before it cuts any even snake.
    pub fn act(&self, snake: usize) -> usize {
        usize::from(self.moment.is_some() && self.look.track && snake.is_multiple_of(2))
    }

    fn has_track(&self) -> bool {
        let is_drawn = match (self.moment, self.step) {
            (Some(Moment::Opening), Some(2)) => false,
            (Some(_), Some(step)) => self.act(step) > 0,
            _ => true,
        };
        self.look.track && is_drawn
    }

    /// The whole track, which in an animation stays under the snakes until the last is cut from it.
    pub fn track_pieces(&self, emit: &mut dyn FnMut(&SnakePiece<'_>)) {
        let is_used_up = self.moment == Some(Moment::Finished) && self.stretches().is_empty();
        if self.has_track() && !is_used_up {
            let evens = (2..=self.model.n()).step_by(2).flat_map(|snake| self.model.cells(snake));
            visible_pieces((0, SnakeColor::Track), evens, self.window, emit);
        }
    }

    /// The snakes in view that are ringed.
    pub fn newest(&self) -> Vec<usize> {
        let mut snakes = self.in_view();
        snakes.retain(|&snake| self.rings_newest && self.is_laid_and_new(snake).1);
        snakes
    }

    /// What the track or the dominoes show.
    pub fn explanation(&self) -> Option<Label> {
        let look = &self.look;
        let label =
            look.dominoes.then_some(Label::DominoNote).or(look.track.then_some(Label::TrackNote));
        label.filter(|_| self.model.n() > 1)
    }

    /// The snakes with a cell in the window, laid or not.
    pub fn in_view(&self) -> Vec<usize> {
        self.model.near(self.window)[1].clone()
    }

    /// How a snake is drawn; `None` before its step, or where it is left as an exercise.
    pub fn color(&self, snake: usize) -> Option<SnakeColor> {
        let look = &self.look;
        let odd = snake % 2 == 1;
        let (is_laid, is_new) = self.is_laid_and_new(snake);
        let laid = is_laid && look.reveals(snake);
        // Flat snakes keep their colours under the track's arrows.
        let steps_back = look.track && (odd || !look.is_flat()) || look.dominoes && odd;
        let usual = self.step.is_some() || !steps_back;
        let chosen = look.highlights(snake).unwrap_or(usual);
        if self.has_track() && !odd && !(laid && (chosen || look.is_flat())) {
            return Some(SnakeColor::Track);
        }
        let newest = self.rings_newest && is_new;
        let own = || SnakeColor::Snake { odd, tier: self.model.tiers()[snake - 1], newest };
        laid.then(|| if chosen { own() } else { SnakeColor::Grey })
    }

    /// The snakes in and next to the window that are drawn.
    pub fn drawn(&self) -> Vec<(usize, SnakeColor)> {
        let near = self.model.near(self.window);
        near[0].iter().filter_map(|&snake| Some((snake, self.color(snake)?))).collect()
    }

    /// The even snakes that are not cut from the track yet, in runs that follow each other.
    fn stretches(&self) -> Vec<Vec<Snake<'_>>> {
        let uncut = self.drawn().into_iter().filter(|(_, color)| *color == SnakeColor::Track);
        let uncut: Vec<_> = uncut.filter_map(|(snake, _)| self.snake(snake)).collect();
        uncut.chunk_by(|a, b| a.length() + 2 == b.length()).map(<[_]>::to_vec).collect()
    }

    pub fn track_signs(&self) -> TrackSigns {
        let mut signs = TrackSigns::default();
        let in_view = |cell: &Cell| self.window.contains(*cell);
        for stretch in self.stretches() {
            signs.starts |= stretch[0].cells().next().filter(in_view).is_some();
            for snake in stretch {
                let is_last = snake.length() + 2 > self.model.n();
                let inner =
                    snake.cells().take(snake.length() - usize::from(is_last)).skip(1).find(in_view);
                signs.numbers.extend(inner.map(|cell| (snake.length(), cell)));
                let Some(tail) = snake.cells().last().filter(in_view) else { continue };
                signs.cuts.extend(self.cut(snake.length(), tail));
                signs.end = is_last.then_some(tail).or(signs.end);
            }
        }
        signs
    }

    /// The tail of an even snake, with the step from it to the next one's head.
    fn cut(&self, snake: usize, tail: Cell) -> Option<(Cell, Step)> {
        Some((tail, Step::between(tail, self.snake(snake + 2)?.cells().next()?)?))
    }

    pub fn pieces_of(
        &self,
        snake: usize,
        color: SnakeColor,
        emit: &mut dyn FnMut(&SnakePiece<'_>),
    ) {
        // A whole carpet has millions of cells, which come faster without a choice at each.
        match self.snake(snake) {
            Some(whole) => visible_pieces((snake, color), whole.cells(), self.window, emit),
            None => visible_pieces((snake, color), self.model.cells(snake), self.window, emit),
        }
    }

    /// The snakes in a window, with the track running on through its cuts.
    pub fn grid(&self, window: Window) -> SnakeGrid {
        let mut grid = SnakeGrid::new(window, self.model.n());
        for (snake, color) in self.drawn() {
            self.pieces_of(snake, color, &mut |piece| grid.add(piece));
        }
        let near = self.model.near(self.window);
        let evens = near[0].iter().filter(|snake| self.look.track && snake.is_multiple_of(2));
        for snake in evens.filter_map(|&snake| self.snake(snake)) {
            let cut = snake.cells().last().and_then(|tail| self.cut(snake.length(), tail));
            if let Some((tail, step)) = cut {
                grid.lead_on(tail, step);
            }
        }
        grid
    }

    pub fn pieces(&self, emit: &mut dyn FnMut(&SnakePiece<'_>)) {
        for (snake, color) in self.drawn().into_iter().filter(|(_, c)| *c != SnakeColor::Track) {
            self.pieces_of(snake, color, emit);
        }
        for stretch in self.stretches() {
            let cells = stretch.iter().flat_map(Snake::cells);
            visible_pieces((0, SnakeColor::Track), cells, self.window, emit);
        }
    }
}
