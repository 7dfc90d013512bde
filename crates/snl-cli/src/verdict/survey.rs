//! A few hundred boards, part by part, and the boards that test what they suggest.

use std::slice;
use std::time::Duration;

use snl_core::Board;

use super::boards;
use super::budget::{ENOUGH_FAILURES, MOST_CRASHES, MOST_STOPS, MOST_TESTS, Step};
use super::clues;
use super::evidence::{Evidence, Seen};
use super::exam::Exam;
use super::failure::Failure;
use super::features::Feature;
use super::landings;
use super::parts::Part;
use super::rules::{self, Fit};
use crate::attempt::Attempt;
use crate::runner::Reply;

/// Returns the parts that time ran out in.
pub fn survey(exam: &mut Exam) -> Attempt<Vec<Part>> {
    let mut cut_short = Vec::new();
    let began = exam.subject.now();
    let counts = exam.counts();
    let mut supply = boards::Supply::new(exam.judge);
    for _ in 0..counts.survey_rounds {
        let mut left = counts.survey_boards;
        for (index, part) in exam.parts.clone().into_iter().enumerate() {
            let mut boards = supply.take(part, left / (exam.parts.len() - index));
            left -= boards.len();
            // A slow solution gets through small boards sooner, and any may hang on a cycle.
            if exam.budget.has_run_away() {
                boards.sort_by_key(Board::side);
            }
            boards.sort_by_cached_key(boards::has_cycle);
            for batch in boards.chunks(exam.profile.batch) {
                if !exam.is_in_time(Step::SURVEY, began) {
                    cut_short.push(part);
                    break;
                } else if !has_failed_enough(exam, part) {
                    exam.probe(batch)?;
                }
            }
        }
        let failures = exam.evidence.samples.iter().filter(|sample| sample.is_wrong()).count();
        if failures >= ENOUGH_FAILURES || exam.budget.has_run_away() {
            break;
        }
    }
    for batch in landings::boards(exam.judge).chunks(exam.profile.batch) {
        if exam.is_in_time(Step::SURVEY, began) && !has_failed_enough(exam, Part::OnePortal) {
            exam.probe(batch)?;
        }
    }
    Ok(cut_short)
}

/// Whether more boards of this part would cost much and say little.
fn has_failed_enough(exam: &Exam, part: Part) -> bool {
    let count = |is_so: fn(&Seen) -> bool| {
        exam.evidence.in_part(part).filter(|sample| is_so(&sample.seen)).count()
    };
    count(Seen::is_runaway) >= MOST_STOPS
        || count(|seen| matches!(seen, Seen::Wrong(Reply::Crash(_)))) >= MOST_CRASHES
}

/// The features that all failures share, and that boards made to refute them did not.
pub fn test_clues(exam: &mut Exam, shown: &Failure) -> Attempt<Vec<Feature>> {
    give_longer_tries(exam, shown)?;
    let began = exam.subject.now();
    let mut tested: Vec<Feature> = Vec::new();
    let mut survivors: Vec<Feature> = Vec::new();
    // Each test adds evidence, which may change what else is telling.
    for _ in 0..MOST_TESTS {
        let may_hold = |feature: &Feature| survivors.contains(feature) || !tested.contains(feature);
        let samples = exam.evidence.bearing_on(&shown.outcome.reply);
        let telling = clues::telling_features(&samples, may_hold);
        let Some(feature) = telling.into_iter().find(|feature| !tested.contains(feature)) else {
            break;
        };
        let are_boards_cheap = exam.profile.is_function && !exam.budget.has_run_away();
        let boards = feature.counterexamples(&clues::failed_boards(&samples), are_boards_cheap);
        tested.push(feature);
        if none_fails(exam, shown, &boards, began)? {
            survivors.push(feature);
        }
    }
    Ok(survivors)
}

/// Whether all the boards were tried in time, and none failed in a way that bears on `shown`.
fn none_fails(
    exam: &mut Exam,
    shown: &Failure,
    boards: &[Board],
    began: Duration,
) -> Attempt<bool> {
    for batch in boards.chunks(exam.profile.batch) {
        if !exam.is_in_time(Step::TEST, began) {
            return Ok(false);
        }
        exam.probe(batch)?;
        let failed = clues::failed_boards(&exam.evidence.bearing_on(&shown.outcome.reply));
        if batch.iter().any(|board| failed.contains(&board)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A board that the short limit stopped may only be slow, and would hide what the hangs share.
fn give_longer_tries(exam: &mut Exam, shown: &Failure) -> Attempt<()> {
    let began = exam.subject.now();
    for feature in Feature::shared_by(&[&shown.board]) {
        let samples = exam.evidence.bearing_on(&shown.outcome.reply);
        for board in clues::stopped_against(&samples, feature) {
            let limit = exam.budget.longer_limit();
            if !exam.is_in_time(Step::TEST, began)
                || exam.observe(slice::from_ref(&board), limit)? != [Seen::Right]
            {
                break;
            }
        }
    }
    Ok(())
}

/// The wrong rules that fit, once every board that could still tell against them has been tried.
pub fn test_rules(exam: &mut Exam) -> Attempt<Option<Fit>> {
    let began = exam.subject.now();
    let mut pool = boards::Pool::new(exam.judge);
    let mut most_rules = 2;
    for _ in 0..MOST_TESTS {
        let Some(fit) = Fit::best(&exam.evidence, &exam.parts, most_rules) else { break };
        let boards: Vec<Board> = rules::distinguishing_boards(&fit, &exam.evidence, &mut pool);
        if boards.is_empty() && fit.is_proven(&exam.evidence) {
            return Ok(Some(fit));
        } else if boards.is_empty() && fit.rules().len() == 2 {
            // A second rule that too few boards show is no reason to lose the first.
            most_rules = 1;
        } else if boards.is_empty() || !exam.is_in_time(Step::TEST, began) {
            break;
        }
        for batch in boards.chunks(exam.profile.batch) {
            exam.probe(batch)?;
        }
    }
    Ok(None)
}

/// The boards that a solution did not finish, of which at least one had the full limit.
#[derive(Debug, PartialEq)]
pub struct Unfinished {
    /// How many are in each part that has any.
    pub parts: Vec<(Part, usize)>,
    pub stopped_early: usize,
}

/// A board that was stopped early may only be slow, so one of each part gets the full limit, until
/// one outlasts it.
pub fn find_unfinished(exam: &mut Exam) -> Attempt<Option<Unfinished>> {
    let began = exam.subject.now();
    let is_sure = |evidence: &Evidence| {
        evidence.samples.iter().any(|sample| sample.is_wrong() && sample.seen.is_runaway())
    };
    let mut parts = exam.parts.clone();
    parts.retain(|part| !exam.passed_parts.contains(part));
    for &part in &parts {
        let stopped = exam.evidence.in_part(part).find(|sample| sample.seen == Seen::Stopped);
        if let Some(board) = stopped.map(|sample| sample.board.clone())
            && !is_sure(&exam.evidence)
            && exam.is_in_time(Step::TEST, began)
        {
            exam.observe(&[board], exam.budget.timeout)?;
        }
    }
    let mut unfinished = Unfinished { parts: Vec::new(), stopped_early: 0 };
    for part in parts {
        let seen = exam.evidence.in_part(part).map(|sample| &sample.seen);
        let count = seen.clone().filter(|seen| seen.is_runaway()).count();
        if count > 0 {
            unfinished.parts.push((part, count));
            unfinished.stopped_early += seen.filter(|seen| **seen == Seen::Stopped).count();
        }
    }
    Ok(Some(unfinished).filter(|found| is_sure(&exam.evidence) && !found.parts.is_empty()))
}
