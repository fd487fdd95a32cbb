//! The search for the sizes that suit a width, a height, both or neither.
//!
//! The data goes last. When things do not fit, margins narrow, marks move their texts out of the
//! boards' way and a sheet takes fewer columns. Only then do cells lose their numbers, and only
//! after that does text shrink.

use super::blocks::PageBlocks;
use super::columns::{ColumnPlan, LayoutOptions, Spacing};
use super::constraints::Constraints;
use super::rows::RowPlan;
use super::sidebar;

/// Without a size from the author, a page stays within this many pixels a side.
const BUDGET: f64 = 2048.0;
const USUAL_ASPECT: f64 = 1.5;
/// A page narrower than this many page units has narrow margins.
const ROOMY_WIDTH: f64 = 560.0;
/// How many times as tall as wide a sheet may get to keep its detail, and to keep its text legible.
const TALLEST_FOR_DETAIL: f64 = 2.9;
const TALLEST_FOR_TEXT: f64 = 10.0;
/// Boards give way to text until they have only this share of the page.
const LEAST_SHARE: f64 = 0.3;
/// With a fixed size of type, cells stop growing at this multiple of their usual size.
const LARGEST_CELL: f64 = 1.6;
/// Text shrinks in small steps while it may still be legible, and then in large ones.
const SMALL_SHRINK: f64 = 0.94;
const LARGE_SHRINK: f64 = 0.75;
const LEGIBLE_SHARE: f64 = 0.5;
/// The precision of a search for a bare figure, whose board must fill its page.
const EXACT: f64 = 1e-9;
/// A box of at least this width over its height may have words beside its board.
const WIDE_FRAME: f64 = 1.4;
/// A plan that is less pleasant than another must have cells this many times as large.
const WORTH_A_CHANGE: f64 = 1.08;

pub(super) fn fit(constraints: &Constraints) -> ColumnPlan {
    // Ever smaller shares of the text's size, down to nothing that shows.
    let next = |&share: &f64| {
        Some(share * if share < LEGIBLE_SHARE { LARGE_SHRINK } else { SMALL_SHRINK })
    };
    fit_with(constraints, &Vec::from_iter(std::iter::successors(Some(1.0), next).take(60)))
}

/// `shrinks` are the shares of the text's size to try in turn. Where none fits, the cells are next
/// to nothing.
pub(super) fn fit_with(constraints: &Constraints, shrinks: &[f64]) -> ColumnPlan {
    let sizing = constraints.sizing;
    let options = LayoutOptions::roomy(columns_for(constraints, USUAL_ASPECT));
    match (sizing.width, sizing.height, sizing.cell) {
        (width, Some(height), _) => in_height(constraints, width, height, shrinks),
        (Some(width), None, _) => in_width(constraints, width, shrinks).centred(width),
        (None, None, Some(cell)) => ColumnPlan::new(constraints, cell, options),
        (None, None, None) => within_budget(constraints, options),
    }
}

/// The number of columns that gives a page of about this width over its height, with few holes.
fn columns_for(constraints: &Constraints, wanted: f64) -> usize {
    let count = constraints.slots.count();
    let chosen = constraints.content.style.columns;
    if chosen.is_none() && constraints.rules.prefers_one_row && count <= 3 {
        return count;
    }
    let aspect = constraints.largest(|e| e.window.columns as f64).max(1.0)
        / (1.25 * constraints.largest(|e| e.window.rows as f64).max(1.0));
    let badness = |columns: usize| {
        let rows = count.div_ceil(columns);
        let stretch = aspect * columns as f64 / rows as f64 / wanted;
        stretch.max(1.0 / stretch) + 4.0 * (columns * rows - count) as f64 / count as f64
    };
    let best = || (1..=count).min_by(|&a, &b| badness(a).total_cmp(&badness(b)));
    chosen.or_else(best).unwrap_or(1).clamp(1, count)
}

/// The usual cell size, or the largest whole one that keeps the page to a handy size.
fn within_budget(constraints: &Constraints, options: LayoutOptions) -> ColumnPlan {
    let smallest = constraints.largest(|e| e.hints.smallest_cell);
    let usual = constraints.largest(|e| e.hints.natural_cell);
    for cell in (smallest as u32..=usual as u32).rev() {
        let plan = ColumnPlan::new(constraints, cell.into(), options);
        if plan.width.max(plan.rough_height) <= BUDGET {
            return plan;
        }
    }
    ColumnPlan::new(constraints, smallest, options)
}

/// Whether cells of this size keep all their detail.
fn has_detail(constraints: &Constraints, plan: &ColumnPlan) -> bool {
    plan.legibility(constraints) >= 1.0
}

/// Whether they keep their numbers, at least.
fn has_numbers(constraints: &Constraints, plan: &ColumnPlan) -> bool {
    plan.cell >= numbered_cell(constraints)
}

/// The least cell that does, in the page's pixels.
fn numbered_cell(constraints: &Constraints) -> f64 {
    constraints.largest(|e| e.hints.numbered_cell) * constraints.sizing.density()
}

/// Boards stop growing where they would dwarf type of a fixed size.
fn largest_cell(constraints: &Constraints, options: LayoutOptions) -> f64 {
    let sizing = constraints.sizing;
    let usual =
        constraints.largest(|e| e.hints.natural_cell) * constraints.least_unit() * options.shrink;
    let is_capped = sizing.font_size.is_some() && constraints.rules.has_margins;
    sizing.cell.unwrap_or(if is_capped { usual * LARGEST_CELL } else { f64::MAX })
}

/// The cell at which boards of this many cells have their least share of a length.
fn least_cell(constraints: &Constraints, options: LayoutOptions, length: f64, cells: f64) -> f64 {
    let detailed = constraints.largest(|e| e.hints.detailed_cell) * constraints.least_unit();
    (LEAST_SHARE * length / cells).min(detailed * options.shrink)
}

/// The largest cell between two that passes a test, which may fail for tiny cells too.
fn search(
    constraints: &Constraints,
    mut cell: f64,
    least: f64,
    precision: f64,
    fits: impl Fn(f64) -> bool,
) -> Option<f64> {
    // Step down to a cell that fits. Halving from the start could land among the tiny ones.
    let least = least.min(cell);
    let mut too_large = cell;
    while !fits(cell) {
        if cell <= least {
            return None;
        }
        too_large = cell;
        cell = (cell * 0.8).max(least);
    }

    // Close in on the limit, which lies between the last two trials.
    while too_large - cell > precision * cell {
        let middle = (cell + too_large) / 2.0;
        if fits(middle) { cell = middle } else { too_large = middle }
    }

    // Whole pixels keep the grid crisp, where there are margins to take up the difference.
    if precision <= EXACT {
        return Some(cell);
    }
    let whole = [too_large.floor(), too_large.floor() - 1.0];
    let numbered = numbered_cell(constraints);
    let is_as_good = |whole: f64| whole >= cell * 0.97 && (whole >= numbered || cell < numbered);
    Some(whole.into_iter().find(|&whole| is_as_good(whole) && fits(whole)).unwrap_or(cell))
}

/// The largest boards that one set of options fits in a width, with cells up to `largest`.
fn widest(
    constraints: &Constraints,
    width: f64,
    options: LayoutOptions,
    largest: f64,
) -> Option<ColumnPlan> {
    let first_row = constraints.slots.shown(0).take(options.columns);
    let row = first_row.map(|index| constraints.extents[index].size(1.0, 0.0).0).sum::<f64>();
    let board = constraints.largest(|e| e.size(1.0, 0.0).0).max(1.0);
    let precision = if constraints.rules.has_margins { 1e-3 } else { EXACT };
    let start = (width / row.max(board)).min(largest);
    let least = least_cell(constraints, options, width, board * options.columns as f64);
    let cell = search(constraints, start, least, precision, |cell| {
        ColumnPlan::new(constraints, cell, options).width <= width + 1e-6
    })?;
    Some(ColumnPlan::new(constraints, cell, options).spread(width))
}

/// The largest boards in a width, with the roomiest spacing that costs them nothing.
fn in_columns(
    constraints: &Constraints,
    width: f64,
    options: LayoutOptions,
    largest: f64,
) -> Option<ColumnPlan> {
    let largest = largest.min(largest_cell(constraints, options));
    let may_be_roomy = options.shrink == 1.0
        && !constraints.sizing.trimmed
        && !constraints.sizing.fills_box
        && width / constraints.least_unit() >= ROOMY_WIDTH;
    let spacings = [Spacing::Roomy, Spacing::Cramped, Spacing::Tight];

    let mut best: Option<ColumnPlan> = None;
    for spacing in spacings.into_iter().skip(usize::from(!may_be_roomy)) {
        let Some(plan) = widest(constraints, width, LayoutOptions { spacing, ..options }, largest)
        else {
            continue;
        };
        let is_better = best.as_ref().is_none_or(|best| {
            let saves_numbers = has_numbers(constraints, &plan) && !has_numbers(constraints, best);
            let may_give_way = spacing == Spacing::Cramped || constraints.rules.prefers_one_row;
            let saves_detail = may_give_way && has_detail(constraints, &plan);
            let marks_took_much =
                !constraints.content.marks.is_empty() && plan.cell > WORTH_A_CHANGE * best.cell;
            saves_numbers || saves_detail || marks_took_much
        });
        if is_better {
            best = Some(plan);
        }
        if best.as_ref().is_some_and(|best| has_detail(constraints, best)) {
            break;
        }
    }
    best
}

/// Takes fewer columns until the boards keep their detail, or else their numbers. It shrinks text
/// only if nothing fits.
fn in_width(constraints: &Constraints, width: f64, shrinks: &[f64]) -> ColumnPlan {
    let usual = columns_for(constraints, USUAL_ASPECT);
    let fewest = if constraints.content.style.columns.is_some() { usual } else { 1 };
    for &shrink in shrinks {
        let mut numbered = None;
        let mut legible = None;
        for columns in (fewest..=usual).rev() {
            let options = LayoutOptions { shrink, ..LayoutOptions::roomy(columns) };
            let Some(plan) = in_columns(constraints, width, options, f64::MAX) else { continue };
            let tallness = if columns == usual { 0.0 } else { plan.rough_height / width };
            if tallness <= TALLEST_FOR_TEXT {
                legible.get_or_insert_with(|| plan.clone());
            }
            if tallness > TALLEST_FOR_DETAIL {
                break;
            }
            if has_detail(constraints, &plan) {
                return plan;
            }
            if has_numbers(constraints, &plan) {
                numbered.get_or_insert(plan);
            }
        }
        if let Some(plan) = numbered.or(legible) {
            return plan;
        }
    }
    tiniest(constraints, usual)
}

/// What is left when nothing fits.
fn tiniest(constraints: &Constraints, columns: usize) -> ColumnPlan {
    let options =
        LayoutOptions { spacing: Spacing::Cramped, shrink: 1e-6, ..LayoutOptions::roomy(columns) };
    ColumnPlan::new(constraints, f64::MIN_POSITIVE, options)
}

pub(super) fn height_of(constraints: &Constraints, plan: &ColumnPlan) -> f64 {
    RowPlan::new(&PageBlocks::new(constraints, plan, None)).height
}

/// The largest boards within a height, and within a width if there is one.
fn in_height(
    constraints: &Constraints,
    width: Option<f64>,
    height: f64,
    shrinks: &[f64],
) -> ColumnPlan {
    let usual = columns_for(constraints, width.map_or(USUAL_ASPECT, |width| width / height));
    let is_low = width.is_none() && height / constraints.least_unit() < ROOMY_WIDTH;
    let spacing = if is_low { Spacing::Cramped } else { Spacing::Roomy };
    let is_wide = width.is_some_and(|width| width >= WIDE_FRAME * height);
    let sidebar = is_wide.then(|| sidebar::width(constraints)).flatten();
    let has_marks = !constraints.content.marks.is_empty();
    let trial = |columns| LayoutOptions { spacing, ..LayoutOptions::roomy(columns) };
    let mut trials: Vec<_> = column_counts(constraints, usual).into_iter().map(trial).collect();
    trials.extend(sidebar.map(|_| LayoutOptions { sidebar, ..trials[0] }));
    if is_wide && sidebar::has_sums(constraints) {
        let upright: Vec<_> =
            trials.iter().map(|&trial| LayoutOptions { upright_sums: true, ..trial }).collect();
        trials.extend(upright);
    }
    if has_marks && is_wide {
        let sideways: Vec<_> =
            trials.iter().map(|&trial| LayoutOptions { spares_height: true, ..trial }).collect();
        // Of equal plans the last wins, which should be the one with the shortest leaders.
        trials.splice(..0, sideways);
    }

    // A slide has its width anyway, while any other page would grow for the words beside.
    let favour = if constraints.rules.pins_heading { WORTH_A_CHANGE } else { 1.0 / WORTH_A_CHANGE };
    let worth = |plan: &ColumnPlan| {
        // A sum reads best in a line.
        let for_sums = if plan.options.upright_sums { 1.0 / WORTH_A_CHANGE } else { 1.0 };
        plan.cell * for_sums * if plan.sidebar.is_some() { favour } else { 1.0 }
    };
    let best = |shrink| {
        let fitted = |&trial: &LayoutOptions| {
            tallest(constraints, width, height, LayoutOptions { shrink, ..trial })
        };
        trials.iter().filter_map(fitted).max_by(|a, b| worth(a).total_cmp(&worth(b)))
    };
    let plan =
        shrinks.iter().copied().find_map(best).unwrap_or_else(|| tiniest(constraints, usual));

    // A box is filled across, unless its height is what holds the boards back.
    let is_filled = |width: &f64| constraints.sizing.fills_box || plan.width > 0.95 * width;
    if let Some(width) = width.filter(is_filled) { plan.centred(width) } else { plan }
}

/// The numbers of columns that are worth a trial: the author's, or a few around the usual one.
fn column_counts(constraints: &Constraints, usual: usize) -> Vec<usize> {
    if constraints.slots.count() == 1 || constraints.content.style.columns.is_some() {
        return vec![usual];
    }
    let slots = &constraints.slots;
    let near = (usual - 1).max(1)..=(usual + 2).min(slots.count());
    // Of the counts that give one number of rows, the least leaves the fewest holes.
    near.map(|columns| slots.count().div_ceil(slots.row_count(columns))).collect()
}

/// The largest boards that one set of options fits in a height.
fn tallest(
    constraints: &Constraints,
    width: Option<f64>,
    height: f64,
    options: LayoutOptions,
) -> Option<ColumnPlan> {
    let rows = constraints.slots.row_count(options.columns) as f64;
    let cells = constraints.largest(|e| e.size(1.0, 0.0).1).max(1.0) * rows;
    let largest = (height / cells).min(largest_cell(constraints, options));
    let least = least_cell(constraints, options, height, cells);
    let precision = if constraints.rules.has_margins { 4e-3 } else { EXACT };
    let is_low_enough = |plan: &ColumnPlan| height_of(constraints, plan) <= height + 1e-6;
    let Some(width) = width else {
        let at = |cell| ColumnPlan::new(constraints, cell, options).widened(f64::MAX, 1.0);
        return search(constraints, largest, least, precision, |cell| is_low_enough(&at(cell)))
            .map(at);
    };

    // A slide's heading runs across its whole width, which decides where it wraps.
    let framed =
        |plan: ColumnPlan| if constraints.rules.pins_heading { plan.centred(width) } else { plan };

    // The width settles the spacing, and the height then takes what it must from the cells.
    let across = in_columns(constraints, width, options, largest)?;
    let fitting = |cell| {
        let plan = Some(ColumnPlan::new(constraints, cell, across.options))
            .filter(|plan| plan.width <= width + 1e-6)?;
        Some(framed(plan.spread(width))).filter(is_low_enough)
    };
    let cell = search(constraints, across.cell, least, precision, |cell| fitting(cell).is_some())?;

    // Smaller cells may have left room for wider margins again.
    let may_relax = cell < across.cell && across.options.is_cramped();
    let relaxed = may_relax.then(|| in_columns(constraints, width, options, cell)).flatten();
    relaxed.map(framed).filter(is_low_enough).or_else(|| fitting(cell))
}
