//! What holds in every language. The tests that need more than Rust are ignored by default.

use std::fs;

use serde_json::json;
use snl_oracle::Mistake;

use crate::{Folder, Ran, finish, run, snl, solution};

fn stress(extension: &str, source: &str, options: &str) -> Ran {
    let name = format!("my answer.{extension}");
    let folder = Folder::with(&[(&name, source)]);
    let ran =
        folder.snl(&format!("stress '{name}' --seed 1 --count 150 --timeout 60 {options}"), "");
    assert_eq!(folder.read(&name), source);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    ran.never_says("snl_")
}

/// A right solution passes, a wrong one is shrunk and named, and a broken one is located.
/// `crash` is an expression that crashes, and `cause` is part of what is then said.
fn assert_supported(extension: &str, crash: &str, cause: &str) {
    let right = solution(&format!("right.{extension}"));
    let passed = stress(extension, &format!("\u{feff}{}", right.replace('\n', "\r\n")), "--json");
    assert_eq!(passed.exits(0).json(), json!({ "verdict": "pass", "boards": 150, "seed": 1 }));

    let report =
        stress(extension, &right.replace("square + 6", "square + 5"), "--json").exits(1).json();
    assert_eq!(report["board"], json!(vec![[-1; 5]; 5]));
    assert_eq!(
        [&report["verdict"], &report["expected"], &report["got"], &report["mistake"]],
        [&json!("wrong-answer"), &json!(4), &json!(5), &json!("five-sided-die")]
    );

    let line = right.lines().position(|line| line.contains("square + 6")).unwrap() + 1;
    let broken =
        stress(extension, &right.replace("square + 6", "square + * / 6"), "--json").exits(2);
    let report = broken.warns(&format!("my answer.{extension}")).json();
    assert_eq!([&report["verdict"], &report["line"]], [&json!("build-error"), &json!(line)]);

    // Its prints come before the crash. A board of side 40 is longer than any buffer of a line.
    let name = format!("a.{extension}");
    let large = snl("gen --size 40 --family long --seed 1", "").out;
    let folder =
        Folder::with(&[(&name, &right.replace("square + 6", &format!("square + {crash}")))]);
    let crashed =
        folder.snl(&format!("run {name}"), &large).exits(1).never_says("snl_").prints("bug");
    crashed.prints(&format!("It crashed at {name}:{line}:\n")).prints(crash).prints(cause);
    Folder::with(&[(&name, &right)])
        .snl(&format!("run {name} --timeout 60"), &large)
        .exits(0)
        .warns("at most 20");

    let renamed = right.replace("AndLadders", "Only").replace("_and_ladders", "_only") + "\n";
    let comment = if extension == "py" { "#" } else { "//" };
    let unnamed = stress(extension, &format!("{renamed}{comment} Solution"), "");
    unnamed.exits(2).warns("has no function to call: looked for").warns("--judge baekjoon");
}

#[test]
fn rust_is_supported() {
    assert_supported("rs", "cells[goal * 2] as usize", "index out of bounds");
}

#[test]
#[ignore = "needs Python"]
fn python_is_supported() {
    assert_supported("py", "cells[goal * 2]", "IndexError");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_is_supported() {
    assert_supported("js", "cells.absent.length", "TypeError");
}

#[test]
#[ignore = "needs Node.js 22.13"]
fn typescript_is_supported() {
    assert_supported("ts", "(cells as any).absent.length", "TypeError");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_is_supported() {
    assert_supported("cpp", "cells[goal + 1]", "an index is outside its container");
}

#[test]
#[ignore = "needs a C compiler with sanitizers"]
fn c_is_supported() {
    assert_supported("c", "moves[goal + 1]", "heap-buffer-overflow");
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_supported() {
    assert_supported("java", "board[side][0]", "ArrayIndexOutOfBoundsException");
}

#[test]
#[ignore = "needs Go"]
fn go_is_supported() {
    assert_supported("go", "cells[goal*2]", "index out of range");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python, a JDK, Go and C and C++ compilers"]
fn a_timeout_has_a_line() {
    for (name, code) in [
        ("a.py", "def snakesAndLadders(b):\n    print('in')\n    while True: pass"),
        ("a.c", "int snakesAndLadders(int** b, int n, int* c) {\n puts(\"in\");\n for (;;);\n}"),
        (
            "a.cpp",
            "int snakesAndLadders(vector<vector<int>>& b) {\n puts(\"in\");\n while (b.size());\n return 0; }",
        ),
        (
            "a.java",
            "class S { int snakesAndLadders(int[][] b) {\n System.out.println(\"in\");\n while (true) b.clone();\n} }",
        ),
        (
            "a.go",
            "func snakesAndLadders(b [][]int) int {\n fmt.Println(\"in\")\n for len(b) > 0 { b[0][0]++ }\n return 0\n}",
        ),
    ] {
        let ran = Folder::with(&[(name, code)])
            .snl(&format!("run {name} --timeout 0.3 --json"), "[[-1,-1],[-1,3]]");
        let line = ran.exits(1).json();
        assert_eq!(
            [&line["verdict"], &line["line"], &line["stdout"]],
            [&json!("timeout"), &json!(3), &json!("in\n")],
            "{name}"
        );
    }
    let whole =
        Folder::with(&[("a.c", "#include <stdio.h>\nint main() {\n  while (getchar());\n}")]);
    whole
        .snl("stress a.c --judge baekjoon --timeout 0.5", "")
        .exits(1)
        .prints("It was stopped at a.c:3:");
}

fn mistaken(name: &str, rolls: &str) -> serde_json::Value {
    let source = format!("MISTAKE, ROLLS = {name:?}, {rolls}\n{}", solution("mistaken.py"));
    stress("py", &source, "--json").exits(1).json()
}

#[test]
#[ignore = "needs Python"]
fn each_known_mistake_gets_its_own_name_in_either_order() {
    for name in Mistake::all().iter().map(Mistake::name) {
        for rolls in ["range(1, 7)", "range(6, 0, -1)"] {
            let report = mistaken(name, rolls);
            assert_eq!(report["mistake"], name, "{report}");
            // Its smaller boards have chains, and so are in a later part.
            let largest = if name == "memoised-dfs" { 8 } else { 7 };
            assert!(report["board"].as_array().unwrap().len() <= largest, "{report}");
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
fn a_long_build_log_is_shown_from_its_first_error() {
    let errors: String = (1..=2000).map(|line| format!("compile_error!(\"{line}\");\n")).collect();
    let ran =
        stress("rs", &(errors + &solution("right.rs")), "").exits(2).warns("my answer.rs:1:1");
    assert!(ran.err.lines().count() < 100, "{}", ran.err);
}

#[test]
fn what_cannot_be_run_exits_2() {
    stress("rb", "", "").exits(2).warns("snl stress -- COMMAND");
    stress("py", &"#".repeat((1 << 24) + 1), "").exits(2).warns("longer than 16 MiB");
    run(&["stress", "absent.py"], "").exits(2).warns("cannot read absent.py");
    run(&["stress", "--", "snl-absent-program"], "")
        .exits(2)
        .warns("cannot run snl-absent-program");
    let folder = Folder::with(&[("a.go", &solution("right.go"))]);
    let ran = finish(folder.command("stress a.go --json").env("PATH", ""), "");
    assert_eq!(ran.exits(2).warns("needs go").out, "");
}
