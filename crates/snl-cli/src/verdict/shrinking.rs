//! Makes the first part's failure small, and confirms it in fresh processes under the full limit.

use std::mem::discriminant;
use std::slice;

use snl_core::Board;
use snl_gen::try_shrink;

use super::boards::{has_cycle, resized};
use super::budget::Step;
use super::evidence::{Sample, Seen};
use super::{Exam, Failure, Part, Steadiness};
use crate::languages::Attempt;
use crate::runner::{Detail, Reply, Run};

impl Exam<'_> {
    pub(super) fn failure_to_show(&mut self) -> Attempt<(Failure, Steadiness)> {
        let found = self.first_failure();
        let is_runaway = found.outcome.reply.is_runaway();
        let mut confirmed = match self.still_stopped_before(Part::of(&found.board))? {
            Some(board) => {
                self.confirm_runaway(&board, if is_runaway { &found.board } else { &board })?
            }
            None if is_runaway => self.confirm_runaway(&found.board, &found.board)?,
            None => None,
        };
        // A longer try may have found a failure in an earlier part.
        let found = self.first_failure();
        if confirmed.is_none() && !found.outcome.reply.is_runaway() {
            confirmed = self.confirm(&found)?;
        }
        let (failure, steadiness) = match confirmed {
            Some(confirmed) => confirmed,
            None => self.explain(&found)?,
        };
        self.add_failure(failure.clone());
        Ok((failure, steadiness))
    }

    /// The first board of an earlier part that was stopped, and that a longer try does not clear.
    fn still_stopped_before(&mut self, part: Part) -> Attempt<Option<Board>> {
        let is_suspect = |sample: &&Sample| {
            sample.seen == Seen::Stopped
                && sample.part < part
                && !self.passed_parts.contains(&sample.part)
        };
        let suspects = self.evidence.samples.iter().filter(is_suspect);
        let mut boards: Vec<Board> = suspects.map(|sample| sample.board.clone()).collect();
        boards.sort_by_cached_key(Part::of);
        let began = self.subject.now();
        for board in boards {
            if !self.is_in_time(Step::SHRINK, began)
                || self.observe(slice::from_ref(&board), self.budget.longer_limit())?
                    != [Seen::Right]
            {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    /// `None` if the board passes in fresh processes.
    fn confirm(&mut self, found: &Failure) -> Attempt<Option<(Failure, Steadiness)>> {
        let is_alike = |seen: &Seen| {
            matches!(seen, Seen::Wrong(reply)
            if discriminant(reply) == discriminant(&found.outcome.reply))
        };
        // One process for all tries is quick, but state kept between calls can mislead it.
        let small = self.shrink(&found.board, false, is_alike)?;
        if let Some(finding) = self.repeat(small.as_ref().unwrap_or(&found.board))? {
            return Ok(Some(finding));
        }
        let whole = self.repeat(&found.board)?;
        if let Some((_, Steadiness::Steady)) = whole
            && let Some(small) = self.shrink(&found.board, true, is_alike)?
        {
            return Ok(self.repeat(&small)?.or(whole));
        }
        Ok(whole)
    }

    /// Shrinks under the short limit, and then looks for the smallest board that fails the full one.
    /// `last` is the last resort.
    fn confirm_runaway(
        &mut self,
        board: &Board,
        last: &Board,
    ) -> Attempt<Option<(Failure, Steadiness)>> {
        self.note_runaway(true);
        let smallest = self.shrink(board, false, Seen::is_runaway)?.unwrap_or(board.clone());
        // Work that grows fast may need only a slightly larger side to outlast the full limit.
        let grown =
            (smallest.side() + 2..last.side()).step_by(2).flat_map(|side| resized(&smallest, side));
        let grown: Vec<Board> = grown.filter(|other| self.is_in_bounds(other, last)).collect();
        let began = self.subject.now();
        for candidate in
            [&smallest].into_iter().filter(|&board| board != last).chain(&grown).chain([last])
        {
            if candidate != last && !self.is_in_time(Step::CONFIRM, began) {
                continue;
            }
            let run = Run::one_each(self.budget.timeout).with(Detail::Full);
            let outcome = self.run(slice::from_ref(candidate), run)?.remove(0);
            if self.seen(candidate, &outcome, self.budget.timeout) != Seen::Right {
                let failure = Failure { earlier: Vec::new(), board: candidate.clone(), outcome };
                return self.repeat_runaway(failure).map(Some);
            }
            let found = self.first_failure();
            if self.evidence.of(candidate) == Some(&Seen::Stopped) {
                self.evidence.add(candidate, Seen::Right);
            } else if *candidate == found.board && self.budget.is_near_limit(outcome.time) {
                let failure = Failure { earlier: Vec::new(), ..found };
                return Ok(Some((failure, Steadiness::NearLimit(outcome.time))));
            }
        }
        Ok(None)
    }

    /// Whether a board can stand for `original`: in no later part, and with nothing new against it.
    fn is_in_bounds(&self, board: &Board, original: &Board) -> bool {
        Part::of(board) <= Part::of(original)
            && !self.passed_parts.contains(&Part::of(board))
            && (self.judge.allows(board) || !self.judge.allows(original))
            && (!has_cycle(board) || has_cycle(original))
    }

    /// The smallest board that failed alike, if any smaller one did.
    fn shrink(
        &mut self,
        board: &Board,
        is_afresh: bool,
        is_alike: impl Fn(&Seen) -> bool,
    ) -> Attempt<Option<Board>> {
        let began = self.subject.now();
        let most_tries = 100_000_000 / board.goal() as usize;
        let smallest = try_shrink(board.clone(), most_tries, |smaller| -> Attempt<bool> {
            if !self.is_in_time(Step::SHRINK, began) || !self.is_in_bounds(smaller, board) {
                return Ok(false);
            } else if is_afresh {
                self.subject.restart();
            }
            let limit = self.budget.limit();
            let outcome = self.run(slice::from_ref(smaller), Run::ongoing(limit))?.remove(0);
            self.note_runaway(outcome.reply == Reply::Timeout);
            Ok(is_alike(&self.seen(smaller, &outcome, limit)))
        })?;
        Ok((smallest != *board).then_some(smallest))
    }
}
