//! Curly braces along a side. They stand level, and only those that overlap take another tier.

use super::label_lines::label_lines;
use super::packing::{Edge, MarkRoom, packed};
use super::resolve::PanelMark;
use crate::figure::geometry::{CELL, Window};
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::{ACCENTS, space};
use crate::figure::typeset::TextStyle;
use crate::scene::path::{bend, polyline};
use crate::scene::{Item, Path, Rect};

/// From a brace's ends to its back, and from there to its tip.
const CURL: f64 = 6.0;

/// Where something starts and ends along a side, in page units.
type BraceSpan = (f64, f64);

struct Brace {
    span: BraceSpan,
    text: Block,
    /// Under the tip, unless a neighbour's text or the end of the side is in the way.
    text_middle: f64,
    accent: usize,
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

    /// Whether a line straight out from this place along the side would meet a brace or its text.
    pub fn block(&self, along: f64) -> bool {
        self.tiers.iter().flatten().any(|brace| {
            (brace.span.0..=brace.span.1).contains(&along) || self.meets_text(brace, along)
        })
    }

    pub fn block_with_text(&self, along: f64) -> bool {
        self.tiers.iter().flatten().any(|brace| self.meets_text(brace, along))
    }

    fn meets_text(&self, brace: &Brace, along: f64) -> bool {
        (brace.text_middle - along).abs() < self.edge.extent(&brace.text).0 / 2.0
    }

    /// Draws the tiers from a distance out from the board, and returns how far they reach.
    pub fn draw(
        &self,
        mut out: f64,
        context: &DrawContext<'_>,
        items: &mut Vec<Item>,
        covered: &mut Rect,
    ) -> f64 {
        let edge = self.edge;
        for tier in &self.tiers {
            let start = out + space::HAIR;
            let theme = context.theme;
            let text_start =
                start + 2.0 * CURL + if edge.side.is_level() { 1.0 } else { space::HAIR };
            for brace in tier {
                let color = if brace.accent < ACCENTS {
                    theme.accent(brace.accent)
                } else {
                    theme.muted_ink
                };
                items.push(Item::stroke(brace.path(edge, start), color, 1.3));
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
            let look = look(mark, context);
            let text = if is_turned {
                context.lines(&label_lines(words, look, share(index), context), look, 0.5).turned()
            } else {
                edge.text(words, look, (room, share(index)), context)
            };
            Brace { span, text, text_middle: 0.0, accent: mark.accent }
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
    let wanted: Vec<_> = braces
        .iter()
        .map(|brace| (brace.middle() + gap / 2.0, length(&brace.text) + gap))
        .collect();
    for (brace, middle) in braces.iter_mut().zip(packed(&wanted, edge.length() + gap)) {
        brace.text_middle = middle - gap / 2.0;
    }
    braces
}

fn look(mark: &PanelMark, context: &DrawContext<'_>) -> TextStyle {
    let theme = context.theme;
    let color = if mark.accent < ACCENTS { theme.accent(mark.accent) } else { theme.ink };
    TextStyle::regular(context.sizes.ordinary, color)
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
