use std::fmt;
use std::str::FromStr;

/// A kind of board. Every board of a family keeps its promise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Family {
    /// Portals from anywhere to anywhere.
    Uniform {
        /// Each square's chance of a portal, from 0 to 1. If `None`, it varies between boards.
        density: Option<f64>,
    },
    /// Like a printed game: winnable, with no square used by two portals.
    Classic {
        /// The exact number of snakes. If `None`, it varies.
        snakes: Option<u32>,
        /// The exact number of ladders. If `None`, it varies.
        ladders: Option<u32>,
    },
    /// Portals end within six squares of their start.
    Hops,
    /// At least one portal ends where another starts.
    Chains,
    /// Winnable, and every shortest route rides a snake.
    NeedsSnake,
    /// Not winnable.
    Impossible,
    /// The answer is above the empty board's, up to n² − 6.
    Long,
    /// All of the families above, and edge cases.
    Mixed,
    /// The answer is exactly this.
    Moves(u32),
    /// Not winnable, and the set of squares where a move can end repeats with a period above 1.
    Periodic,
    /// Winnable, but only by going back: no move between the first and the last gets further.
    Winding,
    /// A [`Classic`](Self::Classic) board with a chosen answer, on a side up to 50. Make one with
    /// [`classic_moves`](Self::classic_moves).
    #[non_exhaustive]
    ClassicMoves {
        /// The answer, which is at most the empty board's.
        moves: u32,
        /// The exact number of snakes. If `None`, it varies.
        snakes: Option<u32>,
        /// The exact number of ladders, at least 1. If `None`, it varies.
        ladders: Option<u32>,
    },
}

/// No family has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no family called {0:?}")]
pub struct ParseFamilyError(String);

impl Family {
    /// The families that need no parameter, with their options unset. Later releases may add more.
    pub const NAMED: &[Self] = &[
        Self::Uniform { density: None },
        Self::Classic { snakes: None, ladders: None },
        Self::Hops,
        Self::Chains,
        Self::NeedsSnake,
        Self::Impossible,
        Self::Long,
        Self::Mixed,
        Self::Periodic,
        Self::Winding,
    ];

    /// Boards like a printed game, whose answer is `moves`.
    ///
    /// # Examples
    ///
    /// ```
    /// use snl_gen::{Family, Generator};
    ///
    /// let board = Generator::new(Family::classic_moves(7, Some(6), Some(5)), 10..=10, 1)?.board(0);
    /// assert_eq!((board.min_moves(), board.portals().count()), (Some(7), 11));
    /// # Ok::<(), snl_gen::GenError>(())
    /// ```
    #[must_use]
    pub fn classic_moves(moves: u32, snakes: Option<u32>, ladders: Option<u32>) -> Self {
        Self::ClassicMoves { moves, snakes, ladders }
    }

    /// Its name.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(snl_gen::Family::NeedsSnake.name(), "needs-snake");
    /// ```
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform { .. } => "uniform",
            Self::Classic { .. } | Self::ClassicMoves { .. } => "classic",
            Self::Hops => "hops",
            Self::Chains => "chains",
            Self::NeedsSnake => "needs-snake",
            Self::Impossible => "impossible",
            Self::Long => "long",
            Self::Mixed => "mixed",
            Self::Moves(_) => "moves",
            Self::Periodic => "periodic",
            Self::Winding => "winding",
        }
    }
}

/// Its [`name`](Self::name).
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One of the [`NAMED`](Self::NAMED) families, by its name.
///
/// # Examples
///
/// ```
/// assert_eq!("needs-snake".parse(), Ok(snl_gen::Family::NeedsSnake));
/// assert!("moves".parse::<snl_gen::Family>().is_err());
/// ```
impl FromStr for Family {
    type Err = ParseFamilyError;

    fn from_str(name: &str) -> Result<Self, ParseFamilyError> {
        let family = Self::NAMED.iter().find(|family| family.name() == name);
        family.copied().ok_or_else(|| ParseFamilyError(name.to_owned()))
    }
}
