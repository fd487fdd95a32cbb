//! One JSON object for each panel.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::carpet::{self, Carpet, Cell, Verdict};
use crate::figure::{CarpetLook, Situation, Subject};
use crate::queens::{Board, Clash, Outcome, Solution, Square, State, Status, Symmetry, clashes};
use crate::words::{CaseVerdict, Coords, Language, Method};

/// A record lists at most this many attacking pairs.
const MOST_ATTACKS: usize = 1_000_000;

pub(super) fn write(subject: &Subject, out: &mut dyn Write) -> io::Result<()> {
    match subject {
        Subject::Carpet { carpet, step, look } => line(out, &snakes_of(carpet, *step, look, None)),
        Subject::CarpetState { state, .. } => line(out, &state_of(state)),
        Subject::Answer { verdict, judged: true, .. } => line(out, &Judgement::of(&**verdict)),
        Subject::Answer { verdict, look, .. } => match verdict.carpet() {
            Some(carpet) => {
                line(out, &snakes_of(&carpet, None, look, Some(Judgement::of(&**verdict))))
            }
            None => line(out, &attempt_of(verdict)),
        },
        Subject::Score(verdict) => line(out, &Judgement::of(&**verdict)),
        Subject::Board { shown, situation, bound, look } => {
            let placement = PlacementRecord::of(&shown.board, situation, *bound);
            match &look.values {
                Some(values) => {
                    let rows = values.table.rows().map(|row| Streamed(row.iter().map(number)));
                    line(out, &WithValues { placement, values: Streamed(rows) })
                }
                None => line(out, &placement),
            }
        }
        Subject::Tree { tree, step: Some(step), .. } => {
            let (state, _) = &tree.steps[step - 1];
            line(out, &PlacementRecord::step(&tree.shown.board, state, tree.method))
        }
        Subject::Tree { tree, step: None, best, .. } => {
            let board = &tree.shown.board;
            let node = |step: &State| NodeRecord {
                queens: step.queens.clone(),
                outcome: outcome_name(step.outcome),
                limit: step.bound,
                step: (tree.method == Method::Own).then_some(step.number),
                caption: step.caption.clone(),
            };
            let last = tree.steps.last().map_or(&[][..], |(state, _)| &state.queens);
            let result = match best {
                Some(best) => PlacementRecord::solved(board, best),
                None => PlacementRecord::placed(board, last, None, |_| ExtraFields::None {}),
            };
            let detail = ExtraFields::Tree { tree: tree.first_visits().map(node).collect() };
            line(out, &PlacementRecord { detail, ..result })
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

#[derive(Serialize)]
struct WithCaption<'a, R> {
    #[serde(flatten)]
    record: R,
    caption: Option<&'a str>,
}

/// A snake's `length` is its number, also while it has fewer cells.
fn state_of(state: &carpet::State) -> impl Serialize {
    let snakes = Streamed(state.laid().map(|snake| SnakeRecord {
        length: snake,
        turns: state.turns(snake),
        cells: state.cells(snake),
    }));
    let height = Some(state.height as i64);
    let width = Some(state.width as i64);
    let step = Some(state.number);
    let record = CarpetRecord { n: state.n(), height, width, snakes, step, judgement: None };
    WithCaption { record, caption: state.caption.as_deref() }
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

#[derive(Serialize)]
struct WithValues<V> {
    #[serde(flatten)]
    placement: PlacementRecord,
    values: V,
}

/// A whole value is written without a fraction.
fn number(value: &Option<f64>) -> serde_json::Value {
    match *value {
        Some(value) if (value as i64) as f64 == value => (value as i64).into(),
        value => value.into(),
    }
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
    OwnStep {
        step: usize,
        caption: Option<String>,
        attacks: Vec<[Square; 2]>,
    },
    Image {
        symmetry: &'static str,
        same_as: Option<&'static str>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caption: Option<String>,
}

fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Open => "open",
        Outcome::DeadEnd => "dead-end",
        Outcome::Pruned => "pruned",
        Outcome::Rejected => "rejected",
        Outcome::Solved => "solved",
    }
}

impl PlacementRecord {
    fn of(board: &Board, situation: &Situation, bound: Option<i64>) -> Self {
        let queens = situation.queens();
        let detail = match situation {
            Situation::Solved(solution) => return Self::solved(board, solution),
            Situation::Step { step, method } => return Self::step(board, step, *method),
            Situation::Node(step) => return Self::step(board, step, Method::Rows),
            Situation::Image(image) => {
                let name = |index: usize| Symmetry::ALL[index].1;
                let symmetry = name(image.symmetry);
                let same_as = image.same_as.map(name);
                return Self::placed(board, queens, bound, |attacks| ExtraFields::Image {
                    symmetry,
                    same_as,
                    attacks,
                });
            }
            Situation::Ranked { rank, solution, .. } => {
                ExtraFields::Ranked { rank: *rank, proven: solution.is_decided() }
            }
            Situation::Listed { orbit, .. } => {
                orbit.map_or(ExtraFields::None {}, |orbit| ExtraFields::Class { orbit })
            }
            Situation::Placed { .. } | Situation::Judged(_) | Situation::Suspect(_) => {
                let complete = queens.len() == board.size();
                return Self::placed(board, queens, bound, |attacks| ExtraFields::Placed {
                    complete,
                    attacks,
                });
            }
        };
        Self::given(board, queens, bound, detail)
    }

    /// Queens that may attack each other, or stand on blocked squares.
    fn placed(
        board: &Board,
        queens: &[Square],
        bound: Option<i64>,
        detail: impl FnOnce(Vec<[Square; 2]>) -> ExtraFields,
    ) -> Self {
        let mut attacks: Vec<_> =
            clashes(queens).iter().flat_map(Clash::pairs).take(MOST_ATTACKS).collect();
        attacks.sort_unstable();
        let is_invalid = !attacks.is_empty() || queens.iter().any(|&queen| board.is_blocked(queen));
        let placement = Self::given(board, queens, bound, detail(attacks));
        if is_invalid { Self { status: Status::Invalid.name(), ..placement } } else { placement }
    }

    fn step(board: &Board, step: &State, method: Method) -> Self {
        if method == Method::Own {
            let caption = step.caption.clone();
            let detail = |attacks| ExtraFields::OwnStep { step: step.number, caption, attacks };
            return Self::placed(board, &step.queens, None, detail);
        }
        let detail = ExtraFields::Step {
            step: step.number,
            outcome: outcome_name(step.outcome),
            limit: step.bound,
            best: step.best,
        };
        let placement = Self::given(board, &step.queens, None, detail);
        // Only a permutation can fill every row and be no placement.
        let is_invalid = step.outcome == Outcome::Rejected
            || (step.outcome == Outcome::DeadEnd && step.queens.len() == board.size());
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
        let status = if complete && score == bound { Status::Optimal } else { Status::Feasible };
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
