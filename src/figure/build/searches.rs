//! The steps of a search that a figure picks.

use super::limits::check_entries;
use super::steps::Steps;
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::queens::{Search, backtracking_steps};
use crate::input::counted;
use crate::queens::{Board, Goal, Outcome, SearchStep, notable_permutations, permutations};

/// A search is followed for at most this many steps.
const MAX_STEP: usize = 1_000_000;
/// The usual steps among the permutations come from a list of all placements.
const LARGEST_PERMUTED: usize = 12;

pub(super) fn steps_of(
    board: &Board,
    search: Search,
    goal: Goal,
    steps: &Steps,
    most: usize,
) -> Result<Vec<SearchStep>, Error> {
    match (search, steps) {
        (Search::Permutations, Steps::Usual) if board.size() > LARGEST_PERMUTED => {
            let message = format!(
                "all permutations are searched up to a limit of {LARGEST_PERMUTED} × {LARGEST_PERMUTED}"
            );
            Err(Error::of(ErrorKind::Limit(Limit::Steps), message)
                .with_hint("name the steps, or take a smaller board"))
        }
        (Search::Permutations, Steps::Usual) => Ok(notable_permutations(board, goal)),
        (Search::Permutations, _) => picked(permutations(board, goal), steps, most),
        (Search::Bound, _) => picked(backtracking_steps(board, Some(goal)), steps, most),
        (Search::Rows, Steps::Usual) => {
            let mut is_done = false;
            let to_the_first = backtracking_steps(board, None).take_while(|step| {
                !std::mem::replace(&mut is_done, step.outcome == Outcome::Solved)
            });
            picked(to_the_first, steps, most)
        }
        (Search::Rows, _) => picked(backtracking_steps(board, None), steps, most),
    }
}

pub(super) fn picked(
    search: impl Iterator<Item = SearchStep>,
    steps: &Steps,
    most: usize,
) -> Result<Vec<SearchStep>, Error> {
    let highest = steps.highest();
    if highest > MAX_STEP {
        let message = format!("a search is followed for a limit of {MAX_STEP} steps");
        return Err(
            Error::of(ErrorKind::Limit(Limit::Steps), message).with_hint("pick earlier steps")
        );
    }
    let mut reached = 0;
    let mut picked = Vec::new();
    for step in search.take(steps.last()) {
        reached = step.number;
        if steps.contains(step.number) {
            check_entries(picked.len() + 1, most)?;
            picked.push(step);
        }
    }
    if reached < highest || picked.is_empty() {
        let message = format!(
            "there is no step {highest}: the search ends after {}",
            counted(reached, "step")
        );
        return Err(Error::of(ErrorKind::NoSuchStep, message).with_hint("pick earlier steps"));
    }
    Ok(picked)
}
