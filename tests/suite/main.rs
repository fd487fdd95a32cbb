//! Tests through the public API and the built program, in one binary so that they link once.

mod board_files;
mod carpet_answers;
mod carpet_grids;
mod carpets;
mod checker;
mod commands;
mod docs;
mod editor;
mod editor_saving;
mod explanations;
mod figure_words;
mod fitting;
mod font_files;
mod formats;
mod gallery;
mod gallery_authoring;
mod gallery_documents;
mod gallery_inputs;
mod gallery_keeping;
mod layers;
mod library;
mod library_gallery;
mod marks;
mod motion;
mod mutations;
mod notation;
mod outputs;
mod own_text;
mod pictures;
mod placement_files;
mod queens_solver;
mod safety;
mod samples;
mod sandbox;
mod sheets;
mod states;
mod stress;
mod styles;
mod tables;
mod teaching;
mod typesetting;
mod viewer;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(167), failure_persistence: None, ..Config::default() }
}
