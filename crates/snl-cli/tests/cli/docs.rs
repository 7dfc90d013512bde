//! Runs every `console` block of the README and `docs/`. A line of `...` stands for any lines.

#![cfg(unix)]

use std::path::{Path, PathBuf};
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
    ("run docs/examples/solution.py", 1),
    ("grade boards.jsonl", 1),
    ("2.5]]", 2),
    ("score --by-student download", 2),
];

fn pages() -> impl Iterator<Item = PathBuf> {
    let pages = fs::read_dir(fixture("../../../docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    pages.chain([fixture("../../../README.md")])
}

/// Runs, in a copy of the examples, the commands that need Python or those that do not.
fn run_examples(with_python: bool) -> TempDir {
    let root = fixture("../../..");
    let folder = tempfile::tempdir().unwrap();
    Command::new("cp").arg("-R").arg(root.join("docs")).arg(folder.path()).status().unwrap();
    fs::remove_file(folder.path().join(PICTURE)).unwrap();
    let path =
        format!("{}:{}", Path::new(SNL).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut examples = 0;
    for page in pages() {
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
fn the_docs_name_every_mistake_rule_clue_and_family() {
    let page = |name| fs::read_to_string(fixture("../../../docs").join(name)).unwrap();
    let mistakes = snl_oracle::Mistake::all().iter().map(|mistake| mistake.name());
    let rules = snl_oracle::WrongRule::all().iter().map(|rule| rule.name());
    let clues = crate::clues::CLUES.iter().flat_map(|&(_, names)| names.iter().copied());
    for name in mistakes.chain(rules).chain(clues) {
        assert!(page("testing.md").contains(&format!("`{name}`")), "{name}");
    }
    for family in snl_gen::Family::NAMED {
        assert!(page("boards.md").contains(&format!("| `{}` |", family.name())));
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = rest.split_once(')').unwrap().0;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = fs::read_to_string(target).unwrap_or_else(|_| panic!("{link} in {page:?}"));
            let headings = text.lines().filter(|line| line.starts_with('#'));
            let mut anchors = headings
                .map(|line| line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-"));
            assert!(anchor.is_empty() || anchors.any(|own| own == anchor), "{link} in {page:?}");
        }
    }
}
