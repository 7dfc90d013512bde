//! From a solution to its verdict, for `stress` and `score`.

use crate::error::Result;
use crate::languages::{Attempt, Note, RunError};
use crate::runner::Program;
use crate::verdict::{Examined, Verdict};

/// A failed build is a verdict too, whether it comes to light before `test` or during it.
pub fn examine(
    program: Attempt<Program>,
    test: impl FnOnce(&Program) -> Attempt<Verdict>,
) -> Result<Examined> {
    let examined = program.and_then(|program| {
        let verdict = test(&program)?;
        let mut notes = program.notes();
        if matches!(verdict, Verdict::Pass(_)) {
            notes.retain(Note::is_warning);
        }
        Ok(Examined { verdict, notes })
    });
    match examined {
        Ok(examined) => Ok(examined),
        Err(RunError::NotRun(not_run)) => {
            Ok(Examined { notes: not_run.notes.clone(), verdict: Verdict::NotRun(not_run) })
        }
        Err(RunError::Other(error)) => Err(error),
    }
}
