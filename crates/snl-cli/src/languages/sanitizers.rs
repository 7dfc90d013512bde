//! What C and C++ share: the judge's sanitizers, and reading what they find.

use std::sync::{Once, OnceLock};

use super::tokens::Tokens;
use super::{Built, COPY, DRIVER, Job, Launch, Log, Report, lines_named, lines_with_starts};
use crate::error::Result;
use crate::output::note;

/// Plain words for what a sanitizer or the library's assertions say.
const CAUSES: [(&str, &str); 9] = [
    ("__n < this->size()", "an index is outside its container"),
    ("!this->empty()", "it takes an element from an empty container"),
    ("!empty()", "it takes an element from an empty container"),
    ("value-returning function", "the function ends without a return"),
    ("heap-buffer-overflow", "heap-buffer-overflow: it goes outside the memory that it allocated"),
    ("stack-buffer-", "stack-buffer-overflow: it goes outside a local array"),
    ("global-buffer-overflow", "global-buffer-overflow: it goes outside a global array"),
    ("Sanitizer: stack-overflow", "stack-overflow: the recursion is too deep, or never ends"),
    (
        "Sanitizer: SEGV",
        "segmentation fault: it uses a null or wild pointer, or an index far out of range",
    ),
];

/// One of the two compilers, and how it fared with its sanitizers.
pub struct Compiler {
    pub name: &'static str,
    pub extension: &'static str,
    pub sanitizers: &'static str,
    /// Newest first.
    pub standards: &'static [&'static str],
    pub newest: OnceLock<&'static str>,
    pub has_sanitizers: OnceLock<bool>,
}

impl Compiler {
    /// Compiles with the judge's flags and `arguments`, with the solution's folder to include from.
    pub fn compile(&self, job: &Job, arguments: &str) -> Result<Log> {
        let standard = self.standard(job)?;
        let run = |checks: &str| {
            let line = format!(
                "{} {standard} -DONLINE_JUDGE -Wreturn-type {checks} {arguments} -iquote",
                self.name
            );
            job.tool(&line, &[job.beside().as_os_str()])
        };
        if !job.wants_sanitizers {
            return run("-O2");
        }
        // Optimising can hide an overflow. The judge's library has no assertions, but these find
        // an index past the end that still falls inside a vector's spare room.
        let unsanitized = "-O0 -D_GLIBCXX_ASSERTIONS";
        if !self.has_sanitizers(job)? {
            return run(unsanitized);
        }
        run(&format!("{unsanitized} -g1 {} -fno-sanitize-recover=all", self.sanitizers))
    }

    fn standard(&self, job: &Job) -> Result<&'static str> {
        if let Some(newest) = self.newest.get() {
            return Ok(newest);
        }
        let probe = self.write_probe(job)?;
        for standard in self.standards {
            if job.tool(&format!("{} {standard} -E {probe}", self.name), &[])?.succeeded {
                return Ok(self.newest.get_or_init(|| standard));
            }
        }
        Ok("")
    }

    /// Their libraries may be missing, or unable to start on this system.
    fn has_sanitizers(&self, job: &Job) -> Result<bool> {
        if let Some(&known) = self.has_sanitizers.get() {
            return Ok(known);
        }
        let line =
            format!("{} {} {} -o probe.exe", self.name, self.sanitizers, self.write_probe(job)?);
        let mut probe = std::process::Command::new(job.folder.join("probe.exe"));
        probe.env("ASAN_OPTIONS", "detect_leaks=0");
        let works = job.tool(&line, &[])?.succeeded && (job.run_tool)(probe)?.succeeded;
        static SAID: Once = Once::new();
        if !works {
            SAID.call_once(|| {
                note(format_args!(
                    "{} has no working sanitizers, so some memory errors will pass.",
                    self.name
                ))
            });
        }
        Ok(*self.has_sanitizers.get_or_init(|| works))
    }

    fn write_probe(&self, job: &Job) -> Result<String> {
        let name = format!("probe.{}", self.extension);
        job.write(&name, "int main(void) { return 0; }\n")?;
        Ok(name)
    }
}

/// Whether an error is in the driver, or in the call that it is given on the command line.
pub fn blames_driver(log: &Log) -> bool {
    let mut errors = log.text.lines().filter(|line| line.contains("error"));
    errors.any(|line| line.starts_with(DRIVER) || line.starts_with("<command"))
}

/// The result of a build whose driver, if it has one, is known not to be at fault.
pub fn built(job: &Job, log: Log) -> Built {
    // Freed memory is held back to catch its use, and that must not look like the solution's.
    let options = format!(
        "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb={}",
        (job.memory_mb / 16).min(64)
    );
    let launch = Launch {
        environment: vec![
            ("ASAN_OPTIONS", format!("{options}:symbolize=0")),
            ("UBSAN_OPTIONS", "symbolize=0".to_owned()),
        ],
        when_watched: vec![
            ("ASAN_OPTIONS", options),
            ("UBSAN_OPTIONS", "print_stacktrace=1".to_owned()),
        ],
        notes: missing_return(job.code, &log.text).into_iter().collect(),
        can_be_sanitized: true,
        ..job.compiled()
    };
    log.built(launch)
}

/// The compiler's warning, which is all that there is where no sanitizer checks returns.
fn missing_return(code: &str, log: &str) -> Option<String> {
    // A `main` needs no return, though under another name it is warned about.
    let tokens = Tokens::new(code);
    let main = tokens.find(&["main", "("]).next().map(|index| tokens.0[index].at);
    let last_line = main.map_or(u32::MAX, |main| code[..main].matches('\n').count() as u32);
    let warnings = log.lines().filter(|line| line.contains(COPY) && line.contains("-Wreturn-"));
    let line = warnings.flat_map(lines_named).find(|&line| line <= last_line)?;
    Some(format!("The compiler warns that the function at line {line} can end without a return."))
}

pub fn find_crash(errors: &str) -> Option<Report> {
    const STARTS: [&str; 6] = [
        ": runtime error: ",
        ": Assertion ",
        "terminate called",
        "terminating",
        "Sanitizer:",
        "==================",
    ];
    let (start, first) = lines_with_starts(errors)
        .find(|(_, line)| STARTS.iter().any(|start| line.contains(start)))?;
    let report = &errors[start..];
    let after = |marker: &str| report.split_once(marker).and_then(|(_, rest)| rest.lines().next());
    let finding = after(": runtime error: ")
        .or_else(|| first.find("Assertion ").map(|at| &first[at..]))
        .or_else(|| after("what(): "))
        .or_else(|| after("ERROR: ").filter(|_| !first.starts_with("terminat")))
        .unwrap_or(first);
    let plain = CAUSES.iter().find(|(text, _)| finding.contains(text)).map(|&(_, plain)| plain);
    Some(Report::new(
        errors,
        start,
        plain.or(finding.split(" on address").next()).unwrap_or(finding),
    ))
}
