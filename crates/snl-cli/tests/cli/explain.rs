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
    ] {
        run(&["explain", "--rolls", rolls], BOARD).exits(code).prints(verdict);
    }
    snl("explain --rolls one", BOARD).exits(2).warns("give whole numbers");
    snl("explain --rolls 1", "[[1,1,-1],[1,1,1],[-1,1,1]]").exits(1).prints("no rolls win");
}

#[test]
fn every_board_is_explained_but_rolls_take_one() {
    assert_eq!(snl("explain", BOARD.repeat(3)).exits(0).out.matches("The answer is 2").count(), 3);
    snl("explain --rolls 1,1", BOARD.repeat(2)).exits(2).warns("a second board");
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
    assert!(
        !snl("explain", board(51)).exits(0).prints("up to 50").prints("3. From").out.contains('┌')
    );
}

#[test]
fn the_svg_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let explain = |board: &str| run(&["explain", "--svg", path.to_str().unwrap()], board);
    explain(BOARD).exits(0);
    let svg = fs::read_to_string(&path).unwrap();
    for part in ["<svg ", "A snake from 5 to 1", "A ladder from 2 to 8", "Move 2: from 8", "</svg>"]
    {
        assert!(svg.contains(part), "{part}");
    }
    explain("[[0]]").exits(2);
    explain(&snl("gen --size 51", "").out).exits(2).warns("no SVG was written");
    assert_eq!(fs::read_to_string(&path).unwrap(), svg);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    snl("explain --svg absent/board.svg", BOARD).exits(2).warns("cannot write absent/board.svg");
}

#[test]
fn labels_do_not_run_together_and_the_wall_is_marked() {
    snl("explain", snl("gen --size 12 --family uniform --density 0", "").out).prints("│144 #24│");
    let wall = "[[1,1,-1],[1,1,1],[-1,1,1]]";
    assert_eq!(snl("explain", wall).prints("x the wall").out.matches("x│").count(), 6);
    snl("explain --svg -", wall).prints("the wall");
}

#[test]
fn a_sheet_has_every_board_and_no_answer() {
    let boards = |count| snl(&format!("gen --family classic --moves 7 --count {count}"), "").out;
    let sheet = snl("explain --no-answer --svg -", boards(30))
        .exits(0)
        .never_says("answer")
        .never_says("Move ");
    assert!(sheet.out.starts_with("<svg ") && sheet.out.contains("30. Fewest moves"));
    snl("explain --svg -", boards(2)).exits(0).prints("2. The answer is 7");
    snl("explain --svg -", boards(31)).exits(2).warns("up to 30 boards");
    snl("explain --no-answer", "[[1,1,-1],[1,1,1],[-1,1,1]]")
        .never_says("wall")
        .never_says("•")
        .never_says("-1");
}

#[cfg(unix)]
#[test]
fn the_svg_loses_nothing() {
    let folder = crate::Folder::with(&[("b.json", BOARD), ("log", "earlier\n"), ("real.svg", "")]);
    for line in ["b.json --svg b.json", "--svg ./b.json < b.json", "b.json --svg link.json"] {
        folder
            .shell(&format!("ln -sf b.json link.json; snl explain {line}"))
            .exits(2)
            .warns("is the input");
    }
    assert_eq!(folder.read("b.json"), BOARD);

    folder.shell("snl explain b.json --svg /dev/stdout >> log").exits(0);
    assert!(
        folder.read("log").starts_with("earlier\n┌") && folder.read("log").ends_with("</svg>\n")
    );
    folder
        .shell("ln -s real.svg link.svg; snl explain b.json --svg link.svg && test -L link.svg")
        .exits(0);
    assert!(folder.read("real.svg").starts_with("<svg "));
    folder
        .shell("chmod 604 real.svg; snl explain b.json --svg real.svg; ls -l real.svg")
        .prints("-rw----r--");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs script, for a terminal"]
fn colour_appears_on_a_terminal_unless_it_is_turned_off() {
    let folder = crate::Folder::with(&[("b.json", BOARD)]);
    let on_terminal = |setting| {
        folder.shell(&format!(
            "env -u CI -u NO_COLOR TERM=xterm {setting} script -qec 'snl explain b.json' /dev/null"
        ))
    };
    on_terminal("").exits(0).prints("\x1b[32m↑8");
    on_terminal("NO_COLOR=1").exits(0).prints("↑8").never_says("\x1b");
}

#[test]
fn a_picture_replaces_only_a_picture_or_an_empty_file() {
    let kept = [
        "[[-1,-1],[-1,",
        "4->14",
        "def snakesAndLadders(board):\n    return 1\n",
        "print('<svg></svg>')",
        "<html><svg></svg></html>",
        "<svg></svg>\nMy notes on this picture",
        "<svgs></svgs>",
        "\n",
    ];
    for text in kept {
        let folder = crate::Folder::with(&[("old.svg", text)]);
        let refusal = folder.snl("explain --svg old.svg", BOARD).exits(2);
        refusal.warns("old.svg is not an SVG picture").never_says("The answer is");
        assert_eq!(folder.read("old.svg"), text);
    }
    let from_an_editor = "\u{feff}<?xml version=\"1.0\"?>\r\n<!-- A logo -->\r\n\
        <!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\">\r\n\
        <svg\r\n  xmlns:xlink=\"x\"\r\n  width='1'><g/></svg>\r\n";
    for text in ["", "<svg/>", from_an_editor] {
        let folder = crate::Folder::with(&[("old", text)]);
        for _ in 0..2 {
            folder.snl("explain --svg old", BOARD).exits(0);
            assert!(folder.read("old").contains("A ladder from 2 to 8"));
        }
    }
}
