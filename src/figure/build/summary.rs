//! The verdict on a whole answer, in a few lines.

use super::figure::Figure;
use super::subject::Subject;
use crate::error::printable;
use crate::words::{CellNames, Coords, Phrase, Words};

/// The summary lists this many faults of a case, and this many wrong cases.
const LISTED_FAULTS: usize = 20;
const LISTED_CASES: usize = 20;

/// A kind of fault: its name in JSON, and its label in the figure's language.
type Kind = (&'static str, String);

struct WrongCase {
    case: usize,
    /// Such as "N = 9".
    subject: String,
    hints: Vec<String>,
    faults: Vec<(Kind, Option<usize>, String)>,
    fault_count: usize,
    /// How many faults of each kind the verdict did not keep.
    omitted: Vec<(Kind, usize)>,
}

impl Figure {
    /// The verdict on its judged cases as lines of text: each wrong case with its likely cause and
    /// its faults. `None` unless it comes from [`Figure::verdicts`] or [`Figure::scores`].
    pub fn summary(&self) -> Option<String> {
        self.summary_in_part().map(|(text, _)| text)
    }

    /// The summary, and whether it ends by counting wrong cases that it leaves out.
    pub(crate) fn summary_in_part(&self) -> Option<(String, bool)> {
        let words = self.style.language.words();
        let cases = self.entries.len();
        let wrong: Vec<_> = self.entries.iter().filter(|entry| entry.subject.is_wrong()).collect();
        if !self.is_check || wrong.is_empty() {
            return self.is_check.then(|| (words.say(Phrase::AllAccepted { cases }), false));
        }
        // After the output's end, the first missing case speaks for the rest.
        let unanswered =
            wrong.iter().rev().take_while(|entry| is_unanswered(&entry.subject)).count();
        let follows_a_cut = wrong.len() > unanswered
            && unanswered > 0
            && wrong[wrong.len() - unanswered - 1].number + 1
                == wrong[wrong.len() - unanswered].number;
        let merged = if follows_a_cut { unanswered } else { unanswered.saturating_sub(1) };
        let (listed, missing) = wrong.split_at(wrong.len() - if merged > 1 { merged } else { 0 });

        let mut lines = vec![words.say(Phrase::WrongIn { wrong: wrong.len(), cases })];
        let mut told = Vec::new();
        for case in listed
            .iter()
            .take(LISTED_CASES)
            .filter_map(|entry| wrong_case(&entry.subject, words, self.style.coords))
        {
            lines.push(words.say(Phrase::CaseFaults {
                case: case.case,
                subject: &case.subject,
                faults: case.fault_count,
            }));
            lines.extend(
                case.lines(words, &mut told).iter().map(|line| format!("  {}", printable(line))),
            );
        }
        if let (Some(first), Some(last)) = (missing.first(), missing.last()) {
            lines.push(words.say(Phrase::CasesMissing { first: first.number, last: last.number }));
        }
        let more = listed.len().saturating_sub(LISTED_CASES);
        lines.extend((more > 0).then(|| words.say(Phrase::MoreWrongCases(more))));
        Some((lines.join("\n"), more > 0))
    }
}

fn is_unanswered(subject: &Subject) -> bool {
    match subject {
        Subject::Answer { verdict, .. } => verdict.is_unanswered(),
        Subject::Score(verdict) => verdict.is_unanswered(),
        _ => false,
    }
}

fn wrong_case(subject: &Subject, words: &dyn Words, coords: Option<Coords>) -> Option<WrongCase> {
    let names = |usual, rows| CellNames {
        coords: coords.filter(|&coords| coords != Coords::None).unwrap_or(usual),
        rows,
    };
    match subject {
        Subject::Answer { verdict, .. } => {
            let names = names(Coords::One, verdict.sides().map_or(0, |sides| sides.0));
            let kind = |kind: crate::carpet::FaultKind| {
                (kind.name(), words.say(Phrase::CarpetFaultKind(kind)))
            };
            let faults = verdict.faults().iter().map(|fault| {
                (kind(fault.kind()), fault.line(), words.carpet_fault(fault.cause(), names))
            });
            Some(WrongCase {
                case: verdict.case(),
                subject: words.say(Phrase::CarpetCaption { case: None, n: verdict.n() }),
                hints: verdict
                    .likely_reasons()
                    .iter()
                    .map(|&hint| words.carpet_hint(hint))
                    .collect(),
                faults: faults.collect(),
                fault_count: verdict.fault_count(),
                omitted: verdict
                    .omitted()
                    .into_iter()
                    .map(|(omitted, count)| (kind(omitted), count))
                    .collect(),
            })
        }
        Subject::Score(verdict) => {
            let size = verdict.solved.as_ref().map(|(board, _)| board.size());
            let names = names(Coords::Chess, size.unwrap_or(0) as i64);
            let kind = |kind: crate::queens::FaultKind| {
                (kind.name(), words.say(Phrase::ScoreFaultKind(kind)))
            };
            Some(WrongCase {
                case: verdict.case(),
                subject: size.map_or_else(
                    || words.label(crate::words::Label::NoBoard).into(),
                    |size| format!("{size} × {size}"),
                ),
                hints: verdict
                    .likely_reasons
                    .iter()
                    .map(|&hint| words.score_hint(hint, names))
                    .collect(),
                faults: verdict
                    .faults()
                    .iter()
                    .map(|fault| {
                        (kind(fault.kind()), fault.line(), words.score_fault(&fault.cause))
                    })
                    .collect(),
                fault_count: verdict.faults().len(),
                omitted: Vec::new(),
            })
        }
        _ => None,
    }
}

impl WrongCase {
    /// The diagnosis leads, unless an earlier case has `told` it.
    fn lines(self, words: &dyn Words, told: &mut Vec<String>) -> Vec<String> {
        let news: Vec<_> = self.hints.into_iter().filter(|hint| !told.contains(hint)).collect();
        let mut lines: Vec<_> = news.iter().map(|hint| words.say(Phrase::HintLine(hint))).collect();
        told.extend(news);
        // The first of each kind is always listed, however many of another kind precede it.
        let mut seen = Vec::new();
        let mut unlisted = self.omitted;
        for (kind, line, sentence) in self.faults {
            if seen.len() < LISTED_FAULTS || !seen.contains(&kind.0) {
                lines.push(words.say(Phrase::FaultLine {
                    line,
                    name: kind.0,
                    label: &kind.1,
                    sentence: &sentence,
                }));
                seen.push(kind.0);
            } else if let Some(known) = unlisted.iter_mut().find(|known| known.0 == kind) {
                known.1 += 1;
            } else {
                unlisted.push((kind, 1));
            }
        }
        lines.extend(unlisted.iter().map(|((name, label), count)| {
            words.say(Phrase::MoreFaults { count: *count, name, label })
        }));
        lines
    }
}
