//! Plays the board that shops sell, asking for a hint before each move.

use snl_core::{Track, TrackError};

const LADDERS: [(u32, u32); 9] =
    [(1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100)];
const SNAKES: [(u32, u32); 10] = [
    (16, 6),
    (48, 26),
    (49, 11),
    (56, 53),
    (62, 19),
    (64, 60),
    (87, 24),
    (93, 73),
    (95, 75),
    (98, 78),
];

fn main() -> Result<(), TrackError> {
    let track = Track::off_board(100, LADDERS.into_iter().chain(SNAKES))?;
    let mut square = track.start();
    while let Some(route) = track.shortest_route_from(square)
        && let Some(hint) = route.first()
    {
        println!("{} to go: {hint}", route.len());
        square = hint.ended();
    }
    Ok(())
}
