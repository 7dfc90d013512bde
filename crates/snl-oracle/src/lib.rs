//! Independent checks of Snakes and Ladders answers, and solvers with known mistakes.
//!
//! The functions take raw rows, top row first, and number the squares by walking the grid.
//! Nothing here comes from `snl-core`, so the two cannot share a bug.
//!
//! - [`min_moves`] finds the answer exhaustively.
//! - [`replay()`] checks a route, and [`certify`] a table of distances.
//! - [`Track`] has the same three checks, for a game with no grid.
//! - [`Mistake`] answers as a faulty solution would, and so does a [`WrongGame`] of any [`WrongRule`]s.

#![forbid(unsafe_code)]

mod certificate;
mod error;
mod exhaustive;
mod game;
mod mistake;
mod replay;
mod rule;
mod track;

pub use certificate::certify;
pub use error::OracleError;
pub use exhaustive::{MAX_SIDE, min_moves};
pub use mistake::Mistake;
pub use replay::replay;
pub use rule::{WrongGame, WrongRule};
pub use track::Track;
