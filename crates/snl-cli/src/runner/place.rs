//! Where a source file is, and what messages call it.

use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    /// The top of the submission that it is part of, from which it is named.
    pub root: Option<PathBuf>,
}

impl Place {
    pub fn alone(path: &Path) -> Self {
        Self { path: path.to_owned(), root: None }
    }

    pub fn name(&self) -> &Path {
        let inside = self.root.as_ref().and_then(|root| self.path.strip_prefix(root).ok());
        inside.unwrap_or(&self.path)
    }
}
