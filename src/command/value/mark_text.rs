//! A mark's value in its pieces, each as it was typed: `[PANEL/]PLACES[@ACCENT][=TEXT]`.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub(crate) struct MarkText {
    pub panel: String,
    pub place: String,
    pub accent: String,
    pub text: String,
}

impl MarkText {
    pub fn of(value: &str) -> Self {
        let (target, text) = value.split_once('=').unwrap_or((value, ""));
        let (panel, target) = target.split_once('/').unwrap_or(("", target));
        let (place, accent) = target.rsplit_once('@').unwrap_or((target, ""));
        Self { panel: panel.into(), place: place.into(), accent: accent.into(), text: text.into() }
    }
}

impl fmt::Display for MarkText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { panel, place, accent, text } = self;
        let sign = |piece: &str, sign| if piece.is_empty() { "" } else { sign };
        write!(f, "{panel}{}{place}", sign(panel, "/"))?;
        write!(f, "{}{accent}{}{text}", sign(accent, "@"), sign(text, "="))
    }
}
