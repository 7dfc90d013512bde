//! What each language needs, with its driver beside it.
//!
//! A driver's last two arguments name pipes, which it opens in order: boards, then answers. So the
//! standard streams are the solution's own. A board is one line of integers: the call's arguments,
//! with each list's length before it. The driver writes `ready` once the solution has loaded, or
//! `missing` if it finds no function, `classless LINE` for a method that is in no class, or
//! `needs-arguments` for a class that it cannot construct. Then it flushes the solution's prints and
//! writes a line for each board. A crash goes to standard error as the language would report it.
//!
//! Python and JavaScript load by running the file from top to bottom. If that fails once the function
//! exists, the driver reports the error as it would a crash, and writes `failed` in place of `ready`.

mod c;
mod compiler;
mod cpp;
mod crash;
mod go;
mod java;
mod javascript;
mod job;
mod lexers;
mod log;
mod neighbours;
mod python;
mod rust;
mod sanitizers;
mod syntax;
mod tokens;
mod toolchain;

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::attempt::{Attempt, Note};
use crate::call::{Call, Parameter};
use crate::files::has_extension;
use crate::platform::StackSignal;
use crate::text::decoded;
pub use crash::CrashReport;
pub use job::Job;
pub use log::Log;
pub use syntax::Syntax;
pub use tokens::Tokens;
pub use toolchain::{ToolProbe, Toolchain};

/// The stem of our copy of the solution. Like `snl_driver`, it is unlike any file of the user's.
pub const COPY: &str = "snl_solution";
pub const DRIVER: &str = "snl_driver";
const LONGEST_SOURCE: u64 = 1 << 24;

pub const LANGUAGES: [&Language; 8] = [
    &python::PYTHON,
    &javascript::JAVASCRIPT,
    &javascript::TYPESCRIPT,
    &cpp::CPP,
    &c::C,
    &java::JAVA,
    &go::GO,
    &rust::RUST,
];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The extensions of files that a solution may include or import, but that are never one.
    pub part_extensions: &'static [&'static str],
    /// Whether its build picks the neighbours that it needs, so that none need be copied for it.
    pub chooses_neighbours: bool,
    pub find_toolchain: fn(&ToolProbe) -> Attempt<Toolchain>,
    pub build: fn(&Job) -> Attempt<Launch>,
    /// Finds the language's own report of a crash in standard error.
    pub find_crash: fn(&str) -> Option<CrashReport>,
    pub errors: ErrorPatterns,
    pub syntax: Syntax,
    /// Whether its driver takes any list of parameters, and not only a board's rows.
    pub takes_any_call: bool,
    pub control: Control,
    /// A note if the version in use is older than the judge's.
    pub older_version: fn(&ToolProbe, &Toolchain) -> Attempt<Option<Note>>,
}

/// Text that has a meaning in the language's errors.
pub struct ErrorPatterns {
    /// Pairs of an error's text and the library that `snl` lacks. The solution is not to blame.
    pub not_provided: &'static [(&'static str, &'static str)],
    /// Text that marks an error for a name, or a use of one, that a newer version may have.
    pub missing_name: &'static [&'static str],
    /// Text that marks a failed import, in a language that imports while it runs.
    pub missing_module: &'static [&'static str],
    pub out_of_memory: &'static [&'static str],
    /// Text that marks a line about our driver, as the driver's own file name does.
    pub driver: &'static [&'static str],
    /// Pairs of a name that our driver gives to something of the user's, and the user's name.
    pub renamed: &'static [(&'static str, &'static str)],
}

impl ErrorPatterns {
    const NONE: Self = Self {
        not_provided: &[],
        missing_name: &[],
        missing_module: &[],
        out_of_memory: &[],
        driver: &[],
        renamed: &[],
    };
}

/// Code that is right for a board of side 2, where the answer is always 1. If it fails, then so
/// would any solution.
pub struct Control {
    pub function: &'static str,
    pub program: &'static str,
}

impl Language {
    pub fn of(source: &Path) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| has_extension(source, language.extensions))
    }

    /// Whether the file can be a solution in it, or a part of one.
    pub fn has_part(&self, file: &Path) -> bool {
        has_extension(file, self.extensions) || has_extension(file, self.part_extensions)
    }

    /// Whether its driver can make the call.
    pub fn can_make(&self, call: &Call) -> bool {
        self.takes_any_call || matches!(call.parameters, [(_, Parameter::Rows)])
    }

    /// ".py, .js, …", for help and errors.
    pub fn all_extensions() -> String {
        let extensions: Vec<&str> =
            LANGUAGES.iter().flat_map(|language| language.extensions).copied().collect();
        format!(".{}", extensions.join(", ."))
    }
}

#[derive(Default)]
pub struct Launch {
    pub words: Vec<OsString>,
    /// The words that start the search for a change that mends the solution, if the language has one.
    pub edit_search: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// Variables that are added when a person will see the run. They cost time, and tell more.
    pub environment_for_detail: Vec<(&'static str, String)>,
    /// What the build found that may explain a failure.
    pub notes: Vec<Note>,
    /// Whether sanitizers were wanted, and the compiler has none that work.
    pub lacks_sanitizers: bool,
    pub dialect: Option<Dialect>,
    /// The signal that makes the solution print where it is running, innermost call first.
    pub stack_signal: Option<StackSignal>,
    /// Whether the build took a shortcut, and so may fail on the judge.
    pub took_shortcut: bool,
    /// Whether a build with sanitizers could say more about a crash.
    pub can_be_sanitized: bool,
}

/// An older language that the code may be written in.
pub struct Dialect {
    pub name: &'static str,
    /// The variable of the environment that makes the driver play by its rules.
    pub variable: &'static str,
}

fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}

/// The file as UTF-8 with line feeds, whatever the editor saved.
pub fn read_source(path: &Path) -> io::Result<String> {
    let mut file = fs::File::open(path)?.take(LONGEST_SOURCE + 1);
    let text = io::read_to_string(decoded(&mut file))?;
    if file.limit() == 0 {
        return Err(io::Error::other(format!("it is longer than {} MiB", LONGEST_SOURCE >> 20)));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines of the solution that a message names, as `FILE:12` or `FILE", line 12`.
pub fn lines_named(message: &str) -> impl Iterator<Item = u32> {
    message.split(COPY).skip(1).filter_map(|after| {
        let after = after.strip_prefix('.')?.trim_start_matches(char::is_alphabetic);
        let number = after.strip_prefix(':').or_else(|| after.strip_prefix("\", line "))?;
        number.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })
}

/// Each line of the text, with its position.
fn lines_with_starts(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    starts.zip(text.lines())
}
