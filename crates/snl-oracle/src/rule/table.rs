//! Each wrong value is one row. Two with the same words are two ways in which it can play out.

use super::{Cell, Change, WrongGame, WrongRule};
use crate::game::Game;
use crate::game::solvers::{self, Reading};

const OVERWRITES: &str =
    "checks only the landing, and so lets a later ride overwrite a smaller count";

/// They are applied in this order, so a board is read before its portals are changed.
#[rustfmt::skip]
pub(super) static RULES: &[WrongRule] = &[
    known("five-sided-die", "die", "plays with a die of 1 to 5", Change::Game(|game| game.die = 1..=5)),
    rule("die", "plays with a die of 0 to 5", Change::Game(|game| game.die = 0..=5)),
    rule("die", "plays with a die of 0 to 6", Change::Game(|game| game.die = 0..=6)),
    rule("die", "plays with a die of 1 to 7", Change::Game(|game| game.die = 1..=7)),
    rule("die", "plays with a die of 2 to 6", Change::Game(|game| game.die = 2..=6)),
    rule("die", "only ever rolls a 1", Change::Game(|game| game.die = 1..=1)),
    rule("die", "plays with a die of 1 to n, the side", Change::Game(|game| game.die = 1..=game.side)),
    rule("start", "starts on square 0", Change::Game(|game| game.start = 0)),
    rule("start", "starts on square 2", Change::Game(|game| game.start = 2)),
    rule("goal", "wins one square short of the last", Change::Game(one_short)),
    rule("goal", "wins one square short of the last", Change::Game(one_short_or_beyond)),
    rule("goal", "never wins, as if the goal were one past the last square", Change::Game(|game| game.goal += 1)),
    rule("goal", "never lands on the last square, and wins only by a ride", Change::Game(|game| game.last_landing -= 1)),
    known("top-left-goal", "goal", "answers -1 when board[0][0] holds a portal", Change::Game(top_left_goal)),
    rule("count", "counts one move too many", Change::Game(|game| game.extra_moves = 1)),
    rule("count", "counts one move too few", Change::Game(|game| game.extra_moves = -1)),
    known("no-zigzag", "numbering", "numbers every row rightwards", Change::Numbering(|n, square| from_bottom(n, square, |_| false))),
    rule("numbering", "numbers every row leftwards", Change::Numbering(|n, square| from_bottom(n, square, |_| true))),
    rule("numbering", "numbers every row but the bottom one leftwards", Change::Numbering(|n, square| from_bottom(n, square, |row| row < n - 1))),
    rule("numbering", "numbers each row in the wrong direction", Change::Numbering(|n, square| from_bottom(n, square, |row| row % 2 != n % 2))),
    known("zigzag-from-top", "numbering", "numbers the matrix's even rows leftwards", Change::Numbering(|n, square| from_bottom(n, square, |row| row % 2 == 0))),
    rule("numbering", "numbers the matrix's odd rows leftwards", Change::Numbering(|n, square| from_bottom(n, square, |row| row % 2 == 1))),
    rule("numbering", "numbers the rows from the top, all rightwards", Change::Numbering(|n, square| from_top(n, square, |_| false))),
    rule("numbering", "numbers the rows from the top", Change::Numbering(|n, square| from_top(n, square, |row| row % 2 == 1))),
    rule("numbering", "numbers the rows from the top", Change::Numbering(|n, square| from_top(n, square, |row| row % 2 == 0))),
    rule("numbering", "numbers the rows from the top", Change::Numbering(|n, square| from_top(n, square, |row| row % 2 == n % 2))),
    rule("numbering", "numbers the rows from the top", Change::Numbering(|n, square| from_top(n, square, |row| row % 2 != n % 2))),
    rule("numbering", "takes a cell's row for its column", Change::Numbering(|n, square| zigzag(n, square).map(|(row, column)| (column, row)))),
    rule("numbering", "reads the next square's cell", Change::Numbering(|n, square| zigzag(n, square + 1))),
    rule("numbering", "reads the next square's cell", Change::Numbering(next_cell_or_bottom_row)),
    rule("numbering", "reads the previous square's cell", Change::Numbering(|n, square| zigzag(n, square - 1))),
    rule("portals", "ignores all portals", Change::Game(|game| ignore(game, |_, _| true))),
    known("ignores-snakes", "portals", "ignores snakes", Change::Game(|game| ignore(game, is_snake))),
    rule("portals", "ignores ladders", Change::Game(|game| ignore(game, is_ladder))),
    rule("portals", "ignores portals to square 1", Change::Game(|game| ignore(game, |_, to| to == 1))),
    rule("portals", "ignores portals to the last square", Change::Game(ignore_portals_to_last)),
    known("avoids-snakes", "portals", "never lands on a snake", Change::Game(|game| game.avoids = is_snake)),
    known("optional-portals", "portals", "may decline a ride", Change::Game(|game| game.may_decline = |_, _| true)),
    rule("portals", "may decline a ladder", Change::Game(|game| game.may_decline = is_ladder)),
    known("zero-based-end", "ride-end", "ends a ride one square too far", Change::Game(too_far_up_to_goal)),
    rule("ride-end", "ends a ride one square too far", Change::Game(|game| game.change_portals(|_, to| Some(to + 1)))),
    rule("ride-end", "ends a ride one square too short", Change::Game(|game| game.change_portals(|_, to| Some(to - 1)))),
    rule("goal", "wins only by landing on the last square, and not by a ride", Change::Game(rides_miss_goal)),
    known("chains", "portals", "keeps riding while portals follow each other", Change::Game(solvers::join_chains)),
    known("rides-at-start", "portals", "rides again before rolling, if it stands on a portal", Change::Solver(solvers::rides_at_start)),
    known("ride-costs-a-move", "ride-cost", "counts a ride as a move of its own", Change::Solver(solvers::ride_costs_a_move)),
    rule("ride-cost", "does not count a move that rides", Change::Solver(|game| game.cheapest_first(0, 0))),
    rule("ride-cost", "counts one more move for a ride that wins", Change::Solver(|game| game.cheapest_first(1, 2))),
    known("zero-when-impossible", "no-win", "answers 0 when it finds no route", Change::Game(|game| game.no_win = |_| 0)),
    rule("no-win", "answers with its count of moves when it finds no route", Change::Game(|game| game.no_win = Game::rounds)),
    rule("no-win", "answers with its count of moves when it finds no route", Change::Game(|game| game.no_win = |game| game.rounds() - 1)),
    rule("no-win", "answers something other than -1 when it finds no route", Change::Game(|game| game.no_win = |_| WrongGame::NO_COUNT)),
    known("one-visited-set", "search", "marks both the landing and the end in one visited set", Change::Solver(solvers::one_visited_set)),
    known("landing-blocks-end", "search", "drops a ride that ends where it has landed before", Change::Solver(solvers::landing_blocks_end)),
    known("end-blocks-landing", "search", "does not land where a move has ended before", Change::Solver(solvers::end_blocks_landing)),
    known("depth-cap", "search", "gives up after n moves", Change::Solver(solvers::depth_cap)),
    known("greedy", "search", "always takes the move that ends furthest", Change::Solver(solvers::greedy)),
    known("memoised-dfs", "search", "caches a square's result while a cycle through it is open", Change::Solver(solvers::memoised_dfs)),
    known("depth-first", "search", "takes the newest square first, as from a stack", Change::Solver(solvers::depth_first)),
    known("forward-pass", "search", "sweeps the squares once in order", Change::Solver(solvers::forward_pass)),
    known("live-queue-length", "search", "reads the queue's length afresh while it empties a level", Change::Solver(|game| solvers::miscounts_levels(game, |taken, waiting| taken >= waiting))),
    known("counts-squares", "search", "counts a move for each square that it takes from the queue", Change::Solver(|game| solvers::miscounts_levels(game, |_, _| true))),
    known("overwrites-counts", "search", OVERWRITES, Change::Solver(|game| solvers::overwrites_counts(game, Reading::WhenTaken))),
    known("overwrites-counts", "search", OVERWRITES, Change::Solver(|game| solvers::overwrites_counts(game, Reading::WhenQueued))),
    known("overwrites-counts", "search", OVERWRITES, Change::Solver(|game| solvers::overwrites_counts(game, Reading::AtTheEnd))),
    known("skips-visited-rides", "portals", "stays on a portal if the ride's end has been visited", Change::Solver(solvers::skips_visited_rides)),
];

const fn rule(name: &'static str, text: &'static str, change: Change) -> WrongRule {
    WrongRule { name, text, change, mistake: None }
}

const fn known(
    mistake: &'static str,
    name: &'static str,
    text: &'static str,
    change: Change,
) -> WrongRule {
    WrongRule { name, text, change, mistake: Some(mistake) }
}

fn one_short(game: &mut Game) {
    game.goal -= 1;
    game.last_landing -= 1;
}

fn one_short_or_beyond(game: &mut Game) {
    one_short(game);
    game.last_end = game.goal;
}

fn top_left_goal(game: &mut Game) {
    let top_left =
        if game.side % 2 == 1 { game.side * (game.side - 1) + 1 } else { game.side * game.side };
    game.gives_up = game.portals[top_left].is_some();
}

fn from_top(side: usize, square: usize, is_leftwards: impl Fn(usize) -> bool) -> Option<Cell> {
    let index = square.checked_sub(1).filter(|&index| index < side * side)?;
    let (row, offset) = (index / side, index % side);
    Some((row, if is_leftwards(row) { side - 1 - offset } else { offset }))
}

fn from_bottom(side: usize, square: usize, is_leftwards: impl Fn(usize) -> bool) -> Option<Cell> {
    let (up, column) = from_top(side, square, |up| is_leftwards(side - 1 - up))?;
    Some((side - 1 - up, column))
}

/// The right numbering.
fn zigzag(side: usize, square: usize) -> Option<Cell> {
    from_bottom(side, square, |row| row % 2 == side % 2)
}

/// The row above the top has the index -1, which in Python is the bottom row.
fn next_cell_or_bottom_row(side: usize, square: usize) -> Option<Cell> {
    zigzag(side, square + 1).or(Some((side - 1, if side.is_multiple_of(2) { 0 } else { side - 1 })))
}

fn is_snake(from: usize, to: usize) -> bool {
    to < from
}

fn is_ladder(from: usize, to: usize) -> bool {
    to > from
}

fn ignore(game: &mut Game, is_ignored: impl Fn(usize, usize) -> bool) {
    game.change_portals(|from, to| Some(to).filter(|_| !is_ignored(from, to)));
}

fn ignore_portals_to_last(game: &mut Game) {
    let last = game.side * game.side;
    ignore(game, |_, to| to == last);
}

fn rides_miss_goal(game: &mut Game) {
    let goal = game.goal;
    game.change_portals(|_, to| Some(if to == goal { goal + 1 } else { to }));
}

fn too_far_up_to_goal(game: &mut Game) {
    let goal = game.goal;
    game.change_portals(|_, to| Some((to + 1).min(goal)));
}
