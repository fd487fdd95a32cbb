//! A carpet's snakes with their colours: whole, as far as one step, or in a user's state.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::look::CarpetLook;
use super::painter::{SnakeColor, SnakePiece, visible_pieces};
use super::tiers;
use crate::carpet::{Carpet, Cell, Half, Snake, State, Step};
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

/// Where the snakes come from.
enum Snakes {
    Whole(Arc<Carpet>),
    /// With the tiers that suit all the states of its figure.
    State(Arc<State>, Arc<SharedTiers>),
}

/// States that stand together, and the tiers that suit them all.
struct SharedTiers {
    states: Vec<Arc<State>>,
    tiers: OnceLock<Vec<usize>>,
}

/// A carpet, or a state of one, with what all its panels share.
pub(crate) struct ColoredCarpet {
    snakes: Snakes,
    group: Option<Arc<CarpetGroup>>,
    classic: OnceLock<bool>,
    tiers: OnceLock<Vec<usize>>,
    turns: OnceLock<Vec<usize>>,
    /// The snakes that come within a cell of a window, and those that enter it.
    near: Mutex<FxHashMap<Window, Arc<[Vec<usize>; 2]>>>,
}

impl ColoredCarpet {
    pub fn alone(carpet: Arc<Carpet>) -> Arc<Self> {
        Self::among(Snakes::Whole(carpet), None)
    }

    /// Snakes of one length get one colour wherever their neighbours allow.
    pub fn together(carpets: Vec<Arc<Carpet>>) -> Vec<Arc<Self>> {
        let cells: usize = carpets.iter().map(|carpet| carpet.height() * carpet.width()).sum();
        let group = (carpets.len() > 1 && cells <= MOST_CELLS_COLORED_ALIKE)
            .then(|| Arc::new(CarpetGroup { carpets: carpets.clone(), tiers: OnceLock::new() }));
        carpets
            .into_iter()
            .map(|carpet| Self::among(Snakes::Whole(carpet), group.clone()))
            .collect()
    }

    /// A snake keeps its colour from state to state wherever its neighbours allow.
    pub fn of_states(states: Vec<Arc<State>>) -> Vec<Arc<Self>> {
        let shared = Arc::new(SharedTiers { states: states.clone(), tiers: OnceLock::new() });
        states
            .into_iter()
            .map(|state| Self::among(Snakes::State(state, shared.clone()), None))
            .collect()
    }

    fn among(snakes: Snakes, group: Option<Arc<CarpetGroup>>) -> Arc<Self> {
        Arc::new(Self {
            snakes,
            group,
            classic: OnceLock::new(),
            tiers: OnceLock::new(),
            turns: OnceLock::new(),
            near: Mutex::default(),
        })
    }

    pub fn is_of(&self, carpet: &Arc<Carpet>) -> bool {
        matches!(&self.snakes, Snakes::Whole(own) if Arc::ptr_eq(own, carpet))
    }

    fn whole(&self) -> Option<&Carpet> {
        if let Snakes::Whole(carpet) = &self.snakes { Some(carpet) } else { None }
    }

    /// The user's own state, if it is one.
    pub(super) fn state(&self) -> Option<&State> {
        if let Snakes::State(state, _) = &self.snakes { Some(state) } else { None }
    }

    /// The number of the longest snake.
    pub(super) fn n(&self) -> usize {
        match &self.snakes {
            Snakes::Whole(carpet) => carpet.n(),
            Snakes::State(state, _) => state.n(),
        }
    }

    /// A snake's cells from its head. In a state it may have too few, or none.
    pub(super) fn cells(&self, snake: usize) -> impl Iterator<Item = Cell> {
        let whole = self.whole().and_then(|carpet| carpet.snake(snake));
        let given = self.state().map_or(&[][..], |state| state.cells(snake));
        whole.into_iter().flat_map(|snake| snake.cells()).chain(given.iter().copied())
    }

    pub fn is_classic(&self) -> bool {
        *self.classic.get_or_init(|| self.whole().is_some_and(Carpet::is_classic))
    }

    /// Snake 1 first.
    pub fn turns(&self) -> &[usize] {
        self.turns.get_or_init(|| match &self.snakes {
            Snakes::Whole(carpet) => carpet.snakes().map(|snake| snake.turns()).collect(),
            Snakes::State(state, _) => (1..=state.n()).map(|snake| state.turns(snake)).collect(),
        })
    }

    pub(super) fn grid(&self) -> Window {
        match &self.snakes {
            Snakes::Whole(carpet) => Window::whole(carpet.height(), carpet.width()),
            Snakes::State(state, _) => Window::whole(state.height, state.width),
        }
    }

    /// The cells of a classic carpet's odd or even snakes. N = 1 has no halves.
    pub(super) fn half(&self, half: Half) -> Option<Window> {
        let grid = self.grid();
        let columns = match half {
            Half::Odd => 1..=grid.bottom(),
            Half::Even => grid.bottom() + 1..=grid.right(),
        };
        (self.n() > 1 && self.is_classic()).then(|| Window::spanning(1..=grid.bottom(), columns))
    }

    fn tiers(&self) -> &[usize] {
        self.tiers.get_or_init(|| match (&self.snakes, &self.group) {
            (Snakes::Whole(carpet), Some(group)) if !self.is_classic() => {
                let shared = group.tiers.get_or_init(|| tiers::shared(&group.carpets));
                tiers::following(carpet, shared)
            }
            (Snakes::Whole(carpet), _) => tiers::of_carpet(carpet),
            (Snakes::State(state, shared), _) => tiers::of_state(
                state,
                shared.tiers.get_or_init(|| tiers::of_states(&shared.states)),
            ),
        })
    }

    fn near(&self, window: Window) -> Arc<[Vec<usize>; 2]> {
        remembered(&self.near, window, |&window| {
            let is_whole = window == self.grid();
            let meets =
                |area: Window, snake| self.cells(snake).any(|cell| is_whole || area.contains(cell));
            let near: Vec<_> =
                (1..=self.n()).filter(|&snake| meets(window.grown(), snake)).collect();
            let inside = near.iter().copied().filter(|&snake| meets(window, snake)).collect();
            Arc::new([near, inside])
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
        laid.then(|| {
            if chosen {
                SnakeColor::Snake { odd, tier: self.model.tiers()[snake - 1], newest }
            } else {
                SnakeColor::Grey
            }
        })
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

    /// The pieces of each snake apart, also where the track joins them.
    pub fn separate_pieces(&self, emit: &mut dyn FnMut(&SnakePiece<'_>)) {
        for (snake, color) in self.drawn() {
            self.pieces_of(snake, color, emit);
        }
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
