//! The panels of a figure of queens while it is built.

use std::sync::Arc;

use super::figure::Figure;
use super::queens::QueensFigure;
use super::subject::{NumberedSubject, Subject};
use crate::figure::panel::Heading;
use crate::figure::queens::{ShownBoard, Situation};
use crate::figure::warning::Warning;
use crate::queens::Solution;
use crate::words::Words;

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
        let subject = Subject::Board {
            shown: shown.clone(),
            situation: Arc::new(situation),
            bound,
            look: self.of.look.clone(),
        };
        self.entries.push(NumberedSubject { number, subject });
    }

    pub fn solved(&mut self, number: usize, shown: &Arc<ShownBoard>, solution: Solution) {
        self.warnings.extend(Warning::of_search(&solution, shown.case));
        self.push(number, shown, Situation::Solved(solution), None);
    }

    pub fn headed(self, heading: impl Fn(&dyn Words) -> Heading + Send + Sync + 'static) -> Figure {
        let mut figure = Figure::of(self.entries, heading);
        figure.warnings = self.warnings;
        figure
    }

    /// What stands in for a list that has no placement.
    pub fn only(mut self, shown: &Arc<ShownBoard>, solution: Solution) -> Figure {
        self.solved(1, shown, solution);
        self.headed(|_| Heading::default())
    }
}
