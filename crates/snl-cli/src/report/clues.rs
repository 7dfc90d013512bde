//! Clues in words: what was measured, and what the rules of the game say about it. No sentence
//! guesses at the code, or says that any of it is right.

use std::time::Duration;

use crate::text::counted;
use crate::verdict::{Clue, Direction, Feature};

pub const MARK_WHEN_QUEUED: &str = "Its work grows too fast with the board. Mark a square when it is queued, so that none is queued twice.";

pub struct Words {
    pub name: &'static str,
    /// What was measured.
    pub evidence: String,
    pub advice: &'static str,
}

/// `stopped_after` is the limit at which boards were stopped, and `is_runaway` whether the failure
/// that is shown ran out of time or memory.
pub fn words(clue: Clue, stopped_after: Option<Duration>, is_runaway: bool) -> Words {
    let board = |is_shown: bool| if is_shown { "this board" } else { "another board" };
    match clue {
        Clue::Flaky { failed, tries, is_shown } => Words {
            name: "flaky",
            evidence: format!(
                "It is flaky: it failed on {} in {failed} of {tries} fresh processes.",
                board(is_shown)
            ),
            advice: "Look for chance: random numbers, the order of a set or map, or a variable with no first value.",
        },
        Clue::KeepsState { tries, earlier, is_shown, is_bad_output } => Words {
            name: "keeps-state",
            evidence: format!(
                "It passed {} in all {tries} fresh processes, and fails it after {} in the same one.",
                board(is_shown),
                counted(earlier, "other board"),
            ),
            advice: if is_bad_output {
                "Check that it reads every case, starts each afresh, and prints one line for each."
            } else {
                "Look for state that is kept between boards: a global, a static or class field, a default argument or a cache."
            },
        },
        Clue::Only { feature, failed, with, without } => {
            let (name, boards, advice) = feature_words(feature, is_runaway);
            let verb = match stopped_after {
                Some(limit) => format!("failed or ran past {} ms", limit.as_millis()),
                None => "failed".to_owned(),
            };
            let share =
                if failed == with { format!("all {with}") } else { format!("{failed} of {with}") };
            let evidence =
                format!("It {verb} on {share} {boards}, and on none of the other {without}.");
            Words { name, evidence, advice }
        }
        Clue::WithoutPortals { side } => Words {
            name: "without-portals",
            evidence: format!(
                "It fails even with no portals, as on the empty board of side {side}."
            ),
            advice: "",
        },
        Clue::Direction { direction, wrong, unwon } => direction_words(direction, wrong, unwon),
    }
}

/// The clue's name, the boards that have the feature, and the advice.
#[rustfmt::skip]
fn feature_words(feature: Feature, is_runaway: bool) -> (&'static str, String, &'static str) {
    let unless_slow = |advice| if is_runaway { MARK_WHEN_QUEUED } else { advice };
    let (name, boards, advice): (&str, &str, &str) = match feature {
        Feature::Impossible => ("only-impossible", "impossible boards", "A search must end, with -1, once it finds no new square."),
        Feature::SnakeNeeded => ("only-snake-needed", "boards where every shortest route rides a snake", "A move may go backwards, and the search must go on from there."),
        Feature::SixSnakes => ("only-six-snakes", "boards with six snakes in a row", "Such a wall can still be crossed, by a ladder or by a snake that ends inside it."),
        Feature::OneMove => ("only-one-move", "boards that one move wins", "The first move counts, and can win, like any other."),
        Feature::SelfLoop => ("only-with-self-loops", "boards where a portal ends on its own square", "Landing there is an ordinary move that ends there."),
        Feature::Chain => ("only-with-chains", "boards where a portal ends on another's start", "A move rides once, so landing on a square and ending on it are different things."),
        Feature::ToFirst => ("only-portals-to-first", "boards with a portal to square 1", "The value 1 is a portal too, and leads back to the start."),
        Feature::ToLast => ("only-portals-to-last", "boards with a portal to the last square", "The value n² is a portal too, and its ride wins."),
        Feature::Snake => ("only-with-snakes", "boards with a snake", "A move may end behind where it landed, on a square that has been reached before."),
        Feature::Ladder => ("only-with-ladders", "boards with a ladder", "A ride is part of its move, and can reach a square sooner than walking does."),
        Feature::NearFirst => ("only-portals-near-first", "boards with a portal within one roll of square 1", "The first move rides like any other."),
        Feature::NearLast => ("only-portals-near-last", "boards with a portal on the six squares before the last", "Those squares have portals like any other."),
        Feature::InTopRow => ("only-portals-in-top-row", "boards with a portal in the top row", "The top row is board[0]. It counts rightwards for an odd side, and leftwards for an even one."),
        Feature::InLeftwardRow => ("only-portals-in-leftward-rows", "boards with a portal in a row that counts leftwards", "In every second row from the bottom, the first square is in the last column."),
        Feature::AtRowEnd => ("only-portals-at-row-ends", "boards with a portal at either end of a row", "Square n ends the bottom row, and square n + 1 is just above it."),
        Feature::OddSide => ("only-odd-sides", "boards of odd side", "For an odd side, the last square is at the top right."),
        Feature::EvenSide => ("only-even-sides", "boards of even side", "For an even side, the last square is at the top left."),
        Feature::SideFrom(side) => ("only-large-sides", &format!("boards of side {side} or more"), unless_slow("Sides reach 20, so every size and every type must hold 400 squares.")),
        Feature::AnswerFrom(moves) => ("only-long-answers", &format!("boards whose answer is {moves} or more"), unless_slow("Answers reach 394, so any limit on the moves, and any \"infinity\", must be larger.")),
        Feature::AnyPortal => ("only-with-portals", "boards with a portal", ""),
    };
    (name, boards.to_owned(), advice)
}

fn direction_words(direction: Direction, wrong: usize, unwon: usize) -> Words {
    const MISSES: &str = "It misses a legal move, or counts a longer route than it has found.";
    const CHEATS: &str = "It makes a move that the rules forbid, or leaves one uncounted.";
    let (name, how, advice) = match direction {
        Direction::OneHigh => ("too-high", "too high, by exactly 1", MISSES),
        Direction::OneLow => ("too-low", "too low, by exactly 1", CHEATS),
        Direction::High if unwon == wrong => (
            "too-high",
            "-1, for boards that can be won",
            "It gives up too soon, or never sees that it has won.",
        ),
        Direction::High if unwon > 0 => (
            "too-high",
            "longer than the shortest route, or -1 for a board that can be won",
            MISSES,
        ),
        Direction::High => ("too-high", "too high", MISSES),
        Direction::Low if unwon > 0 => {
            ("too-low", "too low, or a number for an impossible board", CHEATS)
        }
        Direction::Low => ("too-low", "too low", CHEATS),
    };
    Words { name, evidence: format!("All {wrong} of its wrong answers were {how}."), advice }
}
