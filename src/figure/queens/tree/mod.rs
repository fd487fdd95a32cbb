//! A whole search as a tree.

mod nodes;
mod painter;
mod panel;
mod plan;

pub(crate) use nodes::{SearchTree, backtracking_steps};
pub(crate) use panel::TreePanel;
