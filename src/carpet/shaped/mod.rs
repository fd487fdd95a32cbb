//! Carpets of any shape: a path through every cell, cut into the lengths 1 to N.

mod cut;
mod hilbert;
mod sides;
mod tangle;

pub(crate) use sides::{check_shape, square_side};

use super::Carpet;
use super::judge::is_valid;
use crate::error::Error;
use crate::random::Random;

/// Only the smallest carpets ever need a second path.
const MOST_PATHS: usize = 100;
/// The shortest snakes are cut last, since the end of a path may fit no long one.
const SPARED: usize = 6;

/// How the snakes of a [`Carpet::shaped`] wind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// Along a Hilbert curve that is stretched to the rectangle.
    Hilbert,
    /// Along a random path.
    Random {
        /// A seed gives the same carpet on every platform.
        seed: u64,
    },
}

impl Carpet {
    /// Builds a carpet of any shape with the right area.
    ///
    /// ```
    /// use kilim::carpet::{Carpet, Pattern};
    ///
    /// let square = Carpet::shaped(8, 6, 6, Pattern::Random { seed: 1 })?;
    /// assert_eq!((square.n(), square.height(), square.width()), (8, 6, 6));
    /// # Ok::<(), kilim::Error>(())
    /// ```
    ///
    /// # Errors
    /// When `n` is 0 or above [`MAX_N`](super::MAX_N), the area is not N(N + 1)/2, or a single row
    /// or column leaves a snake no room to turn.
    pub fn shaped(n: usize, height: usize, width: usize, pattern: Pattern) -> Result<Self, Error> {
        check_shape(n, height, width)?;
        let mut random = Random::new(if let Pattern::Random { seed } = pattern { seed } else { 0 });
        let mut path = hilbert::path(height, width);
        for attempt in 0..MOST_PATHS {
            let mut lengths: Vec<_> = (1..=n).collect();
            if attempt > 0 || pattern != Pattern::Hilbert {
                path = tangle::tangled(&path, height, width, &mut random);
                random.shuffle(&mut lengths[SPARED.min(n / 2)..]);
            }
            let carpet = cut::into_snakes(&path, lengths, height, width);
            if let Some(carpet) = carpet.filter(is_valid) {
                return Ok(carpet);
            }
        }
        Err(Error::new(format!("no {height}x{width} carpet was found for N = {n}"))
            .with_hint("try the random pattern with another seed"))
    }
}
