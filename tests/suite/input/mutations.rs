//! Every reader, on sample files with a few slips in them.

use std::fs;
use std::sync::LazyLock;

use kilim::{Source, carpet, queens};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::sandbox::repository;

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folders = ["tests/forms", "examples/inputs"].map(repository);
    let entries = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
});

const SLIPS: &str =
    r#"|\n|\r|\n\n|[ ,;\t|/:&=_.*Q♛·×é"“()\[\]{}\\-]|[01]|\],|\]\]|a1|NaN|-?2147483648|9{19}"#;

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_place_and_a_way_out(
        mut bytes in select(&SAMPLES[..]),
        edits in vec((any::<Index>(), 0..6_usize, SLIPS), 1..5),
    ) {
        for (at, removed, slip) in edits {
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), slip.bytes());
        }
        let source = Source::new("file", bytes);
        let placements = queens::read_placements(&source, None, None);
        for placement in placements.iter().flatten() {
            let lines = 1..=placement.size();
            prop_assert!(placement.queens().iter().all(|q| lines.contains(&q.0) && lines.contains(&q.1)));
        }
        let errors = [placements.err(), queens::read_boards(&source).err(), carpet::read_answers(&source).err()];
        for error in errors.into_iter().flatten() {
            prop_assert!(error.position().is_some() && error.hint().is_some(), "{}", error);
        }
    }
}
