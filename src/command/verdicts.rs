//! A judge's verdicts on either puzzle.

use crate::words::CaseVerdict;
use crate::{carpet, queens};

/// The judge's view of one output.
#[derive(Clone)]
pub(crate) enum Verdicts {
    Carpets(Vec<carpet::Verdict>),
    Scores(Vec<queens::Verdict>),
}

impl Verdicts {
    pub fn each(&self) -> Vec<&dyn CaseVerdict> {
        match self {
            Self::Carpets(verdicts) => verdicts.iter().map(|verdict| verdict as _).collect(),
            Self::Scores(verdicts) => verdicts.iter().map(|verdict| verdict as _).collect(),
        }
    }

    pub fn are_ok(&self) -> bool {
        self.each().into_iter().all(CaseVerdict::is_ok)
    }

    /// Whether the output ends before some case starts.
    pub fn lack_a_case(&self) -> bool {
        self.each().into_iter().any(CaseVerdict::is_unanswered)
    }

    /// The first right score that is not laid out as the judge demands.
    pub fn first_warning(&self) -> Option<&queens::Fault> {
        let Self::Scores(verdicts) = self else { return None };
        verdicts.iter().flat_map(queens::Verdict::warnings).next()
    }

    /// Drops the guess at why the output stops, for a caller that saw the program end.
    #[cfg(feature = "cli")]
    pub fn forget_cut_off(&mut self) {
        match self {
            Self::Carpets(verdicts) => {
                verdicts.iter_mut().for_each(carpet::Verdict::forget_cut_off)
            }
            Self::Scores(verdicts) => (verdicts.iter_mut())
                .for_each(|verdict| verdict.keep_hints(|hint| hint != queens::Hint::CutOff)),
        }
    }
}
