//! Judging the scores that a program printed.

use super::{Board, Solution, placements};
use crate::input::{Source, Token, counted, shortened};

/// Up to this size, every placement is tried for a wrong score.
const SEARCHED_SIZE: usize = 12;

/// Stands for the score of a board without a placement.
const NO_SCORE: &str = "none";

/// A score as the judge's output has it, before it is padded.
pub(crate) fn score_text(score: Option<i64>) -> String {
    score.map_or(NO_SCORE.into(), |score| score.to_string())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScoreFault {
    /// The name in JSON.
    pub kind: &'static str,
    pub line: Option<usize>,
    pub message: String,
}

/// For each board, what is wrong with its score. Every solution must be proven.
pub(crate) fn check_scores(cases: &[(&Board, &Solution)], answer: &Source) -> Vec<Vec<ScoreFault>> {
    let mut tokens = answer.tokens();
    let judge = |&(board, best): &(&Board, &Solution)| {
        Vec::from_iter(fault(board, best.score(), tokens.next()))
    };
    let mut verdicts: Vec<_> = cases.iter().map(judge).collect();
    if let Some(extra) = tokens.next() {
        let (expected, text) = (counted(cases.len(), "score"), shortened(extra.text));
        let message = format!("The output goes on after {expected}, with `{text}`.");
        verdicts.resize(cases.len().max(1), Vec::new());
        let last = verdicts.len() - 1;
        verdicts[last].push(ScoreFault { kind: "extra", line: Some(extra.line), message });
    }
    verdicts
}

fn fault(board: &Board, best: Option<i64>, token: Option<Token<'_>>) -> Option<ScoreFault> {
    let Some(token) = token else {
        let message =
            format!("The output ends before this board's score, which is {}.", score_text(best));
        return Some(ScoreFault { kind: "missing", line: None, message });
    };
    let Some(best) = best else {
        let message = format!("This board has no placement, so its answer is `{NO_SCORE}`.");
        return (token.text != NO_SCORE).then_some(ScoreFault {
            kind: "score",
            line: Some(token.line),
            message,
        });
    };
    let (kind, message) = match token.integer() {
        Ok(claimed) if claimed == best => return None,
        Ok(claimed) => (
            "score",
            format!("The best score is {best}, not {claimed}. {}", reach(board, claimed, best)),
        ),
        Err(cause) => {
            ("syntax", format!("{}; the best score is {best}.", cause.describe(token.text)))
        }
    };
    Some(ScoreFault { kind, line: Some(token.line), message })
}

/// Whether any placement has the claimed score, which tells a weak search from a broken rule.
fn reach(board: &Board, claimed: i64, best: i64) -> String {
    if claimed < best && board.size() > SEARCHED_SIZE {
        return format!("The board is too large to say whether a placement scores {claimed}.");
    }
    let matching =
        || placements(board).filter(|queens| board.score(queens) == Some(claimed)).count();
    match if claimed > best { 0 } else { matching() } {
        0 => format!("No placement scores {claimed}."),
        1 => format!("One placement scores {claimed}, but it is not the best."),
        many => format!("{many} placements score {claimed}, but they are not the best."),
    }
}
