//! Which steps of a construction or a search are shown.

use std::ops::RangeInclusive;

/// A choice among steps, which count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steps {
    /// Every snake of a carpet. Backtracking runs to its first solution, and with a bound or as a
    /// tree to its end. Of the permutations: the first few, then each that beats the best so far.
    #[default]
    Usual,
    /// Those in these ranges. One that ends at [`usize::MAX`] runs to the last step.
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

    pub(crate) fn contains(&self, step: usize) -> bool {
        let Self::Only(ranges) = self else { return true };
        ranges.iter().any(|range| range.contains(&step))
    }
}
