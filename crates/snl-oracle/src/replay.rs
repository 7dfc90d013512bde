use crate::OracleError;
use crate::track::Track;

/// Checks that `route`, as `(roll, landed, ended)` for each move, is legal and wins.
///
/// It does not check that the route is shortest. Takes any side, and O(n² + moves) time.
///
/// # Errors
///
/// If the rows are not a valid board, at the first wrong move, or if the route stops short.
///
/// # Examples
///
/// ```
/// let rows = [[-1, -1, -1], [-1, -1, -1], [-1, 9, -1]];
/// assert!(snl_oracle::replay(&rows, [(1, 2, 9)]).is_ok());
/// assert!(snl_oracle::replay(&rows, [(1, 2, 2)]).is_err());
/// ```
pub fn replay(
    rows: &[impl AsRef<[i32]>],
    route: impl IntoIterator<Item = (u32, u32, u32)>,
) -> Result<(), OracleError> {
    Track::walk(rows)?.replay(route)
}

impl Track {
    /// What [`replay()`] checks on a board.
    ///
    /// # Errors
    ///
    /// At the first wrong move, or if the route stops short.
    pub fn replay(
        &self,
        route: impl IntoIterator<Item = (u32, u32, u32)>,
    ) -> Result<(), OracleError> {
        let mut square: usize = self.start;
        for (number, (roll, claimed_landing, claimed_end)) in (1..).zip(route) {
            let landed = square.saturating_add(roll as usize);
            if !self.landings(square).contains(&landed) {
                return Err(OracleError::IllegalRoll { number });
            }
            let ended = self.end(landed);
            if (claimed_landing as usize, claimed_end as usize) != (landed, ended) {
                return Err(OracleError::WrongMove { number, landed, ended });
            }
            square = ended;
        }
        if square == self.goal() { Ok(()) } else { Err(OracleError::Unfinished { square }) }
    }
}
