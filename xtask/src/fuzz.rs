//! `cargo xtask fuzz`: judges boards on every core, and reports the first that fails.

mod cases;
mod judge;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::ProgressBar;
use rayon::prelude::*;
use snl_core::Board;
use snl_gen::{SMALL_BOARDS, shrink};
use snl_oracle::Mistake;

use cases::Cases;
use judge::judge;

#[derive(clap::Args)]
pub struct Args {
    /// The seed [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after N boards
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Stop after T seconds [default: 10, unless --count or --exhaustive is given]
    #[arg(long, value_name = "T", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Begin at board I
    #[arg(long, value_name = "I", default_value_t = 0)]
    start: u64,
    /// Put a known wrong solver in the core's place, to see the fuzzer catch it
    #[arg(long, value_name = "NAME", value_parser = mistakes())]
    mistake: Option<&'static Mistake>,
    /// Check every board of side 2 and 3
    #[arg(long, conflicts_with = "seed")]
    exhaustive: bool,
}

fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn mistakes() -> impl TypedValueParser<Value = &'static Mistake> {
    PossibleValuesParser::new(Mistake::all().iter().map(Mistake::name))
        .try_map(|name| Mistake::named(&name).ok_or("no such mistake"))
}

/// What a passing board adds to the report.
struct Passed {
    family: &'static str,
    side: usize,
    answer: Option<u32>,
}

#[derive(Default)]
struct Coverage {
    by_family: BTreeMap<&'static str, u64>,
    by_side: BTreeMap<usize, u64>,
    impossible: u64,
    longest: Option<u32>,
}

impl Coverage {
    fn add(&mut self, passed: &Passed) {
        *self.by_family.entry(passed.family).or_default() += 1;
        *self.by_side.entry(passed.side).or_default() += 1;
        self.impossible += u64::from(passed.answer.is_none());
        self.longest = self.longest.max(passed.answer);
    }

    fn print(&self) {
        let line = |label: &str, number: u64| println!("  {label:<18}{number:>10}");
        println!("Boards by family");
        self.by_family.iter().for_each(|(family, &count)| line(family, count));
        println!("Boards by side");
        for (first, last) in [(2, 20), (21, 100), (101, 1030)] {
            let counts = self.by_side.range(first..=last).map(|(_, count)| count);
            line(&format!("{first} to {last}"), counts.sum());
        }
        println!("Answers");
        line("impossible boards", self.impossible);
        line("longest", self.longest.unwrap_or(0).into());
    }
}

/// Whether every board passed.
pub fn run(args: &Args) -> bool {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let (cases, source, available) = match args.exhaustive {
        true => (Cases::Exhaustive, "--exhaustive".to_owned(), SMALL_BOARDS),
        false => (Cases::Seeded(seed), format!("--seed {seed}"), u64::MAX),
    };
    let end = args.start.saturating_add(args.count.unwrap_or(u64::MAX)).min(available);
    let unbounded = args.count.is_none() && !args.exhaustive;
    let limit = args.seconds.or(unbounded.then_some(Duration::from_secs(10)));
    eprintln!("Fuzzing with {source}, from board {}", args.start);

    let (began, progress) = (Instant::now(), ProgressBar::new_spinner());
    let mut coverage = Coverage::default();
    let mut next = args.start;
    while next < end && limit.is_none_or(|limit| began.elapsed() < limit) {
        // Whole batches, read in order, make the first failure the same for any number of threads.
        let batch = next..next.saturating_add(1024 * rayon::current_num_threads() as u64).min(end);
        let results: Vec<Option<Passed>> = (batch.into_par_iter())
            .map(|index| {
                let (family, board) = cases.get(index);
                let answer = judge(&board, args.mistake).ok()?;
                Some(Passed { family, side: board.side(), answer })
            })
            .collect();
        for result in results {
            let Some(passed) = result else {
                progress.finish_and_clear();
                report_failure(cases.get(next), next, &source, args.mistake);
                return false;
            };
            coverage.add(&passed);
            next += 1;
        }
        progress.set_message(format!("{} boards", next - args.start));
    }
    progress.finish_and_clear();
    println!("No disagreement on {} boards in {:.1?}.", next - args.start, began.elapsed());
    coverage.print();
    true
}

fn report_failure(case: (&str, Board), index: u64, source: &str, mistake: Option<&Mistake>) {
    let (family, board) = case;
    println!("Disagreement on board {index} ({family}, side {}), shrunk to:", board.side());
    // A limit in tries, unlike one in seconds, gives the same board on every machine.
    let tries = (20_000_000 / board.goal() as usize).max(200);
    let small = shrink(board, tries, |board| judge(board, mistake).is_err());
    println!("{}", format!("{:?}", small.to_rows()).replace(' ', ""));
    if let Err(disagreement) = judge(&small, mistake) {
        println!("{disagreement}");
    }
    let mistake = mistake.map_or(String::new(), |mistake| format!(" --mistake {}", mistake.name()));
    println!("Repeat with: cargo xtask fuzz {source} --start {index} --count 1{mistake}");
}
