//! A search's tree on a page, whole or as far as one step.

use std::io;
use std::sync::Arc;

use super::discs::DISC_TEXT;
use super::nodes::SearchTree;
use super::painter::TreePainter;
use super::plan::{
    MINIATURE, MINIATURE_GAP, NAME, NodeForm, TreeForm, TreePlan, leaf_number, node_lines,
};
use crate::error::Error;
use crate::figure::geometry::{CELL, Window};
use crate::figure::panel::{
    ALARM, Axes, Described, DrawContext, FAINT, Footed, Gridded, Heading, InsetBoard, Inspection,
    Key, Markable, Overlay, PLAIN, Panel, PanelOptions, Pause, STRONG, Sample, SizeHints, Surface,
    Terminal,
};
use crate::figure::queens::keys;
use crate::figure::queens::look::BoardLook;
use crate::figure::queens::moments;
use crate::figure::queens::position::{Position, Situation};
use crate::figure::queens::squares::Squares;
use crate::figure::queens::wording::BoardWords;
use crate::figure::style::SMALLEST_TEXT;
use crate::figure::typeset::USUAL_BOLD_DIGIT;

use crate::queens::{By, Goal, Outcome, State};
use crate::scene::{Item, Paint, Rect, Vec2};
use crate::words::{Coords, Label, Method, Phrase};

/// In pixels.
const WIDEST: f64 = 8000.0;

pub(crate) struct TreePanel {
    tree: Arc<SearchTree>,
    /// Its index among [`TreeForm::all`].
    form: usize,
    plan: TreePlan,
    /// Those of the board at a node.
    board_axes: Axes,
    look: BoardLook,
    step: Option<usize>,
    options: PanelOptions,
}

impl TreePanel {
    pub fn new(
        tree: Arc<SearchTree>,
        step: Option<usize>,
        look: BoardLook,
        options: PanelOptions,
    ) -> Result<Self, Error> {
        let size = tree.shown.board.size();
        let board_axes = PanelOptions { crop: None, ..options }.axes(
            Window::whole(size, size),
            Coords::Chess,
            true,
        )?;
        let plan = TreePlan::new(&tree, board_axes.names, TreeForm::all(&tree, look.attacks)[0]);
        Ok(Self { tree, form: 0, plan, board_axes, look, step, options })
    }

    fn at(&self, step: Option<usize>) -> Arc<dyn Panel> {
        let plan = self.plan.clone();
        Arc::new(Self { tree: self.tree.clone(), plan, look: self.look.clone(), step, ..*self })
    }

    fn position(&self, situation: Situation) -> Position {
        Position {
            shown: self.tree.shown.clone(),
            situation: Arc::new(situation),
            look: self.look.clone(),
            axes: self.board_axes,
            words: self.options.words,
        }
    }

    /// The heading and the caption of the newest step, while the tree grows.
    fn step_headings(&self) -> Option<(Heading, Heading)> {
        let step = self.tree.steps.get(self.step?.checked_sub(1)?)?.0.clone();
        let position = self.position(Situation::Step { step, method: self.tree.method });
        Some(BoardWords { position: &position, words: self.options.words }.headings())
    }

    fn tally(&self) -> String {
        let until = self.step.unwrap_or(self.tree.steps.len());
        let tried =
            self.tree.first_visits().filter(|step| step.number <= until && !step.queens.is_empty());
        let [rejected, dead, pruned, solved] =
            [Outcome::Rejected, Outcome::DeadEnd, Outcome::Pruned, Outcome::Solved]
                .map(|end| self.tree.count(end, until));
        let placed = tried.count() - rejected;
        let by = Some(self.tree.shown.by).filter(|_| self.tree.method != Method::Own);
        self.options.words.say(Phrase::TreeSubtitle { by, placed, rejected, dead, pruned, solved })
    }

    /// What can be pointed at of one node: its board, or its named square and a solution's board.
    fn insets_of(&self, index: usize) -> Vec<InsetBoard> {
        let plan = &self.plan;
        let node = &self.tree.nodes[index];
        let queens: Vec<_> =
            node.step.queens.iter().map(|&(row, column)| (row as i64, column as i64)).collect();
        let inset = |past_node: f64, side: f64, window: Window| {
            let centre = plan.point(plan.across(index), plan.along(node.depth) + past_node);
            InsetBoard {
                step: node.step.number,
                area: Rect::from_center_size(centre, (side, side)),
                window,
                queens: queens.clone(),
                ending: match node.step.outcome {
                    Outcome::Open => None,
                    Outcome::Rejected => Some(Label::Rejected),
                    Outcome::DeadEnd => Some(Label::DeadEnd),
                    Outcome::Pruned => Some(Label::Pruned),
                    Outcome::Solved => Some(Label::Solution),
                },
            }
        };
        let whole = self.board_axes.window;
        let side = 2.0 * plan.half.x.max(plan.half.y);
        if plan.is_pictured() {
            return vec![inset(0.0, side, whole)];
        }
        let Some(&(row, column)) = queens.last() else { return Vec::new() };
        let mut insets = vec![inset(0.0, side, Window::spanning(row..=row, column..=column))];
        if node.step.outcome == Outcome::Solved && plan.nodes == NodeForm::Name {
            insets.push(inset(plan.reach() + MINIATURE_GAP + MINIATURE / 2.0, MINIATURE, whole));
        }
        insets
    }
}

impl Gridded for TreePanel {
    fn surface(&self) -> Surface {
        Surface::Tree
    }

    fn axes(&self) -> Axes {
        Axes {
            grid: self.plan.window,
            window: self.plan.window,
            labelled: false,
            ..self.board_axes
        }
    }
}

impl Described for TreePanel {
    fn heading(&self) -> Heading {
        self.step_headings().map(|headings| headings.0).unwrap_or_else(|| {
            let title =
                Phrase::TreeTitle { size: self.tree.shown.board.size(), method: self.tree.method };
            Heading::new(self.options.words.say(title), self.tally())
        })
    }

    fn caption(&self) -> Heading {
        self.step_headings().map_or_else(|| self.heading(), |headings| headings.1)
    }

    fn describe(&self) -> String {
        let words = self.options.words;
        let by = self.tree.shown.by;
        let method = self.tree.method;
        let levels =
            if method == Method::Own { Label::OwnTreeLevels } else { Label::TreeLevels(by) };
        let bound =
            (method == Method::Bound).then(|| words.say(Phrase::SearchSubtitle(method, by)));
        words.sentences(
            [words.label(levels).into()]
                .into_iter()
                .chain(bound)
                .chain(self.step.map(|_| self.tally())),
        )
    }

    fn text(&self, terminal: &mut Terminal<'_>, _: Axes) -> io::Result<()> {
        let label = |label| self.options.words.label(label);
        let given = &self.tree.nodes[0].step.queens;
        terminal.say(
            &Vec::from_iter(given.iter().map(|&queen| self.board_axes.names.square(queen)))
                .join(" "),
            FAINT,
        )?;
        for node in self
            .tree
            .depth_first()
            .skip(1)
            .map(|index| &self.tree.nodes[index])
            .filter(|node| self.step.is_none_or(|last| node.step.number <= last))
        {
            terminal.push(&"│ ".repeat(node.depth - 1), FAINT);
            terminal.push(&node_lines(&self.tree, node, self.board_axes.names).join(" "), PLAIN);
            let number = leaf_number(&self.tree, node).unwrap_or_default();
            match node.step.outcome {
                Outcome::Open => {}
                Outcome::Rejected => {
                    let position = self.position(Situation::Node(node.step.clone()));
                    let attacker =
                        &position.attacker().map(|at| position.name(at)).unwrap_or_default();
                    let words = self.options.words.say(Phrase::RejectedCaption { attacker });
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
        let board = &self.tree.shown.board;
        let cells = self.board_axes.window.cells();
        let squares: Vec<_> = cells.map(|(row, column)| (row as usize, column as usize)).collect();
        let is_shown = |index: &usize| {
            *index == 0 || self.step.is_none_or(|last| self.tree.nodes[*index].step.number <= last)
        };
        let shown = (0..self.tree.nodes.len()).filter(is_shown);
        Inspection {
            weights: squares.iter().map_while(|&square| board.weight(square)).collect(),
            blocked: squares.iter().map(|&square| board.is_blocked(square)).collect(),
            insets: shown.flat_map(|index| self.insets_of(index)).collect(),
            inset_axes: Some(self.board_axes),
            ..Inspection::default()
        }
    }
}

impl Markable for TreePanel {
    fn has_nodes(&self) -> bool {
        true
    }

    fn node(&self, step: usize) -> Option<Axes> {
        let is_grown = self.step.is_none_or(|last| step <= last);
        let index = self.tree.nodes.iter().position(|node| node.step.number == step && is_grown)?;
        let inset = self.insets_of(index).into_iter().next()?;
        let size = Vec2::new(inset.window.columns as f64, inset.window.rows as f64) * CELL;
        let window = inset.window.moved_to(inset.area.center() - size / 2.0);
        Some(Axes { window, ..self.board_axes })
    }

    fn shows_tints(&self, _: &DrawContext<'_>) -> bool {
        false
    }
}

impl Footed for TreePanel {}

impl Panel for TreePanel {
    fn size_hints(&self) -> SizeHints {
        let length = self
            .position(Situation::Node(State::START))
            .numbers()
            .forms()
            .first()
            .map_or(0, |form| form.length());
        let (natural_cell, detailed_cell) = match (self.plan.nodes, length) {
            (NodeForm::Board, 0) => (26.0, 12.0),
            (NodeForm::Board, _) => (36.0, Squares::roomy_cell(length, USUAL_BOLD_DIGIT)),
            (NodeForm::Name, _) => (40.0, SMALLEST_TEXT.0 * CELL / NAME),
            (NodeForm::Disc, _) => (24.0, SMALLEST_TEXT.0 * CELL / DISC_TEXT),
        };
        let boards = if self.plan.is_pictured() {
            self.tree.nodes.len() as u64
        } else {
            self.tree.count(Outcome::Solved, usize::MAX) as u64
        };
        // A wide tree outgrows the usual page rather than lose its names.
        let smallest_cell =
            detailed_cell.ceil().min(WIDEST / self.plan.window.columns as f64).floor().max(1.0);
        SizeHints {
            width: 480.0,
            smallest_cell,
            natural_cell,
            detailed_cell,
            numbered_cell: if self.plan.is_pictured() && length > 0 {
                Squares::smallest_cell(length, USUAL_BOLD_DIGIT)
            } else {
                detailed_cell
            },
            separate_cells: boards * self.board_axes.window.cell_count(),
            ..SizeHints::USUAL
        }
    }

    fn legend(&self, context: &DrawContext<'_>) -> Vec<Key> {
        let theme = context.theme;
        let words = context.words;
        let has = |outcome| self.tree.count(outcome, self.step.unwrap_or(usize::MAX)) > 0;
        let solves =
            self.tree.nodes[0].solved_at.is_some_and(|at| self.step.is_none_or(|step| at <= step));
        let path =
            if self.tree.method == Method::Bound { Label::ToTheBest } else { Label::ToASolution };
        let sign = if self.tree.goal == Goal::Lowest { "≥" } else { "≤" };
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
            self.tree.shown.by == By::Rows && self.board_axes.names.coords == Coords::Chess;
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
            (shows_bounds, Sample::Sign(sign, theme.accent(1)), Label::Pruned),
            (solves, Sample::Line(theme.legible(theme.queen, theme.page)), path),
            (self.step.is_some(), ring, Label::NewestQueen),
        ];
        let mut legend: Vec<_> = signs
            .into_iter()
            .filter(|key| key.0)
            .map(|(_, sample, label)| Key::new(sample, words.label(label)))
            .collect();
        if self.plan.is_pictured() {
            // Any node with an attacked square has all the signs of the boards.
            let busy = |step: &&State| {
                step.outcome == Outcome::DeadEnd
                    || (self.look.attacks && step.outcome == Outcome::Open && step.queens.len() > 1)
            };
            let steps = self.tree.first_visits();
            let usual =
                steps.clone().find(busy).or(steps.clone().next()).cloned().unwrap_or(State::START);
            let rejected = steps.clone().find(|step| step.outcome == Outcome::Rejected).cloned();
            for step in [usual].into_iter().chain(rejected) {
                let position = self.position(Situation::Node(step));
                let of_boards = keys::keys(&Squares::new(&position, context)).into_iter();
                legend
                    .extend(of_boards.filter(|key| key.meaning != words.label(Label::NewestQueen)));
            }
        }
        legend
    }

    fn board(&self, context: &DrawContext<'_>, _: &Overlay) -> Vec<Item> {
        TreePainter {
            tree: &self.tree,
            plan: &self.plan,
            axes: self.board_axes,
            look: &self.look,
            step: self.step,
            context,
        }
        .tree()
    }

    fn lead_in(&self, is_first: bool) -> Vec<Arc<dyn Panel>> {
        self.step.filter(|_| is_first).map(|step| self.at(Some(step - 1))).into_iter().collect()
    }

    fn finished(&self) -> Option<Arc<dyn Panel>> {
        (self.step == Some(self.tree.steps.len())).then(|| self.at(None))
    }

    fn pause(&self) -> Pause {
        let step = self.step.and_then(|step| self.tree.steps.get(step.checked_sub(1)?));
        moments::pause(step.map(|(state, _)| state))
    }

    fn next_form(&self) -> Option<Arc<dyn Panel>> {
        let form = self.form + 1;
        let next = *TreeForm::all(&self.tree, self.look.attacks).get(form)?;
        let plan = TreePlan::new(&self.tree, self.board_axes.names, next);
        Some(Arc::new(Self {
            tree: self.tree.clone(),
            form,
            plan,
            look: self.look.clone(),
            ..*self
        }))
    }
}
