//! Gathers all the evidence on a solution that has failed, and then concludes once.

use std::time::Duration;

use snl_core::Board;

use super::clues::{self, Clue, MOST_CLUES};
use super::evidence::Seen;
use super::exam::Exam;
use super::failure::{Failure, Steadiness};
use super::features::Feature;
use super::landings;
use super::parts::{Part, Tally};
use super::refute::{test_clues, test_rules};
use super::repeat::{explain, recheck};
use super::rules::Fit;
use super::shrinking::failure_to_show;
use super::survey::survey;
use super::unfinished::{Unfinished, find_unfinished};
use crate::attempt::{Attempt, NotRun, Note};
use crate::solution::Reply;

pub enum Verdict {
    /// The solution passed this many boards.
    Pass(u64),
    Fail(Box<Diagnosis>),
    NotRun(NotRun),
}

/// A verdict, and the runner's notes that bear on it.
pub struct Examined {
    pub verdict: Verdict,
    pub notes: Vec<Note>,
}

impl From<NotRun> for Examined {
    fn from(not_run: NotRun) -> Self {
        Self { notes: not_run.notes.clone(), verdict: Verdict::NotRun(not_run) }
    }
}

pub struct Diagnosis {
    /// The number of the first board that failed, counted from 1.
    pub number: u64,
    /// The failure to show, from the first part that fails.
    pub failure: Failure,
    pub steadiness: Steadiness,
    /// Whether the solution ever gave two different answers.
    pub has_two_answers: bool,
    pub parts: Vec<Tally>,
    /// The empty boards that the solution gave a number for, each with that number.
    pub empty_answers: Vec<(Board, i64)>,
    pub fit: Option<Fit>,
    pub clues: Vec<Clue>,
    /// The limit at which boards were stopped, if the clues count any such.
    pub stopped_after: Option<Duration>,
    /// The boards that were not finished, if the failure that is shown is of another kind.
    pub unfinished: Option<Unfinished>,
}

impl Diagnosis {
    /// Whether no board was seen both to pass and to fail.
    pub fn is_steady(&self) -> bool {
        let is_unsteady =
            |clue: &Clue| matches!(clue, Clue::Flaky { .. } | Clue::KeepsState { .. });
        self.steadiness == Steadiness::Steady && !self.clues.iter().any(is_unsteady)
    }
}

/// What the last probes found.
enum Tested {
    /// The features and rules that survived the counterexamples.
    Causes { features: Vec<Feature>, fit: Option<Fit> },
    /// A board can both pass and fail. What the failures have in common would then be chance, or
    /// the order of the boards, so no cause is looked for.
    Unsteady(Option<Clue>),
}

/// Diagnoses a solution that has already failed, first on the board of that number.
pub fn diagnose(exam: &mut Exam, number: u64) -> Attempt<Diagnosis> {
    let found = exam.first_failure();
    (exam.check_blame)(&found.board, &found.outcome.reply)?;
    exam.budget.begin_report(exam.subject.now());
    let cut_short = survey(exam)?;
    let doubtful = recheck(exam)?;
    let (mut failure, steadiness, tested) = shrink_and_test(exam, doubtful.as_ref())?;
    find_line(exam, &mut failure)?;
    let is_runaway = failure.outcome.reply.is_runaway();
    let unfinished = if is_runaway { None } else { find_unfinished(exam)? };

    // No board is tried from here on.
    let (clues, fit) = conclude(exam, &failure, tested);
    // The hunt has been through the parts before the one that is shown.
    let is_examined = |part: Part| part < Part::of(&failure.board) || !cut_short.contains(&part);
    let parts = exam.parts.iter().map(|&part| exam.evidence.tally(part, is_examined(part)));
    let was_stopped = exam.evidence.samples.iter().any(|sample| sample.seen == Seen::Stopped);
    Ok(Diagnosis {
        number,
        parts: parts.collect(),
        failure,
        steadiness,
        has_two_answers: exam.has_two_answers,
        empty_answers: empty_answers(exam),
        fit,
        clues,
        stopped_after: (is_runaway && was_stopped).then(|| exam.budget.short_limit()),
        unfinished,
    })
}

/// Finds the failure to show, and tests its causes. `doubtful` has both passed and failed.
fn shrink_and_test(
    exam: &mut Exam,
    doubtful: Option<&Failure>,
) -> Attempt<(Failure, Steadiness, Tested)> {
    loop {
        let (failure, steadiness) = failure_to_show(exam)?;
        let tested = match (steadiness, doubtful) {
            (Steadiness::Steady, Some(doubtful)) => {
                let (other, its_steadiness) = explain(exam, doubtful)?;
                Tested::Unsteady(Clue::unsteady(its_steadiness, &other, false))
            }
            (Steadiness::Steady | Steadiness::NearLimit(_), _) => {
                Tested::Causes { features: test_clues(exam, &failure)?, fit: test_rules(exam)? }
            }
            _ => Tested::Unsteady(Clue::unsteady(steadiness, &failure, true)),
        };
        // The tests may have found a failure in an earlier part, and that is the one to show.
        let has_earlier = Part::of(&exam.first_failure().board) < Part::of(&failure.board);
        if !has_earlier || matches!(tested, Tested::Unsteady(_)) {
            return Ok((failure, steadiness, tested));
        }
    }
}

fn find_line(exam: &mut Exam, failure: &mut Failure) -> Attempt<()> {
    let reply = &failure.outcome.reply;
    let can_have_line =
        matches!(reply, Reply::Timeout | Reply::Crash(_)) && !reply.is_out_of_memory();
    if !can_have_line || failure.outcome.line().is_some() {
        return Ok(());
    }
    let located = exam.subject.run_sanitized(&failure.boards(), exam.budget.line_limit())?;
    match located.filter(|other| other.line().is_some()) {
        Some(other) if *reply == Reply::Timeout => failure.outcome.running_at = other.running_at,
        Some(other) if other.reply != Reply::Timeout => failure.outcome.reply = other.reply,
        _ => {}
    }
    Ok(())
}

fn conclude(exam: &Exam, failure: &Failure, tested: Tested) -> (Vec<Clue>, Option<Fit>) {
    let (features, fit) = match tested {
        Tested::Unsteady(clue) => return (Vec::from_iter(clue), None),
        Tested::Causes { features, fit } => (features, fit),
    };
    if let Some(clue) = clues::constant(&exam.evidence) {
        return (vec![clue], None);
    }
    let fit = fit.filter(|fit| fit.explains(failure));
    let is_explained = fit.as_ref().is_some_and(|fit| fit.fits_everywhere);
    let landings = landings::find(&exam.evidence, exam.judge).filter(|_| !is_explained);
    let mut clues = Vec::from_iter(landings.map(Clue::Landings));
    clues.extend(clues::find(&exam.evidence.bearing_on(&failure.outcome.reply), &features));
    clues.truncate(MOST_CLUES);
    (clues, fit)
}

fn empty_answers(exam: &Exam) -> Vec<(Board, i64)> {
    let samples = exam.evidence.in_part(Part::Empty);
    let mut answers: Vec<(Board, i64)> =
        samples.filter_map(|sample| Some((sample.board.clone(), sample.answer()?))).collect();
    answers.sort_by_key(|(board, _)| board.side());
    answers
}
