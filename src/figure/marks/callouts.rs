//! A text for the margin, and the ways in which its leader can leave the board.

use super::arrows::Arrow;
use super::mark::Side;
use super::outlines::pen;
use super::resolve::PanelMark;
use crate::figure::geometry::{CELL, Region, Window};
use crate::figure::panel::DrawContext;
use crate::scene::{Point, Rect};

/// Where a leader starts, in board units, to run straight to a side.
#[derive(Clone, Copy)]
pub(super) struct LeaderExit {
    pub side: Side,
    pub from: Point,
    /// It starts mid-cell at the board's edge, and so runs into an axis label if there is one.
    pub mid_cell: bool,
    /// How much worse than the best on this side it looks, in cells.
    pub flaw: f64,
}

pub(super) struct Callout {
    pub text: String,
    pub accent: usize,
    pub exits: Vec<LeaderExit>,
    /// The box around its outline, along which no other leader should run.
    pub outline: Option<Rect>,
}

impl Callout {
    /// For a mark's cells, if it has a text.
    pub fn of_outline(mark: &PanelMark, context: &DrawContext<'_>) -> Option<Self> {
        let text = mark.text.clone()?;
        let PanelMark { ref region, window, .. } = *mark;
        let whole = window.area(window);
        let inset = pen(context).1;
        let mut exits = Vec::new();
        for side in Side::ALL {
            let Some(face) = face(region, side) else { continue };
            let area = window.area(face);
            let (ends, count) = if side.is_level() {
                ([area.x0, area.x1], face.columns)
            } else {
                ([area.y0, area.y1], face.rows)
            };
            let (out, inward, rim) = match side {
                Side::Top => (area.y0, 1.0, 0.0),
                Side::Bottom => (area.y1, -1.0, whole.y1),
                Side::Left => (area.x0, 1.0, 0.0),
                Side::Right => (area.x1, -1.0, whole.x1),
            };
            let mut exit = |along: f64, depth: f64, mid_cell, flaw| {
                let out = out + inward * depth;
                let from =
                    if side.is_level() { Point::new(along, out) } else { Point::new(out, along) };
                exits.push(LeaderExit { side, from, mid_cell, flaw });
            };
            if out == rim && count % 2 == 1 {
                exit((ends[0] + ends[1]) / 2.0, inset, true, 0.0);
            }
            let lines = [(count / 2, 0.1), (count / 2 + 1, 0.2)];
            for (line, flaw) in lines.into_iter().filter(|(line, _)| (1..count).contains(line)) {
                // A gap may lie between the face's start and this line.
                let column = face.left + line as i64;
                let level = window.centre((face.top, column)).0 - CELL / 2.0;
                let along = if side.is_level() { level } else { ends[0] + line as f64 * CELL };
                exit(along, inset, false, flaw);
            }
            // At a corner the leader carries the outline's own side on.
            exit(ends[0] + inset, inset + 13.0, false, 0.6);
            exit(ends[1] - inset, inset + 13.0, false, 0.7);
        }
        let outline = region.runs().map(|run| window.area(run)).reduce(|a, b| a.union(b));
        Some(Self { text, accent: mark.accent, exits, outline })
    }

    pub fn of_arrow(arrow: &Arrow, mark: &PanelMark) -> Option<Self> {
        let text = mark.text.clone()?;
        let exits = arrow.grid_crossings().flat_map(|(from, level)| {
            let sides = if level { [Side::Left, Side::Right] } else { [Side::Top, Side::Bottom] };
            sides.map(|side| LeaderExit { side, from, mid_cell: false, flaw: 0.0 })
        });
        Some(Self { text, accent: mark.accent, exits: exits.collect(), outline: None })
    }
}

/// The first line of neighbouring cells among those nearest to a side.
fn face(region: &Region, side: Side) -> Option<Window> {
    let runs = region.runs();
    let column = match side {
        Side::Top => return region.runs().next(),
        Side::Bottom => return runs.last(),
        Side::Left => runs.clone().map(|run| run.left).min()?,
        Side::Right => runs.clone().map(Window::right).max()?,
    };
    let top = runs.clone().find(|run| run.contains((run.top, column)))?.top;
    let bottom = (top..).take_while(|&row| region.contains((row, column))).last()?;
    Some(Window::spanning(top..=bottom, column..=column))
}
