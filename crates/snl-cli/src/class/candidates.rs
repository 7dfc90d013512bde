//! Which of a student's files may be the solution. All of them are run, so none is chosen here.

use std::path::{Path, PathBuf};

use super::names;
use super::refusal::Refusal;
use super::unpack::Unpacked;
use crate::judges::{SITES, Site, UNSUPPORTED_CALLS};
use crate::languages::{LANGUAGES, Language, read_source};
use crate::runner::{Neighbours, Place};
use crate::text::has_word;

/// For one student.
const MOST_SOLUTIONS: usize = 5;

#[derive(Clone, Copy)]
pub struct Wanted {
    pub site: Site,
    pub is_program: bool,
}

#[derive(Default)]
pub struct Work {
    /// The files that may be the solution.
    pub candidates: Vec<Place>,
    /// Files that name the judge's function and cannot be run, such as notebooks.
    pub unrunnable: Vec<PathBuf>,
    /// If there is one, no file is to be run.
    pub refusal: Option<Refusal>,
    /// How many students a site's names inside it are for.
    pub(super) students_inside: usize,
}

impl Work {
    pub fn alone(path: &Path) -> Self {
        Self { candidates: vec![Place::new(path, Neighbours::None)], ..Self::default() }
    }

    pub(super) fn of(unpacked: Unpacked, wanted: Wanted) -> Self {
        let Unpacked { root, mut files, refusal, .. } = unpacked;
        files.sort();
        let (sources, others): (Vec<PathBuf>, Vec<PathBuf>) =
            files.iter().cloned().partition(|path| Language::of(path).is_some());
        let read = |path: &Path| read_source(&root.join(path)).unwrap_or_default();
        let naming = |paths: &[PathBuf]| -> Vec<PathBuf> {
            paths.iter().filter(|path| wanted.is_named_in(&read(path))).cloned().collect()
        };
        let (headers, unrunnable): (Vec<PathBuf>, Vec<PathBuf>) = naming(&others)
            .into_iter()
            .partition(|path| LANGUAGES.iter().any(|language| language.has_part(path)));
        let mut solutions: Vec<PathBuf> =
            sources.iter().filter(|path| wanted.is_in(path, &read(path))).cloned().collect();
        // The function may be defined in a header, and only called in a file that can be run.
        if solutions.is_empty() && !headers.is_empty() {
            solutions = naming(&sources);
        }

        let students_inside = names::count_students(files.iter().flat_map(|path| path.iter()));
        let call = wanted.site.call.filter(|_| !wanted.is_program);
        let refusal = refusal.or(match solutions.len() {
            0 if sources.is_empty() => Some(Refusal::NoSource(files)),
            0 => Some(Refusal::NoSolution { function: call.map(|call| call.names[0]), sources }),
            count if count > MOST_SOLUTIONS => Some(Refusal::TooManySolutions(count)),
            count if students_inside > 1 => Some(Refusal::HoldsClass(count)),
            _ => None,
        });
        let place =
            |path: &PathBuf| Place::new(&root.join(path), Neighbours::Submission(root.clone()));
        Self {
            candidates: solutions.iter().map(place).collect(),
            unrunnable,
            refusal,
            students_inside,
        }
    }
}

impl Wanted {
    /// A solution for another judge counts too, so that its student is told which.
    fn is_in(self, path: &Path, code: &str) -> bool {
        let Some(Language { syntax, .. }) = Language::of(path) else { return false };
        let calls = SITES.iter().flat_map(|site| site.call);
        let mut names: Vec<&str> = calls.flat_map(|call| call.names.iter().copied()).collect();
        names.extend(UNSUPPORTED_CALLS.map(|(name, _)| name));
        if !self.is_program {
            return syntax.defines(code, &names);
        }
        let call = self.site.call.filter(|_| self.site.takes_programs);
        syntax.is_script
            || syntax.defines(code, &["main"])
            || call.is_some_and(|call| syntax.defines(code, call.names))
    }

    fn is_named_in(self, text: &str) -> bool {
        self.site.call.is_some_and(|call| call.names.iter().any(|name| has_word(text, name)))
    }
}
