//! The `snl` binary, as its users run it.

mod choices;
mod clues;
mod docs;
mod edits;
mod explain;
mod functions;
mod generate;
mod judges;
mod languages;
mod loading;
mod neighbours;
mod processes;
mod run;
mod sandbox;
mod score;
mod solve;
mod students;
mod teach;
mod toolchains;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const SNL: &str = env!("CARGO_BIN_EXE_snl");

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Asserts that standard output has this text.
    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(
            self.out.contains(text),
            "no {text:?} in:\n{}\nstandard error:\n{}",
            self.out,
            self.err
        );
        self
    }

    /// Asserts that standard error has this text.
    #[track_caller]
    fn warns(self, text: &str) -> Self {
        assert!(
            self.err.contains(text),
            "no {text:?} in:\n{}\nstandard output:\n{}",
            self.err,
            self.out
        );
        self
    }

    #[track_caller]
    fn prints_or_warns(self, text: &str) -> Self {
        assert!(self.out.contains(text) || self.err.contains(text), "{}{}", self.out, self.err);
        self
    }

    /// Asserts that neither stream has this text.
    #[track_caller]
    fn never_says(self, text: &str) -> Self {
        assert!(!self.out.contains(text) && !self.err.contains(text), "{}{}", self.out, self.err);
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn finish(command: &mut Command, input: impl Into<Vec<u8>>) -> Ran {
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    finish(Command::new(SNL).args(arguments), input)
}

fn snl(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    run(&arguments.split(' ').collect::<Vec<_>>(), input)
}

#[cfg(target_os = "linux")]
fn has_sandbox() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    required.handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn has_sandbox() -> bool {
    false
}

/// A user's folder of files.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(SNL);
        command.args(shell_words::split(arguments).unwrap()).current_dir(&self.0);
        if arguments.starts_with("score ") && !arguments.contains("--no-sandbox") && !has_sandbox()
        {
            command.arg("--no-sandbox");
        }
        command
    }

    fn snl(&self, arguments: &str, input: &str) -> Ran {
        finish(&mut self.command(arguments), input)
    }

    /// Runs a line of shell, with `snl` on the PATH.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(SNL).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        finish(Command::new("bash").args(["-c", line]).current_dir(&self.0).env("PATH", path), "")
    }
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

fn solution(name: &str) -> String {
    fs::read_to_string(fixture("solutions").join(name)).unwrap()
}

/// The Rust solution with one of its unlisted bugs, or with none.
fn faulty(bug: &str) -> String {
    format!("const BUG: &str = {bug:?}; {}", solution("faulty.rs"))
}

fn clue_names(report: &Value) -> Vec<&str> {
    report["clues"].as_array().unwrap().iter().map(|clue| clue["name"].as_str().unwrap()).collect()
}

#[test]
fn every_subcommand_has_an_example_and_completions() {
    let [bash, zsh, fish] =
        ["bash", "zsh", "fish"].map(|shell| run(&["completions", shell], "").exits(0).out);
    for name in "solve explain check gen stress run score suite grade completions".split(' ') {
        let help = run(&[name, "--help"], "").exits(0).out;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("snl {name}")));
        assert!(bash.contains(&format!(" snl,{name})")), "{name}");
        assert!(zsh.contains(&format!("\n'{name}:")), "{name}");
        assert!(fish.contains(&format!("needs_command\" -f -a \"{name}\"")), "{name}");
    }
}
