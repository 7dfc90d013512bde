//! The other source files that a solution may be built with, once it has failed to build alone.
//! They are read where they lie, and only those that the language chooses are copied.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::{Job, read_source};
use crate::files::{Listed, has_extension, list};

pub struct Neighbour {
    pub path: PathBuf,
    pub code: String,
    /// Whether the file is in the solution's own folder.
    pub is_beside: bool,
}

impl Neighbour {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The files in the top folder, and in each folder below it that `enters` accepts. The likeliest
/// come first: the nearest, and then the shortest, since a helper is shorter than another solution
/// that has a copy of it.
pub fn read_all(
    job: &Job,
    extension: &str,
    mut enters: impl FnMut(&Path) -> bool,
) -> Vec<Neighbour> {
    let mut neighbours: Vec<Neighbour> = Vec::new();
    let mut folders: VecDeque<PathBuf> = job.top.map(Path::to_owned).into_iter().collect();
    while let Some(folder) = folders.pop_front() {
        for Listed { path, is_folder } in list(&folder) {
            if is_folder && enters(&path) {
                folders.push_back(path);
            } else if path != job.original
                && has_extension(&path, &[extension])
                && let Ok(code) = read_source(&path)
            {
                let is_beside = path.parent() == job.original.parent();
                neighbours.push(Neighbour { path, code, is_beside });
            }
        }
    }
    neighbours.sort_by_cached_key(|one| (!one.is_beside, one.code.len(), one.path.clone()));
    neighbours
}
