//! The manifest as its author wrote it, and the page's edits to it.

mod history;
mod merge;
mod table;
mod text;

pub(super) use history::{Conflict, History, Run};
pub(super) use table::Table;
pub(super) use text::{FigureId, Listed, ManifestText};
