//! Which of a student's files is the one to mark.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::Submission;
use super::names::REPLACED;
use super::unpack::Unpacked;
use crate::judges::{SITES, Site, UNSUPPORTED_CALLS};
use crate::languages::{Language, defines, read_source};
use crate::runner::Place;
use crate::text::has_word;

/// Python and JavaScript need no `main`. These mark the file that reads the input.
const INPUT_WORDS: [&str; 6] =
    ["__main__", "input", "stdin", "readline", "readFileSync", "fileinput"];
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy)]
pub struct Wanted {
    pub site: Site,
    pub is_program: bool,
}

/// How surely a file is the solution, surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Defines,
    /// A test with the solution inside it, or a file that a later upload replaced.
    DefinesAside,
    /// It is for another judge, or takes the function from a header.
    Names,
}

fn is_test(path: &Path) -> bool {
    let is_so = |part: &str| {
        let mut words = part.split(|c: char| !c.is_alphabetic());
        let is_word =
            |word: &str| ["test", "tests", "spec", "conftest"].contains(&&*word.to_lowercase());
        words.any(is_word)
            || part.starts_with("Test")
            || part.ends_with("Test")
            || part.ends_with("Tests")
    };
    path.with_extension("").iter().any(|part| is_so(&part.to_string_lossy()))
}

impl Wanted {
    fn sign(self, path: &Path, code: &str) -> Option<Sign> {
        let is_script = matches!(Language::of(path)?.name, "Python" | "JavaScript" | "TypeScript");
        let has_main = if is_script {
            INPUT_WORDS.iter().any(|word| has_word(code, word))
        } else {
            defines(code, &["main"])
        };
        let has_function = self.site.call.is_some_and(|call| defines(code, call.names));
        let is_solution = if self.is_program {
            has_main || (has_function && self.site.takes_programs)
        } else {
            has_function
        };
        let names =
            SITES.iter().flat_map(|site| site.call).flat_map(|call| call.names.iter().copied());
        let mut names = names.chain(UNSUPPORTED_CALLS.map(|(name, _)| name));
        if is_solution && (is_test(path) || path.starts_with(REPLACED)) {
            // Every test has a `main`.
            (has_function || !is_test(path)).then_some(Sign::DefinesAside)
        } else if is_solution {
            Some(Sign::Defines)
        } else {
            (!is_test(path) && names.any(|name| has_word(code, name))).then_some(Sign::Names)
        }
    }

    fn lack(self, files: &[PathBuf]) -> String {
        let sources: Vec<&PathBuf> =
            files.iter().filter(|path| Language::of(path).is_some()).collect();
        match self.site.call.filter(|_| !self.is_program) {
            _ if files.is_empty() => "has no files".to_owned(),
            _ if sources.is_empty() => format!("has no source file, only {}", listed(files.iter())),
            Some(call) => format!(
                "has no file that defines {}, only {}",
                call.names[0],
                listed(sources.into_iter())
            ),
            None => format!(
                "has no file with a main that reads input, only {}",
                listed(sources.into_iter())
            ),
        }
    }
}

fn listed<'a>(paths: impl ExactSizeIterator<Item = &'a PathBuf>) -> String {
    let more = if paths.len() > MOST_NAMED { " and more" } else { "" };
    let names: Vec<String> =
        paths.take(MOST_NAMED).map(|path| path.display().to_string()).collect();
    names.join(", ") + more
}

/// Of files that are as sure, the nearest the root, and then the longest, since a template is short.
pub fn choose(root: &Path, unpacked: Unpacked, wanted: Wanted) -> Submission {
    let unmarked = |why: String| Submission { student: None, place: Err(why), note: None };
    let files = match unpacked {
        Ok(files) => files,
        Err(why) => return unmarked(why),
    };
    let rank = |path: &PathBuf| {
        let code = read_source(&root.join(path)).ok()?;
        Some((wanted.sign(path, &code)?, path.iter().count(), Reverse(code.len()), path.clone()))
    };
    let mut ranked: Vec<(Sign, usize, Reverse<usize>, PathBuf)> =
        files.iter().filter_map(rank).collect();
    ranked.sort();
    let Some(((.., best), others)) = ranked.split_first() else {
        return unmarked(wanted.lack(&files));
    };
    let others: Vec<&PathBuf> =
        others.iter().filter(|other| other.0 != Sign::Names).map(|other| &other.3).collect();
    let note = (!others.is_empty())
        .then(|| format!("Marked {}, and not {}.", best.display(), listed(others.into_iter())));
    let place = Place { path: root.join(best), root: Some(root.to_owned()) };
    Submission { student: None, place: Ok(place), note }
}
