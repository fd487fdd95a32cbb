//! The closest places for a tree's nodes: each subtree moves up to the outline of those before it.

use super::nodes::{SearchTree, TreeNode};

pub(super) const RADIUS: f64 = 36.0;
/// The size of the text in a disc, and of a score under one.
pub(super) const DISC_TEXT: f64 = 56.0;
pub(super) const SHORTEST_EDGE: f64 = 56.0;
const GAP: f64 = 7.0;

/// How far a subtree reaches before and after its root, at each of its levels.
type Outline = Vec<(f64, f64)>;

/// Each node's place across the levels, such that the first disc starts at 0. `under` gives the
/// breadth of what stands under a leaf, in the next level.
pub(super) fn places(
    tree: &SearchTree,
    breadth: f64,
    under: impl Fn(&TreeNode) -> Option<f64>,
) -> Vec<f64> {
    let centred = |breadth: f64| (-breadth / 2.0, breadth / 2.0);
    let mut outlines = vec![Outline::new(); tree.nodes.len()];
    // At first from each node's parent.
    let mut places = vec![0.0; tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let mut below = Outline::from_iter(under(node).map(centred));
        for &child in &node.children {
            places[child] = append(&mut below, &std::mem::take(&mut outlines[child]));
        }
        let middle = node.children.last().map_or(0.0, |&last| places[last] / 2.0);
        node.children.iter().for_each(|&child| places[child] -= middle);
        let below = below.into_iter().map(|(start, end)| (start - middle, end - middle));
        outlines[index] = [centred(breadth)].into_iter().chain(below).collect();
    }
    places[0] = outlines[0].iter().map(|&(start, _)| -start).fold(0.0, f64::max);
    for (index, node) in tree.nodes.iter().enumerate().skip(1) {
        places[index] += places[node.parent];
    }
    places
}

/// Puts a subtree as close after some others as it fits, and gives the place of its root.
fn append(others: &mut Outline, subtree: &Outline) -> f64 {
    let needed = others.iter().zip(subtree).map(|(other, own)| other.1 + GAP - own.0);
    let place = needed.fold(0.0, f64::max);
    for (level, &(start, end)) in subtree.iter().enumerate() {
        match others.get_mut(level) {
            Some(other) => other.1 = place + end,
            None => others.push((place + start, place + end)),
        }
    }
    place
}
