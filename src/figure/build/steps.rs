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

    /// Those among this many steps, in the order in which they are shown.
    ///
    /// `whole` is what ends with the last of them, for an error.
    pub(super) fn among(
        &self,
        count: usize,
        most: usize,
        whole: &str,
    ) -> Result<Vec<usize>, Error> {
        let steps = (1..=count.min(self.last())).filter(|&step| self.contains(step));
        let mut steps: Vec<_> = steps.take(most + 1).collect();
        check_entries(steps.len(), most)?;
        if self.highest() > count || steps.is_empty() {
            return Err(self.past_the_end(count, whole));
        }
        steps.sort_by_cached_key(|&step| self.rank(step));
        Ok(steps)
    }

    pub(super) fn past_the_end(&self, count: usize, whole: &str) -> Error {
        let message = format!(
            "there is no step {}: {whole} ends after {}",
            self.highest(),
            counted(count, "step")
        );
        Error::of(ErrorKind::NoSuchStep, message).with_hint("pick earlier steps")
    }

    pub(crate) fn contains(&self, step: usize) -> bool {
        let Self::Only(ranges) = self else { return true };
        ranges.iter().any(|range| range.contains(&step))
    }
}
