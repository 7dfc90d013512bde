//! The fewest moves that win a game of Snakes and Ladders (LeetCode 909).
//!
//! ```
//! let board = snl_core::Board::from_rows(&[[-1, -1, -1], [-1, -1, -1], [-1, 9, -1]])?;
//! assert_eq!(board.min_moves(), Some(1));
//! let first = board.shortest_route().unwrap()[0];
//! assert_eq!((first.roll(), first.landed(), first.ended()), (1, 2, 9));
//! # Ok::<(), snl_core::BoardError>(())
//! ```
//!
//! # The rules
//!
//! A board of side n is an n × n matrix, top row first. Its *squares* are labelled 1 to n² in a
//! zigzag from the bottom left:
//!
//! ```text
//! 7 8 9
//! 6 5 4
//! 1 2 3
//! ```
//!
//! A *cell* holds -1, or the square that its *portal*, a snake or a ladder, leads to. The player
//! starts on square 1. In a *move* they pick a *roll* from 1 to 6 that does not pass n², and
//! *land*. If there is a portal they must ride it, once: the move *ends* there even if another
//! portal starts on that square. The game is won by ending on n².
//!
//! A [`Track`] is the same game on any number of squares, with no grid. Play may start off it.
//!
//! The crate is `no_std` with `alloc`, and no input makes it panic.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod blocks;
mod board;
mod error;
mod label;
mod matrix;
mod moves;
mod plain;
mod track;
mod tuned;
mod validate;
mod walk;

pub use board::Board;
pub use error::{BoardError, TrackError};
pub use label::{cell_of, square_of};
pub use moves::Move;
pub use track::Track;
pub use validate::violations;

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

/// A matrix is not a board. The fast paths do not stop to say why.
struct Invalid;

/// The smallest side of a board.
pub const MIN_SIDE: usize = 2;

/// The largest side of a board.
pub const MAX_SIDE: usize = 4096;

/// The fewest squares of a track.
pub const MIN_SQUARES: u32 = 2;

/// The most squares of a track, which is as many as the largest board has.
pub const MAX_SQUARES: u32 = (MAX_SIDE * MAX_SIDE) as u32;

/// The judge's function: the fewest moves that win, or -1 if none do.
///
/// Takes O(n²) time, and does not allocate for a side up to 24.
///
/// # Errors
///
/// The first of the [`violations`] in `rows`.
///
/// # Examples
///
/// ```
/// assert_eq!(snl_core::snakes_and_ladders(&[[-1, -1, -1], [-1, 9, 8], [-1, 8, 9]]), Ok(1));
/// assert_eq!(snl_core::snakes_and_ladders(&[[1, 1, -1], [1, 1, 1], [-1, 1, 1]]), Ok(-1));
/// ```
pub fn snakes_and_ladders(rows: &[impl AsRef<[i32]>]) -> Result<i32, BoardError> {
    let moves = matrix::min_moves(rows).map_err(|Invalid| validate::first_violation(rows))?;
    Ok(moves.map_or(-1, |moves| moves as i32))
}
