//! From a command to the library's calls. It touches the outside only through a [`world::World`].

pub(crate) mod advice;
pub(crate) mod args;
mod carpet;
pub(crate) mod check;
pub(crate) mod construction;
mod delivery;
mod inputs;
pub(crate) mod job;
pub mod plugin;
mod queens;
mod remark;
mod request;
pub(crate) mod rules;
mod shared_flags;
mod square_numbers;
pub(crate) mod still;
mod style;
pub(crate) mod target;
pub(crate) mod value;
pub(crate) mod values;
pub(crate) mod verdicts;
pub(crate) mod wire;
pub(crate) mod world;

pub(crate) use delivery::{MemoryFile, Reply};
pub(crate) use inputs::Inputs;
pub(crate) use queens::USUAL_SIZE;
pub(crate) use remark::Remark;
pub(crate) use request::{Request, Wanted};
pub(crate) use shared_flags::{Merged, SharedFlags};
pub(crate) use value::{Argument, Command, CommandLine, Drawing, NamedInputs};
