//! The search for an order of a region's cells: a Hamiltonian path with the right turns.
//!
//! The turns are odd exactly when the first and the last step lie along different axes. So the rest
//! of a path depends only on the cells taken, the head and the first step's axis, and such states
//! are remembered once they fail. That makes it cheap to start afresh from other cells.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::prune::Pruner;
use super::region::Region;
use crate::carpet::model::Cell;

/// Work is counted in cells looked at, so that the outcome is the same on every machine.
const WORK_PER_SNAKE: usize = 20_000_000;
const WORK_PER_GRID: usize = 150_000_000;
/// What each cell may use even when the grid's work is spent.
const WORK_PER_CELL: usize = 400;
/// The work of one step, apart from pruning.
const STEP: usize = 8;

/// The work that the snakes of one grid may still share.
pub(in crate::carpet) struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(WORK_PER_GRID)
    }
}

/// What the search made of a snake's region.
pub(in crate::carpet) enum Order {
    /// `is_open` when a second order was found, other than the reverse.
    Found {
        cells: Vec<Cell>,
        is_open: bool,
    },
    NoPath,
    WrongTurns,
    Undecided,
}

/// Looks for an order of a connected region that obeys the rules, and for a second if `wants_two`.
pub(in crate::carpet) fn find_order(
    region: &Region,
    wants_two: bool,
    budget: &mut Budget,
) -> Order {
    let mut search = |obeys_turns, wanted| {
        let own = WORK_PER_CELL * region.size();
        let shared = WORK_PER_SNAKE.min(budget.0);
        let mut search = OrderSearch::new(region, obeys_turns, wanted, own + shared);
        let is_complete = search.run();
        budget.0 -= shared.saturating_sub(search.work);
        (search.found, is_complete)
    };
    let (found, is_complete) = search(true, 1 + usize::from(wants_two));
    match found.first() {
        Some(path) => {
            let cells = path.iter().map(|&cell| region.cells[cell]).collect();
            Order::Found { cells, is_open: found.len() > 1 }
        }
        None if !is_complete => Order::Undecided,
        None => match search(false, 1) {
            (found, true) if found.is_empty() => Order::NoPath,
            _ => Order::WrongTurns,
        },
    }
}

/// Sorted and connected cells, in as few runs of neighbours as a short search finds.
pub(in crate::carpet) fn drawing_order(cells: Vec<Cell>) -> Vec<Cell> {
    let region = &Region::new(cells);
    let mut search =
        OrderSearch::new(region, false, 1, (WORK_PER_CELL * region.size()).min(WORK_PER_SNAKE));
    search.run();
    let mut order = search.found.pop().unwrap_or_default();
    let mut taken = vec![!order.is_empty(); region.size()];
    let mut starts: Vec<_> = (0..region.size()).collect();
    starts.sort_by_key(|&cell| region.neighbours(cell).count());
    for start in starts {
        let mut next = (!taken[start]).then_some(start);
        while let Some(cell) = next {
            taken[cell] = true;
            order.push(cell);
            let free = |cell| region.neighbours(cell).filter(|&next| !taken[next]);
            // A dead end comes last, since it ends the run.
            next = free(cell).min_by_key(|&next| free(next).count().wrapping_sub(1));
        }
    }
    order.into_iter().map(|cell| region.cells[cell]).collect()
}

struct OrderSearch<'a> {
    region: &'a Region,
    obeys_turns: bool,
    wanted: usize,
    /// What is left.
    work: usize,
    /// Each with its lower end first.
    found: Vec<Vec<usize>>,
    path: Vec<usize>,
    taken: Vec<bool>,
    /// The hash of the cells taken.
    hash: u64,
    failed: HashSet<u64>,
    pruner: Pruner,
}

/// The moves that are left from one cell of the path, the best last.
struct Choice {
    moves: [usize; 4],
    left: usize,
    /// Whether some move led to an order.
    has_led_on: bool,
}

impl<'a> OrderSearch<'a> {
    fn new(region: &'a Region, obeys_turns: bool, wanted: usize, work: usize) -> Self {
        let (found, path, failed, pruner) = Default::default();
        let taken = vec![false; region.size()];
        let obeys_turns = obeys_turns && region.size() > 2;
        Self { region, obeys_turns, wanted, work, found, path, taken, hash: 0, failed, pruner }
    }

    /// Whether the search came to its end, by finding enough or by trying everything.
    fn run(&mut self) -> bool {
        let mut starts = self.starts();
        for round in 0.. {
            let steps = (self.region.size() + 4) << round.min(24);
            let mut unfinished = Vec::new();
            // The first round is one quick try, which is enough for a regular shape.
            for (index, &start) in starts.iter().enumerate() {
                let is_finished = (round > 0 || index == 0) && self.explore(start, steps, round);
                if self.found.len() >= self.wanted || self.work == 0 {
                    return self.found.len() >= self.wanted;
                }
                // Every path ends in a dead end, so one such start covers them all.
                if is_finished && self.region.neighbours(start).count() <= 1 {
                    return true;
                }
                unfinished.extend((!is_finished).then_some(start));
            }
            starts = unfinished;
            if starts.is_empty() {
                break;
            }
        }
        true
    }

    /// The cells that a path could start from, the likeliest first.
    fn starts(&self) -> Vec<usize> {
        let region = self.region;
        let cells = 0..self.region.size();
        let degree = |&cell: &usize| region.neighbours(cell).count();
        let balance: i32 = cells.clone().map(|cell| region.colour(cell)).sum();
        let dead_ends = cells.clone().filter(|cell| degree(cell) <= 1).count();
        if balance.abs() > 1 || dead_ends > 2 {
            return Vec::new();
        }
        let can_end =
            |cell: &usize| region.colour(*cell) != -balance && (dead_ends < 2 || degree(cell) <= 1);
        let mut starts: Vec<_> = cells.filter(can_end).collect();
        starts.sort_by_key(degree);
        starts
    }

    /// Backtracks from one cell for at most so many steps, and says whether it tried everything.
    fn explore(&mut self, start: usize, mut steps: usize, round: usize) -> bool {
        self.push(start);
        let mut choices = vec![self.choice(round)];
        while let Some(choice) = choices.last_mut() {
            if choice.left == 0 {
                let has_led_on = choice.has_led_on;
                // A whole path fails by its last step, which the state does not hold.
                if !has_led_on && self.path.len() < self.region.size() {
                    self.failed.insert(self.state());
                }
                choices.pop();
                choices.iter_mut().rev().take(1).for_each(|choice| choice.has_led_on |= has_led_on);
                self.pop();
            } else if steps == 0 || self.work == 0 || self.found.len() >= self.wanted {
                choices.iter().for_each(|_| self.pop());
                return false;
            } else {
                steps -= 1;
                choice.left -= 1;
                self.push(choice.moves[choice.left]);
                choices.push(self.choice(round));
            }
        }
        true
    }

    fn choice(&mut self, round: usize) -> Choice {
        let mut choice = Choice { moves: [0; 4], left: 0, has_led_on: false };
        let region = self.region;
        let head = self.path[self.path.len() - 1];
        let free = region.size() - self.path.len();
        self.work = self.work.saturating_sub(STEP);
        if free == 0 {
            choice.has_led_on = self.take_path();
            return choice;
        }
        if self.failed.contains(&self.state()) {
            return choice;
        }
        for next in region.neighbours(head).filter(|&next| !self.taken[next]) {
            choice.moves[choice.left] = next;
            choice.left += 1;
        }
        if choice.left > 1 && round > 0 {
            self.work = self.work.saturating_sub(region.size());
            let outlook = self.pruner.outlook(region, &self.taken, head, free);
            if outlook.is_none_or(|rest| rest.last_step.is_some_and(|step| !self.may_end(step))) {
                choice.left = 0;
            }
        }
        // The cell with the fewest ways out goes first; ties fall differently in each round.
        choice.moves[..choice.left].sort_by_key(|&next| {
            let ways = region.neighbours(next).filter(|&cell| !self.taken[cell]).count();
            (std::cmp::Reverse(ways), key(next + (round << 20)))
        });
        choice
    }

    /// Whether this last step gives the turns their parity, as far as the path shows yet.
    fn may_end(&self, (from, to): (usize, usize)) -> bool {
        let [first, second, ..] = &self.path[..] else { return true };
        let is_odd = self.region.is_level(*first, *second) != self.region.is_level(from, to);
        !self.obeys_turns || is_odd == (self.region.size() % 2 == 1)
    }

    /// Keeps the whole path if it obeys the rules.
    fn take_path(&mut self) -> bool {
        let region = self.region;
        let mut path = self.path.clone();
        let head = path[0];
        let tail = path[path.len() - 1];
        if self.obeys_turns {
            let from = region.cells[head];
            let to = region.cells[tail];
            let is_straight =
                from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) as usize + 1 == path.len();
            if is_straight || !self.may_end((path[path.len() - 2], tail)) {
                return false;
            }
        }
        if head > tail {
            path.reverse();
        }
        if !self.found.contains(&path) {
            self.found.push(path);
        }
        true
    }

    fn state(&self) -> u64 {
        let axis = match self.path[..] {
            [first, second, ..] if self.obeys_turns => {
                1 + usize::from(self.region.is_level(first, second))
            }
            _ => 0,
        };
        self.hash ^ key(!(3 * self.path[self.path.len() - 1] + axis))
    }

    fn push(&mut self, cell: usize) {
        self.path.push(cell);
        self.taken[cell] = true;
        self.hash ^= key(cell);
    }

    fn pop(&mut self) {
        if let Some(cell) = self.path.pop() {
            self.taken[cell] = false;
            self.hash ^= key(cell);
        }
    }
}

fn key(value: usize) -> u64 {
    xxh3_64(&(value as i64).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The turns of every path through all the cells, each path in both directions.
    fn turns_by_brute_force(cells: &[Cell], path: &mut Vec<Cell>, turns: &mut Vec<usize>) {
        if path.len() == cells.len() {
            turns.push(path.windows(3).filter(|w| w[0].0 != w[2].0 && w[0].1 != w[2].1).count());
        }
        for &cell in cells {
            let touches = |last: &Cell| last.0.abs_diff(cell.0) + last.1.abs_diff(cell.1) == 1;
            if path.last().is_none_or(touches) && !path.contains(&cell) {
                path.push(cell);
                turns_by_brute_force(cells, path, turns);
                path.pop();
            }
        }
    }

    #[test]
    fn every_shape_within_four_by_four_agrees_with_brute_force() {
        for shape in 1..1_u32 << 16 {
            let cells = (0..16).filter(|bit| shape >> bit & 1 == 1).map(|bit| (bit / 4, bit % 4));
            let region = Region::new(cells.collect());
            if region.size() < 3 || region.parts().len() > 1 {
                continue;
            }
            let mut turns = Vec::new();
            turns_by_brute_force(&region.cells, &mut Vec::new(), &mut turns);
            let right = turns.iter().filter(|&&t| t > 0 && t % 2 == region.size() % 2).count() / 2;
            let agrees = match find_order(&region, true, &mut Budget::default()) {
                Order::Found { is_open, .. } => right > 0 && is_open == (right > 1),
                Order::NoPath => turns.is_empty(),
                Order::WrongTurns => right == 0 && !turns.is_empty(),
                Order::Undecided => false,
            };
            assert!(agrees, "{:?}", region.cells);
            let mut drawn = drawing_order(region.cells.clone());
            drawn.sort_unstable();
            assert_eq!(drawn, region.cells);
        }
    }
}
