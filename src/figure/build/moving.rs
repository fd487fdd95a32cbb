//! The panels of an animation: each figure's steps, between its opening and its clean end.

use std::ops::Range;
use std::sync::Arc;

use super::figure::{Figure, Reading};
use super::sheet_entry::{SheetEntry, panel_letter};
use crate::error::Error;
use crate::figure::layout::{LetteredPanel, PageContent};
use crate::figure::marks::MarkList;
use crate::figure::panel::Panel;

/// A panel, with the index of the step whose number, marks and parts it has.
type Turn = (usize, Arc<dyn Panel>);

impl Figure {
    pub(crate) fn moving_content(&self) -> Result<PageContent, Error> {
        let steps = self.unmarked(0..self.entries.len(), Reading::Moving)?;
        let mut content = PageContent { panels: Vec::new(), ..steps.clone() };
        let mut lettered = Vec::new();
        for (place, panels) in self.places(steps.panels.len()).into_iter().enumerate() {
            let start = content.panels.len();
            for (index, panel) in turns(&steps, panels) {
                if let Some(entry) = self.entry_of_panel(index) {
                    let own = entry.lettered(std::slice::from_ref(&panel), &self.style).into_iter();
                    lettered.extend(
                        own.map(|own| LetteredPanel { letter: panel_letter(place), ..own }),
                    );
                }
                content.panels.push((steps.panels[index].0, panel));
            }
            content.moving.push(start..content.panels.len());
        }
        if content.moving.iter().all(|panels| panels.len() == 1) {
            return Err(Error::new("the figure has no steps, so nothing would move")
                .with_hint("give it steps, or do not animate it"));
        }
        content.lettered = lettered.into();
        content.marks = MarkList::new(&self.marks, &content.panels, content.words())?;
        Ok(content)
    }

    /// The panels that take turns in each place. On a lettered sheet, those are one figure's steps.
    fn places(&self, panels: usize) -> Vec<Range<usize>> {
        let mut places: Vec<Range<usize>> = Vec::new();
        for index in 0..panels {
            match places.last_mut().filter(|place| self.share_a_place(place.start, index)) {
                Some(place) => place.end += 1,
                None => places.push(index..index + 1),
            }
        }
        places
    }

    fn share_a_place(&self, one: usize, other: usize) -> bool {
        let Some((one, other)) = self.entry_of_panel(one).zip(self.entry_of_panel(other)) else {
            return true;
        };
        one.is_step && Arc::ptr_eq(&one.style, &other.style)
    }

    fn entry_of_panel(&self, panel: usize) -> Option<&SheetEntry> {
        let after = self.lettered.partition_point(|entry| entry.first_panel <= panel);
        self.lettered.get(after.checked_sub(1)?)
    }
}

fn turns(steps: &PageContent, panels: Range<usize>) -> Vec<Turn> {
    let mut indices = Vec::from_iter(panels);
    indices.sort_by_cached_key(|&index| steps.panel(index).act());
    let mut turns = Vec::new();
    for &index in &indices {
        let panel = &steps.panels[index].1;
        turns.extend(panel.lead_in(turns.is_empty()).into_iter().map(|before| (index, before)));
        turns.push((index, panel.clone()));
    }
    let best = indices.iter().rfind(|&&index| steps.panel(index).is_best_so_far());
    let end = best.or(indices.last());
    turns.extend(end.and_then(|&index| Some((index, steps.panel(index).finished()?))));
    turns
}
