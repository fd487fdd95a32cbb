//! Rectangles of snake numbers in a table.

use std::ops::Range;

use crate::carpet::area::{cell_count, is_carpet_area, n_within};
use crate::input::table::{
    CellText, Field, FieldKind, LabelledRow, LineKind, TableBody, TableLine, TableRows, TableText,
    are_numbered, axis_length, has_short_axis, is_stroke, uneven_row, usual_width,
};
use crate::input::{MAX_CASES, line_breaks, shortened};

/// More rows of another length than this are no slips: the file is not one of grids.
const MOST_RAGGED: usize = 3;
/// Enough for N = 700 in one column. A file with more rows in one piece is not one of grids.
const MOST_ROWS: usize = 250_000;

/// A rectangle of snake numbers, with 0 for a cell that has none.
pub(in crate::carpet) struct Grid {
    pub width: usize,
    /// Row by row.
    pub numbers: Vec<i32>,
    /// Each row's line.
    pub lines: Vec<usize>,
    /// The first row.
    pub span: Range<usize>,
    /// All its lines, with its sides and labels.
    pub whole: Range<usize>,
    /// Whether an `H W` line above gives its sides.
    pub is_announced: bool,
    /// What keeps it from being read, should the file turn out to be one of grids.
    pub flaw: Option<Flaw>,
}

/// An error that is not located yet, since most are never shown.
pub(in crate::carpet) struct Flaw {
    pub span: Range<usize>,
    pub message: String,
    pub hint: &'static str,
}

/// Besides numbers, a grid has dots for empty cells, and the strokes of dividers.
pub(in crate::carpet) fn vocabulary(text: &str) -> FieldKind {
    if matches!(text, "." | "·") || text.chars().all(is_stroke) {
        FieldKind::Sign
    } else {
        FieldKind::Word
    }
}

struct GridRow {
    /// Strokes count as blank: a divider if a whole column is so, and else a cell with no snake.
    cells: Vec<CellText>,
    line: usize,
    span: Range<usize>,
    /// The first few cells that are words.
    words: Vec<Range<usize>>,
    is_list: bool,
    /// Whether neither a blank line nor a title stands above.
    follows: bool,
    /// Whether the rows above are a whole carpet.
    starts_another: bool,
    /// How many names the title above it has.
    names_above: usize,
}

impl GridRow {
    fn of(line: TableLine<'_>) -> Self {
        let mut row = Self {
            cells: Vec::with_capacity(line.width()),
            line: 0,
            span: line.span.clone(),
            words: Vec::new(),
            is_list: line.bracket.is_some(),
            follows: false,
            starts_another: false,
            names_above: 0,
        };
        for field in line.all_fields() {
            let number = CellText::number_in(&field).number();
            row.cells.push(match (number, field.kind) {
                (Some(number), _) => CellText::Number(number),
                (None, FieldKind::Sign) if matches!(field.text, "." | "·") => CellText::Number(0),
                (None, FieldKind::Sign | FieldKind::Empty) => CellText::Blank,
                (None, _) => {
                    row.words.extend((row.words.len() < 2).then(|| field.span()));
                    CellText::Word
                }
            });
        }
        row
    }

    fn filled(&self) -> impl Iterator<Item = CellText> {
        self.cells.iter().copied().filter(|&cell| cell != CellText::Blank)
    }

    fn snakes(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().filter_map(|cell| usize::try_from(cell.number()?).ok())
    }

    /// Its numbers, if it has only one or two.
    fn heading(&self) -> Option<Vec<i32>> {
        let numbers = self.filled().take(3).map(|cell| cell.number().filter(|_| !self.is_list));
        numbers.collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() < 3)
    }
}

impl LabelledRow for GridRow {
    fn width(&self) -> usize {
        self.cells.len()
    }

    fn cell_text(&self, column: usize) -> CellText {
        self.cells[column]
    }

    fn is_list(&self) -> bool {
        self.is_list
    }
}

/// The rows that have a cell, without kilim's table of turns.
fn rows_of<'a>(table: &'a TableText<'_>) -> impl Iterator<Item = GridRow> + 'a {
    let mut lines = table.rows();
    let mut above = Tally::default();
    let mut follows = false;
    let mut names_above = 0;
    let mut counted_to = 0;
    let mut line_number = 1;
    std::iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            if !follows
                && above.cells > 0
                && let Some(turns) = turns_below(&line, lines.clone())
            {
                table.take(line.span.start..turns.span.end);
                lines.next();
                continue;
            }
            if line.kind == LineKind::Title {
                names_above = line.count(FieldKind::Word);
            }
            let is_divider = |field: &Field<'_>| field.text.chars().all(is_stroke);
            if line.kind != LineKind::Row || line.fields.iter().all(is_divider) {
                follows &=
                    line.kind == LineKind::Comment && above.cells < cell_count(above.longest);
                continue;
            }
            line_number += line_breaks(&table.source.text()[counted_to..line.span.start]);
            counted_to = line.span.start;
            let mut row = GridRow::of(line);
            row.line = line_number;
            row.names_above = std::mem::take(&mut names_above);
            // Without a gap, a row of one or two numbers may be a size or a part of a column.
            row.starts_another =
                (above.width > 2 || !follows) && above.is_followed_by_another(&row);
            row.follows = std::mem::replace(&mut follows, true) && !row.starts_another;
            if !row.follows {
                above = Tally::default();
            }
            above.add(&row);
            return Some(row);
        }
    })
}

/// The line `turns 0 0 1`, if it comes next and this one is `snake 1 2 3`, in any language.
fn turns_below<'a>(snakes: &TableLine<'_>, mut below: TableRows<'a>) -> Option<TableLine<'a>> {
    let is_named = |line: &TableLine<'_>| {
        line.fields.first().is_some_and(|first| first.is_name() && first.text.len() > 1)
    };
    let numbers = snakes.fields.iter().skip(1).map(Field::value);
    if !is_named(snakes) || !numbers.is_sorted_by(|one, next| one.is_some() && one < next) {
        return None;
    }
    let turns = below.next().filter(|turns| is_named(turns) && turns.width() == snakes.width())?;
    below.next().is_none_or(|next| next.kind == LineKind::Blank).then_some(turns)
}

/// What the rows that follow each other hold so far.
#[derive(Default)]
struct Tally {
    width: usize,
    cells: usize,
    longest: usize,
    sum: usize,
}

impl Tally {
    fn add(&mut self, row: &GridRow) {
        self.width = row.width();
        self.cells += row.filled().count();
        for snake in row.snakes() {
            self.longest = self.longest.max(snake);
            self.sum = self.sum.saturating_add(snake);
        }
    }

    /// Whether they are a whole carpet, which the next row cannot go on with.
    fn is_followed_by_another(&self, row: &GridRow) -> bool {
        let is_whole = self.cells > 0
            && self.cells == cell_count(self.longest)
            && 3 * self.sum == self.cells * (2 * self.longest + 1);
        is_whole
            && (row.width() != self.width
                || row.snakes().any(|snake| (1..=self.longest).contains(&snake)))
    }
}

/// The file's rectangles; `None` if its rows are too uneven, as those of the judge's format are.
pub(in crate::carpet) fn parse_grids(table: &TableText<'_>) -> Option<Vec<Grid>> {
    if let Some(grid) = as_one_carpet(table) {
        return Some(vec![grid]);
    }
    let mut rows = rows_of(table).peekable();
    let mut grids = Vec::new();
    while let Some(first) = rows.next().filter(|_| grids.len() <= MAX_CASES) {
        let below = rows.peek().map_or(0, |row| row.filled().count());
        let is_followed = rows.peek().is_some_and(|row| row.follows);
        let mut body = Vec::new();
        let mut header = None;
        match first.heading().as_deref() {
            // A lone number is N or a count, but a lone 1 may be the smallest carpet.
            Some(&[n]) if below > 1 && (n != 1 || is_followed) => continue,
            // These are the smallest carpet after its row's label.
            Some([0 | 1, 1]) if below != 1 || !is_followed => body.push(first),
            Some([_, _]) if below != 2 && below > 0 => header = Some(first),
            _ => body.push(first),
        }
        let height = header.as_ref().and_then(GridRow::heading).map(|sides| sides[0] as usize);
        let mut changes = 0;
        while let Some(row) = rows.next_if(|row| {
            let is_next_header = height == Some(body.len()) && row.heading().is_some();
            body.is_empty() || row.follows && !is_next_header
        }) {
            changes += usize::from(body.last().is_some_and(|last| last.width() != row.width()));
            if changes > MOST_RAGGED || body.len() == MOST_ROWS {
                return None;
            }
            body.push(row);
        }
        grids.push(grid(header, body, table)?);
    }
    Some(grids)
}

/// The file as one grid, whatever blank lines it has, if that has just one carpet's cells.
fn as_one_carpet(table: &TableText<'_>) -> Option<Grid> {
    let mut rows = rows_of(table).peekable();
    rows.next_if(|row| matches!(row.heading().as_deref(), Some(&[n]) if n > 1));
    let header = rows.next_if(|row| row.heading().is_some_and(|sides| sides.len() == 2));
    let width = rows.peek()?.filled().count();
    // Below the columns' labels, each row may have one of its own on either side.
    let fits = |row: &GridRow| row.filled().count().abs_diff(width) <= 2 && !row.starts_another;
    let fitting = (0..).zip(rows).map(|(at, row)| (at < MOST_ROWS && fits(&row)).then_some(row));
    let grid = grid(header, fitting.collect::<Option<_>>()?, table)?;
    let n = grid.numbers.iter().max().map_or(0, |&n| n.max(0) as usize);
    (grid.width > 2 && grid.numbers.len() == cell_count(n)).then_some(grid)
}

fn grid(
    mut header: Option<GridRow>,
    mut rows: Vec<GridRow>,
    table: &TableText<'_>,
) -> Option<Grid> {
    let whole = header.as_ref().or(rows.first())?.span.start..rows.last()?.span.end;
    // Above rows of two, only its value tells a header from a row.
    if header.is_none()
        && rows.len() > 2
        && rows[0].heading() == Some(vec![rows.len() as i32 - 1, 2])
        && !is_carpet_area(2 * rows.len())
    {
        header = Some(rows.remove(0));
    }
    drop_dividers(&mut rows);
    let mislabelled = drop_labels(&mut rows);
    let width = usual_width(&rows);
    let ragged: Vec<_> = rows.iter().filter(|row| row.width() != width).collect();
    let are_slips = width > 2
        && 3 * ragged.len() <= rows.len().max(3)
        && ragged.iter().all(|row| row.width() != 2);
    if width == 0 || !ragged.is_empty() && !are_slips {
        return None;
    }
    let sides = Some(vec![rows.len() as i32, width as i32]);
    // No carpet is 1 × 2 or 0 × 1, so those are the labels of two columns.
    header.take_if(|header| axis_length(header) == Some(2) && width == 2 && rows.len() > 2);
    let slip = rows.iter().find_map(|row| row.words.first()).map(|span| Flaw {
        span: span.clone(),
        message: format!("`{}` is not a snake's number", shortened(&table.text()[span.clone()])),
        hint: "write each cell's snake as its length, or 0 for none",
    });
    let uneven = ragged.first().map(|row| Flaw {
        span: row.span.clone(),
        message: uneven_row(*row, width, "number"),
        hint: "give every cell a number, with 0 for none, and put a blank line between grids",
    });
    let misnamed = header.as_ref().filter(|header| header.heading() != sides).map(|header| Flaw {
        span: header.span.clone(),
        message: format!("the grid below is {} × {width}", rows.len()),
        hint: "correct the height and width, or drop their line",
    });
    let cells = rows.iter().flat_map(|row| &row.cells);
    Some(Grid {
        width,
        whole,
        is_announced: header.is_some() && misnamed.is_none(),
        flaw: mislabelled.or(slip).or(uneven).or(misnamed),
        lines: rows.iter().map(|row| row.line).collect(),
        span: rows[0].span.clone(),
        numbers: cells.map(|cell| cell.number().unwrap_or(0)).collect(),
    })
}

/// Drops the columns of nothing but blanks or strokes.
fn drop_dividers(rows: &mut [GridRow]) {
    let width = usual_width(rows);
    let is_divider = |column: usize| {
        let mut usual = rows.iter().filter(|row| row.width() == width);
        usual.all(|row| row.cells[column] == CellText::Blank)
    };
    let dividers: Vec<bool> = (0..width).map(is_divider).collect();
    for row in rows.iter_mut().filter(|row| row.cells.contains(&CellText::Blank)) {
        if row.width() == width {
            let mut dividers = dividers.iter();
            row.cells.retain(|_| dividers.next() == Some(&false));
        } else {
            // The columns' labels, or a row that a spreadsheet padded otherwise.
            row.cells.retain(|&cell| cell != CellText::Blank);
        }
    }
}

/// Drops the labels of rows and columns. A carpet need not be square, so the best evidence decides.
/// A label that is missing or out of order is a flaw, as its row may be misplaced.
fn drop_labels(rows: &mut Vec<GridRow>) -> Option<Flaw> {
    restore_blank_label(rows);
    let has_every_snake = |body: &TableBody| {
        if !is_carpet_area(body.area()) {
            return false;
        }
        let n = n_within(body.area());
        let mut counts = vec![0; n + 1];
        for row in &rows[body.rows.clone()] {
            for cell in row.cells.get(body.columns.clone()).unwrap_or_default() {
                let snake = cell.number().and_then(|snake| usize::try_from(snake).ok());
                counts[snake.filter(|&snake| snake <= n).unwrap_or(0)] += 1;
            }
        }
        counts.into_iter().eq(0..=n)
    };
    let is_plainly_labelled = |body: &TableBody| {
        let first = &rows[body.rows.start];
        let has_names = first.names_above == body.columns.len() || first.cells[0] == CellText::Word;
        body.columns.start == 1 && body.rows.len() > 1 && (body.rows.start == 1 || has_names)
    };
    let fills_a_carpet = |body: &TableBody| body.rows.len() > 2 && is_carpet_area(body.area());
    let is_mislabelled = |body: &TableBody, label: CellText| {
        let has_corner =
            rows[0].cells.len() == body.columns.len() || rows[0].cells[0].number().is_none();
        has_every_snake(body)
            || body.rows.start == 1 && body.columns.start == 1 && has_corner
            || label == CellText::Blank && fills_a_carpet(body)
    };
    let find_wide = |fits: &dyn Fn(&TableBody) -> bool| {
        TableBody::find(rows, |body| body.columns.len() > 2 && fits(body))
    };
    let sound = TableBody::find(rows, has_every_snake).or_else(|| find_wide(&is_plainly_labelled));
    let (body, flaw) = if let Some(body) = sound {
        (body, None)
    } else if let Some((body, row)) = TableBody::find_mislabelled(rows, is_mislabelled) {
        let message = "a label on this line is missing or out of order".to_owned();
        let hint = "number all the rows and columns in order, or drop their labels";
        (body, Some(Flaw { span: rows[row].span.clone(), message, hint }))
    } else {
        (find_wide(&fills_a_carpet)?, None)
    };
    rows.truncate(body.rows.end);
    rows.drain(..body.rows.start);
    for row in rows {
        if body.columns.start == 1 && row.cells[0] == CellText::Word {
            row.words.remove(0);
        }
        row.cells.truncate(body.columns.end);
        row.cells.drain(..body.columns.start);
        if !row.cells.contains(&CellText::Word) {
            row.words.clear();
        }
    }
    flaw
}

/// Between spaces a blank label leaves no cell, and only the columns' labels show that it is due.
fn restore_blank_label(rows: &mut [GridRow]) {
    let width = usual_width(rows);
    let is_short = |row: &GridRow| row.width() + 1 == width;
    if width > 3
        && has_short_axis(rows, width)
        && rows[1..].iter().all(|row| row.width() == width || is_short(row))
        && !are_numbered(&rows[1..])
        && let Some(row) = rows[1..].iter_mut().find(|row| is_short(row))
    {
        row.cells.insert(0, CellText::Blank);
    }
}
