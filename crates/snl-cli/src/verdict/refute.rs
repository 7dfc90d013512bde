//! Tries boards that are made to refute a clue or a rule. Only what survives them is reported.

use std::time::Duration;

use snl_core::Board;

use super::budget::{MOST_TESTS, Step};
use super::exam::Exam;
use super::failure::Failure;
use super::features::Feature;
use super::rules::{self, Fit};
use super::{boards, clues};
use crate::attempt::Attempt;

/// The features that all failures share, and that have survived their counterexamples.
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
            if !exam.is_in_time(Step::TEST, began) || !exam.passes(&board, limit)? {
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
