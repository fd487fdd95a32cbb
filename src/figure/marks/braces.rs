//! Curly braces along a side. They stand level, and only those that overlap take another tier.

use super::label_lines::label_lines;
use super::packing::{Edge, MarkRoom, packed};
use super::resolve::PanelMark;
use crate::figure::geometry::{CELL, Window};
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::space;
use crate::figure::typeset::TextStyle;
use crate::scene::path::{bend, polyline};
use crate::scene::{Align, Color, Item, Path, Rect};

/// From a brace's ends to its back, and from there to its tip.
const CURL: f64 = 6.0;

/// Where something starts and ends along a side, in page units.
type BraceSpan = (f64, f64);

struct Brace {
    span: BraceSpan,
    text: Block,
    /// Under the tip, unless a neighbour's text or the end of the side is in the way.
    text_middle: f64,
    color: Color,
}

/// The braces of one side.
pub(super) struct Braces {
    edge: Edge,
    /// The innermost first, each sorted along the side.
    tiers: Vec<Vec<Brace>>,
}

impl Braces {
    pub fn new(
        edge: Edge,
        marks: &[PanelMark],
        window: Window,
        room: MarkRoom,
        context: &DrawContext<'_>,
    ) -> Self {
        let own = marks.iter().filter(|mark| mark.side == Some(edge.side));
        let mut spans: Vec<_> =
            own.filter_map(|mark| Some((span(mark, edge, window, context)?, mark))).collect();
        spans.sort_by(|(a, _), (b, _)| (a.1 - a.0).total_cmp(&(b.1 - b.0)));

        // The shorter braces stand nearer to the board.
        let mut tiers: Vec<Vec<(BraceSpan, &PanelMark)>> = Vec::new();
        for ((from, to), mark) in spans {
            let is_free = |tier: &&mut Vec<(BraceSpan, _)>| {
                tier.iter().all(|(other, _)| other.1 <= from || to <= other.0)
            };
            match tiers.iter_mut().find(is_free) {
                Some(tier) => tier.push(((from, to), mark)),
                None => tiers.push(vec![((from, to), mark)]),
            }
        }
        let tiers = tiers.into_iter().map(|tier| labelled(tier, edge, room, context)).collect();
        Self { edge, tiers }
    }

    /// From the start of the first to the end of the last.
    pub fn span(&self) -> Option<BraceSpan> {
        let spans = self.tiers.iter().flatten().map(|brace| brace.span);
        spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// Whether a line straight out from this place along the side would meet a brace or its text.
    pub fn block(&self, along: f64) -> bool {
        let is_spanned = |brace: &Brace| (brace.span.0..=brace.span.1).contains(&along);
        self.tiers.iter().flatten().any(is_spanned) || self.block_with_text(along)
    }

    pub fn block_with_text(&self, along: f64) -> bool {
        let reach = |brace: &Brace| self.edge.extent(&brace.text).0 / 2.0;
        self.tiers.iter().flatten().any(|brace| (brace.text_middle - along).abs() < reach(brace))
    }

    /// Draws the tiers from a distance out from the board, and returns how far they reach.
    pub fn draw(&self, mut out: f64, items: &mut Vec<Item>, covered: &mut Rect) -> f64 {
        let edge = self.edge;
        for tier in &self.tiers {
            let start = out + space::HAIR;
            let text_start =
                start + 2.0 * CURL + if edge.side.is_level() { 1.0 } else { space::HAIR };
            for brace in tier {
                items.push(Item::stroke(brace.path(edge, start), brace.color, 1.3));
                let bounds = edge.bounds(&brace.text, brace.text_middle, text_start);
                items.push(brace.text.clone().at(bounds.x0, bounds.y0));
                *covered = covered.union(bounds);
                out = out.max(text_start + edge.extent(&brace.text).1);
            }
        }
        out
    }
}

fn span(
    mark: &PanelMark,
    edge: Edge,
    window: Window,
    context: &DrawContext<'_>,
) -> Option<BraceSpan> {
    let first = mark.region.runs().next()?;
    let last = mark.region.runs().last()?;
    let area = window.area(first).union(window.area(last));
    let ends = if edge.side.is_level() { [area.x0, area.x1] } else { [area.y0, area.y1] };
    let [from, to] = ends.map(|end| end / CELL * context.scale.on_page(context.scale.cell));
    let inset = ((to - from) / 8.0).min(space::HAIR);
    Some((from + inset, to - inset))
}

/// The braces of one tier, each with its text wrapped to the room between its neighbours.
fn labelled(
    mut tier: Vec<(BraceSpan, &PanelMark)>,
    edge: Edge,
    room: MarkRoom,
    context: &DrawContext<'_>,
) -> Vec<Brace> {
    tier.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
    let share = |index: usize| {
        let from = index.checked_sub(1).map_or(0.0, |before| tier[before].0.1);
        let to = tier.get(index + 1).map_or(edge.length(), |(next, _)| next.0);
        if tier.len() == 1 { edge.whole_share(room) } else { to - from - space::PART }
    };
    let with_texts = |is_turned: bool| {
        let brace = |(index, &(span, mark)): (usize, &(BraceSpan, &PanelMark))| {
            let words = mark.text.as_deref().unwrap_or("");
            let theme = context.theme;
            let accent = mark.accent_number().map(|_| theme.accent(mark.accent));
            let look = TextStyle::regular(context.sizes.ordinary, accent.unwrap_or(theme.ink));
            let text = if is_turned {
                let lines = label_lines(words, look, share(index), context);
                context.lines(&lines, look, Align::Centre).turned()
            } else {
                edge.text(words, look, (room, share(index)), context)
            };
            Brace { span, text, text_middle: 0.0, color: accent.unwrap_or(theme.muted_ink) }
        };
        tier.iter().enumerate().map(brace).collect::<Vec<_>>()
    };

    // Beside a board that needs the width, the texts read upwards if that is narrower.
    let mut braces = with_texts(false);
    if room.spares_width() && !edge.side.is_level() {
        let widest = |all: &[Brace]| all.iter().map(|brace| brace.text.width).fold(0.0, f64::max);
        let turned = with_texts(true);
        if widest(&turned) + space::HAIR < widest(&braces) {
            braces = turned;
        }
    }

    // Neighbours keep a gap between their texts, which the ends of the side do not need.
    let gap = if edge.side.is_level() || room.spares_width() { space::PART } else { 1.0 };
    let length = |text: &Block| if edge.side.is_level() { text.width } else { text.height };
    let wanted = |brace: &Brace| (brace.middle() + gap / 2.0, length(&brace.text) + gap);
    let wanted: Vec<_> = braces.iter().map(wanted).collect();
    for (brace, middle) in braces.iter_mut().zip(packed(&wanted, edge.length() + gap)) {
        brace.text_middle = middle - gap / 2.0;
    }
    braces
}

impl Brace {
    fn middle(&self) -> f64 {
        (self.span.0 + self.span.1) / 2.0
    }

    fn path(&self, edge: Edge, start: f64) -> Path {
        let (from, to) = self.span;
        let middle = self.middle();
        let curl = CURL.min((to - from) / 4.0);
        let back = start + CURL;
        let at = |along, out| edge.point(along, out);
        let mut path = polyline([at(from, start)]);
        bend(&mut path, at(from, start), at(from, back), at(from + curl, back));
        bend(&mut path, at(middle - curl, back), at(middle, back), at(middle, back + CURL));
        bend(&mut path, at(middle, back + CURL), at(middle, back), at(middle + curl, back));
        bend(&mut path, at(to - curl, back), at(to, back), at(to, start));
        path
    }
}
