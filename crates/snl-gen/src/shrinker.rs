use std::convert::Infallible;

use snl_core::{Board, MIN_SIDE, cell_of, square_of};

use crate::Portal;

/// Makes `board` simpler for as long as `keeps` stays true of it.
///
/// It lowers the side, removes portals and simplifies their ends, until no single such step keeps
/// the predicate true or it has asked `tries` times. An end is simplest on n², then on square 1,
/// then near its start. `keeps` is not asked about `board` itself.
///
/// # Examples
///
/// ```
/// use snl_gen::{Family, Generator, shrink};
///
/// let board = Generator::new(Family::Impossible, 20..=20, 1)?.board(0);
/// let small = shrink(board, usize::MAX, |board| board.min_moves().is_none());
/// assert_eq!((small.side(), small.portals().count()), (3, 6));
/// # Ok::<(), snl_gen::GenError>(())
/// ```
pub fn shrink(board: Board, tries: usize, mut keeps: impl FnMut(&Board) -> bool) -> Board {
    let Ok(small) = try_shrink(board, tries, |board| Ok::<bool, Infallible>(keeps(board)));
    small
}

/// Shrinks as [`shrink`] does, with a predicate that can fail, such as one that runs a program.
///
/// # Errors
///
/// The predicate's first error, after which it is not asked again.
///
/// # Examples
///
/// ```
/// let board = snl_core::Board::from_portals(9, [])?;
/// assert_eq!(snl_gen::try_shrink(board, 100, |_| Err("no compiler")), Err("no compiler"));
/// # Ok::<(), snl_core::BoardError>(())
/// ```
pub fn try_shrink<E>(
    board: Board,
    tries: usize,
    keeps: impl FnMut(&Board) -> Result<bool, E>,
) -> Result<Board, E> {
    let mut shrinker = Shrinker { board, tries, keeps };
    loop {
        let before = shrinker.board.clone();
        while shrinker.lower_side()? {}
        shrinker.remove_portals()?;
        shrinker.simplify_ends()?;
        if shrinker.board == before {
            return Ok(before);
        }
    }
}

struct Shrinker<F> {
    board: Board,
    tries: usize,
    keeps: F,
}

impl<E, F: FnMut(&Board) -> Result<bool, E>> Shrinker<F> {
    /// Moves to the board with these portals, if the predicate holds there.
    fn attempt(
        &mut self,
        side: usize,
        portals: impl FnOnce(&Board) -> Vec<Portal>,
    ) -> Result<bool, E> {
        if self.tries == 0 {
            return Ok(false);
        }
        self.tries -= 1;
        let inner = 2..(side * side) as u32;
        let portals = portals(&self.board).into_iter().filter(|(from, _)| inner.contains(from));
        let Ok(board) = Board::from_portals(side, portals) else { return Ok(false) };
        let is_kept = (self.keeps)(&board)?;
        if is_kept {
            self.board = board;
        }
        Ok(is_kept)
    }

    fn lower_side(&mut self) -> Result<bool, E> {
        let old = self.board.side();
        // A bug may need the side to stay odd or even, so try both at each scale.
        let mut sides = vec![2, 3, 4, 5, old / 2, old / 2 + 1, old - 2, old - 1];
        sides.retain(|side| (MIN_SIDE..old).contains(side));
        sides.sort_unstable();
        sides.dedup();
        for side in sides {
            let goal = (side * side) as u32;
            if self.attempt(side, |board| squeezed(board, goal))? {
                return Ok(true);
            }
            for after in (1..goal).rev().step_by((goal as usize / 8).max(1)).chain([1]) {
                if self.attempt(side, |board| cut(board, goal, after))? {
                    return Ok(true);
                }
            }
            if self.attempt(side, |board| cropped(board, side))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Removes all of them, then halves, and so on down to single ones.
    fn remove_portals(&mut self) -> Result<(), E> {
        let mut length = self.board.portals().count();
        while length > 0 {
            let mut first = 0;
            while self.tries > 0 && first < self.board.portals().count() {
                let without = |board: &Board| {
                    let later = board.portals().skip(first + length);
                    board.portals().take(first).chain(later).collect()
                };
                if !self.attempt(self.board.side(), without)? {
                    first += length;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    fn simplify_ends(&mut self) -> Result<(), E> {
        let goal = self.board.goal();
        for (from, to) in self.board.portals().collect::<Vec<Portal>>() {
            let rank = |end: u32| (end != goal, end != 1, end.abs_diff(from));
            let nearer = if to > from { to - 1 } else { to + 1 };
            for end in [goal, 1, from.midpoint(to), nearer] {
                let moved = |board: &Board| {
                    let others = board.portals().filter(|&(start, _)| start != from);
                    others.chain([(from, end)]).collect()
                };
                if end != from && rank(end) < rank(to) && self.attempt(self.board.side(), moved)? {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// The portals that are left when the squares after `after` are cut out, down to `goal` squares.
fn cut(board: &Board, goal: u32, after: u32) -> Vec<Portal> {
    let kept = (1..=after).chain(after + 1 + board.goal() - goal..=board.goal());
    renumbered(board, &kept.collect::<Vec<u32>>())
}

/// The portals that are left when the longest stretches without any are shortened first.
fn squeezed(board: &Board, goal: u32) -> Vec<Portal> {
    let mut used = vec![false; board.goal() as usize + 1];
    for (from, to) in board.portals() {
        used[from as usize] = true;
        used[to as usize] = true;
    }
    // How far each square is into its stretch of unused ones.
    let mut gap = vec![0; used.len()];
    for square in 1..used.len() {
        if !used[square] {
            gap[square] = gap[square - 1] + 1;
        }
    }
    let mut kept: Vec<u32> = (2..board.goal()).collect();
    kept.sort_by_key(|&square| gap[square as usize]);
    kept.truncate(goal as usize - 2);
    kept.extend([1, board.goal()]);
    kept.sort_unstable();
    renumbered(board, &kept)
}

/// Numbers the `kept` squares afresh. An end on a lost square moves up to the next kept one.
fn renumbered(board: &Board, kept: &[u32]) -> Vec<Portal> {
    let label = |square: u32| kept.partition_point(|&other| other < square) as u32 + 1;
    let portals = board.portals().filter(|(from, _)| kept.binary_search(from).is_ok());
    portals.map(|(from, to)| (label(from), label(to))).collect()
}

/// The portals in the matrix's top left corner, for bugs that depend on a cell and not a square.
fn cropped(board: &Board, side: usize) -> Vec<Portal> {
    let moved = |(from, to): Portal| {
        let (row, column) = cell_of(board.side(), from)?;
        Some((square_of(side, row, column)?, to.min((side * side) as u32)))
    };
    board.portals().filter_map(moved).collect()
}
