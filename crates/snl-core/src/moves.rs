use crate::Board;

/// One move: a roll, and the ride that may follow it.
///
/// ```
/// let step = snl_core::Board::from_portals(3, [(5, 8)])?.play(1, 4).unwrap();
/// assert_eq!((step.roll(), step.landed(), step.ended()), (4, 5, 8));
/// # Ok::<(), snl_core::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    roll: u32,
    landed: u32,
    ended: u32,
}

impl Move {
    /// The roll, from 1 to 6.
    pub fn roll(self) -> u32 {
        self.roll
    }

    /// The square that the roll lands on.
    pub fn landed(self) -> u32 {
        self.landed
    }

    /// The end of that square's portal, or the same square if it has none.
    pub fn ended(self) -> u32 {
        self.ended
    }
}

impl Board {
    /// The move that `roll` makes from square `from`, or `None` if there is no such square, or
    /// the roll is not from 1 to 6, or it passes n².
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(3, [])?;
    /// assert!(board.play(8, 1).is_some() && board.play(8, 2).is_none());
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    #[inline]
    pub fn play(&self, from: u32, roll: u32) -> Option<Move> {
        let landed = from.saturating_add(roll);
        (from >= 1 && (1..=6).contains(&roll) && landed <= self.goal()).then(|| Move {
            roll,
            landed,
            ended: self.portal(landed).unwrap_or(landed),
        })
    }
}
