//! Strings to glyphs: fonts, shaping and line breaks.

mod accents;
mod catalogue;
mod characters;
mod face;
mod font;
mod font_file;
#[cfg(test)]
#[path = "../../../tests/suite/support/font_files.rs"]
mod font_files;
mod font_stack;
mod formula;
#[cfg(test)]
mod tests;
mod text_style;
mod typesetter;
mod wrap;

pub use face::PACKED_TYPEFACE;
pub use font::Font;
#[cfg(feature = "cli")]
pub(crate) use font_file::allow_mapped_fonts;
pub(crate) use text_style::TextStyle;
pub(crate) use typesetter::{Typesetter, USUAL_BOLD_DIGIT};
