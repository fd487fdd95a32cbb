//! A run with its verdict.

use super::program::ProgramRun;
use crate::command::verdicts::Verdicts;
use crate::words::stress::{Ending, Outcome};

impl Outcome {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Wrong => "wrong",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::TooMuchOutput => "too-much-output",
        }
    }
}

pub(crate) struct Trial {
    pub cases: Vec<usize>,
    pub run: ProgramRun,
    /// Of what was printed, however the run ended.
    pub verdicts: Verdicts,
}

impl Trial {
    pub fn outcome(&self) -> Outcome {
        match self.run.ending {
            Ending::Exited(0) if self.verdicts.are_ok() => Outcome::Ok,
            Ending::Exited(0) => Outcome::Wrong,
            Ending::Exited(_) | Ending::Signalled(_) => Outcome::Crash,
            Ending::TimedOut => Outcome::Timeout,
            Ending::Flooded(_) => Outcome::TooMuchOutput,
        }
    }
}
