//! A board with a route, or with the squares that can be reached, ready to show to a person.

mod grid;
mod story;
mod svg;

use std::fmt;

use snl_core::{Board, Move};

pub const MAX_DRAWN_SIDE: usize = 50;

pub struct Picture<'a> {
    board: &'a Board,
    route: Vec<Move>,
    /// If the point is that no route wins: the squares where a move can end, in order.
    reachable: Option<Vec<u32>>,
    /// The sentence that it all leads to.
    verdict: String,
}

impl<'a> Picture<'a> {
    pub fn of_answer(board: &'a Board) -> Self {
        if let Some(route) = board.shortest_route() {
            let (moves, goal) = (route.len(), board.goal());
            let verdict = format!("The answer is {moves}: no route to {goal} is shorter.");
            return Self::of_route(board, route, verdict);
        }
        let reachable = (1..).zip(board.distances()).filter_map(|(square, d)| d.and(Some(square)));
        let verdict = format!("The answer is -1: no route reaches {}.", board.goal());
        Self { board, route: Vec::new(), reachable: Some(reachable.collect()), verdict }
    }

    pub fn of_route(board: &'a Board, route: Vec<Move>, verdict: String) -> Self {
        Self { board, route, reachable: None, verdict }
    }

    /// A self-contained SVG document, if the board is small enough to draw.
    pub fn svg(&self) -> Option<String> {
        (self.board.side() <= MAX_DRAWN_SIDE).then(|| svg::Svg(self).to_string())
    }

    fn can_reach(&self, square: u32) -> Option<bool> {
        Some(self.reachable.as_ref()?.binary_search(&square).is_ok())
    }

    /// The numbers of the moves that end on `square`, such as "2" or "2,5".
    fn moves_ending_on(&self, square: u32) -> Option<String> {
        let numbers = (1..).zip(&self.route).filter(|(_, step)| step.ended() == square);
        let numbers: Vec<String> =
            numbers.map(|(number, _): (usize, _)| number.to_string()).collect();
        match &numbers[..] {
            [] => None,
            [first, .., _, last] => Some(format!("{first}…{last}")),
            _ => Some(numbers.join(",")),
        }
    }

    fn rides_from(&self, square: u32) -> bool {
        self.route.iter().any(|step| step.landed() == square) && self.board.portal(square).is_some()
    }
}

/// For the terminal, with colour codes that the output strips where they are not wanted.
impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board.side() {
            ..=MAX_DRAWN_SIDE => grid::draw(self, f)?,
            side => {
                writeln!(f, "The side is {side}, and only sides up to {MAX_DRAWN_SIDE} are drawn.")?
            }
        }
        writeln!(f)?;
        story::tell(self, f)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Portal {
    Ladder,
    Snake,
    Loop,
}

impl Portal {
    fn between(from: u32, to: u32) -> Self {
        match to.cmp(&from) {
            std::cmp::Ordering::Greater => Self::Ladder,
            std::cmp::Ordering::Less => Self::Snake,
            std::cmp::Ordering::Equal => Self::Loop,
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
