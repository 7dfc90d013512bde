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
/// ```
/// let rows = [[-1, -1], [-1, 3]];
/// assert!(snl_oracle::certify(&rows, &[Some(0), None, Some(1), Some(1)]).is_ok());
/// assert!(snl_oracle::certify(&rows, &[Some(0), None, Some(1), Some(2)]).is_err());
/// ```
pub fn certify(rows: &[impl AsRef<[i32]>], distances: &[Option<u32>]) -> Result<(), OracleError> {
    let track = Track::walk(rows)?;
    if distances.len() != track.goal() {
        return Err(OracleError::WrongLength { distances: distances.len(), squares: track.goal() });
    }
    let claims = || (1..).zip(distances.iter().map(|distance| distance.map(u64::from)));
    let mut implied: Vec<Option<u64>> = vec![None; track.portals.len()];
    implied[1] = Some(0);
    for (square, claim) in claims() {
        let Some(distance) = claim else { continue };
        for landed in track.landings(square) {
            let least = implied[track.end(landed)].get_or_insert(u64::MAX);
            *least = (distance + 1).min(*least);
        }
    }
    match claims().find(|&(square, claim)| claim != implied[square]) {
        Some((square, _)) => Err(OracleError::WrongDistance { square }),
        None => Ok(()),
    }
}
