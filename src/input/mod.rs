//! Bytes to located tokens for the judges, and to located tables for all other readers.

mod json;
mod lines;
mod number;
mod reading;
mod source;
mod states;
pub(crate) mod table;
mod tokens;
pub(crate) mod toml_file;
mod wording;

pub(crate) use json::{is_json_records, json_records};
pub(crate) use lines::{is_line_break, line_breaks, lines, take_line};
pub use number::Origin;
pub(crate) use number::{
    DecimalMark, NumberError, is_missing_value, is_space, parse_integer, parse_number, to_ascii,
};
pub use reading::{Reading, ReadingNote};
pub(crate) use source::MAX_CASES;
pub use source::Source;
pub(crate) use states::{StateField, StateLine, checked_caption, state_lines};
pub(crate) use tokens::{Token, Tokens};
pub(crate) use wording::{counted, listed, shortened};
