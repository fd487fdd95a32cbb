//! The page, its style and its script.

use askama::Template;
use serde_json::json;

use super::controls::{self, COMMON, MARK_TOOLS, VIEWS};
use super::http::MOST_BYTES;
use crate::words::{EditorWords, ViewerWords};
use crate::{Error, Format, Language};

/// Each module goes by its path under `src/`, so that its imports hold as they are written.
macro_rules! modules {
    ($($folder:literal: [$($name:literal),*]),*) => {
        &[$($((concat!($folder, $name, ".js"), include_str!(concat!("../", $folder, $name, ".js")))),*),*]
    };
}

const MODULES: &[(&str, &str)] = modules! {
    "export/viewer/script/": ["cells", "data", "spans"],
    "editor/script/": [
        "editor", "exports", "fields", "figure-list", "main", "mark-list", "more-options", "notices",
        "options", "pasting", "pointer", "popover", "saving", "server", "stage", "surface", "tools"
    ]
};

#[derive(Template)]
#[template(path = "editor/page.html")]
struct EditorPage {
    tag: &'static str,
    words: &'static EditorWords,
    viewer: &'static ViewerWords,
    /// The other languages, each with its short name and its own name for itself.
    others: Vec<(&'static str, &'static str)>,
    formats: Vec<&'static str>,
    /// What the script is told once. Its `types.js` describes the fields.
    setup: String,
}

pub(super) fn html(language: Language) -> Result<String, Error> {
    let words = EditorWords::of(language);
    let viewer = language.words().viewer();
    let languages = Language::NAMES.map(|(name, one)| (name, EditorWords::of(one).own_language));
    let setup = json!({
        "words": words,
        "cellWords": viewer,
        "languages": languages,
        "flags": controls::flags(),
        "common": COMMON,
        "views": VIEWS,
        "markTools": MARK_TOOLS.map(|(tool, _)| tool),
        "mostBytes": MOST_BYTES,
    });
    let page = EditorPage {
        tag: language.words().tag(),
        words,
        viewer,
        others: languages.into_iter().filter(|(_, own)| *own != words.own_language).collect(),
        formats: Format::all().map(Format::extension).collect(),
        setup: setup.to_string(),
    };
    page.render().map_err(|cause| Error::new(format!("cannot lay out the page: {cause}")))
}

/// A file that the page loads, with its media type.
pub(super) fn file(path: &str) -> Option<(&'static str, &'static str)> {
    if path == "style.css" {
        return Some(("text/css; charset=utf-8", include_str!("style.css")));
    }
    let (_, text) = MODULES.iter().find(|(known, _)| *known == path)?;
    Some(("text/javascript; charset=utf-8", text))
}
