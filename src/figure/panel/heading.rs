//! A title over its subtitle.

use super::block::Block;
use super::context::{DrawContext, phrases};
use crate::figure::typeset::TextStyle;
use crate::words::{Phrase, Words};

const SMALLEST_SHARE: f64 = 0.72;

#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    pub title: String,
    pub subtitle: String,
    /// How many bytes at the title's start are in the fault colour.
    pub alarm_length: usize,
}

impl Heading {
    pub fn new(title: impl Into<String>, subtitle: impl Into<String>) -> Self {
        Self { title: title.into(), subtitle: subtitle.into(), alarm_length: 0 }
    }

    pub fn said(words: &dyn Words, title: Phrase<'_>, subtitle: Phrase<'_>) -> Self {
        Self::new(words.say(title), words.say(subtitle))
    }

    /// A heading whose title comes in two parts, of which the first is in the fault colour.
    pub fn alarming([alarm, rest]: [String; 2], subtitle: impl Into<String>) -> Self {
        Self { alarm_length: alarm.len(), title: alarm + &rest, subtitle: subtitle.into() }
    }

    /// The same heading with another title, in plain ink.
    pub fn retitled(self, title: impl Into<String>) -> Self {
        Self::new(title, self.subtitle)
    }

    /// The start of the title that is in the fault colour.
    pub fn alarm(&self) -> &str {
        &self.title[..self.alarm_length]
    }

    /// The title in lines that end with a phrase, wherever its phrases fit the width.
    pub fn title_block(&self, context: &DrawContext<'_>, mut look: TextStyle, width: f64) -> Block {
        look = context.with_legible_scripts(look);
        // A phrase that is a little too long shrinks the title rather than break.
        let phrases = self.title.lines().flat_map(phrases);
        let share = width
            / phrases.map(|phrase| context.text.width(phrase.trim(), look)).fold(0.0, f64::max);
        if (SMALLEST_SHARE..1.0).contains(&share) && look.size * share >= context.sizes.ordinary {
            look.size *= share * 0.999;
        }
        let look = context.holding_formulas(&self.title, look, width);
        let mut block = Block::default();
        let leading = (look.size * 1.3).round();
        let mut alarm = self.alarm();
        for line in self.title.lines().flat_map(|line| context.wrap_at_phrases(line, look, width)) {
            let (red, rest) = line.split_at_checked(alarm.len()).unwrap_or((&line, ""));
            alarm = alarm.get(red.len()..).unwrap_or("").trim_start();
            let (above, below) = context.text.overhang(&line, look);
            let y = block.height + above + leading / 2.0;
            let text = context.text;
            block.items.push(text.set(red, (0.0, y), look.colored(context.theme.fault)));
            block.items.push(text.set(rest, (text.width(red, look), y), look));
            block.width = block.width.max(text.width(&line, look));
            block.height += above + leading + below;
        }
        block
    }
}
