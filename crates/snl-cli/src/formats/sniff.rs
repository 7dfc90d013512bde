//! Tells which format an input is in.

use std::io::Read;

use super::pairs::Game;
use super::pasted::{self, Kind, Lexer};
use super::recorder::{MOST_BYTES, Recorder};
use super::{Format, Matrix, Pairs, Sink, pairs};
use crate::error::{Error, Result};

/// Reads pairs, unless the input is a judge's, whose counts would pass for a portal.
pub fn read_pairs(game: Pairs, file: &str, text: &mut dyn Read) -> Result<Game> {
    let mut recorder = Recorder::new(text);
    let track = game.read(file, &mut recorder);
    match recorder.whole().and_then(judge_of) {
        Some(judge) => {
            Err(Error::at(1, format!("this input gives counts or sizes too: use --from {judge}")))
        }
        None => track,
    }
}

/// Reads matrices. If that fails on an input with no -1, the error names a format that all of it fits.
pub fn read_or_suggest(file: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
    let mut recorder = Recorder::new(text);
    let mut has_plain_cell = false;
    let result = pasted::read(file, &mut recorder, &mut |matrix| {
        has_plain_cell |= matrix.rows.iter().any(|row| row.cells.contains(&-1));
        sink(matrix)
    });
    let Err(error @ (Error::Line { .. } | Error::Message(_))) = result else { return result };
    // An error among matrices must not wait for the rest of the input.
    let is_list = !has_plain_cell
        && (recorder.has_ended || !recorder.bytes.windows(2).any(|pair| pair == b"-1"));
    let whole = if is_list { recorder.whole() } else { None };
    Err(match whole.and_then(|whole| judge_of(whole).or(pairs::fits(whole).then_some("pairs"))) {
        Some(format) => Error::new(format!(
            "{}. It reads as a list of portals: use --from {format}",
            error.in_file(file)
        )),
        None => error,
    })
}

/// The `--from` of a judge whose lists the whole text fits.
fn judge_of(text: &[u8]) -> Option<&'static str> {
    let formats = [
        (Format::Baekjoon, "baekjoon"),
        (Format::HackerRank, "hackerrank"),
        (Format::GeeksforGeeks, "geeksforgeeks"),
    ];
    let fits = |format: Format| {
        let mut check = |matrix: &Matrix| match matrix.remarks.first() {
            Some(remark) => Err(Error::new(remark)),
            None => matrix.board()?.portals().next().map(drop).ok_or(Error::new("no portals")),
        };
        // Any three lines of numbers might be a case of GeeksforGeeks without its names.
        let is_told_apart = format != Format::GeeksforGeeks || text.contains(&b'[');
        is_told_apart && format.read("", &mut &text[..], &mut check).is_ok()
    };
    formats.into_iter().find(|&(format, _)| fits(format)).map(|(_, name)| name)
}

/// Whether the text holds matrices, and the bytes that were taken from it to find out. It reads no
/// further than it must.
pub fn is_matrix(text: &mut dyn Read, otherwise: Format) -> Result<(bool, Vec<u8>)> {
    let mut recorder = Recorder::new(text.take(MOST_BYTES as u64));
    let is_matrix = first_row_has_plain_cell(&mut Lexer::new(&mut recorder), otherwise)?;
    Ok((is_matrix, recorder.bytes))
}

/// A matrix has a -1 in its first row, and a list has no negative number. A row is two numbers or
/// more, in square brackets or on a line with no words.
fn first_row_has_plain_cell(lexer: &mut Lexer, otherwise: Format) -> Result<bool> {
    let mut numbers = 0;
    let mut has_words = false;
    let mut is_in_brackets = false;
    loop {
        match lexer.next()?.kind {
            Kind::Number(-1) if is_in_brackets || !has_words => return Ok(true),
            Kind::Number(_) => numbers += 1,
            Kind::Word(_) => has_words = true,
            Kind::Open(_) if otherwise != Format::GeeksforGeeks => return Ok(true),
            Kind::Open(_) => {
                is_in_brackets = true;
                numbers = 0;
            }
            Kind::Close(b']') if numbers >= 2 => return Ok(false),
            Kind::Close(_) => is_in_brackets = false,
            Kind::Punctuation(b'\n') if numbers >= 2 && !has_words && !is_in_brackets => {
                return Ok(false);
            }
            Kind::Punctuation(b'\n') if !is_in_brackets => {
                numbers = 0;
                has_words = false;
            }
            Kind::End => return Ok(false),
            _ => {}
        }
    }
}
