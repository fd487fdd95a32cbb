//! Where the text of a call-out or a brace breaks: never inside a formula, nor before its last word.

use std::iter::successors;

use crate::figure::cache::locked;
use crate::figure::panel::{DrawContext, GLUE, glued};
use crate::figure::typeset::TextStyle;

/// Words that tie their neighbours into a formula.
const SIGNS: [&str; 12] = ["=", "≠", "<", ">", "≤", "≥", "+", "-", "−", "×", "·", "/"];
/// Lines grow by this factor at a time to keep a phrase whole, up to this width in page units.
const WIDENING: f64 = 1.15;
const WIDEST_PHRASE: f64 = 190.0;
/// Rooms are rounded down to a multiple of this, so that few are ever tried.
const ROOM_STEP: f64 = 4.0;
/// The shares of their width in which lines are tried, to even them out.
const NARROWINGS: [f64; 3] = [0.6, 0.72, 0.85];

/// Lines of about one length that keep within `width`, unless a phrase needs more.
pub(crate) fn label_lines(
    text: &str,
    look: TextStyle,
    width: f64,
    context: &DrawContext<'_>,
) -> Vec<String> {
    let look = context.with_legible_scripts(look);
    let whole = context.text.width(&text.replace('\n', " "), look);
    if !text.contains('\n') && whole <= width {
        return Vec::from_iter((!text.is_empty()).then(|| text.to_owned()));
    }
    let room = (width / ROOM_STEP).floor().max(0.0) * ROOM_STEP;
    let key = (text.to_owned(), [whole, room].map(f64::to_bits));
    locked(context.labels).entry(key).or_insert_with(|| broken(text, look, room, context)).clone()
}

fn broken(text: &str, look: TextStyle, width: f64, context: &DrawContext<'_>) -> Vec<String> {
    let glued = Vec::from_iter(text.lines().map(|line| glued(line.trim_end(), binds))).join("\n");
    let unbroken = |width: f64| {
        let lines = context.text.wrap(&glued, look, width);
        keeps_phrases(&glued, &lines).then_some((width, lines))
    };
    let wider = |width: &f64| (*width < WIDEST_PHRASE).then_some(width * WIDENING);
    let Some((width, lines)) = successors(Some(width.max(look.size)), wider).find_map(unbroken)
    else {
        return context.wrap(text, look, width.max(WIDEST_PHRASE / 2.0));
    };
    let mut narrower = NARROWINGS.into_iter().filter_map(|share| unbroken(share * width));
    let even = narrower.find(|(_, even)| even.len() == lines.len()).map(|(_, even)| even);
    even.unwrap_or(lines).iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// A line does not break around a sign, inside a cell's name, after a tiny first word or before the
/// last word.
fn binds(before: &[&str], after: &[&str]) -> bool {
    let word = before[before.len() - 1];
    let is_in_formula = SIGNS.contains(&word) || SIGNS.contains(&after[0]);
    let is_in_name = word.starts_with('(') && word.ends_with(',');
    let is_at_an_end = after.len() == 1 || (before.len() == 1 && word.len() <= 2);
    is_in_formula || is_in_name || is_at_an_end
}

/// Whether no line ends at glue, in the middle of a word or after a formula's slash.
fn keeps_phrases(mut text: &str, lines: &[String]) -> bool {
    lines.iter().all(|line| {
        let rest = text.trim_start().strip_prefix(line.trim_start()).unwrap_or_default();
        text = rest;
        let is_letter = |c: char| c.is_alphanumeric() && c < '\u{2e80}';
        let ends_inside = line.ends_with(is_letter) || line.ends_with('/');
        !(rest.starts_with(GLUE) || ends_inside && rest.starts_with(is_letter))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_names_and_the_last_two_words_are_glued() {
        let shown = |text| glued(text, binds).replace(GLUE, "~");
        assert_eq!(shown("W − H columns of the track"), "W~−~H columns of the~track");
        assert_eq!(shown("from (3, 4) to the end"), "from (3,~4) to the~end");
        assert_eq!(shown(""), "");
    }
}
