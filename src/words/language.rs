//! The languages, and what each must provide.

#[cfg(feature = "cli")]
use super::interface::PageWord;
use super::interface::ViewerWords;
use super::names::CellNames;
use super::phrase::{Alarm, Label, Phrase};
#[cfg(feature = "cli")]
use super::stress::StressLine;
use crate::{carpet, queens};

/// One language's whole vocabulary.
pub(crate) trait Words: Sync {
    /// The BCP 47 tag, which also picks a font's regional forms.
    fn tag(&self) -> &'static str;
    /// A few of its characters and a font that has them, unless the embedded font does.
    fn needs_font(&self) -> Option<(&'static str, &'static str)>;
    fn label(&self, label: Label) -> &'static str;
    fn say(&self, phrase: Phrase<'_>) -> String;
    /// The start of the title, which is in the fault colour, and its rest.
    fn alarm(&self, alarm: Alarm) -> [String; 2];
    /// A board's square, as it reads in a sentence.
    fn square(&self, square: queens::Square, names: CellNames) -> String;
    fn carpet_fault(&self, cause: &carpet::Cause, names: CellNames) -> String;
    fn carpet_hint(&self, hint: carpet::Hint) -> String;
    fn score_fault(&self, cause: &queens::Cause) -> String;
    fn score_hint(&self, hint: queens::Hint, names: CellNames) -> String;
    fn viewer(&self) -> &'static ViewerWords;
    #[cfg(feature = "cli")]
    fn page(&self, word: PageWord<'_>) -> String;
    #[cfg(feature = "cli")]
    fn stress(&self, line: StressLine<'_>) -> String;
    /// What ends a sentence, and what stands before the next.
    fn stops(&self) -> (&'static str, &'static str);
}

impl dyn Words + '_ {
    /// A label as a sentence among others, or nothing if it does not hold.
    pub fn label_if(&self, holds: bool, label: Label) -> String {
        if holds { self.label(label).into() } else { String::new() }
    }

    /// Joins the parts that are not empty, ending each with a full stop.
    pub fn sentences(&self, parts: impl IntoIterator<Item = String>) -> String {
        let (stop, space) = self.stops();
        let is_ended = |part: &str| part.ends_with(['.', '?', '!', '。', '？', '！']);
        let ended = |part: String| if is_ended(&part) { part } else { part + stop };
        parts.into_iter().filter(|part| !part.is_empty()).map(ended).collect::<Vec<_>>().join(space)
    }
}

/// A number with a true minus sign. Digits are never grouped, since a board has no room for it.
pub(crate) fn signed(value: i64) -> String {
    value.to_string().replace('-', "−")
}

/// " + 7" or " − 1", to end a sum; nothing for 0.
pub(super) fn last_term(constant: i64) -> String {
    match constant {
        0 => String::new(),
        1.. => format!(" + {constant}"),
        _ => format!(" − {}", constant.unsigned_abs()),
    }
}

/// "45 = 1 + 2 + … + 9" without its start; nothing for one snake.
pub(super) fn series_to(n: usize) -> String {
    match n {
        0 | 1 => String::new(),
        2..=4 => format!(" = {}", Vec::from_iter((1..=n).map(|k| k.to_string())).join(" + ")),
        _ => format!(" = 1 + 2 + … + {n}"),
    }
}

pub(super) fn numerals(numbers: &[usize]) -> Vec<String> {
    numbers.iter().map(usize::to_string).collect()
}

/// A user's text without what XML forbids or a terminal would obey. Line breaks stay.
pub(crate) fn plain(text: &str) -> String {
    let hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let spaced =
        text.chars().map(|c| if matches!(c, '\t' | '\u{2028}' | '\u{2029}') { ' ' } else { c });
    spaced.filter(|&c| c == '\n' || !hidden(c)).collect()
}
