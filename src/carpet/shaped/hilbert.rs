//! A Hilbert curve for any rectangle, without a diagonal step.

use std::iter::repeat_n;

use crate::carpet::Step;

/// A direction, and how many cells a block has that way.
#[derive(Clone, Copy)]
struct Side(Step, usize);

/// The steps of a path from the top left cell through every other.
pub(super) fn path(height: usize, width: usize) -> Vec<Step> {
    let down = Side(Step::Down, height);
    let right = Side(Step::Right, width);
    let (long, short) = if width >= height { (right, down) } else { (down, right) };
    let mut steps = Vec::with_capacity(height * width);
    if long.1 % 2 == 0 || short.1 % 2 == 1 {
        fill(long, short, &mut steps);
        return steps;
    }
    // The far corner has the wrong chessboard colour, so the path turns aside in a last block.
    let last = short.1 + 1;
    if long.1 > last {
        fill(Side(long.0, long.1 - last), short, &mut steps);
        steps.push(long.0);
    }
    fill(short, Side(long.0, last), &mut steps);
    steps
}

/// Covers a block from one corner to the next corner `along`.
///
/// By the chessboard colours, `along` must be even or both sides odd. Every split keeps that true.
fn fill(along: Side, across: Side, steps: &mut Vec<Step>) {
    let Side(forward, length) = along;
    let Side(outward, depth) = across;
    let even_half = |cells: usize| (cells / 2).next_multiple_of(2);
    if depth == 1 {
        steps.extend(repeat_n(forward, length - 1));
    } else if (length, depth) == (2, 2) {
        steps.extend([outward, forward, outward.reversed()]);
    } else if 2 * length > 3 * depth {
        let first = even_half(length);
        fill(Side(forward, first), across, steps);
        steps.push(forward);
        fill(Side(forward, length - first), across, steps);
    } else {
        let rise = even_half(depth);
        let near = length / 2;
        fill(Side(outward, rise), Side(forward, near), steps);
        steps.push(outward);
        fill(along, Side(outward, depth - rise), steps);
        steps.push(outward.reversed());
        fill(Side(outward.reversed(), rise), Side(forward.reversed(), length - near), steps);
    }
}

#[cfg(test)]
mod tests {
    use super::super::tangle::tangled;
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_curve_and_its_tangles_visit_every_cell_once() {
        for (height, width) in (1..=33).flat_map(|height| (1..=33).map(move |w| (height, w))) {
            let curve = path(height, width);
            for steps in [tangled(&curve, height, width, &mut Random::new(7)), curve] {
                let mut cells = vec![(0, 0)];
                steps.iter().for_each(|step| cells.push(step.apply(cells[cells.len() - 1])));
                cells.sort_unstable();
                let grid = (0..height as i64).flat_map(|r| (0..width as i64).map(move |c| (r, c)));
                assert!(cells.into_iter().eq(grid), "{height} × {width}");
            }
        }
    }
}
