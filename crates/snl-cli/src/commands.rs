//! The subcommands, one module each.

mod check;
mod explain;
mod generate;
mod grade;
mod solve;
mod stress;
mod suite;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::error::Result;
use crate::output::Output;

/// Solve and explain Snakes and Ladders boards, and find the bug in a solution
#[derive(Parser)]
#[command(name = "snl", version, after_help = EXIT_CODES)]
pub enum Command {
    /// Print the fewest moves that win each board, or -1
    #[command(after_help = "Example:\n  echo '[[-1,-1,-1],[-1,-1,-1],[-1,9,-1]]' | snl solve")]
    Solve(solve::Args),
    /// Draw a board, and show why the answer is what it is
    #[command(after_help = "Example:\n  snl explain board.json --rolls 1,2,6 --svg board.svg")]
    Explain(explain::Args),
    /// List every violation of the judge's constraints
    #[command(after_help = "Example:\n  snl check tests/*.in")]
    Check(check::Args),
    /// Make boards
    #[command(after_help = "Example:\n  snl gen --family long --size 5..10 --count 3 --seed 1")]
    Gen(generate::Args),
    /// Find, shrink and name the bug in a solution
    #[command(after_help = "The solution runs with your own rights, in no sandbox.\n\n\
        Examples:\n  snl stress solution.py\n  snl stress --to grid -- ./a.out")]
    Stress(stress::Args),
    /// Give a small test set that catches every known mistake
    #[command(after_help = "Example:\n  snl suite --to grid --out tests")]
    Suite(suite::Args),
    /// Say which known mistakes a test set lets through
    #[command(after_help = "Example:\n  snl grade tests/*.in")]
    Grade(grade::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(snl completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

const EXIT_CODES: &str = "Exit codes: 0 done, 1 a fault was found in what was judged, \
    2 wrong usage or input, 130 Ctrl-C.";

/// What a command that did its job found.
pub enum Finding {
    Fine,
    Fault,
}

impl Finding {
    /// The exit code gives the finding even if a closed pipe cut its report short.
    fn reported(report: Result<()>, fine: bool) -> Result<Self> {
        match report {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(if fine { Self::Fine } else { Self::Fault }),
        }
    }
}

impl Command {
    pub fn run(&self, mut output: &Output) -> Result<Finding> {
        match self {
            Self::Solve(args) => solve::run(args, output),
            Self::Explain(args) => explain::run(args, output),
            Self::Check(args) => check::run(args, output),
            Self::Gen(args) => generate::run(args, output),
            Self::Stress(args) => stress::run(args, output),
            Self::Suite(args) => suite::run(args, output),
            Self::Grade(args) => grade::run(args, output),
            Self::Completions { shell } => {
                // Through memory, because the generator panics on a failed write.
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Self::command(), "snl", &mut script);
                output.write_all(&script)?;
                Ok(Finding::Fine)
            }
        }
    }
}

/// Short enough to type, and to pass through any JSON reader.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
