//! Whether a solution is right in an older dialect of its language, which the judge has and we do not.

use snl_core::Board;

use super::build::Build;
use super::driver::Driver;
use super::reply::Reply;
use super::run::Detail;
use crate::attempt::{Attempt, Problem};

/// How often the dialect must be seen to put an answer right. Chance would hardly do so.
const TRIES: usize = 8;

/// Fails if fresh processes always pass the board in the dialect, and never otherwise.
pub fn check(build: &Build, board: &Board, is_right: &dyn Fn(&Reply) -> bool) -> Attempt<()> {
    let Some(dialect) = &build.launch.dialect else { return Ok(()) };
    let passes = |is_in_dialect: bool| -> Attempt<bool> {
        let mut command = build.command(Detail::Reply);
        if is_in_dialect {
            command.env(dialect.variable, "1");
        }
        let driver = Driver::start(command, build, Detail::Reply)?;
        let (outcome, _) = driver.ask(build, board, build.settings.timeout)?;
        Ok(is_right(&outcome.reply))
    };
    for _ in 0..TRIES {
        if !passes(true)? || passes(false)? {
            return Ok(());
        }
    }
    Err(Problem::NotProvided(dialect.name).into())
}
