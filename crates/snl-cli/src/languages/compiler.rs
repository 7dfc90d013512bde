//! Finding a C or C++ compiler, and what it can do.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use super::tokens::Tokens;
use super::{Attempt, Job, Log, RunError};
use crate::error::Error;

/// Linux gives the judge's programs 8 MB, and MinGW by itself only 2.
const MINGW_STACK: &str = "-Wl,--stack,8388608";
/// For a program that does nothing. Some systems' sanitizers hang before `main`.
const PROBE_TIME: Duration = Duration::from_secs(3);

pub struct Compiler {
    /// The first that runs is used.
    pub names: &'static [&'static str],
    pub extension: &'static str,
    pub sanitizers: &'static str,
    /// Newest first.
    pub standards: &'static [&'static str],
    /// Its name, and the flags for its newest standard and for the stack.
    pub found: Mutex<Option<(&'static str, String)>>,
    pub has_sanitizers: Mutex<Option<bool>>,
}

/// What `find` gives, which is asked only until it succeeds, and by one thread at a time.
fn once<T: Clone>(known: &Mutex<Option<T>>, find: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
    let mut known = known.lock().expect("no panic holds the lock");
    let value = known.clone().map_or_else(find, Ok)?;
    *known = Some(value.clone());
    Ok(value)
}

impl Compiler {
    /// Compiles with the judge's flags and `arguments`, with the solution's folders to include from.
    pub fn compile(&self, job: &Job, arguments: &str) -> Attempt<Log> {
        let (name, flags) = self.find(job)?;
        let run = |checks: &str| {
            let line = format!("{name} {flags} -DONLINE_JUDGE -Wreturn-type {checks} {arguments}");
            let includes =
                job.folders.iter().flat_map(|folder| ["-iquote".as_ref(), folder.as_os_str()]);
            let mut more: Vec<&OsStr> = includes.collect();
            let log = job.tool(&line, &more)?;
            let lacks_code =
                log.text.contains("undefined reference") || log.text.contains("Undefined symbols");
            let companions = if lacks_code { self.companions(job) } else { Vec::new() };
            more.extend(companions.iter().map(|path| path.as_os_str()));
            if companions.is_empty() { Ok(log) } else { job.tool(&line, &more) }
        };
        if !job.wants_sanitizers {
            return run("-O2");
        }
        // Optimising can hide an overflow. The judge's library has no assertions, but these find
        // an index past the end that still falls inside a vector's spare room.
        let unsanitized =
            "-O0 -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
        if !self.has_sanitizers(job)? {
            return run(unsanitized);
        }
        run(&format!("{unsanitized} -g1 {} -fno-sanitize-recover=all", self.sanitizers))
    }

    /// The source file beside each header of its own that it includes.
    fn companions(&self, job: &Job) -> Vec<PathBuf> {
        let tokens = Tokens::new(job.code);
        let headers = tokens
            .find(&["#", "include"])
            .map(|at| Path::new(tokens.text(at + 2).trim_matches('"')));
        let beside = |header: &Path| {
            let mut paths =
                job.folders.iter().map(|folder| folder.join(header).with_extension(self.extension));
            paths.find(|path| path.is_file()).filter(|path| path != job.source)
        };
        headers.filter_map(beside).collect()
    }

    /// Its name and version, if it does not define the macro that announces a feature.
    pub fn version_without(&self, job: &Job, feature: &str) -> Attempt<Option<String>> {
        let (name, flags) = self.find(job)?;
        let macros = job.tool(&format!("{name} {flags} -dM -E {}", self.write_probe(job)?), &[])?;
        let version = job.tool(name, &["--version".as_ref()])?.text;
        Ok(version.lines().next().filter(|_| !macros.text.contains(feature)).map(str::to_owned))
    }

    pub fn find(&self, job: &Job) -> Attempt<(&'static str, String)> {
        once(&self.found, || {
            let (name, _) = job.first_that_runs(self.names, &["--version"])?;
            let is_mingw =
                cfg!(windows) && !job.tool(name, &["-dumpmachine".as_ref()])?.text.contains("msvc");
            let stack = if is_mingw { MINGW_STACK } else { "" };
            let probe = self.write_probe(job)?;
            for &standard in self.standards {
                if job.tool(&format!("{name} {standard} -E {probe}"), &[])?.succeeded {
                    return Ok((name, format!("{standard} {stack}")));
                }
            }
            Ok((name, stack.to_owned()))
        })
    }

    /// Their libraries may be missing, or unable to start on this system.
    pub fn has_sanitizers(&self, job: &Job) -> Attempt<bool> {
        once(&self.has_sanitizers, || {
            let (name, _) = self.find(job)?;
            let line =
                format!("{name} {} {} -o probe.exe", self.sanitizers, self.write_probe(job)?);
            let mut probe = Command::new(job.folder.join("probe.exe"));
            probe.env("ASAN_OPTIONS", "detect_leaks=0");
            if !job.tool(&line, &[])?.succeeded {
                return Ok(false);
            }
            match (job.run_tool)(probe, Some(PROBE_TIME)) {
                Err(RunError::Other(Error::Interrupted)) => Err(Error::Interrupted.into()),
                ran => Ok(ran.is_ok_and(|log| log.succeeded)),
            }
        })
    }

    fn write_probe(&self, job: &Job) -> Attempt<String> {
        let name = format!("probe.{}", self.extension);
        job.write(&name, "int main(void) { return 0; }\n")?;
        Ok(name)
    }
}
