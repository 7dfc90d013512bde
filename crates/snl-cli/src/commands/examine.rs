//! From a solution to a program, and from that to its verdict.

use std::sync::Once;

use super::solution::Solution;
use crate::attempt::{Attempt, Note, RunError};
use crate::error::Result;
use crate::output::note;
use crate::report::problem;
use crate::runner::{self, Program, Settings, sandbox};
use crate::verdict::{Examined, Verdict};

pub fn load(solution: Solution, settings: Settings) -> Attempt<Program> {
    static LACK_IS_TOLD: Once = Once::new();
    static SANDBOX_IS_TOLD: Once = Once::new();
    let program = match solution {
        Solution::Source(place) => {
            if cfg!(target_os = "linux") && settings.is_confined && !sandbox::is_available() {
                SANDBOX_IS_TOLD.call_once(|| note(problem::NO_LANDLOCK));
            }
            runner::load(place, settings)?
        }
        Solution::Command(words) => Program::from_command(words, settings),
    };
    if let Some(language) = program.lacks_sanitizers() {
        LACK_IS_TOLD.call_once(|| note(problem::no_sanitizers(language)));
    }
    Ok(program)
}

/// A failed build is a verdict too, whether it comes to light before `test` or during it.
pub fn examine(
    program: Attempt<Program>,
    test: impl FnOnce(&Program) -> Attempt<Verdict>,
) -> Result<Examined> {
    let examined = program.and_then(|program| {
        let verdict = test(&program)?;
        let mut notes = program.notes();
        if let Verdict::Pass(boards) = verdict {
            if let Some(mut rejection) = runner::rejection(&program)? {
                rejection.notes.push(Note::AnswersWereRight { boards });
                return Err(rejection.into());
            }
            notes.clear();
        }
        Ok(Examined { verdict, notes })
    });
    match examined {
        Ok(examined) => Ok(examined),
        Err(RunError::NotRun(not_run)) => {
            Ok(Examined { notes: not_run.notes.clone(), verdict: Verdict::NotRun(*not_run) })
        }
        Err(RunError::Other(error)) => Err(error),
    }
}
