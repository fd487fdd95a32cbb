//! The search for the sizes that suit a width, a height, both or neither.
//!
//! When things do not fit, a sheet first takes fewer columns and margins narrow. Then cells lose
//! detail, and only after that does text shrink.

use super::columns::{Choices, ColumnPlan, Measurer};
use super::composer::Composer;
use super::rows::RowPlan;
use crate::figure::panel::DrawLog;

/// Without a size from the author, a page stays within this many pixels a side.
const BUDGET: f64 = 2048.0;
const USUAL_ASPECT: f64 = 1.5;
/// A page narrower than this many page units has narrow margins.
const ROOMY_WIDTH: f64 = 560.0;
/// How many times as tall as wide a sheet may get to keep its detail, and to keep its text legible.
const TALLEST: [f64; 2] = [2.9, 10.0];
/// Boards give way to text until they have only this share of the page.
const LEAST_SHARE: f64 = 0.3;
/// With a fixed size of type, cells stop growing at this multiple of their usual size.
const LARGEST_CELL: f64 = 1.6;
/// How much wider than they need words may run where a page has room to spare.
const COMFORT: f64 = 1.5;
/// Text shrinks in small steps while it may still be legible, and then in large ones.
const SHRINK_STEPS: [f64; 2] = [0.94, 0.75];
const LEGIBLE_SHARE: f64 = 0.5;

pub(super) fn fit(measurer: &Measurer<'_>) -> ColumnPlan {
    let sizing = measurer.constraints.sizing;
    let choices =
        Choices { columns: measurer.columns_for(USUAL_ASPECT), cramped: false, shrink: 1.0 };
    match (sizing.width, sizing.height, sizing.cell) {
        (width, Some(height), _) => in_height(measurer, width, height),
        (Some(width), None, _) => centred(in_width(measurer, width), width),
        (None, None, Some(cell)) => measurer.at(cell, choices),
        (None, None, None) => {
            let smallest = measurer.largest(|e| e.needs.smallest_cell);
            let cells = (smallest as u32..=measurer.largest(|e| e.needs.natural_cell) as u32).rev();
            let mut sizes = cells.map(|cell| measurer.at(cell.into(), choices));
            sizes
                .find(|size| size.width.max(size.rough_height) <= BUDGET)
                .unwrap_or_else(|| measurer.at(smallest, choices))
        }
    }
}

/// Whether cells of this size keep their numbers.
pub(super) fn has_detail(measurer: &Measurer<'_>, plan: &ColumnPlan) -> bool {
    plan.cell / measurer.constraints.sizing.density() >= measurer.largest(|e| e.needs.detailed_cell)
}

fn centred(mut plan: ColumnPlan, width: f64) -> ColumnPlan {
    plan.centre_in(width);
    plan
}

/// Ever smaller shares of the text's size, down to nothing that shows.
fn shrinking() -> impl Iterator<Item = f64> {
    std::iter::successors(Some(1.0), |shrink: &f64| {
        Some(shrink * SHRINK_STEPS[usize::from(*shrink < LEGIBLE_SHARE)])
    })
    .take(60)
}

fn largest_cell(measurer: &Measurer<'_>, choices: Choices) -> f64 {
    let sizing = measurer.constraints.sizing;
    let usual = measurer.largest(|e| e.needs.natural_cell) * measurer.least_unit() * choices.shrink;
    let is_capped = sizing.font_size.is_some() && !measurer.constraints.is_bare();
    sizing.cell.unwrap_or(if is_capped { usual * LARGEST_CELL } else { f64::MAX })
}

/// The cell at which boards of this many cells have their least share of a length.
fn least_cell(measurer: &Measurer<'_>, choices: Choices, length: f64, cells: f64) -> f64 {
    (LEAST_SHARE * length / cells)
        .min(measurer.largest(|e| e.needs.detailed_cell) * measurer.least_unit() * choices.shrink)
}

/// The largest cell between two that passes a test, which may fail for tiny cells too.
fn search(mut cell: f64, least: f64, precision: f64, fits: impl Fn(f64) -> bool) -> Option<f64> {
    let least = least.min(cell);
    let mut too_large = cell;
    while !fits(cell) {
        if cell <= least {
            return None;
        }
        (too_large, cell) = (cell, (cell * 0.8).max(least));
    }
    while too_large - cell > precision * cell {
        let middle = (cell + too_large) / 2.0;
        if fits(middle) { cell = middle } else { too_large = middle }
    }
    // Whole pixels keep the grid crisp; the margins take up the difference.
    let crisp = too_large.floor();
    Some(
        [crisp, crisp - 1.0]
            .into_iter()
            .find(|&crisp| precision > 1e-6 && crisp >= cell * 0.97 && fits(crisp))
            .unwrap_or(cell),
    )
}

/// The largest boards that one set of choices fits in a width, with cells up to `largest`.
fn widest(
    measurer: &Measurer<'_>,
    width: f64,
    choices: Choices,
    largest: f64,
) -> Option<ColumnPlan> {
    let row = measurer
        .extents
        .iter()
        .take(choices.columns)
        .map(|extent| extent.size(1.0, 0.0).0)
        .sum::<f64>();
    let cells = row.max(measurer.largest(|e| e.size(1.0, 0.0).0)).max(1.0);
    let precision = if measurer.constraints.is_bare() { 1e-9 } else { 1e-3 };
    let spanned = measurer.largest(|e| e.size(1.0, 0.0).0).max(1.0) * choices.columns as f64;
    let start = (width / cells).min(largest);
    let least = least_cell(measurer, choices, width, spanned);
    let cell =
        search(start, least, precision, |cell| measurer.at(cell, choices).width <= width + 1e-6)?;
    let mut plan = measurer.at(cell, choices);
    if choices.cramped {
        plan.widen(width, COMFORT);
    }
    Some(plan)
}

/// With roomy margins where they cost no detail.
fn in_columns(
    measurer: &Measurer<'_>,
    width: f64,
    columns: usize,
    shrink: f64,
    largest: f64,
) -> Option<ColumnPlan> {
    let choices = Choices { columns, cramped: true, shrink };
    let sizing = measurer.constraints.sizing;
    let largest = largest.min(largest_cell(measurer, choices));
    let may_be_roomy = shrink == 1.0
        && !sizing.trimmed
        && !sizing.fills_box
        && width / measurer.least_unit() >= ROOMY_WIDTH;
    let roomy = may_be_roomy
        .then(|| widest(measurer, width, Choices { cramped: false, ..choices }, largest))
        .flatten();
    if roomy.as_ref().is_some_and(|roomy| has_detail(measurer, roomy)) {
        return roomy;
    }
    let cramped = widest(measurer, width, choices, largest);
    if cramped.as_ref().is_some_and(|cramped| has_detail(measurer, cramped)) {
        cramped
    } else {
        roomy.or(cramped)
    }
}

fn in_width(measurer: &Measurer<'_>, width: f64) -> ColumnPlan {
    let usual = measurer.columns_for(USUAL_ASPECT);
    let fewest = if measurer.constraints.content.style.columns.is_some() { usual } else { 1 };
    for shrink in shrinking() {
        let mut legible = None;
        for columns in (fewest..=usual).rev() {
            let Some(plan) = in_columns(measurer, width, columns, shrink, f64::MAX) else {
                continue;
            };
            let tallness = if columns == usual { 0.0 } else { plan.rough_height / width };
            if tallness <= TALLEST[0] && has_detail(measurer, &plan) {
                return plan;
            }
            legible = legible.or((tallness <= TALLEST[1]).then_some(plan));
            if tallness > TALLEST[0] {
                break;
            }
        }
        if let Some(plan) = legible {
            return plan;
        }
    }
    tiniest(measurer, usual)
}

/// What is left when nothing fits.
fn tiniest(measurer: &Measurer<'_>, columns: usize) -> ColumnPlan {
    measurer.at(f64::MIN_POSITIVE, Choices { columns, cramped: true, shrink: 1e-6 })
}

fn height_of(measurer: &Measurer<'_>, plan: &ColumnPlan) -> f64 {
    RowPlan::new(&Composer::new(measurer.constraints, measurer.extents, plan, &DrawLog::default()))
        .height
}

fn in_height(measurer: &Measurer<'_>, width: Option<f64>, height: f64) -> ColumnPlan {
    let constraints = measurer.constraints;
    let usual = measurer.columns_for(width.map_or(USUAL_ASPECT, |width| width / height));
    let is_free = constraints.is_sheet() && constraints.content.style.columns.is_none();
    let counts = if is_free {
        (usual - 1).max(1)..=(usual + 2).min(constraints.count())
    } else {
        usual..=usual
    };
    // Of the counts that give one number of rows, the least leaves the fewest holes.
    let counts = counts.map(|columns| {
        if is_free { constraints.count().div_ceil(measurer.rows(columns)) } else { columns }
    });
    let cramped = width.is_none() && height / measurer.least_unit() < ROOMY_WIDTH;
    let with = |columns: usize, shrink: f64| {
        let choices = Choices { columns, cramped, shrink };
        let at = |cell: f64| match width {
            Some(width) => in_columns(measurer, width, columns, shrink, cell),
            None => {
                let mut plan = measurer.at(cell, choices);
                plan.widen(f64::MAX, 1.0);
                Some(plan)
            }
        };
        let cells =
            measurer.largest(|e| e.size(1.0, 0.0).1).max(1.0) * measurer.rows(columns) as f64;
        let start = at((height / cells).min(largest_cell(measurer, choices)))?.cell;
        let precision = if constraints.is_bare() { 1e-9 } else { 4e-3 };
        let fits = |cell| at(cell).is_some_and(|plan| height_of(measurer, &plan) <= height + 1e-6);
        at(search(start, least_cell(measurer, choices, height, cells), precision, fits)?)
    };
    let best = |shrink| {
        counts
            .clone()
            .filter_map(|columns| with(columns, shrink))
            .max_by(|a, b| a.cell.total_cmp(&b.cell))
    };
    let plan = shrinking().find_map(best).unwrap_or_else(|| tiniest(measurer, usual));
    // A box is filled across, unless its height is what holds the boards back.
    let is_filled = |width: &f64| constraints.sizing.fills_box || plan.width > 0.95 * width;
    match width.filter(is_filled) {
        Some(width) => centred(plan, width),
        None => plan,
    }
}
