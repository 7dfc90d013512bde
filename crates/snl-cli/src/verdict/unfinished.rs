//! Counts the boards that a solution did not finish, beside a failure of another kind.

use super::budget::Step;
use super::evidence::{Evidence, Seen};
use super::exam::Exam;
use super::parts::Part;
use crate::attempt::Attempt;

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
            exam.passes(&board, exam.budget.timeout)?;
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
