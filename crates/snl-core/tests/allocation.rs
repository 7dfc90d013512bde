//! Alone in its binary, because it counts every allocation in the process.

use std::alloc::System;

use snl_core::{Board, snakes_and_ladders};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Every roll rides twelve squares on from where the move began, so the search takes a queue.
fn thin(side: usize) -> Board {
    let goal = (side * side) as u32;
    let stations = (1..goal - 6).step_by(12);
    let rolls = |station: u32| (1..=6).map(move |roll| (station + roll, goal.min(station + 12)));
    Board::from_portals(side, stations.flat_map(rolls)).unwrap()
}

#[test]
fn an_answer_does_not_allocate_up_to_side_24() {
    let small = (2..=25).map(|side| Board::from_portals(side, [(2, 3), (3, 1)]).unwrap());
    for board in small.chain((5..=25).map(thin)) {
        let side = board.side();
        let rows = board.to_rows();
        // The test harness's own thread may allocate meanwhile, so take the quietest try.
        let allocations = (0..20).map(|_| {
            let region = Region::new(ALLOCATOR);
            assert!(board.min_moves().is_some());
            assert!(snakes_and_ladders(&rows).unwrap() >= 1);
            region.change().allocations
        });
        assert_eq!(allocations.min() == Some(0), side <= 24, "side {side}");
    }
}
