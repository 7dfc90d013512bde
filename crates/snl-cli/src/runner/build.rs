//! The languages, and building a solution with its driver in a temporary folder.
//!
//! A driver gets a tag as its argument. It loads the solution and prints `TAG ready`, then for
//! each JSON board on standard input it prints `TAG ANSWER`, always on a line of its own.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempDir;

use super::process::{Event, Keep, Process};
use crate::error::{Error, Result};
use crate::languages as adapt;

const BUILD_TIME: Duration = Duration::from_secs(120);
const LONGEST_SOURCE: u64 = 1 << 24;
const MESSAGE_LINES: usize = 60;

struct Language {
    extension: &'static str,
    /// The driver's file name and text.
    driver: (&'static str, &'static str),
    /// Adds what the judge would, and keeps every line's number.
    adapt: fn(&str) -> String,
    build: Option<&'static str>,
    run: &'static str,
}

macro_rules! driver {
    ($name:literal) => {
        ($name, include_str!(concat!("../../drivers/", $name)))
    };
}

const LANGUAGES: &[Language] = &[
    Language {
        extension: "py",
        driver: driver!("driver.py"),
        adapt: str::to_owned,
        build: None,
        run: if cfg!(windows) { "python -B driver.py" } else { "python3 -B driver.py" },
    },
    Language {
        extension: "js",
        driver: driver!("driver.cjs"),
        adapt: str::to_owned,
        build: None,
        run: "node driver.cjs",
    },
    Language {
        extension: "cpp",
        driver: driver!("driver.cpp"),
        adapt: str::to_owned,
        build: Some("c++ -std=gnu++20 -O1 -w -D_GLIBCXX_ASSERTIONS driver.cpp -o driver.exe"),
        run: "./driver.exe",
    },
    Language {
        extension: "java",
        driver: driver!("Driver.java"),
        adapt: adapt::java,
        build: Some(
            "javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d . Driver.java solution.java",
        ),
        run: "java -XX:-UsePerfData -Xss64m -cp . snl.Driver",
    },
    Language {
        extension: "go",
        driver: driver!("driver.go"),
        adapt: adapt::go,
        build: Some("go build -o driver.exe driver.go solution.go"),
        run: "./driver.exe",
    },
    Language {
        extension: "rs",
        driver: driver!("driver.rs"),
        adapt: adapt::rust,
        build: Some(
            "rustc --edition 2021 -C opt-level=1 -C debug-assertions=off -A warnings driver.rs -o driver.exe",
        ),
        run: "./driver.exe",
    },
];

/// A solution that is ready to run. Its folder goes when it does.
pub struct Build {
    language: &'static Language,
    source: PathBuf,
    folder: TempDir,
}

impl Build {
    pub fn new(source: &Path) -> Result<Self> {
        let extension = source.extension().unwrap_or_default();
        let Some(language) = LANGUAGES.iter().find(|l| extension.eq_ignore_ascii_case(l.extension))
        else {
            let known: Vec<&str> = LANGUAGES.iter().map(|language| language.extension).collect();
            return Err(Error::new(format!(
                "{} is not a .{} file: test any other program with `snl stress -- COMMAND`",
                source.display(),
                known.join(", ."),
            )));
        };
        let text = read_text(source).map_err(Error::cannot("read", source))?;
        let code = (language.adapt)(&adapt::between_markers(&text));
        let fill = || -> std::io::Result<TempDir> {
            let folder = tempfile::Builder::new().prefix("snl-").tempdir()?;
            fs::write(folder.path().join(language.driver.0), language.driver.1)?;
            fs::write(folder.path().join("solution").with_extension(language.extension), code)?;
            Ok(folder)
        };
        let folder = fill().map_err(Error::cannot("write into", env::temp_dir()))?;
        let build = Self { language, source: source.to_owned(), folder };
        language.build.map_or(Ok(()), |line| build.compile(line))?;
        Ok(build)
    }

    fn compile(&self, line: &str) -> Result<()> {
        let mut process = self.spawn(line, Stdio::null(), Keep::FirstErrors)?;
        let problem = match process.next(BUILD_TIME)? {
            Event::Exit(status) if status.success() => return Ok(()),
            Event::Timeout => format!("is still building after {BUILD_TIME:?}"),
            _ => "does not build".to_owned(),
        };
        let errors = process.stop();
        Err(self.failure(
            &problem,
            &errors.lines().take(MESSAGE_LINES).collect::<Vec<&str>>().join("\n"),
        ))
    }

    pub fn start(&self, tag: &str) -> Result<Process> {
        let line = format!("{} {tag}", self.language.run);
        self.spawn(&line, Stdio::piped(), Keep::Tagged(tag.to_owned()))
    }

    fn spawn(&self, line: &str, stdin: Stdio, keep: Keep) -> Result<Process> {
        let folder = self.folder.path();
        let (name, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command =
            Command::new(name.strip_prefix("./").map_or(name.into(), |n| folder.join(n)));
        // A tool that is killed leaves its own temporary files, so they go in our folder too.
        command.args(arguments.split(' ')).stdin(stdin).current_dir(folder).env("TMPDIR", folder);
        // A backtrace would push a panic's message out of the lines that are shown.
        command.env_remove("RUST_BACKTRACE");
        Process::start(command, keep).map_err(|error| match error.kind() {
            ErrorKind::NotFound => self
                .failure(&format!("needs {name}, which is not installed or not on the PATH"), ""),
            _ => Error::cannot("run", name)(error),
        })
    }

    pub fn failure(&self, problem: &str, messages: &str) -> Error {
        let text =
            format!("{} {problem}\n{}", self.source.display(), self.in_users_terms(messages));
        Error::new(text.trim_end())
    }

    /// Puts the user's file name where a message has our copy's.
    pub fn in_users_terms(&self, messages: &str) -> String {
        let copy = format!("solution.{}", self.language.extension);
        let messages = messages.replace(&format!("{}/", self.folder.path().display()), "");
        messages.replace(&format!("./{copy}"), &copy).replace(&copy, &self.source.to_string_lossy())
    }
}

/// As UTF-8 with line feeds, whatever the editor saved.
fn read_text(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    let mut file = fs::File::open(path)?.take(LONGEST_SOURCE + 1);
    DecodeReaderBytesBuilder::new().strip_bom(true).build(&mut file).read_to_end(&mut bytes)?;
    if file.limit() == 0 {
        return Err(std::io::Error::other(format!(
            "it is longer than {} MiB",
            LONGEST_SOURCE >> 20
        )));
    }
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}
