//! Scenes to bytes, one file a format. Nothing here knows a puzzle.

mod animation;
pub(crate) mod apng;
mod batches;
pub(crate) mod bitmap;
mod clip;
mod display_list;
pub(crate) mod gif;
mod gif_palette;
pub(crate) mod jpeg;
mod lzw;
mod palette;
pub(crate) mod pdf;
pub(crate) mod png;
mod raster;
pub(crate) mod svg;
mod tags;
#[cfg(test)]
mod tests;
pub(crate) mod tiff;
pub(crate) mod tikz;

pub(crate) use bitmap::pixels;
pub(crate) use display_list::{DisplayList, Table, packed};
#[cfg(test)]
pub(crate) use raster::Raster;

pub(crate) use crate::scene::Progress;
