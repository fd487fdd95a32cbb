//! A picture in memory.

use std::fmt;

use super::format::Format;
use super::limits::check_bitmap;
use crate::error::Error;
use crate::render;
use crate::scene::Scene;

/// A picture's pixels, row by row from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Pixels {
    pub(super) fn of(scene: &Scene, cell: f64) -> Result<Self, Error> {
        // It is held whole, and a JPEG's limit keeps that to 256 MB.
        check_bitmap(Format::Jpeg, (scene.width, scene.height), cell)?;
        let image = render::pixels(scene);
        Ok(Self { width: image.width(), height: image.height(), rgba: image.into_raw() })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes a pixel: red, green, blue and alpha, not premultiplied.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The same bytes, without a copy.
    pub fn into_rgba(self) -> Vec<u8> {
        self.rgba
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pixels")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
