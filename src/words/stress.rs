//! The lines of a report, with the facts that each tells.

use std::time::Duration;

/// How a run came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(i32),
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
    Signalled(i32),
    TimedOut,
    /// It printed more than so many bytes.
    Flooded(usize),
}

/// Which of the carpets that were tried fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FailingSizes {
    /// No other than the smallest.
    OnlyOne,
    /// `first`, `first + step` and so on, to the end of what was tried.
    Every {
        first: usize,
        step: usize,
    },
    These(Vec<usize>),
}

/// The verdict on a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Ok,
    Wrong,
    Timeout,
    Crash,
    TooMuchOutput,
}

/// The cases of a run.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Sizes(&'a [usize]),
    /// By their numbers, from 1.
    Boards(&'a [usize]),
}

#[derive(Clone, Copy)]
pub(crate) enum StressLine<'a> {
    /// Each of the cases passed alone, and so did `batches` runs of several.
    Passed {
        cases: Subject<'a>,
        batches: usize,
    },
    Slowest {
        run: Subject<'a>,
        elapsed: Duration,
    },
    Failed {
        run: Subject<'a>,
        outcome: Outcome,
    },
    Ended {
        ending: Ending,
        elapsed: Duration,
    },
    /// The cases of the failing run pass alone.
    StateLeftOver,
    /// They pass alone, and the program ends without answering all.
    ReadsTooFewCases,
    /// They pass alone, and take too long together.
    SlowTogether,
    /// The same input passes on other runs.
    Unsteady,
    PrintedNothing,
    /// The output is right, and only the way in which the run ended is not.
    OnlyEndingWrong(Ending),
    /// The time of a run, and the flag that changes it.
    TimeAllowed {
        limit: Duration,
        flag: &'a str,
    },
    OtherSizes {
        failing: &'a FailingSizes,
        up_to: usize,
    },
    ErrorsEnd,
    Input,
    Repeat(&'a str),
    /// Follows a command whose quoting depends on the shell.
    ForPosixShell,
}

/// Ascending stretches as `first..last`, as they are typed, and at most a few parts.
pub(super) fn stretches(numbers: &[usize]) -> String {
    const SHOWN: usize = 12;
    let mut parts = Vec::new();
    for stretch in numbers.chunk_by(|a, b| a + 1 == *b) {
        match stretch {
            [first, _, .., last] => parts.push(format!("{first}..{last}")),
            _ => parts.extend(stretch.iter().map(usize::to_string)),
        }
    }
    if parts.len() > SHOWN {
        parts.splice(SHOWN - 2..parts.len() - 1, ["…".into()]);
    }
    parts.join(", ")
}

/// A signal's number, with its name where it has one.
pub(super) fn signal(number: i32) -> String {
    let name = signal_hook::low_level::signal_name(number);
    name.map_or(number.to_string(), |name| format!("{number} ({name})"))
}
