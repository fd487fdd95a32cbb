//! What a user's state has lost since the one before, where no other snake lies now.

use rustc_hash::FxHashSet;

use super::laid::{LaidSnakes, Moment};
use crate::carpet::{Cell, Step};
use crate::figure::geometry::Window;
use crate::figure::style::Theme;
use crate::scene::path::{circle, joined, polyline};
use crate::scene::{Color, Item};

const WIDTH: f64 = 24.0;

/// The stretches of snakes that have gone from the cells in view.
pub(super) fn of(laid: &LaidSnakes) -> Vec<Vec<Cell>> {
    let shows_changes = laid.moment.is_none_or(|moment| moment == Moment::Laid);
    let Some(state) = laid.model.state().filter(|_| shows_changes) else { return Vec::new() };
    let taken: FxHashSet<_> = state.laid().flat_map(|snake| state.cells(snake)).collect();
    let is_left = |cell: &Cell| laid.window.contains(*cell) && !taken.contains(cell);
    let mut stretches = Vec::new();
    for snake in (1..=state.n()).filter(|&snake| state.has_changed(snake)) {
        let left: Vec<_> = state.cells_before(snake).iter().copied().filter(is_left).collect();
        let runs = left.chunk_by(|&one, &next| Step::between(one, next).is_some());
        stretches.extend(runs.map(<[Cell]>::to_vec));
    }
    stretches
}

pub(super) fn color(theme: &Theme) -> Color {
    theme.muted_ink.mix(theme.tile, 0.62)
}

pub(super) fn items(stretches: &[Vec<Cell>], window: Window, theme: &Theme) -> Vec<Item> {
    let line = |cells: &Vec<Cell>| polyline(cells.iter().map(|&cell| window.centre(cell)));
    let dot = |cells: &Vec<Cell>| circle(window.centre(cells[0]), WIDTH * 0.7);
    let (dots, lines): (Vec<_>, Vec<_>) = stretches.iter().partition(|cells| cells.len() == 1);
    let lines = (!lines.is_empty())
        .then(|| Item::stroke(joined(lines.into_iter().map(line)), color(theme), WIDTH));
    let dots =
        (!dots.is_empty()).then(|| Item::fill(joined(dots.into_iter().map(dot)), color(theme)));
    lines.into_iter().chain(dots).collect()
}
