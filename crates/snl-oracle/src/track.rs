use std::ops::RangeInclusive;

use crate::OracleError;

/// A line of squares, with no grid.
///
/// # Examples
///
/// ```
/// let track = snl_oracle::Track::new(0, 8, [(1, 8)])?;
/// assert_eq!(track.min_moves(), Ok(Some(1)));
/// assert_eq!(track.replay([(1, 1, 8)]), Ok(()));
/// assert!(track.certify(&[Some(0); 8]).is_err());
/// # Ok::<(), snl_oracle::OracleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Track {
    pub(crate) start: usize,
    /// The portal on each square, by label. There is none on 0, which is off the board.
    pub(crate) portals: Vec<Option<usize>>,
}

/// The most squares that any check takes.
const MOST_SQUARES: u32 = 4096 * 4096;

impl Track {
    /// The track on which play starts on `start`, with a `(from, to)` pair for each portal.
    ///
    /// # Errors
    ///
    /// Unless `start` is 0 or 1, there are 2 to 4096² squares, and the pairs end on squares and
    /// start on different ones between the start and the last.
    pub fn new(
        start: u32,
        squares: u32,
        pairs: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, OracleError> {
        if start > 1 || !(2..=MOST_SQUARES).contains(&squares) {
            return Err(OracleError::InvalidTrack);
        }
        let mut portals = vec![None; squares as usize + 1];
        for (from, to) in pairs {
            let fits = start < from && from < squares && (1..=squares).contains(&to);
            if !fits || portals[from as usize].is_some() {
                return Err(OracleError::InvalidTrack);
            }
            portals[from as usize] = Some(to as usize);
        }
        Ok(Self { start: start as usize, portals })
    }

    /// Walks from the bottom left, turning round at the end of each row.
    pub(crate) fn walk(rows: &[impl AsRef<[i32]>]) -> Result<Self, OracleError> {
        let side = rows.len();
        let mut portals = vec![None];
        let mut rightwards = true;
        for row in rows.iter().rev() {
            let mut row = row.as_ref().to_vec();
            if row.len() != side {
                return Err(OracleError::InvalidBoard);
            }
            if !rightwards {
                row.reverse();
            }
            for cell in row {
                portals.push(match cell {
                    -1 => None,
                    1.. if cell as usize <= side * side => Some(cell as usize),
                    _ => return Err(OracleError::InvalidBoard),
                });
            }
            rightwards = !rightwards;
        }
        match portals[..] {
            [_, None, .., None] => Ok(Self { start: 1, portals }),
            _ => Err(OracleError::InvalidBoard),
        }
    }

    pub(crate) fn goal(&self) -> usize {
        self.portals.len() - 1
    }

    /// Where a roll from `square` can land.
    pub(crate) fn landings(&self, square: usize) -> RangeInclusive<usize> {
        square + 1..=(square + 6).min(self.goal())
    }

    /// Where a move that lands on `landed` ends.
    pub(crate) fn end(&self, landed: usize) -> usize {
        self.portals[landed].unwrap_or(landed)
    }
}
