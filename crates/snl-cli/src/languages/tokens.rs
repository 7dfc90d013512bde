//! The words and marks of C-like code, outside comments.

use logos::Logos;

use super::FUNCTION_NAMES;

#[derive(Logos)]
#[logos(skip r"\s+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum Kind {
    #[regex(r"\w+")]
    Word,
    #[regex(r#""([^"\\\n]|\\.)*"|'([^'\\\n]|\\[^'\n]+|\\')'|`[^`]*`"#)]
    Literal,
    #[regex(r"[^\s\w]")]
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub at: usize,
    pub text: &'a str,
}

pub struct Tokens<'a>(pub Vec<Token<'a>>);

/// Where a function is declared.
pub struct Declaration<'a> {
    /// Of its name.
    pub index: usize,
    /// The keyword and name of each class or module round it, outermost first.
    pub owners: Vec<(&'a str, &'a str)>,
}

impl<'a> Tokens<'a> {
    pub fn new(code: &'a str) -> Self {
        let spans = Kind::lexer(code).spanned().map(|(_, span)| span);
        Self(
            spans
                .filter_map(|span| Some(Token { at: span.start, text: code.get(span)? }))
                .collect(),
        )
    }

    /// Empty past the end.
    pub fn text(&self, index: usize) -> &'a str {
        self.0.get(index).map_or("", |token| token.text)
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|token| token.text == word)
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

    /// Each `name(` that stands in no braces but those that one of `keywords` opens.
    pub fn declarations(&self, names: &[&str], keywords: &[&str]) -> Vec<Declaration<'a>> {
        let mut found = Vec::new();
        let mut open: Vec<Option<(&str, &str)>> = Vec::new();
        // What the next brace will open, if it is a class or a module.
        let mut heading = None;
        for (index, token) in self.0.iter().enumerate() {
            match token.text {
                "{" => open.push(heading.take()),
                "}" => {
                    open.pop();
                }
                ";" | "(" | ")" => heading = None,
                word if keywords.contains(&word) => heading = Some((word, self.text(index + 1))),
                word if names.contains(&word) && self.text(index + 1) == "(" => {
                    let owners: Option<Vec<(&str, &str)>> = open.iter().copied().collect();
                    found.extend(owners.map(|owners| Declaration { index, owners }));
                }
                _ => {}
            }
        }
        found
    }

    /// The judge's function: the one in `Solution`, or else the first.
    pub fn judged_function(&self, keywords: &[&str]) -> Option<Declaration<'a>> {
        let is_elsewhere =
            |found: &Declaration| found.owners.last().is_none_or(|&(_, name)| name != "Solution");
        self.declarations(&FUNCTION_NAMES, keywords).into_iter().min_by_key(is_elsewhere)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_function_is_found_outside_comments_strings_and_bodies() {
        let code = r#"/* snakesAndLadders( **/ char c = '{'; // snakesAndLadders(
            int test(struct X* x) { return snakesAndLadders("\"}"); }
            namespace a { struct B { int snakes_and_ladders(); };
            class Solution : public B { int snakesAndLadders() {} }; }"#;
        let tokens = Tokens::new(code);
        let keywords = ["class", "struct", "namespace"];
        assert_eq!(tokens.declarations(&FUNCTION_NAMES, &keywords).len(), 2);
        let found = tokens.judged_function(&keywords).unwrap();
        assert_eq!(found.owners, [("namespace", "a"), ("class", "Solution")]);
    }
}
