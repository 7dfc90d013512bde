//! The board that the fuzzer tries at each index.

use std::ops::RangeInclusive;

use snl_core::Board;
use snl_gen::{Family, Generator, small_board};

/// Two primes, so that the larger sides meet every family.
const MEDIUM_EVERY: u64 = 997;
const LARGE_EVERY: u64 = 4999;

/// Where a label outgrows 15 and 16 bits, anywhere past the oracle's limit, and where the core
/// stops copying the matrix.
const LARGE_SIDES: [RangeInclusive<usize>; 9] = [
    181..=181,
    182..=182,
    255..=255,
    256..=256,
    257..=257,
    101..=200,
    201..=400,
    401..=1000,
    1024..=1030,
];

pub enum Cases {
    Seeded(u64),
    Exhaustive,
}

impl Cases {
    /// The family's name and the board.
    pub fn get(&self, index: u64) -> (&'static str, Board) {
        let &Self::Seeded(seed) = self else {
            return ("exhaustive", small_board(index).expect("the run ends with the last board"));
        };
        let sides = if index % LARGE_EVERY == LARGE_EVERY - 1 {
            LARGE_SIDES[(index / LARGE_EVERY % LARGE_SIDES.len() as u64) as usize].clone()
        } else if index % MEDIUM_EVERY == MEDIUM_EVERY - 1 {
            21..=100
        } else {
            2..=20
        };
        let family = Family::NAMED[(index % Family::NAMED.len() as u64) as usize];
        let generator =
            Generator::new(family, sides, seed).expect("every family fits side 3 and up");
        (family.name(), generator.board(index))
    }
}
