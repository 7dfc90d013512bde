//! The judges, one row each. `snl-gen` has each one's constraints and boards.

use snl_gen::Judge;

use crate::call::Call;
use crate::call::Parameter::{Flat, Pairs, Rows, Side};
use crate::call::PortalList::{Ladders, Snakes};
use crate::formats::Format;

#[derive(Clone, Copy)]
pub struct Site {
    pub judge: Judge,
    pub format: Format,
    /// The function that it calls, if any.
    pub call: Option<&'static Call>,
    /// Whether it takes whole programs.
    pub takes_programs: bool,
    /// Whether C and C++ are built with sanitizers.
    pub has_sanitizers: bool,
}

pub const LEETCODE: Site = Site {
    judge: Judge::LeetCode,
    format: Format::Json,
    call: Some(&Call {
        names: &["snakesAndLadders", "snakes_and_ladders", "SnakesAndLadders"],
        parameters: &[("board", Rows)],
    }),
    takes_programs: false,
    has_sanitizers: true,
};

pub const SITES: [Site; 4] = [
    LEETCODE,
    Site {
        judge: Judge::Baekjoon,
        format: Format::Baekjoon,
        call: None,
        takes_programs: true,
        has_sanitizers: false,
    },
    Site {
        judge: Judge::HackerRank,
        format: Format::HackerRank,
        call: Some(&Call {
            names: &["quickestWayUp", "quickest_way_up"],
            parameters: &[("ladders", Pairs(Ladders)), ("snakes", Pairs(Snakes))],
        }),
        takes_programs: true,
        has_sanitizers: false,
    },
    Site {
        judge: Judge::GeeksforGeeks,
        format: Format::GeeksforGeeks,
        call: Some(&Call {
            names: &["minThrows", "min_throws"],
            parameters: &[("n", Side), ("lad", Flat(Ladders)), ("sn", Flat(Snakes))],
        }),
        takes_programs: false,
        has_sanitizers: false,
    },
];

/// Functions that other sites call, each with its site.
pub const UNSUPPORTED_CALLS: [(&str, &str); 2] =
    [("minThrow", "the older problem of GeeksforGeeks"), ("snakeLadder", "InterviewBit")];
