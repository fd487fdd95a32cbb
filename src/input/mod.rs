//! Bytes to located tokens.

mod decode;
mod json;
mod number;
mod origin;
mod source;
mod space;
mod tokens;
pub(crate) mod toml_file;
mod widths;
mod wording;

pub(crate) use json::{is_json_records, json_records};
pub(crate) use number::{DecimalMark, NumberError, is_missing_value, parse_integer, parse_number};
pub use origin::Origin;
pub(crate) use source::MAX_CASES;
pub use source::Source;
pub(crate) use space::is_space;
pub(crate) use tokens::{Token, Tokens};
pub(crate) use widths::usual_width;
pub(crate) use wording::{counted, listed, shortened};
