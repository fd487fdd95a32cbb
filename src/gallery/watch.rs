//! Waiting for a file to be saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::Error;

/// An editor saves in several steps; the build waits for this much quiet.
const SETTLE: Duration = Duration::from_millis(60);

pub(super) struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: Vec<PathBuf>,
}

impl Watch {
    pub fn new() -> Result<Self, Error> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender).map_err(failure)?;
        Ok(Self { watcher, events, files: Vec::new() })
    }

    /// Watches the nearest folder that exists, since editors replace files and an input may come later.
    pub fn add(&mut self, file: &Path) -> Result<(), Error> {
        let linked = file.canonicalize().ok();
        for file in std::path::absolute(file).into_iter().chain(linked) {
            let folder = file.ancestors().skip(1).find_map(|folder| {
                Some((folder.canonicalize().ok()?, file.strip_prefix(folder).ok()?))
            });
            if let Some((folder, rest)) = folder {
                self.watcher.watch(&folder, RecursiveMode::NonRecursive).map_err(failure)?;
                self.files.push(folder.join(rest));
            }
        }
        Ok(())
    }

    /// Returns once one of the files has changed, and forgets them all.
    pub fn wait(&mut self) -> Result<(), Error> {
        let files = std::mem::take(&mut self.files);
        let matters = |event: &Event| {
            let touches = |path: &PathBuf| files.iter().any(|file| file.starts_with(path));
            event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(touches)
        };
        while !matters(&self.events.recv().map_err(failure)?.map_err(failure)?) {}
        std::thread::sleep(SETTLE);
        self.events.try_iter().for_each(drop);
        Ok(())
    }
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot watch for changes: {cause}")).with_hint("run without --watch")
}
