//! What a program's failures have in common. A false clue is worse than none, so each must be too
//! regular for chance, and must then survive boards that are made to refute it.

use snl_core::Board;

use super::evidence::{Evidence, Sample, Seen};
use super::failure::{Failure, Steadiness, right_answer};
use super::features::Feature;
use super::landings::Landing;
use crate::solution::Reply;

pub(super) const MOST_CLUES: usize = 3;
/// How likely it may be that the failures share a feature by chance.
const CHANCE: f64 = 0.002;
/// A feature that more of the boards have says little.
const COMMONEST: f64 = 0.85;
const LEAST_WITHOUT: usize = 8;
/// How many failures a clue needs if it rests on their number alone.
const LEAST_FAILURES: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Clue {
    /// The failure comes by chance. `is_shown` is whether it is that of the board that is shown.
    Flaky {
        failed: usize,
        tries: usize,
        is_shown: bool,
    },
    KeepsState {
        tries: usize,
        earlier: usize,
        is_shown: bool,
        is_bad_output: bool,
    },
    Landings(Vec<Landing>),
    /// The solution failed on so many of the boards with the feature, and on none without it.
    Only {
        feature: Feature,
        failed: usize,
        with: usize,
        without: usize,
    },
    /// The solution gave this answer on every one of so many boards.
    Constant {
        answer: i64,
        boards: usize,
    },
    /// The smallest empty board that it surely fails.
    WithoutPortals {
        side: usize,
    },
    /// Every wrong answer errs the same way. `unwon` of them were -1, or were for a board whose answer is.
    Direction {
        direction: Direction,
        wrong: usize,
        unwon: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    OneHigh,
    OneLow,
    High,
    Low,
}

impl Clue {
    pub(super) fn unsteady(
        steadiness: Steadiness,
        failure: &Failure,
        is_shown: bool,
    ) -> Option<Self> {
        let is_bad_output =
            matches!(failure.outcome.reply, Reply::Miscount { .. } | Reply::BadOutput(_));
        match steadiness {
            Steadiness::Steady | Steadiness::NearLimit(_) | Steadiness::Unrepeated { .. } => None,
            Steadiness::Flaky { failed, tries } => Some(Self::Flaky { failed, tries, is_shown }),
            Steadiness::KeepsState { tries } => Some(Self::KeepsState {
                tries,
                earlier: failure.earlier.len(),
                is_shown,
                is_bad_output,
            }),
        }
    }
}

/// No other finding can stand beside this one, since one answer for all fits many bugs.
pub(super) fn constant(evidence: &Evidence) -> Option<Clue> {
    let samples = &evidence.samples;
    let answer = samples.first()?.answer()?;
    let is_constant = samples.len() >= LEAST_FAILURES
        && samples.iter().all(|sample| sample.answer() == Some(answer));
    is_constant.then_some(Clue::Constant { answer, boards: samples.len() })
}

/// The clues, most telling first. `survivors` are the features that have been tested.
pub(super) fn find(samples: &[&Sample], survivors: &[Feature]) -> Vec<Clue> {
    let features = telling_features(samples, |feature| survivors.contains(feature));
    let failed = failed_boards(samples).len();
    let only = |&feature: &Feature| {
        let with = samples.iter().filter(|sample| feature.is_on(&sample.board)).count();
        Clue::Only { feature, failed, with, without: samples.len() - with }
    };
    let mut clues: Vec<Clue> = features.iter().map(only).collect();
    let wrong = samples.iter().filter(|sample| sample.is_wrong()).map(|sample| &sample.board);
    if let Some(side) =
        wrong.filter(|board| !Feature::AnyPortal.is_on(board)).map(Board::side).min()
    {
        clues.insert(clues.len().min(1), Clue::WithoutPortals { side });
    }
    // Any answer to an impossible board is too low.
    if !features.contains(&Feature::Impossible) {
        clues.extend(direction(samples));
    }
    clues
}

/// The boards that failed or were stopped, since a clue says that all other boards passed.
pub(super) fn failed_boards<'a>(samples: &[&'a Sample]) -> Vec<&'a Board> {
    let failed = samples.iter().filter(|sample| sample.seen != Seen::Right);
    failed.map(|sample| &sample.board).collect()
}

/// The failures without a rare feature, if they are the fewer and all were only stopped.
pub(super) fn stopped_against(samples: &[&Sample], feature: Feature) -> Vec<Board> {
    let is_odd = |sample: &&Sample| sample.seen != Seen::Right && !feature.is_on(&sample.board);
    let odd: Vec<&Sample> = samples.iter().copied().filter(is_odd).collect();
    let with = samples.iter().filter(|sample| feature.is_on(&sample.board)).count();
    let is_in_doubt = 2 * odd.len() <= failed_boards(samples).len()
        && 2 * with <= samples.len()
        && odd.iter().all(|sample| sample.seen == Seen::Stopped);
    odd.iter().filter(|_| is_in_doubt).map(|sample| sample.board.clone()).collect()
}

/// The rarest feature that all failures share, then the rarest among the boards that have that,
/// and so on. One that an earlier implies is on every board that is left, and so drops out.
pub(super) fn telling_features(
    samples: &[&Sample],
    is_candidate: impl Fn(&Feature) -> bool,
) -> Vec<Feature> {
    let failed = failed_boards(samples);
    let mut shared = Feature::shared_by(&failed);
    // Where time runs out on large boards, their long answers are only a sign of their size.
    let is_slow = samples.iter().any(|sample| sample.is_wrong() && sample.seen.is_runaway());
    let is_large = shared.iter().any(|feature| matches!(feature, Feature::SideFrom(_)));
    shared.retain(|feature| !(is_slow && is_large && matches!(feature, Feature::AnswerFrom(_))));
    shared.retain(is_candidate);
    let mut boards: Vec<&Board> = samples.iter().map(|sample| &sample.board).collect();
    let mut telling = Vec::new();
    while telling.len() < MOST_CLUES {
        let count = |&feature: &Feature| {
            (boards.iter().filter(|board| feature.is_on(board)).count(), feature)
        };
        let is_telling = |&(with, feature): &(usize, Feature)| {
            let share = with as f64 / boards.len() as f64;
            // Nearly every board has a portal, so that is said only if nothing else can be.
            let is_rare =
                if feature == Feature::AnyPortal { telling.is_empty() } else { share <= COMMONEST };
            is_rare
                && boards.len() - with >= LEAST_WITHOUT
                && share.powi(failed.len() as i32) <= CHANCE
        };
        let Some((_, rarest)) =
            shared.iter().map(count).filter(is_telling).min_by_key(|&(with, _)| with)
        else {
            break;
        };
        boards.retain(|board| rarest.is_on(board));
        telling.push(rarest);
    }
    telling
}

fn direction(samples: &[&Sample]) -> Option<Clue> {
    let wrong = samples
        .iter()
        .filter(|sample| sample.is_wrong())
        .flat_map(|sample| Some((sample.answer()?, right_answer(&sample.board))));
    let wrong: Vec<(i64, i64)> = wrong.collect();
    let rank = |answer: i64| if answer == -1 { i64::MAX } else { answer };
    let holds = |direction: &Direction| {
        wrong.iter().all(|&(got, right)| match direction {
            Direction::OneHigh => right != -1 && got == right + 1,
            Direction::OneLow => right != -1 && got == right - 1,
            Direction::High => rank(got) > rank(right),
            Direction::Low => rank(got) < rank(right),
        })
    };
    let all = [Direction::OneHigh, Direction::OneLow, Direction::High, Direction::Low];
    let direction = all.into_iter().find(holds).filter(|_| wrong.len() >= LEAST_FAILURES)?;
    let unwon = wrong.iter().filter(|&&(got, right)| got == -1 || right == -1).count();
    Some(Clue::Direction { direction, wrong: wrong.len(), unwon })
}
