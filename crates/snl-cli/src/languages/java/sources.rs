//! The files beside a Java solution, laid out so that the compiler finds those that it needs.
//!
//! `javac` looks for the class `a.B` in the file `a/B.java` of its source path, and reads no other.
//! So each class gets a file of its own there, and one that is broken or unrelated is never read.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::process::Command;

use super::{IMPORTED_PACKAGES, TYPE_KEYWORDS, jdk_tool, opening};
use crate::attempt::Attempt;
use crate::languages::Job;
use crate::languages::neighbours;
use crate::languages::tokens::Tokens;
use crate::text::has_word;

/// A class may lie in a folder that nothing names, and the solution at the top of a whole disk. So
/// after this many of the nearest folders, only those that the solution names are searched.
const MOST_FOLDERS: usize = 2000;

/// One class or other type that stands at the top of a neighbour.
pub struct Class {
    pub name: String,
    /// The name of the user's file that has it.
    pub file: String,
    /// The class's code, with each line where it is in that file.
    pub code: String,
}

/// The classes that the solution names, or that they name in turn, by their paths. A class beside
/// the solution is in the solution's `package` as well as in its own.
pub fn find(job: &Job, package: &str) -> BTreeMap<String, Class> {
    let mut sources: BTreeMap<String, Class> = BTreeMap::new();
    let mut folders_seen = 0;
    let enters = |folder: &Path| {
        folders_seen += 1;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        folders_seen <= MOST_FOLDERS || has_word(job.code, &name)
    };
    for neighbour in neighbours::read_all(job, "java", enters) {
        let own_package = package_of(&neighbour.code);
        let packages = [Some(&*own_package), neighbour.is_beside.then_some(package)];
        for (class, code) in classes_in(&neighbour.code) {
            let is_namesake = neighbour.name() == format!("{class}.java");
            for package in packages.into_iter().flatten() {
                let path = format!("{package}.{class}").trim_start_matches('.').replace('.', "/")
                    + ".java";
                let is_taken = sources
                    .get(&path)
                    .is_some_and(|earlier| !is_namesake || earlier.file == neighbour.name());
                if !is_taken {
                    let code = opening(job, package) + &code;
                    sources
                        .insert(path, Class { name: class.clone(), file: neighbour.name(), code });
                }
            }
        }
    }
    let named = classes_named(job.code, &sources);
    sources.retain(|_, source| named.contains(&source.name));
    sources
}

fn classes_named(code: &str, sources: &BTreeMap<String, Class>) -> HashSet<String> {
    let own: Vec<String> = classes_in(code).into_iter().map(|(class, _)| class).collect();
    let mut named: HashSet<String> = HashSet::new();
    let mut unread: Vec<&str> = vec![code];
    while let Some(code) = unread.pop() {
        let words: HashSet<&str> = Tokens::new(code).0.iter().map(|token| token.text).collect();
        let is_new = |class: &String| {
            words.contains(&**class) && !own.contains(class) && !named.contains(class)
        };
        let new: Vec<&Class> = sources.values().filter(|source| is_new(&source.name)).collect();
        named.extend(new.iter().map(|source| source.name.clone()));
        unread.extend(new.iter().map(|source| &*source.code));
    }
    named
}

/// The names among `classes` that the library also has.
pub fn library_names<'a>(job: &Job, classes: &[&'a str]) -> Attempt<Vec<&'a str>> {
    let packages = || IMPORTED_PACKAGES.into_iter().chain(["java.lang"]);
    let in_each_package =
        |class: &'a str| packages().map(move |package| format!("{package}.{class}"));
    let names: Vec<String> = classes.iter().copied().flat_map(in_each_package).collect();
    let mut javap = Command::new(jdk_tool(job, "javap"));
    javap.arg("-public").args(names);
    let found = (job.run_tool)(javap, None)?.text;
    // A heading is such as `public interface java.util.Queue<E> extends …`.
    let headings: Vec<&str> = found.lines().filter(|line| line.starts_with("public ")).collect();
    let is_public = |class: &&str| headings.iter().any(|heading| has_word(heading, class));
    Ok(classes.iter().copied().filter(is_public).collect())
}

/// The code's package. It is empty if there is none, or if Java does not allow its name, as happens
/// when an editor makes it from a folder's.
pub fn package_of(code: &str) -> String {
    let tokens = Tokens::new(code);
    let Some(start) = tokens.find(&["package"]).next() else { return String::new() };
    let after = tokens.0[start + 1..].iter().map(|token| token.text);
    let words: Vec<&str> = after.take_while(|&text| text != ";").collect();
    let is_name = |part: &[&str]| matches!(part, [name] if name.starts_with(char::is_alphabetic));
    let is_allowed = words.split(|&word| word == ".").all(is_name) && words[0] != "java";
    if is_allowed { words.concat() } else { String::new() }
}

/// The name of each, with the file's imports and its own code.
fn classes_in(file: &str) -> Vec<(String, String)> {
    let tokens = Tokens::new(file);
    let mut code = file.to_owned();
    if let Some(start) = tokens.find(&["package"]).next() {
        tokens.erase(&mut code, start, ";");
    }
    let mut classes = Vec::new();
    let mut above = String::new();
    let mut start = 0;
    let mut depth = 0;
    let mut class: Option<&str> = None;
    for (index, token) in tokens.0.iter().enumerate() {
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            word if depth == 0 && class.is_none() && TYPE_KEYWORDS.contains(&word) => {
                class = Some(tokens.text(index + 1));
            }
            _ => {}
        }
        let is_last = index + 1 == tokens.0.len();
        let piece = &code[start..token.at + token.text.len()];
        if let Some(name) = class.take_if(|_| is_last || (depth == 0 && token.text == "}")) {
            classes.push((name.to_owned(), above.clone() + piece));
            above += &"\n".repeat(piece.matches('\n').count());
            start += piece.len();
        } else if depth == 0 && token.text == ";" {
            above += piece;
            start += piece.len();
        }
    }
    classes.retain(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
    classes
}
