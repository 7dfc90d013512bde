//! One game as `from to` pairs, the way people copy them from a real board.
//!
//! Numbers pair up within a line. The text between two partners must say "to", and the text
//! between two pairs must not, so a missing number cannot shift the rest. Then the words round a
//! pair must agree that it is a portal, and which way it leads.

mod lines;
mod words;

use std::io::Read;

use snl_core::{MAX_SQUARES, Track, TrackError};

use super::lists::Listing;
use super::{Sink, side_of};
use crate::error::{Error, Result};
use crate::text::quoted;
use lines::{Line, Lines};
use words::{Label, Words};

/// A line with more pairs than this is a list, whatever it is called.
const MOST_IN_A_TITLE: usize = 2;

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

struct Pair {
    from: u32,
    to: u32,
    line: u64,
    /// Whether the text calls it, or the list that it is in, snakes or ladders.
    has_label: bool,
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
        if let Some(Pair { from, to, line, .. }) = pairs.iter().find(|pair| !pair.has_label)
            && pairs.iter().any(|pair| pair.has_label)
        {
            let problem =
                "is not called a snake or a ladder, as the other pairs are: label it, or delete it";
            return Err(Error::at(*line, format!("{from}→{to} {problem}")));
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
    let mut pairs = Vec::new();
    while pairs.len() < most
        && let Some(line) = lines.next()?
    {
        let number = line.number;
        pairs.extend(context.pairs_in(line).map_err(|problem| Error::at(number, problem))?);
    }
    Ok(pairs)
}

/// What earlier lines say about the next.
#[derive(Default)]
struct Context {
    heading: Option<Label>,
    /// Whether a label has come since the last key that names something else.
    is_labelled: bool,
    /// Whether that heading opens a list, as `Snakes:` does, and has had no pair yet.
    opens_list: bool,
    /// The kind of each list so far.
    lists: Vec<Label>,
    /// Whether a header has named both columns, so that any other word is in a column of its own.
    has_columns: bool,
    /// The last line's own number, as in `Ladder 2: 45 -> 92`.
    index: u32,
}

impl Context {
    fn pairs_in(&mut self, mut line: Line) -> Result<Vec<Pair>, String> {
        self.drop_index(&mut line)?;
        let opening = Words::new(line.squares.first().map_or(&line.tail, |square| &square.before));
        if line.squares.is_empty() {
            if opening.puts_ends_first() {
                return Err(
                    "this line puts the ends first: give each start, and then its end".to_owned()
                );
            } else if opening.has_labels() || opening.unknown().is_some() {
                self.heading =
                    opening.label().filter(|_| opening.unknown().is_none() || line.has_brackets);
                self.opens_list = !opening.has_own_label();
            }
            self.follow_label(&line.tail);
            self.has_columns |= opening.names_both_ends();
            return Ok(Vec::new());
        }
        let tail = Words::new(&line.tail);
        let do_labels_follow = tail.has_own_label() && !opening.has_own_label();
        let mut pairs = Vec::new();
        for (place, partners) in line.squares.chunks(2).enumerate() {
            let (from, to) = line.pair(2 * place)?;
            let before = Words::new(&partners[0].before);
            let after =
                Words::new(line.squares.get(2 * place + 2).map_or(&line.tail, |next| &next.before));
            if (before.has_labels() || before.unknown().is_some()) && !before.has_own_label() {
                self.heading = before.label();
                self.opens_list = partners[0].before.contains([':', '=']);
            }
            let own = if do_labels_follow { after } else { before };
            let label = if own.has_own_label() { own.label() } else { self.heading };
            if let Some(label) = label.filter(|label| !label.allows(from, to)) {
                return Err(label.objection(from, to));
            }
            self.follow_label(&partners[0].before);
            self.count_list(line.has_brackets)?;
            pairs.push(Pair {
                from,
                to,
                line: line.number,
                has_label: self.is_labelled || label.is_some(),
            });
        }
        if tail.has_labels() && !tail.has_own_label() {
            self.heading = tail.label();
            self.follow_label(&line.tail);
        }
        refuse_titles_and_columns(&line, &opening, self.has_columns)?;
        Ok(pairs)
    }

    fn follow_label(&mut self, text: &str) {
        let words = Words::new(text);
        let is_other_key = words.ends_with_unknown() && text.trim_end().ends_with([':', '=']);
        self.is_labelled = words.label().is_some() || (self.is_labelled && !is_other_key);
    }

    /// A game has one list of each kind, though plain text may repeat a heading on each line of it.
    fn count_list(&mut self, has_brackets: bool) -> Result<(), String> {
        let opens_list = std::mem::take(&mut self.opens_list);
        let Some(kind) = self.heading.filter(|_| opens_list) else { return Ok(()) };
        if self.lists.contains(&kind) && (has_brackets || self.lists.last() != Some(&kind)) {
            return Err(
                "a second list of the same kind begins here: give each game a file of its own"
                    .to_owned(),
            );
        }
        self.lists.push(kind);
        Ok(())
    }

    /// A first number that only counts the lines is no square.
    fn drop_index(&mut self, line: &mut Line) -> Result<(), String> {
        let Some(first) = line.squares.first() else { return Ok(()) };
        let is_labelled = Words::new(&first.before).has_own_label();
        let is_next = first.value == self.index + 1 || first.value == 1;
        match &line.squares[1..] {
            [from, to]
                if is_next
                    && (is_labelled || !to.before.trim().is_empty())
                    && !words::is_arrow(&from.before) =>
            {
                let index = line.squares.remove(0);
                self.index = index.value;
                line.squares[0].before.insert_str(0, &format!("{} ", index.before));
            }
            [only]
                if is_labelled
                    && first.value == self.index + 1
                    && only.before.trim() == ":"
                    && self.index > 0 =>
            {
                return Err(format!("{} has no partner on its line", only.value));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Two numbers that pair up may still be a range in a title, or part of a list of only starts.
fn refuse_titles_and_columns(
    line: &Line,
    opening: &Words,
    has_columns: bool,
) -> Result<(), String> {
    let joiner = line.squares[1].before.trim();
    if joiner.is_empty() && opening.names_one_end() {
        return Err("this line lists only starts or only ends: give each start, and then its end"
            .to_owned());
    }
    let is_range = words::is_range(joiner);
    let later = line.squares[1..].iter().map(|square| &square.before).chain([&line.tail]);
    let later_word = later.filter_map(|text| Words::new(text).unknown()).find(|_| is_range);
    let pairs = line.squares.len() / 2;
    let is_labelled_list =
        pairs > 1 && later_word.is_none() && line.squares[0].before.trim().ends_with(':');
    let is_code_or_row = joiner == "=" || (!is_range && (line.has_brackets || has_columns));
    let is_sure =
        words::is_arrow(joiner) || is_code_or_row || is_labelled_list || pairs > MOST_IN_A_TITLE;
    match opening.unknown().or(later_word).filter(|_| !is_sure) {
        Some(word) => {
            let (from, to) = (line.squares[0].value, line.squares[1].value);
            Err(format!(
                "beside {}, {from} and {to} may be no portal: write {from}->{to}, or begin the line with # to skip it",
                quoted(word)
            ))
        }
        None => Ok(()),
    }
}
