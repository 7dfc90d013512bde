//! What the tokens of a file show: whether it defines a function, and whether it has a loop.

use super::tokens::Tokens;

/// How a language writes the definition of a function.
pub struct Syntax {
    pub(super) lex: fn(&str) -> Tokens,
    /// The word that comes before its name.
    pub keyword: Option<&'static str>,
    /// What may follow its parameters, and never follows the arguments of a call.
    pub after_parameters: &'static [&'static str],
    /// Whether a function may be given its name with `=` or `:`.
    pub is_assignable: bool,
    /// Whether a whole program needs no `main`.
    pub is_script: bool,
}

impl Syntax {
    /// The syntax of C, where a body follows the parameters.
    pub(super) const BRACES: Self = Self {
        lex: |code| Tokens::new(code),
        keyword: None,
        after_parameters: &["{"],
        is_assignable: false,
        is_script: false,
    };

    /// Whether any of the words stands outside comments and strings.
    pub fn has_any(&self, code: &str, words: &[&str]) -> bool {
        let tokens = (self.lex)(code);
        words.iter().any(|word| tokens.has(word))
    }

    pub fn has_loop(&self, code: &str) -> bool {
        self.has_any(code, &["for", "while", "loop"])
    }

    /// Whether the code defines a function of any of these names, and does not only call it.
    pub fn defines(&self, code: &str, names: &[&str]) -> bool {
        let tokens = (self.lex)(code);
        let is_definition = |index: usize| {
            let after = |offset: usize| tokens.text(index + offset);
            let has_keyword = index > 0 && self.keyword == Some(tokens.text(index - 1));
            let is_assigned = matches!(after(1), "=" | ":") && !matches!(after(2), "=" | "require");
            let end = (1..).find(|&offset| matches!(after(offset), ")" | "")).unwrap_or(0);
            let has_body = after(1) == "(" && self.after_parameters.contains(&after(end + 1));
            has_keyword || (self.is_assignable && is_assigned) || has_body
        };
        (0..tokens.0.len()).filter(|&index| names.contains(&tokens.text(index))).any(is_definition)
    }
}

#[cfg(test)]
mod tests {
    use crate::languages::Language;

    fn defines(file: &str, code: &str) -> bool {
        Language::of(file.as_ref()).unwrap().syntax.defines(code, &["f"])
    }

    #[test]
    fn a_loop_counts_only_outside_comments_and_strings() {
        for (file, code) in [
            ("a.py", "\"\"\"Look \"for\"\na while.\"\"\"; 'for' # loop"),
            ("a.js", "throw 'wait a while' /* for **/ + `a\nloop`"),
            ("a.java", "s = \"\"\"\n a \"for\" b\n\"\"\"; // while"),
            ("a.rs", "/* a /* b */ for */ todo!(\"loop\")"),
        ] {
            let syntax = &Language::of(file.as_ref()).unwrap().syntax;
            assert!(!syntax.has_loop(code) && syntax.has_loop(&format!("{code}\nwhile")), "{code}");
        }
        assert!(Language::of("a.py".as_ref()).unwrap().syntax.has_loop("[a // 2 for a in b]"));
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
