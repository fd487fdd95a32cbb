//! What moves and when: from the scenes of a page's steps to one film.
//!
//! Each distinct thing in any step is an actor, which is drawn once and has a track. Panels cue
//! what should crawl or slide. All else is found by comparing each step with the one before.

mod cast;
mod film;
mod moves;
mod pacing;

pub(crate) use film::film;
