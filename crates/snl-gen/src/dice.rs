//! Randomness that lasts.
//!
//! `rand` fixes the raw words of a named generator, but not how it turns them into ranges or
//! shuffles. So that is done here, with the same results on every platform and in every release.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    /// The dice of one board, which owe nothing to the boards before it.
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from a range that is not empty.
    pub(crate) fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        let count = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.0.next_u64()) * count) >> 64) as u32
    }

    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.0.next_u32()) < probability * 4_294_967_296.0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as u32 - 1) as usize]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.within(0..=last as u32) as usize);
        }
    }

    /// `count` different numbers from `range`, in random order.
    pub(crate) fn sample(&mut self, range: RangeInclusive<u32>, count: u32) -> Vec<u32> {
        let mut numbers: Vec<u32> = range.collect();
        for first in 0..count {
            let other = self.within(first..=numbers.len() as u32 - 1);
            numbers.swap(first as usize, other as usize);
        }
        numbers.truncate(count as usize);
        numbers
    }
}
