//! What an author points at, and how.

use std::ops::RangeInclusive;

use crate::carpet::Half;
use crate::input::Origin;
use crate::queens::Direction;
pub use crate::words::MarkKind;
use crate::words::notation;

/// One cell, which a chess name can tell only once the board's height is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    At { row: i64, column: i64 },
    Chess { column: i64, rank: i64 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Cell(Spot),
    Block(RangeInclusive<i64>, RangeInclusive<i64>),
    Rows(RangeInclusive<i64>),
    Columns(RangeInclusive<i64>),
    Diagonal(Direction, Spot),
    Snake(usize),
    Head(usize),
    Tail(usize),
    Half(Half),
    Whole,
}

/// Some cells of a carpet or a board. Rows and columns count from 1 at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place(pub(super) Shape);

impl Place {
    /// One cell.
    pub fn cell(row: i64, column: i64) -> Self {
        Self(Shape::Cell(Spot::At { row, column }))
    }

    /// A rectangle of cells.
    pub fn block(rows: RangeInclusive<i64>, columns: RangeInclusive<i64>) -> Self {
        Self(Shape::Block(rows, columns))
    }

    /// A whole row.
    pub fn row(row: i64) -> Self {
        Self(Shape::Rows(row..=row))
    }

    /// A whole column.
    pub fn column(column: i64) -> Self {
        Self(Shape::Columns(column..=column))
    }

    /// The diagonal that runs down to the right through a cell.
    pub fn falling(row: i64, column: i64) -> Self {
        Self(Shape::Diagonal(Direction::Falling, Spot::At { row, column }))
    }

    /// The diagonal that runs up to the right through a cell.
    pub fn rising(row: i64, column: i64) -> Self {
        Self(Shape::Diagonal(Direction::Rising, Spot::At { row, column }))
    }

    /// The snake of this length.
    pub fn snake(length: usize) -> Self {
        Self(Shape::Snake(length))
    }

    /// A snake's first cell.
    pub fn head(length: usize) -> Self {
        Self(Shape::Head(length))
    }

    /// A snake's last cell.
    pub fn tail(length: usize) -> Self {
        Self(Shape::Tail(length))
    }

    /// All the odd snakes, or all the even ones.
    pub fn half(half: Half) -> Self {
        Self(Shape::Half(half))
    }

    /// All of a panel's cells, or a node of a tree.
    pub fn whole() -> Self {
        Self(Shape::Whole)
    }
}

/// A side of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Above it.
    Top,
    /// Below it.
    Bottom,
    /// Left of it.
    Left,
    /// Right of it.
    Right,
}

impl Side {
    pub(super) const ALL: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

    /// Whether the side runs along the columns' labels.
    pub(super) fn is_level(self) -> bool {
        matches!(self, Side::Top | Side::Bottom)
    }
}

/// Something that an author adds to a figure, which finds the room for it.
///
/// ```
/// use kilim::carpet::Carpet;
/// use kilim::{Figure, Mark, Place, Side};
///
/// let figure = Figure::carpet(Carpet::classic(9)?)
///     .mark(Mark::outline([Place::tail(8)]).text("the track ends"))
///     .mark(Mark::brace(Side::Top, 1..=9, "W = N"));
/// kilim::write(&figure, kilim::Format::Svg, &mut Vec::new())?;
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Mark {
    pub(super) kind: MarkKind,
    pub(super) places: Vec<Place>,
    /// Only a brace has one.
    pub(super) side: Option<Side>,
    pub(super) text: Option<String>,
    pub(super) accent: Option<usize>,
    pub(super) panel: Option<usize>,
    /// The same number, which in a tree is the step of a node. It outlasts a move to a sheet.
    pub(super) node: Option<usize>,
    /// On a lettered sheet, the panels of the figure that it came with.
    pub(super) among: Option<RangeInclusive<usize>>,
    /// How its author counts, and so its errors too.
    pub(super) origin: Origin,
}

impl Mark {
    pub(super) fn new(kind: MarkKind, places: impl IntoIterator<Item = Place>) -> Self {
        let places = places.into_iter().collect();
        Self {
            kind,
            places,
            side: None,
            text: None,
            accent: None,
            panel: None,
            node: None,
            among: None,
            origin: Origin::One,
        }
    }

    /// An outline around these places.
    pub fn outline(places: impl IntoIterator<Item = Place>) -> Self {
        Self::new(MarkKind::Outline, places)
    }

    /// A tint on these places.
    pub fn shade(places: impl IntoIterator<Item = Place>) -> Self {
        Self::new(MarkKind::Shade, places)
    }

    /// An arrow through two or more single cells.
    pub fn arrow(cells: impl IntoIterator<Item = Place>) -> Self {
        Self::new(MarkKind::Arrow, cells)
    }

    /// A brace over these columns at the top or bottom, or beside these rows.
    pub fn brace(side: Side, span: RangeInclusive<i64>, text: &str) -> Self {
        let place = Place(if side.is_level() { Shape::Columns(span) } else { Shape::Rows(span) });
        Self { side: Some(side), ..Self::new(MarkKind::Brace, [place]) }.text(text)
    }

    /// A short text in each cell. Where it has no room, it becomes a call-out.
    pub fn writing(places: impl IntoIterator<Item = Place>, text: &str) -> Self {
        Self::new(MarkKind::Writing, places).text(text)
    }

    /// Sets the text, in which `$…$` is TeX mathematics. Control characters are dropped.
    pub fn text(mut self, text: &str) -> Self {
        self.text = Some(notation(text)).filter(|text| !text.trim().is_empty());
        self
    }

    /// Picks one of the theme's accents, from 1 to 4. Otherwise marks take them in turn, but
    /// writings share one, and so do more than four marks of any kind that need no key.
    pub fn accent(mut self, accent: usize) -> Self {
        self.accent = Some(accent);
        self
    }

    /// Keeps the mark to one panel of a sheet, from 1, or to the step of this number.
    ///
    /// In a tree, it puts the mark on the node of that step.
    pub fn only_in(mut self, panel: usize) -> Self {
        self.panel = Some(panel);
        self.node = Some(panel);
        self
    }

    /// What it draws.
    pub fn kind(&self) -> MarkKind {
        self.kind
    }

    /// Whether it belongs in the panel or step of this number.
    pub(super) fn is_on(&self, panel: usize) -> bool {
        self.panel.is_none_or(|only| only == panel) && self.is_among(panel)
    }

    /// Whether the panel of this number is one of its own figure's.
    pub(super) fn is_among(&self, panel: usize) -> bool {
        self.among.as_ref().is_none_or(|among| among.contains(&panel))
    }

    /// The mark on a sheet where its figure's panels, which had `own_numbers`, count from `first`.
    pub(crate) fn on_sheet(&self, first: usize, own_numbers: &[usize]) -> Self {
        let mut kept = (first..).zip(own_numbers).filter(|(_, own)| self.is_on(**own));
        let start = kept.next().map_or(first, |(number, _)| number);
        let end = kept.last().map_or(start, |(number, _)| number);
        Self { panel: None, among: Some(start..=end), ..self.clone() }
    }

    /// Whether a place gives a row or a column by its number, which depends on the origin.
    pub(crate) fn counts_lines(&self) -> bool {
        self.places.iter().any(|place| match place.0 {
            Shape::Cell(spot) | Shape::Diagonal(_, spot) => matches!(spot, Spot::At { .. }),
            Shape::Block(..) | Shape::Rows(_) | Shape::Columns(_) => true,
            Shape::Snake(_) | Shape::Head(_) | Shape::Tail(_) | Shape::Half(_) | Shape::Whole => {
                false
            }
        })
    }
}
