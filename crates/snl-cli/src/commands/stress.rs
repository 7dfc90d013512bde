use std::ffi::OsString;
use std::path::PathBuf;

use clap::ArgGroup;

use super::examine::{examine, load};
use super::given::Solution;
use super::options::{Running, cores, source_help};
use super::{Finding, progress_bar, random_seed};
use crate::attempt::Blame;
use crate::error::{Error, Result};
use crate::interrupt;
use crate::output::{Output, note};
use crate::report::failure::{self, Context};
use crate::report::{json, problem, retry};
use crate::solution::{Neighbours, Place};
use crate::verdict::{self, Progress, Verdict};

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("program").required(true).args(["source", "command"]),
    override_usage = "snl stress [OPTIONS] <SOURCE>\n       snl stress [OPTIONS] -- <COMMAND>..."
)]
pub struct Args {
    #[arg(help = source_help())]
    source: Option<PathBuf>,
    /// Any program that reads one board and prints its answer last
    #[arg(last = true)]
    command: Vec<OsString>,
    /// How many boards to try, the suite included [default: 1000, or 200 for a whole program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// The seed of the boards after the suite [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    running: Running,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let seed = args.seed.unwrap_or_else(random_seed);
    let place = args.source.as_deref().map(|path| Place::new(path, Neighbours::Named));
    let solution = place.as_ref().map_or(Solution::Command(&args.command), Solution::Source);
    let site = args.running.chosen.site;

    let examined = interrupt::held(|| {
        examine(load(solution, args.running.settings(cores())), site.judge, |exam| {
            let is_slow =
                !exam.profile.is_function && (args.source.is_some() || site.takes_programs);
            let count = args.count.unwrap_or(if is_slow { 200 } else { verdict::USUAL_BOARDS });
            if args.seed.is_none() {
                note(format_args!("seed {seed}"));
            }
            let bar = progress_bar("Testing", count);
            let progress = |progress| match progress {
                Progress::Testing(passed) => bar.set_position(passed),
                Progress::Examining => bar.set_message("Examining"),
            };
            verdict::stress(exam, seed, count, &progress)
        })
    })?;

    let verdict = &examined.verdict;
    let context = Context { repeat: repeat(args, seed), ..solution.context(&args.running) };
    // A broken toolchain says nothing about the solution, so it has no verdict.
    let has_verdict =
        !matches!(verdict, Verdict::NotRun(not_run) if not_run.blame() == Blame::Toolchain);
    let report = match verdict {
        _ if args.json && has_verdict => {
            output.show(format_args!("{}\n", json::stress(verdict, &context.file, seed)))
        }
        Verdict::NotRun(_) => Ok(()),
        _ => output.show(failure::describe(&examined, &context, None)),
    };
    match verdict {
        Verdict::NotRun(not_run) => Err(Error::new(problem::describe(&context.file, not_run))),
        _ => Finding::reported(report, matches!(verdict, Verdict::Pass(_))),
    }
}

fn repeat(args: &Args, seed: u64) -> Option<String> {
    let mut words: Vec<OsString> = wild::args_os().collect();
    words[0] = "snl".into();
    if args.seed.is_none() {
        words.splice(2..2, ["--seed".into(), seed.to_string().into()]);
    }
    retry::command_line(&words)
}
