//! The judges, one row each. `snl-gen` has each one's constraints and boards.

use snl_gen::Judge;

use crate::formats::Format;

#[derive(Clone, Copy)]
pub struct Site {
    pub judge: Judge,
    pub format: Format,
    /// Whether it takes whole programs, and not a function.
    pub takes_programs: bool,
    /// Whether C and C++ are built with sanitizers.
    pub has_sanitizers: bool,
}

pub const SITES: [Site; 3] = [
    Site {
        judge: Judge::LeetCode,
        format: Format::Json,
        takes_programs: false,
        has_sanitizers: true,
    },
    Site {
        judge: Judge::Baekjoon,
        format: Format::Baekjoon,
        takes_programs: true,
        has_sanitizers: false,
    },
    Site {
        judge: Judge::HackerRank,
        format: Format::HackerRank,
        takes_programs: true,
        has_sanitizers: false,
    },
];
