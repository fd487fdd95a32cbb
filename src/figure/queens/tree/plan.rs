//! Where a tree's nodes stand, in board units.

use super::nodes::{SearchTree, TreeNode};
use crate::figure::geometry::{CELL, Window};
use crate::queens::Outcome;
use crate::scene::{Point, Vec2};
use crate::words::{CellNames, signed};

/// Larger boards have a board at each node only in trees with few leaves; else nodes name a square.
const LARGEST_PICTURED: usize = 5;
const MOST_PICTURED_LEAVES: usize = 14;
/// The size of a node's name, and of the numbers at named nodes and at boards.
pub(super) const NAME: f64 = 46.0;
const NUMBER: [f64; 2] = [46.0, 90.0];
/// The side of the board at a solution among named nodes.
pub(super) const MINIATURE: f64 = 330.0;
/// From a named node to that board.
pub(super) const MINIATURE_GAP: f64 = 35.0;
/// The room of a character in ems. A wider typeface is set smaller.
pub(super) const CHARACTER: f64 = 0.7;
const MARGIN: f64 = 10.0;

pub(super) struct TreePlan {
    pub pictured: bool,
    pub sideways: bool,
    /// Half a node's width and height.
    pub half: Vec2,
    pub number_size: f64,
    /// The room for a score or a bound.
    pub number_width: f64,
    /// From one level to the next.
    pub level: f64,
    /// Each node's place across the levels.
    across: Vec<f64>,
    pub window: Window,
}

/// What stands at a leaf: a solution's score, or the bound that lost.
pub(super) fn leaf_number(tree: &SearchTree, node: &TreeNode) -> Option<String> {
    match node.step.outcome {
        Outcome::Solved => tree.shown.board.score(&node.step.queens).map(signed),
        Outcome::Pruned => {
            let sign = if tree.goal == Some(crate::queens::Goal::Lowest) { '≥' } else { '≤' };
            node.step.bound.map(|bound| format!("{sign}{}", signed(bound)))
        }
        Outcome::Open | Outcome::DeadEnd => None,
    }
}

/// A named node's lines: its square, and that square's weight.
pub(super) fn node_lines(tree: &SearchTree, node: &TreeNode, names: CellNames) -> Vec<String> {
    let Some(&queen) = node.step.queens.last() else { return Vec::new() };
    [names.square(queen)].into_iter().chain(tree.shown.board.weight(queen).map(signed)).collect()
}

impl TreePlan {
    pub fn new(tree: &SearchTree, names: CellNames, wants_boards: bool, sideways: bool) -> Self {
        let board = &tree.shown.board;
        let pictured = wants_boards
            || board.size() <= LARGEST_PICTURED
            || (tree.leaves() <= MOST_PICTURED_LEAVES && board.size() <= 12);
        let longest = |texts: &mut dyn Iterator<Item = String>| {
            texts.map(|text| text.chars().count()).max().unwrap_or(0) as f64 * CHARACTER
        };
        let half = if pictured {
            Vec2::splat(board.size() as f64 * CELL / 2.0)
        } else {
            let width = NAME
                * longest(&mut tree.nodes.iter().flat_map(|node| node_lines(tree, node, names)));
            Vec2::new((width / 2.0 + 8.0).max(45.0), if board.has_weights() { 58.0 } else { 45.0 })
        };
        let number_size = NUMBER[usize::from(pictured)];
        let number_width = number_size
            * longest(&mut tree.nodes.iter().filter_map(|node| leaf_number(tree, node)));
        let turned = |size: Vec2| if sideways { Vec2::new(size.y, size.x) } else { size };
        let node = turned(half * 2.0);
        let number = turned(Vec2::new(number_width, number_size));
        let (gap, level) = if pictured {
            (CELL, node.y + 2.0 * CELL)
        } else {
            (MARGIN, node.y + if sideways { 70.0 } else { 110.0 })
        };

        // Named levels have their rows' labels before the first leaf.
        let start = if pictured { 0.0 } else { 1.2 * CELL };
        let mut across = vec![0.0; tree.nodes.len()];
        let mut end = start;
        let mut solutions_end = 0.0_f64;
        for (index, leaf) in tree.nodes.iter().enumerate().filter(|(_, node)| node.is_leaf) {
            let has_number = leaf.step.outcome == Outcome::Pruned
                || (pictured && leaf.step.outcome == Outcome::Solved);
            let reach = (node.x.max(if has_number { number.x } else { 0.0 }) + gap) / 2.0;
            across[index] = end + reach;
            if !pictured && leaf.step.outcome == Outcome::Solved {
                let reach = MINIATURE.max(number.x) / 2.0 + 2.0 * MARGIN;
                across[index] = across[index].max(solutions_end + reach);
                solutions_end = across[index] + reach;
            }
            end = across[index] + reach;
        }
        let mut spans: Vec<_> = tree
            .nodes
            .iter()
            .zip(&across)
            .map(|(node, &at)| node.is_leaf.then_some((at, at)))
            .collect();
        for (index, node) in tree.nodes.iter().enumerate().rev() {
            let (first, last) = spans[index].unwrap_or_default();
            across[index] = (first + last) / 2.0;
            spans[node.parent] = Some((first, spans[node.parent].map_or(last, |span| span.1)));
        }
        let tail = |leaf: &TreeNode| match leaf.step.outcome {
            Outcome::Solved if !pictured => {
                MINIATURE + 60.0 + if number_width > 0.0 { number.y + 30.0 } else { 0.0 }
            }
            Outcome::DeadEnd if !pictured => level,
            Outcome::DeadEnd => 1.3 * CELL,
            Outcome::Solved | Outcome::Pruned if number_width > 0.0 => number.y + number_size * 0.6,
            _ => MARGIN,
        };
        let depth = tree
            .nodes
            .iter()
            .map(|leaf| 2.0 * MARGIN + leaf.depth as f64 * level + node.y + tail(leaf))
            .fold(0.0, f64::max);
        let cells = turned(Vec2::new(end.max(solutions_end), depth) / CELL).ceil();
        let window = Window::whole(cells.y as usize, cells.x as usize);
        Self { pictured, sideways, half, number_size, number_width, level, across, window }
    }

    /// The point at a place across the levels, and a distance along them.
    pub fn point(&self, across: f64, along: f64) -> Point {
        if self.sideways { Point::new(along, across) } else { Point::new(across, along) }
    }

    /// From a node's centre to its side that faces the next level.
    pub fn reach(&self) -> f64 {
        if self.sideways { self.half.x } else { self.half.y }
    }

    pub fn along(&self, depth: usize) -> f64 {
        2.0 * MARGIN + depth as f64 * self.level + self.reach()
    }

    pub fn across(&self, node: usize) -> f64 {
        self.across[node]
    }
}
