//! Where a tree's nodes stand, in board units.

use super::discs::{self, DISC_TEXT};
use super::nodes::{SearchTree, TreeNode};
use crate::figure::geometry::{CELL, Window};
use crate::queens::{By, Outcome};
use crate::scene::{Point, Rect, Vec2};
use crate::words::{CellNames, signed};

/// Only a tree with few leaves, of a board up to this size, has a board at each node.
const LARGEST_PICTURED: usize = 12;
const MOST_PICTURED_LEAVES: usize = 14;
/// The size of a node's name, and of the number at a named node.
pub(super) const NAME: f64 = 46.0;
const NUMBER_AT_BOARD: f64 = 90.0;
/// The side of the board at a solution among named nodes.
pub(super) const MINIATURE: f64 = 330.0;
/// From a named node to that board.
pub(super) const MINIATURE_GAP: f64 = 35.0;
/// From a named node that is rejected to the middle of its attacker's name.
pub(super) const REJECTION: f64 = 60.0;
/// The room of a character in ems. A wider typeface is set smaller.
pub(super) const CHARACTER: f64 = 0.7;
const MARGIN: f64 = 10.0;
/// The room before the first node, for the label of each level's line.
const LABELS: f64 = 1.2 * CELL;

/// How high a sideways tree of discs may be for its width, from the roomiest to the narrowest.
const SIDEWAYS_ASPECTS: [f64; 10] = [0.8, 1.0, 1.1, 1.2, 1.4, 1.7, 2.0, 2.4, 3.0, 4.0];

/// What stands at each node.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeForm {
    Board,
    /// The new queen's square, with its weight.
    Name,
    /// Only her place in her line.
    Disc,
}

/// One way to draw a tree.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TreeForm {
    pub nodes: NodeForm,
    /// Its levels follow each other from left to right.
    pub sideways: bool,
    /// The levels of discs spread out until the tree is only so many times as high as it is wide,
    /// or if it stands upright, at least so many.
    aspect: f64,
}

impl TreeForm {
    /// From the form that shows the most to that which is narrowest.
    pub fn all(tree: &SearchTree, wants_boards: bool) -> Vec<Self> {
        let has_boards = wants_boards
            || (tree.leaves().count() <= MOST_PICTURED_LEAVES
                && tree.shown.board.size() <= LARGEST_PICTURED);
        let both_ways = |nodes| [false, true].map(|sideways| Self { nodes, sideways, aspect: 0.0 });
        let disc = |sideways, aspect| Self { nodes: NodeForm::Disc, sideways, aspect };
        let mut forms =
            Vec::from_iter(both_ways(NodeForm::Board).into_iter().filter(|_| has_boards));
        if !wants_boards {
            forms.extend(both_ways(NodeForm::Name));
            forms.push(disc(false, 0.45));
            forms.extend(SIDEWAYS_ASPECTS.map(|aspect| disc(true, aspect)));
        }
        forms
    }
}

#[derive(Clone)]
pub(super) struct TreePlan {
    pub nodes: NodeForm,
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
        Outcome::Pruned => Some(format!("{}{}", tree.bound_sign(), signed(node.step.bound?))),
        Outcome::Open | Outcome::DeadEnd | Outcome::Rejected => None,
    }
}

/// A named node's lines: its square, and that square's weight.
pub(super) fn node_lines(tree: &SearchTree, node: &TreeNode, names: CellNames) -> Vec<String> {
    let Some(&queen) = node.step.queens.last() else { return Vec::new() };
    [names.square(queen)].into_iter().chain(tree.shown.board.weight(queen).map(signed)).collect()
}

/// What a disc holds: the new queen's column, or by columns her row.
pub(super) fn disc_text(tree: &SearchTree, node: &TreeNode, names: CellNames) -> String {
    match node.step.queens.last().filter(|_| node.depth > 0) {
        Some(&(_, column)) if tree.shown.by == By::Rows => names.column(column as i64),
        Some(&(row, _)) => names.row(row as i64),
        None => String::new(),
    }
}

/// The room of the longest of some texts, in ems.
fn longest(texts: impl Iterator<Item = String>) -> f64 {
    texts.map(|text| text.chars().count()).max().unwrap_or(0) as f64 * CHARACTER
}

impl TreePlan {
    pub fn new(tree: &SearchTree, names: CellNames, form: TreeForm) -> Self {
        let board = &tree.shown.board;
        let all = || tree.nodes.iter();
        let (half, number_size) = match form.nodes {
            NodeForm::Board => (Vec2::splat(board.size() as f64 * CELL / 2.0), NUMBER_AT_BOARD),
            NodeForm::Name => {
                let width = NAME * longest(all().flat_map(|node| node_lines(tree, node, names)));
                let height = if board.has_weights() { 58.0 } else { 45.0 };
                (Vec2::new((width / 2.0 + 8.0).max(45.0), height), NAME)
            }
            NodeForm::Disc => {
                let width = DISC_TEXT * longest(all().map(|node| disc_text(tree, node, names)));
                (Vec2::new((width / 2.0 + 6.0).max(discs::RADIUS), discs::RADIUS), DISC_TEXT)
            }
        };
        let mut plan = Self {
            nodes: form.nodes,
            sideways: form.sideways,
            half,
            number_size,
            number_width: number_size * longest(all().filter_map(|node| leaf_number(tree, node))),
            level: 0.0,
            across: Vec::new(),
            window: Window::whole(0, 0),
        };
        let turned = |size: Vec2| if form.sideways { Vec2::new(size.y, size.x) } else { size };
        let node = turned(half * 2.0);
        let number = turned(Vec2::new(plan.number_width, number_size));
        let size = match form.nodes {
            NodeForm::Disc => plan.place_discs(tree, node, number, form.aspect),
            _ => plan.place_leaves(tree, node, number),
        };
        let cells = turned(size / CELL).ceil();
        Self { window: Window::whole(cells.y as usize, cells.x as usize), ..plan }
    }

    pub fn is_pictured(&self) -> bool {
        self.nodes == NodeForm::Board
    }

    /// Discs stand as close as each level allows. The sizes of a node, of a number and of the
    /// whole tree, which it gives, are across the levels and then along them.
    fn place_discs(&mut self, tree: &SearchTree, node: Vec2, number: Vec2, aspect: f64) -> Vec2 {
        let under = |node: &TreeNode| leaf_number(tree, node).map(|_| number.x);
        let mut across = discs::places(tree, node.x, under);
        across.iter_mut().for_each(|at| *at += LABELS);
        let breadth =
            across.iter().copied().fold(0.0, f64::max) + node.x.max(number.x) / 2.0 + 2.0 * MARGIN;

        let levels = tree.nodes.iter().map(|node| node.depth).max().unwrap_or(0).max(1) as f64;
        let under = if self.number_width > 0.0 { number.y + DISC_TEXT * 0.6 } else { 0.0 };
        let ends = 4.0 * MARGIN + node.y + under;
        let wanted = if self.sideways { breadth / aspect } else { breadth * aspect };
        let least = node.y + discs::SHORTEST_EDGE.max(ends - node.y);
        self.level = ((wanted - ends) / levels).max(least);
        self.across = across;
        Vec2::new(breadth, levels * self.level + ends)
    }

    /// Each leaf has a stretch across the levels to itself, with room for what ends its branch.
    fn place_leaves(&mut self, tree: &SearchTree, node: Vec2, number: Vec2) -> Vec2 {
        let Self { sideways, number_size, number_width, .. } = *self;
        let pictured = self.is_pictured();
        let (gap, level) = if pictured {
            (CELL, node.y + 2.0 * CELL)
        } else {
            (MARGIN, node.y + if sideways { 70.0 } else { 110.0 })
        };

        let mut across = vec![0.0; tree.nodes.len()];
        let mut end = if pictured { 0.0 } else { LABELS };
        let mut solutions_end = 0.0_f64;
        // A solution's board may reach under its neighbours only if they all end above it.
        let depths = |solved| {
            let is_so = move |leaf: &&TreeNode| (leaf.step.outcome == Outcome::Solved) == solved;
            tree.leaves().filter(is_so).map(|leaf| leaf.depth)
        };
        let stands_alone = depths(false).max() >= depths(true).min();
        for leaf in tree.leaves() {
            let index = leaf.index;
            let has_number = leaf.step.outcome == Outcome::Pruned
                || (pictured && leaf.step.outcome == Outcome::Solved);
            let mut reach = (node.x.max(if has_number { number.x } else { 0.0 }) + gap) / 2.0;
            across[index] = end + reach;
            if !pictured && leaf.step.outcome == Outcome::Solved {
                let of_board = MINIATURE.max(number.x) / 2.0 + 2.0 * MARGIN;
                reach = if stands_alone { reach.max(of_board) } else { reach };
                across[index] = (end + reach).max(solutions_end + of_board);
                solutions_end = across[index] + of_board;
            }
            end = across[index] + reach;
        }
        let span =
            |node: &TreeNode| node.is_leaf().then(|| (across[node.index], across[node.index]));
        let mut spans: Vec<_> = tree.nodes.iter().map(span).collect();
        for (index, node) in tree.nodes.iter().enumerate().rev() {
            let (first, last) = spans[index].unwrap_or_default();
            across[index] = (first + last) / 2.0;
            spans[node.parent] = Some((first, spans[node.parent].map_or(last, |span| span.1)));
        }
        let tail = |leaf: &TreeNode| match leaf.ending() {
            Outcome::Solved if !pictured => {
                MINIATURE + 60.0 + if number_width > 0.0 { number.y + 30.0 } else { 0.0 }
            }
            Outcome::DeadEnd if !pictured => level,
            Outcome::Rejected if !pictured => REJECTION + 2.0 * NAME,
            Outcome::DeadEnd => 1.3 * CELL,
            Outcome::Solved | Outcome::Pruned if number_width > 0.0 => number.y + number_size * 0.6,
            _ => MARGIN,
        };
        let depth =
            |leaf: &TreeNode| 2.0 * MARGIN + leaf.depth as f64 * level + node.y + tail(leaf);
        self.level = level;
        self.across = across;
        Vec2::new(end.max(solutions_end), tree.nodes.iter().map(depth).fold(0.0, f64::max))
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

    /// The point at a distance past a node's centre, toward the next level.
    pub fn past(&self, node: &TreeNode, distance: f64) -> Point {
        self.point(self.across[node.index], self.along(node.depth) + distance)
    }

    pub fn area(&self, node: &TreeNode) -> Rect {
        Rect::from_center_size(self.past(node, 0.0), (self.half * 2.0).to_size())
    }

    pub fn across(&self, node: usize) -> f64 {
        self.across[node]
    }
}
