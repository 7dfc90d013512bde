//! The table of known mistakes.

mod search;
mod solvers;

use crate::OracleError;
use crate::track::Track;
use search::Game;

/// A deliberately wrong solver, with what it does wrong and how to fix it.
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
    solver: fn(&Game) -> i32,
}

impl Mistake {
    /// Every known mistake. Later releases may add more.
    pub fn all() -> &'static [Self] {
        MISTAKES
    }

    /// The mistake with this name, if there is one.
    pub fn named(name: &str) -> Option<&'static Self> {
        MISTAKES.iter().find(|mistake| mistake.name == name)
    }

    /// Its name, such as `chains`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A sentence on what it does wrong.
    pub fn fault(&self) -> &'static str {
        self.fault
    }

    /// A sentence on the fix.
    pub fn fix(&self) -> &'static str {
        self.fix
    }

    /// What a solution with this mistake returns to the judge, trying rolls from 1 up.
    /// Takes any side, and O(n²) time.
    ///
    /// # Errors
    ///
    /// If the rows are not a valid board.
    pub fn answer(&self, rows: &[impl AsRef<[i32]>]) -> Result<i32, OracleError> {
        let track = Track::walk(rows)?;
        Ok((self.solver)(&Game { track: &track, rolls_down: false, eager: false }))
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
        let track = Track::walk(rows)?;
        let habits = [(false, false), (true, false), (false, true), (true, true)];
        let games = habits.map(|(rolls_down, eager)| Game { track: &track, rolls_down, eager });
        Ok(games.iter().map(self.solver).collect())
    }
}

const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "chains",
        fault: "It keeps riding while portals follow each other.",
        fix: "Ride once a move, and stop even if another portal starts there.",
        solver: solvers::chains,
    },
    Mistake {
        name: "rides-at-start",
        fault: "It rides on landing, and again before rolling if it stands on a portal.",
        fix: "Look for a portal only on the square that a roll lands on.",
        solver: solvers::rides_at_start,
    },
    Mistake {
        name: "one-visited-set",
        fault: "It checks and marks both the landing and the end in one visited set.",
        fix: "Ride first, then check and mark only the square where the move ends.",
        solver: solvers::one_visited_set,
    },
    Mistake {
        name: "landing-blocks-end",
        fault: "It marks a portal's start as visited, then drops a later ride that ends there.",
        fix: "Mark only the square where a move ends, not the one it landed on.",
        solver: solvers::landing_blocks_end,
    },
    Mistake {
        name: "end-blocks-landing",
        fault: "It marks a ride's end as visited, then refuses to land there and ride.",
        fix: "Check the visited set after the ride, not before it.",
        solver: solvers::end_blocks_landing,
    },
    Mistake {
        name: "optional-portals",
        fault: "It may decline a ride.",
        fix: "After landing on a portal, queue only its end.",
        solver: solvers::optional_portals,
    },
    Mistake {
        name: "ignores-snakes",
        fault: "It treats a snake as a plain square.",
        fix: "Ride every portal that you land on, down as well as up.",
        solver: solvers::ignores_snakes,
    },
    Mistake {
        name: "avoids-snakes",
        fault: "It never lands on a snake.",
        fix: "Try those rolls too, because the shortest route may need a snake.",
        solver: solvers::avoids_snakes,
    },
    Mistake {
        name: "no-zigzag",
        fault: "It counts every row rightwards.",
        fix: "Count the bottom row rightwards, the next leftwards, and so on up.",
        solver: solvers::no_zigzag,
    },
    Mistake {
        name: "zigzag-from-top",
        fault: "It counts the matrix's even rows leftwards, which is right only for an even side.",
        fix: "Take a row's direction from its distance to the bottom row.",
        solver: solvers::zigzag_from_top,
    },
    Mistake {
        name: "top-left-goal",
        fault: "It answers -1 when board[0][0] holds a portal.",
        fix: "Drop that test, because the last square is at the top right for an odd side.",
        solver: solvers::top_left_goal,
    },
    Mistake {
        name: "five-sided-die",
        fault: "It never rolls a 6.",
        fix: "Try the rolls from 1 to 6, with 6 included.",
        solver: solvers::five_sided_die,
    },
    Mistake {
        name: "zero-based-end",
        fault: "It ends a ride one square too far.",
        fix: "Subtract 1 from a cell's value if you count squares from 0.",
        solver: solvers::zero_based_end,
    },
    Mistake {
        name: "depth-cap",
        fault: "It gives up after n moves.",
        fix: "Search until the queue is empty, because the answer can be as high as n² - 6.",
        solver: solvers::depth_cap,
    },
    Mistake {
        name: "greedy",
        fault: "It always takes the move that ends furthest, and gives up when a square repeats.",
        fix: "Search breadth first, because a shorter move can lead to a better ladder.",
        solver: solvers::greedy,
    },
    Mistake {
        name: "memoised-dfs",
        fault: "It caches a square's result while a cycle through it is still open.",
        fix: "Search breadth first, because snakes make squares depend on each other.",
        solver: solvers::memoised_dfs,
    },
    Mistake {
        name: "zero-when-impossible",
        fault: "It answers 0 for an impossible board.",
        fix: "Return -1 when the search ends without reaching the last square.",
        solver: solvers::zero_when_impossible,
    },
];
