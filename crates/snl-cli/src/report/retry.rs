//! Commands for the user to paste.

use std::ffi::OsString;

use snl_core::Board;

use crate::formats::Format;
use crate::text::escaped;

/// Past this many, a command would be too long to read.
const MOST_BOARDS: usize = 10;

/// `None` if a word cannot be written safely for this system's shells.
pub fn command_line(words: &[OsString]) -> Option<String> {
    let quote = |word: &OsString| {
        let word = word.to_string_lossy();
        if cfg!(windows) { quote_for_windows(&word) } else { Some(quote_for_posix(&word)) }
    };
    Some(words.iter().map(quote).collect::<Option<Vec<String>>>()?.join(" "))
}

/// `arguments` are those of `snl run`.
pub fn run_command(boards: &[Board], format: Format, arguments: &[OsString]) -> Option<String> {
    let input = format.input(boards).trim_end().replace('\n', " ");
    let mut words: Vec<OsString> = ["snl", "run", "--board", &input].map(OsString::from).into();
    words.extend_from_slice(arguments);
    command_line(&words).filter(|_| boards.len() <= MOST_BOARDS)
}

/// A control character must reach the shell as an escape, or the terminal would act on it.
fn quote_for_posix(word: &str) -> String {
    if escaped(word) == word && !word.contains('\t') {
        return shell_words::quote(word).into_owned();
    }
    let is_plain = |byte: u8| byte == b' ' || (byte.is_ascii_graphic() && !b"'\\".contains(&byte));
    let escape = |byte: u8| {
        if is_plain(byte) { char::from(byte).to_string() } else { format!("\\{byte:03o}") }
    };
    format!("$'{}'", word.bytes().map(escape).collect::<String>())
}

/// Double quotes are all that cmd and PowerShell share, and each acts on some marks inside them.
fn quote_for_windows(word: &str) -> Option<String> {
    let is_plain = |c: char| c.is_alphanumeric() || r"-_./\:".contains(c);
    // PowerShell cuts a word such as `-a.b` in two.
    let would_be_cut = word.starts_with('-') && word.contains(['.', ':']);
    if escaped(word) != word || word.contains(['"', '“', '”', '„', '$', '`', '%']) {
        None
    } else if !word.is_empty() && word.chars().all(is_plain) && !would_be_cut {
        Some(word.to_owned())
    } else {
        // A backslash would escape the closing quote.
        (!word.ends_with('\\')).then(|| format!("\"{word}\""))
    }
}

#[cfg(test)]
mod tests {
    use super::quote_for_windows;

    #[test]
    fn a_word_for_windows_is_plain_or_quoted_or_left_out() {
        assert_eq!(quote_for_windows(r"docs\a.py").unwrap(), r"docs\a.py");
        assert_eq!(quote_for_windows("it's a&b.py").unwrap(), r#""it's a&b.py""#);
        assert_eq!(quote_for_windows("[[-1,-1],[-1,3]]").unwrap(), r#""[[-1,-1],[-1,3]]""#);
        for word in ["$(calc).py", "%PATH%.py", "a\" & calc", "\x1b[2J"] {
            assert_eq!(quote_for_windows(word), None);
        }
    }
}
