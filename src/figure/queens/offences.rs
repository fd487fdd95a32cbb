//! The list of what is wrong with some queens, or with the score that a program gave for them.

use super::position::{Position, Situation};
use crate::figure::panel::{Finding, FindingList, MOST_FINDINGS};
use crate::queens::{Direction, Square, Verdict};
use crate::words::{Label, Phrase, WordedFault};

/// Queens that share a line, or one on a blocked square.
pub(super) struct Offence {
    /// It has one if one of its queens is in view.
    pub letter: Option<char>,
    pub queens: Vec<Square>,
    line: Option<Direction>,
}

impl Position {
    pub fn listed_offences(&self) -> Vec<Offence> {
        let is_judged = !matches!(*self.situation, Situation::Step { .. } | Situation::Image(_));
        if !is_judged || self.counts_attacks() {
            return Vec::new();
        }
        // Each kind that occurs is listed, however many there are of the other.
        let clashes = self.clashes();
        let most_blocked = MOST_FINDINGS - clashes.len().min(MOST_FINDINGS / 2);
        let blocked = self.trespassers().into_iter().map(|queen| (vec![queen], None));
        let attacks = clashes.into_iter().map(|clash| (clash.queens, Some(clash.direction)));
        let mut letters = 'A'..='Z';
        let lettered = |(queens, line): (Vec<Square>, _)| {
            let letter = self.shows_any(&queens).then(|| letters.next()).flatten();
            Offence { letter, queens, line }
        };
        blocked.take(most_blocked).chain(attacks).take(MOST_FINDINGS).map(lettered).collect()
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
        for Offence { letter, queens, line } in offences {
            let queens = &self.names(&queens);
            let (label, phrase) = match line {
                Some(direction) => {
                    unlisted_clashes -= 1;
                    (Label::Attack, Phrase::Clash { queens, direction })
                }
                None => {
                    unlisted_blocked -= 1;
                    (Label::BlockedSquare, Phrase::Misplaced(&queens[0]))
                }
            };
            let label = self.words.label(label).into();
            rows.push(Finding { letter, label, sentence: self.say(phrase), lines: String::new() });
        }
        let rest = [
            (unlisted_blocked > 0).then(|| self.say(Phrase::MoreBlocked(unlisted_blocked))),
            (unlisted_clashes > 0).then(|| self.say(Phrase::MoreClashes(unlisted_clashes))),
        ];
        let rest = self.words.sentences(rest.into_iter().flatten());
        FindingList { hints: Vec::new(), rows, rest }
    }
}
