//! Turns text into tokens, without comments, and never reads further ahead than it must.

use std::io::{self, BufRead, BufReader, Read};

use super::{Row, number};
use crate::error::{Error, Result};
use crate::text::quoted;

const CHUNK: usize = 1 << 16;
const LONGEST_NUMBER: usize = 1000;
/// Of a word or a comment.
const LONGEST_TOKEN: usize = 1 << 20;
/// They begin with `#`, but are cells and not comments.
const SPREADSHEET_ERRORS: [&[u8]; 7] =
    [b"#N/A", b"#DIV/", b"#REF!", b"#VALUE!", b"#NAME?", b"#NUM!", b"#NULL!"];

pub struct Token {
    pub kind: Kind,
    pub line: u64,
}

pub enum Kind {
    /// An opening bracket, as the one that would close it.
    Open(u8),
    Close(u8),
    Number(i64),
    /// Several numbers with single separators between them, read at once.
    Cells(Vec<i32>),
    /// A comma, a semicolon, a tab, a quote or a line feed.
    Mark(u8),
    /// Any other run of characters.
    Word(String),
    /// A closed group with no brackets inside, which the lexer itself never gives.
    Row(Box<Row>),
    End,
}

impl Token {
    pub fn is(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.as_bytes().contains(&mark))
    }

    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub fn row(&self) -> Option<&Row> {
        if let Kind::Row(row) = &self.kind { Some(row) } else { None }
    }

    pub fn numbers(&self) -> usize {
        match &self.kind {
            Kind::Cells(cells) => cells.len(),
            other => usize::from(matches!(other, Kind::Number(_))),
        }
    }

    /// Whether it is a key or an assignment, and so no part of a type's name.
    pub fn is_label(&self) -> bool {
        self.word().is_some_and(|word| word.matches(':').count() % 2 == 1 || word.contains('='))
    }

    pub fn quoted(&self) -> String {
        quoted(&match &self.kind {
            Kind::Number(value) => value.to_string(),
            Kind::Cells(cells) => cells[0].to_string(),
            Kind::Word(word) => word.clone(),
            Kind::Close(mark) | Kind::Mark(mark) => char::from(*mark).to_string(),
            Kind::Open(_) | Kind::Row(_) | Kind::End => "a bracket".to_owned(),
        })
    }
}

pub struct Lexer<'a> {
    pub file: &'a str,
    /// Of the next character, counted from 1.
    pub line: u64,
    /// The line of the first comment with two -1s in it.
    pub cells_in_comment: Option<u64>,
    source: BufReader<&'a mut dyn Read>,
    has_ended: bool,
    buffer: Vec<u8>,
    taken: usize,
    follows_word: bool,
    /// The quote that is open on this line. No comment starts inside one.
    quote: Option<u8>,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &'a str, source: &'a mut dyn Read) -> Self {
        Self {
            file,
            line: 1,
            cells_in_comment: None,
            source: BufReader::with_capacity(CHUNK, source),
            has_ended: false,
            buffer: Vec::new(),
            taken: 0,
            follows_word: false,
            quote: None,
        }
    }

    /// For the fast paths: lets `read` take what it can, on one line, of what has come so far.
    pub fn skim<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<(usize, T)>) -> Option<T> {
        let (length, value) = read(&self.buffer[self.taken..])?;
        self.taken += length;
        self.follows_word = false;
        Some(value)
    }

    pub fn next(&mut self) -> Result<Token> {
        loop {
            let rest = &self.buffer[self.taken..];
            let comment = self.comment_length(rest);
            let length = comment.unwrap_or_else(|| self.token_length(rest));
            let may_go_on = length >= rest.len() && !matches!(rest, [b']' | b'}' | b')' | b'\n']);
            if length > LONGEST_TOKEN {
                return Err(self.too_long(rest));
            } else if may_go_on && !self.has_ended {
                self.refill()?;
                continue;
            } else if length > rest.len() {
                return Err(Error::at(self.file, self.line, "this comment is never closed"));
            }
            let text = &rest[..length];
            let line = self.line;
            let kind = if comment.is_some() { None } else { self.kind_of(text)? };
            let line_ends = text
                .split(|&byte| byte == b'\n')
                .count()
                .max(text.split(|&byte| byte == b'\r').count());
            if comment.is_some() && text.windows(2).filter(|pair| pair == b"-1").count() >= 2 {
                self.cells_in_comment.get_or_insert(line);
            }
            self.quote = match (text, self.quote) {
                ([b'\n' | b'\r', ..], _) => None,
                (&[mark @ (b'"' | b'\'')], None) => Some(mark),
                (_, open) => open.filter(|&open| text != [open]),
            };
            self.line += line_ends as u64 - 1;
            self.taken += length;
            if let Some(kind) = kind {
                self.follows_word = matches!(kind, Kind::Word(_));
                return Ok(Token { kind, line });
            }
        }
    }

    /// `None` for a space.
    fn kind_of(&self, text: &[u8]) -> Result<Option<Kind>> {
        Ok(Some(match *text {
            [] => Kind::End,
            // Page breaks and the end-of-file mark of DOS are spaces too.
            [b' ' | 0x0b | 0x0c | 0x1a] => return Ok(None),
            [b'['] => Kind::Open(b']'),
            [b'{'] => Kind::Open(b'}'),
            [b'('] => Kind::Open(b')'),
            [closer @ (b']' | b'}' | b')')] => Kind::Close(closer),
            [b'|'] => Kind::Mark(b','),
            [b'\n' | b'\r', ..] => Kind::Mark(b'\n'),
            [mark @ (b',' | b';' | b'\t' | b'"' | b'\'')] => Kind::Mark(mark),
            [0x00..=0x06 | 0x0e..=0x19] => {
                let hint = "save it as UTF-8, or as UTF-16 with a byte-order mark";
                return Err(Error::at(
                    self.file,
                    self.line,
                    format!("this is binary data, not text: {hint}"),
                ));
            }
            _ => match number::parse(text) {
                Some(_) if text.len() > LONGEST_NUMBER => return Err(self.too_long(text)),
                Some(value) => Kind::Number(value),
                None => Kind::Word(
                    String::from_utf8_lossy(&text[..text.len().min(LONGEST_NUMBER)]).into(),
                ),
            },
        }))
    }

    /// One more than there is, if a block comment has not ended yet.
    fn comment_length(&self, rest: &[u8]) -> Option<usize> {
        let to_line_end =
            || rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len());
        match rest {
            _ if self.quote.is_some() => None,
            [b'/', b'*', inside @ ..] => Some(
                inside
                    .windows(2)
                    .position(|pair| pair == b"*/")
                    .map_or(rest.len() + 1, |at| at + 4),
            ),
            // `Case #1`, `#1:` and a Rust attribute are not comments.
            [b'#', b'0'..=b'9', more @ ..] if self.follows_word || more.starts_with(b":") => None,
            [b'#', b'[', b'a'..=b'z', ..] => None,
            [b'#', ..] if SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error)) => None,
            [b'#', ..] | [b'/', b'/', ..] => Some(to_line_end()),
            _ => None,
        }
    }

    fn token_length(&self, rest: &[u8]) -> usize {
        let ends_word = |at: usize| match rest[at] {
            b'"' | b'\'' if rest[..at].ends_with(b"\\") && !rest[..at].ends_with(b"\\\\") => false,
            b'\'' => at == 0 || self.quote == Some(b'\''),
            // Elsewhere in a word these belong to it, as in `C#` or an address.
            b'#' | b'/' => {
                at <= LONGEST_NUMBER
                    && number::parse(&rest[..at]).is_some()
                    && self.comment_length(&rest[at..]).is_some()
            }
            byte => matches!(byte, 0..=6 | 9..=0x1a) || b" ,|;\"[]{}()".contains(&byte),
        };
        match rest {
            [b'\r', b'\n', ..] => 2,
            _ => (0..rest.len()).find(|&at| ends_word(at)).map_or(rest.len(), |end| end.max(1)),
        }
    }

    fn too_long(&self, text: &[u8]) -> Error {
        Error::at(
            self.file,
            self.line,
            format!("{} is far too long", quoted(&String::from_utf8_lossy(text))),
        )
    }

    /// The source gives whole characters. Typographic ones become their ASCII selves here.
    fn refill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        let chunk = self.source.fill_buf().map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Error::Output(error),
            _ => Error::cannot("read", self.file)(error),
        })?;
        if chunk.is_ascii() {
            self.buffer.extend(chunk);
        } else {
            let text: String = String::from_utf8_lossy(chunk).chars().map(plain).collect();
            self.buffer.extend(text.bytes());
        }
        let length = chunk.len();
        self.source.consume(length);
        self.has_ended = length == 0;
        Ok(())
    }
}

fn plain(character: char) -> char {
    match character {
        '\u{2212}' | '\u{2010}'..='\u{2013}' | '－' => '-',
        '，' | '、' | '｜' | '│' | '┃' | '║' => ',',
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        other if other.is_whitespace() && !other.is_ascii() => ' ',
        other => other,
    }
}
