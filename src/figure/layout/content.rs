//! All that goes on a page, before any size is known.

use std::ops::Range;
use std::sync::Arc;

use crate::figure::marks::{MarkList, PanelMark};
use crate::figure::panel::{Axes, Heading, Panel};
use crate::figure::style::{Part, Parts, Style, Theme};
use crate::input::Origin;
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
    /// One for each panel of a sheet of different figures, and otherwise none.
    pub lettered: Arc<[LetteredPanel]>,
    /// In an animation, the panels that take turns in each place. Otherwise there are none.
    pub moving: Vec<Range<usize>>,
}

/// What a panel keeps of its own figure on a sheet of different ones.
#[derive(Clone)]
pub(crate) struct LetteredPanel {
    /// Such as "(a)".
    pub letter: String,
    /// The words after the letter, if any.
    pub caption: Heading,
    pub parts: Parts,
    pub origin: Option<Origin>,
}

impl PageContent {
    pub fn words(&self) -> &'static dyn Words {
        self.style.language.words()
    }

    pub fn panel(&self, index: usize) -> &dyn Panel {
        self.panels[index].1.as_ref()
    }

    pub fn in_dark_theme(&self) -> Self {
        let mut dark = self.clone();
        dark.style.theme = Theme::dark();
        dark
    }

    /// The same with every exercise solved, if it has any.
    pub fn answers(&self) -> Option<Self> {
        self.with_other_panels(Panel::answer)
    }

    /// The same with each panel in its next form, if any has one.
    pub(super) fn in_next_form(&self) -> Option<Self> {
        self.with_other_panels(Panel::next_form)
    }

    fn with_other_panels(
        &self,
        other: impl Fn(&(dyn Panel + 'static)) -> Option<Arc<dyn Panel>>,
    ) -> Option<Self> {
        let mut changed = None;
        for (index, (_, panel)) in self.panels.iter().enumerate() {
            if let Some(other) = other(panel.as_ref()) {
                changed.get_or_insert_with(|| self.clone()).panels[index].1 = other;
            }
        }
        changed
    }

    pub fn is_lettered(&self) -> bool {
        !self.lettered.is_empty()
    }

    /// The parts that one panel shows.
    pub fn parts_of(&self, index: usize) -> Parts {
        self.lettered.get(index).map_or_else(|| self.style.parts(), |own| own.parts)
    }

    /// The words that name a panel on a sheet.
    pub fn caption(&self, index: usize) -> Heading {
        let Some(LetteredPanel { letter, caption, .. }) = self.lettered.get(index) else {
            return self.panel(index).caption();
        };
        Heading::new(format!("{letter} {}", caption.title).trim_end(), &caption.subtitle)
    }

    pub fn marks_on(&self, index: usize) -> Vec<PanelMark> {
        self.marks.on(self.panels[index].0, self.panel(index), self.words())
    }

    /// The words above one panel, or above the sheet of all, with the author's own in their place.
    pub fn heading_of(&self, panel: Option<usize>) -> Heading {
        let mut heading =
            panel.map_or_else(|| self.heading.clone(), |index| self.panel(index).heading());
        if let Some(own) = panel.and_then(|index| self.lettered.get(index)) {
            let title = if own.caption.title.is_empty() { &heading } else { &own.caption };
            heading = Heading::new(format!("{} {}", own.letter, title.title), &heading.subtitle);
        }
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
    pub fn shown_heading(&self, panel: Option<usize>) -> Heading {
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
        !self.is_lettered() && self.panels.len() > if self.are_steps { 1 } else { MOST_FULL_PANELS }
    }

    pub fn axes(&self, index: usize, thumbnail: bool) -> Axes {
        let axes = self.panel(index).axes();
        let style = &self.style;
        let is_asked = style.coords.is_some() || style.shown.is_some();
        let has_room =
            !thumbnail || is_asked || (self.are_steps && self.panels.len() <= LABELLED_STEPS);
        Axes { labelled: axes.labelled && has_room && self.parts_of(index).has(Part::Axes), ..axes }
    }
}
