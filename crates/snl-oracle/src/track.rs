use std::ops::RangeInclusive;

use crate::OracleError;

/// A board unrolled into one line of squares.
#[derive(Clone)]
pub(crate) struct Track {
    pub(crate) side: usize,
    /// The portal on each square, by label. There is no square 0.
    pub(crate) portals: Vec<Option<usize>>,
}

impl Track {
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
            [_, None, .., None] => Ok(Self { side, portals }),
            _ => Err(OracleError::InvalidBoard),
        }
    }

    pub(crate) fn goal(&self) -> usize {
        self.side * self.side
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
