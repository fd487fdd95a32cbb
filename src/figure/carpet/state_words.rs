//! A state of the user's own algorithm, in words.

use crate::carpet::State;
use crate::figure::panel::Heading;
use crate::words::{Label, Phrase, SnakeChange, Words, notation};

/// The heading of its page, and its caption on a sheet.
pub(super) fn headings(state: &State, words: &dyn Words) -> (Heading, Heading) {
    let (short, long) = match &state.caption {
        Some(caption) => (notation(caption), notation(caption)),
        None => {
            let changes = changes(state, words);
            (changes.join("\n"), words.sentences(changes))
        }
    };
    let step = state.number;
    (
        Heading::new(words.say(Phrase::CarpetStateTitle { step }), long),
        Heading::new(words.say(Phrase::StepCaption { step, square: None }), short),
    )
}

/// A sentence for each way in which some snakes changed.
fn changes(state: &State, words: &dyn Words) -> Vec<String> {
    use SnakeChange::{Grows, Laid, Moves, Shrinks, Starts, TakenBack};
    let change_of = |snake: usize| match [state.cells_before(snake).len(), state.cells(snake).len()]
    {
        [_, 0] => TakenBack,
        [0, now] if now < snake => Starts,
        [0, _] => Laid,
        [before, now] if now < before => Shrinks,
        [before, now] if now > before => Grows,
        _ => Moves,
    };
    let mut sentences = Vec::new();
    for change in [TakenBack, Shrinks, Moves, Grows, Starts, Laid] {
        let is_so = |&snake: &usize| state.has_changed(snake) && change_of(snake) == change;
        let snakes: Vec<_> = (1..=state.n()).filter(is_so).collect();
        if !snakes.is_empty() {
            sentences.push(words.say(Phrase::SnakesChange(change, &snakes)));
        }
    }
    if sentences.is_empty() {
        sentences.push(words.label(Label::NothingChanges).into());
    }
    sentences
}
