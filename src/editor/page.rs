//! The page, its style and its script.

use askama::Template;
use serde::Serialize;

use super::controls::{self, BoardView, COMMON, Common, FIRST_FIGURES, VIEWS};
use super::grammar::{self, Grammar};
use super::http::MOST_BYTES;
use super::workspace::Listing;
use crate::export::{SHARED_MODULES, bundled};
use crate::words::{EditorWords, ViewerWords};
use crate::{Error, Format, Language};

pub(super) const STYLE: &str = include_str!("style.css");

/// The script's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("script/shell.js"),
    include_str!("script/line.js"),
    include_str!("script/server.js"),
    include_str!("script/figures.js"),
    include_str!("script/surface.js"),
    include_str!("script/editor.js"),
    include_str!("script/marks.js"),
    include_str!("script/board.js"),
    include_str!("script/easel.js"),
    include_str!("script/pointer.js"),
    include_str!("script/popover.js"),
    include_str!("script/tools.js"),
    include_str!("script/fields.js"),
    include_str!("script/options.js"),
    include_str!("script/more-options.js"),
    include_str!("script/mark-list.js"),
    include_str!("script/shelf.js"),
    include_str!("script/notices.js"),
    include_str!("script/taking.js"),
    include_str!("script/pasting.js"),
    include_str!("script/saving.js"),
    include_str!("script/main.js"),
];

#[derive(Template)]
#[template(path = "editor/page.html")]
struct EditorPage {
    tag: &'static str,
    words: &'static EditorWords,
    viewer: &'static ViewerWords,
    /// The other languages, each with its short name and its own name for itself.
    others: Vec<(&'static str, &'static str)>,
    formats: Vec<&'static str>,
    setup: String,
}

/// What the script is told once. Its `types.js` describes the fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Setup {
    words: &'static EditorWords,
    cell_words: &'static ViewerWords,
    languages: Vec<(&'static str, &'static str)>,
    grammars: Vec<Grammar>,
    common: &'static [Common],
    views: &'static [BoardView],
    need_weights: &'static [&'static str],
    need_queens: &'static [&'static str],
    mark_tools: [(&'static str, String); 5],
    first_figures: [&'static str; 2],
    most_bytes: usize,
    listing: Listing,
}

pub(super) fn html(language: Language, listing: Listing) -> Result<String, Error> {
    let words = EditorWords::of(language);
    let viewer = language.words().viewer();
    let languages = Language::NAMES.map(|(name, one)| (name, EditorWords::of(one).own_language));
    let setup = Setup {
        words,
        cell_words: viewer,
        languages: languages.into(),
        grammars: grammar::all(),
        common: &COMMON,
        views: &VIEWS,
        need_weights: &controls::NEED_WEIGHTS,
        need_queens: &controls::NEED_QUEENS,
        mark_tools: controls::mark_tools(),
        first_figures: FIRST_FIGURES,
        most_bytes: MOST_BYTES,
        listing,
    };
    let failure =
        |cause: &dyn std::fmt::Display| Error::new(format!("cannot lay out the page: {cause}"));
    let page = EditorPage {
        tag: language.words().tag(),
        words,
        viewer,
        others: languages.into_iter().filter(|(_, own)| *own != words.own_language).collect(),
        formats: Format::all().map(Format::extension).collect(),
        setup: serde_json::to_string(&setup).map_err(|cause| failure(&cause))?,
    };
    page.render().map_err(|cause| failure(&cause))
}

pub(super) fn script() -> String {
    bundled(&[SHARED_MODULES, MODULES].concat())
}
