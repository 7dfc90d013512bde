//! A few hundred boards, part by part, to see where else a solution fails.

use snl_core::Board;

use super::budget::{ENOUGH_FAILURES, MOST_CRASHES, MOST_STOPS, Step};
use super::evidence::Seen;
use super::exam::Exam;
use super::parts::Part;
use super::{boards, landings};
use crate::attempt::Attempt;
use crate::solution::Reply;

/// Returns the parts that time ran out in.
pub fn survey(exam: &mut Exam) -> Attempt<Vec<Part>> {
    let mut cut_short = Vec::new();
    let began = exam.subject.now();
    let counts = exam.counts();
    let mut supply = boards::Supply::new(exam.judge);
    for _ in 0..counts.survey_rounds {
        let mut left = counts.survey_boards;
        for (index, part) in exam.parts.clone().into_iter().enumerate() {
            let mut boards = supply.take(part, left / (exam.parts.len() - index));
            left -= boards.len();
            // A slow solution gets through small boards sooner, and any may hang on a cycle.
            if exam.budget.has_run_away() {
                boards.sort_by_key(Board::side);
            }
            boards.sort_by_cached_key(boards::has_cycle);
            for batch in boards.chunks(exam.profile.batch) {
                if !exam.is_in_time(Step::SURVEY, began) {
                    cut_short.push(part);
                    break;
                } else if !has_failed_enough(exam, part) {
                    exam.probe(batch)?;
                }
            }
        }
        let failures = exam.evidence.samples.iter().filter(|sample| sample.is_wrong()).count();
        if failures >= ENOUGH_FAILURES || exam.budget.has_run_away() {
            break;
        }
    }
    for batch in landings::boards(exam.judge).chunks(exam.profile.batch) {
        if exam.is_in_time(Step::SURVEY, began) && !has_failed_enough(exam, Part::OnePortal) {
            exam.probe(batch)?;
        }
    }
    Ok(cut_short)
}

/// Whether more boards of this part would cost much and say little.
fn has_failed_enough(exam: &Exam, part: Part) -> bool {
    let count = |is_so: fn(&Seen) -> bool| {
        exam.evidence.in_part(part).filter(|sample| is_so(&sample.seen)).count()
    };
    count(Seen::is_runaway) >= MOST_STOPS
        || count(|seen| matches!(seen, Seen::Wrong(Reply::Crash(_)))) >= MOST_CRASHES
}
