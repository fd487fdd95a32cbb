//! Putting the judges' verdicts in words. `coords` is the author's way to name cells, if any.

use super::en::English;
use super::judgement::{Judgement, KindName, WordedFault};
use super::language::Words;
use super::names::{CellNames, Coords};
use super::phrase::{Label, Phrase};
use crate::{carpet, queens};

impl carpet::Fault {
    /// A plain English sentence, safe to print. It counts cells from 1.
    pub fn message(&self) -> &str {
        self.message.get_or(|| English.carpet_fault(self.cause(), CellNames::FROM_ONE))
    }
}

impl carpet::Verdict {
    /// Likely causes, such as 0-based coordinates.
    pub fn hints(&self) -> &[String] {
        self.hint_sentences.get_or(|| self.hints_in(&English))
    }

    pub(crate) fn hints_in(&self, words: &dyn Words) -> Vec<String> {
        self.likely_reasons().iter().map(|&hint| words.carpet_hint(hint)).collect()
    }

    pub(crate) fn judgement(&self, words: &dyn Words, coords: Option<Coords>) -> Judgement {
        let rows = self.sides().map_or(0, |(rows, _)| rows);
        let names = CellNames::chosen(coords, Coords::One, rows);
        let named = |kind: carpet::FaultKind| KindName {
            name: kind.name(),
            label: words.say(Phrase::CarpetFaultKind(kind)),
        };
        let worded = |fault: &carpet::Fault| WordedFault {
            kind: named(fault.kind()),
            line: fault.lines().first().copied(),
            message: words.carpet_fault(fault.cause(), names),
            snakes: fault.snakes().into(),
            cells: fault.cells().into(),
        };
        let otherwise = if self.is_undecided() { "undecided" } else { "wrong" };
        Judgement {
            case: self.case(),
            question: words.say(Phrase::CarpetCaption { case: None, n: self.n(), sides: None }),
            verdict: if self.is_ok() { "ok" } else { otherwise },
            faults: self.faults().iter().map(worded).collect(),
            fault_count: self.fault_count(),
            omitted: self.omitted().into_iter().map(|(kind, count)| (named(kind), count)).collect(),
            hints: self.hints_in(words),
        }
    }
}

impl queens::Fault {
    /// A plain English sentence, safe to print.
    pub fn message(&self) -> &str {
        self.message.get_or(|| English.score_fault(&self.cause))
    }
}

impl queens::Verdict {
    /// The usual mistakes that explain every wrong score of the output.
    pub fn hints(&self) -> &[String] {
        self.hint_sentences.get_or(|| self.judgement(&English, Some(Coords::One)).hints)
    }

    pub(crate) fn judgement(&self, words: &dyn Words, coords: Option<Coords>) -> Judgement {
        let size = self.solved.as_ref().map(|(board, _)| board.size());
        let names = CellNames::chosen(coords, Coords::Chess, size.unwrap_or(0) as i64);
        let worded = |fault: &queens::Fault| WordedFault {
            kind: KindName {
                name: fault.kind().name(),
                label: words.say(Phrase::ScoreFaultKind(fault.kind())),
            },
            line: fault.line(),
            message: words.score_fault(&fault.cause),
            snakes: Vec::new(),
            cells: Vec::new(),
        };
        Judgement {
            case: self.case(),
            question: match size {
                Some(size) => format!("{size} × {size}"),
                None => words.label(Label::NoBoard).into(),
            },
            verdict: if self.is_ok() { "ok" } else { "wrong" },
            faults: self.faults().iter().map(worded).collect(),
            fault_count: self.faults().len(),
            omitted: Vec::new(),
            hints: self.likely_reasons.iter().map(|&hint| words.score_hint(hint, names)).collect(),
        }
    }
}
