//! What a program did on one board, in words.

use std::process::ExitStatus;
use std::time::Duration;

use snl_core::Board;

use crate::attempt::NotRun;
use crate::cause::Cause;
use crate::solution::{Outcome, Reply};
use crate::text::{clipped, counted, escaped, quoted};
use crate::verdict::{is_right, right_answer};

const LINE_WIDTH: usize = 400;
/// For each board and stream of `snl run`.
const RUN_LINES: usize = 500;

const WORK_OF_A_SEARCH: &str =
    "A breadth-first search that marks each square when it is queued visits at most n² squares.";

/// The name of a failed reply, as JSON has it.
pub fn verdict(reply: &Reply) -> &'static str {
    match reply {
        Reply::Answer(_) => "wrong-answer",
        Reply::Timeout => "timeout",
        Reply::Crash(_) => "crash",
        Reply::BadOutput(_) | Reply::ExtraLine(_) | Reply::Miscount { .. } => "bad-output",
    }
}

/// The same, to begin a sentence.
pub fn title(reply: &Reply) -> String {
    let words = verdict(reply).replace('-', " ");
    words[..1].to_uppercase() + &words[1..]
}

pub fn got(reply: &Reply, timeout: Duration) -> String {
    match reply {
        Reply::Answer(answer) => answer.to_string(),
        Reply::Timeout => format!("no answer within {timeout:?}"),
        Reply::Crash(_) => "no answer".to_owned(),
        Reply::BadOutput(text) if text.is_empty() => "no output".to_owned(),
        Reply::BadOutput(text) if matches!(&**text, "None" | "undefined") => {
            format!("{text}, as from a function that ends without a return")
        }
        Reply::BadOutput(text) => format!("{}, not a whole number", quoted(text)),
        Reply::ExtraLine(line) => format!("the right answer, but also {}", quoted(line)),
        Reply::Miscount { answers, boards } => {
            format!("{} for {}", counted(answers, "answer"), counted(boards, "board"))
        }
    }
}

pub fn cause(cause: &Cause) -> String {
    let words = match cause {
        Cause::Reported(words) => words,
        Cause::IndexOutside => "an index is outside its container",
        Cause::EmptyContainer => "it takes an element from an empty container",
        Cause::NoReturn => "the function ends without a return",
        Cause::HeapOverflow => "heap-buffer-overflow: it goes outside the memory that it allocated",
        Cause::LocalOverflow => "stack-buffer-overflow: it goes outside a local array",
        Cause::GlobalOverflow => "global-buffer-overflow: it goes outside a global array",
        Cause::StackOverflow => "stack overflow: the recursion is too deep, or never ends",
        Cause::WildPointer => {
            "segmentation fault: it uses a null or wild pointer, or an index far out of range"
        }
        Cause::Exit(status) => &exit(*status),
        Cause::OutOfMemory { limit_mb, reported: Some(words), .. } => {
            &format!("out of memory, with a limit of {limit_mb} MB: {words}")
        }
        Cause::OutOfMemory { limit_mb, has_files, reported: None } => {
            &format!("out of memory: it needs more than {limit_mb} MB{}", with_files(*has_files))
        }
    };
    words.to_owned()
}

/// The end of a sentence about the limit on memory.
pub fn with_files(has_files: bool) -> &'static str {
    if has_files { ", since the files that it writes count towards --memory" } else { "" }
}

/// The large codes are those with which Windows ends a program. No other system has them.
fn exit(status: ExitStatus) -> String {
    let meaning = match status.code().map(i32::cast_unsigned) {
        Some(0) => return "it exited before it answered".to_owned(),
        Some(0xc000_0005) => {
            "access violation: it uses a null or wild pointer, or an index far out of range"
        }
        Some(0xc000_001d) => "illegal instruction, as from a function that ends without a return",
        Some(0xc000_0094) => "division by zero",
        Some(0xc000_00fd) => &cause(&Cause::StackOverflow),
        Some(0xc000_0374) => "heap corruption: it goes outside the memory that it allocated",
        Some(0xc000_0409) => "it aborted, or went outside a local array",
        _ => return format!("it ended with {status}"),
    };
    format!("{meaning} ({status})")
}

/// One board of `snl run`.
pub struct Ran<'a> {
    pub board: &'a Board,
    pub outcome: &'a Outcome,
    /// Why a right answer is still no pass.
    pub rejection: Option<&'a NotRun>,
    pub file: &'a str,
}

impl Ran<'_> {
    pub fn verdict(&self) -> &'static str {
        match self.rejection {
            Some(_) => "build-error",
            None if is_right(self.board, &self.outcome.reply) => "pass",
            None => verdict(&self.outcome.reply),
        }
    }

    /// The board's number counts from 1.
    pub fn describe(&self, number: u64, timeout: Duration) -> String {
        let gap = if number == 1 { "" } else { "\n" };
        let details = describe(self.board, self.outcome, self.file, timeout, RUN_LINES);
        format!("{gap}Board {number}: {}\n{details}", self.verdict().replace('-', " "))
    }
}

/// The prints, both answers, and any crash at its line in `file`.
pub fn describe(
    board: &Board,
    outcome: &Outcome,
    file: &str,
    timeout: Duration,
    most_lines: usize,
) -> String {
    let crash = if let Reply::Crash(crash) = &outcome.reply { Some(crash) } else { None };
    let own_errors = crash
        .and_then(|crash| outcome.stderr.strip_suffix(&crash.report))
        .unwrap_or(&outcome.stderr);
    let mut text = String::new();
    for (heading, prints) in [("It printed:", &*outcome.stdout), ("On standard error:", own_errors)]
    {
        if !prints.trim().is_empty() {
            text += &format!("{heading}\n{}\n", first_lines(prints.trim_end(), most_lines, "  "));
        }
    }
    text +=
        &format!("Expected: {}\nGot:      {}\n", right_answer(board), got(&outcome.reply, timeout));
    if let Some((number, code)) = &outcome.running_at {
        let code = escaped(&clipped(code, LINE_WIDTH));
        text += &format!("\nIt was stopped at {file}:{number}:\n  {code}\n");
    }
    if let Some(crash) = crash {
        let cause = escaped(&clipped(&cause(&crash.cause), LINE_WIDTH));
        text += &match &crash.line {
            Some((number, code)) => format!(
                "\nIt crashed at {file}:{number}:\n  {}\n{cause}\n",
                escaped(&clipped(code, LINE_WIDTH))
            ),
            None => format!(
                "\nIt crashed: {cause}\n{}",
                last_words(crash.report.is_empty(), own_errors, most_lines)
            ),
        };
        if let Some(values) = &crash.values {
            text += &format!("On that line, {}.\n", escaped(&clipped(values, LINE_WIDTH)));
        }
    }
    if outcome.reply.is_runaway() {
        text += &format!("\n{WORK_OF_A_SEARCH}\n");
    }
    text
}

/// Where no language's report was found, the cause may be at the end of a long standard error.
fn last_words(has_no_report: bool, errors: &str, shown: usize) -> String {
    let hidden: Vec<&str> = errors.trim_end().lines().skip(shown).collect();
    if !has_no_report || hidden.is_empty() {
        return String::new();
    }
    let last = hidden[hidden.len().saturating_sub(shown)..].join("\n");
    format!("The end of its standard error:\n{}", first_lines(&last, shown, "  "))
}

/// Someone else's lines, each safe for a terminal and ending in a line feed.
pub fn first_lines(text: &str, most: usize, indent: &str) -> String {
    let mut lines = text.lines();
    let safe = |line: &str| format!("{indent}{}\n", escaped(&clipped(line, LINE_WIDTH)));
    let shown: String = lines.by_ref().take(most).map(safe).collect();
    if lines.next().is_some() {
        format!("{shown}{indent}… cut after {most} lines\n")
    } else {
        shown
    }
}
