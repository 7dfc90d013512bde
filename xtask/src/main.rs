//! The workspace's chores, run as `cargo xtask`.

#![forbid(unsafe_code)]

mod dist;
mod fuzz;

use std::env;
use std::process::{Command, ExitCode};

use clap::Parser;

/// The workspace's chores
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Hold both searches to the oracle on many boards
    Fuzz(fuzz::Args),
    /// Run the benchmarks, and end with the ratios
    Bench {
        /// Take fewer samples, and mark a smaller class
        #[arg(long)]
        quick: bool,
    },
    /// Check the format, lints, docs and tests
    Ci,
    /// Build a Python wheel and an archive of `snl` for this machine
    Dist(dist::Args),
}

fn main() -> ExitCode {
    let passed = match Task::parse() {
        Task::Fuzz(args) => fuzz::run(&args),
        Task::Bench { quick } => {
            let pace = if quick { "quick" } else { "full" };
            cargo("build --release --package snl-cli")
                && cargo(&format!("bench --package xtask --bench ratios -- {pace}"))
                && cargo("bench --package xtask --bench allocations")
        }
        Task::Dist(args) => {
            dist::run(&args).inspect_err(|error| eprintln!("error: {error}")).is_ok()
        }
        Task::Ci => [
            "fmt --all --check",
            "check --workspace --locked",
            "clippy --workspace --all-targets -- --deny warnings",
            "doc --workspace --no-deps --document-private-items",
            "test --workspace",
        ]
        .into_iter()
        .all(cargo),
    };
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn cargo(arguments: &str) -> bool {
    eprintln!("$ cargo {arguments}");
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(arguments.split(' '))
        .env("RUSTDOCFLAGS", "--deny warnings")
        .status()
        .inspect_err(|error| eprintln!("error: cannot run cargo: {error}"))
        .is_ok_and(|status| status.success())
}
