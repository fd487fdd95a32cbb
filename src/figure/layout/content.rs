//! All that goes on a page, before any size is known.

use std::sync::Arc;

use crate::figure::marks::{MarkList, PanelMark};
use crate::figure::panel::{Axes, Heading, Panel};
use crate::figure::style::{Part, Style};
use crate::words::Words;

/// A sheet of more panels than this shows them as thumbnails.
const MOST_FULL_PANELS: usize = 6;
/// The captions of steps name squares, so this many keep their axes.
const LABELLED_STEPS: usize = 12;

#[derive(Clone)]
pub(crate) struct PageContent {
    /// Each with the number that marks know it by.
    pub panels: Vec<(usize, Arc<dyn Panel>)>,
    /// The words above a sheet.
    pub heading: Heading,
    pub are_steps: bool,
    pub marks: MarkList,
    pub style: Style,
}

impl PageContent {
    pub fn words(&self) -> &'static dyn Words {
        self.style.language.words()
    }

    pub fn panel(&self, index: usize) -> &dyn Panel {
        self.panels[index].1.as_ref()
    }

    pub fn marks_on(&self, index: usize) -> Vec<PanelMark> {
        self.marks.on(self.panels[index].0, self.panel(index), self.words())
    }

    /// The words above one panel, or above the sheet of all, with the author's own in their place.
    pub fn heading_of(&self, panel: Option<usize>) -> Heading {
        let mut heading =
            panel.map_or_else(|| self.heading.clone(), |index| self.panel(index).heading());
        let texts = &self.style.texts;
        if let Some(title) = &texts.title {
            heading = heading.retitled(title);
        }
        if let Some(subtitle) = &texts.subtitle {
            heading.subtitle.clone_from(subtitle);
        }
        heading
    }

    /// That heading without the parts that are hidden.
    pub(super) fn shown_heading(&self, panel: Option<usize>) -> Heading {
        let mut heading = self.heading_of(panel);
        let parts = self.style.parts();
        if !parts.has(Part::Title) {
            heading = heading.retitled("");
        }
        if !parts.has(Part::Subtitle) {
            heading.subtitle.clear();
        }
        heading
    }

    /// Whether a sheet's panels go without axes and footers.
    pub(super) fn has_thumbnails(&self) -> bool {
        self.panels.len() > if self.are_steps { 1 } else { MOST_FULL_PANELS }
    }

    pub(super) fn axes(&self, index: usize, thumbnail: bool) -> Axes {
        let axes = self.panel(index).axes();
        let style = &self.style;
        let is_asked = style.coords.is_some() || style.shown.is_some();
        let has_room =
            !thumbnail || is_asked || (self.are_steps && self.panels.len() <= LABELLED_STEPS);
        Axes { labelled: axes.labelled && has_room && style.parts().has(Part::Axes), ..axes }
    }
}
