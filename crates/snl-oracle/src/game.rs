//! The right game and its search, with a field for each way in which a solution departs from them.

pub(crate) mod solvers;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use crate::track::Track;

pub(crate) struct Game {
    pub(crate) side: usize,
    /// By label. Square 0 and the one past the last are there too, for a ride that ends on them.
    pub(crate) portals: Vec<Option<usize>>,
    /// A habit: it tries rolls from the highest down.
    pub(crate) rolls_down: bool,
    /// A habit: it marks a square, or wins on it, as soon as it is touched.
    pub(crate) eager: bool,
    /// A habit: it marks its first square as visited.
    pub(crate) marks_start: bool,
    pub(crate) die: RangeInclusive<usize>,
    pub(crate) start: usize,
    pub(crate) goal: usize,
    pub(crate) last_landing: usize,
    /// No move ends further, even if its ride does.
    pub(crate) last_end: usize,
    pub(crate) gives_up: bool,
    /// These two are asked about a landing and its end.
    pub(crate) avoids: fn(usize, usize) -> bool,
    pub(crate) may_decline: fn(usize, usize) -> bool,
    pub(crate) solver: fn(&Self) -> i32,
    pub(crate) extra_moves: i32,
    pub(crate) no_win: fn(&Self) -> i32,
}

pub(crate) struct Queue {
    pub(crate) visited: Vec<bool>,
    pub(crate) squares: Vec<usize>,
}

impl Queue {
    /// Marks and queues a square, unless it is marked already.
    pub(crate) fn visit(&mut self, square: usize) {
        if !self.visited[square] {
            self.visited[square] = true;
            self.squares.push(square);
        }
    }
}

impl Game {
    pub(crate) fn right(track: Track, side: usize, rolls_down: bool, eager: bool) -> Self {
        let goal = track.goal();
        let mut portals = track.portals;
        portals.push(None);
        Self {
            side,
            portals,
            rolls_down,
            eager,
            marks_start: true,
            die: 1..=6,
            start: 1,
            goal,
            last_landing: goal,
            last_end: goal + 1,
            gives_up: false,
            avoids: |_, _| false,
            may_decline: |_, _| false,
            solver: Self::breadth_first,
            extra_moves: 0,
            no_win: |_| -1,
        }
    }

    pub(crate) fn answer(mut self) -> i32 {
        if self.gives_up {
            return -1;
        }
        // A misread board may have a portal on its goal.
        if self.eager {
            self.portals[self.goal] = None;
        }
        match (self.solver)(&self) {
            -1 => (self.no_win)(&self),
            moves => moves + self.extra_moves,
        }
    }

    /// Gives each portal the end that `change` makes of its start and its end, or removes it.
    pub(crate) fn change_portals(&mut self, change: impl Fn(usize, usize) -> Option<usize>) {
        for (from, portal) in self.portals.iter_mut().enumerate() {
            *portal = portal.and_then(|to| change(from, to));
        }
    }

    /// Where a move that lands on `landed` ends.
    pub(crate) fn end(&self, landed: usize) -> usize {
        self.portals[landed].unwrap_or(landed).min(self.last_end)
    }

    /// The landings from `from`, in the order that this solver tries them.
    pub(crate) fn tries(&self, from: usize) -> impl Iterator<Item = usize> {
        let (first, last) =
            (from + self.die.start(), (from + self.die.end()).min(self.last_landing));
        let in_order = move |landed| if self.rolls_down { first + last - landed } else { landed };
        (first..=last).map(in_order).filter(|&landed| !(self.avoids)(landed, self.end(landed)))
    }

    pub(crate) fn first_queue(&self) -> Queue {
        let mut visited = vec![false; self.portals.len()];
        visited[self.start] = self.marks_start;
        Queue { visited, squares: vec![self.start] }
    }

    /// The moves to the goal, or else how many rounds it took to run out of squares. `expand`
    /// queues the moves from one square.
    fn explore(&self, expand: impl Fn(usize, &mut Queue)) -> Result<i32, i32> {
        let mut queue = self.first_queue();
        let mut moves = 0;
        while !queue.squares.contains(&self.goal) {
            if queue.squares.is_empty() {
                return Err(moves);
            }
            for from in std::mem::take(&mut queue.squares) {
                expand(from, &mut queue);
            }
            moves += 1;
        }
        Ok(moves)
    }

    /// Searches breadth first. `expand` queues the moves from one square.
    pub(crate) fn search_from(&self, expand: impl Fn(usize, &mut Queue)) -> i32 {
        self.explore(expand).unwrap_or(-1)
    }

    /// Searches with every roll. `land` queues the move that lands on one square.
    pub(crate) fn search(&self, land: impl Fn(usize, &mut Queue)) -> i32 {
        self.search_from(|from, queue| self.tries(from).for_each(|landed| land(landed, queue)))
    }

    pub(crate) fn queue_moves(&self, from: usize, queue: &mut Queue) {
        for landed in self.tries(from) {
            queue.visit(self.end(landed));
            if (self.may_decline)(landed, self.end(landed)) {
                queue.visit(landed);
            }
        }
    }

    pub(crate) fn breadth_first(&self) -> i32 {
        self.search_from(|from, queue| self.queue_moves(from, queue))
    }

    /// How many rounds the search takes, whether or not it wins.
    pub(crate) fn rounds(&self) -> i32 {
        let (Ok(rounds) | Err(rounds)) = self.explore(|from, queue| self.queue_moves(from, queue));
        rounds
    }

    /// The cheapest win if a move with a ride costs `ride`, or `winning_ride` if that ends the game.
    pub(crate) fn cheapest_first(&self, ride: i32, winning_ride: i32) -> i32 {
        let mut settled = vec![false; self.portals.len()];
        let mut open = BinaryHeap::from([Reverse((0, self.start))]);
        while let Some(Reverse((moves, from))) = open.pop() {
            if from == self.goal {
                return moves;
            } else if settled[from] {
                continue;
            }
            settled[from] = true;
            for landed in self.tries(from) {
                let end = self.end(landed);
                if self.portals[landed].is_some() {
                    let cost = if end == self.goal { winning_ride } else { ride };
                    open.push(Reverse((moves + cost, end)));
                }
                if self.portals[landed].is_none() || (self.may_decline)(landed, end) {
                    open.push(Reverse((moves + 1, landed)));
                }
            }
        }
        -1
    }
}
