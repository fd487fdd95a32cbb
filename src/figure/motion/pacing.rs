//! How long each step of a film takes.

use crate::figure::panel::Pause;

/// In milliseconds, as are all times here.
const OPENING: u32 = 600;
const REST_AT_THE_END: u32 = 3000;
const USUAL_HOLD: f64 = 240.0;
/// A step in which nothing moves must still be read.
const LEAST_USUAL_STEP: f64 = 320.0;
/// Of a step of a set length, its moves take this share.
const MOVING_SHARE: f64 = 0.75;
/// Unless the author sets a step's time, a film speeds up so that its steps fit in this.
const LONGEST: f64 = 25_000.0;
/// While it does, each step takes this share of the time that it would have taken one step earlier.
const SPEEDING_UP: f64 = 0.88;
/// The quickest, as a share of the usual time. A very long film takes longer rather than blur.
const FASTEST: f64 = 0.06;
const SHORTEST_SOLUTION: f64 = 500.0;

/// What a step asks of the clock.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// The usual time of its moves.
    pub moves: f64,
    pub pause: Pause,
}

impl Demand {
    /// How many steps' time it lingers.
    fn lingering(self) -> f64 {
        match self.pause {
            Pause::None => 0.0,
            Pause::DeadEnd => 1.0,
            Pause::Solution => 3.0,
        }
    }

    /// The time of its moves and its whole time, at a share of the usual.
    fn hurried(self, share: f64) -> (f64, f64) {
        let whole = (self.moves + USUAL_HOLD).max(LEAST_USUAL_STEP);
        let least = if self.pause == Pause::Solution { SHORTEST_SOLUTION } else { 0.0 };
        let lingering = (self.lingering() * 2.0 * USUAL_HOLD * share).max(least);
        (self.moves * share, whole * share + lingering)
    }

    fn lasting(self, delay: f64) -> (f64, f64) {
        let moves = if self.moves > 0.0 { MOVING_SHARE * delay } else { 0.0 };
        (moves, delay * (1.0 + self.lingering()))
    }
}

pub(super) struct Schedule {
    /// When the moves of each step start and end.
    pub moves: Vec<(u32, u32)>,
    pub period: u32,
    pub shortest_step: u32,
}

/// `delay` is the author's time for a step.
pub(super) fn schedule(steps: &[Demand], delay: Option<u16>) -> Schedule {
    let times = match delay {
        Some(delay) => steps.iter().map(|step| step.lasting(delay.into())).collect(),
        None => sped_up(steps),
    };
    let mut schedule = Schedule { moves: Vec::new(), period: OPENING, shortest_step: u32::MAX };
    // The last step's time passes in the rest, since that is the finished figure.
    let last = steps.len().saturating_sub(1);
    for (index, (moves, whole)) in times.into_iter().enumerate() {
        let start = schedule.period;
        schedule.moves.push((start, start + moves.round() as u32));
        schedule.period += if index == last { moves } else { whole }.round() as u32;
        schedule.shortest_step = schedule.shortest_step.min(whole.round() as u32);
    }
    schedule.period += REST_AT_THE_END;
    schedule
}

/// The first steps keep their usual time, to teach the eye. The rest are as slow as still fits.
fn sped_up(steps: &[Demand]) -> Vec<(f64, f64)> {
    let at_least = |floor: f64| {
        let shares =
            std::iter::successors(Some(1.0), move |share| Some(floor.max(share * SPEEDING_UP)));
        steps.iter().zip(shares).map(|(step, share)| step.hurried(share))
    };
    let floors = std::iter::successors(Some(1.0), |floor| Some(floor * 0.95));
    let fits = |&floor: &f64| at_least(floor).map(|(_, whole)| whole).sum::<f64>() <= LONGEST;
    let floor = floors.take_while(|&floor| floor > FASTEST).find(fits);
    at_least(floor.unwrap_or(FASTEST)).collect()
}
