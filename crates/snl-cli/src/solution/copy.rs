//! Copies a solution and the files that go with it into its build folder, where it is run.

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use super::{Neighbours, Place};
use crate::attempt::Note;
use crate::files::{Listed, list};
use crate::languages::{Language, read_source};
use crate::text::lowercase_words;

/// In a large library, one name leads to another until nearly every file is named.
const MOST_FILES: usize = 5000;
const MOST_MB: u64 = 100;
/// The files that Python and JavaScript load when only their folder is named.
const ALWAYS_NAMED: &str = "__init__ index";

pub struct Copied {
    /// The user's own file, as an absolute path.
    pub original: PathBuf,
    /// The folder that holds the originals of its neighbours, if it may have any.
    pub top: Option<PathBuf>,
    /// The copy of the user's file.
    pub source: PathBuf,
    /// A note, if some of the files that the solution names were left out.
    pub note: Option<Note>,
}

pub fn copy(place: &Place, language: &Language, code: &str, target: &Path) -> io::Result<Copied> {
    let original = path::absolute(&place.path)?;
    let mut top = original.parent().unwrap_or(&original).to_owned();
    let mut note = None;
    let mut files = match &place.neighbours {
        Neighbours::Submission(root) => {
            top = path::absolute(root)?;
            all_files(&top)
        }
        Neighbours::Named if !language.chooses_neighbours => {
            let (files, is_complete) = named_files(&top, language, code);
            if !is_complete {
                note = Some(Note::TooManyNeighbours { files: MOST_FILES, mb: MOST_MB });
            }
            files
        }
        Neighbours::Named | Neighbours::None => Vec::new(),
    };
    if original.is_file() && !files.contains(&original) {
        files.push(original.clone());
    }

    let in_copy = |path: &Path| target.join(path.strip_prefix(&top).expect("it is below the top"));
    let source = in_copy(&original);
    fs::create_dir_all(source.parent().unwrap_or(target))?;
    for file in files {
        // A neighbour that cannot be read matters only if it is needed, and then the build says so.
        if let Ok(mut contents) = fs::File::open(&file) {
            let copy = in_copy(&file);
            fs::create_dir_all(copy.parent().unwrap_or(target))?;
            io::copy(&mut contents, &mut fs::File::create(copy)?)?;
        }
    }
    let top = (place.neighbours != Neighbours::None).then_some(top);
    Ok(Copied { original, top, source, note })
}

fn all_files(folder: &Path) -> Vec<PathBuf> {
    let within =
        |entry: Listed| if entry.is_folder { all_files(&entry.path) } else { vec![entry.path] };
    list(folder).into_iter().flat_map(within).collect()
}

/// The source files that `code` names, then those that they name, and so on. A file or a folder is
/// named if every word of its name occurs in a file that is already taken, so no language's rules
/// for imports are needed. Also says whether all of them were within the limits.
fn named_files(top: &Path, language: &Language, code: &str) -> (Vec<PathBuf>, bool) {
    let list_sources = |folder: &Path| {
        list(folder).into_iter().filter(|entry| entry.is_folder || language.has_part(&entry.path))
    };
    let mut words: HashSet<String> =
        lowercase_words(ALWAYS_NAMED).chain(lowercase_words(code)).collect();
    let mut waiting: Vec<Listed> = list_sources(top).collect();
    let mut files = Vec::new();
    let mut room = MOST_MB << 20;
    let mut is_complete = true;
    loop {
        let named: Vec<Listed> = waiting.extract_if(.., |entry| is_named(entry, &words)).collect();
        if named.is_empty() {
            return (files, is_complete);
        }
        for Listed { path, is_folder } in named {
            let size = path.metadata().map_or(0, |facts| facts.len());
            if is_folder {
                waiting.extend(list_sources(&path));
            } else if files.len() < MOST_FILES && size <= room {
                room -= size;
                words.extend(lowercase_words(&read_source(&path).unwrap_or_default()));
                files.push(path);
            } else {
                is_complete = false;
            }
        }
    }
}

fn is_named(entry: &Listed, words: &HashSet<String>) -> bool {
    let name = if entry.is_folder { entry.path.file_name() } else { entry.path.file_stem() };
    lowercase_words(&name.unwrap_or_default().to_string_lossy()).all(|word| words.contains(&word))
}
