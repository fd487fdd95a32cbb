//! A board with queens on it, why they stand there, and what follows from it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::look::BoardLook;
use super::numbers::SquareNumbers;
use crate::carpet::Cell;
use crate::figure::geometry::Window;
use crate::figure::panel::Axes;
use crate::input::Origin;
use crate::queens::{
    Board, By, Clash, Masks, Outcome, Solution, Square, State, Verdict, clashes, first_attack,
    line_between, lines_through,
};
use crate::words::{Method, Phrase, ValueKind, Words};

pub(super) fn cell_of((row, column): Square) -> Cell {
    (row as i64, column as i64)
}

pub(super) fn square_of((row, column): Cell) -> Square {
    (row as usize, column as usize)
}

/// Why these queens stand on a board.
pub(crate) enum Situation {
    Solved(Solution),
    /// The user's own queens; a whole, peaceful placement comes with the best for comparison.
    Placed {
        queens: Vec<Square>,
        best: Option<Arc<Solution>>,
        number: Option<usize>,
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
    Step {
        step: State,
        method: Method,
    },
    Image(Image),
    /// A step as a node of a tree, which shows less.
    Node(State),
    Judged(Arc<Verdict>),
    /// Queens that give a verdict's wrong score.
    Suspect(Arc<Verdict>),
}

/// A placement, turned or mirrored. The numbers index [`Symmetry::ALL`](crate::queens::Symmetry::ALL).
pub(crate) struct Image {
    pub queens: Vec<Square>,
    pub symmetry: usize,
    /// The first symmetry that gives these queens, if that is another.
    pub same_as: Option<usize>,
}

impl Situation {
    pub fn queens(&self) -> &[Square] {
        match self {
            Situation::Solved(solution) | Situation::Ranked { solution, .. } => solution.queens(),
            Situation::Placed { queens, .. }
            | Situation::Listed { queens, .. }
            | Situation::Image(Image { queens, .. }) => queens,
            Situation::Step { step, .. } | Situation::Node(step) => &step.queens,
            Situation::Judged(verdict) => verdict.best().map_or(&[], Solution::queens),
            Situation::Suspect(verdict) => verdict.suspect().unwrap_or_default(),
        }
    }

    /// Whether a search was stopped before it proved these queens' score or rank.
    pub(super) fn is_unproven(&self) -> bool {
        match self {
            Situation::Solved(solution) | Situation::Ranked { solution, .. } => {
                !solution.is_decided()
            }
            Situation::Judged(verdict) => verdict.best().is_some_and(|best| !best.is_decided()),
            _ => false,
        }
    }

    pub(crate) fn state(&self) -> Option<&State> {
        match self {
            Situation::Step { step, .. } | Situation::Node(step) => Some(step),
            _ => None,
        }
    }

    /// Whether it is a state of the user's own algorithm.
    pub(super) fn is_own(&self) -> bool {
        matches!(self, Situation::Step { method: Method::Own, .. })
    }

    /// The step of a search that fills the lines one by one.
    pub(super) fn backtracking(&self) -> Option<&State> {
        match self {
            Situation::Step { method: Method::Permutations | Method::Own, .. } => None,
            _ => self.state(),
        }
    }
}

/// What a program calls its array of columns, and how it counts.
#[derive(Clone, Debug)]
pub(crate) struct ArrayName {
    pub name: String,
    pub origin: Origin,
}

/// A board with what all its panels share.
pub(crate) struct ShownBoard {
    pub board: Arc<Board>,
    /// The board's number among several.
    pub case: Option<usize>,
    /// The least and the greatest weight.
    pub(super) weights: Option<(i64, i64)>,
    pub(super) has_blocks: bool,
    pub(super) array: Option<ArrayName>,
    pub by: By,
    /// The board with the lines that a search fills as its rows.
    pub turned: Arc<Board>,
}

impl ShownBoard {
    /// As a program sees it that fills these lines, and has this array.
    pub fn new(
        board: Arc<Board>,
        case: Option<usize>,
        by: By,
        array: Option<ArrayName>,
    ) -> Arc<Self> {
        let weights = board.squares().map_while(|square| board.weight(square));
        let weights =
            weights.map(|weight| (weight, weight)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let turned = if by == By::Rows { board.clone() } else { Arc::new(board.turned(by)) };
        Arc::new(Self { has_blocks: board.has_blocks(), board, case, weights, array, by, turned })
    }

    /// The masks of the next line, on the board that is turned to have it as a row.
    pub(super) fn masks(&self, queens: &[Square]) -> Option<Masks> {
        let turned = queens.iter().map(|&queen| self.by.line_and_place(queen, self.board.size()));
        Masks::of_next_row(&self.turned, &Vec::from_iter(turned))
    }
}

#[derive(Clone)]
pub(super) struct Position {
    pub shown: Arc<ShownBoard>,
    pub situation: Arc<Situation>,
    pub look: BoardLook,
    pub axes: Axes,
    pub words: &'static dyn Words,
}

impl Position {
    /// The same board with other queens.
    pub fn with(&self, situation: Situation) -> Self {
        Self { situation: Arc::new(situation), ..self.clone() }
    }

    pub fn board(&self) -> &Board {
        &self.shown.board
    }

    pub fn size(&self) -> usize {
        self.board().size()
    }

    pub fn score(&self) -> Option<i64> {
        self.board().score(self.queens())
    }

    pub fn say(&self, phrase: Phrase<'_>) -> String {
        self.words.say(phrase)
    }

    pub fn queens(&self) -> &[Square] {
        self.situation.queens()
    }

    /// The queens, less one that is only tried.
    pub fn standing(&self) -> &[Square] {
        self.situation.state().map_or(self.queens(), State::standing)
    }

    /// The queen that is tried on an attacked square.
    pub fn rejected(&self) -> Option<Square> {
        self.queens().get(self.standing().len()).copied()
    }

    /// Whether a built-in search throws these queens away, and so never adds them up.
    pub fn is_discarded(&self) -> bool {
        self.situation.state().is_some() && !self.situation.is_own() && !self.clashes().is_empty()
    }

    /// In a search, the fixed queens whose lines are still to come.
    fn waiting(&self) -> impl Iterator<Item = Square> {
        let fixed =
            if self.situation.backtracking().is_some() { self.board().fixed() } else { &[] };
        fixed.iter().copied().filter(|queen| !self.queens().contains(queen))
    }

    /// The queens with those that wait.
    pub fn pieces(&self) -> Vec<Square> {
        self.queens().iter().copied().chain(self.waiting()).collect()
    }

    /// The square at a place in one of the lines that a search fills.
    pub fn square(&self, line: usize, place: usize) -> Square {
        self.shown.by.square((line, place), self.size())
    }

    /// The squares of such a line.
    pub fn line(&self, line: usize) -> Window {
        let [first, last] = [1, self.size()].map(|place| cell_of(self.square(line, place)));
        Window::of_cell(first).with(last)
    }

    pub fn name(&self, square: Square) -> String {
        self.words.square(square, self.axes.names)
    }

    pub fn names(&self, squares: &[Square]) -> Vec<String> {
        squares.iter().map(|&square| self.name(square)).collect()
    }

    /// What the axes call a line.
    pub fn line_name(&self, line: usize) -> String {
        let (row, column) = cell_of(self.square(line, 1));
        let names = self.axes.names;
        if self.shown.by == By::Rows { names.row(row) } else { names.column(column) }
    }

    /// Those of some squares that are in view.
    pub fn in_view(&self, squares: &[Square]) -> impl Iterator<Item = Square> {
        squares.iter().copied().filter(|&square| self.axes.window.contains(cell_of(square)))
    }

    pub fn shows_any(&self, squares: &[Square]) -> bool {
        self.in_view(squares).next().is_some()
    }

    pub fn squares_in_view(&self) -> impl Iterator<Item = Square> + use<> {
        self.axes.window.cells().map(square_of)
    }

    pub fn centre(&self, square: Square) -> (f64, f64) {
        self.axes.window.centre(cell_of(square))
    }

    /// The numbers that are written on the squares.
    pub fn numbers(&self) -> SquareNumbers<'_> {
        match self.look.diagonal().filter(|_| self.look.values.is_none()) {
            Some(diagonal) => SquareNumbers::Diagonals(diagonal, self.axes.names, self.size()),
            None => self.shades(),
        }
    }

    /// The numbers that the squares can be shaded by.
    pub fn shades(&self) -> SquareNumbers<'_> {
        let weights = SquareNumbers::Weights(self.board(), self.shown.weights);
        self.look.values.as_ref().map_or(weights, SquareNumbers::Values)
    }

    /// Whether the values are the attacks after each move.
    pub fn counts_attacks(&self) -> bool {
        let values = self.look.values.as_ref();
        values.is_some_and(|values| matches!(values.scale.kind, ValueKind::Conflicts(_)))
    }

    /// The moves that leave the fewest attacks, where the values count those.
    pub fn least(&self) -> Vec<Square> {
        let Some(values) = self.look.values.as_ref().filter(|_| self.counts_attacks()) else {
            return Vec::new();
        };
        let moves = values.table.numbers().filter(|(square, _)| !self.queens().contains(square));
        let least = moves.clone().map(|(_, pairs)| pairs).reduce(f64::min);
        moves.filter(|&(_, pairs)| Some(pairs) == least).map(|(square, _)| square).collect()
    }

    /// The attacks that the picture points out.
    pub fn clashes(&self) -> Vec<Clash> {
        match &*self.situation {
            Situation::Step { step, method: Method::Permutations } => {
                first_attack(&step.queens).map(|pair| clashes(&pair)).unwrap_or_default()
            }
            Situation::Step { method: Method::Rows | Method::Bound, .. } | Situation::Node(_)
                if self.rejected().is_some() =>
            {
                clashes(&Vec::from_iter(self.attacker().into_iter().chain(self.rejected())))
            }
            Situation::Placed { .. }
            | Situation::Suspect(_)
            | Situation::Image(_)
            | Situation::Node(_)
            | Situation::Step { method: Method::Own, .. } => clashes(self.queens()),
            _ => Vec::new(),
        }
    }

    /// The first queen that attacks the one that is rejected.
    pub fn attacker(&self) -> Option<Square> {
        let rejected = self.rejected()?;
        let attacks = |&queen: &Square| line_between(queen, rejected).is_some();
        self.standing().iter().copied().chain(self.waiting()).find(attacks)
    }

    /// Those of the user's queens that stand on blocked squares.
    pub fn trespassers(&self) -> Vec<Square> {
        if !matches!(*self.situation, Situation::Placed { .. } | Situation::Image(_)) {
            return Vec::new();
        }
        self.queens().iter().copied().filter(|&queen| self.board().is_blocked(queen)).collect()
    }

    pub fn masks(&self) -> Option<Masks> {
        self.look.masks.then(|| self.shown.masks(self.standing()))?
    }

    /// The squares that the masks leave free.
    pub fn unmasked(&self, masks: &Masks) -> Vec<Square> {
        let free = (1..).zip(masks.free()).filter(|(_, is_free)| *is_free);
        free.map(|(place, _)| self.square(masks.row, place)).collect()
    }

    /// The lines whose attacked squares are pointed out: in a search, the open ones.
    fn threatened_lines(&self) -> Option<(usize, usize)> {
        let next = self.standing().len() + 1;
        let last = self.size();
        match (&*self.situation, self.situation.backtracking()) {
            _ if self.look.attacks => Some((1, last)),
            (Situation::Node(_), _) => self.dead_line().map(|line| (line, line)),
            // The masks say more, and a tint would drown their lines.
            (_, Some(_)) if !self.look.masks && next <= last => Some((next, last)),
            _ => None,
        }
    }

    pub fn shows_threats(&self) -> bool {
        self.threatened_lines().is_some()
    }

    /// Tells the attacked squares that the picture points out.
    pub fn threats(&self) -> impl Fn(Square) -> bool + use<> {
        let shown = self.threatened_lines();
        let by = self.shown.by;
        let waiting: Vec<_> = self.waiting().collect();
        let attackers = self.standing().iter().chain(&waiting).filter(|_| shown.is_some());
        let lines: FxHashSet<_> = attackers.flat_map(|&queen| lines_through(queen)).collect();
        move |square| {
            shown.is_some_and(|(first, last)| (first..=last).contains(&by.line(square)))
                && !waiting.contains(&square)
                && lines_through(square).iter().any(|line| lines.contains(line))
        }
    }

    /// The squares that several queens leave free, when the figure is about their attacks.
    pub fn free_squares(&self) -> Option<Vec<Square>> {
        let several = (2..self.size()).contains(&self.standing().len());
        (self.look.attacks && several).then(|| {
            let threats = self.threats();
            let board = self.board();
            let is_open = |&at: &Square| !board.is_blocked(at) && !board.fixed().contains(&at);
            board.squares().filter(|&at| !threats(at)).filter(is_open).collect()
        })
    }

    /// The line that a dead end leaves without a free square.
    pub fn dead_line(&self) -> Option<usize> {
        let step = self.situation.backtracking().filter(|step| step.outcome == Outcome::DeadEnd)?;
        Some(step.queens.len() + 1)
    }

    /// The queens that stand out, unless all do.
    pub fn newest(&self) -> Option<&[Square]> {
        let step = match self.situation.backtracking() {
            Some(step) => {
                Some(step).filter(|step| step.outcome != Outcome::Solved && !step.added.is_empty())
            }
            None => {
                self.situation.state().filter(|step| self.situation.is_own() && step.number > 1)
            }
        };
        step.map(|step| &step.added[..step.added.len() - usize::from(self.rejected().is_some())])
    }

    pub fn taken_back(&self) -> &[Square] {
        match &*self.situation {
            Situation::Step { step, .. } => &step.taken_back,
            _ => &[],
        }
    }
}
