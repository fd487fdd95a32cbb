//! From panels and a style to a page: its size, its scenes, its description and its warnings.

mod as_text;
mod blocks;
mod close_ups;
mod columns;
mod constraints;
mod content;
mod description;
mod extent;
mod fit;
mod page;
mod rows;
mod rules;
mod sidebar;
mod suggested_size;

pub(crate) use as_text::write_text;
pub(crate) use close_ups::CloseUps;
pub(crate) use content::{LetteredPanel, PageContent};
pub(crate) use description::describe;
pub(crate) use page::Page;
pub(crate) use rows::BoardPlace;
pub(crate) use rules::Arrangement;
