//! The table of known mistakes.

use std::fmt;

use crate::{OracleError, WrongGame, WrongRule};

/// A [`WrongRule`] that many solutions have, with what it does wrong and how to fix it.
///
/// # Examples
///
/// ```
/// use snl_oracle::Mistake;
///
/// // Square 2 leads to 8, and 8 to 9: two rides, so two moves.
/// let rows = [[-1, 9, -1], [-1, -1, -1], [-1, 8, -1]];
/// let chains = Mistake::named("chains").unwrap();
/// assert_eq!(snl_oracle::min_moves(&rows), Ok(Some(2)));
/// assert_eq!(chains.answer(&rows), Ok(1));
/// assert!(chains.answers(&rows).unwrap().iter().all(|&answer| answer == 1));
/// assert!(chains.fault().contains("keeps riding") && chains.fix().starts_with("Ride once"));
/// assert!(Mistake::all().iter().any(|mistake| mistake.name() == "greedy"));
/// ```
#[derive(Debug)]
pub struct Mistake {
    name: &'static str,
    fault: &'static str,
    fix: &'static str,
}

impl Mistake {
    /// Every known mistake. Later releases may add more.
    #[must_use]
    pub fn all() -> &'static [Self] {
        MISTAKES
    }

    /// The mistake with this name, if there is one.
    #[must_use]
    pub fn named(name: &str) -> Option<&'static Self> {
        MISTAKES.iter().find(|mistake| mistake.name == name)
    }

    /// Its name, such as `chains`.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A sentence on what it does wrong.
    #[must_use]
    pub fn fault(&self) -> &'static str {
        self.fault
    }

    /// A sentence on the fix.
    #[must_use]
    pub fn fix(&self) -> &'static str {
        self.fix
    }

    /// What a solution with this mistake returns to the judge, trying rolls from 1 up.
    /// Takes any side, and O(n² log n) time at worst.
    ///
    /// # Errors
    ///
    /// If the rows are not a valid board.
    pub fn answer(&self, rows: &[impl AsRef<[i32]>]) -> Result<i32, OracleError> {
        self.ways()[0].answer(rows)
    }

    /// The [`answer`](Self::answer) of each way to write this mistake, in the same order for
    /// every board.
    ///
    /// Two habits that are harmless in a right solution change some wrong answers: trying rolls
    /// from 6 down, and acting on a square (marking it, or winning on it) as soon as it is touched.
    ///
    /// # Errors
    ///
    /// If the rows are not a valid board.
    pub fn answers(&self, rows: &[impl AsRef<[i32]>]) -> Result<Vec<i32>, OracleError> {
        self.ways().iter().map(|way| way.answer(rows)).collect()
    }

    fn ways(&self) -> Vec<WrongGame> {
        let rule = WrongRule::all().iter().find(|rule| rule.mistake == Some(self.name));
        WrongGame::ways(&[rule.expect("every mistake has a rule")])
    }
}

/// Its name.
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A fix must be safe to follow alone. So one that lets moves go backwards, or lifts a limit, also
/// asks for the visited set that makes the search end.
const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "chains",
        fault: "It keeps riding while portals follow each other.",
        fix: "Ride once a move, and stop even if another portal starts there.",
    },
    Mistake {
        name: "rides-at-start",
        fault: "It rides on landing, and again before rolling if it stands on a portal.",
        fix: "Ride only from the square that a roll lands on, and queue the ride's end.",
    },
    Mistake {
        name: "one-visited-set",
        fault: "It checks and marks both the landing and the end in one visited set.",
        fix: "Ride first, then check and mark only the square where the move ends.",
    },
    Mistake {
        name: "landing-blocks-end",
        fault: "It marks a portal's start as visited, then drops a later ride that ends there.",
        fix: "Ride first, then check and mark only the square where the move ends, not the landing.",
    },
    Mistake {
        name: "end-blocks-landing",
        fault: "It marks a ride's end as visited, then refuses to land there and ride.",
        fix: "Check the visited set after the ride, on the square where the move ends.",
    },
    Mistake {
        name: "optional-portals",
        fault: "It may decline a ride.",
        fix: "When a roll lands on a portal, ride it in that same move, and queue only its end.",
    },
    Mistake {
        name: "ignores-snakes",
        fault: "It treats a snake as a plain square.",
        fix: "Ride snakes too, in a breadth-first search with a visited set: recursion would loop.",
    },
    Mistake {
        name: "avoids-snakes",
        fault: "It never lands on a snake.",
        fix: "Try those rolls too, in a breadth-first search with a visited set: recursion would loop.",
    },
    Mistake {
        name: "no-zigzag",
        fault: "It counts every row rightwards.",
        fix: "Count the bottom row rightwards, the next leftwards, and so on up.",
    },
    Mistake {
        name: "zigzag-from-top",
        fault: "It counts the matrix's even rows leftwards, which is right only for an even side.",
        fix: "Take a row's direction from its distance to the bottom row.",
    },
    Mistake {
        name: "top-left-goal",
        fault: "It answers -1 when board[0][0] holds a portal.",
        fix: "Drop that test, because the last square is at the top right for an odd side.",
    },
    Mistake {
        name: "five-sided-die",
        fault: "It never rolls a 6.",
        fix: "Try every roll from 1 to 6 that does not pass the last square.",
    },
    Mistake {
        name: "zero-based-end",
        fault: "It ends a ride one square too far.",
        fix: "Subtract 1 from a cell's value if you count squares from 0.",
    },
    Mistake {
        name: "depth-cap",
        fault: "It gives up after n moves.",
        fix: "Keep a visited set and search until the queue is empty: the answer can reach n² - 6.",
    },
    Mistake {
        name: "greedy",
        fault: "It always takes the move that ends furthest, and gives up when a square repeats.",
        fix: "Search breadth first with a visited set, because a shorter move can lead to a better ladder.",
    },
    Mistake {
        name: "memoised-dfs",
        fault: "It caches a square's result while a cycle through it is still open.",
        fix: "Search breadth first with a visited set, because snakes make squares depend on each other.",
    },
    Mistake {
        name: "zero-when-impossible",
        fault: "It answers 0 for an impossible board.",
        fix: "Return -1 when the search ends without reaching the last square.",
    },
    Mistake {
        name: "depth-first",
        fault: "It takes the newest square first, as from a stack, and returns the first win.",
        fix: "Take the oldest square first, from the front of a queue, and keep the visited set.",
    },
    Mistake {
        name: "forward-pass",
        fault: "It sweeps the squares once in order, so what a snake gains is never passed on.",
        fix: "Search breadth first with a visited set, because a route may go back before it goes on.",
    },
    Mistake {
        name: "ride-costs-a-move",
        fault: "It counts a ride as a move of its own.",
        fix: "Ride in the same move as the roll, and queue only the square where the ride ends.",
    },
    Mistake {
        name: "live-queue-length",
        fault: "It reads the queue's length afresh while it empties a level.",
        fix: "Store the queue's length in a variable before the loop over one level, and count up to that.",
    },
    Mistake {
        name: "counts-squares",
        fault: "It counts a move for each square that it takes from the queue.",
        fix: "Count a move only after a whole level of the queue, or queue each square with its own count.",
    },
    Mistake {
        name: "overwrites-counts",
        fault: "It checks only the landing, and so lets a later ride overwrite a smaller count.",
        fix: "Ride first, and set a count only if the square where the move ends has none yet.",
    },
    Mistake {
        name: "skips-visited-rides",
        fault: "It stays on a snake or ladder if the ride's end has been visited.",
        fix: "Always ride, and drop the move if the square where it ends has been visited.",
    },
];
