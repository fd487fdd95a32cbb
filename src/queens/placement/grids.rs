//! Finding the drawn boards of a file, among their labels and rules.

use std::ops::Range;

use super::signs::{Sign, SignRow};
use crate::error::Error;
use crate::input::table::{
    LabelledRow, LineKind, TableBody, TableText, axis_length, is_axis_with_corner, is_bar,
    uneven_row, usual_width,
};
use crate::input::{counted, is_space, shortened};
use crate::queens::{MAX_PLAIN_SIZE, Square};

pub(super) const SIGNS: &str = "write `Q` on `.`, or 1 on 0";
/// More rows than any one board has, with its rules. They are read before more are gathered.
const LONGEST_RUN: usize = 4096;

/// A board's squares, without labels.
pub(in crate::queens) struct SignGrid {
    pub(super) rows: Vec<SignRow>,
    /// Its rows with their labels.
    lines: Range<usize>,
}

impl SignGrid {
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Its first row.
    pub fn span(&self) -> Range<usize> {
        self.rows[0].span.clone()
    }

    pub fn signs(&self) -> impl Iterator<Item = (Square, Sign)> {
        let rows = (1..).zip(&self.rows);
        rows.flat_map(|(r, row)| (1..).zip(&row.signs).map(move |(c, &sign)| ((r, c), sign)))
    }
}

/// Hands each grid to `take`, as soon as its rows have ended.
pub(in crate::queens) fn for_each_grid(
    table: &TableText<'_>,
    take: &mut dyn FnMut(SignGrid) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut take = |grids: Vec<SignGrid>| {
        grids.into_iter().try_for_each(|grid| {
            table.take(grid.lines.clone());
            take(grid)
        })
    };
    let mut run = SignRun { table, rows: Vec::new(), first_gap: None };
    for line in table.lines() {
        match SignRow::of(&line) {
            Some(row) => run.rows.push(row),
            None => match line.kind {
                LineKind::Rule => {}
                LineKind::Comment if run.is_unfinished() => {}
                LineKind::Blank if run.is_unfinished() => {
                    run.first_gap.get_or_insert(run.rows.len());
                }
                _ => take(run.finish()?)?,
            },
        }
        if run.rows.len() == LONGEST_RUN {
            take(run.finish_whole_boards()?)?;
        }
    }
    take(run.finish()?)
}

/// Successive rows, which may be several boards.
struct SignRun<'a> {
    table: &'a TableText<'a>,
    rows: Vec<SignRow>,
    /// How many rows stand above the first blank line inside a board.
    first_gap: Option<usize>,
}

impl SignRun<'_> {
    /// Whether the rows start a board and are too few for it, so that a blank line ends nothing.
    fn is_unfinished(&self) -> bool {
        let drawn = || self.rows.iter().filter(|row| !row.is_doubtful && row.is_drawn());
        let Some(last) = drawn().next_back() else { return false };
        let height = drawn().count();
        if height >= last.width() || last.width() < 3 || self.folded(last).is_some() {
            return false;
        }
        // Labels may stand on both sides, and rules may pass for rows.
        let is_far_short = self.rows.len() + 2 < last.width();
        is_far_short || among_numbers(&without_rules(self.rows.clone(), self.table)).is_none()
    }

    fn finish(&mut self) -> Result<Vec<SignGrid>, Error> {
        let mut rows = std::mem::take(&mut self.rows);
        let first_gap = self.first_gap.take();
        let Some(gap) = first_gap.filter(|&gap| gap < rows.len()) else {
            return self.grids(without_rules(rows, self.table));
        };
        // Rows on both sides of a blank line are one board, or else those above it lack a row.
        let joined = self.grids(without_rules(rows.clone(), self.table));
        let is_short = rows.len() <= rows[gap].width();
        if is_short || joined.as_ref().is_ok_and(|grids| grids.len() == 1) {
            return joined;
        }
        let below = rows.split_off(gap);
        let mut grids = self.grids(without_rules(rows, self.table))?;
        grids.extend(self.grids(without_rules(below, self.table))?);
        Ok(grids)
    }

    /// Reads a long run as far as its last whole board.
    fn finish_whole_boards(&mut self) -> Result<Vec<SignGrid>, Error> {
        let mut rows = without_rules(std::mem::take(&mut self.rows), self.table);
        let after_gap = rows.iter().rposition(is_gap).map(|gap| gap + 1);
        let stacked = || Some(rows.len() - rows.len() % stacked_size(&rows)?);
        self.rows = rows.split_off(after_gap.or_else(stacked).unwrap_or(rows.len()));
        self.first_gap = None;
        self.grids(rows)
    }

    fn grids(&self, rows: Vec<SignRow>) -> Result<Vec<SignGrid>, Error> {
        // A lone row is a title or a list, unless it has a queen.
        let is_board = rows.iter().any(|row| row.signs.contains(&Sign::Queen))
            || rows.len() > 1 && rows.iter().any(SignRow::is_drawn);
        if !is_board {
            return Ok(Vec::new());
        }
        let folded: Option<Vec<_>> = rows.iter().map(|row| self.folded(row)).collect();
        // As many such lines as each has words could also be boards side by side.
        if let Some(grids) = folded.filter(|grids| grids[0].size() != grids.len()) {
            return Ok(grids);
        }
        if let Some(grid) = among_numbers(&rows).or_else(|| self.on_spaces(&rows)) {
            return Ok(vec![grid]);
        }
        let mut grids = Vec::new();
        for part in rows.split(is_gap).filter(|part| !part.is_empty()) {
            let stacked = || {
                let size = stacked_size(part).filter(|&size| part.len().is_multiple_of(size))?;
                part.chunks(size).map(labelled).collect()
            };
            let found = among_numbers(part).map(|grid| vec![grid]).or_else(stacked);
            grids.extend(found.ok_or_else(|| self.not_square(part))?);
        }
        Ok(grids)
    }

    /// A whole board on one line, as in `.Q.. ...Q Q... ..Q.`.
    fn folded(&self, row: &SignRow) -> Option<SignGrid> {
        let is_sign = |c| ".·_-Qq♛".contains(c);
        let words = self.table.text()[row.span.clone()].split(|c| !is_sign(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MAX_PLAIN_SIZE).collect();
        let size = words.len();
        let is_square = words.iter().all(|word| word.chars().count() == size);
        if size < 2 || !is_square || !row.signs.contains(&Sign::Queen) {
            return None;
        }
        let sign = |c| if "Qq♛".contains(c) { Sign::Queen } else { Sign::Other(c) };
        let rows = words.iter().map(|word| row.with_signs(word.chars().map(sign).collect()));
        Some(SignGrid { rows: rows.collect(), lines: row.span.clone() })
    }

    /// Queens with only spaces around them, where the place in the line is the column.
    fn on_spaces(&self, rows: &[SignRow]) -> Option<SignGrid> {
        let sign = rows.iter().find(|row| !row.is_blank())?.only_sign()?;
        let is_even = |row: &SignRow| row.is_blank() || row.only_sign() == Some(sign);
        let size = rows.len();
        if sign.is_plain() || sign.is_number() || !rows.iter().all(is_even) || size > MAX_PLAIN_SIZE
        {
            return None;
        }
        let offsets_of = |row: &SignRow| -> Option<Vec<usize>> {
            let line = &self.table.text()[row.span.clone()];
            let is_frame = |c| is_bar(c) || c == '"' || c == '\'';
            let inside = line.split(is_frame).nth(1).unwrap_or(line);
            let filled = inside.chars().enumerate().filter(|&(_, c)| c == '\t' || !is_space(c));
            let offsets: Vec<_> = filled.map(|(at, _)| at).collect();
            (offsets.len() == row.width() || row.is_blank() && offsets.is_empty())
                .then_some(offsets)
        };
        let offsets: Vec<_> = rows.iter().map(offsets_of).collect::<Option<_>>()?;
        let all = || offsets.iter().flatten().copied();
        // Wider squares are certain only when queens stand in the first column and the last.
        let last = all().max()?;
        let first = if last < size { 0 } else { all().min()? };
        let pitch = if last < size { 1 } else { (last - first).checked_div(size - 1)? };
        if pitch == 0 || all().any(|at| (at - first) % pitch > 0 || (at - first) / pitch >= size) {
            return None;
        }
        let spread = |(row, offsets): (&SignRow, &Vec<usize>)| {
            let mut signs = vec![Sign::Blank; size];
            offsets.iter().for_each(|at| signs[(at - first) / pitch] = sign);
            row.with_signs(signs)
        };
        Some(SignGrid {
            rows: rows.iter().zip(&offsets).map(spread).collect(),
            lines: lines_of(rows),
        })
    }

    fn not_square(&self, rows: &[SignRow]) -> Error {
        if let Some(slip) = rows.iter().find_map(|row| row.slip.clone()) {
            return not_a_sign(slip, self.table);
        }
        let width = usual_width(rows);
        let odd = rows.iter().find(|row| row.width() != width && axis_length(*row).is_none());
        let message = match odd {
            Some(row) => uneven_row(row, width, "square"),
            None => {
                let height = counted(rows.len(), "row");
                format!("the grid ends after {height} of {}", counted(width, "square"))
            }
        };
        let hint = "a grid is square, with `Q` for a queen and `.` for an empty square; put each below the last, after a blank line";
        self.table.error(odd.unwrap_or(&rows[rows.len() - 1]).span.clone(), message, hint)
    }
}

pub(super) fn not_a_sign(slip: Range<usize>, table: &TableText<'_>) -> Error {
    let text = shortened(&table.text()[slip.clone()]);
    table.error(slip, format!("`{text}` is neither a queen nor an empty square"), SIGNS)
}

fn lines_of(rows: &[SignRow]) -> Range<usize> {
    rows[0].span.start..rows[rows.len() - 1].span.end
}

/// A spreadsheet's empty row, or a line with a lone size, stands between boards.
fn is_gap(row: &SignRow) -> bool {
    row.is_blank() || row.width() == 1 && row.is_numbers()
}

/// Drops the rules and comments, but for those that are as good as any other row.
fn without_rules(mut rows: Vec<SignRow>, table: &TableText<'_>) -> Vec<SignRow> {
    let is_model = |row: &&SignRow| row.only_sign().is_none() && !row.is_numbers();
    let certain = || rows.iter().filter(|row| !row.is_doubtful);
    let model = certain().find(is_model).or(certain().next_back()).or(rows.iter().find(is_model));
    let Some(model) = model.cloned() else { return Vec::new() };
    let model_text = &table.text()[model.span.clone()];
    rows.retain(|row| match row.only_sign() {
        Some(sign @ Sign::Other(_)) if row.is_doubtful => {
            // Between bars, `---` is a rule and `-` a square.
            let is_long = |text: &str| text.contains("--");
            row.width() == model.width()
                && model.signs.contains(&sign)
                && !(model_text.contains(is_bar)
                    && is_long(&table.text()[row.span.clone()])
                    && !is_long(model_text))
        }
        Some(Sign::Other('*' | '.' | '#')) => row.width() <= model.width() + 1,
        _ => !row.is_doubtful || row.width() == model.width(),
    });
    rows
}

/// The size of the first of some boards that have nothing between them.
fn stacked_size(rows: &[SignRow]) -> Option<usize> {
    let width = rows.first()?.width();
    let starts_with_board = |&size: &usize| rows.get(..size).and_then(labelled).is_some();
    [width, width.saturating_sub(1)].into_iter().filter(|&size| size > 2).find(starts_with_board)
}

/// One board, with lines of numbers above or below it that cannot be its rows.
fn among_numbers(rows: &[SignRow]) -> Option<SignGrid> {
    [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0)].into_iter().find_map(|(above, below)| {
        let inner = rows.get(above..rows.len().checked_sub(below)?)?;
        let grid = labelled(inner)?;
        let has_numbers = grid.signs().any(|(_, sign)| sign.is_number());
        let is_apart = |row: &SignRow| {
            row.is_blank() || row.is_numbers() && (!has_numbers || row.width() < grid.size())
        };
        rows[..above].iter().chain(&rows[above + inner.len()..]).all(is_apart).then_some(grid)
    })
}

/// The square inside the labels of its rows and columns.
fn labelled(rows: &[SignRow]) -> Option<SignGrid> {
    let body = TableBody::find(rows, |body| {
        let first = &rows[body.rows.start];
        // A corner before numbers that count up starts a header, however square the whole is.
        let is_header = first.width() > 3 && is_axis_with_corner(first);
        let is_right_only = body.columns.start == 0 && body.columns.end < first.width();
        body.is_square() && !is_header && !(is_right_only && rows.len() < 3)
    })?;
    let inner = |row: &SignRow| row.with_signs(row.signs[body.columns.clone()].to_vec());
    Some(SignGrid {
        rows: rows[body.rows.clone()].iter().map(inner).collect(),
        lines: lines_of(rows),
    })
}
