//! `snl stress SOURCE`. The tests that need more than Rust are ignored by default.

use std::fs;

use serde_json::json;
use snl_oracle::Mistake;

use crate::{Ran, SNL, fixture, run};

fn stress(extension: &str, source: &str, options: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my answer").with_extension(extension);
    fs::write(&path, source).unwrap();
    let arguments =
        ["stress", path.to_str().unwrap(), "--seed", "1", "--count", "150", "--timeout", "60"];
    let ran = run(&[&arguments, options].concat(), "");
    assert_eq!(fs::read_to_string(&path).unwrap(), source);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    ran
}

fn right(extension: &str) -> String {
    fs::read_to_string(fixture("solutions/right").with_extension(extension)).unwrap()
}

/// A right solution passes, a wrong one is shrunk and named, and a broken one is located.
fn assert_supported(extension: &str, line_prefix: &str) {
    let right = right(extension);
    let passed =
        stress(extension, &format!("\u{feff}{}", right.replace('\n', "\r\n")), &["--json"]);
    assert_eq!(passed.exits(0).json(), json!({ "verdict": "pass", "boards": 150, "seed": 1 }));

    let failed = stress(extension, &right.replace("square + 6", "square + 5"), &["--json"]);
    let report = failed.exits(1).json();
    assert_eq!(report["board"], json!([[9, -1, -1], [-1, -1, -1], [-1, -1, -1]]));
    assert_eq!(
        [&report["verdict"], &report["expected"], &report["got"], &report["mistake"]],
        [&json!("wrong-answer"), &json!(1), &json!(2), &json!("five-sided-die")]
    );

    let line = right.lines().position(|line| line.contains("square + 6")).unwrap() + 1;
    stress(extension, &right.replace("square + 6", "square + * / 6"), &[])
        .exits(2)
        .says(&format!("my answer.{extension}{line_prefix}{line}"));
}

#[test]
fn rust_is_supported() {
    assert_supported("rs", ":");
    stress("rs", &format!("struct Solution;\nfn main() {{}}\n{}", right("rs")), &[]).exits(0);
}

#[test]
#[ignore = "needs Python"]
fn python_is_supported() {
    assert_supported("py", "\", line ");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_is_supported() {
    assert_supported("js", ":");
    let declared =
        right("js").replace("var snakesAndLadders = function ", "function snakesAndLadders");
    stress("js", &declared, &[]).exits(0);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_is_supported() {
    assert_supported("cpp", ":");
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_supported() {
    assert_supported("java", ":");
    let judges_pair =
        "class Solution { int snakesAndLadders(int[][] b) { return new Pair<>(1, 2).getKey(); } }";
    stress("java", &format!("public class Outer {{ {judges_pair} }}"), &[])
        .exits(1)
        .says("Got:      1");
}

#[test]
#[ignore = "needs Go"]
fn go_is_supported() {
    assert_supported("go", ":");
    let bare =
        right("go").replace("package leetcode\n\nimport \"fmt\"", "").replace("func Sn", "func sn");
    stress("go", &bare, &[]).exits(0);
}

fn mistaken(name: &str, rolls: &str) -> serde_json::Value {
    let code = fs::read_to_string(fixture("solutions/mistaken.py")).unwrap();
    let source = format!("MISTAKE, ROLLS = {name:?}, {rolls}\n{code}");
    stress("py", &source, &["--json"]).exits(1).json()
}

#[test]
#[ignore = "needs Python"]
fn each_known_mistake_gets_its_own_name_in_either_order() {
    for name in Mistake::all().iter().map(Mistake::name) {
        for rolls in ["range(1, 7)", "range(6, 0, -1)"] {
            let report = mistaken(name, rolls);
            assert_eq!(report["mistake"], name, "{report}");
            assert!(report["board"].as_array().unwrap().len() <= 5, "{report}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_mistake_outside_the_list_gets_no_name() {
    for (name, rolls) in [
        ("cap-at-100", "range(1, 7)"),
        ("avoids-square-13", "range(1, 7)"),
        ("none", "range(2, 7)"),
        ("chains", "range(1, 6)"),
    ] {
        assert_eq!(mistaken(name, rolls)["mistake"], json!(null), "{name}");
    }
}

#[test]
fn a_crash_is_shrunk_and_shown_at_the_users_line() {
    let source =
        right("rs").replace("let goal", "assert!(cells.len() < 40, \"too big\"); let goal");
    let ran = stress("rs", &source, &[]).exits(1).says("Crash on board").says("too big");
    let empty = format!("[{}]", ["[-1,-1,-1,-1,-1,-1,-1]"; 7].join(","));
    ran.says(&empty).says("my answer.rs:9").says("No known mistake matches.").says("--seed 1");
}

#[test]
fn a_long_build_log_is_shown_from_its_first_error() {
    let errors: String = (1..=2000).map(|line| format!("compile_error!(\"{line}\");\n")).collect();
    let ran = stress("rs", &(errors + &right("rs")), &[]).exits(2).says("my answer.rs:1:1");
    assert!(ran.err.lines().count() < 100, "{}", ran.err);
}

#[test]
fn state_kept_between_calls_is_pointed_out() {
    let counter = "static CALLS: std::sync::Mutex<i32> = std::sync::Mutex::new(0);
        fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {
            let mut calls = CALLS.lock().unwrap();
            *calls += 1;
            *calls
        }";
    stress("rs", counter, &[]).exits(1).says("Wrong answer on board 2:").says("state that is kept");
}

#[test]
fn what_cannot_be_run_exits_2() {
    stress("rb", "", &[]).exits(2).says("snl stress -- COMMAND");
    stress("py", &"#".repeat((1 << 24) + 1), &[]).exits(2).says("longer than 16 MiB");
    run(&["stress", "absent.py"], "").exits(2).says("cannot read absent.py");
    run(&["stress", "--", "snl-absent-program"], "").exits(2).says("cannot run snl-absent-program");
    let mut command = assert_cmd::Command::new(SNL);
    let assert = command.arg("stress").arg(fixture("solutions/right.go")).env("PATH", "").assert();
    assert!(String::from_utf8_lossy(&assert.code(2).get_output().stderr).contains("needs go"));
}

#[test]
fn a_failure_that_shrinks_wrongly_in_a_used_process_is_shrunk_again_in_fresh_ones() {
    // It fails on side 7 and up. Once it has seen such a board twice, it fails on all.
    let poisoned = "static LARGE: std::sync::Mutex<i32> = std::sync::Mutex::new(0);\n".to_owned()
        + &right("rs").replace(
            "let goal",
            "let mut large = LARGE.lock().unwrap();
            *large += i32::from(cells.len() > 40);
            if cells.len() > 40 || *large > 1 { return 0; }
            let goal",
        );
    let report = stress("rs", &poisoned, &["--json"]).exits(1).json();
    assert_eq!(report["board"], json!(vec![[-1; 7]; 7]));
}
