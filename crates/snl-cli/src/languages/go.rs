mod needed;

use std::process::Command;
use std::{cmp, fs};

use super::neighbours::{self, Neighbour};
use super::tokens::Tokens;
use super::toolchain::program_in;
use super::{
    COPY, Control, CrashReport, DRIVER, ErrorPatterns, Job, Language, Launch, Log, Syntax,
    ToolProbe, Toolchain, lines_named, lines_with_starts,
};
use crate::attempt::{Attempt, NotRun, Problem};
use crate::call::Call;
use crate::cause::Cause;
use crate::platform::StackSignal;

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    part_extensions: &[],
    chooses_neighbours: true,
    find_toolchain,
    build,
    find_crash,
    errors: ErrorPatterns {
        not_provided: &[
            ("emirpasic/gods", "the gods library"),
            ("undefined: arrayqueue", "the gods library"),
            ("undefined: linkedlistqueue", "the gods library"),
            ("undefined: priorityqueue", "the gods library"),
            ("undefined: hashset", "the gods library"),
        ],
        out_of_memory: &["out of memory"],
        ..ErrorPatterns::NONE
    },
    syntax: Syntax {
        keyword: Some("func"),
        after_parameters: &["int", "("],
        is_assignable: true,
        ..Syntax::BRACES
    },
    takes_any_call: false,
    control: Control {
        function: "func snakesAndLadders(board [][]int) int { return 1 }",
        program: "package main\nimport \"fmt\"\nfunc main() { fmt.Scanln(); fmt.Println(1) }",
    },
    older_version: |probe, _| {
        Ok(ask_go(probe, &["version"])?.older_than("go version", "Go", "1.23"))
    },
};

/// The packages that the judge imports.
const PACKAGES: &str = "bytes cmp container/heap container/list fmt maps math math/bits os slices sort strconv strings";

/// Turns modules off, or a `go.mod` or `go.work` in any folder above ours would have a say.
const NO_MODULES: (&str, &str) = ("GO111MODULE", "off");

fn ask_go(probe: &ToolProbe, arguments: &[&str]) -> Attempt<Log> {
    let mut go = Command::new("go");
    go.args(arguments).envs([NO_MODULES]);
    probe.0(go)
}

fn find_toolchain(probe: &ToolProbe) -> Attempt<Toolchain> {
    let mut paths = ask_go(probe, &["env", "GOROOT", "GOCACHE"])?.paths().into_iter();
    let root = paths.next();
    let mut toolchain =
        Toolchain::of(root.as_ref().map(|root| program_in(&root.join("bin"), "go")), "go");
    let settings = [NO_MODULES, ("CGO_ENABLED", "0"), ("GOTOOLCHAIN", "local")];
    toolchain.environment = settings.map(|(name, value)| (name, value.into())).into();
    toolchain.environment.extend(root.clone().map(|root| ("GOROOT", root.into())));
    toolchain.folders.extend(root);
    // With an empty cache, each build would take many seconds to compile the library.
    toolchain.cache = paths.next().filter(|cache| fs::create_dir_all(cache).is_ok());
    toolchain.environment.extend(toolchain.cache.clone().map(|cache| ("GOCACHE", cache.into())));
    Ok(toolchain)
}

fn build(job: &Job) -> Attempt<Launch> {
    let launch = Launch {
        environment: vec![("GOMEMLIMIT", format!("{}MiB", job.heap_mb()).into())],
        stack_signal: Some(StackSignal::Quit),
        ..job.compiled()
    };
    if let Some(call) = job.call {
        let function = function(call, &Tokens::new(job.code));
        let driver = include_str!("go/driver.go").replace("snakesAndLadders", &function);
        job.write(format!("{DRIVER}.go"), &driver)?;
    }
    let log = compile_with_neighbours(job)?;
    let errors: Vec<&str> = errors(&log).collect();
    match job.call {
        _ if log.succeeded => Ok(launch),
        Some(call) if !errors.is_empty() && errors.iter().all(|line| line.contains(DRIVER)) => {
            Err(Problem::NoFunction(call).into())
        }
        _ => Err(NotRun::new(Problem::Build, errors.join("\n")).into()),
    }
}

fn errors(log: &Log) -> impl Iterator<Item = &str> {
    log.text.lines().filter(|line| !log.succeeded && !line.starts_with(['#', '\t']))
}

/// Builds the solution alone, as on the judge, and then with the files that it needs. Another
/// program is taken only as a last resort, since its variables are set when the solution starts.
fn compile_with_neighbours(job: &Job) -> Attempt<Log> {
    let mut best = compile_with(job, &[])?;
    if best.succeeded {
        return Ok(best);
    }
    // Any folder but the solution's own, and those above it, is another package.
    let neighbours = neighbours::read_all(job, "go", |folder| job.original.starts_with(folder));
    let (programs, helpers): (Vec<&Neighbour>, Vec<&Neighbour>) =
        neighbours.iter().partition(|one| needed::is_program(&one.code));
    let mut tries = vec![
        needed::needed(job.code, &helpers),
        needed::needed(job.code, &[helpers, programs].concat()),
    ];
    tries.dedup_by_key(|files| files.len());
    for files in tries.iter().filter(|files| !files.is_empty()) {
        let faults = |log: &Log| (!log.succeeded, lines_named(&log.text).count());
        if !best.succeeded {
            best = cmp::min_by_key(best, compile_with(job, files)?, faults);
        }
    }
    Ok(best)
}

fn compile_with(job: &Job, neighbours: &[&Neighbour]) -> Attempt<Log> {
    // The file's own name could mean something to Go, as one that ends in `_test.go` does.
    let copy_name = |index: usize| format!("snl_with{index}.go");
    let mut files: Vec<(String, &str)> = vec![(format!("{COPY}.go"), job.code)];
    files.extend(neighbours.iter().enumerate().map(|(index, one)| (copy_name(index), &*one.code)));
    let mut log = if job.call.is_some() {
        compile_with_imports(job, &files)?
    } else {
        job.write(&files[0].0, job.code)?;
        for (name, code) in &files[1..] {
            job.write(name, &format!("package main; {}", adapted(code)))?;
        }
        compile(job, &files, "")?
    };
    for (index, neighbour) in neighbours.iter().enumerate() {
        log.text = log.text.replace(&copy_name(index), &neighbour.name());
    }
    Ok(log)
}

/// Builds each `(name, code)` with the driver. A package is imported only where the compiler misses
/// its name, so it cannot clash with one of the user's.
fn compile_with_imports(job: &Job, files: &[(String, &str)]) -> Attempt<Log> {
    let attempt = |errors: &str| {
        for (name, code) in files {
            job.write(name, &format!("package main; {}{}", imports(name, errors), adapted(code)))?;
        }
        compile(job, files, &format!("{DRIVER}.go"))
    };
    let bare = attempt("")?;
    let lacks_imports = files.iter().any(|(name, _)| !imports(name, &bare.text).is_empty());
    if lacks_imports { attempt(&bare.text) } else { Ok(bare) }
}

fn imports(file: &str, errors: &str) -> String {
    let is_missed = |path: &&str| {
        let ending = format!("undefined: {}", path.rsplit('/').next().unwrap_or(path));
        errors.lines().any(|line| line.contains(file) && line.ends_with(&ending))
    };
    PACKAGES.split(' ').filter(is_missed).map(|path| format!("import \"{path}\"; ")).collect()
}

fn compile(job: &Job, files: &[(String, &str)], driver: &str) -> Attempt<Log> {
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
    job.tool(&format!("build -gcflags=-e -o program.exe {driver} {}", names.join(" ")), &[])
}

fn function(call: &Call, tokens: &Tokens) -> String {
    let Some(found) = GO.syntax.function_to_call(tokens, call.names) else {
        return call.names[0].to_owned();
    };
    let name = tokens.text(found.index);
    // A method's name follows its receiver, as in `func (s *Solution) name`.
    if found.index >= 2 && tokens.text(found.index - 1) == ")" {
        format!("new({}).{name}", tokens.text(found.index - 2))
    } else {
        name.to_owned()
    }
}

/// Leaves its package, and sets any `main` aside.
fn adapted(source: &str) -> String {
    let tokens = Tokens::new(source);
    let mut code = source.to_owned();
    if let Some(start) = tokens.find(&["package"]).next() {
        let last = if tokens.text(start + 2) == ";" { ";" } else { tokens.text(start + 1) };
        tokens.erase(&mut code, start, last);
    }
    if let Some(start) = tokens.find(&["func", "main", "("]).next() {
        let at = tokens.0[start + 1].at;
        code.replace_range(at..at + "main".len(), "_   ");
    }
    code
}

fn find_crash(errors: &str) -> Option<CrashReport> {
    let is_cause = |line: &str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    let (start, cause) = lines_with_starts(errors).filter(|(_, line)| is_cause(line)).last()?;
    // A stack overflow has lines of its own above the cause.
    let heading = errors[..start].rfind("runtime: goroutine stack exceeds");
    Some(CrashReport::new(errors, heading.unwrap_or(start), Cause::reported(cause)))
}
