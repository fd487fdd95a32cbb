//! The nodes of a search's tree, which any sequence of states may give.

use std::sync::Arc;

use crate::error::{Error, ErrorKind, Limit};
use crate::figure::queens::position::ShownBoard;
use crate::queens::{Goal, Outcome, Solution, Square, State, clashes};
use crate::words::Method;

const MOST_NODES: usize = 400;
/// A user's search may also return to each node, once for each of its children.
const MOST_STEPS: usize = 4 * MOST_NODES;

pub(super) struct TreeNode {
    /// Its queens are its parent's, and then the new one.
    pub step: State,
    /// Its place among the tree's nodes.
    pub index: usize,
    pub parent: usize,
    pub children: Vec<usize>,
    /// The root's is 0.
    pub depth: usize,
    /// The step that first finds a solution below it; with a bound, the best one.
    pub solved_at: Option<usize>,
}

impl TreeNode {
    fn new(step: State, index: usize, parent: usize, depth: usize) -> Self {
        Self { step, index, parent, children: Vec::new(), depth, solved_at: None }
    }
    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// How its branch ends there. A dead end whose tries are shown ends in those.
    pub fn ending(&self) -> Outcome {
        if self.is_leaf() { self.step.outcome } else { Outcome::Open }
    }
}

pub(crate) struct SearchTree {
    pub(crate) shown: Arc<ShownBoard>,
    pub(crate) method: Method,
    /// What a search with a bound seeks.
    goal: Goal,
    /// The result of a built-in search, unless its first steps would have to wait for that.
    pub(crate) best: Option<Solution>,
    /// Every step in the order of the search, with the node at which it stands.
    pub(crate) steps: Vec<(State, usize)>,
    /// The root holds the fixed queens that leave no choice. A parent comes before its children.
    pub(super) nodes: Vec<TreeNode>,
}

impl SearchTree {
    /// A state's parent is the latest earlier one with the same queens but one, and a return to an
    /// ancestor is no new node. `locate` places an error at the state that has an index.
    pub(crate) fn new(
        shown: Arc<ShownBoard>,
        method: Method,
        goal: Goal,
        states: impl Iterator<Item = State>,
        locate: impl Fn(usize, Error) -> Error,
    ) -> Result<Self, Error> {
        let queens = if method == Method::Own { shown.board.fixed().to_vec() } else { Vec::new() };
        let root = TreeNode::new(State { queens, ..State::START }, 0, 0, 0);
        let mut tree =
            Self { shown, method, goal, best: None, steps: Vec::new(), nodes: vec![root] };
        for (index, state) in states.enumerate() {
            let node = tree.node_for(&state).ok_or_else(|| locate(index, no_search()))?;
            tree.steps.push((state, node));
            if tree.nodes.len() > MOST_NODES + 1 || tree.steps.len() > MOST_STEPS {
                return Err(tree.too_large());
            }
        }
        if method == Method::Own {
            tree.find_endings();
        }
        Ok(tree)
    }

    fn too_large(&self) -> Error {
        let size = self.shown.board.size();
        let limit = if self.steps.len() > MOST_STEPS {
            format!("{MOST_STEPS} steps")
        } else {
            format!("{MOST_NODES} nodes")
        };
        let message =
            format!("the tree of this {size} × {size} board has more than the limit of {limit}");
        Error::of(ErrorKind::Limit(Limit::Tree), message)
            .with_hint("take only its first steps, or a smaller board")
    }

    /// A node and all above it.
    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent))
    }

    /// The node that the next state returns to or adds, if it does either.
    fn node_for(&mut self, state: &State) -> Option<usize> {
        let is_fixed = |queen| self.shown.board.fixed().contains(queen);
        let is_given = state.queens.is_empty()
            || (state.outcome == Outcome::Open && state.queens.iter().all(is_fixed));
        if self.method != Method::Own && self.nodes.len() == 1 && is_given {
            self.nodes[0].step = state.clone();
            return Some(0);
        }
        let mut sorted = state.queens.clone();
        sorted.sort_unstable();
        let lacks = |node: usize, count: usize| {
            let queens = &self.nodes[node].step.queens;
            queens.len() + count == sorted.len()
                && queens.iter().all(|queen| sorted.binary_search(queen).is_ok())
        };
        let visited = || self.steps.iter().rev().map(|&(_, node)| node).chain([0]);
        if let Some(ancestor) = self.ancestors(visited().next()?).find(|&node| lacks(node, 0)) {
            return Some(ancestor);
        }
        let parent = visited().find(|&node| lacks(node, 1))?;
        let mut queens = self.nodes[parent].step.queens.clone();
        let new = sorted.into_iter().find(|queen| !queens.contains(queen))?;
        queens.push(new);
        let step = State { queens, added: vec![new], ..state.clone() };
        let depth = self.nodes[parent].depth + 1;
        let node = self.nodes.len();
        self.nodes[parent].children.push(node);
        self.nodes.push(TreeNode::new(step, node, parent, depth));
        Some(node)
    }

    /// A user's states do not say why a branch ends, but its last board may show it.
    fn find_endings(&mut self) {
        let is_stuck = |queens: &[Square]| {
            let masks = self.shown.masks(queens);
            masks.is_some_and(|next| next.row == queens.len() + 1 && !next.free().contains(&true))
        };
        for node in self.nodes.iter_mut().skip(1).filter(|node| node.is_leaf()) {
            let queens = &node.step.queens;
            match [queens, &queens[..queens.len() - 1]].map(|queens| clashes(queens).is_empty()) {
                [false, true] => node.step.outcome = Outcome::Rejected,
                [true, _] if is_stuck(queens) => node.step.outcome = Outcome::DeadEnd,
                _ => {}
            }
        }
    }

    /// Brings out the way to each solution, or with a bound to the first that has the best score.
    pub(crate) fn with_solutions(mut self, best: Option<Solution>) -> Self {
        let score = best.as_ref().and_then(Solution::score);
        for node in 0..self.nodes.len() {
            let step = &self.nodes[node].step;
            let counts = self.method != Method::Bound || (step.improves && step.best == score);
            if step.outcome == Outcome::Solved && counts {
                let number = step.number;
                for ancestor in Vec::from_iter(self.ancestors(node)) {
                    self.nodes[ancestor].solved_at.get_or_insert(number);
                }
            }
        }
        Self { best, ..self }
    }

    /// The states that are no return to an earlier one, as their nodes have them.
    pub(crate) fn first_visits(&self) -> impl Iterator<Item = &State> + Clone {
        self.steps.iter().filter_map(|(state, node)| match self.method {
            Method::Own => Some(&self.nodes[*node].step).filter(|own| own.number == state.number),
            _ => Some(state),
        })
    }

    /// Each node before its children, and those in their order.
    pub(super) fn depth_first(&self) -> impl Iterator<Item = &TreeNode> {
        let mut waiting = vec![0];
        std::iter::from_fn(move || {
            let node = &self.nodes[waiting.pop()?];
            waiting.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// The line that all nodes of a level fill, if they fill one.
    pub(super) fn line_at(&self, depth: usize) -> Option<usize> {
        let level = self.nodes.iter().filter(|node| node.depth == depth);
        let mut lines =
            level.filter_map(|node| Some(self.shown.by.line(*node.step.queens.last()?)));
        let first = lines.next().unwrap_or(self.nodes[0].step.queens.len() + depth);
        lines.all(|line| line == first).then_some(first)
    }

    pub(super) fn leaves(&self) -> impl Iterator<Item = &TreeNode> {
        self.depth_first().filter(|node| node.is_leaf())
    }

    /// What stands before a bound.
    pub(super) fn bound_sign(&self) -> &'static str {
        if self.goal == Goal::Lowest { "≥" } else { "≤" }
    }
}

fn no_search() -> Error {
    Error::new("this state adds no one queen to an earlier state, so the states make no tree")
        .with_hint("give a state each time that a queen is placed, or show them without the tree")
}
