//! Better prices by iterative scaling, for sixteen variants of a node at once.
//!
//! Each square holds a share 2^(−loss / temperature), and each line a factor on its squares. A sweep
//! sets the factors so that rows and columns sum to 1 and diagonals to at most 1. A factor is a change
//! of its line's price. The lanes share one walk over the squares, so trying several sites with and
//! without a queen costs little more than trying none.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::lanes::{LANES, Lanes, exp2, log2};
use super::node::{Node, Site, Survey, refill};
use super::problem::Problem;

/// Shares and factors stay within 2 to this power of 1, so that no product leaves the normal range.
const REACH: f32 = 30.0;
/// The overshoot fades over this many last sweeps, so that they end near the mark.
const TAPER: f32 = 4.0;
const TINY: f32 = 1e-37;

/// The last two lanes hold the node as it is.
pub(super) const MOST_TRIALS: usize = LANES / 2 - 1;
pub(super) const UNCHANGED: usize = LANES - 1;

pub(super) fn lane(trial: usize, has_queen: bool) -> usize {
    2 * trial + usize::from(has_queen)
}

/// How far each lane's bound lies below the node's, by estimate.
pub(super) struct Falls {
    /// With each row's best square, as in the exact bound.
    pub sharp: [f32; LANES],
    /// With each row's sum of shares, which is less noisy and so compares lanes better.
    pub smooth: [f32; LANES],
}

impl Falls {
    pub fn favours_queen(&self, trial: usize) -> bool {
        self.sharp[lane(trial, true)] <= self.sharp[lane(trial, false)]
    }
}

#[derive(Default)]
pub(super) struct Scaling {
    /// In units of gain.
    pub temperature: f32,
    /// By live square; 1 for the best of each row.
    pub shares: Vec<f32>,
    /// The lines with more than one square, rows first. A line's slot is its place here.
    lines: Vec<u16>,
    rows: usize,
    /// Each line's slot. The others share a last slot whose factor stays 1.
    slots: Vec<u16>,
    /// Where each slot's squares end in `members`.
    ends: Vec<u32>,
    /// A square's place in `live`, then the slots of its other three lines.
    members: Vec<[u16; 4]>,
    lane_shares: Vec<Lanes>,
    factors: Vec<Lanes>,
    /// The factor that takes a line's price to zero, where it may go no lower.
    caps: Vec<Lanes>,
}

impl Scaling {
    /// Starts on a node that was just tightened.
    pub fn load(&mut self, problem: &Problem, node: &Node, survey: &Survey, temperature: f32) {
        self.temperature = temperature;
        let coldness = 1.0 / temperature;
        self.shares.clear();
        self.shares.extend(survey.losses.iter().map(|&loss| -(loss as f32 * coldness).min(REACH)));
        self.shares.iter_mut().for_each(|share| *share = exp2(*share));

        self.lines.clear();
        let open = (0..).zip(survey.tally.counts()).filter(|&(_, count)| count > 1);
        self.lines.extend(open.map(|(line, _): (u16, _)| line));
        self.rows = self.lines.partition_point(|&line| usize::from(line) < problem.size);
        refill(&mut self.slots, problem.line_count(), self.lines.len() as u16);
        self.ends.clear();
        self.caps.clear();
        let mut total = 0;
        for (slot, line) in (0..).zip(self.lines.iter().map(|&line| usize::from(line))) {
            self.slots[line] = slot;
            self.ends.push(total);
            total += survey.tally.count(line) as u32;
            let room =
                if node.needs_queen[line] { REACH } else { node.prices[line] as f32 * coldness };
            self.caps.push(Lanes::splat(exp2(room.min(REACH))));
        }
        self.ends.push(total);
        self.members.resize(4 * node.live.len(), [0; 4]);
        for (index, &square) in (0..).zip(&node.live) {
            let [a, b, c, d] = problem.along(square, &self.slots);
            for [own, x, y, z] in [[a, b, c, d], [b, a, c, d], [c, a, b, d], [d, a, b, c]] {
                let end = &mut self.ends[usize::from(own)];
                self.members[*end as usize] = [index, x, y, z];
                *end += 1;
            }
        }
        self.ends.pop();
        self.lane_shares.clear();
        self.lane_shares.extend(self.shares.iter().map(|&share| Lanes::splat(share)));
        refill(&mut self.factors, self.lines.len() + 1, Lanes::splat(1.0));
    }

    /// Gives a site two lanes: one without a queen on it, and one with.
    pub fn add_trial(&mut self, problem: &Problem, node: &Node, trial: usize, site: Site) {
        let without = lane(trial, false);
        let with = lane(trial, true);
        match site {
            Site::Square(square) => {
                problem.lines_of(square).into_iter().for_each(|line| self.empty(line, with));
                let shares =
                    &mut self.lane_shares[node.live.partition_point(|&other| other < square)].0;
                (shares[without], shares[with]) = (0.0, 1.0);
            }
            Site::Diagonal(line) => {
                self.empty(line, without);
                self.caps[usize::from(self.slots[line])].0[with] = exp2(REACH);
            }
        }
    }

    fn empty(&mut self, line: usize, lane: usize) {
        let slot = usize::from(self.slots[line]);
        if let Some(&end) = self.ends.get(slot) {
            let start = slot.checked_sub(1).map_or(0, |before| self.ends[before]);
            for member in &self.members[start as usize..end as usize] {
                self.lane_shares[usize::from(member[0])].0[lane] = 0.0;
            }
        }
    }

    /// Scales, and estimates what becomes of each lane's bound.
    pub fn run(&mut self, level: Level, overshoot: f32, sweeps: usize) -> Falls {
        dispatch!(level, simd => {
            for sweep in 1..=sweeps {
                self.sweep(simd, overshoot * ((sweeps - sweep) as f32 / TAPER).min(1.0));
            }
            self.falls(simd)
        })
    }

    /// Moves a node's prices to those of a lane, after `run`.
    pub fn reprice(&self, node: &mut Node, lane: usize) {
        for (&line, factor) in self.lines.iter().zip(&self.factors).skip(self.rows) {
            let price = &mut node.prices[usize::from(line)];
            *price = price.saturating_sub((factor.0[lane] * self.temperature) as i64);
        }
    }

    /// A square's share with the factors of its other three lines.
    #[inline(always)]
    fn scaled<S: Simd>(
        simd: S,
        shares: &[Lanes],
        factors: &[Lanes],
        member: [u16; 4],
    ) -> f32x16<S> {
        let [square, a, b, c] = member;
        (shares[usize::from(square)].load(simd) * factors[usize::from(a)].load(simd))
            * (factors[usize::from(b)].load(simd) * factors[usize::from(c)].load(simd))
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, overshoot: f32) {
        let shares = &self.lane_shares[..];
        let factors = &mut self.factors[..];
        let mut start = 0;
        for (slot, (&end, cap)) in self.ends.iter().zip(&self.caps).enumerate() {
            let mut sum = f32x16::splat(simd, exp2(-2.0 * REACH));
            for &member in &self.members[start..end as usize] {
                sum += Self::scaled(simd, shares, factors, member);
            }
            let old = factors[slot].load(simd);
            let ratio = f32x16::splat(simd, 1.0) / (sum * old);
            // Going past the mark, as in over-relaxation, takes far fewer sweeps.
            let beyond = (ratio * overshoot + (1.0 - overshoot)).min(1.0 + overshoot);
            factors[slot].0 =
                (old * ratio * beyond).max(exp2(-REACH)).min(cap.load(simd)).to_array();
            start = end as usize;
        }
    }

    /// Leaves the logarithms of the factors in their place.
    #[inline(always)]
    fn falls<S: Simd>(&mut self, simd: S) -> Falls {
        let zero = f32x16::splat(simd, 0.0);
        let mut sharp = zero;
        let mut smooth = zero;
        let mut start = 0;
        for &end in &self.ends[..self.rows] {
            let mut best = zero + TINY;
            let mut sum = zero + TINY;
            for &member in &self.members[start..end as usize] {
                let share = Self::scaled(simd, &self.lane_shares, &self.factors, member);
                best = best.max(share);
                sum += share;
            }
            sharp -= log2(best);
            smooth -= log2(sum);
            start = end as usize;
        }
        for factor in &mut self.factors[self.rows..] {
            let change = log2(factor.load(simd));
            sharp += change;
            smooth += change;
            factor.0 = change.to_array();
        }
        let sharp = sharp * self.temperature;
        let smooth = smooth * self.temperature;
        Falls { sharp: sharp.to_array(), smooth: smooth.to_array() }
    }
}
