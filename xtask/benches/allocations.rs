//! Counts allocations. It stands alone, because counting would slow the baselines.

use std::alloc::System;
use std::hint::black_box;

use snl_gen::{Family, Generator};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let generator = Generator::new(Family::Mixed, 2..=24, 909).expect("mixed fits any side");
    let matrices: Vec<Vec<Vec<i32>>> =
        generator.boards().take(1000).map(|board| board.to_rows()).collect();
    let region = Region::new(ALLOCATOR);
    for rows in &matrices {
        black_box(snl_core::snakes_and_ladders(rows)).expect("a valid board");
    }
    let count = region.change().allocations;
    println!(
        "\nAllocations in `snakes_and_ladders` on 1,000 boards of sides up to 24: {count} (target 0)"
    );
}
