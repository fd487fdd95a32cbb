//! The braces and call-outs around a board, and the room that they take.

use super::braces::Braces;
use super::callouts::{Callout, LeaderExit};
use super::mark::Side;
use super::on_board::MarkedBoard;
use super::packing::{Edge, MarkRoom, Scarce, packed};
use crate::figure::geometry::{BoardUnits, Insets, Window};
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::space;
use crate::figure::typeset::TextStyle;
use crate::scene::path::polyline;
use crate::scene::{Item, Point, Rect};

const LEADER: f64 = 1.4;
/// The room in which a leader bends toward its text.
const LANE: f64 = 16.0;

/// What each flaw of a leader is worth, in cells of its length.
mod cost {
    pub const PAST_LABELS: f64 = 1.5;
    /// The page grows more readily in height than in width.
    pub const SIDEWAYS: f64 = 0.2;
    pub const TAKES_SCARCE_ROOM: f64 = 500.0;
    pub const PAST_AN_OUTLINE: f64 = 5.0;
    pub const ON_ANOTHER: f64 = 1e3;
    pub const SIDE_IS_FULL: f64 = 1e4;
    pub const THROUGH_A_BRACE: f64 = 1e5;
    pub const THROUGH_A_TEXT: f64 = 1e6;
}

/// In page units, around a board whose corner is the origin.
#[derive(Default)]
pub(crate) struct Margins {
    /// They run over the board, and under the other marks.
    pub leaders: Vec<Item>,
    pub items: Vec<Item>,
    /// With what the margins held before.
    pub insets: Insets,
    /// The leaders where they pass the axes.
    pub in_the_way: Vec<Rect>,
}

struct PlacedCallout {
    along: f64,
    from: Point,
    text: Block,
    accent: usize,
}

struct Margin {
    edge: Edge,
    /// What stands next to the board reaches this far.
    taken: f64,
    braces: Braces,
    labels: Vec<PlacedCallout>,
}

impl Margin {
    fn filled(&self) -> f64 {
        self.labels.iter().map(|label| self.edge.extent(&label.text).0).sum()
    }
}

impl Margins {
    /// `taken` is the room of the axes.
    pub fn new(
        board: &MarkedBoard<'_>,
        window: Window,
        taken: Insets,
        room: MarkRoom,
        context: &DrawContext<'_>,
    ) -> Self {
        let to_page = context.scale.on_page(BoardUnits(1.0));
        let area = window.area(window).scale_from_origin(to_page);
        let mut margins = Side::ALL.map(|side| {
            let edge = Edge { side, board: area };
            let taken = [taken.top, taken.bottom, taken.left, taken.right][side as usize];
            Margin {
                edge,
                taken,
                braces: Braces::new(edge, board.marks(), window, room, context),
                labels: Vec::new(),
            }
        });
        for (index, callout) in board.callouts.iter().enumerate() {
            let others = board.callouts.iter().enumerate().filter(|(other, _)| *other != index);
            let outlines: Vec<_> = others
                .filter_map(|(_, other)| other.outline)
                .map(|outline| outline.scale_from_origin(to_page))
                .collect();
            assign(callout, board.callouts.len(), &outlines, &mut margins, room, context);
        }
        let mut done = Self::default();
        let mut covered = area;
        for margin in margins {
            // Texts that run over the far end of the top or bottom push those on the right away.
            let overhang = if margin.edge.side == Side::Right { covered.x1 - area.x1 } else { 0.0 };
            let out = margin.braces.draw(
                margin.taken.max(overhang),
                context,
                &mut done.items,
                &mut covered,
            );
            done.draw_callouts(margin, out, context, &mut covered);
        }
        let reach = Insets {
            left: -covered.x0,
            top: -covered.y0,
            right: covered.x1 - area.x1,
            bottom: covered.y1 - area.y1,
        };
        Self { insets: taken.max(reach), ..done }
    }

    fn draw_callouts(
        &mut self,
        Margin { edge, taken, mut labels, .. }: Margin,
        out: f64,
        context: &DrawContext<'_>,
        covered: &mut Rect,
    ) {
        labels.sort_by(|a, b| a.along.total_cmp(&b.along));
        let wanted: Vec<_> =
            labels.iter().map(|label| (label.along, edge.extent(&label.text).0)).collect();
        // A text may stand a little past the board's first corner, where nothing else does.
        let slack = if edge.side.is_level() { space::PART } else { 0.0 };
        let shifted: Vec<_> =
            wanted.iter().map(|&(along, extent)| (along + slack, extent)).collect();
        let middles: Vec<_> = packed(&shifted, edge.length() + 2.0 * slack)
            .into_iter()
            .map(|middle| middle - slack)
            .collect();
        let landing = |(label, &middle): (&PlacedCallout, &f64)| {
            // A leader goes straight on to any part of a level text.
            let reach = if edge.side.is_level() {
                (label.text.width / 2.0 - space::HAIR).max(0.0)
            } else {
                0.0
            };
            label.along.clamp(middle - reach, middle + reach)
        };
        let landings: Vec<_> = labels.iter().zip(&middles).map(landing).collect();
        let swerve = labels
            .iter()
            .zip(&landings)
            .map(|(label, landing)| (label.along - landing).abs())
            .fold(0.0, f64::max);
        let lane =
            if edge.side.is_level() { LANE * 0.7 } else { LANE } + (swerve / 4.0).min(2.0 * LANE);
        let gap = if edge.side.is_level() { 1.0 } else { space::HAIR + 1.0 };
        for ((label, middle), landing) in labels.into_iter().zip(middles).zip(landings) {
            let bend = edge.point(label.along, out + space::HAIR);
            let end = edge.point(landing, out + lane);
            let halo = (2.4 * LEADER).min(context.scale.on_page(BoardUnits(9.0)));
            self.leaders.push(Item::stroke(
                polyline([label.from, edge.point(label.along, 0.0)]),
                context.theme.page,
                halo.max(LEADER),
            ));
            self.leaders.push(Item::stroke(
                polyline([label.from, bend, end]),
                context.theme.accent(label.accent),
                LEADER,
            ));
            self.in_the_way.push(Rect::from_points(
                edge.point(label.along - 1.5, 0.0),
                edge.point(label.along + 1.5, taken),
            ));
            let bounds = edge.bounds(&label.text, middle, out + lane + gap);
            self.items.push(label.text.at(bounds.x0, bounds.y0));
            *covered = covered.union(bounds);
        }
    }
}

/// Puts one of `count` call-outs in the margin that its leader reaches best.
fn assign(
    callout: &Callout,
    count: usize,
    outlines: &[Rect],
    margins: &mut [Margin; 4],
    room: MarkRoom,
    context: &DrawContext<'_>,
) {
    let to_page = context.scale.on_page(BoardUnits(1.0));
    let cell = context.scale.on_page(context.scale.cell);
    let look = TextStyle::bold(context.sizes.ordinary, context.theme.accent(callout.accent));
    let texts = margins.each_ref().map(|Margin { edge, .. }| {
        // Where all must go above and below the board, each gets its part of those two sides.
        let sharing = if room.spares_width() { count.div_ceil(2) as f64 } else { 1.0 };
        let share = (edge.whole_share(room) + space::APART) / sharing - space::APART;
        edge.text(&callout.text, look, (room, share), context)
    });

    let option = |exit: &LeaderExit| {
        let margin = &margins[exit.side as usize];
        let from = (exit.from.to_vec2() * to_page).to_point();
        let (along, out) = margin.edge.locate(from);
        let text = texts[exit.side as usize].clone();
        let leader = Rect::from_points(from, margin.edge.point(along, 0.0)).inflate(0.5, 0.5);
        let takes = if exit.side.is_level() { Scarce::Height } else { Scarce::Width };
        let flaws = [
            (
                outlines.iter().any(|outline| outline.overlaps(leader) && !outline.contains(from)),
                cost::PAST_AN_OUTLINE,
            ),
            (margin.taken > 0.0, cost::PAST_LABELS),
            (!exit.side.is_level(), cost::SIDEWAYS),
            (room.scarce == Some(takes), cost::TAKES_SCARCE_ROOM),
            (
                margin
                    .labels
                    .iter()
                    .any(|other| (other.along - along).abs() < (cell / 4.0).min(space::HAIR)),
                cost::ON_ANOTHER,
            ),
            (
                margin.filled() + margin.edge.extent(&text).0 > margin.edge.length() + space::APART,
                cost::SIDE_IS_FULL * if exit.side.is_level() { 2.0 } else { 1.0 },
            ),
            (margin.braces.block(along), cost::THROUGH_A_BRACE),
            (
                margin.braces.block_with_text(along) || (exit.mid_cell && margin.taken > 0.0),
                cost::THROUGH_A_TEXT,
            ),
        ];
        let cost = flaws.into_iter().filter(|flaw| flaw.0).map(|flaw| flaw.1).sum::<f64>()
            + exit.flaw
            - out / cell;
        (cost, exit.side, PlacedCallout { along, from, text, accent: callout.accent })
    };
    if let Some((_, side, label)) =
        callout.exits.iter().map(option).min_by(|a, b| a.0.total_cmp(&b.0))
    {
        margins[side as usize].labels.push(label);
    }
}
