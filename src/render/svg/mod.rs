//! SVG in a subset that survives pasting: paths, groups, `use` and presentation attributes.
//!
//! It has no `clipPath`, which Qt ignores and ImageMagick blanks. One that moves or follows
//! dark mode adds one `style` element, and without it is the finished figure in its first theme.

mod dark_colors;
mod keyframes;
mod numbers;
mod styled;
mod templates;
mod writer;

pub(crate) use numbers::path_data;
pub(crate) use styled::write_styled;
pub(crate) use writer::write;
