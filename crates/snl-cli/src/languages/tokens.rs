//! The words and marks of code, outside its comments. A string is one token.

use std::ops::Range;

use super::lexers;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub at: usize,
    pub text: &'a str,
}

pub struct Tokens<'a>(pub Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    /// The tokens of C, C++, Java or Go.
    pub fn new(code: &'a str) -> Self {
        Self::at(code, lexers::c_like(code, false))
    }

    pub fn of_rust(code: &'a str) -> Self {
        Self::at(code, lexers::c_like(code, true))
    }

    pub fn of_python(code: &'a str) -> Self {
        Self::at(code, lexers::python(code))
    }

    pub fn of_javascript(code: &'a str) -> Self {
        Self::at(code, lexers::javascript(code))
    }

    fn at(code: &'a str, spans: Vec<Range<usize>>) -> Self {
        let token = |span: Range<usize>| Some(Token { at: span.start, text: code.get(span)? });
        Self(spans.into_iter().filter_map(token).collect())
    }

    /// The text of the token at `index`, which is empty past the end.
    pub fn text(&self, index: usize) -> &'a str {
        self.0.get(index).map_or("", |token| token.text)
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|token| token.text == word)
    }

    pub fn has_loop(&self) -> bool {
        ["for", "while", "loop"].iter().any(|word| self.has(word))
    }

    /// Each place where `words` come in a row. `_` stands for any one.
    pub fn find(&self, words: &[&str]) -> impl Iterator<Item = usize> {
        let matches = move |start: &usize| {
            (*start..).zip(words).all(|(index, &word)| word == "_" || word == self.text(index))
        };
        (0..self.0.len()).filter(matches)
    }

    /// Overwrites the tokens from `start` up to and with the next `last`, so that no other moves.
    pub fn erase(&self, code: &mut String, start: usize, last: &str) {
        for token in &self.0[start..] {
            code.replace_range(
                token.at..token.at + token.text.len(),
                &" ".repeat(token.text.len()),
            );
            if token.text == last {
                break;
            }
        }
    }

    /// The index of the bracket that closes the one at `start`, or the end if none does.
    pub fn closing_bracket(&self, start: usize) -> usize {
        let mut depth = 0;
        for (index, token) in self.0.iter().enumerate().skip(start) {
            match token.text {
                "(" => depth += 1,
                ")" if depth == 1 => return index,
                ")" => depth -= 1,
                _ => {}
            }
        }
        self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_nest_only_where_the_language_says_so_and_strings_may_be_raw() {
        let code = "/* a /* b */ c */ r#\"{ \" d\"# \"e\n{\" R\"(\" {)\" f";
        assert!(Tokens::new(code).has("c"));
        let tokens = Tokens::of_rust(code);
        assert_eq!((tokens.0.len(), tokens.text(3)), (4, "f"));
    }
}
