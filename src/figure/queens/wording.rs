//! Why these queens stand on a board, in words.

use super::position::{Image, Position, Situation};
use crate::figure::panel::Heading;
use crate::queens::{Clash, Goal, Solution, Square, Status, Verdict, attacking_pairs};
use crate::words::{
    Alarm, BoardPoint, Comparison, Found, Gap, Label, Line, Method, Phrase, Standing, Words, signed,
};

pub(super) struct BoardWords<'a> {
    pub position: &'a Position,
    pub words: &'static dyn Words,
}

impl BoardWords<'_> {
    pub fn say(&self, phrase: Phrase<'_>) -> String {
        self.words.say(phrase)
    }

    pub fn size(&self) -> usize {
        self.position.board().size()
    }

    pub fn score(&self) -> Option<i64> {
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
            Situation::Step { step, method } => self.step(step, *method),
            Situation::Node(step) => self.step(step, Method::Rows),
            Situation::Image(image) => self.image(image),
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

    fn image(&self, image: &Image) -> (Heading, Heading) {
        let name = self.words.label(Label::Symmetry(image.symmetry));
        let same = |first| self.say(Phrase::SameImage(self.words.label(Label::Symmetry(first))));
        let score = self.say(Phrase::PlacementCaption { score: self.score(), orbit: None });
        let caption = Heading::new(name, image.same_as.map_or(score, same));
        (caption.clone(), caption)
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

    fn placed(&self, queens: &[Square], best: Option<&Solution>) -> Heading {
        let position = self.position;
        let size = self.size();
        let count = self.say(Phrase::QueensOnBoard { queens: queens.len(), size });
        let pairs = attacking_pairs(&position.clashes());
        // Values on attacking queens show a search at work, and nobody's mistake.
        if pairs > 0 && position.counts_attacks() {
            return Heading::new(
                count,
                self.words.sentences([self.say(Phrase::AttackingPairs(pairs))]),
            );
        }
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
        // The masks or the numbers are the point, and not that queens are missing.
        let has_numbers = position.look.diagonal().is_some() || position.look.values.is_some();
        let is_about_numbers = has_numbers && !position.look.attacks;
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
        let position = self.position;
        let free: Vec<_> =
            free.map(|(place, _)| position.name(position.square(masks.row, place))).collect();
        let line = Line { by: position.shown.by, name: &position.line_name(masks.row) };
        self.say(Phrase::MasksOf { line, free: &free })
    }

    /// Says what the numbers are, unless they are weights or the title says it.
    pub fn numbers(&self) -> String {
        let point = self.position.look.point();
        let is_titled = self.position.queens().is_empty()
            && matches!(*self.position.situation, Situation::Placed { .. });
        match point {
            BoardPoint::Diagonals(diagonal) if !is_titled => self.say(Phrase::Diagonals(diagonal)),
            _ => String::new(),
        }
    }

    fn names(&self, clash: &Clash) -> Vec<String> {
        clash.queens.iter().map(|&queen| self.position.name(queen)).collect()
    }

    pub fn clash(&self, clash: &Clash) -> String {
        self.say(Phrase::Clash { queens: &self.names(clash), direction: clash.direction })
    }

    pub fn describe(&self) -> String {
        let position = self.position;
        let look = &self.position.look;
        let place = |&queen: &Square| match position.board().weight(queen) {
            Some(weight) => format!("{} ({})", position.name(queen), signed(weight)),
            None => position.name(queen),
        };
        let queens: Vec<_> = position.queens().iter().map(place).collect();
        let mut parts = vec![self.say(Phrase::BoardHolds { size: self.size(), queens: &queens })];
        let name = position.numbers().name(self.words);
        parts.extend(look.values.as_ref().map(|_| self.say(Phrase::ValuesAre(name))));
        let shaded =
            if look.values.is_some() { Label::ShadedByValue } else { Label::ShadedByWeight };
        let keys = [(look.heat, shaded), (look.attacks, Label::LinesShowAttacks)];
        parts.extend(
            keys.into_iter().filter(|key| key.0).map(|(_, label)| self.words.label(label).into()),
        );
        parts.extend(look.diagonal().map(|diagonal| self.say(Phrase::Diagonals(diagonal))));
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
