//! What a program's failures have in common. A false clue is worse than none, so each must be too
//! regular for chance, and must then survive boards that are made to refute it.

use std::collections::HashMap;

use snl_core::Board;

use super::boards::small_boards;
use super::features::{Feature, WITH_PORTALS};
use super::survey::{Sample, Survey};
use super::{Failure, Steadiness, right_answer};
use crate::error::Result;
use crate::runner::Reply;
use crate::text::counted;

const MOST_CLUES: usize = 3;
/// How likely it may be that the failures share a feature by chance.
const CHANCE: f64 = 0.002;
/// A feature that more of the boards have says little.
const COMMONEST: f64 = 0.8;
const LEAST_WITHOUT: usize = 8;
/// For a clue that rests on their number alone.
const LEAST_FAILURES: usize = 12;
/// How many failures a clue is tested on, and how many clues may be tested.
const TESTED_FAILURES: usize = 16;
const MOST_TESTS: usize = 12;
const SMALL_BOARDS: usize = 400;

pub struct Clue {
    pub name: &'static str,
    /// What was measured.
    pub evidence: String,
    /// Where to look.
    pub advice: &'static str,
}

impl Clue {
    /// For a clue that comes from another board than the one that is shown.
    pub fn elsewhere(self) -> Self {
        Self { evidence: self.evidence.replace("this board", "another board"), ..self }
    }
}

pub fn unsteady(steadiness: Steadiness, failure: &Failure) -> Option<Clue> {
    match steadiness {
        Steadiness::Steady | Steadiness::Unrepeated { .. } => None,
        Steadiness::Flaky { failed, tries } => Some(Clue {
            name: "flaky",
            evidence: format!(
                "It is flaky: it failed on this board in {failed} of {tries} fresh processes."
            ),
            advice: "Look for chance: random numbers, the order of a set or map, or a variable with no first value.",
        }),
        Steadiness::KeepsState { tries } => Some(Clue {
            name: "keeps-state",
            evidence: format!(
                "It passed this board in all {tries} fresh processes, and fails it after {} in the same one.",
                counted(failure.earlier.len(), "other board"),
            ),
            advice: match failure.outcome.reply {
                Reply::Miscount { .. } | Reply::BadOutput(_) => {
                    "Check that it reads every case, starts each afresh, and prints one line for each."
                }
                _ => {
                    "Look for state that is kept between boards: a global, a static or class field, a default argument or a cache."
                }
            },
        }),
    }
}

/// The most telling first.
pub fn find(survey: &mut Survey, small: &Failure) -> Result<Vec<Clue>> {
    let is_slow = small.outcome.reply.is_runaway();
    // Each test adds samples, which may change what else is telling.
    let mut has_survived: HashMap<String, bool> = HashMap::new();
    for _ in 0..MOST_TESTS {
        let may_hold = |feature: &Feature| has_survived.get(&feature.boards()) != Some(&false);
        let telling = telling_features(&survey.samples, is_slow, may_hold);
        let Some(feature) =
            telling.iter().find(|feature| !has_survived.contains_key(&feature.boards()))
        else {
            break;
        };
        let failed = failed_boards(&survey.samples);
        let tested: Vec<&Board> =
            failed.iter().copied().step_by(failed.len().div_ceil(TESTED_FAILURES)).collect();
        let mut counterexamples = feature.counterexamples(&tested);
        // Where boards cost next to nothing, many small ones find the rare exception.
        if survey.has_cheap_boards() {
            counterexamples
                .extend(small_boards().take(SMALL_BOARDS).filter(|board| !feature.is_on(board)));
        }
        has_survived.insert(feature.boards(), survey.all_pass(counterexamples)?);
    }
    let holds = |feature: &Feature| has_survived.get(&feature.boards()) == Some(&true);
    let features = telling_features(&survey.samples, is_slow, holds);

    let mut clues: Vec<Clue> = features.iter().map(|feature| only(feature, survey)).collect();
    if let Some(clue) = without_portals(&survey.samples, small) {
        clues.insert(clues.len().min(1), clue);
    }
    // Any answer to an impossible board is too low.
    if !features.iter().any(|feature| feature.name == "only-impossible") {
        clues.extend(direction(&survey.samples));
    }
    clues.truncate(MOST_CLUES);
    Ok(clues)
}

fn failed_boards(samples: &[Sample]) -> Vec<&Board> {
    samples.iter().filter(|sample| sample.failed).map(|sample| &sample.board).collect()
}

/// The rarest feature that all failures share, then the rarest among the boards that have that,
/// and so on. One that an earlier implies is on every board that is left, and so drops out.
fn telling_features(
    samples: &[Sample],
    is_slow: bool,
    is_candidate: impl Fn(&Feature) -> bool,
) -> Vec<Feature> {
    let failed = failed_boards(samples);
    let mut shared = Feature::shared_by(&failed, is_slow);
    shared.retain(&is_candidate);
    let mut boards: Vec<&Board> = samples.iter().map(|sample| &sample.board).collect();
    let mut telling = Vec::new();
    while telling.len() < MOST_CLUES {
        let counts = shared
            .iter()
            .map(|feature| (boards.iter().filter(|board| feature.is_on(board)).count(), feature));
        let is_telling = |&(with, _): &(usize, &Feature)| {
            let share = with as f64 / boards.len() as f64;
            share <= COMMONEST
                && boards.len() - with >= LEAST_WITHOUT
                && share.powi(failed.len() as i32) <= CHANCE
        };
        let Some((_, &rarest)) = counts.filter(is_telling).min_by_key(|&(with, _)| with) else {
            break;
        };
        boards.retain(|board| rarest.is_on(board));
        telling.push(rarest);
    }
    // Nearly every board has a portal, but there are so few empty ones that all can be tried.
    let has_empty_boards = samples.iter().any(|sample| !WITH_PORTALS.is_on(&sample.board));
    if telling.is_empty()
        && is_candidate(&WITH_PORTALS)
        && has_empty_boards
        && failed.len() >= LEAST_FAILURES
        && failed.iter().all(|board| WITH_PORTALS.is_on(board))
    {
        telling.push(WITH_PORTALS);
    }
    telling
}

fn only(feature: &Feature, survey: &Survey) -> Clue {
    let with = survey.samples.iter().filter(|sample| feature.is_on(&sample.board)).count();
    let failed = share_of(failed_boards(&survey.samples).len(), with);
    let verb = match survey.stopped_after {
        Some(limit) => format!("failed or ran past {} ms", limit.as_millis()),
        None => "failed".to_owned(),
    };
    let evidence = format!(
        "It {verb} on {failed} {}, and on none of the other {}.",
        feature.boards(),
        survey.samples.len() - with
    );
    Clue { name: feature.name, evidence, advice: feature.advice }
}

fn share_of(part: usize, whole: usize) -> String {
    if part == whole { format!("all {whole}") } else { format!("{part} of {whole}") }
}

fn without_portals(samples: &[Sample], small: &Failure) -> Option<Clue> {
    let empty: Vec<&Sample> =
        samples.iter().filter(|sample| sample.board.portals().next().is_none()).collect();
    // Only the board that is shown has had the full time limit.
    let has_failed = |sample: &&&Sample| {
        sample.failed && (sample.reply != Reply::Timeout || sample.board == small.board)
    };
    let failed = empty.iter().filter(has_failed);
    let side = failed.clone().map(|sample| sample.board.side()).min()?;
    let evidence = if empty.iter().any(|sample| sample.reply == Reply::Timeout) {
        format!("It fails even with no portals, as on the empty board of side {side}.")
    } else {
        format!(
            "It fails even with no portals: on {} empty boards, the smallest of side {side}.",
            share_of(failed.count(), empty.len())
        )
    };
    let advice = "Leave snakes and ladders aside. Check the rolls, the bounds, the goal test and how moves are counted.";
    Some(Clue { name: "without-portals", evidence, advice })
}

fn direction(samples: &[Sample]) -> Option<Clue> {
    let wrong: Vec<(i64, i64)> = samples
        .iter()
        .filter_map(|sample| match sample.reply {
            Reply::Answer(got) if sample.failed => Some((got, right_answer(&sample.board))),
            _ => None,
        })
        .collect();
    let rank = |answer: i64| if answer == -1 { i64::MAX } else { answer };
    let all =
        |holds: &dyn Fn(i64, i64) -> bool| wrong.iter().all(|&(got, right)| holds(got, right));
    let (name, how, advice) = if wrong.len() < LEAST_FAILURES {
        return None;
    } else if all(&|got, _| got == -1) {
        (
            "too-high",
            "-1, for boards that can be won",
            "It gives up too soon, or never sees that it has won.",
        )
    } else if all(&|got, right| right != -1 && got == right + 1) {
        (
            "too-high",
            "too high, by exactly 1",
            "Check what the count starts at, when it goes up, and when a win is noticed.",
        )
    } else if all(&|got, right| right != -1 && got == right - 1) {
        (
            "too-low",
            "too low, by exactly 1",
            "Check what the count starts at, and that the winning move is counted.",
        )
    } else if all(&|got, right| rank(got) > rank(right)) {
        (
            "too-high",
            "too high",
            "It misses a legal move, or counts a longer route than it has found.",
        )
    } else if all(&|got, right| rank(got) < rank(right)) {
        ("too-low", "too low", "It makes a move that the rules forbid, or leaves one uncounted.")
    } else {
        return None;
    };
    Some(Clue {
        name,
        evidence: format!("All {} of its wrong answers were {how}.", wrong.len()),
        advice,
    })
}
