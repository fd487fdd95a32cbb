//! The sites of a node that are most worth a trial.

use super::node::{Node, Site, Survey, refill};
use super::problem::Problem;
use super::scaling::{MOST_TRIALS, Scaling};

/// A square is most worth a trial when it holds this much of its row's queen.
const DOUBTFUL_SHARE: f32 = 0.65;
/// Squares on dear diagonals are the ones that others compete for.
const PRICE_MERIT: f32 = 0.8;
/// The trials that stay with squares, as a yardstick, when diagonals are tried.
const RIVAL_SQUARES: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Pick {
    /// Squares that most surely hold a queen.
    SafeSquares,
    /// Squares that may well go either way.
    DoubtfulSquares,
    /// Diagonals that may well go either way, and a few such squares.
    DoubtfulDiagonals,
}

#[derive(Default)]
pub(super) struct Shortlist {
    /// Each after its merit. No two squares share a row.
    sites: Vec<(f32, Site)>,
    /// By line, how much of a queen it holds.
    loads: Vec<f32>,
}

impl Shortlist {
    pub fn len(&self) -> usize {
        self.sites.len()
    }

    pub fn site(&self, trial: usize) -> Site {
        self.sites[trial].1
    }

    /// Picks from the node that `survey` and `scaling` describe.
    pub fn draw_up(
        &mut self,
        pick: Pick,
        problem: &Problem,
        node: &Node,
        survey: &Survey,
        scaling: &Scaling,
    ) {
        self.sites.clear();
        for (row, &(leader, _)) in
            survey.rows().zip(&survey.leaders).filter(|(row, _)| row.len() > 1)
        {
            let share = 1.0 / scaling.shares[row].iter().sum::<f32>();
            let [.., rising, falling] = problem.along(leader, &node.prices);
            let price = (rising + falling) as f32 / scaling.temperature;
            let merit = match pick {
                Pick::SafeSquares => share,
                _ => doubt(share, DOUBTFUL_SHARE) * (1.0 + PRICE_MERIT * price),
            };
            self.sites.push((merit, Site::Square(leader)));
        }
        if let Pick::DoubtfulDiagonals = pick {
            self.keep_best(0, RIVAL_SQUARES);
            let squares = self.len();
            self.add_diagonals(problem, node, survey, &scaling.shares);
            self.keep_best(squares, MOST_TRIALS);
        } else {
            self.keep_best(0, MOST_TRIALS);
        }
    }

    fn add_diagonals(&mut self, problem: &Problem, node: &Node, survey: &Survey, shares: &[f32]) {
        refill(&mut self.loads, node.prices.len(), 0.0);
        for row in survey.rows() {
            let total: f32 = shares[row.clone()].iter().sum();
            for index in row {
                let [.., rising, falling] = problem.lines_of(node.live[index]);
                self.loads[rising] += shares[index] / total;
                self.loads[falling] += shares[index] / total;
            }
        }
        let is_open = |&line: &usize| !node.needs_queen[line] && survey.tally.count(line) > 1;
        let rated = |line: usize| (doubt(self.loads[line], 0.5), Site::Diagonal(line));
        self.sites.extend((0..node.prices.len()).filter(is_open).map(rated));
    }

    /// Cuts the list to `most` sites, sparing the first `spared`.
    fn keep_best(&mut self, spared: usize, most: usize) {
        self.sites[spared..].sort_by(|a, b| b.0.total_cmp(&a.0));
        self.sites.truncate(most);
    }
}

/// 1 when a site holds `peak` of a queen, and 0 when it holds none or all of her.
fn doubt(share: f32, peak: f32) -> f32 {
    (share / peak).min((1.0 - share) / (1.0 - peak))
}
