//! What another size would do for a page, which its warnings tell the author.

use super::columns::ColumnPlan;
use super::constraints::Constraints;
use super::fit::{fit, fit_with, height_of};
use crate::figure::geometry::Length;
use crate::figure::style::{Preset, Style};

/// Margins and words keep their size, so a page may have to grow this much more than its cells.
const OVERGROWTHS: [f64; 2] = [2.0, 8.0];
/// How often the range that holds the least size is halved: less for a page of many panels.
const HALVINGS: usize = 7;
const HALVINGS_FOR_MANY: usize = 3;
const MANY_PANELS: usize = 20;

/// The lengths that the author should give instead, each in the author's own unit.
#[derive(Clone, Copy, Default)]
pub(super) struct SuggestedSize {
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub cell: Option<Length>,
}

impl SuggestedSize {
    fn lengths(self) -> [Option<Length>; 3] {
        [self.width, self.height, self.cell]
    }

    pub fn is_empty(self) -> bool {
        self.lengths().iter().all(Option::is_none)
    }

    /// Its one length, if that is another value for the one length of the `other`.
    pub fn in_place_of(self, other: Self) -> Option<Length> {
        let mut pairs = self.lengths().into_iter().zip(other.lengths());
        let (own, others) = pairs.find(|pair| *pair != (None, None))?;
        let is_alone = pairs.all(|pair| pair == (None, None));
        own.filter(|own| is_alone && others.is_some_and(|others| others != *own))
    }
}

/// Nearly the least size at which cells have `needed` finished pixels, beside text of full
/// size. It is found by laying the page out again, so that following it works. It is empty if no
/// size within the limits does.
pub(super) fn for_cells_of(
    needed: f64,
    constraints: &Constraints,
    plan: &ColumnPlan,
) -> SuggestedSize {
    let style = &constraints.content.style;
    let sizing = constraints.sizing;
    let pixels = (needed * sizing.density()).ceil();
    let growth = pixels / plan.cell;
    if sizing.width.is_none() && sizing.height.is_none() {
        let physical = style.cell.filter(|cell| cell.as_inches().is_some());
        let cell = physical.map_or(Length::px(pixels), |cell| cell.enlarged(growth));
        return SuggestedSize { cell: Some(cell), ..SuggestedSize::default() };
    }

    // A slide keeps its shape, so it follows whichever length it was given.
    let follows_its_height = style.preset == Some(Preset::Slide) && style.height.is_some();
    let width = style.width.or(style.preset.filter(|_| !follows_its_height).map(Preset::width));
    let height = style.height;
    let mut options = vec![(width, None), (None, height)];
    options.extend((width.is_some() && height.is_some()).then_some((width, height)));
    let enough = |(width, height): (Option<Length>, Option<Length>)| {
        let enlarged = |factor| SuggestedSize {
            width: width.map(|width| width.enlarged(factor)),
            height: height.map(|height| height.enlarged(factor)),
            cell: None,
        };
        width.or(height)?;
        let works =
            |factor| cell_with(enlarged(factor), constraints).is_some_and(|cell| cell >= needed);
        least_factor(growth, constraints.count(), works).map(enlarged)
    };
    options.into_iter().find_map(enough).unwrap_or_default()
}

/// The finished size that cells get with these lengths, if a page can have them.
fn cell_with(suggestion: SuggestedSize, constraints: &Constraints) -> Option<f64> {
    let style = &constraints.content.style;
    let width = suggestion.width.or(style.width);
    let height = suggestion.height.or(style.height);
    let resized = constraints.resized(Style { width, height, ..style.clone() })?;
    Some(fit_with(&resized, &[1.0]).cell / resized.sizing.density())
}

fn least_factor(growth: f64, panels: usize, works: impl Fn(f64) -> bool) -> Option<f64> {
    let mut enough =
        OVERGROWTHS.map(|more| more * growth).into_iter().find(|&factor| works(factor))?;
    let mut too_small = 1.0;
    for _ in 0..if panels > MANY_PANELS { HALVINGS_FOR_MANY } else { HALVINGS } {
        let middle = (too_small + enough) / 2.0;
        if works(middle) { enough = middle } else { too_small = middle }
    }
    Some(enough)
}

/// The width of the preset, if it leaves the author's height nothing to decide.
pub(super) fn width_that_binds(constraints: &Constraints, plan: &ColumnPlan) -> Option<Length> {
    let style = &constraints.content.style;
    let height = constraints.sizing.height?;
    if style.preset != Some(Preset::Paper) || style.width.is_some() {
        return None;
    }
    let unbounded = constraints.resized(Style { height: None, ..style.clone() })?;
    let free = fit(&unbounded);
    let is_the_same = free.options.columns == plan.options.columns && plan.sidebar.is_none();
    (is_the_same && height_of(&unbounded, &free) < height).then(|| Preset::Paper.width())
}
