//! Cutting a path into snakes: a depth-first search for an order of the lengths.

use crate::carpet::{Carpet, Step};

/// The search may take back this many cuts before another path is tried.
const MOST_RETREATS: usize = 20_000;

/// The carpet that a path from the top left cell gives. Lengths are tried from the list's end.
pub(super) fn into_snakes(
    path: &[Step],
    lengths: Vec<usize>,
    height: usize,
    width: usize,
) -> Option<Carpet> {
    let n = lengths.len();
    let mut pieces = vec![((0, 0), &path[..0]); n];
    let mut start = 0;
    let mut head = (1, 1);
    for length in order(path, lengths)? {
        pieces[length - 1] = (head, &path[start..start + length - 1]);
        head = path[start..].iter().take(length).fold(head, |cell, step| step.apply(cell));
        start += length;
    }
    let mut carpet = Carpet::with_capacity(n, height, width);
    pieces.into_iter().for_each(|(head, steps)| carpet.push(head, steps.iter().copied()));
    Some(carpet)
}

fn order(path: &[Step], mut waiting: Vec<usize>) -> Option<Vec<usize>> {
    // Each cut length, with the place in `waiting` that it came from.
    let mut cuts: Vec<(usize, usize)> = Vec::with_capacity(waiting.len());
    let mut start = 0;
    let mut untried = waiting.len();
    let mut retreats = 0;
    while !waiting.is_empty() {
        let fits = |&length: &usize| obeys_turn_rule(&path[start..start + length - 1]);
        if let Some(place) = waiting[..untried].iter().rposition(fits) {
            let length = waiting.remove(place);
            cuts.push((length, place));
            start += length;
            untried = waiting.len();
        } else {
            let (length, place) = cuts.pop().filter(|_| retreats < MOST_RETREATS)?;
            waiting.insert(place, length);
            start -= length;
            untried = place;
            retreats += 1;
        }
    }
    Some(cuts.into_iter().map(|(length, _)| length).collect())
}

/// Each turn swaps the axis, so the first and last steps give the parity of the turns.
fn obeys_turn_rule(steps: &[Step]) -> bool {
    let &[first, .., last] = steps else { return true };
    let odd_length = steps.len().is_multiple_of(2);
    let odd_turns = first as u8 % 2 != last as u8 % 2;
    odd_length == odd_turns && steps.iter().any(|&step| step != first)
}
