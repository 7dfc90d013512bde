//! One game as `from to` pairs, the way people copy them from a real board.
//!
//! Numbers pair up within a line. The text between two partners must say "to", and the text
//! between two pairs must not, so a missing number cannot shift the rest. Then the words round a
//! pair must agree that it is a portal, and which way it leads.

mod context;
mod lines;
mod table;
mod words;

use std::io::Read;

use snl_core::{MAX_SQUARES, Track, TrackError};

use super::lists::Listing;
use super::{Sink, side_of};
use crate::error::{Error, Result};
use context::{Context, Pair};
use lines::{Form, Lines};
use table::{BareRows, Totals};

/// The game that pairs are read for.
#[derive(Clone, Copy)]
pub struct Pairs {
    pub squares: u32,
    pub off_board: bool,
}

/// A game, and the pairs that it was read from.
pub struct Game {
    pub track: Track,
    pairs: Vec<Pair>,
}

impl Game {
    /// Gives `sink` the board that it fills, with each portal at its own line.
    pub fn give(&self, file: &str, sink: Sink) -> Result<()> {
        let Some(side) = side_of(&self.track).filter(|_| self.track.start() == 1) else {
            return Err(Error::new(
                "only solve and explain take --off-board, or --squares that make no grid",
            ));
        };
        let mut listing = Listing::new(side, self.pairs[0].line);
        for &Pair { from, to, line, .. } in &self.pairs {
            listing.add(from, to, to > from, line)?;
        }
        listing.give(file, false, sink)
    }
}

impl Pairs {
    pub(super) fn read(self, file: &str, text: &mut dyn Read) -> Result<Game> {
        let pairs = parse(text, self.squares as usize)?;
        if pairs.is_empty() {
            return Err(Error::new(format!("{file}: no pairs found: give portals such as 4->14")));
        }
        let track = self.track(&pairs).map_err(|error| {
            let message = match error {
                TrackError::PortalOnStart { from, to, .. } => format!(
                    "the pair {from}→{to} starts on square 1, where play starts: if it starts before square 1, use --off-board"
                ),
                TrackError::OffTrack { from: 1.., to: 1.., .. } => format!("{error}: for another length, use --squares"),
                _ => error.to_string(),
            };
            let indices: Vec<usize> = (0..pairs.len()).collect();
            let first_bad = indices.partition_point(|&index| self.track(&pairs[..=index]).is_ok());
            Error::at(pairs[first_bad].line, message)
        })?;
        Ok(Game { track, pairs })
    }

    fn track(self, pairs: &[Pair]) -> Result<Track, TrackError> {
        let ends = pairs.iter().map(|pair| (pair.from, pair.to));
        if self.off_board {
            Track::off_board(self.squares, ends)
        } else {
            Track::new(self.squares, ends)
        }
    }
}

/// Whether the whole text is the pairs of some game.
pub fn fits(mut text: &[u8]) -> bool {
    let pairs = parse(&mut text, usize::MAX).unwrap_or_default();
    let highest = pairs.iter().map(|pair| pair.from.max(pair.to)).max();
    highest.is_some_and(|highest| {
        highest < MAX_SQUARES
            && Pairs { squares: highest + 1, off_board: true }.track(&pairs).is_ok()
    })
}

/// It stops after `most` pairs, since any more must have an error among them.
fn parse(text: &mut dyn Read, most: usize) -> Result<Vec<Pair>> {
    let mut lines = Lines::new(text);
    let mut context = Context::default();
    let mut bare_rows = BareRows::default();
    let mut totals = Totals::default();
    let mut pairs = Vec::new();
    while pairs.len() < most
        && let Some(line) = lines.next()?
    {
        bare_rows.add(&line, context.has_columns)?;
        let found = context.pairs_in(line.clone())?;
        if context.has_columns {
            totals.add(&line, found.iter().map(|pair| (pair.from, pair.to)))?;
        }
        pairs.extend(found);
    }
    totals.end()?;
    bare_rows.end()?;
    refuse_lone_pair(&pairs)?;
    Ok(pairs)
}

/// `"grid": [5, 20]` may be a size or a range, unless the other pairs are written that way too.
fn refuse_lone_pair(pairs: &[Pair]) -> Result<()> {
    let has = |form: Form| pairs.iter().any(|pair| pair.form == form);
    match pairs.iter().find(|pair| pair.form == Form::AloneUnderOtherKey) {
        Some(Pair { from, to, line, .. }) if has(Form::Other) && !has(Form::UnderKey) => {
            let problem = "have a key of their own, and are not written as the other pairs are: \
                put them among those, or delete them";
            Err(Error::at(*line, format!("{from} and {to} {problem}")))
        }
        _ => Ok(()),
    }
}
