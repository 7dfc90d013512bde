//! Snakes and Ladders boards that find bugs.
//!
//! - A [`Generator`] draws seeded boards from a [`Family`], each of which keeps a promise.
//! - A [`Judge`] has its constraints, and a suite of boards that keep them.
//! - [`small_board`] enumerates every board of side 2 and 3.
//! - [`shrink`] makes a failing board small.

#![forbid(unsafe_code)]

mod dice;
mod draft;
mod families;
mod family;
mod generator;
mod judge;
mod shrinker;
mod small;
mod suite;

pub use families::needs_snake::needs_snake;
pub use family::{Family, ParseFamilyError};
pub use generator::{GenError, Generator, shuffled_moves};
pub use judge::{Judge, Violation};
pub use shrinker::{shrink, try_shrink};
pub use small::{SMALL_BOARDS, small_board};

/// A portal's start and its end, as [`Board::portals`](snl_core::Board::portals) gives them.
pub type Portal = (u32, u32);
