//! One JSON object for each panel.

use std::io::{self, BufWriter, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::carpet::{Carpet, Verdict, turn_cells};
use crate::figure::{CarpetLook, Situation, Subject};
use crate::queens::{Board, Clash, Outcome, Solution, Square, State, Status, Symmetry, clashes};
use crate::words::{Coords, Judgement, Language, Method};

/// A record lists at most this many attacking pairs.
const MOST_ATTACKS: usize = 1_000_000;

pub(super) fn write(subject: &Subject, out: &mut dyn Write) -> io::Result<()> {
    let mut buffered = BufWriter::new(out);
    let mut serializer = serde_json::Serializer::new(&mut buffered);
    let mut record = Record(serializer.serialize_map(None)?);
    record.subject(subject)?;
    // Always in English, and with cells counted from 1.
    if let Some(judgement) = subject.judgement(Language::English.words(), Some(Coords::One)) {
        record.judgement(judgement)?;
    }
    record.0.end()?;
    buffered.write_all(b"\n")?;
    buffered.into_inner().map(drop).map_err(Into::into)
}

/// An object that is written as its fields come. Each method adds some.
struct Record<M>(M);

type Written = serde_json::Result<()>;

impl<M: SerializeMap<Error = serde_json::Error>> Record<M> {
    fn field(&mut self, name: &str, value: impl Serialize) -> Written {
        self.0.serialize_entry(name, &value)
    }

    /// A field that is left out, and not null, when it has no value.
    fn optional(&mut self, name: &str, value: Option<impl Serialize>) -> Written {
        value.map_or(Ok(()), |value| self.field(name, value))
    }

    fn subject(&mut self, subject: &Subject) -> Written {
        match subject {
            Subject::Carpet { carpet, step, look } => self.carpet(carpet, *step, look),
            Subject::CarpetState { state, .. } => {
                // A snake's `length` is its number, also while it has fewer cells.
                let snakes = state.laid().map(|length| SnakeRecord {
                    length,
                    turns: state.turns(length),
                    cells: state.cells(length),
                });
                self.snakes(state.n(), Some((state.height, state.width)), snakes)?;
                self.field("step", state.number)?;
                self.field("caption", &state.caption)
            }
            Subject::Answer { judged: true, .. } | Subject::Score(_) => Ok(()),
            Subject::Answer { verdict, look, .. } => match verdict.carpet() {
                Some(carpet) => self.carpet(&carpet, None, look),
                None => self.attempt(verdict),
            },
            Subject::Board { shown, situation, bound, look } => {
                self.situation(&shown.board, situation, *bound)?;
                let Some(values) = &look.values else { return Ok(()) };
                let rows = values.table.rows().map(|row| Streamed(row.iter().map(number)));
                self.field("values", Streamed(rows))
            }
            Subject::Tree { tree, step: Some(step), .. } => {
                self.step(&tree.shown.board, &tree.steps[step - 1].0, tree.method)
            }
            Subject::Tree { tree, step: None, .. } => {
                let last = tree.steps.last().map_or(&[][..], |(state, _)| &state.queens);
                match &tree.best {
                    Some(best) => self.solved(&tree.shown.board, best)?,
                    None => _ = self.placed(&tree.shown.board, last, None)?,
                }
                let nodes = tree.first_visits().map(|step| NodeRecord {
                    queens: &step.queens,
                    outcome: outcome_name(step.outcome),
                    limit: step.bound,
                    step: (tree.method == Method::Own).then_some(step.number),
                    caption: step.caption.as_deref(),
                });
                self.field("tree", Vec::from_iter(nodes))
            }
        }
    }

    fn carpet(&mut self, carpet: &Carpet, step: Option<usize>, look: &CarpetLook) -> Written {
        let laid = carpet.snakes().take(step.unwrap_or(carpet.n()));
        let snakes = laid.filter(|snake| look.reveals(snake.length())).map(|snake| SnakeRecord {
            length: snake.length(),
            turns: snake.turns(),
            cells: Streamed(snake.cells()),
        });
        self.snakes(carpet.n(), Some((carpet.height(), carpet.width())), snakes)?;
        self.optional("step", step)
    }

    fn attempt(&mut self, verdict: &Verdict) -> Written {
        let attempt = verdict.attempt();
        let snakes = attempt.into_iter().flat_map(|attempt| &attempt.snakes).map(|cells| {
            SnakeRecord { length: cells.len(), turns: turn_cells(cells).count(), cells }
        });
        self.snakes(verdict.n(), attempt.map(|attempt| (attempt.height, attempt.width)), snakes)
    }

    /// The fields that every carpet has.
    fn snakes(
        &mut self,
        n: usize,
        sides: Option<(impl Serialize, impl Serialize)>,
        snakes: impl Iterator<Item: Serialize> + Clone,
    ) -> Written {
        let (height, width) = sides.unzip();
        self.field("n", n)?;
        self.field("height", height)?;
        self.field("width", width)?;
        self.field("snakes", Streamed(snakes))
    }

    fn judgement(&mut self, judgement: Judgement) -> Written {
        let Judgement { case, verdict, faults, fault_count, hints, .. } = judgement;
        self.field("case", case)?;
        self.field("verdict", verdict)?;
        self.field("faults", faults)?;
        self.field("fault_count", fault_count)?;
        self.field("hints", hints)
    }

    fn situation(&mut self, board: &Board, situation: &Situation, bound: Option<i64>) -> Written {
        let queens = situation.queens();
        match situation {
            Situation::Solved(solution) => {
                self.solved(board, solution)?;
                self.field("ties", solution.ties())?;
                self.field("placements", solution.placements())
            }
            Situation::Step { step, method } => self.step(board, step, *method),
            Situation::Node(step) => self.step(board, step, Method::Rows),
            Situation::Image(image) => {
                let attacks = self.placed(board, queens, bound)?;
                let name = |index: usize| Symmetry::ALL[index].1;
                self.field("symmetry", name(image.symmetry))?;
                self.field("same_as", image.same_as.map(name))?;
                self.field("attacks", attacks)
            }
            Situation::Ranked { rank, solution, .. } => {
                self.given(board, queens, bound, true)?;
                self.field("rank", rank)?;
                self.field("proven", solution.is_decided())
            }
            Situation::Listed { orbit, .. } => {
                self.given(board, queens, bound, true)?;
                self.optional("orbit", *orbit)
            }
            Situation::Placed { .. } | Situation::Judged(_) | Situation::Suspect(_) => {
                let attacks = self.placed(board, queens, bound)?;
                self.field("complete", queens.len() == board.size())?;
                self.field("attacks", attacks)
            }
        }
    }

    fn step(&mut self, board: &Board, step: &State, method: Method) -> Written {
        if method == Method::Own {
            let attacks = self.placed(board, &step.queens, None)?;
            self.field("step", step.number)?;
            self.field("caption", &step.caption)?;
            return self.field("attacks", attacks);
        }
        // Only a permutation can fill every row and be no placement.
        let is_invalid = step.outcome == Outcome::Rejected
            || (step.outcome == Outcome::DeadEnd && step.queens.len() == board.size());
        self.given(board, &step.queens, None, !is_invalid)?;
        self.field("step", step.number)?;
        self.field("outcome", outcome_name(step.outcome))?;
        self.optional("limit", step.bound)?;
        self.optional("best", step.best)
    }

    /// Queens that may attack each other, or stand on blocked squares. It returns the attacks.
    fn placed(
        &mut self,
        board: &Board,
        queens: &[Square],
        bound: Option<i64>,
    ) -> serde_json::Result<Vec<[Square; 2]>> {
        let mut attacks: Vec<_> =
            clashes(queens).iter().flat_map(Clash::pairs).take(MOST_ATTACKS).collect();
        attacks.sort_unstable();
        let is_valid = attacks.is_empty() && !queens.iter().any(|&queen| board.is_blocked(queen));
        self.given(board, queens, bound, is_valid).map(|()| attacks)
    }

    /// Queens that no solver vouches for: they are optimal only if they reach a proven bound.
    fn given(
        &mut self,
        board: &Board,
        queens: &[Square],
        bound: Option<i64>,
        is_valid: bool,
    ) -> Written {
        let score = board.score(queens);
        let status = match is_valid {
            true if queens.len() == board.size() && score == bound => Status::Optimal,
            true => Status::Feasible,
            false => Status::Invalid,
        };
        self.standing(board, status, [score, bound])?;
        self.field("queens", queens)
    }

    fn solved(&mut self, board: &Board, solution: &Solution) -> Written {
        self.standing(board, solution.status(), [solution.score(), solution.bound()])?;
        self.field("queens", solution.queens())
    }

    /// The fields that every placement starts with.
    fn standing(
        &mut self,
        board: &Board,
        status: Status,
        [score, bound]: [Option<i64>; 2],
    ) -> Written {
        self.field("size", board.size())?;
        self.field("status", status.name())?;
        self.field("score", score)?;
        self.field("bound", bound)
    }
}

/// An array that is never held in memory.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct SnakeRecord<C> {
    length: usize,
    turns: usize,
    cells: C,
}

#[derive(Serialize)]
struct NodeRecord<'a> {
    queens: &'a [Square],
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caption: Option<&'a str>,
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

/// A whole value is written without a fraction.
fn number(value: &Option<f64>) -> serde_json::Value {
    match *value {
        Some(value) if (value as i64) as f64 == value => (value as i64).into(),
        value => value.into(),
    }
}
