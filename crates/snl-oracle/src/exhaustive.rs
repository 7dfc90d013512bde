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
/// ```
/// assert_eq!(snl_oracle::min_moves(&[[-1, -1, -1], [-1, -1, -1], [-1, 9, -1]]), Ok(Some(1)));
/// ```
pub fn min_moves(rows: &[impl AsRef<[i32]>]) -> Result<Option<u32>, OracleError> {
    if rows.len() > MAX_SIDE {
        return Err(OracleError::TooLarge { side: rows.len() });
    }
    let track = Track::walk(rows)?;
    let mut reachable = vec![false; track.portals.len()];
    reachable[1] = true;
    let mut moves = 0;
    while !reachable[track.goal()] {
        let before = reachable.clone();
        for square in (1..=track.goal()).filter(|&square| before[square]) {
            track.landings(square).for_each(|landed| reachable[track.end(landed)] = true);
        }
        if reachable == before {
            return Ok(None);
        }
        moves += 1;
    }
    Ok(Some(moves))
}
