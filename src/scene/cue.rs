//! How the things in one step of an animation come and go. A still picture has no cues.

use std::sync::Arc;

use super::geometry::Point;

#[derive(Clone)]
pub(crate) enum Cue {
    /// It holds a board, on which all that has no cue of its own changes once the moves are made.
    Board,
    /// It has no motion, and is held together only so that it is compared as one.
    Whole,
    /// It drops into place, slides along its lane, and fades when it is taken away.
    Piece(Stand),
    /// It fades in and out with the piece that stands on it.
    Under(Stand),
    /// It shows as a route's tip passes from one of its stops to another. If they are two, its
    /// strokes grow with the tip.
    Along { route: Arc<Route>, from: usize, to: usize },
}

/// Where a piece stands.
#[derive(Clone, Copy)]
pub(crate) struct Stand {
    /// A piece that leaves a lane while another comes to it is one piece that moves.
    pub lane: usize,
    pub centre: Point,
    /// How far it drops.
    pub height: f64,
}

/// A line that is travelled from its first stop. Only what is new of it takes time.
pub(crate) struct Route {
    /// The same in every step that has it, however long it is there.
    pub name: usize,
    pub stops: Vec<Point>,
    /// The usual milliseconds from one stop to the next.
    pub pace: f64,
}
