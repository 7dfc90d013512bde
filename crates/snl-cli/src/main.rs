//! The `snl` command.

#![forbid(unsafe_code)]

mod attempt;
mod call;
mod cause;
mod class;
mod commands;
mod error;
mod files;
mod formats;
mod interrupt;
mod judges;
mod languages;
mod output;
mod platform;
mod process;
mod report;
mod solution;
mod text;
mod verdict;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use commands::{Command, Finding};
use error::Error;
use output::Output;

fn main() -> ExitCode {
    if let Some(failure) = process::sandbox::launch_if_asked() {
        return failure;
    }
    // No shell on Windows expands `*.py`.
    let command = Command::parse_from(wild::args_os());
    interrupt::listen();
    let output = Output::new();
    let result = command.run(&output);
    let flushed = (&output).flush().map_err(Error::from);
    match (result, flushed) {
        (Err(Error::Interrupted), _) => ExitCode::from(interrupt::EXIT_CODE),
        (Err(error), _) | (_, Err(error)) if !error.is_closed_pipe() => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(2)
        }
        (Ok(Finding::Fault), _) => ExitCode::from(1),
        _ => ExitCode::SUCCESS,
    }
}
