//! Why these queens stand on a board, in words.

use super::look::{Search, SquareLabels};
use super::position::{Position, Situation};
use crate::figure::panel::Heading;
use crate::queens::{
    Clash, Goal, Outcome, SearchStep, Solution, Square, Status, Verdict, attacking_pairs, misplaced,
};
use crate::words::{
    Alarm, BoardPoint, Comparison, Found, Gap, Label, Phrase, Standing, Words, signed,
};

pub(super) struct BoardWords<'a> {
    pub position: &'a Position,
    pub words: &'static dyn Words,
}

impl BoardWords<'_> {
    pub fn say(&self, phrase: Phrase<'_>) -> String {
        self.words.say(phrase)
    }

    fn size(&self) -> usize {
        self.position.board().size()
    }

    fn score(&self) -> Option<i64> {
        self.position.board().score(self.position.queens())
    }

    fn title(&self, found: Found) -> String {
        self.say(Phrase::BoardTitle { size: self.size(), point: self.position.look.point(), found })
    }

    /// The queens' score, with no claim that it is the best.
    fn scored(&self) -> Found {
        match self.score() {
            Some(score) if self.position.situation.is_unproven() => Found::Unproven(score),
            score => score.map_or(Found::Placement, Found::Score),
        }
    }

    fn scored_title(&self) -> String {
        self.title(self.scored())
    }

    fn on_board(&self, sentence: String) -> String {
        match self.position.shown.case {
            Some(case) => self.say(Phrase::OnBoard { case, sentence: &sentence }).trim_end().into(),
            None => sentence,
        }
    }

    /// The heading of a page, and the caption on a sheet.
    pub fn headings(&self) -> (Heading, Heading) {
        let score = self.score();
        match &*self.position.situation {
            Situation::Solved(solution) => {
                let found = found(solution);
                let standing = self.say(Phrase::Standing(standing(solution)));
                let caption =
                    self.say(Phrase::BoardCaption { case: self.position.shown.case, found });
                (Heading::new(self.title(found), &standing), Heading::new(caption, standing))
            }
            Situation::Placed { queens, best, number: Some(number) } => {
                let heading = self.placed(queens, best.as_deref());
                let caption = self.numbered_caption(*number, best.as_deref(), &heading);
                (heading, caption)
            }
            Situation::Placed { queens, best, number: None } => {
                let heading = self.placed(queens, best.as_deref());
                let caption = self.caption_among_boards(&heading);
                (heading, caption)
            }
            &Situation::Ranked { rank, ref solution, best } => {
                let gap = match solution.score().map_or(0, |score| score.abs_diff(best)) {
                    _ if solution.status() != Status::Optimal => Gap::Unproven,
                    0 if rank == 1 => Gap::Best,
                    0 => Gap::Tied,
                    gap => Gap::Behind(gap),
                };
                let caption = Heading::new(
                    self.say(Phrase::Numbered { number: rank, found: self.scored() }),
                    self.say(Phrase::Gap(gap)),
                );
                (Heading::new(self.scored_title(), self.say(Phrase::Rank { rank, gap })), caption)
            }
            &Situation::Listed { number, of, orbit, .. } => (
                Heading::new(
                    self.scored_title(),
                    self.say(Phrase::PlacementOf { number, of, orbit }),
                ),
                Heading::new(
                    self.say(Phrase::Numbered { number, found: Found::Placement }),
                    self.say(Phrase::PlacementCaption { score, orbit }),
                ),
            ),
            Situation::Step { step, search } => self.step(step, *search),
            Situation::Node(step) => self.step(step, Search::Rows),
            Situation::Judged(verdict) => {
                // Beside the queens that explain a wrong score, the verdict heads the whole sheet.
                let best = verdict.best().filter(|_| verdict.suspect().is_some());
                let beside = best.map(|best| {
                    Heading::new(
                        self.say(Phrase::BestPlacement(found(best))),
                        self.say(Phrase::Standing(standing(best))),
                    )
                });
                (self.judged(verdict), beside.unwrap_or_else(|| self.judged(verdict)))
            }
            Situation::Suspect(verdict) => (self.suspect(verdict), self.suspect(verdict)),
        }
    }

    /// The caption of one of several boards, whose page would have this heading.
    fn caption_among_boards(&self, heading: &Heading) -> Heading {
        let position = self.position;
        // Empty boards would all have one title, so their numbers take its place.
        let is_empty = position.queens().is_empty() && position.look.point() == BoardPoint::Plain;
        match position.shown.case.filter(|_| is_empty) {
            Some(case) => Heading::new(self.say(Phrase::BoardNumber(case)), &heading.subtitle),
            None => {
                Heading { subtitle: self.on_board(heading.subtitle.clone()), ..heading.clone() }
            }
        }
    }

    /// The caption of one of the user's several placements, whose page would have this heading.
    fn numbered_caption(
        &self,
        number: usize,
        best: Option<&Solution>,
        heading: &Heading,
    ) -> Heading {
        if !heading.alarm().is_empty() {
            let title = self.say(Phrase::Numbered { number, found: Found::Placement });
            return Heading::alarming([title, String::new()], &heading.title);
        }
        let score = self.score();
        let best = best.filter(|best| best.is_decided()).and_then(Solution::score);
        let detail = match score.zip(best).map(|(score, best)| score.abs_diff(best)) {
            Some(0) => self.say(Phrase::Gap(Gap::Best)),
            Some(gap) => self.say(Phrase::Gap(Gap::Behind(gap))),
            None if self.position.queens().len() < self.size() => heading.title.clone(),
            None => String::new(),
        };
        Heading::new(self.say(Phrase::Numbered { number, found: self.scored() }), detail)
    }

    /// Over the queens that give a wrong score.
    fn suspect(&self, verdict: &Verdict) -> Heading {
        let pairs = attacking_pairs(&self.position.clashes());
        let queens = self.position.queens().len();
        let flaw = if pairs > 0 {
            self.words.alarm(Alarm::Invalid { pairs }).concat()
        } else {
            self.say(Phrase::QueensOnBoard { queens, size: self.size() })
        };
        let title = self.say(Phrase::SuspectCaption { claimed: verdict.claimed().unwrap_or(0) });
        Heading::new(title, self.words.sentences([flaw]))
    }

    fn judged(&self, verdict: &Verdict) -> Heading {
        let found = verdict.best().map_or(Found::Nothing, found);
        match verdict.best() {
            Some(best) if verdict.is_ok() => Heading::new(
                self.say(Phrase::AcceptedScore(found)),
                self.on_board(self.say(Phrase::Standing(standing(best)))),
            ),
            _ => {
                let shown = if self.position.queens().is_empty() {
                    ""
                } else {
                    self.words.label(Label::BestIsShown)
                };
                Heading::alarming(
                    self.words.alarm(Alarm::WrongScore { printed: verdict.claimed(), found }),
                    self.on_board(shown.into()),
                )
            }
        }
    }

    fn step(&self, step: &SearchStep, search: Search) -> (Heading, Heading) {
        let position = self.position;
        let score = self.score();
        let solution = step.solutions;
        let square = &step.queens.last().map(|&queen| position.name(queen)).unwrap_or_default();
        let label = |label| self.words.label(label).to_owned();
        let (short, long) = match step.outcome {
            Outcome::Solved => (
                self.say(Phrase::SolutionCaption { solution, score }),
                self.say(Phrase::AllStand { queens: step.queens.len(), solution, score }),
            ),
            _ if search == Search::Permutations => match position.clashes().first() {
                Some(clash) => {
                    let [one, other] = clash.ends().map(|queen| position.name(queen));
                    (self.say(Phrase::Attacks(&one, &other)), self.clash(clash))
                }
                None => {
                    let square =
                        misplaced(position.board(), &step.queens).map(|queen| position.name(queen));
                    (
                        label(Label::Blocked),
                        self.say(Phrase::Misplaced(&square.unwrap_or_default())),
                    )
                }
            },
            Outcome::Open => (String::new(), self.say(Phrase::QueenGoesOn(square))),
            Outcome::DeadEnd if step.queens.is_empty() => (
                label(Label::DeadEnd),
                self.say(Phrase::StuckAtOnce { row: &position.row_name(1) }),
            ),
            Outcome::DeadEnd => {
                let row = &position.row_name(step.queens.len() + 1);
                (label(Label::DeadEnd), self.say(Phrase::DeadEndAt { square, row }))
            }
            Outcome::Pruned => {
                let bound = step.bound.unwrap_or(0);
                let best = step.best.unwrap_or(0);
                (label(Label::Pruned), self.say(Phrase::PrunedAt { square, bound, best }))
            }
        };
        let back = step.taken_back.first().map(|queen| {
            self.say(Phrase::BackTo {
                row: &position.row_name(queen.0),
                square: &position.name(*queen),
            })
        });
        let short =
            Vec::from_iter(back.iter().cloned().chain((!short.is_empty()).then_some(short)))
                .join("\n");
        let square = Some(square.as_str())
            .filter(|square| search != Search::Permutations && !square.is_empty());
        (
            Heading::new(
                self.say(Phrase::StepTitle { size: self.size(), step: step.number }),
                self.words.sentences(back.into_iter().chain([long])),
            ),
            Heading::new(self.say(Phrase::StepCaption { step: step.number, square }), short),
        )
    }

    fn placed(&self, queens: &[Square], best: Option<&Solution>) -> Heading {
        let position = self.position;
        let size = self.size();
        let count = self.say(Phrase::QueensOnBoard { queens: queens.len(), size });
        let pairs = attacking_pairs(&position.clashes());
        if pairs > 0 {
            return Heading::alarming(
                self.words.alarm(Alarm::Invalid { pairs }),
                self.words.sentences([count]),
            );
        }
        let trespassers = position.trespassers().len();
        if trespassers > 0 {
            let title = self.words.alarm(Alarm::OnBlockedSquares { queens: trespassers });
            return Heading::alarming(title, self.words.sentences([count]));
        }
        // The masks or the diagonals are the point, and not that queens are missing.
        let is_about_numbers =
            position.look.labels != SquareLabels::Weights && !position.look.attacks;
        let about_masks =
            position.masks().map(|_| self.masks()).or(is_about_numbers.then(String::new));
        match queens {
            [] => Heading::new(
                self.say(Phrase::EmptyBoard { size, point: position.look.point() }),
                about_masks.unwrap_or_default(),
            ),
            &[only] if size > 1 => {
                let title = self.say(Phrase::LoneQueen {
                    square: &position.name(only),
                    attacks: position.look.attacks,
                });
                let threats = position.threats();
                let board = position.board();
                let free =
                    || board.squares().filter(|&at| !threats(at) && !board.is_blocked(at)).count();
                let rest = if position.look.attacks {
                    Phrase::FreeSquares(free())
                } else {
                    Phrase::Incomplete { queens: 1, size }
                };
                Heading::new(title, about_masks.unwrap_or_else(|| self.say(rest)))
            }
            _ if queens.len() < size => {
                let rest = position
                    .free_squares()
                    .map_or(Phrase::Incomplete { queens: queens.len(), size }, |free| {
                        Phrase::FreeSquares(free.len())
                    });
                Heading::new(count, about_masks.unwrap_or_else(|| self.say(rest)))
            }
            _ => {
                let comparison = match (
                    self.score(),
                    best.and_then(|best| Some((best.score()?, best.status()))),
                ) {
                    (Some(score), Some((best, Status::Optimal))) if score == best => {
                        Comparison::Best
                    }
                    (Some(score), Some((best, Status::Optimal))) => {
                        Comparison::Behind { gap: score.abs_diff(best), best }
                    }
                    (Some(_), Some((best, _))) => Comparison::Unproven { best },
                    _ => Comparison::None,
                };
                Heading::new(self.scored_title(), self.say(Phrase::Valid(comparison)))
            }
        }
    }

    fn masks(&self) -> String {
        let Some(masks) = self.position.masks() else { return String::new() };
        let free = (1..).zip(masks.free()).filter(|(_, free)| *free);
        let free: Vec<_> =
            free.map(|(column, _)| self.position.name((masks.row, column))).collect();
        self.say(Phrase::MasksOf { row: &self.position.row_name(masks.row), free: &free })
    }

    /// Says what the numbers are, unless they are weights or the title says it.
    pub fn numbers(&self) -> String {
        let point = self.position.look.point();
        let is_titled = self.position.queens().is_empty()
            && matches!(*self.position.situation, Situation::Placed { .. });
        match point {
            BoardPoint::Diagonals { rising } if !is_titled => {
                self.say(Phrase::Diagonals { rising })
            }
            _ => String::new(),
        }
    }

    /// A search's running numbers.
    pub fn ledger(&self) -> String {
        let Situation::Step { step, search } = &*self.position.situation else {
            return String::new();
        };
        let sum = self.score().filter(|_| *search == Search::Bound);
        self.say(Phrase::Ledger {
            sum,
            bound: step.bound,
            best: step.best,
            improves: step.improves,
        })
    }

    fn names(&self, clash: &Clash) -> Vec<String> {
        clash.queens.iter().map(|&queen| self.position.name(queen)).collect()
    }

    pub fn clash(&self, clash: &Clash) -> String {
        self.say(Phrase::Clash { queens: &self.names(clash), direction: clash.direction })
    }

    pub fn describe(&self) -> String {
        let position = self.position;
        let look = self.position.look;
        let place = |&queen: &Square| match position.board().weight(queen) {
            Some(weight) => format!("{} ({})", position.name(queen), signed(weight)),
            None => position.name(queen),
        };
        let queens: Vec<_> = position.queens().iter().map(place).collect();
        let mut parts = vec![self.say(Phrase::BoardHolds { size: self.size(), queens: &queens })];
        let keys = [(look.heat, Label::ShadedByWeight), (look.attacks, Label::LinesShowAttacks)];
        parts.extend(
            keys.into_iter().filter(|key| key.0).map(|(_, label)| self.words.label(label).into()),
        );
        if look.labels != SquareLabels::Weights {
            parts.push(
                self.say(Phrase::Diagonals { rising: look.labels == SquareLabels::RowPlusColumn }),
            );
        }
        let unproven = self.words.label(Label::Stopped).to_owned();
        parts.extend(matches!(self.scored(), Found::Unproven(_)).then_some(unproven));
        parts.extend([self.masks(), self.ledger()]);
        self.words.sentences(parts.into_iter().chain(self.findings().sentences()))
    }
}

fn goal(solution: &Solution) -> Goal {
    if solution.minimized { Goal::Lowest } else { Goal::Highest }
}

fn found(solution: &Solution) -> Found {
    match (solution.score(), solution.status()) {
        (Some(score), Status::Optimal) => Found::Best(goal(solution), score),
        (Some(score), _) => Found::Unproven(score),
        (None, Status::Infeasible) => Found::Nothing,
        (None, Status::Unknown) => Found::Undecided,
        (None, _) => Found::Placement,
    }
}

fn standing(solution: &Solution) -> Standing {
    let goal = goal(solution);
    match (found(solution), solution.ties(), solution.placements(), solution.runner_up()) {
        (Found::Nothing, ..) => Standing::ProvenNone,
        (Found::Undecided, ..) => Standing::NothingDecided,
        (Found::Unproven(_), ..) => Standing::Stopped { goal, bound: solution.bound() },
        (_, _, Some(1), _) => Standing::Only,
        (Found::Placement, _, all, _) => all.map_or(Standing::Peaceful, Standing::FirstOf),
        (_, Some(1), Some(all), Some(next)) => Standing::Unique { goal, all, next },
        (_, Some(ties), Some(all), _) => Standing::Tied { ties, all },
        _ => Standing::Proven(goal),
    }
}
