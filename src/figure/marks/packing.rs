//! Texts along one side of a board.

use super::label_lines::label_lines;
use super::mark::Side;
use crate::figure::panel::{Block, DrawContext};
use crate::figure::style::space;
use crate::figure::typeset::TextStyle;
use crate::scene::{Align, Point, Rect};

/// How much of a page's width the texts of marks may take.
#[derive(Clone, Copy)]
pub(crate) struct MarkRoom {
    /// The width at which a text beside a board wraps, in page units.
    pub beside: f64,
    pub scarce: Option<Scarce>,
}

/// The length of a page that its board needs all of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scarce {
    /// Braces turn their texts, and call-outs go above and below.
    Width,
    /// Call-outs go to the sides.
    Height,
}

impl MarkRoom {
    pub(super) fn spares_width(self) -> bool {
        self.scarce == Some(Scarce::Width)
    }
}

/// One side of a board whose corner is the origin, in page units.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub side: Side,
    pub board: Rect,
}

impl Edge {
    pub fn length(self) -> f64 {
        if self.side.is_level() { self.board.width() } else { self.board.height() }
    }

    /// The point at a place along the side, and a distance out from the board.
    pub fn point(self, along: f64, out: f64) -> Point {
        match self.side {
            Side::Top => Point::new(along, -out),
            Side::Bottom => Point::new(along, self.board.y1 + out),
            Side::Left => Point::new(-out, along),
            Side::Right => Point::new(self.board.x1 + out, along),
        }
    }

    /// A point's place along the side, and its distance out from the board.
    pub fn locate(self, Point { x, y }: Point) -> (f64, f64) {
        match self.side {
            Side::Top => (x, -y),
            Side::Bottom => (x, y - self.board.y1),
            Side::Left => (y, -x),
            Side::Right => (y, x - self.board.x1),
        }
    }

    /// The length along the side that a text may take if it has the side to itself.
    pub fn whole_share(self, room: MarkRoom) -> f64 {
        if room.spares_width() { self.length() } else { self.length().max(room.beside) }
    }

    /// A text that leans toward the board. Above or below it, the text wraps to its `share`.
    pub fn text(
        self,
        text: &str,
        look: TextStyle,
        (room, share): (MarkRoom, f64),
        context: &DrawContext<'_>,
    ) -> Block {
        let (align, width) = match self.side {
            Side::Top | Side::Bottom => (Align::Centre, share.min(2.0 * room.beside)),
            Side::Left => (Align::Right, room.beside),
            Side::Right => (Align::Left, room.beside),
        };
        context.lines(&label_lines(text, look, width, context), look, align)
    }

    /// A text's extent along the side with the gap to the next, and its extent out from the board.
    pub fn extent(self, text: &Block) -> (f64, f64) {
        if self.side.is_level() {
            (text.width + space::APART, text.height)
        } else {
            (text.height + 1.0, text.width)
        }
    }

    /// The box of a text whose middle is at `along`, and whose near side is `out` from the board.
    pub fn bounds(self, text: &Block, along: f64, out: f64) -> Rect {
        Rect::from_center_size(
            self.point(along, out + self.extent(text).1 / 2.0),
            (text.width, text.height),
        )
    }
}

/// Middles for things of these extents, as near as can be to the wanted ones, which are sorted.
///
/// They keep within 0 and `length`, and where they cannot, they run over the far end.
pub(super) fn packed(wanted: &[(f64, f64)], length: f64) -> Vec<f64> {
    // Each cluster has the sum of the starts that its members ask for, their number and its extent.
    let mut clusters: Vec<(f64, usize, f64)> = Vec::new();
    let start = |&(sum, count, extent): &(f64, usize, f64)| {
        (sum / count as f64).min(length - extent).max(0.0)
    };
    for &(middle, extent) in wanted {
        let mut cluster = (middle - extent / 2.0, 1, extent);
        while let Some(before) =
            clusters.pop_if(|before| start(before) + before.2 > start(&cluster))
        {
            cluster = (
                before.0 + cluster.0 - before.2 * cluster.1 as f64,
                before.1 + cluster.1,
                before.2 + cluster.2,
            );
        }
        clusters.push(cluster);
    }
    let mut extents = wanted.iter().map(|wanted| wanted.1);
    let mut middles = Vec::new();
    for cluster in &clusters {
        let mut at = start(cluster);
        for extent in extents.by_ref().take(cluster.1) {
            middles.push(at + extent / 2.0);
            at += extent;
        }
    }
    middles
}

/// Middles for texts that each get a line of their own, given their leaders' sorted places and
/// their widths. The first stands furthest out, so every other must keep past the leader before it.
///
/// They keep within 0 and `length`, and where they cannot, they run over the far end.
pub(super) fn staircase(wanted: &[(f64, f64)], length: f64) -> Vec<f64> {
    let mut free_from = 0.0;
    let middle = |&(along, width): &(f64, f64)| {
        let start = (along - width / 2.0).min(length - width).max(free_from);
        free_from = along + space::HAIR;
        start + width / 2.0
    };
    wanted.iter().map(middle).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_texts_spread_around_their_places_and_overflow_at_the_far_end() {
        assert_eq!(
            packed(&[(20.0, 10.0), (50.0, 10.0), (50.0, 10.0), (99.0, 10.0)], 100.0),
            [20.0, 45.0, 55.0, 95.0]
        );
        assert_eq!(packed(&[(5.0, 20.0), (6.0, 20.0)], 30.0), [10.0, 30.0]);
    }

    #[test]
    fn no_text_of_a_staircase_crosses_an_outer_leader() {
        assert_eq!(
            staircase(&[(10.0, 60.0), (30.0, 60.0), (90.0, 80.0)], 100.0),
            [30.0, 44.0, 74.0]
        );
    }
}
