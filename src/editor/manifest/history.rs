//! The user's own edits, on top of the file as it is now.
//!
//! A step holds the manifest before and after it, and stands only for their difference. So Undo
//! takes back nothing that was written by hand meanwhile.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::merge::{Disputes, merged, merged_table};
use super::table::Table;
use super::text::{FigureId, Listed, ManifestText};
use crate::Error;

const MOST_STEPS: usize = 1000;
/// Each step keeps a copy of its figure, which may have a long input.
const MOST_STEP_BYTES: usize = 128 << 20;

#[derive(Clone, Default)]
pub(crate) struct History {
    /// As it was last read or written.
    disk: ManifestText,
    /// What Save would write.
    pub present: ManifestText,
    past: Vec<Step>,
    future: Vec<Step>,
    disputes: Disputes,
    /// The last step's run with its figure, and the manifest before the first change of that run.
    run: Option<((String, FigureId), ManifestText)>,
}

#[derive(Clone)]
struct Step {
    before: ManifestText,
    after: ManifestText,
    figure: FigureId,
}

/// Changes by one control in a row. Each is made afresh to the figure as it was before the first,
/// so that the values on the way to the last one cost nothing.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Run {
    /// Empty for a change that stands alone.
    name: String,
    /// Whether Undo takes them back together, as it does the letters of one text.
    is_one_step: bool,
}

/// A key that the page and the file changed in different ways.
#[derive(Serialize)]
pub(crate) struct Conflict {
    pub figure: FigureId,
    pub name: String,
    /// Empty where one side deleted the figure.
    pub key: String,
    pub mine: Option<String>,
    pub theirs: Option<String>,
}

impl History {
    pub fn is_saved(&self) -> bool {
        self.present.text() == self.disk.text()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn on_disk(&self) -> &ManifestText {
        &self.disk
    }

    pub fn note_saved(&mut self) {
        self.disk = self.present.clone();
    }

    /// Takes in the file as it is now.
    pub fn follow(&mut self, mut disk: ManifestText) -> Result<(), Error> {
        disk.recognise_figures(&self.disk);
        let mut present = merged(&self.disk, &self.present, &disk, &mut self.disputes)?;
        // The page's first figure has stood at the top of a file that was not there.
        if let Some(first) = present.figures.get_mut(disk.figures.len())
            && self.disk.text().is_empty()
            && !disk.form.is_inline
        {
            first.gap = disk.form.lines("\n");
        }
        self.disk = disk;
        self.settle(present)?;
        // A figure that the page added gives way to one of the file's with its name.
        for figure in self.present.figures.clone() {
            let name = figure.table.string("name");
            let is_its = |one: &Listed| one.table.string("name").eq_ignore_ascii_case(&name);
            let is_taken = self.present.figures.iter().filter(|one| is_its(one)).count() > 1;
            if is_taken && self.disk.position(figure.id).is_none() {
                let table = figure.table.with_texts("name", &[self.present.unused_name(&name)])?;
                self.present.replace(figure.id, table);
            }
        }
        Ok(())
    }

    /// The manifest that the next change of this run is made to.
    pub fn start_of(&self, run: &Run, figure: FigureId) -> &ManifestText {
        let going_on = self.run.as_ref().filter(|(known, _)| *known == (run.name.clone(), figure));
        going_on.map_or(&self.present, |(_, start)| start)
    }

    /// `after` is a changed copy of what `start_of` gave.
    pub fn record(&mut self, run: Run, figure: FigureId, after: ManifestText) -> Result<(), Error> {
        let start = self.start_of(&run, figure).clone();
        let goes_on =
            self.run.as_ref().is_some_and(|(known, _)| *known == (run.name.clone(), figure));
        let last = self.past.last().filter(|_| goes_on);
        let mut before = last.map_or(&start, |step| &step.after).clone();
        if before.text() == after.text() {
            return Ok(());
        }
        self.apply(&before, &after)?;
        if goes_on && run.is_one_step {
            self.past.pop();
            before = start.clone();
        }
        self.future.clear();
        self.run = None;
        if before.text() != after.text() {
            self.past.push(Step { before, after, figure });
            self.run = (!run.name.is_empty()).then_some(((run.name, figure), start));
        }
        let bytes = |step: &Step| step.after.table(step.figure).map_or(0, |table| table.text.len());
        while self.past.len() > MOST_STEPS
            || self.past.iter().map(bytes).sum::<usize>() > MOST_STEP_BYTES
        {
            self.past.remove(0);
        }
        Ok(())
    }

    /// Gives the figure that the step was about.
    pub fn undo(&mut self) -> Result<Option<FigureId>, Error> {
        let Some(step) = self.past.pop() else { return Ok(None) };
        self.run = None;
        self.future.push(step.clone());
        self.apply(&step.after, &step.before).map(|()| Some(step.figure))
    }

    pub fn redo(&mut self) -> Result<Option<FigureId>, Error> {
        let Some(step) = self.future.pop() else { return Ok(None) };
        self.run = None;
        self.past.push(step.clone());
        self.apply(&step.before, &step.after).map(|()| Some(step.figure))
    }

    fn apply(&mut self, from: &ManifestText, to: &ManifestText) -> Result<(), Error> {
        let present = merged(from, to, &self.present, &mut self.disputes)?;
        self.settle(present)
    }

    /// Ends the disputes in which one side has given way.
    fn settle(&mut self, present: ManifestText) -> Result<(), Error> {
        self.present = present;
        for (id, start) in std::mem::take(&mut self.disputes) {
            let sides = [Some(&start), self.present.table(id), self.disk.table(id)];
            let (table, dispute) = merged_table(sides)?;
            self.disputes.extend(dispute.map(|dispute| (id, dispute)));
            match (table, self.present.position(id)) {
                (Some(table), _) => self.present.replace(id, table.in_form(self.present.form)?),
                (None, Some(at)) => self.present.remove(at)?,
                (None, None) => {}
            }
        }
        Ok(())
    }

    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for (&figure, start) in &self.disputes {
            let sides = [self.present.table(figure), self.disk.table(figure)];
            let mut add = |key: &str, text: &dyn Fn(&Arc<Table>) -> Option<String>| {
                let [mine, theirs] = sides.map(|side| side.and_then(text));
                let name = start.string("name");
                conflicts.push(Conflict { figure, name, key: key.into(), mine, theirs });
            };
            let [Some(mine), Some(theirs)] = sides else {
                add("", &|table| Some(table.text.trim().into()));
                continue;
            };
            let only_theirs = theirs.names().filter(|key| mine.value(key).is_none());
            for key in mine.names().chain(only_theirs) {
                if ![start, mine].iter().any(|side| side.value(key) == theirs.value(key)) {
                    add(key, &|table| table.value(key).map(|_| table.string(key)));
                }
            }
        }
        conflicts
    }

    /// Ends a conflict with the page's side or with the file's. Neither is an edit to undo.
    pub fn decide(&mut self, figure: FigureId, key: &str, keeps_mine: bool) -> Result<(), Error> {
        let Some(start) = self.disputes.remove(&figure) else { return Ok(()) };
        let mut after = self.present.clone();
        match (self.present.position(figure), self.disk.position(figure)) {
            (Some(mine), Some(theirs)) => {
                let theirs = &self.disk.figures[theirs].table;
                self.disputes.insert(figure, start.with_key_of(theirs, key)?.into());
                after.replace(figure, after.figures[mine].table.with_key_of(theirs, key)?);
            }
            (Some(mine), None) => after.remove(mine)?,
            (None, Some(theirs)) => {
                let at = theirs.min(after.figures.len());
                after.insert(at, Table::clone(&self.disk.figures[theirs].table));
                after.figures[at].id = figure;
            }
            (None, None) => {}
        }
        self.run = None;
        self.settle(if keeps_mine { self.present.clone() } else { after })
    }
}
