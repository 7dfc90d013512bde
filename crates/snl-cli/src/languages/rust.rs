use std::path::Path;

use super::tokens::Tokens;
use super::toolchain::{on_path, program_in};
use super::{
    COPY, Control, CrashReport, DRIVER, ErrorPatterns, Job, Language, Launch, Log, Syntax,
    ToolProbe, Toolchain, lines_with_starts,
};
use crate::attempt::{Attempt, Problem};
use crate::call::Call;
use crate::cause::Cause;

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    part_extensions: &[],
    chooses_neighbours: false,
    find_toolchain,
    build,
    find_crash,
    errors: ErrorPatterns {
        not_provided: &[
            ("crate `itertools`", "the itertools crate"),
            ("crate `rand`", "the rand crate"),
            ("crate `regex`", "the regex crate"),
        ],
        out_of_memory: &["memory allocation of"],
        ..ErrorPatterns::NONE
    },
    syntax: Syntax {
        lex: |code| Tokens::of_rust(code),
        keyword: Some("fn"),
        after_parameters: &[],
        owner_keywords: &["impl", "for", "mod"],
        ..Syntax::BRACES
    },
    takes_any_call: false,
    control: Control {
        function: "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { 1 }",
        program: "fn main() { std::io::stdin().lines().next(); println!(\"1\"); }",
    },
    older_version: |probe, _| {
        Ok(probe.ask("rustc", &["--version"])?.older_than("rustc", "Rust", "1.88"))
    },
};

fn find_toolchain(probe: &ToolProbe) -> Attempt<Toolchain> {
    let root = probe.ask("rustc", &["--print", "sysroot"])?.paths().pop();
    let compiler = root.map(|root| program_in(&root.join("bin"), "rustc"));
    Ok(Toolchain {
        // It links with the C compiler.
        helpers: on_path("cc").into_iter().collect(),
        ..Toolchain::of(compiler, "rustc")
    })
}

fn build(job: &Job) -> Attempt<Launch> {
    let launch = Launch {
        environment: vec![("RUST_BACKTRACE", "0".into())],
        environment_for_detail: vec![("RUST_BACKTRACE", "1".to_owned())],
        ..job.compiled()
    };
    let copy = job.source_folder().join(format!("{COPY}.rs"));
    let Some(call) = job.call else {
        job.write(&copy, job.code)?;
        compile(job, &copy)?.checked()?;
        return Ok(launch);
    };
    let tokens = Tokens::of_rust(job.code);
    job.write(&copy, &adapted(job.code, &tokens))?;
    let driver = include_str!("rust/driver.rs")
        .replace("Solution::snakes_and_ladders(board)", &expression(call, &tokens))
        .replace("\"snl_solution.rs\"", &format!("{:?}", copy.to_string_lossy()));
    job.write(format!("{DRIVER}.rs"), &driver)?;
    let mut log = compile(job, format!("{DRIVER}.rs").as_ref())?;
    let is_theirs =
        |error: &&str| error.contains("-->") && !error.contains(&format!("--> {DRIVER}"));
    let errors: Vec<&str> = log.text.split("\n\n").filter(is_theirs).collect();
    if errors.is_empty() && log.text.contains(&format!("--> {DRIVER}")) {
        return Err(Problem::NoFunction(call).into());
    } else if !errors.is_empty() {
        log.text = errors.join("\n\n");
    }
    log.checked()?;
    Ok(launch)
}

/// Compiles in the judge's edition, or else the one before, which some older code needs.
fn compile(job: &Job, root: &Path) -> Attempt<Log> {
    let flags = "-C opt-level=1 -C debug-assertions=off -C debuginfo=line-tables-only -A warnings";
    let attempt = |edition: u32| {
        job.tool(&format!("--edition {edition} {flags} -o program.exe"), &[root.as_ref()])
    };
    let current = attempt(2024)?;
    if current.succeeded {
        return Ok(current);
    }
    let older = attempt(2021)?;
    // A compiler from before the judge's edition has nothing to say about the code.
    let knows_edition = current.text.contains("-->");
    Ok(if older.succeeded || !knows_edition { older } else { current })
}

fn expression(call: &Call, tokens: &Tokens) -> String {
    let Some(found) = RUST.syntax.function_to_call(tokens, call.names) else {
        return "Solution::snakes_and_ladders(board)".to_owned();
    };
    let path: Vec<&str> = found.owners.iter().map(|&(_, name)| name).collect();
    let function = [&path[..], &[tokens.text(found.index)]].concat().join("::");
    let header =
        tokens.0[found.index..].iter().map(|token| token.text).take_while(|&text| text != ")");
    let header: Vec<&str> = header.collect();
    let board =
        if header.windows(2).any(|pair| pair == [":", "&"]) { "&mut board" } else { "board" };
    if header.contains(&"self") {
        format!("{} {{}}.{}({board})", path.join("::"), tokens.text(found.index))
    } else {
        format!("{function}({board})")
    }
}

/// The driver includes the file in a module, where it may have no inner attributes or inner docs.
/// Its own modules must be public, to be found from the top of the crate.
fn adapted(source: &str, tokens: &Tokens) -> String {
    let mut code = source.replace("//!", "// ").replace("/*!", "/* ");
    for start in tokens.find(&["#", "!", "["]) {
        tokens.erase(&mut code, start, "]");
    }
    let is_private = |&start: &usize| start == 0 || !matches!(tokens.text(start - 1), "pub" | ")");
    let private: Vec<usize> = tokens.find(&["mod", "_", ";"]).filter(is_private).collect();
    // From the end, so that each edit leaves the earlier positions as they are.
    for &start in private.iter().rev() {
        code.insert_str(tokens.0[start].at, "pub ");
    }
    code
}

fn find_crash(errors: &str) -> Option<CrashReport> {
    let is_start = |line: &str| {
        let is_fatal = line.contains(" panicked at ") || line.ends_with("overflowed its stack");
        line.starts_with("memory allocation of") || (line.starts_with("thread '") && is_fatal)
    };
    let (start, first) = lines_with_starts(errors).find(|(_, line)| is_start(line))?;
    let cause = match errors[start..].lines().nth(1) {
        Some(message) if first.contains("panicked at") => Cause::reported(message),
        _ if first.contains("overflowed its stack") => Cause::StackOverflow,
        _ => Cause::reported(first),
    };
    Some(CrashReport::new(errors, start, cause))
}
