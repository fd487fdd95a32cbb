//! A short depth-first search from one node, which is the unit of work for a thread.

use fearless_simd::Level;

use super::branch::Brancher;
use super::node::Node;
use super::podium::Podium;
use super::problem::Problem;
use crate::queens::watch::Watch;

/// The steps of a proof's dive. A scout has half as many, and one for each row.
const STEPS: usize = 48;
/// A scout searches its last rows with care, since that is where plunging loses most.
const ENDGAME_ROWS: usize = 24;

pub(super) enum Dive {
    /// A part of the proof.
    Prove(Node),
    /// A look for better placements, which proves nothing.
    Scout(Node),
}

#[derive(Default)]
pub(super) struct Haul {
    pub placements: Vec<Vec<u16>>,
    /// What a proof has yet to search.
    pub open: Vec<Node>,
    pub work: u64,
}

impl Dive {
    pub fn run(self, problem: &Problem, podium: &Podium, level: Level, watch: Watch) -> Haul {
        let (node, mut steps, is_scout) = match self {
            Dive::Prove(node) => (node, STEPS, false),
            Dive::Scout(node) => (node, problem.size + STEPS / 2, true),
        };
        let mut brancher = Brancher::new(problem, level);
        let mut haul = Haul::default();
        let mut stack = vec![node];
        let mut target = podium.target();

        while steps > 0
            && !watch.expired()
            && let Some(mut node) = stack.pop()
        {
            if node.bound < target || !brancher.tighten(&mut node, target) {
                continue;
            }
            if node.is_placement(problem) {
                target = target.max(podium.target_with(problem.gain_of(&node.live)));
                haul.placements.push(node.live);
                continue;
            }
            if is_scout && brancher.open_rows() > ENDGAME_ROWS {
                brancher.plunge(node, target, &mut stack);
            } else {
                brancher.split(node, target, &mut stack);
            }
            steps -= 1;
        }
        haul.work = brancher.work;
        if !is_scout {
            haul.open = stack;
        }
        haul
    }
}
