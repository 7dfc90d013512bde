use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;
use serde_json::{Value, json};

use super::{Finding, random_seed};
use crate::error::Result;
use crate::formats::{Format, judged};
use crate::interrupt;
use crate::output::{Output, note};
use crate::report::picture::Picture;
use crate::runner::{Program, Reply};
use crate::text::{counted, quoted};
use crate::verdict::{Failure, Run, hunt};

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("program").required(true).args(["source", "command"]),
    override_usage = "snl stress [OPTIONS] <SOURCE>\n       snl stress [OPTIONS] -- <COMMAND>..."
)]
pub struct Args {
    /// A solution as written for the judge: .py, .js, .cpp, .java, .go or .rs
    source: Option<PathBuf>,
    /// Any program that reads one board and prints its answer last
    #[arg(last = true)]
    command: Vec<OsString>,
    /// How many boards to try, the suite included
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The seed of the boards after the suite [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Seconds a board, without build and start-up time
    #[arg(long, value_name = "T", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// How COMMAND is given its board
    #[arg(
        long,
        value_name = "FORMAT",
        value_enum,
        default_value = "json",
        conflicts_with = "source"
    )]
    to: Format,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.001 to 86400")
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let seed = args.seed.unwrap_or_else(random_seed);
    let run = interrupt::held(|| {
        let mut program = match &args.source {
            Some(source) => Program::from_source(source, args.timeout)?,
            None => Program::from_command(&args.command, args.to, args.timeout),
        };
        if args.seed.is_none() {
            note(format_args!("seed {seed}"));
        }
        hunt(&mut program, seed, args.count)
    })?;
    let report = output.show(match &run.failure {
        _ if args.json => format!("{}\n", as_json(&run, seed)),
        Some(failure) => describe(failure, run.boards, args, seed),
        None => format!("Passed all {}.\n", counted(run.boards, "board")),
    });
    Finding::reported(report, run.failure.is_none())
}

fn as_json(run: &Run, seed: u64) -> Value {
    let Some(Failure { board, reply, mistake, .. }) = &run.failure else {
        return json!({ "verdict": "pass", "boards": run.boards, "seed": seed });
    };
    let (verdict, got) = match reply {
        Reply::Answer(answer) => ("wrong-answer", json!(answer)),
        Reply::Timeout => ("timeout", Value::Null),
        Reply::Crash(_) => ("crash", Value::Null),
        Reply::BadOutput(text) => ("bad-output", json!(text)),
    };
    json!({
        "verdict": verdict,
        "boards": run.boards,
        "seed": seed,
        "board": board.to_rows(),
        "expected": judged(board.min_moves()),
        "got": got,
        "mistake": mistake.map(|mistake| mistake.name()),
    })
}

fn describe(failure: &Failure, boards: u64, args: &Args, seed: u64) -> String {
    let Failure { board, reply, errors, confirmed, mistake } = failure;
    let (title, got) = match reply {
        Reply::Answer(answer) => ("Wrong answer", answer.to_string()),
        Reply::Timeout => ("Timeout", format!("no answer within {:?}", args.timeout)),
        Reply::Crash(status) => ("Crash", format!("no answer ({status})")),
        Reply::BadOutput(text) if text.is_empty() => ("Bad output", "no output".to_owned()),
        Reply::BadOutput(text) => ("Bad output", format!("{}, not a whole number", quoted(text))),
    };
    let mut text = format!(
        "{title} on board {boards}{}:\n\n{}\n{}\nExpected: {}\nGot:      {got}\n\n",
        if *confirmed { ", shrunk to" } else { "" },
        Format::Json.input(std::slice::from_ref(board)),
        Picture::of_answer(board.track()),
        judged(board.min_moves()),
    );
    if !errors.is_empty() {
        let _ = writeln!(text, "The end of its standard error:");
        errors.lines().for_each(|line| text += &format!("  {line}\n"));
        text.push('\n');
    }
    text += &match mistake {
        Some(mistake) => {
            format!(
                "Known mistake: {}\n{}\nFix: {}",
                mistake.name(),
                mistake.fault(),
                mistake.fix()
            )
        }
        None if *confirmed => "No known mistake matches.".to_owned(),
        None => {
            "A fresh process does not fail this way on this board. Look for state that is kept\n\
            between calls, such as a global or a cache, or for chance."
                .to_owned()
        }
    };
    text + &format!("\n\nRepeat with: {}\n", repeat(args, seed))
}

fn repeat(args: &Args, seed: u64) -> String {
    let mut words: Vec<String> =
        std::env::args_os().map(|word| shell_word(&word.to_string_lossy())).collect();
    words[0] = "snl".to_owned();
    if args.seed.is_none() {
        words.insert(2, format!("--seed {seed}"));
    }
    words.join(" ")
}

fn shell_word(word: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_./=:,+@%".contains(c);
    match !word.is_empty() && word.chars().all(is_safe) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
