//! Lightness tiers for snakes, so that touching snakes never share one.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::carpet::{Carpet, State, Step};

/// The tiers that a theme names; more are mixed from them only when these cannot do.
const NAMED: usize = 4;
const UNSET: usize = usize::MAX;

/// Each snake's neighbours. Snake i is node i − 1.
pub(super) type Graph = Vec<Vec<usize>>;

/// A node's named tiers, from the one that it likes best.
type Preference = fn(usize) -> [usize; NAMED];

pub(super) fn join(graph: &mut Graph, a: usize, b: usize) {
    if a != b
        && let Err(position) = graph[a].binary_search(&b)
    {
        graph[a].insert(position, b);
        let position = graph[b].partition_point(|&other| other < a);
        graph[b].insert(position, a);
    }
}

/// Whether no neighbour of a node has a tier.
fn is_free(graph: &Graph, tiers: &[usize], node: usize, tier: usize) -> bool {
    graph[node].iter().all(|&other| tiers[other] != tier)
}

/// The tier of each snake of a carpet, shortest first.
pub(super) fn of_carpet(carpet: &Carpet) -> Vec<usize> {
    let graph = neighbours(carpet);
    if carpet.is_classic() { classic(&graph) } else { color(&graph, usual_order) }
}

/// The tier that a snake has in every classic carpet where its neighbours allow it.
///
/// It goes on from N = 9 in the way that the fewest small carpets must depart from.
fn classic_tier(snake: usize) -> usize {
    match snake {
        2 => 3,
        _ if snake % 2 == 1 => [0, 2][snake / 2 % 2],
        _ => [1, 0, 2, 3][snake / 2 % 4],
    }
}

/// The odd snakes always keep their tiers. Of two that would clash, the longer even one gives way.
fn classic(graph: &Graph) -> Vec<usize> {
    let odd = (0..graph.len()).step_by(2);
    let even = (1..graph.len()).step_by(2);
    let mut tiers = vec![UNSET; graph.len()];
    for node in odd.clone().chain(even.clone()) {
        let wanted = classic_tier(node + 1);
        if is_free(graph, &tiers, node, wanted) {
            tiers[node] = wanted;
        }
    }
    let mut tiers = named_or_afresh(graph, tiers);

    // Either step may have changed the odd snakes. Only the outermost touches an even one, so
    // swapping its two tiers among the even snakes lets all the odd ones have theirs back.
    let outermost = (graph.len() - 1) / 2 * 2;
    let found = tiers[outermost];
    let wanted = classic_tier(outermost + 1);
    for node in even {
        if tiers[node] == found || tiers[node] == wanted {
            tiers[node] = found + wanted - tiers[node];
        }
    }
    odd.for_each(|node| tiers[node] = classic_tier(node + 1));

    // Those swaps may also have moved an even snake whose own tier is now free.
    let mut waiting: Vec<_> = (0..graph.len()).rev().collect();
    while let Some(node) = waiting.pop() {
        let wanted = classic_tier(node + 1);
        if tiers[node] != wanted && is_free(graph, &tiers, node, wanted) {
            tiers[node] = wanted;
            waiting.extend(&graph[node]);
        }
    }
    tiers
}

/// Dark Ls beside a light track, as far as the neighbours allow.
fn usual_order(node: usize) -> [usize; NAMED] {
    if node.is_multiple_of(2) { [0, 2, 1, 3] } else { [3, 2, 1, 0] }
}

/// Tiers that keep neighbours apart in all these carpets at once, however many that takes.
///
/// A classic carpet has its own tiers on any sheet, so where there is one the others follow it.
pub(super) fn shared(carpets: &[Arc<Carpet>]) -> Vec<usize> {
    let mut union = vec![Vec::new(); carpets.iter().map(|carpet| carpet.n()).max().unwrap_or(0)];
    for carpet in carpets {
        for (node, others) in neighbours(carpet).into_iter().enumerate() {
            others.into_iter().for_each(|other| join(&mut union, node, other));
        }
    }
    let classics = carpets.iter().filter(|carpet| carpet.is_classic());
    let mut tiers =
        classics.max_by_key(|carpet| carpet.n()).map_or_else(Vec::new, |carpet| of_carpet(carpet));
    tiers.resize(union.len(), UNSET);
    completed(&union, tiers, usual_order)
}

/// Tiers that keep neighbours apart in all these states at once: a classic carpet's, if they do.
pub(super) fn of_states(states: &[Arc<State>]) -> Vec<usize> {
    let graph = neighbours_in(states);
    following(&graph, &Vec::from_iter((1..=graph.len()).map(classic_tier)))
}

/// The snakes that touch in any of these states.
pub(super) fn neighbours_in(states: &[Arc<State>]) -> Graph {
    let mut graph = vec![Vec::new(); states.iter().map(|state| state.n()).max().unwrap_or(0)];
    for state in states {
        let cells = |snake| state.cells(snake).iter().map(move |&cell| (cell, snake - 1));
        let owners: FxHashMap<_, _> = state.laid().flat_map(cells).collect();
        for (&cell, &node) in &owners {
            let others = [Step::Right, Step::Down].map(|step| owners.get(&step.apply(cell)));
            others.into_iter().flatten().for_each(|&other| join(&mut graph, node, other));
        }
    }
    graph
}

/// The wanted tiers wherever they are named and free, unless the named ones then do not suffice.
pub(super) fn following(graph: &Graph, wanted: &[usize]) -> Vec<usize> {
    let mut tiers = vec![UNSET; graph.len()];
    for (node, &tier) in wanted[..graph.len()].iter().enumerate() {
        if tier < NAMED && is_free(graph, &tiers, node, tier) {
            tiers[node] = tier;
        }
    }
    named_or_afresh(graph, tiers)
}

/// Completes some tiers. Keeping them may leave a snake no named tier, which a fresh start avoids.
fn named_or_afresh(graph: &Graph, kept: Vec<usize>) -> Vec<usize> {
    let tiers = completed(graph, kept, usual_order);
    if tiers.iter().all(|&tier| tier < NAMED) { tiers } else { color(graph, usual_order) }
}

pub(super) fn neighbours(carpet: &Carpet) -> Graph {
    let width = carpet.width();
    let mut owners = vec![0_u16; carpet.height() * width];
    for (node, snake) in (0..).zip(carpet.snakes()) {
        snake.cells().for_each(|(r, c)| owners[(r - 1) as usize * width + (c - 1) as usize] = node);
    }
    let mut graph = vec![Vec::new(); carpet.n()];
    let mut above = &owners[..width];
    for row in owners.chunks_exact(width) {
        join(&mut graph, row[0].into(), above[0].into());
        for (pair, over) in row.windows(2).zip(above.windows(2)) {
            // A border that only goes on from the cell before or above adds nothing.
            let sideways = pair[0] != pair[1] && (pair != over || std::ptr::eq(row, above));
            if sideways {
                join(&mut graph, pair[0].into(), pair[1].into());
            }
            if pair[1] != over[1] && (pair[0], over[0]) != (pair[1], over[1]) {
                join(&mut graph, pair[1].into(), over[1].into());
            }
        }
        above = row;
    }
    graph
}

/// Greedy colouring in smallest-last order; each node takes the first free tier that it prefers.
pub(super) fn color(graph: &Graph, preference: Preference) -> Vec<usize> {
    completed(graph, vec![UNSET; graph.len()], preference)
}

fn completed(graph: &Graph, mut tiers: Vec<usize>, preference: Preference) -> Vec<usize> {
    for node in smallest_last(graph) {
        if tiers[node] != UNSET {
            continue;
        }
        tiers[node] =
            (preference(node).into_iter().find(|&tier| is_free(graph, &tiers, node, tier)))
                .or_else(|| free_a_tier(graph, &mut tiers, node))
                .or_else(|| (NAMED..).find(|&tier| is_free(graph, &tiers, node, tier)))
                .unwrap_or(0);
    }
    tiers
}

fn smallest_last(graph: &Graph) -> Vec<usize> {
    let mut degrees: Vec<_> = graph.iter().map(Vec::len).collect();
    let mut waiting: BTreeSet<_> = degrees.iter().copied().zip(0_usize..).collect();
    let mut order = Vec::with_capacity(graph.len());
    while let Some((_, node)) = waiting.pop_first() {
        order.push(node);
        for &other in &graph[node] {
            if waiting.remove(&(degrees[other], other)) {
                degrees[other] -= 1;
                waiting.insert((degrees[other], other));
            }
        }
    }
    order.reverse();
    order
}

/// Swaps two tiers along Kempe chains so that no neighbour of `node` has one of them.
fn free_a_tier(graph: &Graph, tiers: &mut [usize], node: usize) -> Option<usize> {
    let pairs = (0..NAMED).flat_map(|a| (0..NAMED).map(move |b| (a, b)));
    for (freed, other) in pairs.filter(|(a, b)| a != b) {
        let mut stack: Vec<_> =
            graph[node].iter().copied().filter(|&n| tiers[n] == freed).collect();
        let mut chain: FxHashSet<_> = stack.iter().copied().collect();
        while let Some(member) = stack.pop() {
            let linked =
                graph[member].iter().copied().filter(|&n| [freed, other].contains(&tiers[n]));
            stack.extend(linked.filter(|&n| chain.insert(n)));
        }
        if !graph[node].iter().any(|n| tiers[*n] == other && chain.contains(n)) {
            chain.into_iter().for_each(|member| tiers[member] = freed + other - tiers[member]);
            return Some(freed);
        }
    }
    None
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::carpet::Pattern;

    #[test]
    fn touching_snakes_never_share_a_tier() {
        let classic = (1..=80).map(|n| Carpet::classic(n).unwrap());
        let random =
            (0..30).map(|seed| Carpet::shaped(49, 35, 35, Pattern::Random { seed }).unwrap());
        for carpet in classic.chain(random) {
            let tiers = of_carpet(&carpet);
            let cells = carpet
                .snakes()
                .flat_map(|snake| snake.cells().map(move |cell| (cell, snake.length() - 1)));
            let owners: FxHashMap<_, _> = cells.collect();
            for (&(row, column), &snake) in &owners {
                for &other in [(row + 1, column), (row, column + 1)]
                    .iter()
                    .filter_map(|cell| owners.get(cell))
                {
                    assert!(snake == other || tiers[snake] != tiers[other], "N = {}", carpet.n());
                }
            }
        }
    }

    #[test]
    fn a_classic_snake_leaves_its_tier_only_to_a_neighbour() {
        assert_eq!(of_carpet(&Carpet::classic(9).unwrap()), [0, 3, 2, 2, 0, 3, 2, 1, 0]);
        for n in 1..=120 {
            let carpet = Carpet::classic(n).unwrap();
            let tiers = of_carpet(&carpet);
            let graph = neighbours(&carpet);
            for (node, &tier) in tiers.iter().enumerate() {
                let wanted = classic_tier(node + 1);
                let is_taken = graph[node].iter().any(|&other| tiers[other] == wanted);
                let may_differ = node % 2 == 1 && is_taken;
                assert!(tier == wanted || may_differ, "snake {} of {n}", node + 1);
                assert!(tier < NAMED, "snake {} of {n}", node + 1);
            }
        }
    }

    #[test]
    fn other_carpets_on_a_sheet_follow_the_classic_one() {
        let classic = Arc::new(Carpet::classic(9).unwrap());
        let winding = Arc::new(Carpet::shaped(9, 3, 15, Pattern::Hilbert).unwrap());
        let graph = neighbours(&winding);
        let tiers = following(&graph, &shared(&[classic.clone(), winding]));
        let kept = tiers.iter().zip(of_carpet(&classic)).filter(|(own, led)| *own == led).count();
        assert!(kept >= 6, "{tiers:?}");
        assert!((0..9).all(|a| graph[a].iter().all(|&b| tiers[a] != tiers[b])));
    }

    #[test]
    fn tiers_are_added_when_four_cannot_do() {
        let complete: Graph = (0..6).map(|a| (0..6).filter(|&b| b != a).collect()).collect();
        let tiers: FxHashSet<_> = color(&complete, |_| [0, 1, 2, 3]).into_iter().collect();
        assert_eq!(tiers, (0..6).collect());
    }
}
