//! What each language needs, with its driver beside it.
//!
//! A driver's last two arguments name pipes, which it opens in order: boards, then answers. So the
//! standard streams are the solution's own. A board is one line of integers: the side, then the
//! rows. The driver writes `ready` once the solution has loaded, or `missing` if it finds no
//! function, with any `note TEXT` lines first. Then it flushes the solution's prints and writes a
//! line for each board. A crash goes to standard error as the language would report it.

mod c;
mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
mod sanitizers;
mod tokens;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

use crate::error::{Error, Result};
use crate::text::decoded;

/// The stem of our copy of the solution. Like `snl_driver`, it is unlike any file of the user's.
pub const COPY: &str = "snl_solution";
pub const DRIVER: &str = "snl_driver";
pub const FUNCTION_NAMES: [&str; 3] =
    ["snakesAndLadders", "snakes_and_ladders", "SnakesAndLadders"];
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
    /// The function that the judge calls.
    pub signature: &'static str,
    pub build: fn(&Job) -> Result<Built>,
    /// Finds the language's own report of a crash in standard error.
    pub find_crash: fn(&str) -> Option<Report>,
    /// Text in an error, and what it says that we lack. Such an error is no fault of the solution.
    pub not_provided: &'static [(&'static str, &'static str)],
}

impl Language {
    pub fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?;
        let is_ours = |language: &&Self| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        LANGUAGES.into_iter().find(is_ours)
    }

    /// ".py, .js, …", for help and errors.
    pub fn all_extensions() -> String {
        let extensions: Vec<&str> =
            LANGUAGES.iter().flat_map(|language| language.extensions).copied().collect();
        format!(".{}", extensions.join(", ."))
    }
}

/// A solution to build. No edit to its code may move a line.
pub struct Job<'a> {
    pub code: &'a str,
    /// The user's file, as an absolute path.
    pub source: &'a Path,
    pub folder: &'a Path,
    /// It is a whole program, to be built as it stands.
    pub is_whole: bool,
    pub wants_sanitizers: bool,
    pub memory_mb: u64,
    pub run_tool: &'a dyn Fn(Command) -> Result<Log>,
}

/// How a compiler or other tool ended, and all that it printed.
pub struct Log {
    pub succeeded: bool,
    pub text: String,
}

pub enum Built {
    Ready(Launch),
    Failed(String),
    /// The code is sound, but the driver cannot call it.
    NoFunction,
}

#[derive(Default)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub environment: Vec<(&'static str, String)>,
    /// Added when a person will see the run: it costs time, and tells more.
    pub when_watched: Vec<(&'static str, String)>,
    /// What the build found that may explain a failure.
    pub notes: Vec<String>,
    /// Whether a build with sanitizers could say more about a crash.
    pub can_be_sanitized: bool,
}

/// A crash as the language reports it.
pub struct Report {
    /// Where in standard error it starts. The solution's own prints come before.
    pub start: usize,
    pub cause: String,
    pub line: Option<u32>,
}

impl Report {
    /// For a report that lists the innermost call first.
    fn new(errors: &str, start: usize, cause: &str) -> Self {
        Self { start, cause: cause.trim().to_owned(), line: lines_named(&errors[start..]).next() }
    }
}

impl Job<'_> {
    fn beside(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(self.folder))
                .and_then(|()| fs::write(&path, text))
        };
        write().map_err(Error::cannot("write into", self.folder))
    }

    /// Runs the words of `line`, then `more` as they are, in the build folder.
    fn tool(&self, line: &str, more: &[&OsStr]) -> Result<Log> {
        let words = words(line);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).args(more);
        (self.run_tool)(command)
    }

    /// How to run what a compiler wrote to `program.exe`.
    fn compiled(&self) -> Launch {
        Launch { words: vec![self.folder.join("program.exe").into()], ..Launch::default() }
    }

    /// For a garbage collector, so that it collects well before the process reaches the limit.
    fn heap_mb(&self) -> u64 {
        (self.memory_mb - self.memory_mb / 8).saturating_sub(96).max(self.memory_mb / 8).max(8)
    }

    /// The names and texts of the other files in the solution's folder with this extension.
    fn neighbours(&self, extension: &str) -> Vec<(String, String)> {
        let paths =
            fs::read_dir(self.beside()).into_iter().flatten().flatten().map(|entry| entry.path());
        let paths = paths.filter(|path| {
            path != self.source && path.is_file() && path.extension() == Some(extension.as_ref())
        });
        paths
            .filter_map(|path| {
                Some((path.file_name()?.to_str()?.to_owned(), read_source(&path).ok()?))
            })
            .collect()
    }
}

impl Log {
    fn built(self, launch: Launch) -> Built {
        if self.succeeded { Built::Ready(launch) } else { Built::Failed(self.text) }
    }
}

fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}

/// As UTF-8 with line feeds, whatever the editor saved.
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
