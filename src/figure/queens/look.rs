//! What an author can bring out on a board.

use super::numbers::ShownValues;
use crate::words::{BoardPoint, Diagonal, Method};

/// The numbers in a board's squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SquareLabels {
    /// The weights, where the board has any.
    #[default]
    Weights,
    /// Row plus column, counted as the axes are.
    RowPlusColumn,
    /// Row minus column, counted as the axes are.
    RowMinusColumn,
}

/// A search whose steps are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// Backtracking, line by line.
    #[default]
    Rows,
    /// The permutations of the columns, in lexicographic order.
    Permutations,
    /// Backtracking that drops a branch when its bound cannot beat the best so far.
    Bound,
}

impl Search {
    pub(crate) fn method(self) -> Method {
        match self {
            Self::Rows => Method::Rows,
            Self::Permutations => Method::Permutations,
            Self::Bound => Method::Bound,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BoardLook {
    pub attacks: bool,
    pub heat: bool,
    /// The author's ends of the scale.
    pub heat_range: Option<(f64, f64)>,
    pub masks: bool,
    /// A search also shows the attacked squares that it tries.
    pub rejected: bool,
    pub labels: SquareLabels,
    /// What is added to a diagonal's number.
    pub label_constant: i64,
    /// They take the place of the weights.
    pub values: Option<ShownValues>,
}

impl BoardLook {
    /// What the title names.
    pub fn point(&self) -> BoardPoint {
        match (&self.values, self.diagonal()) {
            (Some(values), _) => BoardPoint::Values(values.scale.kind),
            (_, Some(diagonal)) => BoardPoint::Diagonals(diagonal),
            _ if self.heat => BoardPoint::Heat,
            _ if self.attacks => BoardPoint::Attacks,
            _ => BoardPoint::Plain,
        }
    }

    pub fn diagonal(&self) -> Option<Diagonal> {
        let rising = self.labels == SquareLabels::RowPlusColumn;
        (self.labels != SquareLabels::Weights)
            .then_some(Diagonal { rising, constant: self.label_constant })
    }
}
