//! The program's side of a terminal: messages, progress, signals and exit codes.

pub(crate) mod report;
pub(crate) mod signals;

/// How a run ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// A wrong answer, a stale gallery or an unproven score.
    No = 1,
    Failed = 2,
}
