//! The textbook breadth-first search, for routes and distances.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use crate::{Move, Track};

/// In place of the square that another was first reached from.
const UNREACHED: u32 = u32::MAX;

impl Track {
    /// The fewest moves that end on each square, or `None` where none do. Takes O(squares) time.
    ///
    /// Index 0 is square 1, wherever play starts. Landing on a portal is not ending there. So a
    /// player who is off the board has no entry: their distance is 0, and the others count from them.
    ///
    /// # Examples
    ///
    /// ```
    /// let track = snl_core::Track::off_board(3, [(2, 3)])?;
    /// assert_eq!(track.distances(), [Some(1), None, Some(1)]);
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[must_use]
    pub fn distances(&self) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.goal() as usize + 1];
        distances[self.start() as usize] = Some(0);
        self.search(self.start(), |from, to| {
            distances[to as usize] = distances[from as usize].map(|moves| moves + 1);
        });
        distances.remove(0);
        distances
    }

    /// For each square, the fewest moves that win for a player whose last move ended there, or `None`
    /// where none do. It is one search, in O(squares) time.
    ///
    /// Index 0 is square 1, wherever play starts. A portal that starts on the square is not ridden.
    /// A player who is off the board has no entry: for them, use [`min_moves`](Self::min_moves), or
    /// [`shortest_route_from(0)`](Self::shortest_route_from) for the moves themselves.
    ///
    /// # Examples
    ///
    /// ```
    /// let track = snl_core::Track::new(30, [(14, 30)])?;
    /// let to_goal = track.moves_to_goal();
    /// assert_eq!((to_goal[10 - 1], to_goal[14 - 1], to_goal[30 - 1]), (Some(1), Some(3), Some(0)));
    ///
    /// let track = snl_core::Track::off_board(7, [])?;
    /// assert_eq!((track.min_moves(), track.moves_to_goal()[0]), (Some(2), Some(1)));
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[must_use]
    pub fn moves_to_goal(&self) -> Vec<Option<u32>> {
        // For each square, a linked list of the landings whose move ends there. 0 ends a list.
        let squares = self.goal() as usize;
        let mut first_landing = vec![0; squares + 1];
        let mut next_landing = vec![0; squares + 1];
        for landed in 1..=self.goal() {
            let ended = self.portal(landed).unwrap_or(landed) as usize;
            next_landing[landed as usize] = first_landing[ended];
            first_landing[ended] = landed;
        }
        let mut to_goal = vec![None; squares];
        to_goal[squares - 1] = Some(0);
        let mut queue = VecDeque::from([(self.goal(), 0)]);
        while let Some((ended, moves)) = queue.pop_front() {
            let mut landed = first_landing[ended as usize];
            while landed != 0 {
                for from in landed.saturating_sub(6).max(1)..landed {
                    if to_goal[from as usize - 1].is_none() {
                        to_goal[from as usize - 1] = Some(moves + 1);
                        queue.push_back((from, moves + 1));
                    }
                }
                landed = next_landing[landed as usize];
            }
        }
        to_goal
    }

    /// The moves of a shortest win, or `None` if there is no win. Takes O(squares) time.
    ///
    /// Of the shortest routes, it is the one whose rolls come first in dictionary order. The first
    /// move begins on the [`start`](Self::start), and the last ends on the last square.
    ///
    /// # Examples
    ///
    /// ```
    /// let route = snl_core::Track::new(9, [])?.shortest_route().unwrap();
    /// assert!(route.iter().map(|step| step.roll()).eq([2, 6]));
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[must_use]
    pub fn shortest_route(&self) -> Option<Vec<Move>> {
        self.shortest_route_from(self.start())
    }

    /// The [`shortest_route`](Self::shortest_route) for a player whose last move ended on `square`.
    ///
    /// A portal that starts there is not ridden. The route is empty on the last square, and `None`
    /// if there is no win or no such square.
    ///
    /// # Examples
    ///
    /// ```
    /// let track = snl_core::Track::new(30, [(14, 30)])?;
    /// assert_eq!(track.shortest_route_from(10).unwrap()[0].roll(), 4);
    /// assert_eq!(track.shortest_route_from(14).unwrap().len(), 3);
    /// # Ok::<(), snl_core::TrackError>(())
    /// ```
    #[must_use]
    pub fn shortest_route_from(&self, square: u32) -> Option<Vec<Move>> {
        if !(self.start()..=self.goal()).contains(&square) {
            return None;
        }
        let mut previous = vec![UNREACHED; self.goal() as usize + 1];
        self.search(square, |from, to| previous[to as usize] = from);
        let mut route = Vec::new();
        let mut end = self.goal();
        while end != square {
            let from = previous[end as usize];
            if from == UNREACHED {
                return None;
            }
            route.extend(self.moves_from(from).find(|step| step.ended() == end));
            end = from;
        }
        route.reverse();
        Some(route)
    }

    /// Calls `found(from, to)` for the first move that ends on each square. Low rolls go first, so
    /// the squares at one distance come in the dictionary order of their routes.
    fn search(&self, start: u32, mut found: impl FnMut(u32, u32)) {
        let mut visited = vec![false; self.goal() as usize + 1];
        visited[start as usize] = true;
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for landed in from + 1..(from + 7).min(self.goal() + 1) {
                let ended = self.portal(landed).unwrap_or(landed);
                if !visited[ended as usize] {
                    visited[ended as usize] = true;
                    found(from, ended);
                    queue.push_back(ended);
                }
            }
        }
    }
}
