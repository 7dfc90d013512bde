//! A board under construction, and the random portals that fill it.

use std::ops::RangeInclusive;

use snl_core::Board;

use crate::dice::Dice;

#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) side: u32,
    pub(crate) goal: u32,
    /// Each square's portal by label, or 0.
    ends: Vec<u32>,
}

impl Draft {
    pub(crate) fn new(side: u32) -> Self {
        Self { side, goal: side * side, ends: vec![0; (side * side) as usize + 1] }
    }

    /// The squares that may hold a portal.
    pub(crate) fn inner(&self) -> RangeInclusive<u32> {
        2..=self.goal - 1
    }

    pub(crate) fn set(&mut self, from: u32, to: u32) {
        self.ends[from as usize] = to;
    }

    /// Adds portals in `style` to those of `squares` that have none, ending at most on `highest`.
    pub(crate) fn scatter(
        &mut self,
        dice: &mut Dice,
        style: Style,
        squares: impl IntoIterator<Item = u32>,
        highest: u32,
    ) {
        for from in squares {
            if self.ends[from as usize] == 0 {
                self.set(from, style.portal(dice, self.side, from, highest).unwrap_or(0));
            }
        }
    }

    /// Adds portals in `style` all over.
    pub(crate) fn filled(mut self, dice: &mut Dice, style: Style) -> Self {
        self.scatter(dice, style, self.inner(), self.goal);
        self
    }

    /// Puts a snake on each of `squares`, to somewhere below them all.
    pub(crate) fn wall(&mut self, dice: &mut Dice, squares: RangeInclusive<u32>) {
        let highest = squares.start() - 1;
        let lowest = dice.pick(&[1, highest.saturating_sub(6).max(1)]);
        squares.for_each(|from| self.set(from, dice.within(lowest..=highest)));
    }

    pub(crate) fn to_board(&self) -> Board {
        let portals = (0..).zip(self.ends.iter().copied()).filter(|&(_, to)| to != 0);
        Board::from_portals(self.side as usize, portals).expect("families build valid boards")
    }
}

/// Where a random portal may end.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Anywhere,
    SixSquares,
    TwoRows,
    Down,
}

/// How many random portals there are, and how far they go.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) density: f64,
    pub(crate) reach: Reach,
}

impl Style {
    pub(crate) fn any(dice: &mut Dice) -> Self {
        let reach = dice.pick(&[Reach::Anywhere, Reach::SixSquares, Reach::TwoRows, Reach::Down]);
        Self::reaching(dice, reach)
    }

    pub(crate) fn reaching(dice: &mut Dice, reach: Reach) -> Self {
        Self { density: dice.pick(&[0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95]), reach }
    }

    /// Perhaps the end of a portal from `from`, at most `highest`.
    pub(crate) fn portal(self, dice: &mut Dice, side: u32, from: u32, highest: u32) -> Option<u32> {
        let (down, up) = match self.reach {
            Reach::Anywhere => (from, highest),
            Reach::SixSquares => (6, 6),
            Reach::TwoRows => (2 * side, 2 * side),
            Reach::Down => (from, 0),
        };
        let ends = from.saturating_sub(down).clamp(1, highest)..=(from + up).min(highest);
        dice.chance(self.density).then(|| dice.within(ends))
    }
}
