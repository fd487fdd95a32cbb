//! The search for the smallest input that a program fails on, whatever the number of threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use super::program::{Program, ProgramRun};
use super::shrink::shrink;
use super::strays;
use super::suite::Suite;
use super::trial::Trial;
use crate::command::verdicts::Verdicts;
use crate::error::{Error, ErrorKind};
use crate::input::Source;
use crate::queens::{self, Hint};
use crate::words::stress::{FailingSizes, Outcome};

/// So many cases are tried even after a wrong answer, since one alone says little of its reason.
const SURVEYED: usize = 24;
/// A failing run is made again so often, within this time, to see whether it always fails.
const REPEATS: usize = 12;
const REPEAT_TIME: Duration = Duration::from_secs(3);

/// A program and the test for it.
pub(crate) struct Hunt<'a> {
    pub suite: &'a Suite,
    pub program: &'a Program,
    pub strict: bool,
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Is told after each run how many are planned in all.
    pub on_run: &'a (dyn Fn(usize) + Sync),
}

/// What a hunt found.
#[derive(Default)]
pub(crate) struct Report {
    pub single_runs: usize,
    pub batch_runs: usize,
    /// The time and the cases of the slowest accepted run.
    pub slowest: Option<(Duration, Vec<usize>)>,
    pub warning: Option<queens::Fault>,
    pub failure: Option<Trial>,
    /// The failing input passed when it was run again.
    pub is_unsteady: bool,
    /// After a wrong carpet: the largest N that was tried, and those up to it that fail.
    pub failing_sizes: Option<(usize, FailingSizes)>,
}

/// What is kept of every run.
struct RunNote {
    outcome: Outcome,
    elapsed: Duration,
    score: Option<i64>,
    warning: Option<queens::Fault>,
}

/// A note for each of the first runs of a list, and the first of them that failed.
#[derive(Default)]
struct Sweep {
    notes: Vec<RunNote>,
    failure: Option<Trial>,
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<Report, Error> {
        let report = self.search();
        strays::end_all();
        report
    }

    fn search(&self) -> Result<Report, Error> {
        let singles: Vec<_> = self.suite.every_case().into_iter().map(|case| vec![case]).collect();
        let batches = self.suite.batches();
        let tick = || (self.on_run)(singles.len() + batches.len());
        let mut report = Report::default();

        let Sweep { notes, failure } = self.sweep(&singles, SURVEYED, &tick)?;
        report.single_runs = notes.len();
        report.take_in(&singles, &notes);
        if let Some(mut failure) = failure {
            report.is_unsteady = self.passes_at_times(&failure)?;
            if failure.outcome() == Outcome::Wrong && !report.is_unsteady {
                report.failing_sizes = self.failing_sizes(failure.cases[0], &notes);
                self.pool_hints(&mut failure, &notes)?;
            }
            return Ok(Report { failure: Some(failure), ..report });
        }

        let Sweep { notes, failure } = self.sweep(&batches, 0, &tick)?;
        report.batch_runs = notes.len();
        report.take_in(&batches, &notes);
        let Some(mut failure) = failure else { return Ok(report) };
        // What fails by chance cannot be cut down to its cause.
        report.is_unsteady = self.passes_at_times(&failure)?;
        if !report.is_unsteady {
            failure = self.shrunk(failure)?;
        }
        Ok(Report { failure: Some(failure), ..report })
    }

    fn passes_at_times(&self, failure: &Trial) -> Result<bool, Error> {
        // A timeout is costly to repeat, and near the limit it varies by nature.
        if failure.outcome() == Outcome::Timeout {
            return Ok(false);
        }
        let start = Instant::now();
        for _ in (0..REPEATS).take_while(|_| start.elapsed() < REPEAT_TIME) {
            if self.try_alone(&failure.cases)?.outcome() == Outcome::Ok {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes the runs up to the first that fails, and after a wrong answer at least `surveyed`.
    fn sweep(
        &self,
        runs: &[Vec<usize>],
        surveyed: usize,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Sweep, Error> {
        let mut notes = Vec::new();
        loop {
            let rest = &runs[notes.len()..];
            let surveyed = surveyed.saturating_sub(notes.len());
            let sweep = self.sweep_side_by_side(rest, surveyed, tick)?;
            notes.extend(sweep.notes);
            let is_doubtful = |failure: &Trial| {
                failure.outcome() == Outcome::Timeout && rest.len().min(threads()) > 1
            };
            let Some(slow) = sweep.failure.as_ref().filter(|failure| is_doubtful(failure)) else {
                return Ok(Sweep { notes, failure: sweep.failure });
            };
            // The other runs may have slowed it, so it gets the machine to itself.
            let alone = self.try_alone(&slow.cases)?;
            notes.pop();
            notes.push(RunNote::of(&alone));
            if alone.outcome() != Outcome::Ok {
                return Ok(Sweep { notes, failure: Some(alone) });
            }
        }
    }

    fn sweep_side_by_side(
        &self,
        runs: &[Vec<usize>],
        surveyed: usize,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Sweep, Error> {
        // Runs start in order, and only those from `end` on are called off.
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(runs.len());
        let work = || -> Result<_, Error> {
            let mut notes = Vec::new();
            let mut failure = None;
            loop {
                let index = next.fetch_add(1, SeqCst);
                let is_called_off = || index >= end.load(SeqCst) || (self.is_stopped)();
                let trial =
                    (!is_called_off()).then(|| self.try_cases(&runs[index], &is_called_off));
                let trial = trial.transpose().inspect_err(|_| end.store(0, SeqCst))?;
                let Some(trial) = trial.flatten() else { return Ok((notes, failure)) };
                tick();
                notes.push((index, RunNote::of(&trial)));
                match trial.outcome() {
                    Outcome::Ok => continue,
                    Outcome::Wrong => end.fetch_min(surveyed.max(index + 1), SeqCst),
                    _ => end.fetch_min(index + 1, SeqCst),
                };
                failure.get_or_insert((index, trial));
            }
        };
        let mut notes = Vec::new();
        let mut failures = Vec::new();
        for found in rayon::broadcast(|_| work()) {
            let (noted, failure) = found?;
            notes.extend(noted);
            failures.extend(failure);
        }
        if (self.is_stopped)() {
            return Err(stopped());
        }
        notes.sort_by_cached_key(|&(index, _)| index);
        Ok(Sweep {
            notes: notes.into_iter().take(end.into_inner()).map(|(_, note)| note).collect(),
            failure: failures.into_iter().min_by_key(|&(index, _)| index).map(|(_, trial)| trial),
        })
    }

    fn try_cases(
        &self,
        cases: &[usize],
        is_called_off: &dyn Fn() -> bool,
    ) -> Result<Option<Trial>, Error> {
        let input = self.suite.input(cases);
        let limit = self.suite.output_limit(cases);
        let judged = |run: ProgramRun| {
            let output = Source::new("output", run.output.as_slice());
            let mut verdicts = self.suite.judge(cases, &output, self.strict)?;
            verdicts.forget_cut_off();
            Ok(Trial { cases: cases.to_vec(), run, verdicts })
        };
        self.program.run(input, limit, is_called_off)?.map(judged).transpose()
    }

    fn try_alone(&self, cases: &[usize]) -> Result<Trial, Error> {
        self.try_cases(cases, self.is_stopped)?.ok_or_else(stopped)
    }

    fn shrunk(&self, mut failure: Trial) -> Result<Trial, Error> {
        shrink(failure.cases.clone(), |cases| {
            let trial = self.try_alone(cases)?;
            let fails = trial.outcome() != Outcome::Ok;
            if fails {
                failure = trial;
            }
            Ok::<_, Error>(fails)
        })?;
        if let Verdicts::Scores(verdicts) = &mut failure.verdicts {
            // Each board is right alone, so the search itself is sound.
            verdicts.iter_mut().for_each(|v| v.keep_hints(|hint| hint == Hint::PreviousKept));
        }
        Ok(failure)
    }

    fn failing_sizes(&self, first: usize, notes: &[RunNote]) -> Option<(usize, FailingSizes)> {
        let Suite::Carpets(sizes) = self.suite else { return None };
        let tried = &sizes[..notes.len()];
        let failing = tried.iter().zip(notes).filter(|(_, note)| note.outcome != Outcome::Ok);
        let failing = FailingSizes::among(tried, failing.map(|(&n, _)| n).collect());
        tried[first + 1..].last().map(|&largest| (largest, failing))
    }

    /// Lets the scores of all single boards decide which mistakes fit the first wrong one.
    fn pool_hints(&self, failure: &mut Trial, notes: &[RunNote]) -> Result<(), Error> {
        let Verdicts::Scores(verdicts) = &mut failure.verdicts else { return Ok(()) };
        let scores = notes.iter().enumerate().filter_map(|(case, note)| Some((case, note.score?)));
        let (cases, output): (Vec<_>, String) =
            scores.map(|(case, score)| (case, format!("{score}\n"))).unzip();
        let pooled = self.suite.judge(&cases, &Source::new("scores", output), false)?;
        let position = cases.iter().position(|&case| case == failure.cases[0]);
        if let (Verdicts::Scores(pooled), Some(position)) = (pooled, position) {
            verdicts[0].explain_as(&pooled[position]);
            verdicts[0].keep_hints(|hint| hint != Hint::PreviousKept);
        }
        Ok(())
    }
}

fn threads() -> usize {
    rayon::current_num_threads()
}

fn stopped() -> Error {
    Error::of(ErrorKind::Unproven, "the test was stopped before its end")
}

impl RunNote {
    fn of(trial: &Trial) -> Self {
        let outcome = trial.outcome();
        let score = match (&trial.verdicts, outcome) {
            (Verdicts::Scores(verdicts), Outcome::Ok | Outcome::Wrong) => verdicts[0].claimed(),
            _ => None,
        };
        let warning = trial.verdicts.first_warning().cloned();
        Self { outcome, elapsed: trial.run.elapsed, score, warning }
    }
}

impl Report {
    fn take_in(&mut self, runs: &[Vec<usize>], notes: &[RunNote]) {
        for (cases, note) in runs.iter().zip(notes).filter(|(_, note)| note.outcome == Outcome::Ok)
        {
            if self.slowest.as_ref().is_none_or(|slowest| slowest.0 < note.elapsed) {
                self.slowest = Some((note.elapsed, cases.clone()));
            }
            self.warning = self.warning.take().or_else(|| note.warning.clone());
        }
    }
}
