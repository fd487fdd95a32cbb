//! A picture in memory.

use std::fmt;

use image::RgbaImage;

use super::format::Format;
use super::limits::check_bitmap;
use crate::error::Error;
use crate::render::Raster;
use crate::scene::Scene;

/// A picture's pixels, row by row from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels(RgbaImage);

impl Pixels {
    pub(super) fn of(scene: &Scene, cell: f64) -> Result<Self, Error> {
        // It is held whole, and a JPEG's limit keeps that to 256 MB.
        check_bitmap(Format::Jpeg, (scene.width, scene.height), cell)?;
        Ok(Self(Raster::new(scene).image()))
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Four bytes a pixel: red, green, blue and alpha, not premultiplied.
    pub fn rgba(&self) -> &[u8] {
        &self.0
    }

    /// The same bytes, without a copy.
    pub fn into_rgba(self) -> Vec<u8> {
        self.0.into_raw()
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pixels")
            .field("width", &self.0.width())
            .field("height", &self.0.height())
            .finish_non_exhaustive()
    }
}
