//! Points, paths and the one kind of transform.

pub(crate) use kurbo::{BezPath as Path, PathEl, Point, Rect, Vec2};

/// A scaling about the origin, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

impl Transform {
    pub const IDENTITY: Transform = Transform::shift(0.0, 0.0);

    pub const fn shift(x: f64, y: f64) -> Self {
        Self { x, y, scale: 1.0 }
    }

    /// Applies `inner` first.
    pub fn around(self, inner: Transform) -> Self {
        let x = self.x + inner.x * self.scale;
        let y = self.y + inner.y * self.scale;
        Self { x, y, scale: self.scale * inner.scale }
    }

    pub fn apply(self, rect: Rect) -> Rect {
        rect.scale_from_origin(self.scale) + kurbo::Vec2::new(self.x, self.y)
    }

    /// The rectangle that `apply` takes to this one.
    pub fn undo(self, rect: Rect) -> Rect {
        (rect - kurbo::Vec2::new(self.x, self.y)).scale_from_origin(1.0 / self.scale)
    }

    pub fn affine(self) -> kurbo::Affine {
        kurbo::Affine::new([self.scale, 0.0, 0.0, self.scale, self.x, self.y])
    }
}
