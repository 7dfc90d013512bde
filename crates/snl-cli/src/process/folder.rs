//! A private temporary folder.

use std::env;
use std::path::Path;

use tempfile::TempDir;

use super::leftovers::Leftover;
use crate::error::{Error, Result};
use crate::platform;

/// A folder that is deleted when it is dropped.
pub struct Folder {
    temporary: TempDir,
    _leftover: Leftover,
}

impl Folder {
    pub fn new() -> Result<Self> {
        let temporary =
            platform::private_folder().map_err(Error::cannot("write into", env::temp_dir()))?;
        Ok(Self { _leftover: Leftover::folder(temporary.path()), temporary })
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }
}
