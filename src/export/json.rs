//! One JSON object for each panel.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::carpet::{Carpet, Cell, Verdict};
use crate::figure::{CarpetLook, Situation, Subject};
use crate::queens::{Board, Clash, Outcome, SearchStep, Solution, Square, Status, clashes};
use crate::words::{CaseVerdict, Coords, Language};

/// A record lists at most this many attacking pairs.
const MOST_ATTACKS: usize = 1_000_000;

pub(super) fn write(subject: &Subject, out: &mut dyn Write) -> io::Result<()> {
    match subject {
        Subject::Carpet { carpet, step, look } => line(out, &snakes_of(carpet, *step, look, None)),
        Subject::Answer { verdict, judged: true, .. } => line(out, &Judgement::of(&**verdict)),
        Subject::Answer { verdict, look, .. } => match verdict.carpet() {
            Some(carpet) => {
                line(out, &snakes_of(&carpet, None, look, Some(Judgement::of(&**verdict))))
            }
            None => line(out, &attempt_of(verdict)),
        },
        Subject::Score(verdict) => line(out, &Judgement::of(&**verdict)),
        Subject::Board { shown, situation, bound, .. } => {
            line(out, &PlacementRecord::of(&shown.board, situation, *bound))
        }
        Subject::Tree { tree, step: Some(step), .. } => {
            line(out, &PlacementRecord::step(&tree.shown.board, &tree.steps[step - 1]))
        }
        Subject::Tree { tree, step: None, .. } => {
            let board = &tree.shown.board;
            let node = |step: &SearchStep| NodeRecord {
                queens: step.queens.clone(),
                outcome: outcome_name(step.outcome),
                limit: step.bound,
            };
            line(
                out,
                &PlacementRecord {
                    detail: ExtraFields::Tree { tree: tree.steps.iter().map(node).collect() },
                    ..PlacementRecord::solved(board, &tree.best)
                },
            )
        }
    }
}

fn line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut buffered = io::BufWriter::new(out);
    serde_json::to_writer(&mut buffered, value)?;
    buffered.write_all(b"\n")?;
    buffered.into_inner().map(drop).map_err(Into::into)
}

/// An array that is never held in memory.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct CarpetRecord<S> {
    n: usize,
    height: Option<i64>,
    width: Option<i64>,
    snakes: S,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(flatten)]
    judgement: Option<Judgement>,
}

#[derive(Serialize)]
struct SnakeRecord<C> {
    length: usize,
    turns: usize,
    cells: C,
}

fn snakes_of(
    carpet: &Carpet,
    step: Option<usize>,
    look: &CarpetLook,
    judgement: Option<Judgement>,
) -> impl Serialize {
    let laid = carpet.snakes().take(step.unwrap_or(carpet.n()));
    let laid = laid.filter(|snake| look.reveals(snake.length()));
    let snakes = Streamed(laid.map(|snake| SnakeRecord {
        length: snake.length(),
        turns: snake.turns(),
        cells: Streamed(snake.cells()),
    }));
    let height = Some(carpet.height() as i64);
    let width = Some(carpet.width() as i64);
    CarpetRecord { n: carpet.n(), height, width, snakes, step, judgement }
}

fn attempt_of(verdict: &Verdict) -> impl Serialize {
    let attempt = verdict.attempt();
    let snakes = attempt.into_iter().flat_map(|attempt| &attempt.snakes).map(|cells| {
        let turns = cells
            .windows(3)
            .filter(|three| three[0].0 != three[2].0 && three[0].1 != three[2].1)
            .count();
        SnakeRecord { length: cells.len(), turns, cells }
    });
    let (height, width) = attempt.map(|attempt| (attempt.height, attempt.width)).unzip();
    CarpetRecord {
        n: verdict.n(),
        height,
        width,
        snakes: Streamed(snakes),
        step: None,
        judgement: Some(Judgement::of(verdict)),
    }
}

/// The verdict on one case of either puzzle.
#[derive(Clone, Serialize)]
pub(crate) struct Judgement {
    case: usize,
    verdict: &'static str,
    faults: Vec<FaultRecord>,
    /// More than are listed when there are thousands.
    fault_count: usize,
    hints: Vec<String>,
}

#[derive(Clone, Serialize)]
struct FaultRecord {
    kind: &'static str,
    line: Option<usize>,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    snakes: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<Cell>,
}

impl Judgement {
    /// Always in English, and with cells counted from 1.
    pub fn of(verdict: &dyn CaseVerdict) -> Self {
        let words = Language::English.words();
        let coords = Some(Coords::One);
        let faults = verdict.faults(words, coords).into_iter().map(|fault| FaultRecord {
            kind: fault.kind.name,
            line: fault.line,
            message: fault.sentence,
            snakes: fault.snakes,
            cells: fault.cells,
        });
        let faults: Vec<_> = faults.collect();
        let outcome = if verdict.is_undecided() {
            "undecided"
        } else if faults.is_empty() {
            "ok"
        } else {
            "wrong"
        };
        Self {
            case: verdict.case(),
            verdict: outcome,
            faults,
            fault_count: verdict.fault_count(),
            hints: verdict.hints(words, coords),
        }
    }
}

#[derive(Serialize)]
struct PlacementRecord {
    size: usize,
    status: &'static str,
    score: Option<i64>,
    bound: Option<i64>,
    queens: Vec<Square>,
    #[serde(flatten)]
    detail: ExtraFields,
}

/// The fields that only some placements have.
#[derive(Serialize)]
#[serde(untagged)]
enum ExtraFields {
    Solved {
        ties: Option<u64>,
        placements: Option<u64>,
    },
    Placed {
        complete: bool,
        attacks: Vec<[Square; 2]>,
    },
    Ranked {
        rank: usize,
        proven: bool,
    },
    Class {
        orbit: usize,
    },
    Step {
        step: usize,
        outcome: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        best: Option<i64>,
    },
    Tree {
        tree: Vec<NodeRecord>,
    },
    None {},
}

#[derive(Serialize)]
struct NodeRecord {
    queens: Vec<Square>,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<i64>,
}

fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Open => "open",
        Outcome::DeadEnd => "dead-end",
        Outcome::Pruned => "pruned",
        Outcome::Solved => "solved",
    }
}

impl PlacementRecord {
    fn of(board: &Board, situation: &Situation, bound: Option<i64>) -> Self {
        let queens = situation.queens();
        let detail = match situation {
            Situation::Solved(solution) => return Self::solved(board, solution),
            Situation::Step { step, .. } | Situation::Node(step) => return Self::step(board, step),
            Situation::Ranked { rank, solution, .. } => {
                ExtraFields::Ranked { rank: *rank, proven: solution.is_decided() }
            }
            Situation::Listed { orbit, .. } => {
                orbit.map_or(ExtraFields::None {}, |orbit| ExtraFields::Class { orbit })
            }
            Situation::Placed { .. } | Situation::Judged(_) | Situation::Suspect(_) => {
                let mut attacks: Vec<_> =
                    clashes(queens).iter().flat_map(Clash::pairs).take(MOST_ATTACKS).collect();
                attacks.sort_unstable();
                ExtraFields::Placed { complete: queens.len() == board.size(), attacks }
            }
        };
        Self::given(board, queens, bound, detail)
    }

    fn step(board: &Board, step: &SearchStep) -> Self {
        let detail = ExtraFields::Step {
            step: step.number,
            outcome: outcome_name(step.outcome),
            limit: step.bound,
            best: step.best,
        };
        let placement = Self::given(board, &step.queens, None, detail);
        // Only a permutation can fill every row and be no placement.
        let is_invalid = step.outcome == Outcome::DeadEnd && step.queens.len() == board.size();
        if is_invalid { Self { status: Status::Invalid.name(), ..placement } } else { placement }
    }

    fn solved(board: &Board, solution: &Solution) -> Self {
        let detail =
            ExtraFields::Solved { ties: solution.ties(), placements: solution.placements() };
        let status = solution.status().name();
        let score = solution.score();
        let bound = solution.bound();
        Self { size: board.size(), status, score, bound, queens: solution.queens().into(), detail }
    }

    /// Queens that no solver vouches for: they are optimal only if they reach a proven bound.
    fn given(board: &Board, queens: &[Square], bound: Option<i64>, detail: ExtraFields) -> Self {
        let score = board.score(queens);
        let complete = queens.len() == board.size();
        let status = match &detail {
            ExtraFields::Placed { attacks, .. } if !attacks.is_empty() => Status::Invalid,
            ExtraFields::Placed { .. } if queens.iter().any(|&queen| board.is_blocked(queen)) => {
                Status::Invalid
            }
            _ if complete && score == bound => Status::Optimal,
            _ => Status::Feasible,
        };
        Self {
            size: board.size(),
            status: status.name(),
            score,
            bound,
            queens: queens.into(),
            detail,
        }
    }
}
