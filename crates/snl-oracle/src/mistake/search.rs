//! The right search, from which each wrong solver departs in one way.

use std::ops::Deref;

use crate::track::Track;

/// A board, and the habits of the person who wrote the solver.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    pub(super) track: &'a Track,
    pub(super) side: usize,
    /// Tries rolls from 6 down.
    pub(super) rolls_down: bool,
    /// Marks a square, or wins on it, as soon as it is touched.
    pub(super) eager: bool,
}

impl Deref for Game<'_> {
    type Target = Track;

    fn deref(&self) -> &Track {
        self.track
    }
}

pub(super) struct Queue {
    pub(super) visited: Vec<bool>,
    squares: Vec<usize>,
}

impl Queue {
    /// Marks and queues a square, unless it is marked already.
    pub(super) fn visit(&mut self, square: usize) {
        if !self.visited[square] {
            self.visited[square] = true;
            self.squares.push(square);
        }
    }
}

impl Game<'_> {
    /// The landings from `from`, in the order that this solver tries them.
    pub(super) fn tries(&self, from: usize) -> impl Iterator<Item = usize> {
        let landings = self.landings(from);
        let mirror = landings.start() + landings.end();
        landings.map(move |landed| if self.rolls_down { mirror - landed } else { landed })
    }

    /// Searches breadth first. `expand` queues the moves from one square.
    pub(super) fn search_from(&self, expand: impl Fn(usize, &mut Queue)) -> i32 {
        let mut queue = Queue { visited: vec![false; self.portals.len()], squares: Vec::new() };
        queue.visit(1);
        let mut moves = 0;
        while !queue.squares.contains(&self.goal()) {
            if queue.squares.is_empty() {
                return -1;
            }
            for from in std::mem::take(&mut queue.squares) {
                expand(from, &mut queue);
            }
            moves += 1;
        }
        moves
    }

    /// Searches with every roll. `land` queues the move that lands on one square.
    pub(super) fn search(&self, land: impl Fn(usize, &mut Queue)) -> i32 {
        self.search_from(|from, queue| self.tries(from).for_each(|landed| land(landed, queue)))
    }

    pub(super) fn right_answer(&self) -> i32 {
        self.search(|landed, queue| queue.visit(self.end(landed)))
    }
}
