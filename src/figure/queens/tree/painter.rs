//! The shapes of a tree: edges, nodes, and what ends a branch.

use std::sync::Arc;

use super::discs::DISC_TEXT;
use super::nodes::TreeNode;
use super::plan::{
    CHARACTER, MINIATURE, MINIATURE_GAP, NAME, NodeForm, REJECTION, TreePlan, disc_text,
    leaf_number, node_lines,
};
use super::view::TreeView;
use crate::figure::geometry::{CELL, DevicePx, Scale};
use crate::figure::panel::{CuedItems, DrawContext, Overlay, cross};
use crate::figure::queens::painter::BoardPainter;
use crate::figure::typeset::TextStyle;
use crate::figure::warning::Detail;
use crate::queens::Outcome;
use crate::scene::path::{joined, polyline, rect, rounded};
use crate::scene::{Color, Cue, Item, Paint, Path, Point, Route, Transform};

/// The size of a bound that lost, which steps back behind the scores as far as stays legible.
const BOUND: f64 = 68.0;
/// The usual milliseconds in which an edge grows.
const GROWING: f64 = 260.0;

pub(super) struct TreePainter<'a> {
    pub view: &'a TreeView,
    pub plan: &'a TreePlan,
    pub context: &'a DrawContext<'a>,
}

impl TreePainter<'_> {
    pub fn tree(&self) -> Vec<Item> {
        let context = self.context;
        let theme = context.theme;
        let width = context.line(if self.plan.is_pictured() { 6.0 } else { 4.0 });
        let mut items = self.edges(false, theme.muted_ink, width);
        items.extend(self.edges(true, theme.legible(theme.queen, theme.page), width * 2.5));
        for node in self.view.nodes() {
            if self.view.newest().is_some_and(|&(_, newest)| newest == node.index) {
                let (gap, radius) =
                    if self.plan.is_pictured() { (30.0, 24.0) } else { (9.0, 52.0) };
                let ring = rounded(self.plan.area(node).inflate(gap, gap), radius);
                let paint = Paint::stroke(theme.accent(0), width * 2.5).filled(theme.tint(0));
                items.push(Item::Shape(ring, paint));
            }
            items.extend(if self.view.step.is_some() || context.motion.is_some() {
                self.shared(node, 1, || self.node(node))
            } else {
                self.node(node)
            });
        }
        items.extend(self.line_labels());
        items
    }

    fn node(&self, node: &TreeNode) -> Vec<Item> {
        let mut items = match self.plan.nodes {
            NodeForm::Board => vec![self.miniature(node, self.plan.past(node, 0.0), 1.0)],
            NodeForm::Name => self.named(node),
            NodeForm::Disc => self.disc(node),
        };
        items.extend(self.ending(node));
        items
    }

    /// Those that lead to a solution, or all others. In an animation each grows from its parent.
    fn edges(&self, solving: bool, color: Color, width: f64) -> Vec<Item> {
        let nodes =
            self.view.nodes().skip(1).filter(|node| self.view.leads_to_solution(node) == solving);
        if self.store().is_none() {
            return vec![Item::stroke(joined(nodes.map(|node| self.edge(node))), color, width)];
        }
        let edge =
            |node| self.shared(node, 0, || vec![Item::stroke(self.edge(node), color, width)]);
        nodes.flat_map(edge).collect()
    }

    fn store(&self) -> Option<&CuedItems> {
        self.context.motion.or(self.context.kept)
    }

    /// What all later steps show too: a node's edge at stop 0, or the node at stop 1.
    fn shared(&self, node: &TreeNode, stop: usize, draw: impl FnOnce() -> Vec<Item>) -> Vec<Item> {
        let cued = || vec![Item::cued(self.growth(node, stop), draw())];
        let Some(store) = self.store() else { return cued() };
        let tree = (Arc::as_ptr(&self.view.tree), self.context.scale.cell.0.to_bits());
        store.drawn((tree, node.index, stop, self.view.leads_to_solution(node)), cued)
    }

    /// The cue for what lies on the way to a node, from its parent at stop 0 or at itself at stop 1.
    fn growth(&self, node: &TreeNode, from: usize) -> Cue {
        let stops = vec![self.plan.past(node, -self.plan.level), self.plan.past(node, 0.0)];
        Cue::Along {
            route: Arc::new(Route { name: node.index, stops, pace: GROWING }),
            from,
            to: 1,
        }
    }

    fn edge(&self, node: &TreeNode) -> Path {
        let plan = self.plan;
        let from = plan.along(node.depth - 1) + plan.reach();
        let to = plan.along(node.depth) - plan.reach();
        let above = plan.across(node.parent);
        let here = plan.across(node.index);
        if plan.nodes == NodeForm::Disc {
            return polyline([plan.point(above, from), plan.point(here, to)]);
        }
        let middle = (from + to) / 2.0;
        let corners = [(above, from), (above, middle), (here, middle), (here, to)];
        polyline(corners.map(|(across, along)| plan.point(across, along)))
    }

    /// A text that keeps to the room of its characters, whatever the typeface.
    fn text(&self, text: &str, at: Point, look: TextStyle, detail: Detail) -> Option<Item> {
        let room = text.chars().count() as f64 * CHARACTER * look.size * 1.08;
        let mut look = look.centred();
        look.size *= (room / self.context.text.width(text, look)).min(1.0);
        let is_legible = self.context.shows_text(detail, look.size);
        is_legible.then(|| self.context.text.set(text, at.into(), look))
    }

    /// The node's board at this scale around a point.
    fn miniature(&self, node: &TreeNode, centre: Point, scale: f64) -> Item {
        let theme = self.context.theme;
        let position = self.view.position(&node.step);
        // The names on its branch say what a small board leaves out.
        let log = self.context.log.filter(|_| self.plan.is_pictured());
        let cell = DevicePx(self.context.scale.cell.0 * scale);
        let small = Scale { cell, ..self.context.scale };
        let context = DrawContext { scale: small, log, motion: None, ..*self.context };
        let mut items = BoardPainter::new(&position, &context, &Overlay::default()).board();
        let (frame, width) = match node.step.outcome {
            Outcome::DeadEnd if !theme.is_grey() => (theme.fault, 12.0),
            Outcome::Solved => (theme.legible(theme.queen, theme.page), 14.0),
            _ => (theme.muted_ink, 5.0),
        };
        let area = position.axes.window.area(position.axes.window);
        let width = context.line(width);
        let outline = rect(area.inflate(width / 2.0, width / 2.0));
        items.push(Item::Shape(outline, Paint::sharp_stroke(frame, width)));
        let half = area.width() / 2.0 * scale;
        Item::group(Transform { x: centre.x - half, y: centre.y - half, scale }, items)
    }

    /// What a node's text stands on, and the ink for that. A rejected node has only its text.
    fn plate(&self, node: &TreeNode, radius: f64) -> (Option<Item>, Color) {
        let theme = self.context.theme;
        let fill = if self.view.leads_to_solution(node) { theme.queen_square } else { theme.tile };
        let edge = match node.step.outcome {
            Outcome::Rejected => return (None, theme.legible(theme.fault, theme.page)),
            Outcome::DeadEnd => theme.fault,
            _ => theme.muted_ink,
        };
        let area = self.plan.area(node);
        let paint = Paint::stroke(edge, self.context.line(4.0)).filled(fill);
        (Some(Item::Shape(rounded(area, radius), paint)), theme.legible(theme.ink, fill))
    }

    /// There is no room for a cross, so a dead end is a square.
    fn disc(&self, node: &TreeNode) -> Vec<Item> {
        let is_dead_end = node.step.outcome == Outcome::DeadEnd;
        let (plate, ink) = self.plate(node, if is_dead_end { 6.0 } else { self.plan.half.y });
        let text = disc_text(&self.view.tree, node, self.view.board.axes.names);
        let look = TextStyle::regular(DISC_TEXT, ink);
        let text = (!text.is_empty())
            .then(|| self.text(&text, self.plan.past(node, 0.0), look, Detail::Names));
        plate.into_iter().chain(text.flatten()).collect()
    }

    fn named(&self, node: &TreeNode) -> Vec<Item> {
        let centre = self.plan.past(node, 0.0);
        let half = self.plan.half;
        let (plate, ink) = self.plate(node, if half.y > 45.0 { 22.0 } else { 45.0 });
        let mut items = Vec::from_iter(plate);
        let lines = node_lines(&self.view.tree, node, self.view.board.axes.names);
        for (index, line) in lines.iter().enumerate() {
            let y = centre.y + (index as f64 - (lines.len() - 1) as f64 / 2.0) * (NAME + 4.0);
            let weight = if index == 0 { TextStyle::regular } else { TextStyle::bold };
            items.extend(self.text(
                line,
                Point::new(centre.x, y),
                weight(NAME, ink),
                Detail::Names,
            ));
        }
        items
    }

    /// The cross of a dead end, a solution's board and score, or the bound of a pruned branch.
    fn ending(&self, node: &TreeNode) -> Vec<Item> {
        let Self { view, plan, context } = *self;
        let theme = context.theme;
        let crossed = |distance, reach, width| {
            Item::stroke(cross(plan.past(node, distance), reach), theme.fault, context.line(width))
        };
        let mut items = Vec::new();
        let mut distance = plan.reach();
        match (plan.nodes, node.ending()) {
            (NodeForm::Name, Outcome::Rejected) => {
                let attacker = view.position(&node.step).attacker();
                let name = attacker.map(|at| view.board.axes.names.square(at)).unwrap_or_default();
                let far = distance + REJECTION + if plan.sideways { NAME / 2.0 } else { 0.0 };
                let look = TextStyle::regular(NAME, theme.muted_ink);
                items.push(crossed(distance + 6.0, 11.0, 6.0));
                items.extend(self.text(&name, plan.past(node, far), look, Detail::Names));
            }
            (NodeForm::Board, Outcome::DeadEnd) => items.push(crossed(distance + 76.0, 28.0, 14.0)),
            // The cross stands in the level of the row that has no free square.
            (NodeForm::Name, Outcome::DeadEnd) => {
                let stub = polyline([distance, plan.level - 32.0].map(|far| plan.past(node, far)));
                items.push(Item::stroke(stub, theme.fault.mix(theme.page, 0.5), context.line(3.0)));
                items.push(crossed(plan.level, 16.0, 7.0));
            }
            (NodeForm::Name, Outcome::Solved) => {
                let scale = MINIATURE / (view.board.size() as f64 * CELL);
                let centre = plan.past(node, distance + MINIATURE_GAP + MINIATURE / 2.0);
                items.push(self.miniature(node, centre, scale));
                distance += MINIATURE_GAP + MINIATURE;
            }
            _ => {}
        }
        if let Some(number) = leaf_number(&view.tree, node) {
            let extent = if plan.sideways { plan.number_width } else { plan.number_size };
            let look = match node.step.outcome {
                Outcome::Solved => TextStyle::bold(plan.number_size, theme.ink),
                _ => {
                    let size = BOUND.max(context.smallest_text().ceil());
                    TextStyle::regular(plan.number_size.min(size), theme.accent(1))
                }
            };
            let at = plan.past(node, distance + plan.number_size * 0.4 + extent / 2.0);
            items.extend(self.text(&number, at, look, Detail::Weights));
        }
        items
    }

    /// Beside each level of named nodes, the line that it fills.
    fn line_labels(&self) -> Vec<Item> {
        if self.plan.is_pictured() || self.context.bare {
            return Vec::new();
        }
        let has_crosses = self.plan.nodes == NodeForm::Name;
        let size = if has_crosses { NAME } else { DISC_TEXT };
        let look = TextStyle::regular(size, self.context.theme.muted_ink);
        let depth = |node: &TreeNode| {
            node.depth + usize::from(has_crosses && node.ending() == Outcome::DeadEnd)
        };
        let levels = self.view.tree.nodes.iter().map(depth).max().unwrap_or(0);
        let label = |depth: usize| {
            let line = self.view.board.line_name(self.view.tree.line_at(depth)?);
            let at = self.plan.point(CELL / 2.0, self.plan.along(depth));
            self.text(&line, at, look, Detail::Names)
        };
        (1..=levels).filter_map(label).collect()
    }
}
