//! The searches and changes that are too long for a row of the table of rules.

use super::Game;

/// Makes each portal lead to where riding on and on would stop.
pub(crate) fn join_chains(game: &mut Game) {
    // Shared along a chain, so that long ones stay linear.
    let mut stops: Vec<Option<usize>> = vec![None; game.portals.len()];
    for start in 0..stops.len() {
        let mut square = start;
        let mut chain = Vec::new();
        while stops[square].is_none() {
            stops[square] = Some(square);
            chain.push(square);
            square = game.end(square);
        }
        for link in chain.into_iter().take_while(|&link| link != square) {
            stops[link] = stops[square];
        }
    }
    game.change_portals(|from, _| stops[from]);
}

pub(crate) fn rides_at_start(game: &Game) -> i32 {
    game.search_from(|from, queue| {
        for end in game.tries(game.end(from)).map(|landed| game.end(landed)) {
            let second_ride_wins = game.eager && game.end(end) == game.goal;
            queue.visit(if second_ride_wins { game.goal } else { end });
        }
    })
}

pub(crate) fn one_visited_set(game: &Game) -> i32 {
    game.search(|landed, queue| {
        if !queue.visited[landed] && (game.eager || !queue.visited[game.end(landed)]) {
            queue.visit(game.end(landed));
            queue.visited[landed] = true;
        }
    })
}

pub(crate) fn landing_blocks_end(game: &Game) -> i32 {
    game.search(|landed, queue| {
        if game.eager || !queue.visited[game.end(landed)] {
            queue.visit(game.end(landed));
            queue.visited[landed] = true;
        }
    })
}

pub(crate) fn end_blocks_landing(game: &Game) -> i32 {
    game.search(|landed, queue| {
        if !queue.visited[landed] {
            queue.visit(game.end(landed));
        }
    })
}

pub(crate) fn depth_cap(game: &Game) -> i32 {
    let moves = game.breadth_first();
    if moves <= game.side as i32 { moves } else { -1 }
}

pub(crate) fn greedy(game: &Game) -> i32 {
    game.search_from(|from, queue| {
        if let Some(furthest) = game.tries(from).map(|landed| game.end(landed)).max() {
            queue.visit(furthest);
        }
    })
}

pub(crate) fn memoised_dfs(game: &Game) -> i32 {
    // A square whose search is still open counts as having no route, and that gets cached.
    const NO_ROUTE: i32 = i32::MAX;
    let mut cache: Vec<Option<i32>> = vec![None; game.portals.len()];
    cache[game.start] = Some(NO_ROUTE);
    cache[game.goal] = Some(0);
    let mut open = vec![game.start];
    while let Some(&from) = open.last() {
        let ends = || game.tries(from).map(|landed| game.end(landed));
        if let Some(next) = ends().find(|&end| cache[end].is_none()) {
            cache[next] = Some(NO_ROUTE);
            open.push(next);
        } else {
            let fewest = ends().filter_map(|end| cache[end]).min().unwrap_or(NO_ROUTE);
            cache[from] = Some(fewest.saturating_add(1));
            open.pop();
        }
    }
    cache[game.start].filter(|&moves| moves != NO_ROUTE).unwrap_or(-1)
}

pub(crate) fn depth_first(game: &Game) -> i32 {
    // An eager solver marks a square when it pushes it, and any other when it pops it.
    let mut marked = vec![false; game.portals.len()];
    marked[game.start] = game.eager && game.marks_start;
    let mut stack = vec![(game.start, 0)];
    while let Some((from, moves)) = stack.pop() {
        if from == game.goal {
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

pub(crate) fn forward_pass(game: &Game) -> i32 {
    let mut best: Vec<Option<i32>> = vec![None; game.portals.len()];
    best[game.start] = Some(0);
    for from in game.start..game.goal {
        let Some(moves) = best[from] else { continue };
        for end in game.tries(from).map(|landed| game.end(landed)) {
            if best[end].is_none_or(|known| moves + 1 < known) {
                best[end] = Some(moves + 1);
            }
        }
    }
    best[game.goal].unwrap_or(-1)
}

pub(crate) fn ride_costs_a_move(game: &Game) -> i32 {
    if game.eager {
        return game.cheapest_first(2, 2);
    }
    // The player stops on the portal, and from there the only move is the ride.
    game.search_from(|from, queue| match game.portals[from] {
        Some(end) => queue.visit(end),
        None => game.tries(from).for_each(|landed| queue.visit(landed)),
    })
}

/// Searches breadth first, but counts a move whenever `is_level_over` says so. That is told how many
/// squares have been taken since the last move, and how many are waiting.
pub(crate) fn miscounts_levels(game: &Game, is_level_over: fn(usize, usize) -> bool) -> i32 {
    let mut queue = game.first_queue();
    let mut moves = 0;
    let mut level_start = 0;
    let mut taken = 0;
    while let Some(&from) = queue.squares.get(taken) {
        if from == game.goal {
            return moves;
        }
        taken += 1;
        game.queue_moves(from, &mut queue);
        if game.eager && queue.visited[game.goal] {
            return moves + 1;
        }
        if is_level_over(taken - level_start, queue.squares.len() - taken) {
            moves += 1;
            level_start = taken;
        }
    }
    -1
}

/// When a search reads the goal's count.
#[derive(PartialEq)]
pub(crate) enum Reading {
    WhenQueued,
    WhenTaken,
    AtTheEnd,
}

/// An eager solver has one table for its counts and for what it has visited.
pub(crate) fn overwrites_counts(game: &Game, reading: Reading) -> i32 {
    let mut queue = game.first_queue();
    let mut counts = vec![-1; game.portals.len()];
    counts[game.start] = 0;
    let mut taken = 0;
    while let Some(&from) = queue.squares.get(taken) {
        if from == game.goal && reading == Reading::WhenTaken {
            break;
        }
        taken += 1;
        for landed in game.tries(from) {
            if queue.visited[landed] {
                continue;
            }
            let end = game.end(landed);
            queue.visited[landed] = true;
            if game.eager {
                queue.visited[end] = true;
                counts[landed] = counts[from] + 1;
            }
            counts[end] = counts[from] + 1;
            queue.squares.push(end);
            if end == game.goal && reading == Reading::WhenQueued {
                return counts[end];
            }
        }
    }
    counts[game.goal]
}

pub(crate) fn skips_visited_rides(game: &Game) -> i32 {
    game.search(|landed, queue| {
        let end = game.end(landed);
        queue.visit(if queue.visited[end] { landed } else { end });
    })
}
