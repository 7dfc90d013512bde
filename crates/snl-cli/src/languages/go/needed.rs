//! Which of the files beside a Go solution it needs, by the names that each declares and uses.

use std::collections::HashSet;

use crate::languages::neighbours::Neighbour;
use crate::languages::tokens::Tokens;

const KEYWORDS: [&str; 4] = ["const", "func", "type", "var"];

#[derive(Default)]
struct Names<'a> {
    /// The names that the file declares at its top level, other than methods.
    declared: HashSet<&'a str>,
    /// The types that it has methods for.
    extended: HashSet<&'a str>,
    /// The names that the file neither declares nor gives to a local variable.
    used: HashSet<&'a str>,
}

pub fn is_program(code: &str) -> bool {
    Tokens::new(code).find(&["func", "main", "("]).next().is_some()
}

/// A file that declares a name a second time is another solution, and is left out.
pub fn needed<'a>(code: &'a str, neighbours: &[&'a Neighbour]) -> Vec<&'a Neighbour> {
    let mut so_far = names(code);
    let mut others: Vec<(&Neighbour, Names)> =
        neighbours.iter().map(|&neighbour| (neighbour, names(&neighbour.code))).collect();
    let mut needed = Vec::new();
    loop {
        let is_needed = |(_, other): &(&Neighbour, Names)| {
            let is_used = !other.declared.is_disjoint(&so_far.used);
            let has_methods = !other.extended.is_disjoint(&so_far.declared);
            (is_used || has_methods) && other.declared.is_disjoint(&so_far.declared)
        };
        let Some(index) = others.iter().position(is_needed) else { return needed };
        let (neighbour, its) = others.remove(index);
        so_far.declared.extend(its.declared);
        so_far.used.extend(its.used);
        needed.push(neighbour);
    }
}

fn names(code: &str) -> Names<'_> {
    let tokens = Tokens::new(code);
    let mut names = Names::default();
    let mut locals: HashSet<&str> = HashSet::new();
    let mut depth = 0;
    // As in `const (`, where each line begins with a name.
    let mut is_in_group = false;
    for (index, token) in tokens.0.iter().enumerate().skip(1) {
        let before = tokens.0[index - 1];
        match token.text {
            "(" if depth == 0 => {
                is_in_group = KEYWORDS.contains(&before.text) && before.text != "func";
                names.extended.extend(receiver(&tokens, index).filter(|_| before.text == "func"));
                depth += 1;
            }
            "(" | "{" | "[" => depth += 1,
            ")" | "}" | "]" => {
                depth -= 1;
                is_in_group &= depth > 0;
            }
            name if name.starts_with(char::is_alphabetic) && before.text != "." => {
                let starts_line = code[before.at..token.at].contains('\n');
                let is_declared = (depth == 0 && KEYWORDS.contains(&before.text))
                    || (depth == 1 && is_in_group && starts_line);
                let list = list_at(&tokens, index);
                let end = index + 2 * list.len() - 1;
                if is_declared {
                    names.declared.extend(list);
                } else if before.text == "var"
                    || (tokens.text(end), tokens.text(end + 1)) == (":", "=")
                {
                    locals.extend(list);
                } else {
                    names.used.insert(name);
                }
            }
            _ => {}
        }
    }
    // Any number of files may have these.
    names.declared.retain(|&name| !matches!(name, "_" | "init" | "main"));
    names.used.retain(|name| !locals.contains(name));
    names
}

/// The names of a list such as `a, b, c`, from the one at `start`.
fn list_at<'a>(tokens: &Tokens<'a>, start: usize) -> Vec<&'a str> {
    let places =
        (start..).step_by(2).take_while(|&index| index == start || tokens.text(index - 1) == ",");
    places.map(|index| tokens.text(index)).collect()
}

/// The type in `(s *Solution)` or `(q queue[T])`, whose bracket is at `start`.
fn receiver<'a>(tokens: &Tokens<'a>, start: usize) -> Option<&'a str> {
    let inside = tokens.0[start + 1..].iter().map(|token| token.text);
    inside.take_while(|&text| text != ")" && text != "[").last()
}
