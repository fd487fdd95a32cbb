//! The exact layout that UVa demands: each score alone on its line, in width 5.

use super::verdict::{Cause, Fault};
use crate::input::{Source, Token, shortened, take_line};

/// An output's lines, visited in order.
pub(super) struct Lines<'a> {
    rest: &'a str,
    current: &'a str,
    /// Of `current`, from 1.
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn of(output: &'a Source) -> Self {
        Self { rest: output.text(), current: "", number: 0 }
    }

    /// Moves to the next token's line, and says how it differs from the line for this score.
    pub fn compare(&mut self, token: Token<'_>, score: &str) -> Option<Fault> {
        let blank = (token.line > self.number + 1).then_some(self.number + 1);
        while self.number < token.line {
            self.current = take_line(&mut self.rest);
            self.number += 1;
        }
        let wanted = format!("{score:>5}");
        if self.current != wanted {
            let cause = Cause::Layout { text: shortened(self.current), wanted };
            return Some(Fault::new(cause, Some(token.line)));
        }
        blank.map(|line| Fault::new(Cause::BlankLine, Some(line)))
    }

    /// A fault if a line follows that of the last token.
    pub fn blank_tail(&self) -> Option<Fault> {
        (!self.rest.is_empty()).then(|| Fault::new(Cause::BlankLine, Some(self.number + 1)))
    }
}
