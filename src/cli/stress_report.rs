//! What `kilim stress` found, as text and as JSON.

use serde::Serialize;

use super::stress_args::RunArgs;
use crate::command::value::shell;
use crate::error::printable;
use crate::stress::{Report, Suite, Trial};
use crate::words::Judgement;
use crate::words::stress::{Ending, Outcome, StressLine, Subject};
use crate::{Error, Figure, Language};

/// So many lines of standard error are shown, and so many characters of each.
const ERROR_LINES: usize = 10;
const ERROR_WIDTH: usize = 200;
/// An input of more boards is only named.
const SHOWN_BOARDS: usize = 2;

pub(super) struct StressReport<'a> {
    pub suite: &'a Suite,
    pub seed: u64,
    pub args: &'a RunArgs,
    pub report: &'a Report,
    /// Of the failing run.
    pub figure: Option<&'a Figure>,
}

#[derive(Default, Serialize)]
struct ReportRecord {
    verdict: &'static str,
    input: Option<String>,
    cases: Option<Vec<Judgement>>,
    exit_code: Option<i32>,
    signal: Option<i32>,
    seconds: Option<f64>,
    stderr: Option<String>,
    passes_alone: Option<bool>,
    unsteady: Option<bool>,
    repeat: Option<String>,
    runs: usize,
    slowest: Option<Slowest>,
}

#[derive(Serialize)]
struct Slowest {
    input: String,
    seconds: f64,
}

impl StressReport<'_> {
    pub fn text(&self, language: Language) -> String {
        if let Some(failure) = &self.report.failure {
            return self.failure_lines(failure, language).join("\n");
        }
        let every = self.numbers(&self.suite.every_case());
        let passed =
            StressLine::Passed { cases: self.subject(&every), batches: self.report.batch_runs };
        let mut lines = vec![passed.say(language)];
        if let Some((elapsed, cases)) = &self.report.slowest {
            let numbers = self.numbers(cases);
            let slowest = StressLine::Slowest { run: self.subject(&numbers), elapsed: *elapsed };
            lines.push(slowest.say(language));
        }
        lines.join("\n")
    }

    fn failure_lines(&self, failure: &Trial, language: Language) -> Vec<String> {
        let say = |line: StressLine<'_>| line.say(language);
        let numbers = self.numbers(&failure.cases);
        let outcome = failure.outcome();
        let run = &failure.run;
        let mut lines = vec![say(StressLine::Failed { run: self.subject(&numbers), outcome })];
        lines.extend(self.likely_reasons(failure).into_iter().map(say));
        // After a crash or a timeout, the faults only say where the output stops.
        if matches!(outcome, Outcome::Wrong | Outcome::TooMuchOutput) {
            let summary = self.figure.and_then(Figure::verdict_summary);
            lines.extend(summary.into_iter().flat_map(|summary| summary.details));
        }
        if let Some((up_to, failing)) = &self.report.failing_sizes {
            lines.push(say(StressLine::OtherSizes { failing, up_to: *up_to }));
        }
        lines.push(say(StressLine::Ended { ending: run.ending, elapsed: run.elapsed }));
        let errors = String::from_utf8_lossy(&run.errors);
        let errors: Vec<_> = errors.trim_end().lines().collect();
        lines.extend((!errors.is_empty()).then(|| say(StressLine::ErrorsEnd)));
        lines.extend(errors[errors.len().saturating_sub(ERROR_LINES)..].iter().map(|l| quoted(l)));
        if matches!(self.suite, Suite::Boards(_)) && failure.cases.len() <= SHOWN_BOARDS {
            lines.push(say(StressLine::Input));
            lines.extend(self.suite.input(&failure.cases).lines().map(quoted));
        }
        let repeat = self.repeat(&failure.cases);
        lines.push(say(StressLine::Repeat(&printable(&repeat))));
        // PowerShell and cmd read quotes and backslashes in their own ways.
        if cfg!(windows) || repeat.contains(['\'', '"', '\\']) {
            lines.push(say(StressLine::ForPosixShell));
        }
        lines
    }

    /// What the way in which a run failed tells of its cause.
    fn likely_reasons(&self, failure: &Trial) -> Vec<StressLine<'static>> {
        let outcome = failure.outcome();
        let mut reasons = Vec::new();
        if self.report.is_unsteady {
            reasons.push(StressLine::Unsteady);
        } else if failure.cases.len() > 1 {
            reasons.push(match outcome {
                Outcome::Timeout => StressLine::SlowTogether,
                Outcome::Wrong if failure.verdicts.lack_a_case() => StressLine::ReadsTooFewCases,
                _ => StressLine::StateLeftOver,
            });
        } else if outcome == Outcome::Wrong && failure.run.output.trim_ascii().is_empty() {
            reasons.push(StressLine::PrintedNothing);
        }
        if failure.verdicts.are_ok() {
            reasons.push(StressLine::OnlyEndingWrong(failure.run.ending));
        }
        if outcome == Outcome::Timeout {
            reasons.push(StressLine::TimeAllowed { limit: self.args.timeout, flag: "--timeout" });
        }
        reasons
    }

    pub fn json(&self) -> Result<String, Error> {
        let Report { single_runs, batch_runs, slowest, failure, .. } = self.report;
        let slowest = slowest.as_ref().map(|(elapsed, cases)| Slowest {
            input: self.suite.input(cases),
            seconds: elapsed.as_secs_f64(),
        });
        let verdict = Outcome::Ok.name();
        let runs = single_runs + batch_runs;
        let mut record = ReportRecord { verdict, runs, slowest, ..ReportRecord::default() };
        if let Some(failure @ Trial { cases, run, verdicts }) = failure {
            record = ReportRecord {
                verdict: failure.outcome().name(),
                input: Some(self.suite.input(cases)),
                cases: Some(verdicts.records()),
                exit_code: if let Ending::Exited(code) = run.ending { Some(code) } else { None },
                signal: if let Ending::Signalled(signal) = run.ending {
                    Some(signal)
                } else {
                    None
                },
                seconds: Some(run.elapsed.as_secs_f64()),
                stderr: Some(String::from_utf8_lossy(&run.errors).into_owned()),
                passes_alone: Some(cases.len() > 1),
                unsteady: Some(self.report.is_unsteady),
                repeat: Some(self.repeat(cases)),
                ..record
            };
        }
        serde_json::to_string(&record)
            .map_err(|cause| Error::new(format!("cannot write JSON: {cause}")))
    }

    /// Each case's N, or its board's number.
    pub fn numbers(&self, cases: &[usize]) -> Vec<usize> {
        let number = |&case: &usize| match self.suite {
            Suite::Carpets(sizes) => sizes[case],
            Suite::Boards(_) => case + 1,
        };
        cases.iter().map(number).collect()
    }

    fn subject<'n>(&self, numbers: &'n [usize]) -> Subject<'n> {
        match self.suite {
            Suite::Carpets(_) => Subject::Sizes(numbers),
            Suite::Boards(_) => Subject::Boards(numbers),
        }
    }

    /// The shell line that gives these cases to the program.
    fn repeat(&self, cases: &[usize]) -> String {
        let list = Vec::from_iter(self.numbers(cases).iter().map(usize::to_string)).join(",");
        let flags = match self.suite {
            Suite::Carpets(_) => format!("carpet --sizes {list}"),
            Suite::Boards(_) => format!("queens --seed {} --only {list}", self.seed),
        };
        let words: Vec<_> = self.args.command.iter().map(|word| word.to_string_lossy()).collect();
        format!("kilim generate {flags} | {}", shell::join(&words))
    }
}

/// A line of another's text, indented and safe to print.
fn quoted(line: &str) -> String {
    let kept: String = line.chars().take(ERROR_WIDTH).collect();
    let ellipsis = if kept.len() < line.len() { "…" } else { "" };
    format!("  {}{ellipsis}", printable(&kept.replace('\t', "    ")))
}
