//! The subcommands, one module each.

mod check;
mod examine;
mod explain;
mod generate;
mod given;
mod grade;
mod input;
mod marking;
mod mend;
mod options;
mod run;
mod score;
mod solve;
mod stress;
mod suite;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
    #[command(after_help = "Example:\n  snl check test/*.in")]
    Check(check::Args),
    /// Make boards
    #[command(after_help = "Example:\n  snl gen --family long --size 5..10 --count 3 --seed 1")]
    Gen(generate::Args),
    /// Find, shrink and name the bug in a solution
    #[command(
        after_help = "A source file is built and run in a sandbox only on Linux with Landlock. A command has all of your rights.\n\n\
        Examples:\n  snl stress solution.py\n  snl stress --judge baekjoon Main.java\n  \
        snl stress --to grid -- ./a.out"
    )]
    Stress(stress::Args),
    /// Run a solution on your own boards, and show what it prints
    #[command(
        after_help = "A source file is built and run in a sandbox only on Linux with Landlock. A command has all of your rights. \
        Of each stream, the first 500 lines are shown for each board.\n\n\
        Examples:\n  snl run solution.py board.json\n  snl run --board \"[[-1,-1],[-1,3]]\" -- ./a.out"
    )]
    Run(run::Args),
    /// Mark many solutions
    #[command(
        after_help = "The solutions are built and run in a sandbox, which needs Linux with Landlock.\n\n\
        Examples:\n  snl score solutions\n  \
        snl score --by-student submissions.zip --feedback reports --csv > marks.csv\n  \
        snl score --gradescope submission > results.json"
    )]
    Score(score::Args),
    /// Give a small test set that catches every known mistake
    #[command(after_help = "Example:\n  snl suite --to grid --out test")]
    Suite(suite::Args),
    /// Say which known mistakes a test set lets through
    #[command(
        after_help = "Example:\n  snl grade boards.jsonl\n  snl grade test    # a folder of .in files"
    )]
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
            Self::Run(args) => run::run(args, output),
            Self::Score(args) => score::run(args, output),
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

/// On standard error, only if that is a terminal, and gone when it is dropped.
fn progress_bar(message: &'static str, length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg:10} {bar:40} {pos}/{len}").expect("a valid template");
    ProgressBar::new(length)
        .with_style(style)
        .with_message(message)
        .with_finish(ProgressFinish::AndClear)
}
