//! Figures of two contest puzzles: construct or solve one, check an answer, and draw the result.
//!
//! - [`carpet`]: Snake Carpet (HihoCoder 1257).
//! - [`queens`]: The Sultan's Successors (UVa 167).
//! - [`Figure`] is a picture of either, which [`save`] and [`write()`] turn into any [`Format`].
//! - [`CarpetFigure`] and [`QueensFigure`] build every other view, and [`Mark`] points at things.
//! - [`Export`] tells a picture's size, description and warnings, and gives its pixels.
//!
//! ```
//! use kilim::queens::{Board, Solver};
//! use kilim::{Figure, Theme};
//!
//! let board = Board::random(8, 7)?;
//! let best = Solver::new().solve(&board);
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("queens.png");
//! kilim::save(&Figure::queens(board, best).theme(Theme::dark()), &path)?;
//! # assert!(path.exists());
//! # Ok::<(), kilim::Error>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "the library keeps a few helpers for the program alone"
    )
)]

pub mod carpet;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "commands")]
mod command;
#[cfg(feature = "cli")]
mod console;
#[cfg(feature = "cli")]
mod editor;
mod error;
mod export;
mod figure;
#[cfg(feature = "cli")]
mod gallery;
mod input;
mod memo;
pub mod queens;
mod random;
mod render;
mod scene;
#[cfg(feature = "cli")]
mod stress;
#[cfg(feature = "cli")]
mod system;
mod words;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub use command::plugin as __plugin;
pub use error::{Error, ErrorKind, Limit};
pub use export::{Export, Format, Pixels, StillCommand, save, write};
pub use figure::{
    CarpetFigure, CarpetStyle, Detail, Figure, Font, Highlight, Length, Mark, MarkKind, Part,
    Place, Preset, QueensFigure, QueensView, Search, Side, SnakeLabels, SquareLabels, SquareValues,
    Steps, Theme, Warning,
};
pub use input::{Origin, Reading, ReadingNote, Source};
pub use words::{Coords, Language};
