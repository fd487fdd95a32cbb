//! Which tokens of a wrong case are its `H W`, which its snakes, and which belong nowhere.

use super::rows::{Row, Stretch, body, rows, take_pair};
use crate::carpet::area::cell_count;
use crate::input::Tokens;

/// One way to read a case.
pub(super) struct Layout<'a> {
    pub header: Option<Stretch<'a>>,
    /// Index 0 is snake 1. An absent snake has no tokens, and absent last ones no entry.
    pub snakes: Vec<Stretch<'a>>,
    pub strays: Vec<Stretch<'a>>,
    pub end: Tokens<'a>,
}

impl<'a> Layout<'a> {
    /// Reads as a judge does, counting tokens and ignoring line breaks.
    pub fn by_tokens(start: &Tokens<'a>, n: usize) -> Self {
        let mut end = start.clone();
        let header = Some(Stretch::take(&mut end, 2));
        let snakes = (1..=n).map(|length| Stretch::take(&mut end, 2 * length));
        let snakes = snakes.take_while(|snake| snake.count > 0).collect();
        Self { header, snakes, strays: Vec::new(), end }
    }

    /// Reads a case that is just its `H W` and a line for each snake, however long each is.
    pub fn line_for_line(start: &Tokens<'a>, n: usize) -> Option<Self> {
        let header = Row::at(start).filter(|row| row.holds(1))?;
        let is_snake = |(index, row): &(usize, Row<'_>)| {
            !row.is_prose() && (*index == 0 || !row.surely_opens_case())
        };
        let rows = rows(&header.end).take(n).enumerate().take_while(is_snake);
        let rows: Vec<_> = rows.map(|(_, row)| row).collect();
        let end = rows.last().filter(|_| rows.len() == n)?.end.clone();
        // An answer may also give each cell a line of its own.
        if n > 2 && rows.iter().all(|row| row.holds(1)) {
            return None;
        }
        let snakes = rows.into_iter().map(|row| row.stretch).collect();
        let is_over = Row::at(&end).is_none_or(|next| next.is_prose() || next.may_open_case());
        is_over.then(|| Self { header: Some(header.stretch), snakes, strays: Vec::new(), end })
    }

    /// Whether the snakes have more or fewer tokens in all than `n` snakes should.
    pub fn shifts_what_follows(&self, n: usize) -> bool {
        self.snakes.iter().map(|snake| snake.count).sum::<usize>() != 2 * cell_count(n)
    }

    /// Reads one snake from each line, starting at the first line of two numbers.
    pub fn by_lines(start: &Tokens<'a>, n: usize) -> Self {
        let (stray, first) = find_header(start, Some(n));
        let mut layout =
            Self { header: None, snakes: Vec::new(), strays: Vec::new(), end: start.clone() };
        if stray.count > 0 {
            layout.end.nth(stray.count - 1);
            layout.strays.push(stray);
        }
        let Some(first) = first else { return layout };
        let is_snake_one = !first.stretch.is_header(n)
            && first.following().is_some_and(|row| row.holds(2))
            && body(&first.end).take(n).count() + 1 == n;
        if !is_snake_one {
            layout.header = Some(first.stretch);
            layout.end = first.end;
        }
        layout.assign_rows(n);
        layout
    }

    fn assign_rows(&mut self, n: usize) {
        let rows = body(&self.end);
        let one_each =
            rows.clone().filter(|row| !row.is_prose()).take(n.saturating_add(1)).count() == n;
        let mut rows = rows.peekable();
        while self.snakes.len() < n {
            let Some(row) = rows.next() else { break };
            let due = self.snakes.len() + 1;
            let mut next_holds = |length| rows.peek().is_some_and(|next| next.holds(length));
            let settled = one_each || row.holds(due);
            if row.is_prose() || (!settled && next_holds(due)) {
                self.add_stray(row.stretch);
            } else {
                let length = row.stretch.count / 2;
                let skips = (due + 1..=n).contains(&length) && row.holds(length);
                if !settled && skips && (length == n || next_holds(length + 1)) {
                    let absent = Stretch { count: 0, ..row.stretch.clone() };
                    self.snakes.resize(length - 1, absent);
                }
                self.snakes.push(row.stretch);
            }
            self.end = row.end;
        }
    }

    /// Joins stray lines with no snake between them.
    fn add_stray(&mut self, stray: Stretch<'a>) {
        let last_part = self.snakes.last().or(self.header.as_ref());
        let since = last_part.map_or(0, |part| part.start.offset() + 1);
        match self.strays.last_mut() {
            Some(last) if last.start.offset() >= since => last.count += stray.count,
            _ => self.strays.push(stray),
        }
    }

    /// How many parts make sense, to be weighed against [`sense_by_tokens`].
    pub fn sense(&self, n: usize) -> usize {
        usize::from(self.header.as_ref().is_some_and(|header| header.is_header(n)))
            + self.sound_snakes()
    }

    pub fn sound_snakes(&self) -> usize {
        (1..).zip(&self.snakes).filter(|(length, snake)| snake.is_snake(*length)).count()
    }
}

/// The sense of [`Layout::by_tokens`], without reading on once it has plainly lost its place.
pub(super) fn sense_by_tokens(start: &Tokens<'_>, n: usize) -> usize {
    const LOST_AFTER: usize = 16;
    let mut tokens = start.clone();
    let mut sense = usize::from(Stretch::take(&mut tokens, 2).is_header(n));
    let mut last_sound = 0;
    for length in 1..=n {
        if Stretch::take(&mut tokens, 2 * length).is_snake(length) {
            sense += 1;
            last_sound = length;
        } else if length - last_sound > LOST_AFTER {
            break;
        }
    }
    sense
}

/// The first line that may be an `H W`, and what stands before it.
pub(super) fn find_header<'a>(
    start: &Tokens<'a>,
    n: Option<usize>,
) -> (Stretch<'a>, Option<Row<'a>>) {
    let fits = |row: &Row<'_>| n.is_some_and(|n| row.stretch.is_header(n));
    // Debug output can be two numbers as well; then the true header and snake 1 come after it.
    let is_outdone = |row: &Row<'_>| {
        let next = row.following().filter(|next| n > Some(1) && !fits(row) && fits(next));
        next.and_then(|next| next.following()).is_some_and(|row| row.holds(1))
    };
    let mut stray = Stretch { start: start.clone(), count: 0 };
    for row in rows(start) {
        if row.holds(1) && !is_outdone(&row) {
            return (stray, Some(row));
        }
        stray.count += row.stretch.count;
    }
    (stray, None)
}

/// The cursor after a `0 0` that has no snakes below it.
pub(super) fn after_refusal<'a>(start: &Tokens<'a>) -> Option<Tokens<'a>> {
    let mut end = start.clone();
    take_pair(&mut end).filter(|&sides| sides == (0, 0))?;
    // Looking at seven tokens rather than two rows keeps a one-line answer linear.
    let lines: Vec<_> = end.clone().take(7).map(|token| token.line).collect();
    let widths: Vec<_> = lines.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    (!widths.starts_with(&[2, 4])).then_some(end)
}
