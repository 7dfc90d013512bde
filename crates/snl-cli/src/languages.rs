//! The edits that let a solution build as it would on the judge. None moves a line.

/// Blanks everything outside `@lc code=start` and `@lc code=end`, if they are there.
pub fn between_markers(source: &str) -> String {
    let mut inside = !source.contains("@lc code=start");
    let mut code = String::new();
    for line in source.lines() {
        inside &= !line.contains("@lc code=end");
        code.extend([if inside { line } else { "" }, "\n"]);
        inside |= line.contains("@lc code=start");
    }
    code
}

/// The words and single marks of C-like code, outside comments and strings, with their positions.
fn tokens(source: &str) -> Vec<(usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let past =
            |end: &str| rest[2..].find(end).map_or(rest.len(), |found| found + 2 + end.len());
        let length = match first {
            _ if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            _ if rest.starts_with("/*") => past("*/"),
            '"' | '\'' | '`' => {
                let mut escaped = false;
                let end = rest[1..].find(|c: char| {
                    let ends = (c == first && !escaped) || (c == '\n' && first != '`');
                    escaped = c == '\\' && !escaped && first != '`';
                    ends
                });
                end.map_or(rest.len(), |end| end + 2)
            }
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        if !first.is_whitespace() && !rest.starts_with("//") && !rest.starts_with("/*") {
            tokens.push((at, &rest[..length]));
        }
        at += length;
    }
    tokens
}

/// Where `words` first come in a row.
fn find(tokens: &[(usize, &str)], words: &[&str]) -> Option<usize> {
    tokens.windows(words.len()).position(|window| window.iter().map(|token| &token.1).eq(words))
}

/// Overwrites tokens with spaces, so that no other moves.
fn erase(code: &mut String, tokens: &[(usize, &str)]) {
    for &(at, text) in tokens {
        code.replace_range(at..at + text.len(), &" ".repeat(text.len()));
    }
}

/// Leaves the package, lets a class have any name, and imports what the judge does.
pub fn java(source: &str) -> String {
    let (tokens, mut code) = (tokens(source), source.to_owned());
    for statement in [&["package"][..], &["import", "javafx", ".", "util", ".", "Pair"]] {
        if let Some(start) = find(&tokens, statement) {
            let length = find(&tokens[start..], &[";"]).map_or(0, |end| end + 1);
            erase(&mut code, &tokens[start..start + length]);
        }
    }
    let mut depth = 0;
    for token in &tokens {
        match token.1 {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => erase(&mut code, &[*token]),
            _ => {}
        }
    }
    let packages = ["math", "util", "util.concurrent", "util.function", "util.stream"];
    packages.map(|name| format!("import java.{name}.*; ")).concat()
        + "import snl.Driver.*; "
        + &code
}

/// Packages that the judge imports, each with something in it that marks the import as used.
const GO_PACKAGES: [(&str, &str); 12] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Sprint"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/bits", "Len"),
    ("slices", "Max[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
];

/// Joins the driver's package, sets any `main` aside, and imports what is used.
pub fn go(source: &str) -> String {
    let (tokens, mut code) = (tokens(source), source.to_owned());
    if let Some(start) = find(&tokens, &["package"]) {
        let semicolon = tokens.get(start + 2).is_some_and(|token| token.1 == ";");
        erase(&mut code, &tokens[start..tokens.len().min(start + 2 + usize::from(semicolon))]);
    }
    if let Some(start) = find(&tokens, &["func", "main", "("]) {
        let at = tokens[start + 1].0;
        code.replace_range(at..at + "main".len(), "_   ");
    }
    let mut head = "package main; ".to_owned();
    for (path, member) in GO_PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_member = |word: &str| word.starts_with(char::is_uppercase);
        let used = tokens.windows(3).any(|w| (w[0].1, w[1].1) == (name, ".") && is_member(w[2].1));
        if used && find(&tokens, &[&format!("\"{path}\"")]).is_none() {
            head += &format!("import \"{path}\"; ");
            code += &format!("var _ = {name}.{member}\n");
        }
    }
    let exported = find(&tokens, &["func", "SnakesAndLadders"]).is_some();
    if exported && find(&tokens, &["func", "snakesAndLadders"]).is_none() {
        code += "var snakesAndLadders = SnakesAndLadders\n";
    }
    head + &code
}

/// Calls the method from inside the user's module, where it need not be `pub`. Their own
/// `Solution` or imports win over the globs.
pub fn rust(source: &str) -> String {
    let tokens = tokens(source);
    let has = |word: &str| find(&tokens, &[word]).is_some();
    let owner = if has("impl") && has("Solution") { "Solution::" } else { "" };
    format!(
        "{source}use {{std::collections::*, super::judge::*}};\n\
        pub fn snl_answer(board: Vec<Vec<i32>>) -> i32 {{ {owner}snakes_and_ladders(board) }}\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_keep_line_numbers() {
        assert_eq!(between_markers("a\n# @lc code=start\nb\n# @lc code=end\nc"), "\n\nb\n\n\n");
        assert_eq!(between_markers("a\nb"), "a\nb\n");
    }

    #[test]
    fn java_edits_leave_comments_strings_and_members_alone() {
        let source =
            "/* package a; */ package a.b;\npublic class X { public String s = \"public\"; }";
        let edited =
            "/* package a; */             \n       class X { public String s = \"public\"; }";
        assert!(java(source).ends_with(edited), "{}", java(source));
    }

    #[test]
    fn go_imports_only_what_code_uses_and_lacks() {
        let code =
            go("package x\nimport \"sort\"\n// slices.Max\nfunc main() { sort.Ints(math.Y) }\n");
        assert!(
            code.starts_with("package main; import \"math\";          \nimport \"sort\""),
            "{code}"
        );
        assert!(code.contains("func _   ()") && !code.contains("\"slices\""));
    }
}
