//! The benchmarks behind `cargo xtask bench`.

mod baselines;
mod commands;
mod library;
mod meter;
mod report;
mod workloads;

use std::{env, io};

use commands::Commands;
use meter::Meter;
use report::Report;

fn main() -> io::Result<()> {
    let mode = env::args().nth(1).unwrap_or_default();
    // The whole-process baseline is this same binary.
    if mode == "solve-lines" {
        return baselines::solve_lines();
    }
    let (mut meter, mut report) = (Meter::new(mode == "quick"), Report::default());
    library::ratios(&mut meter, &mut report);
    library::scale(&mut meter, &mut report);
    let commands = Commands::new(meter.rounds)?;
    commands.scale(&mut report)?;
    commands.stream(&mut report)?;
    commands.stress(&mut report)?;
    report.print();
    Ok(())
}
