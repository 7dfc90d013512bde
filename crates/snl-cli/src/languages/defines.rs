//! Whether code defines a function, and does not only call it. One rule serves every language.

use super::tokens::Tokens;

const KEYWORDS: [&str; 4] = ["def", "fn", "func", "function"];
/// What may follow the parameters of a definition, and never the arguments of a call.
const AFTER_PARAMETERS: [&str; 5] = ["{", "throws", "const", "noexcept", "int"];

pub fn defines(code: &str, names: &[&str]) -> bool {
    let lines: Vec<&str> =
        code.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    // Python's `//` hides only the rest of its own line.
    let code = lines.join("\n");
    let tokens = Tokens::new(&code);
    let is_definition = |index: usize| {
        let after = |offset: usize| tokens.text(index + offset);
        let has_keyword = index > 0 && KEYWORDS.contains(&tokens.text(index - 1));
        let is_assigned = matches!(after(1), "=" | ":") && !matches!(after(2), "=" | "require");
        let end = (1..).find(|&offset| matches!(after(offset), ")" | "")).unwrap_or(0);
        let is_typed = after(end + 1) == ":" && after(end + 2) == "number";
        let has_body = after(1) == "(" && (AFTER_PARAMETERS.contains(&after(end + 1)) || is_typed);
        has_keyword || is_assigned || has_body
    };
    (0..tokens.0.len()).filter(|&index| names.contains(&tokens.text(index))).any(is_definition)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_definition_is_told_from_a_call() {
        for code in [
            "def f(b): pass",
            "var f = function",
            "int f(int[][] b) throws X {",
            "func (s S) f(b) int {",
            "f(b: T): number {",
        ] {
            assert!(super::defines(code, &["f"]), "{code}");
        }
        for code in [
            "# def f(b):",
            "if f(b):",
            "if (f(b)) {",
            "int f(int b);",
            "const f = require('x')",
            "\"f(b) {\" // f = 1",
        ] {
            assert!(!super::defines(code, &["f"]), "{code}");
        }
    }
}
