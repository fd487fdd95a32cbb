//! A carpet or a user's state, with what is worked out once for all its panels.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::tiers;
use crate::carpet::{Carpet, Cell, Half, State};
use crate::figure::cache::remembered;
use crate::figure::geometry::Window;

/// Carpets with more cells than this in all are too small on their sheet to compare colours.
const MOST_CELLS_COLORED_ALIKE: usize = 1 << 20;

/// The carpets and the states of one figure. A snake keeps its colour from one to the next
/// wherever its neighbours allow.
pub(crate) struct Company {
    /// Empty where each carpet has colours of its own.
    carpets: Vec<Arc<Carpet>>,
    carpet_tiers: OnceLock<Vec<usize>>,
    states: Vec<Arc<State>>,
    state_tiers: OnceLock<Vec<usize>>,
}

impl Company {
    pub fn new(mut carpets: Vec<Arc<Carpet>>, states: Vec<Arc<State>>) -> Arc<Self> {
        carpets.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let cells: usize = carpets.iter().map(|carpet| carpet.height() * carpet.width()).sum();
        if carpets.len() == 1 || cells > MOST_CELLS_COLORED_ALIKE {
            carpets.clear();
        }
        Arc::new(Self {
            carpets,
            carpet_tiers: OnceLock::new(),
            states,
            state_tiers: OnceLock::new(),
        })
    }
}

/// Where the snakes come from.
pub(crate) enum Snakes {
    Whole(Arc<Carpet>),
    State(Arc<State>),
}

pub(crate) struct ColoredCarpet {
    snakes: Snakes,
    company: Arc<Company>,
    classic: OnceLock<bool>,
    tiers: OnceLock<Vec<usize>>,
    turns: OnceLock<Vec<usize>>,
    /// The snakes that come within a cell of a window, and those that enter it.
    near: Mutex<FxHashMap<Window, Arc<[Vec<usize>; 2]>>>,
}

impl ColoredCarpet {
    pub fn new(snakes: Snakes, company: &Arc<Company>) -> Arc<Self> {
        Arc::new(Self {
            snakes,
            company: company.clone(),
            classic: OnceLock::new(),
            tiers: OnceLock::new(),
            turns: OnceLock::new(),
            near: Mutex::default(),
        })
    }

    pub fn is_of(&self, carpet: &Arc<Carpet>) -> bool {
        matches!(&self.snakes, Snakes::Whole(own) if Arc::ptr_eq(own, carpet))
    }

    pub(super) fn whole(&self) -> Option<&Carpet> {
        if let Snakes::Whole(carpet) = &self.snakes { Some(carpet) } else { None }
    }

    /// The user's own state, if it is one.
    pub(super) fn state(&self) -> Option<&State> {
        if let Snakes::State(state) = &self.snakes { Some(state) } else { None }
    }

    /// The number of the longest snake.
    pub(super) fn n(&self) -> usize {
        match &self.snakes {
            Snakes::Whole(carpet) => carpet.n(),
            Snakes::State(state) => state.n(),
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
            Snakes::State(state) => (1..=state.n()).map(|snake| state.turns(snake)).collect(),
        })
    }

    pub(super) fn grid(&self) -> Window {
        match &self.snakes {
            Snakes::Whole(carpet) => Window::whole(carpet.height(), carpet.width()),
            Snakes::State(state) => Window::whole(state.height, state.width),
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

    pub(super) fn tiers(&self) -> &[usize] {
        let Company { carpets, carpet_tiers, states, state_tiers } = &*self.company;
        self.tiers.get_or_init(|| match &self.snakes {
            Snakes::Whole(carpet) if carpets.is_empty() || self.is_classic() => {
                tiers::of_carpet(carpet)
            }
            Snakes::Whole(carpet) => {
                let shared = carpet_tiers.get_or_init(|| tiers::shared(carpets));
                tiers::following(&tiers::neighbours(carpet), shared)
            }
            Snakes::State(state) => {
                let shared = state_tiers.get_or_init(|| tiers::of_states(states));
                tiers::following(&tiers::neighbours_in(std::slice::from_ref(state)), shared)
            }
        })
    }

    pub(super) fn near(&self, window: Window) -> Arc<[Vec<usize>; 2]> {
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
