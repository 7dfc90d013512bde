//! The one change that makes a Python solution pass, and the values at a crash.

use serde_json::{Value, json};

use crate::{Folder, Ran, solution};

/// The right solution, with each text replaced by its slip.
fn with_slips(slips: &[(&str, &str)]) -> Folder {
    let slip = |code: String, (right, wrong): &(&str, &str)| {
        assert!(code.contains(right), "{right}");
        code.replace(right, wrong)
    };
    Folder::with(&[("a.py", &slips.iter().fold(solution("levels.py"), slip))])
}

fn stress(folder: &Folder, flags: &str) -> Ran {
    let before = folder.read("a.py");
    let ran = folder.snl(&format!("stress a.py --seed 1 --timeout 0.5 {flags}"), "").exits(1);
    assert_eq!(folder.read("a.py"), before);
    ran
}

#[test]
#[ignore = "needs Python"]
fn python_gets_each_kind_of_slip_undone_at_its_own_line() {
    for (right, wrong, line) in [
        ("if not seen[end]:", "if not seen[end] and end > square:", 26),
        ("            moves += 1", "                moves += 1", 29),
        ("        return -1", "            return -1", 30),
        ("seen[end] = True", "seen[end] == True", 27),
        ("// side,", "/ side,", 10),
        ("(square - 1) % side", "square - 1 % side", 10),
        ("square + 6", "square + 5", 24),
        ("up % 2 == 1", "up % 2 == 0", 11),
        ("(goal + 1)", "(goal)", 17),
        ("waiting.put(end)", "waiting.put(landed)", 28),
    ] {
        let edit = stress(&with_slips(&[(right, wrong)]), "--json").json()["edit"].take();
        assert_eq!(edit["line"], line, "{wrong}: {edit}");
        let (removed, added) = edit["diff"].as_str().unwrap().split_once('\n').unwrap();
        assert!(removed.starts_with("- ") && removed.contains(wrong), "{edit}");
        assert!(added.starts_with("+ ") && added.contains(right), "{edit}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_shows_the_change_with_its_comment_after_the_clues_and_in_place_of_the_grid() {
    let slips = [("side - 1 - across  # größer", "side - 2 - across  # \x1b[2J größer")];
    let lines = "a.py:12
-                 across = side - 2 - across  # \\u{1b}[2J größer →
+                 across = side - 1 - across  # \\u{1b}[2J größer →

Repeat with:";
    let ran = stress(&with_slips(&slips), "--count 300");
    let ran = ran.prints(&format!("\n\nWith this one change, it passes all 300 boards:\n{lines}"));
    ran.prints("your search lands").never_says("With the ladder on each square");
}

#[test]
#[ignore = "needs Python"]
fn python_gets_no_change_that_only_helps_or_that_fails_under_the_usual_limits() {
    let short_die = ("square + 6", "square + 5");
    // This wait comes only after more boards than the search itself tries.
    let slow =
        ("goal = side * side", "goal = side * side; exec('time.sleep(3 * (next(CALLS) > 900))')");
    let imports = ("import queue", "import itertools, queue, time; CALLS = itertools.count()");
    let unsteady = ("return moves", "return moves + (random.random() < 0.3)");
    for slips in
        [&[short_die, ("moves = 0", "moves = 5")][..], &[short_die, slow, imports], &[unsteady]]
    {
        let report = stress(&with_slips(slips), "--json").json();
        assert_eq!(report["edit"], Value::Null, "{slips:?}");
    }
    let one_slip = with_slips(&[short_die]);
    one_slip.snl("run a.py", "[[-1,-1],[-1,3]]").never_says("change");
    one_slip.snl("score a.py --feedback out", "").exits(1);
    assert!(!one_slip.read("out/a.py.txt").contains("one change"));
}

#[test]
#[ignore = "needs Python"]
fn python_gives_the_values_on_the_line_of_a_crash_and_calls_none_of_the_users_code() {
    let code = "class Loud(list):
    def __repr__(self): print('called')
    def __len__(self): print('called')
def snakesAndLadders(board):
    row, name, loud, cell, each, old = 1, 'a', Loud([0]), (1, 2), 7, 5
    old = [each for each in (row, name, loud, cell, Loud)] + board[row][9]";
    let values =
        "On that line, row = 1, name = 'a', len(loud) = 1, cell = (1, 2), len(board) = 2.\n";
    let whole = format!("{code}\ninput()\nsnakesAndLadders([[], []])");
    let folder = Folder::with(&[("a.py", code), ("whole.py", &whole)]);
    for command in ["run a.py", "run whole.py --to json"] {
        let ran = folder.snl(command, "[[-1,-1],[-1,3]]").exits(1);
        ran.prints(values).never_says("called").never_says("snl_");
    }
    let report = folder.snl("run a.py --json", "[[-1,-1],[-1,3]]").never_says("snl_").json();
    assert_eq!(report["message"], json!("IndexError: list index out of range"));
}
