//! Strings to glyphs: fonts, shaping and line breaks.

mod catalogue;
mod characters;
mod face;
mod font;
#[cfg(test)]
#[path = "../../../tests/suite/font_files.rs"]
mod font_files;
mod font_stack;
mod formula;
#[cfg(test)]
mod tests;
mod text_style;
mod typesetter;
mod wrap;

pub use font::Font;
pub(crate) use text_style::TextStyle;
pub(crate) use typesetter::{Typesetter, USUAL_BOLD_DIGIT};
