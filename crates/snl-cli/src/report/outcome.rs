//! What a program did on one board, or why it could not run, in words.

use std::time::Duration;

use snl_core::Board;

use crate::error::Unbuilt;
use crate::runner::{Outcome, Reply};
use crate::text::{clipped, counted, escaped, quoted};
use crate::verdict::{is_right, right_answer};

const LINE_WIDTH: usize = 400;
/// For each board and stream of `snl run`.
const RUN_LINES: usize = 500;
const LOG_LINES: usize = 40;

/// The name of a failed reply, as JSON has it.
pub fn verdict(reply: &Reply) -> &'static str {
    match reply {
        Reply::Answer(_) => "wrong-answer",
        Reply::Timeout => "timeout",
        Reply::Crash(_) => "crash",
        Reply::BadOutput(_) | Reply::Miscount { .. } => "bad-output",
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
        Reply::Miscount { answers, boards } => {
            format!("{} for {}", counted(answers, "answer"), counted(boards, "board"))
        }
    }
}

/// One board of `snl run`, whose number counts from 1.
pub fn describe_run(
    number: u64,
    board: &Board,
    outcome: &Outcome,
    file: &str,
    timeout: Duration,
) -> String {
    let gap = if number == 1 { "" } else { "\n" };
    let verdict = if is_right(board, &outcome.reply) { "pass" } else { verdict(&outcome.reply) };
    let details = describe(board, outcome, file, timeout, RUN_LINES);
    format!("{gap}Board {number}: {}\n{details}", verdict.replace('-', " "))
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
        let cause = escaped(&clipped(&crash.cause, LINE_WIDTH));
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

pub fn unbuilt(file: &str, unbuilt: &Unbuilt) -> String {
    let text =
        format!("{file} {}\n{}", unbuilt.problem, first_lines(unbuilt.log.trim(), LOG_LINES, ""));
    let doubt = unbuilt.doubt.as_ref().map(|doubt| format!("\nNote: {}", escaped(doubt)));
    text.trim_end().to_owned() + &doubt.unwrap_or_default()
}

/// Someone else's lines, each safe for a terminal and ending in a line feed.
fn first_lines(text: &str, most: usize, indent: &str) -> String {
    let mut lines = text.lines();
    let safe = |line: &str| format!("{indent}{}\n", escaped(&clipped(line, LINE_WIDTH)));
    let shown: String = lines.by_ref().take(most).map(safe).collect();
    if lines.next().is_some() {
        format!("{shown}{indent}… cut after {most} lines\n")
    } else {
        shown
    }
}
