//! What an animation of a search shows before its first step and after its last, and where it lingers.

use super::position::Situation;
use crate::figure::panel::Pause;
use crate::queens::{Outcome, State};

/// The queens of the step before, of which none is new.
pub(super) fn before(situation: &Situation) -> Option<Situation> {
    let Situation::Step { step, method } = situation else { return None };
    // A permutation does not tell which of its queens are new, but the first has only new ones.
    let is_all_new = step.number == 1 && step.added.is_empty();
    let kept = step.queens.iter().filter(|queen| !is_all_new && !step.added.contains(queen));
    let queens = kept.chain(&step.taken_back).copied().collect();
    let step = State { queens, outcome: Outcome::Open, ..settled(step) };
    Some(Situation::Step { step, method: *method })
}

/// A step's queens without the signs of what it changed.
pub(super) fn after(situation: &Situation) -> Option<Situation> {
    let Situation::Step { step, method } = situation else { return None };
    Some(Situation::Step { step: settled(step), method: *method })
}

/// The placement that a built-in search has found in a step, as a figure of its own.
pub(super) fn found(situation: &Situation) -> Option<Situation> {
    let step =
        situation.state().filter(|step| step.outcome == Outcome::Solved && !situation.is_own())?;
    Some(Situation::Placed { queens: step.queens.clone(), best: None, number: None })
}

/// As a first state, which has no queens that stand out from the others.
fn settled(step: &State) -> State {
    State { number: 1, added: Vec::new(), taken_back: Vec::new(), ..step.clone() }
}

pub(super) fn pause(step: Option<&State>) -> Pause {
    match step.map(|step| step.outcome) {
        Some(Outcome::DeadEnd | Outcome::Pruned) => Pause::DeadEnd,
        Some(Outcome::Solved) => Pause::Solution,
        _ => Pause::None,
    }
}
