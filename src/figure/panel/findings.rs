//! The list that explains what is wrong with a picture.

use std::io;

use serde::Serialize;

use super::badges::{BADGE, badge};
use super::block::Block;
use super::context::DrawContext;
use super::terminal::{ALARM, FAINT, PLAIN, STRONG, Terminal};
use crate::figure::style::{Part, leading, space};
use crate::figure::typeset::TextStyle;
use crate::scene::path::{circle, rect};
use crate::scene::{Item, Rect};

/// The most rows of a list, unless more kinds of fault occur.
pub(crate) const MOST_FINDINGS: usize = 10;
/// With less room than this, a sentence goes under its label instead of beside it.
const NARROWEST_SENTENCE: f64 = 210.0;
const HINT_BAR: f64 = 3.0;

#[derive(Serialize)]
pub(crate) struct Finding {
    /// A letter, since digits mean snakes and weights. Only what is in view has one.
    pub letter: Option<char>,
    pub label: String,
    pub sentence: String,
    /// Where the output has it.
    pub lines: String,
}

#[derive(Default)]
pub(crate) struct FindingList {
    /// The diagnosis, which leads.
    pub hints: Vec<String>,
    pub rows: Vec<Finding>,
    /// What the rows leave out.
    pub rest: String,
}

impl FindingList {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.hints.is_empty()
    }

    pub fn sentences(self) -> impl Iterator<Item = String> {
        let rows = self.rows.into_iter().map(|row| row.sentence);
        self.hints.into_iter().chain(rows).chain([self.rest])
    }

    pub fn block(&self, context: &DrawContext<'_>, width: f64) -> Block {
        if !context.has(Part::Findings) || self.is_empty() {
            return Block::default();
        }
        let theme = context.theme;
        let text = context.text;
        let [label_size, size] = context.sizes.finding;
        let bold = TextStyle::bold(label_size, theme.ink);
        let regular = TextStyle::regular(size, theme.ink);
        let mut block = Block { width, height: space::HAIR + space::LABEL, items: Vec::new() };
        for hint in &self.hints {
            let left = HINT_BAR + space::LABEL;
            let top = block.height + space::HAIR;
            let look = TextStyle::bold(context.sizes.ordinary, theme.ink);
            let words = context.paragraph(hint, look, width - left);
            let bar = Rect::new(0.0, top, HINT_BAR, top + words.height);
            block.items.push(Item::fill(rect(bar), theme.fault));
            block.place(words, left, top);
            block.height += space::HAIR;
        }
        let lines = context.small_print().right_aligned();
        let widest =
            |width: &dyn Fn(&Finding) -> f64| self.rows.iter().map(width).fold(0.0, f64::max);
        let label_left = BADGE + space::LABEL;
        let sentence_left =
            label_left + widest(&|row| text.width(&row.label, bold)) + space::HEADING;
        let beside =
            |row: &Finding| width - sentence_left - text.width(&row.lines, lines) - space::PART;
        let is_narrow = self.rows.iter().any(|row| beside(row) < NARROWEST_SENTENCE);
        for row in &self.rows {
            let middle =
                block.height + if is_narrow { space::TIGHT } else { space::LABEL } + BADGE / 2.0;
            let spot = (BADGE / 2.0, middle);
            block.items.push(match row.letter {
                Some(letter) => badge(letter, spot.into(), 1.0, context),
                None => Item::fill(circle(spot, BADGE / 5.0), theme.fault),
            });
            block.items.push(text.set(&row.label, (label_left, middle), bold));
            let shares_line = beside(row) + space::HEADING >= 0.0;
            if shares_line {
                block.items.push(text.set(&row.lines, (width, middle), lines));
            }
            let top = middle - leading(size) / 2.0;
            if is_narrow {
                let whole = if shares_line {
                    &row.sentence
                } else {
                    &format!("{} {}", row.sentence, row.lines)
                };
                let sentence = context.paragraph(whole, regular, width - label_left);
                block.place(sentence, label_left, top + leading(size));
            } else {
                let sentence = context.paragraph(&row.sentence, regular, beside(row));
                block.place(sentence, sentence_left, top);
            }
            block.height += 1.0;
        }
        block.stack(space::LABEL, context.paragraph(&self.rest, context.small_print(), width));
        block
    }

    pub fn write(&self, terminal: &mut Terminal<'_>) -> io::Result<()> {
        if !terminal.parts.has(Part::Findings) || self.is_empty() {
            return Ok(());
        }
        terminal.end_line()?;
        self.hints.iter().try_for_each(|hint| terminal.say(hint, STRONG))?;
        for row in &self.rows {
            terminal.push(&format!("{} ", row.letter.unwrap_or('•')), ALARM);
            terminal.push(&format!("{}: ", row.label), STRONG);
            terminal.push(&row.sentence, PLAIN);
            if !row.lines.is_empty() {
                terminal.push(&format!("  [{}]", row.lines), FAINT);
            }
            terminal.end_line()?;
        }
        terminal.say(&self.rest, PLAIN)
    }
}
