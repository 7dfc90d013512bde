//! Gathers all the evidence on a solution that has failed, and then concludes once.

use std::time::Duration;

use snl_core::Board;

use super::evidence::Seen;
use super::{Clue, Exam, Failure, Feature, Fit, Nearest, Part, Steadiness, Tally};
use super::{check_blame, clues, nearest};
use crate::languages::Attempt;
use crate::runner::{Detail, Reply, Run};

pub struct Diagnosis {
    /// Of the first board that failed, counted from 1.
    pub number: u64,
    /// The one to show, from the first part that fails.
    pub failure: Failure,
    pub steadiness: Steadiness,
    /// Whether it ever gave two different answers.
    pub has_two_answers: bool,
    pub parts: Vec<Tally>,
    /// Each empty board that it gave a number for, with that number.
    pub empty_answers: Vec<(Board, i64)>,
    pub fit: Option<Fit>,
    pub nearest: Option<Nearest>,
    pub clues: Vec<Clue>,
    /// The limit at which boards were stopped, if any were.
    pub stopped_after: Option<Duration>,
}

/// What the last probes found.
enum Tested {
    /// Those that boards made to refute them did not.
    Causes { features: Vec<Feature>, fit: Option<Fit> },
    /// A board can both pass and fail. What the failures have in common would then be chance, or
    /// the order of the boards, so no cause is looked for.
    Unsteady(Option<Clue>),
}

impl Exam<'_> {
    /// Something must have failed already.
    pub(super) fn diagnose(mut self, number: u64) -> Attempt<Diagnosis> {
        let found = self.first_failure();
        check_blame(self.subject, &found.board, &found.outcome.reply)?;
        if self.budget.has_run_away() {
            self.budget.start_runaway_clock(self.subject.now());
        }
        let unfinished = self.survey()?;
        let doubtful = self.recheck()?;
        let (mut failure, steadiness, tested) = self.shrink_and_test(doubtful.as_ref())?;
        self.find_line(&mut failure)?;

        // No board is tried from here on.
        let (clues, fit, nearest) = self.conclude(&failure, tested);
        // The hunt has been through the parts before the one that is shown.
        let is_examined =
            |part: Part| part < Part::of(&failure.board) || !unfinished.contains(&part);
        let parts = self.parts.iter().map(|&part| self.evidence.tally(part, is_examined(part)));
        let was_stopped = self.evidence.samples.iter().any(|sample| sample.seen == Seen::Stopped);
        Ok(Diagnosis {
            number,
            parts: parts.collect(),
            failure,
            steadiness,
            has_two_answers: self.has_two_answers,
            empty_answers: self.empty_answers(),
            fit,
            nearest,
            clues,
            stopped_after: was_stopped.then(|| self.budget.short_limit()),
        })
    }

    /// `doubtful` is a board that has both passed and failed.
    fn shrink_and_test(
        &mut self,
        doubtful: Option<&Failure>,
    ) -> Attempt<(Failure, Steadiness, Tested)> {
        loop {
            let (failure, steadiness) = self.failure_to_show()?;
            let tested = match (steadiness, doubtful) {
                (Steadiness::Steady, Some(doubtful)) => {
                    let (other, its_steadiness) = self.explain(doubtful)?;
                    Tested::Unsteady(Clue::unsteady(its_steadiness, &other, false))
                }
                (Steadiness::Steady | Steadiness::NearLimit(_), _) => {
                    Tested::Causes { features: self.test_clues(&failure)?, fit: self.test_rules()? }
                }
                _ => Tested::Unsteady(Clue::unsteady(steadiness, &failure, true)),
            };
            // The tests may have found a failure in an earlier part, and that is the one to show.
            let has_earlier = Part::of(&self.first_failure().board) < Part::of(&failure.board);
            if !has_earlier || matches!(tested, Tested::Unsteady(_)) {
                return Ok((failure, steadiness, tested));
            }
        }
    }

    fn find_line(&mut self, failure: &mut Failure) -> Attempt<()> {
        let reply = &failure.outcome.reply;
        let can_have_line =
            matches!(reply, Reply::Timeout | Reply::Crash(_)) && !reply.is_out_of_memory();
        if !can_have_line || failure.outcome.line().is_some() {
            return Ok(());
        }
        // A hang is stopped sooner, since only its line is wanted.
        let run = Run::one_for_all(self.budget.timeout / 4).with(Detail::Sanitized);
        let located = self.run(&failure.boards(), run)?.pop();
        match located.filter(|other| other.line().is_some()) {
            Some(other) if *reply == Reply::Timeout => {
                failure.outcome.running_at = other.running_at
            }
            Some(other) if other.reply != Reply::Timeout => failure.outcome.reply = other.reply,
            _ => {}
        }
        Ok(())
    }

    fn conclude(
        &self,
        failure: &Failure,
        tested: Tested,
    ) -> (Vec<Clue>, Option<Fit>, Option<Nearest>) {
        let (features, fit) = match tested {
            Tested::Unsteady(clue) => return (Vec::from_iter(clue), None, None),
            Tested::Causes { features, fit } => (features, fit),
        };
        if let Some(clue) = clues::constant(&self.evidence) {
            return (vec![clue], None, None);
        }
        let fit = fit.filter(|fit| fit.explains(failure));
        let is_known = fit.as_ref().and_then(Fit::mistake).is_some();
        let nearest = if is_known { None } else { nearest::find(&self.evidence, failure) };
        (clues::find(&self.evidence, &features), fit, nearest)
    }

    fn empty_answers(&self) -> Vec<(Board, i64)> {
        let samples = self.evidence.in_part(Part::Empty);
        let mut answers: Vec<(Board, i64)> =
            samples.filter_map(|sample| Some((sample.board.clone(), sample.answer()?))).collect();
        answers.sort_by_key(|(board, _)| board.side());
        answers
    }
}
