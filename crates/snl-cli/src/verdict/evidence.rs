//! Every observation of a solution.

use std::collections::HashMap;

use snl_core::Board;

use super::boards::has_cycle;
use super::failure::right_answer;
use super::parts::{Part, Tally};
use crate::solution::Reply;

#[derive(Clone, Debug, PartialEq)]
pub enum Seen {
    Right,
    /// A timeout here has outlasted the full limit.
    Wrong(Reply),
    /// The solution ran past a short limit, and might still have answered.
    Stopped,
}

impl Seen {
    /// Whether the solution ran until some limit stopped it.
    pub fn is_runaway(&self) -> bool {
        match self {
            Self::Right => false,
            Self::Wrong(reply) => reply.is_runaway(),
            Self::Stopped => true,
        }
    }
}

pub struct Sample {
    pub board: Board,
    pub part: Part,
    pub has_cycle: bool,
    pub seen: Seen,
}

impl Sample {
    pub fn is_wrong(&self) -> bool {
        matches!(self.seen, Seen::Wrong(_))
    }

    /// The number that the solution gave, if it gave one.
    pub fn answer(&self) -> Option<i64> {
        match self.seen {
            Seen::Right => Some(right_answer(&self.board)),
            Seen::Wrong(Reply::Answer(got)) => Some(got),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Evidence {
    pub samples: Vec<Sample>,
    places: HashMap<Board, usize>,
}

impl Evidence {
    /// Replaces what was seen of that board before, unless that said more.
    pub fn add(&mut self, board: &Board, seen: Seen) {
        if let Some(&place) = self.places.get(board) {
            if seen != Seen::Stopped {
                self.samples[place].seen = seen;
            }
            return;
        }
        self.places.insert(board.clone(), self.samples.len());
        let (part, has_cycle) = (Part::of(board), has_cycle(board));
        self.samples.push(Sample { board: board.clone(), part, has_cycle, seen });
    }

    pub fn sample(&self, board: &Board) -> Option<&Sample> {
        self.places.get(board).map(|&place| &self.samples[place])
    }

    pub fn of(&self, board: &Board) -> Option<&Seen> {
        self.sample(board).map(|sample| &sample.seen)
    }

    /// What the clues to a failure with this reply are drawn from. A board that the solution did
    /// not finish says nothing about its answers or its crashes.
    pub fn bearing_on(&self, reply: &Reply) -> Vec<&Sample> {
        let bears = |sample: &&Sample| reply.is_runaway() || !sample.seen.is_runaway();
        self.samples.iter().filter(bears).collect()
    }

    pub fn in_part(&self, part: Part) -> impl Iterator<Item = &Sample> + Clone {
        self.samples.iter().filter(move |sample| sample.part == part)
    }

    /// Counts a part. With no sure failure, one that was cut short or has a stopped board counts as not
    /// examined.
    pub fn tally(&self, part: Part, is_examined: bool) -> Tally {
        let passed = self.in_part(part).filter(|sample| sample.seen == Seen::Right).count();
        let wrong = self.in_part(part).filter(|sample| sample.is_wrong()).count();
        if wrong == 0 && (!is_examined || passed < self.in_part(part).count()) {
            Tally { part, passed: 0, total: 0 }
        } else {
            Tally { part, passed, total: passed + wrong }
        }
    }
}
