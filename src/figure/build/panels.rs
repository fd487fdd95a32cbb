//! The panels of a figure of queens while it is built.

use std::sync::Arc;

use super::figure::Figure;
use super::queens::QueensFigure;
use super::subject::{NumberedSubject, Subject};
use crate::figure::queens::{ShownBoard, Situation};
use crate::figure::warning::Warning;
use crate::queens::Solution;
use crate::words::Phrase;

pub(super) struct Panels<'a> {
    pub of: &'a QueensFigure,
    pub entries: Vec<NumberedSubject>,
    pub warnings: Vec<Warning>,
}

impl Panels<'_> {
    pub fn push(
        &mut self,
        number: usize,
        shown: &Arc<ShownBoard>,
        situation: Situation,
        bound: Option<i64>,
    ) {
        let situation = Arc::new(situation);
        let look = self.of.look.clone();
        let subject = Subject::Board { shown: shown.clone(), situation, bound, look };
        self.entries.push(subject.numbered(number));
    }

    pub fn solved(&mut self, number: usize, shown: &Arc<ShownBoard>, solution: Solution) {
        self.warnings.extend(Warning::of_search(&solution, shown.case));
        self.push(number, shown, Situation::Solved(solution), None);
    }

    /// The figure under a title, and the sentences that follow it.
    pub fn headed(self, heading: &[Phrase<'static>]) -> Figure {
        Figure { warnings: self.warnings, ..Figure::of(self.entries, heading) }
    }

    /// What stands in for a list that has no placement.
    pub fn only(mut self, shown: &Arc<ShownBoard>, solution: Solution) -> Figure {
        self.solved(1, shown, solution);
        self.headed(&[])
    }
}
