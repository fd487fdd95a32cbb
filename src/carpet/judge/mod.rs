//! The special judge.
//!
//! Tokens alone decide whether a case is right. Only a wrong one is read again, by lines if that
//! makes more sense of it, to name its faults and to find where the next case starts.

mod cause;
mod cover;
mod cut_off;
mod diagnose;
mod grids;
mod infer;
mod json;
mod layout;
mod presentation;
mod rows;
mod rules;
mod verdict;

pub use cause::FaultKind;
pub(crate) use cause::{Cause, Excerpt, Hint, WrittenCell};
use diagnose::{diagnose, report_leftover, report_stray};
use infer::{infer_n, n_by_area};
use layout::{Layout, after_refusal, sense_by_tokens};
use rows::{Row, Stretch, take_pair};
pub(crate) use rules::is_valid;
use verdict::{Attempt, Findings, VerdictList, joined};
pub use verdict::{Fault, Verdict};

use super::area::has_area;
use super::grid::vocabulary;
use super::{Carpet, Cell, MAX_N};
use crate::error::{Error, ErrorKind, Limit};
use crate::input::table::TableText;
use crate::input::{Reading, Source, Tokens, is_json_records};

/// How many cases in a row an answer may skip and still be recognised afterwards.
const SKIPPED_CASES: usize = 8;

/// Judges an answer to the given values of N, with one verdict for each.
///
/// Spacing and line breaks never fail a right answer. Output after the last case is a fault of
/// the last verdict, or of one with N = 0 if the input is empty.
///
/// ```
/// use kilim::{Source, carpet};
///
/// let answer = Source::new("answer", "2 3\n1 2\n1 3 2 3\n1 1 2 1 2 2\n");
/// assert!(carpet::check(&[3], &answer).iter().all(|verdict| verdict.is_ok()));
/// ```
pub fn check(input: &[usize], answer: &Source) -> Vec<Verdict> {
    let mut judge = Judge::new(answer);
    for (index, &n) in input.iter().enumerate() {
        let later = &input[index + 1..];
        judge.judge_case(n, &later[..later.len().min(SKIPPED_CASES)]);
    }
    let mut verdicts = judge.finish();
    // Nothing but ones is more likely the start of an answer.
    let may_be_grid =
        !verdicts.iter().any(Verdict::is_ok) && answer.tokens().any(|token| token.text != "1");
    if may_be_grid && grids::recognise(&TableText::new(answer, vocabulary)).is_some() {
        // Every other guess at the reason would mislead.
        verdicts.iter_mut().for_each(|verdict| verdict.findings.hints = vec![Hint::Grid]);
    }
    verdicts
}

/// Judges as [`check`] does, and then demands the statement's layout of an answer that is right:
/// `H W` on a line, a line for each snake, no blank line before any, and no `+` or leading zeros.
///
/// ```
/// use kilim::{Source, carpet};
///
/// let verdicts = carpet::check_strictly(&[2], &Source::new("answer", "1 3\n1 1 1 2 1 3\n"));
/// assert_eq!(verdicts[0].faults()[0].kind(), carpet::FaultKind::Presentation);
/// ```
pub fn check_strictly(input: &[usize], answer: &Source) -> Vec<Verdict> {
    let mut verdicts = check(input, answer);
    if verdicts.iter().all(Verdict::is_ok) {
        let mut tokens = answer.tokens();
        for verdict in &mut verdicts {
            if let Some((line, cause)) = presentation::first_slip(&mut tokens, verdict.n()) {
                verdict.findings.note(Some(line), cause);
                verdict.findings.attempt = verdict.findings.carpet.as_ref().map(Attempt::of);
            }
        }
    }
    verdicts
}

/// Judges a file without its input: the judge's format, grids of snake numbers, or kilim's JSON.
///
/// A grid does not show the order of a snake's cells, so one that obeys the rules is searched for.
/// See [`Verdict::order_is_open`] and [`Verdict::is_undecided`].
///
/// ```
/// let grid = kilim::Source::new("grid", "3 3 2\n3 1 2\n");
/// let verdicts = kilim::carpet::read_answers(&grid)?;
/// assert_eq!(verdicts[0].carpet().map(|carpet| carpet.n()), Some(3));
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the file has no carpet, a grid or the JSON is broken, or a limit is passed.
pub fn read_answers(source: &Source) -> Result<Reading<Verdict>, Error> {
    let without_notes = |items| Reading { items, notes: Vec::new() };
    source.check_is_text()?;
    if is_json_records(source.text()) {
        return json::judge(source).map(without_notes);
    }
    let answers = check_alone(source);
    let is_settled = match &answers {
        Ok(verdicts) => verdicts.iter().all(Verdict::is_ok),
        Err(error) => error.kind() == ErrorKind::Limit(Limit::File),
    };
    if is_settled {
        return answers.map(without_notes);
    }
    let table = TableText::new(source, vocabulary);
    match grids::recognise(&table) {
        Some(grids) => grids::judge(grids, &table),
        None if answers.is_err() => {
            table.finish(answers, "write a grid of snake numbers", |_, _| true)
        }
        None => answers.map(without_notes),
    }
}

/// Judges an answer without its input, taking each N from the case's area and lines.
fn check_alone(answer: &Source) -> Result<Vec<Verdict>, Error> {
    let mut judge = Judge::new(answer);
    loop {
        if let Some(next) = judge.cursor.peek() {
            answer.check_room(judge.verdicts.all.len(), next.span())?;
        }
        let by_area = n_by_area(&judge.cursor).filter(|&n| n <= MAX_N);
        if by_area.is_some_and(|n| judge.accept(n, &[])) {
            continue;
        }
        if after_refusal(&judge.cursor).is_some() {
            judge.judge_case(0, &[]);
            continue;
        }
        let Some((n, header)) = infer_n(&judge.cursor) else { break };
        if n > MAX_N {
            let message = format!("this case has N = {n}, outside the limit of 1 to {MAX_N}");
            let span = header.peek().map_or(0..0, |token| token.span());
            return Err(answer.error(span, message).with_hint("check the case's height and width"));
        }
        judge.judge_case(n, &[]);
    }
    if judge.verdicts.all.is_empty() {
        let hint = "an answer is a line `H W`, then one line `r c r c …` for each snake; or a grid of snake numbers";
        return Err(answer
            .error(answer.first_token(), "there is no carpet in this file")
            .with_hint(hint));
    }
    Ok(judge.finish())
}

struct Judge<'a> {
    text: &'a str,
    cursor: Tokens<'a>,
    verdicts: VerdictList,
    /// The bytes that readings by lines may still cover in vain, which keeps the work linear.
    patience: usize,
    exhausted: bool,
}

impl<'a> Judge<'a> {
    fn new(answer: &'a Source) -> Self {
        let text = answer.text();
        let patience = text.len().saturating_mul(4).max(1 << 20);
        let verdicts = VerdictList::default();
        Self { text, cursor: answer.tokens(), verdicts, patience, exhausted: false }
    }

    fn judge_case(&mut self, n: usize, later: &[usize]) {
        // Remembered, so that a long blank tail is not crossed again for every missing case.
        self.exhausted = self.exhausted || self.cursor.peek().is_none();
        let mut findings = Findings::default();
        if self.exhausted {
            let line = (self.cursor.offset() > 0).then(|| self.cursor.line());
            findings.note(line, Cause::AnswerEnds { n });
            let is_told = |last: &Verdict| {
                last.is_unanswered() || last.likely_reasons().contains(&Hint::CutOff)
            };
            if !self.verdicts.all.last().is_some_and(is_told) {
                findings.hint(Hint::CutOff);
            }
            self.verdicts.push(n, findings);
        } else if let Some(end) = after_refusal(&self.cursor) {
            findings.note(self.cursor.peek().map(|token| token.line), Cause::Refusal);
            self.cursor = end;
            self.verdicts.push(n, findings);
        } else if !self.accept(n, later) {
            self.reject(n, later);
        }
    }

    /// Takes the next case if its tokens are right.
    fn accept(&mut self, n: usize, later: &[usize]) -> bool {
        let Some((carpet, end, lines)) = read_right(&self.cursor, n) else { return false };
        if self.hides_wrong_length(n, &end, later) {
            return false;
        }
        self.cursor = end;
        let mut findings = Findings::default();
        findings.snake_lines = lines;
        findings.carpet = Some(carpet);
        self.verdicts.push(n, findings);
        true
    }

    /// Whether tokens that are right up to `end` hide a last snake of the wrong length: its line
    /// ends elsewhere, and no right case starts at `end`.
    fn hides_wrong_length(&self, n: usize, end: &Tokens<'a>, later: &[usize]) -> bool {
        let (Some(first), Some(next)) = (self.cursor.peek(), end.peek()) else { return false };
        let lines = end.line() - first.line;
        let runs_on = next.line == end.line();
        let starts_case =
            |next: usize| (later.is_empty() || later[0] == next) && read_right(end, next).is_some();
        (lines > n || (lines == n && runs_on))
            && !n_by_area(end).is_some_and(starts_case)
            && !(runs_on && Row::at(end).is_some_and(|rest| rest.words > 0))
            && Layout::line_for_line(&self.cursor, n).is_some_and(|all| all.shifts_what_follows(n))
    }

    fn reject(&mut self, n: usize, later: &[usize]) {
        let layout = self.best_layout(n);
        if self.reject_other_carpet(&layout, n, later) {
            return;
        }
        let mut findings = self.verdicts.findings();
        diagnose(&layout, n, &mut findings);
        findings.snake_lines = layout.snakes.iter().map(|snake| snake.line()).collect();
        cut_off::note(&layout, n, self.text, &mut findings);
        findings.carpet = read_parts(&layout, n);
        self.cursor = layout.end;
        self.verdicts.push(n, findings);
    }

    fn best_layout(&mut self, n: usize) -> Layout<'a> {
        if self.patience > 0 && self.cursor.clone().nth(1).is_some() {
            let rival = sense_by_tokens(&self.cursor, n);
            let is_better = |layout: &Layout<'_>| rival <= n || layout.shifts_what_follows(n);
            if let Some(layout) = Layout::line_for_line(&self.cursor, n).filter(is_better) {
                return layout;
            }
            let by_lines = Layout::by_lines(&self.cursor, n);
            let sense = by_lines.sense(n);
            if sense > rival || (sense == rival && by_lines.header.is_some()) || rival == 0 {
                return by_lines;
            }
            let covered = by_lines.end.offset() - self.cursor.offset();
            self.patience = self.patience.saturating_sub(covered);
        }
        Layout::by_tokens(&self.cursor, n)
    }

    /// Handles a valid carpet for another N, which is either a later case's or a misread N's.
    fn reject_other_carpet(&mut self, layout: &Layout<'a>, n: usize, later: &[usize]) -> bool {
        let Some(header) = &layout.header else { return false };
        let other = n_by_area(&header.start).filter(|&other| other != n);
        let Some((carpet, end, _)) = other.and_then(|other| read_right(&header.start, other))
        else {
            return false;
        };
        let mut findings = Findings::default();
        let before = layout.strays.first().filter(|s| s.start.offset() < header.start.offset());
        before.inspect(|stray| report_stray(stray, &mut findings));
        if later.contains(&carpet.n()) {
            findings.note(header.line(), Cause::CarpetMissing { n });
            if self.verdicts.all.is_empty() && before.is_none() {
                findings.hint(Hint::NoCountLine);
            }
            self.cursor = header.start.clone();
        } else {
            findings.note(header.line(), Cause::area(n, carpet.height(), carpet.width()));
            findings.hint(Hint::ValidFor { n: carpet.n() });
            findings.attempt = Some(Attempt::of(&carpet));
            self.cursor = end;
        }
        self.verdicts.push(n, findings);
        true
    }

    fn finish(mut self) -> Vec<Verdict> {
        let leftover = Stretch::take(&mut self.cursor, usize::MAX);
        if leftover.count == 0 {
            return self.verdicts.all;
        }
        let empty_input = self.verdicts.all.is_empty();
        if empty_input {
            self.verdicts.push(0, Findings::default());
        }
        if let Some(Verdict { findings: last, .. }) = self.verdicts.all.last_mut() {
            report_leftover(&leftover, empty_input, last);
            last.attempt = last.attempt.take().or_else(|| last.carpet.as_ref().map(Attempt::of));
        }
        self.verdicts.all
    }
}

/// The carpet that the next tokens spell, if it is valid for `n`, and the cursor after it.
fn read_right<'a>(
    start: &Tokens<'a>,
    n: usize,
) -> Option<(Carpet, Tokens<'a>, Vec<Option<usize>>)> {
    let mut tokens = start.clone();
    let sides = take_pair(&mut tokens)?;
    // The line of each head, which comes when the cells of the snake before have run out.
    let mut lines = Vec::new();
    let mut cells_left = 0;
    let cells = std::iter::from_fn(|| {
        let cell = take_pair(&mut tokens)?;
        if cells_left == 0 {
            lines.push(Some(tokens.line()));
            cells_left = lines.len();
        }
        cells_left -= 1;
        Some(cell)
    });
    let carpet = build(n, sides, cells)?;
    Some((carpet, tokens, lines))
}

/// The carpet that a layout's parts spell, if stray output is all that is wrong with it.
fn read_parts(layout: &Layout<'_>, n: usize) -> Option<Carpet> {
    let whole = layout.snakes.iter().map(|snake| snake.count).eq((1..=n).map(|length| 2 * length));
    let header = layout.header.as_ref().filter(|_| whole && !layout.strays.is_empty())?;
    build(n, header.cells().next()?, layout.snakes.iter().flat_map(Stretch::cells))
}

fn build(n: usize, sides: (i64, i64), cells: impl Iterator<Item = Cell>) -> Option<Carpet> {
    if n > MAX_N || !has_area(n, sides) {
        return None;
    }
    joined(n, sides, cells).filter(is_valid)
}
