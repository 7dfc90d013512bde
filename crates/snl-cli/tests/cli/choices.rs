//! Which of a student's files counts, and when a mark is withheld.

use std::fs;

use serde_json::{Value, json};

use crate::Folder;
use crate::students::{BOARD, HELPER, RIGHT, WITH_HELPER, WRONG, assert_rows, zipped};

const CRASHES: &str = "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { loop { panic!() } }";
const VARIED: &str = "fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 { board.len() as i32 }";

fn score(folder: &Folder, flags: &str) -> Vec<Value> {
    folder.snl(&format!("score --by-student . --tests - --json {flags}"), BOARD).json_lines()
}

#[test]
fn only_a_file_with_no_loop_is_left_aside_and_snl_never_chooses_between_solutions() {
    let drafts = [0, 1, 2, 3, 4, 5]
        .map(|number| (format!("drafts/{number}.rs"), format!("{RIGHT} // {number}")));
    let mut files = vec![
        ("attempt/reference.rs", RIGHT),
        ("attempt/solution.rs", CRASHES),
        ("starter/broken.rs", "fn snakes_and_ladders( // for a while"),
        ("starter/mine.rs", RIGHT),
        ("starter/solution.rs", WRONG),
        ("two/old.rs", VARIED),
        ("two/solution.rs", RIGHT),
    ];
    files.extend(drafts.iter().map(|(name, code)| (&**name, &**code)));
    let folder = Folder::with(&files);
    let rows = score(&folder, "--feedback .out");
    assert_rows(
        &rows,
        &[
            ["attempt", "", "not-run", "solution.rs (0 points). Choose which counts with --file"],
            ["drafts", "", "not-run", "6 solutions, so none was run. If this is a class"],
            ["starter", "mine.rs", "pass", "does not build. solution.rs was left aside"],
            ["two", "", "not-run", "It has 2 solutions: old.rs (0 points), solution.rs (1 point)."],
        ],
    );
    assert!(rows[1]["note"].as_str().unwrap().contains("--file"));
    let report = folder.read(".out/two.txt");
    assert!(report.contains("Got:      2") && report.contains("Passed all 1 board"), "{report}");
    folder.snl("score --gradescope starter --tests -", BOARD).exits(0).prints("Points: 1 of 1");
    folder.snl("score --gradescope two --tests -", BOARD).exits(2).prints("Hand in only one.");
}

#[test]
fn copies_count_once_unless_their_helpers_make_them_differ() {
    let looping = WITH_HELPER.replace("die::ONE", "loop { return die::ONE }");
    let folder = Folder::with(&[
        ("backup/a.rs", WITH_HELPER),
        ("backup/src/a.rs", WITH_HELPER),
        ("backup/src/die.rs", HELPER),
        ("copy/a - Copy.rs", CRASHES),
        ("copy/a.rs", CRASHES),
        ("copy/a.rs.bak", CRASHES),
        ("versions/1/a.rs", &looping),
        ("versions/1/die.rs", "pub const ONE: i32 = 2;"),
        ("versions/2/a.rs", &looping),
        ("versions/2/die.rs", HELPER),
    ]);
    assert_rows(
        &score(&folder, ""),
        &[
            ["backup", "src/a.rs", "pass", "has the same text as a.rs"],
            ["copy", "a.rs", "crash", "has the same text as a - Copy.rs"],
            ["versions", "", "not-run", "1/a.rs (0 points), 2/a.rs (1 point)"],
        ],
    );
}

#[test]
fn a_mark_is_withheld_if_another_file_may_be_the_work() {
    let folder = Folder::with(&[
        ("archive/a.rs", CRASHES),
        ("archive/final.tar.gz", ""),
        ("binary/a.class", "\0 snakesAndLadders"),
        ("binary/a.rs", CRASHES),
        ("binary/README.md", "snakesAndLadders"),
        ("damaged/a.rs", CRASHES),
        ("damaged/final.zip", "no zip"),
        ("full/a.ipynb", "snakesAndLadders"),
        ("full/a.rs", RIGHT),
        ("full/final.zip", "no zip"),
        ("notebook/a.ipynb", "snakesAndLadders"),
        ("notebook/a.rs", CRASHES),
        ("other/a.rs", WRONG),
        ("other/mine.pdf", ""),
        ("untouched/a.rs", WRONG),
        ("untouched/notes.txt", ""),
        ("untouched/README.md", "snakesAndLadders"),
    ]);
    assert_rows(
        &score(&folder, "--feedback .out"),
        &[
            ["archive", "", "not-run", "final.tar.gz"],
            ["binary", "a.rs", "crash", ""],
            ["damaged", "", "not-run", "final.zip"],
            ["full", "a.rs", "pass", ""],
            ["notebook", "", "not-run", "has a.ipynb, which may be the work and cannot be run"],
            ["other", "", "not-run", "mine.pdf"],
            ["untouched", "a.rs", "wrong-answer", ""],
        ],
    );
    assert!(folder.read(".out/notebook.txt").contains("It crashed at a.rs:1"));
}

#[test]
fn the_teacher_can_name_the_file_that_counts() {
    let folder = Folder::with(&[
        ("canvas_11_501_solution-1.rs", CRASHES),
        ("canvas_11_502_reference.rs", RIGHT),
        ("nested/reference.rs", RIGHT),
        ("nested/src/Solution.rs", CRASHES),
        ("twice_12_503_solution.rs", CRASHES),
        ("twice_12_504_solution-1.rs", RIGHT),
        ("unnamed/mine.rs", RIGHT),
        ("untouched/reference.rs", RIGHT),
        ("untouched/solution.rs", WRONG),
    ]);
    assert_rows(
        &score(&folder, "--file solution.rs"),
        &[
            ["canvas", "solution.rs", "crash", "--file left out reference.rs"],
            ["nested", "src/Solution.rs", "crash", ""],
            ["twice", "", "not-run", "2 solutions"],
            ["unnamed", "mine.rs", "pass", ""],
            ["untouched", "solution.rs", "wrong-answer", ""],
        ],
    );
    folder.snl("score --gradescope nested --file reference.rs --tests -", BOARD).exits(0);
    folder.snl("score nested --file reference.rs", "").exits(2).warns("--by-student");
}

#[test]
fn a_student_with_no_name_goes_by_their_id_and_no_report_is_hidden() {
    let folder = Folder::with(&[]);
    let files: [(&str, &[u8]); 2] =
        [("_11_501_a.pdf", b""), (".NET_7_assignsubmission_file_a.pdf", b"")];
    fs::write(folder.path("all.zip"), zipped(&files)).unwrap();
    let rows = folder.snl("score --by-student all.zip --json --feedback out", "").json_lines();
    assert_eq!([&rows[0]["student"], &rows[1]["student"]], [".NET", "11"]);
    assert!(folder.path("out/11.txt").exists() && folder.path("out/_.NET.txt").exists());
}

#[test]
#[ignore = "needs Python"]
fn only_full_points_survive_a_later_failure() {
    let file =
        |answer: u8| format!("def snakesAndLadders(b): return {answer}\ninput('Press Enter')");
    let folder = Folder::with(&[("right.py", &file(1)), ("wrong.py", &file(2))]);
    let row = folder.snl("score right.py --tests - --json", BOARD).exits(1).json();
    assert_eq!([&row["verdict"], &row["points"]], [&json!("build-error"), &json!(1)]);
    let ran = folder.snl("score wrong.py --tests - --json", BOARD).exits(2);
    assert!(ran.prints("would earn 0 of 1 point.").json()["points"].is_null());
}

#[test]
#[ignore = "needs Python and a JDK"]
fn a_class_that_cannot_be_constructed_is_a_build_error() {
    let python =
        "class Game:\n  def __init__(self, faces): pass\n  def snakesAndLadders(self, b): return 1";
    let java =
        "class Solution { Solution(int faces) {} int snakesAndLadders(int[][] b) { return 1; } }";
    let wrapped = format!("{python}\ndef snakesAndLadders(b): return Game(6).snakesAndLadders(b)");
    let folder = Folder::with(&[("a.py", python), ("a.java", java), ("wrapped.py", &wrapped)]);
    for name in ["a.py", "a.java"] {
        let ran = folder.snl(&format!("score {name} --tests - --json"), BOARD);
        assert_eq!(ran.prints("constructor needs arguments").json()["verdict"], "build-error");
    }
    folder.snl("run wrapped.py", BOARD).exits(0);
}

#[test]
#[ignore = "needs Python and a C++ compiler"]
fn a_finding_has_the_error_and_a_report_has_no_path_of_the_teachers() {
    let folder = Folder::with(&[
        (
            "error.cpp",
            "int error() { return moves; }\nint snakesAndLadders(vector<vector<int>>&) { return 1; }",
        ),
        ("loads.py", "import random\nrandom.choice([])\ndef snakesAndLadders(b): return 1"),
    ]);
    folder.snl("score error.cpp --json --tests -", BOARD).prints("moves");
    folder.snl("score loads.py --feedback out --tests -", BOARD);
    let report = folder.read("out/loads.py.txt");
    let is_public = |after: &str| after.starts_with("/usr/") || !after.starts_with('/');
    assert!(report.contains("random.py") && report.split('"').all(is_public), "{report}");
}
