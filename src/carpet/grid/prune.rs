//! Whether a path could still run through every free cell.
//!
//! A cell whose removal cuts the rest in two is passed once, so the path ends in the pocket behind
//! it. All pockets must therefore lie inside each other, and the colours of each must agree on the
//! colour of the last cell.

use super::region::Region;

/// What is known of the rest of a path that may exist.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The last step, where a dead end forces it.
    pub last_step: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1, in the order of discovery.
    number: u32,
    /// The lowest number that the cell's subtree touches.
    low: u32,
    /// The sum of the subtree's colours.
    balance: i32,
    next_side: u8,
}

/// The memory of a depth-first search for cut cells, kept between uses.
#[derive(Default)]
pub(super) struct Pruner {
    visits: Vec<Visit>,
    stack: Vec<usize>,
}

impl Pruner {
    /// `None` if no path from `head` can cover the `free` cells that are not `taken`.
    pub fn outlook(
        &mut self,
        region: &Region,
        taken: &[bool],
        head: usize,
        free: usize,
    ) -> Option<Outlook> {
        let Self { visits, stack } = self;
        visits.clear();
        visits.resize(region.size(), Visit::default());
        visits[head] = Visit { number: 1, low: 1, ..Visit::default() };
        stack.clear();
        stack.push(head);
        let mut count = 1;
        let mut outlook = Outlook::default();
        // The number of the last pocket's first cell, and the colour that the path ends on.
        let mut inner: Option<(u32, i32)> = None;
        while let Some(&cell) = stack.last() {
            let visit = visits[cell];
            if visit.next_side < 4 {
                visits[cell].next_side += 1;
                let next = region.neighbour(cell, visit.next_side.into());
                match next.filter(|&next| !taken[next] || next == head) {
                    Some(next) if visits[next].number == 0 => {
                        count += 1;
                        visits[next] = Visit {
                            number: count,
                            low: count,
                            balance: region.colour(next),
                            next_side: 0,
                        };
                        stack.push(next);
                    }
                    Some(next) => visits[cell].low = visit.low.min(visits[next].number),
                    None => {}
                }
                continue;
            }
            stack.pop();
            let Some(&door) = stack.last() else { break };
            visits[door].low = visits[door].low.min(visit.low);
            visits[door].balance += visit.balance;
            if visit.low >= visits[door].number {
                let end = match visit.balance * region.colour(cell) {
                    0 => region.colour(door),
                    1 => region.colour(cell),
                    _ => return None,
                };
                if inner.is_some_and(|(number, colour)| number < visit.number || colour != end) {
                    return None;
                }
                inner = Some((visit.number, end));
                if visit.number == count {
                    outlook.last_step = Some((door, cell));
                }
            }
        }
        (count as usize == free + 1).then_some(outlook)
    }
}
