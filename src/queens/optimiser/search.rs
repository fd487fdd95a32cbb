//! The search in rounds.
//!
//! A round's dives run on any core. What they find is shared only between rounds, in their order,
//! so the result does not depend on the number of threads.

use fearless_simd::Level;
use rayon::prelude::*;

use super::branch::Brancher;
use super::ceiling;
use super::dive::Dive;
use super::node::{Node, Site, Stage};
use super::podium::Podium;
use super::pool::Pool;
use super::problem::Problem;
use super::symmetry::Symmetries;
use crate::queens::watch::Watch;
use crate::random::Random;

/// The dives of a round, and so the most cores that a search can use.
const MOST_DIVES: usize = 128;
/// The kind of dive that is out of favour still gets one in this many.
const MINORITY: usize = 32;
/// Scouts lead until they have done this share of the work that the whole proof is expected to take.
const SCOUTING_SHARE: f32 = 0.05;

pub(super) struct Search<'a> {
    problem: &'a Problem,
    watch: Watch<'a>,
    level: Level,
    pub podium: Podium<'a>,
    root: Node,
    ceiling: i64,
    pool: Pool,
    /// The root's slack when the search last started from it, and the rounds since.
    first_slack: i64,
    rounds: usize,
    /// The work of all scouts, and that of the proof since it last started.
    scouted: u64,
    proved: u64,
    random: Random,
}

impl<'a> Search<'a> {
    pub fn new(
        problem: &'a Problem,
        root: Node,
        podium: Podium<'a>,
        watch: Watch<'a>,
        level: Level,
    ) -> Self {
        let mut search = Self {
            problem,
            watch,
            level,
            podium,
            root,
            ceiling: ceiling::of(problem),
            pool: Pool::default(),
            first_slack: 0,
            rounds: 0,
            scouted: 0,
            proved: 0,
            random: Random::new(0),
        };
        search.restart();
        search
    }

    /// No placement that belongs on the podium and is not there gains more; `None` if none is left.
    pub fn bound(&self) -> Option<i64> {
        let bound = self.pool.best()?.bound.min(self.ceiling);
        (bound >= self.podium.target()).then_some(bound)
    }

    pub fn round(&mut self) {
        let dives = self.plan();
        let scouts = dives.iter().filter(|dive| matches!(dive, Dive::Scout(_))).count();
        let hauls: Vec<_> = dives
            .into_par_iter()
            .with_max_len(1)
            .map(|dive| dive.run(self.problem, &self.podium, self.level, self.watch))
            .collect();
        for (index, haul) in hauls.into_iter().enumerate() {
            *if index < scouts { &mut self.scouted } else { &mut self.proved } += haul.work;
            haul.placements.into_iter().for_each(|queens| self.podium.offer(queens));
            haul.open.into_iter().for_each(|node| self.pool.add(node));
        }
        self.pool.drop_below(self.podium.target());
        self.rounds += 1;
        // Splits that were chosen for a far target are poor ones for a near target.
        if self.bound().is_some() && self.slack() < self.first_slack / 3 * 2 {
            self.restart();
        }
    }

    fn slack(&self) -> i64 {
        self.root.bound - self.podium.target() + self.problem.grain
    }

    /// Reprices the root while that pays, and makes it the only open node.
    fn restart(&mut self) {
        self.pool = Pool::default();
        self.rounds = 0;
        self.proved = 0;
        if Brancher::new(self.problem, self.level).anneal(&mut self.root, self.podium.target()) {
            self.first_slack = self.slack();
            self.pool.add(self.root.clone());
        }
    }

    /// Rounds start narrow, since each better placement makes all later dives cheaper.
    fn plan(&mut self) -> Vec<Dive> {
        let width = (2 * self.rounds).clamp(2, MOST_DIVES);
        let scouts = if self.rounds == 0 { width } else { self.scouts_among(width) };
        let mut dives: Vec<_> =
            (0..scouts).map(|scout| Dive::Scout(self.scout_node(scout))).collect();
        dives.extend((scouts..width).map_while(|_| self.pool.take()).map(Dive::Prove));
        dives
    }

    /// A better placement shortens the proof, so the longer that looks, the more scouting pays.
    fn scouts_among(&self, width: usize) -> usize {
        let budget = f64::from(SCOUTING_SHARE) * self.proved as f64;
        if self.scouted as f64 * self.pool.done() < budget {
            width - width.div_ceil(MINORITY)
        } else {
            width / MINORITY
        }
    }

    /// The root with some of the best placement's queens, or an open node while there is no
    /// placement, so that no two scouts go the same way.
    fn scout_node(&mut self, scout: usize) -> Node {
        let best = self.podium.ranking().next().map(|(_, queens)| queens);
        let open = best.is_none().then(|| self.pool.by_bound().nth(scout)).flatten();
        let start = open.unwrap_or(&self.root).clone();
        let mut node = Node { stage: Stage::Squares, symmetries: Symmetries::default(), ..start };
        let mut kept = best.unwrap_or_default().to_vec();
        self.random.shuffle(&mut kept);
        let most = if self.rounds == 0 { 3 } else { self.problem.size * 2 / 5 };
        kept.truncate(self.random.below(most));
        for queen in kept {
            if node.live.binary_search(&queen).is_ok() {
                node.decide(self.problem, Site::Square(queen), true);
            }
        }
        node
    }
}
