//! What a pass over a manifest came to.

use super::folder::State;
use crate::Error;
use crate::console::Exit;
use crate::input::counted;

#[derive(Default)]
pub(super) struct Changes {
    pub skipped: usize,
    pub failed_figures: usize,
    pub failed_pages: usize,
    /// Why each of them failed.
    pub errors: Vec<Error>,
    pub removed: usize,
    /// The files that were not as they should be, with a word for how.
    pub files: Vec<(&'static str, String)>,
}

impl Changes {
    pub fn count(&mut self, name: String, state: State) {
        match state {
            State::Current => {}
            State::Missing => self.files.push(("missing", name)),
            State::Stale | State::Edited | State::InTheWay => self.files.push(("stale", name)),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failed_figures + self.failed_pages > 0
    }

    pub fn exit(&self, checking: bool) -> Exit {
        if self.has_failed() {
            Exit::Failed
        } else if checking && !self.files.is_empty() {
            Exit::No
        } else {
            Exit::Done
        }
    }

    pub fn summary(&self, figures: usize, checking: bool) -> String {
        let drawn = figures - self.skipped - self.failed_figures;
        let changed = counted(self.files.len(), "file");
        let mut parts = vec![counted(figures, "figure")];
        if !checking {
            parts.push(format!("{drawn} drawn, {} unchanged, {changed} written", self.skipped));
        } else if !self.files.is_empty() {
            parts.push(format!("{changed} stale; build without --check to update"));
        } else if !self.has_failed() {
            parts.push("all current".into());
        }
        parts.extend((self.removed > 0).then(|| format!("{} removed", self.removed)));
        for (count, noun) in [(self.failed_figures, "figure"), (self.failed_pages, "page")] {
            parts.extend((count > 0).then(|| format!("{} failed", counted(count, noun))));
        }
        parts.join(", ")
    }
}
