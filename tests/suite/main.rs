//! Tests through the public API and the built program, in one binary so that they link once.

// The folders are those of `src/`. The last holds what the tests share.
mod carpet {
    pub mod answers;
    pub mod constructions;
    pub mod grids;
}
mod queens {
    pub mod boards;
    pub mod placements;
    pub mod solver;
}
mod input {
    pub mod mutations;
    pub mod own_text;
    pub mod tables;
}
mod figure {
    pub mod formulas;
    pub mod marks;
    pub mod motion;
    pub mod parts_and_sizes;
    pub mod pictures;
    pub mod sheets;
    pub mod small_sizes;
    pub mod states;
    pub mod styles;
    pub mod teaching;
    pub mod words;
}
mod export {
    pub mod formats;
    pub mod viewer;
    pub mod warnings_and_errors;
}
mod command {
    pub mod flags;
    pub mod safety;
}
mod system {
    pub mod outputs;
}
mod gallery {
    pub mod building;
    pub mod documents;
    pub mod from_the_library;
    pub mod inputs;
    pub mod keeping;
    pub mod manifests;
}
mod editor {
    pub mod saving;
    pub mod server;
}
mod cli {
    pub mod checker;
    pub mod hints;
    pub mod stress;
}
mod support {
    pub mod font_files;
    pub mod samples;
    pub mod sandbox;
}

mod docs;
mod layers;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(167), failure_persistence: None, ..Config::default() }
}
