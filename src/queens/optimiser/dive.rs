//! A short depth-first search from one node, which is the unit of work for a thread.

use fearless_simd::Level;

use super::branch::Brancher;
use super::node::Node;
use super::podium::Podium;
use super::problem::Problem;
use crate::queens::watch::Watch;

/// The steps of a proof's dive. A scout has half as many, and one for each row.
const STEPS: usize = 64;
/// A scout searches its last rows with care, since that is where plunging loses most.
const ENDGAME_ROWS: usize = 24;

pub(super) enum Dive {
    /// A part of the proof. Nodes whose bound is below `cutoff` are left for later.
    Prove { node: Node, cutoff: i64 },
    /// A look for better placements, which proves nothing.
    Scout(Node),
}

#[derive(Default)]
pub(super) struct Haul {
    pub placements: Vec<Vec<u16>>,
    /// What a proof has yet to search.
    pub open: Vec<Node>,
}

impl Dive {
    pub fn run(self, problem: &Problem, podium: &Podium, level: Level, watch: Watch) -> Haul {
        let (node, cutoff, is_scout) = match self {
            Dive::Prove { node, cutoff } => (node, cutoff, false),
            Dive::Scout(node) => (node, i64::MIN, true),
        };
        let mut steps = if is_scout { problem.size + STEPS / 2 } else { STEPS };
        let (mut brancher, mut haul) = (Brancher::new(problem, level), Haul::default());
        let (mut stack, mut target) = (vec![node], podium.target());
        // The first node is always split, or a round could leave the pool as it was.
        let mut lowest = i64::MIN;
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
            } else if node.bound < lowest {
                haul.open.push(node);
            } else {
                if is_scout && brancher.open_rows() > ENDGAME_ROWS {
                    brancher.plunge(node, target, &mut stack);
                } else {
                    brancher.split(node, target, &mut stack);
                }
                (steps, lowest) = (steps - 1, cutoff);
            }
        }
        if !is_scout {
            haul.open.append(&mut stack);
        }
        haul
    }
}
