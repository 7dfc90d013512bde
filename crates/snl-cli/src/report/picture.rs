//! A game with a route, or with the squares that can be reached, ready to show to a person.

mod drawing;
mod grid;
mod layout;
mod shapes;
mod sheet;
mod story;

use std::cmp::Ordering;
use std::fmt;

use snl_core::{Move, Track};

use crate::formats::side_of;
use layout::Layout;
pub use sheet::{MOST_PER_SHEET, svg};
pub use story::{list_moves, runs};

pub const MAX_DRAWN_SIDE: u32 = 50;

pub struct Picture<'a> {
    track: &'a Track,
    route: Vec<Move>,
    /// If the point is that no route wins: the squares where a move can end, in order.
    reachable: Option<Vec<u32>>,
    /// The sentence that it all leads to.
    verdict: String,
    /// Whether it leaves the answer for a student to fill in.
    is_question: bool,
}

impl<'a> Picture<'a> {
    pub fn of_answer(track: &'a Track) -> Self {
        let goal = track.goal();
        if let Some(route) = track.shortest_route() {
            let verdict = format!("The answer is {}: no route to {goal} is shorter.", route.len());
            return Self::of_route(track, route, verdict);
        }
        let reached = (1..).zip(track.distances()).filter(|(_, distance)| distance.is_some());
        let reachable = Some(reached.map(|(square, _)| square).collect());
        let verdict = format!("The answer is -1: no route reaches {goal}.");
        Self { track, route: Vec::new(), reachable, verdict, is_question: false }
    }

    pub fn of_route(track: &'a Track, route: Vec<Move>, verdict: String) -> Self {
        Self { track, route, reachable: None, verdict, is_question: false }
    }

    /// The game alone, with nothing that gives its answer away.
    pub fn of_question(track: &'a Track) -> Self {
        let start = if track.start() == 0 { "off the board" } else { "square 1" };
        let blank = format!("Fewest moves from {start} to {}: ______", track.goal());
        Self { is_question: true, ..Self::of_route(track, Vec::new(), blank) }
    }

    pub fn can_be_drawn(&self) -> bool {
        self.track.goal() <= MAX_DRAWN_SIDE * MAX_DRAWN_SIDE
    }

    /// For the terminal, with colour codes that the output strips where they are not wanted.
    pub fn grid(&self) -> String {
        grid::draw(self)
    }

    fn layout(&self) -> Layout {
        Layout::new(self.track)
    }

    fn can_reach(&self, square: u32) -> Option<bool> {
        Some(self.reachable.as_ref()?.binary_search(&square).is_ok())
    }

    /// If no route wins: the furthest square that the player can reach.
    fn furthest(&self) -> Option<u32> {
        Some(self.reachable.as_ref()?.last().copied().unwrap_or(self.track.start()))
    }

    /// Whether a roll from the furthest square lands here. All six such squares hold snakes.
    fn is_wall(&self, square: u32) -> bool {
        self.furthest().is_some_and(|furthest| (furthest + 1..=furthest + 6).contains(&square))
    }

    fn rides_from(&self, square: u32) -> bool {
        self.track.portal(square).is_some() && self.route.iter().any(|step| step.landed() == square)
    }
}

/// The grid, then the moves in words.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match side_of(self.track) {
            _ if self.can_be_drawn() => writeln!(f, "{}", self.grid())?,
            Some(side) => writeln!(
                f,
                "The side is {side}, and only sides up to {MAX_DRAWN_SIDE} are drawn.\n"
            )?,
            None => {
                writeln!(f, "Only tracks of up to {} squares are drawn.\n", MAX_DRAWN_SIDE.pow(2))?
            }
        }
        story::tell(self, f)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum PortalKind {
    Ladder,
    Snake,
    Loop,
}

impl PortalKind {
    fn between(from: u32, to: u32) -> Self {
        match to.cmp(&from) {
            Ordering::Greater => Self::Ladder,
            Ordering::Less => Self::Snake,
            Ordering::Equal => Self::Loop,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Snake => "snake",
            Self::Loop => "self-loop",
        }
    }
}
