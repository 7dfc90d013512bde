//! Where a source file is, which other files go with it, and what messages call it.

use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    pub neighbours: Neighbours,
}

/// The other files that a solution may use.
#[derive(Clone, PartialEq)]
pub enum Neighbours {
    /// None, as on the judge. The files beside it may be other people's.
    None,
    /// The source files in and below its folder that it names, directly or through another.
    Named,
    /// All of one student's work, which is in this folder.
    Submission(PathBuf),
}

impl Place {
    pub fn new(path: &Path, neighbours: Neighbours) -> Self {
        Self { path: path.to_owned(), neighbours }
    }

    /// A student's file is named from the top of their work.
    pub fn name(&self) -> &Path {
        match &self.neighbours {
            Neighbours::Submission(root) => self.path.strip_prefix(root).unwrap_or(&self.path),
            Neighbours::None | Neighbours::Named => &self.path,
        }
    }
}
