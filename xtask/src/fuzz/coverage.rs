//! What a run has covered.

use std::collections::{BTreeMap, BTreeSet};

/// What a passing board adds to the report.
pub struct Passed {
    pub family: &'static str,
    pub side: usize,
    pub answer: Option<u32>,
    /// The length of its track, if it had one, and whether that started off the board.
    pub track: Option<(u32, bool)>,
}

#[derive(Default)]
pub struct Coverage {
    by_family: BTreeMap<&'static str, u64>,
    by_side: BTreeMap<usize, u64>,
    impossible: u64,
    longest: Option<u32>,
    tracks_off_board: u64,
    tracks_on_board: u64,
    track_lengths: BTreeSet<u32>,
}

impl Coverage {
    pub fn add(&mut self, passed: &Passed) {
        *self.by_family.entry(passed.family).or_default() += 1;
        *self.by_side.entry(passed.side).or_default() += 1;
        self.impossible += u64::from(passed.answer.is_none());
        self.longest = self.longest.max(passed.answer);
        if let Some((length, is_off_board)) = passed.track {
            self.track_lengths.insert(length);
            self.tracks_off_board += u64::from(is_off_board);
            self.tracks_on_board += u64::from(!is_off_board);
        }
    }

    pub fn boards(&self) -> u64 {
        self.by_family.values().sum()
    }

    pub fn print(&self) {
        let line = |label: &str, number: u64| println!("  {label:<18}{number:>10}");
        println!("Boards by family");
        self.by_family.iter().for_each(|(family, &count)| line(family, count));
        println!("Boards by side");
        for (first, last) in [(2, 20), (21, 64), (65, 100), (101, 1000)] {
            let counts = self.by_side.range(first..=last).map(|(_, count)| count);
            line(&format!("{first} to {last}"), counts.sum());
        }
        println!("Tracks");
        line("from square 1", self.tracks_on_board);
        line("from off the board", self.tracks_off_board);
        line("different lengths", self.track_lengths.len() as u64);
        println!("Answers");
        line("impossible boards", self.impossible);
        line("longest", self.longest.unwrap_or(0).into());
    }
}
