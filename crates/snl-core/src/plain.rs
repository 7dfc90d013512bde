//! The textbook breadth-first search, for routes and distances.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use crate::{Board, Move};

impl Board {
    /// The fewest moves that end on each square, or `None` where none do. Takes O(n²) time.
    ///
    /// Index 0 is square 1. Landing on a portal is not ending there.
    ///
    /// ```
    /// let board = snl_core::Board::from_portals(2, [(2, 3)])?;
    /// assert_eq!(board.distances(), [Some(0), None, Some(1), Some(1)]);
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn distances(&self) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.goal() as usize];
        distances[0] = Some(0);
        self.search(|from, to| {
            distances[to as usize - 1] = distances[from as usize - 1].map(|moves| moves + 1);
        });
        distances
    }

    /// The moves of a shortest win, or `None` if there is no win. Takes O(n²) time.
    ///
    /// Of the shortest routes, it is the one whose rolls come first in dictionary order. The first
    /// move starts on square 1 and the last ends on n².
    ///
    /// ```
    /// let route = snl_core::Board::from_portals(3, [])?.shortest_route().unwrap();
    /// assert!(route.iter().map(|step| step.roll()).eq([2, 6]));
    /// # Ok::<(), snl_core::BoardError>(())
    /// ```
    pub fn shortest_route(&self) -> Option<Vec<Move>> {
        // Square 0 has no moves, so the way back from an unreached square ends at once.
        let mut previous = vec![0; self.goal() as usize + 1];
        self.search(|from, to| previous[to as usize] = from);
        let mut route = Vec::new();
        let mut square = self.goal();
        while square != 1 {
            let from = previous[square as usize];
            route.push(self.moves_from(from).find(|step| step.ended() == square)?);
            square = from;
        }
        route.reverse();
        Some(route)
    }

    /// Calls `found(from, to)` for the first move that ends on each square. Low rolls go first, so
    /// the squares at one distance come in the dictionary order of their routes.
    fn search(&self, mut found: impl FnMut(u32, u32)) {
        let mut visited = vec![false; self.goal() as usize + 1];
        visited[1] = true;
        let mut queue = VecDeque::from([1]);
        while let Some(from) = queue.pop_front() {
            for ended in self.moves_from(from).map(Move::ended) {
                if !visited[ended as usize] {
                    visited[ended as usize] = true;
                    found(from, ended);
                    queue.push_back(ended);
                }
            }
        }
    }

    fn moves_from(&self, square: u32) -> impl Iterator<Item = Move> {
        (1..=6).map_while(move |roll| self.play(square, roll))
    }
}
