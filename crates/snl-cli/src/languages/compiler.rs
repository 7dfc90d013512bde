//! Finding a C or C++ compiler, and what it can do.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use super::tokens::Tokens;
use super::{Job, Log, ToolProbe, Toolchain};
use crate::attempt::{Attempt, RunError};
use crate::error::Error;

/// The extensions of files that C and C++ include. Any other file may be private data.
pub const PART_EXTENSIONS: &[&str] = &[
    "c", "def", "h", "h++", "hh", "hpp", "hxx", "icc", "impl", "inc", "inl", "ipp", "ixx", "tcc",
    "tpp", "txx",
];
const JUDGES_FLAGS: &str = "-DONLINE_JUDGE -Wreturn-type";
/// Linux gives the judge's programs 8 MB, and MinGW by itself only 2.
const MINGW_STACK: &str = "-Wl,--stack,8388608";
/// The limit for a program that does nothing. Some systems' sanitizers hang before `main`.
const PROBE_TIME: Duration = Duration::from_secs(3);

pub struct Compiler {
    /// The names of compilers, of which the first that runs is used.
    pub names: &'static [&'static str],
    /// The language, as the compiler's option `-x` names it.
    pub language: &'static str,
    pub extension: &'static str,
    pub sanitizers: &'static str,
    /// The options that choose a standard, newest first.
    pub standards: &'static [&'static str],
    pub has_sanitizers: Mutex<Option<bool>>,
}

fn include_folders<'a>(job: &Job<'a>) -> Vec<&'a OsStr> {
    job.folders.iter().flat_map(|folder| ["-iquote".as_ref(), folder.as_os_str()]).collect()
}

/// A command that finds the errors that a build would, with only the compiler's front end.
pub fn syntax_check(job: &Job, arguments: &str) -> Command {
    job.command(&format!("{JUDGES_FLAGS} -fsyntax-only {arguments}"), &include_folders(job))
}

impl Compiler {
    /// Compiles with the judge's flags and `arguments`, with the solution's folders to include from.
    pub fn compile(&self, job: &Job, arguments: &str) -> Attempt<Log> {
        let run = |checks: &str| {
            let line = format!("{JUDGES_FLAGS} {checks} {arguments}");
            let mut more = include_folders(job);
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

    /// The compiler's name and version, if it does not define the macro that announces a feature.
    pub fn version_without(
        &self,
        probe: &ToolProbe,
        toolchain: &Toolchain,
        feature: &str,
    ) -> Attempt<Option<String>> {
        let mut arguments: Vec<&str> = toolchain.flags.split_whitespace().collect();
        arguments.extend(["-dM", "-E", "-x", self.language, "-"]);
        let macros = probe.ask(&toolchain.program, &arguments)?.text;
        let version = probe.ask(&toolchain.program, &["--version"])?.text;
        Ok(version.lines().next().filter(|_| !macros.contains(feature)).map(str::to_owned))
    }

    /// Finds the compiler, and the flags for its newest standard and for the stack.
    pub fn find(&self, probe: &ToolProbe) -> Attempt<Toolchain> {
        let (name, _) = probe.first_that_runs(self.names, &["--version"])?;
        // A compiler tells its language from its own name, so a link is not replaced by its end.
        let mut toolchain = Toolchain::of(None, name);
        for &standard in self.standards {
            if probe.ask(name, &[standard, "-E", "-x", self.language, "-"])?.succeeded {
                toolchain.flags += standard;
                break;
            }
        }
        if cfg!(windows) && !probe.ask(name, &["-dumpmachine"])?.text.contains("msvc") {
            toolchain.flags += &format!(" {MINGW_STACK}");
        }
        // Some systems put this cache in front of the compiler, and it writes in the home folder.
        toolchain.environment.push(("CCACHE_DISABLE", "1".into()));
        Ok(toolchain)
    }

    /// Whether the sanitizers work. Their libraries may be missing, or unable to start here.
    pub fn has_sanitizers(&self, job: &Job) -> Attempt<bool> {
        let mut known = self.has_sanitizers.lock().expect("no panic holds the lock");
        let has_sanitizers = known.map_or_else(|| self.try_sanitizers(job), Ok)?;
        *known = Some(has_sanitizers);
        Ok(has_sanitizers)
    }

    fn try_sanitizers(&self, job: &Job) -> Attempt<bool> {
        let source = format!("probe.{}", self.extension);
        job.write(&source, "int main(void) { return 0; }\n")?;
        if !job.tool(&format!("{} {source} -o probe.exe", self.sanitizers), &[])?.succeeded {
            return Ok(false);
        }
        let mut probe = Command::new(job.folder.join("probe.exe"));
        probe.env("ASAN_OPTIONS", "detect_leaks=0");
        match (job.run_tool)(probe, Some(PROBE_TIME)) {
            Err(RunError::Other(Error::Interrupted)) => Err(Error::Interrupted.into()),
            ran => Ok(ran.is_ok_and(|log| log.succeeded)),
        }
    }
}
