//! Runs every `console` block of the README and `docs/`. A line of `...` stands for any lines.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::{SNL, fixture};

const PICTURE: &str = "docs/examples/classic.svg";

/// A part of each example that fails, with its exit code. All the others must exit with 0.
const FAILING: &[(&str, i32)] = &[
    ("stress docs/examples/solution.py", 1),
    ("--rolls 6,5,4", 1),
    ("| snl check", 1),
    ("echo thinking", 1),
    ("grade boards.jsonl", 1),
    ("--moves 395", 2),
    ("'-1 -1' '-1 3' '-1 -1'", 2),
    ("2.5]]", 2),
    ("score --by-student download", 2),
];

/// Runs, in a copy of the examples, the commands that need Python or those that do not.
fn run_examples(with_python: bool) -> TempDir {
    let root = fixture("../../..");
    let folder = tempfile::tempdir().unwrap();
    Command::new("cp").arg("-R").arg(root.join("docs")).arg(folder.path()).status().unwrap();
    fs::remove_file(folder.path().join(PICTURE)).unwrap();
    let path =
        format!("{}:{}", Path::new(SNL).parent().unwrap().display(), env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            if line.contains(".py") != with_python {
                continue;
            }
            let mut shell = Command::new("bash");
            shell
                .args(["-o", "pipefail", "-c", &format!("exec 2>&1; {line}")])
                .current_dir(&folder)
                .env("PATH", &path);
            let output = shell.output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            snapbox::assert_data_eq!(printed.trim_end(), expected.trim_end());
            let failing = FAILING.iter().find(|(part, _)| line.contains(part));
            assert_eq!(output.status.code(), Some(failing.map_or(0, |&(_, code)| code)), "{line}");
            examples += 1;
        }
    }
    assert!(examples > 0);
    folder
}

#[test]
fn the_examples_print_what_the_docs_show() {
    let copy = run_examples(false);
    let picture = |root: &Path| fs::read_to_string(root.join(PICTURE)).unwrap();
    assert!(
        picture(copy.path()) == picture(&fixture("../../..")),
        "the README's picture is out of date"
    );
}

#[test]
#[ignore = "needs Python"]
fn the_python_examples_print_what_the_docs_show() {
    run_examples(true);
}

#[test]
fn the_docs_list_every_mistake_and_family() {
    let page = |name| fs::read_to_string(fixture("../../../docs").join(name)).unwrap();
    for mistake in snl_oracle::Mistake::all() {
        let row = format!("| `{}` | {} |", mistake.name(), mistake.fault());
        assert!(page("clues.md").contains(&row), "{row}");
    }
    for family in snl_gen::Family::NAMED {
        assert!(page("commands.md").contains(&format!("| `{}` |", family.name())));
    }
}
