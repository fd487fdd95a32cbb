//! Which steps of a construction or a search are shown.

use std::ops::RangeInclusive;

use super::limits::check_entries;
use crate::error::{Error, ErrorKind};
use crate::input::counted;

/// A choice among steps, which count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steps {
    /// Every snake of a carpet, and every state of your own. Backtracking runs to its first solution, and with a bound or as a
    /// tree to its end. Of the permutations: the first few, then each that beats the best so far.
    #[default]
    Usual,
    /// Those in these ranges, in this order. One that ends at [`usize::MAX`] runs to the last step.
    Only(Vec<RangeInclusive<usize>>),
}

impl Steps {
    /// The highest step that must exist.
    pub(crate) fn highest(&self) -> usize {
        let Self::Only(ranges) = self else { return 1 };
        let named = |range: &RangeInclusive<usize>| {
            if *range.end() == usize::MAX { *range.start() } else { *range.end() }
        };
        ranges.iter().map(named).max().unwrap_or(1)
    }

    /// The step after which none is shown.
    pub(super) fn last(&self) -> usize {
        let Self::Only(ranges) = self else { return usize::MAX };
        ranges.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// Where the list first names a step, which gives the order in which they are shown.
    pub(super) fn rank(&self, step: usize) -> usize {
        let Self::Only(ranges) = self else { return 0 };
        ranges.iter().position(|range| range.contains(&step)).unwrap_or(ranges.len())
    }

    /// Those among all steps, in the order in which they are shown. No later one is asked for.
    ///
    /// `whole` is what ends with the last of them, for an error.
    pub(super) fn among<T>(
        &self,
        all: impl Iterator<Item = T>,
        most: usize,
        whole: &str,
    ) -> Result<Vec<T>, Error> {
        let mut reached = 0;
        let mut picked = Vec::new();
        for step in all.take(self.last()) {
            reached += 1;
            if self.contains(reached) {
                check_entries(picked.len() + 1, most)?;
                picked.push((reached, step));
            }
        }
        if reached < self.highest() {
            let steps = counted(reached, "step");
            let message =
                format!("there is no step {}: {whole} ends after {steps}", self.highest());
            return Err(Error::of(ErrorKind::NoSuchStep, message).with_hint("pick earlier steps"));
        } else if picked.is_empty() {
            let error = Error::of(ErrorKind::NoSuchStep, "no step is picked");
            return Err(error.with_hint("steps count from 1"));
        }
        picked.sort_by_cached_key(|(number, _)| self.rank(*number));
        Ok(picked.into_iter().map(|(_, step)| step).collect())
    }

    pub(crate) fn contains(&self, step: usize) -> bool {
        let Self::Only(ranges) = self else { return true };
        ranges.iter().any(|range| range.contains(&step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_of_no_step_is_told_from_a_step_past_the_end() {
        let refusal = |range| Steps::Only(vec![range]).among(1..=7, 9, "it").unwrap_err();
        assert_eq!(refusal(0..=0).message(), "no step is picked");
        assert_eq!(refusal(6..=8).message(), "there is no step 8: it ends after 7 steps");
    }
}
