//! Tells a steady failure from one that comes by chance, or from state kept between boards.

use std::slice;

use snl_core::Board;

use super::budget::{CONFIRMATIONS, MOST_TRIES, Step, TRIES};
use super::evidence::{Sample, Seen};
use super::exam::Exam;
use super::failure::{Failure, Steadiness, is_right};
use crate::attempt::Attempt;
use crate::solution::{Detail, Reply, Run};

/// The tries of one board, in a fresh process each time and under the full limit.
#[derive(Default)]
struct Tries {
    count: usize,
    failures: Vec<Failure>,
}

impl Tries {
    /// A failure and how steady it is, or `None` if every try passed.
    fn finding(self) -> Option<(Failure, Steadiness)> {
        let (failed, tries) = (self.failures.len(), self.count);
        let steadiness =
            if failed == tries { Steadiness::Steady } else { Steadiness::Flaky { failed, tries } };
        Some((self.failures.into_iter().next()?, steadiness))
    }
}

fn try_afresh(
    exam: &mut Exam,
    board: &Board,
    tries: &mut Tries,
    count: usize,
    detail: Detail,
) -> Attempt<()> {
    let run = Run::one_each(exam.budget.timeout).with(detail);
    for outcome in exam.run(&vec![board.clone(); count], run)? {
        tries.count += 1;
        if !is_right(board, &outcome.reply) {
            tries.failures.push(Failure { earlier: Vec::new(), board: board.clone(), outcome });
        }
    }
    Ok(())
}

/// Goes on for a count that means something, and further while nothing has failed.
fn try_more(exam: &mut Exam, board: &Board, tries: &mut Tries, most: usize) -> Attempt<()> {
    let began = exam.subject.now();
    let is_enough =
        |tries: &Tries| tries.count >= if tries.failures.is_empty() { most } else { TRIES };
    while !is_enough(tries) && exam.is_in_time(Step::REPEAT, began) {
        try_afresh(exam, board, tries, 2, Detail::Full)?;
    }
    Ok(())
}

/// Tries a board in fresh processes. Gives `None` if it passes every time.
pub fn repeat(exam: &mut Exam, board: &Board) -> Attempt<Option<(Failure, Steadiness)>> {
    let mut tries = Tries::default();
    // The details of a crash take time, and one try that has them is enough to show.
    try_afresh(exam, board, &mut tries, 1, Detail::Full)?;
    try_afresh(exam, board, &mut tries, CONFIRMATIONS - 1, Detail::Reply)?;
    if (1..CONFIRMATIONS).contains(&tries.failures.len()) {
        try_more(exam, board, &mut tries, TRIES)?;
    }
    Ok(tries.finding())
}

/// The board has failed the full limit once, so any right answer within the short one is telling.
pub fn repeat_runaway(exam: &mut Exam, failure: Failure) -> Attempt<(Failure, Steadiness)> {
    let board = failure.board.clone();
    let run = Run::one_each(exam.budget.short_limit());
    let outcomes = exam.run(&vec![board.clone(); CONFIRMATIONS + 1], run)?;
    let passed = outcomes.iter().filter(|outcome| is_right(&board, &outcome.reply)).count();
    let mut tries = Tries { count: 1 + passed, failures: vec![failure] };
    if passed > 0 {
        try_more(exam, &board, &mut tries, TRIES)?;
    }
    Ok(tries.finding().expect("it has a failure"))
}

/// Why a board that failed once can also pass.
pub fn explain(exam: &mut Exam, found: &Failure) -> Attempt<(Failure, Steadiness)> {
    let mut tries = Tries::default();
    try_more(exam, &found.board, &mut tries, TRIES)?;
    if tries.failures.is_empty()
        && let Some(failure) = after_fewest_boards(exam, found)?
    {
        return Ok((failure, Steadiness::KeepsState { tries: tries.count }));
    }
    try_more(exam, &found.board, &mut tries, MOST_TRIES)?;
    let unrepeated = Steadiness::Unrepeated { tries: tries.count };
    Ok(tries.finding().unwrap_or((found.clone(), unrepeated)))
}

fn after(exam: &mut Exam, earlier: &[Board], board: &Board) -> Attempt<Option<Failure>> {
    let run = Run::one_for_all(exam.budget.timeout).with(Detail::Full);
    let last = exam.run(&[earlier, slice::from_ref(board)].concat(), run)?.pop();
    let failed = last.filter(|outcome| !is_right(board, &outcome.reply));
    Ok(failed.map(|outcome| Failure { earlier: earlier.to_vec(), board: board.clone(), outcome }))
}

/// The failure after as few of the earlier boards as will do, if it comes every time.
fn after_fewest_boards(exam: &mut Exam, found: &Failure) -> Attempt<Option<Failure>> {
    let began = exam.subject.now();
    let replayed =
        if found.earlier.is_empty() { None } else { after(exam, &found.earlier, &found.board)? };
    let Some(mut failure) = replayed else { return Ok(None) };
    // Drops halves, then quarters and so on, for as long as tries last.
    let mut length = failure.earlier.len() / 2;
    let mut first = 0;
    for _ in 0..2 * TRIES {
        if first >= failure.earlier.len() {
            first = 0;
            length /= 2;
        }
        if length == 0 || failure.earlier.len() == 1 || !exam.is_in_time(Step::SHRINK, began) {
            break;
        }
        let mut fewer = failure.earlier.clone();
        fewer.drain(first..fewer.len().min(first + length));
        match after(exam, &fewer, &found.board)? {
            Some(smaller) => failure = smaller,
            None => first += length,
        }
    }
    // A runaway has now come twice, and is too slow to wait for again.
    for _ in 0..CONFIRMATIONS {
        if !failure.outcome.reply.is_runaway()
            && after(exam, &failure.earlier, &found.board)?.is_none()
        {
            return Ok(None);
        }
    }
    Ok(Some(failure))
}

/// Asks again, in another order and a fresh process. Returns a board that both passed and failed.
pub fn recheck(exam: &mut Exam) -> Attempt<Option<Failure>> {
    let mut first_order = exam.subject.earlier().to_vec();
    let is_cheap = |sample: &&Sample| {
        matches!(sample.seen, Seen::Right | Seen::Wrong(Reply::Answer(_) | Reply::BadOutput(_)))
    };
    // The simplest failures go first: those are the ones that are most in doubt.
    let mut again: Vec<&Sample> = exam.evidence.samples.iter().filter(is_cheap).collect();
    again.sort_by_key(|sample| (sample.board.side(), sample.board.portals().count()));
    let count = exam.counts().rechecked;
    let failed = again.iter().filter(|sample| sample.is_wrong()).take(count);
    let passed = again.iter().rev().filter(|sample| !sample.is_wrong()).take(count);
    let again: Vec<(Board, bool)> =
        failed.chain(passed).map(|sample| (sample.board.clone(), sample.is_wrong())).collect();

    let began = exam.subject.now();
    exam.subject.restart();
    for (board, was_wrong) in again {
        if !exam.is_in_time(Step::RECHECK, began) {
            break;
        }
        let run = Run::ongoing(exam.budget.limit());
        let outcome = exam.run(slice::from_ref(&board), run)?.remove(0);
        if outcome.reply == Reply::Timeout || is_right(&board, &outcome.reply) != was_wrong {
            continue;
        } else if was_wrong {
            let place = first_order.iter().position(|other| *other == board);
            first_order.truncate(place.unwrap_or(first_order.len()));
            return Ok(Some(Failure { earlier: first_order, board, outcome }));
        }
        return Ok(Some(Failure { earlier: exam.subject.earlier().to_vec(), board, outcome }));
    }
    Ok(None)
}
