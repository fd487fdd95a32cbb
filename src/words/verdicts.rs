//! What the verdicts of both puzzles have in common, for the summary, JSON, `stress` and checkers.

use super::language::Words;
use super::names::{CellNames, Coords};
use super::phrase::{Label, Phrase};
use crate::carpet::{self, Cell};
use crate::queens;

/// The verdict on one case of either puzzle. `coords` is the author's way to name cells, if any.
pub(crate) trait CaseVerdict {
    /// From 1.
    fn case(&self) -> usize;
    fn is_ok(&self) -> bool;
    /// No fault was found, but neither was it shown to be right.
    fn is_undecided(&self) -> bool;
    /// The output ends before this case starts.
    fn is_unanswered(&self) -> bool;
    /// More than are listed when there are thousands.
    fn fault_count(&self) -> usize;
    /// What was asked, such as "N = 9".
    fn question(&self, words: &dyn Words) -> String;
    fn hints(&self, words: &dyn Words, coords: Option<Coords>) -> Vec<String>;
    fn faults(&self, words: &dyn Words, coords: Option<Coords>) -> Vec<WordedFault>;
    /// How many faults of each kind are counted but not listed.
    fn omitted(&self, words: &dyn Words) -> Vec<(KindName, usize)>;
}

/// A kind of fault.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct KindName {
    /// Its name in JSON.
    pub name: &'static str,
    /// Its name for a reader.
    pub label: String,
}

pub(crate) struct WordedFault {
    pub kind: KindName,
    pub flaw: Flaw,
    pub line: Option<usize>,
    pub sentence: String,
    pub snakes: Vec<usize>,
    pub cells: Vec<Cell>,
}

/// The distinction that judging systems draw between faults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// An answer was read, and it is wrong.
    Wrong,
    /// The output cannot be read as an answer.
    Malformed,
    /// A right score is not spaced as the judge demands.
    Spacing,
}

fn carpet_kind(kind: carpet::FaultKind, words: &dyn Words) -> KindName {
    KindName { name: kind.name(), label: words.say(Phrase::CarpetFaultKind(kind)) }
}

impl CaseVerdict for carpet::Verdict {
    fn case(&self) -> usize {
        self.case()
    }

    fn is_ok(&self) -> bool {
        self.is_ok()
    }

    fn is_undecided(&self) -> bool {
        self.is_undecided()
    }

    fn is_unanswered(&self) -> bool {
        self.is_unanswered()
    }

    fn fault_count(&self) -> usize {
        self.fault_count()
    }

    fn question(&self, words: &dyn Words) -> String {
        words.say(Phrase::CarpetCaption { case: None, n: self.n() })
    }

    fn hints(&self, words: &dyn Words, _: Option<Coords>) -> Vec<String> {
        self.likely_reasons().iter().map(|&hint| words.carpet_hint(hint)).collect()
    }

    fn faults(&self, words: &dyn Words, coords: Option<Coords>) -> Vec<WordedFault> {
        use carpet::FaultKind::{Extra, Missing, Presentation, Syntax};
        let rows = self.sides().map_or(0, |(rows, _)| rows);
        let names = CellNames::chosen(coords, Coords::One, rows);
        let worded = |fault: &carpet::Fault| WordedFault {
            kind: carpet_kind(fault.kind(), words),
            flaw: match fault.kind() {
                Extra | Missing | Presentation | Syntax => Flaw::Malformed,
                _ => Flaw::Wrong,
            },
            line: fault.lines().first().copied(),
            sentence: words.carpet_fault(fault.cause(), names),
            snakes: fault.snakes().into(),
            cells: fault.cells().into(),
        };
        self.faults().iter().map(worded).collect()
    }

    fn omitted(&self, words: &dyn Words) -> Vec<(KindName, usize)> {
        self.omitted().into_iter().map(|(kind, count)| (carpet_kind(kind, words), count)).collect()
    }
}

fn board_size(verdict: &queens::Verdict) -> Option<usize> {
    verdict.solved.as_ref().map(|(board, _)| board.size())
}

impl CaseVerdict for queens::Verdict {
    fn case(&self) -> usize {
        self.case()
    }

    fn is_ok(&self) -> bool {
        self.is_ok()
    }

    /// A board is judged only once its best score is proven.
    fn is_undecided(&self) -> bool {
        false
    }

    fn is_unanswered(&self) -> bool {
        self.is_unanswered()
    }

    fn fault_count(&self) -> usize {
        self.faults().len()
    }

    fn question(&self, words: &dyn Words) -> String {
        match board_size(self) {
            Some(size) => format!("{size} × {size}"),
            None => words.label(Label::NoBoard).into(),
        }
    }

    fn hints(&self, words: &dyn Words, coords: Option<Coords>) -> Vec<String> {
        let names = CellNames::chosen(coords, Coords::Chess, board_size(self).unwrap_or(0) as i64);
        self.likely_reasons.iter().map(|&hint| words.score_hint(hint, names)).collect()
    }

    fn faults(&self, words: &dyn Words, _: Option<Coords>) -> Vec<WordedFault> {
        let worded = |fault: &queens::Fault| WordedFault {
            kind: KindName {
                name: fault.kind().name(),
                label: words.say(Phrase::ScoreFaultKind(fault.kind())),
            },
            flaw: match fault.kind() {
                queens::FaultKind::Score => Flaw::Wrong,
                queens::FaultKind::Presentation => Flaw::Spacing,
                _ => Flaw::Malformed,
            },
            line: fault.line(),
            sentence: words.score_fault(&fault.cause),
            snakes: Vec::new(),
            cells: Vec::new(),
        };
        self.faults().iter().map(worded).collect()
    }

    fn omitted(&self, _: &dyn Words) -> Vec<(KindName, usize)> {
        Vec::new()
    }
}
