//! Says what is wrong with a matrix. Valid ones never come here on their way to a `Board`.

use crate::{BoardError, MAX_SIDE, MIN_SIDE, square_of};

/// Every way in which `rows` is not a valid board, from the top row down. Takes O(n²) time.
///
/// A matrix that is empty, of an illegal side or not square has that one violation, because its
/// cells have no squares.
///
/// # Examples
///
/// ```
/// assert_eq!(snl_core::violations(&[[-1, 0], [3, -1]]).count(), 2);
/// assert_eq!(snl_core::violations(&[[-1, 1], [-1, -1]]).count(), 0);
/// ```
pub fn violations(rows: &[impl AsRef<[i32]>]) -> impl Iterator<Item = BoardError> {
    let side = rows.len();
    let shape = check_shape(rows).err();
    let rows = if shape.is_some() { &[] } else { rows };
    shape.into_iter().chain(rows.iter().enumerate().flat_map(move |(row, cells)| {
        let length = cells.as_ref().len();
        let ragged = (length != side).then_some(BoardError::Ragged { row, length, side });
        let portals = cells.as_ref().iter().enumerate().filter(|&(_, &value)| value != -1);
        ragged.into_iter().chain(portals.filter_map(move |(column, &value)| {
            let square = square_of(side, row, column)?;
            check_portal(side, (row, column), square, value.into()).err()
        }))
    }))
}

/// For rows that were rejected. They have a violation, unless their `as_ref` has changed since.
#[cold]
pub(crate) fn first_violation(rows: &[impl AsRef<[i32]>]) -> BoardError {
    violations(rows).next().unwrap_or(BoardError::Empty)
}

fn check_shape(rows: &[impl AsRef<[i32]>]) -> Result<(), BoardError> {
    let columns = rows.first().ok_or(BoardError::Empty)?.as_ref().len();
    if columns != rows.len() && rows.iter().all(|row| row.as_ref().len() == columns) {
        return Err(BoardError::NotSquare { rows: rows.len(), columns });
    }
    check_side(rows.len())
}

pub(crate) fn check_side(side: usize) -> Result<(), BoardError> {
    match side {
        ..MIN_SIDE => Err(BoardError::TooSmall { side }),
        MIN_SIDE..=MAX_SIDE => Ok(()),
        _ => Err(BoardError::TooLarge { side }),
    }
}

pub(crate) fn check_portal(
    side: usize,
    (row, column): (usize, usize),
    square: u32,
    value: i64,
) -> Result<(), BoardError> {
    let goal = (side * side) as u32;
    if square == 1 {
        Err(BoardError::PortalOnStart { row, column, square, value })
    } else if square == goal {
        Err(BoardError::PortalOnGoal { row, column, square, value })
    } else if !(1..=goal.into()).contains(&value) {
        Err(BoardError::OutOfRange { row, column, square, value, goal })
    } else {
        Ok(())
    }
}
