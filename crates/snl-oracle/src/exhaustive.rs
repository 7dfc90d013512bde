use crate::OracleError;
use crate::track::Track;

/// The largest side that [`min_moves`] takes.
pub const MAX_SIDE: usize = 100;

/// The fewest moves that win, or `None` if none do.
///
/// Works out the squares reachable within k moves, for each k until nothing changes. With no
/// queue and no pruning it is right at a glance, and takes O(n⁴) time at worst.
///
/// # Errors
///
/// If the rows are not a valid board, or its side is above [`MAX_SIDE`].
///
/// # Examples
///
/// ```
/// assert_eq!(snl_oracle::min_moves(&[[-1, -1, -1], [-1, -1, -1], [-1, 9, -1]]), Ok(Some(1)));
/// ```
pub fn min_moves(rows: &[impl AsRef<[i32]>]) -> Result<Option<u32>, OracleError> {
    if rows.len() > MAX_SIDE {
        return Err(OracleError::TooLarge { side: rows.len() });
    }
    Track::walk(rows)?.min_moves()
}

impl Track {
    /// What [`min_moves`] gives for a board.
    ///
    /// # Errors
    ///
    /// If it has more squares than a board of side [`MAX_SIDE`].
    pub fn min_moves(&self) -> Result<Option<u32>, OracleError> {
        if self.goal() > MAX_SIDE * MAX_SIDE {
            return Err(OracleError::TooLong { squares: self.goal() });
        }
        let mut reachable = vec![false; self.portals.len()];
        reachable[self.start] = true;
        let mut moves = 0;
        while !reachable[self.goal()] {
            let before = reachable.clone();
            for square in (0..self.goal()).filter(|&square| before[square]) {
                for landed in self.landings(square) {
                    reachable[self.end(landed)] = true;
                }
            }
            if reachable == before {
                return Ok(None);
            }
            moves += 1;
        }
        Ok(Some(moves))
    }
}
