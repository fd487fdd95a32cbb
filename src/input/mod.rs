//! Bytes to located tokens, and diagnostics as data.

mod error;

pub use error::Error;
pub(crate) use error::{Place, printable};
