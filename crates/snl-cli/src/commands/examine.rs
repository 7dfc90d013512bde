//! From a solution to a program, and from that to its verdict.

use std::sync::Once;

use snl_core::Board;
use snl_gen::Judge;

use super::given::Solution;
use crate::attempt::{Attempt, NotRun, Note, RunError};
use crate::error::Result;
use crate::output::note;
use crate::process::sandbox;
use crate::report::problem;
use crate::solution::{self, Program, Reply, Settings};
use crate::verdict::{Exam, Examined, Verdict, is_right};

pub fn load(solution: Solution, settings: Settings) -> Attempt<Program> {
    static LACK_IS_TOLD: Once = Once::new();
    static SANDBOX_IS_TOLD: Once = Once::new();
    let program = match solution {
        Solution::Source(place) => {
            if cfg!(target_os = "linux") && settings.is_confined && !sandbox::is_available() {
                SANDBOX_IS_TOLD.call_once(|| note(problem::NO_LANDLOCK));
            }
            solution::load(place, settings)?
        }
        Solution::Command(words) => Program::from_command(words, settings),
    };
    if let Some(language) = program.lacks_sanitizers() {
        LACK_IS_TOLD.call_once(|| note(problem::no_sanitizers(language)));
    }
    Ok(program)
}

/// Gives `task` an exam of the program, which asks `solution` whose fault a failure is.
pub fn with_exam<T>(program: &Program, judge: Judge, task: impl FnOnce(&mut Exam) -> T) -> T {
    let check_blame = |board: &Board, reply: &Reply| {
        solution::check_failure(program, board, reply, &|other| is_right(board, other))
    };
    task(&mut Exam::new(&mut *program.subject(), judge, &check_blame))
}

/// Why right answers on so many boards are still no pass. Every pass is put to this before it is
/// reported, and nothing else is.
pub fn rejection(program: &Program, boards: u64) -> Attempt<Option<NotRun>> {
    let mut rejection = solution::rejection(program)?;
    if let Some(rejection) = &mut rejection {
        rejection.notes.push(Note::AnswersWereRight { boards });
    }
    Ok(rejection)
}

/// Tests a program. A failed build that comes to light on the way is a verdict too.
pub fn examine(
    program: &Program,
    judge: Judge,
    test: impl FnOnce(&mut Exam) -> Attempt<Verdict>,
) -> Result<Examined> {
    let examined = with_exam(program, judge, test).and_then(|verdict| match verdict {
        Verdict::Pass(boards) => match rejection(program, boards)? {
            Some(rejection) => Err(rejection.into()),
            None => Ok(Examined { verdict, notes: Vec::new() }),
        },
        verdict => Ok(Examined { verdict, notes: program.notes() }),
    });
    examined.or_else(as_verdict)
}

/// A solution that was not run has a verdict. Any other error stays one.
pub fn as_verdict(error: RunError) -> Result<Examined> {
    match error {
        RunError::NotRun(not_run) => Ok((*not_run).into()),
        RunError::Other(error) => Err(error),
    }
}
