//! The benchmarks behind `cargo xtask bench`.

mod baselines;
mod commands;
mod judging;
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
    // The whole-process baselines are this same binary.
    match mode.as_str() {
        "solve-lines" => return baselines::solve_lines(),
        "solve-indented" => return baselines::solve_indented(),
        "solve-grids" => return baselines::solve_grids(),
        _ => {}
    }
    let mut meter = Meter::new(mode == "quick");
    let mut report = Report::default();
    library::ratios(&mut meter, &mut report);
    library::families(&mut meter, &mut report);
    library::scale(&mut meter, &mut report);
    let commands = Commands::new(meter.rounds)?;
    commands.scale(&mut report)?;
    commands.stream(&mut report)?;
    commands.other_forms(&mut report)?;
    judging::measure(&commands, &mut report)?;
    report.print();
    Ok(())
}
