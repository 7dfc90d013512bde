//! Makes the first part's failure small, and confirms it in fresh processes under the full limit.

use std::mem::discriminant;
use std::slice;

use snl_core::Board;
use snl_gen::try_shrink;

use super::boards::{has_cycle, resized};
use super::budget::Step;
use super::evidence::{Sample, Seen};
use super::exam::Exam;
use super::failure::{Failure, Steadiness};
use super::parts::Part;
use super::repeat::{explain, repeat, repeat_runaway};
use crate::attempt::Attempt;
use crate::solution::{Detail, Reply, Run};

pub fn failure_to_show(exam: &mut Exam) -> Attempt<(Failure, Steadiness)> {
    let found = exam.first_failure();
    let is_runaway = found.outcome.reply.is_runaway();
    let mut confirmed = match still_stopped_before(exam, Part::of(&found.board))? {
        Some(board) => {
            confirm_runaway(exam, &board, if is_runaway { &found.board } else { &board })?
        }
        None if is_runaway => confirm_runaway(exam, &found.board, &found.board)?,
        None => None,
    };
    // A longer try may have found a failure in an earlier part.
    let found = exam.first_failure();
    if confirmed.is_none() && !found.outcome.reply.is_runaway() {
        confirmed = confirm(exam, &found)?;
    }
    let (failure, steadiness) = match confirmed {
        Some(confirmed) => confirmed,
        None => explain(exam, &found)?,
    };
    exam.add_failure(failure.clone());
    Ok((failure, steadiness))
}

/// The first board of an earlier part that was stopped, and that a longer try does not clear.
fn still_stopped_before(exam: &mut Exam, part: Part) -> Attempt<Option<Board>> {
    let is_suspect = |sample: &&Sample| {
        sample.seen == Seen::Stopped
            && sample.part < part
            && !exam.passed_parts.contains(&sample.part)
    };
    let suspects = exam.evidence.samples.iter().filter(is_suspect);
    let mut boards: Vec<Board> = suspects.map(|sample| sample.board.clone()).collect();
    boards.sort_by_cached_key(Part::of);
    let began = exam.subject.now();
    for board in boards {
        if !exam.is_in_time(Step::SHRINK, began)
            || !exam.passes(&board, exam.budget.longer_limit())?
        {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

/// Shrinks a failure and repeats it. Gives `None` if the board passes in fresh processes.
fn confirm(exam: &mut Exam, found: &Failure) -> Attempt<Option<(Failure, Steadiness)>> {
    let is_alike = |seen: &Seen| {
        matches!(seen, Seen::Wrong(reply)
        if discriminant(reply) == discriminant(&found.outcome.reply))
    };
    // One process for all tries is quick, but state kept between calls can mislead it.
    let small = smallest_alike(exam, &found.board, false, is_alike)?;
    if let Some(finding) = repeat(exam, small.as_ref().unwrap_or(&found.board))? {
        return Ok(Some(finding));
    }
    let whole = repeat(exam, &found.board)?;
    if let Some((_, Steadiness::Steady)) = whole
        && let Some(small) = smallest_alike(exam, &found.board, true, is_alike)?
    {
        return Ok(repeat(exam, &small)?.or(whole));
    }
    Ok(whole)
}

/// Shrinks under the short limit, and then looks for the smallest board that fails the full one.
/// `last` is the last resort.
fn confirm_runaway(
    exam: &mut Exam,
    board: &Board,
    last: &Board,
) -> Attempt<Option<(Failure, Steadiness)>> {
    exam.note_runaway(true);
    let smallest = smallest_alike(exam, board, false, Seen::is_runaway)?.unwrap_or(board.clone());
    // Work that grows fast may need only a slightly larger side to outlast the full limit.
    let grown =
        (smallest.side() + 2..last.side()).step_by(2).flat_map(|side| resized(&smallest, side));
    let grown: Vec<Board> = grown.filter(|other| is_in_bounds(exam, other, last)).collect();
    let began = exam.subject.now();
    for candidate in
        [&smallest].into_iter().filter(|&board| board != last).chain(&grown).chain([last])
    {
        if candidate != last && !exam.is_in_time(Step::CONFIRM, began) {
            continue;
        }
        let run = Run::one_each(exam.budget.timeout).with(Detail::Full);
        let outcome = exam.run(slice::from_ref(candidate), run)?.remove(0);
        if exam.seen(candidate, &outcome, exam.budget.timeout) != Seen::Right {
            let failure = Failure { earlier: Vec::new(), board: candidate.clone(), outcome };
            return repeat_runaway(exam, failure).map(Some);
        }
        let found = exam.first_failure();
        if exam.evidence.of(candidate) == Some(&Seen::Stopped) {
            exam.evidence.add(candidate, Seen::Right);
        } else if *candidate == found.board && exam.budget.is_near_limit(outcome.time) {
            let failure = Failure { earlier: Vec::new(), ..found };
            return Ok(Some((failure, Steadiness::NearLimit(outcome.time))));
        }
    }
    Ok(None)
}

/// Whether a board can stand for `original`: in no later part, and with nothing new against it.
fn is_in_bounds(exam: &Exam, board: &Board, original: &Board) -> bool {
    Part::of(board) <= Part::of(original)
        && !exam.passed_parts.contains(&Part::of(board))
        && (exam.judge.allows(board) || !exam.judge.allows(original))
        && (!has_cycle(board) || has_cycle(original))
}

/// The smallest board that failed alike, if any smaller one did.
fn smallest_alike(
    exam: &mut Exam,
    board: &Board,
    is_afresh: bool,
    is_alike: impl Fn(&Seen) -> bool,
) -> Attempt<Option<Board>> {
    let began = exam.subject.now();
    let most_tries = 100_000_000 / board.goal() as usize;
    let smallest = try_shrink(board.clone(), most_tries, |smaller| -> Attempt<bool> {
        if !exam.is_in_time(Step::SHRINK, began) || !is_in_bounds(exam, smaller, board) {
            return Ok(false);
        } else if is_afresh {
            exam.subject.restart();
        }
        let limit = exam.budget.limit();
        let outcome = exam.run(slice::from_ref(smaller), Run::ongoing(limit))?.remove(0);
        exam.note_runaway(outcome.reply == Reply::Timeout);
        Ok(is_alike(&exam.seen(smaller, &outcome, limit)))
    })?;
    Ok((smallest != *board).then_some(smallest))
}
