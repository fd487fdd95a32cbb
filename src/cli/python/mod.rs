//! The process that the Python module keeps running, and sends its requests to.
//!
//! Both come in one wheel, so this is no public command. With it, the module knows no flag.

mod data;
mod keywords;
mod server;
#[cfg(test)]
mod stub_tests;

pub(super) use server::{COMMAND, serve};
