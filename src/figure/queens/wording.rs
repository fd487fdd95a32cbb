//! Why these queens stand on a board, in words.

use super::position::{Image, Position, Situation};
use crate::figure::panel::Heading;
use crate::queens::{Solution, Square, Status, Verdict, attacking_pairs};
use crate::words::{Alarm, BoardPoint, Found, Gap, Label, Line, Method, Phrase, Standing, signed};

impl Position {
    fn title(&self, found: Found) -> String {
        self.say(Phrase::BoardTitle { size: self.size(), point: self.look.point(), found })
    }

    /// The queens' score, with no claim that it is the best.
    fn scored(&self) -> Found {
        match self.score() {
            Some(score) if self.situation.is_unproven() => Found::Unproven(score),
            score => score.map_or(Found::Placement, Found::Score),
        }
    }

    fn on_board(&self, sentence: String) -> String {
        match self.shown.case {
            Some(case) => self.say(Phrase::OnBoard { case, sentence: &sentence }).trim_end().into(),
            None => sentence,
        }
    }

    /// The heading of a page, and the caption on a sheet.
    pub fn headings(&self) -> (Heading, Heading) {
        let score = self.score();
        match &*self.situation {
            Situation::Solved(solution) => {
                let found = found(solution);
                let standing = self.say(Phrase::Standing(standing(solution)));
                let caption = self.say(Phrase::BoardCaption { case: self.shown.case, found });
                (Heading::new(self.title(found), &standing), Heading::new(caption, standing))
            }
            Situation::Placed { best, number, .. } => {
                let heading = self.placed_heading(best.as_deref());
                let caption = match *number {
                    Some(number) => self.numbered_caption(number, best.as_deref(), &heading),
                    None => self.caption_among_boards(&heading),
                };
                (heading, caption)
            }
            &Situation::Ranked { rank, ref solution, best } => {
                let gap = match solution.score().map_or(0, |score| score.abs_diff(best)) {
                    _ if solution.status() != Status::Optimal => Gap::Unproven,
                    0 if rank == 1 => Gap::Best,
                    0 => Gap::Tied,
                    gap => Gap::Behind(gap),
                };
                let title = Phrase::Numbered { number: rank, found: self.scored() };
                let caption = Heading::said(self.words, title, Phrase::Gap(gap));
                (self.scored_heading(Phrase::Rank { rank, gap }), caption)
            }
            &Situation::Listed { number, of, orbit, .. } => {
                let title = Phrase::Numbered { number, found: Found::Placement };
                let caption =
                    Heading::said(self.words, title, Phrase::PlacementCaption { score, orbit });
                (self.scored_heading(Phrase::PlacementOf { number, of, orbit }), caption)
            }
            Situation::Step { step, method } => self.step_headings(step, *method),
            Situation::Node(step) => self.step_headings(step, Method::Rows),
            Situation::Image(image) => (self.image_heading(image), self.image_heading(image)),
            Situation::Judged(verdict) => {
                let heading = self.verdict_heading(verdict);
                // Beside the queens that explain a wrong score, the verdict heads the whole sheet.
                let Some(best) = verdict.best().filter(|_| verdict.suspect().is_some()) else {
                    return (heading.clone(), heading);
                };
                let title = Phrase::BestPlacement(found(best));
                (heading, Heading::said(self.words, title, Phrase::Standing(standing(best))))
            }
            Situation::Suspect(verdict) => {
                (self.suspect_heading(verdict), self.suspect_heading(verdict))
            }
        }
    }

    fn scored_heading(&self, subtitle: Phrase<'_>) -> Heading {
        Heading::new(self.title(self.scored()), self.say(subtitle))
    }

    /// The caption of one of several boards, whose page would have this heading.
    fn caption_among_boards(&self, heading: &Heading) -> Heading {
        // Empty boards would all have one title, so their numbers take its place.
        let is_empty = self.queens().is_empty() && self.look.point() == BoardPoint::Plain;
        match self.shown.case.filter(|_| is_empty) {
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
        let detail = match self.compared_with(best) {
            Some((Gap::Unproven, _)) => String::new(),
            Some((gap, _)) => self.say(Phrase::Gap(gap)),
            None if self.queens().len() < self.size() => heading.title.clone(),
            None => String::new(),
        };
        Heading::new(self.say(Phrase::Numbered { number, found: self.scored() }), detail)
    }

    fn image_heading(&self, image: &Image) -> Heading {
        let name = self.words.label(Label::Symmetry(image.symmetry));
        let same = |first| self.say(Phrase::SameImage(self.words.label(Label::Symmetry(first))));
        let score = self.say(Phrase::PlacementCaption { score: self.score(), orbit: None });
        Heading::new(name, image.same_as.map_or(score, same))
    }

    /// Over the queens that give a wrong score.
    fn suspect_heading(&self, verdict: &Verdict) -> Heading {
        let pairs = attacking_pairs(&self.clashes());
        let queens = self.queens().len();
        let flaw = if pairs > 0 {
            self.words.alarm(Alarm::Invalid { pairs }).concat()
        } else {
            self.say(Phrase::QueensOnBoard { queens, size: self.size() })
        };
        let title = self.say(Phrase::SuspectCaption { claimed: verdict.claimed().unwrap_or(0) });
        Heading::new(title, self.words.sentences([flaw]))
    }

    fn verdict_heading(&self, verdict: &Verdict) -> Heading {
        let found = verdict.best().map_or(Found::Nothing, found);
        if let Some(best) = verdict.best().filter(|_| verdict.is_ok()) {
            let subtitle = self.on_board(self.say(Phrase::Standing(standing(best))));
            return Heading::new(self.say(Phrase::AcceptedScore(found)), subtitle);
        }
        let title = self.words.alarm(Alarm::WrongScore { printed: verdict.claimed(), found });
        let shown = self.words.label_if(!self.queens().is_empty(), Label::BestIsShown);
        Heading::alarming(title, self.on_board(shown))
    }

    fn placed_heading(&self, best: Option<&Solution>) -> Heading {
        let queens = self.queens();
        let size = self.size();
        let count = self.say(Phrase::QueensOnBoard { queens: queens.len(), size });
        let pairs = attacking_pairs(&self.clashes());
        // Values on attacking queens show a search at work, and nobody's mistake.
        if pairs > 0 && self.counts_attacks() {
            let pairs = self.say(Phrase::AttackingPairs(pairs));
            return Heading::new(count, self.words.sentences([pairs]));
        }
        let blocked = self.trespassers().len();
        if pairs + blocked > 0 {
            let alarm = match pairs {
                0 => Alarm::OnBlockedSquares { queens: blocked },
                _ => Alarm::Invalid { pairs },
            };
            return Heading::alarming(self.words.alarm(alarm), self.words.sentences([count]));
        }
        // The masks or the numbers are the point, and not that queens are missing.
        let has_numbers = self.look.diagonal().is_some() || self.look.values.is_some();
        let is_about_numbers = has_numbers && !self.look.attacks;
        let about_masks = self.masks_sentence().or(is_about_numbers.then(String::new));
        let attacks = self.look.attacks;
        let (title, free) = match *queens {
            [] => {
                let title = self.say(Phrase::EmptyBoard { size, point: self.look.point() });
                return Heading::new(title, about_masks.unwrap_or_default());
            }
            _ if queens.len() >= size => {
                return self.scored_heading(Phrase::Valid(self.compared_with(best)));
            }
            [only] => {
                let threats = self.threats();
                let board = self.board();
                let free = board.squares().filter(|&at| !threats(at) && !board.is_blocked(at));
                let title = self.say(Phrase::LoneQueen { square: &self.name(only), attacks });
                (title, attacks.then(|| free.count()))
            }
            _ => (count, self.free_squares().map(|free| free.len())),
        };
        let rest =
            free.map_or(Phrase::Incomplete { queens: queens.len(), size }, Phrase::FreeSquares);
        Heading::new(title, about_masks.unwrap_or_else(|| self.say(rest)))
    }

    /// How far the queens are from the best score, and that score.
    fn compared_with(&self, best: Option<&Solution>) -> Option<(Gap, i64)> {
        let score = best?.score()?;
        let gap = match self.score()?.abs_diff(score) {
            _ if !best?.is_decided() => Gap::Unproven,
            0 => Gap::Best,
            gap => Gap::Behind(gap),
        };
        Some((gap, score))
    }

    fn masks_sentence(&self) -> Option<String> {
        let masks = self.masks()?;
        let line = Line { by: self.shown.by, name: &self.line_name(masks.row) };
        Some(self.say(Phrase::MasksOf { line, free: &self.names(&self.unmasked(&masks)) }))
    }

    /// Says what the numbers are, unless they are weights or the title says it.
    pub fn numbers_sentence(&self) -> String {
        let point = self.look.point();
        let is_titled =
            self.queens().is_empty() && matches!(*self.situation, Situation::Placed { .. });
        match point {
            BoardPoint::Diagonals(diagonal) if !is_titled => self.say(Phrase::Diagonals(diagonal)),
            _ => String::new(),
        }
    }

    pub fn describe(&self) -> String {
        let look = &self.look;
        let place = |&queen: &Square| match self.board().weight(queen) {
            Some(weight) => format!("{} ({})", self.name(queen), signed(weight)),
            None => self.name(queen),
        };
        let queens: Vec<_> = self.queens().iter().map(place).collect();
        let mut parts = vec![self.say(Phrase::BoardHolds { size: self.size(), queens: &queens })];
        let name = self.numbers().name(self.words);
        parts.extend(look.values.as_ref().map(|_| self.say(Phrase::ValuesAre(name))));
        let shaded =
            if look.values.is_some() { Label::ShadedByValue } else { Label::ShadedByWeight };
        parts.push(self.words.label_if(look.heat, shaded));
        parts.push(self.words.label_if(look.attacks, Label::LinesShowAttacks));
        parts.extend(look.diagonal().map(|diagonal| self.say(Phrase::Diagonals(diagonal))));
        let is_unproven = matches!(self.scored(), Found::Unproven(_));
        parts.push(self.words.label_if(is_unproven, Label::Stopped));
        parts.extend(self.masks_sentence());
        parts.push(self.ledger());
        self.words.sentences(parts.into_iter().chain(self.findings().sentences()))
    }
}

fn found(solution: &Solution) -> Found {
    match (solution.score(), solution.status()) {
        (Some(score), Status::Optimal) => Found::Best(solution.goal, score),
        (Some(score), _) => Found::Unproven(score),
        (None, Status::Infeasible) => Found::Nothing,
        (None, Status::Unknown) => Found::Undecided,
        (None, _) => Found::Placement,
    }
}

fn standing(solution: &Solution) -> Standing {
    let goal = solution.goal;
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
