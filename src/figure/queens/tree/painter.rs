//! The shapes of a tree: edges, nodes, and what ends a branch.

use std::sync::Arc;

use super::nodes::{SearchTree, TreeNode};
use super::plan::{CHARACTER, MINIATURE, MINIATURE_GAP, NAME, TreePlan, leaf_number, node_lines};
use crate::figure::geometry::{CELL, DevicePx, Scale};
use crate::figure::panel::{Axes, DrawContext, Overlay, cross};
use crate::figure::queens::look::BoardLook;
use crate::figure::queens::painter::BoardPainter;
use crate::figure::queens::position::{Position, Situation};
use crate::figure::queens::squares::Squares;
use crate::figure::typeset::TextStyle;
use crate::figure::warning::Detail;
use crate::queens::Outcome;
use crate::scene::path::{joined, polyline, rect, rounded};
use crate::scene::{Item, Paint, Path, Point, Rect, Transform};

/// The size of a bound that lost, which steps back behind the scores as far as stays legible.
const BOUND: f64 = 68.0;

pub(super) struct TreePainter<'a> {
    pub tree: &'a SearchTree,
    pub plan: &'a TreePlan,
    /// Those of the board at a node.
    pub axes: Axes,
    pub look: BoardLook,
    /// The last step that shows, while the tree grows.
    pub step: Option<usize>,
    pub context: &'a DrawContext<'a>,
}

impl TreePainter<'_> {
    fn shows(&self, step: usize) -> bool {
        self.step.is_none_or(|last| step <= last)
    }

    fn leads_to_solution(&self, node: &TreeNode) -> bool {
        node.solved_at.is_some_and(|step| self.shows(step))
    }

    fn nodes(&self) -> impl Iterator<Item = (usize, &TreeNode)> {
        self.tree
            .nodes
            .iter()
            .enumerate()
            .filter(|(index, node)| *index == 0 || self.shows(node.step.number))
    }

    /// The point at a distance past a node's centre, toward the next level.
    fn past(&self, (index, node): (usize, &TreeNode), distance: f64) -> Point {
        self.plan.point(self.plan.across(index), self.plan.along(node.depth) + distance)
    }

    pub fn tree(&self) -> Vec<Item> {
        let context = self.context;
        let theme = self.context.theme;
        let width = context.line(if self.plan.pictured { 6.0 } else { 4.0 });
        let edges = |solving: bool| {
            joined(
                self.nodes()
                    .skip(1)
                    .filter(|(_, node)| self.leads_to_solution(node) == solving)
                    .map(|node| self.edge(node)),
            )
        };
        let solving = theme.legible(theme.queen, theme.page);
        let mut items = vec![
            Item::stroke(edges(false), theme.muted_ink, width),
            Item::stroke(edges(true), solving, width * 2.5),
        ];
        for node in self.nodes() {
            if self.step == Some(node.1.step.number) {
                let ring =
                    Rect::from_center_size(self.past(node, 0.0), (self.plan.half * 2.0).to_size());
                let (gap, radius) = if self.plan.pictured { (30.0, 24.0) } else { (9.0, 52.0) };
                items.push(Item::Shape(
                    rounded(ring.inflate(gap, gap), radius),
                    Paint::stroke(theme.accent(0), width * 2.5).filled(theme.tint(0)),
                ));
            }
            if self.plan.pictured {
                items.push(self.miniature(node.1, self.past(node, 0.0), 1.0))
            } else {
                items.extend(self.named(node))
            }
            items.extend(self.ending(node));
        }
        items.extend(self.row_labels());
        items
    }

    fn edge(&self, (index, node): (usize, &TreeNode)) -> Path {
        let plan = self.plan;
        let from = plan.along(node.depth - 1) + plan.reach();
        let to = plan.along(node.depth) - plan.reach();
        let above = plan.across(node.parent);
        let here = plan.across(index);
        let middle = (from + to) / 2.0;
        polyline(
            [(above, from), (above, middle), (here, middle), (here, to)]
                .map(|(across, along)| plan.point(across, along)),
        )
    }

    /// A text that keeps to the room of its characters, whatever the typeface.
    fn text(&self, text: &str, at: Point, look: TextStyle, detail: Detail) -> Option<Item> {
        let room = text.chars().count() as f64 * CHARACTER * look.size * 1.08;
        let mut look = look.centred();
        look.size *= (room / self.context.text.width(text, look)).min(1.0);
        self.context
            .shows_text(detail, look.size)
            .then(|| self.context.text.set(text, at.into(), look))
    }

    /// The node's board at this scale around a point.
    fn miniature(&self, node: &TreeNode, centre: Point, scale: f64) -> Item {
        let theme = self.context.theme;
        let situation = Arc::new(Situation::Node(node.step.clone()));
        let position = Position {
            shown: self.tree.shown.clone(),
            situation,
            look: self.look,
            axes: self.axes,
            words: self.context.words,
        };
        // The names on its branch say what a small board leaves out.
        let log = self.context.log.filter(|_| self.plan.pictured);
        let cell = DevicePx(self.context.scale.cell.0 * scale);
        let context =
            DrawContext { scale: Scale { cell, ..self.context.scale }, log, ..*self.context };
        let mut items =
            BoardPainter::new(Squares::new(&position, &context), &Overlay::default()).board();
        let (frame, width) = match node.step.outcome {
            Outcome::DeadEnd if !theme.is_grey() => (theme.fault, 12.0),
            Outcome::Solved => (theme.legible(theme.queen, theme.page), 14.0),
            _ => (theme.muted_ink, 5.0),
        };
        let area = self.axes.window.area(self.axes.window);
        let width = context.line(width);
        items.push(Item::Shape(
            rect(area.inflate(width / 2.0, width / 2.0)),
            Paint::sharp_stroke(frame, width),
        ));
        let half = area.width() / 2.0 * scale;
        Item::group(Transform { x: centre.x - half, y: centre.y - half, scale }, items)
    }

    fn named(&self, node: (usize, &TreeNode)) -> Vec<Item> {
        let theme = self.context.theme;
        let centre = self.past(node, 0.0);
        let half = self.plan.half;
        let fill = if self.leads_to_solution(node.1) { theme.queen_square } else { theme.tile };
        let edge =
            if node.1.step.outcome == Outcome::DeadEnd { theme.fault } else { theme.muted_ink };
        let radius = if half.y > 45.0 { 22.0 } else { 45.0 };
        let plate = rounded(Rect::from_center_size(centre, (half * 2.0).to_size()), radius);
        let mut items =
            vec![Item::Shape(plate, Paint::stroke(edge, self.context.line(4.0)).filled(fill))];
        let lines = node_lines(self.tree, node.1, self.axes.names);
        for (index, line) in lines.iter().enumerate() {
            let y = centre.y + (index as f64 - (lines.len() - 1) as f64 / 2.0) * (NAME + 4.0);
            let weight = if index == 0 { TextStyle::regular } else { TextStyle::bold };
            items.extend(self.text(
                line,
                Point::new(centre.x, y),
                weight(NAME, theme.legible(theme.ink, fill)),
                Detail::Names,
            ));
        }
        items
    }

    /// The cross of a dead end, a solution's board and score, or the bound of a pruned branch.
    fn ending(&self, node: (usize, &TreeNode)) -> Vec<Item> {
        let plan = self.plan;
        let theme = self.context.theme;
        let mut items = Vec::new();
        let mut distance = plan.reach();
        match node.1.step.outcome {
            Outcome::DeadEnd if plan.pictured => {
                items.push(Item::stroke(
                    cross(self.past(node, distance + 76.0), 28.0),
                    theme.fault,
                    self.context.line(14.0),
                ));
            }
            // The cross stands in the level of the row that has no free square.
            Outcome::DeadEnd => {
                let stub = polyline([distance, plan.level - 32.0].map(|far| self.past(node, far)));
                items.push(Item::stroke(
                    stub,
                    theme.fault.mix(theme.page, 0.5),
                    self.context.line(3.0),
                ));
                items.push(Item::stroke(
                    cross(self.past(node, plan.level), 16.0),
                    theme.fault,
                    self.context.line(7.0),
                ));
            }
            Outcome::Solved if !plan.pictured => {
                let scale = MINIATURE / (self.axes.window.rows as f64 * CELL);
                items.push(self.miniature(
                    node.1,
                    self.past(node, distance + MINIATURE_GAP + MINIATURE / 2.0),
                    scale,
                ));
                distance += MINIATURE_GAP + MINIATURE;
            }
            _ => {}
        }
        if let Some(number) = leaf_number(self.tree, node.1) {
            let extent = if plan.sideways { plan.number_width } else { plan.number_size };
            let look = match node.1.step.outcome {
                Outcome::Solved => TextStyle::bold(plan.number_size, theme.ink),
                _ => {
                    let size = BOUND.max(self.context.smallest_text().ceil());
                    TextStyle::regular(plan.number_size.min(size), theme.accent(1))
                }
            };
            items.extend(self.text(
                &number,
                self.past(node, distance + plan.number_size * 0.4 + extent / 2.0),
                look,
                Detail::Weights,
            ));
        }
        items
    }

    /// Beside each level of named nodes, the row that it fills.
    fn row_labels(&self) -> Vec<Item> {
        if self.plan.pictured || self.context.bare {
            return Vec::new();
        }
        let given = self.tree.nodes[0].step.queens.len();
        let depth =
            |node: &TreeNode| node.depth + usize::from(node.step.outcome == Outcome::DeadEnd);
        let levels = self.tree.nodes.iter().map(depth).max().unwrap_or(0);
        let label = |depth: usize| {
            let row = self.axes.names.row((given + depth) as i64);
            let at = self.plan.point(CELL / 2.0, self.plan.along(depth));
            self.text(
                &row,
                at,
                TextStyle::regular(NAME, self.context.theme.muted_ink),
                Detail::Names,
            )
        };
        (1..=levels).filter_map(label).collect()
    }
}
