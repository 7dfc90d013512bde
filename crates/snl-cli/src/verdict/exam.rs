//! A solution under examination, and the one place where what it does becomes evidence.

use std::slice;
use std::time::Duration;

use snl_core::Board;
use snl_gen::Judge;

use super::boards::has_cycle;
use super::budget::{Budget, Counts, FOR_FUNCTION, FOR_PROGRAM, Step};
use super::evidence::{Evidence, Seen};
use super::failure::{Failure, is_right, strictly};
use super::parts::Part;
use crate::attempt::Attempt;
use crate::solution::{Outcome, Profile, Reply, Run, Subject};

/// Fails if a failure on a board is not the solution's own.
pub type CheckBlame<'a> = &'a dyn Fn(&Board, &Reply) -> Attempt<()>;

pub struct Exam<'a> {
    pub subject: &'a mut dyn Subject,
    pub check_blame: CheckBlame<'a>,
    pub profile: Profile,
    pub judge: Judge,
    /// The parts that the judge's boards can be in.
    pub parts: Vec<Part>,
    pub budget: Budget,
    pub evidence: Evidence,
    /// Whether a line of output that is no answer is a failure. At first it is not, since a wrong
    /// answer is the more useful finding.
    is_strict: bool,
    /// The parts in which a mark has every test passed. No failure is shown from them.
    pub passed_parts: Vec<Part>,
    first_answer: Option<i64>,
    pub has_two_answers: bool,
    /// The best failure to show so far.
    failure: Option<Failure>,
}

/// The first part wins. Within it, a wrong answer says more than a timeout, and a board without
/// portal cycles more than one with.
fn rank(board: &Board, reply: &Reply) -> (Part, bool, bool) {
    (Part::of(board), reply.is_runaway(), has_cycle(board))
}

impl<'a> Exam<'a> {
    pub fn new(subject: &'a mut dyn Subject, judge: Judge, check_blame: CheckBlame<'a>) -> Self {
        let profile = subject.profile();
        let budget = Budget::new(profile.timeout);
        let parts = Part::of_judge(judge);
        Self {
            subject,
            check_blame,
            profile,
            judge,
            parts,
            budget,
            evidence: Evidence::default(),
            is_strict: false,
            passed_parts: Vec::new(),
            first_answer: None,
            has_two_answers: false,
            failure: None,
        }
    }

    /// Begins again, now with extra lines as failures.
    pub fn become_strict(&mut self) {
        self.is_strict = true;
        self.forget_evidence();
    }

    /// Keeps memory constant on any number of boards. The best failure so far is not forgotten.
    pub fn forget_evidence(&mut self) {
        self.evidence = Evidence::default();
    }

    /// Every board is given to the solution through this.
    pub fn run(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for (board, outcome) in boards.iter().zip(self.subject.run(boards, run)?) {
            if let Reply::Answer(answer) = outcome.reply {
                self.has_two_answers |= *self.first_answer.get_or_insert(answer) != answer;
            }
            outcomes.push(if self.is_strict { strictly(board, outcome) } else { outcome });
        }
        Ok(outcomes)
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn first_failure(&self) -> Failure {
        self.failure.clone().expect("something has failed")
    }

    pub fn counts(&self) -> Counts {
        if self.profile.is_function { FOR_FUNCTION } else { FOR_PROGRAM }
    }

    pub fn is_in_time(&self, step: Step, began: Duration) -> bool {
        self.budget.is_in_time(step, began, self.subject.now())
    }

    pub fn note_runaway(&mut self, has_run_away: bool) {
        if has_run_away {
            self.budget.note_runaway(self.subject.now());
        }
    }

    /// Asks for one batch of boards, and records what the solution does with each.
    pub fn observe(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let outcomes = self.run(boards, run)?;
        for (board, outcome) in boards.iter().zip(&outcomes) {
            let seen = self.seen(board, outcome, run.limit);
            match &seen {
                Seen::Right => self.budget.passed(outcome.time),
                Seen::Wrong(reply) if self.is_best(board, reply) => {
                    let earlier = self.subject.earlier().to_vec();
                    self.add_failure(Failure {
                        earlier,
                        board: board.clone(),
                        outcome: outcome.clone(),
                    });
                }
                Seen::Wrong(reply) => self.note_runaway(reply.is_runaway()),
                Seen::Stopped => {}
            }
            self.evidence.add(board, seen);
        }
        Ok(outcomes)
    }

    /// Observes one board, and says whether the solution answers it rightly within the limit.
    pub fn passes(&mut self, board: &Board, limit: Duration) -> Attempt<bool> {
        let outcomes = self.observe(slice::from_ref(board), Run::ongoing(limit))?;
        Ok(is_right(board, &outcomes[0].reply))
    }

    /// Observes those of the boards that are new and that the judge allows.
    pub fn probe(&mut self, boards: &[Board]) -> Attempt<()> {
        let is_new = |board: &&Board| self.evidence.of(board).is_none() && self.judge.allows(board);
        let boards: Vec<Board> = boards.iter().filter(is_new).cloned().collect();
        let limit = self.budget.probe_limit(boards.iter().any(has_cycle));
        if !boards.is_empty() {
            self.observe(&boards, Run::ongoing(limit))?;
        }
        Ok(())
    }

    pub fn seen(&self, board: &Board, outcome: &Outcome, limit: Duration) -> Seen {
        if is_right(board, &outcome.reply) {
            Seen::Right
        } else if outcome.reply == Reply::Timeout && limit < self.budget.timeout {
            Seen::Stopped
        } else {
            Seen::Wrong(outcome.reply.clone())
        }
    }

    pub fn add_failure(&mut self, failure: Failure) {
        let reply = &failure.outcome.reply;
        self.note_runaway(reply.is_runaway());
        self.evidence.add(&failure.board, Seen::Wrong(reply.clone()));
        if self.is_best(&failure.board, reply) {
            self.failure = Some(failure);
        }
    }

    fn is_best(&self, board: &Board, reply: &Reply) -> bool {
        let best = self.failure.as_ref();
        !self.passed_parts.contains(&Part::of(board))
            && best.is_none_or(|best| rank(board, reply) < rank(&best.board, &best.outcome.reply))
    }
}
