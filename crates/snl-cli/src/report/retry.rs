//! Commands for the user to paste.

use std::ffi::OsString;

use snl_core::Board;

use crate::formats::Format;
use crate::text::escaped;

/// Past this many, a command would be too long to read.
const MOST_BOARDS: usize = 10;

pub fn command_line(words: &[OsString]) -> String {
    let words: Vec<String> = words.iter().map(|word| quote(&word.to_string_lossy())).collect();
    words.join(" ")
}

/// `arguments` are those of `snl run`.
pub fn run_command(boards: &[Board], format: Format, arguments: &[OsString]) -> Option<String> {
    let input = format.input(boards).trim_end().replace('\n', " ");
    (boards.len() <= MOST_BOARDS)
        .then(|| format!("echo {} | snl run {}", quote(&input), command_line(arguments)))
}

/// A control character must reach the shell as an escape, or the terminal would act on it.
fn quote(word: &str) -> String {
    if escaped(word) == word && !word.contains('\t') {
        return shell_words::quote(word).into_owned();
    }
    let is_plain = |byte: u8| byte == b' ' || (byte.is_ascii_graphic() && !b"'\\".contains(&byte));
    let escape = |byte: u8| {
        if is_plain(byte) { char::from(byte).to_string() } else { format!("\\{byte:03o}") }
    };
    format!("$'{}'", word.bytes().map(escape).collect::<String>())
}
