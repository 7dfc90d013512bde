use std::num::ParseIntError;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use snl_gen::{Family, Generator, Judge, shuffled_moves};

use super::options::SiteChoice;
use super::{Finding, random_seed};
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::output::{Output, note};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The kind of board [default: mixed]
    #[arg(long, value_name = "NAME", value_parser = families())]
    family: Option<Family>,
    /// Make boards whose answer is exactly K, which may be -1, or each of A..B in a shuffled order. With --family classic, like a real game
    #[arg(long, value_name = "K", value_parser = answers)]
    moves: Option<RangeInclusive<i32>>,
    /// The side, as N or A..B with both ends included [default: 2..20, or 10 for classic with --moves]
    #[arg(long, value_name = "SIDES", value_parser = sides)]
    size: Option<RangeInclusive<usize>>,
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
    #[command(flatten)]
    chosen: SiteChoice,
    /// How to write boards [default: as the judge does]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
}

fn families() -> impl TypedValueParser<Value = Family> {
    PossibleValuesParser::new(Family::NAMED.iter().map(|family| family.name()))
        .try_map(|name| name.parse())
}

fn sides(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let side = |text: &str| {
        text.parse().map_err(|_: ParseIntError| "give a side such as 10, or a range such as 2..20")
    };
    Ok(side(first)?..=side(last)?)
}

fn answers(text: &str) -> Result<RangeInclusive<i32>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first == last || (1..last).contains(&first) => Ok(first..=last),
        _ => Err("give an answer such as 7 or -1, or a rising range of them such as 5..10"),
    }
}

impl Args {
    fn family(&self, moves: Option<i32>) -> Result<Family> {
        let Self { density, snakes, ladders, .. } = *self;
        // The boards of a judge that lists portals are all like a real game.
        let is_classic = matches!(self.family, Some(Family::Classic { .. }))
            || (self.family.is_none() && self.chosen.site.format.is_list());
        let family = match (moves, self.family) {
            (None, Some(Family::Uniform { .. })) => Family::Uniform { density },
            (None, Some(Family::Classic { .. })) => Family::Classic { snakes, ladders },
            (None, family) => family.unwrap_or(Family::Mixed),
            (Some(moves @ 1..), _) if is_classic => {
                Family::classic_moves(moves.unsigned_abs(), snakes, ladders)
            }
            (Some(moves @ 1..), None) => Family::Moves(moves.unsigned_abs()),
            (Some(-1), None) => Family::Impossible,
            (Some(_), None) => return Err(Error::new("--moves must be -1, or from 1 to n² - 6")),
            (Some(_), _) if is_classic => {
                return Err(Error::new("classic boards can be won, so --moves must be 1 or more"));
            }
            (Some(_), _) => {
                return Err(Error::new("--moves cannot be used with any --family but classic"));
            }
        };
        if density.is_some() && !matches!(family, Family::Uniform { .. }) {
            return Err(Error::new("--density needs --family uniform"));
        }
        if snakes.or(ladders).is_some()
            && !matches!(family, Family::Classic { .. } | Family::ClassicMoves { .. })
        {
            return Err(Error::new("--snakes and --ladders need --family classic"));
        }
        Ok(family)
    }

    fn generator(&self, moves: Option<i32>, seed: u64) -> Result<Generator> {
        let family = self.family(moves)?;
        let judge = self.chosen.site.judge;
        let allowed = judge.drawn_sides();
        let generator = match self.size.clone() {
            Some(sides) if judge == Judge::LeetCode => Generator::new(family, sides, seed),
            Some(sides)
                if ![sides.start(), sides.end()].iter().all(|side| allowed.contains(side)) =>
            {
                let (first, last) = allowed.into_inner();
                let more = if first == last { String::new() } else { format!(" to {last}") };
                return Err(Error::new(format!(
                    "for {judge}, gen makes only boards of side {first}{more}"
                )));
            }
            Some(sides) => Generator::for_judge_on_sides(judge, family, sides, seed),
            None if matches!(family, Family::ClassicMoves { .. }) => {
                Generator::for_judge_on_sides(judge, family, 10..=10, seed)
            }
            None => Generator::for_judge(judge, family, seed),
        };
        generator.map_err(Error::new)
    }
}

pub fn run(args: &Args, output: &Output) -> Result<Finding> {
    let seed = args.seed.unwrap_or_else(random_seed);
    let (fewest, most) = args.moves.clone().map(RangeInclusive::into_inner).unzip();
    // A family that has both of these answers has all between them.
    let generator = args.generator(fewest, seed).and(args.generator(most, seed))?;
    if args.start.checked_add(args.count.saturating_sub(1)).is_none() {
        return Err(Error::new(format!(
            "--start and --count go past the last board, {}",
            u64::MAX
        )));
    }
    if args.seed.is_none() {
        note(format_args!("seed {seed}"));
    }
    let board = |index: u64| match fewest.zip(most) {
        Some((fewest, most)) if fewest < most => {
            let moves =
                shuffled_moves(fewest as u32..=most as u32, seed, index).map(|moves| moves as i32);
            args.generator(moves, seed).expect("both ends of the range were checked").board(index)
        }
        _ => generator.board(index),
    };
    let boards = (0..args.count).map(|offset| board(args.start + offset));
    args.to.unwrap_or(args.chosen.site.format).write(boards, output)?;
    Ok(Finding::Fine)
}
