//! One step of the search: try several sites with and without a queen, and split by the best.

use fearless_simd::Level;

use super::node::{Node, Site, Stage, Survey};
use super::problem::Problem;
use super::scaling::{Falls, Scaling, UNCHANGED, lane};
use super::shortlist::{Pick, Shortlist};

/// The temperature, as a share of the slack for each open row. Colder is sharper but slower.
const SPLIT_WARMTH: f32 = 0.9;
const COARSE_WARMTH: f32 = 0.5;
const ANNEAL_WARMTH: f32 = 0.5;
const PLUNGE_WARMTH: f32 = 0.3;
const LEAST_WARMTH: f32 = 0.1;
/// The spread at which splits are half as warm.
const WIDE_SPREAD: f32 = 2.2;
/// How far a sweep goes past its mark. Too far makes cold prices swing.
const OVERSHOOT: f32 = 0.75;
const COLD_OVERSHOOT: f32 = 0.4;
const SPLIT_SWEEPS: usize = 12;
/// What a diagonal changes spreads slowly over the whole board.
const COARSE_SWEEPS: usize = 100;
const PLUNGE_SWEEPS: usize = 8;
const ANNEAL_SWEEPS: usize = 24;
/// Annealing turns colder when a pass takes less than one part in this many off the slack.
const STALLED: i64 = 30;
/// Diagonals are split only from this spread at the root, which takes many near ties.
const PLATEAU_SPREAD: f32 = 1.5;
/// Once a diagonal has won, later ones count this many times, as their gains come in chains.
const DIAGONAL_BONUS: f32 = 3.0;
/// Each side is credited with this share of the slack, so that a zero hides nothing in a product.
const LEAST_GAIN: f32 = 0.02;
const LEAST_COARSE_GAIN: f32 = 0.001;
/// When better prices alone take this much of the slack, the node is not split.
const REPRICING_SHARE: f32 = 0.4;

/// Holds the buffers of one dive. Each step takes the node that was tightened last.
pub(super) struct Brancher<'a> {
    problem: &'a Problem,
    level: Level,
    survey: Survey,
    scaling: Scaling,
    trials: Shortlist,
    /// The squares swept in all trials, which the time follows closely.
    pub work: u64,
}

impl<'a> Brancher<'a> {
    pub fn new(problem: &'a Problem, level: Level) -> Self {
        Self {
            problem,
            level,
            survey: Survey::default(),
            scaling: Scaling::default(),
            trials: Shortlist::default(),
            work: 0,
        }
    }

    pub fn tighten(&mut self, node: &mut Node, target: i64) -> bool {
        node.tighten(self.problem, target, &mut self.survey)
    }

    /// The rows whose queen is not placed yet.
    pub fn open_rows(&self) -> usize {
        self.survey.tally.counts().take(self.problem.size).filter(|&count| count > 1).count()
    }

    /// Reprices and tightens a node, colder and colder, while that pays. Returns as `tighten` does.
    pub fn anneal(&mut self, node: &mut Node, target: i64) -> bool {
        let mut warmth = ANNEAL_WARMTH;
        let mut before = i64::MAX;
        while self.tighten(node, target) {
            let slack = self.slack(target);
            if slack >= before - before / STALLED {
                warmth /= 2.0;
            }
            if warmth < LEAST_WARMTH || node.is_placement(self.problem) {
                return true;
            }
            self.load(node, target, warmth);
            self.scaling.run(self.level, OVERSHOOT, ANNEAL_SWEEPS);
            self.scaling.reprice(node, UNCHANGED);
            before = before.min(slack);
        }
        false
    }

    /// Stacks what is left of a node, the more promising part last. The aim is a small proof.
    pub fn split(&mut self, mut node: Node, target: i64, stack: &mut Vec<Node>) {
        let is_coarse = node.stage != Stage::Squares;
        let (pick, warmth, sweeps, least_gain) = if is_coarse {
            (Pick::DoubtfulDiagonals, COARSE_WARMTH, COARSE_SWEEPS, LEAST_COARSE_GAIN)
        } else {
            (Pick::DoubtfulSquares, split_warmth(node.spread), SPLIT_SWEEPS, LEAST_GAIN)
        };
        let slack = self.load(&node, target, warmth);
        let falls = self.try_sites(&node, pick, sweeps);
        if is_coarse {
            node.spread = (falls.sharp[UNCHANGED] - falls.smooth[UNCHANGED]) / (warmth * slack);
        }
        if let Some(settled) = self.settle(&node, target, slack, &falls) {
            return stack.push(settled);
        }
        if falls.sharp[UNCHANGED] > REPRICING_SHARE * slack {
            let mut repriced = node.clone();
            self.scaling.reprice(&mut repriced, UNCHANGED);
            if !self.tighten(&mut repriced, target) {
                return;
            }
            // Only the exact bound shows progress; an estimate could repeat this for ever.
            if (self.slack(target) as f32) < (1.0 - REPRICING_SHARE / 2.0) * slack {
                return stack.push(repriced);
            }
        }
        let gains =
            falls.smooth.map(|fall| (fall - falls.smooth[UNCHANGED]).max(0.0) / slack + least_gain);
        let trial = self.best_split(&node, &gains);
        if let Site::Diagonal(_) = self.trials.site(trial) {
            node.stage = Stage::Diagonals;
        } else if is_coarse {
            // Too few squares were on trial to choose well among them.
            return stack.push(Node { stage: Stage::Squares, ..node });
        }
        let [mut worse, better] = self.sides(&node, trial, falls.favours_queen(trial), &gains);
        // It may wait in the pool, where its own bound must rank it.
        if self.tighten(&mut worse, target) {
            stack.push(worse);
        }
        stack.push(better);
    }

    /// The trial that gains most on both sides.
    fn best_split(&self, node: &Node, gains: &[f32]) -> usize {
        let diagonal_bonus = match node.stage {
            Stage::Diagonals => DIAGONAL_BONUS,
            _ if node.spread >= PLATEAU_SPREAD => 1.0,
            _ => 0.0,
        };
        self.best_trial(|trial| {
            let worth = (gains[lane(trial, true)] * gains[lane(trial, false)]).sqrt();
            match self.trials.site(trial) {
                Site::Square(_) => worth,
                Site::Diagonal(_) => worth * diagonal_bonus,
            }
        })
    }

    /// Both sides of a split, the favoured one last.
    fn sides(&self, node: &Node, trial: usize, favours_queen: bool, gains: &[f32]) -> [Node; 2] {
        let cases = [!favours_queen, favours_queen];
        let [mut worse, mut better] = cases.map(|has_queen| {
            let mut child = self.child(node, trial, has_queen);
            child.break_symmetry(self.problem, self.trials.site(trial), has_queen);
            child
        });
        // The further a side's bound falls, the smaller its part of the proof.
        let [steep, gentle] = cases.map(|has_queen| gains[lane(trial, has_queen)]);
        let portion = node.portion as f32 * (gentle / (steep + gentle));
        worse.portion = node.portion.min(portion as u64);
        better.portion -= worse.portion;
        [worse, better]
    }

    /// The node with those sites decided whose other case cannot reach the target, if any.
    fn settle(&mut self, node: &Node, target: i64, slack: f32, falls: &Falls) -> Option<Node> {
        let is_hopeless = |lane: usize| falls.sharp[lane] > slack - self.problem.grain as f32;
        let better = |trial| lane(trial, falls.favours_queen(trial));
        let mut settled = Vec::new();
        for trial in 0..self.trials.len() {
            let worse = !falls.favours_queen(trial);
            if is_hopeless(lane(trial, worse))
                && !self.child(node, trial, worse).tighten(self.problem, target, &mut self.survey)
            {
                settled.push(trial);
                if is_hopeless(better(trial)) {
                    break;
                }
            }
        }
        let lanes = settled.iter().map(|&trial| better(trial));
        let strongest = lanes.max_by(|&a, &b| falls.sharp[a].total_cmp(&falls.sharp[b]))?;
        let mut node = node.clone();
        self.scaling.reprice(&mut node, strongest);
        for trial in settled {
            node.decide(self.problem, self.trials.site(trial), falls.favours_queen(trial));
        }
        Some(node)
    }

    /// Stacks a node without and then with its safest queen. The aim is a good placement soon.
    pub fn plunge(&mut self, node: Node, target: i64, stack: &mut Vec<Node>) {
        self.load(&node, target, PLUNGE_WARMTH);
        let Falls { smooth, .. } = self.try_sites(&node, Pick::SafeSquares, PLUNGE_SWEEPS);
        let trial =
            self.best_trial(|trial| smooth[lane(trial, false)] / 2.0 - smooth[lane(trial, true)]);
        stack.extend([false, true].map(|has_queen| self.child(&node, trial, has_queen)));
    }

    /// The bound's lead over the best gain that is no longer wanted.
    fn slack(&self, target: i64) -> i64 {
        self.survey.bound - target + self.problem.grain
    }

    /// Returns the slack. The temperature follows it, so the scale of the weights never matters.
    fn load(&mut self, node: &Node, target: i64, warmth: f32) -> f32 {
        let slack = self.slack(target) as f32;
        self.scaling.load(
            self.problem,
            node,
            &self.survey,
            warmth * slack / self.open_rows() as f32,
        );
        slack
    }

    fn try_sites(&mut self, node: &Node, pick: Pick, sweeps: usize) -> Falls {
        self.trials.draw_up(pick, self.problem, node, &self.survey, &self.scaling);
        for trial in 0..self.trials.len() {
            self.scaling.add_trial(self.problem, node, trial, self.trials.site(trial));
        }
        let is_cold = node.stage == Stage::Squares && node.spread >= WIDE_SPREAD;
        let overshoot = if is_cold { COLD_OVERSHOOT } else { OVERSHOOT };
        self.work += (node.live.len() * sweeps) as u64;
        self.scaling.run(self.level, overshoot, sweeps)
    }

    fn best_trial(&self, worth: impl Fn(usize) -> f32) -> usize {
        (0..self.trials.len()).max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0)
    }

    fn child(&self, node: &Node, trial: usize, has_queen: bool) -> Node {
        let mut child = node.clone();
        self.scaling.reprice(&mut child, lane(trial, has_queen));
        child.decide(self.problem, self.trials.site(trial), has_queen);
        child
    }
}

/// Among many near ties, warm prices even out the shares and leave the bound loose.
fn split_warmth(spread: f32) -> f32 {
    let width = spread / WIDE_SPREAD;
    let cube = width * width * width;
    (SPLIT_WARMTH / (1.0 + cube * cube)).max(LEAST_WARMTH)
}
