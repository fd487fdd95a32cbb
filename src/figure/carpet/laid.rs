//! A valid carpet's snakes with their colours, whole or as far as one step.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::look::CarpetLook;
use super::painter::{SnakeColor, SnakePiece, visible_pieces};
use super::tiers;
use crate::carpet::{Carpet, Cell, Half, Snake, Step};
use crate::figure::cache::remembered;
use crate::figure::geometry::Window;
use crate::words::Label;

/// Carpets with more cells than this in all are too small on their sheet to compare colours.
const MOST_CELLS_COLORED_ALIKE: usize = 1 << 20;

/// Carpets that stand together, and the tiers that suit them all.
struct CarpetGroup {
    carpets: Vec<Arc<Carpet>>,
    tiers: OnceLock<Vec<usize>>,
}

/// A carpet with what all its panels share.
pub(crate) struct ColoredCarpet {
    pub carpet: Arc<Carpet>,
    group: Option<Arc<CarpetGroup>>,
    classic: OnceLock<bool>,
    tiers: OnceLock<Vec<usize>>,
    turns: OnceLock<Vec<usize>>,
    /// The snakes that come within a cell of a window, and those that enter it.
    near: Mutex<HashMap<Window, Arc<[Vec<usize>; 2]>>>,
}

impl ColoredCarpet {
    pub fn alone(carpet: Arc<Carpet>) -> Arc<Self> {
        Self::among(carpet, None)
    }

    /// Snakes of one length get one colour wherever their neighbours allow.
    pub fn together(carpets: Vec<Arc<Carpet>>) -> Vec<Arc<Self>> {
        let cells: usize = carpets.iter().map(|carpet| carpet.height() * carpet.width()).sum();
        let group = (carpets.len() > 1 && cells <= MOST_CELLS_COLORED_ALIKE)
            .then(|| Arc::new(CarpetGroup { carpets: carpets.clone(), tiers: OnceLock::new() }));
        carpets.into_iter().map(|carpet| Self::among(carpet, group.clone())).collect()
    }

    fn among(carpet: Arc<Carpet>, group: Option<Arc<CarpetGroup>>) -> Arc<Self> {
        Arc::new(Self {
            carpet,
            group,
            classic: OnceLock::new(),
            tiers: OnceLock::new(),
            turns: OnceLock::new(),
            near: Mutex::default(),
        })
    }

    pub fn is_classic(&self) -> bool {
        *self.classic.get_or_init(|| self.carpet.is_classic())
    }

    /// Snake 1 first.
    pub fn turns(&self) -> &[usize] {
        self.turns.get_or_init(|| self.carpet.snakes().map(|snake| snake.turns()).collect())
    }

    pub(super) fn grid(&self) -> Window {
        Window::whole(self.carpet.height(), self.carpet.width())
    }

    /// The cells of a classic carpet's odd or even snakes. N = 1 has no halves.
    pub(super) fn half(&self, half: Half) -> Option<Window> {
        let grid = self.grid();
        let columns = match half {
            Half::Odd => 1..=grid.bottom(),
            Half::Even => grid.bottom() + 1..=grid.right(),
        };
        (self.carpet.n() > 1 && self.is_classic())
            .then(|| Window::spanning(1..=grid.bottom(), columns))
    }

    fn tiers(&self) -> &[usize] {
        self.tiers.get_or_init(|| match &self.group {
            Some(group) if !self.is_classic() => {
                let shared = group.tiers.get_or_init(|| tiers::shared(&group.carpets));
                tiers::following(&self.carpet, shared)
            }
            _ => tiers::of_carpet(&self.carpet),
        })
    }

    fn near(&self, window: Window) -> Arc<[Vec<usize>; 2]> {
        remembered(&self.near, window, |&window| {
            let meeting = |area: Window, snake: &Snake<'_>| {
                window == self.grid() || snake.cells().any(|cell| area.contains(cell))
            };
            let near: Vec<_> =
                self.carpet.snakes().filter(|s| meeting(window.grown(), s)).collect();
            let inside = near.iter().filter(|snake| meeting(window, snake));
            Arc::new([
                near.iter().map(Snake::length).collect(),
                inside.map(Snake::length).collect(),
            ])
        })
    }
}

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

#[derive(Clone)]
pub(super) struct LaidSnakes {
    pub model: Arc<ColoredCarpet>,
    pub look: Arc<CarpetLook>,
    pub window: Window,
    /// Only the snakes up to this one are laid.
    pub step: Option<usize>,
    /// The snake of the step is ringed.
    pub rings_newest: bool,
}

impl LaidSnakes {
    pub fn carpet(&self) -> &Carpet {
        &self.model.carpet
    }

    pub fn snake(&self, length: usize) -> Option<Snake<'_>> {
        self.carpet().snake(length)
    }

    /// What the track or the dominoes show.
    pub fn explanation(&self) -> Option<Label> {
        let look = &self.look;
        let label =
            look.dominoes.then_some(Label::DominoNote).or(look.track.then_some(Label::TrackNote));
        label.filter(|_| self.carpet().n() > 1)
    }

    /// The snakes with a cell in the window, laid or not.
    pub fn in_view(&self) -> Vec<usize> {
        self.model.near(self.window)[1].clone()
    }

    /// How a snake is drawn; `None` before its step, or where it is left as an exercise.
    pub fn color(&self, snake: usize) -> Option<SnakeColor> {
        let look = &self.look;
        let odd = snake % 2 == 1;
        let laid = self.step.is_none_or(|step| snake <= step) && look.reveals(snake);
        // Flat snakes keep their colours under the track's arrows.
        let steps_back = look.track && (odd || !look.is_flat()) || look.dominoes && odd;
        let usual = self.step.is_some() || !steps_back;
        let chosen = look.highlights(snake).unwrap_or(usual);
        if look.track && !odd && !(laid && (chosen || look.is_flat())) {
            return Some(SnakeColor::Track);
        }
        let newest = self.rings_newest && self.step == Some(snake);
        laid.then(|| {
            if chosen {
                SnakeColor::Snake { odd, tier: self.model.tiers()[snake - 1], newest }
            } else {
                SnakeColor::Grey
            }
        })
    }

    /// The snakes in and next to the window that are drawn.
    fn drawn(&self) -> Vec<(Snake<'_>, SnakeColor)> {
        let near = self.model.near(self.window);
        near[0].iter().filter_map(|&snake| self.snake(snake).zip(self.color(snake))).collect()
    }

    /// The even snakes that are not cut from the track yet, in runs that follow each other.
    fn stretches(&self) -> Vec<Vec<Snake<'_>>> {
        let uncut = self.drawn().into_iter().filter(|(_, color)| *color == SnakeColor::Track);
        let uncut: Vec<_> = uncut.map(|(snake, _)| snake).collect();
        uncut.chunk_by(|a, b| a.length() + 2 == b.length()).map(<[_]>::to_vec).collect()
    }

    pub fn track_signs(&self) -> TrackSigns {
        let mut signs = TrackSigns::default();
        let in_view = |cell: &Cell| self.window.contains(*cell);
        for stretch in self.stretches() {
            signs.starts |= stretch[0].cells().next().filter(in_view).is_some();
            for snake in stretch {
                let is_last = snake.length() + 2 > self.carpet().n();
                let inner =
                    snake.cells().take(snake.length() - usize::from(is_last)).skip(1).find(in_view);
                signs.numbers.extend(inner.map(|cell| (snake.length(), cell)));
                let Some(tail) = snake.cells().last().filter(in_view) else { continue };
                match self.snake(snake.length() + 2).and_then(|next| next.cells().next()) {
                    Some(head) => {
                        signs.cuts.extend(Step::between(tail, head).map(|step| (tail, step)))
                    }
                    None => signs.end = Some(tail),
                }
            }
        }
        signs
    }

    /// With the track: each even snake's tail, and the step from it to the next one's head.
    pub fn cuts(&self) -> Vec<(Cell, Step)> {
        let near = self.model.near(self.window);
        let evens = near[0].iter().filter(|snake| self.look.track && snake.is_multiple_of(2));
        let cut = |&snake: &usize| {
            let tail = self.snake(snake)?.cells().last()?;
            Some((tail, Step::between(tail, self.snake(snake + 2)?.cells().next()?)?))
        };
        evens.filter_map(cut).collect()
    }

    /// The pieces of each snake apart, also where the track joins them.
    pub fn separate_pieces(&self, emit: &mut dyn FnMut(&SnakePiece<'_>)) {
        for (snake, color) in self.drawn() {
            visible_pieces((snake.length(), color), snake.cells(), self.window, emit);
        }
    }

    pub fn pieces(&self, emit: &mut dyn FnMut(&SnakePiece<'_>)) {
        for (snake, color) in self.drawn().into_iter().filter(|(_, c)| *c != SnakeColor::Track) {
            visible_pieces((snake.length(), color), snake.cells(), self.window, emit);
        }
        for stretch in self.stretches() {
            let cells = stretch.iter().flat_map(Snake::cells);
            visible_pieces((0, SnakeColor::Track), cells, self.window, emit);
        }
    }
}
