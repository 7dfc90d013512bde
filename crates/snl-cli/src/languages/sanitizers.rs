//! What C and C++ share: the judge's sanitizers, and reading what they find.

use super::compiler::Compiler;
use super::tokens::Tokens;
use super::{COPY, CrashReport, DRIVER, Job, Launch, Log, lines_named, lines_with_starts};
use crate::attempt::{Attempt, Note};
use crate::cause::Cause;
use crate::platform::StackSignal;

/// Text that marks a report of the address sanitizer, given `log_exe_name`. No print has it.
const SIGNATURE: &str = "==program.exe==";

/// What a sanitizer or the library's assertions say, and what that means.
const CAUSES: [(&str, Cause); 11] = [
    ("index out of bounds", Cause::IndexOutside),
    ("called on an empty", Cause::EmptyContainer),
    ("__n < this->size()", Cause::IndexOutside),
    ("!this->empty()", Cause::EmptyContainer),
    ("!empty()", Cause::EmptyContainer),
    ("value-returning function", Cause::NoReturn),
    ("heap-buffer-overflow", Cause::HeapOverflow),
    ("stack-buffer-", Cause::LocalOverflow),
    ("global-buffer-overflow", Cause::GlobalOverflow),
    ("Sanitizer: stack-overflow", Cause::StackOverflow),
    ("Sanitizer: SEGV", Cause::WildPointer),
];

/// Whether an error is in the driver, or in the call that it is given on the command line.
pub fn blames_driver(log: &Log) -> bool {
    let mut errors = log.text.lines().filter(|line| line.contains("error"));
    errors.any(|line| line.starts_with(DRIVER) || line.starts_with("<command"))
}

/// The result of a build whose driver, if it has one, is known not to be at fault.
pub fn built(job: &Job, compiler: &Compiler, log: Log) -> Attempt<Launch> {
    let log = log.checked()?;
    let is_sanitized = job.wants_sanitizers && compiler.has_sanitizers(job)?;
    // Freed memory is held back to catch its use, and that must not look like the solution's.
    let options = format!(
        "detect_leaks=0:log_exe_name=1:handle_abort=1:handle_sigill=1:quarantine_size_mb={}",
        (job.memory_mb / 16).min(64)
    );
    Ok(Launch {
        environment: vec![
            ("ASAN_OPTIONS", format!("{options}:symbolize=0").into()),
            ("UBSAN_OPTIONS", "log_exe_name=1:symbolize=0".into()),
            // Without this, macOS prints a warning before every sanitized program.
            ("MallocNanoZone", "0".into()),
        ],
        environment_for_detail: vec![
            ("ASAN_OPTIONS", options),
            ("UBSAN_OPTIONS", "log_exe_name=1:print_stacktrace=1".to_owned()),
        ],
        notes: missing_return(job.code, &log.text).into_iter().collect(),
        stack_signal: is_sanitized.then_some(StackSignal::Abort),
        can_be_sanitized: true,
        lacks_sanitizers: job.wants_sanitizers && !is_sanitized,
        ..job.compiled()
    })
}

/// The compiler's warning, which is all that there is where no sanitizer checks returns.
fn missing_return(code: &str, log: &str) -> Option<Note> {
    // A `main` needs no return, though under another name it is warned about.
    let tokens = Tokens::new(code);
    let main = tokens.find(&["main", "("]).next().map(|index| tokens.0[index].at);
    let last_line = main.map_or(u32::MAX, |main| code[..main].matches('\n').count() as u32);
    let warnings = log.lines().filter(|line| line.contains(COPY) && line.contains("-Wreturn-"));
    let line = warnings.flat_map(lines_named).find(|&line| line <= last_line)?;
    Some(Note::MayLackReturn { line })
}

/// A report is the last thing that a program prints, so it is read from the end.
pub fn find_crash(errors: &str) -> Option<CrashReport> {
    let lines: Vec<(usize, &str)> = lines_with_starts(errors).collect();
    let is_signed = |line: &str| line.contains(SIGNATURE) && line.contains("ERROR: ");
    let signed = lines.iter().rposition(|&(_, line)| is_signed(line));
    let (start, finding) = match signed {
        Some(index) => {
            let (_, finding) = lines[index].1.split_once("ERROR: ")?;
            let rule = "=".repeat(65);
            let is_heading = |line: &str| line.ends_with(&rule) || line.ends_with(":DEADLYSIGNAL");
            let headings =
                lines[..index].iter().rev().take(2).take_while(|line| is_heading(line.1));
            let first = index - headings.count();
            let aborted = abort_message(&lines[..first]).filter(|_| finding.contains("ABRT"));
            aborted.unwrap_or((lines[first].0, finding))
        }
        None => undefined_behaviour(&lines).or_else(|| abort_message(&lines))?,
    };
    let cause = match CAUSES.into_iter().find(|(text, _)| finding.contains(text)) {
        Some((_, known)) => known,
        None => Cause::reported(finding.split(" on address").next().unwrap_or(finding)),
    };
    Some(CrashReport::new(errors, start, cause))
}

/// `FILE:LINE:COLUMN: runtime error: FINDING`, and where it starts.
fn undefined_behaviour<'a>(lines: &[(usize, &'a str)]) -> Option<(usize, &'a str)> {
    lines.iter().rev().find_map(|&(start, line)| {
        let (place, finding) = line.split_once(": runtime error: ")?;
        let is_place = place.rsplit(':').take(2).all(|number| number.parse::<u32>().is_ok());
        is_place.then(|| (start + place.find(COPY).unwrap_or(0), finding))
    })
}

/// What a library says just before it aborts, and where that starts.
fn abort_message<'a>(lines: &[(usize, &'a str)]) -> Option<(usize, &'a str)> {
    let (&(start, last), earlier) = lines.split_last()?;
    if let (Some(what), Some(&(start, _))) = (last.strip_prefix("  what():  "), earlier.last()) {
        return Some((start, what));
    } else if let Some((_, thrown)) = last.split_once("libc++abi: terminating") {
        let (_, what) = thrown.split_once("exception of type ").unwrap_or(("", last));
        return Some((start, what));
    }
    // As GNU's libraries, Apple's and LLVM's word them.
    let openings =
        ["Assertion `", "Assertion '", "Assertion failed: ", ": libc++ ", ": assertion "];
    let mut openings = openings.into_iter().chain(["terminate called "]);
    let at = openings.find_map(|opening| last.find(opening))?;
    Some((start, last[at..].trim_start_matches(": ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_are_no_part_of_a_report() {
        let prints = "====================\n==1==ERROR: AddressSanitizer: SEGV\nstep 1: runtime error: x\n\
            terminating\nAssertion `a' failed\nn = 3\n";
        assert!(find_crash(prints).is_none());
        let abort = format!(
            "AddressSanitizer:DEADLYSIGNAL\n{}\n==program.exe==7==ERROR: AddressSanitizer: ABRT on\n #5 snl_solution.cpp:4",
            "=".repeat(65)
        );
        let thrown =
            "libc++abi: terminating due to uncaught exception of type std::out_of_range: vector";
        for (report, cause) in [
            (
                "snl_solution.cpp:4:9: runtime error: division by zero".to_owned(),
                "division by zero",
            ),
            (format!("{thrown}\n{abort}"), "std::out_of_range: vector"),
            (format!("terminate called after throwing\n  what():  bad\n{abort}"), "bad"),
        ] {
            let found = find_crash(&format!("{prints}{report}")).unwrap();
            assert_eq!(
                (found.start, found.cause, found.line),
                (prints.len(), Cause::reported(cause), Some(4))
            );
        }
    }
}
