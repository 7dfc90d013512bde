//! Gives a solution its tests as the judge does. `stress`, `run` and `score` all go through this.
//!
//! A board must pass alone, and then among the others of its input. A line of output that is no
//! answer counts as the failure only if there is no other, since a wrong answer says more.

use snl_core::Board;

use super::exam::Exam;
use super::failure::{Failure, is_right, strictly};
use crate::attempt::Attempt;
use crate::solution::{Outcome, Reply, Run};

/// The first test that failed.
pub struct FirstFailure {
    /// The test's place among the others, counted from 1.
    pub number: u64,
    pub reply: Reply,
}

/// A board and its outcome, which is a failure if that is wrong.
type Test = Failure;

#[derive(Default)]
pub struct Trial {
    /// How many boards have been tried.
    pub tried: u64,
    first_wrong: Option<FirstFailure>,
    first_extra_line: Option<(u64, Failure)>,
}

impl Trial {
    /// The outcome of each board, as the judge sees it. `plan` is asked how to run each batch, and
    /// can end the trial early by giving `None`.
    pub fn add(
        &mut self,
        exam: &mut Exam,
        boards: &[Board],
        plan: impl Fn(&Exam, &Board) -> Option<Run>,
    ) -> Attempt<Vec<Outcome>> {
        let mut tests: Vec<Test> = Vec::new();
        for batch in boards.chunks(exam.profile.batch) {
            let Some(run) = plan(exam, &batch[0]) else { break };
            for (board, outcome) in batch.iter().zip(exam.observe(batch, run)?) {
                tests.push(Test { earlier: Vec::new(), board: board.clone(), outcome });
            }
        }
        for input in tests.chunks_mut(exam.profile.boards_per_input) {
            if let Some(run) = plan(exam, &input[0].board) {
                try_together(exam, input, run)?;
            }
        }
        Ok(tests.into_iter().map(|test| self.count(test)).collect())
    }

    fn count(&mut self, mut test: Test) -> Outcome {
        self.tried += 1;
        test.outcome = strictly(&test.board, test.outcome);
        let outcome = test.outcome.clone();
        if matches!(outcome.reply, Reply::ExtraLine(_)) {
            self.first_extra_line.get_or_insert((self.tried, test));
        } else if !is_right(&test.board, &outcome.reply) {
            self.first_wrong
                .get_or_insert(FirstFailure { number: self.tried, reply: test.outcome.reply });
        }
        outcome
    }

    /// The first failure, if there was any. The exam is then ready for a diagnosis.
    pub fn end(self, exam: &mut Exam) -> Option<FirstFailure> {
        if self.first_wrong.is_some() {
            return self.first_wrong;
        }
        let (number, failure) = self.first_extra_line?;
        let reply = failure.outcome.reply.clone();
        exam.become_strict();
        exam.add_failure(failure);
        Some(FirstFailure { number, reply })
    }
}

/// Gives the boards in one input. A board that has passed alone, and fails here, gets this outcome.
fn try_together(exam: &mut Exam, input: &mut [Test], alone: Run) -> Attempt<()> {
    // If one board alone stops the run, so would it among the others.
    let has_answered = |test: &Test| matches!(test.outcome.reply, Reply::Answer(_));
    if input.len() == 1 || !input.iter().all(has_answered) {
        return Ok(());
    }
    let boards: Vec<Board> = input.iter().map(|test| test.board.clone()).collect();
    let outcomes = exam.run(&boards, Run::one_for_all(exam.budget.timeout).with(alone.detail))?;
    for (index, (test, outcome)) in input.iter_mut().zip(outcomes).enumerate() {
        // A run that fails as a whole counts against its last board.
        let is_its_own = matches!(outcome.reply, Reply::Answer(_)) || index + 1 == boards.len();
        let is_wrong = !is_right(&test.board, &outcome.reply);
        let has_new_line = outcome.extra_line.is_some() && test.outcome.extra_line.is_none();
        if is_its_own && is_right(&test.board, &test.outcome.reply) && (is_wrong || has_new_line) {
            test.earlier = boards[..index].to_vec();
            test.outcome = outcome;
            if is_wrong {
                exam.add_failure(test.clone());
            }
        }
    }
    Ok(())
}
