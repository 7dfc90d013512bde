//! The other source files that a solution may be built with, once it has failed to build alone.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Job, has_extension, read_source};

pub struct Neighbour {
    pub path: PathBuf,
    pub code: String,
    /// Whether it is in the solution's own folder.
    pub is_beside: bool,
}

impl Neighbour {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Likeliest first: the nearest, and then the shortest, since a helper is shorter than another
/// solution that has a copy of it.
pub fn read_all(job: &Job, extension: &str) -> Vec<Neighbour> {
    let top: &Path = job.folders.last().expect("it is in a folder");
    let paths = WalkDir::new(top).into_iter().flatten().map(DirEntry::into_path);
    let mut neighbours: Vec<Neighbour> = Vec::new();
    for path in paths.filter(|path| path != job.source && has_extension(path, &[extension])) {
        if let Ok(code) = read_source(&path) {
            neighbours.push(Neighbour {
                is_beside: path.parent() == Some(job.beside()),
                path,
                code,
            });
        }
    }
    neighbours.sort_by_cached_key(|one| (!one.is_beside, one.code.len(), one.path.clone()));
    neighbours
}
