//! Why these queens stand on a board, in words.

use crate::figure::panel::Heading;
use crate::figure::words::{counted, number, sentences};
use crate::queens::{Board, Outcome, ScoreFault, SearchStep, Solution, Square, Status, clashes};

pub(crate) enum Story {
    Solved(Solution),
    /// The user's own queens; a whole, peaceful placement comes with the best for comparison.
    Placed {
        queens: Vec<Square>,
        best: Option<Solution>,
    },
    Ranked {
        rank: usize,
        solution: Solution,
        best: i64,
    },
    /// One of all placements, or the first of a class of this many symmetric ones.
    Listed {
        number: usize,
        of: usize,
        queens: Vec<Square>,
        orbit: Option<usize>,
    },
    /// `solutions` counts those found so far.
    Step {
        number: usize,
        step: SearchStep,
        solutions: usize,
    },
    Judged {
        best: Solution,
        faults: Vec<ScoreFault>,
    },
}

impl Story {
    pub fn queens(&self) -> &[Square] {
        match self {
            Story::Solved(solution)
            | Story::Ranked { solution, .. }
            | Story::Judged { best: solution, .. } => solution.queens(),
            Story::Placed { queens, .. } | Story::Listed { queens, .. } => queens,
            Story::Step { step, .. } => &step.queens,
        }
    }
}

/// "Eight queens", "24 queens".
pub(crate) fn queens_title(size: usize) -> String {
    let words = [
        "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven",
        "Twelve",
    ];
    match words.get(size - 1) {
        Some(word) => format!("{word} queen{}", if size == 1 { "" } else { "s" }),
        None => format!("{size} queens"),
    }
}

pub(super) struct Teller<'a> {
    pub board: &'a Board,
    pub story: &'a Story,
    pub case: Option<usize>,
    pub name: &'a dyn Fn(Square) -> String,
}

impl Teller<'_> {
    /// The heading of a page, and the caption on a sheet.
    pub fn words(&self) -> (Heading, Heading) {
        let queens = queens_title(self.board.size());
        let score = self.board.score(self.story.queens()).map(number);
        let scored = |start: String| {
            score.as_ref().map_or(start.clone(), |score| format!("{start}, score {score}"))
        };
        let case = self.case.map_or(String::new(), |case| format!("Board {case}: "));
        match self.story {
            Story::Solved(solution) => {
                let (result, detail) = self.solved(solution);
                let title = if result.is_empty() { queens } else { format!("{queens}, {result}") };
                let caption = if result.is_empty() { "solved" } else { &result };
                (Heading::new(title, &detail), Heading::new(format!("{case}{caption}"), detail))
            }
            Story::Placed { queens: placed, best } => {
                let heading = self.placed(placed, best.as_ref(), scored(queens));
                (
                    heading.clone(),
                    Heading { subtitle: format!("{case}{}", heading.subtitle), ..heading },
                )
            }
            Story::Ranked { rank, solution, best } => {
                let gap = match solution.score().map_or(0, |score| score.abs_diff(*best)) {
                    _ if solution.status() != Status::Optimal => "rank unproven".into(),
                    0 if *rank == 1 => "the best".into(),
                    0 => "ties with the best".into(),
                    gap => format!("{} from the best", number(gap)),
                };
                let heading = Heading::new(scored(queens), format!("Number {rank}: {gap}."));
                (heading, Heading::new(scored(format!("No. {rank}")), gap))
            }
            Story::Listed { number, of, orbit, .. } => {
                let class = orbit.map(|orbit| format!("orbit of {orbit}"));
                let detail: Vec<_> = score
                    .iter()
                    .map(|score| format!("score {score}"))
                    .chain(class.clone())
                    .collect();
                let place = class.map_or(format!("Placement {number} of {of}."), |class| {
                    format!("Class {number} of {of}: an {class}.")
                });
                (
                    Heading::new(scored(queens), place),
                    Heading::new(format!("No. {number}"), detail.join(", ")),
                )
            }
            Story::Step { number, step, solutions } => {
                let (row, square) = (
                    step.queens.len(),
                    step.queens.last().map_or(String::new(), |&q| (self.name)(q)),
                );
                let (short, long) = match step.outcome {
                    Outcome::Open => (String::new(), format!("A queen goes on {square}.")),
                    Outcome::DeadEnd => (
                        "dead end".into(),
                        format!("Dead end: after {square}, the next row has no free square."),
                    ),
                    Outcome::Solved => {
                        let found = scored(format!("solution {solutions}"));
                        (found.clone(), format!("All {row} stand: {found}."))
                    }
                };
                (
                    Heading::new(format!("{queens}, step {number}"), long),
                    Heading::new(format!("Step {number}: {square}"), short),
                )
            }
            Story::Judged { best, faults } => {
                let (result, detail) = self.solved(best);
                let heading = match faults.is_empty() {
                    true => Heading::new(format!("Accepted: {result}"), format!("{case}{detail}")),
                    false => Heading::new(
                        format!(": {result}"),
                        format!("{case}the best placement is shown."),
                    )
                    .alarming("Wrong answer"),
                };
                (heading.clone(), heading)
            }
        }
    }

    /// The result for a title, and the sentence that qualifies it.
    fn solved(&self, solution: &Solution) -> (String, String) {
        let (best, beyond) = if solution.minimized { ("lowest", "less") } else { ("best", "more") };
        let Some(score) = solution.score().map(number) else {
            return match (solution.status(), solution.placements()) {
                (Status::Infeasible, _) => {
                    ("no placement".into(), "It is proven that this board has none.".into())
                }
                (Status::Unknown, _) => (
                    "undecided".into(),
                    "The search stopped before it found a placement or ruled one out.".into(),
                ),
                (_, Some(1)) => (String::new(), "The only placement.".into()),
                (_, Some(all)) => {
                    (String::new(), format!("The first of {} placements.", number(all)))
                }
                (_, None) => (String::new(), "No two share a row, a column or a diagonal.".into()),
            };
        };
        if solution.status() != Status::Optimal {
            let bound = solution
                .bound()
                .map(|bound| format!(" No placement scores {beyond} than {}.", number(bound)));
            return (
                format!("score {score}, unproven"),
                format!("Unproven: the search was stopped.{}", bound.unwrap_or_default()),
            );
        }
        let detail = match (solution.ties(), solution.placements(), solution.runner_up()) {
            (_, Some(1), _) => "The only placement.".into(),
            (Some(1), Some(all), Some(next)) => format!(
                "Unique {best} of {} placements; the runner-up scores {}.",
                number(all),
                number(next)
            ),
            (Some(2), Some(2), _) => {
                "Both placements tie on this board; the first is shown.".into()
            }
            (Some(ties), Some(all), _) if ties == all => {
                format!("All {} placements tie on this board; the first is shown.", number(all))
            }
            (Some(ties), Some(all), _) => format!(
                "{} of the {} placements tie; the first is shown.",
                number(ties),
                number(all)
            ),
            _ => format!("Proven: no placement scores {beyond}."),
        };
        (format!("{best} score {score}"), detail)
    }

    fn placed(&self, queens: &[Square], best: Option<&Solution>, title: String) -> Heading {
        let (size, pairs) = (self.board.size(), clashes(queens).len());
        let count = format!("{} on the {size} × {size} board", counted(queens.len(), "queen"));
        if pairs > 0 {
            return Heading::new(
                format!(": {}", counted(pairs, "attacking pair")),
                sentences([count]),
            )
            .alarming("Invalid");
        }
        if queens.is_empty() {
            return Heading::new(format!("The {size} × {size} board"), "");
        }
        if queens.len() < size {
            return Heading::new(count, format!("None attacks another; a placement needs {size}."));
        }
        let comparison = match (
            self.board.score(queens),
            best.and_then(|best| Some((best.score()?, best.status()))),
        ) {
            (Some(score), Some((best, Status::Optimal))) if score == best => {
                "Valid, and no placement does better.".into()
            }
            (Some(score), Some((best, Status::Optimal))) => {
                format!(
                    "Valid, but {} from the best, which scores {}.",
                    number(score.abs_diff(best)),
                    number(best)
                )
            }
            (Some(_), Some((best, _))) => {
                format!("Valid. The search was stopped at {}, unproven.", number(best))
            }
            _ => "Valid: no two share a row, a column or a diagonal.".into(),
        };
        Heading::new(title, comparison)
    }
}
