//! What a panel keeps of its own figure, on a lettered sheet of different ones.

use std::sync::Arc;

use crate::figure::layout::LetteredPanel;
use crate::figure::panel::{Heading, Panel, PanelOptions};
use crate::figure::style::{Part, Parts, Style, Texts};
use crate::queens::column_name;

/// "(a)" for the first panel, which is 0, and "(aa)" after "(z)".
pub(crate) fn panel_letter(index: usize) -> String {
    format!("({})", column_name(index + 1))
}

pub(super) struct SheetEntry {
    /// That of its figure, of which the crop, the coordinates, the parts and the words count.
    pub style: Arc<Style>,
    /// How many panels stand before its first.
    pub first_panel: usize,
    /// Its figure has other panels, from which only the computed caption tells it.
    pub is_one_of_several: bool,
    /// It shows a verdict, which it must put in words.
    pub is_judged: bool,
    /// In an animation it takes turns with the other steps of its figure.
    pub is_step: bool,
}

impl SheetEntry {
    pub fn wordless(&self) -> Self {
        let style = Style { texts: Texts::default(), ..(*self.style).clone() };
        Self { style: Arc::new(style), ..*self }
    }

    pub fn options(&self, of_sheet: PanelOptions) -> PanelOptions {
        PanelOptions {
            coords: self.style.coords.or(of_sheet.coords),
            crop: self.style.crop.or(of_sheet.crop),
            half: self.style.half.or(of_sheet.half),
            ..of_sheet
        }
    }

    /// The letter, the caption and the parts of each of its panels.
    pub fn lettered(&self, panels: &[Arc<dyn Panel>], sheet: &Style) -> Vec<LetteredPanel> {
        let parts = self.parts(sheet);
        let lettered = |(index, panel): (usize, &Arc<dyn Panel>)| LetteredPanel {
            letter: panel_letter(index),
            caption: self.caption(panel.as_ref()),
            origin: self.style.origin,
            parts,
        };
        (self.first_panel..).zip(panels).map(lettered).collect()
    }

    fn caption(&self, panel: &dyn Panel) -> Heading {
        let texts = &self.style.texts;
        let mut caption = match &texts.title {
            Some(title) if self.is_one_of_several => Heading::new(title, panel.caption().title),
            Some(title) => Heading::new(title, ""),
            None if self.is_one_of_several || self.is_judged => panel.caption(),
            None => Heading::default(),
        };
        if let Some(subtitle) = &texts.subtitle {
            caption.subtitle.clone_from(subtitle);
        }
        caption
    }

    /// The sheet's parts are the default, which the figure's own choice overrides.
    fn parts(&self, sheet: &Style) -> Parts {
        let own = &self.style;
        let chosen = if own.bare { Some(Parts::default()) } else { own.shown };
        let hidden = sheet.hidden.without(chosen.unwrap_or_default()).union(own.hidden);
        let merged = Style { shown: chosen.or(sheet.shown), hidden, ..sheet.clone() };

        // The note is the whole sheet's. The text refers to the letters, so they stay unless hidden.
        let has_note = sheet.parts().has(Part::Note);
        let has_caption = !sheet.bare && !hidden.has(Part::Captions);
        let parts = merged.parts().without(Parts::of([Part::Note, Part::Captions]));
        parts.with(has_note.then_some(Part::Note)).with(has_caption.then_some(Part::Captions))
    }
}
