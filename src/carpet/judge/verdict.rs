//! What the judge finds: a verdict for each case, with its faults.

use super::cause::{Cause, FaultKind, Hint};
use crate::carpet::model::{Carpet, Cell, Step};
use crate::memo::Memo;

/// How many faults of one kind a verdict spells out.
const KEPT_PER_KIND: usize = 100;
/// How many faults and marked cells a whole file spells out, before its verdicts become brief.
const KEPT_PER_FILE: usize = 500_000;
/// How many cells one fault marks.
pub(super) const MARKED_CELLS: usize = 1000;
/// How many cells a brief verdict marks for its one fault of each kind.
const BRIEF_CELLS: usize = 4;

/// One thing that is wrong with an answer.
///
/// ```
/// use kilim::{Source, carpet};
///
/// let verdicts = carpet::check(&[2], &Source::new("answer", "1 3\n1 2\n1 1 1 3\n"));
/// let fault = &verdicts[0].faults()[0];
/// assert_eq!((fault.kind(), fault.lines()), (carpet::FaultKind::Jump, &[3][..]));
/// assert_eq!(fault.message(), "Snake 2 steps (1, 1) → (1, 3): no shared edge.");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    cause: Cause,
    /// Filled by `words`, which has the sentences.
    pub(crate) message: Memo<String>,
    lines: Vec<usize>,
    snakes: Vec<usize>,
    cells: Vec<Cell>,
}

impl Fault {
    /// The rule that is broken.
    pub fn kind(&self) -> FaultKind {
        self.cause.kind()
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The lines of the answer, from 1 and in order. An overlap of snakes on different lines has
    /// two. Uncovered cells and an empty answer have none.
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }

    /// The snakes at fault. An overlap has two, which are equal when a snake crosses itself.
    pub fn snakes(&self) -> &[usize] {
        &self.snakes
    }

    /// The cells to mark: a jump's two ends, the shared cell, the cells outside, the holes, a
    /// snake's turns (its head if it has none), or the last cell of a snake of the wrong length.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(super) fn on(&mut self, lines: impl IntoIterator<Item = usize>) -> &mut Self {
        self.lines.extend(lines);
        self.lines.dedup();
        self
    }

    pub(super) fn marking(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.cells.extend(cells);
    }
}

/// What could be parsed of a wrong case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub height: i64,
    pub width: i64,
    /// Index 0 is snake 1. The list and each snake may be short or empty; coordinates saturate.
    pub snakes: Vec<Vec<(i32, i32)>>,
}

impl Attempt {
    pub(super) fn of(carpet: &Carpet) -> Self {
        let snakes = carpet.snakes().map(|snake| snake.cells().map(narrow).collect()).collect();
        Self { height: carpet.height() as i64, width: carpet.width() as i64, snakes }
    }

    pub(super) fn has_rectangle(&self) -> bool {
        self.height > 0 && self.width > 0
    }

    /// Each snake's cells.
    pub fn cells(&self) -> impl Iterator<Item = impl Iterator<Item = Cell> + Clone> + Clone {
        self.snakes.iter().map(|snake| snake.iter().copied().map(widen))
    }
}

pub(super) fn widen((row, column): (i32, i32)) -> Cell {
    (row.into(), column.into())
}

pub(super) fn narrow((row, column): Cell) -> (i32, i32) {
    let saturate = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    (saturate(row), saturate(column))
}

/// Snakes 1 to `n` out of their cells in turn, unless one starts outside, jumps or is cut short.
pub(super) fn joined(
    n: usize,
    sides: (i64, i64),
    mut cells: impl Iterator<Item = Cell>,
) -> Option<Carpet> {
    // Grown as cells arrive: a header alone must not reserve a large carpet.
    let mut carpet = Carpet::with_capacity(n.min(1000), sides.0 as usize, sides.1 as usize);
    let mut steps = Vec::new();
    for length in 1..=n {
        let head = cells.next().filter(|head| (1..=sides.0).contains(&head.0))?;
        let mut last = (1..=sides.1).contains(&head.1).then_some(head)?;
        for _ in 1..length {
            let cell = cells.next()?;
            steps.push(Step::between(last, cell)?);
            last = cell;
        }
        carpet.push(head, steps.drain(..));
    }
    Some(carpet)
}

/// The verdicts of a file, kept from filling the memory with their faults.
#[derive(Default)]
pub(super) struct VerdictList {
    pub all: Vec<Verdict>,
    /// Their faults and marked cells.
    spent: usize,
}

impl VerdictList {
    /// Where to gather the faults of a next case that may have many.
    pub fn findings(&self) -> Findings {
        Findings { is_brief: self.spent > KEPT_PER_FILE, ..Findings::default() }
    }

    pub fn push(&mut self, n: usize, mut findings: Findings) {
        for fault in &mut findings.faults {
            if findings.is_brief {
                fault.cells.truncate(BRIEF_CELLS);
                fault.cells.shrink_to_fit();
            }
            self.spent += 1 + fault.cells.len();
        }
        findings.faults.shrink_to_fit();
        let case = self.all.len() + 1;
        self.all.push(Verdict { case, n, findings, hint_sentences: Memo::default() });
    }
}

/// What is known of one case, gathered as it is found.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    faults: Vec<Fault>,
    /// Only the first fault of each kind is kept.
    is_brief: bool,
    totals: Vec<(FaultKind, usize)>,
    snakes: Vec<usize>,
    pub hints: Vec<Hint>,
    /// The snakes of a grid for which the search ran out of work.
    pub undecided: Vec<usize>,
    pub order_is_open: bool,
    /// Where each snake starts in the answer, as far as that is known.
    pub snake_lines: Vec<Option<usize>>,
    pub attempt: Option<Attempt>,
    pub carpet: Option<Carpet>,
}

impl Findings {
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty() && self.undecided.is_empty()
    }

    fn kept_per_kind(&self) -> usize {
        if self.is_brief { 1 } else { KEPT_PER_KIND }
    }

    /// Counts a fault, and returns it to be located unless enough of its kind are kept already.
    pub fn add(
        &mut self,
        kind: FaultKind,
        snakes: &[usize],
        cause: impl FnOnce() -> Cause,
    ) -> Option<&mut Fault> {
        for &snake in snakes {
            if let Err(position) = self.snakes.binary_search(&snake) {
                self.snakes.insert(position, snake);
            }
        }
        let slot = self.totals.iter().position(|total| total.0 == kind).unwrap_or_else(|| {
            self.totals.push((kind, 0));
            self.totals.len() - 1
        });
        self.totals[slot].1 += 1;
        if self.totals[slot].1 > self.kept_per_kind() {
            return None;
        }
        let cause = cause();
        let snakes = snakes.to_vec();
        debug_assert_eq!(cause.kind(), kind);
        let (lines, cells) = Default::default();
        self.faults.push(Fault { cause, message: Memo::default(), snakes, lines, cells });
        self.faults.last_mut()
    }

    /// Adds a fault of some snakes, with the cells to mark.
    pub fn report(&mut self, cause: Cause, snakes: &[usize], line: Option<usize>, cells: &[Cell]) {
        if let Some(fault) = self.add(cause.kind(), snakes, || cause) {
            fault.on(line).marking(cells.iter().take(MARKED_CELLS).copied());
        }
    }

    /// Adds a fault that concerns no snake.
    pub fn note(&mut self, line: Option<usize>, cause: Cause) {
        self.report(cause, &[], line, &[]);
    }

    /// Adds a fault for each run of snakes up to `n` that have no cells.
    pub fn note_absent_snakes(&mut self, attempt: &Attempt, n: usize, line: Option<usize>) {
        let is_absent = |snake: &usize| attempt.snakes.get(snake - 1).is_none_or(Vec::is_empty);
        let absent: Vec<_> = (1..=n).filter(is_absent).collect();
        for run in absent.chunk_by(|snake, next| snake + 1 == *next) {
            self.note(line, Cause::SnakesMissing { first: run[0], last: run[run.len() - 1] });
        }
    }

    /// Keeps the snakes as a carpet if nothing is wrong or undecided, and else as they are.
    pub fn keep(&mut self, attempt: Attempt) {
        if self.is_ok() {
            let sides = (attempt.height, attempt.width);
            self.carpet = joined(attempt.snakes.len(), sides, attempt.cells().flatten());
        }
        self.attempt = self.carpet.is_none().then_some(attempt);
        self.sort();
    }

    /// Gives a better cause for a snake's wrong length.
    pub fn restate_length(&mut self, snake: usize, cause: Cause) {
        let is_it =
            |fault: &&mut Fault| fault.kind() == FaultKind::Length && fault.snakes == [snake];
        if let Some(fault) = self.faults.iter_mut().find(is_it) {
            fault.cause = cause;
        }
    }

    pub fn hint(&mut self, hint: Hint) {
        if !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    /// Orders the faults as the answer runs, with those of the whole cover last.
    pub fn sort(&mut self) {
        self.faults.sort_by_key(|fault| match fault.kind() {
            FaultKind::Overlap => (1, None),
            FaultKind::Uncovered => (2, None),
            _ => (0, fault.lines.first().copied()),
        });
    }
}

/// The judgement of one case.
///
/// ```
/// use kilim::{Source, carpet};
///
/// let verdicts = carpet::check(&[1, 2], &Source::new("answer", "1 1\n1 1\n"));
/// assert_eq!(verdicts[0].carpet(), Some(carpet::Carpet::classic(1)?));
/// assert_eq!((verdicts[1].case(), verdicts[1].is_ok()), (2, false));
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verdict {
    case: usize,
    n: usize,
    pub(super) findings: Findings,
    /// Filled by `words`, which has the sentences.
    pub(crate) hint_sentences: Memo<Vec<String>>,
}

impl Verdict {
    /// The case's number, from 1.
    pub fn case(&self) -> usize {
        self.case
    }

    /// The number of snakes that the case asks for.
    pub fn n(&self) -> usize {
        self.n
    }

    /// Whether the case is known to be right: it has no fault, and is not undecided.
    pub fn is_ok(&self) -> bool {
        self.findings.is_ok()
    }

    /// Whether the case is a grid with no known fault, in which the search for some snake's order
    /// ran out of work. It then has no [`carpet`](Self::carpet).
    pub fn is_undecided(&self) -> bool {
        self.findings.faults.is_empty() && !self.findings.undecided.is_empty()
    }

    /// Whether the case is a grid in which some snake was found to have more than one order,
    /// beyond its reverse.
    ///
    /// ```
    /// let grid = kilim::Source::new("grid", "3 3 1 4 4\n3 2 2 4 4\n");
    /// assert!(kilim::carpet::read_answers(&grid)?[0].order_is_open());
    /// # Ok::<(), kilim::Error>(())
    /// ```
    pub fn order_is_open(&self) -> bool {
        self.findings.order_is_open
    }

    pub(crate) fn line_of(&self, snake: usize) -> Option<usize> {
        *self.findings.snake_lines.get(snake.checked_sub(1)?)?
    }

    /// The snakes of a grid for which the search ran out of work, in order.
    pub(crate) fn undecided_snakes(&self) -> &[usize] {
        &self.findings.undecided
    }

    /// The first 100 faults of each kind: line by line, then overlaps, then uncovered cells.
    /// Once a file has had some hundred thousand, its later cases keep only the first of each kind.
    pub fn faults(&self) -> &[Fault] {
        &self.findings.faults
    }

    /// The number of faults, with those that [`faults`](Self::faults) leaves out.
    pub fn fault_count(&self) -> usize {
        self.findings.totals.iter().map(|total| total.1).sum()
    }

    pub(crate) fn likely_reasons(&self) -> &[Hint] {
        &self.findings.hints
    }

    /// Drops the guess at why the output stops, for a caller that saw the program end.
    #[cfg(feature = "cli")]
    pub(crate) fn forget_cut_off(&mut self) {
        self.findings.hints.retain(|&hint| hint != Hint::CutOff);
        self.hint_sentences = Memo::default();
    }

    /// Whether the output ends before this case.
    pub(crate) fn is_unanswered(&self) -> bool {
        self.faults().iter().any(|fault| matches!(fault.cause, Cause::AnswerEnds { .. }))
    }

    /// The carpet, if the case's snakes make a valid one, even with stray output around them.
    pub fn carpet(&self) -> Option<Carpet> {
        self.findings.carpet.clone()
    }

    /// How many faults of each kind [`faults`](Self::faults) leaves out.
    pub(crate) fn omitted(&self) -> Vec<(FaultKind, usize)> {
        let kept = self.findings.kept_per_kind();
        let over = self.findings.totals.iter().filter(|total| total.1 > kept);
        over.map(|&(kind, total)| (kind, total - kept)).collect()
    }

    /// Every snake with a fault, kept or omitted, in order.
    pub(crate) fn faulty_snakes(&self) -> &[usize] {
        &self.findings.snakes
    }

    /// What could be parsed of a wrong case; `None` for a right one, or without an `H W`.
    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        self.findings.attempt.as_ref()
    }

    /// The height and width that the answer claims.
    pub(crate) fn sides(&self) -> Option<(i64, i64)> {
        let carpet = self.findings.carpet.as_ref();
        let built = carpet.map(|carpet| (carpet.height() as i64, carpet.width() as i64));
        self.attempt().map(|attempt| (attempt.height, attempt.width)).or(built)
    }
}
