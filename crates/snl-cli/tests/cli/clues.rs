//! What `snl stress` says about mistakes that are on no list.

use serde_json::{Value, json};

use crate::{Folder, Ran, clue_names, faulty};

fn stress(bug: &str, options: &str) -> Ran {
    let folder = Folder::with(&[("a.rs", &faulty(bug))]);
    folder.snl(&format!("stress a.rs --seed 1 {options}"), "").exits(1)
}

fn report(bug: &str) -> Value {
    stress(bug, "--json --timeout 60").json()
}

/// A bug, and all of its clues in order. So each clue must appear in some rows, and in no other.
pub const CLUES: &[(&str, &[&str])] = &[
    ("counts-from-one", &["without-portals", "too-high"]),
    ("first-move-free", &["landings", "only-one-move", "without-portals"]),
    ("flips-odd-rows", &["only-even-sides"]),
    ("flips-even-rows", &["only-odd-sides"]),
    ("column-off-by-one", &["landings", "only-portals-in-leftward-rows"]),
    ("one-is-no-portal", &["only-portals-to-first", "too-low"]),
    ("goal-is-no-portal", &["only-portals-to-last", "too-high"]),
    ("skips-top-row", &["only-portals-in-top-row"]),
    ("skips-row-ends", &["landings", "only-portals-at-row-ends"]),
    ("plain-start", &["landings", "only-portals-near-first"]),
    ("plain-finish", &["landings", "only-portals-near-last"]),
    ("short-snakes-only", &["only-with-snakes"]),
    ("short-ladders-only", &["landings", "only-with-ladders", "too-high"]),
    ("fears-walls", &["only-six-snakes", "too-high"]),
    ("fixed-size", &["only-large-sides", "without-portals"]),
    ("cap-at-100", &["only-long-answers", "too-high"]),
    ("rides-twice", &["only-with-chains", "only-with-ladders"]),
    ("drops-self-loops", &["only-with-self-loops"]),
    ("never-back", &["only-snake-needed", "only-with-ladders", "too-high"]),
    ("two-mistakes", &[]),
    ("counts-portals", &["landings", "only-with-portals", "too-high"]),
    ("tires", &["keeps-state"]),
    ("coin", &["flaky"]),
];

#[test]
#[ignore = "slow"]
fn each_bug_gets_its_own_clues_and_no_others() {
    let mut wrong = Vec::new();
    for &(bug, expected) in CLUES {
        let report = report(bug);
        if clue_names(&report) != expected {
            wrong.push(format!("{bug}: {:?}", clue_names(&report)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_threshold_is_exact() {
    stress("fixed-size", "--timeout 60").prints("boards of side 12 or more");
    stress("cap-at-100", "--timeout 60").prints("boards whose answer is 100 or more");
}

#[test]
#[ignore = "a slow machine may run out of time for the clue"]
fn a_hang_gets_clues_too() {
    let report = stress("never-gives-up", "--json --timeout 2").json();
    assert_eq!(
        (&report["verdict"], clue_names(&report)),
        (&json!("timeout"), vec!["only-impossible"])
    );
}

#[test]
#[ignore = "a slow machine may run out of time for the clue"]
fn a_solution_that_is_too_slow_only_on_large_boards_is_told_so() {
    let report = stress("stalls-when-large", "--json --timeout 2").json();
    assert_eq!(report["verdict"], "timeout");
    assert_eq!(clue_names(&report), ["only-large-sides", "without-portals"]);
}

#[test]
#[ignore = "slow"]
fn the_nearest_mistake_is_one_that_the_solution_answers_as_if_it_had() {
    let two = report("two-mistakes");
    assert_eq!((&two["mistake"], &two["nearest"]), (&json!(null), &json!("top-left-goal")));
    assert_eq!(report("short-die-when-small")["nearest"], "five-sided-die");
    for bug in ["fears-walls", "cap-at-100", "counts-from-one"] {
        let report = report(bug);
        assert_eq!((&report["mistake"], &report["nearest"]), (&json!(null), &json!(null)), "{bug}");
    }
}

#[test]
#[ignore = "slow"]
fn a_report_fits_a_screen_and_lists_the_squares_when_the_route_cannot_help() {
    let crash = stress("fixed-size", "")
        .prints("Side 12, with no snakes or ladders.")
        .prints("a.rs:")
        .prints("too big");
    assert!(crash.out.lines().count() <= 25, "{}", crash.out);
    stress("short-snakes-only", "").prints("after move 1: ");
    stress("short-ladders-only", "").never_says("after move 1: ");
}

#[test]
fn rules_that_fit_are_the_finding_and_clues_stay_in_the_json() {
    let two = report("two-mistakes");
    let names: Vec<&Value> =
        two["rules"].as_array().unwrap().iter().map(|rule| &rule["name"]).collect();
    assert_eq!(
        (names, &two["part"]),
        (vec![&json!("goal"), &json!("no-win")], &json!("one-portal"))
    );
    assert_eq!(two["parts"][0], json!({ "name": "empty", "passed": 9, "total": 9 }));
    stress("flips-odd-rows", "")
        .prints("Parts: empty passes, one-portal FAILS,")
        .prints("It numbers the matrix's odd rows leftwards.")
        .prints("\n  4  3  2  1        1  2  3  4\n")
        .never_says("Clue");
    stress("counts-from-one", "")
        .prints("Expected   1   2   3   4   6")
        .prints("Got   2   3   4   5   7")
        .prints("It counts one move too many.");
}

#[test]
fn giving_up_is_not_called_too_high() {
    stress("never-back", "").never_says("too high");
}

#[test]
fn a_failure_that_shrinks_wrongly_in_a_used_process_is_shrunk_again_in_fresh_ones() {
    // It fails on side 7 and up. Once it has seen such a board, it fails on all.
    let poisoned = faulty("none")
        .replace("*calls += 1;", "*calls += u32::from(side > 6); if *calls > 0 { return 0; }");
    let report = Folder::with(&[("a.rs", &poisoned)]).snl("stress a.rs --json", "").exits(1).json();
    assert_eq!(report["board"], json!(vec![[-1; 7]; 7]));
    // Its failures depend on their order, so what they have in common would mislead.
    assert_eq!(clue_names(&report), ["keeps-state"]);
}

#[test]
fn landings_are_drawn_in_place_of_the_empty_boards() {
    stress("rolls-add-up", "")
        .prints("lands on squares 2, 4, 7, 11, 16, 22 in one move, and should land on 2 to 7.")
        .prints("│  1        │  2: 1 = 1 │  3: 1 ≠ 2 │")
        .never_says("Empty board of side");
}
