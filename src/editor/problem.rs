//! An error in the terms of the page, which has boxes where a terminal has streams and TOML.

use serde::Serialize;

use crate::Error;

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Problem {
    message: String,
    hint: Option<String>,
}

/// A text with the page's names for the figure's inputs.
pub(super) fn with_box_names(text: &str) -> String {
    let mut text = text.replace("`<stdin>`", "<stdin>").replace("<stdin>", "the Input box");
    for descriptor in (3..=9).filter(|_| text.contains("/dev/fd/")).collect::<Vec<_>>() {
        let name = format!("/dev/fd/{descriptor}");
        let own = format!("the Input {} box", descriptor - 1);
        text = text.replace(&format!("`{name}`"), &name).replace(&name, &own);
    }
    text
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        // A draft has no name, and its lines are not those of any file.
        let place = error.place().filter(|place| !place.file.is_empty());
        let place = place.map(|place| match with_box_names(&place.file) {
            name if name == place.file => format!("{name}:{}:{}: ", place.line, place.column),
            name => format!("in {name}, line {}: ", place.line),
        });
        let hint = error.hint().map(|hint| {
            if hint.starts_with("--force") {
                "give the figure another Name, or move those files away".into()
            } else if hint.ends_with(" --help`") {
                "see More options".into()
            } else {
                with_box_names(hint)
            }
        });
        Self { message: place.unwrap_or_default() + &with_box_names(error.message()), hint }
    }
}
