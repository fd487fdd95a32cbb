//! The nodes of a search's tree.

use std::sync::Arc;

use crate::error::{Error, ErrorKind, Limit};
use crate::figure::queens::position::ShownBoard;
use crate::queens::{Board, Goal, Outcome, SearchStep, Solution, Solver, backtrack};

const MOST_NODES: usize = 400;

pub(super) struct TreeNode {
    pub step: SearchStep,
    pub parent: usize,
    /// The root's is 0.
    pub depth: usize,
    pub is_leaf: bool,
    /// The step that first finds a solution below it; with a bound, the best one.
    pub solved_at: Option<usize>,
}

pub(crate) struct SearchTree {
    pub(crate) shown: Arc<ShownBoard>,
    /// What a search with a bound seeks.
    pub(crate) goal: Option<Goal>,
    /// The best placement, for the record of the whole tree.
    pub(crate) best: Solution,
    /// Every step in the order of the search.
    pub(crate) steps: Vec<SearchStep>,
    /// The root holds the fixed queens of the first rows, which leave no choice.
    pub(super) nodes: Vec<TreeNode>,
}

/// The steps of backtracking. Where not even the first queen can stand, that dead end is the one step.
pub(crate) fn backtracking_steps(
    board: &Board,
    goal: Option<Goal>,
) -> impl Iterator<Item = SearchStep> {
    let mut steps = backtrack(board, goal).peekable();
    let stuck = SearchStep { number: 1, outcome: Outcome::DeadEnd, ..SearchStep::START };
    steps.peek().is_none().then_some(stuck).into_iter().chain(steps)
}

impl SearchTree {
    pub(crate) fn new(
        shown: Arc<ShownBoard>,
        goal: Option<Goal>,
        solver: &Solver,
    ) -> Result<Self, Error> {
        let steps: Vec<_> = backtracking_steps(&shown.board, goal).take(MOST_NODES + 1).collect();
        if steps.len() > MOST_NODES {
            let size = shown.board.size();
            let message = format!(
                "the tree of this {size} × {size} board has more than the limit of {MOST_NODES} nodes"
            );
            return Err(Error::of(ErrorKind::Limit(Limit::Tree), message)
                .with_hint("take a board of up to 6 × 6, or fix some queens"));
        }
        let is_given = |step: &&SearchStep| {
            let is_fixed = |queen| shown.board.fixed().contains(queen);
            step.queens.is_empty()
                || (step.outcome == Outcome::Open && step.queens.iter().all(is_fixed))
        };
        let given = steps.iter().take_while(is_given).count();
        let root = given.checked_sub(1).map_or(SearchStep::START, |last| steps[last].clone());
        let mut nodes =
            vec![TreeNode { step: root, parent: 0, depth: 0, is_leaf: true, solved_at: None }];
        let mut ancestors = vec![0];
        let best = steps.last().and_then(|step| step.best);
        for step in &steps[given..] {
            let depth = step.queens.len() - given;
            ancestors.truncate(depth);
            let parent = ancestors[depth - 1];
            nodes[parent].is_leaf = false;
            ancestors.push(nodes.len());
            nodes.push(TreeNode {
                step: step.clone(),
                parent,
                depth,
                is_leaf: true,
                solved_at: None,
            });
            if step.outcome == Outcome::Solved
                && (goal.is_none() || (step.improves && step.best == best))
            {
                ancestors
                    .iter()
                    .for_each(|&ancestor| _ = nodes[ancestor].solved_at.get_or_insert(step.number));
            }
        }
        let best = solver.clone().minimize(goal == Some(Goal::Lowest)).solve(&shown.board);
        Ok(Self { shown, goal, best, steps, nodes })
    }

    pub(super) fn leaves(&self) -> usize {
        self.nodes.iter().filter(|node| node.is_leaf).count()
    }

    pub(super) fn count(&self, outcome: Outcome, until: usize) -> usize {
        self.steps.iter().take(until).filter(|step| step.outcome == outcome).count()
    }
}
