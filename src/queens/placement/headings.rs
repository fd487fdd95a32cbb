//! What the lines around placements say of them: a size, a count, or which of a pair is the row.

use super::model::Found;
use crate::input::table::{Field, FieldKind, LineKind, Separator, TableLine, TableText};
use crate::input::{ReadingNote, shortened};

const ROW_NAMES: &str = "r row rows rank line zeile reihe ligne fila riga linha строка 行";
const COLUMN_NAMES: &str =
    "c col cols column columns file spalte colonne columna colonna coluna столбец 列";

/// The size that a line above some squares gives their board.
#[derive(Clone, Copy)]
pub(super) struct StatedSize {
    size: usize,
    /// A number alone may also count the placements.
    may_be_count: bool,
}

impl StatedSize {
    /// Of `n = 10`, `Board size: 10`, `10 10` or `10`, under `before` placements.
    pub fn of(line: &TableLine<'_>, before: usize) -> Option<Self> {
        let size = side_of(line)?;
        let name = line.label.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        let is_named = name.is_some_and(|name| ["n", "size"].contains(&&*name.to_lowercase()));
        let may_be_count = name.is_none() && line.filled().len() == 1;
        let is_ordinal = may_be_count && (before..=before + 1).contains(&size);
        ((is_named || name.is_none()) && !is_ordinal).then_some(Self { size, may_be_count })
    }

    /// In a file of `count` placements.
    pub fn among(self, count: usize) -> Option<usize> {
        (!self.may_be_count || self.size != count).then_some(self.size)
    }
}

/// The N of a line that is `N` or `N N`.
pub(super) fn side_of(line: &TableLine<'_>) -> Option<usize> {
    let side = match line.filled() {
        [only] => only,
        [height, width] if height.text == width.text => width,
        _ => return None,
    };
    usize::try_from(side.value().filter(|_| line.bracket.is_none())?).ok()
}

/// Whether a line that was not read only says again what was: a size, a count, a placement's
/// number, or the columns of the grid beside it.
pub(super) fn is_explained(line: &TableLine<'_>, all: &[Found]) -> bool {
    let before = all.partition_point(|found| found.start < line.span.start);
    let beside = || all[before.saturating_sub(1)..].iter().take(2).map(|found| &found.placement);
    let Some(number) = side_of(line) else {
        let numbers: Option<Vec<i64>> = line.filled().iter().map(Field::value).collect();
        let Some(numbers) = numbers else { return false };
        return beside().any(|placement| {
            let columns = || placement.queens().iter().map(|&(_, column)| column as i64);
            (0..2).any(|shift| columns().eq(numbers.iter().map(|n| n.saturating_add(shift))))
        });
    };
    let is_size =
        beside().any(|placement| [placement.size(), placement.queens().len()].contains(&number));
    // Each size of a file may have a count of its own.
    let size = before.checked_sub(1).map(|last| all[last].placement.size());
    let alike = all[..before]
        .iter()
        .rev()
        .take(number.saturating_add(1))
        .take_while(|found| Some(found.placement.size()) == size);
    let is_count = || [all.len(), before].contains(&number) || alike.count() == number;
    match (line.filled().len(), all.get(before)) {
        (1, Some(_)) => is_size || number == before + 1 || is_count(),
        (1, None) => is_count() || number == 0,
        _ => is_size,
    }
}

/// Two or three names above pairs, such as `row,col` or `id,x,y`.
pub(super) struct PairHeader {
    /// Where the row and the column stand among the numbers of a line, counted from its end.
    places: [usize; 2],
    /// How many cells the header has, if empty ones count, and how many of them end it.
    cells: Option<(usize, usize)>,
    /// Whether it names a row or a column.
    pub is_stated: bool,
    /// What to tell of it, if it leaves something open.
    pub note: Option<ReadingNote>,
}

/// The row and the column among a line's `items`, unless they are too few to hold both.
pub(super) fn pick_pair<'a>(
    header: Option<&PairHeader>,
    line: &TableLine<'a>,
    items: &[Field<'a>],
) -> Option<Vec<Field<'a>>> {
    let (fields, unnamed) = match header.and_then(|header| header.cells) {
        Some((width, unnamed)) if line.width() == width => (&line.fields[..], unnamed),
        _ => (items, 0),
    };
    let at = |place: usize| fields.iter().rev().nth(unnamed + place).copied();
    header.map_or([1, 0], |header| header.places).into_iter().map(at).collect()
}

impl PairHeader {
    pub fn of(line: &TableLine<'_>, table: &TableText<'_>) -> Option<Self> {
        let names: Vec<_> = line.filled().iter().rev().map(|field| field.text).collect();
        let is_words = line.count(FieldKind::Number) == 0
            && names.iter().all(|name| name.contains(char::is_alphabetic));
        let is_comment = line.kind == LineKind::Comment;
        if !(2..=3).contains(&names.len()) || !is_words || is_comment {
            return None;
        }
        let find = |known: &str| names.iter().position(|name| has_word(name, known));
        let is_cells = !matches!(line.fields[0].separator, Separator::Space | Separator::Mixed)
            || table.text()[line.span.clone()].contains(',')
            || names.iter().all(|name| name.len() == 1);
        let (row, column) = match (find(ROW_NAMES), find(COLUMN_NAMES)) {
            (Some(row), Some(column)) if row != column => (row, column),
            // Between spaces, other words are a title.
            _ if !is_cells => return None,
            (Some(row), None) => (row, usize::from(row == 0)),
            (None, Some(column)) => (usize::from(column == 0), column),
            _ => (1, 0),
        };
        let is_stated = find(ROW_NAMES) != find(COLUMN_NAMES);
        // Ranks may count from the bottom.
        let is_open = !is_stated || find("rank").is_some();
        let note = is_open.then(|| ReadingNote::AssumedOrder {
            row: shortened(names[row]),
            column: shortened(names[column]),
        });
        let unnamed = line.fields.iter().rev().take_while(|field| !field.is_filled()).count();
        let cells =
            (line.fields[0].separator != Separator::Space).then_some((line.width(), unnamed));
        Some(Self { places: [row, column], cells, is_stated, note })
    }
}

/// Whether a name such as `queen_col`, `rowIndex` or `列号` holds one of the known words.
fn has_word(name: &str, known: &str) -> bool {
    let lower = name.to_lowercase();
    let is_lower = |c: char| c.is_lowercase();
    let camel_start = name.split(|c| !is_lower(c)).next().unwrap_or_default();
    known.split(' ').any(|word| {
        let is_part = lower.split(|c: char| !c.is_alphabetic()).any(|part| part == word);
        is_part || word == camel_start || !word.contains(is_lower) && name.contains(word)
    })
}
