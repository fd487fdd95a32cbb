//! Matching wrong scores against what the usual mistakes would print.

use super::verdict::{Cause, Hint, Missed, Verdict};
use crate::queens::attacks::Direction;
use crate::queens::board::Square;
use crate::queens::by::By;

/// A mistake must also agree with this many of the right scores.
const RIGHT_CASES: usize = 200;

/// Gives every wrong score the hints that fit all of them, and the queens of the first such hint.
pub(super) fn explain(verdicts: &mut [Verdict]) {
    let is_wrong = |verdict: &Verdict| {
        let is_score = |cause: &Cause| matches!(cause, Cause::Wrong { .. });
        verdict.likely_reasons.is_empty() && verdict.faults.iter().any(|f| is_score(&f.cause))
    };
    let wrong: Vec<_> = (0..verdicts.len()).filter(|&case| is_wrong(&verdicts[case])).collect();
    let Some(&first) = wrong.first() else { return };

    let mut hints = Vec::new();
    let repeats = |&case: &usize| case > 0 && verdicts[case].claimed == verdicts[case - 1].claimed;
    if wrong.iter().all(repeats) {
        hints.push(Hint::PreviousKept);
    }
    let mut suspects = Vec::new();
    let size = verdicts[first].solved.as_ref().map_or(0, |(board, _)| board.size());
    for hint in usual_mistakes(size, wrong.len()) {
        let is_told = |told: &Hint| std::mem::discriminant(told) == std::mem::discriminant(&hint);
        if hints.iter().any(is_told) {
            continue;
        }
        let queens = |verdict: &Verdict| queens_with_claimed_score(hint, verdict);
        let found: Option<Vec<_>> = wrong.iter().map(|&case| queens(&verdicts[case])).collect();
        let mut right = verdicts.iter().filter(|verdict| has_best_score(verdict)).take(RIGHT_CASES);
        if let Some(found) = found.filter(|_| right.all(|verdict| queens(verdict).is_some())) {
            if hints.is_empty() {
                suspects = found.into_iter().map(|queens| (hint, queens)).collect();
            }
            hints.push(hint);
        }
    }

    let mut suspects = suspects.into_iter();
    for case in wrong {
        let verdict = &mut verdicts[case];
        verdict.likely_reasons.clone_from(&hints);
        verdict.mistaken_queens = suspects.next();
    }
}

fn has_best_score(verdict: &Verdict) -> bool {
    verdict.claimed.is_some() && verdict.claimed == verdict.best().and_then(|best| best.score())
}

fn queens_with_claimed_score(mistake: Hint, verdict: &Verdict) -> Option<Vec<Square>> {
    let (board, _) = verdict.solved.as_ref()?;
    mistake.search(board).filter(|queens| board.score(queens) == verdict.claimed)
}

/// The mistakes that are worth trying, the likeliest first.
fn usual_mistakes(size: usize, wrong_cases: usize) -> impl Iterator<Item = Hint> {
    let usual = [
        Hint::IgnoresDiagonal(Some(Direction::Rising)),
        Hint::IgnoresDiagonal(Some(Direction::Falling)),
        Hint::IgnoresDiagonal(None),
        Hint::NeighbouringRowsOnly(Missed::Diagonals),
        Hint::NeighbouringRowsOnly(Missed::All),
        Hint::FirstRowUntested(Missed::All),
        Hint::FirstRowUntested(Missed::Diagonals),
        Hint::DeadEndsScored,
        Hint::Minimum,
        Hint::HalfSearched(By::Rows),
        Hint::HalfSearched(By::Columns),
    ];
    // Among so many rows, one would often fit a single wrong score by chance.
    let inner_rows = (2..size).filter(move |_| wrong_cases > 1);
    let rows = [size, 1].into_iter().chain(inner_rows);
    usual.into_iter().chain(rows.map(Hint::RowLeftOut))
}
