//! Comparing an output with the proven scores.

use std::sync::Arc;

use super::faulty_search::SEARCHED_SIZE;
use super::mistakes::explain;
use super::presentation::Lines;
use super::verdict::{Cause, Fault, Hint, Verdict};
use crate::error::{Error, ErrorKind};
use crate::input::{Source, Token, shortened};
use crate::queens::board::{Board, Square};
use crate::queens::enumerate::placements;
use crate::queens::solution::Solution;
use crate::queens::solver::Solver;

/// Stands for the score of a board without a placement.
const NO_SCORE: &str = "none";

/// A score as the judge's output has it, before it is padded.
pub(crate) fn score_text(score: Option<i64>) -> String {
    score.map_or(NO_SCORE.into(), |score| score.to_string())
}

/// The boards of an input with their proven scores, ready to judge any number of outputs.
///
/// ```
/// use kilim::Source;
/// use kilim::queens::{Board, FaultKind, Judge, Solver};
///
/// let judge = Judge::new([Board::random(8, 7)?], &Solver::new())?;
/// assert!(judge.check(&Source::new("right", "  545\n"))[0].is_ok());
/// let wrong = judge.check(&Source::new("wrong", "  514\n")).remove(0);
/// assert_eq!(wrong.faults()[0].kind(), FaultKind::Score);
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge {
    cases: Vec<(Arc<Board>, Arc<Solution>)>,
    strict: bool,
}

impl Judge {
    /// Solves every board.
    ///
    /// # Errors
    /// When a board has no weights, or the solver is stopped before it proves a score.
    pub fn new(boards: impl IntoIterator<Item = Board>, solver: &Solver) -> Result<Self, Error> {
        let solve = |(case, board): (usize, Board)| {
            if !board.has_weights() {
                let message = format!("board {case} has no weights, so it has no score");
                return Err(Error::of(ErrorKind::NeedsWeights, message));
            }
            let best = solver.solve(&board);
            if !best.is_decided() {
                let message = format!("cannot judge board {case}: its best score is unproven");
                return Err(Error::of(ErrorKind::Unproven, message).with_hint("search for longer"));
            }
            Ok((Arc::new(board), Arc::new(best)))
        };
        let cases = (1..).zip(boards).map(solve).collect::<Result<_, _>>()?;
        Ok(Self { cases, strict: false })
    }

    /// Whether each score must stand alone on its line, in width 5 and without a `+` or leading
    /// zeros. Otherwise another layout only gets [`Verdict::warnings`].
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// A verdict for each board. Output after the last score is a fault of the last verdict.
    pub fn check(&self, output: &Source) -> Vec<Verdict> {
        let mut tokens = output.tokens();
        let mut lines = Lines::of(output);
        let mut verdicts = Vec::with_capacity(self.cases.len());
        // Remembered, so that a long blank tail is not crossed again for every missing score.
        let mut has_ended = false;
        for (case, solved) in (1..).zip(&self.cases) {
            let mut verdict = Verdict::new(case, Some(solved.clone()));
            let best = solved.1.score();
            let token = if has_ended { None } else { tokens.next() };
            let is_cut_off = match token {
                Some(token) => {
                    let slip = lines.compare(token, &score_text(best));
                    judge_score(&mut verdict, &solved.0, best, token);
                    verdict.warnings.extend(slip.filter(|_| verdict.faults.is_empty()));
                    let is_last = token.span().end == output.text().len();
                    is_last && !verdict.is_ok() && score_text(best).starts_with(token.text)
                }
                None => {
                    verdict.faults.push(Fault::new(Cause::Missing { best }, None));
                    true
                }
            };
            if is_cut_off && !std::mem::replace(&mut has_ended, true) {
                verdict.likely_reasons.push(Hint::CutOff);
            }
            verdicts.push(verdict);
        }
        if let Some(extra) = tokens.next() {
            let cause = Cause::Extra { expected: verdicts.len(), text: shortened(extra.text) };
            let mut last = verdicts.pop().unwrap_or_else(|| Verdict::new(1, None));
            last.faults.push(Fault::new(cause, Some(extra.line)));
            verdicts.push(last);
        } else if let Some(last) = verdicts.last_mut().filter(|last| last.is_ok()) {
            last.warnings.extend(lines.blank_tail());
        }
        if self.strict {
            verdicts.iter_mut().for_each(Verdict::count_warnings_as_faults);
        }
        explain(&mut verdicts);
        verdicts
    }
}

fn judge_score(verdict: &mut Verdict, board: &Board, best: Option<i64>, token: Token<'_>) {
    verdict.claimed = token.integer().ok();
    let cause = match (best, token.integer()) {
        (None, _) if token.text == NO_SCORE => return,
        (None, _) => Cause::NoPlacement,
        (Some(best), Ok(claimed)) if claimed == best => return,
        (Some(best), Ok(claimed)) => {
            let reach;
            (reach, verdict.scoring_placement) = placements_scoring(board, claimed, best);
            Cause::Wrong { best, claimed, reach }
        }
        (Some(best), Err(error)) => Cause::Unreadable { text: shortened(token.text), error, best },
    };
    verdict.faults.push(Fault::new(cause, Some(token.line)));
}

/// How many placements have the claimed score, and the first of them.
fn placements_scoring(
    board: &Board,
    claimed: i64,
    best: i64,
) -> (Option<usize>, Option<Vec<Square>>) {
    if claimed > best {
        return (Some(0), None);
    } else if board.size() > SEARCHED_SIZE {
        return (None, None);
    }
    let mut scoring = placements(board).filter(|queens| board.score(queens) == Some(claimed));
    let first = scoring.next();
    (Some(first.as_ref().map_or(0, |_| 1 + scoring.count())), first)
}
