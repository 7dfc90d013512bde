//! Games that differ from the right one by a few rules.

mod table;

use std::ptr;

use crate::game::Game;
use crate::track::Track;
use crate::{Mistake, OracleError};

/// A wrong value of one rule of the game, such as a die of 1 to 5.
#[derive(Debug)]
pub struct WrongRule {
    name: &'static str,
    text: &'static str,
    change: Change,
    pub(crate) mistake: Option<&'static str>,
}

/// A matrix's row and column.
type Cell = (usize, usize);

#[derive(Debug)]
enum Change {
    Game(fn(&mut Game)),
    Solver(fn(&Game) -> i32),
    /// From the side and a square, the cell that is read for it.
    Numbering(fn(usize, usize) -> Option<Cell>),
}

impl WrongRule {
    /// Every wrong value of every rule. Later releases may add more.
    #[must_use]
    pub fn all() -> &'static [Self] {
        table::RULES
    }

    /// The rule's name, such as `die`, which all of its wrong values share.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What a solution with this value does, as words that follow "It".
    #[must_use]
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// The known mistake that is this value alone, if there is one.
    #[must_use]
    pub fn mistake(&self) -> Option<&'static Mistake> {
        Mistake::named(self.mistake?)
    }

    /// For a `numbering`: the row and the column that it reads for a square, if it reads any.
    /// `None` for any other rule, and for a square or a side that no board has.
    #[must_use]
    pub fn cell_of(&self, side: usize, square: usize) -> Option<(usize, usize)> {
        let Change::Numbering(cell_of) = self.change else { return None };
        let is_on_board = side <= 4096 && (1..=side * side).contains(&square);
        is_on_board.then(|| cell_of(side, square))?
    }

    fn apply(&self, game: &mut Game, rows: &[impl AsRef<[i32]>]) {
        match self.change {
            Change::Game(change) => change(game),
            Change::Solver(solver) => game.solver = solver,
            Change::Numbering(cell_of) => {
                for square in 1..=game.side * game.side {
                    let cell = cell_of(game.side, square);
                    let value = cell.map(|(row, column)| rows[row].as_ref()[column]);
                    game.portals[square] = value.and_then(|value| usize::try_from(value).ok());
                }
            }
        }
    }
}

/// Two are equal only if they are the same one of [`all`](Self::all).
impl PartialEq for WrongRule {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

/// A right search of a game with some wrong rules, written in one of the usual ways.
///
/// # Examples
///
/// ```
/// use snl_oracle::{WrongGame, WrongRule};
///
/// let short_die = WrongRule::all().iter().find(|rule| rule.text().ends_with("1 to 5")).unwrap();
/// assert_eq!((short_die.name(), short_die.cell_of(3, 1)), ("die", None));
/// assert_eq!(short_die.mistake().unwrap().name(), "five-sided-die");
/// for game in WrongGame::ways(&[short_die]) {
///     assert_eq!((game.rules(), game.answer(&[[-1; 5]; 5])), (&[short_die][..], Ok(5)));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct WrongGame {
    rules: Vec<&'static WrongRule>,
    rolls_down: bool,
    eager: bool,
    marks_start: bool,
}

impl WrongGame {
    /// The answer that stands for any value that is no number of moves, such as an "infinity".
    pub const NO_COUNT: i32 = i32::MAX;

    /// Each way to write the game, in the order of [`Mistake::answers`]. Of several values of one
    /// rule, only the first is taken. Some wrong searches leave no room for a second rule about rides.
    #[must_use]
    pub fn ways(rules: &[&'static WrongRule]) -> Vec<Self> {
        let is_taken =
            |rule: &&WrongRule| rules.iter().find(|given| given.name == rule.name) == Some(rule);
        let rules: Vec<&WrongRule> = WrongRule::all().iter().filter(is_taken).collect();
        let habits = [(false, false), (true, false), (false, true), (true, true)];
        habits
            .map(|(rolls_down, eager)| Self {
                rules: rules.clone(),
                rolls_down,
                eager,
                marks_start: true,
            })
            .into()
    }

    /// Its wrong rules, in the order of [`WrongRule::all`].
    #[must_use]
    pub fn rules(&self) -> &[&'static WrongRule] {
        &self.rules
    }

    /// The same game, written the same way, with that rule put right.
    #[must_use]
    pub fn without(&self, rule: &WrongRule) -> Self {
        let rules = self.rules.iter().copied().filter(|&other| other != rule).collect();
        Self { rules, ..*self }
    }

    /// The same game, written so that it forgets to mark its first square as visited. That is
    /// harmless in a right solution, but changes some wrong answers on boards with a snake to square 1.
    ///
    /// # Examples
    ///
    /// ```
    /// use snl_oracle::{WrongGame, WrongRule};
    ///
    /// let rule = WrongRule::all().iter().find(|rule| rule.text().contains("each square")).unwrap();
    /// let game = &WrongGame::ways(&[rule])[0];
    /// let rows = [[-1, -1], [-1, 1]];
    /// assert_eq!((game.answer(&rows), game.with_start_unmarked().answer(&rows)), (Ok(2), Ok(3)));
    /// ```
    #[must_use]
    pub fn with_start_unmarked(&self) -> Self {
        Self { marks_start: false, ..self.clone() }
    }

    /// What it returns to the judge. Takes any side, and O(n² log n) time at worst.
    ///
    /// # Errors
    ///
    /// If the rows are not a valid board.
    pub fn answer(&self, rows: &[impl AsRef<[i32]>]) -> Result<i32, OracleError> {
        let mut game = Game::right(Track::walk(rows)?, rows.len(), self.rolls_down, self.eager);
        game.marks_start = self.marks_start;
        for rule in &self.rules {
            rule.apply(&mut game, rows);
        }
        Ok(game.answer())
    }
}
