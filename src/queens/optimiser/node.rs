//! A part of the search, and everything about it that must be exact.
//!
//! Each column and diagonal has a price, which is never negative on a line that may stay empty.
//! For any such prices, their sum plus each row's best gain net of prices bounds every placement.
//! So the floating point that suggests prices can cost time, but never an answer.

use std::ops::Range;

use super::problem::Problem;
use super::symmetry::Symmetries;
use super::tally::Tally;

/// Far above any useful price, and low enough that no sum over a board overflows.
const MAX_PRICE: i64 = 1 << 51;
pub(super) const WHOLE_PROOF: u64 = 1 << 62;
const NOBODY: u16 = u16::MAX;

/// A place that either holds a queen or does not.
#[derive(Clone, Copy, Debug)]
pub(super) enum Site {
    Square(u16),
    Diagonal(usize),
}

/// What a node's last split was on. Once squares win over diagonals, only squares are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Root,
    Diagonals,
    Squares,
}

#[derive(Clone)]
pub(super) struct Node {
    /// The squares that may hold a queen, row by row. A placed queen is alone on her lines.
    pub live: Vec<u16>,
    /// By line. Rows have no price.
    pub prices: Vec<i64>,
    /// By line, whether it must hold a queen, as every row and column does.
    pub needs_queen: Vec<bool>,
    /// No placement of this node gains more.
    pub bound: i64,
    /// These map the node's placements that reach the target onto each other.
    pub symmetries: Symmetries,
    pub stage: Stage,
    /// −log₂ of a typical row's largest share, as last measured before the stage of squares.
    pub spread: f32,
    /// The part of `WHOLE_PROOF` that this node is thought to be. It only steers the effort.
    pub portion: u64,
}

/// What tightening learnt of a node; the buffers serve one node after another.
#[derive(Default)]
pub(super) struct Survey {
    pub tally: Tally,
    /// How far each live square falls short of its row's best, in the order of `live`.
    pub losses: Vec<i64>,
    /// The bound that the node's own prices give.
    pub bound: i64,
    /// The lines that need a queen and have one square or none.
    tight: Vec<u16>,
    /// By line, the queen that was just placed on it.
    holders: Vec<u16>,
    /// For each line, what rows lose when a queen on it takes away their best squares.
    tolls: Vec<i64>,
    /// For each row, its best square, and that square's lead over the second.
    pub leaders: Vec<(u16, i64)>,
}

impl Node {
    pub fn root(problem: &Problem, live: Vec<u16>) -> Self {
        let lines = problem.line_count();
        Self {
            live,
            prices: vec![0; lines],
            needs_queen: (0..lines).map(|line| !problem.is_diagonal(line)).collect(),
            bound: i64::MAX,
            symmetries: Symmetries::default(),
            stage: Stage::Root,
            spread: 0.0,
            portion: WHOLE_PROOF,
        }
    }

    pub fn is_placement(&self, problem: &Problem) -> bool {
        self.live.len() == problem.size
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * self.live.capacity() + 9 * self.prices.len()
    }

    /// Settles whether a site holds a queen.
    pub fn decide(&mut self, problem: &Problem, site: Site, has_queen: bool) {
        match (site, has_queen) {
            (Site::Square(queen), true) => {
                let row = problem.lines_of(queen)[0];
                self.live.retain(|&square| square == queen || problem.lines_of(square)[0] != row);
            }
            (Site::Square(empty), false) => self.live.retain(|&square| square != empty),
            (Site::Diagonal(line), true) => self.needs_queen[line] = true,
            (Site::Diagonal(line), false) => {
                self.live.retain(|&square| !problem.lines_of(square).contains(&line));
            }
        }
    }

    /// Makes this one side of a split, after `decide`. The side without a queen also gives up the
    /// site's mirror images, since a placement that uses one has a twin on the other side.
    pub fn break_symmetry(&mut self, problem: &Problem, site: Site, has_queen: bool) {
        if self.symmetries.is_trivial() {
            return;
        }
        let squares = match site {
            Site::Square(square) => vec![square],
            Site::Diagonal(line) => problem.squares_on(line),
        };
        if has_queen {
            self.symmetries = self.symmetries.keeping(problem, &squares);
        } else {
            let images = squares.iter().flat_map(|&square| self.symmetries.images(problem, square));
            let images: Vec<_> = images.collect();
            self.live.retain(|square| !images.contains(square));
        }
    }

    /// Places forced queens and drops the squares that cannot reach `target`.
    ///
    /// Returns false when no placement of the node can.
    pub fn tighten(&mut self, problem: &Problem, target: i64, survey: &mut Survey) -> bool {
        survey.tally.recount(problem, &self.live);
        loop {
            if !self.place_forced(problem, survey) {
                return false;
            }
            self.appraise(problem, survey);
            self.bound = self.bound.min(survey.bound);
            if self.bound < target {
                return false;
            }
            if !self.drop_hopeless(problem, survey.bound - target, survey) {
                return true;
            }
        }
    }

    /// Returns false when a line that needs a queen has no square left.
    fn place_forced(&mut self, problem: &Problem, survey: &mut Survey) -> bool {
        let Survey { tally, tight, holders, .. } = survey;
        tight.resize(problem.line_count(), 0);
        loop {
            let mut found = 0;
            for (line, (count, &needs_queen)) in (0..).zip(tally.counts().zip(&self.needs_queen)) {
                tight[found] = line;
                found += usize::from(needs_queen & (count <= 1));
            }
            holders.clear();
            for line in tight[..found].iter().map(|&line| usize::from(line)) {
                if tally.count(line) == 0 {
                    return false;
                }
                let queen = tally.only_square(line);
                let lines = problem.lines_of(queen);
                if lines.iter().map(|&line| tally.count(line)).sum::<usize>() > lines.len() {
                    holders.resize(problem.line_count(), NOBODY);
                    lines.into_iter().for_each(|line| holders[line] = queen);
                }
            }
            if holders.is_empty() {
                return true;
            }
            tally.retain(problem, &mut self.live, |_, square| {
                let is_free = |line: usize| (holders[line] == NOBODY) | (holders[line] == square);
                problem.lines_of(square).into_iter().fold(true, |all, line| all & is_free(line))
            });
        }
    }

    fn appraise(&mut self, problem: &Problem, survey: &mut Survey) {
        let Survey { tally, losses, tolls, leaders, .. } = survey;
        let mut bound = 0;
        for ((price, count), &needs_queen) in
            self.prices.iter_mut().zip(tally.counts()).zip(&self.needs_queen)
        {
            // A price on a line of one square only loosens the bound.
            let lowest = if needs_queen { -MAX_PRICE } else { 0 };
            *price = if count > 1 { (*price).clamp(lowest, MAX_PRICE) } else { 0 };
            bound += *price;
        }
        losses.clear();
        losses.extend(self.live.iter().map(|&square| {
            let [_, column, rising, falling] = problem.along(square, &self.prices);
            column + rising + falling - problem.gains[usize::from(square)]
        }));
        refill(tolls, self.prices.len(), 0);
        leaders.clear();
        let mut start = 0;
        for count in tally.counts().take(problem.size) {
            let row = start..start + count;
            let mut least = i64::MAX;
            let mut second = i64::MAX;
            let mut leader = NOBODY;
            for (&loss, &square) in losses[row.clone()].iter().zip(&self.live[row.clone()]) {
                leader = if loss < least { square } else { leader };
                second = second.min(least.max(loss));
                least = least.min(loss);
            }
            losses[row.clone()].iter_mut().for_each(|loss| *loss -= least);
            let lead = if count > 1 { (second - least).min(MAX_PRICE) } else { 0 };
            problem.lines_of(leader)[1..].iter().for_each(|&line| tolls[line] += lead);
            leaders.push((leader, lead));
            bound -= least;
            start = row.end;
        }
        survey.bound = bound;
    }

    /// Returns whether any square was dropped.
    fn drop_hopeless(&mut self, problem: &Problem, slack: i64, survey: &mut Survey) -> bool {
        survey.tally.retain(problem, &mut self.live, |index, square| {
            let [row, crossing @ ..] = problem.lines_of(square);
            let (leader, lead) = survey.leaders[row];
            let own_toll = if leader == square { 3 * lead } else { 0 };
            let toll = crossing.iter().map(|&line| survey.tolls[line]).sum::<i64>() - own_toll;
            survey.losses[index] + toll <= slack
        })
    }
}

impl Survey {
    /// Each row's stretch of `live`.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        self.tally.counts().take(self.leaders.len()).scan(0, |end, count| {
            let start = std::mem::replace(end, *end + count);
            Some(start..*end)
        })
    }
}

pub(super) fn refill<T: Copy>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}
