//! The verdict on a whole answer, in a few lines.

use super::figure::Figure;
use super::subject::{NumberedSubject, Subject};
use crate::error::printable;
use crate::words::{Judgement, Phrase, Words};

/// The summary lists this many faults of a case, and this many wrong cases.
const LISTED_FAULTS: usize = 20;
const LISTED_CASES: usize = 20;

pub(crate) struct VerdictSummary {
    /// Such as "wrong answer in 2 of 9 cases".
    headline: String,
    /// Such as "9 cases accepted", when none is wrong.
    acceptance: Option<String>,
    /// The lines about the wrong cases.
    pub details: Vec<String>,
    /// It ends by counting wrong cases that it leaves out.
    pub is_cut: bool,
}

impl VerdictSummary {
    /// The text without its verdict, for which each judging system has its own word.
    pub fn reasons(&self) -> String {
        self.acceptance.clone().unwrap_or_else(|| self.details.join("\n"))
    }

    pub fn text(&self) -> String {
        let lines = [&self.headline].into_iter().chain(&self.details);
        lines.map(String::as_str).collect::<Vec<_>>().join("\n")
    }
}

impl Figure {
    /// The verdict on its judged cases as lines of text: each wrong case with its likely cause and
    /// its faults. `None` unless it comes from [`Figure::verdicts`] or [`Figure::scores`].
    pub fn summary(&self) -> Option<String> {
        self.verdict_summary().map(|summary| summary.text())
    }

    /// Calls its judged boards by these numbers, as a report on a longer test does. Its panels,
    /// and so the files of a series, still count from 1.
    #[cfg(feature = "cli")]
    pub(crate) fn with_board_numbers(mut self, numbers: &[usize]) -> Self {
        let renumbered = |(entry, &number): (&NumberedSubject, &usize)| {
            let subject = match &entry.subject {
                Subject::Score(verdict) => {
                    Subject::Score((**verdict).clone().numbered(number).into())
                }
                other => other.clone(),
            };
            NumberedSubject { number: entry.number, subject }
        };
        self.entries = self.entries.iter().zip(numbers).map(renumbered).collect();
        self
    }

    pub(crate) fn verdict_summary(&self) -> Option<VerdictSummary> {
        if !self.is_check {
            return None;
        }
        let words = self.style.language.words();
        let cases = self.entries.len();
        let wrong: Vec<_> = self.entries.iter().filter(|entry| entry.subject.is_wrong()).collect();
        let judgement =
            |entry: &&NumberedSubject| entry.subject.judgement(words, self.style.coords);
        let (listed, missing) = wrong.split_at(wrong.len() - missing_at_the_end(&wrong));
        let mut details = Vec::new();
        let mut told_hints = Vec::new();
        for case in listed.iter().take(LISTED_CASES).filter_map(judgement) {
            details.push(words.say(Phrase::CaseFaults(&case)));
            // The diagnosis leads, unless an earlier case has told it.
            let mut hints = case.hints.clone();
            hints.retain(|hint| !told_hints.contains(hint));
            let hint_lines = hints.iter().map(|hint| words.say(Phrase::HintLine(hint)));
            let lines = hint_lines.chain(fault_lines(case, words));
            details.extend(lines.map(|line| format!("  {}", printable(&line))));
            told_hints.extend(hints);
        }
        let [first, last] = [missing.first(), missing.last()].map(|end| end.and_then(judgement));
        if let Some((first, last)) = first.zip(last) {
            details.push(words.say(Phrase::CasesMissing { first: first.case, last: last.case }));
        }
        let unlisted = listed.len().saturating_sub(LISTED_CASES);
        if unlisted > 0 {
            details.push(words.say(Phrase::MoreWrongCases(unlisted)));
        }
        Some(VerdictSummary {
            headline: words.say(Phrase::Ruling { wrong: wrong.len(), cases }),
            acceptance: wrong.is_empty().then(|| words.say(Phrase::CasesAccepted(cases))),
            details,
            is_cut: unlisted > 0,
        })
    }
}

/// How many of the last wrong cases are told in one line, since the output ends before them.
fn missing_at_the_end(wrong: &[&NumberedSubject]) -> usize {
    let is_unanswered = |entry: &NumberedSubject| match &entry.subject {
        Subject::Answer { verdict, .. } => verdict.is_unanswered(),
        Subject::Score(verdict) => verdict.is_unanswered(),
        _ => false,
    };
    let unanswered = wrong.iter().rev().take_while(|entry| is_unanswered(entry)).count();
    let (answered, missing) = wrong.split_at(wrong.len() - unanswered);
    // The first missing case says that the output ends, unless the case before it was cut short.
    let follows_a_cut = (answered.last().zip(missing.first()))
        .is_some_and(|(before, first)| before.number + 1 == first.number);
    let merged = if follows_a_cut { unanswered } else { unanswered.saturating_sub(1) };
    if merged > 1 { merged } else { 0 }
}

/// The first of each kind is always listed, however many of another kind precede it.
fn fault_lines(case: Judgement, words: &dyn Words) -> Vec<String> {
    let mut lines = Vec::new();
    let mut listed_kinds = Vec::new();
    let mut unlisted = case.omitted;
    for fault in case.faults {
        if lines.len() < LISTED_FAULTS || !listed_kinds.contains(&fault.kind) {
            lines.push(words.say(Phrase::FaultLine(&fault)));
            listed_kinds.push(fault.kind);
        } else if let Some((_, count)) = unlisted.iter_mut().find(|(kind, _)| *kind == fault.kind) {
            *count += 1;
        } else {
            unlisted.push((fault.kind, 1));
        }
    }
    lines.extend(unlisted.iter().map(|(kind, count)| words.say(Phrase::MoreFaults(*count, kind))));
    lines
}
