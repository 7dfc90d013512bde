//! Which of a student's files may be the solution, and what else they handed in.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::names;
use super::refusal::Refusal;
use super::unpack::{Unpacked, is_code};
use crate::files::has_extension;
use crate::judges::{SITES, Site, UNSUPPORTED_CALLS};
use crate::languages::{Language, Syntax, Tokens, read_source};
use crate::solution::{Neighbours, Place};
use crate::text::has_word;

/// How many different files are run for one student, and how many with their copies.
const MOST_SOLUTIONS: usize = 5;
const MOST_WITH_COPIES: usize = 20;
/// The archives that cannot be opened.
const ARCHIVES: [&str; 8] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zst"];
const MARKDOWN: [&str; 2] = ["md", "markdown"];

#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub site: Site,
    pub is_program: bool,
    /// The name of the file that counts, if the teacher gave one.
    pub file: Option<&'a str>,
}

pub struct Candidate {
    pub place: Place,
    /// A hash of its text, which its copies share.
    pub fingerprint: u64,
    pub has_loop: bool,
}

#[derive(Default)]
pub struct Work {
    /// The files that may be the solution.
    pub candidates: Vec<Candidate>,
    /// The files that would be candidates, but that the teacher did not name.
    pub passed_over: Vec<PathBuf>,
    /// Work that cannot be run: archives, and text that names the function, such as a notebook.
    pub unrunnable: Vec<PathBuf>,
    /// All other files, but for notes and for copies of a candidate.
    pub others: Vec<PathBuf>,
    /// If there is one, no file is to be run.
    pub refusal: Option<Refusal>,
    /// How many students a site's names inside it are for.
    pub(super) students_inside: usize,
}

/// What is kept of a file once it has been read.
struct Survey {
    path: PathBuf,
    fingerprint: u64,
    is_solution: bool,
    has_loop: bool,
    /// Whether it is text, and has the name of the judge's function.
    names_function: bool,
}

impl Work {
    pub fn alone(path: &Path) -> Self {
        let place = Place::new(path, Neighbours::None);
        let candidate = Candidate { place, fingerprint: 0, has_loop: true };
        Self { candidates: vec![candidate], ..Self::default() }
    }

    pub(super) fn of(unpacked: Unpacked, wanted: Wanted) -> Self {
        let Unpacked { root, mut files, refusal, damage, .. } = unpacked;
        files.sort();
        let mut surveys: Vec<Survey> =
            files.iter().map(|path| wanted.survey(&root, path)).collect();
        // The function may be defined in a header, and only called in a file that can be run.
        let is_header =
            |file: &Survey| file.names_function && is_code(&file.path) && !is_source(&file.path);
        if !surveys.iter().any(|file| file.is_solution) && surveys.iter().any(is_header) {
            for file in &mut surveys {
                file.is_solution = file.names_function && is_source(&file.path);
            }
        }
        let (solutions, mut rest): (Vec<Survey>, Vec<Survey>) =
            surveys.into_iter().partition(|file| file.is_solution);
        let fingerprints: HashSet<u64> = solutions.iter().map(|file| file.fingerprint).collect();
        rest.retain(|file| !fingerprints.contains(&file.fingerprint));
        rest.retain(|file| !has_extension(&file.path, &MARKDOWN));

        let students_inside = names::count_students(files.iter().flat_map(|path| path.iter()));
        let (unrunnable, reasons): (Vec<PathBuf>, Vec<Refusal>) = damage.into_iter().unzip();
        let mut work = Self { unrunnable, refusal, students_inside, ..Self::default() };
        for Survey { path, names_function, .. } in rest {
            if has_extension(&path, &ARCHIVES) || (names_function && !is_code(&path)) {
                work.unrunnable.push(path);
            } else if !has_extension(&path, &["txt"]) {
                work.others.push(path);
            }
        }
        for Survey { path, fingerprint, has_loop, .. } in solutions {
            let place = Place::new(&root.join(path), Neighbours::Submission(root.clone()));
            work.candidates.push(Candidate { place, fingerprint, has_loop });
        }
        if work.candidates.is_empty() {
            work.refusal = work.refusal.or(reasons.into_iter().next());
            work.refusal.get_or_insert(wanted.nothing_among(files));
        } else if students_inside > 1 {
            work.refusal.get_or_insert(Refusal::HoldsClass(work.candidates.len()));
        }
        work
    }

    /// Keeps the candidates that the teacher named, if any is, and refuses too many. That must wait
    /// until the class has been found. `renamed` are the files that had that name on the site.
    pub(super) fn narrowed(mut self, wanted: Wanted, renamed: &[PathBuf]) -> Self {
        let lowercase = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
        let is_named = |candidate: &Candidate| {
            let path = candidate.place.name();
            let has_name = |name: &str| lowercase(path).ends_with(lowercase(Path::new(name)));
            wanted.file.is_some_and(has_name) || renamed.iter().any(|other| other == path)
        };
        if self.candidates.iter().any(is_named) {
            let others = self.candidates.extract_if(.., |candidate| !is_named(candidate));
            self.passed_over = others.map(|other| other.place.name().to_owned()).collect();
        }
        let different: HashSet<u64> = self.candidates.iter().map(|one| one.fingerprint).collect();
        if different.len() > MOST_SOLUTIONS || self.candidates.len() > MOST_WITH_COPIES {
            self.refusal.get_or_insert(Refusal::TooManySolutions(self.candidates.len()));
        }
        self
    }
}

fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

impl Wanted<'_> {
    fn survey(self, root: &Path, path: &Path) -> Survey {
        let text = read_source(&root.join(path)).ok();
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let text = text.unwrap_or_default();
        let source =
            Language::of(path).map(|language| (&language.syntax, language.syntax.tokens(&text)));
        let is_binary = text.contains('\0') || text.starts_with("%PDF");
        let names = self.site.call.map_or(&[][..], |call| call.names);
        Survey {
            path: path.to_owned(),
            fingerprint: hasher.finish(),
            is_solution: source.as_ref().is_some_and(|(syntax, tokens)| self.is_in(syntax, tokens)),
            has_loop: source.as_ref().is_some_and(|(_, tokens)| tokens.has_loop()),
            names_function: !is_binary && names.iter().any(|name| has_word(&text, name)),
        }
    }

    /// A solution for another judge counts too, so that its student is told which.
    fn is_in(self, syntax: &Syntax, tokens: &Tokens) -> bool {
        let calls = SITES.iter().flat_map(|site| site.call);
        let mut names: Vec<&str> = calls.flat_map(|call| call.names.iter().copied()).collect();
        names.extend(UNSUPPORTED_CALLS.map(|(name, _)| name));
        if !self.is_program {
            return syntax.defines(tokens, &names);
        }
        let call = self.site.call.filter(|_| self.site.takes_programs);
        syntax.can_be_program(tokens) || call.is_some_and(|call| syntax.defines(tokens, call.names))
    }

    /// The refusal of files among which there is no solution.
    fn nothing_among(self, files: Vec<PathBuf>) -> Refusal {
        let sources: Vec<PathBuf> = files.iter().filter(|path| is_source(path)).cloned().collect();
        if sources.is_empty() {
            return Refusal::NoSource(files);
        }
        let call = self.site.call.filter(|_| !self.is_program);
        Refusal::NoSolution { function: call.map(|call| call.names[0]), sources }
    }
}
