//! `kilim stress --save`. Contestants keep their own samples under the same two names, so a hidden
//! record tells which files are ours to replace.

use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use crate::Error;
use crate::command::target::Target;
use crate::export::files;
use crate::system::overlap::{move_aside, spare_inputs};

const NAMES: [&str; 2] = ["input.txt", "output.txt"];
/// It has a line for each file that was saved, with the digest of its content.
const RECORD: &str = ".kilim-saved";

/// Refuses, before any program runs, what saving would fail on or write over.
pub(super) fn check(folder: &Path, spared: &[PathBuf], targets: &[Target]) -> Result<(), Error> {
    let saved = NAMES.map(|name| folder.join(name));
    spare_inputs(spared, &saved)?;
    let real = |path: &PathBuf| files::resolved(path);
    let mut outputs = targets.iter().filter_map(|target| target.path_of(None));
    if let Some(path) = outputs.find(|path| saved.iter().any(|it| real(it) == real(path))) {
        return Err(Error::new(format!("both -o and --save would write `{}`", path.display()))
            .with_hint("give the figure another name"));
    }
    saved.iter().try_for_each(|path| files::check_writable(path))
}

pub(super) fn save(folder: &Path, input: &[u8], output: &[u8]) -> Result<(), Error> {
    let old_record = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
    let mut record = String::new();
    for (name, content) in NAMES.into_iter().zip([input, output]) {
        let path = folder.join(name);
        let line = |content: &[u8]| format!("{:032x} {name}\n", xxh3_128(content));
        let found = path.symlink_metadata().ok();
        // A link may lead to any file, so it is never written through.
        let old = found.as_ref().filter(|it| it.is_file()).and_then(|_| fs::read(&path).ok());
        let is_ours = old.as_ref().is_some_and(|old| old_record.contains(&line(old)));
        if found.is_some() && !is_ours {
            // The user's own copy of this very case serves, and stays theirs.
            if old.is_some_and(|old| old == content) {
                continue;
            }
            move_aside(&path, "was not written by kilim stress")?;
        }
        files::replace(&path, &mut |out| out.write_all(content))?;
        record += &line(content);
    }
    files::replace(&folder.join(RECORD), &mut |out| out.write_all(record.as_bytes()))
}
