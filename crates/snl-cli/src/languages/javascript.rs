//! JavaScript, and TypeScript, which is the same once Node has stripped its types.

use super::{Built, COPY, DRIVER, Job, Language, Launch, Report, lines_with_starts, words};
use crate::error::{Blame, Error, Result};

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js"],
    signature: "function snakesAndLadders(board)",
    build: |job| build(job, "js", ""),
    find_crash,
    not_provided: &[
        ("ReferenceError: _ is not defined", "lodash"),
        ("Cannot find module 'lodash", "lodash"),
        ("PriorityQueue is not defined", "the judge's priority queue"),
        ("ReferenceError: Deque is not defined", "the judge's Deque"),
        ("Cannot find module '@datastructures-js", "datastructures-js beyond its Queue"),
    ],
};

pub const TYPESCRIPT: Language =
    Language { name: "TypeScript", extensions: &["ts"], build: build_typescript, ..JAVASCRIPT };

fn build_typescript(job: &Job) -> Result<Built> {
    let probe = "console.log(process.version); process.exit(require('module').stripTypeScriptTypes ? 0 : 1)";
    let log = job.tool("node -e", &[probe.as_ref()])?;
    if !log.succeeded {
        let message =
            format!("needs Node.js 22.13 or later for TypeScript, but node is {}", log.text.trim());
        return Err(Error::unbuilt(Blame::Toolchain, message));
    }
    build(job, "ts", "--experimental-strip-types")
}

fn build(job: &Job, extension: &str, flags: &str) -> Result<Built> {
    let copy = format!("{COPY}.{extension}");
    job.write(&copy, job.code)?;
    let node = format!("node --no-warnings --max-old-space-size={} {flags}", job.heap_mb());
    // Reading a file of certificates, which no solution needs, can triple the time of every start.
    let launch = |words| Launch {
        words,
        environment: vec![("NODE_EXTRA_CA_CERTS", String::new())],
        ..Launch::default()
    };
    if job.is_whole {
        let launch = launch(words(&format!("{node} {copy}")));
        // Node checks only JavaScript without running it.
        return Ok(if extension == "js" {
            job.tool(&format!("node --check {copy}"), &[])?.built(launch)
        } else {
            Built::Ready(launch)
        });
    }
    job.write(&format!("{DRIVER}.cjs"), include_str!("javascript/driver.cjs"))?;
    let mut words = words(&format!("{node} {DRIVER}.cjs {copy}"));
    words.push(job.source.into());
    Ok(Built::Ready(launch(words)))
}

fn find_crash(errors: &str) -> Option<Report> {
    if let Some(start) = errors.find("<--- Last few GCs") {
        return Some(Report {
            start,
            cause: "JavaScript heap out of memory".to_owned(),
            line: None,
        });
    }
    let is_cause =
        |line: &str| line.split([':', ' ']).next().is_some_and(|name| name.ends_with("Error"));
    let (at, cause) = lines_with_starts(errors).filter(|(_, line)| is_cause(line)).last()?;
    // Node may first quote the line, under its file's name and number.
    let heading = lines_with_starts(&errors[..at])
        .filter(|(_, line)| line.contains(COPY) && !line.starts_with(' '))
        .last();
    Some(Report::new(errors, heading.map_or(at, |(start, _)| start), cause))
}
