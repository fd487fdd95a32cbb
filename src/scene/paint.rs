//! Fills and strokes.

use kurbo::{Cap, Join};

use super::color::Color;

/// A non-zero fill, then a stroke over it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Paint {
    pub fill: Option<Color>,
    pub stroke: Option<Stroke>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: f64,
    /// Round ends and joins; otherwise square ends and mitres.
    pub round: bool,
}

impl Paint {
    pub fn fill(color: Color) -> Self {
        Self { fill: Some(color), stroke: None }
    }

    pub fn stroke(color: Color, width: f64) -> Self {
        Self { fill: None, stroke: Some(Stroke { color, width, round: true }) }
    }

    pub fn sharp_stroke(color: Color, width: f64) -> Self {
        Self { fill: None, stroke: Some(Stroke { color, width, round: false }) }
    }

    pub fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    /// How far the paint can reach past its path. A mitre reaches at most twice the width.
    pub fn reach(self) -> f64 {
        self.stroke.map_or(0.0, |pen| pen.width * if pen.round { 0.5 } else { 2.0 })
    }
}

impl Stroke {
    pub fn style(self) -> kurbo::Stroke {
        let (cap, join) =
            if self.round { (Cap::Round, Join::Round) } else { (Cap::Square, Join::Miter) };
        kurbo::Stroke::new(self.width).with_caps(cap).with_join(join)
    }
}
