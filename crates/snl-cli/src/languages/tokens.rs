//! The words and marks of code, outside its comments. A string is one token.

use std::ops::Range;

use super::lexers;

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

    /// The judge's function: the one in `Solution`, or else the first in a class that no other
    /// extends. One that is only promised, as by `= 0` in C++, comes last.
    pub fn function_to_call(&self, names: &[&str], keywords: &[&str]) -> Option<Declaration<'a>> {
        self.declarations(names, keywords).into_iter().min_by_key(|found| {
            let end = (found.index..).find(|&index| matches!(self.text(index), "{" | ";" | ""));
            let is_abstract = end.is_some_and(|end| self.text(end - 1) == "0");
            let owner = found.owners.last().map_or("", |&(_, name)| name);
            let is_base = |before: &str| self.find(&[before, owner, "{"]).next().is_some();
            (is_abstract, owner != "Solution", is_base(":") || is_base("public"))
        })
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
        let names = ["snakesAndLadders", "snakes_and_ladders"];
        assert_eq!(tokens.declarations(&names, &keywords).len(), 2);
        let found = tokens.function_to_call(&names, &keywords).unwrap();
        assert_eq!(found.owners, [("namespace", "a"), ("class", "Solution")]);
    }

    #[test]
    fn comments_nest_only_where_the_language_says_so_and_strings_may_be_raw() {
        let code = "/* a /* b */ c */ r#\"{ \" d\"# \"e\n{\" R\"(\" {)\" f";
        assert!(Tokens::new(code).has("c"));
        let tokens = Tokens::of_rust(code);
        assert_eq!((tokens.0.len(), tokens.text(3)), (4, "f"));
    }
}
