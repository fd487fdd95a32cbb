//! One step of an algorithm, in words.

use super::position::{Position, Situation};
use crate::figure::panel::Heading;
use crate::queens::{Outcome, Square, State, attacking_pairs};
use crate::words::{Label, Line, Method, Phrase, notation};

/// What a step says: on a sheet in a few words to a line, and on its own page in sentences.
#[derive(Default)]
struct StepWords {
    short: Vec<String>,
    long: Vec<String>,
}

impl StepWords {
    fn add(&mut self, short: impl Into<String>, long: String) {
        self.short.extend(Some(short.into()).filter(|short| !short.is_empty()));
        self.long.push(long);
    }
}

impl Position {
    /// The heading of a step's page, and its caption on a sheet.
    pub fn step_headings(&self, step: &State, method: Method) -> (Heading, Heading) {
        let (short, long) = match &step.caption {
            Some(caption) => (notation(caption), notation(caption)),
            None => {
                let words = match method {
                    Method::Own => self.change_words(step),
                    _ => self.search_words(step, method),
                };
                (words.short.join("\n"), self.words.sentences(words.long))
            }
        };
        let square = match step.added[..] {
            [only] if step.caption.is_none() => Some(self.name(only)),
            _ => None,
        };
        let caption = Phrase::StepCaption { step: step.number, square: square.as_deref() };
        let title = Phrase::StepTitle { size: self.size(), step: step.number };
        (Heading::new(self.say(title), long), Heading::new(self.say(caption), short))
    }

    /// What the user's algorithm changed, and how many pairs then attack.
    fn change_words(&self, step: &State) -> StepWords {
        let added = &self.names(&step.added);
        let gone = &self.names(&step.taken_back);
        let mut words = StepWords::default();
        let caption = self.say(Phrase::ChangeCaption { added: added.len(), gone });
        words.add(caption, self.say(Phrase::Change { added, gone }));
        let pairs = self.say(Phrase::AttackingPairs(attacking_pairs(&self.clashes())));
        words.add(&pairs, pairs.clone());
        words
    }

    /// Where a built-in search went back to, and where that leads.
    fn search_words(&self, step: &State, method: Method) -> StepWords {
        let by = self.shown.by;
        let score = self.score();
        let solution = step.solutions;
        let square = &step.queens.last().map(|&queen| self.name(queen)).unwrap_or_default();
        let label = |label| self.words.label(label);
        let mut words = StepWords::default();
        if let Some(&queen) = step.taken_back.first() {
            let line = Line { by, name: &self.line_name(by.line(queen)) };
            let back = self.say(Phrase::BackTo { line, square: &self.name(queen) });
            words.add(&back, back.clone());
        }
        match step.outcome {
            Outcome::Solved => {
                let found = self.say(Phrase::SolutionCaption { solution, score });
                words.add(&found, self.say(Phrase::AllStand(step.queens.len(), &found)));
            }
            _ if method == Method::Permutations => self.add_flaw(step, &mut words),
            Outcome::Open => words.add("", self.say(Phrase::QueenGoesOn(square))),
            Outcome::DeadEnd => {
                let line = Line { by, name: &self.line_name(step.queens.len() + 1) };
                let after = (!step.queens.is_empty()).then_some(square.as_str());
                words.add(label(Label::DeadEnd), self.say(Phrase::DeadEnd { after, line }));
            }
            Outcome::Pruned => {
                let bound = step.bound.unwrap_or(0);
                let best = step.best.unwrap_or(0);
                words.add(label(Label::Pruned), self.say(Phrase::PrunedAt { square, bound, best }));
            }
            Outcome::Rejected => {
                let attacker = &self.attacker().map(|at| self.name(at)).unwrap_or_default();
                let caption = self.say(Phrase::RejectedCaption { attacker });
                words.add(caption, self.say(Phrase::RejectedAt { square, attacker }));
            }
        }
        words
    }

    /// Why a permutation is no placement.
    fn add_flaw(&self, step: &State, words: &mut StepWords) {
        if let Some(clash) = self.clashes().first() {
            let queens = &self.names(&clash.queens);
            let sentence = self.say(Phrase::Clash { queens, direction: clash.direction });
            return words.add(self.say(Phrase::Attacks(&queens[0], &queens[1])), sentence);
        }
        let is_misplaced = |queen: &&Square| {
            let turned = self.shown.by.line_and_place(**queen, self.size());
            self.shown.turned.forbids(turned)
        };
        let square = step.queens.iter().find(is_misplaced).map(|&queen| self.name(queen));
        let sentence = self.say(Phrase::Misplaced(&square.unwrap_or_default()));
        words.add(self.words.label(Label::Blocked), sentence);
    }

    /// A search's running numbers.
    pub fn ledger(&self) -> String {
        let Situation::Step { step, method } = &*self.situation else {
            return String::new();
        };
        let sum = self.board().score(step.standing());
        self.say(Phrase::Ledger {
            sum: sum.filter(|_| matches!(method, Method::Bound | Method::Own)),
            bound: step.bound,
            best: step.best,
            improves: step.improves,
        })
    }
}
