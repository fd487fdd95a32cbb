//! Rectangles of cells, and where they lie in a board's own coordinates.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use crate::scene::{Item, Point, Rect, Transform};

/// A cell's side in a board's own coordinates.
pub(crate) const CELL: f64 = 100.0;

/// The gap between the halves of a split carpet. It is whole pixels at the usual cell sizes.
const GAP: f64 = CELL * 3.0 / 8.0;

/// The rows and columns that a panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Window {
    pub top: i64,
    pub left: i64,
    pub rows: usize,
    pub columns: usize,
    pub placing: Placing,
}

/// As its first row and column, then its last.
impl Serialize for Window {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.top, self.left, self.bottom(), self.right()].serialize(serializer)
    }
}

/// Where a window's cells lie, beyond being a plain grid at the origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placing {
    /// A gap stands before this column.
    gap_before: Option<i64>,
    /// Its top left corner.
    x: f32,
    y: f32,
}

/// Two windows with the same cells are equal, wherever those lie.
impl PartialEq for Placing {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Placing {}

impl Hash for Placing {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Window {
    pub fn whole(rows: usize, columns: usize) -> Self {
        Self { top: 1, left: 1, rows, columns, placing: Placing::default() }
    }

    pub fn of_cell((top, left): (i64, i64)) -> Self {
        Self { top, left, ..Self::whole(1, 1) }
    }

    pub fn spanning(rows: RangeInclusive<i64>, columns: RangeInclusive<i64>) -> Self {
        let count = |range: &RangeInclusive<i64>| (range.end() + 1 - range.start()).max(0) as usize;
        let size = Self::whole(count(&rows), count(&columns));
        Self { top: *rows.start(), left: *columns.start(), ..size }
    }

    /// The same cells with a gap before a column, if it has cells on both sides of that.
    pub fn split_before(self, column: i64) -> Self {
        let gap_before = (self.left < column && column <= self.right()).then_some(column);
        Self { placing: Placing { gap_before, ..self.placing }, ..self }
    }

    pub fn gap_before(self) -> Option<i64> {
        self.placing.gap_before
    }

    /// The cells on either side of its gap, or else all of them.
    pub fn parts(self) -> Vec<Self> {
        let Some(gap) = self.gap_before() else { return vec![self] };
        let part = |columns| Self::spanning(self.top..=self.bottom(), columns);
        vec![part(self.left..=gap - 1), part(gap..=self.right())]
    }

    /// The same cells with their top left corner at a point.
    pub fn moved_to(self, corner: Point) -> Self {
        let placing = Placing { x: corner.x as f32, y: corner.y as f32, ..self.placing };
        Self { placing, ..self }
    }

    /// Its width in cells, with the gap.
    pub fn width(self) -> f64 {
        self.area(self).width() / CELL
    }

    /// The top left corner of a cell.
    fn corner(self, (row, column): (i64, i64)) -> Point {
        let along = |at: i64, first: i64| at.saturating_sub(first) as f64 * CELL;
        let gap = if self.gap_before().is_some_and(|gap| column >= gap) { GAP } else { 0.0 };
        let x = f64::from(self.placing.x) + along(column, self.left) + gap;
        Point::new(x, f64::from(self.placing.y) + along(row, self.top))
    }

    /// The points of one of [`Region::borders`](super::Region::borders).
    pub fn corners(self, border: &[(i64, i64)]) -> Vec<Point> {
        let point = |(index, &(row, column)): (usize, &(i64, i64))| {
            let before = border[(index + border.len() - 1) % border.len()];
            let after = border[(index + 1) % border.len()];
            // A border runs down on the right of its cells, which is before the gap.
            let runs_down = before.0 < row || row < after.0;
            let mut point = self.corner((row, column));
            if runs_down && self.gap_before() == Some(column) {
                point.x -= GAP;
            }
            point
        };
        border.iter().enumerate().map(point).collect()
    }

    /// The cell at a point. A gap counts to the cell before it.
    pub fn cell_at(self, at: Point) -> (i64, i64) {
        let first = self.corner((self.top, self.left));
        let column = |x: f64| self.left + ((x - first.x) / CELL).floor() as i64;
        let column = match self.gap_before() {
            Some(gap) if column(at.x) >= gap => column(at.x - GAP),
            _ => column(at.x),
        };
        (self.top + ((at.y - first.y) / CELL).floor() as i64, column)
    }

    pub fn bottom(self) -> i64 {
        self.top + self.rows as i64 - 1
    }

    pub fn right(self) -> i64 {
        self.left + self.columns as i64 - 1
    }

    #[inline]
    pub fn contains(self, (row, column): (i64, i64)) -> bool {
        (self.top..=self.bottom()).contains(&row) && (self.left..=self.right()).contains(&column)
    }

    /// One cell larger on every side.
    pub fn grown(self) -> Self {
        Self::spanning(self.top - 1..=self.bottom() + 1, self.left - 1..=self.right() + 1)
    }

    pub fn within(self, other: Window) -> Self {
        let rows = self.top.max(other.top)..=self.bottom().min(other.bottom());
        Self::spanning(rows, self.left.max(other.left)..=self.right().min(other.right()))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        (self.top..=self.bottom())
            .flat_map(move |r| (self.left..=self.right()).map(move |c| (r, c)))
    }

    /// A cell's place in [`Window::cells`].
    #[inline]
    pub fn index(self, cell: (i64, i64)) -> Option<usize> {
        let row = cell.0.wrapping_sub(self.top) as u64;
        let column = cell.1.wrapping_sub(self.left) as u64;
        (row < self.rows as u64 && column < self.columns as u64)
            .then(|| row as usize * self.columns + column as usize)
    }

    /// A cell's centre in board coordinates.
    #[inline]
    pub fn centre(self, cell: (i64, i64)) -> (f64, f64) {
        let corner = self.corner(cell);
        (corner.x + CELL / 2.0, corner.y + CELL / 2.0)
    }

    /// Where some cells lie in board coordinates.
    pub fn area(self, part: Window) -> Rect {
        let first = self.corner((part.top, part.left));
        let last = self.corner((part.bottom(), part.right()));
        Rect::new(first.x, first.y, last.x + CELL, last.y + CELL)
    }

    /// Cuts items off at the window's edge.
    pub fn clip(self, items: Vec<Item>) -> Item {
        Item::Group { transform: Transform::IDENTITY, clip: Some(self.area(self)), items }
    }

    pub fn is_empty(self) -> bool {
        self.rows == 0 || self.columns == 0
    }

    pub fn cell_count(self) -> u64 {
        (self.rows as u64).saturating_mul(self.columns as u64)
    }

    /// The smallest window with this one and a cell in it.
    pub fn with(self, (row, column): (i64, i64)) -> Self {
        Self::spanning(
            self.top.min(row)..=self.bottom().max(row),
            self.left.min(column)..=self.right().max(column),
        )
    }
}
