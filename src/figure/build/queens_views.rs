//! Each view of queens boards as panels, with the searches that it needs.

use std::sync::Arc;

use super::figure::Figure;
use super::limits::check_entries;
use super::panels::Panels;
use super::queens::{QueensFigure, QueensView, SquareValues};
use super::searches::Algorithm;
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::queens::{Image, Search, ShownBoard, Situation};
use crate::figure::warning::Warning;
use crate::input::counted;
use crate::queens::{
    Board, Solver, Square, Symmetry, clashes, placements, square_name, symmetry_classes,
};
use crate::words::{Label, Phrase, Topic};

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
        self.check_heat_range()?;
        self.check_values()?;
        let mut panels = Panels { of: self, entries: Vec::new(), warnings: Vec::new() };
        let count = self.boards.len();
        let only =
            || match self.shown().next() {
                Some((_, shown)) if count == 1 => Ok(shown),
                _ => Err(Error::new(format!("this view shows one board, not {count}"))
                    .with_hint("pick one")),
            };
        // Any placement would do, and would only hide some of the values.
        let is_about_values =
            matches!(self.values, Some(SquareValues::Table(_) | SquareValues::Uses))
                && !self.boards.iter().any(|board| board.has_weights());
        let mut figure = match &self.view {
            QueensView::Best if is_about_values => panels.placed(&[Vec::new()])?,
            QueensView::Best => {
                check_entries(count, self.most)?;
                for (number, shown) in self.shown() {
                    panels.solved(number, &shown, self.solver.solve(&shown.board));
                }
                panels.headed(&[Phrase::Boards(count)])
            }
            QueensView::Placed(sets) => panels.placed(sets)?,
            QueensView::Top(count) => panels.top(&only()?, *count)?,
            QueensView::All => panels.listed(&only()?, false)?,
            QueensView::Unique => panels.listed(&only()?, true)?,
            QueensView::Symmetries(queens) => panels.symmetries(&only()?, queens.as_deref())?,
            QueensView::Steps(search, steps) => {
                panels.steps(&only()?, Algorithm::BuiltIn(*search), steps)?
            }
            QueensView::States(states, steps) => {
                panels.steps(&only()?, Algorithm::Own(states), steps)?
            }
            QueensView::Tree { bound } => {
                panels.tree(&only()?, Algorithm::backtracking(*bound), None)?
            }
            QueensView::GrowingTree { bound, steps } => {
                panels.tree(&only()?, Algorithm::backtracking(*bound), Some(steps))?
            }
            QueensView::TreeOfStates(states, steps) => {
                panels.tree(&only()?, Algorithm::Own(states), steps.as_ref())?
            }
        };
        self.add_values(Arc::make_mut(&mut figure.entries))?;
        Ok(figure)
    }

    fn check_heat_range(&self) -> Result<(), Error> {
        match self.look.heat_range {
            Some((low, high)) if !(low < high && low.is_finite() && high.is_finite()) => {
                Err(Error::new(format!("a scale cannot run from {low} to {high}"))
                    .with_hint("give two numbers, the lesser first"))
            }
            _ => Ok(()),
        }
    }

    fn check_weights(&self) -> Result<(), Error> {
        let is_bounded = matches!(
            self.view,
            QueensView::Steps(Search::Bound, _)
                | QueensView::Tree { bound: true }
                | QueensView::GrowingTree { bound: true, .. }
        );
        let needs = [
            (self.look.heat && self.values.is_none() && !self.has_values_in_states(), "a heat map"),
            (self.values == Some(SquareValues::Best), "a best score"),
            (matches!(self.view, QueensView::Top(_)), "a ranking"),
            (is_bounded, "a bound"),
        ];
        let lacks_weights = self.boards.iter().any(|board| !board.has_weights());
        let Some((_, what)) = needs.into_iter().find(|need| need.0 && lacks_weights) else {
            return Ok(());
        };
        Err(Error::of(ErrorKind::NeedsWeights, format!("{what} needs a board with weights"))
            .with_hint("take a board that has them"))
    }

    fn shown(&self) -> impl Iterator<Item = (usize, Arc<ShownBoard>)> {
        let shown = |(number, board): (usize, &Arc<Board>)| {
            let case = (self.boards.len() > 1).then_some(number);
            (number, ShownBoard::new(board.clone(), case, self.by, self.array.clone()))
        };
        (self.first_number..).zip(&self.boards).map(shown)
    }
}

impl Panels<'_> {
    fn placed(mut self, sets: &[Vec<Square>]) -> Result<Figure, Error> {
        let boards = self.of.boards.len();
        let count = boards.max(sets.len());
        if ![1, count].contains(&boards) || ![1, count].contains(&sets.len()) {
            let sets = counted(sets.len(), "placement");
            let message = format!("{sets} do not pair up with {}", counted(boards, "board"));
            let hint = "give one board, one placement, or as many of each";
            return Err(Error::new(message).with_hint(hint));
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
            let situation =
                Situation::Placed { queens, best, number: are_numbered.then_some(number) };
            self.push(number, shown, situation, bound);
        }
        if !are_numbered {
            return Ok(self.headed(&[Phrase::Boards(count)]));
        }
        let invalid = Phrase::InvalidPlacements(attacking);
        Ok(self.headed(&[Phrase::Placements(count), invalid, Phrase::BlockedPlacements(blocked)]))
    }

    fn top(mut self, shown: &Arc<ShownBoard>, wanted: usize) -> Result<Figure, Error> {
        check_entries(wanted, self.of.most)?;
        let ranked = self.of.solver.top(&shown.board, wanted);
        let Some(first) = ranked.first() else {
            let solution = self.of.solver.solve(&shown.board);
            return Ok(self.only(shown, solution));
        };
        let best = first.score().unwrap_or(0);
        let bound = first.bound();
        self.warnings.extend(ranked.iter().find_map(|solution| Warning::of_search(solution, None)));
        let size = shown.board.size();
        let count = ranked.len();
        let is_stopped = !self.warnings.is_empty();
        for (rank, solution) in (1..).zip(ranked) {
            self.push(rank, shown, Situation::Ranked { rank, solution, best }, bound);
        }
        if is_stopped {
            let title = Phrase::Title(size, Topic::UnprovenTop(count));
            return Ok(self.headed(&[title, Phrase::Label(Label::Stopped)]));
        }
        let mut heading = vec![Phrase::Title(size, Topic::Top(count, self.of.solver.goal))];
        heading.extend((count < wanted).then_some(Phrase::OnlyPlacements(count)));
        Ok(self.headed(&heading))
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
            let classes = symmetry_classes(board).take(most + 1);
            classes.map(|(queens, orbit)| (queens, Some(orbit))).collect()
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
        Ok(self.headed(&if unique {
            [Phrase::Title(size, Topic::Unique(of)), Phrase::UniqueSubtitle(count)]
        } else {
            [Phrase::Title(size, Topic::All(count)), Phrase::Label(Label::PlacementsInOrder)]
        }))
    }

    fn symmetries(
        mut self,
        shown: &Arc<ShownBoard>,
        queens: Option<&[Square]>,
    ) -> Result<Figure, Error> {
        let board = &shown.board;
        let size = board.size();
        let queens = match queens {
            Some(queens) => with_fixed(board, queens)?,
            None => {
                let solution = self.of.solver.solve(board);
                if solution.queens().is_empty() {
                    return Ok(self.only(shown, solution));
                }
                self.warnings.extend(Warning::of_search(&solution, None));
                solution.queens().to_vec()
            }
        };
        // The fixed queens turn with the rest, and leave their squares.
        let board = Arc::new(board.without_fixed());
        let shown = ShownBoard::new(board, None, self.of.by, self.of.array.clone());
        let images = Symmetry::ALL.map(|(symmetry, _)| symmetry.image(size, &queens));
        let mut different = 0;
        for (symmetry, queens) in images.iter().enumerate() {
            let same_as = images[..symmetry].iter().position(|earlier| earlier == queens);
            different += usize::from(same_as.is_none());
            let image = Image { queens: queens.clone(), symmetry, same_as };
            self.push(symmetry + 1, &shown, Situation::Image(image), None);
        }
        Ok(self
            .headed(&[Phrase::Title(size, Topic::Symmetries), Phrase::DifferentImages(different)]))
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
