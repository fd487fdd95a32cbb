//! Figures of snake carpets and queens boards.

pub mod carpet;
mod input;
pub mod queens;

pub use input::{Error, Source};
