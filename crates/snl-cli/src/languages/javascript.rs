//! JavaScript, and TypeScript, which is the same once Node has stripped its types.

use super::tokens::Tokens;
use super::{
    COPY, Control, CrashReport, DRIVER, ErrorPatterns, Job, Language, Launch, Syntax, ToolProbe,
    Toolchain, lines_with_starts, words,
};
use crate::attempt::{Attempt, Problem};
use crate::cause::Cause;

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js"],
    part_extensions: &["cjs", "js", "mjs", "ts"],
    chooses_neighbours: false,
    find_toolchain,
    build: build_javascript,
    find_crash,
    errors: ErrorPatterns {
        not_provided: &[
            ("ReferenceError: _ is not defined", "lodash"),
            ("Cannot find module 'lodash", "lodash"),
            ("Cannot find module '@datastructures-js", COLLECTIONS),
            ("ReferenceError: PriorityQueue is not", COLLECTIONS),
            ("ReferenceError: MinPriorityQueue is not", COLLECTIONS),
            ("ReferenceError: MaxPriorityQueue is not", COLLECTIONS),
            ("ReferenceError: Heap is not", COLLECTIONS),
            ("ReferenceError: MinHeap is not", COLLECTIONS),
            ("ReferenceError: MaxHeap is not", COLLECTIONS),
            ("ReferenceError: Deque is not", COLLECTIONS),
            ("ReferenceError: Stack is not", COLLECTIONS),
            ("ReferenceError: LinkedList is not", COLLECTIONS),
            ("ReferenceError: DoublyLinkedList is not", COLLECTIONS),
            ("ReferenceError: EnhancedSet is not", COLLECTIONS),
            ("ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX", "TypeScript that this Node.js cannot strip"),
        ],
        missing_name: &[
            "is not a function",
            "is not a constructor",
            "is not defined",
            "before initialization",
        ],
        missing_module: &["Cannot find module"],
        out_of_memory: &["out of memory"],
        ..ErrorPatterns::NONE
    },
    syntax: Syntax {
        lex: |code| Tokens::of_javascript(code),
        keyword: Some("function"),
        after_parameters: &["{"],
        is_assignable: true,
        owner_keywords: &[],
        is_script: true,
    },
    takes_any_call: true,
    control: Control {
        function: "function snakesAndLadders(board) { return 1; }",
        program: "require('fs').readFileSync(0); console.log(1);",
    },
    older_version: |probe, _| {
        Ok(probe.ask("node", &["--version"])?.older_than("v", "Node.js", "22"))
    },
};

const COLLECTIONS: &str = "datastructures-js beyond its Queue";

pub const TYPESCRIPT: Language = Language {
    name: "TypeScript",
    extensions: &["ts"],
    build: build_typescript,
    syntax: Syntax { after_parameters: &["{", ":"], ..JAVASCRIPT.syntax },
    ..JAVASCRIPT
};

fn find_toolchain(probe: &ToolProbe) -> Attempt<Toolchain> {
    let node = probe.ask("node", &["-p", "process.execPath"])?.paths().pop();
    // No solution needs these files. The first can triple the time of every start, and Node.js
    // aborts if it cannot read the second.
    let environment =
        vec![("NODE_EXTRA_CA_CERTS", "".into()), ("OPENSSL_CONF", "/dev/null".into())];
    Ok(Toolchain { environment, ..Toolchain::of(node, "node") })
}

fn build_javascript(job: &Job) -> Attempt<Launch> {
    // Only the driver needs this version.
    if job.call.is_some() {
        require_node(job, "JavaScript", "14")?;
    }
    build(job, "js", "")
}

fn build_typescript(job: &Job) -> Attempt<Launch> {
    require_node(job, "TypeScript", "22.13")?;
    build(job, "ts", "--experimental-strip-types")
}

/// A node that cannot give its version is left to the control.
fn require_node(job: &Job, language: &'static str, needed: &'static str) -> Attempt<()> {
    match job.tool("--version", &[])?.version_below("v", needed) {
        Some(found) => Err(Problem::OldNode { language, needed, found: found.to_owned() }.into()),
        None => Ok(()),
    }
}

fn build(job: &Job, extension: &str, flags: &str) -> Attempt<Launch> {
    let copy = format!("{COPY}.{extension}");
    job.write(job.source_folder().join(&copy), job.code)?;
    // Node.js would otherwise obey one in any folder above ours.
    job.write("package.json", "{}")?;
    let mut launch = Launch {
        words: job
            .interpreted(&format!("--no-warnings --max-old-space-size={} {flags}", job.heap_mb())),
        environment: job.toolchain.environment.clone(),
        ..Launch::default()
    };
    let driver = job.folder.join(format!("{DRIVER}.cjs"));
    if let Some(call) = job.call {
        job.write(&driver, include_str!("javascript/driver.cjs"))?;
        launch.words.extend(["--experimental-vm-modules".into(), driver.into()]);
        launch.words.extend(words(&call.words()));
    } else {
        // Node checks only JavaScript without running it.
        if extension == "js" {
            job.tool("--check", &[job.source_folder().join(&copy).as_ref()])?.checked()?;
        }
        job.write(&driver, include_str!("javascript/input.cjs"))?;
        launch.words.extend(["--require".into(), driver.into()]);
    }
    launch.words.push(copy.into());
    Ok(launch)
}

fn find_crash(errors: &str) -> Option<CrashReport> {
    if let Some(start) = errors.find("<--- Last few GCs") {
        return Some(CrashReport {
            start,
            cause: Cause::reported("JavaScript heap out of memory"),
            line: None,
            values: None,
        });
    }
    let is_cause =
        |line: &str| line.split([':', ' ']).next().is_some_and(|name| name.ends_with("Error"));
    let (at, cause) = lines_with_starts(errors).filter(|(_, line)| is_cause(line)).last()?;
    // Node may first quote the line, under its file's name and number.
    let heading = lines_with_starts(&errors[..at])
        .filter(|(_, line)| line.contains(COPY) && !line.starts_with(' '))
        .last();
    Some(CrashReport::new(errors, heading.map_or(at, |(start, _)| start), Cause::reported(cause)))
}
