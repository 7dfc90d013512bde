use std::num::ParseIntError;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use snl_gen::{Family, Generator};

use super::{Finding, random_seed};
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::output::{Output, note};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The kind of board
    #[arg(long, value_name = "NAME", default_value = "mixed", value_parser = families())]
    family: Family,
    /// Make boards whose answer is exactly K, which may be -1
    #[arg(long, value_name = "K", conflicts_with = "family")]
    moves: Option<i32>,
    /// The side, as N or A..B with both ends included
    #[arg(long, value_name = "SIDES", default_value = "2..20", value_parser = sides)]
    size: RangeInclusive<usize>,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The seed [default: random, and printed to standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Begin at board I
    #[arg(long, value_name = "I", default_value_t = 0)]
    start: u64,
    /// For uniform boards: each square's chance of a portal, from 0 to 1 [default: varies]
    #[arg(long, value_name = "P")]
    density: Option<f64>,
    /// For classic boards: the exact number of snakes [default: varies]
    #[arg(long, value_name = "N")]
    snakes: Option<u32>,
    /// For classic boards: the exact number of ladders [default: varies]
    #[arg(long, value_name = "N")]
    ladders: Option<u32>,
    /// How to write boards
    #[arg(long, value_name = "FORMAT", value_enum, default_value = "json")]
    to: Format,
}

fn families() -> impl TypedValueParser<Value = Family> {
    let all = || Family::NAMED.iter().copied();
    PossibleValuesParser::new(all().map(Family::name))
        .try_map(move |name| all().find(|family| family.name() == name).ok_or("no such family"))
}

fn sides(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let side = |text: &str| {
        text.parse().map_err(|_: ParseIntError| "give a side such as 10, or a range such as 2..20")
    };
    Ok(side(first)?..=side(last)?)
}

impl Args {
    fn family(&self) -> Result<Family> {
        let Self { density, snakes, ladders, .. } = *self;
        let family = match (self.moves, self.family) {
            (Some(-1), _) => Family::Impossible,
            (Some(moves @ 1..), _) => Family::Moves(moves.unsigned_abs()),
            (Some(_), _) => return Err(Error::new("--moves must be -1, or from 1 to n² - 6")),
            (None, Family::Uniform { .. }) => Family::Uniform { density },
            (None, Family::Classic { .. }) => Family::Classic { snakes, ladders },
            (None, family) => family,
        };
        if density.is_some() && !matches!(family, Family::Uniform { .. }) {
            return Err(Error::new("--density needs --family uniform"));
        }
        if snakes.or(ladders).is_some() && !matches!(family, Family::Classic { .. }) {
            return Err(Error::new("--snakes and --ladders need --family classic"));
        }
        Ok(family)
    }
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let seed = args.seed.unwrap_or_else(random_seed);
    let generator = Generator::new(args.family()?, args.size.clone(), seed).map_err(Error::new)?;
    if args.start.checked_add(args.count.saturating_sub(1)).is_none() {
        return Err(Error::new(format!(
            "--start and --count go past the last board, {}",
            u64::MAX
        )));
    }
    if args.seed.is_none() {
        note(format_args!("seed {seed}"));
    }
    for offset in 0..args.count {
        args.to.write([generator.board(args.start + offset)], output)?;
    }
    Ok(Finding::Fine)
}
