//! A search's tree in one of its forms, whole or as far as one step.

use std::sync::Arc;

use super::nodes::{SearchTree, TreeNode};
use super::plan::{TreeForm, TreePlan};
use crate::error::Error;
use crate::figure::geometry::Window;
use crate::figure::panel::PanelOptions;
use crate::figure::queens::look::BoardLook;
use crate::figure::queens::position::{Position, Situation};
use crate::queens::{Outcome, State};
use crate::words::Coords;

#[derive(Clone)]
pub(crate) struct TreeView {
    pub(super) tree: Arc<SearchTree>,
    /// Its index among [`TreeForm::all`].
    pub(super) form: usize,
    pub(super) plan: TreePlan,
    /// The board that is searched, without queens.
    pub(super) board: Position,
    /// The last step that shows, while the tree grows.
    pub(super) step: Option<usize>,
}

impl TreeView {
    pub fn new(
        tree: Arc<SearchTree>,
        step: Option<usize>,
        look: BoardLook,
        options: PanelOptions,
    ) -> Result<Self, Error> {
        let shown = tree.shown.clone();
        let grid = Window::whole(shown.board.size(), shown.board.size());
        let axes = PanelOptions { crop: None, ..options }.axes(grid, Coords::Chess, true)?;
        let plan = TreePlan::new(&tree, axes.names, TreeForm::all(&tree, look.attacks)[0]);
        let situation = Arc::new(Situation::Node(State::START));
        let board = Position { shown, situation, look, axes, words: options.words };
        Ok(Self { tree, form: 0, plan, board, step })
    }

    pub(super) fn shows(&self, step: usize) -> bool {
        self.step.is_none_or(|last| step <= last)
    }

    /// The root, and the nodes that have grown.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &TreeNode> {
        self.tree.nodes.iter().filter(|node| node.index == 0 || self.shows(node.step.number))
    }

    /// The newest step with its node, while the tree grows.
    pub(super) fn newest(&self) -> Option<&(State, usize)> {
        self.tree.steps.get(self.step?.checked_sub(1)?)
    }

    pub(super) fn leads_to_solution(&self, node: &TreeNode) -> bool {
        node.solved_at.is_some_and(|step| self.shows(step))
    }

    /// How many states so far have this outcome.
    pub(super) fn count(&self, outcome: Outcome) -> usize {
        let steps = self.tree.first_visits();
        steps.filter(|step| self.shows(step.number) && step.outcome == outcome).count()
    }

    /// The board at a node.
    pub(super) fn position(&self, step: &State) -> Position {
        self.board.with(Situation::Node(step.clone()))
    }
}
