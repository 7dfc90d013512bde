//! Turns bytes into tokens, without comments, and never reads further ahead than it must.

use std::io::{self, Read};

use super::number::{self, Number};
use crate::error::{Error, Result};
use crate::output::quoted;

/// The most that is kept of a word, and the longest that a number may be.
const LONGEST_NUMBER: usize = 1000;
const LONGEST_WORD: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    /// An opening bracket, as the one that would close it.
    Open(u8),
    Close(u8),
    /// Its value is in [`Lexer::whole`], because a small token is a fast one.
    Number,
    /// Any other run of characters.
    Word,
    Comma,
    Semicolon,
    Tab,
    Quote,
    LineEnd,
    End,
}

pub struct Lexer<'a> {
    pub file: &'a str,
    /// The line of the last token, counted from 1.
    pub line: u64,
    /// The last number, unless it is a fraction or too large to hold.
    pub whole: Option<i64>,
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    ended: bool,
    /// The last token's text.
    text: Vec<u8>,
    given_back: Option<Token>,
    /// The line end that the last token was, if it was one.
    line_end: Option<u8>,
    /// Whether this line has had a token.
    mid_line: bool,
    /// The quote that is open on this line. No comment starts inside one.
    quote: Option<u8>,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &'a str, source: &'a mut dyn Read) -> Self {
        Self {
            file,
            line: 1,
            whole: None,
            source,
            buffer: vec![0; 1 << 16],
            unread: 0..0,
            ended: false,
            text: Vec::new(),
            given_back: None,
            line_end: None,
            mid_line: false,
            quote: None,
        }
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::at(self.file, self.line, message)
    }

    /// The last token, fit for a message.
    pub fn quoted(&self) -> String {
        quoted(&String::from_utf8_lossy(&self.text))
    }

    /// Whether the last word is a key or an assignment, and so no part of a type's name.
    pub fn is_label(&self) -> bool {
        let colons = self.text.iter().filter(|&&byte| byte == b':').count();
        colons % 2 == 1 || self.text.contains(&b'=')
    }

    pub fn peek(&mut self) -> Result<Token> {
        let token = self.next()?;
        Ok(*self.given_back.insert(token))
    }

    #[inline(always)]
    pub fn next(&mut self) -> Result<Token> {
        if let Some(token) = self.given_back.take() {
            return Ok(token);
        }
        let token = match self.buffer[self.unread.clone()] {
            // What stands between two rows needs none of the work in `scan`.
            [byte @ (b'[' | b']' | b','), ..] => {
                self.take(byte, 1);
                self.token(byte)?
            }
            _ => self.scan()?,
        };
        self.mid_line = token != Token::LineEnd;
        Ok(token)
    }

    fn scan(&mut self) -> Result<Token> {
        loop {
            let Some((byte, width)) = self.look()? else { return Ok(Token::End) };
            if self.skip_comment(byte)? {
                continue;
            }
            if self.take(byte, width) && byte != b' ' {
                return self.token(byte);
            }
        }
    }

    /// The token that begins with `byte`, which has been taken.
    #[inline(always)]
    fn token(&mut self, byte: u8) -> Result<Token> {
        self.text.clear();
        self.text.push(byte);
        Ok(match byte {
            b'[' => Token::Open(b']'),
            b'{' => Token::Open(b'}'),
            b'(' => Token::Open(b')'),
            b']' | b'}' | b')' => Token::Close(byte),
            b',' => Token::Comma,
            b';' => Token::Semicolon,
            b'\t' => Token::Tab,
            b'\n' | b'\r' => Token::LineEnd,
            b'"' | b'\'' => {
                self.quote = self.quote.map_or(Some(byte), |open| (open != byte).then_some(open));
                Token::Quote
            }
            _ => self.word()?,
        })
    }

    fn word(&mut self) -> Result<Token> {
        for length in 1.. {
            let Some((byte, width)) = self.look()? else { break };
            let escaped = || self.text.iter().rev().take_while(|&&b| b == b'\\').count() % 2 == 1;
            let is_number = || length <= LONGEST_NUMBER && number::parse(&self.text).is_some();
            let ends = match byte {
                b'"' => !escaped(),
                b'\'' => self.quote == Some(byte) && !escaped(),
                // Elsewhere in a word these belong to it, as in `C#` or an address.
                b'#' | b'/' => is_number() && self.at_comment(byte)?,
                _ => b" \t\r\n,;[]{}()".contains(&byte),
            };
            if ends {
                break;
            }
            self.take(byte, width);
            if length < LONGEST_NUMBER {
                self.text.push(byte);
            } else if length == LONGEST_NUMBER && number::parse(&self.text).is_some() {
                return Err(self.error(format!("the number {} is far too long", self.quoted())));
            } else if length == LONGEST_WORD {
                return Err(self.error(format!("the word {} is far too long", self.quoted())));
            }
        }
        let Some(Number { whole }) = number::parse(&self.text) else { return Ok(Token::Word) };
        self.whole = whole;
        Ok(Token::Number)
    }

    /// Whether a comment starts at `byte`, the next one.
    fn at_comment(&mut self, byte: u8) -> Result<bool> {
        Ok(match byte {
            _ if self.quote.is_some() => false,
            b'/' => matches!(self.byte(1)?, Some(b'/' | b'*')),
            b'#' => match self.byte(1)? {
                // Not in `Case #1:`, nor in a Rust attribute.
                Some(b'0'..=b'9') => !self.mid_line || !self.text[0].is_ascii_alphabetic(),
                Some(b'[') => !self.byte(2)?.is_some_and(|byte| byte.is_ascii_alphabetic()),
                _ => !self.at_spreadsheet_error()?,
            },
            _ => false,
        })
    }

    fn at_spreadsheet_error(&mut self) -> Result<bool> {
        'errors: for error in ["#N/A", "#DIV/", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"] {
            for (offset, byte) in error.bytes().enumerate() {
                if self.byte(offset)? != Some(byte) {
                    continue 'errors;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn skip_comment(&mut self, first: u8) -> Result<bool> {
        if !matches!(first, b'/' | b'#') || !self.at_comment(first)? {
            return Ok(false);
        }
        let block = first == b'/' && self.byte(1)? == Some(b'*');
        self.take(first, if block { 2 } else { 1 });
        let (line, mut previous) = (self.line, first);
        while let Some((byte, width)) = self.look()? {
            if !block && matches!(byte, b'\n' | b'\r') {
                return Ok(true);
            }
            self.take(byte, width);
            if block && (std::mem::replace(&mut previous, byte), byte) == (b'*', b'/') {
                return Ok(true);
            }
        }
        if block {
            Err(Error::at(self.file, line, "this comment is never closed"))
        } else {
            Ok(true)
        }
    }

    /// Consumes a character and counts lines. False for the second half of a CRLF.
    fn take(&mut self, byte: u8, width: usize) -> bool {
        self.unread.start += width;
        let is_line_end = matches!(byte, b'\n' | b'\r');
        match std::mem::replace(&mut self.line_end, is_line_end.then_some(byte)) {
            Some(b'\r') if byte == b'\n' => return false,
            Some(_) => self.line += 1,
            None => {}
        }
        if is_line_end {
            self.quote = None;
        }
        true
    }

    /// The next character and its width. Typographic spaces, minuses and line ends come as their
    /// ASCII selves, and anything else outside ASCII a byte at a time.
    fn look(&mut self) -> Result<Option<(u8, usize)>> {
        let Some(byte) = self.byte(0)? else { return Ok(None) };
        let width = match byte {
            // Page breaks and the end-of-file mark of DOS.
            0x0b | 0x0c | 0x1a => return Ok(Some((b' ', 1))),
            0x00..=0x06 | 0x0e..=0x19 => {
                let hint = "save it as UTF-8, or as UTF-16 with a byte-order mark";
                return Err(self.error(format!("this is binary data, not text: {hint}")));
            }
            0xc2 => 2,
            0xe2 | 0xe3 | 0xef => 3,
            _ => return Ok(Some((byte, 1))),
        };
        self.byte(width - 1)?;
        let bytes = self.buffer[self.unread.clone()].get(..width).unwrap_or_default();
        Ok(Some(match std::str::from_utf8(bytes).ok().and_then(|text| text.chars().next()) {
            Some('\u{2212}' | '\u{2010}'..='\u{2013}') => (b'-', width),
            Some('\u{85}' | '\u{2028}' | '\u{2029}') => (b'\n', width),
            Some('\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}') => (b' ', width),
            Some(other) if other.is_whitespace() => (b' ', width),
            _ => (byte, 1),
        }))
    }

    /// The unread byte at `offset`, waiting for it if need be.
    #[inline]
    fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.unread.len() <= offset && !self.ended {
            self.refill()?;
        }
        Ok((offset < self.unread.len()).then(|| self.buffer[self.unread.start + offset]))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        match self.source.read(&mut self.buffer[self.unread.end..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.unread.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Err(error.into()),
            Err(error) => return Err(Error::cannot("read", self.file)(error)),
        }
        Ok(())
    }

    /// The fast path: see [`number::skim`].
    pub fn skim(&mut self, cells: &mut Vec<i32>) {
        if self.line_end.is_none() {
            self.unread.start += number::skim(&self.buffer[self.unread.clone()], cells);
        }
    }
}
