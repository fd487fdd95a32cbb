//! What drawing needs: colours, fonts, words and the size that things will have.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::block::Block;
use crate::figure::cache::{locked, remembered};
use crate::figure::geometry::{CELL, FinishedPx, Scale};
use crate::figure::style::{
    Part, Parts, SMALLEST_SCRIPT, SMALLEST_TEXT, THINNEST_LINE, Theme, TypeScale, leading,
};
use crate::figure::typeset::{TextStyle, Typesetter};
use crate::figure::warning::Detail;
use crate::scene::{Align, Item};
use crate::words::{Words, formula_ranges, has_formula};

/// No line breaks at the spaces of these: signs, and the Chinese words that a number belongs to.
const GLUED: [&str; 10] = ["N = ", " × ", " − ", "第 ", " 至 ", " 行", " 列", " 条", " 个", " 种"];
pub(crate) const GLUE: char = '\u{a0}';
const WORD_JOINER: char = '\u{2060}';

/// What drawing had to give up.
#[derive(Default)]
pub(crate) struct DrawLog {
    /// Each detail with the finished cell size that it needs.
    pub dropped: Mutex<BTreeMap<Detail, f64>>,
    /// The finished cell size at which numbers that come back leave the crowns their room.
    pub crowned_cell: Mutex<f64>,
    /// The finished size of the smallest text, once a scene was drawn.
    pub smallest_text: Mutex<Option<f64>>,
}

/// The lines of marks' texts, by the text and the bits of its width and of its room. A search for
/// a page's size asks for the same ones thousands of times.
pub(crate) type LabelCache = Mutex<FxHashMap<(String, [u64; 2]), Vec<String>>>;

/// What the steps of one board have drawn so far, so that a step costs only what is new in it.
#[derive(Default)]
pub(crate) struct CuedItems(Mutex<FxHashMap<u64, Arc<[Item]>>>);

impl CuedItems {
    /// The items under a key, which holds all that they depend on and that a step can change.
    pub fn drawn(&self, key: impl Hash, draw: impl FnOnce() -> Vec<Item>) -> Vec<Item> {
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(key);
        remembered(&self.0, key, |_| draw().into()).to_vec()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct DrawContext<'a> {
    pub theme: &'a Theme,
    pub text: &'a Typesetter,
    pub labels: &'a LabelCache,
    pub words: &'static dyn Words,
    pub scale: Scale,
    pub sizes: TypeScale,
    pub parts: Parts,
    pub bare: bool,
    /// The page has room for things to stand a little past a board.
    pub has_margin: bool,
    /// Boards have their tables and written sums.
    pub has_footers: bool,
    /// Keys that the picture cannot be read without are shown, even where its legend is not.
    pub explains: bool,
    /// The author's note replaces the figure's own.
    pub own_note: bool,
    /// Where to note the detail that is left out. Trials and legends note nothing.
    pub log: Option<&'a DrawLog>,
    /// In an animation, where a board cues what moves on it.
    pub motion: Option<&'a CuedItems>,
    /// In a viewer, where the steps of a tree keep the nodes that they have drawn.
    pub kept: Option<&'a CuedItems>,
}

impl DrawContext<'_> {
    pub fn has(&self, part: Part) -> bool {
        self.parts.has(part)
    }

    /// A cell's side as the reader sees it, which decides how much detail is drawn.
    pub fn finished_cell(&self) -> f64 {
        self.scale.finished(self.scale.cell)
    }

    /// Whether cells are large enough for a detail; if not, the author will hear of it.
    pub fn shows(&self, detail: Detail, smallest_cell: FinishedPx) -> bool {
        let fits = self.finished_cell() >= smallest_cell.0;
        if !fits && let Some(log) = self.log {
            let mut dropped = locked(&log.dropped);
            let known = dropped.entry(detail).or_default();
            *known = smallest_cell.0.max(*known);
        }
        fits
    }

    /// Whether text of this size on the board is legible; if not, the author will hear of it.
    pub fn shows_text(&self, detail: Detail, size: f64) -> bool {
        self.shows(detail, FinishedPx(SMALLEST_TEXT.0 * CELL / size))
    }

    /// Notes that crowns, once the numbers are back, need text of this size on the board legible.
    pub fn foresee_crowns(&self, size: f64) {
        if let Some(log) = self.log {
            *locked(&log.crowned_cell) = SMALLEST_TEXT.0 * CELL / size;
        }
    }

    /// The smallest legible text, in board units.
    pub fn smallest_text(&self) -> f64 {
        self.scale.on_board(SMALLEST_TEXT)
    }

    /// A line's width in board units, widened until it prints.
    pub fn line(&self, width: f64) -> f64 {
        width.max(self.scale.on_board(THINNEST_LINE))
    }

    /// A number of finished pixels in board units.
    pub fn pixels(&self, count: f64) -> f64 {
        self.scale.on_board(FinishedPx(count))
    }

    /// The width of a digit in ems.
    pub fn digit(&self, bold: bool) -> f64 {
        let weight = if bold { TextStyle::bold } else { TextStyle::regular };
        self.text.digit_width(weight(1.0, self.theme.ink))
    }

    pub fn small_print(&self) -> TextStyle {
        TextStyle::regular(self.sizes.small, self.theme.muted_ink)
    }

    /// A style in page units, whose formulas keep their scripts legible.
    pub fn with_legible_scripts(&self, look: TextStyle) -> TextStyle {
        look.with_smallest_script(self.scale.on_page(SMALLEST_SCRIPT))
    }

    /// The same, made smaller where a formula is wider than `width`, since none is ever broken.
    pub fn holding_formulas(&self, text: &str, look: TextStyle, width: f64) -> TextStyle {
        let look = self.with_legible_scripts(look);
        if !has_formula(text) {
            return look;
        }
        let lines = self.text.wrap(text, look, width);
        let widest = lines.iter().map(|line| self.text.width(line, look)).fold(0.0, f64::max);
        if widest > width && width > 0.0 { look.scaled(0.999 * width / widest) } else { look }
    }

    /// Lines no wider than `width`, with no break beside a formula's signs or before a last number.
    pub fn wrap(&self, text: &str, look: TextStyle, width: f64) -> Vec<String> {
        let look = self.with_legible_scripts(look);
        if !text.contains('\n') && self.text.width(text, look) <= width {
            return Vec::from_iter((!text.is_empty()).then(|| text.to_owned()));
        }
        let glue = |text: String, sign: &str| text.replace(sign, &sign.replace(' ', "\u{a0}"));
        let text = glued(&GLUED.into_iter().fold(text.to_owned(), glue), is_in_a_phrase);
        // An en dash makes one word of two, such as "left–right". A formula's source must not change.
        let text = if has_formula(&text) { text } else { text.replace('–', "–\u{2060}") };
        let lines = self.text.wrap(&glue_last_ideograph(text), look, width);
        lines.into_iter().map(|line| line.replace(GLUE, " ").replace(WORD_JOINER, "")).collect()
    }

    /// Lines that end with a phrase, wherever the phrases fit the width.
    pub fn wrap_at_phrases(&self, text: &str, look: TextStyle, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for phrase in phrases(text) {
            let fits =
                |line: &str| self.text.width(format!("{line}{phrase}").trim(), look) <= width;
            match lines.last_mut().filter(|line| fits(line)) {
                Some(line) => line.push_str(phrase),
                None => lines.push(phrase.into()),
            }
        }
        lines.iter().flat_map(|line| self.wrap(line.trim(), look, width)).collect()
    }

    pub fn paragraph(&self, text: &str, look: TextStyle, width: f64) -> Block {
        let look = self.holding_formulas(text, look, width);
        self.lines(&self.wrap(text, look, width), look, Align::Left)
    }

    /// Lines under each other.
    pub fn lines(&self, lines: &[String], look: TextStyle, align: Align) -> Block {
        let look = self.with_legible_scripts(look).aligned(align);
        let width = lines.iter().map(|line| self.text.width(line, look)).fold(0.0, f64::max);
        let mut block = Block { width, ..Block::default() };
        for line in lines {
            let (above, below) = self.text.overhang(line, look);
            let y = block.height + above + leading(look.size) / 2.0;
            block.items.push(self.text.set(line, (width * align.share(), y), look));
            block.height += above + leading(look.size) + below;
        }
        block
    }
}

/// The parts of a text that end with a comma, a colon or a semicolon, and the rest.
pub(super) fn phrases(text: &str) -> impl Iterator<Item = &str> {
    let ends =
        text.match_indices([',', ':', ';', '，', '：', '；']).map(|(at, sign)| at + sign.len());
    // A comma in a number, or the colon of `2:3`, ends no phrase.
    let ends = ends.filter(|&end| text[end..].starts_with(' ') || !text.is_char_boundary(end - 1));
    let ends = ends.filter(|end| {
        !formula_ranges(text).any(|formula| formula.contains(end) && formula.start < *end)
    });
    ends.chain([text.len()]).scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// A text that does not break at some spaces. `binds` is given the words before each and after it.
pub(crate) fn glued(text: &str, binds: fn(&[&str], &[&str]) -> bool) -> String {
    let words: Vec<_> = text.split(' ').collect();
    let mut glued = words[0].to_owned();
    for (before, after) in (1..words.len()).map(|gap| words.split_at(gap)) {
        glued.push(if binds(before, after) { GLUE } else { ' ' });
        glued.push_str(after[0]);
    }
    glued
}

/// Whether a space lies in a range such as "columns 3 to 8", before a number or an angle that
/// ends the text, or in a cell's name such as "(3, 4)".
fn is_in_a_phrase(before: &[&str], after: &[&str]) -> bool {
    let is_lines = |word: &str| matches!(word, "Rows" | "rows" | "Columns" | "columns");
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    match (before, after) {
        ([.., word], [_, "to", _, ..]) if is_lines(word) => true,
        ([.., word, _], ["to", _, ..]) | ([.., word, _, "to"], _) if is_lines(word) => true,
        (_, [last]) if is_number(last.trim_matches(['−', '°', '.', '。'])) => true,
        _ => {
            let opened = before.last().and_then(|word| word.strip_suffix(',')?.rsplit_once('('));
            opened.is_some_and(|(_, row)| is_number(row))
        }
    }
}

/// The last character of a Chinese sentence never stands alone on its line.
fn glue_last_ideograph(mut text: String) -> String {
    let sentence = text.strip_suffix('。').unwrap_or_default();
    let last = sentence
        .char_indices()
        .next_back()
        .filter(|&(_, last)| last.is_alphabetic() && !last.is_ascii());
    if let Some((at, _)) = last.filter(|&(at, _)| !sentence[..at].ends_with(' ')) {
        text.insert(at, WORD_JOINER);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::glue_last_ideograph;

    #[test]
    fn a_chinese_sentence_ends_in_two_characters() {
        assert_eq!(glue_last_ideograph("不是最优。".into()), "不是最\u{2060}优。");
        for text in ["", "。", "共 3。", "the best."] {
            assert_eq!(glue_last_ideograph(text.into()), text);
        }
    }
}
