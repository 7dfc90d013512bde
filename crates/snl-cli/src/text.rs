//! Other people's text, on its way in and out, and the wording that messages share.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How many bytes are read at once. Both half and four times as many are slower.
pub const CHUNK: usize = 1 << 16;

/// Whole characters of UTF-8, from that or from UTF-16 with a byte-order mark. Bytes that are
/// neither become U+FFFD.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build_with_buffer(bytes, vec![0; CHUNK])
        .expect("the buffer can hold a character")
}

/// One line of text with its control characters escaped, so that a terminal only shows them.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        let turns_text_round =
            matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() && character != '\t') || turns_text_round {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// A file's name, safe for a terminal.
pub fn shown(path: impl AsRef<Path>) -> String {
    escaped(&path.as_ref().to_string_lossy()).replace('\t', "\\t")
}

/// The first `most` characters, and an ellipsis if there are more.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// In quotes, cut short and safe for a terminal.
pub fn quoted(text: &str) -> String {
    format!("{:?}", clipped(text, 40))
}

/// "1 move", "2 moves".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub fn lowercase_words(text: &str) -> impl Iterator<Item = String> {
    words(text).map(str::to_lowercase)
}

/// Whether `word` stands in the code as a whole name, and not as part of one.
pub fn has_word(code: &str, word: &str) -> bool {
    words(code).any(|name| name == word)
}

/// How many runs of digits there are in the text.
pub fn digit_runs(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count()
}
