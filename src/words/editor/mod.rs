//! The words of the editor's page, with a file for each language.

mod en;
mod list;
mod zh;

pub(crate) use list::EditorWords;

use super::choice::Language;

impl EditorWords {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &en::WORDS,
            Language::Chinese => &zh::WORDS,
        }
    }
}
