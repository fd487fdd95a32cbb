//! Seeded choices, the same on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone)]
pub(crate) struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number in `0..limit`, for a limit of at most 2³².
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.bits()) * limit as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
