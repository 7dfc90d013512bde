//! `--judge`, and whole programs.

use serde_json::json;

use crate::{Folder, Ran, clue_names, snl, solution};

fn stress(judge: &str, bug: &str) -> Ran {
    let code = format!(
        "const JUDGE: &str = {judge:?}; const BUG: &str = {bug:?}; {}",
        solution("program.rs")
    );
    Folder::with(&[("a.rs", &code)])
        .snl(&format!("stress a.rs --judge {judge} --seed 1 --timeout 60 --json"), "")
}

#[test]
fn a_program_may_rely_on_its_judges_promises() {
    for (judge, habit) in [("baekjoon", "follows-chains"), ("hackerrank", "output-path")] {
        assert_eq!(
            stress(judge, habit).exits(0).json(),
            json!({ "verdict": "pass", "boards": 200, "seed": 1 })
        );
    }
}

#[test]
fn a_shrunk_board_keeps_the_promises() {
    let report = stress("baekjoon", "declines-ladders").exits(1).json();
    assert_eq!(report["verdict"], "wrong-answer");
    snl("check --judge baekjoon", report["board"].to_string()).exits(0);
}

#[test]
fn state_left_from_one_case_is_reported_as_such() {
    assert_eq!(clue_names(&stress("hackerrank", "keeps-portals").exits(1).json()), ["keeps-state"]);
    let first_only = stress("hackerrank", "first-case-only").exits(1).json();
    assert_eq!(
        [&first_only["verdict"], &first_only["message"]],
        ["bad-output", "1 answer for 2 boards"]
    );
}

#[test]
fn an_answer_too_many_is_bad_output() {
    assert_eq!(stress("baekjoon", "prints-twice").exits(1).json()["verdict"], "bad-output");
}

#[test]
fn run_and_score_give_several_cases_together_too() {
    let code = format!(
        r#"const JUDGE: &str = "hackerrank"; const BUG: &str = "keeps-portals"; {}"#,
        solution("program.rs")
    );
    let folder =
        Folder::with(&[("a.rs", &code), ("two.in", "2\n1\n2 99\n1\n50 40\n1\n3 4\n1\n50 40\n")]);
    folder
        .snl("run a.rs two.in --judge hackerrank", "")
        .exits(1)
        .prints("Board 1: pass")
        .prints("Board 2: wrong answer");
    assert_eq!(
        folder.snl("score a.rs --tests two.in --judge hackerrank --json", "").exits(1).json()["passed"],
        1
    );
}

#[test]
fn a_whole_program_without_a_flag_is_told_the_flags() {
    let ran = Folder::with(&[("a.rs", &solution("program.rs"))]).snl("stress a.rs --json", "");
    assert_eq!(
        ran.exits(2).warns("--judge hackerrank, --to grid").json()["verdict"],
        "build-error"
    );
}

#[test]
#[ignore = "needs Python, Node.js, a JDK, Go and a C++ compiler"]
fn whole_programs_are_built_as_they_stand() {
    let input = "1 1\n2 99\n50 40\n";
    for (name, code) in [
        ("a.py", "print(input().split()[0] * 0 + '2')"),
        (
            "a.js",
            "console.log(require('fs').readFileSync('/dev/stdin', 'utf8').split('\\n')[1][0])",
        ),
        (
            "16928.java",
            "package boj; public class Main { public static void main(String[] a) { System.out.println(2); } }",
        ),
        ("b.js", "console.log(require('fs').readFileSync('dev/stdin', 'utf8')[4])"),
        ("b.py", "print(open('dev/stdin').read()[4])"),
        (
            "b.java",
            "class Helper { static void main(int x) {} } class Main { public static void main(String... a) { System.out.println(2); } }",
        ),
        ("a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(2) }"),
        (
            "a.cpp",
            "#include <cstdio>\nint count = 2, vector; int main() { printf(\"%d\", count); }",
        ),
    ] {
        Folder::with(&[(name, code)])
            .snl(&format!("run {name} --judge baekjoon --timeout 60"), input)
            .exits(0);
    }
    Folder::with(&[("a.py", "print(deque)")])
        .snl("run a.py --judge baekjoon", input)
        .exits(1)
        .prints("a.py:1:")
        .prints("NameError");
    let null = "int* volatile p;\nint main() { return *p; }";
    assert_eq!(
        Folder::with(&[("a.cpp", null)]).snl("stress a.cpp --judge baekjoon --json", "").json()["line"],
        2
    );
}

fn baekjoon_program(body: &str) -> Folder {
    let right = solution("program.rs").replace("fn main()", "fn solve()");
    let code = format!(
        r#"const JUDGE: &str = "baekjoon"; const BUG: &str = ""; {right} fn main() {{ {body} solve() }}"#
    );
    Folder::with(&[("a.rs", &code)])
}

#[test]
fn a_program_that_prints_more_than_its_answer_has_bad_output() {
    let folder = baekjoon_program(r#"println!("searching");"#);
    let shown = r#"the right answer, but also "searching""#;
    let report = folder.snl("stress a.rs --judge baekjoon --count 5 --json", "").exits(1).json();
    assert_eq!([&report["verdict"], &report["got"]], ["bad-output", "searching"]);
    folder.snl("run a.rs --judge baekjoon", "1 1 2 99 50 40").exits(1).prints(shown);
    let row = folder.snl("score a.rs --judge baekjoon --json", "").exits(1).json();
    assert_eq!([&row["verdict"], &row["points"]], [&json!("bad-output"), &json!(0)]);

    let wrong = baekjoon_program(r#"println!("searching\n2"); return;"#);
    for command in ["stress", "score"] {
        let ran = wrong.snl(&format!("{command} a.rs --judge baekjoon --json"), "").exits(1);
        assert_eq!(ran.json()["verdict"], "wrong-answer");
    }
}

#[test]
fn a_program_that_opens_a_file_is_told_to_read_standard_input() {
    let run = |body| baekjoon_program(body).snl("run a.rs --judge baekjoon", "1 1 2 99 50 40");
    run(r#"std::fs::read("input.txt").unwrap();"#)
        .exits(1)
        .warns("names input.txt, but the judge gives no file");
    run(r#"let _ = "input.txt"; println!("7");"#).exits(1).never_says("input.txt");
}

#[test]
fn each_judges_boards_are_written_read_checked_and_graded() {
    for (judge, unshown) in [("baekjoon", 8), ("hackerrank", 7), ("geeksforgeeks", 5)] {
        let boards = snl(&format!("gen --judge {judge} --count 25 --seed 1"), "").exits(0).out;
        snl(&format!("check --judge {judge}"), &*boards)
            .exits(0)
            .warns("0 violations in 25 boards");
        let matrices = snl(&format!("gen --judge {judge} --count 25 --seed 1 --to json"), "").out;
        assert_eq!(snl(&format!("solve --from {judge}"), boards).out, snl("solve", matrices).out);
        let seven = snl(&format!("gen --judge {judge} --moves 7"), "").out;
        assert_eq!(snl(&format!("solve --from {judge}"), seven).out, "7\n");

        let suite = snl(&format!("suite --judge {judge}"), "").out;
        let grade = snl(&format!("grade --judge {judge} --json"), suite).exits(0).json();
        assert_eq!(
            (&grade["missed"], grade["cannot_show"].as_array().unwrap().len()),
            (&json!([]), unshown)
        );
    }
    snl("gen --judge baekjoon --size 5", "").exits(2).warns("side 10");
    snl("gen --judge baekjoon --family chains", "").exits(2).warns("has no such boards");
}

#[test]
fn check_holds_a_file_to_the_promises_and_from_alone_does_not() {
    let file = "1 2\n30 2\n40 30\n50 1\n";
    assert_eq!(
        snl("check --judge baekjoon", file).exits(1).out,
        "<stdin>:2: 30→2 is listed with the ladders, but leads down
<stdin>:1: the number of ladders is 0, but the judge has from 1 to 15
<stdin>:3: square 30 is used more than once, but the judge's portals share no square
<stdin>:4: the portal 50→1 ends on square 1, but the judge's never touch 1 or 100
"
    );
    snl("check --from baekjoon", file).exits(0);
    snl("check --judge hackerrank", format!("11\n{}", "1\n2 9\n1\n50 40\n".repeat(11)))
        .exits(1)
        .prints("at most 10");
}

#[test]
fn a_broken_promise_is_reported_at_its_portals_line() {
    snl("check --from pairs --judge baekjoon", "2->30\n50->40\n\n13->100\n60->30")
        .exits(1)
        .prints("<stdin>:4: the portal 13→100")
        .prints("<stdin>:5: square 30");
}

#[test]
fn another_judge_is_suggested_only_for_a_file_that_loads_as_its_solution() {
    let run = |code: &str| {
        Folder::with(&[("a.rs", code)]).snl("stress a.rs --judge baekjoon", "").exits(2)
    };
    run("fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { 1 }").warns("use --judge leetcode");
    run("fn snakes_and_ladders(_: &[u8]) -> i32 { typo }").warns("typo").never_says("--judge");
}

#[test]
#[ignore = "needs Python"]
fn a_python_programs_own_error_is_shown_whatever_its_helper_is_called() {
    let run = |code: &str| {
        Folder::with(&[("a.py", code)]).snl("run a.py --judge baekjoon", "1 1 2 99 50 40")
    };
    run("def snakes_and_ladders(jumps)\n    return 1").warns("SyntaxError").never_says("--judge");
    run("def min_throws(jumps): return 1\nprint(min_throws(int(sys.stdin.readline())))")
        .prints("'sys' is not defined")
        .never_says("--judge");
    run("def minThrows(n, lad: List[int], sn): return 1").warns("use --judge geeksforgeeks");
    let commented =
        Folder::with(&[("a.py", "# Solution, with no snakesAndLadders\nprint(input())")]);
    commented.snl("stress a.py", "").exits(2).warns("has no function to call");
}
