//! Scenes to bytes, one file a format. Nothing here knows a puzzle.

mod animation;
pub(crate) mod apng;
mod batches;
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
pub(crate) mod webp;

pub(crate) use display_list::{DisplayList, Table, packed};
pub(crate) use raster::Raster;
