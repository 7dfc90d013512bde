//! The reader's rules, one case each, and its properties.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use snl_core::Board;
use snl_gen::{Family, Generator, Judge};

use super::pasted::skim;
use super::{Format, Matrix, Pairs};
use crate::text::decoded;

/// Hands over a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn read_as(from: Option<Format>, source: impl Read) -> (Vec<Board>, Option<String>) {
    let mut boards = Vec::new();
    let sink = &mut |matrix: &Matrix| {
        boards.push(matrix.board()?);
        Ok(())
    };
    let result = match from {
        Some(format) => format.read("f", &mut decoded(source), sink),
        None => Format::Json.read_or_matrices("f", &mut decoded(source), sink),
    };
    (boards, result.err().map(|error| error.in_file("f").to_string()))
}

/// One byte at a time never takes the fast path, so this holds the two paths to each other.
fn read(text: impl AsRef<[u8]>) -> (Vec<Board>, Option<String>) {
    // The fast path needs room after a cell.
    let is_utf16 = matches!(text.as_ref(), [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let text = [text.as_ref(), if is_utf16 { &[] } else { &[b' '; 140] }].concat();
    let whole = read_as(None, &text[..]);
    assert_eq!(whole, read_as(None, Trickle(&text, 1)));
    whole
}

/// In a case, `@` is this board in JSON, and `~` in lines of numbers.
fn expand(case: &str) -> String {
    case.replace('@', "[[-1,-1,-1],[-1,5,-1],[-1,9,-1]]").replace('~', "-1 -1 -1\n-1 5 -1\n-1 9 -1")
}

#[test]
fn boards_are_found_in_whatever_surrounds_them() {
    let board = Board::from_portals(3, [(2, 9), (5, 5)]).unwrap();
    for (case, count) in [
        ("[@, @]", 2),
        ("@@ @,@", 4),
        (r#"{"rolls": [1, 2, 6], "board": @, "expected": [3, -1]}"#, 1),
        ("{\n\"rolls\": [\n1,\n2\n],\n\"board\": @,\n\"side\":\n3\n}", 1),
        (r#"{"url": "https://x.example/#a", "title": "a # b // c", "board": "@"}"#, 1),
        ("{'name': 'a # b', 'board': @} # @", 1),
        ("Case #1: @\nIn C#, it's at https://x.example/*: @", 2),
        ("#[case(@, 1)]\n#[[-1,-1],[-1,-1]]\n// @\n/* @\n@ */", 1),
        ("void t() { assertEquals(-1, s.solve(@)); assertEquals(4, f(board[0][0])); }", 1),
        ("int main() { int b[3][3] = {{-1,-1,-1},{-1,5,-1},{-1,9,-1}}; f(1, 2); }", 1),
        ("[3][3]int{[3]int{-1,-1,-1}, [3]int{-1,5,-1}, []int{-1,9,-1}}", 1),
        ("vec![[-1,-1,-1].to_vec(), [-1,5,-1].to_vec(), [-1,9,-1].to_vec()]", 1),
        ("np.array([[-1., -1., -1.], [-1., 5., -1.], [-1., 9., -1.]], dtype=float)", 1),
        ("&[&[-1,-1,-1] as &[_], &[-1,5,-1], &[-1,9,-1]] as &[&[_]]", 1),
        ("cases := []T{{[3][3]int{{-1,-1,-1},{-1,5,-1},{-1,9,-1}}, -1}}", 1),
        ("((-1, -1, -1), (-1, 5, -1), (-1, 9, -1,),)", 1),
        ("[[-1,-1,-1],\n#[-1,-1,-1],\n[-1,5/* 6 */,-1],[-1,9,-1#2\n]]", 1),
        ("Cells are in [-1, 9] (see [1]), from (2, 0) to (0, 2). :) :(\nboard = @", 1),
        ("Input\n@\nOutput\n1\nExpected\n-1\n@\n1", 2),
        ("1) Board (week 3\n~", 1),
        ("3 x 3\n~\n\n25 December 2026\n~\nOutput: -1", 2),
        ("3\n~\n3\n~\n\n~\n@\n~", 5),
        ("# one\n~\n# two\n~", 2),
        ("sep=;\nA;B;C\n\"-1\";\"-1\";\"-1\";;\n;;\n'-1';5.0;-1\n\n-1;0.9e1;-1e0;", 1),
        ("\t-1\t-1\t-1\t\t\r\t-1\t+5\t–1\r\t-1\t09\t-1\r", 1),
        (
            "Board (a)\n[-1, -1, -1],\n[-1, 5, -1],\n[-1, 9, -1]\n\n3\n(-1 -1 -1)\n(-1 5 -1)\n(-1 9 -1)",
            2,
        ),
        ("| a | b | c |\n|---|:-:|---|\n| -1 | -1 | -1 |\n| -1 | 5 | -1 |\n| -1 | 9 | -1 |\n@", 2),
        ("┌──┬──┬──┐\n│-1│-1│-1│\n├──┼──┼──┤\n│-1│ 5│-1│\n│-1│ 9│-1│\n└──┴──┴──┘", 1),
        ("a:\n  - [-1, -1, -1]\n  - [-1, 5, -1]\n  - [-1, 9, -1]\nb: @", 2),
        ("[[-1，-1，-1]，[-1，５，-1]，[-1，9，-1]]", 1),
        ("[[-1,-1,-1],[np.int64(-1),np.int64(5),-1],array([-1,9,-1])]", 1),
        ("A = [-1 -1 -1; -1 5 -1\n  ; -1 9 -1;];", 1),
        ("- #1: @\n#2: @", 2),
        ("Board 1\n~\nBoard 2\n~", 2),
        (",,,\n,-1,-1,-1\n,-1,5,-1\n,-1,9,-1", 1),
        ("cases = [(1, @), (-1, @), (@, -1), (@, -1)]", 4),
        ("solve(\"\"\"\n~\n\"\"\")", 1),
        ("2\n3\n~\n3\n~", 2),
        ("Input\n@\nStdout\ndeque([(1, 0)])\n{1}\n[]\n[1, 2, 9]\n1 0\n2 1\n3 1\nOutput\n-1", 1),
        ("@\n    todo = deque([1])\n    print(max(1, 2), min(3, 4), [[1, 0], [2, 1], [9, 2]])", 1),
        ("{\"boards\": [@, @, @], \"expected\": [3, -1, 2]}\nOutput\n-1\n3\n-1", 3),
        (
            "for up in range(n-1,-1,-1):\n  for c in range(n - 1, -1, -1):\n    for i in range(5, -1, -1):\n@",
            1,
        ),
        ("@\nrows = [b[r] for r in range(len(b)-1, -1, -1)] + list(zip(range(n-1,-1,-1), b))", 1),
        ("fn f() { [] }\n@\nrows = [[] for _ in b]; d = [[-1] * n for _ in b]", 1),
        ("@\nif (d[n] == -1 ? -1 : b[-1][-1]) return (-1, -1);", 1),
        ("return new int[]{-1, -1};\n@", 1),
        ("id,board\n#1,\"@\"\n#22;@\n(#3) @\n#5,-1,-1", 3),
        ("\u{feff}@\n\u{feff}~\x1a", 2),
    ] {
        assert_eq!(read(expand(case)), (vec![board.clone(); count], None), "{case}");
    }
}

#[test]
fn nothing_is_misread_or_dropped_in_silence() {
    for (case, before, error) in [
        ("[]", 0, "f:1: the board is empty"),
        ("@\n[[]]", 1, "f:2: the board must be square, but is 1 × 0"),
        ("[[null,-1],[-1,-1]]", 0, "f:1: board[0][0] (square 4) is \"null\""),
        ("[\n[\nnull,\n-1],\n[-1,\n-1]]", 0, "f:3: board[0][0] (square 4) is \"null\""),
        ("vec![vec![-1,x,-1],vec![-1,-1,-1],vec![-1,-1,-1]]", 0, "board[0][1] (square 8) is \"x\""),
        ("@\n[[\"-1\",\"-1\"],[\"-1\",\"-1\"]]", 1, "f:2: board[0][0]"),
        ("[[-1,,-1],[-1,-1]]", 0, "board[0][1] is empty"),
        ("[[-1,-1,,],[-1,-1]]", 0, "is empty"),
        ("[[-1,-1],null,[-1,-1]]", 0, "board[1] is \"null\""),
        ("[[-1,-1],[-1,-1],null]", 0, "board[2] is \"null\""),
        ("[[-1,-1],,[-1,-1]]", 0, "board[1] is empty"),
        ("[[-1,-1],[],[-1,-1]]", 0, "row board[0] has length 2, but 3 rows"),
        ("[[3] [-1 -1] [-1 -1]]", 0, "row board[0] has length 1"),
        ("[[-1 -1] [] [-1 -1]]", 0, "but 3 rows"),
        ("[[-1,-1],[x],[-1,-1]]", 0, "board[1][0] is \"x\""),
        ("@\n[[-1] * 3] * 3", 1, "f:2: board[1] is \"3\""),
        ("[[-1,-1],3,[-1,-1]]", 0, "board[1] is \"3\""),
        ("[[-1,-1},[-1,-1]]", 0, "\"}\" comes before the \"]\" that closes row board[0]"),
        ("[[-1,-1,-1],[2,3,4},[-1,-1,-1]]", 0, "that closes row board[1]"),
        ("[-1,-1,-1]\n[-1,-1,-1]\n[2,3,4", 0, "f:3: board[2][3] is cut off"),
        ("[[-1,-1],[-1,-1]", 0, "the input ends before the \"]\" that closes the board"),
        ("[[-1,-1],\n@", 0, "f:1: this row of cells is in no board"),
        ("[@,\n@,", 2, "closes a list"),
        ("@\n[[", 1, "the input ends before"),
        ("@,[-1,-1,-1]]", 1, "f:1: this row of cells is in no board"),
        ("board = [-1,-1],\n[-1,-1],\n[-1,-1]", 0, "is in no board"),
        ("@\n[-1,-1,-1]\n@", 1, "f:2: the board must be square, but is 1 × 3"),
        ("@\n-1 -1 -1", 1, "f:2: the board must be square, but is 1 × 3"),
        ("[-1,-1]\n[-1,x,-1]", 0, "f:2: board[1][1] is \"x\""),
        ("[\n[-1,\n0],\n[-1,\n-1]]", 0, "f:3: board[0][1] (square 3) is 0"),
        ("[\r[\r0,-1],\r[-1,-1]]", 0, "f:3: board[0][0] (square 4) is 0"),
        ("~\n-1 -1 -1", 0, "f:4: the board must be square, but is 4 × 3"),
        ("~\nmore\n-1 -1 -1", 1, "f:5: the board must be square"),
        ("~\n-1 x -1", 0, "f:4: board[3][1] is \"x\""),
        ("~\n3 x 4", 0, "f:4: board[3][1] is \"x\""),
        ("x -1 -1\n~", 0, "f:1: board[0][0] is \"x\""),
        ("~\n-1 -1 -1 (last)", 0, "f:4: this row of cells is in no board"),
        ("~\n3", 0, "f:4: this number stands alone"),
        ("-1 -1 -1\nx x x\n-1 -1 -1\n-1 -1 -1", 0, "is 1 × 3"),
        ("-1\t\t-1\n-1\t\t-1", 0, "f:1: board[0][1] is empty"),
        (
            "about -1,-1\n-1,3",
            0,
            "board[0][0] is \"about\", but must be -1 or a whole number from 1 to n²",
        ),
        ("-1,-1,-1\n,5,-1\n-1,9,-1", 0, "f:2: board[1][0] (square 6) is empty"),
        ("-1,-1,-1\n-1,#N/A,-1\n-1,-1,-1", 0, "f:2: board[1][1] (square 5) is \"#N/A\""),
        ("#DIV/0!,-1,-1\n-1,-1,-1", 0, "f:1: board[0][0] is \"#DIV/0!\""),
        ("4\n~", 0, "f:1: the side is given as 4, but row board[0] has 3 cells"),
        ("3\n~\n-1 -1 -1", 1, "f:5: the board must be square"),
        ("3\n~\n3\n", 1, "f:5: the side is given as 3, but no board follows"),
        ("@ /* @", 1, "this comment is never closed"),
        ("[[-1,1.0000000000000000001],[-1,-1]]", 0, "is \"1.0000000000000000001\""),
        ("[[-1,1e30],[-1,-1]]", 0, "is \"1e30\""),
        ("[[-1,-4294967297],[-1,-1]]", 0, "is -4294967297,"),
        ("[[-1,\x1bc],[-1,-1]]", 0, "is \"\\u{1b}c\""),
        ("[[null,null],[null,3]]\n@", 0, "f:1: board[0][0] (square 4) is \"null\""),
        ("@\nvec![vec![0,0],vec![0,0]]", 1, "f:2: board[0][0] (square 4) is 0"),
        ("@\n[]\n@", 1, "f:2: the board is empty"),
        ("@\n[[0]]", 1, "f:2: the side is 1"),
        ("@\n0 0\n0 0", 1, "f:2: board[0][0] (square 4) is 0"),
        ("board = [-1,-1,-1,3]\n@", 0, "f:1: this row of cells is in no board"),
        ("@\n[-1,-1,-1,3]", 1, "a flat list"),
        ("@\nrow 0: -1 5 3\nrow 1: 2 3 4\nrow 2: -1 2 3", 1, "f:4: this row of cells"),
        ("@\n<tr><td>-1</td><td>-1</td></tr>", 1, "f:2: this row of cells"),
        (",0,1,2\n0,-1,-1,-1\n1,-1,-1,-1\n2,-1,9,-1", 0, "header"),
        ("a -1 -1\nb -1 3", 0, "index"),
        ("1 -1 -1\n2 -1 3", 0, "index"),
        ("[[-1,-1,-1],[-1,-1,-1],[-1,9,-\n1]]", 0, "f:1: a line break splits a number"),
        ("[[-1,-1,-1],[-1,-1,-1],[-1,1\n2,-1]]", 0, "wrapped"),
        ("/**\n * @\n */", 0, "f:1: no board found: these cells are inside a comment"),
        (r#"{"input": "2\n-1 3\n-1 3\n"} @"#, 0, "f:1: this row of cells"),
        (r#"@ run("3\n-1 2 3\n4 5 6\n7 8 -1")"#, 1, "f:1: this row of cells"),
        (
            "[\n [\n  -1,\n  -1\n ],\n [\n  -1,\n  3\n ]\n]\n2\n-1 -1\n-1 3\n2\n-1 -1\n-1 5\n",
            2,
            "f:16: board[1][1]",
        ),
        ("2 1\n4 40\n45 92\n95 7", 0, "--from baekjoon"),
        ("1\n1\n4 40\n1\n95 7", 0, "--from hackerrank"),
        ("n = 5, lad[] = [4, 12], sn[] = [23, 2]", 0, "--from geeksforgeeks"),
        ("4 60\n63 97\n80 11", 0, "--from pairs"),
        ("4->60, 80->11", 0, "--from pairs"),
        ("[[1,2,3],[4,5,6]]", 0, "must be square, but is 2 × 3"),
        ("Input: ~", 0, "f:1: this line has words before the first row"),
        ("Input: -1 -1\n-1 -1\n-1 3", 0, "f:1: this line has words before the first row"),
        ("@\n. . .\n. 9 .\n. . 2", 1, "f:2: the grid that begins here has marks"),
        ("@\nboard 2: -1 3\n-1 2", 1, "f:2: this line has words before the first row"),
        ("@\n[[− 1, − 1, − 1], [− 1, 5, − 1], [− 1, 9, − 1]]", 1, "f:2: a space splits -1"),
        ("@\n- 1 - 1 - 1\n- 1 5 - 1\n- 1 9 - 1", 1, "f:2: a space splits -1"),
        ("\0@", 0, "binary data"),
    ] {
        let (boards, found) = read(expand(case));
        let found = found.unwrap_or_default();
        assert!(found.contains(error) && boards.len() == before, "{case}: {found}, {boards:?}");
    }
}

#[test]
fn endless_input_is_refused_with_a_short_message() {
    for (start, repeated, error) in [
        ("[[", "-1,", "over 4096 cells"),
        ("", "-1 ", "over 4096 cells"),
        ("[", "[-1,-1],", "over 4096 rows"),
        ("", "-1 -1\n", "over 4096 rows"),
        ("", "[", "more than 32 deep"),
        ("[[", "9", "far too long"),
        ("", "x", "far too long"),
        ("", "\0", "binary data"),
    ] {
        // The input fails if it is read to its end.
        let text = start.to_owned() + &repeated.repeat(2_000_000 / repeated.len());
        let mut rest = text.as_bytes();
        let found = read_as(None, &mut rest).1.unwrap();
        assert!(found.contains(error) && found.len() < 150 && !rest.is_empty(), "{found}");
    }
    let nested = |depth: usize| "[".repeat(depth - 2) + &expand("@") + &"]".repeat(depth - 2);
    assert!(read(nested(32)).1.is_none() && read(nested(33)).1.is_some());
}

fn skimmed(text: &[u8]) -> Option<(usize, Vec<i32>)> {
    let mut cells = Vec::new();
    let (length, _) = skim::row(&[text, &[b'x'; 140]].concat(), &mut cells)?;
    Some((length, cells))
}

#[test]
fn the_fast_path_reads_up_to_eight_digits_and_stops_at_anything_else() {
    let cells = vec![0, 7, 42, -1, 399, 16_777_216, 99_999_999];
    assert_eq!(skimmed(b"0,7, 42,-1,399,16777216,99999999,123456789,1]"), Some((32, cells)));
    for odd in ["-", "--1", "-12", "0-1", "1-", "1.0", "1/", "-01", ""] {
        assert_eq!(skimmed(format!("5,{odd},5]").as_bytes()), Some((1, vec![5])), "{odd}");
    }
    for other in
        (0..=255).filter(|byte: &u8| !byte.is_ascii_digit() && !b", \t]};\n".contains(byte))
    {
        assert_eq!(skimmed(&[b'1', other, b',']), None);
        assert_eq!(skimmed(&[b'-', b'1', other, b',']), None);
    }
}

#[test]
fn other_judges_list_portals() {
    let board = Board::from_portals(10, [(3, 90), (95, 7)]).unwrap();
    let hackerrank = |text: &str| read_as(Some(Format::HackerRank), text.as_bytes());
    let baekjoon = |text: &str| read_as(Some(Format::Baekjoon), text.as_bytes());
    assert_eq!(hackerrank("2\n1\n3 90\n1\n95 7\n1\n3 90\n1\n95 7"), (vec![board.clone(); 2], None));
    assert_eq!(hackerrank("1\n1,1\n3,90\n95,7"), (vec![board.clone()], None));
    for format in [Format::Baekjoon, Format::HackerRank] {
        let boards: Vec<Board> = Judge::HackerRank.trials(1).take(25).collect();
        let mut text = Vec::new();
        format.write(boards.clone(), &mut text).unwrap();
        assert_eq!(read_as(Some(format), &text[..]), (boards, None));
    }
    assert_eq!(baekjoon("1 1\r\n3 90\r\n95 7\r\n"), (vec![board], None));
    for (text, error) in [
        ("1 1\n3 90\n3 2", "f:3: board[9][2] (square 3) has a second portal"),
        ("1 1\n3 90\n95 101", "f:3: board[0][5] (square 95) is 101"),
        ("1 0\n101 3", "f:2: a portal starts on square 101"),
        ("1 0\n3 -1", "f:2: a portal's end is \"-1\""),
        ("1 1\n3 90\n", "the input ends before a portal's start"),
        ("1 0\n3 90\n95 7", "f:3: \"95\" is more than the counts call for"),
    ] {
        assert!(baekjoon(text).1.unwrap().contains(error), "{:?}", baekjoon(text).1);
    }
}

fn read_pairs(text: &str) -> Result<Vec<(u32, u32)>, String> {
    let game = Pairs { squares: 100, off_board: false };
    let track = super::read_pairs(game, "f", &mut decoded(text.as_bytes()));
    track.map(|game| game.track.portals().collect()).map_err(|error| error.in_file("f").to_string())
}

#[test]
fn pairs_are_read_as_people_write_them() {
    for text in [
        "4->14, 80->11",
        "Ladders: 4-14\r\nSnakes: 80 - 11 # the 2nd",
        "Snakes and Ladders\n\n- 4 TO 14\n- from 80 to 11",
        "ladders = {4: 14}; snakes = {80: 11}",
        "let pairs: [(u32, u32); _] = [(4, 14), (80, 11)];",
        "from;to\n\"4\";\"14\"\n80.0\t11.0",
        "4 → 14\n80–11\n",
        r#"[{"from": 4, "to": 14}, {"start": 80, "end": 11}]"#,
        "Ladder 1: 4 -> 14\nSnake 1: 80 -> 11",
        "1. 4-14\n2) from 80 to 11",
        "colour,from,to,note\nred,4,14,checked\nblue,80,11,",
        "Sprünge: 4-14, 80-11",
        "4,14,ladder\n80,11,snake",
        "ladders.put(4, 14)\nsnakes.put(80, 11)",
        "My board, from the start\n4->14\n80->11",
        "Snake game\njumps[4] = 14\nboard.put(80, 11)",
        "{\n \"ladders\": [\n  [\n   4,\n   14\n  ]\n ],\n \"snakes\": [\n  [\n   80,\n   11\n  ]\n ]\n}",
        "[\n{\n\"end\": 14,\n\"start\": 4,\n\"type\": \"ladder\"\n},\n{\n\"end\": 11,\n\"start\": 80,\n\"type\": \"snake\"\n}\n]",
        "{\n \"4\": 14,\n \"80\": 11\n}",
        "| 4 | 14 |\n|---|---|\n| 80 | 11 |",
        "Ladders: 4-14\nSlides: 80->11\nYoungest player starts",
        "Game start\n4,14\n80,11 (snake)",
        "Game start\nLadders\n4 14\nSnakes\n80 11",
        "End to end\n4->14\n#1 of many\n#9 31\n80->11",
        r#"{"ladders": {"4": 14}, "slides": {"80": 11}}"#,
        r#"{"faith": [4, 14], "greed": [80, 11]}"#,
        "to,from\n14,4\n11,80",
        "Game start\n4 14\n80 11",
        "#,from,to\n1,4,14\n2,80,11",
        "| # | To | From |\n|---|---|---|\n| 1 | 14 | 4 |\n| 2 | 11 | 80 |",
        "#\tfrom\tto\n4\t14\n80\t11",
        "#, as on page 3, from 5 to 9\n4 14\n80 11",
        "- from: 4\n\n  # a ladder\n  to: 14\n- from: 80\n \r\n  to: 11",
        "| Id | Start | End | Length | Note |\n|---|---|---|---|---|\n| 1 | 4 | 14 | 10 | |\n| 2 | 80 | 11 | 69 | 2nd longest |",
        "id from to\n1 4 14\n2 80 11",
        "note,start,end,length\n\"short, 3\",4,14,10\n\"see 20, 30\",80,11,69",
        "weight;start;end;note\n0,5;4;14;\n1,5;80;11;long, red",
        "type,start,end,note\nladder,4,14,short, red\n80,11",
        "\"id,from,to\"\n\"1,4,14\"\n\"2,80,11\"",
        "jumps:\n  - from: 4\n    to: 14\n    type: ladder\n  - end: 11\n    start: 80\n    type: snake",
    ] {
        assert_eq!(read_pairs(text), Ok(vec![(4, 14), (80, 11)]), "{text}");
    }
}

#[test]
fn one_game_may_have_its_pairs_in_lists_of_any_names() {
    for text in [
        "Ladders: 4-14\nSnakes: 80-11\nMore ladders: 9->31",
        r#"{"ladders": [[4, 14]], "snakes": [[80, 11]], "extraladders": [[9, 31]]}"#,
        r#"{"ladders": [[4, 14]], "snakes": [[80, 11]], "more_ladders": [[9, 31]]}"#,
        "ladder = {4: 14, 9: 31}\nsnake = {80: 11}",
        "Ladder positions:\n4-14\n9-31\nSnakes:\n80-11",
        "ladders = List.of(new Pair(4, 14), new Pair(9, 31));\nsnakes = List.of(new Pair(80, 11));",
        r#"{"ladders": [{"from": 4, "to": 14, "colour": "red"}, {"from": 9, "to": 31}], "snakes": [[80, 11]]}"#,
    ] {
        assert_eq!(read_pairs(text), Ok(vec![(4, 14), (9, 31), (80, 11)]), "{text}");
    }
}

#[test]
fn more_of_both_kinds_and_a_row_that_only_looks_like_totals_are_read() {
    for text in [
        "Ladders: 4-14\nSnakes: 20-11\nMore ladders: 24->25\nMore snakes: 60->3",
        r#"{"ladders": [[4, 14]], "snakes": [[20, 11]], "extraLadders": [[24, 25]], "extraSnakes": [[60, 3]]}"#,
        "name,from,to\nA,4,14\nB,20,11\nC,24,25\nD,60,3",
        "from,to\n4,14\n60,3\n20,11\n24,25",
    ] {
        assert_eq!(read_pairs(text), Ok(vec![(4, 14), (20, 11), (24, 25), (60, 3)]), "{text}");
    }
    for text in
        ["from,to\n4,14\n20,11\n24,25", "type,from,to\nladder,4,14\nsnake,20,11\nLadder,24,25"]
    {
        assert_eq!(read_pairs(text), Ok(vec![(4, 14), (20, 11), (24, 25)]), "{text}");
    }
}

#[test]
fn no_pair_shifts_in_silence() {
    for (text, error) in [
        ("4 60\n63\n80 11", "f:2: 63 has no partner on its line"),
        ("4-14, 9, 21-42, 28", "between two pairs"),
        ("Week 3, board 2\n4 14", "f:1: 3 has no partner"),
        ("1. 4->14 2. 5->20", "is a number missing"),
        ("4 <- 14", "4 has no partner"),
        ("4.5 14.5", "4 has no partner"),
        ("from: 4 9\nto: 14 31", "f:1: this line lists only starts"),
        ("[[-1,-1],[-1,3]]", "negative"),
        ("4 14\n\n1-38", "f:3: the pair 1→38 starts on square 1, where play starts: if it starts"),
        ("4 14\n4 15", "f:2: the pair 4→15 is the second on square 4"),
        ("4 101", "use --squares"),
        ("4 99999999999", "too large"),
        ("to from\n14 4", "f:1: this line puts the ends first"),
        ("Snakes and Ladders (ages 3-99)\n4->14", "f:1: beside \"ages\""),
        ("4->14\n2 to 4 players", "f:2: beside \"players\""),
        (
            "int[] ladderStarts = {4, 28};\nint[] ladderEnds = {14, 94};",
            "f:1: this line lists only",
        ),
        ("{\n\"bottoms\": [\n4,\n28\n]}", "f:3: this line lists only"),
        ("type,bottom,top\nladder,4,14\nsnake,7,97", "f:3: 7→97 is given as a snake, but leads up"),
        ("Ladders (top bottom)\n40 4", "f:2: 40→4 is given as a ladder"),
        ("Ladder 1: 4 -> 40\nLadder 2: 45", "f:2: 45 has no partner"),
        ("[\n[4],\n[14]]", "f:2: 4 has no partner"),
        ("2 1\n4 40\n45 92\n95 7", "use --from baekjoon"),
        ("Finish,Start,Type\n14,4", "f:1: this line puts the ends first"),
        ("{\"snakes\": [[99, 2]],\n\"grid\": [5, 20]}", "f:2: 5 and 20 have a key of their own"),
        ("{\"ladders\": [[4, 14]]}\n{\"ladders\": [[5, 20]]}", "f:2: a second game"),
        ("Ladders\n4 14\nSnakes\n9 2\n\nLadders\n5 20\nSnakes\n30 3", "f:7: a second game"),
        ("ages = (3, 99)\njumps = {4: 14}", "f:1: 3 and 99 have a key of their own"),
        ("Ladders\n#1 4 -> 14\nSnakes\n80 -> 11", "f:2: a # begins a comment"),
        ("Board\n4,47,12,20\n44,91,30,38", "f:2: this row and the next may be the starts"),
        ("- from: 4\n- from: 80\n  to: 11", "f:1: 4 has no partner"),
        ("id,from,to,type\n1,4,14,snake", "f:2: 4→14 is given as a snake"),
        ("id,from,to\n1,4,14\n2,80,", "f:3: this row's start or end is empty"),
        ("from,to,note\n4,14,see 20, 30", "f:2: this row has more cells than its header"),
        ("Finish Start\n14 4", "f:1: this line puts the ends first"),
        ("name,from,to\nA,4,14\nB,20,11\n\nSum,24,25\nEnd of list", "f:5: this row holds the sums"),
        ("from to\n4 14\n9 31\nTotal 13 45\nfrom to\n80 11", "f:4: this row holds the sums"),
        ("nothing", "no pairs found"),
    ] {
        assert!(read_pairs(text).unwrap_err().contains(error), "{:?}", read_pairs(text));
    }
}

/// What goes before a board, between cells, between rows and after it.
const FORMS: [[&str; 4]; 12] = [
    ["[[", ",", "],[", "]]"],
    ["{\"board\": [[", ", ", "], [", "]], \"n\": 1}"],
    ["[\n [\n  ", ",\n  ", "\n ],\n [\n  ", "\n ]\n]"],
    ["b := [][]int{\n\t{", ", ", "}, // row\n\t{", "},\n}"],
    ["new int[][]{new int[]{", ",", "}, new int[]{", "}};"],
    ["listOf(listOf(", ", ", "),\n listOf(", "))"],
    ["[[", " ", "]\n [", "]]"],
    ["[", ",\u{a0}", "]\n[", "]\n"],
    ["", " ", "\n", "\n"],
    ["SIDE\n", "\t", "\n\n", ""],
    ["Title 1;;\n", ";", ";\n", "\n;;"],
    ["\"", "\",\"", "\"\n\"", "\"\n"],
];

fn write(board: &Board, form: usize, spelling: usize) -> String {
    let [before, between_cells, between_rows, after] = FORMS[form];
    let spell = |cell: &i32| match spelling {
        0 => format!("{cell}.0"),
        1 => format!("{:e}", f64::from(*cell)),
        2 => cell.to_string().replace('-', "−"),
        _ => cell.to_string(),
    };
    let row = |row: &Vec<i32>| row.iter().map(spell).collect::<Vec<_>>().join(between_cells);
    let rows = board.to_rows().iter().map(row).collect::<Vec<_>>().join(between_rows);
    before.replace("SIDE", &board.side().to_string()) + &rows + after + "\n"
}

#[test]
fn a_board_that_loses_any_one_mark_is_an_error_or_still_read() {
    let small = Board::from_portals(2, [(3, 1)]).unwrap();
    let full = Board::from_portals(3, (2..9).map(|from| (from, from - 1))).unwrap();
    let mut dropped = Vec::new();
    for board in [small, full, Board::from_portals(4, [(2, 9)]).unwrap()] {
        for text in (0..FORMS.len()).map(|form| write(&board, form, 9)) {
            for (at, _) in text.match_indices(|c| "[]{}(),;\t\n ".contains(c)) {
                let case = [&text[..at], &text[at + 1..]].concat();
                let (boards, error) = read(format!("{}\n{case}\n{0}", expand("@")));
                if error.is_none() && (boards.len() != 3 || boards[1] != board) {
                    dropped.push(case);
                }
            }
        }
    }
    assert!(dropped.is_empty(), "{dropped:#?}");
}

fn boards() -> impl Strategy<Value = Board> {
    any::<u64>().prop_map(|seed| Generator::new(Family::Mixed, 2..=7, seed).unwrap().board(0))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        max_global_rejects: 10_000,
        rng_seed: RngSeed::Fixed(909),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn boards_in_any_forms_read_back_the_same(
        written in prop::collection::vec((boards(), 0..FORMS.len(), 0..6usize), 1..4),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        encoding in 0..4,
    ) {
        let text: String = written.iter().map(|(board, form, way)| write(board, *form, *way)).collect();
        let text = text.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        let bytes: Vec<u8> = match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        prop_assert_eq!(read(bytes), (written.into_iter().map(|case| case.0).collect(), None));
    }

    #[test]
    fn cells_between_any_marks_are_a_board_or_an_error_on_their_lines(
        board in boards(),
        before in "(board = |x: |- )?[\\[{(<|*\"]{0,2}",
        between_cells in "[ ,;:|&/~*_=<>+\t，、\"'`\\[\\]()]{1,3}",
        between_rows in "[\\]})|;\\\\]{0,2}[,\n ][\\[{(|]{0,2}",
        after in "[\\]})>|]{0,2}",
    ) {
        let row = |row: &Vec<i32>| row.iter().map(i32::to_string).collect::<Vec<_>>().join(&between_cells);
        let rows = board.to_rows().iter().map(row).collect::<Vec<_>>().join(&between_rows);
        let cells = before + &rows + &after;
        let has_two_together = board.to_rows().iter().any(|row| row.windows(2).any(|pair| pair == [-1, -1]));
        prop_assume!(has_two_together && !cells.contains("//") && !cells.contains("/*"));
        let (boards, error) = read(expand(&format!("@\n{cells}\n\n@")));
        match error {
            Some(error) => prop_assert!(error.starts_with("f:") && !error.starts_with("f:1:"), "{error}"),
            None => prop_assert!(boards.len() == 3 && boards[1] == board, "{cells}"),
        }
    }

    #[test]
    fn no_bytes_make_the_reader_panic(
        bytes in prop::collection::vec(
            prop_oneof![
                20 => prop::sample::select(&b"[[[]]]{}(),,,;\t\n\n\r \"'\\/*#--11123.ex:\xe2\x88\x92"[..]),
                1 => any::<u8>(),
            ],
            0..80,
        ),
    ) {
        let (boards, error) = read(&bytes);
        prop_assert!(error.is_some() || !boards.is_empty());
        assert_lists_are_read_or_refused(&bytes);
    }

    #[test]
    fn no_list_makes_a_reader_panic(
        text in "(n|lad|sn|[Ll]adders?|snakes?|from|to|start|é|[0-9]{1,2}|99999999999|-1|->|[-=:,\\[\\]{}\" \n]){0,30}",
    ) {
        assert_lists_are_read_or_refused(text.as_bytes());
    }
}

fn assert_lists_are_read_or_refused(bytes: &[u8]) {
    for judge in [Format::HackerRank, Format::Baekjoon, Format::GeeksforGeeks] {
        let (boards, error) = read_as(Some(judge), bytes);
        assert!(error.is_some() || !boards.is_empty());
    }
    assert!(read_pairs(&String::from_utf8_lossy(bytes)) != Ok(Vec::new()));
}
