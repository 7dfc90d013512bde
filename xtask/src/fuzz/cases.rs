//! The board that the fuzzer tries at each index.

use std::ops::RangeInclusive;

use snl_core::{Board, Track};
use snl_gen::{Family, Generator, small_board};

/// Primes, so that the larger sides meet every family. The sparse search begins just above side 24.
const JUST_ABOVE_EVERY: u64 = 19;
const MEDIUM_EVERY: u64 = 997;
const LARGE_EVERY: u64 = 4999;
/// Another prime, for the boards that are also cut to a track.
const TRACK_EVERY: u64 = 7;

/// Where a label outgrows 15 and 16 bits, and anywhere past the oracle's limit.
const LARGE_SIDES: [RangeInclusive<usize>; 8] =
    [181..=181, 182..=182, 255..=255, 256..=256, 257..=257, 101..=200, 201..=400, 401..=1000];

pub enum Cases {
    Seeded(u64),
    Exhaustive,
}

/// How a board's portals are made into a track.
#[derive(Clone, Copy)]
pub struct Cut {
    pub is_off_board: bool,
    /// It runs through every length that the board allows.
    turn: u64,
}

impl Cut {
    pub fn length(self, board: &Board) -> u32 {
        2 + (self.turn % u64::from(board.goal() - 1)) as u32
    }

    /// Off the board, every portal moves down a square, so that square 1 may have one.
    pub fn of(self, board: &Board) -> Track {
        let squares = self.length(board);
        let shift = u32::from(self.is_off_board);
        let pairs =
            board.portals().map(|(from, to)| (from - shift, (to - shift).clamp(1, squares)));
        let pairs = pairs.filter(|&(from, _)| from < squares);
        let track = if self.is_off_board {
            Track::off_board(squares, pairs)
        } else {
            Track::new(squares, pairs)
        };
        track.expect("the pairs are on the track")
    }
}

impl Cases {
    pub fn cut(&self, index: u64) -> Option<Cut> {
        let number = index / TRACK_EVERY;
        let has_track = matches!(self, Self::Seeded(_)) && index.is_multiple_of(TRACK_EVERY);
        has_track.then_some(Cut { is_off_board: number % 2 == 1, turn: number / 2 })
    }

    /// The family's name and the board.
    pub fn get(&self, index: u64) -> (&'static str, Board) {
        let &Self::Seeded(seed) = self else {
            return ("exhaustive", small_board(index).expect("the run ends with the last board"));
        };
        let sides = if index % LARGE_EVERY == LARGE_EVERY - 1 {
            LARGE_SIDES[(index / LARGE_EVERY % LARGE_SIDES.len() as u64) as usize].clone()
        } else if index % MEDIUM_EVERY == MEDIUM_EVERY - 1 {
            65..=100
        } else if index % JUST_ABOVE_EVERY == JUST_ABOVE_EVERY - 1 {
            21..=64
        } else {
            2..=20
        };
        let family = Family::NAMED[(index % Family::NAMED.len() as u64) as usize];
        let generator =
            Generator::new(family, sides, seed).expect("every family fits side 5 and up");
        (family.name(), generator.board(index))
    }
}
