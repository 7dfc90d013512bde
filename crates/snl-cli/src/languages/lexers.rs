//! Each language's own strings and comments. Every function gives where the tokens are.

use std::ops::Range;

use logos::{Lexer, Logos, Skip};

/// The tokens of C, C++, Java, Go and Rust. The lexer's extra is whether block comments nest.
#[derive(Logos)]
#[logos(extras = bool)]
#[logos(skip r"\s+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
enum CLike {
    #[token("/*", skip_comment)]
    Comment,
    #[regex(r"\w+")]
    Word,
    #[regex(r#""([^"\\]|\\[\s\S])*"|'([^'\\\n]|\\[^'\n]+|\\')'|`[^`]*`"#)]
    #[regex(r##"r"[^"]*"|r#"([^"]|"+[^"#])*"+#|R"\(([^)]|\)+[^)"])*\)+""##)]
    #[regex(r#""""\n("?"?([^"\\]|\\[\s\S]))*""""#)]
    Literal,
    #[regex(r"[^\s\w]")]
    Punctuation,
}

#[derive(Logos)]
#[logos(skip r"\s+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
enum Python {
    #[regex(r"\w+")]
    Word,
    #[regex(r#""([^"\\\n]|\\[\s\S])*"|"""("?"?([^"\\]|\\[\s\S]))*""""#)]
    #[regex(r"'([^'\\\n]|\\[\s\S])*'|'''('?'?([^'\\]|\\[\s\S]))*'''")]
    Literal,
    #[regex(r"[^\s\w#]")]
    Punctuation,
}

#[derive(Logos)]
#[logos(skip r"\s+")]
#[logos(skip(r"(//|#!)[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum JavaScript {
    #[regex(r"\w+")]
    Word,
    #[regex(r#""([^"\\\n]|\\[\s\S])*"|'([^'\\\n]|\\[\s\S])*'|`([^`\\]|\\[\s\S])*`"#)]
    Literal,
    #[token("/", take_regex)]
    SlashOrRegex,
    #[regex(r"[^\s\w/]")]
    Punctuation,
}

pub fn c_like(code: &str, do_comments_nest: bool) -> Vec<Range<usize>> {
    CLike::lexer_with_extras(code, do_comments_nest).spanned().map(|(_, span)| span).collect()
}

pub fn python(code: &str) -> Vec<Range<usize>> {
    Python::lexer(code).spanned().map(|(_, span)| span).collect()
}

pub fn javascript(code: &str) -> Vec<Range<usize>> {
    JavaScript::lexer(code).spanned().map(|(_, span)| span).collect()
}

fn skip_comment(lexer: &mut Lexer<CLike>) -> Skip {
    let rest = lexer.remainder().as_bytes();
    let mut depth = 1;
    let mut length = 0;
    while depth > 0 && length < rest.len() {
        match rest[length..] {
            [b'*', b'/', ..] => depth -= 1,
            [b'/', b'*', ..] if lexer.extras => depth += 1,
            _ => {
                length += 1;
                continue;
            }
        }
        length += 2;
    }
    lexer.bump(length);
    Skip
}

/// A slash that follows no value cannot divide, and so begins a regular expression.
fn take_regex(lexer: &mut Lexer<JavaScript>) {
    let before = lexer.source()[..lexer.span().start].trim_end();
    if !before.ends_with(['(', '[', ',', '=', ':', '!', '&', '|', '?', '>'])
        && !before.ends_with("return")
    {
        return;
    }
    let mut is_in_class = false;
    let mut characters = lexer.remainder().char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => {
                characters.next();
            }
            '[' => is_in_class = true,
            ']' => is_in_class = false,
            '/' if !is_in_class => return lexer.bump(at + 1),
            '\n' => return lexer.bump(at),
            _ => {}
        }
    }
}
