//! Snakes and Ladders boards that find bugs.
//!
//! - A [`Generator`] draws seeded boards from a [`Family`], each of which keeps a promise.
//! - [`small_board`] enumerates every board of side 2 and 3.
//! - [`shrink`] makes a failing board small.

#![forbid(unsafe_code)]

mod dice;
mod draft;
mod families;
mod family;
mod generator;
mod shrinker;
mod small;

pub use family::Family;
pub use generator::{GenError, Generator};
pub use shrinker::shrink;
pub use small::{SMALL_BOARDS, small_board};
