//! One display list for every format. All decisions are made before a scene exists.

mod color;
mod cue;
mod film;
mod geometry;
mod item;
pub(crate) mod layer;
mod paint;
pub(crate) mod path;
mod picture;
mod stacking;
mod symbol;
mod text;
mod walk;

pub(crate) use color::Color;
pub(crate) use cue::{Cue, Route, Stand};
pub(crate) use film::{Film, Motion, Track, length_of};
pub(crate) use geometry::{Path, PathEl, Point, Rect, Transform, Vec2};
pub(crate) use item::{Cued, Item, Mosaic, Tiles};
pub(crate) use layer::Layer;
pub(crate) use paint::{Paint, Stroke};
pub(crate) use picture::{Frames, Progress, Scene, ink_bounds};
pub(crate) use stacking::Stacking;
pub(crate) use symbol::{Placed, Symbol};
pub(crate) use text::{
    Align, EM, FaceData, FontBytes, Glyph, GlyphRun, ShapedLine, SourcePart, Text,
};
pub(crate) use walk::{View, walk};
