//! `snl score --by-student` and `--gradescope`, on downloads laid out as the sites give them.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Folder, solution};

/// Right for the one test that these downloads are marked on.
const RIGHT: &str = "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { 1 }";
const WITH_HELPER: &str = "mod die; fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { die::ONE }";
const HELPER: &str = "pub const ONE: i32 = 1;";
const TEST: &str = "fn main() { assert_eq!(snakes_and_ladders(vec![]), 1); }";
const BOARD: &str = "[[-1,-1],[-1,-1]]";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        match name.strip_prefix("link:") {
            Some(name) => zip.add_symlink(name, "elsewhere", SimpleFileOptions::default()).unwrap(),
            None if name.ends_with('/') => {
                zip.add_directory(*name, SimpleFileOptions::default()).unwrap()
            }
            None => {
                zip.start_file(name, SimpleFileOptions::default()).unwrap();
                zip.write_all(bytes).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

fn score_zip(files: &[(&str, &[u8])]) -> Vec<Value> {
    let folder = Folder::with(&[]);
    fs::write(folder.path("all.zip"), zipped(files)).unwrap();
    let rows = folder.snl("score --by-student all.zip --tests - --json", BOARD).json_lines();
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    rows
}

/// Each row's student, file and verdict, and part of its note.
#[track_caller]
fn assert_rows(rows: &[Value], expected: &[[&str; 4]]) {
    let found: Vec<_> = rows
        .iter()
        .map(|row| ["student", "file", "verdict"].map(|key| row[key].as_str().unwrap()))
        .collect();
    assert_eq!(
        found,
        expected.iter().map(|row| [row[0], row[1], row[2]]).collect::<Vec<_>>(),
        "{rows:#?}"
    );
    for (row, [.., note]) in rows.iter().zip(expected) {
        assert!(row["note"].as_str().unwrap_or_default().contains(note), "{row}");
        assert_eq!(row["points"].is_null(), row["verdict"] == "not-run");
    }
}

#[test]
fn canvas_files_get_their_own_names_back() {
    let own_zip = zipped(&[("hw/main.rs", RIGHT.as_bytes()), ("__MACOSX/hw/._main.rs", b"")]);
    let rows = score_zip(&[
        ("first_11_501_main.rs", WITH_HELPER.as_bytes()),
        ("first_11_502_die-1.rs", HELPER.as_bytes()),
        ("first_11_503_test_main.rs", TEST.as_bytes()),
        (
            "second_LATE_12_504_my_answer.rs",
            b"fn snakes_and_ladders( an older, longer and broken one",
        ),
        ("second_LATE_12_505_my_answer-1.rs", RIGHT.as_bytes()),
        ("same_13_506_report.pdf", b"%PDF"),
        ("same_14_507_hw.ZIP", &own_zip),
        ("third_15_text.html", b""),
    ]);
    assert_rows(
        &rows,
        &[
            ["first", "main.rs", "pass", ""],
            ["same_13", "", "not-run", "no source file, only report.pdf"],
            ["same_14", "hw/hw/main.rs", "pass", ""],
            [
                "second",
                "my_answer.rs",
                "pass",
                "Marked my_answer.rs, and not replaced/504/my_answer.rs",
            ],
            ["third", "", "not-run", "text.html"],
        ],
    );
}

#[test]
fn moodle_folders_give_full_names_even_inside_one_more_folder() {
    let rows = score_zip(&[
        ("week 3/Student É_7_assignsubmission_file/a.rs", RIGHT.as_bytes()),
        ("week 3/Student É_7_assignsubmission_onlinetext/onlinetext.html", b""),
        ("week 3/Student B_8_assignsubmission_file_/work.ipynb", b"{}"),
        ("week 3/Student C_9_assignsubmission_file/", b""),
        ("week 3/Student D_10_assignsubmission_file_a.rs", b"fn snakes_and_ladders( {"),
    ]);
    assert_rows(
        &rows,
        &[
            ["Student B", "", "not-run", "work.ipynb"],
            ["Student C", "", "not-run", "no files"],
            ["Student D", "a.rs", "build-error", "does not build"],
            ["Student É", "a.rs", "pass", ""],
        ],
    );
}

#[test]
fn classroom_tests_and_helpers_are_not_rows() {
    let folder = Folder::with(&[
        ("class/one/src/lib.rs", WITH_HELPER),
        ("class/one/src/die.rs", HELPER),
        ("class/one/tests/check.rs", TEST),
        ("class/one/README.md", ""),
        ("class/two/tests/check.rs", TEST),
        ("class/three/.git/hook.py", "def snakesAndLadders(): pass"),
        ("class/.DS_Store", ""),
        ("class/week_3_1_a/a.rs", RIGHT),
        ("class/week_3_1_b/a.rs", RIGHT),
    ]);
    let ran =
        folder.snl("score --by-student class --tests - --json --feedback out", BOARD).exits(2);
    assert_rows(
        &ran.json_lines(),
        &[
            ["one", "src/lib.rs", "pass", ""],
            ["three", "", "not-run", "no files"],
            ["two", "", "not-run", "no file that defines snakesAndLadders"],
            ["week_3_1_a", "a.rs", "pass", ""],
            ["week_3_1_b", "a.rs", "pass", ""],
        ],
    );
    assert_eq!(folder.read("out/three.txt"), "The submission has no files\n");
}

#[test]
fn a_bad_archive_costs_only_its_own_row() {
    let deep = (0..4).fold(Vec::new(), |inner, _| zipped(&[("in.zip", &inner)]));
    let names: Vec<String> = (0..5001).map(|number| format!("{number}.txt")).collect();
    let many = zipped(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>());
    // The size that the directory at the end of a zip gives for its one file.
    let mut large = zipped(&[("a.rs", b"x")]);
    let record = large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    large[record + 24..record + 28].copy_from_slice(&(200u32 << 20).to_le_bytes());
    let rows = score_zip(&[
        ("a/../../escaped.rs", RIGHT.as_bytes()),
        ("b.zip", &zipped(&[("/escaped.rs", RIGHT.as_bytes())])),
        ("link:c/a.rs", b""),
        ("d.zip", &deep),
        ("e.zip", &many),
        ("f.zip", &large),
        ("g.zip", b"not a zip"),
        ("h.rs", RIGHT.as_bytes()),
    ]);
    assert_rows(
        &rows,
        &[
            ["a", "", "not-run", "points outside"],
            ["b", "", "not-run", "points outside"],
            ["c", "", "not-run", "a link"],
            ["d", "", "not-run", "more than 3 deep"],
            ["e", "", "not-run", "more than 5000"],
            ["f", "", "not-run", "more than 100 MB"],
            ["g", "", "not-run", "cannot be opened"],
            ["h", "h.rs", "pass", ""],
        ],
    );
}

#[test]
#[ignore = "needs Python, Node.js, a JDK and a C++ compiler"]
fn helpers_are_found_beside_the_file_and_at_the_root() {
    let functions = Folder::with(&[
        (
            "py/src/a.py",
            "from util.die import ONE\nfrom .near import ZERO\ndef snakesAndLadders(b): return ONE + ZERO",
        ),
        ("py/src/near.py", "ZERO = 0"),
        ("py/util/die.py", "ONE = 1"),
        ("js/src/a.js", "const { ONE } = require('../die')\nexports.snakesAndLadders = () => ONE"),
        ("js/die.js", "exports.ONE = 1"),
        (
            "java/src/game/Solution.java",
            "package game; import util.Die; public class Solution { int snakesAndLadders(int[][] b) { return Die.ONE; } }",
        ),
        ("java/src/util/Die.java", "package util; public class Die { public static int ONE = 1; }"),
        (
            "cpp/src/a.cpp",
            "#include \"a.h\"\n#include \"die.h\"\nint Solution::snakesAndLadders(vector<vector<int>>&) { return one(); }",
        ),
        ("cpp/src/a.h", "struct Solution { int snakesAndLadders(vector<vector<int>>&); };"),
        ("cpp/die.h", "int one();"),
        ("cpp/die.cpp", "int one() { return 1; }"),
    ]);
    assert_eq!(
        functions.snl("score --by-student . --tests - --json", BOARD).exits(0).json_lines().len(),
        4
    );
    let programs = Folder::with(&[
        ("py/src/a.py", "import die\ninput()\nprint(die.ONE)"),
        ("py/die.py", "ONE = 1"),
        ("js/a.js", "require('fs').readFileSync(0); console.log(require('./die').ONE)"),
        ("js/die.js", "exports.ONE = 1"),
    ]);
    programs.snl("score --by-student . --to json --tests -", BOARD).exits(0);
}

#[test]
#[ignore = "needs Python"]
fn a_students_python_modules_hide_the_librarys_and_a_lone_files_neighbours_do_not() {
    let imports =
        "import queue, heapq, token, os\none = queue.ONE * heapq.ONE * token.ONE * len(os.sep)\n";
    for (code, flags) in [
        ("def snakesAndLadders(b): return deque([one])[0]", ""),
        ("input(); print(one)", "--to json"),
    ] {
        let code = format!("{imports}{code}");
        let own = ["queue.py", "heapq.py", "token.py", "os.py"].map(|name| (name, "ONE = 1"));
        let folder = Folder::with(&[&[("a.py", &*code)], &own[..]].concat());
        folder.snl(&format!("score --gradescope . --tests - {flags}"), BOARD).exits(0);
        folder.snl(&format!("run a.py {flags}"), BOARD).prints_or_warns("no attribute 'ONE'");
    }
}

#[cfg(unix)]
#[test]
fn the_manuals_run_autograder_writes_gradescopes_results() {
    let manual = fs::read_to_string(crate::fixture("../../../docs/teaching.md")).unwrap();
    let mut scripts = manual.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let script = scripts.find(|script| script.contains("--gradescope")).unwrap();
    let results = |name: &str, code: &str| {
        let submission = format!("autograder/submission/{name}");
        let files = [
            ("autograder/run_autograder", script),
            (&submission, code),
            ("autograder/results/stdout", ""),
        ];
        let folder = Folder::with(&files);
        folder.shell("bash $PWD/autograder/run_autograder").exits(0);
        serde_json::from_str::<Value>(&folder.read("autograder/results/results.json")).unwrap()
    };
    let wrong = results("a.rs", &crate::faulty("drops-self-loops"));
    assert_eq!(
        wrong["tests"][0],
        json!({ "name": "empty", "score": 1, "max_score": 1, "output": "Passed 5 of 5." })
    );
    assert_eq!(
        (&wrong["tests"][3]["name"], &wrong["tests"][3]["score"]),
        (&json!("chains"), &json!(0))
    );
    assert!(wrong["output"].as_str().unwrap().contains("]]' a.rs"), "{wrong}");
    let right = results("a.rs", &solution("right.rs"));
    assert!(right["tests"].as_array().unwrap().iter().all(|test| test["score"] == 1));
    let output = results("a.pdf", "")["output"].to_string();
    assert!(output.contains("could not be run") && output.contains("only a.pdf"), "{output}");
}
