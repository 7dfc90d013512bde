//! Whether code defines a function, and does not only call it.

use super::tokens::Tokens;

/// How a language writes the definition of a function.
pub struct Syntax {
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
    /// That of C, where a body follows the parameters.
    pub(super) const BRACES: Self =
        Self { keyword: None, after_parameters: &["{"], is_assignable: false, is_script: false };

    pub fn defines(&self, code: &str, names: &[&str]) -> bool {
        // A line that starts so is a comment or a directive.
        let lines: Vec<&str> =
            code.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
        let code = lines.join("\n");
        let tokens = Tokens::new(&code);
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
    fn a_definition_is_told_from_a_call() {
        for (file, code) in [
            ("a.py", "def f(b): pass"),
            ("a.js", "var f = function"),
            ("a.java", "int f(int[][] b) throws X {"),
            ("a.go", "func (s S) f(b) int {"),
            ("a.ts", "f(b: T): number {"),
        ] {
            assert!(defines(file, code), "{code}");
        }
        for (file, code) in [
            ("a.py", "# def f(b):"),
            ("a.py", "if f(b):"),
            ("a.js", "if (f(b)) {"),
            ("a.c", "int f(int b);"),
            ("a.js", "const f = require('x')"),
            ("a.js", "\"f(b) {\" // f = 1"),
        ] {
            assert!(!defines(file, code), "{code}");
        }
    }
}
