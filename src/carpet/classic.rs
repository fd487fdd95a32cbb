//! The classic construction: odd snakes as nested Ls, even snakes cut from one zigzag track.

use std::iter::repeat_n;

use super::model::{Carpet, Cell, Step, check_n};
use crate::error::Error;

/// The classic carpet's (height, width).
pub(crate) fn classic_shape(n: usize) -> (usize, usize) {
    (n.div_ceil(2), n | 1)
}

impl Carpet {
    /// Builds the classic carpet, ⌈N/2⌉ rows high.
    ///
    /// ```
    /// let carpet = kilim::carpet::Carpet::classic(9)?;
    /// assert_eq!((carpet.height(), carpet.width()), (5, 9));
    /// # Ok::<(), kilim::Error>(())
    /// ```
    ///
    /// # Errors
    /// When `n` is 0 or above [`MAX_N`](super::MAX_N).
    pub fn classic(n: usize) -> Result<Self, Error> {
        check_n(n)?;
        let (height, width) = classic_shape(n);
        let mut carpet = Carpet::with_capacity(n, height, width);
        let mut track = track_steps(height, width - height);
        let mut at = (1, height as i64 + 1);
        for length in 1..=n {
            let arm = length / 2;
            if length % 2 == 1 {
                let steps = repeat_n(Step::Right, arm).chain(repeat_n(Step::Up, arm));
                carpet.push((arm as i64 + 1, 1), steps);
            } else {
                let head = at;
                let steps = track.by_ref().take(length - 1);
                carpet.push(head, steps.inspect(|step| at = step.apply(at)));
                at = track.next().map_or(at, |cut| cut.apply(at));
            }
        }
        Ok(carpet)
    }

    pub(crate) fn is_classic(&self) -> bool {
        (self.height(), self.width()) == classic_shape(self.n())
            && Carpet::classic(self.n()).is_ok_and(|classic| classic == *self)
    }
}

/// Where the other half of a cell's domino lies in the even block of a classic carpet this high.
pub(crate) fn domino_partner(height: usize, (row, column): Cell) -> Option<Step> {
    let column = column - height as i64;
    let (position, forward) =
        if height.is_multiple_of(2) { (row, Step::Down) } else { (column, Step::Right) };
    (column > 0).then(|| if position % 2 == 1 { forward } else { forward.reversed() })
}

/// The endless track through a block's bands: across a domino, along to the next, and back across.
fn track_steps(rows: usize, columns: usize) -> impl Iterator<Item = Step> {
    let (dominoes, mut along, outward) = match rows % 2 {
        0 => (columns, Step::Right, Step::Down),
        _ => (rows, Step::Down, Step::Right),
    };
    let mut visited = 0;
    std::iter::repeat_with(move || {
        let across = if visited % 2 == 0 { outward } else { outward.reversed() };
        visited += 1;
        if visited < dominoes {
            return [across, along];
        }
        visited = 0;
        along = along.reversed();
        [across, outward]
    })
    .flatten()
}
