//! A scene as one flat list, since TikZ would scale neither pens nor type with a group.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::formula::latex;
use crate::render::clip::clipped;
use crate::scene::{Item, Paint, Path, Placed, Rect, Scene, Stroke, Text, Transform};

/// About how many words of TeX's main memory a node takes, and a line or curve of a path.
const NODE_WORDS: usize = 170;
const ELEMENT_WORDS: usize = 25;
/// So many pixels past the largest picture are still within the lengths of TeX.
const FARTHEST: f64 = 2000.0;

/// Paths, points and pens are in the scene's pixels.
pub(super) enum TikzLeaf {
    Comment(&'static str, Option<usize>),
    Shape(Path, Paint),
    Symbols(Arc<[Placed]>, Transform, Paint),
    /// A line that is stroked with a wide pen and then with a narrow one, such as a snake.
    EdgedLine(Path, Stroke, Paint),
    Text(Text),
    StartClip(Rect),
    EndClip,
}

/// About how many words of TeX's main memory a scene takes, without the names of its cells.
pub(crate) fn memory_words(scene: &Scene) -> usize {
    let of_path = |path: &Path| ELEMENT_WORDS * (path.elements().len() + 2);
    let words = |leaf: &TikzLeaf| match leaf {
        TikzLeaf::Shape(path, _) => of_path(path),
        TikzLeaf::EdgedLine(path, ..) => 2 * of_path(path),
        TikzLeaf::Symbols(set, ..) => set.iter().map(|placed| of_path(&placed.symbol.path)).sum(),
        TikzLeaf::Text(text) if latex(text, &mut BTreeSet::new()).is_none() => {
            of_path(&text.line.outline())
        }
        TikzLeaf::Text(text) => NODE_WORDS + 2 * text.string().len(),
        TikzLeaf::Comment(..) | TikzLeaf::StartClip(_) | TikzLeaf::EndClip => 0,
    };
    leaves(scene).iter().map(words).sum()
}

pub(super) fn leaves(scene: &Scene) -> Vec<TikzLeaf> {
    let mut leaves = Vec::new();
    for item in &scene.items {
        flatten(item, Transform::IDENTITY, scene.canvas(), &mut leaves);
    }
    leaves
}

/// What lies wholly outside `view` is left out.
fn flatten(item: &Item, at: Transform, view: Rect, leaves: &mut Vec<TikzLeaf>) {
    let shows =
        |bounds: Rect, paint: Paint| view.overlaps(bounds.inflate(paint.reach(), paint.reach()));
    match item {
        Item::Comment(part, number) => leaves.push(TikzLeaf::Comment(part, *number)),
        Item::Cued(cued) => cued.items.iter().for_each(|item| flatten(item, at, view, leaves)),
        Item::Faded(..) => {}
        Item::Shape(path, _) if path.elements().is_empty() => {}
        Item::Shape(path, paint) => {
            let path = at.affine() * path;
            let paint = scaled(*paint, at.scale);
            let bounds = path.control_box();
            // A line through a crop of a huge board can be longer than any length of TeX.
            let near = view.inflate(view.width().min(FARTHEST), view.height().min(FARTHEST));
            let is_far = !near.contains_rect(bounds);
            if is_far && let Some(fills) = clipped(&path, paint, view) {
                let fills = fills.into_iter();
                leaves.extend(fills.map(|(path, color)| TikzLeaf::Shape(path, Paint::fill(color))));
            } else if shows(bounds, paint) {
                leaves.push(TikzLeaf::Shape(path, paint));
            }
        }
        Item::Symbols { set, transform, paint } => {
            let at = at.around(*transform);
            let paint = scaled(*paint, at.scale);
            let shown = set.iter().filter(|placed| shows(at.apply(placed.bounds()), paint));
            leaves.push(TikzLeaf::Symbols(shown.cloned().collect(), at, paint));
            join_edge_and_body(leaves);
        }
        Item::Text(text)
            if text.line.outlines.is_empty() || !view.overlaps(at.apply(text.bounds())) => {}
        Item::Text(text) => {
            let origin = at.affine() * text.origin;
            let size = text.size * at.scale;
            leaves.push(TikzLeaf::Text(Text { origin, size, ..text.clone() }));
        }
        Item::Group { transform, clip, items } => {
            let at = at.around(*transform);
            let clip = clip.map(|clip| view.intersect(at.apply(clip)));
            leaves.extend(clip.map(TikzLeaf::StartClip));
            items.iter().for_each(|item| flatten(item, at, clip.unwrap_or(view), leaves));
            leaves.extend(clip.map(|_| TikzLeaf::EndClip));
        }
        Item::Mosaic(mosaic) => mosaic.items(&mut |item| flatten(&item, at, view, leaves)),
    }
}

/// A snake comes as the edge of its body, that of its head, and its body again. The two edges have
/// one colour, so the head's can go first, which leaves one path for an author to edit.
fn join_edge_and_body(leaves: &mut Vec<TikzLeaf>) {
    let (edge, head, body) = match &leaves[..] {
        [.., edge, TikzLeaf::Shape(_, head), body] => (edge, Some(*head), body),
        [.., edge, body] => (edge, None, body),
        _ => return,
    };
    let (TikzLeaf::Symbols(under, under_at, edge), TikzLeaf::Symbols(over, at, body)) =
        (edge, body)
    else {
        return;
    };
    let ([under], [over]) = (&under[..], &over[..]) else { return };
    let Paint { fill: None, stroke: Some(pen) } = *edge else { return };
    let place = |placed: &Placed, at: &Transform| at.around(placed.shift());
    let is_one_line =
        under.symbol.key == over.symbol.key && place(under, under_at) == place(over, at);
    if is_one_line && head.is_none_or(|head| head == Paint::fill(pen.color)) {
        let line = TikzLeaf::EdgedLine(place(over, at).affine() * &over.symbol.path, pen, *body);
        leaves.pop();
        leaves.remove(leaves.len() - 1 - usize::from(head.is_some()));
        leaves.push(line);
    }
}

fn scaled(mut paint: Paint, scale: f64) -> Paint {
    if let Some(pen) = &mut paint.stroke {
        pen.width *= scale;
    }
    paint
}
