//! How a figure looks: its theme, type, parts and size.

mod parts;
mod resolved;
mod theme;
mod theme_file;
mod type_scale;

pub(crate) use parts::Parts;
pub use parts::{Part, Preset};
pub(crate) use resolved::{Sizing, Style, Texts};
pub(crate) use theme::ACCENTS;
pub use theme::Theme;
pub(crate) use type_scale::{
    SMALLEST_SCRIPT, SMALLEST_TEXT, THINNEST_LINE, TypeScale, leading, space,
};
