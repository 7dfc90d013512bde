use crate::{MAX_SIDE, MAX_SQUARES, MIN_SIDE, MIN_SQUARES};

/// One way in which a board is invalid. Rows and columns count from 0, at the top left.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows.
    #[error("the board is empty, but needs at least {MIN_SIDE} rows")]
    Empty,
    /// The side is below [`MIN_SIDE`].
    #[error("the side is {side}, but must be at least {MIN_SIDE}")]
    TooSmall {
        /// The side.
        side: usize,
    },
    /// The side is above [`MAX_SIDE`].
    #[error("the side is {side}, but must be at most {MAX_SIDE}")]
    TooLarge {
        /// The side.
        side: usize,
    },
    /// The rows have one length, but it is not their number.
    #[error("the board must be square, but is {rows} × {columns} (rows × columns)")]
    NotSquare {
        /// The number of rows.
        rows: usize,
        /// The length of each.
        columns: usize,
    },
    /// The rows differ in length.
    #[error("row board[{row}] has length {length}, but {side} rows need {side} cells each")]
    Ragged {
        /// A row of the wrong length.
        row: usize,
        /// Its length.
        length: usize,
        /// The number of rows.
        side: usize,
    },
    /// A portal leads to no square.
    #[error(
        "board[{row}][{column}] (square {square}) is {value}, but must be -1 or from 1 to {goal}"
    )]
    OutOfRange {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// The cell's square.
        square: u32,
        /// What the cell holds.
        value: i64,
        /// The last square, n².
        goal: u32,
    },
    /// Square 1 has a portal.
    #[error(
        "board[{row}][{column}] (square {square}) is {value}, but must be -1: \
         no portal starts on the first square (for play that starts before it, use `Track::off_board`)"
    )]
    PortalOnStart {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// The cell's square, 1.
        square: u32,
        /// Where the portal leads.
        value: i64,
    },
    /// Square n² has a portal.
    #[error(
        "board[{row}][{column}] (square {square}) is {value}, but must be -1: \
         no portal starts on the last square"
    )]
    PortalOnGoal {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// The cell's square, n².
        square: u32,
        /// Where the portal leads.
        value: i64,
    },
    /// A `(from, to)` pair starts on no square.
    #[error("a portal starts on square {square}, but squares run from 1 to {goal}")]
    NoSuchSquare {
        /// Where the pair starts.
        square: u32,
        /// The last square, n².
        goal: u32,
    },
    /// Two `(from, to)` pairs start on one square.
    #[error(
        "board[{row}][{column}] (square {square}) has a second portal, to {value}, \
         but may have only one"
    )]
    SecondPortal {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// The cell's square.
        square: u32,
        /// Where the second portal leads.
        value: i64,
    },
}

/// Why a number of squares and some `(from, to)` pairs are not a valid track.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrackError {
    /// The number of squares is not from [`MIN_SQUARES`] to [`MAX_SQUARES`].
    #[error("a track has from {MIN_SQUARES} to {MAX_SQUARES} squares, not {squares}")]
    #[non_exhaustive]
    Length {
        /// The number of squares.
        squares: u32,
    },
    /// A pair starts or ends on no square.
    #[error("the pair {from}→{to} is off the track, whose squares run from 1 to {goal}")]
    #[non_exhaustive]
    OffTrack {
        /// Where the pair starts.
        from: u32,
        /// Where it ends.
        to: u32,
        /// The last square.
        goal: u32,
    },
    /// A pair starts where play does.
    #[error(
        "the pair {from}→{to} starts on square {from}, where play starts: for play that starts before it, use `Track::off_board`"
    )]
    #[non_exhaustive]
    PortalOnStart {
        /// Where the pair starts.
        from: u32,
        /// Where it ends.
        to: u32,
    },
    /// A pair starts on the last square.
    #[error("the pair {from}→{to} starts on the last square, where no portal may")]
    #[non_exhaustive]
    PortalOnGoal {
        /// Where the pair starts.
        from: u32,
        /// Where it ends.
        to: u32,
    },
    /// A pair starts where an earlier one does.
    #[error("the pair {from}→{to} is the second on square {from}, which may have only one")]
    #[non_exhaustive]
    SecondPortal {
        /// Where the pair starts.
        from: u32,
        /// Where it ends.
        to: u32,
    },
}
