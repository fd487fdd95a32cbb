//! A search's tree on a page.

use std::io;
use std::sync::Arc;

use super::discs::DISC_TEXT;
use super::nodes::TreeNode;
use super::painter::TreePainter;
use super::plan::{
    MINIATURE, MINIATURE_GAP, NAME, NodeForm, TreeForm, TreePlan, leaf_number, node_lines,
};
use super::view::TreeView;
use crate::figure::geometry::{CELL, Window};
use crate::figure::panel::{
    ALARM, Axes, Described, DrawContext, FAINT, Footed, Heading, InsetBoard, Inspection, Key,
    Markable, Overlay, PLAIN, Panel, Pause, STRONG, Sample, SizeHints, Surface, Terminal,
};
use crate::figure::queens::keys;
use crate::figure::queens::moments;
use crate::figure::queens::position::{Situation, cell_of};
use crate::figure::queens::squares::Squares;
use crate::figure::style::SMALLEST_TEXT;
use crate::queens::{By, Outcome, State};
use crate::scene::{Item, Paint, Rect, Vec2};
use crate::words::{Coords, Label, Method, Phrase, Topic};

/// In pixels.
const WIDEST: f64 = 8000.0;

impl TreeView {
    fn at(&self, step: Option<usize>) -> Arc<dyn Panel> {
        Arc::new(Self { step, ..self.clone() })
    }

    /// The heading and the caption of the newest step, while the tree grows.
    fn step_headings(&self) -> Option<(Heading, Heading)> {
        let step = self.newest()?.0.clone();
        Some(self.board.with(Situation::Step { step, method: self.tree.method }).headings())
    }

    fn tally(&self) -> String {
        let steps = self.tree.first_visits();
        let tried = steps.filter(|step| self.shows(step.number) && !step.queens.is_empty());
        let [rejected, dead, pruned, solved] =
            [Outcome::Rejected, Outcome::DeadEnd, Outcome::Pruned, Outcome::Solved]
                .map(|end| self.count(end));
        let placed = tried.count() - rejected;
        let by = Some(self.tree.shown.by).filter(|_| self.tree.method != Method::Own);
        self.board.say(Phrase::TreeSubtitle { by, placed, rejected, dead, pruned, solved })
    }

    /// What can be pointed at of one node: its board, or its named square and a solution's board.
    fn insets_of(&self, node: &TreeNode) -> Vec<InsetBoard> {
        let plan = &self.plan;
        let label = |label| self.board.words.label(label);
        let inset = |past_node: f64, side: f64, window: Window| InsetBoard {
            step: node.step.number,
            area: Rect::from_center_size(plan.past(node, past_node), (side, side)),
            window,
            queens: node.step.queens.iter().map(|&queen| cell_of(queen)).collect(),
            ending: match node.step.outcome {
                Outcome::Open => "",
                Outcome::Rejected => label(Label::Rejected),
                Outcome::DeadEnd => label(Label::DeadEnd),
                Outcome::Pruned => label(Label::Pruned),
                Outcome::Solved => label(Label::Solution),
            },
        };
        let whole = self.board.axes.window;
        let side = 2.0 * plan.half.x.max(plan.half.y);
        if plan.is_pictured() {
            return vec![inset(0.0, side, whole)];
        }
        let Some(&queen) = node.step.queens.last() else { return Vec::new() };
        let mut insets = vec![inset(0.0, side, Window::of_cell(cell_of(queen)))];
        if node.step.outcome == Outcome::Solved && plan.nodes == NodeForm::Name {
            insets.push(inset(plan.reach() + MINIATURE_GAP + MINIATURE / 2.0, MINIATURE, whole));
        }
        insets
    }
}

impl Described for TreeView {
    fn heading(&self) -> Heading {
        self.step_headings().map(|headings| headings.0).unwrap_or_else(|| {
            let title = Phrase::Title(self.board.size(), Topic::Tree(self.tree.method));
            Heading::new(self.board.say(title), self.tally())
        })
    }

    fn caption(&self) -> Heading {
        self.step_headings().map_or_else(|| self.heading(), |headings| headings.1)
    }

    fn describe(&self) -> String {
        let words = self.board.words;
        let by = self.tree.shown.by;
        let method = self.tree.method;
        let levels =
            if method == Method::Own { Label::OwnTreeLevels } else { Label::TreeLevels(by) };
        let bound =
            (method == Method::Bound).then(|| words.say(Phrase::SearchSubtitle(method, by)));
        let tally = self.step.map(|_| self.tally());
        words.sentences([Some(words.label(levels).into()), bound, tally].into_iter().flatten())
    }

    fn text(&self, terminal: &mut Terminal<'_>, _: Axes) -> io::Result<()> {
        let label = |label| self.board.words.label(label);
        let names = self.board.axes.names;
        let given = self.tree.nodes[0].step.queens.iter().map(|&queen| names.square(queen));
        terminal.say(&Vec::from_iter(given).join(" "), FAINT)?;
        for node in self.tree.depth_first().skip(1).filter(|node| self.shows(node.step.number)) {
            terminal.push(&"│ ".repeat(node.depth - 1), FAINT);
            terminal.push(&node_lines(&self.tree, node, names).join(" "), PLAIN);
            let number = leaf_number(&self.tree, node).unwrap_or_default();
            match node.step.outcome {
                Outcome::Open => {}
                Outcome::Rejected => {
                    let attacker = self.position(&node.step).attacker();
                    let attacker = &attacker.map(|at| self.board.name(at)).unwrap_or_default();
                    let words = self.board.say(Phrase::RejectedCaption { attacker });
                    terminal.push(&format!(" × {words}"), FAINT);
                }
                Outcome::DeadEnd => terminal.push(&format!(" × {}", label(Label::DeadEnd)), ALARM),
                Outcome::Pruned => {
                    terminal.push(&format!(" {number} {}", label(Label::Pruned)), FAINT)
                }
                Outcome::Solved => terminal
                    .push(format!(" ♛ {} {number}", label(Label::Solution)).trim_end(), STRONG),
            }
            terminal.end_line()?;
        }
        Ok(())
    }

    fn inspection(&self) -> Inspection {
        let board = self.board.board();
        Inspection {
            weights: board.squares().map_while(|square| board.weight(square)).collect(),
            blocked: board.squares().map(|square| board.is_blocked(square)).collect(),
            insets: self.nodes().flat_map(|node| self.insets_of(node)).collect(),
            inset_axes: Some(self.board.axes),
            ..Inspection::default()
        }
    }
}

impl Markable for TreeView {
    fn node(&self, step: usize) -> Option<Axes> {
        let node = self.nodes().find(|node| node.step.number == step && self.shows(step))?;
        let inset = self.insets_of(node).into_iter().next()?;
        let size = Vec2::new(inset.window.columns as f64, inset.window.rows as f64) * CELL;
        let window = inset.window.moved_to(inset.area.center() - size / 2.0);
        Some(Axes { window, ..self.board.axes })
    }

    fn shows_tints(&self, _: &DrawContext<'_>) -> bool {
        false
    }
}

impl Footed for TreeView {}

impl Panel for TreeView {
    fn surface(&self) -> Surface {
        Surface::Tree
    }

    fn axes(&self) -> Axes {
        let window = self.plan.window;
        Axes { grid: window, window, labelled: false, ..self.board.axes }
    }

    fn size_hints(&self) -> SizeHints {
        let length = self.board.numbers().forms().first().map_or(0, |form| form.length());
        let [crowned_cell, numbered_cell] = Squares::cells_for(length);
        let has_numbers = self.plan.is_pictured() && length > 0;
        let (natural_cell, detailed_cell) = match (self.plan.nodes, length) {
            (NodeForm::Board, 0) => (26.0, 12.0),
            (NodeForm::Board, _) => (36.0, crowned_cell),
            (NodeForm::Name, _) => (40.0, SMALLEST_TEXT.0 * CELL / NAME),
            (NodeForm::Disc, _) => (24.0, SMALLEST_TEXT.0 * CELL / DISC_TEXT),
        };
        let solved = self.tree.first_visits().filter(|step| step.outcome == Outcome::Solved);
        let boards = if self.plan.is_pictured() { self.tree.nodes.len() } else { solved.count() };
        // A wide tree outgrows the usual page rather than lose its names.
        let smallest_cell =
            detailed_cell.ceil().min(WIDEST / self.plan.window.columns as f64).floor().max(1.0);
        SizeHints {
            width: 480.0,
            smallest_cell,
            natural_cell,
            detailed_cell,
            numbered_cell: if has_numbers { numbered_cell } else { detailed_cell },
            separate_cells: boards as u64 * self.board.axes.window.cell_count(),
            ..SizeHints::USUAL
        }
    }

    fn legend(&self, context: &DrawContext<'_>) -> Vec<Key> {
        let theme = context.theme;
        let words = context.words;
        let has = |outcome| self.count(outcome) > 0;
        let solves = self.leads_to_solution(&self.tree.nodes[0]);
        let path =
            if self.tree.method == Method::Bound { Label::ToTheBest } else { Label::ToASolution };
        let ring = Sample::Swatch(Paint::stroke(theme.accent(0), 1.5).filled(theme.tint(0)));
        let shows_bounds = has(Outcome::Pruned) && self.plan.number_size >= context.smallest_text();
        let nodes = self.plan.nodes;
        let has_discs = nodes == NodeForm::Disc;
        let plate = |edge| Paint::stroke(edge, 1.2).filled(theme.tile);
        // A cross stands for the tries of a dead end, unless those are shown.
        let ends_in_crosses =
            !has_discs && self.tree.nodes.iter().any(|node| node.ending() == Outcome::DeadEnd);
        let dead_end = match nodes {
            _ if ends_in_crosses => Sample::Cross,
            NodeForm::Name if !self.tree.shown.board.has_weights() => {
                Sample::Disc(plate(theme.fault), 6.5)
            }
            _ => Sample::Swatch(plate(theme.fault)),
        };
        let shows_dead_ends =
            has(Outcome::DeadEnd) && (ends_in_crosses || has_discs || !theme.is_grey());
        let has_letters =
            self.tree.shown.by == By::Rows && self.board.axes.names.coords == Coords::Chess;
        let (rejected, rejection) = match nodes {
            NodeForm::Disc => {
                (Sample::Sign(if has_letters { "a" } else { "1" }, theme.fault), Label::Rejected)
            }
            _ => (Sample::Sign("×", theme.fault), Label::RejectedBy),
        };
        let signs = [
            (has_discs, Sample::Disc(plate(theme.muted_ink), 6.5), Label::Disc(self.tree.shown.by)),
            (shows_dead_ends, dead_end, Label::DeadEnd),
            (has(Outcome::Rejected) && nodes != NodeForm::Board, rejected, rejection),
            (shows_bounds, Sample::Sign(self.tree.bound_sign(), theme.accent(1)), Label::Pruned),
            (solves, Sample::Line(theme.legible(theme.queen, theme.page)), path),
            (self.step.is_some(), ring, Label::Newest),
        ];
        let mut legend = Key::of_shown(&signs, words);
        if self.plan.is_pictured() {
            // Any node with an attacked square has all the signs of the boards.
            let busy = |step: &&State| {
                step.outcome == Outcome::DeadEnd
                    || (self.board.look.attacks
                        && step.outcome == Outcome::Open
                        && step.queens.len() > 1)
            };
            let steps = self.tree.first_visits();
            let usual = steps.clone().find(busy).or(steps.clone().next());
            let rejected = steps.clone().find(|step| step.outcome == Outcome::Rejected);
            for step in [usual.unwrap_or(&State::START)].into_iter().chain(rejected) {
                let mut of_boards = keys::keys(&Squares::new(&self.position(step), context));
                of_boards.retain(|key| key.meaning != words.label(Label::Newest));
                legend.extend(of_boards);
            }
        }
        legend
    }

    fn board(&self, context: &DrawContext<'_>, _: &Overlay) -> Vec<Item> {
        TreePainter { view: self, plan: &self.plan, context }.tree()
    }

    fn lead_in(&self, is_first: bool) -> Vec<Arc<dyn Panel>> {
        self.step.filter(|_| is_first).map(|step| self.at(Some(step - 1))).into_iter().collect()
    }

    fn finished(&self) -> Option<Arc<dyn Panel>> {
        (self.step == Some(self.tree.steps.len())).then(|| self.at(None))
    }

    fn pause(&self) -> Pause {
        moments::pause(self.newest().map(|(state, _)| state))
    }

    fn next_form(&self) -> Option<Arc<dyn Panel>> {
        let form = self.form + 1;
        let next = *TreeForm::all(&self.tree, self.board.look.attacks).get(form)?;
        let plan = TreePlan::new(&self.tree, self.board.axes.names, next);
        Some(Arc::new(Self { form, plan, ..self.clone() }))
    }
}
