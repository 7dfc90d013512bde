use alloc::vec::Vec;
use core::fmt;

use crate::blocks::{padded_length, unroll_all};
use crate::validate::{check_portal, check_side, first_violation};
use crate::{BoardError, Move, Track, cell_of};

/// A valid board: a [`Track`] of n² squares that starts on square 1, folded into a grid.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    side: usize,
    track: Track,
}

impl Board {
    /// Makes a board from a matrix, top row first. Takes O(n²) time.
    ///
    /// # Errors
    ///
    /// The first of the [`violations`](crate::violations) in `rows`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use snl_core::{Board, BoardError};
    /// assert!(Board::from_rows(&[vec![-1, -1], vec![-1, 3]]).is_ok());
    /// assert_eq!(Board::from_rows(&[[-1]]), Err(BoardError::TooSmall { side: 1 }));
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[i32]>]) -> Result<Self, BoardError> {
        Self::from_valid_rows(rows).ok_or_else(|| first_violation(rows))
    }

    fn from_valid_rows(rows: &[impl AsRef<[i32]>]) -> Option<Self> {
        let side = rows.len();
        check_side(side).ok()?;
        let goal = (side * side) as u32;
        if rows.iter().any(|row| row.as_ref().len() != side) {
            return None;
        }
        Some(Self { side, track: Track::from_cells(1, goal, unroll_all(rows))? })
    }

    /// Makes a board from its side and a `(from, to)` pair for each portal. Takes O(n²) time.
    ///
    /// # Errors
    ///
    /// If the side is out of range, or at the first pair that is off the board, starts on square 1
    /// or n², or starts where an earlier one does. The boards that shops sell have a ladder on square
    /// 1, since play starts before it. Enter those with [`Track::off_board`].
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(2, [(2, 3)])?;
    /// assert_eq!(board.to_rows(), [[-1, -1], [-1, 3]]);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn from_portals(
        side: usize,
        portals: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, BoardError> {
        check_side(side)?;
        let goal = (side * side) as u32;
        let mut cells = alloc::vec![-1; padded_length(goal)];
        for (square, end) in portals {
            let (row, column) =
                cell_of(side, square).ok_or(BoardError::NoSuchSquare { square, goal })?;
            check_portal(side, (row, column), square, end.into())?;
            if cells[square as usize] != -1 {
                return Err(BoardError::SecondPortal { row, column, square, value: end.into() });
            }
            cells[square as usize] = end as i32;
        }
        let track = Track::from_cells(1, goal, cells).expect("every pair was checked");
        Ok(Self { side, track })
    }

    /// The fewest moves that win, or `None` if none do.
    ///
    /// Takes O(n²) time at worst, and does not allocate for a side up to 24.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Board::from_portals(20, [])?.min_moves(), Some(67));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn min_moves(&self) -> Option<u32> {
        self.track.min_moves()
    }

    /// The moves of a shortest win, as [`Track::shortest_route`] gives them.
    ///
    /// # Examples
    ///
    /// ```
    /// let route = snl_core::Board::from_portals(3, [])?.shortest_route().unwrap();
    /// assert!(route.iter().map(|step| step.roll()).eq([2, 6]));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn shortest_route(&self) -> Option<Vec<Move>> {
        self.track.shortest_route()
    }

    /// A shortest win for a player whose last move ended on `square`, as
    /// [`Track::shortest_route_from`] gives it.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(4, [(9, 16)])?;
    /// assert_eq!(board.shortest_route_from(5).unwrap()[0].roll(), 4);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn shortest_route_from(&self, square: u32) -> Option<Vec<Move>> {
        self.track.shortest_route_from(square)
    }

    /// The fewest moves that end on each square, as [`Track::distances`] gives them.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(2, [(2, 3)])?;
    /// assert_eq!(board.distances(), [Some(0), None, Some(1), Some(1)]);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn distances(&self) -> Vec<Option<u32>> {
        self.track.distances()
    }

    /// For each square, the fewest moves that win from there, as [`Track::moves_to_goal`] gives them.
    /// Index 0 is square 1. Takes O(n²) time.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [(2, 9)])?;
    /// assert_eq!(board.moves_to_goal()[..3], [Some(1), Some(2), Some(1)]);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn moves_to_goal(&self) -> Vec<Option<u32>> {
        self.track.moves_to_goal()
    }

    /// The move that `roll` makes from square `from`, as [`Track::play`] gives it.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [])?;
    /// assert!(board.play(8, 1).is_some() && board.play(8, 2).is_none());
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn play(&self, from: u32, roll: u32) -> Option<Move> {
        self.track.play(from, roll)
    }

    /// Every move from `square`, as [`Track::moves_from`] gives them.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [(8, 2)])?;
    /// assert!(board.moves_from(6).map(|step| step.ended()).eq([7, 2, 9]));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn moves_from(&self, square: u32) -> impl Iterator<Item = Move> + Clone {
        self.track.moves_from(square)
    }

    /// The same game without its grid.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [(2, 9)])?;
    /// assert_eq!(board.track().to_string(), "9 squares: 2→9");
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// The number of rows, n.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Board::from_portals(10, [])?.side(), 10);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn side(&self) -> usize {
        self.side
    }

    /// Where play starts, which on a board is always square 1.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Board::from_portals(10, [])?.start(), 1);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn start(&self) -> u32 {
        self.track.start()
    }

    /// The last square, n².
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Board::from_portals(10, [])?.goal(), 100);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn goal(&self) -> u32 {
        self.track.goal()
    }

    /// Where the portal on `square` leads, or `None` if there is no such portal or square.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [(2, 9)])?;
    /// assert_eq!((board.portal(2), board.portal(3)), (Some(9), None));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn portal(&self, square: u32) -> Option<u32> {
        self.track.portal(square)
    }

    /// Every portal as `(from, to)`, lowest start first.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [(8, 1), (2, 9)])?;
    /// assert!(board.portals().eq([(2, 9), (8, 1)]));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn portals(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.track.portals()
    }

    /// The matrix, top row first.
    ///
    /// # Examples
    ///
    /// ```
    /// let rows = [[-1, 1], [-1, 4]];
    /// assert_eq!(snl_core::Board::from_rows(&rows)?.to_rows(), rows);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn to_rows(&self) -> Vec<Vec<i32>> {
        let rows = self.track.cells().chunks(self.side);
        let mut rows: Vec<Vec<i32>> = rows.map(<[i32]>::to_vec).collect();
        rows.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
        rows.reverse();
        rows
    }
}

impl TryFrom<Vec<Vec<i32>>> for Board {
    type Error = BoardError;

    fn try_from(rows: Vec<Vec<i32>>) -> Result<Self, BoardError> {
        Self::from_rows(&rows)
    }
}

/// Lets one function take either a board or a track.
///
/// # Examples
///
/// ```
/// # use snl_core::{Board, Track};
/// fn ladders(game: impl AsRef<Track>) -> usize {
///     game.as_ref().portals().filter(|(from, to)| from < to).count()
/// }
/// assert_eq!(ladders(Board::from_portals(3, [(2, 9), (8, 1)]).unwrap()), 1);
/// assert_eq!(ladders(Track::off_board(40, [(1, 38)]).unwrap()), 1);
/// ```
impl AsRef<Track> for Board {
    fn as_ref(&self) -> &Track {
        &self.track
    }
}

impl From<Board> for Track {
    fn from(board: Board) -> Self {
        board.track
    }
}

/// The matrix as the judge writes it, such as `[[-1,-1],[-1,3]]`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.to_rows().iter().enumerate() {
            let mut separator = if index == 0 { "[[" } else { "],[" };
            for cell in row {
                write!(f, "{separator}{cell}")?;
                separator = ",";
            }
        }
        write!(f, "]]")
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let portals: Vec<(u32, u32)> = self.portals().collect();
        f.debug_struct("Board").field("side", &self.side).field("portals", &portals).finish()
    }
}
