//! Examines a solution and says what is wrong, as a value. It has no process, clock or sentence.
//!
//! An `Exam` holds the evidence, which it gathers through a [`Subject`]. The probes are functions
//! that add to it: `hunt`, `survey`, `shrinking` and `repeat`. `diagnosis` runs those, and then has
//! `rules` and `clues` draw conclusions from the evidence.

mod boards;
mod budget;
mod cases;
mod clues;
mod diagnosis;
mod evidence;
mod exam;
mod failure;
mod features;
mod hunt;
pub mod landings;
pub mod marks;
pub mod mistakes;
mod parts;
mod repeat;
mod rules;
mod shrinking;
mod survey;
#[cfg(test)]
mod tests;

use snl_gen::Judge;

use crate::attempt::Attempt;
use crate::runner::Subject;
pub use budget::USUAL_BOARDS;
pub use clues::{Clue, Direction};
pub use diagnosis::{Diagnosis, Examined, Verdict};
use exam::Exam;
pub use failure::{Failure, Steadiness, is_right, right_answer};
pub use features::Feature;
pub use hunt::Progress;
pub use parts::{LARGEST_SMALL_SIDE, Part, Tally};
pub use rules::Fit;

/// Tries the judge's suite and then its boards from `seed`, up to `count` in all.
pub fn stress(
    subject: &mut dyn Subject,
    judge: Judge,
    seed: u64,
    count: u64,
    progress: &dyn Fn(Progress),
) -> Attempt<Verdict> {
    let exam = &mut Exam::new(subject, judge);
    let mut first = hunt::hunt(exam, seed, count, progress)?;
    if first.is_none() && exam.become_strict() {
        first = hunt::hunt(exam, seed, count, progress)?;
    }
    let Some(number) = first else { return Ok(Verdict::Pass(count)) };
    progress(Progress::Examining);
    Ok(Verdict::Fail(Box::new(diagnosis::diagnose(exam, number)?)))
}
