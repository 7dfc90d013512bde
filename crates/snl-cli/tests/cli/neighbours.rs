//! Which of the files beside a solution are copied with it.

use std::fs;

use crate::Folder;

const BOARD: &str = "[[-1,-1],[-1,3]]";
const WITH_HELPER: &str = "mod die; fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { die::ONE }";

/// A solution that prints the name of every file that it can see.
const LISTING: &str = r#"
    fn show(folder: &std::path::Path) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() { show(&path) } else { println!("{}", path.display()) }
        }
    }
    fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { show("..".as_ref()); 1 }"#;

#[test]
fn only_the_source_files_that_a_solution_names_are_copied() {
    let folder = Folder::with(&[
        ("a.rs", &format!("mod die; /* marks.csv */ {LISTING}")),
        ("die/mod.rs", "mod faces;"),
        ("die/faces.rs", ""),
        ("die/private.rs", ""),
        ("diary.rs", ""),
        ("taxes/die.rs", ""),
        ("marks.csv", ""),
    ]);
    let ran = folder.snl("run a.rs", BOARD).exits(0).prints("faces.rs");
    ran.never_says("private").never_says("diary").never_says("taxes").never_says("marks");
}

#[test]
fn a_helper_is_found_among_any_number_of_other_files() {
    let folder = Folder::with(&[("a.rs", WITH_HELPER), ("die/mod.rs", "pub const ONE: i32 = 1;")]);
    for number in 0..21_000 {
        fs::write(folder.path(&format!("day{number}.rs")), "").unwrap();
    }
    folder.snl("run a.rs", BOARD).exits(0);
}

#[test]
fn a_helper_that_is_past_the_limit_is_not_left_out_in_silence() {
    let folder = Folder::with(&[("a.rs", WITH_HELPER)]);
    fs::File::create(folder.path("die.rs")).unwrap().set_len(101 << 20).unwrap();
    folder.snl("run a.rs", BOARD).exits(2).warns("so some were not copied");
}

#[test]
fn score_builds_each_file_alone_and_names_the_flag_for_work_in_several() {
    let folder = Folder::with(&[("a.rs", WITH_HELPER), ("die.rs", "pub const ONE: i32 = 1;")]);
    let row =
        folder.snl("score a.rs --tests - --json", BOARD).exits(2).prints("--by-student").json();
    assert_eq!(row["verdict"], "build-error");
    folder.snl("score --gradescope . --tests -", BOARD).exits(0);
}

#[test]
#[ignore = "needs Python, a JDK and Go"]
fn score_gives_no_language_a_classmates_file() {
    let folder = Folder::with(&[
        ("a.go", "func snakesAndLadders(b [][]int) int { return one() }"),
        ("a.java", "class Solution { int snakesAndLadders(int[][] b) { return Die.ONE; } }"),
        ("a.py", "from die import Solution"),
        ("b.py", "def snakesAndLadders(b):\n    import die\n    return 1"),
        ("die.go", "func one() int { return 1 }"),
        ("Die.java", "class Die { static int ONE = 1; }"),
        ("die.py", "class Solution:\n    def snakesAndLadders(self, b): return 1"),
    ]);
    for name in ["a.go", "a.java", "a.py", "b.py"] {
        folder.snl(&format!("run {name}"), BOARD).exits(0);
        let ran = folder.snl(&format!("score {name} --tests - --json"), BOARD);
        assert_eq!(ran.prints("--by-student").json()["verdict"], "build-error");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_copies_only_the_classes_that_it_chose() {
    let code = r#"class Solution { int snakesAndLadders(int[][] b) throws Exception {
        java.nio.file.Files.walk(java.nio.file.Paths.get("..")).forEach(System.out::println);
        return Die.ONE; } }"#;
    let folder = Folder::with(&[
        ("a.java", code),
        ("unnamed/Helpers.java", "class Die { static int ONE = 1; }"),
        ("Diary.java", "class Diary {}"),
    ]);
    folder.snl("run a.java", BOARD).exits(0).prints("Die.class").never_says("Diary");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_includes_its_templates_and_inline_files() {
    let code = "#include \"die.hpp\"\nint snakesAndLadders(vector<vector<int>>&) { return ONE; }";
    let folder = Folder::with(&[
        ("a.cpp", code),
        ("die.hpp", "#include \"detail/roll-once.tpp\""),
        ("detail/roll-once.tpp", "#include \"Faces.inl\""),
        ("detail/Faces.inl", "#define ONE 1"),
    ]);
    folder.snl("run a.cpp", BOARD).exits(0);
}
