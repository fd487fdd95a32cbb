//! The carpet that `--shape`, `--pattern` and `--seed` ask for.

use super::args::{Construction, PatternName};
use super::values::Shape;
use crate::Error;
use crate::carpet::{Carpet, Pattern, check_shape, classic_shape, square_side};

/// A carpet that is known to exist.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    n: usize,
    sides: (usize, usize),
    /// `None` is the classic pattern.
    pattern: Option<Pattern>,
}

impl Plan {
    pub fn new(n: usize, args: &Construction) -> Result<Self, Error> {
        Self::checked(n, args).map_err(|error| error.blaming(["shape", "pattern=classic"]))
    }

    fn checked(n: usize, args: &Construction) -> Result<Self, Error> {
        let sides = match args.shape {
            None => classic_shape(n),
            Some(Shape::Square) => square_side(n).map(|side| (side, side))?,
            Some(Shape::Sides(height, width)) => (height, width),
        };
        check_shape(n, sides.0, sides.1)?;
        let pattern = match args.pattern {
            None | Some(PatternName::Classic) if sides == classic_shape(n) => None,
            Some(PatternName::Classic) => {
                let (height, width) = classic_shape(n);
                let cause = format!("the classic carpet for N = {n} is {height}x{width}");
                return Err(Error::new(cause)
                    .with_hint("use --pattern hilbert or --pattern random for another shape"));
            }
            None | Some(PatternName::Hilbert) => Some(Pattern::Hilbert),
            Some(PatternName::Random) => Some(Pattern::Random { seed: args.seed.unwrap_or(0) }),
        };
        Ok(Self { n, sides, pattern })
    }

    pub fn build(self) -> Result<Carpet, Error> {
        match self.pattern {
            None => Carpet::classic(self.n),
            Some(pattern) => Carpet::shaped(self.n, self.sides.0, self.sides.1, pattern),
        }
    }
}
