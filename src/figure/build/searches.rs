//! The states of the built-in searches, and the figures of any algorithm's states.

use std::sync::Arc;

use super::figure::Figure;
use super::panels::Panels;
use super::steps::Steps;
use super::subject::Subject;
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::queens::{BoardLook, Search, SearchTree, ShownBoard, Situation};
use crate::figure::warning::Warning;
use crate::queens::{Outcome, State, States, backtrack, notable_permutations, permutations};
use crate::words::{Label, Method, Phrase, Topic};

/// A search is followed for at most this many steps.
const MAX_STEP: usize = 1_000_000;
/// The usual steps among the permutations come from a list of all placements.
const LARGEST_PERMUTED: usize = 12;
/// Up to this size, the best placement is found at once.
const LARGEST_INSTANT: usize = 12;

/// Where the states of a figure come from.
#[derive(Clone, Copy)]
pub(super) enum Algorithm<'a> {
    BuiltIn(Search),
    Own(&'a States),
}

impl Algorithm<'_> {
    pub fn backtracking(bound: bool) -> Self {
        Self::BuiltIn(if bound { Search::Bound } else { Search::Rows })
    }

    fn method(self) -> Method {
        match self {
            Self::BuiltIn(search) => search.method(),
            Self::Own(_) => Method::Own,
        }
    }
}

impl Panels<'_> {
    /// Every state of an algorithm. A built-in one runs on the board that has its lines as rows.
    fn states<'s>(
        &self,
        shown: &'s ShownBoard,
        algorithm: Algorithm<'s>,
    ) -> Result<Box<dyn Iterator<Item = State> + 's>, Error> {
        let goal = self.of.solver.goal;
        let turned_back = |state: State| state.turned_back(shown.by, shown.board.size());
        Ok(match algorithm {
            Algorithm::Own(states) => {
                check_size(states, shown)?;
                Box::new((0..states.len()).map(|index| states.state(index, &shown.board, shown.by)))
            }
            Algorithm::BuiltIn(Search::Permutations) => {
                Box::new(permutations(&shown.turned, goal).map(turned_back))
            }
            Algorithm::BuiltIn(search) => {
                let goal = (search == Search::Bound).then_some(goal);
                let mut steps = backtrack(&shown.turned, goal, self.of.look.rejected).peekable();
                // Where not even the first queen can stand, that dead end is the one step.
                let stuck = State { number: 1, outcome: Outcome::DeadEnd, ..State::START };
                let stuck = steps.peek().is_none().then_some(stuck);
                Box::new(stuck.into_iter().chain(steps).map(turned_back))
            }
        })
    }

    /// The states that are shown, in their order.
    fn chosen(
        &self,
        shown: &ShownBoard,
        algorithm: Algorithm<'_>,
        steps: &Steps,
    ) -> Result<Vec<State>, Error> {
        let size = shown.board.size();
        let most = self.of.most;
        let all = self.states(shown, algorithm)?;
        match (algorithm, steps) {
            (Algorithm::Own(states), _) => {
                let numbers = steps.among(1..=states.len(), most, "the algorithm")?.into_iter();
                Ok(numbers.map(|number| states.state(number - 1, &shown.board, shown.by)).collect())
            }
            (Algorithm::BuiltIn(Search::Permutations), Steps::Usual) if size > LARGEST_PERMUTED => {
                let message = format!(
                    "all permutations are searched up to a limit of {LARGEST_PERMUTED} × {LARGEST_PERMUTED}"
                );
                Err(Error::of(ErrorKind::Limit(Limit::Steps), message)
                    .with_hint("name the steps, or take a smaller board"))
            }
            (Algorithm::BuiltIn(Search::Permutations), Steps::Usual) => {
                let notable = notable_permutations(&shown.turned, self.of.solver.goal).into_iter();
                Ok(notable.map(|state| state.turned_back(shown.by, size)).collect())
            }
            _ if steps.highest() > MAX_STEP => {
                let message = format!("a search is followed for a limit of {MAX_STEP} steps");
                Err(Error::of(ErrorKind::Limit(Limit::Steps), message)
                    .with_hint("pick earlier steps"))
            }
            (Algorithm::BuiltIn(search), _) => {
                let ends_at_first = search == Search::Rows && *steps == Steps::Usual;
                let mut is_done = false;
                let followed = all.take_while(|step| {
                    !std::mem::replace(
                        &mut is_done,
                        ends_at_first && step.outcome == Outcome::Solved,
                    )
                });
                steps.among(followed, most, "the search")
            }
        }
    }

    pub(super) fn steps(
        mut self,
        shown: &Arc<ShownBoard>,
        algorithm: Algorithm<'_>,
        steps: &Steps,
    ) -> Result<Figure, Error> {
        let chosen = self.chosen(shown, algorithm, steps)?;
        let method = algorithm.method();
        let by = shown.by;
        let subtitle = match method {
            Method::Permutations if *steps == Steps::Usual => Phrase::NotablePermutations {
                by,
                has_placement: chosen.iter().any(|step| step.improves),
                has_weights: shown.board.has_weights(),
            },
            Method::Rows if self.of.look.rejected => Phrase::Label(Label::TriesAreShown),
            _ => Phrase::SearchSubtitle(method, by),
        };
        for step in chosen {
            self.push(step.number, shown, Situation::Step { step, method }, None);
        }
        let title = Phrase::Title(shown.board.size(), Topic::Steps(method));
        Ok(Figure { are_steps: true, ..self.headed(&[title, subtitle]) })
    }

    /// The whole tree, or with `steps` the tree as it grows up to the last of them.
    pub(super) fn tree(
        mut self,
        shown: &Arc<ShownBoard>,
        algorithm: Algorithm<'_>,
        steps: Option<&Steps>,
    ) -> Result<Figure, Error> {
        let size = shown.board.size();
        let method = algorithm.method();
        let states = self.states(shown, algorithm)?.take(steps.map_or(usize::MAX, Steps::last));
        let locate = |index, error| match algorithm {
            Algorithm::Own(states) => states.locate(index, error),
            Algorithm::BuiltIn(_) => error,
        };
        let tree = SearchTree::new(shown.clone(), method, self.of.solver.goal, states, locate)?;

        // The record of a whole search has its result. Its first steps must not wait for that.
        let is_whole = steps.is_none_or(|steps| tree.steps.len() < steps.last());
        let is_solved = method != Method::Own && (is_whole || size <= LARGEST_INSTANT);
        let solver = self.of.solver.clone();
        let solver = if method == Method::Bound { solver } else { solver.minimize(false) };
        let best = is_solved.then(|| solver.solve(&shown.board));
        self.warnings.extend(best.as_ref().and_then(|best| Warning::of_search(best, None)));
        let tree = Arc::new(tree.with_solutions(best));

        let numbers = match steps {
            Some(steps) => steps.among(1..=tree.steps.len(), self.of.most, "the search")?,
            None => vec![1],
        };
        let BoardLook { attacks, rejected, .. } = self.of.look;
        for number in numbers {
            let step = steps.map(|_| number);
            let look = BoardLook { attacks, rejected, ..BoardLook::default() };
            let subject = Subject::Tree { tree: tree.clone(), step, look };
            self.entries.push(subject.numbered(number));
        }
        let heading =
            [Phrase::Title(size, Topic::Tree(method)), Phrase::SearchSubtitle(method, shown.by)];
        Ok(Figure { are_steps: steps.is_some(), ..self.headed(&heading) })
    }
}

fn check_size(states: &States, shown: &ShownBoard) -> Result<(), Error> {
    let own = states.size();
    let size = shown.board.size();
    if own == size {
        return Ok(());
    }
    Err(Error::new(format!("the states are {own} × {own}, but the board is {size} × {size}"))
        .with_hint("give the states the size of their board"))
}
