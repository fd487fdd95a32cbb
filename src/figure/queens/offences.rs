//! The list of what is wrong with some queens, or with the score that a program gave for them.

use super::position::{Offence, Situation};
use super::wording::BoardWords;
use crate::figure::panel::{Finding, FindingList, MOST_FINDINGS};
use crate::words::{Label, Phrase};

impl BoardWords<'_> {
    /// The offences that are listed, each with a letter if one of its queens is in view.
    pub fn listed_offences(&self) -> Vec<(Option<char>, Offence)> {
        let is_judged =
            !matches!(*self.position.situation, Situation::Step { .. } | Situation::Image(_));
        if !is_judged || self.position.counts_attacks() {
            return Vec::new();
        }
        // Each kind that occurs is listed, however many there are of the other.
        let clashes = self.position.clashes();
        let most_blocked = MOST_FINDINGS - clashes.len().min(MOST_FINDINGS / 2);
        let blocked = self.position.trespassers().into_iter().take(most_blocked);
        let offences =
            blocked.map(Offence::OnBlockedSquare).chain(clashes.into_iter().map(Offence::Attack));
        let mut letters = 'A'..='Z';
        let lettered = |offence: Offence| {
            let in_view = offence.queens().iter().any(|&queen| self.position.in_view(queen));
            (in_view.then(|| letters.next()).flatten(), offence)
        };
        offences.take(MOST_FINDINGS).map(lettered).collect()
    }

    pub fn findings(&self) -> FindingList {
        if let Situation::Judged(verdict) = &*self.position.situation {
            let row = |fault: &crate::queens::Fault| Finding {
                letter: None,
                label: self.say(Phrase::ScoreFaultKind(fault.kind())),
                sentence: self.words.score_fault(&fault.cause),
                lines: self.say(Phrase::Lines(fault.line().as_slice())),
            };
            let hint = |&hint| {
                self.say(Phrase::Hint(&self.words.score_hint(hint, self.position.axes.names)))
            };
            let hints = verdict.likely_reasons.iter().map(hint).collect();
            return FindingList {
                hints,
                rows: verdict.faults().iter().map(row).collect(),
                rest: String::new(),
            };
        }
        let offences = self.listed_offences();
        if offences.is_empty() {
            return FindingList::default();
        }
        let mut unlisted_clashes = self.position.clashes().len();
        let mut unlisted_blocked = self.position.trespassers().len();
        let mut rows = Vec::new();
        for (letter, offence) in offences {
            let (label, sentence) = match offence {
                Offence::Attack(clash) => {
                    unlisted_clashes -= 1;
                    (Label::Attack, self.clash(&clash))
                }
                Offence::OnBlockedSquare(queen) => {
                    unlisted_blocked -= 1;
                    (Label::BlockedSquare, self.say(Phrase::Misplaced(&self.position.name(queen))))
                }
            };
            let label = self.words.label(label).into();
            rows.push(Finding { letter, label, sentence, lines: String::new() });
        }
        let rest = [
            (unlisted_blocked > 0).then(|| self.say(Phrase::MoreBlocked(unlisted_blocked))),
            (unlisted_clashes > 0).then(|| self.say(Phrase::MoreClashes(unlisted_clashes))),
        ];
        FindingList {
            hints: Vec::new(),
            rows,
            rest: self.words.sentences(rest.into_iter().flatten()),
        }
    }
}
