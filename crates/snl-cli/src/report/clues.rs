//! Clues in words. Each says what was measured, and at most which boards it means. What the code
//! does, or should do, has not been measured, so only the two unsteady clues give any advice.

use std::time::Duration;

use super::landings;
use crate::text::counted;
use crate::verdict::{Clue, Direction, Feature, LARGEST_SMALL_SIDE};

pub struct Words {
    pub name: &'static str,
    /// What was measured.
    pub evidence: String,
    /// A second sentence, or nothing.
    pub more: &'static str,
}

/// `stopped_after` is the limit at which boards were stopped.
pub fn words(clue: &Clue, stopped_after: Option<Duration>) -> Words {
    let board = |is_shown: bool| if is_shown { "this board" } else { "another board" };
    match *clue {
        Clue::Landings(ref found) => Words {
            name: "landings",
            evidence: landings::sentences(found),
            more: landings::MEANING,
        },
        Clue::Flaky { failed, tries, is_shown } => Words {
            name: "flaky",
            evidence: format!(
                "It is flaky: it failed on {} in {failed} of {tries} fresh processes.",
                board(is_shown)
            ),
            more: "Look for chance: random numbers, the order of a set or map, or a variable with no first value.",
        },
        Clue::KeepsState { tries, earlier, is_shown, is_bad_output } => Words {
            name: "keeps-state",
            evidence: format!(
                "It passed {} in all {tries} fresh processes, and fails it after {} in the same one.",
                board(is_shown),
                counted(earlier, "other board"),
            ),
            more: if is_bad_output {
                "Check that it reads every case, starts each afresh, and prints one line for each."
            } else {
                "Look for state that is kept between boards: a global, a static or class field, a default argument or a cache."
            },
        },
        Clue::Only { feature, failed, with, without } => {
            let (name, boards, more) = feature_words(feature);
            let verb = match stopped_after {
                Some(limit) => format!("failed or ran past {} ms", limit.as_millis()),
                None => "failed".to_owned(),
            };
            let share =
                if failed == with { format!("all {with}") } else { format!("{failed} of {with}") };
            let evidence =
                format!("It {verb} on {share} {boards}, and on none of the other {without}.");
            Words { name, evidence, more }
        }
        Clue::WithoutPortals { side } => Words {
            name: "without-portals",
            evidence: format!(
                "It fails on the board of side {side} that has no snakes or ladders."
            ),
            more: if side > LARGEST_SMALL_SIDE { "That board is in the part large." } else { "" },
        },
        Clue::Constant { answer, boards } => Words {
            name: "constant",
            evidence: format!("It answered {answer} on every one of {boards} boards."),
            more: "",
        },
        Clue::Direction { direction, wrong, unwon } => direction_words(direction, wrong, unwon),
    }
}

/// The clue's name, the boards that have the feature, and what their description means.
#[rustfmt::skip]
fn feature_words(feature: Feature) -> (&'static str, String, &'static str) {
    let (name, boards, meaning): (&str, &str, &str) = match feature {
        Feature::Impossible => ("only-impossible", "boards that cannot be won", ""),
        Feature::SnakeNeeded => ("only-snake-needed", "boards where every shortest route rides a snake", ""),
        Feature::SixSnakes => ("only-six-snakes", "boards with snakes on six squares in a row", ""),
        Feature::OneMove => ("only-one-move", "boards that one move wins", ""),
        Feature::SelfLoop => ("only-with-self-loops", "boards with a self-loop", "A self-loop is a cell that holds the number of its own square."),
        Feature::Chain => ("only-with-chains", "boards with a chain", "In a chain, one snake or ladder ends on the square where another starts."),
        Feature::ToFirst => ("only-portals-to-first", "boards with a snake to square 1", ""),
        Feature::ToLast => ("only-portals-to-last", "boards with a ladder to the last square", ""),
        Feature::Snake => ("only-with-snakes", "boards with a snake", ""),
        Feature::Ladder => ("only-with-ladders", "boards with a ladder", ""),
        Feature::NearFirst => ("only-portals-near-first", "boards where a snake or ladder starts on one of squares 2 to 7", ""),
        Feature::NearLast => ("only-portals-near-last", "boards where a snake or ladder starts on one of the six squares before the last", ""),
        Feature::InTopRow => ("only-portals-in-top-row", "boards where a snake or ladder starts in the top row", "The top row is the one that has the last square."),
        Feature::InLeftwardRow => ("only-portals-in-leftward-rows", "boards where a snake or ladder starts in a leftward row", "The second row from the bottom is numbered leftwards, and so are the fourth, the sixth and so on."),
        Feature::AtRowEnd => ("only-portals-at-row-ends", "boards where a snake or ladder starts in the first or last column", ""),
        Feature::OddSide => ("only-odd-sides", "boards of odd side", ""),
        Feature::EvenSide => ("only-even-sides", "boards of even side", ""),
        Feature::SideFrom(side) => ("only-large-sides", &format!("boards of side {side} or more"), ""),
        Feature::AnswerFrom(moves) => ("only-long-answers", &format!("boards whose answer is {moves} or more"), ""),
        Feature::AnyPortal => ("only-with-portals", "boards with a snake or ladder", ""),
    };
    (name, boards.to_owned(), meaning)
}

fn direction_words(direction: Direction, wrong: usize, unwon: usize) -> Words {
    let (name, how) = match direction {
        Direction::OneHigh => ("too-high", "too high, by exactly 1"),
        Direction::OneLow => ("too-low", "too low, by exactly 1"),
        Direction::High if unwon == wrong => ("too-high", "-1, for boards that can be won"),
        Direction::High if unwon > 0 => {
            ("too-high", "longer than the shortest route, or -1 for a board that can be won")
        }
        Direction::High => ("too-high", "too high"),
        Direction::Low if unwon > 0 => {
            ("too-low", "too low, or a number for a board that cannot be won")
        }
        Direction::Low => ("too-low", "too low"),
    };
    Words { name, evidence: format!("All {wrong} of its wrong answers were {how}."), more: "" }
}
