//! `snl score`.

use serde_json::json;

use crate::{Folder, faulty, finish, snl, solution};

fn class() -> Folder {
    let five_sided = solution("right.rs").replace("square + 6", "square + 5");
    Folder::with(&[
        ("class/a/main.rs", &solution("right.rs")),
        ("class/b/main.rs", &five_sided),
        ("class/=1+1.rs", "impl Solution { ! }"),
        ("class/hangs.rs", &faulty("never-gives-up")),
        ("class/notes.txt", ""),
        ("class/.git/hook.py", ""),
    ])
}

#[test]
fn every_submission_gets_a_row_and_a_report() {
    let folder = class();
    let ran = folder
        .snl("score class --json --feedback out --timeout 1", "")
        .exits(2)
        .warns("notes.txt")
        .never_says("hook");
    let rows = ran.json_lines();
    let column =
        |name: &str| rows.iter().map(|row| row[name].clone()).collect::<serde_json::Value>();
    assert_eq!(column("verdict"), json!(["build-error", "pass", "wrong-answer", "timeout"]));
    assert_eq!(column("mistake"), json!([null, null, "five-sided-die", null]));

    let answers = snl("solve", snl("suite", "").out).out;
    let (total, impossible) = (answers.lines().count(), answers.matches("-1").count());
    assert_eq!(column("total"), json!([total, total, total, total]));
    assert_eq!(
        [0, 1, 3].map(|index| rows[index]["passed"].clone()),
        [None, Some(total), Some(total - impossible)].map(|count| json!(count))
    );

    assert_eq!(folder.read("out/a-main.rs.txt"), "Points: 6 of 6\n\nPassed all 1000 boards.\n");
    assert!(folder.read("out/b-main.rs.txt").contains("Known mistake: five-sided-die"));
    assert!(folder.read("out/=1+1.rs.txt").contains("does not build"));
    folder.snl("score class --feedback out", "").exits(2).warns("is not empty");
}

#[test]
fn the_teachers_own_tests_give_a_table_or_a_csv_of_text() {
    let folder = class();
    std::fs::write(
        folder.path("tests.txt"),
        "[[-1,-1],[-1,-1]]\n[[9,-1,-1],[-1,-1,-1],[-1,-1,-1]]",
    )
    .unwrap();
    std::fs::rename(folder.path("class/=1+1.rs"), folder.path("=1+1.rs")).unwrap();
    let csv = folder.snl("score class/a =1+1.rs --tests tests.txt --csv", "").exits(2);
    csv.prints(
        "file,verdict,passed,total,mistake,note,student,points,max_points,empty,one-portal,id,late\n",
    )
    .prints(r#""pass",2,2,"","","",2,2,1,1,"","false""#)
    .prints(r#""'=1+1.rs","build-error","",2,"#);
    folder
        .snl("score class/b --tests tests.txt", "")
        .exits(1)
        .prints("wrong-answer     1/2     1/2  e-      five-sided-die");
    folder.snl("score class/a class/a/main.rs --tests tests.txt --json", "").exits(0).json();
}

#[test]
fn a_function_that_passes_the_suite_goes_on_to_more_boards() {
    // The suite has no board of side 13.
    let code = faulty("none").replace("*calls += 1;", "if side == 13 { return 0; }");
    let folder = Folder::with(&[("a.rs", &code)]);
    let row = folder.snl("score a.rs --json", "").exits(1).json();
    assert_eq!([&row["passed"], &row["total"], &row["points"]], [60, 61, 5]);
    assert_eq!(row["parts"][5]["total"], row["parts"][5]["passed"].as_u64().unwrap() + 1);
    folder.snl("score a.rs --tests -", &snl("suite", "").out).exits(0);
}

#[test]
fn a_table_of_the_suites_answers_earns_nothing_and_the_report_agrees_with_the_points() {
    let suite = snl("suite", "").out;
    let answers = snl("solve", &*suite).out;
    let arms: String = suite
        .lines()
        .zip(answers.lines())
        .map(|(board, answer)| format!("{board:?} => {answer},"))
        .collect();
    let table = |otherwise: i32| {
        format!(
            r#"fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {{ match &*format!("{{board:?}}").replace(' ', "") {{ {arms} _ => {otherwise} }} }}"#
        )
    };
    let folder =
        Folder::with(&[("a.rs", &table(0)), ("b.rs", &table(-1)), ("c.rs", &faulty("fixed-size"))]);
    let rows = folder.snl("score . --json --feedback out", "").exits(1).json_lines();
    for (row, (name, points)) in rows.iter().zip([("a", 0), ("b", 0), ("c", 5)]) {
        let report = folder.read(&format!("out/{name}.rs.txt"));
        let parts = report.lines().find(|line| line.starts_with("Parts:")).unwrap();
        assert_eq!(
            (&row["points"], parts.matches("passes").count()),
            (&json!(points), points),
            "{report}"
        );
    }
}

#[test]
fn tests_that_are_all_impossible_earn_their_point() {
    let folder = Folder::with(&[("a.rs", &solution("right.rs"))]);
    let row = folder.snl("score a.rs --tests - --json", "[[1,1,-1],[1,1,1],[-1,1,1]]").json();
    assert_eq!([&row["points"], &row["max_points"]], [1, 1]);
}

#[test]
fn a_missing_toolchain_is_not_a_zero() {
    let folder = Folder::with(&[("a.go", &solution("right.go"))]);
    let row = finish(folder.command("score . --json").env("PATH", ""), "").exits(2).json();
    assert_eq!((&row["verdict"], &row["passed"]), (&json!("not-run"), &json!(null)));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "keeps every processor busy"]
fn crowding_does_not_turn_a_right_solution_into_a_timeout() {
    // It works until it has had half a second of processor time, however long that takes.
    let code = r#"fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {
        let ticks = || std::fs::read_to_string("/proc/self/stat").unwrap().split(' ').skip(13).take(2).flat_map(str::parse::<u32>).sum::<u32>();
        while ticks() < 50 {}
        1
    }"#;
    let names: Vec<String> = (0..8).map(|number| format!("{number}.rs")).collect();
    let files: Vec<(&str, &str)> = names.iter().map(|name| (&**name, code)).collect();
    Folder::with(&files)
        .snl("score . --jobs 8 --timeout 1 --tests -", "[[-1,-1],[-1,-1]]")
        .exits(0);
}

#[test]
#[ignore = "slow"]
fn no_constant_answer_earns_a_point_and_every_part_has_several_tests() {
    let constant =
        |answer: i32| format!("fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {{ {answer} }}");
    let folder = Folder::with(&[
        ("a.rs", &constant(-1)),
        ("b.rs", &constant(1)),
        ("c.rs", &faulty("fixed-size")),
    ]);
    let rows = folder.snl("score . --json", "").exits(1).json_lines();
    assert_eq!(rows.iter().map(|row| &row["points"]).collect::<Vec<_>>(), [0, 0, 5]);
    assert_eq!((&rows[0]["max_points"], &rows[0]["student"]), (&json!(6), &json!(null)));
    assert_eq!(rows[0]["parts"][4]["passed"], rows[0]["parts"][4]["total"]);

    for (judge, count) in
        [("leetcode", 6), ("baekjoon", 1), ("hackerrank", 2), ("geeksforgeeks", 3)]
    {
        let command = format!("score a.rs --judge {judge} --json");
        let row = finish(folder.command(&command).env("PATH", ""), "").json();
        let parts = row["parts"].as_array().unwrap();
        assert_eq!((parts.len(), &row["points"]), (count, &json!(null)));
        assert!(parts.iter().all(|part| part["total"].as_u64() >= Some(4)), "{judge}: {row}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_what_it_has_finished() {
    let right = solution("right.rs");
    let stuck = "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { loop { std::thread::park() } }";
    // The third is finished but not yet written when the fourth starts and sends the signal.
    let stopper = stuck.replace("loop", r#"std::process::Command::new("kill").arg(std::os::unix::process::parent_id().to_string()).status(); loop"#);
    let folder =
        Folder::with(&[("a.rs", &right), ("b.rs", stuck), ("c.rs", &right), ("d.rs", &stopper)]);
    let ran = folder
        .snl("score . --jobs 2 --timeout 100 --json --feedback out --no-sandbox", "")
        .exits(130);
    let rows = ran.warns("2 of 4 rows missing").json_lines();
    assert_eq!(rows.iter().map(|row| &row["file"]).collect::<Vec<_>>(), ["./a.rs", "./c.rs"]);
    assert!(
        folder.read("out/c.rs.txt").starts_with("Points: 6 of 6")
            && !folder.path("out/b.rs.txt").exists()
    );
}

#[test]
fn grade_reads_a_folder_of_tests_and_points_to_score_for_solutions() {
    for path in ["class", "class/a/main.rs"] {
        class().snl(&format!("grade {path}"), "").exits(2).warns(&format!("snl score {path}"));
    }
    let tests = Folder::with(&[]);
    tests.snl("suite --out test", "").exits(0);
    tests.snl("grade test", "").exits(0).prints("with 60 boards");
    class().snl("score class/notes.txt", "").exits(2).warns("no solution found");
}
