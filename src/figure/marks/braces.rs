//! Curly braces along a side, in as many tiers as they need.

use super::packing::{Edge, packed};
use super::resolve::PanelMark;
use crate::figure::geometry::Window;
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::{ACCENTS, space};
use crate::figure::typeset::TextStyle;
use crate::scene::path::{bend, polyline};
use crate::scene::{Item, Path, Rect};

/// From a brace's ends to its back, and from there to its tip.
const CURL: f64 = 6.0;

struct Brace {
    span: (f64, f64),
    text: Block,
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
        room: f64,
        context: &DrawContext<'_>,
    ) -> Self {
        let cell = context.scale.on_page(context.scale.cell);
        let brace = |mark: &PanelMark| {
            let first = mark.region.runs().next()?;
            let last = mark.region.runs().last()?;
            let lines = if edge.side.is_level() {
                [first.left - window.left, first.right() + 1 - window.left]
            } else {
                [first.top - window.top, last.top + 1 - window.top]
            };
            let [from, to] = lines.map(|line| line as f64 * cell);
            let inset = ((to - from) / 8.0).min(space::HAIR);
            let color = if mark.accent < ACCENTS {
                context.theme.accent(mark.accent)
            } else {
                context.theme.ink
            };
            let text = edge.text(
                mark.text.as_deref().unwrap_or(""),
                TextStyle::regular(context.sizes.ordinary, color),
                room,
                context,
            );
            Some(Brace { span: (from + inset, to - inset), text, accent: mark.accent })
        };
        let mut braces: Vec<_> =
            marks.iter().filter(|mark| mark.side == Some(edge.side)).filter_map(brace).collect();
        braces.sort_by(|a, b| (a.span.1 - a.span.0).total_cmp(&(b.span.1 - b.span.0)));
        // With its text, which must stay under its tip.
        let taken = |brace: &Brace| {
            let extent = edge.extent(&brace.text).0;
            let middle = packed(&[(brace.middle(), extent)], edge.length())[0];
            (brace.span.0.min(middle - extent / 2.0), brace.span.1.max(middle + extent / 2.0))
        };
        let mut tiers: Vec<Vec<Brace>> = Vec::new();
        for brace in braces {
            let (from, to) = taken(&brace);
            let is_free = |tier: &&mut Vec<Brace>| {
                tier.iter().map(taken).all(|other| other.1 <= from || to <= other.0)
            };
            match tiers.iter_mut().find(is_free) {
                Some(tier) => tier.push(brace),
                None => tiers.push(vec![brace]),
            }
        }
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
        (self.text_middle(brace) - along).abs() < self.edge.extent(&brace.text).0 / 2.0
    }

    fn text_middle(&self, brace: &Brace) -> f64 {
        packed(&[(brace.middle(), self.edge.extent(&brace.text).0)], self.edge.length())[0]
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
                let bounds = edge.bounds(&brace.text, self.text_middle(brace), text_start);
                items.push(brace.text.clone().at(bounds.x0, bounds.y0));
                *covered = covered.union(bounds);
                out = out.max(text_start + edge.extent(&brace.text).1);
            }
        }
        out
    }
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
