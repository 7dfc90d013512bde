use std::sync::Mutex;

use super::compiler::{self, Compiler};
use super::tokens::Tokens;
use super::{COPY, Control, DRIVER, ErrorPatterns, Job, Language, Launch, Syntax, sanitizers};
use crate::attempt::{Attempt, Problem};

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    part_extensions: compiler::PART_EXTENSIONS,
    chooses_neighbours: false,
    find_toolchain: |probe| COMPILER.find(probe),
    build,
    find_crash: sanitizers::find_crash,
    errors: ErrorPatterns {
        not_provided: &[("UT_hash_handle", "uthash"), ("uthash.h", "uthash")],
        out_of_memory: &["out of memory", "out-of-memory"],
        renamed: &[("snl_unused_main", "main")],
        ..ErrorPatterns::NONE
    },
    syntax: Syntax::BRACES,
    takes_any_call: false,
    control: Control {
        function: "int snakesAndLadders(int** board, int side, int* lengths) { return 1; }",
        program: "#include <stdio.h>\nint main(void) { getchar(); puts(\"1\"); return 0; }",
    },
    // Every compiler in use has the judge's C11.
    older_version: |_, _| Ok(None),
};

static COMPILER: Compiler = Compiler {
    names: &["cc", "gcc", "clang"],
    language: "c",
    extension: "c",
    sanitizers: "-fsanitize=address",
    standards: &["-std=gnu11"],
    has_sanitizers: Mutex::new(None),
};

fn build(job: &Job) -> Attempt<Launch> {
    job.write(format!("{COPY}.c"), job.code)?;
    let Some(call) = job.call else {
        let log = COMPILER.compile(job, &format!("{COPY}.c -o program.exe -lm"))?;
        return sanitizers::built(job, &COMPILER, log);
    };
    let tokens = Tokens::new(job.code);
    let found = C.syntax.function_to_call(&tokens, call.names);
    let name = found.map_or(call.names[0], |found| tokens.text(found.index));
    job.write(format!("{DRIVER}.c"), include_str!("c/driver.c"))?;
    let log =
        COMPILER.compile(job, &format!("-DSNL_FUNCTION={name} {DRIVER}.c -o program.exe -lm"))?;
    if !log.succeeded {
        // Without the call, every error is the solution's own.
        COMPILER.compile(job, &format!("-fsyntax-only {DRIVER}.c"))?.checked()?;
        if sanitizers::blames_driver(&log) {
            return Err(Problem::NoFunction(call).into());
        }
    }
    sanitizers::built(job, &COMPILER, log)
}
