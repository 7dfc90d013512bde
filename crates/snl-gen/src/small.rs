use snl_core::Board;

/// Each of the two inner squares of side 2 is plain or leads to one of four.
const OF_SIDE_2: u64 = 5u64.pow(2);

/// The number of valid boards of side 2 and 3: 25 and 10,000,000.
pub const SMALL_BOARDS: u64 = OF_SIDE_2 + 10u64.pow(7);

/// Every valid board of side 2, then of side 3, once each. `None` from [`SMALL_BOARDS`] up.
///
/// # Examples
///
/// ```
/// let boards = (0..).map_while(snl_gen::small_board);
/// assert_eq!(boards.take_while(|board| board.side() == 2).count(), 25);
/// ```
#[must_use]
pub fn small_board(index: u64) -> Option<Board> {
    let (side, digits) = match index {
        ..OF_SIDE_2 => (2, index as u32),
        OF_SIDE_2..SMALL_BOARDS => (3, (index - OF_SIDE_2) as u32),
        _ => return None,
    };
    // One digit for each inner square, where 0 is plain.
    let goal: u32 = side * side;
    let ends = (2..goal).map(|from| (from, digits / (goal + 1).pow(from - 2) % (goal + 1)));
    Board::from_portals(side as usize, ends.filter(|&(_, to)| to != 0)).ok()
}
