//! Branch and bound for large boards: the best placements, with a proof.

mod branch;
mod ceiling;
mod dive;
mod lanes;
mod node;
mod podium;
mod pool;
mod problem;
mod scaling;
mod search;
mod shortlist;
mod symmetry;
mod tally;

use fearless_simd::Level;
use node::Node;
use podium::Podium;
use problem::{Problem, UNIT};
use search::Search;
use symmetry::Symmetries;

use super::open::OpenSquares;
use super::watch::Watch;
use super::{Board, Solution, Square, Status};

/// From 1 to `k` best placements by `sign` × score, or else the reason that there is none.
///
/// `known` placements start the search off, and `level` names the vector instructions to use.
pub(super) fn rank(
    level: Level,
    board: &Board,
    sign: i64,
    k: usize,
    known: &[Vec<Square>],
    watch: Watch,
) -> Vec<Solution> {
    let problem = Problem::new(board, sign);
    let mut podium = Podium::new(&problem, k);
    known.iter().for_each(|queens| {
        podium.offer(queens.iter().map(|&queen| problem.number(queen)).collect())
    });
    let mut search = Search::new(&problem, root(&problem, board, k), podium, watch, level);
    let score = |gain: i64| board.has_weights().then_some(sign * gain.div_euclid(UNIT));
    while let Some(bound) = search.bound().filter(|_| !watch.expired()) {
        let best = search.podium.ranking().next().map(|(gain, _)| gain);
        watch.report(best.and_then(score), score(bound.max(best.unwrap_or(bound))));
        search.round();
    }
    let bound = search.bound();
    let solution = |(gain, queens): (i64, &[u16])| {
        let found = Solution::optimal(
            queens.iter().map(|&queen| problem.square(queen)).collect(),
            score(gain),
        );
        match bound.filter(|&bound| bound >= gain + problem.grain) {
            Some(bound) => Solution { status: Status::Feasible, bound: score(bound), ..found },
            None => found,
        }
    };
    let mut ranking: Vec<_> = search.podium.ranking().map(solution).collect();
    if ranking.is_empty() {
        let status = if bound.is_some() { Status::Unknown } else { Status::Infeasible };
        ranking.push(Solution { bound: bound.and_then(score), ..Solution::empty(status) });
    }
    ranking
}

fn root(problem: &Problem, board: &Board, k: usize) -> Node {
    let open = OpenSquares::of(board);
    let live = board.squares().filter(|&(row, column)| open.contains(row - 1, column - 1));
    let mut root = Node::root(problem, live.map(|square| problem.number(square)).collect());
    // A ranking lists a placement's mirror images too.
    if k == 1 {
        root.symmetries = Symmetries::of(problem, &root.live);
    }
    root
}

#[cfg(test)]
mod tests {
    use super::super::small;
    use super::*;
    use crate::random::Random;

    /// Boards that the solver would enumerate, with extreme weights, ties, blocks and fixed queens.
    fn board(seed: u64) -> Board {
        const HUGE: i64 = 1_000_000_000;
        let mut random = Random::new(seed);
        let size = 1 + random.below(11);
        let mut weight = |row: i64, column: i64| match seed % 6 {
            0 => random.below(3) as i64,
            1 => random.below(2 * HUGE as usize + 1) as i64 - HUGE,
            2 => [-HUGE, HUGE, HUGE - 1][random.below(3)],
            3 => [HUGE, -HUGE].get(random.below(40)).copied().unwrap_or(random.below(99) as i64),
            4 => row * column * 1000,
            _ => row * 80_000_000 - column * 70_000_000 + random.below(4) as i64,
        };
        let sides = || 1..=size as i64;
        let rows: Vec<Vec<_>> = sides().map(|r| sides().map(|c| weight(r, c)).collect()).collect();
        let mut board = Board::weighted(&rows).unwrap();
        for obstacle in 0..random.below(1 + size * size / 3) {
            let square = (1 + random.below(size), 1 + random.below(size));
            let _ = if obstacle % 20 == 7 { board.fix(square) } else { board.block(square) };
        }
        board
    }

    #[test]
    fn ranks_as_scoring_every_placement_does() {
        let verdict = |ranking: Vec<Solution>| {
            Vec::from_iter(ranking.iter().map(|best| (best.status(), best.score(), best.bound())))
        };
        for seed in 0..1200 {
            let board = board(seed);
            let sign = [1, -1][seed as usize / 6 % 2];
            let k = [1, 1, 7][seed as usize / 12 % 3];
            let found = rank(Level::new(), &board, sign, k, &[], Watch::default());
            assert_eq!(verdict(found), verdict(small::rank(&board, sign, k)), "seed {seed}");
        }
    }

    /// Boards with many ties, which some turns or flips keep, up to a value for each row and column.
    fn patterned_board(seed: u64) -> Board {
        let mut random = Random::new(seed);
        let size = 6 + random.below(7);
        let values: Vec<_> = (0..size * size).map(|_| random.below(9) as i64).collect();
        let at = |row: usize, column: usize| values[row * size + column];
        let far = |place: usize| size - 1 - place;
        let weight = |r: usize, c: usize| match seed % 8 {
            0 => r.max(c) as i64,
            1 => r.abs_diff(c) as i64 + at(0, r.abs_diff(c)) / 7,
            2 => r.min(c).min(far(r)).min(far(c)) as i64,
            3 => at(0, r + c) + at(3, r.abs_diff(c)) + at(4, r),
            4 => at(r, c) + at(c, far(r)) + at(far(r), far(c)) + at(far(c), r),
            5 => at(r, c.min(far(c))) + at(1, c),
            6 => at(r, c) + at(far(c), far(r)),
            _ => (r ^ c) as i64,
        };
        let rows: Vec<Vec<_>> =
            (0..size).map(|r| (0..size).map(|c| weight(r, c)).collect()).collect();
        let mut board = Board::weighted(&rows).unwrap();
        // A block spoils most symmetries that the weights have.
        if random.below(3) == 0 {
            board.block((1 + random.below(size), 1 + random.below(size))).unwrap();
        }
        board
    }

    #[test]
    fn the_proof_alone_finds_the_best_of_a_patterned_board() {
        for seed in 0..800 {
            let board = patterned_board(seed);
            let sign = [1, -1][seed as usize / 8 % 2];
            let problem = Problem::new(&board, sign);
            let best = small::rank(&board, sign, 1)[0].score().unwrap() * sign * UNIT;
            // Scouts would find the best anyway, and hide a split that loses it.
            let mut stack = vec![root(&problem, &board, 1)];
            let mut found = None;
            let mut brancher = branch::Brancher::new(&problem, Level::new());
            assert!(brancher.anneal(&mut stack[0], best), "seed {seed}");
            while found.is_none()
                && let Some(mut node) = stack.pop()
            {
                if !brancher.tighten(&mut node, best) {
                    continue;
                }
                if node.is_placement(&problem) {
                    found = Some(problem.gain_of(&node.live));
                } else {
                    brancher.split(node, best, &mut stack);
                }
            }
            assert_eq!(found, Some(best), "seed {seed}");
        }
    }

    #[test]
    fn a_ranking_keeps_the_mirror_images() {
        for seed in 0..80 {
            let board = patterned_board(seed);
            let scores =
                |ranking: Vec<Solution>| Vec::from_iter(ranking.iter().map(Solution::score));
            let found = rank(Level::new(), &board, 1, 9, &[], Watch::default());
            assert_eq!(scores(found), scores(small::rank(&board, 1, 9)), "seed {seed}");
        }
    }

    #[test]
    fn threads_and_vector_instructions_never_change_the_choice_among_ties() {
        let mut random = Random::new(1);
        let rows: Vec<_> = (0..22).map(|_| [0; 22].map(|_| random.below(8) as i64)).collect();
        let maxima: Vec<Vec<_>> = (0..14).map(|r| (0..14).map(|c| r.max(c)).collect()).collect();
        for (board, k) in [(Board::weighted(&rows), 4), (Board::weighted(&maxima), 1)] {
            let board = board.unwrap();
            let solve = |(threads, level)| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| rank(level, &board, 1, k, &[], Watch::default()))
            };
            let [first, rest @ ..] =
                [(1, Level::new()), (5, Level::new()), (2, Level::baseline())].map(solve);
            assert_eq!(first[0].status(), Status::Optimal);
            assert!(rest.iter().all(|other| *other == first));
        }
    }
}
