//! Which of a wrong answer's faults get a row, and which a letter.

use crate::carpet::{Cell, Fault, FaultKind, Verdict};
use crate::figure::geometry::Window;
use crate::figure::panel::{Finding, FindingList, MOST_FINDINGS};
use crate::words::{CellNames, Phrase, Words};

/// More faults of one kind than this share a row.
const MOST_OF_A_KIND: usize = 3;

pub(super) struct FaultRow {
    /// The fault's index in the verdict.
    pub fault: usize,
    /// How many others of its kind it stands for.
    pub more: usize,
    pub letter: Option<char>,
}

/// The cells in view that can carry a fault's badge, the best first.
pub(super) fn badge_cells(fault: &Fault, window: Window) -> Vec<Cell> {
    let mut cells: Vec<_> =
        fault.cells().iter().copied().filter(|&cell| window.contains(cell)).take(4).collect();
    if fault.kind() == FaultKind::Jump {
        cells.reverse();
    }
    cells
}

/// Every kind that occurs has a row.
pub(super) fn rows(verdict: &Verdict, window: Window) -> Vec<FaultRow> {
    let faults = verdict.faults();
    let omitted = verdict.omitted();
    // Each kind with its faults, and how many there are with those that the verdict only counts.
    let mut kinds: Vec<(FaultKind, Vec<usize>, usize)> = Vec::new();
    for (index, fault) in faults.iter().enumerate() {
        let known = kinds.iter().position(|kind| kind.0 == fault.kind()).unwrap_or_else(|| {
            let unlisted =
                omitted.iter().find(|(kind, _)| *kind == fault.kind()).map_or(0, |kind| kind.1);
            kinds.push((fault.kind(), Vec::new(), unlisted));
            kinds.len() - 1
        });
        kinds[known].1.push(index);
        kinds[known].2 += 1;
    }
    let length = |most: usize| {
        kinds.iter().map(|kind| if kind.2 > most { 1 } else { kind.2 }).sum::<usize>()
    };
    let most = (1..=MOST_OF_A_KIND).rfind(|&most| length(most) <= MOST_FINDINGS).unwrap_or(1);
    let in_view = |&index: &usize| !badge_cells(&faults[index], window).is_empty();
    let mut rows = Vec::new();
    for (_, members, count) in kinds {
        if count > most {
            rows.push((members.iter().copied().find(in_view).unwrap_or(members[0]), count - 1));
        } else {
            rows.extend(members.into_iter().map(|fault| (fault, 0)));
        }
    }
    rows.sort_unstable();
    let mut letters = 'A'..='Z';
    let row = |(fault, more)| FaultRow {
        fault,
        more,
        letter: in_view(&fault).then(|| letters.next()).flatten(),
    };
    rows.into_iter().map(row).collect()
}

pub(super) fn findings(
    verdict: &Verdict,
    rows: &[FaultRow],
    words: &dyn Words,
    names: CellNames,
) -> FindingList {
    let finding = |&FaultRow { fault, more, letter }: &FaultRow| {
        let fault = &verdict.faults()[fault];
        let sentence = words.carpet_fault(fault.cause(), names);
        Finding {
            letter,
            label: words.say(Phrase::CarpetFaultKind(fault.kind())),
            sentence: if more == 0 {
                sentence
            } else {
                words.say(Phrase::AndMoreLikeIt { sentence: &sentence, more })
            },
            lines: words.say(Phrase::Lines(fault.lines())),
        }
    };
    let hint = |&hint| words.say(Phrase::Hint(&words.carpet_hint(hint)));
    let undecided = verdict.undecided_snakes();
    FindingList {
        hints: verdict.likely_reasons().iter().map(hint).collect(),
        rows: rows.iter().map(finding).collect(),
        rest: if undecided.is_empty() || rows.is_empty() {
            String::new()
        } else {
            words.say(Phrase::UndecidedSnakes(undecided))
        },
    }
}
