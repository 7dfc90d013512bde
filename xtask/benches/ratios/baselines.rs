//! What `snl` is measured against. Each is written as a good programmer would, and stays so.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufWriter, Write};

use snl_core::Board;

/// The textbook solver, which does no validation.
pub fn textbook(rows: &[Vec<i32>]) -> i32 {
    let side = rows.len();
    let goal = side * side;
    let mut visited = vec![false; goal + 1];
    visited[1] = true;
    let mut queue = VecDeque::from([(1, 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        for landed in square + 1..(square + 7).min(goal + 1) {
            let (up, offset) = ((landed - 1) / side, (landed - 1) % side);
            let column = if up % 2 == 0 { offset } else { side - 1 - offset };
            let cell = rows[side - 1 - up][column];
            let end = if cell == -1 { landed } else { cell as usize };
            if end == goal {
                return moves + 1;
            }
            if !visited[end] {
                visited[end] = true;
                queue.push_back((end, moves + 1));
            }
        }
    }
    -1
}

/// The floor for anything that validates.
pub fn read_every_cell(rows: &[Vec<i32>]) -> i32 {
    rows.iter().fold(0, |all, row| row.iter().fold(all, |all, cell| all ^ cell))
}

/// Where a move ends, by the square that it lands on. Built outside the timing.
pub fn move_ends(board: &Board) -> Vec<u32> {
    (0..=board.goal()).map(|square| board.portal(square).unwrap_or(square)).collect()
}

fn ends_from(ends: &[u32], square: u32) -> &[u32] {
    &ends[square as usize + 1..(square as usize + 7).min(ends.len())]
}

/// A good flat search: a `Vec` as queue, and an early exit.
pub fn flat(ends: &[u32]) -> i32 {
    let goal = ends.len() as u32 - 1;
    let mut visited = vec![false; ends.len()];
    visited[1] = true;
    let mut queue = Vec::with_capacity(ends.len());
    queue.push(1);
    let (mut head, mut moves) = (0, 0);
    while head < queue.len() {
        moves += 1;
        let level = head..queue.len();
        head = level.end;
        for index in level {
            for &end in ends_from(ends, queue[index]) {
                if end == goal {
                    return moves;
                }
                if !visited[end as usize] {
                    visited[end as usize] = true;
                    queue.push(end);
                }
            }
        }
    }
    -1
}

pub fn pathfinding(ends: &[u32]) -> i32 {
    let goal = ends.len() as u32 - 1;
    let successors = |&square: &u32| ends_from(ends, square).iter().copied();
    let path = pathfinding::prelude::bfs(&1, successors, |&square| square == goal);
    path.map_or(-1, |path| path.len() as i32 - 1)
}

/// `snl solve` from `serde_json` and the textbook solver, a line at a time.
pub fn solve_lines() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        let rows: Vec<Vec<i32>> = serde_json::from_str(&line)?;
        writeln!(output, "{}", textbook(&rows))?;
        line.clear();
    }
    output.flush()
}

/// The same for JSON over many lines, which it reads all at once.
pub fn solve_indented() -> io::Result<()> {
    let (text, mut output) =
        (io::read_to_string(io::stdin())?, BufWriter::new(io::stdout().lock()));
    for rows in serde_json::Deserializer::from_str(&text).into_iter::<Vec<Vec<i32>>>() {
        writeln!(output, "{}", textbook(&rows?))?;
    }
    output.flush()
}

/// The same for grids, from the standard library's `parse`.
pub fn solve_grids() -> io::Result<()> {
    let (text, mut output) =
        (io::read_to_string(io::stdin())?, BufWriter::new(io::stdout().lock()));
    let mut numbers =
        text.split_ascii_whitespace().map(|word| word.parse::<i32>().expect("a number"));
    while let Some(side) = numbers.next() {
        let rows: Vec<Vec<i32>> =
            (0..side).map(|_| numbers.by_ref().take(side as usize).collect()).collect();
        writeln!(output, "{}", textbook(&rows))?;
    }
    output.flush()
}

/// The strongest rival from the matrix: flatten it once, then run the flat search. No validation.
pub fn flatten_then_search(rows: &[Vec<i32>]) -> i32 {
    let mut ends: Vec<u32> = Vec::with_capacity(rows.len() * rows.len() + 1);
    ends.push(0);
    for (up, row) in rows.iter().rev().enumerate() {
        let first = ends.len() as u32;
        let end = |(offset, &cell): (usize, &i32)| {
            if cell == -1 { first + offset as u32 } else { cell as u32 }
        };
        if up % 2 == 0 {
            ends.extend(row.iter().enumerate().map(end));
        } else {
            ends.extend(row.iter().rev().enumerate().map(end));
        }
    }
    flat(&ends)
}
