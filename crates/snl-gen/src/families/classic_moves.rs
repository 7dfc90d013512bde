//! Boards like a printed game, with a chosen answer.
//!
//! One ladder gives the answer. Other portals are added, and then all are moved about at random,
//! and a change is kept only if the answer stays the same and the picture gets no harder to read.

use snl_core::{Board, cell_of};

use crate::Portal;
use crate::dice::Dice;
use crate::draft::Draft;

/// A larger board could not be read, and each change costs a search.
pub(crate) const LARGEST_SIDE: u32 = 50;
/// How often a portal is drawn before the board is begun again.
const TRIES: u32 = 400;
/// How often each portal is offered another place.
const MOVES_PER_PORTAL: usize = 60;

/// The answer of the empty board, which ladders can only lower.
pub(crate) fn most_moves(side: u32) -> u32 {
    (side * side - 1).div_ceil(6)
}

pub(crate) fn most_portals(side: u32) -> u32 {
    (side * side / 3).min(3 * side)
}

pub(super) fn fits(side: u32, moves: u32, snakes: Option<u32>, ladders: Option<u32>) -> bool {
    let ladders = ladders.unwrap_or(1);
    side <= LARGEST_SIDE
        && (1..=most_moves(side)).contains(&moves)
        && ladders >= 1
        && snakes.unwrap_or(0).saturating_add(ladders) <= most_portals(side)
}

pub(super) fn draw(
    dice: &mut Dice,
    side: u32,
    moves: u32,
    snakes: Option<u32>,
    ladders: Option<u32>,
) -> Draft {
    let room = most_portals(side);
    let usual = side / 2..=(side * 4 / 5).max(1);
    let ladders = ladders.unwrap_or_else(|| {
        let left = snakes.map_or(room.div_ceil(2), |snakes| room - snakes);
        dice.within(usual.clone()).min(left)
    });
    let snakes = snakes.unwrap_or_else(|| dice.within(usual).min(room - ladders));
    loop {
        let mut game = Game { side, moves, portals: Vec::new() };
        if game.fill(dice, snakes, ladders).is_some() {
            game.stir(dice);
            let mut draft = Draft::new(side);
            game.portals.into_iter().for_each(|(from, to)| draft.set(from, to));
            return draft;
        }
    }
}

struct Game {
    side: u32,
    moves: u32,
    portals: Vec<Portal>,
}

impl Game {
    /// `None` if some portal finds no place.
    fn fill(&mut self, dice: &mut Dice, snakes: u32, ladders: u32) -> Option<()> {
        if self.moves < most_moves(self.side) {
            self.portals.push(self.deciding_ladder(dice));
        }
        for number in self.portals.len() as u32..ladders + snakes {
            // If long portals keep changing the answer, ever shorter ones are tried.
            let portal = (0..TRIES)
                .map(|tried| self.random_portal(dice, number < ladders, tried / 40))
                .find(|&portal| self.accepts(portal))?;
            self.portals.push(portal);
        }
        Some(())
    }

    fn stir(&mut self, dice: &mut Dice) {
        for _ in 0..MOVES_PER_PORTAL * self.portals.len() {
            let index = dice.within(0..=self.portals.len() as u32 - 1);
            let (from, to) = self.portals.swap_remove(index as usize);
            let other = self.random_portal(dice, to > from, 0);
            let is_better = self.clutter(other) <= self.clutter((from, to)) && self.accepts(other);
            self.portals.push(if is_better { other } else { (from, to) });
        }
    }

    /// How many of the other portals it would cross or touch, and one more if it lies nearly flat.
    fn clutter(&self, portal: Portal) -> usize {
        let place = |square: u32| {
            let (row, column) = cell_of(self.side as usize, square).unwrap_or_default();
            (row as i32, column as i32)
        };
        // Whether the ends of `other` are not both on one side of the line through `line`.
        let straddles = |line: Portal, other: Portal| {
            let (start, end) = (place(line.0), place(line.1));
            let side_of = |(row, column): (i32, i32)| {
                ((end.0 - start.0) * (column - start.1) - (end.1 - start.1) * (row - start.0))
                    .signum()
            };
            side_of(place(other.0)) * side_of(place(other.1)) <= 0
        };
        let crossed = self
            .portals
            .iter()
            .filter(|&&other| straddles(portal, other) && straddles(other, portal));
        let (start, end) = (place(portal.0), place(portal.1));
        crossed.count() + usize::from(start.1.abs_diff(end.1) > 2 * start.0.abs_diff(end.0))
    }

    /// A ladder that alone makes the answer what it should be.
    fn deciding_ladder(&self, dice: &mut Dice) -> Portal {
        let goal = self.side * self.side;
        if self.moves == 1 {
            return (dice.within(2..=7), goal);
        }
        let moves_before = dice.within(1..=self.moves - 1);
        let moves_after = self.moves - moves_before;
        (1 + 6 * moves_before - dice.within(0..=5), goal - 6 * moves_after + dice.within(0..=5))
    }

    /// A portal between inner squares that spans from one row to half the board, with those
    /// lengths halved `halvings` times.
    fn random_portal(&self, dice: &mut Dice, is_ladder: bool, halvings: u32) -> Portal {
        let goal = self.side * self.side;
        let longest = ((goal / 2) >> halvings).clamp(1, goal - 3);
        let shortest = ((self.side + 1) >> halvings).clamp(1, longest);
        let length = dice.within(shortest..=longest);
        let low = dice.within(2..=goal - 1 - length);
        if is_ladder { (low, low + length) } else { (low + length, low) }
    }

    /// Whether the portal's squares are free, and the board with it has the answer.
    fn accepts(&self, portal: Portal) -> bool {
        let is_used =
            |square: u32| self.portals.iter().any(|&(from, to)| square == from || square == to);
        if is_used(portal.0) || is_used(portal.1) {
            return false;
        }
        let portals = self.portals.iter().copied().chain([portal]);
        Board::from_portals(self.side as usize, portals)
            .is_ok_and(|board| board.min_moves() == Some(self.moves))
    }
}
