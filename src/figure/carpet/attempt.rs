//! A wrong answer's snakes: which part of them to show, and in which colours.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::SnakeGrid;
use super::look::CarpetLook;
use super::pieces::{SnakeColor, SnakePiece, visible_pieces};
use super::tiers;
use crate::carpet::{Cell, Fault, FaultKind, Verdict};
use crate::figure::geometry::Window;

/// A carpet with a longer side is shown only around its first fault.
const LONGEST_WHOLE: i64 = 50;
/// A reader who can zoom gets it whole up to the judge's largest, with N = 500.
const MOST_ZOOMED_CELLS: u64 = 125_250;
const NEIGHBOURHOOD: (i64, i64) = (11, 17);
/// Cells outside the carpet are always shown up to this far from it.
const MARGIN: i64 = 2;
const HIGHEST_PILE: usize = 16;

pub(super) struct WrongSnakes {
    pub verdict: Arc<Verdict>,
    pub window: Window,
    /// Snake 1 first.
    pub colors: Vec<SnakeColor>,
}

/// The carpet that an answer claims, cut to a size that arithmetic can bear.
pub(super) fn claimed_grid(verdict: &Verdict) -> Window {
    let (height, width) = verdict.sides().filter(|&(h, w)| h > 0 && w > 0).unwrap_or((0, 0));
    Window::spanning(1..=height.min(i32::MAX.into()), 1..=width.min(i32::MAX.into()))
}

impl WrongSnakes {
    pub fn new(verdict: Arc<Verdict>, look: &CarpetLook, window: Window) -> Self {
        let mut snakes = Self { verdict, window, colors: Vec::new() };
        snakes.colors = snakes.colored(look);
        snakes
    }

    pub fn snakes(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = Cell> + Clone)> {
        (1..).zip(self.verdict.attempt().into_iter().flat_map(|attempt| attempt.cells()))
    }

    /// Faulty snakes get colours that differ where they touch or overlap in view.
    fn colored(&self, look: &CarpetLook) -> Vec<SnakeColor> {
        let faulty = self.verdict.faulty_snakes();
        let colored = |snake: usize| {
            look.highlights(snake).unwrap_or_else(|| {
                faulty.binary_search(&snake).is_ok()
                    || self.verdict.undecided_snakes().contains(&snake)
            })
        };
        let mut owners: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
        for (snake, cells) in self.snakes().filter(|(snake, _)| colored(*snake)) {
            for cell in cells.filter(|&cell| self.window.contains(cell)) {
                // Under a pile of snakes, only the upper few show.
                let pile = owners.entry(cell).or_default();
                pile.truncate(3);
                pile.insert(0, snake - 1);
            }
        }
        let mut graph = vec![Vec::new(); self.snakes().count()];
        for (&(row, column), here) in &owners {
            let near = [(row, column), (row + 1, column), (row, column + 1)];
            for &other in near.iter().filter_map(|cell| owners.get(cell)).flatten() {
                here.iter().for_each(|&node| tiers::join(&mut graph, node, other));
            }
        }
        // Light colours first, for the red marks to stand out on.
        let tiers =
            tiers::color(&graph, |node| if node % 2 == 0 { [2, 3, 1, 0] } else { [3, 2, 1, 0] });
        let color = |(snake, tier)| {
            let own = SnakeColor::Snake { odd: snake % 2 == 1, tier, newest: false };
            if colored(snake) { own } else { SnakeColor::Grey }
        };
        (1..).zip(tiers).map(color).collect()
    }

    pub fn grid(&self, window: Window) -> SnakeGrid {
        let mut grid = SnakeGrid::new(window, self.colors.len());
        self.pieces(&mut |piece| grid.add(piece));
        grid
    }

    /// Grey snakes first, so that they never hide a faulty one.
    pub fn pieces(&self, emit: &mut dyn FnMut(&SnakePiece<'_>)) {
        let mut piles: FxHashMap<Cell, usize> = FxHashMap::default();
        // An answer can heap millions of pieces on a few cells, and more would show nothing new.
        let mut emit_visible = |piece: &SnakePiece<'_>| {
            let heights = piece.cells.iter().map(|&cell| {
                let pile = piles.entry(cell).or_default();
                *pile += 1;
                *pile
            });
            if heights.min() <= Some(HIGHEST_PILE) {
                emit(piece);
            }
        };
        for grey in [true, false] {
            for ((snake, cells), &color) in self.snakes().zip(&self.colors) {
                if (color == SnakeColor::Grey) == grey && self.window.rows > 0 {
                    visible_pieces((snake, color), cells, self.window, &mut emit_visible);
                }
            }
        }
    }
}

/// The whole carpet, or the neighbourhood of its first fault, with the cells that stray near it.
pub(super) fn frame(grid: Window, faults: &[Fault], zooms: bool) -> Window {
    if grid.rows == 0 {
        return grid;
    }
    let mut window = grid;
    if grid.bottom().max(grid.right()) > LONGEST_WHOLE
        && !(zooms && grid.cell_count() <= MOST_ZOOMED_CELLS)
    {
        // A wild coordinate says nothing of where its snake went wrong; the jump to it does.
        let mut cells = faults.iter().flat_map(Fault::cells).copied();
        let (row, column) =
            cells.find(|&cell| with_margin(grid, MARGIN).contains(cell)).unwrap_or((1, 1));
        let around = |at: i64, length: i64, last: i64| {
            let start = (at.clamp(1, last) - length / 2).min(last + 1 - length).max(1);
            start..=last.min(start + length - 1)
        };
        window = Window::spanning(
            around(row, NEIGHBOURHOOD.0, grid.bottom()),
            around(column, NEIGHBOURHOOD.1, grid.right()),
        );
    }
    // Swapped sides put whole snakes outside, as far as the longer side reaches.
    let reach = if window == grid { grid.bottom().max(grid.right()).max(MARGIN) } else { MARGIN };
    let strays =
        faults.iter().filter(|fault| fault.kind() == FaultKind::Outside).flat_map(Fault::cells);
    let grown = |limit: Window| {
        strays.clone().copied().filter(|&cell| limit.contains(cell)).fold(window, Window::with)
    };
    let wide = grown(with_margin(window, reach));
    let fits = wide.rows.max(wide.columns) as i64 <= LONGEST_WHOLE + 2 * MARGIN;
    if fits { wide } else { grown(with_margin(window, MARGIN)) }
}

fn with_margin(window: Window, margin: i64) -> Window {
    Window::spanning(
        window.top - margin..=window.bottom() + margin,
        window.left - margin..=window.right() + margin,
    )
}
