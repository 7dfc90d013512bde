//! Why a solution did not run, and the notes on it, in words.

use std::env;

use super::outcome::{self, first_lines};
use crate::attempt::{Blame, NotRun, Note, Problem};
use crate::languages::LANGUAGES;
use crate::text::{clipped, counted, escaped, quoted, shown};

pub const NO_LANDLOCK: &str = "Note: this Linux has no Landlock, so the sandbox cannot keep the solution from your files or your environment.";
const LOG_LINES: usize = 40;
const SUMMARY_LENGTH: usize = 200;
const MORE_TIME: &str = "to allow more, give a longer --timeout";

/// All that is known, with no line feed at the end.
pub fn describe(file: &str, not_run: &NotRun) -> String {
    let mut text = format!("{file} {}\n", predicate(&not_run.problem));
    match (&not_run.problem, not_run.line) {
        (Problem::LoadTime(_), Some(line)) => {
            text += &format!(
                "It was stopped at {file}:{line}:\n{}",
                first_lines(&not_run.log, 1, "  ")
            );
        }
        _ => text += &first_lines(not_run.log.trim(), LOG_LINES, ""),
    }
    match &not_run.problem {
        Problem::NoFunction(call) => {
            text += &format!(
                "It may be a method or a free function, named {} or {}, with the judge's types.\n\
                For a whole program that reads its input, use --judge baekjoon, --judge hackerrank, --to grid or --to json.\n",
                call.names[0], call.names[1],
            );
        }
        Problem::BrokenToolchain { control, .. } => {
            text += &format!("The right solution {}.\n", predicate(control));
        }
        _ => {}
    }
    (text + &note_lines(&not_run.notes)).trim_end().to_owned()
}

/// One line for a table, with the first error of the log.
pub fn summary(not_run: &NotRun) -> String {
    let first_line = not_run.log.lines().find(|line| !line.trim().is_empty());
    let (line, cause) = match not_run.blame() {
        Blame::Unsupported if !matches!(not_run.problem, Problem::Refused) => (None, None),
        Blame::Solution | Blame::Unsupported => (not_run.line, not_run.cause.as_deref()),
        Blame::Toolchain => (None, not_run.cause.as_deref().or(first_line)),
    };
    let text = format!("It {}{}{}", predicate(&not_run.problem), at_line(line), ending(cause));
    clipped(&text, SUMMARY_LENGTH)
}

fn at_line(line: Option<u32>) -> String {
    line.map(|line| format!(", at line {line}")).unwrap_or_default()
}

/// The end of a sentence, with its cause if there is one.
fn ending(cause: Option<&str>) -> String {
    cause.map_or(".".to_owned(), |cause| format!(": {}.", cause.trim_end_matches('.')))
}

/// The words that follow the solution's name.
fn predicate(problem: &Problem) -> String {
    match problem {
        Problem::Build => "does not build".to_owned(),
        Problem::BuildTime(limit) => format!("is still building after {limit:?}: {MORE_TIME}"),
        Problem::BuildMemory { limit_mb } => {
            format!("needs more than {limit_mb} MB of memory to build")
        }
        Problem::Load => "does not load".to_owned(),
        Problem::LoadTime(limit) => format!("is still loading after {limit:?}: {MORE_TIME}"),
        Problem::LoadMemory { limit_mb, has_files } => {
            format!(
                "needs more than {limit_mb} MB of memory to load{}",
                outcome::with_files(*has_files)
            )
        }
        Problem::WritesTooMuch { limit_mb } => {
            format!("needs more than {limit_mb} MB{}", outcome::with_files(true))
        }
        Problem::Refused => {
            "met a refusal in the sandbox (add --no-sandbox if you trust the code)".to_owned()
        }
        Problem::ExitsWhileLoading => "exits while it loads".to_owned(),
        Problem::NoFunction(call) => {
            format!("has no function to call: looked for a public {}", call.signature())
        }
        Problem::OutsideClass => {
            "has a function that takes self, but is in no class: put it inside class Solution"
                .to_owned()
        }
        Problem::NeedsArguments => "has its function in a class whose constructor needs arguments, and the judge gives none".to_owned(),
        Problem::NoMain => "has no class with a main method".to_owned(),
        Problem::NotProvided(what) => format!(
            "needs {what}, which the judge has and snl does not provide. It may still be right"
        ),
        Problem::OtherJudge { function, judge } => {
            format!("has {function}, the function of another judge: use --judge {judge}")
        }
        Problem::UnsupportedFunction { function, site } => {
            format!("has {function}, the function of {site}, which is not supported")
        }
        Problem::NotCallable { language, call } => {
            let able = LANGUAGES.into_iter().filter(|other| other.can_make(call));
            let names: Vec<&str> = able.map(|other| other.name).collect();
            format!(
                "is in {language}, but {} can be called only in {}",
                call.names[0],
                names.join(", ")
            )
        }
        Problem::OnlyFunction => {
            "has only a function, and reads no input: leave out --to".to_owned()
        }
        Problem::MissingTool(name) => {
            format!("needs {}, which is not installed or not on the PATH", shown(name))
        }
        Problem::OldNode { language, needed, found } => {
            format!("needs Node.js {needed} or later for {language}, but node is {found}")
        }
        Problem::BrokenToolchain { language, .. } => {
            format!("was not run, because even a right {language} solution fails here")
        }
        Problem::BrokenInSandbox { language } => format!(
            "was not run, because this machine's {language} works only outside the sandbox. If you trust the code, add --no-sandbox"
        ),
        Problem::ControlCrashes(cause) => format!("crashes: {}", escaped(&outcome::cause(cause))),
        Problem::ControlIsWrong => "does not give the right answer".to_owned(),
        Problem::ControlTimesOut => "does not give its answer within the time limit".to_owned(),
        Problem::Trouble(message) => format!("was not run: {message}"),
    }
}

pub fn note(note: &Note) -> String {
    match note {
        Note::CutToMarkers(lines) => format!(
            "The whole file does not build or load, so it was cut to lines {} to {}, between the @lc markers.",
            lines.start(),
            lines.end(),
        ),
        Note::MayLackReturn { line } => {
            format!("The compiler warns that the function at line {line} can end without a return.")
        }
        Note::OlderToolchain { ours, judges } => {
            format!("This machine has {ours}, and the judge has {judges}.")
        }
        Note::NamesInputFile(file) => {
            format!("It names {file}, but the judge gives no file: read standard input.")
        }
        Note::FailedLoad { line, error } => format!(
            "The judge would reject this file, because it fails while it loads{}{}",
            at_line(*line),
            ending(error.as_deref()),
        ),
        Note::AnswersWereRight { boards } => format!(
            "Its answers were right on the {} tried, but the judge would not get as far as asking.",
            counted(boards, "board")
        ),
        Note::TooManyNeighbours { files, mb } => format!(
            "It names more than {files} files or {mb} MB beside it, so some were not copied with it."
        ),
        Note::BuiltAlone => {
            "Each file is built alone here. --by-student marks work in several files.".to_owned()
        }
        Note::ExtraLine(line) => format!(
            "It prints more than its answer, such as {}. The judge would reject that.",
            quoted(line)
        ),
    }
}

/// A line for each, safe for a terminal.
pub fn note_lines(notes: &[Note]) -> String {
    notes.iter().map(|one| format!("Note: {}\n", escaped(&note(one)))).collect()
}

pub fn no_sanitizers(language: &str) -> String {
    format!("The {language} compiler has no working sanitizers, so some memory errors will pass.")
}

pub fn no_sandbox() -> String {
    let (why, way_out) = match env::consts::OS {
        "linux" => {
            ("this Linux has no Landlock, which the sandbox needs", "on a Linux that has it")
        }
        "windows" => ("snl has no sandbox on Windows", "under WSL2"),
        _ => ("snl has no sandbox on this system", "on Linux"),
    };
    format!(
        "nothing was run, because {why}. Without one, the solutions could read and change your \
        files.\nMark them {way_out}, or add --no-sandbox if you trust them."
    )
}
