use crate::{MAX_SIDE, MIN_SIDE};

/// The `(row, column)` of a square, or `None` if no board of this side has that square.
///
/// # Examples
///
/// ```
/// assert_eq!(snl_core::cell_of(3, 4), Some((1, 2)));
/// assert_eq!(snl_core::cell_of(3, 10), None);
/// ```
#[inline]
#[must_use]
pub fn cell_of(side: usize, square: u32) -> Option<(usize, usize)> {
    let index = (square as usize).checked_sub(1)?;
    ((MIN_SIDE..=MAX_SIDE).contains(&side) && index < side * side).then(|| {
        let up = index / side;
        (side - 1 - up, zigzag(side, up, index % side))
    })
}

/// The square at `board[row][column]`, or `None` if no board of this side has that cell.
///
/// # Examples
///
/// ```
/// assert_eq!(snl_core::square_of(3, 1, 2), Some(4));
/// assert_eq!(snl_core::square_of(3, 3, 0), None);
/// ```
#[must_use]
pub fn square_of(side: usize, row: usize, column: usize) -> Option<u32> {
    ((MIN_SIDE..=MAX_SIDE).contains(&side) && row < side && column < side).then(|| {
        let up = side - 1 - row;
        (up * side + zigzag(side, up, column) + 1) as u32
    })
}

/// Turns a column into a position along its row, and back.
fn zigzag(side: usize, up: usize, position: usize) -> usize {
    if up.is_multiple_of(2) { position } else { side - 1 - position }
}
