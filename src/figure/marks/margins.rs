//! The braces and call-outs around a board, and the room that they take.

use super::braces::Braces;
use super::callouts::{Callout, LeaderExit};
use super::mark::Side;
use super::on_board::MarkedBoard;
use super::packing::{Edge, MarkRoom, Scarce, packed, staircase};
use crate::figure::geometry::{BoardUnits, Insets};
use crate::figure::panel::{Block, Braced, DrawContext};
use crate::figure::style::space;
use crate::figure::typeset::TextStyle;
use crate::scene::path::polyline;
use crate::scene::{Item, Point, Rect, ink_bounds};

const LEADER: f64 = 1.4;
/// The room in which a leader bends toward its text.
const LANE: f64 = 16.0;
const LEVEL_LANE: f64 = LANE * 0.7;

/// What each flaw of a leader is worth, in cells of its length.
mod cost {
    pub const PAST_LABELS: f64 = 1.5;
    /// The page grows more readily in height than in width.
    pub const SIDEWAYS: f64 = 0.2;
    pub const TAKES_SCARCE_ROOM: f64 = 500.0;
    pub const TAKES_A_LINE: f64 = 8.0;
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
    pub braced: Option<Braced>,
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

/// Where a call-out's text stands and its leader ends, along the side and out past the braces.
struct Landing {
    middle: f64,
    along: f64,
    out: f64,
}

impl Margin {
    /// Side by side, with leaders that bend toward them.
    fn in_a_row(&self) -> Vec<Landing> {
        let edge = self.edge;
        // A text may stand a little past the board's first corner, where nothing else does.
        let slack = if edge.side.is_level() { space::PART } else { 0.0 };
        let wanted = |label: &PlacedCallout| (label.along + slack, edge.extent(&label.text).0);
        let wanted: Vec<_> = self.labels.iter().map(wanted).collect();
        let middles = packed(&wanted, edge.length() + 2.0 * slack);
        let mut landings = Vec::new();
        let mut swerve = 0.0_f64;
        for (label, middle) in self.labels.iter().zip(middles) {
            let middle = middle - slack;
            // A leader goes straight on to any part of a level text.
            let width = if edge.side.is_level() { label.text.width } else { 0.0 };
            let reach = (width / 2.0 - space::HAIR).max(0.0);
            let along = label.along.clamp(middle - reach, middle + reach);
            swerve = swerve.max((label.along - along).abs());
            landings.push(Landing { middle, along, out: 0.0 });
        }
        let lane = if edge.side.is_level() { LEVEL_LANE } else { LANE };
        let out = lane + (swerve / 4.0).min(2.0 * LANE);
        landings.into_iter().map(|landing| Landing { out, ..landing }).collect()
    }

    /// Above each other, with straight leaders: for texts that are too wide for one row.
    fn in_steps(&self) -> Vec<Landing> {
        let length = self.edge.length();
        let from_left: Vec<_> =
            self.labels.iter().map(|label| (label.along, label.text.width)).collect();
        let from_right: Vec<_> =
            from_left.iter().rev().map(|&(along, width)| (length - along, width)).collect();
        let far_end = |wanted: &[(f64, f64)]| {
            let ends = wanted.iter().zip(staircase(wanted, length));
            ends.map(|((_, width), middle)| middle + width / 2.0).fold(length, f64::max)
        };

        // The steps run down to the right, unless the other way takes less width.
        let runs_left = far_end(&from_right) < far_end(&from_left);
        let mut innermost_first: Vec<_> = (0..self.labels.len()).collect();
        let middles = if runs_left {
            staircase(&from_right, length).iter().rev().map(|middle| length - middle).collect()
        } else {
            innermost_first.reverse();
            staircase(&from_left, length)
        };
        let landing = |(&(along, _), middle)| Landing { middle, along, out: 0.0 };
        let mut landings: Vec<_> = from_left.iter().zip(middles).map(landing).collect();
        let mut out = LEVEL_LANE;
        for index in innermost_first {
            landings[index].out = out;
            out += self.labels[index].text.height + space::HAIR;
        }
        landings
    }

    fn is_too_short_for(&self, extent: f64) -> bool {
        let filled: f64 = self.labels.iter().map(|label| self.edge.extent(&label.text).0).sum();
        filled + extent > self.edge.length() + space::APART
    }
}

impl Margins {
    /// `taken` is the room of the axes.
    pub fn new(board: &MarkedBoard<'_>, taken: Insets, room: MarkRoom) -> Self {
        let MarkedBoard { window, ref context, .. } = *board;
        let to_page = context.scale.on_page(BoardUnits(1.0));
        let area = window.area(window).scale_from_origin(to_page);
        let mut margins = Side::ALL.map(|side| {
            let edge = Edge { side, board: area };
            let taken = [taken.top, taken.bottom, taken.left, taken.right][side as usize];
            let braces = Braces::new(edge, &board.braces, window, room, context);
            Margin { edge, taken, braces, labels: Vec::new() }
        });
        for (index, callout) in board.callouts.iter().enumerate() {
            let others = board.callouts.iter().enumerate().filter(|(other, _)| *other != index);
            let outlines = others.filter_map(|(_, other)| other.outline);
            let outlines = Vec::from_iter(outlines.map(|it| it.scale_from_origin(to_page)));
            assign(callout, board.callouts.len(), &outlines, &mut margins, room, context);
        }
        let mut done = Self::default();
        let mut covered = area;
        for mut margin in margins {
            // Texts that run over an end of the top or the bottom push those beside the board away.
            let overhang = match margin.edge.side {
                Side::Right => covered.x1 - area.x1,
                Side::Left if room.spares_width() => -covered.x0,
                _ => 0.0,
            };
            let start = margin.taken.max(overhang);
            let first = done.items.len();
            let out = margin.braces.draw(start, &mut done.items, &mut covered);
            if let Some(span) = margin.braces.span().filter(|_| margin.edge.side == Side::Bottom) {
                // Nothing may stand among the leaders of call-outs.
                let ink = ink_bounds(&done.items[first..]).filter(|_| margin.labels.is_empty());
                let Rect { x0, x1, .. } = ink.unwrap_or(area);
                done.braced = Some(Braced { span, taken: Rect::new(x0, 0.0, x1, out) });
            }
            margin.labels.sort_by(|a, b| a.along.total_cmp(&b.along));
            let needs_steps =
                room.spares_width() && margin.edge.side.is_level() && margin.is_too_short_for(0.0);
            let landings = if needs_steps { margin.in_steps() } else { margin.in_a_row() };
            done.draw_callouts(margin, landings, out, context, &mut covered);
        }
        done.insets = Insets {
            left: taken.left.max(-covered.x0),
            top: taken.top.max(-covered.y0),
            right: taken.right.max(covered.x1 - area.x1),
            bottom: taken.bottom.max(covered.y1 - area.y1),
        };
        done
    }

    fn draw_callouts(
        &mut self,
        Margin { edge, taken, labels, .. }: Margin,
        landings: Vec<Landing>,
        out: f64,
        context: &DrawContext<'_>,
        covered: &mut Rect,
    ) {
        let gap = if edge.side.is_level() { 1.0 } else { space::HAIR + 1.0 };
        let halo = (2.4 * LEADER).min(context.scale.on_page(BoardUnits(9.0))).max(LEADER);
        for (label, landing) in labels.into_iter().zip(landings) {
            let on_board = polyline([label.from, edge.point(label.along, 0.0)]);
            self.leaders.push(Item::stroke(on_board, context.theme.page, halo));
            let bend = edge.point(label.along, out + space::HAIR);
            let leader = polyline([label.from, bend, edge.point(landing.along, out + landing.out)]);
            self.leaders.push(Item::stroke(leader, context.theme.accent(label.accent), LEADER));
            let corner = edge.point(label.along - 1.5, 0.0);
            self.in_the_way.push(Rect::from_points(corner, edge.point(label.along + 1.5, taken)));
            let bounds = edge.bounds(&label.text, landing.middle, out + landing.out + gap);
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
        // Where many must go above and below the board, two should fit side by side.
        let sharing = if room.spares_width() && count > 2 { 2.0 } else { 1.0 };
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
        let overfilling = match takes {
            Scarce::Height if room.spares_width() => cost::TAKES_A_LINE,
            Scarce::Height => 2.0 * cost::SIDE_IS_FULL,
            Scarce::Width => cost::SIDE_IS_FULL,
        };
        let is_passed = |outline: &Rect| outline.overlaps(leader) && !outline.contains(from);
        let is_near = |it: &PlacedCallout| (it.along - along).abs() < (cell / 4.0).min(space::HAIR);
        let meets_a_label = exit.mid_cell && margin.taken > 0.0;
        let flaws = [
            (outlines.iter().any(is_passed), cost::PAST_AN_OUTLINE),
            (margin.taken > 0.0, cost::PAST_LABELS),
            (!exit.side.is_level(), cost::SIDEWAYS),
            (room.scarce == Some(takes), cost::TAKES_SCARCE_ROOM),
            (margin.labels.iter().any(is_near), cost::ON_ANOTHER),
            (margin.is_too_short_for(margin.edge.extent(&text).0), overfilling),
            (margin.braces.block(along), cost::THROUGH_A_BRACE),
            (margin.braces.block_with_text(along) || meets_a_label, cost::THROUGH_A_TEXT),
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
