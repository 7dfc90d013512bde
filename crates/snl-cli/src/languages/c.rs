use std::sync::OnceLock;

use super::sanitizers::{self, Compiler};
use super::tokens::Tokens;
use super::{Built, COPY, DRIVER, FUNCTION_NAMES, Job, Language};
use crate::error::Result;

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    signature: "int snakesAndLadders(int** board, int boardSize, int* boardColSize)",
    build,
    find_crash: sanitizers::find_crash,
    not_provided: &[("UT_hash_handle", "uthash"), ("uthash.h", "uthash")],
};

static COMPILER: Compiler = Compiler {
    name: "cc",
    extension: "c",
    sanitizers: "-fsanitize=address",
    standards: &["-std=gnu11"],
    newest: OnceLock::new(),
    has_sanitizers: OnceLock::new(),
};

fn build(job: &Job) -> Result<Built> {
    job.write(&format!("{COPY}.c"), job.code)?;
    if job.is_whole {
        let log = COMPILER.compile(job, &format!("{COPY}.c -o program.exe -lm"))?;
        return Ok(sanitizers::built(job, log));
    }
    let tokens = Tokens::new(job.code);
    let name =
        tokens.judged_function(&[]).map_or(FUNCTION_NAMES[0], |found| tokens.text(found.index));
    job.write(&format!("{DRIVER}.c"), include_str!("c/driver.c"))?;
    let log =
        COMPILER.compile(job, &format!("-DSNL_FUNCTION={name} {DRIVER}.c -o program.exe -lm"))?;
    if !log.succeeded {
        // Without the call, every error is the solution's own.
        let alone = COMPILER.compile(job, &format!("-fsyntax-only {DRIVER}.c"))?;
        if !alone.succeeded {
            return Ok(Built::Failed(alone.text));
        } else if sanitizers::blames_driver(&log) {
            return Ok(Built::NoFunction);
        }
    }
    Ok(sanitizers::built(job, log))
}
