//! What an author should know about a figure that was drawn all the same.

use std::fmt;

use crate::error::printable;
use crate::figure::geometry::Length;
use crate::input::{listed, shortened};
use crate::queens::Solution;

/// Something that a picture leaves out when its cells are too small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Snakes fill whole cells.
    Bodies,
    /// The track or the dominoes of the parity proof.
    Proof,
    /// A carpet's turn markers.
    TurnMarkers,
    /// Queens are dots, or plain squares with their weight.
    Crowns,
    /// The snakes' numbers.
    SnakeNumbers,
    /// The weights; a board is shaded instead.
    Weights,
    /// The numbers of the diagonals.
    Diagonals,
    /// The bits of the masks, or the entries of a permutation.
    Bits,
    /// The names of squares in a tree.
    Names,
    /// A text for a cell stands in the margin instead.
    Writing,
    /// The entries of the array beside a board.
    Array,
    /// The lines between flat snakes, and their arrows.
    Lines,
    /// The values on a board; it is shaded instead.
    Values,
}

impl Detail {
    fn name(self) -> &'static str {
        match self {
            Self::Bodies => "bodies",
            Self::Proof => "the track and dominoes",
            Self::TurnMarkers => "turn markers",
            Self::Crowns => "crowns",
            Self::SnakeNumbers => "snake numbers",
            Self::Weights => "weights",
            Self::Values => "the values",
            Self::Diagonals => "the diagonals' numbers",
            Self::Bits => "the numbers under the columns",
            Self::Names => "the names of squares",
            Self::Writing => "texts written in them",
            Self::Array => "the array's entries",
            Self::Lines => "the snakes' lines and arrows",
        }
    }
}

/// Something to know about a figure. Its `Display` is an English sentence without a way out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// The cells are too small for some detail.
    #[non_exhaustive]
    DetailDropped {
        /// What is left out.
        details: Vec<Detail>,
        /// A width that brings it all back, in the unit of the one that was set, if the width is in the way.
        width: Option<Length>,
        /// The same for the height. Where both are given, both must be set.
        height: Option<Length>,
        /// The same for [`Figure::cell`](crate::Figure::cell), if neither was set.
        cell: Option<Length>,
        /// A smaller value for the only one of those three that is given, which brings the numbers
        /// back but leaves no room for crowns.
        without_crowns: Option<Length>,
    },
    /// The figure reaches its preset's width before the height that was set.
    #[non_exhaustive]
    HeightUnused {
        /// The preset's width.
        width: Length,
    },
    /// A tree of a physical width is over 1.3 times as high as it is wide, in each legible form.
    #[non_exhaustive]
    TooTall {
        /// Its height.
        height: Length,
    },
    /// Text is under 6 pt at a physical size, or under 8 px without one.
    #[non_exhaustive]
    SmallText {
        /// The smallest size.
        size: f64,
        /// Whether that is in points rather than pixels.
        physical: bool,
    },
    /// The size of type that was asked for does not fit the figure's width or height.
    #[non_exhaustive]
    TypeShrunk {
        /// What is left of that size, under 1.
        share: f64,
    },
    /// A panel has more shades than there are accents, so one tint stands for two texts.
    TintRepeated,
    /// No font has these characters.
    MissingGlyphs(Vec<char>),
    /// A formula does not parse, is past a limit, or does more than set mathematics.
    #[non_exhaustive]
    FormulaAsTyped {
        /// What stands between its dollars.
        source: String,
        /// What is wrong with it, in English.
        cause: String,
    },
    /// A font's licence keeps it out of a PDF, so its text is drawn as outlines.
    #[non_exhaustive]
    FontOutlined {
        /// The font's name.
        family: String,
    },
    /// A search was stopped, so another run may give another figure.
    #[non_exhaustive]
    Unproven {
        /// The board's number, among several.
        case: Option<usize>,
        /// The best score that was found.
        score: Option<i64>,
        /// No placement beats this.
        bound: Option<i64>,
    },
    /// Browsers would play shorter frames ten times too slowly.
    #[non_exhaustive]
    DelayRaised {
        /// The delay that is written, in milliseconds.
        to: u16,
    },
}

impl Warning {
    /// What is known of a board whose search was stopped; `None` when it was decided.
    pub(crate) fn of_search(solution: &Solution, case: Option<usize>) -> Option<Self> {
        let found = !solution.queens().is_empty();
        (!solution.is_decided()).then(|| Self::Unproven {
            case,
            score: solution.score().filter(|_| found),
            bound: solution.bound(),
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::DetailDropped { details, .. } => {
                let names = details.iter().map(|detail| detail.name().into());
                format!("cells are too small for {}", listed(names, MOST_NAMED))
            }
            Self::SmallText { size, physical } => {
                let (unit, floor) = if *physical { ("pt", 6) } else { ("px", 8) };
                let size = (size * 10.0).floor() / 10.0;
                let smallest = format!("the smallest text is {size:.1} {unit}");
                format!("{smallest}, under the {floor} {unit} that stay legible")
            }
            Self::TypeShrunk { share } => format!(
                "the text is set at {:.0}% of the size that was asked for, so that it fits",
                share * 100.0
            ),
            Self::HeightUnused { width } => format!(
                "the height has no effect, since the preset's width of {width} is reached first"
            ),
            Self::TooTall { height } => {
                format!("the figure is {height} high, which is over 1.3 times its width")
            }
            Self::TintRepeated => "two shades have one tint, since there are only four".into(),
            Self::MissingGlyphs(characters) => {
                let names = characters.iter().map(|&c| format!("'{c}' (U+{:04X})", u32::from(c)));
                format!("no font has a glyph for {}", listed(names, MOST_NAMED))
            }
            Self::FormulaAsTyped { source, cause } => {
                let source = shortened(source);
                format!("the formula `{source}` is drawn as typed, since {}", printable(cause))
            }
            Self::FontOutlined { family } => format!(
                "the font `{}` forbids embedding a subset, so its text is drawn as outlines",
                printable(family)
            ),
            Self::Unproven { case, score, bound } => {
                let board = case.map(|case| format!("board {case}: ")).unwrap_or_default();
                let when = match (score, bound) {
                    (Some(score), Some(bound)) => {
                        &format!("with the score {score} unproven; the bound is {bound}")
                    }
                    (Some(_), None) => "with its result unproven",
                    (None, _) => "before it found a placement",
                };
                format!("{board}the search was stopped {when}")
            }
            Self::DelayRaised { to } => {
                format!("frames last {to} ms, since browsers play shorter ones far too slowly")
            }
        })
    }
}

const MOST_NAMED: usize = 20;
