//! The `snl` binary, as its users run it.

mod docs;
mod explain;
mod generate;
mod languages;
mod processes;
mod solve;
mod teach;

use std::path::{Path, PathBuf};

use assert_cmd::Command;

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

    /// Asserts that one of the two streams has this text.
    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text) || self.err.contains(text), "{}{}", self.out, self.err);
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let output = Command::new(SNL).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn snl(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    run(&arguments.split(' ').collect::<Vec<_>>(), input)
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

#[test]
fn every_subcommand_has_an_example_and_completions() {
    let scripts =
        ["bash", "zsh", "fish"].map(|shell| run(&["completions", shell], "").exits(0).out);
    for name in ["solve", "explain", "check", "gen", "stress", "suite", "grade", "completions"] {
        let help = run(&[name, "--help"], "").exits(0).out;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("snl {name}")));
        assert!(scripts.iter().all(|script| script.contains(name)));
    }
}
