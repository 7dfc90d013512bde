//! A few hundred boards, part by part, and the boards that test what they suggest.

use std::slice;

use snl_core::Board;

use super::budget::{ENOUGH_FAILURES, MOST_CRASHES, MOST_STOPS, MOST_TESTS, Step};
use super::evidence::Seen;
use super::{Exam, Failure, Feature, Fit, Part, boards, clues, rules};
use crate::languages::Attempt;
use crate::runner::Reply;

impl Exam<'_> {
    /// Returns the parts that time ran out in.
    pub(super) fn survey(&mut self) -> Attempt<Vec<Part>> {
        let mut unfinished = Vec::new();
        let began = self.subject.now();
        let counts = self.counts();
        let mut supply = boards::Supply::new(self.judge);
        for _ in 0..counts.survey_rounds {
            let mut left = counts.survey_boards;
            for (index, part) in self.parts.clone().into_iter().enumerate() {
                let mut boards = supply.take(part, left / (self.parts.len() - index));
                left -= boards.len();
                // A slow solution gets through small boards sooner, and any may hang on a cycle.
                if self.budget.has_run_away() {
                    boards.sort_by_key(Board::side);
                }
                boards.sort_by_cached_key(boards::has_cycle);
                for batch in boards.chunks(self.profile.batch) {
                    if !self.is_in_time(Step::SURVEY, began) {
                        unfinished.push(part);
                        break;
                    } else if !self.has_failed_enough(part) {
                        self.probe(batch)?;
                    }
                }
            }
            let failures = self.evidence.samples.iter().filter(|sample| sample.is_wrong()).count();
            if failures >= ENOUGH_FAILURES || self.budget.has_run_away() {
                break;
            }
        }
        Ok(unfinished)
    }

    /// Whether more boards of this part would cost much and say little.
    fn has_failed_enough(&self, part: Part) -> bool {
        let count = |is_so: fn(&Seen) -> bool| {
            self.evidence.in_part(part).filter(|sample| is_so(&sample.seen)).count()
        };
        count(Seen::is_runaway) >= MOST_STOPS
            || count(|seen| matches!(seen, Seen::Wrong(Reply::Crash(_)))) >= MOST_CRASHES
    }

    /// The features that all failures share, and that boards made to refute them did not.
    pub(super) fn test_clues(&mut self, shown: &Failure) -> Attempt<Vec<Feature>> {
        self.give_longer_tries(shown)?;
        let began = self.subject.now();
        let mut tested: Vec<Feature> = Vec::new();
        let mut survivors: Vec<Feature> = Vec::new();
        // Each test adds evidence, which may change what else is telling.
        for _ in 0..MOST_TESTS {
            let may_hold =
                |feature: &Feature| survivors.contains(feature) || !tested.contains(feature);
            let telling = clues::telling_features(&self.evidence, may_hold);
            let Some(feature) = telling.into_iter().find(|feature| !tested.contains(feature))
            else {
                break;
            };
            let are_boards_cheap = self.profile.is_function && !self.budget.has_run_away();
            let boards =
                feature.counterexamples(&clues::failed_boards(&self.evidence), are_boards_cheap);
            let mut holds = true;
            for batch in boards.chunks(self.profile.batch) {
                holds = holds && self.is_in_time(Step::TEST, began) && self.probe(batch)?;
            }
            tested.push(feature);
            survivors.extend(holds.then_some(feature));
        }
        Ok(survivors)
    }

    /// A board that the short limit stopped may only be slow, and would hide what the hangs share.
    fn give_longer_tries(&mut self, shown: &Failure) -> Attempt<()> {
        let began = self.subject.now();
        for feature in Feature::shared_by(&[&shown.board]) {
            for board in clues::stopped_against(&self.evidence, feature) {
                let limit = self.budget.longer_limit();
                if !self.is_in_time(Step::TEST, began)
                    || self.observe(slice::from_ref(&board), limit)? != [Seen::Right]
                {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The wrong rules that fit, once every board that could still tell against them has been tried.
    pub(super) fn test_rules(&mut self) -> Attempt<Option<Fit>> {
        let began = self.subject.now();
        let mut pool = boards::Pool::new(self.judge);
        let mut most_rules = 2;
        for _ in 0..MOST_TESTS {
            let Some(fit) = Fit::best(&self.evidence, &self.parts, most_rules) else { break };
            let boards: Vec<Board> = rules::doubts(&fit, &self.evidence, &mut pool);
            if boards.is_empty() && fit.is_proven(&self.evidence) {
                return Ok(Some(fit));
            } else if boards.is_empty() && fit.rules().len() == 2 {
                // A second rule that too few boards show is no reason to lose the first.
                most_rules = 1;
            } else if boards.is_empty() || !self.is_in_time(Step::TEST, began) {
                break;
            }
            for batch in boards.chunks(self.profile.batch) {
                self.probe(batch)?;
            }
        }
        Ok(None)
    }
}
