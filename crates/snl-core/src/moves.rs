use core::fmt;

use crate::Track;

/// One move: a roll, and the ride that may follow it.
///
/// # Examples
///
/// ```
/// let step = snl_core::Board::from_portals(3, [(5, 8)])?.play(1, 4).unwrap();
/// assert_eq!((step.started(), step.roll(), step.landed(), step.ended()), (1, 4, 5, 8));
/// assert_eq!(step.to_string(), "from 1, roll 4, land on 5, ride to 8");
/// # Ok::<(), snl_core::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    roll: u32,
    landed: u32,
    ended: u32,
}

impl Move {
    /// The square that the player rolls from, which is 0 off the board.
    #[must_use]
    pub fn started(self) -> u32 {
        self.landed - self.roll
    }

    /// The roll, from 1 to 6.
    #[must_use]
    pub fn roll(self) -> u32 {
        self.roll
    }

    /// The square that the roll lands on.
    #[must_use]
    pub fn landed(self) -> u32 {
        self.landed
    }

    /// The end of that square's portal, or the same square if it has none.
    #[must_use]
    pub fn ended(self) -> u32 {
        self.ended
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {}, roll {}, land on {}", self.started(), self.roll, self.landed)?;
        if self.ended != self.landed {
            write!(f, ", ride to {}", self.ended)?;
        }
        Ok(())
    }
}

impl Track {
    /// The move that `roll` makes from square `from`, or `None` if the player cannot stand there,
    /// or the roll is not from 1 to 6, or it passes the last square.
    ///
    /// # Examples
    ///
    /// ```
    /// let track = snl_core::Track::off_board(9, [])?;
    /// assert!(track.play(0, 6).is_some() && track.play(8, 2).is_none());
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn play(&self, from: u32, roll: u32) -> Option<Move> {
        let landed = from.saturating_add(roll);
        if from < self.start() || !(1..=6).contains(&roll) || landed > self.goal() {
            return None;
        }
        Some(Move { roll, landed, ended: self.portal(landed).unwrap_or(landed) })
    }

    /// Every move from `square`, lowest roll first. There are none from the last square, or from
    /// one where the player cannot stand. This is all that a search of your own needs.
    ///
    /// # Examples
    ///
    /// ```
    /// let track = snl_core::Track::new(9, [(8, 2)])?;
    /// assert!(track.moves_from(6).map(|step| step.ended()).eq([7, 2, 9]));
    /// assert_eq!(track.moves_from(9).count(), 0);
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    pub fn moves_from(&self, square: u32) -> impl Iterator<Item = Move> + Clone {
        (1..=6).map_while(move |roll| self.play(square, roll))
    }
}
