//! Which of a wrong answer's faults get a row, and which a letter.

use indexmap::IndexMap;

use crate::carpet::{Cell, Fault, FaultKind, Verdict};
use crate::figure::geometry::Window;
use crate::figure::panel::{Finding, MOST_FINDINGS};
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
    let mut kinds: IndexMap<FaultKind, Vec<usize>> = IndexMap::new();
    for (index, fault) in faults.iter().enumerate() {
        kinds.entry(fault.kind()).or_default().push(index);
    }
    // With those that the verdict only counts.
    let unlisted = |kind| omitted.iter().find(|other| other.0 == kind).map_or(0, |other| other.1);
    let counts = kinds.iter().map(|(&kind, members)| members.len() + unlisted(kind));
    let length =
        |most| counts.clone().map(|count| if count > most { 1 } else { count }).sum::<usize>();
    let most = (1..=MOST_OF_A_KIND).rfind(|&most| length(most) <= MOST_FINDINGS).unwrap_or(1);
    let in_view = |&index: &usize| !badge_cells(&faults[index], window).is_empty();
    let mut rows = Vec::new();
    for (members, count) in kinds.values().zip(counts) {
        if count > most {
            rows.push((members.iter().copied().find(in_view).unwrap_or(members[0]), count - 1));
        } else {
            rows.extend(members.iter().map(|&fault| (fault, 0)));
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

impl FaultRow {
    pub fn finding(&self, verdict: &Verdict, words: &dyn Words, names: CellNames) -> Finding {
        let fault = &verdict.faults()[self.fault];
        let mut sentence = words.carpet_fault(fault.cause(), names);
        if self.more > 0 {
            sentence = words.say(Phrase::AndMoreLikeIt { sentence: &sentence, more: self.more });
        }
        let label = words.say(Phrase::CarpetFaultKind(fault.kind()));
        let lines = words.say(Phrase::Lines(fault.lines()));
        Finding { letter: self.letter, label, sentence, lines }
    }
}
