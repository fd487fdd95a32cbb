//! Vector PDF, with real text in embedded subsets of its fonts.

mod document;
mod fonts;
mod painter;
mod text;

pub(crate) use document::write_pages;
