//! The line around a region.

use super::resolve::PanelMark;
use crate::figure::geometry::{CELL, PageUnits};
use crate::figure::panel::DrawContext;
use crate::scene::path::{bend, joined};
use crate::scene::{Item, Path, Point, Transform, Vec2};

const WIDTH: f64 = 4.5;
const LARGE_BOARD: u64 = 10_000;
const MOST_PARTS: usize = 60;
const RADIUS: f64 = 13.0;

/// The line's width, and how far inside the cells it runs. Around tiny cells it runs outside.
pub(super) fn pen(context: &DrawContext<'_>) -> (f64, f64) {
    let width = WIDTH.max(context.scale.on_board(PageUnits(1.5)));
    (width, if width > CELL / 8.0 { -width } else { (width / 2.0 + 1.0).min(WIDTH) })
}

/// The halo and the line around a mark's cells.
pub(super) fn outline(mark: &PanelMark, context: &DrawContext<'_>) -> (Item, Item) {
    let PanelMark { region, window, .. } = mark;
    let (width, inset) = pen(context);
    let path = joined(region.borders().iter().map(|cells| border(&window.corners(cells), inset)));
    let halo = width + width.min(if inset > 0.0 { 3.5 } else { f64::MAX });
    // On a large board each side stands alone, so that a bitmap need not repaint all between them.
    let is_parted = window.cell_count() > LARGE_BOARD && path.elements().len() < MOST_PARTS;
    let parts = if is_parted {
        path.segments().map(|side| Path::from_path_segments([side].into_iter())).collect()
    } else {
        vec![path]
    };
    let stroked = |color, width| {
        let strokes = parts.iter().map(|part| Item::stroke(part.clone(), color, width));
        Item::group(Transform::IDENTITY, strokes.collect())
    };
    (stroked(context.theme.page, halo), stroked(context.theme.accent(mark.accent), width))
}

/// A closed line with round corners, moved to the right of the way round.
fn border(corners: &[Point], inset: f64) -> Path {
    let mut path = Path::new();
    let way =
        |from: Point, to: Point| (to - from) / ((to.x - from.x).abs() + (to.y - from.y).abs());
    let right = |way: Vec2| Vec2::new(-way.y, way.x);
    for (index, &corner) in corners.iter().enumerate() {
        let before = corners[(index + corners.len() - 1) % corners.len()];
        let after = corners[(index + 1) % corners.len()];
        let arriving = way(before, corner);
        let leaving = way(corner, after);
        let moved = corner + (right(arriving) + right(leaving)) * inset;
        // An inner corner hugs the cell that is left out.
        let radius = if leaving == right(arriving) { RADIUS } else { inset.max(0.0) };
        if index == 0 {
            path.move_to(moved - arriving * radius);
        }
        bend(&mut path, moved - arriving * radius, moved, moved + leaving * radius);
    }
    path.close_path();
    path
}
