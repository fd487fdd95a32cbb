//! A judge's verdicts on either puzzle.

use crate::words::{Coords, Judgement, Language};
use crate::{carpet, queens};

/// The judge's view of one output.
#[derive(Clone)]
pub(crate) enum Verdicts {
    Carpets(Vec<carpet::Verdict>),
    Scores(Vec<queens::Verdict>),
}

impl Verdicts {
    /// As JSON has them: in English, and with cells counted from 1.
    pub fn records(&self) -> Vec<Judgement> {
        let words = Language::English.words();
        let coords = Some(Coords::One);
        match self {
            Self::Carpets(all) => all.iter().map(|case| case.judgement(words, coords)).collect(),
            Self::Scores(all) => all.iter().map(|case| case.judgement(words, coords)).collect(),
        }
    }

    pub fn are_ok(&self) -> bool {
        match self {
            Self::Carpets(verdicts) => verdicts.iter().all(carpet::Verdict::is_ok),
            Self::Scores(verdicts) => verdicts.iter().all(queens::Verdict::is_ok),
        }
    }

    /// Whether the output ends before some case starts.
    pub fn lack_a_case(&self) -> bool {
        match self {
            Self::Carpets(verdicts) => verdicts.iter().any(carpet::Verdict::is_unanswered),
            Self::Scores(verdicts) => verdicts.iter().any(queens::Verdict::is_unanswered),
        }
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
