//! `snl suite` and `snl grade`.

use std::fs;

use serde_json::json;
use snl_oracle::Mistake;

use crate::{run, snl};

#[test]
fn the_suite_is_small_legal_and_covers_the_extremes() {
    let suite = snl("suite", "").exits(0).out;
    assert!(suite.lines().count() <= 60);
    snl("check", &*suite).exits(0);
    let answers = snl("solve --json", &*suite).out;
    for (side, moves) in [(2, 1), (3, 3), (3, -1), (19, 355), (20, 67), (20, 394), (20, -1)] {
        assert!(
            answers.contains(&format!(r#"{{"side":{side},"moves":{moves},"#)),
            "{side} {moves}"
        );
    }
    assert_eq!(snl("solve --json", snl("suite --to grid", "").out).out, answers);
}

#[test]
fn the_suite_fills_a_new_folder_and_refuses_a_used_one() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("a/tests");
    let write = || run(&["suite", "--to", "grid", "--out", folder.to_str().unwrap()], "");
    assert_eq!(write().exits(0).out, "");
    let mut paths: Vec<_> =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths[0].ends_with("01-empty-2.in") && paths[1].ends_with("01-empty-2.out"));
    let texts = |first| paths[first..].iter().step_by(2).map(|p| fs::read_to_string(p).unwrap());
    let boards: String = texts(0).collect();
    assert_eq!(boards, snl("suite --to grid", "").out);
    assert_eq!(texts(1).collect::<String>(), snl("solve", boards).out);
    write().exits(2).warns("is not empty");
}

#[test]
fn the_suite_gets_full_marks() {
    let names: Vec<_> = Mistake::all().iter().map(Mistake::name).collect();
    let grade = snl("grade --json", snl("suite", "").out).exits(0).json();
    assert_eq!(grade, json!({ "caught": names, "missed": [] }));
}

#[test]
fn the_boards_that_grade_offers_close_every_gap() {
    let weak = "[[-1,-1],[-1,3]]\n";
    assert_eq!(snl("grade --json", weak).exits(1).json()["caught"], json!([]));
    let advice = snl("grade", weak).exits(1).prints("Caught 0 of 24").out;
    let boards: String = advice.lines().filter(|line| line.starts_with("[[")).collect();
    snl("grade", boards).exits(0).prints("Caught 24 of 24 known mistakes with 24 boards.");
    snl("grade", "[[0]]").exits(2);
}

#[test]
fn a_mistake_gets_through_if_one_order_of_rolls_does() {
    snl("grade", "[[-1,-1,-1],[-1,-1,9],[-1,4,-1]]")
        .exits(1)
        .prints("end-blocks-landing gets through as some people write it.");
}

#[test]
fn a_range_of_moves_gives_each_answer_once_and_a_sheet_has_rules_and_a_key() {
    let boards = snl("gen --family classic --moves 5..10 --count 6 --seed 1", "").exits(0).out;
    let mut answers: Vec<u32> = snl("solve", &*boards).out.lines().flat_map(str::parse).collect();
    assert!(!answers.is_sorted());
    answers.sort_unstable();
    assert_eq!(answers, [5, 6, 7, 8, 9, 10]);
    snl("gen --family classic --moves 5..18", "").exits(2).warns("answers from 1 to 17");
    snl("gen --moves 9..5", "").exits(2).warns("rising range");

    let sheet =
        snl("explain --no-answer --svg -", &*boards).exits(0).prints("Name:").prints("from 1 to 6");
    assert_eq!(
        sheet.never_says("Rolls").never_says("paint-order").out.matches("______").count(),
        6
    );
    let key = snl("explain --svg -", "[[-1,-1],[-1,-1]] [[-1,-1,-1],[-1,-1,-1],[-1,-1,-1]]");
    key.prints("the answers").prints("Rolls: 3").prints("Rolls: 2, 6").never_says("Name:");
}

#[test]
fn no_hop_is_drawn_over_the_number_of_a_move() {
    let board = snl("gen --family classic --moves 9 --seed 1", "").out;
    let picture = snl("explain --svg -", board).exits(0).out;
    let first_number = picture.find("font-weight").unwrap();
    let last_hop = picture.find("Move 9:").unwrap();
    assert!(last_hop < first_number);
}

#[test]
fn grade_takes_sides_up_to_100() {
    let empty = |side| snl(&format!("gen --family uniform --density 0 --size {side}"), "").out;
    snl("grade", empty(100)).exits(1).prints("with 1 board");
    snl("grade", empty(101))
        .exits(2)
        .warns("<stdin>:1: the side is 101, but grade takes sides up to 100");
}
