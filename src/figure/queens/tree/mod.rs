//! A whole search as a tree.

mod discs;
mod nodes;
mod painter;
mod panel;
mod plan;
mod view;

pub(crate) use nodes::SearchTree;
pub(crate) use view::TreeView;
