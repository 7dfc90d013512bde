//! The fuzzer passes the core, and fails every wrong solver.

use assert_cmd::cargo::cargo_bin_cmd;
use snl_oracle::Mistake;

fn fuzz(arguments: &str, threads: &str, code: i32) -> String {
    let mut command = cargo_bin_cmd!("xtask");
    command.arg("fuzz").args(arguments.split(' ')).env("RAYON_NUM_THREADS", threads);
    String::from_utf8(command.assert().code(code).get_output().stdout.clone()).unwrap()
}

#[test]
fn a_passing_run_says_what_it_covered() {
    let report = fuzz("--seed 1 --start 3000 --count 2400", "2", 0);
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "on 2400 boards",
        "needs-snake 240",
        "periodic 240",
        "from off the board 172",
        "21 to 64 127",
        "65 to 100 2",
        "101 to 1000 1",
        "longest",
    ] {
        assert!(report.contains(part), "{part} in {report}");
    }
}

#[test]
fn the_exhaustive_run_ends_with_the_last_board() {
    assert!(fuzz("--exhaustive --start 10000000", "2", 0).contains("on 25 boards"));
}

#[test]
fn every_mistake_is_caught_shrunk_and_repeated_on_any_number_of_threads() {
    for mistake in Mistake::all() {
        let report = fuzz(&format!("--seed 5 --count 300 --mistake {}", mistake.name()), "3", 1);
        let rows: Vec<Vec<i32>> = serde_json::from_str(report.lines().nth(1).unwrap()).unwrap();
        assert!(rows.len() <= 8, "{report}");
        assert_ne!(mistake.answer(&rows).ok(), snl_core::snakes_and_ladders(&rows).ok());
        let (_, repeat) = report.trim_end().split_once("cargo xtask fuzz ").unwrap();
        assert_eq!(fuzz(repeat, "1", 1), report);
    }
}
