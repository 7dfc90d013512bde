//! Tells a matrix from a judge's own format, and reads no further than it must to do so.

use std::io::{self, Read};

use super::Format;
use super::pasted::{Kind, Lexer};
use crate::error::Result;

/// An input that says nothing in this many bytes is left to the judge's format.
const MOST_BYTES: u64 = 1 << 20;

/// Whether the text holds matrices, and the bytes that were taken from it to find out.
pub fn is_matrix(text: &mut dyn Read, otherwise: Format) -> Result<(bool, Vec<u8>)> {
    let mut recorder = Recorder { source: text.take(MOST_BYTES), bytes: Vec::new() };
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
            Kind::Mark(b'\n') if numbers >= 2 && !has_words && !is_in_brackets => return Ok(false),
            Kind::Mark(b'\n') if !is_in_brackets => {
                numbers = 0;
                has_words = false;
            }
            Kind::End => return Ok(false),
            _ => {}
        }
    }
}

struct Recorder<R> {
    source: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.bytes.extend(&buffer[..length]);
        Ok(length)
    }
}
