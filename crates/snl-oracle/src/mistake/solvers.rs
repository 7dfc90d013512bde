//! The wrong solvers. The table in the parent module says what each does.

use super::search::Game;

pub(super) fn chains(game: &Game) -> i32 {
    // Where riding stops from each square, shared along a chain so that long ones stay linear.
    let mut stops: Vec<usize> = vec![0; game.portals.len()];
    for start in 1..=game.goal() {
        let (mut square, mut chain) = (start, Vec::new());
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
    Some(game.right_answer()).filter(|&moves| moves <= game.side as i32).unwrap_or(-1)
}

pub(super) fn greedy(game: &Game) -> i32 {
    game.search_from(|from, queue| {
        if let Some(furthest) = game.tries(from).map(|landed| game.end(landed)).max() {
            queue.visit(furthest);
        }
    })
}

pub(super) fn memoised_dfs(game: &Game) -> i32 {
    // An open square reads as having no route, and whoever reads it then keeps that for good.
    const NO_ROUTE: i32 = i32::MAX;
    let mut cache: Vec<Option<i32>> = vec![None; game.portals.len()];
    (cache[1], cache[game.goal()]) = (Some(NO_ROUTE), Some(0));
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
