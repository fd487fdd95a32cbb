//! What an author can bring out on a carpet.

use crate::words::CarpetPoint;

/// Some of a carpet's snakes: those that keep their colours, or the only ones that are drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// Those of odd length.
    Odd,
    /// Those of even length.
    Even,
    /// Those of these lengths.
    Snakes(Vec<usize>),
}

impl Highlight {
    /// A list of snakes must be sorted.
    fn contains(&self, snake: usize) -> bool {
        match self {
            Self::Odd => snake % 2 == 1,
            Self::Even => snake.is_multiple_of(2),
            Self::Snakes(snakes) => snakes.binary_search(&snake).is_ok(),
        }
    }
}

/// How a carpet's snakes are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CarpetStyle {
    /// Bodies with heads and turn markers.
    #[default]
    Snakes,
    /// Each cell filled and numbered, with a heavy line between snakes.
    Cells,
    /// In each cell the direction to the next, and a stop sign in each tail.
    Arrows,
}

/// Where snakes have their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnakeLabels {
    /// On each head.
    #[default]
    Heads,
    /// In every cell.
    Cells,
    /// Nowhere.
    None,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CarpetLook {
    /// A list of snakes is sorted.
    pub highlight: Option<Highlight>,
    /// Only these snakes are drawn, as an exercise.
    pub only: Option<Highlight>,
    pub labels: Option<SnakeLabels>,
    pub style: CarpetStyle,
    pub split: bool,
    pub track: bool,
    pub dominoes: bool,
}

impl CarpetLook {
    /// Whether a snake is highlighted; `None` when the author chose none.
    pub fn highlights(&self, snake: usize) -> Option<bool> {
        self.highlight.as_ref().map(|highlight| highlight.contains(snake))
    }

    /// Whether a snake is no secret.
    pub fn reveals(&self, snake: usize) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(snake))
    }

    /// Whether snakes fill their cells.
    pub fn is_flat(&self) -> bool {
        self.style != CarpetStyle::Snakes
    }

    /// The author's choice, or else the style's. Arrows leave no room for numbers.
    pub fn labels(&self) -> SnakeLabels {
        match self.style {
            CarpetStyle::Snakes => self.labels.unwrap_or(SnakeLabels::Heads),
            CarpetStyle::Cells => self.labels.unwrap_or(SnakeLabels::Cells),
            CarpetStyle::Arrows => SnakeLabels::None,
        }
    }

    /// What is highlighted among the snakes up to `n`.
    pub fn highlighted(&self, n: usize) -> CarpetPoint<'_> {
        match &self.highlight {
            Some(Highlight::Odd) => CarpetPoint::Odd,
            Some(Highlight::Even) => CarpetPoint::Even,
            Some(Highlight::Snakes(snakes)) => match snakes.partition_point(|&snake| snake <= n) {
                0 => CarpetPoint::Whole,
                count => CarpetPoint::Snakes(&snakes[..count]),
            },
            None => CarpetPoint::Whole,
        }
    }

    /// What the title names.
    pub fn point(&self, n: usize) -> CarpetPoint<'_> {
        match self.highlighted(n) {
            CarpetPoint::Snakes(snakes) => CarpetPoint::Snakes(snakes),
            _ if self.dominoes => CarpetPoint::Dominoes,
            _ if self.track => CarpetPoint::Track,
            point => point,
        }
    }
}
