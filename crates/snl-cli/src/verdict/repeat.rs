//! Tells a steady failure from one that comes by chance, or from state kept between boards.

use std::slice;
use std::time::Duration;

use snl_core::Board;

use super::budget::{CONFIRMATIONS, MOST_TRIES, Step, TRIES};
use super::evidence::{Sample, Seen};
use super::{Exam, Failure, is_right};
use crate::languages::Attempt;
use crate::runner::{Detail, Reply, Run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steadiness {
    /// It fails in every fresh process.
    Steady,
    Flaky {
        failed: usize,
        tries: usize,
    },
    /// It passes in every fresh process, and fails after the earlier boards.
    KeepsState {
        tries: usize,
    },
    /// It outlasted the limit once, and in a fresh process answered after this long.
    NearLimit(Duration),
    /// It failed once, and never again.
    Unrepeated {
        tries: usize,
    },
}

/// One board, in a fresh process each time and under the full limit.
#[derive(Default)]
struct Tries {
    count: usize,
    failures: Vec<Failure>,
}

impl Tries {
    /// `None` if every try passed.
    fn finding(self) -> Option<(Failure, Steadiness)> {
        let (failed, tries) = (self.failures.len(), self.count);
        let steadiness =
            if failed == tries { Steadiness::Steady } else { Steadiness::Flaky { failed, tries } };
        Some((self.failures.into_iter().next()?, steadiness))
    }
}

impl Exam<'_> {
    fn try_afresh(
        &mut self,
        board: &Board,
        tries: &mut Tries,
        count: usize,
        detail: Detail,
    ) -> Attempt<()> {
        let run = Run::one_each(self.budget.timeout).with(detail);
        for outcome in self.run(&vec![board.clone(); count], run)? {
            tries.count += 1;
            if !is_right(board, &outcome.reply) {
                tries.failures.push(Failure { earlier: Vec::new(), board: board.clone(), outcome });
            }
        }
        Ok(())
    }

    /// Goes on for a count that means something, and further while nothing has failed.
    fn try_more(&mut self, board: &Board, tries: &mut Tries, most: usize) -> Attempt<()> {
        let began = self.subject.now();
        let is_enough =
            |tries: &Tries| tries.count >= if tries.failures.is_empty() { most } else { TRIES };
        while !is_enough(tries) && self.is_in_time(Step::REPEAT, began) {
            self.try_afresh(board, tries, 2, Detail::Full)?;
        }
        Ok(())
    }

    /// `None` if it passes every try.
    pub(super) fn repeat(&mut self, board: &Board) -> Attempt<Option<(Failure, Steadiness)>> {
        let mut tries = Tries::default();
        // The details of a crash take time, and one try that has them is enough to show.
        self.try_afresh(board, &mut tries, 1, Detail::Full)?;
        self.try_afresh(board, &mut tries, CONFIRMATIONS - 1, Detail::Reply)?;
        if (1..CONFIRMATIONS).contains(&tries.failures.len()) {
            self.try_more(board, &mut tries, TRIES)?;
        }
        Ok(tries.finding())
    }

    /// The board has failed the full limit once, so any right answer within the short one is telling.
    pub(super) fn repeat_runaway(&mut self, failure: Failure) -> Attempt<(Failure, Steadiness)> {
        let board = failure.board.clone();
        let run = Run::one_each(self.budget.short_limit());
        let outcomes = self.run(&vec![board.clone(); CONFIRMATIONS + 1], run)?;
        let passed = outcomes.iter().filter(|outcome| is_right(&board, &outcome.reply)).count();
        let mut tries = Tries { count: 1 + passed, failures: vec![failure] };
        if passed > 0 {
            self.try_more(&board, &mut tries, TRIES)?;
        }
        Ok(tries.finding().expect("it has a failure"))
    }

    /// Why a board that failed once can also pass.
    pub(super) fn explain(&mut self, found: &Failure) -> Attempt<(Failure, Steadiness)> {
        let mut tries = Tries::default();
        self.try_more(&found.board, &mut tries, TRIES)?;
        if tries.failures.is_empty()
            && let Some(failure) = self.after_fewest_boards(found)?
        {
            return Ok((failure, Steadiness::KeepsState { tries: tries.count }));
        }
        self.try_more(&found.board, &mut tries, MOST_TRIES)?;
        let unrepeated = Steadiness::Unrepeated { tries: tries.count };
        Ok(tries.finding().unwrap_or((found.clone(), unrepeated)))
    }

    fn after(&mut self, earlier: &[Board], board: &Board) -> Attempt<Option<Failure>> {
        let run = Run::one_for_all(self.budget.timeout).with(Detail::Full);
        let last = self.run(&[earlier, slice::from_ref(board)].concat(), run)?.pop();
        let failed = last.filter(|outcome| !is_right(board, &outcome.reply));
        Ok(failed.map(|outcome| Failure {
            earlier: earlier.to_vec(),
            board: board.clone(),
            outcome,
        }))
    }

    /// The failure after as few of the earlier boards as will do, if it comes every time.
    fn after_fewest_boards(&mut self, found: &Failure) -> Attempt<Option<Failure>> {
        let began = self.subject.now();
        let replayed =
            if found.earlier.is_empty() { None } else { self.after(&found.earlier, &found.board)? };
        let Some(mut failure) = replayed else { return Ok(None) };
        // Drops halves, then quarters and so on, for as long as tries last.
        let mut length = failure.earlier.len() / 2;
        let mut first = 0;
        for _ in 0..2 * TRIES {
            if first >= failure.earlier.len() {
                first = 0;
                length /= 2;
            }
            if length == 0 || failure.earlier.len() == 1 || !self.is_in_time(Step::SHRINK, began) {
                break;
            }
            let mut fewer = failure.earlier.clone();
            fewer.drain(first..fewer.len().min(first + length));
            match self.after(&fewer, &found.board)? {
                Some(smaller) => failure = smaller,
                None => first += length,
            }
        }
        // A runaway has now come twice, and is too slow to wait for again.
        for _ in 0..CONFIRMATIONS {
            if !failure.outcome.reply.is_runaway()
                && self.after(&failure.earlier, &found.board)?.is_none()
            {
                return Ok(None);
            }
        }
        Ok(Some(failure))
    }

    /// Asks again, in another order and a fresh process. Returns a board that both passed and failed.
    pub(super) fn recheck(&mut self) -> Attempt<Option<Failure>> {
        let mut first_order = self.subject.earlier().to_vec();
        let is_cheap = |sample: &&Sample| {
            matches!(sample.seen, Seen::Right | Seen::Wrong(Reply::Answer(_) | Reply::BadOutput(_)))
        };
        // The simplest failures go first: those are the ones that are most in doubt.
        let mut again: Vec<&Sample> = self.evidence.samples.iter().filter(is_cheap).collect();
        again.sort_by_key(|sample| (sample.board.side(), sample.board.portals().count()));
        let count = self.counts().rechecked;
        let failed = again.iter().filter(|sample| sample.is_wrong()).take(count);
        let passed = again.iter().rev().filter(|sample| !sample.is_wrong()).take(count);
        let again: Vec<(Board, bool)> =
            failed.chain(passed).map(|sample| (sample.board.clone(), sample.is_wrong())).collect();

        let began = self.subject.now();
        self.subject.restart();
        for (board, was_wrong) in again {
            if !self.is_in_time(Step::RECHECK, began) {
                break;
            }
            let run = Run::ongoing(self.budget.limit());
            let outcome = self.run(slice::from_ref(&board), run)?.remove(0);
            if outcome.reply == Reply::Timeout || is_right(&board, &outcome.reply) != was_wrong {
                continue;
            } else if was_wrong {
                let place = first_order.iter().position(|other| *other == board);
                first_order.truncate(place.unwrap_or(first_order.len()));
                return Ok(Some(Failure { earlier: first_order, board, outcome }));
            }
            return Ok(Some(Failure { earlier: self.subject.earlier().to_vec(), board, outcome }));
        }
        Ok(None)
    }
}
