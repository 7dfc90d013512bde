use crate::OracleError;
use crate::track::Track;

/// Checks that `distances` holds the fewest moves that end on each square, square 1 first.
///
/// Three conditions prove it without a search, in O(n²) time for any side: square 1 has 0, no move
/// improves a distance, and every other reached square has a predecessor one less. Together they
/// say that each distance is one more than the least among the squares that move there.
///
/// # Errors
///
/// If the rows are not a valid board, or the distances are not exactly right.
///
/// # Examples
///
/// ```
/// let rows = [[-1, -1], [-1, 3]];
/// assert!(snl_oracle::certify(&rows, &[Some(0), None, Some(1), Some(1)]).is_ok());
/// assert!(snl_oracle::certify(&rows, &[Some(0), None, Some(1), Some(2)]).is_err());
/// ```
pub fn certify(rows: &[impl AsRef<[i32]>], distances: &[Option<u32>]) -> Result<(), OracleError> {
    Track::walk(rows)?.certify(distances)
}

impl Track {
    /// What [`certify`] checks on a board. The table begins at square 1, wherever play starts.
    ///
    /// # Errors
    ///
    /// If the distances are not exactly right.
    pub fn certify(&self, distances: &[Option<u32>]) -> Result<(), OracleError> {
        if distances.len() != self.goal() {
            return Err(OracleError::WrongLength {
                distances: distances.len(),
                squares: self.goal(),
            });
        }
        // By label, and wide enough to add 1 to any claim.
        let mut claimed: Vec<Option<u64>> = vec![if self.start == 0 { Some(0) } else { None }];
        claimed.extend(distances.iter().map(|distance| distance.map(u64::from)));

        let mut implied: Vec<Option<u64>> = vec![None; claimed.len()];
        implied[self.start] = Some(0);
        for (square, claim) in claimed.iter().enumerate() {
            let Some(distance) = claim else { continue };
            for landed in self.landings(square) {
                let least = implied[self.end(landed)].get_or_insert(u64::MAX);
                *least = (distance + 1).min(*least);
            }
        }
        match (1..=self.goal()).find(|&square| claimed[square] != implied[square]) {
            Some(square) => Err(OracleError::WrongDistance { square }),
            None => Ok(()),
        }
    }
}
