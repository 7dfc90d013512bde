//! From a solution to its verdict, for `stress` and `score`.

use crate::error::Result;
use crate::languages::{Attempt, Halt, Note};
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
        Err(Halt::Unbuilt(unbuilt)) => {
            Ok(Examined { notes: unbuilt.notes.clone(), verdict: Verdict::Unbuilt(unbuilt) })
        }
        Err(Halt::Error(error)) => Err(error),
    }
}
