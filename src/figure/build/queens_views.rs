//! Each view of queens boards as panels, with the searches that it needs.

use std::sync::Arc;

use super::figure::Figure;
use super::limits::check_entries;
use super::queens::{QueensFigure, QueensView};
use super::searches::{picked, steps_of};
use super::steps::Steps;
use super::subject::{NumberedSubject, Subject};
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::panel::Heading;
use crate::figure::queens::{BoardLook, Search, SearchTree, ShownBoard, Situation};
use crate::figure::warning::Warning;
use crate::input::counted;
use crate::queens::{
    Board, Goal, Solution, Solver, Square, clashes, placements, square_name, symmetry_classes,
};
use crate::words::{Label, Phrase, Words};

/// Past this size, even the first few thousand placements can take minutes to list.
const MAX_LISTED_SIZE: usize = 18;

impl QueensFigure {
    /// Runs the searches that the view needs.
    ///
    /// # Errors
    /// When the boards do not suit the view, a queen is off its board, a step does not exist, or a
    /// limit is passed. A search that is stopped gives one of [`Figure::warnings`] instead.
    pub fn build(&self) -> Result<Figure, Error> {
        self.check_weights()?;
        let mut panels = Panels { of: self, entries: Vec::new(), warnings: Vec::new() };
        let count = self.boards.len();
        let only = || match &self.boards[..] {
            [board] => Ok(ShownBoard::with_array(board.clone(), None, self.array.clone())),
            boards => Err(Error::new(format!("this view shows one board, not {}", boards.len()))
                .with_hint("pick one")),
        };
        let mut figure = match &self.view {
            QueensView::Best => {
                check_entries(count, self.most)?;
                self.shown().for_each(|(number, shown)| {
                    panels.solved(number, &shown, self.solver.solve(&shown.board))
                });
                panels.headed(move |words| Heading::new(words.say(Phrase::Boards(count)), ""))
            }
            QueensView::Placed(sets) => panels.placed(sets)?,
            QueensView::Top(count) => panels.top(&only()?, *count)?,
            QueensView::All => panels.listed(&only()?, false)?,
            QueensView::Unique => panels.listed(&only()?, true)?,
            QueensView::Steps(search, steps) => panels.steps(&only()?, *search, steps)?,
            QueensView::Tree { bound } => panels.tree(only()?, *bound, None)?,
            QueensView::GrowingTree { bound, steps } => {
                panels.tree(only()?, *bound, Some(steps))?
            }
        };
        figure.are_steps =
            matches!(self.view, QueensView::Steps(..) | QueensView::GrowingTree { .. });
        Ok(figure)
    }

    fn check_weights(&self) -> Result<(), Error> {
        let is_bounded = matches!(
            self.view,
            QueensView::Steps(Search::Bound, _)
                | QueensView::Tree { bound: true }
                | QueensView::GrowingTree { bound: true, .. }
        );
        let needs = [
            (self.look.heat, "a heat map"),
            (matches!(self.view, QueensView::Top(_)), "a ranking"),
            (is_bounded, "a bound"),
        ];
        match needs
            .into_iter()
            .find(|need| need.0 && !self.boards.iter().all(|board| board.has_weights()))
        {
            Some((_, what)) => Err(Error::of(
                ErrorKind::NeedsWeights,
                format!("{what} needs a board with weights"),
            )
            .with_hint("take a board that has them")),
            None => Ok(()),
        }
    }

    fn shown(&self) -> impl Iterator<Item = (usize, Arc<ShownBoard>)> {
        let shown = |(number, board): (usize, &Arc<Board>)| {
            let case = (self.boards.len() > 1).then_some(number);
            (number, ShownBoard::with_array(board.clone(), case, self.array.clone()))
        };
        (self.first_number..).zip(&self.boards).map(shown)
    }

    fn goal(&self) -> Goal {
        if self.solver.minimizes() { Goal::Lowest } else { Goal::Highest }
    }
}

/// The panels of a figure while it is built.
struct Panels<'a> {
    of: &'a QueensFigure,
    entries: Vec<NumberedSubject>,
    warnings: Vec<Warning>,
}

impl Panels<'_> {
    fn push(
        &mut self,
        number: usize,
        shown: &Arc<ShownBoard>,
        situation: Situation,
        bound: Option<i64>,
    ) {
        let subject = Subject::Board {
            shown: shown.clone(),
            situation: Arc::new(situation),
            bound,
            look: self.of.look,
        };
        self.entries.push(NumberedSubject { number, subject });
    }

    fn solved(&mut self, number: usize, shown: &Arc<ShownBoard>, solution: Solution) {
        self.warnings.extend(Warning::of_search(&solution, shown.case));
        self.push(number, shown, Situation::Solved(solution), None);
    }

    fn headed(self, heading: impl Fn(&dyn Words) -> Heading + Send + Sync + 'static) -> Figure {
        let mut figure = Figure::of(self.entries, heading);
        figure.warnings = self.warnings;
        figure
    }

    /// What stands in for a list that has no placement.
    fn only(mut self, shown: &Arc<ShownBoard>, solution: Solution) -> Figure {
        self.solved(1, shown, solution);
        self.headed(|_| Heading::default())
    }

    fn placed(mut self, sets: &[Vec<Square>]) -> Result<Figure, Error> {
        let boards = self.of.boards.len();
        let count = self.of.boards.len().max(sets.len());
        if ![1, count].contains(&boards) || ![1, count].contains(&sets.len()) {
            let message = format!(
                "{} do not pair up with {}",
                counted(sets.len(), "placement"),
                counted(boards, "board")
            );
            return Err(
                Error::new(message).with_hint("give one board, one placement, or as many of each")
            );
        }
        check_entries(count, self.of.most)?;
        let shown: Vec<_> = self.of.shown().map(|(_, shown)| shown).collect();
        let sets = (0..count)
            .map(|index| with_fixed(&shown[index % boards].board, &sets[index % sets.len()]))
            .collect::<Result<Vec<_>, _>>()?;
        let mut best = vec![None; boards];
        let mut attacking = 0;
        let mut blocked = 0;
        let are_numbered =
            count > 1 && matches!(&self.of.view, QueensView::Placed(given) if given.len() > 1);
        for (index, queens) in sets.into_iter().enumerate() {
            let shown = &shown[index % boards];
            let has_attacks = !clashes(&queens).is_empty();
            let is_blocked = queens.iter().any(|&queen| shown.board.is_blocked(queen));
            attacking += usize::from(has_attacks);
            blocked += usize::from(is_blocked);
            let solve = || {
                let solution = self.of.solver.solve(&shown.board);
                self.warnings.extend(Warning::of_search(&solution, shown.case));
                Arc::new(solution)
            };
            let is_scored = !has_attacks
                && !is_blocked
                && queens.len() == shown.board.size()
                && shown.board.has_weights();
            let best = is_scored.then(|| best[index % boards].get_or_insert_with(solve).clone());
            let number = self.of.first_number + index;
            let bound = best.as_ref().and_then(|best| best.bound());
            self.push(
                number,
                shown,
                Situation::Placed { queens, best, number: are_numbered.then_some(number) },
                bound,
            );
        }
        Ok(self.headed(move |words| {
            if are_numbered {
                Heading::new(
                    words.say(Phrase::Placements(count)),
                    words.sentences([
                        words.say(Phrase::InvalidPlacements(attacking)),
                        words.say(Phrase::BlockedPlacements(blocked)),
                    ]),
                )
            } else {
                Heading::new(words.say(Phrase::Boards(count)), "")
            }
        }))
    }

    fn top(mut self, shown: &Arc<ShownBoard>, wanted: usize) -> Result<Figure, Error> {
        check_entries(wanted, self.of.most)?;
        let ranked = self.of.solver.top(&shown.board, wanted);
        let Some((best, bound)) =
            ranked.first().and_then(|best| Some((best.score()?, best.bound())))
        else {
            let solution =
                ranked.into_iter().next().unwrap_or_else(|| self.of.solver.solve(&shown.board));
            return Ok(self.only(shown, solution));
        };
        self.warnings.extend(ranked.iter().find_map(|solution| Warning::of_search(solution, None)));
        let size = shown.board.size();
        let count = ranked.len();
        let goal = self.of.goal();
        let is_stopped = !self.warnings.is_empty();
        for (rank, solution) in (1..).zip(ranked) {
            self.push(rank, shown, Situation::Ranked { rank, solution, best }, bound);
        }
        Ok(self.headed(move |words| {
            let subtitle = if is_stopped {
                words.label(Label::Stopped).into()
            } else if count < wanted {
                words.say(Phrase::OnlyPlacements(count))
            } else {
                String::new()
            };
            let title = Phrase::TopTitle { size, count, goal, is_proven: !is_stopped };
            Heading::new(words.say(title), subtitle)
        }))
    }

    fn listed(mut self, shown: &Arc<ShownBoard>, unique: bool) -> Result<Figure, Error> {
        let board = &shown.board;
        let most = self.of.most;
        let refusal = |message: String| {
            Err(Error::of(ErrorKind::Limit(Limit::Placements), message)
                .with_hint("count them, take the best few, or fix some queens"))
        };
        if board.size() > MAX_LISTED_SIZE {
            return refusal(format!(
                "a list of placements has a limit of {MAX_LISTED_SIZE} × {MAX_LISTED_SIZE}"
            ));
        }
        let listed: Vec<_> = if unique {
            symmetry_classes(board)
                .map(|(queens, orbit)| (queens, Some(orbit)))
                .take(most + 1)
                .collect()
        } else {
            placements(board).map(|queens| (queens, None)).take(most + 1).collect()
        };
        if listed.len() > most {
            return refusal(format!("the board has more placements than the limit of {most}"));
        }
        if listed.is_empty() {
            return Ok(self.only(shown, Solver::new().solve(board)));
        }
        let size = board.size();
        let of = listed.len();
        let count = listed.iter().map(|(_, orbit)| orbit.unwrap_or(1)).sum();
        let bound = if unique && board.has_weights() {
            Solver::new().solve(board).bound()
        } else {
            listed.iter().filter_map(|(queens, _)| board.score(queens)).max()
        };
        for (number, (queens, orbit)) in (1..).zip(listed) {
            self.push(number, shown, Situation::Listed { number, of, queens, orbit }, bound);
        }
        Ok(self.headed(move |words| {
            if unique {
                Heading::new(
                    words.say(Phrase::UniqueTitle { size, classes: of }),
                    words.say(Phrase::UniqueSubtitle { count }),
                )
            } else {
                Heading::new(
                    words.say(Phrase::AllTitle { size, count }),
                    words.label(Label::PlacementsInOrder),
                )
            }
        }))
    }

    fn steps(
        mut self,
        shown: &Arc<ShownBoard>,
        search: Search,
        steps: &Steps,
    ) -> Result<Figure, Error> {
        let chosen = steps_of(&shown.board, search, self.of.goal(), steps, self.of.most)?;
        let picks = if !chosen.iter().any(|step| step.improves) {
            Label::FirstPermutations
        } else if shown.board.has_weights() {
            Label::NotablePermutations
        } else {
            Label::PermutationsToASolution
        };
        for step in chosen {
            self.push(step.number, shown, Situation::Step { step, search }, None);
        }
        let size = shown.board.size();
        let method = search.method();
        let skips = search == Search::Permutations && *steps == Steps::Usual;
        Ok(self.headed(move |words| {
            let subtitle = if skips {
                words.label(picks).into()
            } else {
                words.say(Phrase::SearchSubtitle(method))
            };
            Heading::new(words.say(Phrase::SearchTitle { size, method }), subtitle)
        }))
    }

    fn tree(
        mut self,
        shown: Arc<ShownBoard>,
        bound: bool,
        steps: Option<&Steps>,
    ) -> Result<Figure, Error> {
        let size = shown.board.size();
        let method = if bound { Search::Bound } else { Search::Rows }.method();
        let tree =
            Arc::new(SearchTree::new(shown, bound.then(|| self.of.goal()), &self.of.solver)?);
        self.warnings.extend(Warning::of_search(&tree.best, None));
        let steps = match steps {
            Some(steps) => picked(tree.steps.iter().cloned(), steps, self.of.most)?
                .iter()
                .map(|step| Some(step.number))
                .collect(),
            None => vec![None],
        };
        let look = BoardLook { attacks: self.of.look.attacks, ..BoardLook::default() };
        self.entries.extend(steps.into_iter().map(|step| NumberedSubject {
            number: step.unwrap_or(1),
            subject: Subject::Tree { tree: tree.clone(), step, look },
        }));
        Ok(self.headed(move |words| {
            Heading::new(
                words.say(Phrase::TreeTitle { size, method }),
                words.say(Phrase::SearchSubtitle(method)),
            )
        }))
    }
}

/// The user's queens and the fixed ones, top row first.
fn with_fixed(board: &Board, queens: &[Square]) -> Result<Vec<Square>, Error> {
    queens.iter().try_for_each(|&queen| board.check_square(queen))?;
    let mut queens = queens.to_vec();
    queens.sort_unstable();
    if let Some(pair) = queens.windows(2).find(|pair| pair[0] == pair[1]) {
        let message = format!("{} is named twice", square_name(pair[0], board.size()));
        return Err(Error::of(ErrorKind::Placement, message)
            .with_hint("take that queen out of the placement"));
    }
    queens.extend(board.fixed());
    queens.sort_unstable();
    queens.dedup();
    Ok(queens)
}
