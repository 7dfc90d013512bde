use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::blocks::{STRIDE, padded_length, scan_apart};
use crate::walk::Walk;
use crate::{MAX_SQUARES, MIN_SQUARES, TrackError, tuned};

/// The game on any number of squares, with no grid. It is always valid.
///
/// # Examples
///
/// ```
/// let track = snl_core::Track::new(30, [(3, 22), (27, 1)])?;
/// assert_eq!(track.min_moves(), Some(3));
/// assert_eq!(track.to_string(), "30 squares: 3→22, 27→1");
/// # Ok::<(), snl_core::TrackError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Track {
    start: u32,
    goal: u32,
    /// The cells by label, padded with -1 at index 0 and to the end of the last block.
    cells: Vec<i32>,
    /// For each block, one bit for each square that has a portal.
    portal_bits: Vec<u64>,
    /// No portal ends above this square.
    highest_end: usize,
}

impl Track {
    /// Makes a track on which play starts on square 1, from a `(from, to)` pair for each portal.
    /// Takes O(squares) time.
    ///
    /// # Errors
    ///
    /// If `squares` is out of range, or at the first pair that is off the track, starts on the
    /// first or last square, or starts where an earlier one does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use snl_core::Track;
    /// assert!(Track::new(30, [(2, 15)]).is_ok());
    /// assert!(Track::new(30, [(1, 15)]).is_err());
    /// ```
    pub fn new(
        squares: u32,
        pairs: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, TrackError> {
        Self::from_pairs(1, squares, pairs)
    }

    /// Makes a track on which play starts on 0, before the first square, as in the games that
    /// shops sell. So square 1 may have a portal. Takes O(squares) time.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), except that a pair may start on square 1.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Track::off_board(40, [(1, 38)])?.min_moves(), Some(2));
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    pub fn off_board(
        squares: u32,
        pairs: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, TrackError> {
        Self::from_pairs(0, squares, pairs)
    }

    fn from_pairs(
        start: u32,
        goal: u32,
        pairs: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, TrackError> {
        if !(MIN_SQUARES..=MAX_SQUARES).contains(&goal) {
            return Err(TrackError::Length { squares: goal });
        }
        let squares = 1..=goal;
        let mut cells = vec![-1; padded_length(goal)];
        for (from, to) in pairs {
            if !squares.contains(&from) || !squares.contains(&to) {
                return Err(TrackError::OffTrack { from, to, goal });
            } else if from == start {
                return Err(TrackError::PortalOnStart { from, to });
            } else if from == goal {
                return Err(TrackError::PortalOnGoal { from, to });
            } else if cells[from as usize] != -1 {
                return Err(TrackError::SecondPortal { from, to });
            }
            cells[from as usize] = to as i32;
        }
        Ok(Self::from_cells(start, goal, cells).expect("every pair was checked"))
    }

    /// From padded cells in label order, unless one of them is invalid.
    #[inline]
    pub(crate) fn from_cells(start: u32, goal: u32, cells: Vec<i32>) -> Option<Self> {
        let mut portal_bits = vec![0; goal as usize / STRIDE + 1];
        let highest_end = scan_apart(&cells, goal, &mut portal_bits)?;
        let is_valid = cells[start as usize] == -1 && cells[goal as usize] == -1;
        is_valid.then_some(Self { start, goal, cells, portal_bits, highest_end })
    }

    /// The cells from square 1 to the last.
    pub(crate) fn cells(&self) -> &[i32] {
        &self.cells[1..=self.goal as usize]
    }

    /// The fewest moves that win, or `None` if none do.
    ///
    /// Takes O(squares) time at worst, and does not allocate for up to 576 squares.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Track::new(7, [])?.min_moves(), Some(1));
    /// assert_eq!(snl_core::Track::off_board(7, [])?.min_moves(), Some(2));
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[must_use]
    pub fn min_moves(&self) -> Option<u32> {
        let cells = self.cells.as_slice();
        let mut walk = Walk::from(self.start);
        walk.advance(&cells[..self.goal as usize], 0);
        if walk.is_over(self.goal as usize) {
            return walk.answer();
        }
        tuned::min_moves(walk, self.goal as usize, self.highest_end, &self.portal_bits, cells)
    }

    /// Where play starts: on square 1, or on 0 if it starts off the board.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Track::off_board(30, [])?.start(), 0);
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[must_use]
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The last square, which is also the number of squares.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_core::Track::new(30, [])?.goal(), 30);
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[must_use]
    pub fn goal(&self) -> u32 {
        self.goal
    }

    /// Where the portal on `square` leads, or `None` if there is no such portal or square.
    ///
    /// # Examples
    ///
    /// ```
    /// let track = snl_core::Track::new(30, [(2, 9)])?;
    /// assert_eq!((track.portal(2), track.portal(3)), (Some(9), None));
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn portal(&self, square: u32) -> Option<u32> {
        let cell = *self.cells.get(square as usize)?;
        u32::try_from(cell).ok()
    }

    /// Every portal as `(from, to)`, lowest start first.
    ///
    /// # Examples
    ///
    /// ```
    /// let track = snl_core::Track::new(30, [(8, 1), (2, 9)])?;
    /// assert!(track.portals().eq([(2, 9), (8, 1)]));
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    pub fn portals(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (1..self.goal).filter_map(|square| Some((square, self.portal(square)?)))
    }
}

impl AsRef<Track> for Track {
    fn as_ref(&self) -> &Track {
        self
    }
}

/// One line, such as `100 squares, starting off the board: 1→38, 16→6`.
impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} squares", self.goal)?;
        if self.start == 0 {
            write!(f, ", starting off the board")?;
        }
        let mut separator = ":";
        for (from, to) in self.portals() {
            write!(f, "{separator} {from}→{to}")?;
            separator = ",";
        }
        Ok(())
    }
}

impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let portals: Vec<(u32, u32)> = self.portals().collect();
        f.debug_struct("Track")
            .field("start", &self.start)
            .field("goal", &self.goal)
            .field("portals", &portals)
            .finish()
    }
}
