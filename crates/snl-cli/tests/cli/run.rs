//! `snl run`, and the limits on a solution.

use serde_json::json;

use crate::{Folder, snl};

const BOARD: &str = "[[-1,-1],[-1,3]]\n";

fn with_body(body: &str) -> Folder {
    Folder::with(&[(
        "a.rs",
        &format!("fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {{\n{body}\n}}"),
    )])
}

#[test]
fn each_board_gets_its_own_prints_and_both_answers() {
    let folder = with_body(r#"print!("side {}", board.len()); eprintln!("\x1b[2J"); 1"#);
    let boards = format!("{BOARD}-1 -1 -1\n-1 -1 -1\n-1 -1 -1\n");
    let line = |verdict, expected, stdout| json!({ "verdict": verdict, "expected": expected, "got": 1, "line": null, "stdout": stdout, "stderr": "\x1b[2J\n", "message": null });
    let ran = folder.snl("run a.rs --json", &boards).exits(1);
    assert_eq!(ran.json_lines(), [line("pass", 1, "side 2"), line("wrong-answer", 2, "side 3")]);
    folder
        .snl("run a.rs", &boards)
        .exits(1)
        .prints("Board 2: wrong answer\nIt printed:\n  side 3\n")
        .prints("Expected: 2\nGot:      1\n\nPassed 1 of 2 boards.")
        .prints("\\u{1b}[2J");
    folder
        .snl("run a.rs", &format!("{BOARD}[[0]]"))
        .exits(2)
        .prints("Board 1: pass")
        .warns("<stdin>:2");
}

#[test]
fn a_flood_is_shown_from_its_first_line() {
    let folder = with_body(r#"for line in 0..300_000 { println!("line {line}"); } 1"#);
    let ran = folder.snl("run a.rs --timeout 60", BOARD).exits(0).prints("It printed:\n  line 0\n");
    assert!(ran.prints("cut after 500 lines").out.lines().count() < 510);
    let line = folder.snl("run a.rs --timeout 60 --json", BOARD).json();
    let stdout = line["stdout"].as_str().unwrap();
    assert!(
        stdout.len() < 70_000 && stdout.contains("left out") && stdout.ends_with("line 299999\n")
    );
}

#[test]
fn the_boards_after_a_crash_or_a_hang_still_run() {
    let folder = with_body(
        r#"println!("in"); match board.len() { 3 => panic!("three"), 4 => loop {}, _ => 1 }"#,
    );
    let boards: String =
        [3, 4, 2].map(|side| snl(&format!("gen --size {side} --seed 1"), "").out).concat();
    let lines = folder.snl("run a.rs --json --timeout 1", &boards).exits(1).json_lines();
    let verdicts: Vec<_> = lines.iter().map(|line| line["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["crash", "timeout", "pass"]);
    assert_eq!((&lines[0]["line"], &lines[0]["message"]), (&json!(2), &json!("three")));
    assert!(lines.iter().all(|line| line["stdout"] == "in\n"));
}

#[test]
fn a_failed_build_is_one_line_of_json() {
    let line =
        with_body("!").snl("run a.rs --json", BOARD).exits(2).warns("a.rs does not build").json();
    assert_eq!((&line["verdict"], &line["line"]), (&json!("build-error"), &json!(3)));
}

#[test]
fn memory_is_bounded_but_leaks_from_earlier_boards_do_not_count() {
    let hog = with_body(
        "let kept = std::hint::black_box(vec![1u8; 300 << 20]); loop { std::thread::yield_now() }",
    );
    hog.snl("run a.rs --memory 100 --timeout 60", BOARD)
        .exits(1)
        .prints("Board 1: crash")
        .prints("more than 100 MB");
    let leak = with_body("std::hint::black_box(vec![1u8; 30 << 20]).leak(); 1");
    leak.snl("run a.rs --memory 100 --timeout 60", &BOARD.repeat(20)).exits(0);
}

#[test]
#[ignore = "needs a JDK, Node.js, Go and a C++ compiler"]
fn garbage_never_reaches_the_memory_limit() {
    for (name, code) in [
        (
            "a.java",
            "class S { static int[] a; int snakesAndLadders(int[][] b) { for (int i = 0; i < 600; i++) a = new int[1 << 18]; return 1; } }",
        ),
        (
            "a.js",
            "function snakesAndLadders() { for (let i = 0; i < 300; i++) globalThis.a = Array(1 << 18).fill(i); return 1 }",
        ),
        (
            "a.go",
            "var a []int\nfunc snakesAndLadders(b [][]int) int { for i := 0; i < 300; i++ { a = make([]int, 1<<18); for j := range a { a[j] = i } }; return 1 }",
        ),
        (
            "a.cpp",
            "int snakesAndLadders(vector<vector<int>>&) { for (int i = 0; i < 600; i++) vector<char> a(1 << 20, 1); return 1; }",
        ),
    ] {
        Folder::with(&[(name, code)])
            .snl(&format!("run {name} --memory 150 --timeout 60"), BOARD)
            .exits(0);
    }
}

#[cfg(unix)]
#[test]
fn stress_ends_with_a_command_that_fails_until_the_bug_is_fixed() {
    for (bug, name) in [("goal-is-no-portal", "it's $mine.rs"), ("tires", "\x1b[31m.rs")] {
        let folder = Folder::with(&[(name, &crate::faulty(bug))]);
        let report = folder.shell("snl stress *.rs --memory 500").exits(1).never_says("\x1b").out;
        let retry = report.lines().last().unwrap();
        assert!(
            retry.starts_with("snl run --board ") && retry.contains(" --memory 500 "),
            "{retry}"
        );
        folder.shell(retry).exits(1).prints("wrong answer");
        std::fs::write(folder.path(name), crate::faulty("none")).unwrap();
        folder.shell(retry).exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_command_gets_boards_from_files() {
    let folder = Folder::with(&[("b.json", BOARD)]);
    folder
        .shell("snl run b.json b.json --to grid -- sh -c 'head -n 1; echo 1'")
        .exits(0)
        .prints("  2\n  1\n")
        .prints("Passed 2 of 2");
}

#[cfg(target_os = "linux")]
#[test]
fn a_judges_input_is_answered_before_the_next_one_comes() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    for (judge, input) in
        [("baekjoon", "1 1\n2 99\n50 40\n"), ("hackerrank", "1\n1\n2 99\n1\n50 40\n")]
    {
        let mut command = Command::new("timeout");
        command.args(["60", crate::SNL, "run", "--judge", judge, "--", "echo", "2"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "Board 1: pass");
        child.wait().unwrap();
    }
}
