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
    /// All of the others, and edge cases.
    Mixed,
    /// The answer is exactly this.
    Moves(u32),
}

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
    ];

    /// Its name.
    ///
    /// ```
    /// assert_eq!(snl_gen::Family::NeedsSnake.name(), "needs-snake");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform { .. } => "uniform",
            Self::Classic { .. } => "classic",
            Self::Hops => "hops",
            Self::Chains => "chains",
            Self::NeedsSnake => "needs-snake",
            Self::Impossible => "impossible",
            Self::Long => "long",
            Self::Mixed => "mixed",
            Self::Moves(_) => "moves",
        }
    }
}
