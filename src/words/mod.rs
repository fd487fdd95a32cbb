//! Every sentence that a reader sees, whole, with a file for each language.

mod choice;
#[cfg(feature = "cli")]
mod editor;
mod en;
mod interface;
mod judgement;
mod language;
mod names;
mod notation;
mod phrase;
#[cfg(feature = "cli")]
pub(crate) mod stress;
mod verdicts;
mod zh;

pub use choice::Language;
#[cfg(feature = "cli")]
pub(crate) use editor::EditorWords;
#[cfg(feature = "cli")]
pub(crate) use interface::PageWord;
pub(crate) use interface::ViewerWords;
pub(crate) use judgement::{Judgement, WordedFault};
pub(crate) use language::{Words, plain, signed};
pub(crate) use names::CellNames;
pub use names::Coords;
pub(crate) use notation::{TextPart, formula_ranges, has_formula, notation, spoken, text_parts};
pub use phrase::MarkKind;
pub(crate) use phrase::{
    Alarm, BoardPoint, CarpetPoint, Diagonal, Found, Gap, Label, Line, Method, Phrase, PlaceName,
    SnakeChange, Standing, Topic, ValueKind,
};
