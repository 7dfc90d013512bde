//! Copies the files that go with a solution into its build folder, where it is run.

use std::collections::VecDeque;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use super::place::Place;
use crate::languages::Language;

/// A lone file may lie at the top of a whole disk, so the search for its neighbours is bounded.
const MOST_ENTRIES_SEEN: usize = 20_000;
const MOST_FILES: usize = 5000;
const MOST_BYTES: u64 = 100 << 20;

/// Gives the place of the solution in the copy.
///
/// A student's work is copied whole. A lone file brings only the source files of its language.
pub fn copy(place: &Place, language: &Language, target: &Path) -> io::Result<PathBuf> {
    let source = path::absolute(&place.path)?;
    let top = match &place.root {
        Some(root) => path::absolute(root)?,
        None => source.parent().unwrap_or(&source).to_owned(),
    };
    let in_copy = |path: &Path| target.join(path.strip_prefix(&top).expect("it is below the top"));
    let is_wanted = |file: &Path| place.root.is_some() || language.has_part(file);
    for file in nearest_files(&top, is_wanted) {
        // A neighbour that cannot be read matters only if the solution needs it, and then the build says so.
        if let Ok(mut original) = fs::File::open(&file) {
            let copy = in_copy(&file);
            fs::create_dir_all(copy.parent().unwrap_or(target))?;
            io::copy(&mut original, &mut fs::File::create(copy)?)?;
        }
    }
    let copy = in_copy(&source);
    fs::create_dir_all(copy.parent().unwrap_or(target))?;
    Ok(copy)
}

/// In and below `top`, a level at a time and within the limits. A link may lead anywhere, so it is
/// left out, as hidden files are.
fn nearest_files(top: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut room = MOST_BYTES;
    let mut seen = 0;
    let mut folders = VecDeque::from([top.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            seen += 1;
            if seen > MOST_ENTRIES_SEEN || files.len() == MOST_FILES {
                return files;
            }
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let Some(kind) = entry.file_type().ok().filter(|_| !is_hidden) else { continue };
            if kind.is_dir() {
                folders.push_back(entry.path());
            } else if kind.is_file()
                && is_wanted(&entry.path())
                && let Some(left) =
                    entry.metadata().ok().and_then(|facts| room.checked_sub(facts.len()))
            {
                room = left;
                files.push(entry.path());
            }
        }
    }
    files
}
