//! The words that a wide frame puts beside its board: the legend, the sum and the findings.

use super::constraints::Constraints;
use crate::figure::panel::{Block, DrawContext, FooterArea, Key, SizeHints, TableForm};
use crate::figure::style::space;

/// In page units.
const MOST_WIDTH: f64 = 480.0;

/// How wide the words want to be. `None` if there are none, or no one board to stand beside.
pub(super) fn width(constraints: &Constraints) -> Option<f64> {
    if !constraints.rules.allows_sidebar {
        return None;
    }
    let context = usual_context(constraints);
    let keys = constraints.keys(&context);
    let width = |index| block(constraints, index, &keys, &context, MOST_WIDTH).width;
    let most = constraints.sampled().map(width).fold(0.0, f64::max).ceil();
    (most > 0.0).then_some(most + 1.0)
}

/// Whether the page is a sheet with sums, each of which could stand beside its own board.
pub(super) fn has_sums(constraints: &Constraints) -> bool {
    let has_sum = |index| !constraints.upright_sum(index, &usual_context(constraints)).is_empty();
    constraints.rules.allows_upright_sums && constraints.sampled().any(has_sum)
}

fn usual_context(constraints: &Constraints) -> DrawContext<'_> {
    let unit = constraints.least_unit();
    constraints.context(SizeHints::USUAL.natural_cell * unit, unit, None)
}

/// The words beside one panel's board.
pub(super) fn block(
    constraints: &Constraints,
    index: usize,
    keys: &[Key],
    context: &DrawContext<'_>,
    width: f64,
) -> Block {
    let panel = constraints.content.panel(index);
    let context = &constraints.for_panel(index, context);
    let mut block = Block::default();
    for key in keys {
        block.stack(block.gap(space::TIGHT), key.block(context, width));
    }
    let scale = panel.heat_scale(context, width).map(|(_, scale)| scale);
    let room = FooterArea { width, ..FooterArea::default() };
    let sum =
        (!panel.size_hints().has_table).then(|| panel.footer(context, room, TableForm::None).block);
    let findings = panel.findings().block(context, width);
    for part in scale.into_iter().chain(sum).chain([findings]) {
        block.stack(block.gap(space::LINE), part);
    }
    block
}
