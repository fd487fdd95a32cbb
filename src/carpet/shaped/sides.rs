//! Which rectangles an N can fill.

use crate::carpet::model::check_n;
use crate::error::Error;
use crate::input::counted;

/// An error names this many shapes.
const MOST_LISTED: usize = 40;

fn area(n: usize) -> usize {
    n * (n + 1) / 2
}

/// Snakes from length 3 on must turn, which takes two rows and two columns.
fn shortest_side(n: usize) -> usize {
    if n < 3 { 1 } else { 2 }
}

/// Refuses a shape that N cannot have.
pub(crate) fn check_shape(n: usize, height: usize, width: usize) -> Result<(), Error> {
    check_n(n)?;
    let cause = if height.checked_mul(width) != Some(area(n)) {
        format!("N = {n} covers exactly {}", counted(area(n), "cell"))
    } else if height.min(width) < shortest_side(n) {
        "no snake can turn in a single row or column".into()
    } else {
        return Ok(());
    };
    Err(Error::new(format!("there is no {height}x{width} carpet: {cause}")).with_hint(shapes(n)))
}

/// The side of N's square carpet.
pub(crate) fn square_side(n: usize) -> Result<usize, Error> {
    check_n(n)?;
    let is_square = |n: &usize| area(*n).isqrt().pow(2) == area(*n);
    if is_square(&n) {
        return Ok(area(n).isqrt());
    }
    let squares = (1..=crate::carpet::MAX_N).filter(is_square).map(|n| n.to_string());
    let squares = squares.collect::<Vec<_>>().join(", ");
    Err(Error::new(format!("N = {n} has no square carpet: {} is not a square number", area(n)))
        .with_hint(format!("{}; squares exist for N = {squares}", shapes(n))))
}

/// The shapes of N in words, the squarest first.
fn shapes(n: usize) -> String {
    let heights = (shortest_side(n)..=area(n).isqrt()).rev();
    let heights: Vec<_> = heights.filter(|&height| area(n).is_multiple_of(height)).collect();
    let shape = |height: &usize| format!("{height}x{}", area(n) / height);
    let mut names: Vec<_> = heights.iter().take(MOST_LISTED).map(shape).collect();
    names.extend((heights.len() > MOST_LISTED).then(|| "…".into()));
    format!("N = {n} has {}, either way round", names.join(", "))
}
