//! `snl score --by-student` and `--gradescope`, on downloads laid out as the sites give them.

use std::fs;
use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Folder;

/// Right for the one test that these downloads are marked on.
pub const RIGHT: &str = "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { 1 }";
pub const WITH_HELPER: &str =
    "mod die; fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { die::ONE }";
pub const HELPER: &str = "pub const ONE: i32 = 1;";
pub const WRONG: &str = "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { 2 }";
const TEST: &str = "fn main() { assert_eq!(snakes_and_ladders(vec![]), 1); }";
pub const BOARD: &str = "[[-1,-1],[-1,-1]]";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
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
pub fn assert_rows(rows: &[Value], expected: &[[&str; 4]]) {
    // Windows has its own separator in paths.
    let text = |row: &Value, key| row[key].as_str().unwrap_or_default().replace('\\', "/");
    let found: Vec<_> =
        rows.iter().map(|row| ["student", "file", "verdict"].map(|key| text(row, key))).collect();
    assert_eq!(
        found,
        expected.iter().map(|row| [row[0], row[1], row[2]]).collect::<Vec<_>>(),
        "{rows:#?}"
    );
    for (row, [.., note]) in rows.iter().zip(expected) {
        assert!(text(row, "note").contains(note), "{row}");
        assert_eq!(
            row["points"].is_null(),
            row["verdict"] == "not-run" || row["verdict"] == "build-error"
        );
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
            b"fn snakes_and_ladders( an older and broken one, with a loop",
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
                "",
                "not-run",
                "2 solutions: my_answer-1.rs (1 point), my_answer.rs (build-error, no points)",
            ],
            ["third", "", "not-run", "text.html"],
        ],
    );
}

#[test]
fn every_form_of_canvas_name_keeps_two_files_together() {
    let uuid = "0a1b2c3d-1111-2222-3333-444455556666";
    let rows = score_zip(&[
        ("LATE_anon_12345_9001_main.rs", WITH_HELPER.as_bytes()),
        ("LATE_anon_12345_9002_die.rs", HELPER.as_bytes()),
        ("team_1_1105_9003_main.rs", WITH_HELPER.as_bytes()),
        (&format!("team_1_1105_9004_die-{uuid}.rs"), HELPER.as_bytes()),
        ("team_2_LATE_1106_9005_a-7.b.rs", RIGHT.as_bytes()),
        ("user_11_9006_909_a-8.rs", RIGHT.as_bytes()),
    ]);
    assert_rows(
        &rows,
        &[
            ["anon_12345", "main.rs", "pass", ""],
            ["team_1", "main.rs", "pass", ""],
            ["team_2", "a.b.rs", "pass", ""],
            ["user", "909_a-8.rs", "pass", ""],
        ],
    );
    let ids: Value = rows.iter().map(|row| json!([row["id"], row["late"]])).collect();
    assert_eq!(ids, json!([[null, true], ["1105", false], ["1106", true], ["11", false]]));
}

#[test]
fn an_anonymous_file_may_begin_with_a_number() {
    let rows = score_zip(&[("anon_qB3xZ_501_909_a.pdf", b"")]);
    assert_rows(&rows, &[["anon_qB3xZ", "", "not-run", "only 909_a.pdf"]]);
}

#[test]
fn names_that_differ_in_any_byte_are_two_students() {
    let mut bytes = zipped(&[("Jos#/a.pdf", b""), ("Jos+/a.pdf", b""), ("Müller/a.pdf", b"")]);
    for (mark, cp437) in [(b"os#", 0x82), (b"os+", 0x8a)] {
        while let Some(at) = bytes.windows(3).position(|three| three == mark) {
            bytes[at + 2] = cp437;
        }
    }
    assert_eq!(students_in(&bytes), ["Josè", "José", "Müller"]);
}

#[test]
fn a_stale_unicode_name_in_a_zip_is_passed_over() {
    // The writer refuses a Unicode field with a wrong checksum, so this has another id at first.
    let mut options = zip::write::FullFileOptions::default();
    options.add_extra_field(0xabcd, b"\x01\0\0\0\0old/a.pdf", false).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("renamed/a.pdf", options).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(2).position(|id| id == [0xcd, 0xab]) {
        bytes[at..at + 2].copy_from_slice(b"up");
    }
    assert_eq!(students_in(&bytes), ["renamed"]);
}

fn students_in(zip: &[u8]) -> Vec<Value> {
    let folder = Folder::with(&[]);
    fs::write(folder.path("all.zip"), zip).unwrap();
    let rows = folder.snl("score --by-student all.zip --json", "").json_lines();
    rows.iter().map(|row| row["student"].clone()).collect()
}

#[test]
fn what_is_left_out_counts_towards_no_limit() {
    let names: Vec<String> = (0..5001).map(|number| format!("node_modules/{number}.js")).collect();
    let mut files: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    files.extend([
        ("a.rs", RIGHT.as_bytes()),
        ("link:node_modules/.bin/tool", b""),
        ("mine/pyvenv.cfg", b""),
        ("link:mine/bin/python", b""),
        ("mine/b.rs", WRONG.as_bytes()),
    ]);
    let rows = score_zip(&[("s1.zip", &zipped(&files))]);
    assert_rows(&rows, &[["s1", "s1/a.rs", "pass", ""]]);
    assert!(rows[0]["note"].is_null());
}

#[test]
fn names_are_canvass_only_if_they_agree() {
    for names in [
        ["hw3_2026_10_a", "hw3_2026_10_b"],
        ["ada_2026_10_hw", "bo_2026_11_hw"],
        ["hw3_2026_09_a", "hw3_2026_10_b"],
    ] {
        let files = names.map(|name| format!("{name}.pdf"));
        assert_eq!(students_in(&zipped(&[(&files[0], b""), (&files[1], b"")])), names);
    }
}

#[test]
fn no_file_is_lost_to_a_clash_of_names() {
    let rows = score_zip(&[
        ("a_11_501_x.pdf", b""),
        ("a_11_502_x.pdf", b""),
        ("b_12_503_part-1.pdf", b""),
        ("b_12_504_part-2.pdf", b""),
        (".NET fans_7_assignsubmission_file_x.pdf", b""),
        ("Default group_assignsubmission_file_x.pdf", b""),
    ]);
    assert_rows(
        &rows,
        &[
            [".NET fans", "", "not-run", "only x.pdf"],
            ["Default group", "", "not-run", "only x.pdf"],
            ["a", "", "not-run", "only a_11_501_x.pdf, a_11_502_x.pdf"],
            ["b", "", "not-run", "only part-1.pdf, part-2.pdf"],
        ],
    );
    assert!(rows[1]["id"].is_null());
}

fn different_code(comment: &str) -> Vec<u8> {
    format!("def snakesAndLadders(board): pass # {comment}").into_bytes()
}

/// The entries of one student's work in a layout. No toolchain is needed to refuse its function.
fn handed_in(layout: usize, number: usize, form: usize) -> Vec<(String, Vec<u8>)> {
    let [code, other] = ["new", "old"].map(|age| different_code(&format!("{age} {number}")));
    let files = match form {
        0 => vec![("a.py", code)],
        1 => vec![("a.py", code), ("a_old.py", other), ("notes.txt", Vec::new())],
        2 => vec![("work.zip", zipped(&[("src/a.py", &code), ("src/test_a.py", &other)]))],
        _ => vec![("report.pdf", Vec::new())],
    };
    let name = format!("pupil{number}x");
    let id = 100 + number;
    let path = |file: &str, upload: usize| match layout {
        0 => format!("{name}/{file}"),
        1 => format!("{name}_{id}_{upload}_{file}"),
        2 => format!("{name}_{number}_LATE_{id}_{upload}_{file}"),
        3 => format!("{name}_{number}_{id}_{upload}_{file}"),
        _ => format!("{name}_{id}_assignsubmission_file/{file}"),
    };
    let borrowed: Vec<(&str, &[u8])> =
        files.iter().map(|(file, bytes)| (*file, &bytes[..])).collect();
    match (layout, &files[..]) {
        (5, [(file, bytes)]) => {
            vec![(format!("{name}{}", &file[file.find('.').unwrap()..]), bytes.clone())]
        }
        (6, [(file, bytes)]) => vec![(format!("hw3_2026_10_{name}_{file}"), bytes.clone())],
        (5, _) => vec![(format!("{name}.zip"), zipped(&borrowed))],
        (6, _) => vec![(format!("hw3_2026_10_{name}.zip"), zipped(&borrowed))],
        _ => (9000 + 10 * number..)
            .zip(files)
            .map(|(upload, (file, bytes))| (path(file, upload), bytes))
            .collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(909), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn each_student_has_one_row_in_any_layout_under_any_wrapping(
        layout in 0..7usize,
        with_code in [0..3usize, 0..3usize],
        others in prop::collection::vec(0..4usize, 0..4),
        wrappers in prop::collection::vec((prop::sample::select(vec!["hw3", "Test 1", "src"]), any::<bool>()), 0..5),
        is_zipped_again: bool,
    ) {
        let forms = [&with_code[..], &others].concat();
        let mut files: Vec<(String, Vec<u8>)> =
            forms.iter().enumerate().flat_map(|(number, &form)| handed_in(layout, number, form)).collect();
        let zip = |files: &[(String, Vec<u8>)]| {
            zipped(&files.iter().map(|(name, bytes)| (&**name, &bytes[..])).collect::<Vec<_>>())
        };
        if is_zipped_again {
            files = vec![("submissions.zip".to_owned(), zip(&files))];
        }
        for &(wrapper, has_list) in &wrappers {
            files.iter_mut().for_each(|(name, _)| *name = format!("{wrapper}/{name}"));
            files.extend(has_list.then(|| ("roster.csv".to_owned(), Vec::new())));
        }
        let folder = Folder::with(&[]);
        fs::write(folder.path("all.zip"), zip(&files)).unwrap();
        let mut command = folder.command("score --by-student all.zip --tests - --json");
        let rows = crate::finish(command.env("PATH", ""), BOARD).json_lines();
        let count = |name: &str| rows.iter().filter(|row| row["student"].as_str().unwrap().contains(name)).count();
        let lists = wrappers.iter().filter(|(_, has_list)| *has_list).count();
        prop_assert!((0..forms.len()).all(|number| count(&format!("pupil{number}x")) == 1), "{rows:#?}");
        prop_assert_eq!((count("roster"), rows.len()), (lists, forms.len() + lists));
    }

    #[test]
    fn no_solution_is_lost_whatever_lies_beside_the_class(
        layouts in [0..7usize, 0..7usize],
        with_code in [0..3usize, 0..3usize],
        others in prop::collection::vec(0..4usize, 0..7),
        second_section in prop::collection::vec(0..4usize, 0..4),
        extras in prop::sample::subsequence(vec!["key.py", "starter/a.py", "class/key.py"], 0..=3),
    ) {
        let forms = [&with_code[..], &others].concat();
        let section = |name: &str, layout: usize, first: usize, forms: &[usize]| {
            let files = (first..).zip(forms).flat_map(|(number, &form)| handed_in(layout, number, form));
            files.map(|(path, bytes)| (format!("{name}/{path}"), bytes)).collect::<Vec<_>>()
        };
        let mut files = section("class", layouts[0], 0, &forms);
        files.extend(section("second", layouts[1], 20, &second_section));
        files.extend(extras.iter().map(|name| (name.to_string(), different_code(name))));
        let folder = Folder::with(&[]);
        let borrowed: Vec<_> = files.iter().map(|(name, bytes)| (&**name, &bytes[..])).collect();
        fs::write(folder.path("all.zip"), zipped(&borrowed)).unwrap();
        let mut command = folder.command("score --by-student all.zip --tests - --json");
        let rows = crate::finish(command.env("PATH", ""), BOARD).json_lines();

        let mut accounted = 0;
        for row in &rows {
            let (student, file) = (row["student"].as_str().unwrap(), row["file"].as_str().unwrap());
            let mut words = row["note"].as_str().unwrap().strip_prefix("It has ").unwrap_or("").split(' ');
            accounted += words.next().unwrap().parse().unwrap_or(usize::from(!file.is_empty()));
            // A row that would have a mark is for one student, who is named in it.
            prop_assert!(file.is_empty() || ["pupil", "key", "starter"].iter().any(|name| format!("{student}{file}").contains(name)), "{row}");
        }
        let solutions = forms.iter().chain(&second_section).map(|&form| [1, 2, 2, 0][form]).sum::<usize>();
        prop_assert_eq!(accounted, solutions + extras.len(), "{:#?}", rows);
    }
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
    assert!(folder.read("out/three.txt").ends_with("\nThe submission has no files.\n"));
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
        ("py/src/a.py", "import die\nopen(0)\nprint(die.ONE)"),
        ("py/die.py", "ONE = 1 # whatever the input"),
        (
            "data/a.py",
            "import pathlib\ninput()\nassert pathlib.Path(__file__).with_name('one.txt').exists()\nprint(open('one.txt').read())",
        ),
        ("data/one.txt", "1"),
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
pub fn run_autograder() -> String {
    let manual = fs::read_to_string(crate::fixture("../../../docs/teaching.md")).unwrap();
    let mut scripts = manual.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    scripts.find(|script| script.contains("--gradescope")).unwrap().to_owned()
}

#[cfg(unix)]
#[test]
fn the_manuals_run_autograder_writes_gradescopes_results() {
    // Another user could not reach this one's Rust.
    let script = &*run_autograder().replace("runuser -u nobody -- env HOME=/tmp", "");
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
    assert!(wrong["output"].as_str().unwrap().contains("]]' --memory 512 a.rs"), "{wrong}");
    let right = results("a.rs", &crate::solution("right.rs"));
    assert!(right["tests"].as_array().unwrap().iter().all(|test| test["score"] == 1));
    let output = results("a.pdf", "")["output"].to_string();
    assert!(output.contains("not been marked") && output.contains("only a.pdf"), "{output}");
}
