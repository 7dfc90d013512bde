//! Which of a student's files may be the solution. All of them are marked, so none is chosen here.

use std::path::{Path, PathBuf};

use super::lack::Lack;
use super::names::REPLACED;
use super::unpack::Unpacked;
use crate::judges::{SITES, Site, UNSUPPORTED_CALLS};
use crate::languages::{Language, read_source};
use crate::runner::Place;
use crate::text::has_word;

/// For one student.
pub const MOST_TRIED: usize = 10;

#[derive(Clone, Copy)]
pub struct Wanted {
    pub site: Site,
    pub is_program: bool,
}

/// Why a file may be the solution. Each kind counts only if a student has none of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Solution,
    /// It only names a judge's function, which may be another judge's or come from a header.
    Mention,
    /// A solution whose name a later upload took.
    Replaced,
    /// A solution inside a test, which may be the teacher's.
    Test,
}

/// A student's files, with the sign of each that has one.
pub struct Files {
    unpacked: Unpacked,
    wanted: Wanted,
    signs: Vec<(Sign, PathBuf)>,
}

#[derive(Default)]
pub struct Work {
    /// The files to mark. If there are none, `lack` says why.
    pub candidates: Vec<Candidate>,
    pub lack: Option<Lack>,
    /// How many more there were, past [`MOST_TRIED`].
    pub untried: usize,
    /// Solutions that do not count, being tests or replaced uploads.
    pub set_aside: Vec<PathBuf>,
}

pub struct Candidate {
    pub place: Place,
    /// Whether it comes with other code in its language that is neither a test nor a candidate.
    pub is_in_project: bool,
}

impl Work {
    pub fn alone(path: &Path) -> Self {
        let candidate = Candidate { place: Place::alone(path), is_in_project: false };
        Self { candidates: vec![candidate], ..Self::default() }
    }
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
    pub(super) fn survey(self, unpacked: Unpacked) -> Files {
        let signed = |path: &PathBuf| Some((self.sign(&unpacked.root, path)?, path.clone()));
        let mut signs: Vec<(Sign, PathBuf)> = unpacked.files.iter().filter_map(signed).collect();
        signs.sort_by_cached_key(|(sign, path)| (*sign, path.iter().count(), path.clone()));
        Files { unpacked, wanted: self, signs }
    }

    fn sign(self, root: &Path, path: &Path) -> Option<Sign> {
        let language = Language::of(path)?;
        let code = read_source(&root.join(path)).ok()?;
        let has_function =
            self.site.call.is_some_and(|call| language.syntax.defines(&code, call.names));
        let is_solution = if self.is_program {
            language.syntax.is_script
                || language.syntax.defines(&code, &["main"])
                || (has_function && self.site.takes_programs)
        } else {
            has_function
        };
        let calls = SITES.iter().flat_map(|site| site.call);
        let names = calls.flat_map(|call| call.names.iter().copied());
        let mut names = names.chain(UNSUPPORTED_CALLS.map(|(name, _)| name));
        if is_test(path) {
            is_solution.then_some(Sign::Test)
        } else if path.starts_with(REPLACED) {
            is_solution.then_some(Sign::Replaced)
        } else if is_solution {
            Some(Sign::Solution)
        } else {
            names.any(|name| has_word(&code, name)).then_some(Sign::Mention)
        }
    }
}

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.unpacked.files.iter().map(PathBuf::as_path)
    }

    pub fn count(&self, signs: &[Sign]) -> usize {
        self.signs.iter().filter(|(sign, _)| signs.contains(sign)).count()
    }

    pub fn into_work(self) -> Work {
        let (None, Some(&(surest, _))) = (&self.unpacked.refusal, self.signs.first()) else {
            return Work { lack: Some(self.lack()), ..Work::default() };
        };
        let (rivals, others) = self.signs.split_at(self.count(&[surest]));
        let is_helper = |path: &Path| {
            !is_test(path)
                && !path.starts_with(REPLACED)
                && rivals.iter().all(|(_, rival)| rival != path)
        };
        let root = &self.unpacked.root;
        let candidate = |(_, path): &(Sign, PathBuf)| {
            let language = Language::of(path);
            let is_in_language =
                |other: &Path| language.is_some_and(|language| language.has_part(other));
            Candidate {
                place: Place { path: root.join(path), root: Some(root.clone()) },
                is_in_project: self.paths().any(|other| is_in_language(other) && is_helper(other)),
            }
        };
        let set_aside = others.iter().filter(|(sign, _)| *sign != Sign::Mention);
        Work {
            candidates: rivals.iter().take(MOST_TRIED).map(candidate).collect(),
            lack: None,
            untried: rivals.len().saturating_sub(MOST_TRIED),
            set_aside: set_aside.map(|(_, path)| path.clone()).collect(),
        }
    }

    fn lack(self) -> Lack {
        let Unpacked { files, refusal, .. } = self.unpacked;
        let sources: Vec<PathBuf> =
            files.iter().filter(|path| Language::of(path).is_some()).cloned().collect();
        let call = self.wanted.site.call.filter(|_| !self.wanted.is_program);
        match refusal {
            Some(refusal) => refusal,
            None if sources.is_empty() => Lack::NoSource(files),
            None => Lack::NoSolution { function: call.map(|call| call.names[0]), sources },
        }
    }
}
