//! What the tokens of a file show: where it defines a function.
//!
//! This is the only reading of the source that looks for a function. It picks the files to run and
//! the expression to compile, and the driver then has the last word.

use super::tokens::Tokens;

/// How a language writes the definition of a function.
pub struct Syntax {
    pub(super) lex: fn(&str) -> Tokens,
    /// The word that comes before a function's name.
    pub(super) keyword: Option<&'static str>,
    /// What may follow a function's parameters, and never follows the arguments of a call.
    pub(super) after_parameters: &'static [&'static str],
    /// Whether a function may be given its name with `=` or `:`.
    pub(super) is_assignable: bool,
    /// The words that open a class or a module, through which a function can be called.
    pub(super) owner_keywords: &'static [&'static str],
    /// Whether a whole program needs no `main`.
    pub(super) is_script: bool,
}

/// Where a function is defined.
pub struct Definition<'a> {
    /// The index of the token that is its name.
    pub index: usize,
    /// The keyword and name of each class or module round it, outermost first.
    pub owners: Vec<(&'a str, &'a str)>,
}

impl Syntax {
    /// The syntax of C, where a body follows the parameters.
    pub(super) const BRACES: Self = Self {
        lex: |code| Tokens::new(code),
        keyword: None,
        after_parameters: &["{"],
        is_assignable: false,
        owner_keywords: &[],
        is_script: false,
    };

    pub fn tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        (self.lex)(code)
    }

    /// Whether the code could be started as a whole program.
    pub fn can_be_program(&self, tokens: &Tokens) -> bool {
        self.is_script || self.defines(tokens, &["main"])
    }

    /// Whether the code defines a function of any of these names, and does not only call it.
    pub fn defines(&self, tokens: &Tokens, names: &[&str]) -> bool {
        (0..tokens.0.len()).any(|index| self.is_definition(tokens, index, names))
    }

    fn is_definition(&self, tokens: &Tokens, index: usize, names: &[&str]) -> bool {
        if !names.contains(&tokens.text(index)) {
            return false;
        }
        let [next, second] = [index + 1, index + 2].map(|index| tokens.text(index));
        let has_keyword = index > 0 && self.keyword == Some(tokens.text(index - 1));
        let is_assigned = matches!(next, "=" | ":") && !matches!(second, "=" | "require");
        let has_body = || {
            let after = tokens.closing_bracket(index + 1) + 1;
            let mut rest = (after..).map(|index| tokens.text(index));
            self.after_parameters.contains(&tokens.text(after))
                && rest.find(|text| matches!(*text, "{" | ";" | "")) == Some("{")
        };
        has_keyword || (self.is_assignable && is_assigned) || (next == "(" && has_body())
    }

    /// The definitions that stand in no braces but those of a class or a module.
    pub(super) fn callable<'a>(&self, tokens: &Tokens<'a>, names: &[&str]) -> Vec<Definition<'a>> {
        let mut found = Vec::new();
        let mut open: Vec<Option<(&str, &str)>> = Vec::new();
        // What the next brace will open, if it is a class or a module.
        let mut heading = None;
        for (index, token) in tokens.0.iter().enumerate() {
            match token.text {
                "{" => open.push(heading.take()),
                "}" => {
                    open.pop();
                }
                ";" | "(" | ")" => heading = None,
                word if self.owner_keywords.contains(&word) => {
                    heading = Some((word, tokens.text(index + 1)));
                }
                _ if self.is_definition(tokens, index, names) => {
                    let owners: Option<Vec<(&str, &str)>> = open.iter().copied().collect();
                    found.extend(owners.map(|owners| Definition { index, owners }));
                }
                _ => {}
            }
        }
        found
    }

    /// The judge's function: the one in `Solution`, or else the first in a class that no other extends.
    pub(super) fn function_to_call<'a>(
        &self,
        tokens: &Tokens<'a>,
        names: &[&str],
    ) -> Option<Definition<'a>> {
        self.callable(tokens, names).into_iter().min_by_key(|found| {
            let owner = found.owners.last().map_or("", |&(_, name)| name);
            let is_base = |before: &str| tokens.find(&[before, owner, "{"]).next().is_some();
            (owner != "Solution", is_base(":") || is_base("public"))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::languages::Language;

    fn defines(file: &str, code: &str) -> bool {
        let syntax = &Language::of(file.as_ref()).unwrap().syntax;
        syntax.defines(&syntax.tokens(code), &["f"])
    }

    fn has_loop(file: &str, code: &str) -> bool {
        let syntax = &Language::of(file.as_ref()).unwrap().syntax;
        syntax.tokens(code).has_loop()
    }

    #[test]
    fn the_function_is_found_outside_comments_strings_and_bodies() {
        let code = r#"/* f() { **/ char c = '{'; // f() {
            int test(struct X* x) { struct { int f() {} }; return f("\"}"); }
            namespace a { struct B { virtual int g() const = 0; }; struct C { int g() {} };
            class Solution : public B { auto f(int b = int()) -> int {} }; }"#;
        let syntax = &Language::of("a.cpp".as_ref()).unwrap().syntax;
        let tokens = syntax.tokens(code);
        assert_eq!(syntax.callable(&tokens, &["f", "g"]).len(), 2);
        let found = syntax.function_to_call(&tokens, &["f", "g"]).unwrap();
        assert_eq!(found.owners, [("namespace", "a"), ("class", "Solution")]);
    }

    #[test]
    fn a_loop_counts_only_outside_comments_and_strings() {
        for (file, code) in [
            ("a.py", "\"\"\"Look \"for\"\na while.\"\"\"; 'for' # loop"),
            ("a.js", "throw 'wait a while' /* for **/ + `a\nloop`"),
            ("a.java", "s = \"\"\"\n a \"for\" b\n\"\"\"; // while"),
            ("a.rs", "/* a /* b */ for */ todo!(\"loop\")"),
        ] {
            assert!(!has_loop(file, code) && has_loop(file, &format!("{code}\nwhile")), "{code}");
        }
        assert!(has_loop("a.py", "[a // 2 for a in b]"));
    }

    #[test]
    fn a_definition_is_told_from_a_call() {
        for (file, code) in [
            ("a.py", "def f(b): pass"),
            ("a.js", "var f = function"),
            ("a.java", "int f(int[][] b) throws X {"),
            ("a.go", "func (s S) f(b) int {"),
            ("a.ts", "f(b: T): number {"),
            ("a.py", "a = 'b/*.json' // 2 # it's /*\ndef f(b): pass"),
            ("a.js", "a = 'b/*.json', b = /[/*'`]\\/*/, c = a / 2\nfunction f(b) {} // /"),
        ] {
            assert!(defines(file, code), "{code}");
        }
        for (file, code) in [
            ("a.py", "# def f(b):"),
            ("a.py", "if f(b):"),
            ("a.py", "a = 1 # def f(b):"),
            ("a.py", "'''it's\ndef f(b): ''\n'''"),
            ("a.js", "'function f(b) {'"),
            ("a.js", "if (f(b)) {"),
            ("a.c", "int f(int b);"),
            ("a.js", "const f = require('x')"),
            ("a.js", "\"f(b) {\" // f = 1"),
        ] {
            assert!(!defines(file, code), "{code}");
        }
    }
}
