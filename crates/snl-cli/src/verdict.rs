//! Examines a solution and says what is wrong, as a value. It has no process, clock or sentence.
//!
//! An [`Exam`] holds the evidence, which it gathers through a `Subject`. A `trial` gives the solution
//! its tests, for `hunt` and for `marks`. After a failure, `diagnosis` runs the probes that add more
//! evidence: `survey`, `repeat`, `shrinking`, `refute` and `unfinished`. It then has `rules` and
//! `clues` draw conclusions. `budget` says how long each step may take.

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
mod refute;
mod repeat;
mod rules;
mod shrinking;
mod survey;
#[cfg(test)]
mod tests;
mod trial;
mod unfinished;

pub use budget::{EDIT_SEARCH_BOARDS, EDIT_SEARCH_TIME, USUAL_BOARDS};
pub use clues::{Clue, Direction};
pub use diagnosis::{Diagnosis, Examined, Verdict};
pub use exam::Exam;
pub use failure::{Failure, Steadiness, is_right, right_answer};
pub use features::Feature;
pub use hunt::{Progress, hunt, stress, stress_boards};
pub use parts::{LARGEST_SMALL_SIDE, Part, Tally};
pub use rules::Fit;
pub use trial::Trial;
