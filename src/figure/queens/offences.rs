//! The list of what is wrong with some queens, or with the score that a program gave for them.

use super::position::{Position, Situation};
use crate::figure::panel::{Finding, FindingList, MOST_FINDINGS};
use crate::queens::{Clash, Square, Verdict};
use crate::words::{Label, Phrase, WordedFault};

/// What is wrong with some queens.
pub(super) enum Offence {
    Attack(Clash),
    OnBlockedSquare(Square),
}

impl Offence {
    pub fn queens(&self) -> &[Square] {
        match self {
            Self::Attack(clash) => &clash.queens,
            Self::OnBlockedSquare(queen) => std::slice::from_ref(queen),
        }
    }
}

impl Position {
    /// The offences that are listed, each with a letter if one of its queens is in view.
    pub fn listed_offences(&self) -> Vec<(Option<char>, Offence)> {
        let is_judged = !matches!(*self.situation, Situation::Step { .. } | Situation::Image(_));
        if !is_judged || self.counts_attacks() {
            return Vec::new();
        }
        // Each kind that occurs is listed, however many there are of the other.
        let clashes = self.clashes();
        let most_blocked = MOST_FINDINGS - clashes.len().min(MOST_FINDINGS / 2);
        let blocked = self.trespassers().into_iter().take(most_blocked);
        let offences =
            blocked.map(Offence::OnBlockedSquare).chain(clashes.into_iter().map(Offence::Attack));
        let mut letters = 'A'..='Z';
        let lettered = |offence: Offence| {
            (self.shows_any(offence.queens()).then(|| letters.next()).flatten(), offence)
        };
        offences.take(MOST_FINDINGS).map(lettered).collect()
    }

    fn score_findings(&self, verdict: &Verdict) -> FindingList {
        let judgement = verdict.judgement(self.words, Some(self.axes.names.coords));
        let row = |fault: WordedFault| Finding {
            letter: None,
            label: fault.kind.label,
            sentence: fault.message,
            lines: self.say(Phrase::Lines(fault.line.as_slice())),
        };
        FindingList {
            hints: judgement.hints.iter().map(|hint| self.say(Phrase::Hint(hint))).collect(),
            rows: judgement.faults.into_iter().map(row).collect(),
            rest: String::new(),
        }
    }

    pub fn findings(&self) -> FindingList {
        if let Situation::Judged(verdict) = &*self.situation {
            return self.score_findings(verdict);
        }
        let offences = self.listed_offences();
        if offences.is_empty() {
            return FindingList::default();
        }
        let mut unlisted_clashes = self.clashes().len();
        let mut unlisted_blocked = self.trespassers().len();
        let mut rows = Vec::new();
        for (letter, offence) in offences {
            let (label, sentence) = match offence {
                Offence::Attack(clash) => {
                    unlisted_clashes -= 1;
                    (Label::Attack, self.clash_sentence(&clash))
                }
                Offence::OnBlockedSquare(queen) => {
                    unlisted_blocked -= 1;
                    (Label::BlockedSquare, self.say(Phrase::Misplaced(&self.name(queen))))
                }
            };
            let label = self.words.label(label).into();
            rows.push(Finding { letter, label, sentence, lines: String::new() });
        }
        let rest = [
            (unlisted_blocked > 0).then(|| self.say(Phrase::MoreBlocked(unlisted_blocked))),
            (unlisted_clashes > 0).then(|| self.say(Phrase::MoreClashes(unlisted_clashes))),
        ];
        let rest = self.words.sentences(rest.into_iter().flatten());
        FindingList { hints: Vec::new(), rows, rest }
    }
}
