use std::ffi::OsString;
use std::path::PathBuf;

use clap::ArgGroup;

use super::examine::{as_verdict, examine, load};
use super::given::Solution;
use super::mend::{Boards, find_edit};
use super::options::{Running, cores, source_help};
use super::{Finding, progress_bar, random_seed};
use crate::attempt::Blame;
use crate::error::{Error, Result};
use crate::interrupt;
use crate::output::{Output, note};
use crate::report::failure::{self, Context};
use crate::report::{json, problem, retry};
use crate::solution::{Neighbours, Place, Program};
use crate::verdict::{self, Examined, Progress, Verdict};

/// A source file that is a whole program, or a command for a judge that takes those, gets fewer
/// boards than a function, since each costs a process.
const PROGRAM_BOARDS: u64 = 200;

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
    /// How many boards to try, the suite included [default: 1000, or 200 for a whole program that is a source file or is for Baekjoon or HackerRank]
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
    let context = Context { repeat: repeat(args, seed), ..solution.context(&args.running) };
    interrupt::held(|| match load(solution, args.running.settings(cores())) {
        Ok(program) => stress(args, &program, seed, &context, output),
        Err(error) => report_without_failure(args, &as_verdict(error)?, seed, &context, output),
    })
}

fn stress(
    args: &Args,
    program: &Program,
    seed: u64,
    context: &Context,
    output: &Output,
) -> Result<Finding> {
    let site = args.running.chosen.site;
    let is_slow =
        matches!(program, Program::Whole(_)) && (args.source.is_some() || site.takes_programs);
    let count = args.count.unwrap_or(if is_slow { PROGRAM_BOARDS } else { verdict::USUAL_BOARDS });
    if args.seed.is_none() {
        note(format_args!("seed {seed}"));
    }
    let examined = examine(program, site.judge, |exam| {
        let bar = progress_bar("Testing", count);
        let progress = |progress| match progress {
            Progress::Testing(tried) => bar.set_position(tried),
            Progress::Examining => bar.set_message("Examining"),
        };
        verdict::stress(exam, seed, count, &progress)
    })?;
    let Verdict::Fail(diagnosis) = &examined.verdict else {
        return report_without_failure(args, &examined, seed, context, output);
    };

    let find_edit = || find_edit(program, diagnosis, Boards { judge: site.judge, seed, count });
    let report = || {
        if args.json {
            let json = json::stress(&examined.verdict, &context.file, seed, find_edit()?.as_ref());
            return output.show(format_args!("{json}\n"));
        }
        // The findings do not wait for the search.
        output.show(failure::findings(diagnosis, &examined.notes, context, None))?;
        let edit = find_edit()?.map(|edit| failure::edit(&edit, &context.file, count));
        output.show(failure::ending(diagnosis, context, edit))
    };
    Finding::reported(report(), false)
}

/// Reports a pass, or a solution that was not run.
fn report_without_failure(
    args: &Args,
    examined: &Examined,
    seed: u64,
    context: &Context,
    output: &Output,
) -> Result<Finding> {
    let show_json = || {
        output
            .show(format_args!("{}\n", json::stress(&examined.verdict, &context.file, seed, None)))
    };
    match &examined.verdict {
        Verdict::NotRun(not_run) => {
            // A broken toolchain says nothing about the solution, so it has no verdict.
            if args.json && not_run.blame() != Blame::Toolchain {
                // The error below says more than one of writing could.
                let _ = show_json();
            }
            Err(Error::new(problem::describe(&context.file, not_run)))
        }
        _ if args.json => Finding::reported(show_json(), true),
        _ => Finding::reported(output.show(failure::describe(examined, context, None)), true),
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
