//! Figures of snake carpets and queens boards.

pub mod carpet;
mod input;
pub mod queens;
mod render;
mod scene;

pub use input::{Error, Source};
