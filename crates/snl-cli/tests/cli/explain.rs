//! `snl explain`. The docs' examples pin its exact text.

use std::fs;

use crate::{run, snl};

/// 2 leads to 8, 8 to 9, and 5 to 1.
const BOARD: &str = "[[-1,9,-1],[-1,1,-1],[-1,8,-1]]";

#[test]
fn own_rolls_are_judged() {
    for (rolls, code, verdict) in [
        ("1,1", 0, "These rolls are a shortest win. The answer is 2."),
        ("6,2", 0, "shortest win"),
        ("4,4,1,1", 1, "win in 4, and waste 2 moves"),
        ("1", 1, "stop on square 8"),
        ("1,2", 1, "Roll 2 is illegal: a 2 from square 8 passes 9"),
        ("7", 1, "Roll 1 is illegal: a die has no 7"),
        ("-1,0", 1, "a die has no -1"),
        ("1,1,1", 1, "Roll 3 is illegal: the game is already won"),
        ("one", 2, "give whole numbers"),
    ] {
        run(&["explain", "--rolls", rolls], BOARD).exits(code).says(verdict);
    }
    snl("explain --rolls 1", "[[1,1,-1],[1,1,1],[-1,1,1]]").exits(1).says("no rolls win");
}

#[test]
fn every_board_is_explained_but_rolls_take_one() {
    assert_eq!(snl("explain", BOARD.repeat(3)).exits(0).out.matches("The answer is 2").count(), 3);
    snl("explain --rolls 1,1", BOARD.repeat(2)).exits(2).says("a second board");
}

#[test]
fn side_10_fits_80_columns_without_colour() {
    let text = snl("explain", snl("gen --size 10 --count 300 --seed 1", "").out).exits(0).out;
    assert_eq!(text.lines().find(|line| line.chars().count() > 80), None);
    assert!(!text.contains('\x1b'));
}

#[test]
fn past_side_50_there_is_the_route_alone() {
    let board = |side| snl(&format!("gen --size {side} --moves 3"), "").out;
    assert!(snl("explain", board(50)).exits(0).out.contains('┌'));
    assert!(!snl("explain", board(51)).exits(0).says("up to 50").says("3. From").out.contains('┌'));
}

#[test]
fn the_svg_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let explain = |board: &str| run(&["explain", "--svg", path.to_str().unwrap()], board);
    explain(BOARD).exits(0);
    let svg = fs::read_to_string(&path).unwrap();
    for part in ["<svg ", "A snake from 5 to 1", "A ladder from 2 to 8", "<polyline", "</svg>"] {
        assert!(svg.contains(part), "{part}");
    }
    explain("[[0]]").exits(2);
    explain(&snl("gen --size 51", "").out).exits(2).says("no SVG was written");
    assert_eq!(fs::read_to_string(&path).unwrap(), svg);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    snl("explain --svg absent/board.svg", BOARD).exits(2).says("cannot write absent/board.svg");
}
