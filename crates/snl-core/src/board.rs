use alloc::vec::Vec;
use core::fmt;

use crate::blocks::{padded_length, scan, unroll};
use crate::validate::{check_portal, check_side, first_violation};
use crate::{BoardError, cell_of, tuned};

/// A valid board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    side: usize,
    /// The cells by label, padded with -1 at index 0 and to the end of the last block.
    cells: Vec<i32>,
    /// For each block, one bit a square: it has a portal.
    portal_bits: Vec<u64>,
}

impl Board {
    /// Makes a board from a matrix, top row first. Takes O(n²) time.
    ///
    /// # Errors
    ///
    /// The first of the [`violations`](crate::violations) in `rows`.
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
        let mut cells = Vec::with_capacity(padded_length(side));
        cells.push(-1);
        for (up, row) in rows.iter().rev().enumerate() {
            unroll(Some(row.as_ref()).filter(|row| row.len() == side)?, up, &mut cells);
        }
        cells.resize(padded_length(side), -1);
        let (portal_bits, in_range) = scan(&cells, side);
        let is_valid = in_range && cells[1] == -1 && cells[side * side] == -1;
        is_valid.then_some(Self { side, cells, portal_bits })
    }

    /// Makes a board from its side and a `(from, to)` pair for each portal. Takes O(n²) time.
    ///
    /// # Errors
    ///
    /// If the side is out of range, or at the first pair that is off the board, starts on square 1
    /// or n², or starts where an earlier one does.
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
        let mut cells = alloc::vec![-1; padded_length(side)];
        for (square, end) in portals {
            let (row, column) =
                cell_of(side, square).ok_or(BoardError::NoSuchSquare { square, goal })?;
            check_portal(side, (row, column), square, end.into())?;
            if core::mem::replace(&mut cells[square as usize], end as i32) != -1 {
                return Err(BoardError::SecondPortal { row, column, square, value: end.into() });
            }
        }
        let (portal_bits, _) = scan(&cells, side);
        Ok(Self { side, cells, portal_bits })
    }

    /// The fewest moves that win, or `None` if none do.
    ///
    /// Takes O(n²) time at worst, and does not allocate for a side up to 20.
    ///
    /// ```
    /// assert_eq!(snl_core::Board::from_portals(20, [])?.min_moves(), Some(67));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn min_moves(&self) -> Option<u32> {
        let cells = self.cells.as_slice();
        tuned::min_moves(self.goal(), &self.portal_bits, |square| cells[square] as u32)
    }

    /// The number of rows, n.
    ///
    /// ```
    /// assert_eq!(snl_core::Board::from_portals(10, [])?.side(), 10);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn side(&self) -> usize {
        self.side
    }

    /// The last square, n².
    ///
    /// ```
    /// assert_eq!(snl_core::Board::from_portals(10, [])?.goal(), 100);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn goal(&self) -> u32 {
        (self.side * self.side) as u32
    }

    /// Where the portal on `square` leads, or `None` if there is no such portal or square.
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [(2, 9)])?;
    /// assert_eq!((board.portal(2), board.portal(3)), (Some(9), None));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn portal(&self, square: u32) -> Option<u32> {
        u32::try_from(*self.cells.get(square as usize)?).ok()
    }

    /// Every portal as `(from, to)`, lowest start first.
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [(8, 1), (2, 9)])?;
    /// assert!(board.portals().eq([(2, 9), (8, 1)]));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn portals(&self) -> impl Iterator<Item = (u32, u32)> {
        (1..self.goal()).filter_map(|square| Some((square, self.portal(square)?)))
    }

    /// The matrix, top row first.
    ///
    /// ```
    /// let rows = [[-1, 1], [-1, 4]];
    /// assert_eq!(snl_core::Board::from_rows(&rows)?.to_rows(), rows);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn to_rows(&self) -> Vec<Vec<i32>> {
        let rows = self.cells[1..].chunks(self.side).take(self.side);
        let mut rows: Vec<Vec<i32>> = rows.map(<[i32]>::to_vec).collect();
        rows.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
        rows.reverse();
        rows
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let portals: Vec<(u32, u32)> = self.portals().collect();
        f.debug_struct("Board").field("side", &self.side).field("portals", &portals).finish()
    }
}
