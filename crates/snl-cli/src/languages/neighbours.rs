//! Building a file together with those beside it, once it has failed to build alone.
//!
//! The folder may also hold broken files, other solutions and classes that hide the library's. The
//! compiler's errors say which to leave out.

use std::fs;
use std::path::Path;

use super::{Attempt, Job, Log, read_source};
use crate::text::has_word;

/// The shortest are taken. Many more would not fit on a command line.
const MOST_NEIGHBOURS: usize = 200;
/// Each costs a few more runs of the compiler.
const MOST_SUSPECTS: usize = 4;

pub struct Neighbour {
    name: String,
    /// The name for our copy of it, which sorts after that of the solution's.
    pub copy: String,
    pub code: String,
}

/// Builds the solution with these neighbours.
type Compile<'a> = &'a dyn Fn(&[&Neighbour]) -> Attempt<Log>;

/// The first build that succeeds, or else the one that fails least. `alone` is the one that failed.
pub fn build_with(job: &Job, extension: &str, alone: Log, compile: Compile) -> Attempt<Log> {
    let neighbours = read_all(job, extension);
    let all: Vec<&Neighbour> = neighbours.iter().collect();
    let mut best = alone;
    let mut errors = String::new();
    let mut is_built_without = |left_out: &[&Neighbour], errors: &mut String| -> Attempt<bool> {
        let is_kept = |one: &&Neighbour| left_out.iter().all(|other| other.copy != one.copy);
        let kept = all.iter().copied().filter(is_kept).collect();
        if let Some(log) = build_without_broken(kept, compile, errors)?
            && (log.succeeded || log.text.len() < best.text.len())
        {
            best = log;
        }
        Ok(best.succeeded)
    };
    if is_built_without(&[], &mut errors)? {
        return Ok(best);
    }
    // A sound file that an error names may be hiding a class of the library's. A line that is only
    // quoted from the solution names needed files too.
    let unquoted: Vec<&str> = errors.lines().filter(|line| !job.code.contains(line)).collect();
    let unquoted = unquoted.join("\n");
    let is_suspect = |one: &&Neighbour| one.is_named_in(&unquoted) && !one.has_error_in(&errors);
    let suspects: Vec<&Neighbour> =
        all.iter().copied().filter(is_suspect).take(MOST_SUSPECTS).collect();
    let together = (suspects.len() > 1).then_some(&suspects[..]);
    for left_out in suspects.chunks(1).chain(together) {
        if is_built_without(left_out, &mut errors)? {
            return Ok(best);
        }
    }
    // A file that the solution needs may have been left out for an error of its own.
    for needed in &neighbours {
        let own_error = errors.lines().find(|line| line.contains(&needed.copy));
        if let Some(line) = own_error.filter(|_| needed.is_named_in(&best.text)) {
            best.text += &format!("\n{}", line.replace(&needed.copy, &needed.name));
        }
    }
    Ok(best)
}

/// Leaves out each file that has an error until none has, and adds every log to `errors`. `None` if
/// no file is left.
fn build_without_broken(
    mut kept: Vec<&Neighbour>,
    compile: Compile,
    errors: &mut String,
) -> Attempt<Option<Log>> {
    while !kept.is_empty() {
        let log = compile(&kept)?;
        *errors += &log.text;
        let count = kept.len();
        kept.retain(|neighbour| !neighbour.has_error_in(&log.text));
        if log.succeeded || kept.len() == count {
            return Ok(Some(log));
        }
    }
    Ok(None)
}

impl Neighbour {
    /// An indented line only says more about the error above it.
    fn has_error_in(&self, log: &str) -> bool {
        log.lines().any(|line| line.contains(&self.copy) && !line.starts_with(char::is_whitespace))
    }

    fn is_named_in(&self, log: &str) -> bool {
        Path::new(&self.name).file_stem().is_some_and(|stem| has_word(log, &stem.to_string_lossy()))
    }
}

/// Shortest first. Of two files that declare one name the later has the error, and a helper is
/// shorter than another solution that has a copy of it.
fn read_all(job: &Job, extension: &str) -> Vec<Neighbour> {
    let entries = job.folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut files: Vec<(String, String)> = Vec::new();
    for path in entries.map(|entry| entry.path()) {
        if path != job.source
            && path.is_file()
            && path.extension() == Some(extension.as_ref())
            && let (Some(name), Ok(code)) = (path.file_name(), read_source(&path))
        {
            files.push((name.to_string_lossy().into_owned(), code));
        }
    }
    files.sort_by_cached_key(|(name, code)| (code.len(), name.clone()));
    let neighbour = |(number, (name, code))| Neighbour {
        name,
        copy: format!("snl_with{number:03}.{extension}"),
        code,
    };
    (0..MOST_NEIGHBOURS).zip(files).map(neighbour).collect()
}
