//! `cargo xtask fuzz`: checks boards on every core, and reports the first that fails.

mod cases;
mod compare;
mod coverage;

use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use snl_gen::{SMALL_BOARDS, shrink};
use snl_oracle::Mistake;

use cases::Cases;
use compare::compare;
use coverage::{Coverage, Passed};

/// How many boards a thread takes at a time.
const BATCH: u64 = 256;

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

    let began = Instant::now();
    let progress = ProgressBar::new_spinner().with_style(
        ProgressStyle::with_template("{spinner} {pos} boards").expect("a valid template"),
    );
    let coverage = Mutex::new(Coverage::default());
    // Boards are taken in order and always finished, so the lowest failure is the same for any
    // number of threads. No thread waits for another, since one large board can take a second.
    let untaken = Mutex::new(args.start..end);
    let first_failure = AtomicU64::new(u64::MAX);
    let take = || {
        let goes_on = first_failure.load(Relaxed) == u64::MAX
            && limit.is_none_or(|limit| began.elapsed() < limit);
        let mut untaken = untaken.lock().expect("no panic holds the lock");
        let batch = untaken.start..untaken.end.min(untaken.start.saturating_add(BATCH));
        (goes_on && !batch.is_empty()).then(|| {
            untaken.start = batch.end;
            batch
        })
    };
    rayon::broadcast(|_| {
        while let Some(batch) = take() {
            let results: Result<Vec<Passed>, u64> =
                batch.map(|index| try_case(&cases, index, args.mistake).ok_or(index)).collect();
            match results {
                Ok(passed) => {
                    let mut coverage = coverage.lock().expect("no panic holds the lock");
                    passed.iter().for_each(|passed| coverage.add(passed));
                }
                Err(index) => {
                    first_failure.fetch_min(index, Relaxed);
                }
            }
            progress.inc(BATCH);
        }
    });
    progress.finish_and_clear();
    if first_failure.load(Relaxed) != u64::MAX {
        report_failure(&cases, first_failure.into_inner(), &source, args.mistake);
        return false;
    }
    let coverage = coverage.into_inner().expect("no panic holds the lock");
    let boards = coverage.boards();
    let elapsed = began.elapsed();
    let rate = boards as f64 / elapsed.as_secs_f64();
    println!("No disagreement on {boards} boards in {elapsed:.1?}, at {rate:.0} per second.");
    coverage.print();
    true
}

fn try_case(cases: &Cases, index: u64, mistake: Option<&Mistake>) -> Option<Passed> {
    let (family, board) = cases.get(index);
    let cut = cases.cut(index);
    let answer = compare(&board, cut, mistake).ok()?;
    let track = cut.map(|cut| (cut.length(&board), cut.is_off_board));
    Some(Passed { family, side: board.side(), answer, track })
}

fn report_failure(cases: &Cases, index: u64, source: &str, mistake: Option<&Mistake>) {
    let (family, board) = cases.get(index);
    let cut = cases.cut(index);
    println!("Disagreement on board {index} ({family}, side {}), shrunk to:", board.side());
    // A limit in tries, unlike one in seconds, gives the same board on every machine.
    let tries = (20_000_000 / board.goal() as usize).max(200);
    let small = shrink(board, tries, |board| compare(board, cut, mistake).is_err());
    println!("{small}");
    if let Err(disagreement) = compare(&small, cut, mistake) {
        println!("{disagreement}");
    }
    let mistake = mistake.map_or(String::new(), |mistake| format!(" --mistake {}", mistake.name()));
    println!("Repeat with: cargo xtask fuzz {source} --start {index} --count 1{mistake}");
}
