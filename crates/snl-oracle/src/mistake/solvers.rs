//! The wrong solvers. The table in the parent module says what each does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search::Game;

pub(super) fn chains(game: &Game) -> i32 {
    // Where riding stops from each square, shared along a chain so that long ones stay linear.
    let mut stops: Vec<usize> = vec![0; game.portals.len()];
    for start in 1..=game.goal() {
        let mut square = start;
        let mut chain = Vec::new();
        while stops[square] == 0 {
            stops[square] = square;
            chain.push(square);
            square = game.end(square);
        }
        for link in chain.into_iter().take_while(|&link| link != square) {
            stops[link] = stops[square];
        }
    }
    game.search(|landed, queue| queue.visit(stops[landed]))
}

pub(super) fn rides_at_start(game: &Game) -> i32 {
    game.search_from(|from, queue| {
        for end in game.tries(game.end(from)).map(|landed| game.end(landed)) {
            let second_ride_wins = game.eager && game.end(end) == game.goal();
            queue.visit(if second_ride_wins { game.goal() } else { end });
        }
    })
}

pub(super) fn one_visited_set(game: &Game) -> i32 {
    game.search(|landed, queue| {
        if !queue.visited[landed] && (game.eager || !queue.visited[game.end(landed)]) {
            queue.visit(game.end(landed));
            queue.visited[landed] = true;
        }
    })
}

pub(super) fn landing_blocks_end(game: &Game) -> i32 {
    game.search(|landed, queue| {
        if game.eager || !queue.visited[game.end(landed)] {
            queue.visit(game.end(landed));
            queue.visited[landed] = true;
        }
    })
}

pub(super) fn end_blocks_landing(game: &Game) -> i32 {
    game.search(|landed, queue| {
        if !queue.visited[landed] {
            queue.visit(game.end(landed));
        }
    })
}

pub(super) fn optional_portals(game: &Game) -> i32 {
    game.search(|landed, queue| {
        queue.visit(game.end(landed));
        queue.visit(landed);
    })
}

pub(super) fn ignores_snakes(game: &Game) -> i32 {
    game.search(|landed, queue| queue.visit(game.end(landed).max(landed)))
}

pub(super) fn avoids_snakes(game: &Game) -> i32 {
    game.search(|landed, queue| {
        if game.end(landed) >= landed {
            queue.visit(game.end(landed));
        }
    })
}

pub(super) fn no_zigzag(game: &Game) -> i32 {
    with_rows_reversed(game, |rows_below| rows_below % 2 == 1)
}

pub(super) fn zigzag_from_top(game: &Game) -> i32 {
    with_rows_reversed(game, |_| game.side % 2 == 1)
}

/// The right search on a misread board, which may have a portal on its last square.
fn with_rows_reversed(game: &Game, reversed: impl Fn(usize) -> bool) -> i32 {
    let mut track = game.track.clone();
    for (rows_below, row) in track.portals[1..].chunks_mut(game.side).enumerate() {
        if reversed(rows_below) {
            row.reverse();
        }
    }
    if game.eager {
        track.portals[game.goal()] = None;
    }
    Game { track: &track, ..*game }.right_answer()
}

pub(super) fn top_left_goal(game: &Game) -> i32 {
    let top_left = if game.side % 2 == 1 { game.goal() - game.side + 1 } else { game.goal() };
    if game.portals[top_left].is_some() { -1 } else { game.right_answer() }
}

pub(super) fn five_sided_die(game: &Game) -> i32 {
    game.search_from(|from, queue| {
        for landed in game.tries(from).filter(|landed| landed - from < 6) {
            queue.visit(game.end(landed));
        }
    })
}

pub(super) fn zero_based_end(game: &Game) -> i32 {
    game.search(|landed, queue| {
        queue.visit(game.portals[landed].map_or(landed, |end| (end + 1).min(game.goal())));
    })
}

pub(super) fn depth_cap(game: &Game) -> i32 {
    let moves = game.right_answer();
    if moves <= game.side as i32 { moves } else { -1 }
}

pub(super) fn greedy(game: &Game) -> i32 {
    game.search_from(|from, queue| {
        if let Some(furthest) = game.tries(from).map(|landed| game.end(landed)).max() {
            queue.visit(furthest);
        }
    })
}

pub(super) fn memoised_dfs(game: &Game) -> i32 {
    // A square whose search is still open counts as having no route, and that gets cached.
    const NO_ROUTE: i32 = i32::MAX;
    let mut cache: Vec<Option<i32>> = vec![None; game.portals.len()];
    cache[1] = Some(NO_ROUTE);
    cache[game.goal()] = Some(0);
    let mut open = vec![1];
    while let Some(&from) = open.last() {
        let ends = || game.tries(from).map(|landed| game.end(landed));
        if let Some(next) = ends().find(|&end| cache[end].is_none()) {
            cache[next] = Some(NO_ROUTE);
            open.push(next);
        } else {
            cache[from] = ends().filter_map(|end| cache[end]).min().map(|m| m.saturating_add(1));
            open.pop();
        }
    }
    cache[1].filter(|&moves| moves != NO_ROUTE).unwrap_or(-1)
}

pub(super) fn zero_when_impossible(game: &Game) -> i32 {
    game.right_answer().max(0)
}

pub(super) fn depth_first(game: &Game) -> i32 {
    // An eager solver marks a square when it pushes it, and any other when it pops it.
    let mut marked = vec![false; game.portals.len()];
    marked[1] = game.eager;
    let mut stack = vec![(1, 0)];
    while let Some((from, moves)) = stack.pop() {
        if from == game.goal() {
            return moves;
        }
        if marked[from] && !game.eager {
            continue;
        }
        marked[from] = true;
        for end in game.tries(from).map(|landed| game.end(landed)) {
            if !marked[end] {
                marked[end] = game.eager;
                stack.push((end, moves + 1));
            }
        }
    }
    -1
}

pub(super) fn forward_pass(game: &Game) -> i32 {
    let mut best: Vec<Option<i32>> = vec![None; game.portals.len()];
    best[1] = Some(0);
    for from in 1..game.goal() {
        let Some(moves) = best[from] else { continue };
        for end in game.tries(from).map(|landed| game.end(landed)) {
            if best[end].is_none_or(|known| moves + 1 < known) {
                best[end] = Some(moves + 1);
            }
        }
    }
    best[game.goal()].unwrap_or(-1)
}

pub(super) fn ride_costs_a_move(game: &Game) -> i32 {
    if game.eager {
        return with_rides_at_two_moves(game);
    }
    // The player stops on the portal, and from there the only move is the ride.
    game.search_from(|from, queue| match game.portals[from] {
        Some(end) => queue.visit(end),
        None => game.tries(from).for_each(|landed| queue.visit(landed)),
    })
}

/// The cheapest win if the player rides at once, but pays a second move for it.
fn with_rides_at_two_moves(game: &Game) -> i32 {
    let mut settled = vec![false; game.portals.len()];
    let mut cheapest_first = BinaryHeap::from([Reverse((0, 1))]);
    while let Some(Reverse((moves, from))) = cheapest_first.pop() {
        if from == game.goal() {
            return moves;
        }
        if !settled[from] {
            settled[from] = true;
            for landed in game.tries(from) {
                let cost = if game.portals[landed].is_some() { 2 } else { 1 };
                cheapest_first.push(Reverse((moves + cost, game.end(landed))));
            }
        }
    }
    -1
}
