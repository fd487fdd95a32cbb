//! Strings to measured lines of glyphs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::catalogue::CjkRegion;
use super::characters::{ScriptRun, is_cjk, is_invisible, script_runs};
use super::face::{Face, Stretch};
use super::font::Font;
use super::font_stack::FontStack;
use super::formula::Formula;
use super::text_style::{TextStyle, Weight};
use super::wrap::wrap;
use crate::figure::cache::{locked, remembered};
use crate::figure::warning::Warning;
use crate::scene::{EM, Item, Placed, Point, Rect, ShapedLine, SourcePart, Text, Transform};
use crate::words::{TextPart, formula_ranges, has_formula, spoken, text_parts};

/// A bold digit's width in ems, for choosing a page's size before its font is known.
pub(crate) const USUAL_BOLD_DIGIT: f64 = 0.696;
/// Lines of more bytes than this are forgotten each time that so many have come.
const LONGEST_KEPT: usize = 14;
const LONG_LINES: usize = 1024;
/// Half the height of a digit of the embedded font, in ems.
const HALF_DIGIT_HEIGHT: f64 = 0.365;
/// How far ink may reach above and below the baseline in a line of the usual height, in ems.
const USUAL_REACH: (f64, f64) = (0.9, 0.17);
/// Scripts stay smaller than their text, however small that is.
const LARGEST_SCRIPT_PERCENT: u8 = 84;

pub(crate) struct Typesetter {
    /// By `Weight`.
    pub(super) cases: [TypeCase; 3],
    language: &'static str,
    /// A title's own font keeps its own digits.
    title_face: Option<Arc<Face>>,
    /// In ems.
    half_digit_height: f64,
    missing: Mutex<BTreeSet<char>>,
    /// The families in use that a document may not hold.
    restricted: Mutex<BTreeSet<String>>,
    /// By their source: each formula, or why it is drawn as typed.
    formulas: Mutex<BTreeMap<String, Result<Arc<Formula>, String>>>,
}

/// The faces of one weight, and what has been set in them.
pub(super) struct TypeCase {
    pub fonts: FontStack,
    lines: Mutex<FxHashMap<Arc<str>, Arc<ShapedLine>>>,
    /// Those with a formula, by the least size of a script in per cent of the text's too.
    formula_lines: Mutex<FxHashMap<(String, u8), Arc<ShapedLine>>>,
    /// How many lines too long to keep for good were shaped.
    long_lines: AtomicUsize,
    /// In ems.
    digit_width: OnceLock<f64>,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::with_fonts(None, None, "en")
    }
}

impl Typesetter {
    /// `family` sets all text, and `title` only titles. The language is a BCP 47 tag.
    pub fn with_fonts(family: Option<Font>, title: Option<Font>, language: &'static str) -> Self {
        let region = CjkRegion::of_language(language);
        let family = family.map(|font| [false, true].map(|bold| font.face(bold, region)));
        let title_face = title.map(|font| font.title_face(region));
        let cases = [Weight::Regular, Weight::Bold, Weight::Title].map(|weight| {
            let bold = weight != Weight::Regular;
            let title = title_face.clone().filter(|_| weight == Weight::Title);
            let of_family = family.as_ref().map(|faces| faces[usize::from(bold)].clone());
            TypeCase {
                fonts: FontStack::new(title.into_iter().chain(of_family), bold, language),
                lines: Mutex::default(),
                formula_lines: Mutex::default(),
                long_lines: AtomicUsize::new(0),
                digit_width: OnceLock::new(),
            }
        });
        let mut setter = Self {
            cases,
            language,
            title_face,
            half_digit_height: HALF_DIGIT_HEIGHT,
            missing: Mutex::default(),
            restricted: Mutex::default(),
            formulas: Mutex::default(),
        };
        let has_own_digits = |face: &_| !Arc::ptr_eq(face, Face::embedded(false)) && face.has('0');
        if family.is_some_and(|[regular, _]| has_own_digits(&regular))
            && let Some(zero) = setter.shape("0", Weight::Regular).outlines.first()
        {
            // A zero overshoots as far below the baseline as above the other digits.
            setter.half_digit_height = -zero.bounds().center().y / EM;
        }
        setter
    }

    /// The characters that no font could draw.
    pub fn missing(&self) -> Vec<char> {
        locked(&self.missing).iter().copied().collect()
    }

    /// What the author should know of all that was set so far.
    pub fn warnings(&self) -> Vec<Warning> {
        let missing = self.missing();
        let mut warnings =
            Vec::from_iter((!missing.is_empty()).then_some(Warning::MissingGlyphs(missing)));
        for (source, formula) in locked(&self.formulas).iter() {
            if let Err(cause) = formula {
                warnings
                    .push(Warning::FormulaAsTyped { source: source.clone(), cause: cause.clone() });
            }
        }
        for family in locked(&self.restricted).iter().cloned() {
            warnings.push(Warning::FontOutlined { family });
        }
        warnings
    }

    /// Whether each character is in some font. Those that are not stay out of `missing`.
    pub fn can_set(&self, text: &str) -> bool {
        text.chars().all(|character| self.cases[Weight::Regular as usize].fonts.can_set(character))
    }

    pub fn width(&self, text: &str, look: TextStyle) -> f64 {
        self.line(text, look).bounds.x1 / EM * look.size
    }

    /// The room that a line's formulas need above and below a line of the usual height.
    pub fn overhang(&self, text: &str, look: TextStyle) -> (f64, f64) {
        if !has_formula(text) {
            return (0.0, 0.0);
        }
        let bounds = self.line(text, look).bounds;
        let beyond = |reach: f64, usual: f64| (reach / EM - usual).max(0.0) * look.size;
        (beyond(-bounds.y0, USUAL_REACH.0), beyond(bounds.y1, USUAL_REACH.1))
    }

    /// The width of the widest of a text's formulas that can be set.
    pub fn widest_formula(&self, text: &str, look: TextStyle) -> f64 {
        let formulas = formula_ranges(text).filter_map(|range| self.formula(&spoken(&text[range])));
        formulas.map(|formula| formula.line.bounds.x1 / EM * look.size).fold(0.0, f64::max)
    }

    /// The size of a text's smallest glyph as a share of its own, which is 1 without scripts.
    pub fn script_share(&self, text: &str) -> f64 {
        let formulas = formula_ranges(text).filter_map(|range| self.formula(&spoken(&text[range])));
        formulas.map(|formula| formula.smallest).fold(1.0, f64::min)
    }

    /// The width of the widest digit.
    pub fn digit_width(&self, look: TextStyle) -> f64 {
        let ems = |digit: u8| self.words(&digit.to_string(), look.weight).bounds.x1 / EM;
        let widest = || (0..10).map(ems).fold(0.0, f64::max);
        self.cases[look.weight as usize].digit_width.get_or_init(widest) * look.size
    }

    /// One line, with `y` through the middle of its digits and capitals.
    pub fn set(&self, text: &str, (x, y): (f64, f64), look: TextStyle) -> Item {
        let line = self.line(text, look);
        let TextStyle { size, color, align, .. } = look;
        let left = x - line.bounds.x1 / EM * size * align.share();
        let origin = Point::new(left, y + self.half_digit_height * size);
        Item::Text(Text { line, origin, size, color, align })
    }

    /// Lines no wider than `width`. A word that fits on no line is cut, but never a formula.
    pub fn wrap(&self, text: &str, look: TextStyle, width: f64) -> Vec<String> {
        // A formula that is drawn as typed breaks as any words do.
        let mut breakable = String::new();
        let mut done = 0;
        for range in formula_ranges(text) {
            let source = spoken(&text[range.clone()]);
            if self.formula(&source).is_none() {
                breakable.extend([&text[done..range.start], "$", &source, "$"]);
                done = range.end;
            }
        }
        breakable.push_str(&text[done..]);
        wrap(&breakable, |line| self.width(line, look) <= width)
    }

    pub fn line(&self, text: &str, look: TextStyle) -> Arc<ShapedLine> {
        if !has_formula(text) {
            return self.words(text, look.weight);
        }
        let share = look.smallest_script.unwrap_or(0.0) / look.size;
        let percent = ((100.0 * share - 1e-6).ceil() as u8).min(LARGEST_SCRIPT_PERCENT);
        let lines = &self.cases[look.weight as usize].formula_lines;
        if locked(lines).len() >= LONG_LINES {
            locked(lines).clear();
        }
        remembered(lines, (text.into(), percent), |_| {
            Arc::new(self.shape_with_formulas(text, look.weight, f64::from(percent) / 100.0))
        })
    }

    /// `None` when it is drawn as typed.
    fn formula(&self, source: &str) -> Option<Arc<Formula>> {
        let mut formulas = locked(&self.formulas);
        let in_text_font = |character: char| self.words(&character.to_string(), Weight::Regular);
        let new = || Formula::new(source, &in_text_font).map(Arc::new);
        formulas.entry(source.into()).or_insert_with(new).as_ref().ok().cloned()
    }

    /// `smallest_script` is a share of the text's size.
    fn shape_with_formulas(&self, text: &str, weight: Weight, smallest_script: f64) -> ShapedLine {
        let mut pieces = Vec::new();
        let mut source = Vec::new();
        for part in text_parts(text) {
            let words = match part {
                TextPart::Words(words) => words.to_owned(),
                TextPart::Formula(tex) => match self.formula(&tex) {
                    Some(formula) => {
                        let growth = (smallest_script / formula.smallest).max(1.0);
                        pieces.push((formula.line.clone(), growth));
                        source.push(SourcePart::Formula(tex));
                        continue;
                    }
                    None => format!("${tex}$"),
                },
            };
            pieces.push((self.shape(&words, weight), 1.0));
            source.push(SourcePart::Words(words));
        }
        let first_run = pieces.iter().find_map(|(line, _)| line.runs.first());
        if first_run.is_some_and(|run| run.right_to_left) {
            pieces.reverse();
        }

        let mut line = ShapedLine { source, ..self.shape("", weight) };
        let mut places = Vec::new();
        for (piece, scale) in &pieces {
            let at = Transform { x: line.bounds.x1.round(), y: 0.0, scale: *scale };
            line.bounds = line.bounds.union(at.apply(piece.bounds));
            places.push((piece, at));
        }
        line.add(places);
        line
    }

    fn words(&self, text: &str, weight: Weight) -> Arc<ShapedLine> {
        let TypeCase { lines, long_lines, .. } = &self.cases[weight as usize];
        let known = locked(lines).get(text).cloned();
        known.unwrap_or_else(|| {
            let line = Arc::new(self.shape(text, weight));
            let mut lines = locked(lines);
            // Each of thousands of frames has sentences of its own, while short numbers recur.
            let is_long = text.len() > LONGEST_KEPT;
            if is_long && long_lines.fetch_add(1, Relaxed) % LONG_LINES == LONG_LINES - 1 {
                lines.retain(|text, _| text.len() <= LONGEST_KEPT);
            }
            lines.insert(line.string.clone(), line.clone());
            line
        })
    }

    fn shape(&self, text: &str, weight: Weight) -> ShapedLine {
        let mut runs = Vec::with_capacity(1);
        let mut outlines = Vec::new();
        let mut x = 0.0;
        let mut top = -2.0 * self.half_digit_height * EM;
        let mut bottom = 0.0_f64;
        for (face, stretch) in self.stretches(text, weight) {
            let run = face.shape(&stretch, &mut x);
            if let Some(family) = face.restricted_family() {
                locked(&self.restricted).insert(family.into());
            }
            for glyph in &run.glyphs {
                let mut characters = text[glyph.cluster.clone()].chars();
                if glyph.id == 0 {
                    let lacking = characters.clone().filter(|&c| !is_invisible(c) && !face.has(c));
                    locked(&self.missing).extend(lacking);
                }
                let placed = Placed { symbol: face.symbol(glyph.id), x: glyph.x, y: glyph.y };
                if placed.symbol.path.elements().is_empty() {
                    continue;
                }
                if characters.any(is_cjk) {
                    top = top.min(placed.bounds().y0);
                    bottom = bottom.max(placed.bounds().y1);
                }
                outlines.push(placed);
            }
            runs.extend(Some(run).filter(|run| !run.glyphs.is_empty()));
        }
        let bounds = Rect::new(0.0, top, x, bottom);
        ShapedLine {
            string: text.into(),
            runs,
            outlines: outlines.into(),
            bounds,
            is_bold: weight != Weight::Regular,
            ..ShapedLine::default()
        }
    }

    /// The line from left to right, split wherever its direction, script or face changes.
    fn stretches<'a>(&self, line: &'a str, weight: Weight) -> Vec<(Arc<Face>, Stretch<'a>)> {
        let title_face = self.title_face.as_ref().filter(|_| weight == Weight::Title);
        let mut stretches = Vec::new();
        for ScriptRun { bytes, script, right_to_left } in script_runs(line) {
            let mut pieces = self.cases[weight as usize].fonts.pieces(line, bytes);
            if right_to_left {
                pieces.reverse();
            }
            stretches.extend(pieces.into_iter().map(|(face, bytes)| {
                let tabular = !title_face.is_some_and(|title| Arc::ptr_eq(title, &face));
                let language = self.language;
                (face, Stretch { line, bytes, script, right_to_left, language, tabular })
            }));
        }
        stretches
    }
}
