use crate::MAX_SIDE;

/// Why the oracle rejects a board, a route or a table of distances.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OracleError {
    /// The rows are not a valid board.
    #[error("the rows are not a valid board")]
    InvalidBoard,
    /// The start, the number of squares and the pairs are not a valid track.
    #[error("the pairs are not a valid track")]
    InvalidTrack,
    /// The track is too long for [`Track::min_moves`](crate::Track::min_moves).
    #[error("there are {squares} squares, but the oracle takes up to {}", MAX_SIDE * MAX_SIDE)]
    #[non_exhaustive]
    TooLong {
        /// The number of squares.
        squares: usize,
    },
    /// The board is too large for [`min_moves`](crate::min_moves).
    #[error("the side is {side}, but the oracle takes sides up to {MAX_SIDE}")]
    TooLarge {
        /// The board's side.
        side: usize,
    },
    /// A roll is not from 1 to 6, or passes the last square.
    #[error("move {number} has an illegal roll")]
    IllegalRoll {
        /// The move, counted from 1.
        number: usize,
    },
    /// A move does not land or end where its roll leads.
    #[error("move {number} should land on {landed} and end on {ended}")]
    WrongMove {
        /// The move, counted from 1.
        number: usize,
        /// Where it really lands.
        landed: usize,
        /// Where it really ends.
        ended: usize,
    },
    /// The route stops before the last square.
    #[error("the route stops on square {square}")]
    Unfinished {
        /// Where it stops.
        square: usize,
    },
    /// The table does not have one distance for each square.
    #[error("there are {distances} distances for {squares} squares")]
    WrongLength {
        /// The length of the table.
        distances: usize,
        /// The number of squares.
        squares: usize,
    },
    /// A distance does not follow from the others.
    #[error("the distance to square {square} does not follow from the others")]
    WrongDistance {
        /// The lowest such square.
        square: usize,
    },
}
